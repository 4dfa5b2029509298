//! What goes into the application, and what comes out.

use std::path::PathBuf;

use crossterm::event::KeyCode;

use super::{Row, Trouble};
use crate::{
    engine::{Review, Tip, Values},
    game::{Cell, Game, Rules},
    protocol::RivalError,
    record::{Opponent, Record},
    store::{Listing, Origin, SavedGame, Setting, StoreError},
};

/// Something that has happened.
#[derive(Debug)]
pub enum Event {
    /// The loop is ready for effects.
    Start,
    /// A key was pressed.
    Key(KeyCode),
    /// A click, which the view has turned into what it means.
    Action(Action),
    /// Text was pasted.
    Paste(String),
    /// The engine has something for the job with this ticket.
    Answer(u64, Answer),
    /// Storage has something.
    Stored(Stored),
}

/// What the user means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Leave the program.
    Quit,
    /// Open or close the help.
    Help,
    /// Close the top box.
    Close,
    /// Go so far right and up.
    Arrow(isize, isize),
    /// Do the main thing for what is selected.
    Confirm,
    /// A digit key.
    Digit(u8),
    /// Select a row of the menu and do what it says; change a setting by this step.
    Pick(Row, isize),
    /// Place a mark.
    Place(Cell),
    /// Open the prompt.
    Prompt,
    /// Add to the prompt.
    Type(char),
    /// Take from the prompt.
    Erase,
    /// Take back a turn.
    Undo,
    /// Play it again.
    Redo,
    /// Ask for a tip.
    Tip,
    /// Show or hide the values.
    Values,
    /// Start another game.
    NewGame,
    /// Go to the menu.
    Menu,
    /// Review the position after so many moves.
    ShowMove(usize),
    /// Play on from the position under review.
    PlayOn,
    /// Select a past game, or open it if it is selected.
    PickGame(usize),
    /// Ask whether to delete the selected game.
    Delete,
    /// Do not delete it.
    Keep,
}

/// Something for the loop to do.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    /// End the program.
    Quit,
    /// Stop the engine's job, and start this one.
    Think(Option<Job>),
    /// Use the disk.
    Store(Request),
}

/// Work for the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    /// Marks its answers.
    pub ticket: u64,
    /// What is asked.
    pub question: Question,
    /// Which game of this run it is.
    pub session: u64,
    /// What it is asked about.
    pub game: Game,
}

/// What the engine can be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// This opponent's move.
    Move(Opponent),
    /// A tip.
    Tip,
    /// The values.
    Values,
    /// A review.
    Review,
}

/// What the engine says. Values and reviews come again each time that they grow.
#[derive(Debug)]
pub enum Answer {
    /// The opponent's move, or why there is none.
    Move(Result<Cell, RivalError>),
    /// A tip.
    Tip(Tip),
    /// The values so far.
    Values(Values),
    /// No more values will come.
    ValuesDone,
    /// The review so far.
    Review(Review),
}

/// Work for storage, done in order.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    /// Bring a game's file up to date.
    Save {
        /// Which game of this run it is.
        session: u64,
        /// The file that it was loaded from.
        origin: Option<Origin>,
        /// The game.
        record: Record,
    },
    /// Store a setting.
    Remember(Setting),
    /// Look for a game to offer in the menu.
    FindUnfinished,
    /// Load the newest unfinished game.
    Continue,
    /// List the games.
    List,
    /// Load a listed game.
    Load(PathBuf),
    /// Delete a listed game.
    Delete(PathBuf),
}

/// What storage says.
#[derive(Debug)]
pub enum Stored {
    /// The rules of the newest unfinished game, and how many moves it has.
    Unfinished(Option<(Rules, usize)>),
    /// The game that was asked for, if there is one.
    Loaded(Option<SavedGame>),
    /// The games.
    Listed(Listing),
    /// This game is gone.
    Deleted(PathBuf),
    /// Something failed.
    Failed(Trouble, StoreError),
}
