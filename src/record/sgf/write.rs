//! Writes a record as SGF.

use std::fmt::{self, Formatter};

use super::{APPLICATION, FORMAT};
use crate::{
    game::{Cell, Game, Mark, Seat, Seats, Setup, Size, Step},
    record::{Record, colour, result},
};

impl fmt::Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (game, size) = (&self.game, self.game.rules().size());
        write!(f, "(;FF[4]GM[4]CA[UTF-8]AP[{APPLICATION}{}]", env!("CARGO_PKG_VERSION"))?;
        match (size.width(), size.height()) {
            (width, height) if width == height => write!(f, "SZ[{width}]")?,
            (width, height) => write!(f, "SZ[{width}:{height}]")?,
        }
        seats(f, self.seats)?;
        if let Some(date) = self.date {
            write!(f, "DT[{date}]")?;
        }
        if let Some(outcome) = game.outcome() {
            write!(f, "RE[{}]", result::write(outcome))?;
        }
        write!(f, "TTV[{FORMAT}]TTK[{}]", game.rules().win())?;
        if self.practice {
            f.write_str("TTP[1]")?;
        }
        if game.prescribed() > 0 {
            write!(f, "TTO[{}]", game.prescribed())?;
        }
        undone(f, game)?;
        setup(f, game.setup())?;
        writeln!(f)?;
        for (mark, cell) in game.history() {
            f.write_str(";")?;
            points(f, colour(mark), [cell], size)?;
        }
        writeln!(f, ")")
    }
}

/// A property with a value for each cell; nothing if there is none.
fn points(
    f: &mut Formatter<'_>,
    mut name: &str,
    cells: impl IntoIterator<Item = Cell>,
    size: Size,
) -> fmt::Result {
    let letter = |index: usize| char::from(b'a' + index as u8);
    for cell in cells {
        let (x, y) = size.place_from_top(cell);
        write!(f, "{}[{}{}]", std::mem::take(&mut name), letter(x), letter(y))?;
    }
    Ok(())
}

fn seats(f: &mut Formatter<'_>, seats: Seats) -> fmt::Result {
    for mark in Mark::BOTH {
        let colour = colour(mark);
        match seats.of(mark) {
            Seat::Person => write!(f, "P{colour}[Player {mark}]")?,
            Seat::Engine => write!(f, "P{colour}[Another engine]TTC[{colour}]")?,
            Seat::Computer(level) => {
                write!(f, "P{colour}[Computer ({level})]TTC[{colour}]TTL[{level}]")?;
            }
        }
    }
    Ok(())
}

fn undone(f: &mut Formatter<'_>, game: &Game) -> fmt::Result {
    let mut moves = Vec::new();
    for step in game.undone() {
        match step {
            Step::Move(cell) => moves.push(cell),
            Step::End(outcome) => write!(f, "TTE[{}]", result::write(outcome))?,
        }
    }
    points(f, "TTR", moves, game.rules().size())
}

fn setup(f: &mut Formatter<'_>, setup: &Setup) -> fmt::Result {
    let Setup { board, to_move } = setup;
    if *setup == Setup::empty(board.rules()) {
        return Ok(());
    }
    points(f, "AB", board.cells_of(Mark::X), board.size())?;
    points(f, "AW", board.cells_of(Mark::O), board.size())?;
    write!(f, "PL[{}]", colour(*to_move))
}
