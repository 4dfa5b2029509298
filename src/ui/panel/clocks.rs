//! The two clocks, side by side.

use std::time::Duration;

use ratatui::text::{Line, Span};

use crate::{
    app::{App, Session, TIME_TROUBLE, tick_of},
    game::Mark,
    ui::{Ui, board::badge},
};

/// Rounded up, so that it shows zero only once the time is gone.
fn reading(left: Duration) -> String {
    let tick = tick_of(left).as_nanos();
    let tenths = left.as_nanos().div_ceil(tick) * tick / 100_000_000;
    let (minutes, seconds) = (tenths / 600, tenths / 10 % 60);
    match minutes {
        _ if left <= TIME_TROUBLE => format!("0:{seconds:02}.{}", tenths % 10),
        60.. => format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60),
        _ => format!("{minutes}:{seconds:02}"),
    }
}

/// None in a game without clocks. The one that runs stands out.
pub fn clock_line(app: &App, session: &Session, Ui { theme, .. }: &Ui) -> Option<Line<'static>> {
    let clocks = session.record().clocks?;
    let clock = |mark| {
        let player = session.seats().player(mark);
        let left = clocks.left(player);
        let style = if left <= TIME_TROUBLE { theme.bad } else { theme.strong };
        let style = if app.ticking() == Some(player) { style.reversed() } else { style };
        [badge(mark, theme), Span::styled(format!(" {} ", reading(left)), style)]
    };
    let [x, o] = Mark::BOTH.map(clock);
    Some(x.into_iter().chain([Span::raw(" ")]).chain(o).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reading_is_rounded_up() {
        let readings =
            [0, 1, 9_950, 10_001, 299_500, 3_600_000].map(|ms| reading(Duration::from_millis(ms)));
        assert_eq!(readings, ["0:00.0", "0:00.1", "0:10.0", "0:11", "5:00", "1:00:00"]);
    }
}
