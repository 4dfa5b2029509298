//! Proves wins by threats, on a board of any size.
//!
//! The attacker tries only promising moves, which can miss a win but never invent one. The
//! defender tries every move that [`Tactics`] does not show to lose, counter-fours included.

use bytemuck::Zeroable;

use super::{
    Proof,
    limits::{Budget, Spent},
    network::{Evaluator, Network, Rated},
    position::{Point, PointSet, Position, Tactics, Threat},
};

/// Which moves the attacker may try, and how far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// At most so many fours in a row.
    Fours(u8),
    /// Any threats, and the odd quiet move, for so much effort. Unlikely moves cost the most.
    Threats(u8),
}

/// The effort that any attacking move costs.
const MOVE_EFFORT: u8 = 2;
/// The further effort for each unit of promise by which it trails the best.
const EFFORT_BY_PROMISE: f32 = 2.0;
/// The further effort for a move that forces nothing, since every reply must then be refuted.
const QUIET_EFFORT: u8 = 8;

impl Reach {
    /// Ever longer runs of fours.
    pub fn fours() -> impl Iterator<Item = Self> {
        (0..8).chain([10, 14, 20, 40]).map(Self::Fours)
    }

    /// Ever greater efforts.
    pub fn threats() -> impl Iterator<Item = Self> {
        (4..=120).step_by(3).map(Self::Threats)
    }

    fn less(self, cost: u8) -> Option<Self> {
        match self {
            Self::Fours(fours) => fours.checked_sub(1).map(Self::Fours),
            Self::Threats(effort) => effort.checked_sub(cost).map(Self::Threats),
        }
    }

    /// Where an entry keeps failures of this kind, and what it keeps for this one.
    fn failure(self) -> (usize, u8) {
        match self {
            Self::Fours(fours) => (0, fours + 1),
            Self::Threats(effort) => (1, effort + 1),
        }
    }
}

/// A proved win for the side to move.
#[derive(Clone, Copy, Debug)]
struct Win {
    point: Point,
    plies: u16,
}

#[derive(Clone, Copy, Zeroable)]
struct Entry {
    key: u64,
    /// 0 unless the mover is proved to win.
    plies: u16,
    point: u16,
    failures: [u8; 2],
}

/// What has been proved so far. It is kept from move to move, so a proved win is seen through.
#[derive(Default)]
pub struct Prover {
    entries: Vec<Entry>,
}

impl Prover {
    /// Makes room for about `nodes` positions, in at most `memory` bytes.
    pub fn prepare(&mut self, nodes: u64, memory: usize) {
        let most = (memory / size_of::<Entry>()).max(1);
        let wanted = (nodes as usize / 4).clamp(1, most);
        if !(wanted / 2 + 1..=most).contains(&self.entries.len()) {
            self.entries = bytemuck::zeroed_vec(wanted);
        }
    }

    /// A win for the side to move, within the first of `reaches` that has one.
    pub fn win(
        &mut self,
        position: &mut Position,
        reaches: impl IntoIterator<Item = Reach>,
        budget: &mut Budget,
    ) -> Option<(Proof, Point)> {
        let mut attempt = self.attempt(position, budget);
        let win = reaches.into_iter().find_map(|reach| attempt.attack(reach).transpose())?.ok()?;
        Some((Proof::Win(win.plies), win.point))
    }

    /// A loss for the side to move, whatever it plays.
    pub fn loss(
        &mut self,
        position: &mut Position,
        reaches: impl IntoIterator<Item = Reach>,
        budget: &mut Budget,
    ) -> Option<Proof> {
        let mut attempt = self.attempt(position, budget);
        let plies =
            reaches.into_iter().find_map(|reach| attempt.defend(reach, Some(reach)).transpose());
        plies?.ok().map(Proof::Loss)
    }

    /// Looks for a win and for a loss by turns, with ever greater reach.
    pub fn win_or_loss(&mut self, position: &mut Position, budget: &mut Budget) -> Option<Proof> {
        Reach::fours().take(5).chain(Reach::threats()).find_map(|reach| {
            if budget.is_spent() {
                return None;
            }
            let win = self.win(position, [reach], budget).map(|(proof, _)| proof);
            win.or_else(|| self.loss(position, [reach], budget))
        })
    }

    fn attempt<'a>(
        &'a mut self,
        position: &'a mut Position,
        budget: &'a mut Budget,
    ) -> Attempt<'a> {
        let evaluator = Evaluator::new(Network::embedded());
        Attempt { entries: &mut self.entries, position, evaluator, budget }
    }
}

