//! Game clocks, with Fischer's increment. They know only the time that they are told has passed.

use std::{fmt, str::FromStr, time::Duration};

use super::{Game, Outcome, Player, Step, WinBy};

const MINUTE: f64 = 60_000.0;
const SECOND: f64 = 1_000.0;

/// It is written as `5+3`: minutes for each player, and seconds added for each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeControl {
    pub start: Duration,
    pub increment: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a clock is minutes each and seconds for each move, such as 5+3, and at most a year")]
pub struct ParseClockError;

impl TimeControl {
    pub const LONGEST: Duration = Duration::from_hours(365 * 24);

    pub const fn new(minutes: u64, seconds: u64) -> Self {
        Self { start: Duration::from_mins(minutes), increment: Duration::from_secs(seconds) }
    }
}

impl FromStr for TimeControl {
    type Err = ParseClockError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let time = |number: &str, unit: f64| {
            let milliseconds = number.trim().parse::<f64>().ok()? * unit;
            let least = u64::from(milliseconds > 0.0);
            let time = Duration::from_millis((milliseconds.round() as u64).max(least));
            (milliseconds >= 0.0 && time <= Self::LONGEST).then_some(time)
        };
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        match (time(minutes, MINUTE), time(seconds, SECOND)) {
            (Some(start), Some(increment)) if !start.is_zero() => Ok(Self { start, increment }),
            _ => Err(ParseClockError),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [start, increment] = [self.start, self.increment].map(|time| time.as_millis() as f64);
        write!(f, "{}+{}", start / MINUTE, increment / SECOND)
    }
}

/// A clock stays with its player through a change of sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    pub control: TimeControl,
    left: [Duration; 2],
}

impl Clocks {
    pub const fn new(control: TimeControl) -> Self {
        Self { control, left: [control.start; 2] }
    }

    /// Whether the side to move is on the clock. An opening is not, nor each side's first move, nor
    /// a game whose loss on time has been taken back.
    pub fn run_in(game: &Game) -> bool {
        let is_flag = |step| matches!(step, Step::End(Outcome::Win(_, WinBy::Time)));
        !game.is_over()
            && game.duty().is_none()
            && game.moves().len() >= game.fixed_moves() + 2
            && !game.undone().any(is_flag)
    }

    pub fn has_run_out(&self) -> bool {
        self.left.contains(&Duration::ZERO)
    }

    pub const fn left(&self, player: Player) -> Duration {
        self.left[player as usize]
    }

    pub fn set(&mut self, player: Player, left: Duration) {
        self.left[player as usize] = left.min(TimeControl::LONGEST);
    }

    pub fn spend(&mut self, player: Player, time: Duration) {
        self.set(player, self.left(player).saturating_sub(time));
    }

    /// The player has moved.
    pub fn press(&mut self, player: Player) {
        self.set(player, self.left(player) + self.control.increment);
    }
}
