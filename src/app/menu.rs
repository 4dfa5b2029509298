//! The Menu state.

use strum::VariantArray;

use super::{Action, App, Effect, Games, Notice, Overlay, Request, Screen};
use crate::{
    game::{Rules, Size},
    record::Opponent,
    store::{Setting, Settings},
};

/// A line of the menu.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum Row {
    #[default]
    PlayComputer,
    PlayFriend,
    Quit,
    Board,
    Width,
    Height,
    Win,
    Level,
    First,
    Look,
    Language,
    Continue,
    Games,
}

/// Choosing what to play.
#[derive(Debug, Default)]
pub struct Menu {
    /// The selected line.
    pub row: Row,
    /// The rules of the game that can be continued, and how many moves it has.
    pub unfinished: Option<(Rules, usize)>,
}

impl Menu {
    /// The lines on show.
    pub fn rows(&self) -> Vec<Row> {
        let shown = |&row: &Row| row != Row::Continue || self.unfinished.is_some();
        Row::VARIANTS.iter().copied().filter(shown).collect()
    }
}

/// The choice `step` places on from `current`, wrapping round.
fn cycle<T: Copy + PartialEq>(choices: &[T], current: T, step: isize) -> T {
    let index = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    choices[(index as isize + step).rem_euclid(choices.len() as isize) as usize]
}

/// The setting that a step on a row leads to; none at the end of a range, or on another row.
fn stepped(settings: Settings, row: Row, step: isize) -> Option<Setting> {
    let (rules, size) = (settings.rules, settings.rules.size());
    let resized = |width: usize, height: usize| {
        let size = Size::new(width, height).ok()?;
        // A K that the user has set stays, as far as it fits.
        let chosen =
            (rules != Rules::usual(rules.size())).then(|| rules.win().min(size.longer_side()));
        Rules::or_usual(size, chosen).ok().map(Setting::Rules)
    };
    match row {
        Row::Board => {
            let mut boards = Rules::PRESETS.to_vec();
            if !boards.contains(&rules) {
                boards.insert(
                    boards.partition_point(|board| board.size().area() <= size.area()),
                    rules,
                );
            }
            Some(Setting::Rules(cycle(&boards, rules, step)))
        }
        Row::Width => resized(size.width().saturating_add_signed(step), size.height()),
        Row::Height => resized(size.width(), size.height().saturating_add_signed(step)),
        Row::Win => {
            Rules::new(size, rules.win().saturating_add_signed(step)).ok().map(Setting::Rules)
        }
        Row::Level => Some(Setting::Level(cycle(VariantArray::VARIANTS, settings.level, step))),
        Row::First => Some(Setting::First(cycle(VariantArray::VARIANTS, settings.first, step))),
        Row::Look => Some(Setting::Look(cycle(VariantArray::VARIANTS, settings.look, step))),
        Row::Language => {
            Some(Setting::Language(cycle(VariantArray::VARIANTS, settings.language, step)))
        }
        Row::PlayComputer | Row::PlayFriend | Row::Quit | Row::Continue | Row::Games => None,
    }
}

impl App {
    pub(super) fn act_in_menu(&mut self, action: Action) {
        let Screen::Menu(menu) = &mut self.screen else { return };
        let selected = menu.row;
        match action {
            Action::Digit(option @ 1..=3) => self.pick(Row::VARIANTS[usize::from(option) - 1], 0),
            Action::Digit(_) => self.notice = Some(Notice::WrongChoice),
            Action::Arrow(0, up) => menu.row = cycle(&menu.rows(), selected, -up),
            Action::Arrow(right, _) => self.change(selected, right),
            Action::Confirm => self.pick(selected, 1),
            Action::Pick(row, step) => {
                if menu.rows().contains(&row) {
                    menu.row = row;
                }
                self.pick(row, step);
            }
            _ => {}
        }
    }

    fn pick(&mut self, row: Row, step: isize) {
        let Settings { rules, level, .. } = self.settings;
        match row {
            Row::PlayComputer if self.rival.is_some() => self.new_game(rules, Opponent::Rival),
            Row::PlayComputer => self.new_game(rules, |mark| Opponent::Computer(mark, level)),
            Row::PlayFriend => self.new_game(rules, |_| Opponent::Friend),
            Row::Quit => self.effects.push(Effect::Quit),
            Row::Continue => self.effects.push(Effect::Store(Request::Continue)),
            Row::Games => {
                self.overlay = Some(Overlay::Games(Games::default()));
                self.effects.push(Effect::Store(Request::List));
            }
            _ => self.change(row, step),
        }
    }

    fn change(&mut self, row: Row, step: isize) {
        // The row shows the rival's name, and there is no other to choose.
        let fixed = row == Row::Level && self.rival.is_some();
        if let Some(setting) = stepped(self.settings, row, step).filter(|_| !fixed) {
            self.settings.apply(setting);
            self.effects.push(Effect::Store(Request::Remember(setting)));
        }
    }
}
