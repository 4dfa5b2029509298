//! What the user's flags say about a record. They fill its gaps, and must not contradict it.

use super::RecordError;
use crate::game::{Board, Game, Mark, Opening, Rule, Rules, Setup, Size};

#[derive(Clone, Copy, Debug, Default)]
pub struct Given {
    pub size: Option<Size>,
    pub win: Option<usize>,
    pub rule: Option<Rule>,
    pub opening: Option<Opening>,
    pub to_move: Option<Mark>,
}

impl Given {
    /// The rules, given what the record itself states. Standard and renju have a usual board.
    pub fn rules(self, stated: Self) -> Result<Rules, RecordError> {
        let rule = agree("--rule", self.rule, stated.rule)?.unwrap_or_default();
        let usual = (rule != Rule::Freestyle).then_some(Rules::GOMOKU.size());
        let size = agree("--size", self.size, stated.size)?.or(usual).ok_or(RecordError::NoSize)?;
        let rules = Rules::or_usual(size, agree("--win", self.win, stated.win)?)?.under(rule)?;
        Ok(rules.opened_by(agree("--opening", self.opening, stated.opening)?.unwrap_or_default()))
    }

    /// The side to move is the one that is stated, or else given, or else that the counts show.
    pub(super) fn setup(self, board: Board, stated: Option<Mark>) -> Result<Setup, RecordError> {
        let [black, white] = Mark::BOTH.map(|mark| board.cells_of(mark).count());
        let to_move = stated.or(self.to_move).or(board.turn_by_counts());
        let to_move = to_move.ok_or(RecordError::NoSideToMove { black, white })?;
        Ok(Setup { board, to_move })
    }

    /// `--to-move` is about the position at the end of a record.
    pub fn check_side_to_move(self, game: &Game) -> Result<(), RecordError> {
        agree("--to-move", self.to_move, Some(game.to_move())).map(drop)
    }
}

fn agree<T: PartialEq + ToString>(
    flag: &'static str,
    given: Option<T>,
    found: Option<T>,
) -> Result<Option<T>, RecordError> {
    match (given, found) {
        (Some(given), Some(found)) if given != found => Err(RecordError::Contradiction {
            flag,
            given: given.to_string(),
            found: found.to_string(),
        }),
        (given, found) => Ok(found.or(given)),
    }
}
