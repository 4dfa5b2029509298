//! Plays two Gomocup engines against each other, each opening from both sides.

use std::{fs, path::PathBuf, time::Duration};

use clap::Parser;
use color_eyre::{Result, eyre::WrapErr};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use tictactoe::{
    engine::{Limits, network::Network, opening::even_opening, search::Search},
    game::{Game, Mark, Opening, Rule, Rules, Size},
    protocol::{Rival, RivalCommand},
    record::play_list,
};

/// Plays a match, and reports the first engine's score.
#[derive(Parser)]
struct Arguments {
    /// The two engines' commands
    #[arg(num_args = 2, required = true)]
    engines: Vec<RivalCommand>,
    /// The board, as N or WxH
    #[arg(long, default_value = "15")]
    size: Size,
    /// How many in a row win; the engines must be told in their own commands
    #[arg(long)]
    win: Option<usize>,
    /// freestyle, standard or renju
    #[arg(long, default_value_t)]
    rule: Rule,
    /// free, or swap2 to start from the empty board with each engine as the opener
    #[arg(long, default_value_t)]
    opening: Opening,
    /// Milliseconds for each move
    #[arg(long, default_value_t = 100)]
    time: u64,
    /// How many openings to play
    #[arg(long, default_value_t = 100)]
    pairs: usize,
    /// A file with an opening on each line [default: random, even ones]
    #[arg(long)]
    openings: Option<PathBuf>,
    /// The seed of the random openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Games played at once
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// Print each game's score and moves
    #[arg(long)]
    games: bool,
}

struct GameResult {
    /// The first engine's.
    score: f64,
    /// Each engine's time for each move.
    times: [Vec<Duration>; 2],
    forfeit: bool,
}

fn main() -> Result<()> {
    color_eyre::install()?;
    let arguments = Arguments::parse();
    rayon::ThreadPoolBuilder::new().num_threads(arguments.jobs).build_global()?;
    let rules = Rules::or_usual(arguments.size, arguments.win)?.under(arguments.rule)?;
    let openings = openings(&arguments, rules.opened_by(arguments.opening))?;
    let pair = |opening: &Game| {
        Ok([play(&arguments, opening, Mark::X)?, play(&arguments, opening, Mark::O)?])
    };
    report(&openings.par_iter().with_max_len(1).map(pair).collect::<Result<Vec<_>>>()?);
    Ok(())
}

fn openings(arguments: &Arguments, rules: Rules) -> Result<Vec<Game>> {
    if rules.opening() == Opening::Swap2 {
        return Ok(vec![Game::new(rules); arguments.pairs]);
    }
    let Some(path) = &arguments.openings else {
        let opening = |number| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(arguments.seed << 32 | number as u64);
            even_opening(rules, 0.1, 30_000, &mut Search::new(Network::embedded()), &mut rng)
        };
        return Ok((0..arguments.pairs).into_par_iter().map(opening).collect());
    };
    let text =
        fs::read_to_string(path).wrap_err_with(|| format!("cannot read {}", path.display()))?;
    let opening = |line| {
        let mut game = Game::new(rules);
        play_list(&mut game, line).wrap_err_with(|| format!("in the opening {line:?}"))?;
        Ok(game)
    };
    text.lines().filter(|line| !line.trim().is_empty()).take(arguments.pairs).map(opening).collect()
}

/// One game, in which the first engine starts as `first`. An engine that fails in it loses.
fn play(arguments: &Arguments, opening: &Game, mut first: Mark) -> Result<GameResult> {
    let limits = Limits::time(Duration::from_millis(arguments.time));
    let mut engines: Vec<_> = arguments.engines.iter().cloned().map(Rival::new).collect();
    for (engine, command) in engines.iter_mut().zip(&arguments.engines) {
        engine.start(opening.rules(), &limits).wrap_err_with(|| command.name())?;
    }
    let mut game = opening.clone();
    let mut times = [Vec::new(), Vec::new()];
    while !game.is_over() {
        let turn = usize::from(game.actor() != first);
        match engines[turn].turn(&game, &limits) {
            Ok((taken, time)) => {
                if game.take_turn(&taken) == Some(true) {
                    first = first.other();
                }
                times[turn].push(time);
            }
            Err(error) => {
                eprintln!("engine {} {error}", turn + 1);
                let score = if turn == 0 { 0.0 } else { 1.0 };
                return Ok(GameResult { score, times, forfeit: true });
            }
        }
    }
    let winner = game.outcome().and_then(|outcome| outcome.winner());
    let score = winner.map_or(0.5, |winner| f64::from(winner == first));
    if arguments.games {
        let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
        println!("{score} as {first}: {}", moves.join(" "));
    }
    Ok(GameResult { score, times, forfeit: false })
}

fn report(pairs: &[[GameResult; 2]]) {
    let games = pairs.as_flattened();
    let count = |score| games.iter().filter(|game| game.score == score).count();
    // The two games of an opening are not independent, so the error is taken over pairs.
    let scores: Vec<_> = pairs.iter().map(|[a, b]| 50.0 * (a.score + b.score)).collect();
    let number = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / number;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (number - 1.0);
    println!(
        "{mean:.1}% ± {:.1} (95%): {} won, {} drawn, {} lost, {} by forfeit",
        1.96 * (variance / number).sqrt(),
        count(1.0),
        count(0.5),
        count(0.0),
        games.iter().filter(|game| game.forfeit).count(),
    );
    for engine in 0..2 {
        let times =
            games.iter().flat_map(|game| &game.times[engine]).map(|time| time.as_secs_f64() * 1e3);
        let mean = times.clone().sum::<f64>() / times.clone().count() as f64;
        println!(
            "engine {}: mean {mean:.1} ms a move, longest {:.1} ms",
            engine + 1,
            times.fold(0.0, f64::max)
        );
    }
}
