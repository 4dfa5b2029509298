//! The three states, Menu → Playing → GameOver, and the transitions between them.
//!
//! [`App::update`] takes an event and returns effects for the loop to carry out. It does no I/O,
//! and knows the time only from events. The analysis board and the puzzles are side rooms.

mod analysis;
mod clock;
mod coach;
mod collection;
mod cursor;
mod event;
mod export;
mod game_over;
mod games;
mod jobs;
pub mod keys;
mod menu;
mod notice;
mod opened;
mod overlay;
mod pace;
mod playing;
mod prompt;
mod puzzles;
mod remote;
mod score;
mod session;
mod why;

use std::{path::PathBuf, rc::Rc, time::Duration};

pub use analysis::AnalysisBoard;
pub use clock::{TIME_TROUBLE, tick_of};
pub use coach::{Coach, TipState};
pub use collection::Collection;
pub use event::{Action, Answer, Effect, Event, Input, Job, Question, Request, Stored};
pub use game_over::GameOver;
pub use games::{Games, LevelRecord};
pub use jobs::Lane;
use keys::Context;
pub use menu::{Menu, Row};
pub use notice::{Notice, Trouble, Warnings};
pub use overlay::{Field, Overlay};
pub use pace::Pace;
pub use playing::Playing;
pub use puzzles::{Attempt, Hint, Phase, Puzzles, Wanted};
pub use remote::{FriendChoice, Link};
pub use score::{Score, Winner};
pub use session::Session;
pub use why::{LineKind, Why};

use crate::{
    engine::Values,
    game::{Clocks, Game, Mark, Player, Rules, Seat, Seats, TimeControl},
    record::{Record, Study},
    settings::{First, Settings},
    store::Origin,
};

/// The state that the game is in.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "only one is ever held")]
pub enum Screen {
    Menu(Menu),
    Playing(Playing),
    GameOver(GameOver),
}

impl Screen {
    const fn session_mut(&mut self) -> Option<&mut Session> {
        match self {
            Self::Menu(_) => None,
            Self::Playing(Playing { session, .. }) | Self::GameOver(GameOver { session, .. }) => {
                Some(session)
            }
        }
    }
}

/// Everything that is on the screen.
#[derive(Debug)]
pub struct App {
    pub screen: Screen,
    /// While it is open it is on show, and the screen waits behind it.
    pub analysis: Option<AnalysisBoard>,
    /// A puzzle is on show in place of the menu.
    pub puzzles: Puzzles,
    pub overlay: Option<Overlay>,
    /// While the help lies over everything else: its selected line.
    pub help: Option<usize>,
    pub settings: Settings,
    pub shows_numbers: bool,
    /// The name of the engine given with `--opponent`.
    pub rival: Option<String>,
    /// The answer to the last key, until the next.
    pub notice: Option<Notice>,
    pub warnings: Warnings,
    pub score: Score,
    pub pace: Pace,
    pub collection: Option<Collection>,
    /// The connection to another machine, from hosting or joining until leaving.
    pub link: Option<Link>,
    /// When the first move alternates: who has the next between people, and against the computer.
    next_first: [Player; 2],
    sessions: u64,
    opened: Option<opened::Opened>,
    /// The analysis board as it was left.
    parked: Option<AnalysisBoard>,
    /// Every file that was opened and is not ours to change.
    sources: Vec<PathBuf>,
    jobs: jobs::Jobs,
    effects: Vec<Effect>,
}

impl App {
    /// Starts in the menu.
    pub fn new(settings: Settings, rival: Option<String>) -> Self {
        Self {
            screen: Screen::Menu(Menu::new(settings.rules, false)),
            analysis: None,
            puzzles: Puzzles::default(),
            overlay: None,
            help: None,
            settings,
            shows_numbers: false,
            rival,
            notice: None,
            warnings: Warnings::default(),
            score: Score::default(),
            pace: Pace::default(),
            link: None,
            next_first: [Player::One; 2],
            sessions: 0,
            collection: None,
            opened: None,
            parked: None,
            sources: Vec::new(),
            jobs: jobs::Jobs::default(),
            effects: vec![Effect::Store(Request::FindUnfinished)],
        }
    }

