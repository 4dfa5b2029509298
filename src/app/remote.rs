//! A game with a friend on another machine. It goes through the usual states, and the session
//! follows the table that the two machines share.

use super::{Action, App, Effect, Field, Notice, Overlay, Screen, Session};
use crate::{
    game::{Cell, Names, Player, Seat},
    net::{Act, Invitation, News, Order, Peer, Proposal, Refusal, Status},
    record::Record,
};

#[derive(Debug)]
pub struct Link {
    ticket: u64,
    pub peer: Peer,
    /// A host's, with the one on show first; or the one that a guest was given.
    pub invitations: Vec<Invitation>,
    /// The session that shows the game, once it has begun.
    session: Option<u64>,
}

/// The lines of the box that `f` opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FriendChoice {
    Host,
    Join,
}

impl From<Refusal> for Notice {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Illegal(illegal) => Self::Refused(illegal.into()),
            Refusal::NotYourTurn => Self::FriendsTurn,
            Refusal::ChooseFirst => Self::ChooseFirst,
            Refusal::NothingToUndo => Self::NothingToUndo,
            Refusal::OutOfPlace => Self::AwaitingAnswer,
        }
    }
}

impl App {
    /// Whether the game on the screen is being played over the network, or may be again at any moment.
    pub fn is_linked(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.session.is_some() && !link.peer.has_ended())
    }

    /// What waits for an answer, and who proposed it.
    pub fn proposal(&self) -> Option<(Player, Proposal)> {
        self.link.as_ref().filter(|_| self.is_linked())?.peer.table.as_ref()?.proposal
    }

    /// The unfinished game with a friend that is on the screen; or else a new one, as the menu has it.
    pub fn game_to_host(&self) -> Record {
        match self.session().filter(|session| session.is_remote() && !session.game().is_over()) {
            Some(session) => session.record().clone(),
            None => {
                let mut record = self.fresh_record(self.rules(), Seat::Remote, self.next_clock());
                record.seats.names = Names([self.settings.names.0[0], None]);
                record
            }
        }
    }

    pub fn host(&mut self) {
        self.open_link(Peer::host(self.game_to_host()), None);
    }

    pub fn join(&mut self, invitation: Invitation) {
        self.open_link(Peer::guest(self.settings.names.0[0]), Some(invitation));
    }

    pub(super) fn join_by(&mut self, text: &str) {
        match text.parse() {
            Ok(invitation) => self.join(invitation),
            Err(error) => self.notice = Some(Notice::BadInvitation(error)),
        }
    }

    fn open_link(&mut self, peer: Peer, invitation: Option<Invitation>) {
        self.hang_up();
        self.sessions += 1;
        let (ticket, invitations) = (self.sessions, Vec::from_iter(invitation.clone()));
        let order = invitation.map_or(Order::Host(ticket), |given| Order::Join(ticket, given));
        self.effects.push(Effect::Net(order));
        self.link = Some(Link { ticket, peer, invitations, session: None });
        self.overlay = Some(Overlay::Connection);
    }

    pub(super) fn hang_up(&mut self) {
        let orders = self.link.take().map(|link| link.peer.leave());
        self.effects.extend(orders.into_iter().flatten().map(Effect::Net));
    }

    /// A link lasts only while its game is on the screen, or before that its box.
    pub(super) fn drop_unwanted_link(&mut self) {
        let is_wanted = match self.link.as_ref().and_then(|link| link.session) {
            Some(id) => self.session().is_some_and(|session| session.id() == id),
            None => matches!(self.overlay, Some(Overlay::Connection)),
        };
        if !is_wanted {
            self.hang_up();
        }
    }

    pub(super) fn take_news(&mut self, ticket: u64, news: News) {
        let before = self.proposal().zip(self.session().map(|session| session.game().clone()));
        let Some(link) = self.link.as_mut().filter(|link| link.ticket == ticket) else { return };
        if let News::Ready(_, invitations) = &news {
            link.invitations.extend_from_slice(invitations);
        }
        let was_connected = link.peer.status == Status::Connected;
        self.with_peer(|peer| peer.hear(news));
        let is_connected =
            self.link.as_ref().is_some_and(|link| link.peer.status == Status::Connected);
        if is_connected && !was_connected {
            self.overlay.take_if(|overlay| matches!(overlay, Overlay::Connection));
        }
        if let Some(((Player::One, _), game)) = before
            && is_connected
            && self.proposal().is_none()
            && self.session().is_some_and(|session| *session.game() == game)
        {
            self.notice = Some(Notice::Declined);
        }
    }

    pub(super) fn act_remotely(&mut self, act: Act) {
        if !self.is_linked() {
            self.notice = Some(Notice::NotConnected);
        } else if let Some(Err(refusal)) = self.with_peer(|peer| peer.act(act)) {
            self.notice = Some(refusal.into());
        }
    }

    fn with_peer<T>(&mut self, work: impl FnOnce(&mut Peer) -> T) -> Option<T> {
        let clocks = self.session().map(|session| session.record().clocks);
        let link = self.link.as_mut()?;
        if let (Some(table), Some(clocks), Some(_)) = (&mut link.peer.table, clocks, link.session) {
            table.record.clocks = clocks;
        }
        let result = work(&mut link.peer);
        self.effects.extend(link.peer.take_orders().into_iter().map(Effect::Net));
        if let Some(table) = link.peer.table.as_ref().filter(|_| link.peer.has_begun()) {
            let (record, has_session) = (table.record.clone(), link.session.is_some());
            self.follow(record, has_session);
            self.link.as_mut()?.session = self.session().map(Session::id);
        }
        Some(result)
    }

    fn follow(&mut self, record: Record, has_session: bool) {
        let is_the_game = |session: &&mut Session| match has_session {
            true => session.record().remote_id == record.remote_id,
            false => session.record().is_continued_by(&record),
        };
        let Some(session) = self.screen.session_mut().filter(is_the_game) else {
            self.overlay = None;
            self.begin(record.clone(), None);
            if !record.game.moves().is_empty() {
                self.change_game(|session| session.follow(record));
            }
            return;
        };
        if (session.game(), session.seats()) == (&record.game, record.seats) {
            session.set_clocks(record.clocks);
        } else {
            let unsent = session.record().unsent_move(&record).filter(|_| !has_session);
            self.change_game(|session| session.follow(record));
            if let Some(cell) = unsent {
                self.offer_unsent(cell);
            }
        }
    }

    /// It is not made again unasked, since it may have been taken back by consent.
    pub(super) fn offer_unsent(&mut self, cell: Cell) {
        if let Some(session) =
            self.screen.session_mut().filter(|session| session.game().check(cell).is_ok())
        {
            session.cursor = cell;
            self.notice = Some(Notice::Unsent(cell));
        }
    }

    /// Takes the keys that mean something else with a friend elsewhere, and says whether it did.
    pub(super) fn act_with_friend(&mut self, action: Action) -> bool {
        let is_over = match &self.screen {
            _ if self.overlay.is_some() || self.analysis.is_some() => return false,
            Screen::Playing(playing) if playing.session.is_remote() => false,
            Screen::GameOver(over) if over.session.is_remote() => true,
            _ => return false,
        };
        let asked = self.proposal().filter(|&(by, _)| by == Player::Two);
        let is_connected =
            self.link.as_ref().is_some_and(|link| link.peer.status == Status::Connected);
        match (action, asked) {
            (Action::NewGame, _) if !is_over => {}
            (Action::NewGame, _) if is_connected => {
                self.act_remotely(Act::Propose(Proposal::Rematch))
            }
            (Action::NewGame | Action::Connection, _) => {
                let again = Overlay::Friend(FriendChoice::Host);
                self.overlay = Some(if self.is_linked() { Overlay::Connection } else { again });
            }
            (Action::Agree, Some((_, proposal))) => self.act_remotely(Act::Accept(proposal)),
            (Action::Decline, Some((_, proposal))) => self.act_remotely(Act::Decline(proposal)),
            (Action::Undo | Action::PlayOn, _) if is_over => {}
            _ if is_over => return false,
            (Action::Undo, _) => self.act_remotely(Act::Propose(Proposal::Undo)),
            (Action::Draw, _) => self.act_remotely(Act::Propose(Proposal::Draw)),
            (Action::Tip | Action::Values | Action::Why | Action::Analysis, _) => {
                self.notice = Some(Notice::CoachIsOff);
            }
            (Action::Redo | Action::ChangeSides, _) => {}
            _ => return false,
        }
        true
    }

    pub(super) fn act_in_friend_box(&mut self, action: Action) {
        let Some(Overlay::Friend(selected)) = &mut self.overlay else { return };
        match (action, *selected) {
            (Action::Arrow(..) | Action::Wheel(_), FriendChoice::Host) => {
                *selected = FriendChoice::Join
            }
            (Action::Arrow(..) | Action::Wheel(_), FriendChoice::Join) => {
                *selected = FriendChoice::Host
            }
            (Action::Digit(1), _) | (Action::Confirm, FriendChoice::Host) => self.host(),
            (Action::Digit(2), _) | (Action::Confirm, FriendChoice::Join) => {
                self.overlay = Some(Overlay::Field(Field::Invitation, String::new()));
            }
            _ => {}
        }
    }

    pub(super) fn act_in_connection_box(&mut self, action: Action) {
        let Some(link) = &mut self.link else { return };
        let Some(invitation) = link.invitations.first() else { return };
        match action {
            Action::Confirm => {
                self.effects.push(Effect::Copy(invitation.to_string()));
                self.notice = Some(Notice::InvitationCopied);
            }
            Action::OtherAddress => link.invitations.rotate_left(1),
            _ => {}
        }
    }
}
