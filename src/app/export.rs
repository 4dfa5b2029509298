//! Getting a game out: to the clipboard, or to a file under a name.

use super::{Action, App, Effect, Notice, Overlay, Request};
use crate::record::{self, Document};

impl App {
    /// Copies the position on the screen.
    pub(super) fn copy_moves(&mut self) {
        let Some(text) = self.position().map(record::position_text) else { return };
        if text.is_empty() {
            self.notice = Some(Notice::NothingToCopy);
        } else {
            self.effects.push(Effect::Copy(text.clone()));
            self.notice = Some(Notice::Copied(text));
        }
    }

    pub(super) fn export(&mut self, name: String, may_replace: bool) {
        let document = match (&self.analysis, self.session()) {
            (Some(board), _) => Document::Analysis(board.study().clone()),
            (None, Some(session)) => session.document(),
            (None, None) => return,
        };
        let sources = self.sources.clone();
        self.effects.push(Effect::Store(Request::Export { name, document, may_replace, sources }));
    }

    pub(super) fn act_on_replacing(&mut self, action: Action) {
        if matches!(action, Action::Confirm | Action::Decline)
            && let Some(Overlay::Replacing(name)) = self.overlay.take()
            && action == Action::Confirm
        {
            self.export(name, true);
        }
    }
}
