//! How much the engine may spend on one question.

use std::{
    num::NonZero,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// As good as no limit, yet short enough to add to any clock.
const FOR_EVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// A flag that another thread raises to stop the engine.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Stops whatever runs under this flag or a clone of it.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Limits for one question. Whichever is reached first ends the work.
#[derive(Clone, Debug)]
pub struct Limits {
    /// Time on the clock.
    pub time: Duration,
    /// Positions visited by the main thread. A limit by work repeats on any machine.
    pub nodes: u64,
    /// Bytes for all tables together.
    pub memory: usize,
    /// Threads for the search; none for one on each core.
    pub threads: Option<NonZero<usize>>,
    /// Ends the work from outside.
    pub stop: Stop,
}

impl Limits {
    /// The default for [`Self::memory`], which keeps the whole process under 256 MiB.
    pub const MEMORY: usize = 224 << 20;

    /// One thread for this long.
    pub fn time(time: Duration) -> Self {
        Self {
            time,
            nodes: u64::MAX,
            memory: Self::MEMORY,
            threads: Some(NonZero::<usize>::MIN),
            stop: Stop::default(),
        }
    }

    /// One thread for this many positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::time(FOR_EVER) }
    }

    /// Counting the cores reads several files, so start-up leaves it to the first search.
    pub(super) fn thread_count(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        self.threads.map_or_else(|| *CORES, NonZero::get)
    }

    /// About how many positions the limits allow, to size tables by.
    pub(super) fn expected_nodes(&self) -> u64 {
        const NODES_PER_MILLISECOND: u64 = 3_000;
        let per_thread = (self.time.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND);
        per_thread.min(self.nodes).saturating_mul(self.thread_count() as u64)
    }
}

/// What is left of the limits while the engine works.
#[derive(Clone, Debug)]
pub(super) struct Budget {
    deadline: Instant,
    nodes: u64,
    used: u64,
    stop: Stop,
    spent: bool,
}

/// The budget ran out before the answer was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spent;

impl Budget {
    /// Reading the clock costs as much as a node, so it is read once in this many.
    const CLOCK_INTERVAL: u64 = 64;
    /// The rest of the time is for stopping the threads and showing the answer.
    const WORKING_SHARE: f64 = 0.997;

    pub fn new(limits: &Limits) -> Self {
        Self {
            deadline: Instant::now() + limits.time.min(FOR_EVER).mul_f64(Self::WORKING_SHARE),
            nodes: limits.nodes,
            used: 0,
            stop: limits.stop.clone(),
            spent: false,
        }
    }

    /// Counts one position.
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

    pub const fn used(&self) -> u64 {
        self.used
    }

    /// Does some work on a fraction of what is left, and at most `nodes` positions.
    pub fn share<T>(&mut self, fraction: f32, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let now = Instant::now();
        let nodes_left = self.nodes.saturating_sub(self.used);
        let mut part = Self {
            deadline: now + self.deadline.saturating_duration_since(now).mul_f32(fraction),
            nodes: nodes.min((nodes_left as f32 * fraction) as u64),
            used: 0,
            ..self.clone()
        };
        let result = work(&mut part);
        self.used += part.used;
        result
    }

    /// A budget for a helper thread, which runs until `stop` is raised or time is up.
    pub fn for_helper(&self, stop: Stop) -> Self {
        Self { nodes: u64::MAX, used: 0, stop, ..self.clone() }
    }
}
