//! What is played: the size of the board, how many in a row win, and under which rule.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::{Cell, Opening, Rule};

/// A board's width and height, each from 3 to 26.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// A board size, the number of marks in a row that wins on it, the rule and the opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
    win: u8,
    rule: Rule,
    opening: Opening,
}

/// Why there is no such game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("a board is N or WxH, with each side from 3 to 26")]
    Size,
    #[error("the line to win must be from 3 to {} on a {} board", .0.longer_side(), .0)]
    Win(Size),
    #[error("{0} needs five in a row, on a board of at least 9x9")]
    Rule(Rule),
}

impl Size {
    /// The shortest side, and the shortest winning line.
    pub const SHORTEST: usize = 3;
    /// The longest side: a column for each letter.
    pub const LONGEST: usize = 26;

    /// A size, if both sides are in range.
    pub fn new(width: usize, height: usize) -> Result<Self, RulesError> {
        let sides = Self::SHORTEST..=Self::LONGEST;
        let size = Self { width: width as u8, height: height as u8 };
        let valid = sides.contains(&width) && sides.contains(&height);
        valid.then_some(size).ok_or(RulesError::Size)
    }

    pub const fn width(self) -> usize {
        self.width as usize
    }

    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    pub fn longer_side(self) -> usize {
        self.width().max(self.height())
    }

    /// The lengths that a winning line may have.
    pub fn win_range(self) -> RangeInclusive<usize> {
        Self::SHORTEST..=self.longer_side()
    }

    pub const fn contains(self, cell: Cell) -> bool {
        cell.column() < self.width() && cell.row() < self.height()
    }

    /// The cell at a column and row counted from 0 at the bottom left, if it is on the board.
    pub fn cell(self, column: usize, row: usize) -> Option<Cell> {
        Cell::new(column, row).filter(|&cell| self.contains(cell))
    }

    /// The cell at `x` and `y` counted from 0 at the top left, as screens and files count.
    pub fn cell_from_top(self, x: usize, y: usize) -> Option<Cell> {
        self.cell(x, (self.height() - 1).checked_sub(y)?)
    }

    /// The inverse of [`Self::cell_from_top`], for a cell on the board.
    pub const fn place_from_top(self, cell: Cell) -> (usize, usize) {
        (cell.column(), self.height() - 1 - cell.row())
    }

    /// The cell so many columns right and rows up from `cell`, if it is on the board.
    pub fn step(self, cell: Cell, (right, up): (isize, isize)) -> Option<Cell> {
        let column = cell.column().checked_add_signed(right)?;
        self.cell(column, cell.row().checked_add_signed(up)?)
    }

    /// The middle cell, or the one up and right of the middle.
    pub fn centre(self) -> Cell {
        Cell::new(self.width() / 2, self.height() / 2).expect("half a side is within a side")
    }

    /// Every cell, row by row from `a1`.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height())
            .flat_map(move |row| (0..self.width()).filter_map(move |column| Cell::new(column, row)))
    }

    /// Where each reflection or rotation of the board takes a cell. The first leaves it in place.
    pub fn symmetries(self) -> impl Iterator<Item = impl Fn(Cell) -> Cell> {
        let kinds = if self.width == self.height { 8 } else { 4 };
        // A kind's bits say: mirror the columns, mirror the rows, transpose.
        (0..kinds).map(move |kind| {
            move |cell: Cell| {
                let column =
                    if kind & 1 == 0 { cell.column() } else { self.width() - 1 - cell.column() };
                let row = if kind & 2 == 0 { cell.row() } else { self.height() - 1 - cell.row() };
                let image =
                    if kind & 4 == 0 { Cell::new(column, row) } else { Cell::new(row, column) };
                image.expect("an image lies on the board")
            }
        })
    }

    /// The cell's place in [`Self::cells`].
    pub const fn index(self, cell: Cell) -> usize {
        cell.row() * self.width() + cell.column()
    }
}

impl FromStr for Size {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().map_err(|_| RulesError::Size);
        Self::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl Rules {
    /// Noughts and crosses.
    pub const CLASSIC: Self = Self::preset(3, 3, 3);
    /// Freestyle gomoku.
    pub const GOMOKU: Self = Self::preset(15, 15, 5);
    /// Boards worth offering, smallest first.
    pub const PRESETS: [Self; 12] = [
        Self::CLASSIC,
        Self::preset(4, 4, 4),
        Self::preset(5, 5, 4),
        Self::preset(6, 6, 4),
        Self::preset(7, 6, 5),
        Self::preset(9, 9, 5),
        Self::preset(13, 13, 5),
        Self::GOMOKU,
        Self { rule: Rule::Standard, ..Self::GOMOKU },
        Self { rule: Rule::Standard, opening: Opening::Swap2, ..Self::GOMOKU },
        Self { rule: Rule::Renju, ..Self::GOMOKU },
        Self::preset(19, 19, 5),
    ];

    const fn preset(width: u8, height: u8, win: u8) -> Self {
        Self::freestyle(Size { width, height }, win)
    }

    const fn freestyle(size: Size, win: u8) -> Self {
        Self { size, win, rule: Rule::Freestyle, opening: Opening::Free }
    }

    /// Rules in which `win` or more in a row wins, if such a line fits the board.
    pub fn new(size: Size, win: usize) -> Result<Self, RulesError> {
        let fits = size.win_range().contains(&win);
        let win = win as u8;
        fits.then_some(Self::freestyle(size, win)).ok_or(RulesError::Win(size))
    }

    /// Rules with the usual line for the size: 3 on 3×3, 4 up to 6×6, and 5 above.
    pub fn usual(size: Size) -> Self {
        let win = match size.longer_side() {
            3 => 3,
            4..=6 => 4,
            _ => 5,
        };
        Self::freestyle(size, win)
    }

    pub fn has_usual_line(self) -> bool {
        self.win == Self::usual(self.size).win
    }

    /// [`Self::new`] if a line length is given, else [`Self::usual`].
    pub fn or_usual(size: Size, win: Option<usize>) -> Result<Self, RulesError> {
        win.map_or(Ok(Self::usual(size)), |win| Self::new(size, win))
    }

    /// The same board and K under another rule, if that can be played there.
    pub fn under(self, rule: Rule) -> Result<Self, RulesError> {
        const SHORTEST_SIDE: u8 = 9;
        let Size { width, height } = self.size;
        let is_gomoku = self.win == Self::GOMOKU.win && width.min(height) >= SHORTEST_SIDE;
        let fits = is_gomoku || rule == Rule::Freestyle;
        fits.then_some(Self { rule, ..self }).ok_or(RulesError::Rule(rule))
    }

    pub const fn opened_by(self, opening: Opening) -> Self {
        Self { opening, ..self }
    }

    pub const fn opening(self) -> Opening {
        self.opening
    }

    pub const fn size(self) -> Size {
        self.size
    }

    pub const fn rule(self) -> Rule {
        self.rule
    }

    /// K: how many in a row win.
    pub const fn win(self) -> usize {
        self.win as usize
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule {
            Rule::Freestyle => write!(f, "{}, {} in a row", self.size, self.win)?,
            rule => write!(f, "{}, {rule}", self.size)?,
        }
        if self.opening == Opening::Free { Ok(()) } else { write!(f, ", {}", self.opening) }
    }
}
