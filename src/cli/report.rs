//! What `analyze` found, and its text for people.

use std::fmt::{self, Formatter};

use crate::{
    engine::{Examination, Proof, Review},
    game::{Cell, Game, Seats},
    record::Reading,
    text::listed,
    ui::{Words, rank_sign},
};

pub struct Report<'a> {
    pub reading: &'a Reading,
    /// None if the board shows the end of the game.
    pub examination: Option<Examination>,
    /// Whether every cell was asked for.
    pub has_cells: bool,
    /// Whether the best few moves were.
    pub has_lines: bool,
    pub review: Option<Review>,
}

const BEST: char = '*';
const FORBIDDEN: char = '#';

impl Report<'_> {
    pub const fn game(&self) -> &Game {
        &self.reading.record.game
    }

    /// Whether the board letters the best moves, and leaves blank what is not proved.
    fn letters_the_best(&self) -> bool {
        let cells = self.examination.as_ref().map_or(0, |found| found.cells.len());
        self.has_lines && cells < self.game().on_the_board().legal_moves().count()
    }

    fn signs(&self) -> impl Fn(Cell) -> char {
        let (game, letters_the_best) = (self.game(), self.letters_the_best());
        move |cell| {
            let (mark, found) = (game.board().get(cell), self.examination.as_ref());
            let Some(found) = found.filter(|_| mark.is_none()) else {
                return mark.map_or('.', |mark| mark.letter());
            };
            let rank = found.lines.iter().position(|line| line.variation.first() == cell);
            match (rank.and_then(rank_sign), found.cells.get(&cell)) {
                _ if game.forbidden(cell).is_some() => FORBIDDEN,
                (Some(letter), _) if letters_the_best => letter,
                (_, Some(Proof::Win(_))) => '+',
                (_, Some(Proof::Draw)) => '=',
                (_, Some(Proof::Loss(_))) => '-',
                _ if self.has_cells && !letters_the_best => '?',
                _ if rank == Some(0) => BEST,
                _ => '.',
            }
        }
    }

    fn board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (size, sign) = (self.game().rules().size(), self.signs());
        let row = |row: usize, sign: &dyn Fn(Cell) -> char| -> String {
            size.cells()
                .filter(|cell| cell.row() == row)
                .flat_map(|cell| [' ', sign(cell)])
                .collect()
        };
        for number in (1..=size.height()).rev() {
            writeln!(f, "{number:>2} {}", row(number - 1, &sign))?;
        }
        writeln!(f, "   {}\n", row(0, &Cell::letter))?;
        let legend = match (self.has_cells, self.letters_the_best()) {
            _ if self.examination.is_none() => return Ok(()),
            (true, true) => "A, B... are the best moves. Where proved: + wins, = draws, - loses.",
            (true, false) => "Playing there: + wins, = draws, - loses, ? is not proved.",
            (false, true) => "A, B... are the best moves.",
            (false, false) => "* is the best move; --all gives the value of every cell.",
        };
        writeln!(f, "{legend}")?;
        let forbidden: Vec<_> = self.game().on_the_board().forbidden_cells().collect();
        for (cell, foul) in forbidden {
            writeln!(f, "{FORBIDDEN} {}.", Words::default().forbidden(cell, foul))?;
        }
        Ok(())
    }

    fn lines(&self, f: &mut Formatter<'_>, found: &Examination) -> fmt::Result {
        let words = Words::default();
        writeln!(f, "{}", words.analysis(found.analysis, self.game().to_move()))?;
        if !self.has_lines {
            return writeln!(f, "Line: {}", listed(&found.lines[0].variation.moves));
        }
        for (rank, line) in found.lines.iter().enumerate() {
            let (sign, value) =
                (rank_sign(rank).unwrap_or(' '), words.value(line.variation.verdict));
            let (depth, moves) = (line.depth, listed(&line.variation.moves));
            writeln!(f, "{sign}  {value}, depth {depth}: {moves}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (words, game) = (Words::default(), self.game());
        writeln!(f, "{}", game.rules())?;
        for fact in words.players(&self.reading.study.heading) {
            writeln!(f, "{fact}")?;
        }
        writeln!(f)?;
        self.board(f)?;
        if self.reading.has_variations() || self.reading.cut_lines > 0 {
            writeln!(f, "The record has variations. This is its main line.")?;
        }
        if let Some(outcome) = game.outcome() {
            writeln!(f, "The game is over: {}.", words.outcome(outcome))?;
        }
        if let Some(found) = &self.examination {
            self.lines(f, found)?;
        }
        let Some(review) = &self.review else { return Ok(()) };
        if review.mistakes.is_empty() {
            writeln!(f, "\n{}.", words.review(review))?;
        }
        for mistake in &review.mistakes {
            writeln!(f, "\n{}", words.mistake(mistake, review, game, Seats::FRIENDS))?;
            writeln!(f, "  Played: {}", listed(&mistake.played.moves))?;
            writeln!(f, "  Better: {}", listed(&mistake.better.moves))?;
        }
        Ok(())
    }
}
