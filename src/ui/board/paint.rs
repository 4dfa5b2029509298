//! Round, shaded stones out of block characters.
//!
//! Each character that a stone touches is sampled on a grid, and drawn as the block, in eighths,
//! whose two colours come nearest to the samples.

use std::collections::HashMap;

use ratatui::style::Color;

use crate::{
    game::Mark,
    ui::theme::{Colours, Tone},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgb([f32; 3]);

const fn rgb(red: u8, green: u8, blue: u8) -> Rgb {
    Rgb([red as f32, green as f32, blue as f32])
}

/// The colours of a 256-colour terminal that suit the board. The nearest of all 256 would tinge
/// the stones' edges green or pink.
const PALETTE: [(u8, Rgb); 16] = [
    (16, rgb(0, 0, 0)),
    (233, rgb(18, 18, 18)),
    (235, rgb(38, 38, 38)),
    (237, rgb(58, 58, 58)),
    (239, rgb(78, 78, 78)),
    (94, rgb(135, 95, 0)),
    (137, rgb(175, 135, 95)),
    (180, rgb(215, 175, 135)),
    (187, rgb(215, 215, 175)),
    (252, rgb(208, 208, 208)),
    (254, rgb(228, 228, 228)),
    (231, rgb(255, 255, 255)),
    (27, rgb(0, 95, 255)),
    (34, rgb(0, 175, 0)),
    (160, rgb(215, 0, 0)),
    (226, rgb(255, 255, 0)),
];

impl Rgb {
    pub const BLACK: Self = rgb(16, 16, 18);
    pub const WHITE: Self = rgb(255, 255, 252);
    pub const LINE: Self = rgb(84, 58, 30);
    pub const CURSOR: Self = rgb(255, 232, 0);

    pub fn wood(colours: Colours) -> Self {
        if colours == Colours::True { rgb(196, 146, 78) } else { rgb(175, 135, 95) }
    }

    fn mixed(self, other: Self, part: f32) -> Self {
        Self([0, 1, 2].map(|channel| self.0[channel] + (other.0[channel] - self.0[channel]) * part))
    }

    fn add(&mut self, other: Self) {
        *self = Self([0, 1, 2].map(|channel| self.0[channel] + other.0[channel]));
    }

    fn distance(self, other: Self) -> f32 {
        (0..3).map(|channel| (self.0[channel] - other.0[channel]).powi(2)).sum()
    }

    pub fn color(self, colours: Colours) -> Color {
        if colours == Colours::True {
            let [red, green, blue] = self.0.map(|channel| channel.round() as u8);
            return Color::Rgb(red, green, blue);
        }
        let nearest =
            PALETTE.iter().min_by(|a, b| self.distance(a.1).total_cmp(&self.distance(b.1)));
        Color::Indexed(nearest.map_or(0, |&(index, _)| index))
    }
}

/// The spot of colour in the middle of a stone or on an empty crossing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Core {
    Last,
    Tone(Tone),
}

impl Core {
    pub const fn rgb(self) -> Rgb {
        match self {
            Self::Last => rgb(20, 105, 255),
            Self::Tone(Tone::Good) => rgb(0, 180, 60),
            Self::Tone(Tone::Bad) => rgb(215, 25, 25),
            Self::Tone(Tone::Even | Tone::Open) => rgb(78, 78, 78),
        }
    }
}

/// What lies on a crossing. Sizes and strengths are in sixteenths, so that it can be a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Disc {
    pub stone: Option<Mark>,
    pub core: Option<Core>,
    pub size: u8,
    pub opacity: u8,
}

impl Disc {
    pub const FULL: u8 = 16;
    /// Of half the way to the next crossing, so that neighbours do not quite touch.
    const RADIUS: f32 = 0.9;
    const CORE_RADIUS: f32 = 0.6;

    /// Its colour at a point so many radii from its middle; none outside it.
    fn colour(self, across: f32, down: f32, wood: Rgb) -> Option<Rgb> {
        let reach =
            (across * across + down * down).sqrt() * f32::from(Self::FULL) / f32::from(self.size);
        match (self.core, self.stone) {
            (Some(core), _) if reach < Self::CORE_RADIUS => Some(core.rgb()),
            (_, Some(mark)) if reach < 1.0 => {
                // The light comes from the upper left.
                let shade = ((across + 0.35).powi(2) + (down + 0.45).powi(2)).sqrt() / 1.55;
                let stone = match mark {
                    Mark::X => rgb(84, 86, 96).mixed(Rgb::BLACK, (1.9 * shade).min(1.0)),
                    Mark::O => Rgb::WHITE.mixed(rgb(200, 200, 204), (shade * shade).min(1.0)),
                };
                Some(wood.mixed(stone, f32::from(self.opacity) / f32::from(Self::FULL)))
            }
            _ => None,
        }
    }

    /// The colour behind text in its middle.
    pub fn middle(self, wood: Rgb) -> Rgb {
        self.colour(0.0, 0.0, wood).unwrap_or(wood)
    }
}

/// A character's place in a tile, and the discs that may reach it: that tile's own, and those of
/// the tiles to its left, above it, and both.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Patch {
    pub x: u16,
    pub y: u16,
    pub discs: [Option<Disc>; 4],
}

#[derive(Clone, Copy)]
pub struct Block {
    pub glyph: char,
    pub ink: Color,
    pub paper: Color,
}

