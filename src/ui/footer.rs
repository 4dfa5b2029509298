//! The keys that work now, each of them a button.

use crossterm::event::KeyCode;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
    widgets::{StatefulWidget, Widget},
};

use super::{Targets, Ui, text::width};
use crate::{
    app::{App, keys::Binding},
    i18n::say,
};

pub struct Footer<'a> {
    pub app: &'a App,
    pub ui: &'a Ui,
}

struct Hint {
    binding: &'static Binding,
    word: String,
    width: u16,
}

impl StatefulWidget for Footer<'_> {
    type State = Targets;

    /// The hints that fit, in the table's order.
    fn render(self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let Ui { theme, words } = self.ui;
        let hint = |binding: &'static Binding| {
            let word = say!(words.language, binding.message);
            Hint { binding, width: width(binding.label) + width(&word) + 3, word }
        };
        let mut hints: Vec<_> = self.app.hints().map(hint).collect();
        while hints.iter().map(|hint| hint.width).sum::<u16>() > area.width {
            let least = (0..hints.len()).min_by_key(|&index| hints[index].binding.priority);
            hints.remove(least.unwrap_or_default());
        }
        let mut x = area.x;
        for Hint { binding, word, width } in hints {
            let place = Rect { x, width, ..area };
            let key = Span::styled(format!(" {}", binding.label), theme.strong);
            Line::from_iter([key, Span::styled(format!(" {word} "), theme.quiet)])
                .render(place, buffer);
            if let Some(key) = binding.button() {
                targets.button(place, key);
            }
            for (x, sign) in (x + 1..).zip(binding.label.chars()) {
                if let Some(key) = arrow(sign) {
                    targets.button(Rect { x, width: 1, ..area }, key);
                }
            }
            x += width;
        }
    }
}

const fn arrow(sign: char) -> Option<KeyCode> {
    match sign {
        '←' => Some(KeyCode::Left),
        '↑' => Some(KeyCode::Up),
        '↓' => Some(KeyCode::Down),
        '→' => Some(KeyCode::Right),
        _ => None,
    }
}
