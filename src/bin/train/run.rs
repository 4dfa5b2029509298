//! A run's folder: the games of each round, and the trainer as the last round left it. A run that
//! is stopped goes on from there, to the same weights.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use color_eyre::{
    Result,
    eyre::{OptionExt, WrapErr},
};
use tempfile::NamedTempFile;

use crate::{self_play::SelfPlayGame, trainer::Trainer};

/// The number of rounds, and then the trainer's state.
const CHECKPOINT: &str = "checkpoint";

pub struct Run {
    folder: PathBuf,
    pub rounds: u32,
    pub games: Vec<SelfPlayGame>,
    pub trainer: Trainer,
}

impl Run {
    pub fn open(folder: &Path) -> Result<Self> {
        Self::read(folder).wrap_err_with(|| format!("cannot use {}", folder.display()))
    }

    fn read(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let (rounds, trainer) = match fs::read(folder.join(CHECKPOINT)) {
            Err(error) if error.kind() == ErrorKind::NotFound => (0, Trainer::new()),
            bytes => {
                let restore = |(rounds, state): (&[u8; 4], _)| {
                    Some((u32::from_le_bytes(*rounds), Trainer::restored(state)?))
                };
                let restored = bytes?.split_first_chunk().and_then(restore);
                restored.ok_or_eyre("its checkpoint is of another network")?
            }
        };
        let mut run = Self { folder: folder.into(), rounds, games: Vec::new(), trainer };
        for round in 0..rounds {
            let games: Vec<_> = serde_json::from_slice(&fs::read(run.games_file(round))?)?;
            run.games.extend(games);
        }
        Ok(run)
    }

    fn games_file(&self, round: u32) -> PathBuf {
        self.folder.join(format!("round-{round:04}.json"))
    }

    /// Ends a round, which played the last so many of the games.
    pub fn end_round(&mut self, games: usize) -> Result<()> {
        let fresh = serde_json::to_vec(&self.games[self.games.len() - games..])?;
        write(&self.games_file(self.rounds), &fresh)?;
        self.rounds += 1;
        let checkpoint = [&self.rounds.to_le_bytes(), self.trainer.state()].concat();
        write(&self.folder.join(CHECKPOINT), &checkpoint)
    }
}

/// In one step, so that a kill leaves the old bytes or the new.
fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
