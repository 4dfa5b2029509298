//! How much the engine may spend on one question.

use std::{
    num::NonZero,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use super::time_policy;

/// As good as no limit, yet short enough to add to any clock.
pub(super) const FOR_EVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// A flag that another thread raises to stop the engine.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Stops whatever runs under this flag or a clone of it.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// One side's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub left: Duration,
    /// What each move adds.
    pub increment: Duration,
}

/// Limits for one question. Whichever is reached first ends the work.
#[derive(Clone, Debug)]
pub struct Limits {
    pub time: Duration,
    /// What a usual move may take, if time that it leaves is kept for later ones.
    pub aim: Option<Duration>,
    /// The clock that the other limits were worked out from, for an engine that budgets for itself.
    pub clock: Option<Clock>,
    /// The search's last iteration.
    pub depth: u8,
    /// Nodes visited by the main thread. A limit by work repeats on any machine.
    pub nodes: u64,
    /// Bytes for all tables together.
    pub memory: usize,
    /// Threads for the search; none for one on each core.
    pub threads: Option<NonZero<usize>>,
    pub stop: Stop,
}

impl Limits {
    /// The default for [`Self::memory`], which keeps the whole process under 256 MiB.
    pub const MEMORY: usize = 224 << 20;

    pub const ONE_THREAD: Option<NonZero<usize>> = NonZero::new(1);

    /// One thread for this long.
    pub fn time(time: Duration) -> Self {
        Self {
            time,
            aim: None,
            clock: None,
            depth: u8::MAX,
            nodes: u64::MAX,
            memory: Self::MEMORY,
            threads: Self::ONE_THREAD,
            stop: Stop::default(),
        }
    }

    /// One thread for this many nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::time(FOR_EVER) }
    }

    /// The same, for one move of a game that is played against a clock.
    pub fn on_clock(self, clock @ Clock { left, increment }: Clock) -> Self {
        let spare = left.saturating_sub(time_policy::CLOCK_RESERVE);
        let aim = spare / time_policy::MOVES_AHEAD + increment.min(spare) / 2;
        let time = self.time.min(aim * time_policy::MOST_AIMS).min(spare.mul_f32(0.7));
        Self { time, aim: Some(aim), clock: Some(clock), ..self }
    }

    /// Counting the cores reads several files, so start-up leaves it to the first search.
    pub(super) fn thread_count(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        self.threads.map_or_else(|| *CORES, NonZero::get)
    }

    /// About how many nodes the limits allow, to size tables by.
    pub(super) fn expected_nodes(&self) -> u64 {
        const NODES_PER_MILLISECOND: u64 = 3_000;
        let per_thread = (self.time.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND);
        per_thread.min(self.nodes).saturating_mul(self.thread_count() as u64)
    }
}
