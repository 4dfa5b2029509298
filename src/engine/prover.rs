//! Threat-space search: proves wins by VCF and VCT, on a board of any size.
//!
//! The attacker tries only likely moves, which can miss a win but never invent one. The defender
//! tries every move that [`Tactics`] does not show to lose, counter-fours included.

use bytemuck::Zeroable;

use super::{
    Proof,
    budget::{Budget, Spent},
    network::{Evaluator, Network, ScoredMove},
    position::{Point, PointSet, Position, Tactics, Threat},
    verdict::Solution,
};

/// Which moves the attacker may try, and how far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Victory by continuous fours, at most so many.
    Vcf(u8),
    /// Victory by continuous threats, with the odd quiet move, whose costs add up to at most this.
    Vct(u8),
}

/// What any attacking move costs in a VCT.
const MOVE_COST: u8 = 2;
/// The further cost for each unit of policy by which it trails the best.
const COST_BY_POLICY: f32 = 2.0;
/// The further cost of a move that forces nothing, since every reply must then be refuted.
const QUIET_COST: u8 = 8;

impl Depth {
    /// The depths of iterative deepening.
    pub fn vcf_steps() -> impl Iterator<Item = Self> {
        (0..8).chain([10, 14, 20, 40]).map(Self::Vcf)
    }

    pub fn vct_steps() -> impl Iterator<Item = Self> {
        (4..=120).step_by(3).map(Self::Vct)
    }

    /// What is left for the attacker after a quiet move, if it can afford one.
    fn after_quiet_move(self) -> Option<Self> {
        match self {
            Self::Vcf(_) => None,
            Self::Vct(depth) => depth.checked_sub(QUIET_COST).map(Self::Vct),
        }
    }
}

/// A proved win for the side to move.
#[derive(Clone, Copy, Debug)]
struct Win {
    point: Point,
    plies: u16,
}

/// What is known of one position with the attacker to move.
#[derive(Clone, Copy, Zeroable)]
struct Entry {
    key: u64,
    /// 0 unless the mover is proved to win.
    plies: u16,
    point: Point,
    /// The least depths that have not yet failed.
    untried_vcf: u8,
    untried_vct: u8,
}

impl Entry {
    const fn has_failed(&self, depth: Depth) -> bool {
        match depth {
            Depth::Vcf(depth) => depth < self.untried_vcf,
            Depth::Vct(depth) => depth < self.untried_vct,
        }
    }

    const fn note_failure(&mut self, depth: Depth) {
        match depth {
            Depth::Vcf(depth) => self.untried_vcf = depth + 1,
            Depth::Vct(depth) => self.untried_vct = depth + 1,
        }
    }
}

/// The transposition table. It is kept from move to move, so a proved win is seen through.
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

    /// A win for the side to move, at the first of `depths` that has one.
    pub fn win(
        &mut self,
        position: &mut Position,
        depths: impl IntoIterator<Item = Depth>,
        budget: &mut Budget,
    ) -> Option<Solution> {
        let mut search = self.search(position, budget);
        for depth in depths {
            if let Some(Win { point, plies }) = search.attack(depth).ok()? {
                return Some(Solution { proof: Proof::Win(plies), point });
            }
        }
        None
    }

    /// A loss for the side to move, whatever it plays.
    pub fn loss(
        &mut self,
        position: &mut Position,
        depths: impl IntoIterator<Item = Depth>,
        budget: &mut Budget,
    ) -> Option<Proof> {
        let mut search = self.search(position, budget);
        for depth in depths {
            if let Some(plies) = search.defend(depth, Some(depth)).ok()? {
                return Some(Proof::Loss(plies));
            }
        }
        None
    }

    /// Looks for a win and for a loss by turns, ever deeper.
    pub fn win_or_loss(&mut self, position: &mut Position, budget: &mut Budget) -> Option<Proof> {
        for depth in Depth::vcf_steps().take(5).chain(Depth::vct_steps()) {
            if budget.is_spent() {
                break;
            }
            if let Some(win) = self.win(position, [depth], budget) {
                return Some(win.proof);
            }
            if let Some(loss) = self.loss(position, [depth], budget) {
                return Some(loss);
            }
        }
        None
    }

    fn search<'a>(
        &'a mut self,
        position: &'a mut Position,
        budget: &'a mut Budget,
    ) -> ThreatSearch<'a> {
        let evaluator = Evaluator::new(Network::embedded(), position);
        ThreatSearch { entries: &mut self.entries, position, evaluator, budget }
    }
}

struct ThreatSearch<'a> {
    entries: &'a mut [Entry],
    position: &'a mut Position,
    evaluator: Evaluator<'a>,
    budget: &'a mut Budget,
}

