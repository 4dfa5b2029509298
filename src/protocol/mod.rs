//! The Gomocup protocol, from both ends: [`serve`] plays for a manager, and a [`Rival`] is another
//! engine playing for us.

mod client;
mod command;
mod process;
mod server;

use std::io::{self, BufRead, Read};

pub use client::{Rival, RivalCommand, RivalError};
pub use server::{Player, serve};

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 4_096;

/// The lines of a stream, trimmed, until it ends or fails.
fn lines(mut input: impl BufRead) -> impl Iterator<Item = String> {
    let mut next = move || -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            // So that what is left cannot pass for a whole line.
            bytes.extend(b"...");
        }
        Ok((length > 0).then(|| crate::text::decode(&bytes).trim().to_owned()))
    };
    std::iter::from_fn(move || next().ok().flatten())
}

/// Exactly `N` numbers with commas between.
fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let numbers: Option<Vec<_>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

#[cfg(test)]
mod tests;
