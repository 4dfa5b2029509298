//! A game's opening. Choosing a side returns whether the two players change seats.

use super::Game;
use crate::game::{Duty, Mark, Opening, Stage, Turn};

impl Game {
    pub const fn stage(&self) -> Stage {
        self.stage
    }

    /// What must be done before ordinary play; none once it has begun.
    pub fn duty(&self) -> Option<Duty> {
        if self.is_over() { None } else { Some(self.stage.duty(self.moves.len())?.1) }
    }

    /// The seat that acts next. In an opening, that need not be the mark that is placed next.
    pub fn actor(&self) -> Mark {
        self.actor_at(self.moves.len())
    }

    /// The seat that acted after `ply` moves, which is at least [`Self::fixed_moves`].
    pub fn actor_at(&self, ply: usize) -> Mark {
        self.stage.duty(ply).map_or(self.turn_at(ply), |(seat, _)| seat)
    }

    /// How many of the first moves a choice rests on, so that a player may not take them back.
    pub fn fixed_moves(&self) -> usize {
        match (self.rules().opening(), self.stage) {
            (Opening::Free, _) | (_, Stage::Three) => 0,
            (_, Stage::Five) => Stage::Three.stones().unwrap_or_default(),
            (_, Stage::Settled) => self.prescribed,
        }
    }

    /// Answers an offer. It does nothing unless there is one.
    pub fn choose_side(&mut self, mark: Mark) -> bool {
        let Some(Duty::Choose { .. }) = self.duty() else { return false };
        let swaps = self.actor() != mark;
        self.stage = Stage::Settled;
        swaps
    }

    /// Answers an offer of three stones by undertaking to add two.
    pub fn extend_offer(&mut self) {
        if self.duty() == Some(Duty::Choose { may_add_two: true }) {
            self.stage = Stage::Five;
        }
    }

    /// Takes that back while no stone has been added, and says whether it did.
    pub fn withdraw_extension(&mut self) -> bool {
        let may = self.stage == Stage::Five && self.moves.len() == self.fixed_moves();
        if may {
            self.stage = Stage::Three;
            self.undone.clear();
        }
        may
    }

    /// Goes on with ordinary play, and the seats as they are.
    pub const fn skip_opening(&mut self) {
        self.stage = Stage::Settled;
    }

    /// Takes an engine's whole turn. None, with nothing changed, if it is not one that may be taken.
    pub fn take_turn(&mut self, turn: &Turn) -> Option<bool> {
        let mut game = self.clone();
        let swaps = match (turn, self.duty()) {
            (Turn::TakeX, Some(Duty::Choose { .. })) => game.choose_side(Mark::X),
            (&Turn::Move(cell), None | Some(Duty::Choose { .. })) => {
                let swaps = game.choose_side(Mark::O);
                game.enter(cell).ok()?;
                swaps
            }
            (Turn::Offer(cells), Some(_)) => {
                game.extend_offer();
                if game.duty() != Some(Duty::Place(cells.len())) {
                    return None;
                }
                cells.iter().try_for_each(|&cell| game.play(cell)).ok()?;
                false
            }
            _ => return None,
        };
        *self = game;
        Some(swaps)
    }
}
