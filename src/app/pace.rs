//! When things happen: the pause before the computer's move, the animations, and keys that come
//! faster than the reply. No key waits for any of it.

use std::{collections::VecDeque, time::Duration};

use crossterm::event::KeyCode;

use super::{Action, App, Input, keys, keys::Context};
use crate::game::{Cell, Turn};

/// A reply that came sooner would land unseen, in the same glance as the user's own move.
const PAUSE: Duration = Duration::from_millis(330);
const LANDING: Duration = Duration::from_millis(240);
const SWEEP: Duration = Duration::from_millis(600);
/// For each move of a line that is played out, as far as the longest time for a line allows.
const LINE_MOVE: Duration = Duration::from_millis(250);
const LONGEST_LINE: Duration = Duration::from_secs(2);
const FRAME: Duration = Duration::from_millis(30);
/// Two presses of Enter within this time are one.
const DOUBLE_PRESS: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub struct Pace {
    now: Duration,
    pause: Option<Pause>,
    /// When the computer's mark began to land, while it does.
    landing: Option<Duration>,
    /// When the winning line begins to be swept, until it has been.
    sweep: Option<Duration>,
    /// When a line began to be played out and how long that takes, while it does.
    playing_out: Option<(Duration, Duration)>,
    inputs: VecDeque<Input>,
    /// Until when keys wait for a puzzle or a verdict that is about to come.
    held_until: Option<Duration>,
    /// Until when an Enter that was meant for the board may still come.
    enter_until: Duration,
    /// Whether the user places marks with Enter.
    uses_enter: bool,
}

/// The start of the computer's turn.
#[derive(Debug)]
struct Pause {
    ends: Duration,
    /// Whether the reply may land before then.
    is_cut: bool,
    reply: Option<Turn>,
}

impl Pace {
    /// How far the computer's mark has landed, from 0 to 1; none once it has.
    pub fn landing(&self) -> Option<f32> {
        self.landing.map(|start| self.now.saturating_sub(start).div_duration_f32(LANDING))
    }

    /// How far the winning line has been swept, from 0 to 1; none once it has.
    pub fn sweep(&self) -> Option<f32> {
        self.sweep.map(|start| self.now.saturating_sub(start).div_duration_f32(SWEEP))
    }

    /// As much of a line as has been played out, which is at least its first move.
    pub fn played_out<'a>(&self, line: &'a [Cell]) -> &'a [Cell] {
        let Some((start, length)) = self.playing_out else { return line };
        let part = self.now.saturating_sub(start).div_duration_f32(length);
        &line[..line.len().min((part * line.len() as f32) as usize + 1)]
    }

    pub(super) fn start_playing_out(&mut self, moves: usize) {
        self.playing_out = Some((self.now, (LINE_MOVE * moves as u32).min(LONGEST_LINE)));
    }

    /// Returns the time that has passed.
    pub(super) fn advance(&mut self, now: Duration) -> Duration {
        self.landing.take_if(|start| now >= *start + LANDING);
        self.sweep.take_if(|start| now >= *start + SWEEP);
        self.playing_out.take_if(|(start, length)| now >= *start + *length);
        now.saturating_sub(std::mem::replace(&mut self.now, now))
    }

    pub(super) const fn now(&self) -> Duration {
        self.now
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        match &self.pause {
            _ if self.landing.is_some() || self.sweep.is_some() || self.playing_out.is_some() => {
                Some(self.now + FRAME)
            }
            Some(pause) if pause.reply.is_some() || !self.inputs.is_empty() => Some(pause.ends),
            _ => self.held_until.filter(|_| !self.inputs.is_empty()),
        }
    }

    pub(super) fn hold_keys(&mut self, is_pending: bool) {
        self.held_until = is_pending.then(|| self.held_until.unwrap_or(self.now + PAUSE));
    }

    pub(super) fn queue(&mut self, input: Input) {
        self.inputs.push_back(input);
    }

    /// The engine has a new job, which asks for a move or does not.
    pub(super) fn expect_reply(&mut self, expected: bool, animate: bool) {
        let pause = Pause { ends: self.now + PAUSE, is_cut: !animate, reply: None };
        self.pause = expected.then_some(pause);
    }

    pub(super) fn hold_reply(&mut self, turn: Turn) {
        if let Some(pause) = &mut self.pause {
            pause.reply = Some(turn);
        }
    }

    pub(super) fn holds_reply(&self) -> bool {
        self.pause.as_ref().is_some_and(|pause| pause.reply.is_some())
    }

    pub(super) fn take_due_reply(&mut self) -> Option<Turn> {
        let pause = self.pause.as_mut()?;
        if pause.is_cut || self.now >= pause.ends { pause.reply.take() } else { None }
    }

    pub(super) const fn start_landing(&mut self) {
        self.landing = Some(self.now);
    }

    /// The sweep follows any landing.
    pub(super) fn start_sweep(&mut self) {
        self.sweep = Some(self.landing.map_or(self.now, |start| start + LANDING));
    }

    /// The computer may end the game just as the user goes to place another mark.
    pub(super) fn guard_result(&mut self, is_over: bool) {
        if is_over && self.uses_enter {
            self.enter_until = self.now + DOUBLE_PRESS;
        }
    }

    fn is_in_pause(&self) -> bool {
        self.pause.as_ref().is_some_and(|pause| self.now < pause.ends)
    }
}

