//! The command that starts another engine.

use std::{path::Path, str::FromStr};

use crate::text::excerpt;

/// The endings of files that another program runs.
const SCRIPTS: [&str; 9] = ["py", "js", "mjs", "jar", "rb", "pl", "lua", "sh", "exe"];

/// A program and its arguments, split as a shell would split them but never given to one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RivalCommand {
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
}

impl FromStr for RivalCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A backslash in a Windows path is no escape.
        let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
        let mut words = shlex::split(&text).ok_or("a quote is not closed")?.into_iter();
        Ok(Self { program: words.next().ok_or("it names no program")?, arguments: words.collect() })
    }
}

impl RivalCommand {
    /// What to call the engine until it gives its name: its script's file name, or else the
    /// program's. Safe to show.
    pub fn name(&self) -> String {
        let is_script = |word: &&String| {
            let ending = Path::new(word).extension().unwrap_or_default();
            SCRIPTS.iter().any(|script| ending == *script)
        };
        let file = self.arguments.iter().find(is_script).unwrap_or(&self.program);
        excerpt(file.rsplit('/').next().unwrap_or_default())
    }
}
