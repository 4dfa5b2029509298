//! The Menu state.

use std::time::Duration;

use strum::VariantArray;

use super::{
    Action, App, Effect, Field, FriendChoice, Games, Notice, Overlay, Request, Screen, Wanted,
    cursor::cycle,
};
use crate::{
    game::{Level, Rules, Seat, Size, TimeControl},
    settings::{Setting, Settings, Timing},
};

/// The thinking times on offer, in milliseconds.
const TIMES: [u64; 6] = [100, 300, 1_000, 3_000, 10_000, 30_000];

/// The clocks on offer, in minutes and seconds.
const CLOCKS: [(u64, u64); 6] = [(1, 1), (3, 2), (5, 3), (10, 5), (15, 10), (30, 30)];

/// A line of the menu, in the order that the arrows walk them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Row {
    PlayComputer,
    PlayFriend,
    Quit,
    Board,
    Width,
    Height,
    Win,
    Rule,
    Opening,
    Level,
    Time,
    First,
    Look,
    Animate,
    Language,
    Puzzles,
    Friend,
    Analysis,
    Games,
    Opened,
    Continue,
    Clock,
    Names,
}

impl Row {
    /// The lines that only a custom board has.
    pub const CUSTOM: [Self; 5] = [Self::Width, Self::Height, Self::Win, Self::Rule, Self::Opening];
    /// Those that stand under the board's preview, where there is one.
    pub const ASIDE: [Self; 2] = [Self::Clock, Self::Names];
}

/// Choosing what to play.
#[derive(Debug)]
pub struct Menu {
    pub selected: Row,
    /// Whether the board is set by its measures. It stays so as they pass through a preset's.
    pub is_custom: bool,
    /// Whether there is a game from a file to go back to.
    has_opened: bool,
    /// The rules of the game that can be continued, and the number of its next move.
    pub unfinished: Option<(Rules, usize)>,
}

impl Menu {
    pub(super) fn new(rules: Rules, has_opened: bool) -> Self {
        let is_custom = !Rules::PRESETS.contains(&rules);
        Self { selected: Row::PlayComputer, is_custom, has_opened, unfinished: None }
    }

    pub fn shows(&self, row: Row) -> bool {
        match row {
            Row::Opened => self.has_opened,
            Row::Continue => self.unfinished.is_some(),
            _ => self.is_custom || !Row::CUSTOM.contains(&row),
        }
    }

    pub(super) fn offer(&mut self, unfinished: Option<(Rules, usize)>) {
        self.unfinished = unfinished;
        if !self.shows(self.selected) {
            self.selected = Row::Games;
        }
    }

    fn step(&mut self, down: isize) {
        let rows: Vec<_> = Row::VARIANTS.iter().copied().filter(|&row| self.shows(row)).collect();
        self.selected = cycle(&rows, self.selected, down);
    }

    /// Custom follows the last preset, and starts as the board that was on show.
    fn step_board(&mut self, rules: Rules, step: isize) -> Rules {
        let boards: Vec<_> = Rules::PRESETS.into_iter().map(Some).chain([None]).collect();
        let preset = cycle(&boards, (!self.is_custom).then_some(rules), step);
        self.is_custom = preset.is_none();
        preset.unwrap_or(rules)
    }
}

/// None at the end of a range.
fn step_measure(rules: Rules, row: Row, step: isize) -> Option<Rules> {
    let stepped = |measure: usize, its_row| {
        if row == its_row { measure.saturating_add_signed(step) } else { measure }
    };
    let (width, height) = (rules.size().width(), rules.size().height());
    let size = Size::new(stepped(width, Row::Width), stepped(height, Row::Height)).ok()?;
    let board = if row == Row::Win {
        Rules::new(size, stepped(rules.win(), Row::Win)).ok()?
    } else if rules.has_usual_line() {
        Rules::usual(size)
    } else {
        // A K that the user has set stays, as far as it fits.
        Rules::new(size, rules.win().min(size.longer_side())).ok()?
    };
    Some(board.under(rules.rule()).unwrap_or(board).opened_by(rules.opening()))
}

/// A value from a flag or the file has its place among those on offer.
fn step_among<T: Copy + Ord>(mut choices: Vec<T>, current: T, step: isize) -> T {
    choices.push(current);
    choices.sort();
    choices.dedup();
    cycle(&choices, current, step)
}

