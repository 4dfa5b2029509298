//! The prover's transposition table, and a log of its wins.
//!
//! The table is quick but overwrites entries. The log keeps every step of every proof, so that a
//! proved win can be played out with no further search.

use bytemuck::Zeroable;

use super::Depth;
use crate::engine::{memory, position::Point};

/// Stands for a win of any length.
pub const ANY_LENGTH: u16 = u16::MAX;

/// A proved win for the side to move.
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Win {
    pub point: Point,
    pub plies: u16,
}

/// What is known of one position with the attacker to move.
#[derive(Clone, Copy, Zeroable)]
pub struct Entry {
    key: u64,
    /// Of 0 plies if none is known.
    win: Win,
    /// The least depths that have not failed to find a win within `failed_within` plies.
    untried_vcf: u8,
    untried_vct: u8,
    failed_within: u16,
}

impl Entry {
    #[inline]
    pub fn win_within(&self, plies: u16) -> Option<Win> {
        (1..=plies).contains(&self.win.plies).then_some(self.win)
    }

    #[inline]
    pub const fn has_failed(&self, depth: Depth, within: u16) -> bool {
        let tried = match depth {
            Depth::Vcf(depth) => depth < self.untried_vcf,
            Depth::Vct(depth) => depth < self.untried_vct,
        };
        tried && within <= self.failed_within
    }
}

#[derive(Default)]
pub struct Table {
    entries: Vec<Entry>,
    /// The length last asked for, which may be more than could be had.
    wanted: usize,
    log: Vec<(u64, Win)>,
    log_limit: usize,
}

impl Table {
    /// Makes room for about so many nodes, in at most `memory` bytes.
    pub fn prepare(&mut self, nodes: u64, memory: usize) {
        let log_memory = memory / 4;
        self.log_limit = log_memory / size_of::<(u64, Win)>();
        let most = ((memory - log_memory) / size_of::<Entry>()).max(1);
        let wanted = (nodes as usize / 4).clamp(1, most);
        if !(wanted / 2 + 1..=most).contains(&self.wanted) {
            self.allocate(wanted);
        }
    }

    /// Makes sure that the next proof has room in the log. The table goes too, or a proof could
    /// rest on wins that the log no longer holds.
    pub fn forget_if_half_full(&mut self) {
        if self.log.len() > self.log_limit / 2 {
            self.log = Vec::new();
            self.allocate(self.wanted);
        }
    }

    pub const fn is_log_full(&self) -> bool {
        self.log.len() >= self.log_limit
    }

    /// The quickest win that has been proved for a position.
    pub fn recall(&self, key: u64) -> Option<Win> {
        let wins = self.log.iter().filter(|(logged, _)| *logged == key);
        wins.map(|&(_, win)| win).min_by_key(|win| win.plies)
    }

    /// The position's entry, which is blank if nothing is known.
    #[inline]
    pub fn get(&self, key: u64) -> Entry {
        let entry = self.entries[self.slot(key)];
        if entry.key == key { entry } else { Entry { key, ..Entry::zeroed() } }
    }

    #[inline]
    pub fn put_win(&mut self, entry: Entry, win: Win) {
        let slot = self.slot(entry.key);
        self.entries[slot] = Entry { win, ..entry };
        self.log_win(entry.key, win);
    }

    #[inline]
    pub fn log_win(&mut self, key: u64, win: Win) {
        if self.is_log_full() {
            return;
        }
        match self.log.try_reserve(1) {
            Ok(()) => self.log.push((key, win)),
            Err(_) => self.log_limit = self.log.len(),
        }
    }

    /// A failure never replaces another position's win.
    #[inline]
    pub fn put_failure(&mut self, mut entry: Entry, depth: Depth, within: u16) {
        if within > entry.failed_within {
            // What failed to win quickly may yet win slowly.
            entry.untried_vcf = 0;
            entry.untried_vct = 0;
        }
        entry.failed_within = within;
        match depth {
            Depth::Vcf(depth) => entry.untried_vcf = depth + 1,
            Depth::Vct(depth) => entry.untried_vct = depth + 1,
        }
        let slot = self.slot(entry.key);
        let old = &mut self.entries[slot];
        if old.win.plies == 0 || old.key == entry.key {
            *old = entry;
        }
    }

    #[inline]
    const fn slot(&self, key: u64) -> usize {
        (((key >> 32) * self.entries.len() as u64) >> 32) as usize
    }

    fn allocate(&mut self, wanted: usize) {
        // Freed first, so that the two are never held at once.
        self.entries = Vec::new();
        self.entries = memory::zeroed_table(wanted);
        self.wanted = wanted;
    }
}
