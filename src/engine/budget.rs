//! What is left of the limits while the engine works.

use std::time::{Duration, Instant};

use super::{
    limits::{FOR_EVER, Limits, Stop},
    time_policy::{self, Share},
};

#[derive(Clone, Debug)]
pub struct Budget {
    started: Instant,
    deadline: Instant,
    /// For a move of usual difficulty. None if the search is to use all that it has.
    aim: Option<Duration>,
    pub depth: u8,
    expected_nodes: u64,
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
        let started = Instant::now();
        Self {
            started,
            deadline: started + time,
            aim: None,
            depth: limits.depth,
            expected_nodes: limits.expected_nodes(),
            nodes: limits.nodes,
            used: 0,
            stop: limits.stop.clone(),
            spent: false,
        }
    }

    /// The same, for a move: the search may stop early if it is settled.
    pub fn paced(self, limits: &Limits) -> Self {
        let whole = (self.deadline - self.started).mul_f32(time_policy::AIM_WITHOUT_A_CLOCK);
        Self { aim: Some(limits.aim.map_or(whole, |aim| aim.min(whole))), ..self }
    }

    /// Whether a move that needs so many times the usual has had its time.
    pub fn has_had(&self, need: f32) -> bool {
        self.aim.is_some_and(|aim| self.started.elapsed() >= aim.mul_f32(need))
    }

    /// About how many nodes the whole question may take, on all threads.
    pub const fn expected_nodes(&self) -> u64 {
        self.expected_nodes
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
        Self { nodes: u64::MAX, used: 0, aim: None, stop, ..self.clone() }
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
