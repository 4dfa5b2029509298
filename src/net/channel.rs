//! One encrypted connection. The Noise protocol does all the cryptography: with the invitation's
//! secret as its pre-shared key, nobody without that can finish the handshake or read a byte.
//!
//! A frame is its length in two bytes, then a Noise message. The handshake's two messages each carry
//! the version, and that stays so in every later one.

use std::{
    io::{ErrorKind, Read, Write},
    net::{Shutdown, TcpStream},
    sync::Mutex,
    time::{Duration, Instant},
};

use snow::{Builder, HandshakeState, TransportState};

use super::{Loss, Message, invitation::Secret};

pub const VERSION: u8 = 1;
const PATTERN: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
/// It holds a whole game on the largest board, with room to spare.
pub const LARGEST_FRAME: usize = 16 << 10;
/// For the frames of someone who has yet to show that they know the secret.
pub const LARGEST_GREETING: usize = 128;
pub const MOST_FRAMES_A_SECOND: u32 = 1_000;
const TAG: usize = 16;

/// An empty message is sent this often.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// With nothing heard for so long, the connection is lost.
pub const SILENCE: Duration = Duration::from_secs(4);
/// How long a read blocks.
const TICK: Duration = Duration::from_millis(100);
/// A write that must wait means that the other side has long stopped reading.
const WRITE_TIME: Duration = Duration::from_millis(1);

/// Gathers frames from a stream that may deliver them in any pieces.
#[derive(Default)]
pub struct Frames(Vec<u8>);

impl Frames {
    /// None if the stream has no more for now. It never reads past the frame.
    pub fn next(
        &mut self,
        mut stream: &TcpStream,
        largest: usize,
    ) -> Result<Option<Vec<u8>>, Loss> {
        let started = Instant::now();
        while started.elapsed() < TICK {
            let length =
                self.0.first_chunk().map(|&length| usize::from(u16::from_be_bytes(length)));
            if length.is_some_and(|length| length > largest) {
                return Err(Loss::Garbled);
            }
            let mut piece = vec![0; 2 + length.unwrap_or(0) - self.0.len()];
            if piece.is_empty() {
                return Ok(Some(std::mem::take(&mut self.0).split_off(2)));
            }
            match stream.read(&mut piece).map_err(|error| error.kind()) {
                Ok(read @ 1..) => self.0.extend(&piece[..read]),
                Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => break,
                Ok(0) | Err(_) => return Err(Loss::Dropped),
            }
        }
        Ok(None)
    }
}

fn write_frame(
    mut stream: &TcpStream,
    seal: impl FnOnce(&mut [u8]) -> Result<usize, snow::Error>,
) -> Result<(), Loss> {
    let mut frame = [0; 2 + LARGEST_FRAME];
    let length = seal(&mut frame[2..])?;
    frame[..2].copy_from_slice(&(length as u16).to_be_bytes());
    Ok(stream.write_all(&frame[..2 + length])?)
}

pub struct Handshake(HandshakeState);

impl Handshake {
    pub fn new(secret: Secret, is_host: bool) -> Result<Self, Loss> {
        let key = secret.key();
        let builder = Builder::new(PATTERN.parse()?).prologue(b"tictactoe")?.psk(0, &key)?;
        Ok(Self(if is_host { builder.build_responder() } else { builder.build_initiator() }?))
    }

    pub fn greet(&mut self, stream: &TcpStream, version: u8) -> Result<(), Loss> {
        write_frame(stream, |frame| self.0.write_message(&[version], frame))
    }

    /// The other side's version.
    pub fn hear(&mut self, frame: &[u8]) -> Result<u8, Loss> {
        let mut version = [0; LARGEST_GREETING];
        self.0.read_message(frame, &mut version)?;
        Ok(version[0])
    }

    pub fn finish(self, stream: TcpStream) -> Result<Channel, Loss> {
        stream.set_nodelay(true)?;
        Ok(Channel { stream, noise: Mutex::new(self.0.into_transport_mode()?) })
    }
}

/// One thread listens, and any may send.
pub struct Channel {
    pub stream: TcpStream,
    noise: Mutex<TransportState>,
}

impl Channel {
    pub fn set_timeouts(stream: &TcpStream) -> Result<(), Loss> {
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(TICK))?;
        Ok(stream.set_write_timeout(Some(WRITE_TIME))?)
    }

    /// It never waits. A failure closes the connection, which the listening thread then reports.
    pub fn send(&self, text: &str) {
        let sent = self.noise.lock().map(|mut noise| {
            write_frame(&self.stream, |frame| noise.write_message(text.as_bytes(), frame))
        });
        if !matches!(sent, Ok(Ok(()))) {
            self.close();
        }
    }

    pub fn close(&self) {
        _ = self.stream.shutdown(Shutdown::Both);
    }

    pub fn open(&self, frame: &[u8]) -> Result<Vec<u8>, Loss> {
        let mut text = vec![0; frame.len().saturating_sub(TAG)];
        self.noise.lock().map_err(|_| Loss::Dropped)?.read_message(frame, &mut text)?;
        Ok(text)
    }

    /// Passes messages on and keeps the heartbeat, until the connection is lost.
    pub fn listen(&self, mut tell: impl FnMut(Message)) -> Result<!, Loss> {
        let (mut frames, mut count) = (Frames::default(), 0);
        let (mut heard, mut beaten) = (Instant::now(), Instant::now());
        while heard.elapsed() < SILENCE {
            if beaten.elapsed() >= HEARTBEAT {
                self.send("");
                (beaten, count) = (Instant::now(), 0);
            }
            let Some(frame) = frames.next(&self.stream, LARGEST_FRAME)? else { continue };
            let text = self.open(&frame)?;
            (heard, count) = (Instant::now(), count + 1);
            if count > MOST_FRAMES_A_SECOND {
                return Err(Loss::Flood);
            }
            if !text.is_empty() {
                tell(str::from_utf8(&text).ok().and_then(Message::parse).ok_or(Loss::Nonsense)?);
            }
        }
        Err(Loss::Dropped)
    }
}
