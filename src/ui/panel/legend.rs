//! The signs that the values put in the cells, and what each means.

use ratatui::text::{Line, Span};

use crate::{
    engine::{Proof, Values, Verdict},
    game::{Cell, Game},
    i18n::say,
    ui::{
        Ui,
        board::Note,
        percent, rank_sign,
        text::{padded, width},
        theme::Tone,
    },
};

const THREAT: &str = "!";
const NOT_PROVED: &str = "~";

/// Renju's own sign is a cross, which only stones cannot be mistaken for.
pub fn forbidden_sign(ui: &Ui) -> &'static str {
    if ui.theme.has_stones() { "×" } else { "#" }
}

fn proved(proof: Proof, ui: &Ui) -> Note {
    let language = ui.words.language;
    let (word, sign, tone) = match proof {
        Proof::Win(_) => (say!(language, "value-win", count = proof.moves()), "+", Tone::Good),
        Proof::Draw => (say!(language, "value-draw"), "=", Tone::Even),
        Proof::Loss(_) => (say!(language, "value-loss"), "-", Tone::Bad),
    };
    Note { word: Some(word), sign: sign.into(), tone }
}

/// A candidate keeps its letter when it is proved, and takes the proof's colour.
pub fn candidate(rank: usize, verdict: Verdict, ui: &Ui) -> Note {
    let tone = verdict.proof().map_or(Tone::Open, |proof| proved(proof, ui).tone);
    Note { word: None, sign: rank_sign(rank).into_iter().collect(), tone }
}

/// What a cell shows of the values.
pub fn value_note(values: &Values, cell: Cell, ui: &Ui) -> Option<Note> {
    let rank = values.candidates.iter().position(|&(candidate, _)| candidate == cell);
    let sign = |sign: &str, tone| Note { word: None, sign: sign.into(), tone };
    Some(match (rank, values.proofs.get(&cell)) {
        (Some(rank), _) => candidate(rank, values.candidates[rank].1, ui),
        (None, Some(&proof)) => proved(proof, ui),
        (None, None) if values.threats.contains(&cell) => sign(THREAT, Tone::Bad),
        (None, None) if values.every_cell => sign(NOT_PROVED, Tone::Open),
        (None, None) => return None,
    })
}

/// Each sign as the cells show it, with its meaning.
fn entries(values: &Values, game: &Game, has_words: bool, ui: &Ui) -> Vec<(String, String, Tone)> {
    let language = ui.words.language;
    let mut entries = Vec::new();
    for (rank, &(cell, verdict)) in values.candidates.iter().enumerate() {
        let meaning = match verdict.proof() {
            Some(proof @ Proof::Win(_)) => {
                say!(language, "legend-wins-within", count = proof.moves())
            }
            Some(proof) => proved(proof, ui).word.unwrap_or_default(),
            None => say!(language, "legend-guess", percent = percent(verdict.chance())),
        };
        let Note { sign, tone, .. } = candidate(rank, verdict, ui);
        entries.push((sign, format!("{cell} {meaning}"), tone));
    }
    let is_candidate = |cell: &Cell| values.candidates.iter().any(|(other, _)| other == cell);
    let others =
        || values.proofs.iter().filter(|(cell, _)| !is_candidate(cell)).map(|(_, &proof)| proof);
    let quickest =
        others().filter(|proof| matches!(proof, Proof::Win(_))).min_by_key(|proof| proof.moves());
    let draw = others().find(|&proof| proof == Proof::Draw);
    let loss = others().find(|proof| matches!(proof, Proof::Loss(_)));
    for (proof, id) in [(quickest, "legend-win"), (draw, "legend-draw"), (loss, "legend-loss")] {
        let Some(proof) = proof else { continue };
        let Note { word, sign, tone } = proved(proof, ui);
        entries.push(match word {
            Some(word) if has_words => {
                (word + ":", say!(language, format!("{id}.word"), count = proof.moves()), tone)
            }
            _ => (sign, say!(language, id), tone),
        });
    }
    let is_shown = |cell, sign| value_note(values, cell, ui).is_some_and(|note| note.sign == sign);
    if values.threats.iter().any(|&cell| is_shown(cell, THREAT)) {
        let meaning =
            say!(language, "legend-threat", other = ui.words.side(game.to_move().other()));
        entries.push((THREAT.into(), meaning, Tone::Bad));
    }
    if game.legal_moves().any(|cell| is_shown(cell, NOT_PROVED)) {
        entries.push((NOT_PROVED.into(), say!(language, "legend-open"), Tone::Open));
    }
    entries
}

pub fn lines(values: &Values, game: &Game, has_words: bool, ui: &Ui) -> Vec<Line<'static>> {
    let entries = entries(values, game, has_words, ui);
    let signs = entries.iter().map(|(sign, ..)| width(sign)).max().unwrap_or(0);
    let line = |(sign, meaning, tone): (String, String, Tone)| {
        Line::from_iter([
            Span::styled(padded(&sign, signs + 1), ui.theme.tone(tone)),
            Span::raw(meaning),
        ])
    };
    entries.into_iter().map(line).collect()
}

/// The legend for a window with no panel. No-break spaces keep each entry on one line.
pub fn legend_in_a_line(values: &Values, game: &Game, ui: &Ui) -> String {
    let entries = entries(values, game, false, ui).into_iter();
    let entries =
        entries.map(|(sign, meaning, _)| format!("{sign} {meaning}").replace(' ', "\u{a0}"));
    entries.collect::<Vec<_>>().join("  ")
}
