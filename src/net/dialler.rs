//! The guest's end: it calls the host, and calls again whenever the connection is lost.

use std::{
    io::{self, ErrorKind},
    net::{TcpStream, ToSocketAddrs},
    thread,
    time::{Duration, Instant},
};

use super::{
    Invitation, Loss, News,
    channel::{Channel, Frames, Handshake, LARGEST_GREETING, SILENCE, VERSION},
    network::Switchboard,
};
use crate::text::system_message;

/// The pause before the next call doubles with each failure, from the first of these to the second.
const PAUSES: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(1)];

/// Runs until the switchboard is closed.
pub fn serve(invitation: &Invitation, switchboard: &Switchboard) {
    let mut pause = PAUSES[0];
    while switchboard.is_open() {
        match call(invitation, VERSION) {
            Ok(channel) => {
                switchboard.serve(channel);
                pause = PAUSES[0];
            }
            Err(loss) => switchboard.tell(News::Failed(loss)),
        }
        thread::sleep(pause);
        pause = PAUSES[1].min(2 * pause);
    }
}

pub fn call(invitation: &Invitation, version: u8) -> Result<Channel, Loss> {
    let stream =
        connect(&invitation.address).map_err(|error| Loss::Unreachable(system_message(&error)))?;
    Channel::set_timeouts(&stream)?;
    let mut handshake = Handshake::new(invitation.secret, false)?;
    handshake.greet(&stream, version)?;
    let (mut frames, asked) = (Frames::default(), Instant::now());
    let answer = loop {
        match frames.next(&stream, LARGEST_GREETING) {
            Ok(Some(frame)) => break frame,
            Ok(None) if asked.elapsed() < SILENCE => {}
            _ => return Err(Loss::NotAccepted),
        }
    };
    match handshake.hear(&answer).map_err(|_| Loss::NotAccepted)? {
        same if same == version => {
            let channel = handshake.finish(stream)?;
            channel.send("");
            Ok(channel)
        }
        other => Err(Loss::Version(other)),
    }
}

fn connect(address: &str) -> io::Result<TcpStream> {
    let mut stream = Err(ErrorKind::AddrNotAvailable.into());
    for address in address.to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, SILENCE));
    }
    stream
}
