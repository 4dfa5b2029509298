//! Reads a Unix terminal's bytes as crossterm's events.
//!
//! crossterm's own reader waits for ever for the end of a sequence, Ctrl-C and all, and takes the
//! first byte of a split one for Esc. Here a library parses and we keep the time, so no input can
//! leave the keyboard dead.

use std::{collections::VecDeque, io, thread, time::Duration};

use crossterm::event::{Event, KeyCode};
use rustix::{
    event::{PollFd, PollFlags, poll},
    io::Errno,
};

use super::{BACKGROUND_POLL, job_control};

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const CTRL_Z: u8 = 0x1a;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// How long the rest of a sequence may lag behind its Esc, as it can over SSH.
const ESC_LAG: Duration = Duration::from_millis(50);
/// How long a sequence that has plainly begun may pause.
const SEQUENCE_LAG: Duration = Duration::from_millis(250);
/// After so long, a paste may have lost its end.
const PASTE_LAG: Duration = Duration::from_secs(1);
/// No key or mouse report is longer.
const LONGEST_SEQUENCE: usize = 32;
/// More of a paste is not kept; the prompt refuses far less.
const LONGEST_PASTE: usize = 1 << 20;

/// The events on standard input, until the terminal goes.
pub fn events() -> impl Iterator<Item = Event> {
    let mut decoder = Decoder::default();
    std::iter::from_fn(move || {
        loop {
            if let Some(event) = decoder.events.pop_front() {
                return Some(event);
            }
            let mut bytes = [0; 4_096];
            match read(&mut bytes, decoder.patience()) {
                Ok(Some(0)) => return None,
                Ok(Some(length)) => decoder.take(&bytes[..length]),
                Ok(None) => decoder.time_out(),
                Err(Errno::INTR | Errno::AGAIN) => {}
                Err(_) => return None,
            }
        }
    })
}

/// None if nothing comes in time.
fn read(bytes: &mut [u8], time: Option<Duration>) -> Result<Option<usize>, Errno> {
    let stdin = io::stdin();
    let time = time.and_then(|time| time.try_into().ok());
    if poll(&mut [PollFd::new(&stdin, PollFlags::IN)], time.as_ref())? == 0 {
        return Ok(None);
    }
    // What is typed while the game is in the background is the shell's.
    if !job_control::is_in_foreground() {
        thread::sleep(BACKGROUND_POLL);
        return Err(Errno::AGAIN);
    }
    rustix::io::read(&stdin, bytes).map(Some)
}

#[derive(Default)]
struct Decoder {
    /// The start of a sequence.
    pending: Vec<u8>,
    /// Whether that is a paste of which nothing more has come for a while.
    is_stalled: bool,
    events: VecDeque<Event>,
}

