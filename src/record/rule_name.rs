//! Rules as records name them.

use super::RecordError;
use crate::{game::Rule, text::excerpt};

/// Go's rules, which a Go editor writes by default and which say nothing about gomoku.
const GO_RULES: [&str; 10] =
    ["japanese", "chinese", "korean", "aga", "nz", "newzealand", "goe", "ing", "tromptaylor", "jp"];

/// None if the name says nothing. The numbers are those of the Gomocup protocol.
pub fn parse(name: &str) -> Result<Option<Rule>, RecordError> {
    let plain = name.replace([' ', '-', '_'], "").to_ascii_lowercase();
    if plain.is_empty() || GO_RULES.contains(&plain.as_str()) {
        return Ok(None);
    }
    match plain.replace("gomoku", "").as_str() {
        "" | "0" | "free" | "freestyle" => Ok(Some(Rule::Freestyle)),
        "1" | "standard" => Ok(Some(Rule::Standard)),
        "4" | "renju" | "rif" => Ok(Some(Rule::Renju)),
        _ => Err(RecordError::OtherRule(excerpt(name))),
    }
}

pub const fn write(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => "Freestyle",
        Rule::Standard => "Standard",
        Rule::Renju => "Renju",
    }
}
