//! The engine's jobs follow from the state, so they can neither stall nor run on for a position
//! that has gone.

use std::time::Duration;

use super::{AnalysisBoard, App, Attempt, Effect, Job, Question, Screen, Session};
use crate::{game::Game, puzzle::VERDICT_TIME};

/// Each has a thread, so that a tip in a review does not set the review back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// The computer's move, a tip or the values.
    Position,
    Review,
}

#[derive(Debug, Default)]
pub struct Jobs {
    current: [Option<Job>; 2],
    tickets: u64,
}

impl Jobs {
    /// Whether an answer is not stale.
    pub fn wants(&self, ticket: u64) -> bool {
        self.current.iter().flatten().any(|job| job.ticket == ticket)
    }
}

impl Screen {
    fn job(&self, lane: Lane) -> Option<(Question, &Game)> {
        match (self, lane) {
            (Self::Playing(playing), Lane::Position) => {
                Some((playing.question()?, playing.session.game()))
            }
            (Self::GameOver(over), Lane::Position) => over.job(),
            (Self::GameOver(over), Lane::Review) if over.is_being_reviewed() => {
                Some((Question::Review, over.session.game()))
            }
            _ => None,
        }
    }
}

/// How long the analysis board thinks about one position, unless the thinking time is longer.
const ANALYSIS_TIME: Duration = Duration::from_secs(20);

impl AnalysisBoard {
    fn job(&self, lane: Lane) -> Option<(Question, &Game)> {
        match lane {
            Lane::Position => Some((self.question()?, self.game())),
            Lane::Review => Some((Question::Review, self.under_review()?)),
        }
    }
}

impl Attempt {
    fn job(&self, lane: Lane) -> Option<(Question, &Game)> {
        if lane == Lane::Position { Some((self.question()?, &self.game)) } else { None }
    }
}

impl App {
    pub(super) fn keep_engine_on_task(&mut self) {
        let session = match &self.analysis {
            Some(board) => board.id(),
            None => self.session().map_or(0, |session| session.id()),
        };
        for lane in [Lane::Position, Lane::Review] {
            let wanted = match (&self.analysis, &self.puzzles.attempt) {
                (Some(board), _) => board.job(lane),
                (None, Some(attempt)) => attempt.job(lane),
                (None, None) => self.screen.job(lane),
            };
            let clock = self.session().and_then(Session::movers_clock);
            let current = &mut self.jobs.current[lane as usize];
            if wanted.as_ref().map(|(question, game)| (question, *game, session))
                == current.as_ref().map(|job| (&job.question, &job.game, job.session))
            {
                continue;
            }
            self.jobs.tickets += 1;
            let (ticket, time) = (self.jobs.tickets, self.settings.time);
            let asks_for_a_move = matches!(wanted, Some((Question::Move(_), _)));
            *current = wanted.map(|(question, game)| Job {
                ticket,
                session,
                game: game.clone(),
                time: match question {
                    Question::Lines => time.max(ANALYSIS_TIME),
                    Question::Judgement(..) => VERDICT_TIME,
                    _ => time,
                },
                question,
                clock: clock.filter(|_| asks_for_a_move),
            });
            if lane == Lane::Position {
                self.pace.expect_reply(asks_for_a_move, self.settings.animate);
            }
            self.effects.push(Effect::Think(lane, current.clone()));
        }
    }
}
