use tempfile::TempDir;

use super::*;
use crate::{
    game::Level,
    game::{Mark, Rules, testing::game},
    record::{Opponent, Record},
};

fn store() -> (Store, PathBuf, TempDir) {
    let home = TempDir::new().unwrap();
    (Store::within(home.path(), home.path()), home.path().join("tictactoe"), home)
}

fn record(moves: &str) -> Record {
    Record { game: game("3", 3, moves), opponent: Opponent::Friend }
}

fn saved(store: &Store) -> Vec<String> {
    let entries = store.list(|error| panic!("{error}")).unwrap().entries;
    let mut games: Vec<_> = entries
        .iter()
        .map(|entry| SavedGame::load(&entry.path).unwrap().record.to_string())
        .collect();
    games.sort();
    games
}

fn newest(store: &Store) -> Option<SavedGame> {
    store.newest_unfinished(|_| {}).unwrap()
}

#[test]
fn reading_creates_nothing() {
    let (store, folder, _home) = store();
    assert_eq!(store.settings(Settings::default()), Ok(Settings::default()));
    assert!(saved(&store).is_empty() && newest(&store).is_none() && !folder.exists());
}

#[test]
fn a_game_has_one_file_for_as_long_as_it_has_a_move() {
    let (store, _, _home) = store();
    let mut autosave = Autosave::new(None);
    for moves in ["b2", "b2 a1", "b2"] {
        autosave.save(&store, &record(moves)).unwrap();
        assert_eq!(saved(&store), [record(moves).to_string()]);
    }
    Autosave::new(None).save(&store, &record("a1 a2 b2 c2 c3")).unwrap();
    assert_eq!(newest(&store).unwrap().record, record("b2"));
    autosave.save(&store, &record("")).unwrap();
    assert_eq!(saved(&store).len(), 1);
}

#[test]
fn two_windows_on_one_game_both_keep_their_moves() {
    let (store, _, _home) = store();
    Autosave::new(None).save(&store, &record("b2")).unwrap();
    let [mut left, mut right] =
        [(); 2].map(|()| Autosave::new(Some(newest(&store).unwrap().origin)));
    left.save(&store, &record("b2 a3")).unwrap();
    right.save(&store, &record("b2 c3")).unwrap();
    left.save(&store, &record("b2 a3 a1")).unwrap();
    assert_eq!(saved(&store), ["b2 a3 a1", "b2 c3"].map(|moves| record(moves).to_string()));
}

#[test]
fn a_file_cut_at_any_byte_is_reported_and_never_replaced() {
    let (store, folder, _home) = store();
    let text = record("b2 a1").to_string();
    for length in 0..text.trim_end().len() {
        _ = fs::remove_dir_all(&folder);
        let mut autosave = Autosave::new(None);
        autosave.save(&store, &record("b2 a1")).unwrap();
        let path = store.list(|_| {}).unwrap().entries.remove(0).path;
        fs::write(&path, &text[..length]).unwrap();
        let mut faults = 0;
        assert_eq!((store.newest_unfinished(|_| faults += 1), faults), (Ok(None), 1));
        autosave.save(&store, &record("b2 a1 c3")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text[..length]);
        assert_eq!(newest(&store).unwrap().record, record("b2 a1 c3"));
    }
}

#[test]
fn a_setting_is_changed_in_place() {
    let (store, folder, _home) = store();
    fs::create_dir(&folder).unwrap();
    let path = folder.join("settings.toml");
    fs::write(&path, "\u{feff}# Mine\r\nsize = 15\r\nlevel = 'Easy' # for now\r\n").unwrap();
    store.remember(Setting::Level(Level::Hard)).unwrap();
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "# Mine\nsize = 15\nlevel = \"hard\" # for now\nversion = 1\n"
    );
    let expected = Settings { rules: Rules::GOMOKU, level: Level::Hard, ..Settings::default() };
    assert_eq!(store.settings(Settings::default()), Ok(expected));
}

#[test]
fn settings_that_cannot_be_read_are_named_and_left_alone() {
    let (store, folder, _home) = store();
    fs::create_dir(&folder).unwrap();
    let path = folder.join("settings.toml");
    for (text, cause) in [
        ("version = 2", "newer version"),
        ("win = 3\nlevel = ", "line 2"),
        ("look = 'neon'", "look must be one of classic, stones, ascii"),
        ("levle = 'hard'", "\"levle\" is not understood"),
        ("size = 4\nwin = 5", "from 3 to 4"),
    ] {
        fs::write(&path, text).unwrap();
        assert!(
            store.settings(Settings::default()).unwrap_err().to_string().contains(cause),
            "{cause}"
        );
        assert!(store.remember(Setting::Level(Level::Hard)).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

/// Every later version must open these files as they are.
#[test]
fn format_1_opens_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    let store = Store::within(&fixtures, &fixtures);
    let mut game = game("7x5", 7, "g1 a1 c5");
    game.undo();
    game.undo();
    let opponent = Opponent::Computer(Mark::X, Level::Easy);
    let saved = newest(&store).unwrap().record;
    assert_eq!(saved.opponent, opponent);
    assert_eq!(saved.game, game);
    let (first, look, language) = (First::Computer, Look::Ascii, crate::i18n::Language::Turkish);
    let expected = Settings { rules: game.rules(), level: Level::Easy, first, look, language };
    assert_eq!(store.settings(Settings::default()), Ok(expected));
}
