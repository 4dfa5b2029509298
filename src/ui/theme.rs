//! The looks' colours, each with one meaning: green is good for the player, red is bad, yellow is
//! where the keys go, and X and O have one each.

use ratatui::{
    buffer::Buffer,
    style::{Color, Modifier, Style},
};

use crate::{game::Mark, settings::Look};

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    /// No colour is set at all, since each change of colour would then also wipe bold and reverse.
    None,
    Indexed,
    True,
}

/// What something means for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tone {
    Good,
    Even,
    Bad,
    /// Not proved.
    Open,
}

pub struct Theme {
    pub look: Look,
    pub colours: Colours,
    pub plain: Style,
    pub strong: Style,
    pub quiet: Style,
    pub accent: Style,
    pub good: Style,
    pub bad: Style,
    inks: [Style; 2],
}

impl Theme {
    /// Text keeps to the terminal's own sixteen colours, which suit its background.
    pub fn new(look: Look, colours: Colours) -> Self {
        // Each style is whole, so that it replaces the one that it is drawn over.
        let plain = Style::new().fg(Color::Reset).remove_modifier(Modifier::BOLD | Modifier::DIM);
        let ink = |color| if colours == Colours::None { plain } else { plain.fg(color) };
        Self {
            look,
            colours,
            plain,
            strong: plain.bold(),
            quiet: if colours == Colours::None { plain.dim() } else { ink(Color::DarkGray) },
            accent: ink(Color::Yellow).bold(),
            good: ink(Color::Green).bold(),
            bad: ink(Color::Red).bold(),
            inks: [ink(Color::LightMagenta).bold(), ink(Color::Cyan).bold()],
        }
    }

    pub fn has_stones(&self) -> bool {
        self.look == Look::Stones
    }

    /// The colour of a side's X or O.
    pub const fn ink(&self, mark: Mark) -> Style {
        self.inks[mark.index()]
    }

    /// The style for words about a side. Black and White have no other colour.
    pub fn side(&self, mark: Mark) -> Style {
        if self.has_stones() { self.strong } else { self.ink(mark) }
    }

    pub const fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Good => self.good,
            Tone::Even => self.strong,
            Tone::Bad => self.bad,
            Tone::Open => self.plain,
        }
    }
}

/// Swaps each symbol that the widgets draw for a seven-bit one. Letters stay as they are.
pub fn to_ascii(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        let Some(symbol) = cell.symbol().chars().next().filter(|symbol| !symbol.is_ascii()) else {
            continue;
        };
        cell.set_char(match symbol {
            '─' => '-',
            '│' => '|',
            '·' | '▄' => '.',
            '░' | '▒' => ':',
            '━' => '=',
            '┃' | '█' => '#',
            '▀' => '"',
            '─'..='╿' => '+',
            '▌' | '▐' | '\u{a0}' => ' ',
            '×' => 'x',
            '★' | '•' => '*',
            '←' | '‹' | '◂' => '<',
            '→' | '›' | '▸' => '>',
            '↑' | '▲' => '^',
            '↓' | '▼' => 'v',
            _ => continue,
        });
    }
}
