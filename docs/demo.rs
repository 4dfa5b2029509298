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
type Step = (&'static str, &'static str, u32);

/// A game of level 7 against itself.
const GOMOKU: &str = "2:h8 i9 j7 h9 j9 j8 k7 i7 i10 k8 h6 i5 i6 g6 l8 f5 h5 g4 h7 h4 g8 f9 f8 e8 \
                      j6 d7 j5 k4 j4 j3 k6 l6 m9 n10 e6 c6 g10 b5\r";

/// The arguments of each run, and its steps.
const SCENES: &[(&[&str], &[Step])] = &[
    (
        &[],
        &[
            ("", "Quit", 16),
            ("1", "Your move", 6),
            ("5", "2 ", 10),
            ("tv", "", 30),
            ("v\r", "4 ", 10),
            ("t", "", 10),
            ("\r", "You win", 16),
            ("k", "mistake", 28),
        ],
    ),
    (
        &["--size", "15", "--look", "stones"],
        &[(GOMOKU, "wins", 14), ("k", "turning point", 40), ("w", "", 26), ("wa", "Engine", 30)],
    ),
    (&["puzzle", "12", "--look", "stones"], &[("", "Lesson", 28), (":e7\r", "Right", 18)]),
];
/// The step that a viewer shows if it does not animate.
const STILL: usize = 3;

/// The screen after each step, and how long to show it.
fn record() -> std::io::Result<Vec<(Screen, u32)>> {
    let mut frames = Vec::new();
    for &(arguments, steps) in SCENES {
        let home = tempfile::TempDir::new()?;
        let mut window = Window::game(home.path(), arguments);
        window.burst();
        for &(keys, text, tenths) in steps {
            window.send(keys).sees(text);
            while window.read(Duration::from_millis(700)).is_some() {}
            frames.push((window.emulator.screen().clone(), tenths));
        }
    }
    Ok(frames)
}

fn main() -> color_eyre::Result<()> {
    let frames = record()?;
    let total: u32 = frames.iter().map(|&(_, tenths)| tenths).sum();
    let (width, height) = (80 * WIDTH, 24 * HEIGHT);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-8 -8 {} {}' width='{0}' font-size='15' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace'>\n\
         <rect x='-8' y='-8' width='100%' height='100%' rx='8' fill='{PAPER}'/>\n",
        width + 16,
        height + 16,
    );
    let mut start = 0;
    for (index, (screen, tenths)) in frames.into_iter().enumerate() {
        let [from, to] = [start, start + tenths].map(|time| f64::from(time) / f64::from(total));
        writeln!(svg, "<g display='{}'>", if index == STILL { "inline" } else { "none" })?;
        writeln!(
            svg,
            "<animate attributeName='display' values='none;inline;none' keyTimes='0;{from:.4};{to:.4}' \
             calcMode='discrete' dur='{total}00ms' repeatCount='indefinite'/>"
        )?;
        draw(&screen, &mut svg)?;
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
