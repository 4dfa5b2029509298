//! The board as a manager tells it: whose each stone is, but not its colour.

use super::{
    command::{Place, Refusal},
    numbers,
};
use crate::{
    game::{Board, Cell, Game, Mark, Opening, Rules, Setup, Size},
    text::excerpt,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Us,
    Opponent,
}

#[derive(Clone, Debug)]
pub struct Stones {
    /// The board and K. The rule may change until a move is asked for.
    pub rules: Rules,
    /// In the order told.
    placed: Vec<(Cell, Owner)>,
}

impl Stones {
    pub const fn none(rules: Rules) -> Self {
        Self { rules, placed: Vec::new() }
    }

    const fn size(&self) -> Size {
        self.rules.size()
    }

    fn cell(&self, [x, y]: Place) -> Result<Cell, Refusal> {
        let cell = self.size().cell_from_top(x, y);
        cell.ok_or_else(|| Refusal::Error(format!("{x},{y} is off the board")))
    }

    pub fn with(mut self, place @ [x, y]: Place, owner: Owner) -> Result<Self, Refusal> {
        let cell = self.cell(place)?;
        if self.placed.iter().any(|&(other, _)| other == cell) {
            return Err(Refusal::Error(format!("{x},{y} is taken")));
        }
        self.placed.push((cell, owner));
        Ok(self)
    }

    pub fn without(mut self, place @ [x, y]: Place) -> Result<Self, Refusal> {
        let cell = self.cell(place)?;
        let index = self.placed.iter().position(|&(other, _)| other == cell);
        self.placed.remove(index.ok_or_else(|| Refusal::Error(format!("{x},{y} is empty")))?);
        Ok(self)
    }

    /// With the stone of one line after `BOARD`.
    pub fn with_listed(self, line: &str) -> Result<Self, Refusal> {
        match numbers(line) {
            Some([x, y, 1]) => self.with([x, y], Owner::Us),
            Some([x, y, 2]) => self.with([x, y], Owner::Opponent),
            _ => Err(not_a_stone("x,y,1 or x,y,2", line)),
        }
    }

    /// With the stone of one line after `SWAP2BOARD`, which has no owner yet.
    pub fn with_offered(self, line: &str) -> Result<Self, Refusal> {
        self.with(numbers(line).ok_or_else(|| not_a_stone("x,y", line))?, Owner::Opponent)
    }

    /// A game's moves, for the side that holds `ours`.
    pub fn of(game: &Game, ours: Mark) -> Self {
        let owner = |mark| if mark == ours { Owner::Us } else { Owner::Opponent };
        let placed = game.stones_in_order().into_iter().map(|(mark, cell)| (cell, owner(mark)));
        Self { rules: game.rules().opened_by(Opening::Free), placed: placed.collect() }
    }

    /// The counts show who began, unless they are a set-up's. Then the first stone is Black's.
    fn our_mark(&self) -> Mark {
        let ours = self.placed.iter().filter(|&&(_, owner)| owner == Owner::Us).count();
        match (self.placed.len() - ours).checked_sub(ours) {
            Some(0) => Mark::X,
            Some(1) => Mark::O,
            _ if matches!(self.placed[..], [(_, Owner::Us), ..]) => Mark::X,
            _ => Mark::O,
        }
    }

    /// The position with us to move; none if it cannot stand.
    pub fn game(&self, rules: Rules) -> Option<Game> {
        let (mut board, ours) = (Board::new(rules), self.our_mark());
        for &(cell, owner) in &self.placed {
            board.set(cell, Some(if owner == Owner::Us { ours } else { ours.other() }));
        }
        Game::from_setup(Setup { board, to_move: ours }).ok()
    }

    /// The stones as the offer of a Swap2 game.
    pub fn offer(&self, rules: Rules) -> Result<Game, Refusal> {
        if ![0, 3, 5].contains(&self.placed.len()) {
            return Err(Refusal::because("SWAP2BOARD needs 0, 3 or 5 stones"));
        }
        let mut game = Game::new(rules.opened_by(Opening::Swap2));
        for &(cell, _) in &self.placed {
            game.extend_offer();
            game.play(cell).map_err(Refusal::because)?;
        }
        Ok(game)
    }
}

fn not_a_stone(form: &str, line: &str) -> Refusal {
    Refusal::Error(format!("a stone is {form}, not \"{}\"", excerpt(line)))
}
