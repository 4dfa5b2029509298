//! What is on the analysis board: a study, a place in it, and what the engine says there.

use super::Editor;
use crate::{
    app::{
        Answer, Coach, Notice, Question, Request,
        cursor::{cycle, first_cursor},
    },
    engine::{Mistake, Review},
    game::{Cell, Game, NodeId, Rules, Tree, Walker},
    record::{self, Document, Study},
    store::Origin,
};

#[derive(Debug)]
pub struct AnalysisBoard {
    /// Which game of this run it is saved as.
    id: u64,
    /// The game of this run that it was opened from.
    pub(super) source: Option<u64>,
    /// The menu's board when it was opened.
    pub(super) menu_rules: Rules,
    origin: Option<Origin>,
    is_unsaved: bool,
    study: Study,
    /// The position on the screen.
    here: Walker,
    /// The end of the line that is being walked, so that going back and forth keeps to it.
    end: Walker,
    pub cursor: Cell,
    pub coach: Coach,
    pub shows_values: bool,
    pub runs_engine: bool,
    /// Whether the engine has answered yet. Until then a review would take its cores.
    has_heard: bool,
    /// A line, and its review as far as that has come.
    reviewed: Option<(Game, Review)>,
    /// A jump that waits for the review to find a mistake.
    pending_jump: Option<isize>,
    pub editor: Option<Editor>,
}

impl AnalysisBoard {
    /// At the end of the main line.
    pub(super) fn new(
        id: u64,
        study: Study,
        origin: Option<Origin>,
        source: Option<u64>,
        menu_rules: Rules,
    ) -> Self {
        let end = study.tree.walker(study.tree.end_of_line(Tree::ROOT));
        let game = end.game();
        Self {
            id,
            source,
            menu_rules,
            origin,
            is_unsaved: false,
            cursor: first_cursor(game),
            coach: Coach::default(),
            shows_values: false,
            runs_engine: true,
            has_heard: false,
            reviewed: (!game.moves().is_empty()).then(|| (game.clone(), Review::default())),
            pending_jump: None,
            editor: None,
            here: end.clone(),
            end,
            study,
        }
    }

    pub const fn study(&self) -> &Study {
        &self.study
    }

    pub const fn node(&self) -> NodeId {
        self.here.node()
    }

    /// The position on the screen.
    pub const fn game(&self) -> &Game {
        self.here.game()
    }

    pub fn ply(&self) -> usize {
        self.game().moves().len()
    }

    /// The whole line that it lies on.
    pub const fn line(&self) -> &Game {
        self.end.game()
    }

    /// The node after each move of that line.
    pub fn path(&self) -> Vec<NodeId> {
        self.study.tree.path(self.end.node())
    }

    /// How many moves the line shares with the main one.
    pub fn main_line_plies(&self) -> usize {
        let is_main = |node: &NodeId| self.study.tree.siblings(*node)[0] == *node;
        self.path().into_iter().take_while(is_main).count()
    }

    /// The review's mistakes among the moves that this line shares with the reviewed one.
    pub fn mistakes(&self) -> impl Iterator<Item = &Mistake> {
        self.reviewed.iter().flat_map(|(game, review)| {
            let pairs = game.moves().iter().zip(self.line().moves());
            let shared = pairs.take_while(|(a, b)| a == b).count();
            review.mistakes.iter().filter(move |mistake| mistake.ply < shared)
        })
    }