struct Attempt<'a> {
    entries: &'a mut [Entry],
    position: &'a mut Position,
    evaluator: Evaluator<'a>,
    budget: &'a mut Budget,
}

impl Attempt<'_> {
    fn attack(&mut self, reach: Reach) -> Result<Option<Win>, Spent> {
        let mover = self.position.to_move();
        match self.position.tactics() {
            Tactics::Wins(plies, threat) => {
                let point = self.position.point_offering(mover, threat);
                return Ok(Some(Win { point, plies: plies.into() }));
            }
            Tactics::Loses | Tactics::Full => return Ok(None),
            Tactics::Block(point) => return self.try_attack(point, reach),
            Tactics::Defend | Tactics::Free => self.budget.tick()?,
        }
        let key = self.position.key();
        let slot = (((key >> 32) * self.entries.len() as u64) >> 32) as usize;
        let mut entry = self.entries[slot];
        if entry.key != key {
            entry = Entry { key, ..Entry::zeroed() };
        }
        if entry.plies > 0 {
            return Ok(Some(Win {
                point: Point::from_index(entry.point.into()),
                plies: entry.plies,
            }));
        }
        let (kind, failure) = reach.failure();
        if entry.failures[kind] >= failure {
            return Ok(None);
        }
        let mut attacks = self.attacks(reach).into_iter();
        let win = attacks
            .find_map(|(point, rest)| self.try_attack(point, rest).transpose())
            .transpose()?;
        match win {
            Some(win) => (entry.plies, entry.point) = (win.plies, win.point.index() as u16),
            None => entry.failures[kind] = failure,
        }
        if win.is_some() || self.entries[slot].plies == 0 {
            self.entries[slot] = entry;
        }
        Ok(win)
    }

    /// The moves that `reach` affords, each with what it leaves.
    fn attacks(&mut self, reach: Reach) -> Vec<(Point, Reach)> {
        let mover = self.position.to_move();
        let Some(rest) = reach.less(MOVE_EFFORT) else { return Vec::new() };
        let Reach::Threats(effort) = rest else {
            return self.position.fours(mover).into_iter().map(|point| (point, rest)).collect();
        };
        let forcing = |point: &Point| self.position.threat(*point, mover) > Threat::None;
        let moves = self.position.candidates().into_iter();
        let moves = moves.filter(|point| effort >= QUIET_EFFORT || forcing(point)).collect();
        let ranked = self.evaluator.ranked(self.position, moves);
        let afford = |&Rated { point, promise }: &Rated| {
            Some((point, rest.less(((ranked[0].promise - promise) * EFFORT_BY_PROMISE) as u8)?))
        };
        ranked.iter().map_while(afford).collect()
    }

    fn try_attack(&mut self, point: Point, reach: Reach) -> Result<Option<Win>, Spent> {
        let if_quiet = reach.less(QUIET_EFFORT).filter(|_| matches!(reach, Reach::Threats(_)));
        let plies = self.after(point, |attempt| attempt.defend(reach, if_quiet))?;
        Ok(plies.map(|plies| Win { point, plies: plies + 1 }))
    }

    /// The plies that the longest defence lasts, if all fail. Where nothing is forced, the attacker
    /// goes on with `if_quiet`, or gives up without it.
    fn defend(&mut self, reach: Reach, if_quiet: Option<Reach>) -> Result<Option<u16>, Spent> {
        match (self.position.tactics(), if_quiet) {
            (Tactics::Wins(..) | Tactics::Full, _) | (Tactics::Free, None) => Ok(None),
            (Tactics::Loses, _) => Ok(Some(2)),
            (Tactics::Block(point), _) => self.try_defence(point, reach),
            (Tactics::Defend, _) => self.refute(self.position.defences(), reach),
            (Tactics::Free, Some(reach)) => self.refute(self.position.empty_points(), reach),
        }
    }

    fn refute(&mut self, defences: PointSet, reach: Reach) -> Result<Option<u16>, Spent> {
        self.budget.tick()?;
        // A move that lets a fork through lasts four plies.
        let mut longest = 4;
        for Rated { point, .. } in self.evaluator.ranked(self.position, defences) {
            let Some(plies) = self.try_defence(point, reach)? else { return Ok(None) };
            longest = longest.max(plies);
        }
        Ok(Some(longest))
    }

    fn try_defence(&mut self, point: Point, reach: Reach) -> Result<Option<u16>, Spent> {
        Ok(self.after(point, |attempt| attempt.attack(reach))?.map(|win| win.plies + 1))
    }

    fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play(point);
        let seen = look(self);
        self.position.undo();
        self.evaluator.rewind(self.position);
        seen
    }
}
