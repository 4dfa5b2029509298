//! Why another engine gave no move.

use crate::i18n::{Language, say};

/// It reads on from the engine's name. Texts from the engine are safe to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.describe(Language::English))]
pub enum RivalError {
    /// The system would not run it.
    Start(String),
    /// It answered `ERROR` or `UNKNOWN`.
    Refused(String),
    /// It ended with this status.
    Exited(i32),
    /// This signal ended it.
    Killed(i32),
    /// It closed its output, or went well past its time.
    Hung,
    /// It named a cell that may not be played.
    Illegal(String),
    /// The move was no longer wanted.
    Stopped,
}

impl RivalError {
    pub(crate) fn describe(&self, language: Language) -> String {
        match self {
            Self::Start(detail) => say!(language, "rival-start", detail = detail),
            Self::Refused(detail) => say!(language, "rival-refused", detail = detail),
            Self::Exited(status) => say!(language, "rival-exited", status = status),
            Self::Killed(signal) => say!(language, "rival-killed", signal = signal_name(*signal)),
            Self::Hung | Self::Stopped => say!(language, "rival-hung"),
            Self::Illegal(detail) => say!(language, "rival-illegal", detail = detail),
        }
    }
}

fn signal_name(signal: i32) -> String {
    #[cfg(unix)]
    if let Some(name) = signal_hook::low_level::signal_name(signal) {
        return format!("{signal}, {name}");
    }
    signal.to_string()
}
