//! What a move would make along one line, and what its four lines add up to.
//!
//! The names are gomoku's and count down from a win: for any K, a "four" is one move short
//! of a line and a "three" is two short.

use super::bits;

/// What a move at `*` makes along one line. Diagrams are for K=5, with X moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Zeroable)]
#[repr(u8)]
pub enum Pattern {
    /// `O.*.O`: no room for a line.
    Dead = 0,
    /// `O*....`: four or more short, in one way.
    One,
    /// `..*...`
    OpenOne,
    /// `OX*...`
    Two,
    /// `.X..*.`: can become an open three.
    OpenTwo,
    /// `..X*...`: an open two with room to spare.
    WideTwo,
    /// `OXX*..`: can become a four.
    Three,
    /// `.XX.*.`: can become an open four.
    OpenThree,
    /// `..XX*..`: an open three with room to spare.
    WideThree,
    /// `OXXX*.`: one cell then wins.
    Four,
    /// `.XXX*.`: either of two cells then wins.
    OpenFour,
    /// `XXXX*`: the win.
    Five,
}

/// The cells along a line on both sides of a centre, a bit each: K−1, the centre, K−1.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    /// The mover's stones.
    pub own: u64,
    /// The mover's stones and the empty cells.
    pub open: u64,
    /// The mover's stones that would make an overline of a window beside them, from one cell before
    /// the segment to one after it. None, unless the rule is exact.
    pub spoilers: u64,
}

impl Segment {
    /// For each window of `win` cells that the mover can still fill, the cells that it would
    /// lack after a move in the centre.
    #[inline]
    pub fn gaps(self, win: usize) -> impl Iterator<Item = u64> + Clone {
        let centre = 1 << (win - 1);
        let mut starts = !(self.spoilers | self.spoilers >> (win + 1)) & ((1 << win) - 1);
        for place in 0..win {
            starts &= (self.open | centre) >> place;
        }
        bits(starts).map(move |start| ((1 << win) - 1) << start & !(self.own | centre))
    }

    /// The cells that would win after a move in the centre.
    #[inline]
    pub fn completions(self, win: usize) -> u64 {
        self.gaps(win).filter(|gap| gap.is_power_of_two()).fold(0, |cells, gap| cells | gap)
    }
}

impl Pattern {
    /// Every pattern, weakest first.
    pub const ALL: [Self; 12] = [
        Self::Dead,
        Self::One,
        Self::OpenOne,
        Self::Two,
        Self::OpenTwo,
        Self::WideTwo,
        Self::Three,
        Self::OpenThree,
        Self::WideThree,
        Self::Four,
        Self::OpenFour,
        Self::Five,
    ];

    /// What a move in the centre of the segment makes.
    #[inline(always)]
    pub fn of(segment: Segment, win: usize) -> Self {
        let mut fewest_missing = u32::MAX;
        // The windows that are nearest to full, each differing from the last in one cell.
        let mut ways = 0;
        let mut last_gap = 0;
        for gap in segment.gaps(win) {
            let missing = gap.count_ones();
            if missing < fewest_missing {
                fewest_missing = missing;
                ways = 1;
                last_gap = gap;
            } else if missing == fewest_missing {
                ways += u32::from((gap ^ last_gap).count_ones() == 2);
                last_gap = gap;
            }
        }
        match (fewest_missing, ways) {
            (_, 0) => Self::Dead,
            (0, _) => Self::Five,
            (1, 1) => Self::Four,
            (1, _) => Self::OpenFour,
            (2, 1) => Self::Three,
            (2, 2) => Self::OpenThree,
            (2, _) => Self::WideThree,
            (3, 1) => Self::Two,
            (3, 2) => Self::OpenTwo,
            (3, _) => Self::WideTwo,
            (_, 1) => Self::One,
            (_, _) => Self::OpenOne,
        }
    }

    /// Its share of a [`PatternCounts`].
    pub(super) const fn weight(self) -> u16 {
        match self {
            Self::Five => PatternCounts::FIVE,
            Self::OpenFour => 2 * PatternCounts::FOUR,
            Self::Four => PatternCounts::FOUR,
            Self::OpenThree | Self::WideThree => PatternCounts::OPEN_THREE,
            Self::Three => 1,
            _ => 0,
        }
    }
}

