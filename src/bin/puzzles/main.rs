//! Mines `assets/puzzles.bin` from games between the engine's levels, and proves it.

mod mine;
mod plan;

use std::{fs, path::PathBuf};

use clap::Parser;
use color_eyre::{Result, eyre::ensure};
use rayon::prelude::*;
use tictactoe::puzzle::collection;

#[derive(Parser)]
enum Command {
    /// Write the puzzles that are in the program, and after them any that the plan still lacks
    Mine { out: PathBuf },
    /// Prove every puzzle in the program
    Prove,
}

fn main() -> Result<()> {
    color_eyre::install()?;
    let known: Vec<_> = collection::all().collect();
    match Command::parse() {
        Command::Mine { out } => {
            let new = plan::fill(known.into_iter().map(|(_, puzzle)| puzzle).collect())?;
            println!("{} new puzzles", new.len());
            let new: Vec<_> = new.iter().filter_map(collection::encode).flatten().collect();
            fs::write(out, [collection::BYTES, &new].concat())?;
        }
        Command::Prove => {
            let failed = known.par_iter().filter(|(_, puzzle)| !puzzle.is_proved());
            let failed: Vec<_> = failed.map(|(id, _)| id).collect();
            ensure!(failed.is_empty(), "these puzzles are wrong: {failed:?}");
            println!("all {} puzzles are proved", known.len());
        }
    }
    Ok(())
}
