//! How threads share one question: a table in shards, and a note of the moves that are being
//! searched, so that each thread first tries those that no other has taken (ABDADA).

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::table::{Bounds, Key, Table};

/// So many that two threads seldom want the same one.
const SHARDS: usize = 16;
const NOTES: usize = 1 << 12;

#[derive(Default)]
pub struct Shards([Mutex<Table>; SHARDS]);

impl Shards {
    /// Keeps them within `memory` bytes together.
    pub fn limit(&mut self, memory: usize) {
        for shard in &mut self.0 {
            shard.get_mut().unwrap_or_else(PoisonError::into_inner).limit(memory / SHARDS);
        }
    }
}

pub struct Notes(Vec<AtomicU64>);

impl Notes {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_vec(NOTES))
    }

    fn slot(&self, mark: u64) -> &AtomicU64 {
        &self.0[mark as usize % NOTES]
    }
}

/// One thread's way to the table. Alone, it takes no locks.
pub enum Access<'a> {
    Alone(&'a mut Shards),
    Shared(&'a Shards, &'a Notes),
}

impl Access<'_> {
    #[inline(always)]
    fn with_shard<T>(&mut self, hash: u64, work: impl FnOnce(&mut Table) -> T) -> T {
        let index = hash as usize % SHARDS;
        // A thread that panics ends the search anyway.
        match self {
            Self::Alone(shards) => {
                work(shards.0[index].get_mut().unwrap_or_else(PoisonError::into_inner))
            }
            Self::Shared(shards, _) => {
                work(&mut shards.0[index].lock().unwrap_or_else(PoisonError::into_inner))
            }
        }
    }

    #[inline(always)]
    pub fn get(&mut self, key: Key) -> Bounds {
        let hash = key.hash();
        self.with_shard(hash, |table| table.get(key, hash))
    }

    pub fn put(&mut self, key: Key, bounds: Bounds, nodes: u64) {
        let hash = key.hash();
        self.with_shard(hash, |table| table.put(key, hash, bounds, nodes));
    }

    /// Notes that a move is being searched; false if another thread has noted it. A note only
    /// changes the order of moves, so one that is lost or stale does no harm.
    #[inline(always)]
    pub fn claim(&self, key: Key, cell: usize) -> bool {
        let Self::Shared(_, notes) = self else { return true };
        let mark = key.hash().wrapping_add(cell as u64);
        notes.slot(mark).swap(mark, Relaxed) != mark
    }

    #[inline(always)]
    pub fn release(&self, key: Key, cell: usize) {
        if let Self::Shared(_, notes) = self {
            notes.slot(key.hash().wrapping_add(cell as u64)).store(0, Relaxed);
        }
    }
}
