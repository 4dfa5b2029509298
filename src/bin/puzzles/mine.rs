//! The puzzles in one game.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use tictactoe::{
    engine::{Engine, Goal, Limits, Proof, Target},
    game::{Game, Level, Rules},
    puzzle::{Puzzle, Theme, collection, forced_block},
};

/// A fuller board is a chore to read.
const MOST_STONES: usize = 56;
/// With more, no one of them is worth finding.
const MOST_SOLUTIONS: usize = 2;
/// For seeing whether a position is won or lost, before every move of it is tried.
const SCREENING_NODES: u64 = 2_000;
/// For a second opinion on a puzzle.
const CHECKING_NODES: u64 = 30_000;

/// Levels that are close, and fallible enough to leave a win on the board.
fn play(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Game {
    let weaker = if rules.win() < Rules::GOMOKU.win() {
        rng.random_range(1..=5)
    } else {
        rng.random_range(2..=7)
    };
    let mut levels = [weaker, weaker + rng.random_range(0..=1)].map(|number| Level::all()[number]);
    levels.shuffle(rng);
    let (mut game, mut engine) = (Game::new(rules), Engine::default());
    while game.moves().len() <= MOST_STONES
        && let Some(cell) =
            engine.choose(&game, levels[game.to_move().index()], &Limits::nodes(u64::MAX), rng)
    {
        game.play(cell).expect("every level moves legally");
    }
    game
}

/// In random order. They are worth checking, and not yet checked.
pub fn candidates(rules: Rules, seed: u64) -> Vec<Puzzle> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed << 8 | rules.rule() as u64);
    let game = play(rules, &mut rng);
    let mut puzzles = Vec::new();
    for position in (rules.win() - 1..game.moves().len()).map(|ply| game.truncated(ply)) {
        let found = Engine::default().analyze(&position, &Limits::nodes(SCREENING_NODES));
        puzzles.extend(match found.and_then(|found| found.verdict.proof()) {
            Some(Proof::Win(_)) => Puzzle::win_in(&position, MOST_SOLUTIONS),
            Some(Proof::Loss(_)) => None,
            Some(Proof::Draw) | None => only_defence(&position),
        });
    }
    puzzles.shuffle(&mut rng);
    puzzles
}

/// Against the quickest threat that leaves only one.
fn only_defence(game: &Game) -> Option<Puzzle> {
    let short = (1..=3).map(|within| Target { within, by_fours: false });
    let by_fours = (4..=7).map(|within| Target { within, by_fours: true });
    let passed = game.passed()?;
    let is_threatened = |&target: &Target| {
        Goal::Win(target).explain(&passed, &Limits::nodes(SCREENING_NODES)).is_some()
    };
    let mut threats = short.chain(by_fours).filter(is_threatened);
    threats.find_map(|target| Puzzle::new(game, Goal::Defend(target), 1))
}

/// Whether it is fair, and its first move worth finding.
pub fn is_good(puzzle: &Puzzle) -> bool {
    let (game, target) = (&puzzle.game, puzzle.goal.target());
    let analyze = |game: &Game| Engine::default().analyze(game, &Limits::nodes(CHECKING_NODES));
    let is_fair = match puzzle.goal {
        // The defence must end the threat, not put it off, and leave a game worth playing.
        Goal::Defend(_) => {
            let cell = puzzle.solutions[0];
            let is_only_put_off = forced_block(game, cell).is_some_and(|block| {
                let passed = game.followed_by(&[cell, block]).passed();
                let limits = Limits::nodes(CHECKING_NODES);
                passed.is_none_or(|passed| Goal::Win(target).explain(&passed, &limits).is_some())
            });
            let reply = analyze(&game.followed_by(&[cell]));
            !is_only_put_off && reply.is_some_and(|reply| reply.verdict.chance() < 0.8)
        }
        Goal::Win(_) => {
            let forced = Goal::Defend(Target { within: 1, by_fours: false });
            let is_forced = target.within > 1
                && forced.solutions(game, 1, &Limits::nodes(CHECKING_NODES)).is_some();
            // A win by fours is no puzzle if threes win as soon.
            let has_rival = target.by_fours
                && analyze(game).is_none_or(|found| {
                    let moves = found.verdict.proof().map_or(0, Proof::moves);
                    moves < target.within.into() || !puzzle.solutions.contains(&found.best)
                });
            !is_forced && !has_rival && (target.within > 1 || puzzle.theme != Theme::Forbidden)
        }
    };
    is_fair && collection::encode(puzzle).is_some()
}
