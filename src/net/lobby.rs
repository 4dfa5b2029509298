//! Where the host's connections wait until they prove the secret. One thread serves them all, and
//! none can hold up another.

use std::{
    collections::VecDeque,
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    thread,
    time::{Duration, Instant},
};

use super::{
    Invitation, Loss, News,
    channel::{Channel, Frames, Handshake, LARGEST_GREETING, SILENCE, VERSION},
    invitation::Secret,
    network::Switchboard,
};

const USUAL_PORT: u16 = 7433;
/// The one that has waited longest makes way for one more.
const MOST_WAITING: usize = 128;
const POLL: Duration = Duration::from_millis(20);

/// Where to listen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Binding {
    /// None for every IPv4 interface.
    pub address: Option<IpAddr>,
    /// None for the usual one, or any if that is taken.
    pub port: Option<u16>,
}

impl Binding {
    pub fn listen(self) -> io::Result<TcpListener> {
        let address = self.address.unwrap_or(Ipv4Addr::UNSPECIFIED.into());
        let ports = self.port.map_or([USUAL_PORT, 0], |port| [port; 2]);
        let listener = TcpListener::bind(&ports.map(|port| SocketAddr::new(address, port))[..])?;
        listener.set_nonblocking(true)?;
        Ok(listener)
    }
}

/// One for each address that reaches the listener, the likeliest to reach it from a home first.
pub fn invitations(listener: &TcpListener, secret: Secret) -> io::Result<Vec<Invitation>> {
    let bound = listener.local_addr()?;
    let mut addresses = vec![bound.ip()];
    if bound.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs()?
            .into_iter()
            .filter(|interface| interface.is_oper_up() || interface.is_loopback());
        addresses = interfaces.map(|interface| interface.ip()).collect();
        addresses.retain(|address| address.is_ipv4() == bound.is_ipv4());
    }
    addresses.sort_by_key(|address| match address {
        _ if address.is_loopback() => 3,
        IpAddr::V4(address) if address.octets().starts_with(&[192, 168]) => 0,
        IpAddr::V4(address) if address.octets().starts_with(&[10]) => 1,
        _ => 2,
    });
    if addresses.is_empty() {
        return Err(io::ErrorKind::AddrNotAvailable.into());
    }
    Ok(addresses
        .into_iter()
        .map(|address| Invitation::new((address, bound.port()).into(), secret))
        .collect())
}

enum Stage {
    Unknown(TcpStream),
    /// Anyone can replay a greeting, so the proof is the frame that follows it.
    Greeted(Box<Channel>),
}

struct Caller {
    stage: Stage,
    frames: Frames,
    since: Instant,
}

/// Runs until the switchboard is closed.
pub fn serve(listener: &TcpListener, secret: Secret, switchboard: &Switchboard) {
    let mut waiting = VecDeque::new();
    while switchboard.is_open() {
        for stream in listener.incoming().map_while(Result::ok).take(MOST_WAITING / 2) {
            if stream.set_nonblocking(true).is_ok() {
                let stage = Stage::Unknown(stream);
                waiting.push_back(Caller {
                    stage,
                    frames: Frames::default(),
                    since: Instant::now(),
                });
            }
        }
        let callers =
            waiting.into_iter().filter(|caller: &Caller| caller.since.elapsed() < SILENCE);
        waiting = callers.filter_map(|caller| caller.advance(secret, switchboard).ok()?).collect();
        while waiting.len() > MOST_WAITING {
            let is_unknown = |caller: &Caller| matches!(caller.stage, Stage::Unknown(_));
            waiting.remove(waiting.iter().position(is_unknown).unwrap_or(0));
        }
        thread::park_timeout(POLL);
    }
}

impl Caller {
    /// Itself, while it is to go on waiting. A stranger is sent nothing.
    fn advance(mut self, secret: Secret, switchboard: &Switchboard) -> Result<Option<Self>, Loss> {
        let stream = match &self.stage {
            Stage::Unknown(stream) => stream,
            Stage::Greeted(channel) => &channel.stream,
        };
        let Some(frame) = self.frames.next(stream, LARGEST_GREETING)? else {
            return Ok(Some(self));
        };
        match self.stage {
            Stage::Unknown(stream) => {
                let mut handshake = Handshake::new(secret, true)?;
                let version = handshake.hear(&frame)?;
                handshake.greet(&stream, VERSION)?;
                if version != VERSION {
                    switchboard.tell(News::Failed(Loss::Version(version)));
                    return Ok(None);
                }
                Ok(Some(Self { stage: Stage::Greeted(handshake.finish(stream)?.into()), ..self }))
            }
            Stage::Greeted(channel) => {
                channel.open(&frame)?;
                Channel::set_timeouts(&channel.stream)?;
                let switchboard = switchboard.clone();
                thread::Builder::new().spawn(move || switchboard.serve(*channel))?;
                Ok(None)
            }
        }
    }
}
