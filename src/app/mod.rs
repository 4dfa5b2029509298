//! The three states, Menu → Playing → GameOver, and the transitions between them.
//!
//! [`App::update`] takes an event and returns effects for the loop to carry out. It does no I/O.

mod event;
mod game_over;
mod games;
pub mod keys;
mod menu;
mod notice;
mod playing;
mod prompt;
mod score;
mod session;

pub use event::{Action, Answer, Effect, Event, Job, Question, Request, Stored};
pub use game_over::GameOver;
pub use games::Games;
pub use menu::{Menu, Row};
pub use notice::{Notice, Trouble, Warnings};
pub use playing::{Playing, TipState};
pub use score::{Score, Winner};
pub use session::Session;

use crate::{
    game::{Game, Mark, Rules},
    record::{Opponent, Record},
    store::{First, Origin, Settings},
};

/// The state that the game is in.
#[derive(Debug)]
pub enum Screen {
    /// Choosing what to play.
    Menu(Menu),
    /// A game that has not ended.
    Playing(Playing),
    /// A game that has, and its review.
    GameOver(GameOver),
}

/// A box that lies over a screen and takes its keys.
#[derive(Debug)]
pub enum Overlay {
    /// A move being typed.
    Prompt(String),
    /// The list of past games.
    Games(Games),
}

/// Everything that is on the screen.
#[derive(Debug)]
pub struct App {
    /// The current state.
    pub screen: Screen,
    /// The open box, if any.
    pub overlay: Option<Overlay>,
    /// Whether the help lies over everything else.
    pub help: bool,
    /// The menu's choices.
    pub settings: Settings,
    /// The name of the engine given with `--opponent`.
    pub rival: Option<String>,
    /// The answer to the last key, until the next.
    pub notice: Option<Notice>,
    /// What is wrong with storage.
    pub warnings: Warnings,
    /// The results of earlier games.
    score: Score,
    /// Whether the computer starts the next game, when the first move alternates.
    computer_next: bool,
    sessions: u64,
    /// The engine's current job; replies to any other are stale.
    job: Option<Job>,
    tickets: u64,
    effects: Vec<Effect>,
}

impl App {
    /// The menu.
    pub fn new(settings: Settings, rival: Option<String>) -> Self {
        Self {
            screen: Screen::Menu(Menu::default()),
            overlay: None,
            help: false,
            settings,
            rival,
            notice: None,
            warnings: Warnings::default(),
            score: Score::default(),
            computer_next: false,
            sessions: 0,
            job: None,
            tickets: 0,
            effects: vec![Effect::Store(Request::FindUnfinished)],
        }
    }

    /// Shows a game from another program's file, for two players.
    pub fn open(&mut self, game: Game) {
        self.effects.clear();
        self.begin(Record { game, opponent: Opponent::Friend }, None);
    }

    /// Takes one event, and returns what the loop must do about it.
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Start => {}
            Event::Key(key) => {
                keys::action(self.context(), key).into_iter().for_each(|action| self.act(action))
            }
            Event::Action(action) => self.act(action),
            Event::Paste(text) => self.paste(&text),
            Event::Answer(ticket, answer)
                if self.job.as_ref().is_some_and(|job| job.ticket == ticket) =>
            {
                self.hear(answer)
            }
            Event::Answer(..) => {}
            Event::Stored(news) => self.take_stored(news),
        }
        self.save_if_changed();
        self.keep_engine_on_task();
        std::mem::take(&mut self.effects)
    }

    /// The game on the screen.
    pub const fn session(&self) -> Option<&Session> {
        match &self.screen {
            Screen::Menu(_) => None,
            Screen::Playing(Playing { session, .. })
            | Screen::GameOver(GameOver { session, .. }) => Some(session),
        }
    }

    /// The rules of the game on the screen, or else of the next.
    pub fn rules(&self) -> Rules {
        self.session().map_or(self.settings.rules, |session| session.game().rules())
    }

    /// The score with the game on the screen. It is worked out and not counted up, so a result
    /// cannot count twice, and goes when its last move is taken back.
    pub fn score(&self) -> Score {
        self.session().map_or(self.score, |session| self.score.with(session))
    }

    fn act(&mut self, action: Action) {
        self.notice = None;
        match action {
            Action::Quit => self.effects.push(Effect::Quit),
            Action::Help => self.help = !self.help,
            Action::Close if self.help => self.help = false,
            _ if self.help => {}
            Action::Close => self.overlay = None,
            _ => match (&self.overlay, &self.screen) {
                (Some(Overlay::Prompt(_)), _) => self.act_in_prompt(action),
                (Some(Overlay::Games(_)), _) => self.act_in_games(action),
                (None, Screen::Menu(_)) => self.act_in_menu(action),
                (None, Screen::Playing(_)) => self.act_in_play(action),
                (None, Screen::GameOver(_)) => self.act_after_game(action),
            },
        }
    }

    fn hear(&mut self, answer: Answer) {
        match (&mut self.screen, answer) {
            (Screen::GameOver(over), Answer::Review(review)) => over.take_review(review),
            (Screen::Playing(_), answer) => self.hear_in_play(answer),
            _ => {}
        }
    }

    /// Menu → Playing, or GameOver → Playing: a game with no move made.
    fn new_game(&mut self, rules: Rules, against: impl FnOnce(Mark) -> Opponent) {
        let computer_starts = match self.settings.first {
            First::You => false,
            First::Computer => true,
            First::Alternate => self.computer_next,
        };
        let opponent = against(if computer_starts { Mark::X } else { Mark::O });
        self.begin(Record { game: Game::new(rules), opponent }, None);
    }

    /// Another game like the one on the screen.
    fn play_again(&mut self) {
        if let Some(opponent) = self.session().map(Session::opponent) {
            self.new_game(self.rules(), |mark| opponent.playing(mark));
        }
    }

    /// Puts a game on the screen in place of any other.
    fn begin(&mut self, record: Record, origin: Option<Origin>) {
        if let Some(mark) = record.opponent.mark() {
            self.computer_next = mark == Mark::O;
        }
        self.score = self.score().before(&record);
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
        self.score = self.score();
        self.screen = Screen::Menu(Menu::default());
        self.effects.push(Effect::Store(Request::FindUnfinished));
    }

    fn save_if_changed(&mut self) {
        if let Screen::Playing(Playing { session, .. })
        | Screen::GameOver(GameOver { session, .. }) = &mut self.screen
        {
            self.effects.extend(session.take_save().map(Effect::Store));
        }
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
        let ticket = self.tickets + 1;
        self.job = wanted.map(|(question, session, game)| Job {
            ticket,
            question,
            session,
            game: game.clone(),
        });
        self.tickets = ticket;
        self.effects.push(Effect::Think(self.job.clone()));
    }
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
