//! `puzzles.jsonl`: a line for each thing that has happened in the puzzles.
//!
//! Lines are only ever added, each in one write. So two windows cannot undo each other's progress,
//! and a kill can spoil no more than the line being written.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::Path,
};

use serde_json::{Value, json};

use super::{Cause, Store, StoreError, file};
use crate::{
    engine::{Goal, Target},
    game::Seats,
    puzzle::{Happening, Key, Progress, Puzzle},
    record::{Given, Record, RecordError, sgf},
    text::{decode, listed},
};

const FILE: &str = "puzzles.jsonl";
const FORMAT: u64 = 1;

impl Store {
    /// Adds what has happened, if anything, and returns the progress of every window together.
    pub fn progress(&self, happening: Option<Happening>) -> Result<Progress, StoreError> {
        let path = self.data.clone()?.join(FILE);
        update(&path, happening).map_err(|cause| StoreError::at(&path, cause))
    }
}

fn update(path: &Path, happening: Option<Happening>) -> Result<Progress, Cause> {
    let bytes = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        _ => file::read(path)?,
    };
    let mut progress = Progress::default();
    // A line that is not JSON was cut short by a kill.
    for line in decode(&bytes).lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
        if let Some(format) = line["version"].as_u64().filter(|&format| format > FORMAT) {
            return Err(RecordError::Newer(format as u32).into());
        }
        parse(&line).into_iter().for_each(|happening| progress.add(happening));
    }
    match happening {
        Some(Happening::Found(puzzle)) if progress.has(&puzzle) => {}
        Some(happening) => {
            let start = if bytes.last().is_none_or(|&last| last == b'\n') { "" } else { "\n" };
            append(path, &format!("{start}{}\n", write(&happening)))?;
            progress.add(happening);
        }
        None => {}
    }
    Ok(progress)
}

fn append(path: &Path, line: &str) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = File::options().append(true).create(true).open(path)?;
    file.write_all(line.as_bytes())?;
    file.sync_data()
}

fn write(happening: &Happening) -> Value {
    let mut line = match happening {
        &Happening::Tried { key, difficulty, is_clean, day } => {
            let (name, number) = match key {
                Key::Id(id) => ("id", id),
                Key::Own(index) => ("own", index),
            };
            json!({"what": "tried", name: number, "difficulty": difficulty, "clean": is_clean, "day": day.to_string()})
        }
        Happening::Daily(day) => json!({"what": "daily", "day": day.to_string()}),
        Happening::SkippedCourse => json!({"what": "skipped-course"}),
        Happening::Found(puzzle) => json!({
            "what": "found",
            "game": Record::new(puzzle.game.clone(), Seats::FRIENDS).to_string(),
            "within": puzzle.goal.target().within,
            "by_fours": puzzle.goal.target().by_fours,
            "theme": puzzle.theme.to_string(),
            "difficulty": puzzle.difficulty,
            "solutions": listed(&puzzle.solutions),
        }),
    };
    line["version"] = FORMAT.into();
    line
}

fn parse(line: &Value) -> Option<Happening> {
    let number = |name: &str| usize::try_from(line[name].as_u64()?).ok();
    let (day, difficulty) =
        (|| line["day"].as_str()?.parse().ok(), || number("difficulty")?.try_into().ok());
    Some(match line["what"].as_str()? {
        "tried" => Happening::Tried {
            key: number("id").map(Key::Id).or(number("own").map(Key::Own))?,
            difficulty: difficulty()?,
            is_clean: line["clean"].as_bool()?,
            day: day()?,
        },
        "daily" => Happening::Daily(day()?),
        "skipped-course" => Happening::SkippedCourse,
        "found" => {
            let by_fours = line["by_fours"].as_bool()?;
            let longest = Target::LONGEST[usize::from(by_fours)].within;
            let within = number("within")?
                .try_into()
                .ok()
                .filter(|within| (1..=longest).contains(within))?;
            let solutions = line["solutions"].as_str()?.split(' ').map(|name| name.parse().ok());
            let game = sgf::parse(line["game"].as_str()?, Given::default()).ok()?.game;
            Happening::Found(Box::new(Puzzle {
                game: (!game.is_over()).then_some(game)?,
                goal: Goal::Win(Target { within, by_fours }),
                theme: line["theme"].as_str()?.parse().ok()?,
                difficulty: difficulty()?,
                solutions: solutions.collect::<Option<_>>()?,
            }))
        }
        _ => return None,
    })
}
