//! The three looks, with and without colour.

use ratatui::{
    buffer::Buffer,
    style::{Color, Modifier, Style},
};

use crate::{game::Mark, store::Look};

/// The styles of one look.
pub struct Theme {
    pub look: Look,
    pub plain: Style,
    pub strong: Style,
    pub quiet: Style,
    pub accent: Style,
    pub good: Style,
    pub bad: Style,
    sides: [Style; 2],
    pub board: BoardTheme,
}

/// The styles on the board, which may have a background of its own.
pub struct BoardTheme {
    pub paper: Option<Color>,
    pub grid: Style,
    pub label: Style,
    pub cursor: Style,
    pub good: Style,
    pub even: Style,
    pub bad: Style,
    pub marks: [Style; 2],
    /// Each side's mark as one character.
    pub glyphs: [char; 2],
    /// The inside of a white stone.
    pub filling: Option<Color>,
    /// Laid over the cells of a winning line.
    pub winning: Style,
}

impl Theme {
    /// Without `colour` no colour is set at all, since each change of colour would then also wipe
    /// bold and reverse.
    pub fn new(look: Look, colour: bool) -> Self {
        // Each style is whole, so that it replaces the one that it is drawn over.
        let plain = Style::new().fg(Color::Reset).remove_modifier(Modifier::BOLD | Modifier::DIM);
        let ink = |color| if colour { plain.fg(color) } else { plain };
        let quiet = if colour { ink(Color::DarkGray) } else { plain.dim() };
        let (accent, good, bad) =
            (ink(Color::Yellow).bold(), ink(Color::Green).bold(), ink(Color::Red));
        let sides = [ink(Color::LightRed).bold(), ink(Color::Cyan).bold()];
        let classic = BoardTheme {
            paper: None,
            grid: quiet,
            label: quiet,
            cursor: accent,
            good,
            even: plain,
            bad,
            marks: sides,
            glyphs: if look == Look::Stones { ['●', '○'] } else { ['X', 'O'] },
            filling: None,
            winning: good,
        };
        let shade = |index| ink(Color::Indexed(index));
        let board = match look {
            Look::Stones if colour => BoardTheme {
                paper: Some(Color::Indexed(179)),
                grid: shade(137),
                label: shade(94),
                cursor: shade(19).bold(),
                good: shade(28).bold(),
                even: shade(236),
                bad: shade(124),
                marks: [shade(16), shade(231).bold()],
                glyphs: ['●', '◉'],
                filling: Some(Color::Indexed(255)),
                winning: Style::new().bg(Color::Indexed(107)),
            },
            _ => classic,
        };
        Self { look, plain, strong: plain.bold(), quiet, accent, good, bad, sides, board }
    }

    /// The style for a side's name, off the board.
    pub const fn side(&self, mark: Mark) -> Style {
        self.sides[mark.index()]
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
            '╌' | '·' | '▄' => '.',
            '╎' => ':',
            '━' => '=',
            '┃' | '┏' | '┓' | '┗' | '┛' | '█' => '#',
            '═' | '║' | '╔' | '╗' | '╚' | '╝' => '*',
            '▀' => '"',
            '─'..='╿' => '+',
            '×' => 'x',
            '←' | '‹' => '<',
            '→' | '›' | '▸' => '>',
            '↑' => '^',
            '↓' => 'v',
            _ => continue,
        });
    }
}
