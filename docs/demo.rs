//! Records the README's animation from the release binary, as `docs/demo.svg`.

#[path = "../tests/support/mod.rs"]
mod support;

use std::{fmt::Write, time::Duration};

use support::Window;
use vt100::{Cell, Color, Screen};

/// A character's size in pixels.
const WIDTH: u16 = 9;
const HEIGHT: u16 = 18;
const PAPER: &str = "#16181d";

/// Keys to press, a text to wait for, and the tenths of a second for which to show the result.
const SCRIPT: &[(&str, &str, u32)] = &[
    ("", "Quit", 18),
    ("1", "Your move", 8),
    ("2", "2 ", 10),
    ("9", "4 ", 10),
    ("t", "", 22),
    ("v", "", 22),
    ("v\r", "", 10),
    ("t", "", 12),
    ("\r", "", 20),
    ("k", "mistake", 32),
    ("mjjjhhhjjjjl", "Stones", 14),
    ("2:h8 i9 i7 g9 h9 h10 f8 g8 j6 k5\r", "k5", 10),
    ("t", "guess", 26),
    ("w", "", 32),
];

fn main() -> color_eyre::Result<()> {
    let home = tempfile::TempDir::new()?;
    let mut window = Window::game(home.path(), &[]);
    let total: u32 = SCRIPT.iter().map(|&(.., tenths)| tenths).sum();
    let (width, height) = (80 * WIDTH, 24 * HEIGHT);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-8 -8 {} {}' width='{0}' font-size='15' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace'>\n\
         <rect x='-8' y='-8' width='100%' height='100%' rx='8' fill='{PAPER}'/>\n",
        width + 16,
        height + 16,
    );
    let mut start = 0;
    for (index, &(keys, text, tenths)) in SCRIPT.iter().enumerate() {
        window.send(keys).sees(text);
        while window.read(Duration::from_millis(700)).is_some() {}
        let [from, to] = [start, start + tenths].map(|time| f64::from(time) / f64::from(total));
        // A viewer that does not animate shows the first tip.
        writeln!(svg, "<g display='{}'>", if index == 4 { "inline" } else { "none" })?;
        writeln!(
            svg,
            "<animate attributeName='display' values='none;inline;none' keyTimes='0;{from:.4};{to:.4}' \
             calcMode='discrete' dur='{total}00ms' repeatCount='indefinite'/>"
        )?;
        draw(window.emulator.screen(), &mut svg)?;
        svg += "</g>\n";
        start += tenths;
    }
    Ok(std::fs::write("docs/demo.svg", svg + "</svg>\n")?)
}

/// Blocks become rectangles, so that no font can leave seams in the marks.
fn draw(screen: &Screen, svg: &mut String) -> std::fmt::Result {
    for row in 0..24 {
        let cells: Vec<_> = (0..80)
            .filter_map(|column| Some((column * WIDTH, screen.cell(row, column)?)))
            .collect();
        let top = row * HEIGHT;
        let paper = |cell: &Cell| colours(cell)[1].clone();
        for run in
            cells.chunk_by(|a, b| paper(a.1) == paper(b.1)).filter(|run| paper(run[0].1) != PAPER)
        {
            let size = [run.len() as u16 * WIDTH, HEIGHT].map(f32::from);
            rectangle([run[0].0, top].map(f32::from), size, &paper(run[0].1), svg)?;
        }
        for &(x, cell) in &cells {
            let Some([left, upper, right, lower]) = block(cell) else { continue };
            let (across, down) = (f32::from(WIDTH) / 8.0, f32::from(HEIGHT) / 8.0);
            let corner = [f32::from(x) + left * across, f32::from(top) + upper * down];
            rectangle(
                corner,
                [(right - left) * across, (lower - upper) * down],
                &colours(cell)[0],
                svg,
            )?;
        }
        let is_letter = |cell: &Cell| !cell.contents().trim().is_empty() && block(cell).is_none();
        let letters: Vec<_> = cells.iter().filter(|(_, cell)| is_letter(cell)).collect();
        let pen = |cell: &Cell| (colours(cell), cell.bold());
        for run in letters.chunk_by(|a, b| a.0 + WIDTH == b.0 && pen(a.1) == pen(b.1)) {
            let (x, y, length) = (run[0].0, top + 14, run.len() as u16 * WIDTH);
            let text: String = run.iter().map(|(_, cell)| cell.contents()).collect();
            let ([ink, _], bold) = pen(run[0].1);
            let (weight, text) =
                (if bold { " font-weight='bold'" } else { "" }, text.replace('<', "&lt;"));
            write!(
                svg,
                "<text x='{x}' y='{y}' textLength='{length}' fill='{ink}'{weight}>{text}</text>"
            )?;
        }
        writeln!(svg)?;
    }
    Ok(())
}

/// The left, top, right and bottom of what a block character inks, in eighths of a cell.
fn block(cell: &Cell) -> Option<[f32; 4]> {
    let glyph = cell.contents().chars().next()?;
    let after = |first: char| (u32::from(glyph) - u32::from(first)) as f32;
    match glyph {
        '▀' => Some([0.0, 0.0, 8.0, 4.0]),
        '▁'..='█' => Some([0.0, 7.0 - after('▁'), 8.0, 8.0]),
        '▉'..='▏' => Some([0.0, 0.0, 7.0 - after('▉'), 8.0]),
        _ => None,
    }
}

fn rectangle(
    [x, y]: [f32; 2],
    [width, height]: [f32; 2],
    fill: &str,
    svg: &mut String,
) -> std::fmt::Result {
    write!(
        svg,
        "<path d='M{x} {y}h{width}v{height}H{x}' fill='{fill}' shape-rendering='crispEdges'/>"
    )
}

/// The ink and the paper.
fn colours(cell: &Cell) -> [String; 2] {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let name = |colour, default: &str| match colour {
        Color::Idx(1) => "#e05561".into(),
        Color::Idx(2) => "#3fc380".into(),
        Color::Idx(3) => "#e2b93d".into(),
        Color::Idx(5 | 13) => "#c678dd".into(),
        Color::Idx(6) => "#38b2d6".into(),
        Color::Idx(8) => "#737a86".into(),
        Color::Idx(9) => "#f76d6d".into(),
        Color::Idx(cube @ 16..232) => {
            let [red, green, blue] = [36, 6, 1].map(|place| level((cube - 16) / place % 6));
            format!("#{red:02x}{green:02x}{blue:02x}")
        }
        Color::Idx(grey @ 232..) => format!("#{0:02x}{0:02x}{0:02x}", 8 + 10 * (grey - 232)),
        _ => default.to_owned(),
    };
    let (ink, paper) = (name(cell.fgcolor(), "#dcdfe4"), name(cell.bgcolor(), PAPER));
    if cell.inverse() { [paper, ink] } else { [ink, paper] }
}
