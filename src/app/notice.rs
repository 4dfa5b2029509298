//! What the message line can say. The view puts it into words.

use std::path::PathBuf;

use crate::{
    game::{Cell, Game},
    net::ParseInvitationError,
    record::{BadMove, MoveFault, Reading, RecordError},
    store::StoreError,
};

/// The answer to a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The menu has no such option.
    WrongChoice,
    NothingToContinue,
    Refused(MoveFault),
    /// One move of a list cannot be made, so none is.
    BadList(BadMove),
    /// A paste is longer than any game.
    TooLong,
    NotYourTurn,
    FriendsTurn,
    CoachIsOff,
    NotConnected,
    /// The same has been proposed already.
    AwaitingAnswer,
    Declined,
    /// This move never reached the other machine.
    Unsent(Cell),
    BadInvitation(ParseInvitationError),
    InvitationCopied,
    BadNames,
    /// A loss on time has been taken back.
    ClocksGo,
    /// The computer is offered no draw.
    NoFriend,
    /// A puzzle, or a friend elsewhere, takes one cell at a time.
    OneMoveOnly,
    NothingToUndo,
    NothingToRedo,
    /// There is no tip or mistake to show the line of.
    NothingToExplain,
    /// The opened game has been left, and can be gone back to.
    OpenedIsKept,
    /// Friends have no computer to change sides with.
    NoComputer,
    /// The record has variations or comments, which the analysis board shows.
    HasNotes,
    /// So many of its side lines cannot be played to their end.
    CutLines(usize),
    BadRecord(RecordError),
    /// The sides of a Swap2 game have not been chosen.
    ChooseFirst,
    /// They have, and that cannot be undone.
    ChoiceStands,
    /// Moves cannot be played while a position is being set up.
    StillEditing,
    NoOtherVariation,
    Promoted,
    AlreadyMainLine,
    NothingToPlayOn,
    NothingToCopy,
    Copied(String),
    Exported(PathBuf),
    /// The game was against an engine that was not given this time.
    RivalAbsent,
    /// Storage could not do what the key asked.
    Failed(Trouble, StoreError),
}

impl Notice {
    /// Why typed moves were refused. One move needs no number.
    pub(super) fn about_list(bad: BadMove, text: &str, game: &Game) -> Self {
        let is_one_word = !text.trim().contains([' ', ',', '\n']);
        if is_one_word && bad.number == game.move_number(game.moves().len()) {
            Self::Refused(bad.fault)
        } else {
            Self::BadList(bad)
        }
    }

    pub(super) fn about_cut_lines(reading: &Reading) -> Option<Self> {
        (reading.cut_lines > 0).then_some(Self::CutLines(reading.cut_lines))
    }

    /// What a game from a file holds that its board does not show.
    pub(super) fn about_notes(reading: &Reading) -> Option<Self> {
        let has_notes = reading.has_variations() || reading.study.tree.has_comments();
        Self::about_cut_lines(reading).or(has_notes.then_some(Self::HasNotes))
    }
}

/// What storage could not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// Read or write the settings.
    Settings,
    /// Save games.
    Saving,
    /// Read one of the games that it looked through.
    Scanning,
    /// Read the game that was picked.
    Opening,
    /// Delete the game that was picked.
    Deleting,
    /// Read or write the progress in puzzles.
    Progress,
    /// Write a file under the name that was typed.
    Exporting,
}

/// Lasting troubles with storage. Each kind is told once in a run.
#[derive(Debug, Default)]
pub struct Warnings {
    /// Each with the number of the user's moves that it will outlast.
    told: Vec<(Trouble, StoreError, u8)>,
}

impl Warnings {
    /// A quick player must not miss a warning.
    const MOVES_SHOWN: u8 = 2;

    /// Shows a trouble, unless its kind has been told.
    pub fn add(&mut self, trouble: Trouble, error: StoreError) {
        if self.told.iter().all(|(told, ..)| *told != trouble) {
            self.told.push((trouble, error, Self::MOVES_SHOWN));
        }
    }

    pub fn shown(&self) -> impl Iterator<Item = (Trouble, &StoreError)> {
        self.told
            .iter()
            .filter(|(.., moves)| *moves > 0)
            .map(|(trouble, error, _)| (*trouble, error))
    }

    pub(super) fn age(&mut self) {
        for (.., moves) in &mut self.told {
            *moves = moves.saturating_sub(1);
        }
    }
}
