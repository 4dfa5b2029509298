//! Where a game went wrong.
//!
//! Every position is surveyed with a little work. A move that seems to have cost something is a
//! suspect, and is flagged only once it and the better move have both been searched deeply. Work
//! alone limits each search, and each starts with empty tables, so neither the machine nor the
//! number of threads can change a review.

mod evidence;
mod task;

use evidence::Evidence;
use task::{Effort, Task, Work, is_solvable};

use crate::{
    engine::{Limits, Variation, Verdict},
    game::{Game, Mark},
};

/// The drop in expected score that makes a move a mistake.
const BIG_DROP: f32 = 0.22;
/// What leaving a three or a four unanswered weighs beside its drop, which a beginner's poor
/// position can make small.
const OVERSIGHT: f32 = 0.1;
/// In an unfinished game, a side that stands so badly at the end counts as the loser.
const HOPELESS: f32 = 0.05;
/// Mistakes flagged for each side beside the turning point, on a board too large to solve.
const FLAGS_PER_SIDE: usize = 2;
/// Searches that are run at once. It is fixed, since the results of each round choose the next.
const ROUND: usize = 2;
/// This bounds the time of a very long game. A usual one needs two or three.
const TURNING_POINT_ROUNDS: usize = 24;
const ALL_ROUNDS: usize = 12;

/// Which moves can be blamed.
#[derive(Clone, Copy)]
struct Standard {
    /// With no more than this, the mover was as good as lost already.
    least_chance: f32,
    /// A loser who gets back to this has made up for the moves before.
    recovered: f32,
}

const STRICT: Standard = Standard { least_chance: 0.1, recovered: 0.45 };
/// For a game that has no turning point by a stricter standard, in the order tried.
const EASED: [Standard; 2] =
    [Standard { recovered: 1.0, ..STRICT }, Standard { least_chance: 0.0, recovered: 1.0 }];

/// A move that gave something away. Both verdicts are for the side that made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// How many moves came between the set-up and it.
    pub ply: usize,
    /// The move made, and how it is punished.
    pub played: Variation,
    pub better: Variation,
}

impl Mistake {
    pub const fn is_proved(&self) -> bool {
        self.played.verdict.proof().is_some() && self.better.verdict.proof().is_some()
    }

    /// The expected score that the move gave away.
    pub fn cost(&self) -> f32 {
        self.better.verdict.chance() - self.played.verdict.chance()
    }
}

/// How one position stands, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub verdict: Verdict,
    /// Whether a search of the position alone would favour the other side.
    pub is_hindsight: bool,
}

/// What is known so far about a game. A mistake, once reported, stays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// After 0, 1, 2… moves; empty until the survey is done.
    pub standings: Vec<Standing>,
    /// In the order played.
    pub mistakes: Vec<Mistake>,
    /// The ply of the mistake after which the loser never recovered. It is the first to be reported.
    pub turning_point: Option<usize>,
    pub is_complete: bool,
}

impl Review {
    /// Reviews a game, and reports each time that more is known. The limits' time is taken as an
    /// amount of work, and a review that is stopped stays incomplete.
    pub fn of(game: &Game, limits: &Limits, report: impl FnMut(&Self)) -> Self {
        let work = Work::new(game, limits);
        let mut reviewer = Reviewer {
            game,
            evidence: Evidence::new(game),
            work,
            rounds: 0,
            review: Self::default(),
            report,
        };
        reviewer.run();
        reviewer.review
    }

    /// The mistake, if the move at `ply` was one.
    pub fn mistake(&self, ply: usize) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.ply == ply)
    }
}

/// Whether a move that has been checked is taken as the turning point, to save time, though another
/// suspect seems to have given away more.
fn will_do(checked_drop: f32, suspected_drop: f32, rounds: usize) -> bool {
    const LEAST_ROUNDS: usize = 3;
    const LEAST_SHARE: f32 = 0.4;
    rounds >= LEAST_ROUNDS && checked_drop >= suspected_drop * LEAST_SHARE
}

struct Reviewer<'a, F> {
    game: &'a Game,
    evidence: Evidence<'a>,
    work: Work<'a>,
    rounds: usize,
    review: Review,
    report: F,
}

