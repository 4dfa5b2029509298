//! The GameOver state, with its review.

use super::{Action, Answer, App, Coach, Notice, Question, Screen, Session, TipState, Winner};
use crate::{
    engine::{Mistake, Review},
    game::{Game, Level, Player, Seat},
    puzzle::Happening,
    record::Record,
    settings::Setting,
};

/// A game that has ended.
#[derive(Debug)]
pub struct GameOver {
    pub session: Session,
    /// How many of its moves are on the board.
    pub shown: usize,
    /// The game as it stood then.
    pub position: Game,
    /// About that position.
    pub coach: Coach,
    /// None until the user starts to look back.
    pub review: Option<Review>,
    /// Whether the board was reached by a jump, to stand before a mistake.
    jumped: bool,
    /// Whether ↑ has yet to go to the mistake that matters most.
    is_first_jump: bool,
    /// A jump back that waits for the review to find a mistake.
    jump_pending: bool,
    /// The plies of the missed wins that have been made into puzzles.
    mined: Vec<usize>,
}

impl GameOver {
    pub(super) fn new(session: Session) -> Self {
        Self {
            shown: session.game().moves().len(),
            position: session.game().on_the_board(),
            session,
            coach: Coach::default(),
            review: None,
            jumped: false,
            is_first_jump: true,
            jump_pending: false,
            mined: Vec::new(),
        }
    }

    fn has_beaten_the_computer(&self) -> bool {
        let winner =
            self.session.game().outcome().map(|outcome| Winner::of(outcome, self.session.seats()));
        winner == Some(Winner::Player(Player::One)) && self.session.has_computer()
    }

    /// The level to offer, once the user has beaten the one below.
    pub fn next_level(&self) -> Option<Level> {
        match self.session.seats().opponent() {
            Seat::Computer(level) if self.has_beaten_the_computer() => {
                level.next_on(self.position.rules())
            }
            _ => None,
        }
    }

    /// The mistake to speak of: the move just shown, or the one about to be made.
    pub fn mistake(&self) -> Option<&Mistake> {
        let review = self.review.as_ref()?;
        let last = if self.jumped { None } else { self.shown.checked_sub(1) };
        last.and_then(|ply| review.mistake(ply)).or_else(|| review.mistake(self.shown))
    }

    /// The ply that the review is on: the mistake that was jumped to, or else the last one shown.
    pub const fn current_ply(&self) -> Option<usize> {
        if self.jumped { Some(self.shown) } else { self.shown.checked_sub(1) }
    }

    pub(super) fn is_being_reviewed(&self) -> bool {
        self.review.as_ref().is_some_and(|review| !review.is_complete)
    }

    /// What the user has asked the coach; or, with nothing asked, a puzzle to make.
    pub(super) fn job(&self) -> Option<(Question, &Game)> {
        match self.coach.question(self.session.shows_values) {
            Some(question) if !self.position.is_over() => Some((question, &self.position)),
            _ => {
                let Mistake { ply, better, .. } = self.missed_win()?;
                Some((Question::MissedWin(*ply, better.moves.clone()), self.session.game()))
            }
        }
    }

    /// The next that is to become a puzzle. A game from elsewhere may be anyone's.
    fn missed_win(&self) -> Option<&Mistake> {
        let (game, seats) = (self.session.game(), self.session.seats());
        let review = self.review.as_ref().filter(|_| self.session.is_own())?;
        review.mistakes.iter().find(|mistake| {
            mistake.better.verdict.is_win()
                && !mistake.played.verdict.is_win()
                && seats.of(game.turn_at(mistake.ply)) == Seat::Person
                && !self.mined.contains(&mistake.ply)
        })
    }

    pub(super) fn show(&mut self, ply: usize) {
        self.review.get_or_insert_default();
        self.position = self.session.game().truncated(ply);
        self.shown = self.position.moves().len();
        self.coach = Coach::default();
        self.jumped = false;
        self.jump_pending = false;
    }

