//! Where the depth runs out, the search still looks for a win by one four after another.

use super::{
    estimate::{Estimate, Window},
    node::Searcher,
    tuning,
};
use crate::engine::position::{Point, Position, Tactics, Threat};

impl Searcher<'_> {
    /// The standing estimate, unless it is too low and fours win.
    pub fn leaf(&mut self, standing: Estimate, window: Window) -> Estimate {
        if standing >= window.beta {
            return standing;
        }
        win_by_fours(&mut self.position, None, tuning::LEAF_FOURS)
            .map_or(standing, Estimate::win_at)
    }
}

/// The ply at which a run of at most `fours` fours wins, each in line with the `last`.
fn win_by_fours(position: &mut Position, last: Option<Point>, fours: u8) -> Option<usize> {
    let (attacker, span) = (position.to_move(), position.rules().win());
    if fours == 0 || !position.census(attacker).reaches(Threat::FourAndMore) {
        return None;
    }
    position.fours(attacker).into_iter().find_map(|point| {
        let follows = last.is_none_or(|last| last.lines_up_with(point, span));
        let leads_on = position.threat(point, attacker) >= Threat::FourAndMore;
        (follows && leads_on).then(|| play_four(position, point, fours))?
    })
}

fn play_four(position: &mut Position, four: Point, fours: u8) -> Option<usize> {
    let attacker = position.to_move();
    position.with_move(four, |position| match position.tactics() {
        Tactics::Loses => Some(position.ply() + 2),
        Tactics::Block(block) => position.with_move(block, |position| match position.tactics() {
            Tactics::Wins(plies, _) => Some(position.ply() + usize::from(plies)),
            Tactics::Block(point) if position.threat(point, attacker) >= Threat::Four => {
                play_four(position, point, fours.checked_sub(1)?)
            }
            Tactics::Defend | Tactics::Free => {
                win_by_fours(position, Some(four), fours.checked_sub(1)?)
            }
            _ => None,
        }),
        _ => None,
    })
}
