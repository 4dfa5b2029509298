//! `analyze --sgf`: the record, with what was found as comments and variations.

use super::report::Report;
use crate::{
    engine::Variation,
    game::{Game, NodeId, Seats, Tree},
    record::Study,
    ui::Words,
};

pub fn annotated(report: &Report) -> Study {
    let (words, game, mut study) = (Words::default(), report.game(), report.reading.study.clone());
    let tree = &mut study.tree;
    let end = tree.add_line(game.moves()).expect("a game's moves are legal").node();
    let nodes = tree.line_to(end);
    if report.reading.cut_lines > 0 {
        comment_once(tree, Tree::ROOT, &words.cut_lines(report.reading.cut_lines));
    }
    if let Some(review) = &report.review {
        for mistake in &review.mistakes {
            let said = words.mistake(mistake, review, game, Seats::FRIENDS);
            comment_once(tree, nodes[mistake.ply + 1], &said);
            let before = game.truncated(mistake.ply);
            add_variation(tree, &before, &mistake.better, &words.tip(&before, &mistake.better));
            // Moves after the game's last would pass for its own.
            if !mistake.played.moves.starts_with(&game.moves()[mistake.ply..]) {
                add_variation(tree, &before, &mistake.played, "");
            }
        }
        for (ply, &standing) in review.standings.iter().enumerate().take(game.moves().len()) {
            comment_once(tree, nodes[ply], &(words.standing(standing, game.turn_at(ply)) + "."));
        }
    }
    if let Some(found) = &report.examination {
        comment_once(tree, end, &words.analysis(found.analysis, game.to_move()));
    }
    study
}

/// The record may have been through this before.
fn comment_once(tree: &mut Tree, node: NodeId, text: &str) {
    if !tree.comment(node).lines().any(|line| line == text) {
        tree.add_comment(node, text);
    }
}

/// The comment goes on its first move.
fn add_variation(tree: &mut Tree, before: &Game, variation: &Variation, comment: &str) {
    let moves = [before.moves(), &variation.moves].concat();
    let end = tree.add_line(&moves).expect("the engine's lines are legal").node();
    let first = tree.path(end)[before.moves().len()];
    comment_once(tree, first, comment);
}