    fn jump(&mut self, back: bool) {
        self.review.get_or_insert_default();
        let Some(review) = &self.review else { return };
        let mut plies = review.mistakes.iter().map(|mistake| mistake.ply);
        let target = match back {
            true if self.is_first_jump => self.first_mistake(review),
            true => plies.rfind(|&ply| ply < self.shown),
            false => plies.find(|&ply| ply > self.shown),
        };
        self.jump_pending = back && target.is_none();
        if let Some(ply) = target {
            self.show(ply);
            self.jumped = true;
            self.is_first_jump = false;
        }
    }

    /// The turning point; but someone who has beaten the computer learns more from their own worst
    /// move. None while the review may yet find it.
    fn first_mistake(&self, review: &Review) -> Option<usize> {
        let (game, seats) = (self.session.game(), self.session.seats());
        let worst = |is_wanted: &dyn Fn(&&Mistake) -> bool| {
            let mistakes = review.mistakes.iter().filter(is_wanted);
            mistakes.max_by(|a, b| a.cost().total_cmp(&b.cost())).map(|mistake| mistake.ply)
        };
        if self.has_beaten_the_computer() {
            let own = worst(&|mistake| seats.of(game.turn_at(mistake.ply)) == Seat::Person);
            if own.is_some() || !review.is_complete {
                return own;
            }
        }
        review.turning_point.or_else(|| worst(&|_| review.is_complete))
    }

    /// Nothing follows a winning move, so from there the coach looks at the position before it.
    fn step_off_the_end(&mut self) {
        self.review.get_or_insert_default();
        self.jump_pending = false;
        if self.position.is_over() {
            self.show(self.shown.saturating_sub(1));
        }
    }
}

impl App {
    pub(super) fn hear_after_game(&mut self, answer: Answer) {
        let Screen::GameOver(over) = &mut self.screen else { return };
        match answer {
            Answer::Review(review) => {
                over.review = Some(review);
                if over.jump_pending {
                    over.jump(true);
                }
            }
            Answer::MissedWin(ply, puzzle) => {
                over.mined.push(ply);
                if let Some(puzzle) = puzzle {
                    self.update_progress(Some(Happening::Found(puzzle)));
                }
            }
            answer => over.coach.hear(answer),
        }
    }

    pub(super) fn act_after_game(&mut self, action: Action) {
        let Screen::GameOver(over) = &mut self.screen else { return };
        match action {
            Action::Arrow(0, up) => over.jump(up > 0),
            Action::Arrow(step, _) | Action::Wheel(step) => {
                over.show(over.shown.saturating_add_signed(step))
            }
            Action::ShowPly(ply) => over.show(ply),
            Action::Tip => {
                over.step_off_the_end();
                if !over.position.is_over() {
                    over.coach.tip = TipState::Pending;
                }
            }
            Action::Values => {
                over.step_off_the_end();
                over.session.shows_values = !over.session.shows_values;
            }
            Action::Why => self.ask_why(),
            Action::PlayOn => {
                let mut game = over.position.clone();
                if game.is_over() && game.undo().is_none() {
                    self.notice = Some(Notice::NothingToUndo);
                    return;
                }
                let record = Record::new(game.on_the_board(), over.session.seats());
                self.begin(Record { practice: true, ..record }, None);
            }
            Action::NextLevel => {
                if let Some(level) = over.next_level() {
                    self.remember(Setting::Level(level));
                    self.new_game(self.rules(), Seat::Computer(level), self.next_clock());
                }
            }
            Action::Undo => {
                let has_run_out =
                    over.session.record().clocks.is_some_and(|clocks| clocks.has_run_out());
                self.change_game(Session::undo);
                if has_run_out {
                    self.notice.get_or_insert(Notice::ClocksGo);
                }
            }
            Action::NewGame => self.play_again(),
            Action::Menu => self.go_to_menu(),
            _ => {}
        }
    }
}