impl<F: FnMut(&Review)> Reviewer<'_, F> {
    /// None if it was stopped.
    fn run(&mut self) -> Option<()> {
        self.search(&self.evidence.positions_below(Effort::Survey))?;
        self.find_turning_point(STRICT)?;
        self.search(&self.evidence.positions_below(Effort::Closer))?;
        for standard in EASED {
            if self.review.turning_point.is_none() && self.loser().is_some() {
                self.evidence.distrust_the_search();
                self.find_turning_point(standard)?;
            }
        }
        self.find_other_mistakes()?;
        self.review.is_complete = true;
        self.publish();
        Some(())
    }

    fn search(&mut self, tasks: &[Task]) -> Option<()> {
        for (task, found) in tasks.iter().zip(self.work.run(tasks)?) {
            self.evidence.add(task, found);
        }
        self.evidence.weigh();
        self.publish();
        Some(())
    }

    fn publish(&mut self) {
        self.review.standings = self.evidence.standings();
        (self.report)(&self.review);
    }

    /// One round of the searches that the first suspects still need.
    fn investigate(&mut self, suspects: &[usize]) -> Option<()> {
        let mut tasks = Vec::new();
        for task in suspects.iter().flat_map(|&ply| self.evidence.wanted(ply)) {
            if tasks.len() < ROUND && !tasks.contains(&task) {
                tasks.push(task);
            }
        }
        self.rounds += usize::from(tasks.iter().any(Task::is_deep));
        self.search(&tasks)
    }

    fn find_turning_point(&mut self, standard: Standard) -> Option<()> {
        let Some(loser) = self.loser() else { return Some(()) };
        loop {
            let drop = |ply| self.lasting_drop(ply, loser, standard.recovered);
            let suspects = self.ranked(standard, drop);
            let checked = suspects.iter().find(|&&ply| self.evidence.wanted(ply).is_empty());
            let drops = checked.and_then(|&ply| drop(ply).zip(drop(suspects[0])));
            let is_settled = checked == suspects.first()
                || drops.is_some_and(|(own, most)| will_do(own, most, self.rounds))
                || self.rounds >= TURNING_POINT_ROUNDS;
            if is_settled {
                self.review.turning_point = checked.copied();
                if let Some(&ply) = checked {
                    self.flag(ply);
                }
                return Some(());
            }
            self.investigate(&suspects)?;
        }
    }

    fn find_other_mistakes(&mut self) -> Option<()> {
        loop {
            let suspects = self.ranked(STRICT, |ply| {
                let drop = self.evidence.drop(ply);
                let matters = drop >= BIG_DROP || self.evidence.is_oversight(ply);
                (matters && self.may_flag(ply)).then_some(drop)
            });
            let checked = suspects.iter().find(|&&ply| self.evidence.wanted(ply).is_empty());
            match checked {
                Some(&ply) if checked == suspects.first() || self.rounds >= ALL_ROUNDS => {
                    self.flag(ply)
                }
                _ if suspects.is_empty() || self.rounds >= ALL_ROUNDS => return Some(()),
                _ => self.investigate(&suspects)?,
            }
        }
    }

    /// The moves that could be to blame and have a weight, heaviest first.
    fn ranked(&self, standard: Standard, weight: impl Fn(usize) -> Option<f32>) -> Vec<usize> {
        let chosen = self.game.prescribed()..self.game.moves().len();
        let mut suspects: Vec<_> = chosen
            .filter(|&ply| {
                self.evidence.chance(ply) > standard.least_chance || self.evidence.is_oversight(ply)
            })
            .filter(|&ply| !self.evidence.is_cleared(ply))
            .filter_map(|ply| {
                let extra = if self.evidence.is_oversight(ply) { OVERSIGHT } else { 0.0 };
                Some((ply, weight(ply)? + extra))
            })
            .collect();
        suspects.sort_by(|a, b| b.1.total_cmp(&a.1));
        suspects.into_iter().map(|(ply, _)| ply).collect()
    }

    fn loser(&self) -> Option<Mark> {
        let end = self.game.moves().len();
        match self.game.outcome() {
            Some(outcome) => outcome.winner().map(Mark::other),
            None => Mark::BOTH.into_iter().find(|&mark| self.chance_of(mark, end) <= HOPELESS),
        }
    }

    fn chance_of(&self, mark: Mark, ply: usize) -> f32 {
        let chance = self.evidence.chance(ply);
        if self.game.turn_at(ply) == mark { chance } else { 1.0 - chance }
    }

    /// What a move of the loser's gave away that never came back.
    fn lasting_drop(&self, ply: usize, loser: Mark, recovered: f32) -> Option<f32> {
        let later = (ply + 1..=self.game.moves().len()).map(|later| self.chance_of(loser, later));
        let highest = later.fold(0.0, f32::max);
        let drop = self.evidence.chance(ply) - highest;
        (self.game.turn_at(ply) == loser && highest < recovered && drop > 0.0).then_some(drop)
    }

    /// Where every position is solved, every move that changed the result is worth a flag.
    fn may_flag(&self, ply: usize) -> bool {
        let Review { mistakes, turning_point, .. } = &self.review;
        let same_side = |mistake: &&Mistake| {
            self.game.turn_at(mistake.ply) == self.game.turn_at(ply)
                && Some(mistake.ply) != *turning_point
        };
        self.review.mistake(ply).is_none()
            && (is_solvable(self.game)
                || mistakes.iter().filter(same_side).count() < FLAGS_PER_SIDE)
    }

    fn flag(&mut self, ply: usize) {
        let mistakes = &mut self.review.mistakes;
        mistakes
            .insert(mistakes.partition_point(|other| other.ply < ply), self.evidence.close(ply));
        self.publish();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_drop_that_is_checked_first_does_not_pass_for_the_turning_point() {
        assert!(will_do(0.3, 0.5, 3));
        assert!(!will_do(0.05, 0.5, 10));
        assert!(!will_do(0.3, 0.5, 1));
    }
}
