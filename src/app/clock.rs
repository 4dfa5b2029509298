//! The game's clocks, which time events run down.

use std::time::Duration;

use super::{App, Screen, Session};
use crate::{engine::Clock, game::Player, net::Act};

/// With less than this left, a clock shows tenths of a second.
pub const TIME_TROUBLE: Duration = Duration::from_secs(10);

/// The smallest change that a clock shows.
pub fn tick_of(left: Duration) -> Duration {
    Duration::from_millis(if left <= TIME_TROUBLE { 100 } else { 1_000 })
}

impl Session {
    /// What the side to move has to think in, if it is on the clock.
    pub(super) fn movers_clock(&self) -> Option<Clock> {
        let (clocks, player) = self.record().clocks.zip(self.record().on_the_clock())?;
        Some(Clock { left: clocks.left(player), increment: clocks.control.increment })
    }
}

impl App {
    /// Whose clock is running. A local game waits behind the analysis board, and the computer pays
    /// only for its thinking.
    pub fn ticking(&self) -> Option<Player> {
        let Screen::Playing(playing) = &self.screen else { return None };
        let runs = if playing.session.is_remote() {
            self.is_linked() && !self.link.as_ref().is_some_and(|link| link.peer.is_adjourned())
        } else {
            self.analysis.is_none() && playing.fault.is_none() && !self.pace.holds_reply()
        };
        if runs { playing.session.record().on_the_clock() } else { None }
    }

    /// How long until the running clock shows another time.
    pub(super) fn next_tick(&self) -> Option<Duration> {
        let left = self.session()?.record().clocks?.left(self.ticking()?);
        let before = left.checked_sub(Duration::from_nanos(1))?;
        Some(Duration::from_nanos((before.as_nanos() % tick_of(left).as_nanos()) as u64 + 1))
    }

    pub(super) fn pass_time(&mut self, now: Duration, was_suspended: bool) {
        let (ticking, elapsed) = (self.ticking(), self.pace.advance(now));
        let is_host =
            self.link.as_ref().filter(|_| self.is_linked()).map(|link| link.peer.is_host());
        let (Some(player), Some(session)) = (ticking, self.screen.session_mut()) else { return };
        // A suspended host could not have heard the guest's move, but can go on thinking.
        let is_excused = is_host.is_none_or(|is_host| is_host && player == Player::Two);
        if was_suspended && is_excused || !session.spend(player, elapsed).is_zero() {
            return;
        }
        match is_host {
            None => self.change_game(Session::lose_on_time),
            Some(true) => self.act_remotely(Act::Flag),
            Some(false) => {}
        }
    }
}
