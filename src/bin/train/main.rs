//! Fits `assets/network.bin` from nothing, by rounds of self-play and gradient descent.

mod example;
mod model;
mod self_play;
mod trainer;

use std::{
    fs::{self, File},
    io::{BufReader, BufWriter, Write},
    path::PathBuf,
    time::Instant,
};

use clap::Parser;
use color_eyre::{Result, eyre::WrapErr};
use self_play::SelfPlayGame;
use trainer::Trainer;

/// Games in each round.
const ROUND: usize = 1_000;
/// How often a position is learnt from while the rounds go on, on average.
const REUSE: usize = 10;
/// The learning rate while the rounds go on, and at the start of the closing fit.
const RATE: f32 = 0.002;

/// Fits the network by self-play.
#[derive(Parser)]
struct Arguments {
    /// Where to write the network, after every round
    out: PathBuf,
    /// The games so far, one JSON object a line; a run that was stopped goes on from them
    #[arg(long, default_value = "target/self-play.jsonl")]
    log: PathBuf,
    /// Games to reach in all
    #[arg(long, default_value_t = 72_000)]
    games: usize,
    /// Nodes searched for each move; the first rounds use fewer
    #[arg(long, default_value_t = 7_000)]
    nodes: u64,
    /// Passes over the games in the closing fit
    #[arg(long, default_value_t = 12)]
    passes: usize,
}

/// The games to learn from: early ones were played too badly to keep.
fn recent(games: &[SelfPlayGame]) -> &[SelfPlayGame] {
    &games[(games.len() / 2).min(10 * ROUND + games.len() / 10)..]
}

fn positions(games: &[SelfPlayGame]) -> usize {
    games.iter().map(|game| game.samples.len()).sum()
}

fn main() -> Result<()> {
    color_eyre::install()?;
    let arguments = Arguments::parse();
    let log = File::options().read(true).append(true).create(true).open(&arguments.log);
    let log = log.wrap_err_with(|| format!("cannot open {}", arguments.log.display()))?;
    let logged = serde_json::Deserializer::from_reader(BufReader::new(&log)).into_iter();
    let mut games: Vec<SelfPlayGame> = logged.collect::<Result<_, _>>()?;
    let mut trainer = Trainer::new();
    trainer.fit(recent(&games), 2 * positions(recent(&games)), RATE, RATE);
    let start = Instant::now();
    while games.len() < arguments.games {
        let nodes = arguments.nodes.min(500 + games.len() as u64 / 5);
        let round =
            self_play::play(&trainer.model().quantised(), games.len()..games.len() + ROUND, nodes);
        let mut writer = BufWriter::new(&log);
        for game in &round {
            writeln!(writer, "{}", serde_json::to_string(game)?)?;
        }
        writer.flush()?;
        let fresh = positions(&round);
        let unseen = trainer.test(&round);
        games.extend(round);
        let seen = trainer.fit(recent(&games), REUSE * fresh, RATE, RATE / 8.0);
        fs::write(&arguments.out, bytemuck::bytes_of(&*trainer.model().quantised()))?;
        let seconds = start.elapsed().as_secs();
        println!(
            "{seconds} s, {} games, {fresh} new positions: unseen {unseen}; seen {seen}",
            games.len()
        );
    }
    let (kept, held_out) = recent(&games).split_at(recent(&games).len() * 99 / 100);
    let seen = trainer.fit(kept, arguments.passes * positions(kept), RATE, 0.0);
    println!("closing fit: unseen {}; seen {seen}", trainer.test(held_out));
    Ok(fs::write(&arguments.out, bytemuck::bytes_of(&*trainer.model().quantised()))?)
}

#[cfg(test)]
mod tests;
