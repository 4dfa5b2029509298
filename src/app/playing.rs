//! The Playing state.

use super::{
    Action, Answer, App, Coach, Field, Notice, Overlay, Question, Screen, Session, TipState,
    cursor::{keypad, moved_selection},
};
use crate::{
    game::{Cell, Duty, Mark, Turn},
    net::Act,
    protocol::RivalError,
    text::listed,
};

/// A game that has not ended.
#[derive(Debug)]
pub struct Playing {
    pub session: Session,
    pub coach: Coach,
    /// Why the computer has not moved.
    pub fault: Option<RivalError>,
    /// Which of [`Self::answers`] Enter would give.
    pub selected: usize,
}

impl Playing {
    pub(super) fn new(session: Session) -> Self {
        Self { session, coach: Coach::default(), fault: None, selected: 0 }
    }

    /// What the user may answer to an offer in Swap2: a side, or none to add two stones.
    pub fn answers(&self) -> &'static [Option<Mark>] {
        match self.session.persons_duty() {
            Some(Duty::Choose { may_add_two: true }) => &[Some(Mark::X), Some(Mark::O), None],
            Some(Duty::Choose { may_add_two: false }) => &[Some(Mark::X), Some(Mark::O)],
            Some(Duty::Place(_)) | None => &[],
        }
    }

    /// What the engine should be working on.
    pub(super) fn question(&self) -> Option<Question> {
        let session = &self.session;
        if session.is_computers_turn() {
            self.fault.is_none().then_some(Question::Move(session.seats().opponent()))
        } else {
            self.coach.question(session.shows_values)
        }
    }
}

impl App {
    pub(super) fn act_in_play(&mut self, action: Action) {
        let Screen::Playing(playing) = &mut self.screen else { return };
        let (answers, session) = (playing.answers(), &mut playing.session);
        let (cursor, size) = (session.cursor, session.game().rules().size());
        match action {
            Action::Arrow(step, _) | Action::Wheel(step) if !answers.is_empty() => {
                playing.selected = moved_selection(playing.selected, step, answers.len());
            }
            Action::Confirm if let Some(&answer) = answers.get(playing.selected) => {
                self.answer_offer(answer);
            }
            Action::Digit(digit @ 1..)
                if let Some(&answer) = answers.get(usize::from(digit) - 1) =>
            {
                self.answer_offer(answer);
            }
            Action::Arrow(right, up) => session.move_cursor(right, up),
            Action::Wheel(down) => session.move_cursor(0, -down),
            Action::Confirm if playing.fault.is_some() => playing.fault = None,
            Action::Confirm => self.place(cursor),
            Action::Place(cell) => self.place(cell),
            Action::Digit(digit) if let Some(cell) = keypad(size, digit) => self.place(cell),
            Action::ChangeSides | Action::Resign | Action::Draw | Action::Values
                if session.game().duty().is_some() =>
            {
                self.notice = Some(Notice::ChooseFirst)
            }
            Action::Prompt => self.overlay = Some(Overlay::Field(Field::Moves, String::new())),
            Action::Undo => self.change_game(Session::undo),
            Action::Redo => self.change_game(Session::redo),
            Action::Tip if session.is_computers_turn() => self.notice = Some(Notice::NotYourTurn),
            Action::Tip => {
                session.take_help();
                playing.coach.tip = TipState::Pending;
            }
            Action::Values => {
                session.take_help();
                session.shows_values = !session.shows_values;
            }
            Action::Why => self.ask_why(),
            Action::Resign => self.overlay = Some(Overlay::Resigning),
            Action::Draw if session.has_computer() => self.notice = Some(Notice::NoFriend),
            Action::Draw => self.overlay = Some(Overlay::Drawing),
            Action::ChangeSides if session.is_between_friends() => {
                self.notice = Some(Notice::NoComputer)
            }
            Action::ChangeSides => {
                self.spare_undone_moves();
                self.change_game(Session::change_sides);
            }
            Action::NewGame => self.play_again(),
            Action::Menu => self.go_to_menu(),
            _ => {}
        }
    }

    fn answer_offer(&mut self, side: Option<Mark>) {
        if self.session().is_some_and(Session::is_remote) {
            self.act_remotely(Act::Choose(side));
        } else {
            self.change_game(|session| session.answer_offer(side));
        }
    }

    /// The answer to whether to resign, or to agree a draw.
    pub(super) fn act_on_ending(&mut self, action: Action) {
        let (Action::Confirm | Action::Decline) = action else { return };
        match self.overlay.take() {
            _ if action == Action::Decline => {}
            _ if self.is_linked() => self.act_remotely(Act::Resign),
            question => {
                self.hang_up();
                self.spare_undone_moves();
                let is_draw = matches!(question, Some(Overlay::Drawing));
                self.change_game(if is_draw { Session::agree_draw } else { Session::resign });
            }
        }
    }

    /// Only the user's own move may replace undone ones. Anything else goes on in a new game, and
    /// leaves them in the old.
    fn spare_undone_moves(&mut self) {
        if let Some(record) = self.session().and_then(Session::branch) {
            self.begin(record, None);
        }
    }

    /// The user's move.
    pub(super) fn place(&mut self, cell: Cell) {
        match self.session().filter(|session| session.is_remote()) {
            Some(session) => self.act_remotely(Act::Move(session.game().moves().len(), cell)),
            None => self.change_game(|session| session.play(cell)),
        }
        if self.notice.is_none() {
            self.warnings.age();
        }
    }

    /// The computer's move. What the user was last told stays, unless it was to wait for this.
    pub(super) fn land(&mut self, turn: &Turn) {
        let told = self.notice.take().filter(|notice| *notice != Notice::NotYourTurn);
        self.change_game(|session| session.reply(turn));
        self.notice = told;
    }

    /// Changes the game, or shows why not. Whatever the coach said of the old position goes.
    pub(super) fn change_game(&mut self, change: impl FnOnce(&mut Session) -> Result<(), Notice>) {
        let Some(mut session) = self.session().cloned() else { return };
        self.notice = change(&mut session).err();
        if self.notice.is_none() {
            let has_landed = session.reply.as_ref().is_some_and(|turn| *turn != Turn::TakeX);
            if self.settings.animate && has_landed {
                self.pace.start_landing();
            }
            if self.settings.animate && session.game().winning_line().is_some() {
                self.pace.start_sweep();
            }
            self.pace.guard_result(session.game().is_over());
            self.show(session);
        }
    }

    pub(super) fn hear_in_play(&mut self, answer: Answer) {
        let Screen::Playing(playing) = &mut self.screen else { return };
        match answer {
            Answer::Move(Ok(turn)) => match playing.session.game().clone().take_turn(&turn) {
                Some(_) => self.pace.hold_reply(turn),
                None => playing.fault = Some(RivalError::Illegal(listed(turn.cells()))),
            },
            Answer::Move(Err(fault)) => playing.fault = Some(fault),
            answer => {
                if let Answer::Tip(tip) = &answer {
                    playing.session.cursor = tip.variation.first();
                }
                playing.coach.hear(answer);
            }
        }
    }
}