impl Decoder {
    /// How long to wait for the rest of what is pending.
    fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            _ if self.is_stalled => None,
            _ if self.is_in_paste() => Some(PASTE_LAG),
            [] => None,
            [ESC] | [ESC, ESC] => Some(ESC_LAG),
            _ => Some(SEQUENCE_LAG),
        }
    }

    fn is_in_paste(&self) -> bool {
        self.pending.starts_with(PASTE_START)
    }

    fn time_out(&mut self) {
        if self.is_in_paste() {
            self.is_stalled = true;
        } else {
            self.give_up();
        }
    }

    /// Takes the bytes of one read.
    fn take(&mut self, bytes: &[u8]) {
        // The rest of a paste comes in a heap, and must not act as keys; typing comes key by key.
        let is_one_key =
            matches!(bytes, [_] | [ESC, b'[' | b'O', b'A'..=b'Z'] | [ESC, b'[', b'<', ..]);
        if std::mem::take(&mut self.is_stalled) && is_one_key {
            self.give_up();
        }
        // A terminal sends Alt and its key together, so a key in a later read follows a real Esc.
        if self.pending == [ESC] && !matches!(bytes, [b'[' | b'O', ..]) {
            self.give_up();
        }
        for &byte in bytes {
            self.push(byte);
        }
    }

    fn push(&mut self, byte: u8) {
        let in_paste = self.is_in_paste();
        match (&self.pending[..], byte) {
            // Some terminals send Alt with an arrow so.
            ([ESC, ESC], b'[' | b'O') => {}
            ([ESC, ESC], _) | (_, CTRL_C) => self.give_up(),
            ([_, _, ..], ESC) | (_, CTRL_Z) if !in_paste => self.give_up(),
            _ => {}
        }
        self.pending.push(byte);
        if in_paste && self.pending.len() > LONGEST_PASTE {
            self.pending.remove(self.pending.len() - 1 - PASTE_END.len());
        }
        let (sequence, with_alt) = match &self.pending[..] {
            [ESC] | [ESC, ESC] => return,
            [ESC, ESC, ..] => (&self.pending[1..], true),
            sequence => (sequence, false),
        };
        match terminput::Event::parse_from(sequence) {
            Ok(None) if in_paste || sequence.len() < LONGEST_SEQUENCE => return,
            Ok(Some(event)) if !with_alt => {
                self.events.extend(terminput_crossterm::to_crossterm(event));
            }
            _ => {}
        }
        self.pending.clear();
    }

    /// Ends what is pending: Esc is a key, a paste is what has come, and anything else is noise.
    fn give_up(&mut self) {
        let pending = std::mem::take(&mut self.pending);
        if let Some(text) = pending.strip_prefix(PASTE_START) {
            self.events.push_back(Event::Paste(String::from_utf8_lossy(text).into()));
        } else if pending.iter().all(|&byte| byte == ESC) {
            self.events.extend(pending.iter().map(|_| Event::Key(KeyCode::Esc.into())));
        }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers};
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::cases;

    /// The events from reads that follow each other at once, and then silence.
    fn decoded(reads: &[&[u8]]) -> Vec<Event> {
        let mut decoder = Decoder::default();
        reads.iter().for_each(|bytes| decoder.take(bytes));
        decoder.give_up();
        decoder.events.into()
    }

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
        Event::Key(KeyEvent::new(code, modifiers))
    }

    #[test]
    fn a_sequence_may_be_split_anywhere() {
        for sequence in ["\x1b[A", "\x1bOB", "\x1b[<0;14;17M", "\x1b[200~q é\x1b[201~", "你"] {
            let bytes = sequence.as_bytes();
            assert_eq!(decoded(&[bytes]).len(), 1);
            for (head, tail) in (1..bytes.len()).map(|at| bytes.split_at(at)) {
                assert_eq!(decoded(&[head, tail]), decoded(&[bytes]));
            }
        }
    }

    #[test]
    fn esc_is_told_from_alt() {
        let [esc, q] = [KeyCode::Esc, KeyCode::Char('q')].map(|code| key(code, KeyModifiers::NONE));
        assert_eq!(decoded(&[b"\x1b", b"q"]), [esc.clone(), q]);
        assert_eq!(decoded(&[b"\x1b\x1b"]), [esc.clone(), esc]);
        assert_eq!(decoded(&[b"\x1bq"]), [key(KeyCode::Char('q'), KeyModifiers::ALT)]);
        assert_eq!(decoded(&[b"\x1b\x1b[A"]), []);
    }

    #[test]
    fn a_paste_ends_even_without_its_mark_and_is_bounded() {
        assert_eq!(decoded(&[b"\x1b[200~abc"]), [Event::Paste("abc".into())]);
        let events = decoded(&[PASTE_START, &vec![b'q'; 2 * LONGEST_PASTE], PASTE_END, b"1"]);
        std::assert_matches!(&events[..], [Event::Paste(text), _] if text.len() < LONGEST_PASTE);
    }

    #[test]
    fn after_a_stall_a_heap_is_still_the_paste_and_one_key_is_a_key() {
        let q = key(KeyCode::Char('q'), KeyModifiers::NONE);
        for (later, expected) in [
            (&b"dy\x1aq\x1b[201~"[..], vec![Event::Paste("abdy\x1aq".into())]),
            (b"q", vec![Event::Paste("ab".into()), q]),
        ] {
            let mut decoder = Decoder::default();
            decoder.take(b"\x1b[200~ab");
            decoder.time_out();
            decoder.take(later);
            assert_eq!(decoder.events, expected);
        }
    }

    proptest! {
        #![proptest_config(cases(3_000))]

        #[test]
        fn ctrl_c_gets_through_after_anything(noise in r"(\x1b|\[|O|<|M|;|:|\?|200~|u|~|[0-9]|é){0,12}", cut in 0..40usize) {
            let noise = &noise.as_bytes()[..cut.min(noise.len())];
            let ctrl_c = key(KeyCode::Char('c'), KeyModifiers::CONTROL);
            prop_assert_eq!(decoded(&[&[noise, &[CTRL_C]].concat()]).pop(), Some(ctrl_c));
        }
    }
}
