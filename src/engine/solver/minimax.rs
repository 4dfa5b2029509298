//! The last few moves under a rule that the bitboards do not know, by trying every legal one.
//!
//! There an extra stone can hurt its owner, so no cell is dead or dominated.

use std::collections::HashMap;

use crate::engine::{
    Proof,
    budget::{Budget, Spent},
    position::{Position, Tactics},
    verdict::Solution,
};

/// So many empty cells give at most about 150,000 positions.
const MOST_CELLS: usize = 12;

pub const fn applies(position: &Position) -> bool {
    position.empty_count() <= MOST_CELLS
}

/// The exact result and length. None if there are too many cells, or no legal move.
pub fn solve(position: &mut Position, budget: &mut Budget) -> Option<Solution> {
    if !applies(position) {
        return None;
    }
    best(position, &mut HashMap::new(), budget).ok()?
}

fn best(
    position: &mut Position,
    table: &mut HashMap<u64, Proof>,
    budget: &mut Budget,
) -> Result<Option<Solution>, Spent> {
    let at_once =
        |proof| position.root_moves().into_iter().next().map(|point| Solution { proof, point });
    let moves = match position.tactics() {
        Tactics::Wins(1, _) => return Ok(at_once(Proof::Win(1))),
        Tactics::Loses => return Ok(at_once(Proof::Loss(2))),
        Tactics::Block(_) => position.root_moves(),
        _ => position.legal_points(),
    };
    let mut found: Option<Solution> = None;
    for point in moves {
        let key = position.key_after(point);
        let reply = match table.get(&key) {
            Some(&proof) => proof,
            None => {
                budget.tick()?;
                let reply = position.with_move(point, |position| best(position, table, budget))?;
                *table.entry(key).or_insert(reply.map_or(Proof::Draw, |reply| reply.proof))
            }
        };
        let proof = reply.before_move();
        if found.is_none_or(|other| proof.preference() > other.proof.preference()) {
            found = Some(Solution { proof, point });
        }
    }
    Ok(found)
}