impl ThreatSearch<'_> {
    fn attack(&mut self, depth: Depth) -> Result<Option<Win>, Spent> {
        match self.position.tactics() {
            Tactics::Wins(plies, threat) => {
                let point = self.position.point_offering(self.position.to_move(), threat);
                return Ok(Some(Win { point, plies: plies.into() }));
            }
            Tactics::Loses | Tactics::Full => return Ok(None),
            Tactics::Block(point) => return self.try_attack(point, depth),
            Tactics::Defend | Tactics::Free => self.budget.tick()?,
        }
        let key = self.position.key();
        let slot = (((key >> 32) * self.entries.len() as u64) >> 32) as usize;
        let mut entry = self.entries[slot];
        if entry.key != key {
            entry = Entry { key, ..Entry::zeroed() };
        }
        if entry.plies > 0 {
            return Ok(Some(Win { point: entry.point, plies: entry.plies }));
        }
        if entry.has_failed(depth) {
            return Ok(None);
        }
        for (point, rest) in self.attacks(depth) {
            if let Some(win) = self.try_attack(point, rest)? {
                self.entries[slot] = Entry { plies: win.plies, point, ..entry };
                return Ok(Some(win));
            }
        }
        if self.entries[slot].plies == 0 {
            entry.note_failure(depth);
            self.entries[slot] = entry;
        }
        Ok(None)
    }

    /// The moves that `depth` affords, each with the depth that it leaves.
    fn attacks(&mut self, depth: Depth) -> Vec<(Point, Depth)> {
        match depth {
            Depth::Vcf(0) | Depth::Vct(..MOVE_COST) => Vec::new(),
            Depth::Vcf(depth) => {
                let fours = self.position.fours(self.position.to_move());
                fours.into_iter().map(|point| (point, Depth::Vcf(depth - 1))).collect()
            }
            Depth::Vct(depth) => self.vct_attacks(depth - MOVE_COST),
        }
    }

    fn vct_attacks(&mut self, depth: u8) -> Vec<(Point, Depth)> {
        let mover = self.position.to_move();
        let mut moves = self.position.candidates();
        if depth < QUIET_COST {
            let is_forcing = |&point: &Point| self.position.threat(point, mover) > Threat::None;
            moves = moves.into_iter().filter(is_forcing).collect();
        }
        let ranked = self.evaluator.ranked(self.position, moves);
        let mut attacks = Vec::new();
        for &ScoredMove { point, score } in &ranked {
            let cost = ((ranked[0].score - score) * COST_BY_POLICY) as u8;
            let Some(rest) = depth.checked_sub(cost) else { break };
            attacks.push((point, Depth::Vct(rest)));
        }
        attacks
    }

    fn try_attack(&mut self, point: Point, depth: Depth) -> Result<Option<Win>, Spent> {
        let plies = self.after(point, |search| search.defend(depth, depth.after_quiet_move()))?;
        Ok(plies.map(|plies| Win { point, plies: plies + 1 }))
    }

    /// The plies that the longest defence lasts, if all fail. Where nothing is forced, the attacker
    /// goes on with `if_quiet`, or gives up without it.
    fn defend(&mut self, depth: Depth, if_quiet: Option<Depth>) -> Result<Option<u16>, Spent> {
        match (self.position.tactics(), if_quiet) {
            (Tactics::Wins(..) | Tactics::Full, _) | (Tactics::Free, None) => Ok(None),
            (Tactics::Loses, _) => Ok(Some(2)),
            (Tactics::Block(point), _) => self.try_defence(point, depth),
            (Tactics::Defend, _) => self.refute(self.position.defences(), depth),
            (Tactics::Free, Some(depth)) => self.refute(self.position.empty_points(), depth),
        }
    }

    fn refute(&mut self, defences: PointSet, depth: Depth) -> Result<Option<u16>, Spent> {
        self.budget.tick()?;
        // A move that lets a fork through lasts four plies.
        let mut longest = 4;
        for ScoredMove { point, .. } in self.evaluator.ranked(self.position, defences) {
            let Some(plies) = self.try_defence(point, depth)? else { return Ok(None) };
            longest = longest.max(plies);
        }
        Ok(Some(longest))
    }

    fn try_defence(&mut self, point: Point, depth: Depth) -> Result<Option<u16>, Spent> {
        let win = self.after(point, |search| search.attack(depth))?;
        Ok(win.map(|win| win.plies + 1))
    }

    fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play(point);
        let seen = look(self);
        self.position.undo();
        self.evaluator.rewind(self.position);
        seen
    }
}
