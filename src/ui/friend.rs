//! The boxes and messages of a game with a friend on another machine.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::Style,
    text::Line,
    widgets::{Paragraph, StatefulWidget, Widget},
};

use super::{POINTER, Targets, Ui, Words, guidance::Message, popup::Popup, text::wrap};
use crate::{
    app::{Action, App, FriendChoice, Link, Overlay},
    game::{Mark, Player},
    i18n::say,
    net::{Loss, Status},
    record::Record,
};

/// An invitation fits on one line.
const COLUMNS: u16 = 66;
const NARROW: u16 = 50;

impl Words {
    fn loss(&self, loss: &Loss) -> String {
        let (id, detail) = match loss {
            Loss::Dropped | Loss::Garbled => ("loss-dropped", String::new()),
            Loss::Unreachable(cause) => ("loss-unreachable", cause.clone()),
            Loss::CannotStart(cause) => ("loss-cannot-start", cause.clone()),
            Loss::NotAccepted => ("loss-not-accepted", String::new()),
            Loss::Version(version) => ("loss-version", version.to_string()),
            Loss::Nonsense => ("loss-nonsense", String::new()),
            Loss::Flood => ("loss-flood", String::new()),
            Loss::Lie => ("loss-lie", String::new()),
            Loss::Accused => ("loss-accused", String::new()),
            Loss::Left => ("loss-left", String::new()),
            Loss::Replaced => ("loss-replaced", String::new()),
        };
        say!(self.language, id, detail = detail)
    }

    /// The board, any clock, and the user's side.
    fn terms(&self, Record { game, seats, clocks, .. }: &Record) -> String {
        let mut parts = vec![self.rules(game.rules())];
        parts.extend(clocks.map(|clocks| clocks.control.to_string()));
        parts.push(match game.moves().len() {
            0 if game.duty().is_some() => match seats.player(Mark::X) {
                Player::One => say!(self.language, "friend-you-open"),
                Player::Two => say!(self.language, "friend-opens"),
            },
            0 => say!(self.language, "friend-you-play", side = self.side(seats.mark(Player::One))),
            moves => say!(self.language, "friend-at-move", number = game.move_number(moves)),
        });
        parts.join(" · ")
    }
}

/// Why there is no connection, and what happens next.
fn status(link: &Link, Ui { theme, words }: &Ui) -> Message {
    let (language, peer) = (words.language, &link.peer);
    let (loss, next) = match &peer.status {
        Status::Connected => return (say!(language, "link-connected"), theme.good),
        Status::Waiting(None) if peer.is_host() => {
            return (say!(language, "link-waiting"), theme.accent);
        }
        Status::Waiting(None) => return (say!(language, "link-calling"), theme.accent),
        Status::Waiting(Some(loss)) if peer.has_ended() => return (words.loss(loss), theme.bad),
        Status::Lost(loss) if peer.has_ended() => (loss, "link-ended"),
        Status::Waiting(Some(loss)) if peer.is_host() => (loss, "link-waiting"),
        Status::Lost(loss) if peer.is_host() => (loss, "link-still-open"),
        Status::Waiting(Some(loss)) | Status::Lost(loss) => (loss, "link-trying"),
    };
    (words.join([words.loss(loss), say!(language, next)]), theme.bad)
}

/// What the message lines keep saying about the connection and about a proposal.
pub fn messages(app: &App, ui: &Ui) -> Vec<Message> {
    let Ui { theme, words } = ui;
    let is_covered = has_box(app) || app.analysis.is_some();
    let Some(session) = app.session().filter(|session| session.is_remote() && !is_covered) else {
        return Vec::new();
    };
    let connection = match &app.link {
        None if session.game().is_over() => None,
        None => Some((say!(words.language, "link-none"), theme.accent)),
        Some(link) => (link.peer.status != Status::Connected).then(|| status(link, ui)),
    };
    let proposal = app.proposal().map(|(by, proposal)| {
        let id = format!("proposal-{proposal}{}", if by == Player::One { ".own" } else { "" });
        (say!(words.language, id, name = words.player(session.seats(), Player::Two)), theme.accent)
    });
    connection.into_iter().chain(proposal).collect()
}

pub const fn has_box(app: &App) -> bool {
    matches!(app.overlay, Some(Overlay::Connection | Overlay::Friend(_)))
}

