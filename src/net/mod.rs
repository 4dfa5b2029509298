//! A game between two machines, over one direct connection.
//!
//! The [`Network`] has the sockets and their threads, and carries [`Message`]s. A [`Peer`] is pure:
//! it judges each message by the rules of the [`Table`], and keeps the two boards equal.

mod channel;
mod dialler;
mod invitation;
mod lobby;
mod message;
mod network;
mod peer;
mod table;

pub use invitation::{Invitation, ParseInvitationError};
pub use lobby::Binding;
pub use message::{Goodbye, Message};
pub use network::{ConnectionId, Loss, Network, News, Order};
pub use peer::{Peer, Status};
pub use table::{Act, Proposal, Refusal, Table};

#[cfg(test)]
pub mod peer_tests;
#[cfg(test)]
mod tests;
