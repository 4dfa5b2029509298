//! One yes-or-no question: can the attacker force a line within so many moves?

use multiversion::multiversion;

use super::{
    ground::Symmetry,
    lines::{Crossings, FULL, Line, Threats},
    pairing,
    table::{Key, Known, Table},
};
use crate::engine::{
    limits::{Budget, Spent},
    position::bits,
};

/// Stands for any number of moves.
pub const UNLIMITED: u8 = u8::MAX;

/// How many defences get a glance before any is searched.
const GLANCES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Attacker,
    Defender { fours: u64 },
}

/// A position within the question. Its lines are in [`Duel::lines`]: the attacker's from `start`
/// to `middle`, then the defender's up to `end`.
#[derive(Clone, Copy)]
pub struct Node {
    pub start: usize,
    pub middle: usize,
    pub end: usize,
    pub empty: u64,
    /// The moves that the attacker has left.
    pub within: u8,
    /// A bit for each symmetry that still holds.
    pub symmetries: u8,
}

/// The answer at a node.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// How many moves the attacker needs at most; none if it cannot win in time.
    pub moves: Option<u8>,
    /// The move that gets the mover its way, if the search had to find one.
    pub cell: Option<usize>,
}

impl Answer {
    const HOLDS: Self = Self { moves: None, cell: None };

    fn at(cells: u64, moves: Option<u8>) -> Self {
        Self { moves, cell: bits(cells).next() }
    }
}

pub struct Duel<'a> {
    /// The lines of every node along the current line of play.
    pub lines: Vec<Line>,
    pub symmetries: &'a [Symmetry],
    pub question: u32,
    pub table: &'a mut Table,
    pub budget: &'a mut Budget,
}

/// The attacker is to move. At the `root`, a win comes with its move.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub fn attack(duel: &mut Duel, node: Node, root: bool) -> Result<Answer, Spent> {
    let (own, other) = duel.threats(node);
    if own.wins != 0 {
        return Ok(Answer::at(own.wins, Some(1)));
    }
    if other.wins.count_ones() > 1 || own.potential < FULL / 2 {
        return Ok(Answer::HOLDS);
    }
    let allowed = if other.wins == 0 { node.empty } else { other.wins };
    if own.forks & allowed != 0 {
        return Ok(Answer::at(own.forks & allowed, Some(2)));
    }
    if node.within <= 2 {
        return Ok(Answer::HOLDS);
    }
    duel.budget.tick()?;
    let live = (own.span | other.span) & node.empty;
    let key = duel.key(node, &own, &other);
    let known = duel.table.get(key);
    if known.too_few >= node.within {
        return Ok(Answer::HOLDS);
    }
    if (1..=node.within).contains(&known.enough) && !root {
        return Ok(Answer { moves: Some(known.enough), cell: None });
    }
    let (attacker, defender) = duel.sides(node);
    if pairing::blocks_all(attacker, node.empty) {
        return Ok(Answer::HOLDS);
    }
    let moves = if other.wins == 0 {
        live & (other.stops(defender, node.empty) | own.fours)
    } else {
        allowed
    };
    let started = duel.budget.used();
    let mut answer = Answer::HOLDS;
    for cell in duel.ordered(node, moves, Turn::Attacker) {
        let child = duel.play(node, cell, true);
        if let Some(moves) = defend(duel, child)?.moves {
            answer = Answer { moves: Some(moves + 1), cell: Some(cell) };
            break;
        }
    }
    let known = match answer.moves {
        Some(enough) => Known { enough, ..known },
        None => Known { too_few: node.within, ..known },
    };
    duel.table.put(key, known, duel.budget.used() - started);
    Ok(answer)
}

/// The defender is to move. With no move given, any move holds.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub fn defend(duel: &mut Duel, node: Node) -> Result<Answer, Spent> {
    let (other, own) = duel.threats(node);
    if own.wins != 0 || other.span == 0 {
        return Ok(Answer::at(own.wins, None));
    }
    if other.wins.count_ones() > 1 {
        return Ok(Answer::at(other.wins, Some(1)));
    }
    if other.wins == 0 && own.forks != 0 {
        return Ok(Answer::at(own.forks, None));
    }
    let live = (own.span | other.span) & node.empty;
    let moves = match other.wins {
        0 => live & (other.stops(duel.sides(node).0, node.empty) | own.fours),
        block => block,
    };
    let replies = duel.ordered(node, moves, Turn::Defender { fours: own.fours });
    let glances = if moves.is_power_of_two() { 0 } else { GLANCES };
    if let Some(cell) =
        replies.clone().take(glances).find(|&cell| duel.holds_at_a_glance(node, cell))
    {
        return Ok(Answer { moves: None, cell: Some(cell) });
    }
    // The moves left out let a fork through, which takes two moves.
    let mut longest =
        Answer::at(other.wins | other.forks, Some(if other.wins == 0 { 2 } else { 1 }));
    for cell in replies {
        let child = duel.play(node, cell, false);
        let answer = Answer { cell: Some(cell), ..attack(duel, child, false)? };
        if answer.moves.is_none() {
            return Ok(answer);
        }
        if answer.moves >= longest.moves {
            longest = answer;
        }
    }
    Ok(longest)
}

