//! The menu widget, beside a preview of the board.

use ratatui::layout::Rect;

use super::{
    board::{BoardView, Picture, whole_size},
    canvas::{Canvas, centred, first_shown, take_columns, take_rows, width},
    words,
};
use crate::{
    app::{Action, App, Menu, Row},
    game::{Board, Mark, Rules},
    i18n::say,
};

const WIDTH: u16 = 39;
const LABEL_WIDTH: u16 = 12;
/// A line for every row and a gap between groups, whether or not there is a game to continue.
const HEIGHT: u16 = 15;
const TITLE: [[&str; 3]; 3] = [
    ["▀█▀ █ ▄▀▀  ", "▀█▀ ▄▀▄ ▄▀▀  ", "▀█▀ ▄▀▄ █▀▀"],
    [" █  █ █    ", " █  █▀█ █    ", " █  █ █ █▀ "],
    [" ▀  ▀  ▀▀  ", " ▀  ▀ ▀  ▀▀  ", " ▀   ▀  ▀▀▀"],
];
const TITLE_HEIGHT: u16 = TITLE.len() as u16 + 1;

pub fn draw(canvas: &mut Canvas, app: &App, menu: &Menu, board: &mut BoardView, body: Rect) {
    let preview_room =
        Rect { width: body.width.saturating_sub(WIDTH + 3), height: body.height * 9 / 10, ..body };
    let preview = whole_size(app.settings.rules.size(), preview_room);
    let mut area = centred(body, WIDTH + preview.map_or(0, |size| size.width + 2), body.height);
    let column = take_columns(&mut area, WIDTH);
    if preview.is_some() {
        take_columns(&mut area, 2);
        let room = centred(area, area.width, preview_room.height);
        board.draw(canvas, &Picture::new(&sample(app.settings.rules)), room);
    }
    let has_title = column.height >= HEIGHT + TITLE_HEIGHT && column.width == WIDTH;
    let mut column = centred(column, WIDTH, HEIGHT + if has_title { TITLE_HEIGHT } else { 0 });
    if has_title {
        let styles = [canvas.theme.side(Mark::X), canvas.theme.strong, canvas.theme.side(Mark::O)];
        for (words, mut row) in TITLE.into_iter().zip(take_rows(&mut column, TITLE_HEIGHT).rows()) {
            take_columns(&mut row, 2);
            words
                .into_iter()
                .zip(styles)
                .fold(row, |row, (word, style)| canvas.text(row, word, style));
        }
    }
    let mut lines: Vec<_> = menu.rows().into_iter().map(Some).collect();
    if column.height >= HEIGHT {
        for last_of_group in [Row::Language, Row::Quit] {
            lines.insert(last_of_group as usize + 1, None);
        }
    }
    let selected = lines.iter().position(|&row| row == Some(menu.row)).unwrap_or(0);
    let first = first_shown(selected, lines.len(), column.height);
    for (row, area) in lines[first..].iter().zip(column.rows()) {
        row.iter().for_each(|&row| line(canvas, app, menu, row, area));
    }
    if first + usize::from(column.height) < lines.len() {
        canvas.put(column.right() - 1, column.bottom() - 1, '↓', canvas.theme.accent);
    }
}

/// What a row shows.
enum Content {
    Command(char, String),
    Setting(&'static str, String),
}

fn content(app: &App, menu: &Menu, row: Row) -> Content {
    use Content::{Command, Setting};
    let (settings, language, size) =
        (app.settings, app.settings.language, app.settings.rules.size());
    match row {
        Row::PlayComputer => Command('1', say!(language, "play-computer")),
        Row::PlayFriend => Command('2', say!(language, "play-friend")),
        Row::Quit => Command('3', say!(language, "quit")),
        Row::Board => Setting("setting-board", words::rules(language, settings.rules)),
        Row::Width => Setting("setting-width", size.width().to_string()),
        Row::Height => Setting("setting-height", size.height().to_string()),
        Row::Win => Setting("setting-win", settings.rules.win().to_string()),
        Row::Level => Setting(
            "setting-level",
            app.rival.clone().unwrap_or_else(|| words::level(language, settings.level)),
        ),
        Row::First => Setting("setting-first", say!(language, format!("first-{}", settings.first))),
        Row::Look => Setting("setting-look", say!(language, format!("look-{}", settings.look))),
        Row::Language => Setting("setting-language", say!(language, "language")),
        Row::Continue => {
            let (rules, moves) = menu.unfinished.unwrap_or((settings.rules, 0));
            Command(
                'c',
                say!(language, "continue", size = words::size(rules.size()), number = moves + 1),
            )
        }
        Row::Games => Command('g', say!(language, "past-games")),
    }
}

fn line(canvas: &mut Canvas, app: &App, menu: &Menu, row: Row, mut area: Rect) {
    let (theme, selected) = (canvas.theme, row == menu.row);
    let (style, arrows) =
        if selected { (theme.accent, theme.accent) } else { (theme.plain, theme.quiet) };
    let roomy = area.width == WIDTH;
    canvas.target(area, Action::Pick(row, 1));
    canvas.text(take_columns(&mut area, 2), if selected { "▸" } else { "" }, theme.accent);
    match content(app, menu, row) {
        Content::Command(key, text) => {
            canvas.text(
                take_columns(&mut area, 3),
                &key.to_string(),
                if selected { style } else { theme.strong },
            );
            canvas.text(area, &text, style);
        }
        Content::Setting(label, value) => {
            let label = say!(canvas.language, label);
            take_columns(&mut area, if roomy { 3 } else { 0 });
            let label_width = if roomy { LABEL_WIDTH } else { width(&label) + 1 };
            canvas.text(take_columns(&mut area, label_width), &label, arrows);
            canvas.target(Rect { width: 2, ..area }, Action::Pick(row, -1));
            let area = canvas.text(area, "‹ ", arrows);
            let area = canvas.text(area, &value, style);
            canvas.text(area, " ›", arrows);
        }
    }
}

/// A board on which X has just made a line, to show the size, K and the look.
fn sample(rules: Rules) -> Board {
    let (size, win) = (rules.size(), rules.win());
    let (right, up) = (usize::from(size.width() >= win), usize::from(size.height() >= win));
    let start = |side: usize, step: usize| (side - 1 - step * (win - 1)) / 2;
    let (left, bottom) = (start(size.width(), right), start(size.height(), up));
    let mut board = Board::new(rules);
    for n in 0..win {
        let (column, row) = (left + n * right, bottom + n * up);
        let reply = if right == 1 && (up == 0 || n % 2 == 0) {
            (column, row + 1)
        } else {
            (column + 1, row)
        };
        let marks = [(Some((column, row)), Mark::X), ((n + 1 < win).then_some(reply), Mark::O)];
        for (place, mark) in marks {
            if let Some(cell) = place.and_then(|(column, row)| size.cell(column, row)) {
                board.set(cell, Some(mark));
            }
        }
    }
    board
}
