//! What players call themselves.

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;

use crate::text::printable;

/// One short line that is safe to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(ArrayString<{ Name::LONGEST * char::MAX_LEN_UTF8 }>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give one or two names with a comma between, of at most {} letters each", Name::LONGEST)]
pub struct ParseNameError;

impl Name {
    /// In characters.
    pub const LONGEST: usize = 20;

    /// None for a text with no letter or digit, which records use for "unknown".
    pub fn parse(text: &str) -> Result<Option<Self>, ParseNameError> {
        match printable(text.trim()) {
            text if !text.contains(char::is_alphanumeric) => Ok(None),
            text if text.chars().count() > Self::LONGEST => Err(ParseNameError),
            text => Ok(Some(Self(ArrayString::from(&text).map_err(|_| ParseNameError)?))),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The first player's and the second's, written as `Ada, Bo`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Names(pub [Option<Name>; 2]);

impl FromStr for Names {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split([',', '，', '、']).collect::<Vec<_>>()[..] {
            [one] => Ok(Self([Name::parse(one)?, None])),
            [one, two] => Ok(Self([Name::parse(one)?, Name::parse(two)?])),
            _ => Err(ParseNameError),
        }
    }
}

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [one, two] = self.0;
        one.map_or(Ok(()), |name| name.fmt(f))?;
        two.map_or(Ok(()), |name| write!(f, ", {name}"))
    }
}
