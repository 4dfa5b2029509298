//! The engine's thread.

use std::{io, sync::mpsc::Sender};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Message, background::Background};
use crate::{
    app::{Answer, Event, Job, Question},
    engine::{Engine, Limits, Review, Stop, position::scatter},
    game::{Game, Level, Seat},
    protocol::{Rival, RivalCommand, RivalError},
    puzzle::Puzzle,
};

/// How many moves the analysis board shows.
const LINES: usize = 3;

/// Answers the application's questions.
pub struct Thinker {
    engine: Engine,
    rival: Option<Rival>,
    limits: Limits,
    seed: u64,
}

impl Thinker {
    /// The limits are for each job, which brings its own time. Without a `rival`, Best plays in its place.
    pub fn new(limits: Limits, seed: u64, rival: Option<RivalCommand>) -> Self {
        Self { engine: Engine::default(), rival: rival.map(Rival::new), limits, seed }
    }

    /// Another with the same limits.
    pub(super) fn without_rival(&self) -> Self {
        Self::new(self.limits.clone(), self.seed, None)
    }

    /// Does one job, until it is done or `stop` is raised.
    pub fn answer(&mut self, job: &Job, stop: Stop, mut tell: impl FnMut(Answer)) {
        let (game, limits) = (&job.game, Limits { stop, time: job.time, ..self.limits.clone() });
        let limits = match job.clock {
            Some(clock) => Limits { time: clock.left, ..limits }.on_clock(clock),
            None => limits,
        };
        match (&job.question, &mut self.rival) {
            (Question::Move(Seat::Engine), Some(rival)) => ask(rival, game, &limits, tell),
            (&Question::Move(seat), _) => {
                let level = if let Seat::Computer(level) = seat { level } else { Level::BEST };
                // A generator for each move, so that tips and cancelled jobs cannot change a game.
                let place = scatter(job.session << 16 | game.board().stones() as u64);
                let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed ^ place);
                let turn = self.engine.turn(game, level, &limits, &mut rng);
                tell(Answer::Move(turn.ok_or(RivalError::Hung)));
            }
            (Question::Tip, _) => {
                if let Some(tip) = self.engine.tip(game, &limits) {
                    tell(Answer::Tip(tip));
                }
            }
            (Question::Values, _) => {
                self.engine.values(game, &limits, |values| tell(Answer::Values(values.clone())));
                tell(Answer::ValuesDone);
            }
            (Question::Lines, _) => {
                self.engine.deepen(game, LINES, &limits, |lines| tell(Answer::Lines(lines)));
                tell(Answer::LinesDone);
            }
            (Question::Review, _) => {
                Review::of(game, &limits, |review| tell(Answer::Review(review.clone())));
            }
            (&Question::Judgement(goal, cell), _) => {
                if let Some(judgement) = self.engine.judge(game, goal, cell, &limits) {
                    tell(Answer::Judgement(judgement));
                }
            }
            (Question::Explanation(goal), _) => {
                let to_the_end = Limits { stop: limits.stop, ..Limits::nodes(u64::MAX) };
                if let Some(explanation) = goal.explain(game, &to_the_end) {
                    tell(Answer::Explanation(explanation));
                }
            }
            (Question::MissedWin(ply, line), _) => {
                let puzzle = Puzzle::along(game.truncated(*ply), line, &limits.stop);
                tell(Answer::MissedWin(*ply, puzzle.map(Box::new)));
            }
        }
    }
}

/// Its name is told as soon as it is known, so that the screen has it while the rival thinks.
fn ask(rival: &mut Rival, game: &Game, limits: &Limits, mut tell: impl FnMut(Answer)) {
    let mut tell_name = |rival: &Rival| {
        if let Some(name) = rival.name() {
            tell(Answer::RivalName(name.into()));
        }
    };
    let answer = rival.start(game.rules(), limits).and_then(|()| {
        tell_name(rival);
        rival.turn(game, limits)
    });
    tell_name(rival);
    tell(Answer::Move(answer.map(|(turn, _)| turn)));
}

/// Dropping it stops the job and ends any rival.
pub(super) struct Worker {
    stop: Stop,
    jobs: Background<(Job, Stop)>,
}

impl Worker {
    pub fn new(mut thinker: Thinker, sender: Sender<Message>) -> Self {
        let jobs = Background::<(Job, Stop)>::new(move |jobs| {
            for (job, stop) in jobs.into_iter().filter(|(_, stop)| !stop.is_raised()) {
                thinker.answer(&job, stop, |answer| {
                    _ = sender.send(Message::Event(Event::Answer(job.ticket, answer)))
                });
            }
        });
        Self { stop: Stop::default(), jobs }
    }

    pub fn switch_to(&mut self, job: Option<Job>) -> io::Result<()> {
        std::mem::take(&mut self.stop).raise();
        match job {
            Some(job) => self.jobs.send((job, self.stop.clone())),
            None => Ok(()),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.raise();
    }
}
