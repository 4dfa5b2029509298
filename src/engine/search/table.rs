//! The search's transposition table, shared by its threads. Nothing in it may feed a proof.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::estimate::{Estimate, Window};
use crate::engine::{memory, position::Point};

/// How a stored estimate relates to the true one. The bits 0 are left for an empty slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// What one search of a position found.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub best: Option<Point>,
    pub estimate: Estimate,
    pub bound: Bound,
    pub depth: f32,
}

impl Entry {
    /// Whether it answers the window's question at this depth. A forced win holds at any depth.
    #[inline]
    pub fn cuts_off(&self, window: Window, depth: f32) -> bool {
        let fails_high = self.bound != Bound::Upper && self.estimate >= window.beta;
        let fails_low = self.bound != Bound::Lower && self.estimate <= window.alpha;
        fails_high && self.estimate.sees_win() || (fails_high || fails_low) && self.depth >= depth
    }

    /// The static evaluation, brought within what a search has found, however shallow.
    #[inline]
    pub fn refine(&self, static_eval: Estimate) -> Estimate {
        match self.bound {
            _ if self.estimate.sees_the_end() => static_eval,
            Bound::Upper => static_eval.min(self.estimate),
            Bound::Lower => static_eval.max(self.estimate),
            Bound::Exact => self.estimate,
        }
    }
}

/// Each entry is one word, so threads need no lock. From the top: 26 bits of the key, 2 of age,
/// 2 of bound, 8 of depth, 10 of move and 16 of estimate.
#[derive(Default)]
pub struct Table {
    buckets: Vec<[AtomicU64; 4]>,
    /// The length last asked for, which may be more than could be had.
    wanted: usize,
    age: u64,
}

const KEY_SHIFT: u32 = 38;
const AGE_SHIFT: u32 = 36;
const BOUND_SHIFT: u32 = 34;
const DEPTH_SHIFT: u32 = 26;
const MOVE_SHIFT: u32 = 16;
const NO_MOVE: u64 = (1 << (DEPTH_SHIFT - MOVE_SHIFT)) - 1;
const STEPS_PER_PLY: f32 = 4.0;

impl Table {
    /// Readies the table for a search of about `nodes` positions, in at most `memory` bytes.
    pub fn prepare(&mut self, nodes: u64, memory: usize) {
        let most = 1 << (memory / size_of::<[AtomicU64; 4]>()).max(1).ilog2();
        let wanted = (nodes / 4).clamp(1, most as u64).next_power_of_two() as usize;
        if !(wanted..=most).contains(&self.wanted) {
            // Freed first, so that the two are never held at once.
            self.buckets = Vec::new();
            self.buckets = memory::zeroed_table(wanted);
            self.wanted = wanted;
        }
        self.age = (self.age + 1) % 4;
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64; 4] {
        &self.buckets[self.index(key)]
    }

    /// Has the entry fetched from memory while the move that leads to it is played.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.buckets, self.index(key));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let mut words = self.bucket(key).iter().map(|slot| slot.load(Relaxed));
        let word = words.find(|word| word >> KEY_SHIFT == key >> KEY_SHIFT)?;
        let bound = match (word >> BOUND_SHIFT) % 4 {
            0 => return None,
            1 => Bound::Upper,
            2 => Bound::Lower,
            _ => Bound::Exact,
        };
        let best = word >> MOVE_SHIFT & NO_MOVE;
        Some(Entry {
            best: (best != NO_MOVE).then_some(Point::from_index(best as usize)),
            estimate: Estimate::from_bits(word as u16),
            bound,
            depth: f32::from((word >> DEPTH_SHIFT) as u8) / STEPS_PER_PLY,
        })
    }

    /// Replaces the same position, or else the oldest and shallowest entry of its bucket.
    #[inline]
    pub fn put(&self, key: u64, entry: Entry) {
        let worth = |slot: &&AtomicU64| {
            let word = slot.load(Relaxed);
            let staleness = self.age.wrapping_sub(word >> AGE_SHIFT) % 4;
            let depth = i32::from((word >> DEPTH_SHIFT) as u8);
            let unneeded = word == 0 || word >> KEY_SHIFT == key >> KEY_SHIFT;
            if unneeded { i32::MIN } else { depth - 16 * staleness as i32 }
        };
        let word = key >> KEY_SHIFT << KEY_SHIFT
            | self.age << AGE_SHIFT
            | (entry.bound as u64) << BOUND_SHIFT
            | u64::from((entry.depth * STEPS_PER_PLY + 0.99) as u8) << DEPTH_SHIFT
            | entry.best.map_or(NO_MOVE, |point| point.index() as u64) << MOVE_SHIFT
            | u64::from(entry.estimate.to_bits());
        if let Some(slot) = self.bucket(key).iter().min_by_key(worth) {
            slot.store(word, Relaxed);
        }
    }
}
