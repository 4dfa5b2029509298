//! The search's memory of positions, shared by its threads. Nothing in it may feed a proof.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::estimate::{Estimate, Window};
use crate::engine::position::Point;

/// How a stored estimate relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost = 1,
    AtLeast = 2,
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
    pub fn settles(&self, window: Window, depth: f32) -> bool {
        let high = self.bound != Bound::AtMost && self.estimate >= window.beta;
        let low = self.bound != Bound::AtLeast && self.estimate <= window.alpha;
        high && self.estimate.sees_win() || (high || low) && self.depth >= depth
    }

    /// The network's estimate, brought within what a search has found, however shallow.
    pub fn correct(&self, standing: Estimate) -> Estimate {
        match self.bound {
            _ if self.estimate.sees_win() || self.estimate.sees_loss() => standing,
            Bound::AtMost => standing.min(self.estimate),
            Bound::AtLeast => standing.max(self.estimate),
            Bound::Exact => self.estimate,
        }
    }
}

/// Each entry is one word, so threads need no lock. From the top: 26 bits of the key, 2 of age,
/// 2 of bound, 8 of depth, 10 of move and 16 of estimate.
#[derive(Default)]
pub struct Table {
    buckets: Vec<[AtomicU64; 4]>,
    age: u64,
}

const KEY: u32 = 38;
const AGE: u32 = 36;
const BOUND: u32 = 34;
const DEPTH: u32 = 26;
const MOVE: u32 = 16;
const NO_MOVE: u64 = (1 << (DEPTH - MOVE)) - 1;
const STEPS_PER_PLY: f32 = 4.0;

impl Table {
    /// Readies the table for a search of about `nodes` positions, in at most `memory` bytes.
    pub fn prepare(&mut self, nodes: u64, memory: usize) {
        let most = 1 << (memory / size_of::<[AtomicU64; 4]>()).max(1).ilog2();
        let wanted = (nodes / 4).clamp(1, most as u64).next_power_of_two() as usize;
        if !(wanted..=most).contains(&self.buckets.len()) {
            self.buckets = bytemuck::zeroed_vec(wanted);
        }
        self.age = (self.age + 1) % 4;
    }

    fn bucket(&self, key: u64) -> &[AtomicU64; 4] {
        &self.buckets[key as usize & (self.buckets.len() - 1)]
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let mut words = self.bucket(key).iter().map(|slot| slot.load(Relaxed));
        let word = words.find(|word| word >> KEY == key >> KEY)?;
        let best = word >> MOVE & NO_MOVE;
        Some(Entry {
            best: (best != NO_MOVE).then_some(Point::from_index(best as usize)),
            estimate: Estimate::from_bits(word as u16),
            bound: [None, Some(Bound::AtMost), Some(Bound::AtLeast), Some(Bound::Exact)]
                [(word >> BOUND) as usize % 4]?,
            depth: f32::from((word >> DEPTH) as u8) / STEPS_PER_PLY,
        })
    }

    /// Replaces the same position, or else the oldest and shallowest entry of its bucket.
    pub fn put(&self, key: u64, entry: Entry) {
        let worth = |slot: &&AtomicU64| {
            let word = slot.load(Relaxed);
            let staleness = self.age.wrapping_sub(word >> AGE) % 4;
            let depth = i32::from((word >> DEPTH) as u8);
            let unneeded = word == 0 || word >> KEY == key >> KEY;
            if unneeded { i32::MIN } else { depth - 16 * staleness as i32 }
        };
        let word = key >> KEY << KEY
            | self.age << AGE
            | (entry.bound as u64) << BOUND
            | u64::from((entry.depth * STEPS_PER_PLY + 0.99) as u8) << DEPTH
            | entry.best.map_or(NO_MOVE, |point| point.index() as u64) << MOVE
            | u64::from(entry.estimate.to_bits());
        if let Some(slot) = self.bucket(key).iter().min_by_key(worth) {
            slot.store(word, Relaxed);
        }
    }
}