/// Samples each way in one character.
const SAMPLES: usize = 8;
/// Each block, and a bit for each row of samples that it inks, from the top.
const ROW_BLOCKS: [(char, u8); 8] = [
    ('▄', 0xf0),
    ('▁', 0x80),
    ('▂', 0xc0),
    ('▃', 0xe0),
    ('▅', 0xf8),
    ('▆', 0xfc),
    ('▇', 0xfe),
    ('━', 0x18),
];
/// The same by columns, from the left.
const COLUMN_BLOCKS: [(char, u8); 8] = [
    ('▌', 0x0f),
    ('▏', 0x01),
    ('▎', 0x03),
    ('▍', 0x07),
    ('▋', 0x1f),
    ('▊', 0x3f),
    ('▉', 0x7f),
    ('┃', 0x18),
];

/// Remembers the patches that it has painted at one pitch, since a board repeats a few of them.
#[derive(Default)]
pub struct Painter {
    pitch: u16,
    blocks: HashMap<Patch, Option<Block>>,
}

impl Painter {
    /// It forgets once it holds so many tiles' worth, or so many patches if that is more.
    const MOST_TILES: usize = 64;
    const MOST_PATCHES: usize = 1 << 14;

    /// None if the character is bare wood.
    pub fn paint(&mut self, patch: Patch, pitch: u16, colours: Colours) -> Option<Block> {
        let most = (Self::MOST_TILES * 2 * usize::from(pitch).pow(2)).max(Self::MOST_PATCHES);
        if self.pitch != pitch || self.blocks.len() >= most {
            *self = Self { pitch, blocks: HashMap::new() };
        }
        *self.blocks.entry(patch).or_insert_with(|| paint(patch, pitch, colours))
    }
}

/// Samples added up: how many there are, how many of them lie on a disc, and those ones' colours.
#[derive(Clone, Copy, Default)]
struct Tally {
    samples: f32,
    covered: f32,
    sum: Rgb,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.samples += other.samples;
        self.covered += other.covered;
        self.sum.add(other.sum);
    }

    /// The mean, with the samples on no disc as wood.
    fn mean(self, wood: Rgb) -> Rgb {
        self.blend(wood, self.covered / self.samples)
    }

    /// The mean, but pure where nearly all is wood or disc, so that a stone has no halo.
    fn crisp(self, wood: Rgb) -> Rgb {
        self.blend(wood, (2.5 * (self.covered / self.samples - 0.3)).clamp(0.0, 1.0))
    }

    fn blend(self, wood: Rgb, part: f32) -> Rgb {
        wood.mixed(Rgb(self.sum.0.map(|channel| channel / self.covered.max(1.0))), part)
    }
}

fn paint(patch: Patch, pitch: u16, colours: Colours) -> Option<Block> {
    let wood = Rgb::wood(colours);
    let mut rows = [Tally::default(); SAMPLES];
    let mut columns = [Tally::default(); SAMPLES];
    for (down, row) in rows.iter_mut().enumerate() {
        for (across, column) in columns.iter_mut().enumerate() {
            let [x, y] = [across, down].map(|index| (index as f32 + 0.5) / SAMPLES as f32);
            let colour = sample(patch, pitch, x, y, wood);
            let covered = f32::from(colour.is_some());
            let tally = Tally { samples: 1.0, covered, sum: colour.unwrap_or_default() };
            row.add(tally);
            column.add(tally);
        }
    }
    if let [Some(lower), _, Some(upper), _] = patch.discs
        && lower.stone.zip(upper.stone).is_some_and(|(lower, upper)| lower != upper)
        && (1..2 * pitch).contains(&patch.x)
    {
        // Black, wood and white are one colour too many, and the nearest fit would favour a stone.
        let (glyph, mask) = ROW_BLOCKS[0];
        let [paper, ink] = split(mask, &rows).map(|part| part.mean(wood).color(colours));
        return Some(Block { glyph, ink, paper });
    }
    let by_rows = ROW_BLOCKS.map(|(glyph, mask)| (glyph, split(mask, &rows)));
    let by_columns = COLUMN_BLOCKS.map(|(glyph, mask)| (glyph, split(mask, &columns)));
    // The variance between the two parts, which is what the block explains.
    let fit = |[paper, ink]: [Tally; 2]| {
        paper.samples * ink.samples * ink.mean(wood).distance(paper.mean(wood))
    };
    let blocks =
        by_rows.into_iter().chain(by_columns).map(|(glyph, parts)| (fit(parts), glyph, parts));
    let (_, glyph, parts) = blocks.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let [paper, ink] = parts.map(|part| part.crisp(wood).color(colours));
    // Bare wood keeps the line that runs through it.
    let is_bare = [paper, ink] == [wood.color(colours); 2];
    (!is_bare).then_some(Block { glyph: if ink == paper { ' ' } else { glyph }, ink, paper })
}

/// The colour of a disc at a place in the character, given from 0 to 1 each way.
fn sample(patch: Patch, pitch: u16, x: f32, y: f32, wood: Rgb) -> Option<Rgb> {
    // In pixels, of which a character is one wide and two high, from the tile's crossing.
    let half = f32::from(pitch);
    let x = f32::from(patch.x) + x - (half + 0.5);
    let y = 2.0 * (f32::from(patch.y) + y) - f32::from(2 * (pitch / 2) + 1);
    patch.discs.iter().enumerate().find_map(|(index, disc)| {
        let (x, y) = (x + 2.0 * half * (index % 2) as f32, y + 2.0 * half * (index / 2) as f32);
        disc.as_ref()?.colour(x / (half * Disc::RADIUS), y / (half * Disc::RADIUS), wood)
    })
}

/// The samples that a block leaves as paper, and those that it inks.
fn split(mask: u8, lines: &[Tally; SAMPLES]) -> [Tally; 2] {
    let mut parts = [Tally::default(); 2];
    for (index, &line) in lines.iter().enumerate() {
        parts[usize::from(mask >> index & 1)].add(line);
    }
    parts
}
