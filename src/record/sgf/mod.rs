//! Games in SGF: ours, with properties of our own, and other programs'.

mod read;
mod syntax;
mod write;

use std::{borrow::Cow, collections::HashSet};

use encoding_rs::Encoding;
pub use read::{parse, summary};
pub use syntax::DEEPEST;
use syntax::MainLine;

use super::{Record, RecordError};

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

pub fn has_variations(text: &str) -> bool {
    let mut line = MainLine::new(text);
    line.by_ref().map_while(Result::ok).for_each(drop);
    line.has_variations()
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
    let fault = MainLine::new(&text).find_map(Result::err);
    (!matches!(fault, Some(RecordError::RunOn { .. } | RecordError::Truncated))).then_some(text)
}

/// Whether we wrote the text, in any format, and nobody has added to it or changed it: only then
/// does writing its record in its place lose nothing.
pub fn is_ours(text: &str, record: &Record) -> bool {
    let rewritten = record.to_string();
    let kept: HashSet<_> = MainLine::new(&rewritten)
        .flatten()
        .map(|property| (property.name, property.value))
        .collect();
    let mut line = MainLine::new(text);
    let mut signed = false;
    for property in line.by_ref() {
        match property.map(|property| (property.name, property.value)) {
            Ok(("AP", application)) => signed = is_our_application(application),
            Ok(("TTV", _)) => {}
            Ok(property) if kept.contains(&property) => {}
            _ => return false,
        }
    }
    signed && !line.has_variations() && !line.has_outer_text()
}