/// What a move makes along all four of its lines together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// Nothing that needs an answer.
    None,
    /// Threatens a fork.
    OpenThree,
    /// Threatens a fork along two lines.
    DoubleThree,
    /// Threatens to win at one cell.
    Four,
    /// A four, and a three that can become the next four.
    FourAndMore,
    /// A four and an open three.
    FourThree,
    /// Threatens to win at two cells: an open four, or two fours.
    Fork,
    /// Wins.
    Five,
}

/// A cell's threes, open threes, fours and fives, as the digits of one number, so that a change
/// to one line is one addition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PatternCounts(pub u16);

static THREATS: [Threat; PatternCounts::LIMIT] = {
    let mut threats = [Threat::None; _];
    let mut sum = 0;
    while sum < PatternCounts::LIMIT {
        threats[sum] = PatternCounts(sum as u16).classify();
        sum += 1;
    }
    threats
};

impl PatternCounts {
    const OPEN_THREE: u16 = 5;
    const FOUR: u16 = 5 * Self::OPEN_THREE;
    const FIVE: u16 = 9 * Self::FOUR;
    const LIMIT: usize = (4 * Self::FIVE as usize + 1).next_power_of_two();

    #[inline]
    const fn index(self) -> usize {
        self.0 as usize % Self::LIMIT
    }

    #[inline]
    pub fn threat(self) -> Threat {
        THREATS[self.index()]
    }

    /// Whether its threat is one that [`ThreatCounts`] holds. Few cells' are.
    #[inline]
    pub const fn is_counted(self) -> bool {
        self.0 >= 2 * Self::OPEN_THREE
    }

    /// Whether its threat is a four or better.
    #[inline]
    pub const fn has_four(self) -> bool {
        self.0 >= Self::FOUR
    }

    const fn classify(self) -> Threat {
        let fours = self.0 % Self::FIVE / Self::FOUR;
        let open_threes = self.0 % Self::FOUR / Self::OPEN_THREE;
        match (self.0 / Self::FIVE, fours, open_threes, self.0 % Self::OPEN_THREE) {
            (1.., ..) => Threat::Five,
            (_, 2.., ..) => Threat::Fork,
            (_, 1, 1.., _) => Threat::FourThree,
            (_, 1, _, 1..) => Threat::FourAndMore,
            (_, 1, ..) => Threat::Four,
            (_, _, 2.., _) => Threat::DoubleThree,
            (_, _, 1, _) => Threat::OpenThree,
            _ => Threat::None,
        }
    }
}

/// How many cells offer one side each threat above an open three, ten bits for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThreatCounts(u64);

impl ThreatCounts {
    const BITS: usize = 10;

    #[inline]
    const fn shift(threat: Threat) -> usize {
        (threat as usize - Threat::DoubleThree as usize) * Self::BITS
    }

    /// The number of cells that offer exactly this threat.
    #[inline]
    pub const fn count(self, threat: Threat) -> usize {
        (self.0 >> Self::shift(threat)) as usize % (1 << Self::BITS)
    }

    /// Whether any cell offers this threat or a greater one.
    #[inline]
    pub const fn any_at_least(self, threat: Threat) -> bool {
        self.0 >> Self::shift(threat) != 0
    }

    /// Counts a cell by its new patterns in place of its old.
    #[inline]
    pub(super) fn replace(&mut self, old: PatternCounts, new: PatternCounts) {
        static UNITS: [u64; PatternCounts::LIMIT] = {
            let mut units = [0; _];
            let mut sum = 0;
            while sum < PatternCounts::LIMIT {
                units[sum] = match THREATS[sum] {
                    Threat::None | Threat::OpenThree => 0,
                    threat => 1 << ThreatCounts::shift(threat),
                };
                sum += 1;
            }
            units
        };
        self.0 = self.0 + UNITS[new.index()] - UNITS[old.index()];
    }
}
