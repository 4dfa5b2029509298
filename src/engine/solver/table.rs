//! The solver's transposition table. Keys are whole positions and not hashes, so a hit is never
//! false.

use bytemuck::Zeroable;

use crate::engine::{memory, position::scatter};

/// A position with the attacker to move, and with dead cells and stones erased.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub struct Key {
    /// The live empty cells, and the stones on the attacker's live lines.
    pub attacker: u64,
    /// The live empty cells, and the stones on the defender's.
    pub defender: u64,
    /// Tells apart the bitboards, and the two attackers on each.
    pub question: u32,
}

impl Key {
    #[inline]
    pub fn hash(self) -> u64 {
        scatter(scatter(self.attacker).wrapping_add(self.defender) ^ u64::from(self.question))
    }
}

/// Bounds on how many moves the attacker needs.
#[derive(Clone, Copy, Debug, Default, Zeroable)]
pub struct Bounds {
    /// It wins within so many; 0 if no win is known.
    pub wins_within: u8,
    /// It cannot win within so many.
    pub fails_within: u8,
}

/// The fields of a [`Key`] are laid out flat, so that an entry takes 24 bytes.
#[derive(Clone, Copy, Zeroable)]
struct Entry {
    attacker: u64,
    defender: u64,
    question: u32,
    bounds: Bounds,
    /// The logarithm of the work that it took.
    work: u8,
}

impl Entry {
    #[inline]
    const fn key(&self) -> Key {
        Key { attacker: self.attacker, defender: self.defender, question: self.question }
    }
}

/// A bounded table that starts small, so that an easy question touches little memory.
#[derive(Default)]
pub struct Table {
    buckets: Vec<[Entry; 4]>,
    most_buckets: usize,
    writes: usize,
}

impl Table {
    const FIRST_BUCKETS: usize = 1 << 5;

    /// Keeps the table within `memory` bytes.
    pub fn limit(&mut self, memory: usize) {
        self.most_buckets = (memory / size_of::<[Entry; 4]>()).max(1);
        if !(1..=self.most_buckets).contains(&self.buckets.len()) {
            self.resize(Self::FIRST_BUCKETS);
        }
    }

    /// Starts afresh: moving the entries over would keep a stop waiting.
    fn resize(&mut self, buckets: usize) {
        let wanted = buckets.min(self.most_buckets);
        // Freed first, so that the two are never held at once.
        self.buckets = Vec::new();
        self.buckets = memory::zeroed_table(wanted);
        if self.buckets.len() < wanted {
            // Trying to grow again would only empty it.
            self.most_buckets = self.buckets.len();
        }
        self.writes = 0;
    }

    #[inline]
    const fn place(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline]
    pub fn get(&self, key: Key, hash: u64) -> Bounds {
        let entry = self.buckets[self.place(hash)].iter().find(|entry| entry.key() == key);
        entry.map_or_default(|entry| entry.bounds)
    }

    /// Replaces the same position, or else the cheapest in its bucket.
    pub fn put(&mut self, key: Key, hash: u64, bounds: Bounds, nodes: u64) {
        self.writes += 1;
        if self.writes > 3 * self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.resize(8 * self.buckets.len());
        }
        let place = self.place(hash);
        let worth = |entry: &&mut Entry| {
            let is_other_position = entry.key() != key;
            let is_on_this_bitboard = entry.question / 2 == key.question / 2;
            (is_other_position, is_on_this_bitboard, entry.work)
        };
        if let Some(entry) = self.buckets[place].iter_mut().min_by_key(worth) {
            let Key { attacker, defender, question } = key;
            *entry =
                Entry { attacker, defender, question, bounds, work: (nodes + 1).ilog2() as u8 + 1 };
        }
    }
}