    /// Takes one event, and returns what the loop must do about it.
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Time(now) => self.pass_time(now, false),
            Event::Resumed(now) => self.pass_time(now, true),
            Event::Closing => {
                self.put_away();
                self.hang_up();
                return std::mem::take(&mut self.effects);
            }
            Event::Net(ticket, news) => self.take_news(ticket, news),
            Event::Input(input) => self.pace.queue(input),
            Event::Answer(ticket, answer) => self.hear(ticket, answer),
            Event::Stored(news) => self.take_stored(news),
        }
        self.settle();
        while let Some(input) = self.next_input() {
            self.obey(input);
            self.settle();
        }
        std::mem::take(&mut self.effects)
    }

    /// When the next [`Event::Time`] is wanted; never, while the picture is still.
    pub fn wake_at(&self) -> Option<Duration> {
        let tick = self.next_tick().map(|wait| self.pace.now() + wait);
        self.pace.wake_at().into_iter().chain(tick).min()
    }

    /// The game on the screen, or behind the analysis board.
    pub const fn session(&self) -> Option<&Session> {
        match &self.screen {
            Screen::Menu(_) => None,
            Screen::Playing(Playing { session, .. })
            | Screen::GameOver(GameOver { session, .. }) => Some(session),
        }
    }

    /// What the coach has said of the position on the screen.
    pub const fn coach(&self) -> Option<&Coach> {
        if let Some(board) = &self.analysis {
            return Some(&board.coach);
        }
        match &self.screen {
            Screen::Menu(_) => None,
            Screen::Playing(Playing { coach, .. }) | Screen::GameOver(GameOver { coach, .. }) => {
                Some(coach)
            }
        }
    }

    /// The position on the screen.
    pub const fn position(&self) -> Option<&Game> {
        if let Some(board) = &self.analysis {
            return Some(board.game());
        }
        match &self.screen {
            Screen::Menu(_) if let Some(attempt) = &self.puzzles.attempt => Some(&attempt.game),
            Screen::Menu(_) => None,
            Screen::Playing(playing) => Some(playing.session.game()),
            Screen::GameOver(over) => Some(&over.position),
        }
    }

    /// Whether a line is being played out over that position.
    pub const fn shows_line(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Why(_)))
    }

    /// Its values, if they are turned on and some have come.
    pub fn values(&self) -> Option<&Values> {
        let is_on = match &self.analysis {
            Some(board) => board.shows_values && board.editor.is_none(),
            None => self.session()?.shows_values,
        };
        if is_on && !self.shows_line() { self.coach()?.values.as_ref() } else { None }
    }

    /// The rules of the game on the screen, or else of the next.
    pub fn rules(&self) -> Rules {
        self.position().map_or(self.settings.rules, Game::rules)
    }

    fn obey(&mut self, input: Input) {
        match input {
            Input::Key(key) if self.is_double_press(key) => {}
            Input::Key(key) => {
                if self.context() == Context::Why && keys::action(Context::Why, key).is_none() {
                    // Any other key is for the screen under the line.
                    self.overlay = None;
                }
                if let Some(action) = keys::action(self.context(), key) {
                    self.act(action);
                }
            }
            Input::Action(action) => self.act(action),
            Input::Paste(text) => self.paste(&text),
        }
    }

    fn act(&mut self, action: Action) {
        self.notice = None;
        match action {
            Action::Quit => self.effects.push(Effect::Quit),
            _ if self.help.is_some() => self.act_in_help(action),
            Action::Help => self.help = Some(0),
            Action::Close => self.overlay = None,
            _ if self.act_with_friend(action) => {}
            Action::Back if self.can_go_back() => self.go_back(),
            Action::Numbers => self.shows_numbers = !self.shows_numbers,
            Action::Copy => self.copy_moves(),
            Action::Export => self.overlay = Some(Overlay::Field(Field::FileName, String::new())),
            Action::Collection if self.collection.is_some() => {
                self.overlay = Some(Overlay::Collection)
            }
            Action::Analysis if self.analysis.is_some() => self.leave_analysis(),
            Action::Analysis if self.puzzles.attempt.is_some() => self.analyse_puzzle(),
            Action::Analysis => self.enter_analysis(),
            _ => match (&self.overlay, &self.screen) {
                (Some(Overlay::Field(..)), _) => self.act_in_prompt(action),
                (Some(Overlay::Games(_)), _) => self.act_in_games(action),
                (Some(Overlay::Resigning | Overlay::Drawing), _) => self.act_on_ending(action),
                (Some(Overlay::Friend(_)), _) => self.act_in_friend_box(action),
                (Some(Overlay::Connection), _) => self.act_in_connection_box(action),
                (Some(Overlay::Why(_)), _) => self.act_in_why(action),
                (Some(Overlay::Collection), _) => self.act_in_collection(action),
                (Some(Overlay::Replacing(_)), _) => self.act_on_replacing(action),
                (Some(Overlay::Pruning), _) => self.act_on_pruning(action),
                (Some(Overlay::Opponent(_)), _) => self.act_on_opponent(action),
                (Some(Overlay::Details(_)), _) => self.act_in_details(action),
                (None, _) if self.analysis.is_some() => self.act_in_analysis(action),
                (None, _) if self.puzzles.attempt.is_some() => self.act_in_puzzle(action),
                (None, Screen::Menu(_)) => self.act_in_menu(action),
                (None, Screen::Playing(_)) => self.act_in_play(action),
                (None, Screen::GameOver(_)) => self.act_after_game(action),
            },
        }
    }

    fn hear(&mut self, ticket: u64, answer: Answer) {
        match (&mut self.screen, answer) {
            (_, Answer::RivalName(name)) => self.rival = Some(name),
            _ if !self.jobs.wants(ticket) => {}
            (_, answer) if let Some(board) = &mut self.analysis => board.hear(answer),
            (Screen::Menu(_), answer) => self.hear_in_puzzle(answer),
            (Screen::Playing(_), answer) => self.hear_in_play(answer),
            (Screen::GameOver(_), answer) => self.hear_after_game(answer),
        }
    }

    /// Menu → Playing, or GameOver → Playing: a game with no move made.
    fn new_game(&mut self, rules: Rules, opponent: Seat, clock: Option<TimeControl>) {
        self.begin(self.fresh_record(rules, opponent, clock), None);
    }

    fn fresh_record(&self, rules: Rules, opponent: Seat, clock: Option<TimeControl>) -> Record {
        let first = match self.settings.first {
            First::Computer if opponent != Seat::Person => Player::Two,
            First::You | First::Computer => Player::One,
            First::Alternate => self.next_first[usize::from(opponent.is_computer())],
        };
        let mut seats =
            Seats::against(opponent, if first == Player::One { Mark::X } else { Mark::O });
        if opponent == Seat::Person {
            seats.names = self.settings.names;
        }
        Record { clocks: clock.map(Clocks::new), ..Record::new(Game::new(rules), seats) }
    }

    /// That of the game on the screen, or else the menu's.
    fn next_clock(&self) -> Option<TimeControl> {
        let own = self.session().and_then(|session| Some(session.record().clocks?.control));
        own.or(self.settings.clock.0)
    }

    /// Another game like the one on the screen, between the same players.
    fn play_again(&mut self) {
        if let Some(seats) = self.session().map(Session::seats) {
            let mut record = self.fresh_record(self.rules(), seats.opponent(), self.next_clock());
            record.seats.names = seats.names;
            self.begin(record, None);
        }
    }

    /// Puts a game on the screen in place of any other.
    fn begin(&mut self, record: Record, origin: Option<Origin>) {
        self.leave_analysis();
        self.put_away();
        self.next_first[usize::from(record.seats.opponent().is_computer())] =
            record.seats.player(Mark::O);
        self.score.begin(&record);
        self.sessions += 1;
        self.show(Session::new(self.sessions, record, origin));
    }

    /// The same for a game from a file, which brings its players, comments and variations.
    fn begin_with_notes(&mut self, record: Record, notes: Rc<Study>) {
        self.begin(record, None);
        if let Some(session) = self.screen.session_mut() {
            session.notes = Some(notes);
        }
    }

    /// Playing ⇄ GameOver: the state follows from the game.
    fn show(&mut self, session: Session) {
        let screen = if session.game().is_over() {
            self.overlay = None;
            Screen::GameOver(GameOver::new(session))
        } else {
            Screen::Playing(Playing::new(session))
        };
        self.switch_to(screen);
    }

    /// Playing or GameOver → Menu.
    fn go_to_menu(&mut self) {
        self.leave_analysis();
        self.put_away();
        self.switch_to(Screen::Menu(Menu::new(self.settings.rules, self.opened.is_some())));
        self.effects.push(Effect::Store(Request::FindUnfinished));
    }

    fn put_away(&mut self) {
        let save = self.screen.session_mut().and_then(Session::take_last_save);
        self.effects.extend(save.map(Effect::Store));
    }

    /// Brings the board, the score, the disk, the network and the engine into line with the state.
    fn settle(&mut self) {
        if let Some(turn) = self.pace.take_due_reply() {
            self.land(&turn);
        }
        if let Some(session) = self.screen.session_mut() {
            self.score.follow(session);
            self.effects.extend(session.take_save().map(Effect::Store));
        }
        if let Some(board) = &mut self.analysis {
            self.effects.extend(board.take_save().map(Effect::Store));
        }
        self.drop_unwanted_link();
        self.keep_engine_on_task();
        self.pace.hold_keys(self.analysis.is_none() && self.puzzles.is_pending());
    }
}

#[cfg(test)]
mod analysis_tests;
#[cfg(test)]
mod friend_tests;
#[cfg(test)]
mod puzzle_tests;
#[cfg(test)]
mod review_tests;
#[cfg(test)]
mod rule_tests;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
