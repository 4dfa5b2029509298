//! What the two machines say: a line of words each.

use std::{fmt, time::Duration};

use strum::{Display, EnumString};

use super::{Act, Table};
use crate::{
    game::{Mark, Name, Player, Seat, Stage},
    record::{Given, Record, sgf},
};

const NONE: &str = "-";

/// Players in a message from the host are as the guest sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// The guest's first on each connection. `visit` stands for its window. If that has been here
    /// before, it knows so many of the host's entries.
    Hello {
        visit: u64,
        known: Option<usize>,
        name: Option<Name>,
    },
    /// For a new window: the table after so many entries.
    Start(usize, Box<Table>),
    /// The end of the answer to a `Hello`, with the clocks as they now stand.
    InStep([Duration; 2]),
    /// The act of this number in the visit, made when the guest knew so many entries.
    Ask {
        serial: usize,
        known: usize,
        act: Act,
    },
    /// The host's next entry, and the clocks after it.
    Did(Player, Act, [Duration; 2]),
    Bye(Goodbye),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Goodbye {
    Left,
    /// The other side has broken the protocol.
    Broken,
    Replaced,
}

const fn who(player: Player) -> &'static str {
    match player {
        Player::One => "guest",
        Player::Two => "host",
    }
}

fn player(word: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|&player| who(player) == word)
}

fn times(words: [&str; 2]) -> Option<[Duration; 2]> {
    let [one, two] = words.map(|word| word.parse().ok().map(Duration::from_millis));
    Some([one?, two?])
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(ply, cell) => write!(f, "move {ply} {cell}"),
            Self::Choose(Some(mark)) => write!(f, "take {mark}"),
            Self::Choose(None) => f.write_str("add"),
            Self::Resign => f.write_str("resign"),
            Self::Propose(proposal) => write!(f, "propose {proposal}"),
            Self::Accept(proposal) => write!(f, "accept {proposal}"),
            Self::Decline(proposal) => write!(f, "decline {proposal}"),
            Self::Flag => f.write_str("flag"),
        }
    }
}

fn act(words: &[&str]) -> Option<Act> {
    Some(match *words {
        ["move", ply, cell] => Act::Move(ply.parse().ok()?, cell.parse().ok()?),
        ["take", "X"] => Act::Choose(Some(Mark::X)),
        ["take", "O"] => Act::Choose(Some(Mark::O)),
        ["add"] => Act::Choose(None),
        ["resign"] => Act::Resign,
        ["propose", proposal] => Act::Propose(proposal.parse().ok()?),
        ["accept", proposal] => Act::Accept(proposal.parse().ok()?),
        ["decline", proposal] => Act::Decline(proposal.parse().ok()?),
        ["flag"] => Act::Flag,
        _ => return None,
    })
}

/// A name or a record stands after a line end, so that it may hold spaces.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clocks =
            |[one, two]: &[Duration; 2]| format!("{} {}", one.as_millis(), two.as_millis());
        match self {
            Self::Hello { visit, known, name } => {
                let known = known.map_or(NONE.into(), |known| known.to_string());
                writeln!(f, "hello {visit} {known}")?;
                name.map_or(Ok(()), |name| name.fmt(f))
            }
            Self::Start(known, table) => {
                write!(f, "start {known}")?;
                if let Some((by, proposal)) = table.proposal {
                    write!(f, " {} {proposal}", who(by))?;
                }
                write!(f, "\n{}", table.record)
            }
            Self::InStep(left) => write!(f, "in-step {}", clocks(left)),
            Self::Ask { serial, known, act } => write!(f, "ask {serial} {known} {act}"),
            Self::Did(by, act, left) => write!(f, "did {} {} {act}", who(*by), clocks(left)),
            Self::Bye(goodbye) => write!(f, "bye {goodbye}"),
        }
    }
}

impl Message {
    pub fn parse(text: &str) -> Option<Self> {
        let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
        Some(match line.split(' ').collect::<Vec<_>>()[..] {
            ["hello", visit, known] => Self::Hello {
                visit: visit.parse().ok()?,
                known: if known == NONE { None } else { Some(known.parse().ok()?) },
                name: Name::parse(rest).ok()?,
            },
            ["start", known, ref proposal @ ..] => {
                let proposal = match *proposal {
                    [] => None,
                    [by, proposal] => Some((player(by)?, proposal.parse().ok()?)),
                    _ => return None,
                };
                Self::Start(
                    known.parse::<u32>().ok()? as usize,
                    Table { record: record(rest)?, proposal }.into(),
                )
            }
            ["in-step", one, two] => Self::InStep(times([one, two])?),
            ["ask", serial, known, ref rest @ ..] => Self::Ask {
                serial: serial.parse().ok()?,
                known: known.parse().ok()?,
                act: act(rest)?,
            },
            ["did", by, one, two, ref rest @ ..] => {
                Self::Did(player(by)?, act(rest)?, times([one, two])?)
            }
            ["bye", goodbye] => Self::Bye(goodbye.parse().ok()?),
            _ => return None,
        })
    }
}

/// Reading it judges every move. A game between machines starts on the empty board.
fn record(text: &str) -> Option<Record> {
    let Record { game, seats, clocks, remote_id, .. } = sgf::parse(text, Given::default()).ok()?;
    let is_plain = game.setup().is_usual() && game.undone().next().is_none();
    (is_plain
        && seats.opponent() == Seat::Remote
        && Some(game.prescribed()) <= Stage::Five.stones())
    .then(|| Record { clocks, remote_id, ..Record::new(game, seats) })
}
