//! Depth-first AND/OR search of one yes-or-no question: can the attacker force a line within so
//! many moves?

use multiversion::multiversion;

use super::{
    bitboard::Symmetry,
    lines::{FULL, Incidence, Line, Threats},
    pairing,
    shared::Access,
    table::{Bounds, Key},
};
use crate::engine::{
    budget::{Budget, Spent},
    position::bits,
};

/// Stands for any number of moves.
pub const UNLIMITED: u8 = u8::MAX;

/// Enhanced transposition cutoffs (ETC): how many defences are looked up before any is searched.
const ETC_MOVES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Attacker,
    Defender { fours: u64 },
}

/// A position within the question. Its lines are in [`AndOrSearch::lines`]: the attacker's from
/// `start` to `middle`, then the defender's up to `end`.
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

pub struct AndOrSearch<'a> {
    /// The lines of every node along the current line of play.
    pub lines: Vec<Line>,
    pub symmetries: &'a [Symmetry],
    /// As in [`Key::question`].
    pub question: u32,
    pub table: Access<'a>,
    pub budget: &'a mut Budget,
}

/// The attacker is to move. At the `root`, a win comes with its move.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub fn attack(search: &mut AndOrSearch, node: Node, root: bool) -> Result<Answer, Spent> {
    let (attacker, defender) = search.threats(node);
    if attacker.wins != 0 {
        return Ok(Answer::at(attacker.wins, Some(1)));
    }
    if defender.wins.count_ones() > 1 || attacker.potential < FULL / 2 {
        return Ok(Answer::HOLDS);
    }
    let allowed = if defender.wins == 0 { node.empty } else { defender.wins };
    if attacker.forks & allowed != 0 {
        return Ok(Answer::at(attacker.forks & allowed, Some(2)));
    }
    if node.within <= 2 {
        return Ok(Answer::HOLDS);
    }
    search.budget.tick()?;
    let live = (attacker.span | defender.span) & node.empty;
    let key = search.key(node, &attacker, &defender);
    let bounds = search.table.get(key);
    if bounds.fails_within >= node.within {
        return Ok(Answer::HOLDS);
    }
    if (1..=node.within).contains(&bounds.wins_within) && !root {
        return Ok(Answer { moves: Some(bounds.wins_within), cell: None });
    }
    let (attacker_lines, defender_lines) = search.sides(node);
    if pairing::blocks_all(attacker_lines, node.empty) {
        return Ok(Answer::HOLDS);
    }
    let moves = if defender.wins == 0 {
        live & (defender.defences(defender_lines, node.empty) | attacker.fours)
    } else {
        allowed
    };
    let started = search.budget.used();
    let mut answer = Answer::HOLDS;
    let (mut untried, mut put_off) = (search.ordered(node, moves, Turn::Attacker), 0_u64);
    loop {
        let cell = match untried.next() {
            Some(cell) if search.table.claim(key, cell) => cell,
            Some(cell) => {
                put_off |= 1 << cell;
                continue;
            }
            None if let Some(cell) = put_off.lowest_one() => cell as usize,
            None => break,
        };
        put_off &= !(1 << cell);
        let child = search.play(node, cell, true);
        let reply = defend(search, child)?;
        search.table.release(key, cell);
        if let Some(moves) = reply.moves {
            answer = Answer { moves: Some(moves + 1), cell: Some(cell) };
            break;
        }
    }
    let bounds = match answer.moves {
        Some(wins_within) => Bounds { wins_within, ..bounds },
        None => Bounds { fails_within: node.within, ..bounds },
    };
    search.table.put(key, bounds, search.budget.used() - started);
    Ok(answer)
}

/// The defender is to move. With no move given, any move holds.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub fn defend(search: &mut AndOrSearch, node: Node) -> Result<Answer, Spent> {
    let (attacker, defender) = search.threats(node);
    if defender.wins != 0 || attacker.span == 0 {
        return Ok(Answer::at(defender.wins, None));
    }
    if attacker.wins.count_ones() > 1 {
        return Ok(Answer::at(attacker.wins, Some(1)));
    }
    if attacker.wins == 0 && defender.forks != 0 {
        return Ok(Answer::at(defender.forks, None));
    }
    let live = (defender.span | attacker.span) & node.empty;
    let moves = match attacker.wins {
        0 => live & (attacker.defences(search.sides(node).0, node.empty) | defender.fours),
        block => block,
    };
    let replies = search.ordered(node, moves, Turn::Defender { fours: defender.fours });
    let etc_moves = if moves.is_power_of_two() { 0 } else { ETC_MOVES };
    // Not `find`, which would be compiled apart, without this function's CPU features.
    for cell in replies.clone().take(etc_moves) {
        if search.holds_without_search(node, cell) {
            return Ok(Answer { moves: None, cell: Some(cell) });
        }
    }
    // The moves left out let a fork through, which takes two moves.
    let mut longest =
        Answer::at(attacker.wins | attacker.forks, Some(if attacker.wins == 0 { 2 } else { 1 }));
    for cell in replies {
        let child = search.play(node, cell, false);
        let answer = Answer { cell: Some(cell), ..attack(search, child, false)? };
        if answer.moves.is_none() {
            return Ok(answer);
        }
        if answer.moves >= longest.moves {
            longest = answer;
        }
    }
    Ok(longest)
}

impl AndOrSearch<'_> {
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
    fn holds_without_search(&mut self, node: Node, cell: usize) -> bool {
        let node = self.play(node, cell, false);
        let (attacker, defender) = self.threats(node);
        let key = self.key(node, &attacker, &defender);
        self.table.get(key).fails_within >= node.within
            || pairing::blocks_all(self.sides(node).0, node.empty)
    }

    /// The moves that are neither dominated nor mirror images, highest score first.
    #[inline(always)]
    fn ordered(
        &self,
        node: Node,
        mut moves: u64,
        turn: Turn,
    ) -> impl Iterator<Item = usize> + Clone + use<> {
        let mut incidence = Incidence::new();
        for symmetry in bits(node.symmetries.into()).map(|index| &self.symmetries[index]) {
            moves = bits(moves)
                .filter(|&cell| usize::from(symmetry[cell]) >= cell)
                .fold(0, |kept, cell| kept | 1 << cell);
        }
        if !moves.is_power_of_two() {
            let (attacker, defender) = self.sides(node);
            // The question is about the attacker's lines. The defender's only gain it time, which
            // its fours do best.
            incidence.add(attacker, moves, 4);
            incidence.add(defender, moves, if turn == Turn::Attacker { 1 } else { 3 });
            if let Turn::Defender { fours } = turn {
                for cell in bits(fours & moves) {
                    incidence.scores[cell] *= 2;
                }
            }
            moves = incidence.undominated(moves);
        }
        std::iter::from_fn(move || {
            let cell = bits(moves).max_by_key(|&cell| incidence.scores[cell])?;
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
        to[kept] = Line { cells: line.cells, missing: line.missing - hit };
        kept += usize::from(if own_move { line.missing - hit <= within.into() } else { hit == 0 });
    }
    kept
}