impl App {
    /// The next thing that the user did, once it has ended any pause and animation. A move that is
    /// made ahead of a quick reply waits for it, and for no longer than the pause.
    pub(super) fn next_input(&mut self) -> Option<Input> {
        let input = self.pace.inputs.front()?.clone();
        if self.pace.held_until.is_some_and(|until| self.pace.now < until) {
            return None;
        }
        let action = self.meaning_in_play(&input);
        if let Some(pause) = &mut self.pace.pause {
            pause.is_cut = true;
            self.settle();
        }
        self.pace.landing = None;
        self.pace.sweep = None;
        self.pace.playing_out = None;
        let needs_the_turn = matches!(
            action,
            Some(Action::Confirm | Action::Place(_) | Action::Digit(_) | Action::Tip)
        );
        if needs_the_turn && self.pace.is_in_pause() {
            return None;
        }
        self.pace.inputs.pop_front();
        // The reply has ended the game, and this key was meant for a board that has gone.
        let is_too_late = matches!(action, Some(Action::Confirm | Action::Arrow(..)))
            && self.context() == Context::GameOver;
        if is_too_late { self.next_input() } else { Some(input) }
    }

    fn meaning_in_play(&self, input: &Input) -> Option<Action> {
        match (self.context(), input) {
            (context @ (Context::Playing | Context::Prompt), &Input::Key(key)) => {
                keys::action(context, key)
            }
            (Context::Playing, &Input::Action(action)) => Some(action),
            _ => None,
        }
    }

    /// Enter both places a mark and starts the next game or takes a side, which a second press must not.
    pub(super) fn is_double_press(&mut self, key: KeyCode) -> bool {
        let context = self.context();
        let pace = &mut self.pace;
        match (key, context) {
            (
                KeyCode::Enter,
                Context::GameOver | Context::Challenged | Context::Sides | Context::Solved,
            ) => {
                return pace.now < pace.enter_until;
            }
            (
                KeyCode::Enter,
                Context::Playing | Context::Asked | Context::Puzzle | Context::Prompt,
            ) => {
                pace.enter_until = pace.now + DOUBLE_PRESS;
                pace.uses_enter = true;
            }
            (KeyCode::Char('1'..='9' | ' '), Context::Playing | Context::Puzzle) => {
                pace.enter_until = Duration::ZERO;
                pace.uses_enter = false;
            }
            _ => {}
        }
        false
    }
}
