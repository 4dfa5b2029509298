//! The command line. The help, the completions and the manual page are made from it.

use std::{net::IpAddr, path::PathBuf, str::FromStr, time::Duration};

use clap::{
    Args, Parser, Subcommand, ValueHint,
    builder::{PossibleValuesParser, TypedValueParser},
};
use rand::{TryRng, rngs::SysRng};
use strum::VariantArray;

use crate::{
    engine::Limits,
    game::{Level, Mark, Names, Opening, Rule, Size},
    i18n::Language,
    protocol::RivalCommand,
    puzzle::collection,
    record::Given,
    settings::{First, Look, Settings, Timing},
};

const MOST_THREADS: u64 = 64;
const MOST_LINES: u64 = (Size::LONGEST * Size::LONGEST) as u64;

/// Noughts and crosses on any board from 3x3 to gomoku, against the computer or a friend.
///
/// With no command, the menu opens. Flags preset it for this run and are not stored.
#[derive(Parser)]
#[command(
    name = "tictactoe",
    version,
    args_conflicts_with_subcommands = true,
    allow_negative_numbers = true
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

// Deferred, so that starting a game does not build the flags of every command.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Open a game from an SGF, Piskvork, move-list or diagram file
    ///
    /// It is for two players, unless --level or --opponent is given: then you take the side to move.
    #[command(allow_negative_numbers = true)]
    Open {
        /// The file, which is never changed
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        #[command(flatten)]
        side: Side,
        #[command(flatten)]
        play: Play,
    },
    /// Say who wins a position and how, or where a game went wrong
    #[command(allow_negative_numbers = true)]
    Analyze(Analyze),
    /// Solve puzzles: the next at your strength, or the one that is named
    #[command(allow_negative_numbers = true)]
    Puzzle {
        /// A puzzle's number
        #[arg(value_parser = |text: &str| number(text, 1, collection::count() as u64), group = "which")]
        id: Option<u64>,
        /// The puzzle of the day
        #[arg(long, group = "which")]
        daily: bool,
        /// Print every puzzle as a JSON object, on a line of its own
        #[arg(long, group = "which")]
        list: bool,
        #[command(flatten)]
        play: Play,
    },
    /// Invite a friend on another machine, over a home network, a VPN or an SSH tunnel
    #[command(allow_negative_numbers = true)]
    Host {
        /// The address to listen on [default: every IPv4 interface]
        #[arg(long, value_name = "ADDRESS")]
        bind: Option<IpAddr>,
        /// The port to listen on; 0 is any [default: 7433, or any if that is taken]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
        #[command(flatten)]
        play: Play,
    },
    /// Join a friend's game. The host's board, rule and clock decide
    #[command(allow_negative_numbers = true)]
    Join {
        /// As the host's screen shows it
        #[arg(required = true)]
        invitation: Vec<String>,
        #[command(flatten)]
        play: Play,
    },
    /// Play by the Gomocup protocol on standard input and output
    #[command(allow_negative_numbers = true)]
    Engine(Serve),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

// The flags of every command that opens the screen.
#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub board: Board,
    /// How well the computer plays: random, easy (1), medium (3), hard (6), best (12), or a number
    #[arg(long, value_name = "NAME|1..12")]
    pub level: Option<Level>,
    /// Who moves first; for a host, "computer" is the guest
    #[arg(long, value_parser = choice::<First>(), ignore_case = true)]
    pub first: Option<First>,
    /// Minutes each, and seconds added for each move; or off
    #[arg(long, value_name = "5+3")]
    pub clock: Option<Timing>,
    /// Your name, and that of a friend at this keyboard
    #[arg(long, value_name = "NAME[,NAME]")]
    pub names: Option<Names>,
    /// A Gomocup engine to play as the computer; it is run directly, not by a shell
    #[arg(long, value_name = "COMMAND")]
    pub opponent: Option<RivalCommand>,
    /// How the board is drawn
    #[arg(long, value_parser = choice::<Look>(), ignore_case = true)]
    pub look: Option<Look>,
    /// Whether the computer pauses before its move, and marks and wins are animated
    #[arg(long, value_name = "true|false")]
    pub animate: Option<bool>,
    /// The language [default: the locale's]
    #[arg(long, value_parser = choice::<Language>(), ignore_case = true)]
    pub lang: Option<Language>,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub seed: Seed,
}

