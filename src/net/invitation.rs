//! The line that a host sends to a friend: an address, a port and a secret.

use std::{fmt, io, net::SocketAddr, str::FromStr};

use rand::{TryRng, rngs::SysRng};

use crate::text::narrowed;

const SECRET_BYTES: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Secret([u8; SECRET_BYTES]);

impl Secret {
    pub fn fresh() -> io::Result<Self> {
        let mut bytes = [0; SECRET_BYTES];
        SysRng.try_fill_bytes(&mut bytes).map_err(io::Error::other)?;
        Ok(Self(bytes))
    }

    /// As Noise takes a pre-shared key.
    pub fn key(self) -> [u8; 32] {
        let mut key = [0; 32];
        key[..SECRET_BYTES].copy_from_slice(&self.0);
        key
    }
}

/// No report of a fault may hold it.
impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

/// It displays as the command that joins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// A name or an address, and a port.
    pub address: String,
    pub(super) secret: Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseInvitationError {
    #[error("an invitation is an address, a port and a secret, as in 192.168.1.5:7433/9f04...")]
    Form,
    #[error("the invitation is cut short or mistyped: {} letters and digits must follow the /", 2 * SECRET_BYTES)]
    Secret,
}

impl Invitation {
    pub(super) fn new(address: SocketAddr, secret: Secret) -> Self {
        Self { address: address.to_string(), secret }
    }

    /// Whether only the host's own machine can use it, as the end of a tunnel does.
    pub fn is_local(&self) -> bool {
        self.address.parse().is_ok_and(|address: SocketAddr| address.ip().is_loopback())
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Shells expand the brackets of an IPv6 address.
        let quote = if self.address.starts_with('[') { "\"" } else { "" };
        write!(f, "tictactoe join {quote}{}/", self.address)?;
        self.secret.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
        f.write_str(quote)
    }
}

impl FromStr for Invitation {
    type Err = ParseInvitationError;

    /// It may come with its command, in quotes, or wrapped over several lines of a box.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text =
            narrowed(text).to_lowercase().replace(|c: char| c.is_whitespace() || c == '│', "");
        let text = text.rsplit_once("tictactoejoin").map_or(&*text, |(_, rest)| rest);
        let text = text.trim_matches(|c: char| !c.is_ascii_alphanumeric() && c != '[');
        let (address, digits) = text.split_once('/').ok_or(ParseInvitationError::Form)?;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || ".-_".contains(c);
        let is_named = address.split_once(':').is_some_and(|(name, port)| {
            (1..=253).contains(&name.len())
                && name.chars().all(is_plain)
                && port.parse::<u16>().is_ok()
        });
        if !is_named && address.parse::<SocketAddr>().is_err() {
            return Err(ParseInvitationError::Form);
        }
        let number =
            u128::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 2 * SECRET_BYTES);
        let bytes = number.and_then(|number| number.to_be_bytes().last_chunk().copied());
        Ok(Self {
            address: address.into(),
            secret: Secret(bytes.ok_or(ParseInvitationError::Secret)?),
        })
    }
}
