//! Plays two Gomocup engines against each other, each opening from both sides.

mod statistics;

use std::{
    fs,
    num::NonZero,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Parser;
use color_eyre::{
    Result,
    eyre::{WrapErr, ensure},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use statistics::{Scores, elo};
use tictactoe::{
    engine::{Limits, network::Network, opening::even_opening, search::Search},
    game::{Game, Mark, Opening, Rule, Rules, Size},
    protocol::{Rival, RivalCommand},
    record::play_list,
};

/// So long that the nodes run out first.
const TIME_BESIDE_NODES: Duration = Duration::from_secs(60);
const PAIRS_PER_JOB: usize = 4;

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
    /// Milliseconds for each move, or the first engine's and the second's as A,B
    #[arg(long, default_value = "100", value_delimiter = ',')]
    time: Vec<u64>,
    /// Nodes for each move, in place of time; the engines must take INFO max_node
    #[arg(long)]
    nodes: Option<NonZero<u64>>,
    /// Stop once a sequential test shows that the first engine has, or has not, gained so much
    #[arg(long, value_name = "ELO")]
    sprt: Option<NonZero<u16>>,
    /// How many openings to play, at most
    #[arg(long, default_value_t = 100)]
    pairs: usize,
    /// A file with an opening on each line [default: random, even ones]
    #[arg(long)]
    openings: Option<PathBuf>,
    /// The seed of the random openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Games played at once
    #[arg(long, default_value = "1")]
    jobs: NonZero<usize>,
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
    ensure!(arguments.time.len() <= 2, "--time takes one time, or one for each engine");
    rayon::ThreadPoolBuilder::new().num_threads(arguments.jobs.get()).build_global()?;
    let rules = Rules::or_usual(arguments.size, arguments.win)?.under(arguments.rule)?;
    let rules = rules.opened_by(arguments.opening);
    let listed = arguments.openings.as_ref().map(|path| read_openings(path, rules)).transpose()?;
    let most = listed.as_ref().map_or(arguments.pairs, |listed| listed.len().min(arguments.pairs));
    ensure!(most >= 2, "a score and its error need at least two openings");
    let pair = |number: usize| {
        let opening = match &listed {
            Some(listed) => listed[number].clone(),
            None => random_opening(rules, arguments.seed << 32 | number as u64),
        };
        Ok([play(&arguments, &opening, Mark::X)?, play(&arguments, &opening, Mark::O)?])
    };
    // The test looks at whole batches, so that quick games do not count sooner than slow ones.
    let batch = if arguments.sprt.is_some() { PAIRS_PER_JOB * arguments.jobs.get() } else { most };
    let (mut pairs, mut verdict) = (Vec::new(), None);
    while pairs.len() < most && verdict.is_none() {
        let numbers = (pairs.len()..most.min(pairs.len() + batch)).into_par_iter();
        pairs.extend(numbers.with_max_len(1).map(pair).collect::<Result<Vec<_>>>()?);
        verdict = arguments.sprt.and_then(|gain| scores(&pairs).shows_gain(gain.get().into()));
    }
    report(&pairs);
    match (arguments.sprt, verdict) {
        (None, _) => {}
        (Some(gain), Some(true)) => println!("SPRT: passed, for a gain of {gain} Elo"),
        (Some(gain), Some(false)) => println!("SPRT: failed, for a gain of {gain} Elo"),
        (Some(_), None) => println!("SPRT: undecided at the cap"),
    }
    Ok(())
}

fn random_opening(rules: Rules, seed: u64) -> Game {
    if rules.opening() == Opening::Swap2 {
        return Game::new(rules);
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    even_opening(rules, 0.1, 10_000, &mut Search::new(Network::embedded()), &mut rng)
}

fn read_openings(path: &Path, rules: Rules) -> Result<Vec<Game>> {
    let text =
        fs::read_to_string(path).wrap_err_with(|| format!("cannot read {}", path.display()))?;
    let opening = |line| {
        let mut game = Game::new(rules);
        play_list(&mut game, line).wrap_err_with(|| format!("in the opening {line:?}"))?;
        Ok(game)
    };
    text.lines().filter(|line| !line.trim().is_empty()).map(opening).collect()
}

fn scores(pairs: &[[GameResult; 2]]) -> Scores {
    Scores(pairs.iter().map(|[a, b]| (a.score + b.score) / 2.0).collect())
}

/// One game, in which the first engine starts as `first`. An engine that fails in it loses.
fn play(arguments: &Arguments, opening: &Game, mut first: Mark) -> Result<GameResult> {
    let limits =
        [arguments.time.first(), arguments.time.last()].map(|time| match arguments.nodes {
            Some(nodes) => Limits { nodes: nodes.get(), ..Limits::time(TIME_BESIDE_NODES) },
            None => Limits::time(Duration::from_millis(time.copied().unwrap_or_default())),
        });
    let mut engines: Vec<_> = arguments.engines.iter().cloned().map(Rival::new).collect();
    for (engine, command) in engines.iter_mut().zip(&arguments.engines) {
        engine.start(opening.rules(), &limits[0]).wrap_err_with(|| command.name())?;
    }
    let mut game = opening.clone();
    let mut times = [Vec::new(), Vec::new()];
    while !game.is_over() {
        let turn = usize::from(game.actor() != first);
        match engines[turn].turn(&game, &limits[turn]) {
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
    let scores = scores(pairs);
    println!(
        "{:.1}% ± {:.1} (95%), {:+.0} Elo: {} won, {} drawn, {} lost, {} by forfeit",
        100.0 * scores.mean(),
        100.0 * scores.error(),
        elo(scores.mean()),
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