    /// The mistake, if the last move on the board was one.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.mistakes().find(|mistake| mistake.ply + 1 == self.ply())
    }

    pub fn review(&self) -> Option<&Review> {
        self.reviewed.as_ref().map(|(_, review)| review)
    }

    /// Whether the user has asked for a mistake that has not been found.
    pub const fn awaits_a_mistake(&self) -> bool {
        self.pending_jump.is_some()
    }

    pub(in crate::app) const fn id(&self) -> u64 {
        self.id
    }

    pub(in crate::app) fn question(&self) -> Option<Question> {
        if self.game().is_over() || self.editor.is_some() {
            return None;
        }
        let lines = (self.runs_engine && !self.coach.lines_done).then_some(Question::Lines);
        self.coach.question(self.shows_values).or(lines)
    }

    /// The line whose review is not yet complete.
    pub(in crate::app) fn under_review(&self) -> Option<&Game> {
        let (game, review) = self.reviewed.as_ref()?;
        let has_room = self.has_heard || self.question().is_none();
        let is_wanted = self.runs_engine && has_room || self.awaits_a_mistake();
        (!review.is_complete && is_wanted).then_some(game)
    }

    pub(in crate::app) fn hear(&mut self, answer: Answer) {
        self.has_heard = true;
        if let Answer::Tip(tip) = &answer {
            self.cursor = tip.variation.first();
        }
        match (answer, &mut self.reviewed) {
            (Answer::Review(news), Some((_, review))) => {
                *review = news;
                if let Some(step) = self.pending_jump {
                    self.jump_to_mistake(step);
                }
            }
            (answer, _) => self.coach.hear(answer),
        }
    }

    pub(super) fn show(&mut self, node: NodeId) {
        let tree = &self.study.tree;
        if node != Tree::ROOT && !self.path().contains(&node) {
            self.end = tree.walker(tree.end_of_line(node));
        }
        if node != self.node() {
            self.here = tree.walker(node);
            self.coach = Coach::default();
            self.cursor = tree.cell(node).unwrap_or(self.cursor);
        }
        self.pending_jump = None;
    }

    pub(in crate::app) fn show_ply(&mut self, ply: usize) {
        self.show(self.path().into_iter().take(ply).next_back().unwrap_or(Tree::ROOT));
    }

    /// Goes to a game's position after `ply` moves. Any review of that game is taken over.
    pub(super) fn show_game(&mut self, game: &Game, ply: usize, review: Option<&Review>) {
        let known = self.study.tree.size();
        let Ok(end) = self.study.tree.add_line(game.moves()) else { return };
        // The game has gone on since, and is the main line again.
        if self.study.tree.size() != known
            || game.is_over() && self.study.heading.outcome().is_none()
        {
            self.study.tree.promote(end.node());
            self.study.heading.set_outcome(game.outcome());
        }
        self.end = self.study.tree.walker(self.study.tree.end_of_line(end.node()));
        self.show_ply(ply.min(game.moves().len()));
        let is_known = |(known, review): &(Game, Review)| known == game && review.is_complete;
        if !self.reviewed.as_ref().is_some_and(is_known) && !game.moves().is_empty() {
            self.reviewed = Some((game.clone(), review.cloned().unwrap_or_default()));
        }
    }

    pub(in crate::app) fn place(&mut self, cell: Cell) -> Result<(), Notice> {
        // A forbidden move that a record holds can be followed.
        let tree = &self.study.tree;
        if !tree.children(self.node()).iter().any(|&child| tree.cell(child) == Some(cell)) {
            self.game().check(cell).map_err(|illegal| Notice::Refused(illegal.into()))?;
        }
        self.follow(&[self.game().moves(), &[cell]].concat());
        Ok(())
    }

    /// Moves from here; or, if they begin as this line does, a whole line from the start.
    pub(super) fn play_list(&mut self, text: &str) -> Result<(), Notice> {
        let from = |start: &Game| {
            let mut game = start.clone();
            record::play_list(&mut game, text).map(|_| game)
        };
        let repeats_the_start = |game: &Game| game.moves().first() == self.game().moves().first();
        let whole = || from(self.study.tree.start()).ok().filter(repeats_the_start);
        let game = from(self.game()).or_else(|bad| whole().ok_or(bad));
        self.follow(game.map_err(|bad| Notice::about_list(bad, text, self.game()))?.moves());
        Ok(())
    }

    /// Goes to the end of some legal moves from the start, and adds those that are new.
    fn follow(&mut self, moves: &[Cell]) {
        let known = self.study.tree.size();
        if let Ok(walker) = self.study.tree.add_line(moves) {
            self.is_unsaved |= self.study.tree.size() != known;
            self.show(walker.node());
        }
    }

    /// Takes another move at the nearest fork: the last one, or else the next.
    pub(super) fn switch_variation(&mut self, step: isize) -> Result<(), Notice> {
        let (path, ply, tree) = (self.path(), self.ply(), &self.study.tree);
        let mut nearest_first = path[..ply].iter().rev().chain(&path[ply..]);
        let &fork = nearest_first
            .find(|&&node| tree.siblings(node).len() > 1)
            .ok_or(Notice::NoOtherVariation)?;
        self.show(cycle(tree.siblings(fork), fork, step));
        Ok(())
    }

    /// Goes to the next or the last mistake of this line, which is reviewed if it has not been.
    pub(super) fn jump_to_mistake(&mut self, step: isize) {
        let line = self.line().clone();
        if self.reviewed.as_ref().is_none_or(|(game, _)| game.moves() != line.moves()) {
            self.reviewed = Some((line, Review::default()));
        }
        let (ply, mut plies): (_, Vec<_>) =
            (self.ply(), self.mistakes().map(|mistake| mistake.ply + 1).collect());
        if step < 0 {
            plies.reverse();
        }
        let is_ahead = |&other: &usize| if step < 0 { other < ply } else { other > ply };
        let wraps = self.review().is_some_and(|review| review.is_complete);
        match plies.iter().copied().find(is_ahead).or(plies.first().copied().filter(|_| wraps)) {
            Some(target) => self.show_ply(target),
            None => self.pending_jump = Some(step),
        }
    }

    /// What to tell the user.
    pub(super) fn promote(&mut self) -> Notice {
        if self.main_line_plies() == self.line().moves().len() {
            return Notice::AlreadyMainLine;
        }
        self.study.tree.promote(self.end.node());
        // The record's result was that of another line.
        self.study.heading.set_outcome(self.line().outcome());
        self.is_unsaved = true;
        Notice::Promoted
    }

    /// How many moves [`Self::delete`] would remove.
    pub fn moves_from_here(&self) -> usize {
        if self.node() == Tree::ROOT { 0 } else { self.study.tree.count(self.node()) }
    }

    /// Removes the last move on the board, and all that follows it.
    pub(super) fn delete(&mut self) {
        let (node, tree) = (self.here.node(), &mut self.study.tree);
        let Some(parent) = tree.parent(node) else { return };
        if tree.main_line().contains(&node) {
            self.study.heading.set_outcome(None);
        }
        tree.delete(node);
        self.end = tree.walker(tree.end_of_line(parent));
        self.is_unsaved = true;
        self.show(parent);
    }

    pub(super) const fn toggle_engine(&mut self) {
        self.runs_engine = !self.runs_engine;
        self.coach.lines_done = false;
    }

    /// For a study that came from no file, and so would otherwise be lost.
    pub(super) const fn keep(&mut self) {
        self.is_unsaved = true;
    }

    /// The save that is due. A study from elsewhere becomes ours only once it is changed.
    pub(in crate::app) fn take_save(&mut self) -> Option<Request> {
        std::mem::take(&mut self.is_unsaved).then(|| Request::Save {
            session: self.id,
            origin: self.origin.clone(),
            document: Document::Analysis(self.study.clone()),
        })
    }
}
