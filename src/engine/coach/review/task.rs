//! The searches of a review, and the threads that run them.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use crate::{
    engine::{
        Engine, Limits, Proof, Variation, Verdict, coach::SOLVED_AREA, position::Position,
        time_policy,
    },
    game::{Cell, Game},
};

/// Each has tables of its own, and together they keep to the limit of memory.
const MOST_THREADS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    #[default]
    None,
    Survey,
    /// For positions in which a survey might mistake who is ahead.
    Closer,
    Deep,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    /// The best move at a ply, but for those that are known to fail.
    Search { ply: usize, effort: Effort, without: Vec<Cell> },
    /// What a move that was not played leads to, searched as deeply as any that was.
    Check { ply: usize, cell: Cell },
}

impl Task {
    pub const fn is_deep(&self) -> bool {
        matches!(self, Self::Search { effort: Effort::Deep, .. } | Self::Check { .. })
    }
}

pub struct Work<'a> {
    game: &'a Game,
    limits: &'a Limits,
}

impl<'a> Work<'a> {
    pub const fn new(game: &'a Game, limits: &'a Limits) -> Self {
        Self { game, limits }
    }

    /// What each task finds; none if the work was stopped.
    pub fn run(&self, tasks: &[Task]) -> Option<Vec<Variation>> {
        let found: Vec<_> = tasks.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            while !self.limits.stop.is_raised() {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(task) = tasks.get(index) else { break };
                found[index].get_or_init(|| self.carry_out(task));
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.limits.thread_count().min(MOST_THREADS).min(tasks.len()) {
                // If the system refuses a thread, the others do its share.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        if self.limits.stop.is_raised() {
            None
        } else {
            found.into_iter().map(OnceLock::into_inner).collect()
        }
    }

    fn carry_out(&self, task: &Task) -> Variation {
        match *task {
            Task::Search { ply, effort, ref without } => {
                self.search(&self.game.truncated(ply), effort, without)
            }
            Task::Check { ply, cell } => {
                let mut game = self.game.truncated(ply);
                game.play(cell).expect("the search chose a legal move");
                ending(&game)
                    .unwrap_or_else(|| self.search(&game, Effort::Deep, &[]))
                    .preceded_by(cell)
            }
        }
    }

    fn search(&self, game: &Game, effort: Effort, without: &[Cell]) -> Variation {
        let limits = Limits {
            memory: self.limits.memory / MOST_THREADS,
            stop: self.limits.stop.clone(),
            ..Limits::nodes(self.nodes(effort))
        };
        let (mut engine, mut position) = (Engine::default(), Position::from(game));
        let mut budget = engine.begin(&position, &limits);
        let mut moves = position.root_moves();
        for &cell in without {
            moves.remove(cell.into());
        }
        if moves.is_empty() {
            moves = position.root_moves();
        }
        let analysis = engine.analyze_among(&mut position, moves, &mut budget);
        engine.variation(game, analysis, &limits.stop)
    }

    fn nodes(&self, effort: Effort) -> u64 {
        let unit = time_policy::review_unit(self.limits);
        let positions = (self.game.moves().len() as u64).max(time_policy::USUAL_GAME);
        match effort {
            _ if is_solvable(self.game) => unit * time_policy::SOLVING_UNITS,
            Effort::None => 0,
            Effort::Survey => unit * time_policy::SURVEY_UNITS / positions,
            Effort::Closer => unit * time_policy::CLOSER_UNITS / positions,
            Effort::Deep => unit * time_policy::DEEP_UNITS,
        }
    }
}

/// Whether the solver can prove every position of the game.
pub fn is_solvable(game: &Game) -> bool {
    game.setup().board.empty_cells().count() <= SOLVED_AREA
}

/// The result for the side that would move, if the board shows the end of the game.
pub fn ending(game: &Game) -> Option<Variation> {
    let proof = match game.outcome()?.winner() {
        // The last move was forbidden.
        Some(winner) if winner == game.to_move() => Proof::Win(0),
        Some(_) => Proof::Loss(0),
        None => Proof::Draw,
    };
    Some(Variation { verdict: Verdict::Proved(proof), moves: Vec::new() })
}
