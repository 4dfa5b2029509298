//! Writes a record, or a study with its variations, as SGF.

use std::fmt::{self, Formatter};

use super::{APPLICATION, FORMAT};
use crate::{
    game::{Cell, Game, Mark, NodeId, Opening, Player, Rule, Rules, Seat, Setup, Size, Step, Tree},
    record::{Heading, Record, Study, colour, result, rule_name, study::Tag},
};

impl fmt::Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (game, heading) = (&self.game, Heading::of(self));
        begin(f, game.rules())?;
        for (mark, tag) in Mark::BOTH.into_iter().zip(Heading::PLAYERS) {
            facts(f, &heading, &[tag])?;
            match self.seats.of(mark) {
                Seat::Person => {}
                Seat::Remote => {
                    write!(f, "TTC[{}]TTG[{}]", colour(mark), self.remote_id.unwrap_or(0))?
                }
                Seat::Engine => write!(f, "TTC[{}]", colour(mark))?,
                Seat::Computer(level) => write!(f, "TTC[{}]TTL[{level}]", colour(mark))?,
            }
        }
        facts(f, &heading, &[Heading::DATE, Heading::RESULT])?;
        write!(f, "TTV[{FORMAT}]TTK[{}]", game.rules().win())?;
        if self.practice {
            f.write_str("TTP[1]")?;
        }
        if self.seats.opponent() == Seat::Person && self.seats.mark(Player::One) == Mark::O {
            f.write_str("TTF[W]")?;
        }
        if let Some(clocks) = self.clocks {
            let [x, o] = Mark::BOTH.map(|mark| clocks.left(self.seats.player(mark)).as_millis());
            write!(f, "TTT[{}]TTB[{x}]TTW[{o}]", clocks.control)?;
        }
        opening(f, game)?;
        undone(f, game)?;
        setup(f, game.setup())?;
        writeln!(f)?;
        for (mark, cell) in game.history() {
            f.write_str(";")?;
            points(f, colour(mark), [cell], game.rules().size())?;
        }
        writeln!(f, ")")
    }
}

impl fmt::Display for Study {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let start = self.tree.start();
        begin(f, start.rules())?;
        facts(f, &self.heading, &Heading::TAGS)?;
        write!(f, "TTV[{FORMAT}]TTK[{}]TTA[1]", start.rules().win())?;
        opening(f, start)?;
        setup(f, start.setup())?;
        text(f, "C", self.tree.comment(Tree::ROOT))?;
        writeln!(f)?;
        continuations(f, &self.tree, Tree::ROOT, start.to_move())?;
        writeln!(f, ")")
    }
}

fn begin(f: &mut Formatter<'_>, rules: Rules) -> fmt::Result {
    write!(f, "(;FF[4]GM[4]CA[UTF-8]AP[{APPLICATION}{}]", env!("CARGO_PKG_VERSION"))?;
    match (rules.size().width(), rules.size().height()) {
        (width, height) if width == height => write!(f, "SZ[{width}]")?,
        (width, height) => write!(f, "SZ[{width}:{height}]")?,
    }
    match rules.rule() {
        Rule::Freestyle => Ok(()),
        rule => text(f, "RU", rule_name::write(rule)),
    }
}

fn facts(f: &mut Formatter<'_>, heading: &Heading, tags: &[Tag]) -> fmt::Result {
    tags.iter().try_for_each(|&tag| text(f, tag.sgf, heading.get(tag).unwrap_or_default()))
}

/// A property, unless its text is empty. With `[` escaped too, no text can pass for a property.
fn text(f: &mut Formatter<'_>, name: &str, text: &str) -> fmt::Result {
    if text.is_empty() {
        return Ok(());
    }
    write!(f, "{name}[{}]", text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]"))
}

/// All that follows a node, where `mover` is to move.
fn continuations(f: &mut Formatter<'_>, tree: &Tree, node: NodeId, mover: Mark) -> fmt::Result {
    let children = tree.children(node);
    let (open, close) = if children.len() > 1 { ("\n(", ")") } else { ("", "") };
    for &child in children {
        write!(f, "{open};")?;
        points(f, colour(mover), tree.cell(child), tree.start().rules().size())?;
        text(f, "C", tree.comment(child))?;
        continuations(f, tree, child, mover.other())?;
        f.write_str(close)?;
    }
    Ok(())
}

fn opening(f: &mut Formatter<'_>, game: &Game) -> fmt::Result {
    if game.rules().opening() == Opening::Swap2 {
        write!(f, "TTS[{}]", game.stage())?;
    }
    if game.prescribed() > 0 {
        write!(f, "TTO[{}]", game.prescribed())?;
    }
    Ok(())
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
    if setup.is_usual() {
        return Ok(());
    }
    points(f, "AB", board.cells_of(Mark::X), board.size())?;
    points(f, "AW", board.cells_of(Mark::O), board.size())?;
    write!(f, "PL[{}]", colour(*to_move))
}
