//! Fits `assets/network.bin` from nothing, by rounds of self-play and gradient descent.

mod example;
mod factors;
mod model;
mod run;
mod self_play;
mod trainer;

use std::{fs, path::PathBuf, time::Instant};

use clap::Parser;
use color_eyre::Result;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use run::Run;
use self_play::SelfPlayGame;

/// Games in each round.
const ROUND: usize = 1_000;
/// How often a position is learnt from while the rounds go on, on average.
const REUSE: usize = 8;
/// The learning rate at the start and at the end of each round.
const ROUND_RATES: [f32; 2] = [0.005, 0.0003];
const CLOSING_RATES: [f32; 2] = [0.004, 0.0];

/// Fits the network by self-play.
#[derive(Parser)]
struct Arguments {
    /// Where to write the network
    out: PathBuf,
    /// Where the run keeps its games and its checkpoint, and goes on from if it was stopped
    #[arg(long, default_value = "target/training")]
    folder: PathBuf,
    /// Rounds of a thousand games to reach in all
    #[arg(long, default_value_t = 100)]
    rounds: u32,
    /// Nodes searched for each move; the first rounds use fewer
    #[arg(long, default_value_t = 3_000)]
    nodes: u64,
    /// Passes over the games in the closing fit
    #[arg(long, default_value_t = 4)]
    passes: usize,
}

/// The games to learn from: early ones were played too badly to keep.
fn recent(games: &[SelfPlayGame]) -> &[SelfPlayGame] {
    &games[(games.len() / 2).min(10 * ROUND + games.len() / 10)..]
}

fn positions(games: &[SelfPlayGame]) -> usize {
    games.iter().map(|game| game.samples.len()).sum()
}

/// Plays so many games and learns from them, and says how that went.
fn play_round(run: &mut Run, games: usize, most_nodes: u64) -> Result<String> {
    let (played, mut rng) = (run.games.len(), Xoshiro256PlusPlus::seed_from_u64(run.rounds.into()));
    let nodes = most_nodes.min(400 + played as u64 / 16);
    let round = self_play::play(&run.trainer.model().quantised(), played..played + games, nodes);
    let (fresh, unseen) = (positions(&round), run.trainer.test(&round));
    run.games.extend(round);
    let seen = run.trainer.fit(recent(&run.games), REUSE * fresh, ROUND_RATES, &mut rng);
    run.end_round(games)?;
    Ok(format!("round {}, {fresh} new positions: unseen {unseen}; seen {seen}", run.rounds))
}

fn main() -> Result<()> {
    color_eyre::install()?;
    let arguments = Arguments::parse();
    let (mut run, start) = (Run::open(&arguments.folder)?, Instant::now());
    while run.rounds < arguments.rounds {
        let report = play_round(&mut run, ROUND, arguments.nodes)?;
        println!("{} s, {report}", start.elapsed().as_secs());
    }
    let Run { games, mut trainer, rounds, .. } = run;
    let (kept, held_out) = recent(&games).split_at(recent(&games).len() * 99 / 100);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(rounds.into());
    let seen = trainer.fit(kept, arguments.passes * positions(kept), CLOSING_RATES, &mut rng);
    println!("closing fit: unseen {}; seen {seen}", trainer.test(held_out));
    Ok(fs::write(&arguments.out, bytemuck::bytes_of(&*trainer.model().quantised()))?)
}

#[cfg(test)]
mod tests;