#[derive(Args)]
pub struct Analyze {
    /// SGF, Piskvork, move-list or diagram files; - is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub board: Board,
    #[command(flatten)]
    pub side: Side,
    /// Moves to play, after any in the file, such as "b2 c3"
    #[arg(long, value_name = "LIST")]
    pub moves: Option<String>,
    /// Give the outcome of every empty cell
    #[arg(long)]
    pub all: bool,
    /// Give the N best moves, each with its line
    #[arg(long, value_name = "N", value_parser = |text: &str| number(text, 1, MOST_LINES))]
    pub lines: Option<u64>,
    /// List the mistakes in the game
    #[arg(long)]
    pub review: bool,
    #[command(flatten)]
    pub effort: Effort,
    /// Limit by positions searched and not by time, so that the answer repeats
    #[arg(long, value_name = "N", value_parser = |text: &str| number(text, 0, u64::MAX))]
    pub nodes: Option<u64>,
    /// Print one JSON object for each game, on a line of its own
    #[arg(long)]
    pub json: bool,
    /// Print the game as SGF, with its review as comments and variations
    #[arg(long, conflicts_with = "json")]
    pub sgf: bool,
}

#[derive(Args)]
pub struct Serve {
    /// How many in a row win [default: 5, or the longer side if that is less]
    #[arg(long, value_name = "K", value_parser = win)]
    pub win: Option<usize>,
    /// The rule, until the manager sets another
    #[arg(long, value_parser = choice::<Rule>(), ignore_case = true, default_value = "freestyle")]
    pub rule: Rule,
    /// How well to play: random, easy (1), medium (3), hard (6), best (12), or a number
    #[arg(long, value_name = "NAME|1..12", default_value = "best")]
    pub level: Level,
    #[command(flatten)]
    pub seed: Seed,
    /// Threads for the search
    #[arg(long, value_name = "N", value_parser = threads, default_value_t = 1)]
    pub threads: usize,
}

#[derive(Args, Clone, Copy)]
pub struct Board {
    /// The board, with each side from 3 to 26
    #[arg(long, value_name = "N|WxH")]
    pub size: Option<Size>,
    /// How many in a row win [default: 3 on 3x3, 4 up to 6x6, else 5]
    #[arg(long, value_name = "K", value_parser = win)]
    pub win: Option<usize>,
    /// Which lines win; standard and renju need K=5 and at least 9x9, and default to 15x15
    #[arg(long, value_parser = choice::<Rule>(), ignore_case = true)]
    pub rule: Option<Rule>,
    /// How a game begins
    #[arg(long, value_parser = choice::<Opening>(), ignore_case = true)]
    pub opening: Option<Opening>,
}

impl Board {
    pub const fn given(self, to_move: Option<Mark>) -> Given {
        let Self { size, win, rule, opening } = self;
        Given { size, win, rule, opening, to_move }
    }
}

#[derive(Args, Clone, Copy)]
pub struct Side {
    /// Whose move it is, where a position's counts do not show
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = side())]
    pub to_move: Option<Mark>,
}

fn side() -> impl TypedValueParser<Value = Mark> {
    PossibleValuesParser::new(["x", "o"])
        .map(|name| if name.eq_ignore_ascii_case("x") { Mark::X } else { Mark::O })
}

#[derive(Args)]
pub struct Effort {
    /// Milliseconds for one move or one analysis [default: 1000]
    #[arg(long, value_name = "MS", value_parser = |text: &str| number(text, 0, Settings::LONGEST_TIME))]
    pub time: Option<u64>,
    /// Threads for the search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<usize>,
}

impl Effort {
    pub fn limits(&self) -> Limits {
        let threads = self.threads.and_then(std::num::NonZero::new);
        let time = self.time.map_or(Settings::USUAL_TIME, Duration::from_millis);
        Limits { threads, ..Limits::time(time) }
    }
}

#[derive(Args)]
pub struct Seed {
    /// Makes the computer's random choices repeat
    #[arg(long, value_name = "N", value_parser = |text: &str| number(text, 0, u64::MAX))]
    seed: Option<u64>,
}

impl Seed {
    /// The seed given, or else one from the system.
    pub fn get(&self) -> color_eyre::Result<u64> {
        Ok(self.seed.map_or_else(|| SysRng.try_next_u64(), Ok)?)
    }
}

fn number(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("it must be a whole number from {least} to {most}"))
}

fn win(text: &str) -> Result<usize, String> {
    let win = number(text, Size::SHORTEST as u64, Size::LONGEST as u64);
    win.map(|win| win as usize).map_err(|range| range + ", and at most the board's longer side")
}

fn threads(text: &str) -> Result<usize, String> {
    number(text, 1, MOST_THREADS).map(|threads| threads as usize)
}

fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Copy + Into<&'static str> + FromStr<Err = strum::ParseError> + Send + Sync,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&choice| choice.into()))
        .try_map(|name| name.parse())
}