impl Duel<'_> {
    #[inline(always)]
    fn sides(&self, node: Node) -> (&[Line], &[Line]) {
        (&self.lines[node.start..node.middle], &self.lines[node.middle..node.end])
    }

    /// The attacker's threats and the defender's.
    #[inline(always)]
    fn threats(&self, node: Node) -> (Threats, Threats) {
        let (attacker, defender) = self.sides(node);
        (Threats::of(attacker, node.empty), Threats::of(defender, node.empty))
    }

    #[inline(always)]
    fn key(&self, node: Node, attacker: &Threats, defender: &Threats) -> Key {
        let live = (attacker.span | defender.span) & node.empty;
        Key {
            attacker: attacker.span | live,
            defender: defender.span | live,
            question: self.question,
        }
    }

    /// Whether the table or a pairing shows that a defence holds.
    #[inline(always)]
    fn holds_at_a_glance(&mut self, node: Node, cell: usize) -> bool {
        let node = self.play(node, cell, false);
        let (attacker, defender) = self.threats(node);
        self.table.get(self.key(node, &attacker, &defender)).too_few >= node.within
            || pairing::blocks_all(self.sides(node).0, node.empty)
    }

    /// The moves that are neither dominated nor mirror images, most urgent first.
    #[inline(always)]
    fn ordered(
        &self,
        node: Node,
        mut moves: u64,
        turn: Turn,
    ) -> impl Iterator<Item = usize> + Clone + use<> {
        let mut crossings = Crossings::new();
        for symmetry in bits(node.symmetries.into()).map(|index| &self.symmetries[index]) {
            moves = bits(moves)
                .filter(|&cell| usize::from(symmetry[cell]) >= cell)
                .fold(0, |kept, cell| kept | 1 << cell);
        }
        if !moves.is_power_of_two() {
            let (attacker, defender) = self.sides(node);
            // The question is about the attacker's lines. The defender's only gain it time, which
            // its fours do best.
            crossings.add(attacker, moves, 4);
            crossings.add(defender, moves, if turn == Turn::Attacker { 1 } else { 3 });
            if let Turn::Defender { fours } = turn {
                bits(fours & moves).for_each(|cell| crossings.urgency[cell] *= 2);
            }
            moves = crossings.undominated(moves);
        }
        std::iter::from_fn(move || {
            let cell = bits(moves).max_by_key(|&cell| crossings.urgency[cell])?;
            moves ^= 1 << cell;
            Some(cell)
        })
    }

    /// The node after a move, without the lines that it blocks or that now need too many moves.
    #[inline(always)]
    fn play(&mut self, node: Node, cell: usize, attacking: bool) -> Node {
        let within = node.within - u8::from(attacking && node.within != UNLIMITED);
        let needed = 2 * node.end - node.start;
        if self.lines.len() < needed {
            self.lines.resize(needed, Line::default());
        }
        let (old, new) = self.lines.split_at_mut(node.end);
        let attacker = carry(&old[node.start..node.middle], new, cell, attacking, within);
        let defender =
            carry(&old[node.middle..], &mut new[attacker..], cell, !attacking, UNLIMITED);
        let fixing = bits(node.symmetries.into())
            .filter(|&index| usize::from(self.symmetries[index][cell]) == cell);
        Node {
            start: node.end,
            middle: node.end + attacker,
            end: node.end + attacker + defender,
            empty: node.empty ^ 1 << cell,
            within,
            symmetries: fixing.fold(0, |kept, index| kept | 1 << index),
        }
    }
}

/// Copies the lines that outlive a move at `cell`, and counts them.
#[inline(always)]
fn carry(from: &[Line], to: &mut [Line], cell: usize, own_move: bool, within: u8) -> usize {
    let mut kept = 0;
    for line in from {
        let hit = (line.cells >> cell & 1) as u32;
        to[kept] = Line { cells: line.cells, lack: line.lack - hit };
        kept += usize::from(if own_move { line.lack - hit <= within.into() } else { hit == 0 });
    }
    kept
}
