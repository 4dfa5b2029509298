//! What a click does in each place of a frame.

use crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};

use crate::app::{Action, Input};

/// Later ones lie on top.
#[derive(Default)]
pub struct Targets(Vec<(Rect, Option<Input>)>);

impl Targets {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, area: Rect, action: Action) {
        self.0.push((area, Some(Input::Action(action))));
    }

    /// A click there presses the key.
    pub fn button(&mut self, area: Rect, key: KeyCode) {
        self.0.push((area, Some(Input::Key(key))));
    }

    /// A click there does nothing, whatever lies under it.
    pub fn cover(&mut self, area: Rect) {
        self.0.push((area, None));
    }

    pub fn at(&self, place: Position) -> Option<Input> {
        self.0.iter().rfind(|(area, _)| area.contains(place))?.1.clone()
    }
}
