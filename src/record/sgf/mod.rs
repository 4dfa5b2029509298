//! Games in SGF: ours, with properties of our own, and other programs'.

mod notes;
mod read;
mod syntax;
mod write;

use std::borrow::Cow;

use encoding_rs::Encoding;
pub use notes::reading;
pub use read::{parse, summary};
pub use syntax::{DEEPEST, games};
use syntax::{Token, Tokens};

use super::RecordError;

/// The version of our own properties, in `TTV`.
const FORMAT: u32 = 2;
/// How `AP` starts in a file that we wrote.
const APPLICATION: &str = "tictactoe:";

fn is_our_application(application: &str) -> bool {
    application.starts_with(APPLICATION)
}

pub fn is_sgf(text: &str) -> bool {
    syntax::tree_start(text).is_some()
}

/// The text in the charset that `CA` names. That counts only for bytes that are not UTF-8, since
/// editors convert a file and leave its `CA` as it was; and not if a character that was cut in half
/// would then swallow a bracket.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    if str::from_utf8(bytes).is_ok() {
        return None;
    }
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    // The label was readable as ASCII, so the file cannot be in UTF-16, whatever it says.
    let text = Encoding::for_label_no_replacement(label)?.output_encoding().decode(bytes).0;
    let fault = Tokens::new(&text).find_map(Result::err);
    (!matches!(fault, Some(RecordError::RunOn { .. } | RecordError::Truncated))).then_some(text)
}

/// Whether we wrote the text, in any format, and nobody has added to it or changed it: only then
/// does writing `rewritten` in its place lose nothing. That may hold more, as a later format does.
pub fn is_ours(text: &str, rewritten: &str) -> bool {
    let plain = |token| match token {
        Token::Open => ("(", ""),
        Token::Close => (")", ""),
        Token::Property(property) => (property.name, property.value),
    };
    let mut kept = Tokens::new(rewritten).map_while(Result::ok).map(plain);
    let (mut tokens, mut signed) = (Tokens::new(text), false);
    for token in tokens.by_ref() {
        match token.map(plain) {
            Ok(("AP", application)) => signed = is_our_application(application),
            Ok(("TTV", _)) => {}
            Ok(token) if kept.any(|other| other == token) => {}
            _ => return false,
        }
    }
    signed && !tokens.has_outer_text()
}
