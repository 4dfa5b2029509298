//! The three states, Menu → Playing → GameOver, and the transitions between them.
//!
//! [`App::update`] takes an event and returns effects for the loop to carry out. It does no I/O,
//! and knows the time only from events.

mod event;
mod game_over;
mod games;
pub mod keys;
mod menu;
mod notice;
mod pace;
mod playing;
mod prompt;
mod score;
mod session;

use std::time::Duration;

pub use event::{Action, Answer, Effect, Event, Input, Job, Question, Request, Stored};
pub use game_over::GameOver;
pub use games::{Games, LevelRecord};
pub use menu::{Menu, Row};
pub use notice::{Notice, Trouble, Warnings};
pub use pace::Pace;
pub use playing::{Playing, TipState};
pub use score::{Score, Winner};
pub use session::Session;

use crate::{
    game::{Game, Mark, Player, Rules, Seat, Seats},
    record::{Reading, Record},
    settings::{First, Settings},
    store::Origin,
};

/// The state that the game is in.
#[derive(Debug)]
pub enum Screen {
    Menu(Menu),
    Playing(Playing),
    GameOver(GameOver),
}

/// A box or a question that lies over a screen and takes its keys.
#[derive(Debug)]
pub enum Overlay {
    /// A move being typed.
    Prompt(String),
    Games(Games),
    Resigning,
}

/// Everything that is on the screen.
#[derive(Debug)]
pub struct App {
    pub screen: Screen,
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
    /// Whether the computer starts the next game, when the first move alternates.
    computer_next: bool,
    sessions: u64,
    /// The engine's current job; replies to any other are stale.
    job: Option<Job>,
    tickets: u64,
    effects: Vec<Effect>,
}

impl App {
    /// Starts in the menu.
    pub fn new(settings: Settings, rival: Option<String>) -> Self {
        Self {
            screen: Screen::Menu(Menu::new(settings.rules)),
            overlay: None,
            help: None,
            settings,
            shows_numbers: false,
            rival,
            notice: None,
            warnings: Warnings::default(),
            score: Score::default(),
            pace: Pace::default(),
            computer_next: false,
            sessions: 0,
            job: None,
            tickets: 0,
            effects: vec![Effect::Store(Request::FindUnfinished)],
        }
    }

    /// Shows a game from a file. Against the computer the user takes the side to move, and plays
    /// on even if the record ends in a resignation.
    pub fn open(&mut self, Reading { game, has_variations }: Reading, opponent: Seat) {
        self.effects.clear();
        let record = if opponent == Seat::Person {
            Record::new(game, Seats::FRIENDS)
        } else {
            let seats = Seats::against(opponent, game.to_move());
            Record { practice: true, ..Record::new(game.on_the_board(), seats) }
        };
        self.begin(record, None);
        self.notice = has_variations.then_some(Notice::MainLineOnly);
    }