/// Where the connection serves, at a length that the window has room for.
fn reach(id: &str, body: Rect, Ui { theme, words }: &Ui) -> Message {
    (say!(words.language, if body.width < NARROW { "friend-reach.brief" } else { id }), theme.quiet)
}

/// Draws paragraphs in a box, as many as fit, and returns the place of each that does.
fn paragraphs(
    parts: &[Message],
    body: Rect,
    ui: &Ui,
    buffer: &mut Buffer,
    targets: &mut Targets,
) -> Vec<Rect> {
    let columns = Popup::place(body, Size::new(COLUMNS, 1))[1].width;
    let wrapped: Vec<Vec<Line>> = parts.iter().map(|(text, _)| wrap(text, columns)).collect();
    let rows = wrapped.iter().map(Vec::len).sum::<usize>() as u16;
    let [area, mut rest] = Popup::place(body, Size::new(columns, rows));
    Popup { title: &say!(ui.words.language, "friend.title"), ui }.render(area, buffer, targets);
    let (is_cramped, mut places) = (rest.height < rows, Vec::new());
    for (lines, (text, style)) in wrapped.into_iter().zip(parts) {
        let height = if is_cramped && text.is_empty() { 0 } else { lines.len() as u16 };
        // Half a sentence is worse than none.
        let place = Rect { height: if height <= rest.height { height } else { 0 }, ..rest };
        Paragraph::new(lines).style(*style).render(place, buffer);
        (rest.y, rest.height) = (place.bottom(), rest.height - place.height);
        places.push(place);
    }
    places
}

const GAP: Message = (String::new(), Style::new());

/// Host or join.
pub struct FriendBox<'a> {
    pub app: &'a App,
    pub selected: FriendChoice,
    pub ui: &'a Ui,
}

impl StatefulWidget for FriendBox<'_> {
    type State = Targets;

    fn render(self, body: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let (Ui { theme, words }, record) = (self.ui, self.app.game_to_host());
        let line = |choice, digit: u8, id: &str| {
            let is_selected = choice == self.selected;
            let (pointer, style) =
                if is_selected { (POINTER, theme.accent) } else { ("  ", theme.strong) };
            (format!("{pointer}{digit}  {}", say!(words.language, id)), style)
        };
        let host = if record.game.moves().is_empty() { "friend-host" } else { "friend-host-again" };
        let parts = [
            line(FriendChoice::Host, 1, host),
            line(FriendChoice::Join, 2, "friend-join"),
            GAP,
            match self.selected {
                FriendChoice::Host => (words.terms(&record), theme.plain),
                FriendChoice::Join => (say!(words.language, "friend-join.about"), theme.plain),
            },
            GAP,
            reach("friend-reach", body, self.ui),
        ];
        for (digit, place) in (1..=2).zip(paragraphs(&parts, body, self.ui, buffer, targets)) {
            targets.add(place, Action::Digit(digit));
        }
    }
}

/// A host's invitation, and how the connection stands.
pub struct ConnectionBox<'a> {
    pub link: &'a Link,
    pub ui: &'a Ui,
}

impl StatefulWidget for ConnectionBox<'_> {
    type State = Targets;

    fn render(self, body: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let (Self { link, ui }, Ui { theme, words }) = (&self, self.ui);
        let (language, mut parts) = (words.language, Vec::new());
        let invitation = link.invitations.first();
        match invitation {
            Some(invitation) if link.peer.is_host() => {
                parts.extend([(say!(language, "friend-send"), theme.plain), GAP]);
                parts.extend([(invitation.to_string(), theme.strong), GAP]);
            }
            Some(given) => {
                parts.push((say!(language, "friend-at", address = &given.address), theme.plain))
            }
            None => {}
        }
        parts.push(status(link, ui));
        let table = link.peer.table.as_ref().filter(|_| body.width >= NARROW);
        parts.extend(table.map(|table| (words.terms(&table.record), theme.plain)));
        let is_local = link.peer.is_host() && invitation.is_some_and(|shown| shown.is_local());
        let id = if is_local { "friend-local" } else { "friend-reach" };
        parts.extend([GAP, reach(id, body, ui)]);
        paragraphs(&parts, body, ui, buffer, targets);
        // Closing the box may stop the hosting, which a click to select its text must not.
        targets.cover(buffer.area);
    }
}
