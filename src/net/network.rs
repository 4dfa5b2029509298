//! Carries out the application's orders, and reports what the connections bring. No order waits.

use std::{
    collections::HashMap,
    io,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
    thread::{self, JoinHandle},
};

use rand::{TryRng, rngs::SysRng};

use super::{Binding, Invitation, Message, channel::Channel, dialler, invitation::Secret, lobby};
use crate::text::system_message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub u64);

/// `Host` and `Join` bring a ticket, which marks all the news that follows from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Host(u64),
    Join(u64, Invitation),
    Send(ConnectionId, Message),
    Close(ConnectionId),
    /// Close every connection, and stop listening or calling.
    Leave,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// Hosting or calling has begun. It brings a random number, and a host's invitations.
    Ready(u64, Vec<Invitation>),
    /// The other side has proved the secret.
    Connected(ConnectionId),
    Heard(ConnectionId, Message),
    Lost(ConnectionId, Loss),
    /// No connection came of an attempt.
    Failed(Loss),
}

/// Why there is no connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    /// It was closed, or fell silent.
    Dropped,
    /// Bytes came that the other side did not send.
    Garbled,
    /// In the system's words.
    Unreachable(String),
    CannotStart(String),
    /// The call was taken, but the greeting was not answered.
    NotAccepted,
    /// The other side has this one.
    Version(u8),
    /// The other side sent something that is no message.
    Nonsense,
    Flood,
    /// It sent a message that the rules do not allow.
    Lie,
    /// It says the same of us.
    Accused,
    Left,
    /// The guest has joined again from another window.
    Replaced,
}

impl Loss {
    /// Whether calling again may mend it.
    pub const fn may_heal(&self) -> bool {
        matches!(self, Self::Dropped | Self::Garbled | Self::Unreachable(_) | Self::NotAccepted)
    }
}

impl From<io::Error> for Loss {
    fn from(_: io::Error) -> Self {
        Self::Dropped
    }
}

impl From<snow::Error> for Loss {
    fn from(_: snow::Error) -> Self {
        Self::Garbled
    }
}

type Tell = Arc<dyn Fn(u64, News) + Send + Sync>;
type Channels = HashMap<ConnectionId, Arc<Channel>>;

/// What the threads of one hosting or joining share.
#[derive(Clone)]
pub struct Switchboard {
    ticket: u64,
    tell: Tell,
    /// None once it is closed.
    channels: Arc<Mutex<Option<Channels>>>,
}

impl Switchboard {
    fn with<T>(&self, work: impl FnOnce(&mut Channels) -> T) -> Option<T> {
        self.channels.lock().ok()?.as_mut().map(work)
    }

    pub fn is_open(&self) -> bool {
        self.with(|_| ()).is_some()
    }

    pub fn tell(&self, news: News) {
        (self.tell)(self.ticket, news);
    }

    /// Returns when the connection is lost.
    pub fn serve(&self, channel: Channel) {
        /// The friend's, and any that it has just given up.
        const MOST_CONNECTIONS: usize = 8;
        static IDS: AtomicU64 = AtomicU64::new(0);
        let (id, channel) = (ConnectionId(IDS.fetch_add(1, Ordering::Relaxed)), Arc::new(channel));
        let add = |all: &mut Channels| {
            all.len() < MOST_CONNECTIONS && all.insert(id, channel.clone()).is_none()
        };
        if self.with(add) == Some(true) {
            self.tell(News::Connected(id));
            let Err(loss) = channel.listen(|message| self.tell(News::Heard(id, message)));
            if !loss.may_heal() {
                channel.send(&Message::Bye(super::Goodbye::Broken).to_string());
            }
            self.with(|all| all.remove(&id));
            self.tell(News::Lost(id, loss));
        }
    }
}

/// Dropping it leaves.
pub struct Network {
    binding: Binding,
    tell: Tell,
    switchboard: Option<Switchboard>,
    lobby: Option<JoinHandle<()>>,
}

impl Network {
    /// It opens no socket until it is told to.
    pub fn new(binding: Binding, tell: impl Fn(u64, News) + Send + Sync + 'static) -> Self {
        Self { binding, tell: Arc::new(tell), switchboard: None, lobby: None }
    }

    pub fn obey(&mut self, order: Order) {
        let channel = |id| self.switchboard.as_ref()?.with(|all| all.get(&id).cloned())?;
        match order {
            Order::Host(ticket) => self.start(ticket, None),
            Order::Join(ticket, invitation) => self.start(ticket, Some(invitation)),
            Order::Send(id, message) if let Some(to) = channel(id) => to.send(&message.to_string()),
            Order::Close(id) if let Some(channel) = channel(id) => channel.close(),
            Order::Send(..) | Order::Close(_) => {}
            Order::Leave => self.leave(),
        }
    }

    fn start(&mut self, ticket: u64, invitation: Option<Invitation>) {
        self.leave();
        let channels = Arc::new(Mutex::new(Some(HashMap::new())));
        let switchboard = Switchboard { ticket, tell: self.tell.clone(), channels };
        if let Err(error) = self.spawn(switchboard.clone(), invitation) {
            switchboard.tell(News::Failed(Loss::CannotStart(system_message(&error))));
        }
        self.switchboard = Some(switchboard);
    }

    fn spawn(
        &mut self,
        switchboard: Switchboard,
        invitation: Option<Invitation>,
    ) -> io::Result<()> {
        let (random, thread) =
            (SysRng.try_next_u64().map_err(io::Error::other)?, thread::Builder::new());
        if let Some(invitation) = invitation {
            switchboard.tell(News::Ready(random, Vec::new()));
            thread.spawn(move || dialler::serve(&invitation, &switchboard))?;
        } else {
            let (listener, secret) = (self.binding.listen()?, Secret::fresh()?);
            switchboard.tell(News::Ready(random, lobby::invitations(&listener, secret)?));
            self.lobby = Some(thread.spawn(move || lobby::serve(&listener, secret, &switchboard))?);
        }
        Ok(())
    }

    fn leave(&mut self) {
        let channels = self.switchboard.take().and_then(|board| board.channels.lock().ok()?.take());
        channels.iter().flat_map(HashMap::values).for_each(|channel| channel.close());
        // The port must be free by the time that this returns.
        if let Some(lobby) = self.lobby.take() {
            lobby.thread().unpark();
            _ = lobby.join();
        }
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.leave();
    }
}
