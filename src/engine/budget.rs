//! What is left of the limits while the engine works.

use std::time::Instant;

use super::{
    limits::{FOR_EVER, Limits, Stop},
    time_policy::{self, Share},
};

#[derive(Clone, Debug)]
pub struct Budget {
    deadline: Instant,
    nodes: u64,
    used: u64,
    stop: Stop,
    spent: bool,
}

/// The budget ran out before the answer was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

impl Budget {
    /// Reading the clock costs as much as a node, so it is read once in this many.
    const CLOCK_INTERVAL: u64 = 64;

    pub fn new(limits: &Limits) -> Self {
        let time = limits.time.min(FOR_EVER).mul_f32(time_policy::WORKING.0);
        Self {
            deadline: Instant::now() + time,
            nodes: limits.nodes,
            used: 0,
            stop: limits.stop.clone(),
            spent: false,
        }
    }

    /// Counts one node.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Spent> {
        if self.used.is_multiple_of(Self::CLOCK_INTERVAL) {
            self.spent = self.is_spent();
        }
        self.used += 1;
        if self.spent { Err(Spent) } else { Ok(()) }
    }

    pub fn is_spent(&self) -> bool {
        self.used >= self.nodes || self.stop.is_raised() || Instant::now() >= self.deadline
    }

    pub const fn stop(&self) -> &Stop {
        &self.stop
    }

    #[inline]
    pub const fn used(&self) -> u64 {
        self.used
    }

    /// Does some work on a share of the time and the nodes that are left.
    pub fn with_share<T>(&mut self, share: Share, work: impl FnOnce(&mut Self) -> T) -> T {
        let now = Instant::now();
        let time = self.deadline.saturating_duration_since(now).mul_f32(share.0);
        let nodes = (self.nodes_left() as f32 * share.0) as u64;
        self.with_part(now + time, nodes, work)
    }

    /// Does some work on at most so many nodes.
    pub fn with_nodes<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_part(self.deadline, nodes.min(self.nodes_left()), work)
    }

    /// A budget for a helper thread, which runs until `stop` is raised or time is up.
    pub fn for_helper(&self, stop: Stop) -> Self {
        Self { nodes: u64::MAX, used: 0, stop, ..self.clone() }
    }

    const fn nodes_left(&self) -> u64 {
        self.nodes.saturating_sub(self.used)
    }

    fn with_part<T>(
        &mut self,
        deadline: Instant,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut part = Self { deadline, nodes, used: 0, ..self.clone() };
        let result = work(&mut part);
        self.used += part.used;
        result
    }
}
