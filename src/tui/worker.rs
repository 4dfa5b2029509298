//! The engine's thread.

use std::sync::mpsc::Sender;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Message, background::Background};
use crate::{
    app::{Answer, Event, Job, Question},
    engine::{Engine, Limits, Stop, position::scatter},
    game::Level,
    protocol::{Rival, RivalCommand},
    record::Opponent,
};

/// Answers the application's questions.
pub struct Thinker {
    engine: Engine,
    rival: Option<Rival>,
    limits: Limits,
    seed: u64,
}

impl Thinker {
    /// The limits are for each job. Without a `rival`, Best plays in its place.
    pub fn new(limits: Limits, seed: u64, rival: Option<RivalCommand>) -> Self {
        Self { engine: Engine::default(), rival: rival.map(Rival::new), limits, seed }
    }

    /// Does one job, until it is done or `stop` is raised.
    pub fn answer(&mut self, job: &Job, stop: Stop, mut tell: impl FnMut(Answer)) {
        let (game, limits) = (&job.game, Limits { stop, ..self.limits.clone() });
        match (job.question, &mut self.rival) {
            (Question::Move(Opponent::Rival(_)), Some(rival)) => {
                tell(Answer::Move(rival.choose(game, &limits).map(|(cell, _)| cell)))
            }
            (Question::Move(opponent), _) => {
                let level =
                    if let Opponent::Computer(_, level) = opponent { level } else { Level::Best };
                // A generator for each move, so that tips and cancelled jobs cannot change a game.
                let turn = scatter(job.session << 16 | game.moves().len() as u64);
                let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed ^ turn);
                self.engine
                    .choose(game, level, &limits, &mut rng)
                    .into_iter()
                    .for_each(|cell| tell(Answer::Move(Ok(cell))));
            }
            (Question::Tip, _) => {
                self.engine.tip(game, &limits).into_iter().for_each(|tip| tell(Answer::Tip(tip)))
            }
            (Question::Values, _) => {
                self.engine.values(game, &limits, |values| tell(Answer::Values(values.clone())));
                tell(Answer::ValuesDone);
            }
            (Question::Review, _) => {
                _ = self.engine.review(game, &limits, |review| tell(Answer::Review(review.clone())))
            }
        }
    }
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

    pub fn switch_to(&mut self, job: Option<Job>) {
        std::mem::take(&mut self.stop).raise();
        if let Some(job) = job {
            self.jobs.send((job, self.stop.clone()));
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.raise();
    }
}
