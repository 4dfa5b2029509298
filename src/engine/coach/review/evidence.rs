//! What a review's searches have found, and what follows from them together.

use super::{
    Mistake, Standing,
    task::{Effort, Task, ending},
};
use crate::{
    engine::{Proof, Variation, Verdict},
    game::{Cell, Game},
};

/// A move that a deeper look finds so much worse than its search thought is set aside, and the
/// position is searched again.
const COLLAPSE: f32 = 0.2;
/// A move that was played, and that the search itself likes, is set aside only if it is this bad.
const REFUTED: f32 = 0.1;
/// A move that was played, and turns out so much better than the search's own, is the best known.
const SURPRISE: f32 = 0.2;
const MOST_SET_ASIDE: usize = 2;
/// Within this of even, a survey may mistake who is ahead.
const CLOSE: f32 = 0.42;

/// One position of the game.
#[derive(Default)]
struct Node {
    /// What its latest search found.
    searched: Option<Variation>,
    effort: Effort,
    /// What the deepest search of all its moves thought, as `analyze` would.
    unaided: Option<Verdict>,
    /// Moves that were not played, each with the verdict of a search after it.
    checked: Vec<Variation>,
    set_aside: Vec<Cell>,
    /// Whether its move has been flagged, after which nothing here may change.
    is_closed: bool,
}

pub struct Evidence<'a> {
    game: &'a Game,
    nodes: Vec<Node>,
    /// The best that is known in each position, once they are weighed.
    best: Vec<Variation>,
    /// The verdict on each position. A proof about its best known move is not one, unless it wins.
    verdicts: Vec<Verdict>,
    /// How bad a move that the search likes must turn out, to be set aside.
    refuted: f32,
}

impl<'a> Evidence<'a> {
    pub fn new(game: &'a Game) -> Self {
        let mut nodes: Vec<_> = game.moves().iter().map(|_| Node::default()).collect();
        nodes.push(Node { searched: ending(&game.on_the_board()), ..Node::default() });
        Self { game, nodes, best: Vec::new(), verdicts: Vec::new(), refuted: REFUTED }
    }

    /// The searches that bring the whole game up to an effort, last position first.
    pub fn positions_below(&self, effort: Effort) -> Vec<Task> {
        let is_wanted = |&ply: &usize| match self.verdicts.get(ply) {
            None => self.nodes[ply].searched.is_none(),
            Some(verdict) => {
                !self.is_settled(ply, effort) && (verdict.chance() - 0.5).abs() < CLOSE
            }
        };
        (0..self.nodes.len()).rev().filter(is_wanted).map(|ply| self.search(ply, effort)).collect()
    }

    pub fn add(&mut self, task: &Task, found: Variation) {
        match *task {
            Task::Search { ply, effort, ref without } => {
                let node = &mut self.nodes[ply];
                if without.is_empty() {
                    node.unaided = Some(found.verdict);
                }
                node.searched = Some(found);
                node.effort = effort;
            }
            Task::Check { ply, .. } => self.nodes[ply].checked.push(found),
        }
    }

    /// From now on any move that collapses is set aside, though the search chose it too.
    pub fn distrust_the_search(&mut self) {
        self.refuted = 1.0;
        self.weigh();
    }

    /// Works out each position's best move and verdict, from the last back, as proofs carry over.
    pub fn weigh(&mut self) {
        let mut weighed: Vec<(Variation, Verdict)> = Vec::new();
        let mut next_effort = Effort::Deep;
        for (ply, node) in self.nodes.iter_mut().enumerate().rev() {
            let played = weighed
                .last()
                .map(|(best, verdict)| played_line(self.game.moves()[ply], best, *verdict));
            let checked = played.as_ref().filter(|_| next_effort == Effort::Deep);
            node.set_aside_if_collapsed(checked, self.refuted);
            let (best, verdict) = node.best(played);
            next_effort = if verdict.proof().is_some() { Effort::Deep } else { node.effort };
            weighed.push((best, verdict));
        }
        (self.best, self.verdicts) = weighed.into_iter().rev().unzip();
    }

    pub fn standings(&self) -> Vec<Standing> {
        let standing = |(node, &verdict): (&Node, &Verdict)| {
            let is_ahead = |verdict: Verdict| verdict.chance() > 0.5;
            let is_hindsight =
                node.unaided.is_some_and(|unaided| is_ahead(unaided) != is_ahead(verdict));
            Standing { verdict, is_hindsight }
        };
        self.nodes.iter().zip(&self.verdicts).map(standing).collect()
    }

    /// The expected score of the side to move.
    pub fn chance(&self, ply: usize) -> f32 {
        self.verdicts[ply].chance()
    }

    /// How much worse the move that was played seems than the best.
    pub fn drop(&self, ply: usize) -> f32 {
        self.chance(ply) - (1.0 - self.chance(ply + 1))
    }

    /// Whether the move left an open three or a four unanswered, in a position that was not lost.
    pub fn is_oversight(&self, ply: usize) -> bool {
        self.chance(ply) > 0.0 && matches!(self.verdicts[ply + 1].proof(), Some(Proof::Win(..=3)))
    }

