//! Keeps two tables equal, over connections that come and go.
//!
//! The host puts every act of either side into one numbered log, and sends each entry to the guest,
//! who judges it again. The guest shows its own acts at once, and sends them until they come back
//! as entries. An act that crosses one of the host's on the wire may no longer fit, and then does
//! nothing on either side. Any other act that does not fit is a lie.

use std::{collections::VecDeque, time::Duration};

use super::{Act, ConnectionId, Goodbye, Loss, Message, News, Order, Refusal, Table};
use crate::{
    game::{Name, Player},
    record::Record,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The friend has not come yet, for this reason if there is one.
    Waiting(Option<Loss>),
    Connected,
    Lost(Loss),
}

#[derive(Debug, Default)]
struct Host {
    /// Each with its player, as the guest sees them.
    log: Vec<(Player, Act)>,
    /// The guest's window.
    visit: Option<u64>,
    /// How many of its acts are in the log.
    serial: usize,
}

#[derive(Debug)]
struct Guest {
    visit: u64,
    name: Option<Name>,
    /// The table after so many entries.
    confirmed: Option<(Table, usize)>,
    /// How many of its acts have come back.
    serial: usize,
    /// The others, each with the entries that were known when it was made.
    pending: VecDeque<(usize, Act)>,
}

#[derive(Debug)]
enum Role {
    Host(Host),
    Guest(Box<Guest>),
}

#[derive(Debug)]
pub struct Peer {
    /// What this machine shows; for a guest, none until the host has sent it.
    pub table: Option<Table>,
    pub status: Status,
    role: Role,
    connection: Option<ConnectionId>,
    orders: Vec<Order>,
}

impl Peer {
    pub fn host(record: Record) -> Self {
        Self::new(Some(Table { record, proposal: None }), Role::Host(Host::default()))
    }

    pub fn guest(name: Option<Name>) -> Self {
        let guest = Guest { visit: 0, name, confirmed: None, serial: 0, pending: VecDeque::new() };
        Self::new(None, Role::Guest(guest.into()))
    }

    const fn new(table: Option<Table>, role: Role) -> Self {
        Self { table, status: Status::Waiting(None), role, connection: None, orders: Vec::new() }
    }

    pub const fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(_))
    }

    /// Whether the two have met, so that the game is on.
    pub const fn has_begun(&self) -> bool {
        !matches!(self.status, Status::Waiting(_))
    }

    /// Whether nothing more can come. A host always listens for another try.
    pub const fn has_ended(&self) -> bool {
        match &self.status {
            Status::Waiting(Some(Loss::CannotStart(_))) => true,
            Status::Waiting(Some(loss)) | Status::Lost(loss) => !self.is_host() && !loss.may_heal(),
            Status::Waiting(None) | Status::Connected => false,
        }
    }

    /// Whether the connection was ended on purpose, and did not just drop.
    pub const fn is_adjourned(&self) -> bool {
        matches!(&self.status, Status::Lost(loss) if !loss.may_heal())
    }

    pub fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.orders)
    }

    /// An act of this machine's player.
    pub fn act(&mut self, act: Act) -> Result<(), Refusal> {
        self.table.as_mut().ok_or(Refusal::OutOfPlace)?.apply(Player::One, act)?;
        match &mut self.role {
            Role::Host(_) => self.enter(Player::Two, act),
            Role::Guest(guest) => {
                let known = guest.confirmed.as_ref().map_or(0, |&(_, known)| known);
                let serial = guest.serial + guest.pending.len();
                guest.pending.push_back((known, act));
                self.send(Message::Ask { serial, known, act });
            }
        }
        Ok(())
    }

    pub fn leave(mut self) -> Vec<Order> {
        self.send(Message::Bye(Goodbye::Left));
        self.orders.push(Order::Leave);
        self.orders
    }

    pub fn hear(&mut self, news: News) {
        match news {
            _ if self.has_ended() => {}
            News::Ready(random, _) => match (&mut self.role, &mut self.table) {
                (Role::Guest(guest), _) => guest.visit = random,
                (Role::Host(_), Some(table)) => _ = table.record.remote_id.get_or_insert(random),
                (Role::Host(_), None) => {}
            },
            News::Connected(id) => self.greet(id),
            News::Heard(id, Message::Hello { visit, known, name }) if self.is_host() => {
                self.welcome(id, visit, known, name);
            }
            News::Heard(id, message) if self.connection == Some(id) => {
                if let Err(loss) = self.obey(message) {
                    if loss == Loss::Lie {
                        self.send(Message::Bye(Goodbye::Broken));
                    }
                    self.lose(loss);
                }
            }
            News::Heard(id, _) => self.orders.push(Order::Close(id)),
            News::Lost(id, loss) if self.connection == Some(id) => self.lose(loss),
            News::Lost(_, loss) if self.connection.is_none() && !loss.may_heal() => self.lose(loss),
            // A host that has accepted the invitation once is only out of reach.
            News::Failed(Loss::NotAccepted) if self.has_begun() => self.lose(Loss::Dropped),
            News::Failed(loss) if self.connection.is_none() => self.lose(loss),
            News::Lost(..) | News::Failed(_) => {}
        }
    }

    fn send(&mut self, message: Message) {
        self.orders.extend(self.connection.map(|id| Order::Send(id, message)));
    }

    fn lose(&mut self, loss: Loss) {
        self.orders.extend(self.connection.take().map(Order::Close));
        self.status =
            if self.has_begun() { Status::Lost(loss) } else { Status::Waiting(Some(loss)) };
        if self.has_ended() {
            self.orders.push(Order::Leave);
        }
    }

    fn obey(&mut self, message: Message) -> Result<(), Loss> {
        match (message, &mut self.role) {
            (Message::Bye(Goodbye::Left), _) => Err(Loss::Left),
            (Message::Bye(Goodbye::Broken), _) => Err(Loss::Accused),
            (Message::Bye(Goodbye::Replaced), Role::Guest(_)) => Err(Loss::Replaced),
            (Message::Ask { serial, known, act }, Role::Host(_)) => {
                self.take_ask(serial, known, act)
            }
            (Message::Start(known, table), Role::Guest(guest)) if guest.confirmed.is_none() => {
                guest.confirmed = Some((*table, known));
                self.table = guest.shown();
                Ok(())
            }
            (Message::InStep(left), Role::Guest(guest)) => {
                set_clocks(&mut guest.confirmed.as_mut().ok_or(Loss::Lie)?.0, left);
                (self.table, self.status) = (guest.shown(), Status::Connected);
                Ok(())
            }
            (Message::Did(by, act, left), Role::Guest(guest)) => {
                guest.confirm(by, act, left).ok_or(Loss::Lie)?;
                self.table = guest.shown();
                Ok(())
            }
            _ => Err(Loss::Lie),
        }
    }
}

