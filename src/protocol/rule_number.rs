//! Rules as `INFO rule` numbers them: a sum of flags.

use crate::game::Rule;

const EXACTLY_FIVE: u64 = 1;
const CONTINUOUS: u64 = 2;
const RENJU: u64 = 4;
const CARO: u64 = 8;

pub const fn of(rule: Rule) -> u64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => EXACTLY_FIVE,
        Rule::Renju => RENJU,
    }
}

/// The rule, or why it is not played.
pub fn rule(number: u64) -> Result<Rule, String> {
    let name = match number {
        0 => return Ok(Rule::Freestyle),
        EXACTLY_FIVE => return Ok(Rule::Standard),
        _ if number & !EXACTLY_FIVE == RENJU => return Ok(Rule::Renju),
        _ if number >= 2 * CARO => "",
        _ if number & CARO != 0 => " (caro)",
        _ if number & CONTINUOUS != 0 => " (a continuous game)",
        _ => "",
    };
    Err(format!(
        "rule {number}{name} is not played; only 0 (freestyle), 1 (standard) and 4 (renju)"
    ))
}