impl App {
    pub(super) fn act_in_menu(&mut self, action: Action) {
        let Screen::Menu(menu) = &mut self.screen else { return };
        let selected = menu.selected;
        match action {
            Action::Digit(option @ 1..=3) => self.pick(Row::VARIANTS[usize::from(option) - 1], 0),
            Action::Digit(_) => self.notice = Some(Notice::WrongChoice),
            Action::Arrow(0, up) => menu.step(-up),
            Action::Wheel(down) => menu.step(down),
            Action::Arrow(right, _) => self.change(selected, right),
            Action::Confirm => self.pick(selected, 1),
            Action::Select(row) => menu.selected = row,
            Action::Pick(row, step) => {
                if menu.shows(row) {
                    menu.selected = row;
                }
                self.pick(row, step);
            }
            _ => {}
        }
    }

    pub(super) const fn usual_opponent(&self) -> Seat {
        if self.rival.is_some() { Seat::Engine } else { Seat::Computer(self.settings.level) }
    }

    fn pick(&mut self, row: Row, step: isize) {
        let Settings { rules, clock: Timing(clock), .. } = self.settings;
        match row {
            Row::PlayComputer => self.new_game(rules, self.usual_opponent(), clock),
            Row::Puzzles => self.ask_for_puzzle(Wanted::Next),
            Row::Friend => self.overlay = Some(Overlay::Friend(FriendChoice::Host)),
            Row::Analysis => self.enter_analysis(),
            Row::PlayFriend => self.new_game(rules, Seat::Person, clock),
            Row::Quit => self.effects.push(Effect::Quit),
            Row::Continue => self.effects.push(Effect::Store(Request::Continue)),
            Row::Opened => self.go_back(),
            Row::Games => {
                self.overlay = Some(Overlay::Games(Games::default()));
                self.effects.push(Effect::Store(Request::List));
            }
            _ => self.change(row, step),
        }
    }

    fn change(&mut self, row: Row, step: isize) {
        let Screen::Menu(menu) = &mut self.screen else { return };
        let Settings { rules, level, time, first, look, animate, language, clock, names } =
            self.settings;
        let setting = match row {
            Row::Board => Setting::Rules(menu.step_board(rules, step)),
            Row::Width | Row::Height | Row::Win => match step_measure(rules, row, step) {
                Some(rules) => Setting::Rules(rules),
                None => return,
            },
            Row::Rule => match rules.under(cycle(VariantArray::VARIANTS, rules.rule(), step)) {
                Ok(rules) => Setting::Rules(rules),
                Err(error) => {
                    self.notice = Some(Notice::BadRecord(error.into()));
                    return;
                }
            },
            Row::Opening => Setting::Rules(rules.opened_by(cycle(
                VariantArray::VARIANTS,
                rules.opening(),
                step,
            ))),
            // The row shows the rival's name, and there is no other to choose.
            Row::Level if self.rival.is_some() => return,
            Row::Level => Setting::Level(step_among(Level::distinct_on(rules), level, step)),
            Row::Time => {
                Setting::Time(step_among(TIMES.map(Duration::from_millis).into(), time, step))
            }
            Row::First => Setting::First(cycle(VariantArray::VARIANTS, first, step)),
            Row::Look => Setting::Look(cycle(VariantArray::VARIANTS, look, step)),
            Row::Animate => Setting::Animate(!animate),
            Row::Language => Setting::Language(cycle(VariantArray::VARIANTS, language, step)),
            Row::Clock => {
                let controls =
                    CLOCKS.map(|(minutes, seconds)| Some(TimeControl::new(minutes, seconds)));
                let choices = controls.into_iter().chain([None]).map(Timing).collect();
                Setting::Clock(step_among(choices, clock, step))
            }
            Row::Names => {
                self.overlay = Some(Overlay::Field(Field::Names, names.to_string()));
                return;
            }
            Row::PlayComputer
            | Row::PlayFriend
            | Row::Quit
            | Row::Continue
            | Row::Friend
            | Row::Puzzles
            | Row::Analysis
            | Row::Games
            | Row::Opened => return,
        };
        self.remember(setting);
    }

    pub(super) fn remember(&mut self, setting: Setting) {
        self.settings.apply(setting);
        self.effects.push(Effect::Store(Request::Remember(setting)));
    }
}