    /// Whether the move that was played is the best that a full look has found.
    pub fn is_cleared(&self, ply: usize) -> bool {
        self.best[ply].first() == self.game.moves()[ply] && self.wanted(ply).is_empty()
    }

    /// The searches that the move at `ply` still needs before it can be judged.
    pub fn wanted(&self, ply: usize) -> Vec<Task> {
        let (node, best) = (&self.nodes[ply], &self.best[ply]);
        let last = if self.rests_on_the_next(ply + 1) { ply + 2 } else { ply + 1 };
        let searches = |effort| -> Vec<_> {
            let unsettled = (ply..=last).filter(|&ply| !self.is_settled(ply, effort));
            unsettled.map(|ply| self.search(ply, effort)).collect()
        };
        // Most false suspects are cleared by the cheaper look.
        let mut tasks = searches(Effort::Closer);
        if tasks.is_empty() {
            tasks = searches(Effort::Deep);
        }
        let cell = best.first();
        let is_known = best.verdict.proof().is_some()
            || cell == self.game.moves()[ply]
            || node.check_of(cell).is_some();
        if self.is_settled(ply, Effort::Deep) && !is_known {
            tasks.push(Task::Check { ply, cell });
        }
        tasks
    }

    /// The case against the move at `ply`.
    pub fn close(&mut self, ply: usize) -> Mistake {
        self.nodes[ply].is_closed = true;
        Mistake {
            ply,
            played: played_line(
                self.game.moves()[ply],
                &self.best[ply + 1],
                self.verdicts[ply + 1],
            ),
            better: self.best[ply].clone(),
        }
    }

    /// Whether a position's verdict is that of the move that was played, and not its own search's.
    fn rests_on_the_next(&self, ply: usize) -> bool {
        let searched = self.nodes[ply].searched.as_ref().map(|searched| searched.verdict);
        searched != Some(self.verdicts[ply])
            && self.game.moves().get(ply) == self.best[ply].moves.first()
    }

    fn is_settled(&self, ply: usize, effort: Effort) -> bool {
        self.verdicts[ply].proof().is_some() || self.nodes[ply].effort >= effort
    }

    fn search(&self, ply: usize, effort: Effort) -> Task {
        Task::Search { ply, effort, without: self.nodes[ply].set_aside.clone() }
    }
}

impl Node {
    fn check_of(&self, cell: Cell) -> Option<&Variation> {
        self.checked.iter().find(|checked| checked.first() == cell)
    }

    /// `played` is given once it has been searched as deeply as a check would.
    fn set_aside_if_collapsed(&mut self, played: Option<&Variation>, refuted: f32) {
        let Some(searched @ Variation { verdict: Verdict::Estimated(hoped), .. }) = &self.searched
        else {
            return;
        };
        let cell = searched.first();
        let failed =
            played.filter(|played| played.first() == cell && played.verdict.chance() <= refuted);
        let Some(deeper) = failed.or(self.check_of(cell)) else { return };
        let may_search_again = self.effort == Effort::Deep
            && !self.is_closed
            && self.set_aside.len() < MOST_SET_ASIDE
            && !self.set_aside.contains(&cell);
        if may_search_again && hoped.chance() - deeper.verdict.chance() >= COLLAPSE {
            self.set_aside.push(cell);
            self.effort = Effort::Closer;
        }
    }

    /// The best known move, and the verdict on the position.
    fn best(&self, played: Option<Variation>) -> (Variation, Verdict) {
        let searched = self.searched.as_ref().expect("every position has been surveyed");
        let wins = |variation: &&Variation| variation.verdict.is_win();
        let quickest_win = played.iter().chain(&self.checked).chain([searched]).filter(wins);
        if let Some(win) = quickest_win.min_by_key(|win| win.verdict.proof().and_then(Proof::plies))
        {
            return (win.clone(), win.verdict);
        }
        if searched.verdict.proof().is_some() {
            return (searched.clone(), searched.verdict);
        }
        let was_overlooked =
            |played: &&Variation| played.verdict.chance() - searched.verdict.chance() >= SURPRISE;
        if let Some(played) = played.as_ref().filter(was_overlooked)
            && self.checked.is_empty()
        {
            return (played.clone(), played.verdict.as_estimate());
        }
        // Until a search that is due has been made, the last one's hope stands.
        if self.effort < Effort::Deep {
            return (searched.clone(), searched.verdict);
        }
        let played = played.as_ref().filter(|played| {
            self.set_aside.contains(&played.first())
                || played.verdict.proof().is_some()
                || !self.checked.is_empty()
        });
        let mut known: Vec<_> = self.checked.iter().chain(played).collect();
        if known.iter().all(|other| other.first() != searched.first()) {
            known.push(searched);
        }
        let best = known
            .into_iter()
            .max_by(|a, b| a.verdict.chance().total_cmp(&b.verdict.chance()))
            .unwrap_or(searched);
        (best.clone(), best.verdict.as_estimate())
    }
}

/// What a move leads to, given the best line and the verdict in the position after it.
fn played_line(cell: Cell, reply: &Variation, verdict: Verdict) -> Variation {
    Variation { verdict, ..reply.clone() }.preceded_by(cell)
}
