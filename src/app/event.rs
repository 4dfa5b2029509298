//! What goes into the application, and what comes out.

use std::{path::PathBuf, time::Duration};

use chrono::NaiveDate;
use crossterm::event::KeyCode;

use super::{Lane, Row, Trouble};
use crate::{
    engine::{Clock, Examination, Explanation, Goal, Judgement, Review, Tip, Values},
    game::{Cell, Game, Mark, NodeId, Rules, Seat, Turn},
    net::{News, Order},
    protocol::RivalError,
    puzzle::{Happening, Progress, Puzzle},
    record::Document,
    settings::Setting,
    store::{Entry, Origin, SavedGame, StoreError},
};

#[derive(Debug)]
pub enum Event {
    /// The time since the start. It comes before any other event, and when the application asks.
    Time(Duration),
    /// The same, when the program has been suspended since the last.
    Resumed(Duration),
    /// The last of all.
    Closing,
    /// From the hosting or the joining with this ticket.
    Net(u64, News),
    Input(Input),
    /// The engine has something for the job with this ticket.
    Answer(u64, Answer),
    Stored(Stored),
}

/// Something that the user does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key, or a click on a button that names it.
    Key(KeyCode),
    /// A click or a turn of the wheel, as the view understands it.
    Action(Action),
    Paste(String),
}

/// What the user means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Quit,
    /// Open or close the help.
    Help,
    /// Close the help, and press the key of one of its lines.
    FromHelp(KeyCode),
    /// Close the top box.
    Close,
    /// Go so far right and up.
    Arrow(isize, isize),
    /// Turn the wheel so far down.
    Wheel(isize),
    /// Do the main thing for what is selected, or answer yes.
    Confirm,
    /// Say yes to what a friend proposes.
    Agree,
    /// Answer no.
    Decline,
    Digit(u8),
    /// Select a row of the menu.
    Select(Row),
    /// Select a row of the menu and do what it says; change a setting by this step.
    Pick(Row, isize),
    Place(Cell),
    Prompt,
    Type(char),
    Erase,
    Undo,
    Redo,
    Tip,
    Values,
    /// Play out the line behind a tip or a mistake.
    Why,
    Numbers,
    Resign,
    /// Offer one.
    Draw,
    /// Show how a game with another machine is connected, or offer to connect it.
    Connection,
    /// Show the invitation with the host's next address.
    OtherAddress,
    ChangeSides,
    NewGame,
    NextLevel,
    Menu,
    /// Go back to the game that was opened from a file.
    Back,
    /// Review the position after so many moves.
    ShowPly(usize),
    /// Play on from the position under review.
    PlayOn,
    /// Select a past game, or open it if it is selected.
    PickGame(usize),
    Delete,
    /// Choose another game of the opened file.
    Collection,
    Copy,
    /// Save under a name.
    Export,
    /// Open or leave the analysis board.
    Analysis,
    /// Take the next or the previous move at the nearest fork.
    Variation(isize),
    ShowNode(NodeId),
    /// Go to the next or the previous mistake.
    Mistake(isize),
    Promote,
    /// Start or finish setting up a position.
    Edit,
    /// Put a mark under the cursor, or none.
    Put(Option<Mark>),
    /// Stop or start the engine.
    Engine,
    /// Show the players, and the whole of a comment.
    Details,
    /// Show the puzzle of the day.
    Daily,
    SkipCourse,
}

/// Something for the loop to do.
#[derive(Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "few are made, and none is kept")]
pub enum Effect {
    Quit,
    /// Stop the job in a lane, and start this one.
    Think(Lane, Option<Job>),
    Store(Request),
    Net(Order),
    /// Have the terminal put this on the clipboard.
    Copy(String),
}

/// Work for the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    /// Marks its answers.
    pub ticket: u64,
    pub question: Question,
    /// Which game of this run it is.
    pub session: u64,
    pub game: Game,
    pub time: Duration,
    /// For a move, in place of the time.
    pub clock: Option<Clock>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Move(Seat),
    Tip,
    Values,
    /// The best few moves, ever more deeply.
    Lines,
    Review,
    /// Whether this move meets a puzzle's goal.
    Judgement(Goal, Cell),
    Explanation(Goal),
    /// A puzzle from the win that this line would have been, at this ply.
    MissedWin(usize, Vec<Cell>),
}

/// What the engine says. Values, lines and reviews come again each time that they grow.
#[derive(Debug)]
pub enum Answer {
    Move(Result<Turn, RivalError>),
    /// What the other engine calls itself.
    RivalName(String),
    Tip(Tip),
    Values(Values),
    /// No more values will come.
    ValuesDone,
    Lines(Examination),
    LinesDone,
    Review(Review),
    Judgement(Judgement),
    Explanation(Explanation),
    MissedWin(usize, Option<Box<Puzzle>>),
}

/// Work for storage, done in order.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    /// Bring the file of a game of this run up to date.
    Save {
        session: u64,
        origin: Option<Origin>,
        document: Document,
    },
    /// Write a file under a name that the user typed.
    Export {
        name: String,
        document: Document,
        may_replace: bool,
        /// The files that were opened, which are never replaced.
        sources: Vec<PathBuf>,
    },
    Remember(Setting),
    /// Look for a game to offer in the menu.
    FindUnfinished,
    /// Load the unfinished game that was played last.
    Continue,
    List,
    Load(PathBuf),
    Delete(PathBuf),
    /// Add this to the progress in puzzles, and say what it now is.
    Progress(Option<Happening>),
}

/// What storage says.
#[derive(Debug)]
pub enum Stored {
    /// A game of this run has moved to this file.
    Saved(u64, PathBuf),
    /// The rules of the game that can be continued, and the number of its next move.
    Unfinished(Option<(Rules, usize)>),
    /// The game that was asked for, if there is one.
    Loaded(Option<Box<SavedGame>>),
    Listed(Vec<Entry>),
    Deleted(PathBuf),
    Exported(PathBuf),
    /// The file of a game that has been joined again held this move, which the host never got.
    Unsent(Cell),
    /// An export was not made, since a file has this name.
    InTheWay(String),
    /// The progress in puzzles, unless it cannot be had, and the date.
    Progress(Option<Progress>, NaiveDate),
    Failed(Trouble, StoreError),
}