/// The host's part.
impl Peer {
    /// The guest's, then its own.
    fn clocks(&self) -> [Duration; 2] {
        let clocks = self.table.as_ref().and_then(|table| table.record.clocks);
        Player::BOTH
            .map(|player| clocks.map_or(Duration::ZERO, |clocks| clocks.left(player.other())))
    }

    fn enter(&mut self, by: Player, act: Act) {
        if let Role::Host(host) = &mut self.role {
            host.log.push((by, act));
            self.send(Message::Did(by, act, self.clocks()));
        }
    }

    /// The newest window takes the seat, and an older one that calls again is told so.
    fn welcome(&mut self, id: ConnectionId, visit: u64, known: Option<usize>, name: Option<Name>) {
        let clocks = self.clocks();
        let (Role::Host(host), Some(table)) = (&mut self.role, &mut self.table) else { return };
        let is_back = host.visit == Some(visit);
        let dismiss = |id, why| [Order::Send(id, Message::Bye(why)), Order::Close(id)];
        if known.is_some() && !is_back {
            return self.orders.extend(dismiss(id, Goodbye::Replaced));
        }
        if self.connection == Some(id) || known.is_some_and(|known| known > host.log.len()) {
            self.orders.extend(dismiss(id, Goodbye::Broken));
            return self.lose(Loss::Lie);
        }
        match self.connection.replace(id) {
            Some(old) if is_back => self.orders.push(Order::Close(old)),
            Some(old) => self.orders.extend(dismiss(old, Goodbye::Replaced)),
            None => {}
        }
        let answer = if let Some(known) = known {
            host.log[known..].iter().map(|&(by, act)| Message::Did(by, act, clocks)).collect()
        } else {
            (host.visit, host.serial) = (Some(visit), 0);
            let name = name.or(table.record.seats.name(Player::Two));
            table.record.seats.names.0[Player::Two as usize] = name;
            vec![Message::Start(host.log.len(), table.turned().into())]
        };
        answer.into_iter().chain([Message::InStep(clocks)]).for_each(|message| self.send(message));
        self.status = Status::Connected;
    }

    fn take_ask(&mut self, serial: usize, known: usize, act: Act) -> Result<(), Loss> {
        let (Role::Host(host), Some(table)) = (&mut self.role, &mut self.table) else {
            return Ok(());
        };
        if serial < host.serial {
            return Ok(());
        }
        let unseen = host.log.get(known..).filter(|_| serial == host.serial).ok_or(Loss::Lie)?;
        let has_crossed = unseen.iter().any(|&(by, _)| by == Player::Two);
        if act == Act::Flag || table.apply(Player::Two, act).is_err() && !has_crossed {
            return Err(Loss::Lie);
        }
        host.serial += 1;
        self.enter(Player::One, act);
        Ok(())
    }
}

/// The guest's part.
impl Peer {
    fn greet(&mut self, id: ConnectionId) {
        let Role::Guest(guest) = &self.role else { return };
        let known = guest.confirmed.as_ref().map(|&(_, known)| known);
        let hello = Message::Hello { visit: guest.visit, known, name: guest.name };
        let asks = (guest.serial..).zip(&guest.pending);
        let asks = asks.map(|(serial, &(known, act))| Message::Ask { serial, known, act });
        self.orders.extend([hello].into_iter().chain(asks).map(|message| Order::Send(id, message)));
        self.connection = Some(id);
    }
}

impl Guest {
    /// None if the entry is a lie.
    fn confirm(&mut self, by: Player, act: Act, left: [Duration; 2]) -> Option<()> {
        let (table, known) = self.confirmed.as_mut()?;
        if by == Player::One {
            self.pending.pop_front_if(|(_, asked)| *asked == act)?;
            self.serial += 1;
            _ = table.apply(by, act);
        } else {
            table.apply(by, act).ok()?;
        }
        set_clocks(table, left);
        *known += 1;
        Some(())
    }

    fn shown(&self) -> Option<Table> {
        let mut table = self.confirmed.clone()?.0;
        self.pending.iter().for_each(|&(_, act)| _ = table.apply(Player::One, act));
        Some(table)
    }
}

fn set_clocks(table: &mut Table, left: [Duration; 2]) {
    if let Some(clocks) = &mut table.record.clocks {
        Player::BOTH.into_iter().zip(left).for_each(|(player, left)| clocks.set(player, left));
    }
}
