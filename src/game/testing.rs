//! Games for the tests of every module.

use std::ops::RangeInclusive;

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Board, Cell, DIRECTIONS, Game, Mark, Rule, Rules, Setup, random_move};

/// A fixed seed, so that a failure repeats.
pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

pub fn game(size: &str, win: usize, moves: &str) -> Game {
    let mut game = Game::new(Rules::new(size.parse().unwrap(), win).unwrap());
    for name in moves.split_whitespace() {
        game.play(cell(name)).unwrap();
    }
    game
}

/// A game that starts with these cells held by X and by O.
pub fn set_up(size: &str, win: usize, stones: [&str; 2], to_move: Mark) -> Game {
    let mut setup = Setup { to_move, ..game(size, win, "").setup().clone() };
    for (mark, names) in Mark::BOTH.into_iter().zip(stones) {
        for name in names.split_whitespace() {
            setup.board.set(cell(name), Some(mark));
        }
    }
    Game::from_setup(setup).unwrap()
}

/// The game after one more move.
pub fn after(game: &Game, cell: Cell) -> Game {
    let mut next = game.clone();
    next.play(cell).unwrap();
    next
}

/// Any rules with sides in the range; short lines are the more likely.
pub fn any_rules(sides: RangeInclusive<usize>) -> impl Strategy<Value = Rules> {
    let win = prop_oneof![3 => 3..=6usize, 1 => 3..=26usize];
    (sides.clone(), sides, win).prop_map(|(width, height, win)| {
        let size = super::Size::new(width, height).unwrap();
        Rules::new(size, win.min(size.longer_side())).unwrap()
    })
}

/// A game of random moves, played to its end.
pub fn any_finished_game(sides: RangeInclusive<usize>) -> impl Strategy<Value = Game> {
    (any_rules(sides), any::<u64>()).prop_map(|(rules, seed)| {
        let (mut game, mut rng) = (Game::new(rules), rng(seed));
        while let Some(cell) = random_move(&game, &mut rng) {
            game.play(cell).unwrap();
        }
        game
    })
}

/// A game of random moves, stopped anywhere before its end.
pub fn any_open_game(sides: RangeInclusive<usize>) -> impl Strategy<Value = Game> {
    (any_finished_game(sides), any::<prop::sample::Index>())
        .prop_map(|(game, stop)| game.truncated(stop.index(game.moves().len())))
}

/// A set-up with no line, any counts of marks and either side to move.
pub fn any_set_up(sides: RangeInclusive<usize>) -> impl Strategy<Value = Game> {
    let lifted = prop::collection::vec(any::<prop::sample::Index>(), 0..4);
    (any_open_game(sides), lifted, any::<bool>()).prop_map(|(game, lifted, x_moves)| {
        let to_move = if x_moves { Mark::X } else { Mark::O };
        let mut setup = Setup { board: game.board().clone(), to_move };
        if !game.moves().is_empty() {
            for index in lifted {
                setup.board.set(*index.get(game.moves()), None);
            }
        }
        Game::from_setup(setup).unwrap()
    })
}

/// One game for each position of noughts and crosses, finished ones too.
pub fn classic_positions() -> Vec<Game> {
    let mut games = vec![Game::new(Rules::CLASSIC)];
    let mut seen = std::collections::HashSet::new();
    let mut next = 0;
    while let Some(game) = games.get(next).cloned() {
        let children = game.legal_moves().map(|cell| after(&game, cell));
        games.extend(children.filter(|child| seen.insert(child.board().clone())));
        next += 1;
    }
    games
}

/// Lines through `*` that make a five, an overline, a four or a three there, or just fail to.
const SHAPES: [&str; 16] = [
    "XXX*XX", "XX*X.X", "X.X*X.X", "XX.*X.XX", "X.XX*.", ".X*X.", ".X*X..", ".*XX.", ".XX*.X",
    ".X.*X.", ".*.XX.", "OX*XX.", "OXX*.X", "O*XX..", "X*X.X.X", ".XX*X.",
];

/// Writes a random shape of `mark`'s through `hub`, over whatever stands there.
pub fn plant_shape(board: &mut Board, hub: Cell, mark: Mark, rng: &mut impl rand::Rng) {
    let (shape, &(right, up)) = (SHAPES.choose(rng).unwrap(), DIRECTIONS.choose(rng).unwrap());
    let (middle, way) = (shape.find('*').unwrap() as isize, *[1, -1].choose(rng).unwrap());
    for (place, sign) in (0..).zip(shape.chars()) {
        let steps = way * (place - middle);
        if let Some(cell) = board.size().step(hub, (steps * right, steps * up)) {
            let stone = match sign {
                'X' => Some(mark),
                'O' => Some(mark.other()),
                _ => None,
            };
            board.set(cell, stone);
        }
    }
}

/// A game under a rule of gomoku.
pub fn under(rule: Rule, size: &str, moves: &str) -> Game {
    let mut game = Game::new(game(size, 5, "").rules().under(rule).unwrap());
    for name in moves.split_whitespace() {
        game.enter(cell(name)).unwrap();
    }
    game
}

/// A 15×15 game that starts with these cells held by X and by O.
pub fn set_up_under(rule: Rule, stones: [&str; 2], to_move: Mark) -> Game {
    let mut setup = Setup { to_move, ..Setup::empty(Rules::GOMOKU.under(rule).unwrap()) };
    for (mark, names) in Mark::BOTH.into_iter().zip(stones) {
        for name in names.split_whitespace() {
            setup.board.set(cell(name), Some(mark));
        }
    }
    Game::from_setup(setup).unwrap()
}

/// One of some good texts, with a few pieces cut out, put in or replaced.
pub fn mangled(texts: &'static [&'static str]) -> impl Strategy<Value = String> {
    let piece = "[ -~\n\x1b\u{9b}é]{0,2}|[0-9]{1,25}";
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..6_usize, piece), 1..4);
    (prop::sample::select(texts), edits).prop_map(|(text, edits)| {
        let mut text: Vec<_> = text.chars().collect();
        for (place, length, new) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), new.chars());
        }
        String::from_iter(text)
    })
}