    /// Takes one event, and returns what the loop must do about it.
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Time(now) => self.pace.advance(now),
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
        self.pace.wake_at()
    }

    /// The game on the screen.
    pub const fn session(&self) -> Option<&Session> {
        match &self.screen {
            Screen::Menu(_) => None,
            Screen::Playing(Playing { session, .. })
            | Screen::GameOver(GameOver { session, .. }) => Some(session),
        }
    }

    pub fn shows_values(&self) -> bool {
        self.session().is_some_and(|session| session.shows_values)
    }

    /// The rules of the game on the screen, or else of the next.
    pub fn rules(&self) -> Rules {
        self.session().map_or(self.settings.rules, |session| session.game().rules())
    }

    fn obey(&mut self, input: Input) {
        match input {
            Input::Key(key) if self.is_double_press(key) => {}
            Input::Key(key) => {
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
            Action::Numbers => self.shows_numbers = !self.shows_numbers,
            _ => match (&self.overlay, &self.screen) {
                (Some(Overlay::Prompt(_)), _) => self.act_in_prompt(action),
                (Some(Overlay::Games(_)), _) => self.act_in_games(action),
                (Some(Overlay::Resigning), _) => self.act_on_resigning(action),
                (None, Screen::Menu(_)) => self.act_in_menu(action),
                (None, Screen::Playing(_)) => self.act_in_play(action),
                (None, Screen::GameOver(_)) => self.act_after_game(action),
            },
        }
    }

    fn hear(&mut self, ticket: u64, answer: Answer) {
        let is_wanted = self.job.as_ref().is_some_and(|job| job.ticket == ticket);
        match (&mut self.screen, answer) {
            (_, Answer::RivalName(name)) => self.rival = Some(name),
            _ if !is_wanted => {}
            (Screen::GameOver(over), answer) => over.hear(answer),
            (_, answer) => self.hear_in_play(answer),
        }
    }

    /// Menu → Playing, or GameOver → Playing: a game with no move made.
    fn new_game(&mut self, rules: Rules, opponent: Seat) {
        let computer_starts = match self.settings.first {
            First::You => false,
            First::Computer => true,
            First::Alternate => self.computer_next,
        };
        let mark = if computer_starts && opponent != Seat::Person { Mark::O } else { Mark::X };
        self.begin(Record::new(Game::new(rules), Seats::against(opponent, mark)), None);
    }

    /// Another game like the one on the screen.
    fn play_again(&mut self) {
        if let Some(session) = self.session() {
            self.new_game(session.game().rules(), session.seats().opponent());
        }
    }

    /// Puts a game on the screen in place of any other.
    fn begin(&mut self, record: Record, origin: Option<Origin>) {
        if record.seats.opponent() != Seat::Person {
            self.computer_next = record.seats.mark(Player::One) == Mark::X;
        }
        self.score.begin(&record);
        self.sessions += 1;
        self.show(Session::new(self.sessions, record, origin));
    }

    /// Playing ⇄ GameOver: the state follows from the game.
    fn show(&mut self, session: Session) {
        self.screen = if session.game().is_over() {
            self.overlay = None;
            Screen::GameOver(GameOver::new(session))
        } else {
            Screen::Playing(Playing::new(session))
        };
    }

    /// Playing or GameOver → Menu.
    fn go_to_menu(&mut self) {
        self.screen = Screen::Menu(Menu::new(self.settings.rules));
        self.effects.push(Effect::Store(Request::FindUnfinished));
    }

    /// Brings the board, the score, the disk and the engine into line with the state.
    fn settle(&mut self) {
        if let Some(cell) = self.pace.take_due_reply() {
            self.land(cell);
        }
        if let Screen::Playing(Playing { session, .. })
        | Screen::GameOver(GameOver { session, .. }) = &mut self.screen
        {
            self.score.follow(session);
            self.effects.extend(session.take_save().map(Effect::Store));
        }
        self.keep_engine_on_task();
    }

    /// The engine's job follows from the state, so it can neither stall nor run on for a position
    /// that has gone.
    fn keep_engine_on_task(&mut self) {
        let question = match &self.screen {
            Screen::Menu(_) => None,
            Screen::Playing(playing) => playing.question(),
            Screen::GameOver(over) => over.question(),
        };
        let wanted = question
            .zip(self.session())
            .map(|(question, session)| (question, session.id(), session.game()));
        if wanted == self.job.as_ref().map(|job| (job.question, job.session, &job.game)) {
            return;
        }
        let (ticket, time) = (self.tickets + 1, self.settings.time);
        self.job = wanted.map(|(question, session, game)| Job {
            ticket,
            question,
            session,
            game: game.clone(),
            time,
        });
        self.tickets = ticket;
        self.pace.expect_reply(matches!(question, Some(Question::Move(_))), self.settings.animate);
        self.effects.push(Effect::Think(self.job.clone()));
    }
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
