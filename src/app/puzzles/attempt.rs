//! One puzzle on the board, from its first move to "Solved".

use crate::{
    app::{Notice, Question, cursor::first_cursor},
    engine::{Explanation, Goal, Judgement, Proof},
    game::{Cell, Game},
    puzzle::{Key, Puzzle},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The player is to move.
    Open,
    Judging(Cell),
    /// This move did not meet the goal. It is on show with its refutation, but is not in the game.
    Missed(Cell, Judgement),
    Solved,
}

/// How much of the next move has been given away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    None,
    Theme,
    Cell,
    Line,
}

#[derive(Debug)]
pub struct Attempt {
    pub key: Key,
    pub puzzle: Puzzle,
    /// The puzzle's game, and the right moves so far with their replies.
    pub game: Game,
    /// What is left of the puzzle's.
    pub goal: Goal,
    pub phase: Phase,
    pub cursor: Cell,
    pub hint: Hint,
    /// Worked out once a hint needs it.
    pub explanation: Option<Explanation>,
    /// Whether it was solved with no wrong move and no move given away; none until that is settled.
    pub is_clean: Option<bool>,
}

impl Attempt {
    pub(super) fn new(key: Key, puzzle: Puzzle) -> Self {
        let game = puzzle.game.clone();
        Self {
            key,
            goal: puzzle.goal,
            phase: Phase::Open,
            cursor: first_cursor(&game),
            hint: Hint::None,
            explanation: None,
            is_clean: None,
            game,
            puzzle,
        }
    }

    pub fn is_untouched(&self) -> bool {
        self.cursor == first_cursor(&self.puzzle.game)
    }

    /// The computer's answer to the last right move.
    pub fn reply(&self) -> Option<Cell> {
        self.game.moves()[self.puzzle.game.moves().len()..].last().copied()
    }

    /// The moves that are on show beyond the game.
    pub fn trial(&self) -> Vec<Cell> {
        match self.phase {
            Phase::Open | Phase::Solved => Vec::new(),
            Phase::Missed(_, Judgement::Refuted(ref line)) => {
                // The rest of a draw would only fill the board.
                let is_draw = line.verdict.proof() == Some(Proof::Draw);
                line.moves.iter().copied().take(if is_draw { 2 } else { usize::MAX }).collect()
            }
            Phase::Missed(cell, Judgement::Parried(reply)) => vec![cell, reply],
            Phase::Judging(cell) | Phase::Missed(cell, _) => vec![cell],
        }
    }

    pub(in crate::app) fn question(&self) -> Option<Question> {
        match self.phase {
            Phase::Judging(cell) => Some(Question::Judgement(self.goal, cell)),
            Phase::Open if self.hint >= Hint::Cell && self.explanation.is_none() => {
                Some(Question::Explanation(self.goal))
            }
            _ => None,
        }
    }

    pub(super) fn try_again(&mut self) {
        if let Phase::Missed(..) = self.phase {
            self.phase = Phase::Open;
        }
    }

    pub(super) fn place(&mut self, cell: Cell) -> Result<(), Notice> {
        self.try_again();
        if self.phase == Phase::Open {
            self.game.check(cell).map_err(|illegal| Notice::Refused(illegal.into()))?;
            (self.phase, self.cursor) = (Phase::Judging(cell), cell);
        }
        Ok(())
    }

    /// The theme is that of the first move, so later ones start at the cell.
    pub(super) fn next_hint(&mut self) {
        self.try_again();
        self.hint = match self.hint {
            Hint::None if self.reply().is_none() => Hint::Theme,
            Hint::None | Hint::Theme => Hint::Cell,
            Hint::Cell | Hint::Line => Hint::Line,
        };
    }

    pub(super) fn take_judgement(&mut self, judgement: Judgement) {
        let Phase::Judging(cell) = self.phase else { return };
        let mut play = |cell| self.game.play(cell).expect("a judged move is legal");
        self.phase = match judgement {
            Judgement::Solved => {
                play(cell);
                Phase::Solved
            }
            Judgement::Right(reply) => {
                play(cell);
                play(reply);
                self.goal = Goal::Win(self.goal.target().after_a_move());
                (self.hint, self.explanation) = (Hint::None, None);
                Phase::Open
            }
            missed => Phase::Missed(cell, missed),
        };
    }

    /// What [`Self::is_clean`] comes to as things stand. Another way to win is no failure.
    pub(super) fn cleanness(&self) -> Option<bool> {
        match self.phase {
            _ if self.hint >= Hint::Cell => Some(false),
            Phase::Open | Phase::Judging(_) | Phase::Missed(_, Judgement::OtherWin(_)) => None,
            Phase::Missed(..) => Some(false),
            Phase::Solved => Some(true),
        }
    }
}
