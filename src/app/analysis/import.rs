//! Text that is typed or pasted onto the analysis board: moves, a diagram or a whole record.

use super::Editor;
use crate::{
    app::{App, Notice},
    game::{Game, Rules, Seat},
    record::{self, Format, Given, RecordError, Study, diagram},
};

impl App {
    pub(in crate::app) fn import(&mut self, text: &str) {
        let rules = self.rules();
        self.notice = None;
        match (Format::of(text.trim()), &mut self.analysis) {
            (Some(Format::MoveList) | None, Some(board)) if board.editor.is_some() => {
                self.notice = Some(Notice::StillEditing);
            }
            (Some(Format::MoveList) | None, Some(board)) => {
                self.notice = board.play_list(text).err()
            }
            _ => match read_beside(rules, |given| record::read_text(text, given)) {
                Ok(games) if games.len() > 1 => self.choose_among(games, Seat::Person),
                Ok(mut games) => {
                    if let Some(Ok(reading)) = games.pop() {
                        self.notice = Notice::about_cut_lines(&reading);
                        self.analyse(reading.study, None).keep();
                    }
                }
                Err(error) => self.refuse_import(text, rules, error),
            },
        }
    }

    /// A diagram that cannot stand as it is goes to the editor, which says why.
    fn refuse_import(&mut self, text: &str, rules: Rules, error: RecordError) {
        match read_beside(rules, |given| diagram::board(text, given)) {
            Ok(marks) => {
                let board = self.analyse(Study::of(&Game::new(marks.rules())), None);
                board.editor = Some(Editor::with(marks));
            }
            Err(_) => self.notice = Some(Notice::BadRecord(error)),
        }
    }
}

/// Reads with as much of the present board as the text does not contradict.
fn read_beside<T>(
    rules: Rules,
    read: impl Fn(Given) -> Result<T, RecordError>,
) -> Result<T, RecordError> {
    let rule = Given { rule: Some(rules.rule()), ..Given::default() };
    for given in [Given { size: Some(rules.size()), win: Some(rules.win()), ..rule }, rule] {
        match read(given) {
            Err(RecordError::Contradiction { .. } | RecordError::Rules(_)) => {}
            result => return result,
        }
    }
    read(Given::default())
}
