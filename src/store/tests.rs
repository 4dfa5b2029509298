use std::{
    fs::{self, File},
    time::{Duration, SystemTime},
};

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::{
    game::{
        Level, Mark, Rules, Seat, Seats, Tree,
        testing::{cases, game, mangled},
    },
    i18n::Language,
    record::{Document, Given, Record, sgf},
    settings::{First, Look, Setting, Settings},
};

const HOUR: Duration = Duration::from_secs(60 * 60);

/// A store, and the one folder that holds its settings and games.
fn store() -> (Store, PathBuf, TempDir) {
    let home = TempDir::new().unwrap();
    (Store::within(home.path(), home.path()), home.path().join("tictactoe"), home)
}

fn record(moves: &str) -> Record {
    let date = chrono::NaiveDate::from_ymd_opt(2027, 1, 2);
    Record { date, ..Record::new(game("3", 3, moves), Seats::FRIENDS) }
}

fn save_new(store: &Store, moves: &str) -> PathBuf {
    Autosave::new(None).save(store, record(moves)).unwrap()
}

/// The listed games, with the fewest moves first.
fn saved(store: &Store) -> Vec<Record> {
    let entries = store.list(|error| panic!("{error:?}")).unwrap();
    let mut records: Vec<_> =
        entries.iter().map(|entry| SavedGame::load(&entry.path).unwrap().reading.record).collect();
    records.sort_by_key(|record| record.game.moves().len());
    records
}

fn last(store: &Store) -> Option<SavedGame> {
    store.last_unfinished(|_| {}).unwrap()
}

fn set_time(path: &Path, time: SystemTime) {
    File::options().append(true).open(path).unwrap().set_modified(time).unwrap();
}

fn settings_file(folder: &Path, bytes: &[u8]) -> PathBuf {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("settings.toml"), bytes).unwrap();
    folder.join("settings.toml")
}

#[test]
fn reading_creates_nothing() {
    let (store, folder, _home) = store();
    store.tidy();
    assert_eq!(store.settings(Settings::default()), Ok(Settings::default()));
    assert!(saved(&store).is_empty() && last(&store).is_none() && !folder.exists());
}

#[test]
fn a_game_keeps_its_one_file_even_with_every_move_undone() {
    let (store, _, _home) = store();
    let (mut autosave, mut record) = (Autosave::new(None), record("a1 a2 b2 c2 c3"));
    loop {
        autosave.save(&store, record.clone()).unwrap();
        assert_eq!(saved(&store), [record.clone()]);
        if record.game.undo().is_none() {
            break;
        }
    }
    assert_eq!(last(&store).unwrap().reading.record.game.undone().count(), 5);
}

#[test]
fn a_new_game_is_dated_and_an_old_one_keeps_its_day() {
    let (store, _, _home) = store();
    let undated = Record { date: None, ..record("b2") };
    let path = Autosave::new(None).save(&store, undated.clone()).unwrap();
    assert!(saved(&store)[0].date.is_some());
    fs::write(&path, undated.to_string()).unwrap();
    set_time(&path, SystemTime::UNIX_EPOCH + 24 * 100 * HOUR);
    Autosave::new(last(&store).unwrap().origin).save(&store, undated).unwrap();
    assert_eq!(saved(&store)[0].date.unwrap().format("%Y").to_string(), "1970");
}

#[test]
fn two_windows_on_one_game_both_keep_their_moves() {
    let (store, _, _home) = store();
    save_new(&store, "b2");
    let [mut left, mut right] = [(); 2].map(|()| Autosave::new(last(&store).unwrap().origin));
    left.save(&store, record("b2 a3")).unwrap();
    right.save(&store, record("b2 c3")).unwrap();
    left.save(&store, record("b2 a3 a1")).unwrap();
    assert_eq!(saved(&store), ["b2 c3", "b2 a3 a1"].map(record));
}

#[test]
fn a_file_that_a_person_wrote_in_or_protected_never_changes() {
    let ours = record("b2").to_string();
    let theirs = "(;GM[4]SZ[3]PB[First]C[notes];B[bb](;W[aa])(;W[cc]))";
    for (text, read_only) in [(theirs, false), (&ours.replace(")", "C[!])"), false), (&ours, true)]
    {
        let (store, _, _home) = store();
        let path = save_new(&store, "b2");
        fs::write(&path, text).unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(read_only);
        fs::set_permissions(&path, permissions).unwrap();
        Autosave::new(last(&store).unwrap().origin).save(&store, record("b2 a3 a1")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
        assert_eq!(last(&store).unwrap().reading.record, record("b2 a3 a1"));
    }
}

#[test]
fn a_file_cut_at_any_byte_is_reported_and_never_replaced() {
    let text = record("b2 a1").to_string();
    for length in 0..text.trim_end().len() {
        let (store, _, _home) = store();
        let mut autosave = Autosave::new(None);
        let path = autosave.save(&store, record("b2 a1")).unwrap();
        fs::write(&path, &text[..length]).unwrap();
        let mut reported = false;
        assert_eq!((store.last_unfinished(|_| reported = true), reported), (Ok(None), true));
        autosave.save(&store, record("b2 a1 c3")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text[..length]);
        assert_eq!(last(&store).unwrap().reading.record, record("b2 a1 c3"));
    }
}

#[test]
fn the_game_played_last_is_offered_whatever_the_clock_says() {
    let (store, _, _home) = store();
    set_time(&save_new(&store, "a1"), SystemTime::now() + HOUR);
    let later = save_new(&store, "b2");
    save_new(&store, "a1 a2 b2 c2 c3");
    assert_eq!(last(&store).unwrap().reading.record, record("b2"));
    Store::delete(&later).unwrap();
    assert_eq!(last(&store).unwrap().reading.record, record("a1"));
}

#[test]
fn only_abandoned_staged_files_are_cleared() {
    let (store, folder, _home) = store();
    fs::create_dir(&folder).unwrap();
    let files = [
        (".tmp-tictactoe-killed", false, false),
        (".tmpAb3dE9", true, false),
        (".tmp-tictactoe-living", true, true),
        (".tmpFr3sh1", false, true),
        (".tmp notes", true, true),
    ];
    for (name, is_old, _) in files {
        fs::write(folder.join(name), "(;").unwrap();
        set_time(&folder.join(name), SystemTime::now() - u32::from(is_old) * HOUR);
    }
    fs::write(folder.join(".tmpbackup"), "Mine").unwrap();
    set_time(&folder.join(".tmpbackup"), SystemTime::now() - HOUR);
    let writer = File::open(folder.join(".tmp-tictactoe-living")).unwrap();
    writer.lock().unwrap();
    store.tidy();
    assert_eq!(files.map(|(name, ..)| folder.join(name).exists()), files.map(|(.., stays)| stays));
    assert!(folder.join(".tmpbackup").exists());
}

#[test]
fn a_setting_changes_no_byte_but_its_own() {
    let (store, folder, _home) = store();
    let before = b"\xef\xbb\xbf# Ay\xfee\r\nsize=15\r\nlevel = 'Easy' # \xb3\x5c";
    let path = settings_file(&folder, before);
    let rules = game("15", 4, "").rules();
    for setting in [Setting::Level(Level::HARD), Setting::Rules(rules), Setting::Animate(false)] {
        store.remember(setting).unwrap();
    }
    let after = b"\xef\xbb\xbf# Ay\xfee\r\nsize=15\r\nlevel = \"hard\" # \xb3\x5c\r\nwin = 4\r\nanimate = false\r\n";
    assert_eq!(
        fs::read(&path).unwrap().escape_ascii().to_string(),
        after.escape_ascii().to_string()
    );
    let expected = Settings { rules, level: Level::HARD, animate: false, ..Settings::default() };
    assert_eq!(store.settings(Settings::default()), Ok(expected));
}

#[test]
fn settings_that_cannot_be_read_or_changed_are_named_and_left_alone() {
    let utf16: Vec<u8> = "\u{feff}size = 4\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&[u8], _); _] = [
        (b"version = 2", "newer version"),
        (b"win = 3\nlevel = ", "line 2"),
        (b"look = 'neon'", "look must be one of classic, stones, ascii"),
        (b"levle = 'hard'", "\"levle\" is not understood"),
        (b"size = 4\nwin = 5", "from 3 to 4"),
        (b"time = -1", "time must be one of 0-"),
        (&utf16, "UTF-8"),
    ];
    for (bytes, cause) in files {
        let (store, folder, _home) = store();
        let path = settings_file(&folder, bytes);
        let error = store.remember(Setting::Level(Level::HARD)).unwrap_err();
        assert!(error.describe(Language::English).contains(cause), "{error:?}");
        assert_eq!(store.settings(Settings::default()).is_ok(), bytes == utf16);
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[cfg(unix)]
#[test]
fn links_and_modes_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (store, folder, home) = store();
    let (game, settings) = (home.path().join("game"), home.path().join("dotfiles/settings"));
    fs::create_dir(&folder).unwrap();
    fs::write(&game, record("b2").to_string()).unwrap();
    symlink(&game, folder.join("link.sgf")).unwrap();
    symlink("../dotfiles/settings", folder.join("settings.toml")).unwrap();

    Autosave::new(last(&store).unwrap().origin).save(&store, record("b2 a1")).unwrap();
    assert_eq!(fs::read_to_string(&game).unwrap(), record("b2 a1").to_string());
    assert_eq!(saved(&store), [record("b2 a1")]);

    store.remember(Setting::Level(Level::EASY)).unwrap();
    for (mode, look, kept) in [(0o644, Look::Stones, true), (0o444, Look::Ascii, false)] {
        fs::set_permissions(&settings, fs::Permissions::from_mode(mode)).unwrap();
        assert_eq!(store.remember(Setting::Look(look)).is_ok(), kept);
        assert_eq!(fs::metadata(&settings).unwrap().permissions().mode() & 0o777, mode);
    }
    let expected = "version = 1\nlevel = \"easy\"\nlook = \"stones\"\n";
    assert_eq!(fs::read_to_string(&settings).unwrap(), expected);
}

/// Every later version must open these files as they are.
#[test]
fn format_1_opens_whole_and_can_be_played_on() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    let store = Store::within(&fixtures, &fixtures);
    let mut game = game("7x5", 7, "g1 a1 c5");
    game.undo();
    game.undo();
    let expected = Settings {
        rules: game.rules(),
        level: Level::EASY,
        first: First::Computer,
        look: Look::Ascii,
        language: Language::Turkish,
        ..Settings::default()
    };
    assert_eq!(store.settings(Settings::default()), Ok(expected));
    let saved = last(&store).unwrap();
    assert_eq!(
        saved.reading.record,
        Record::new(game, Seats::against(Seat::Computer(Level::EASY), Mark::O))
    );
    assert!(saved.origin.is_some());
}

#[test]
fn an_analysis_is_saved_like_a_game_but_not_offered_as_one() {
    let home = TempDir::new().unwrap();
    let store = Store::within(home.path(), home.path());
    let text = "(;SZ[3]PB[Ada];B[bb](;W[aa]C[solid])(;W[ba]))";
    let mut study = sgf::reading(text, Given::default()).unwrap().study;
    let path = Autosave::new(None).save(&store, Document::Analysis(study.clone())).unwrap();
    assert!(last(&store).is_none() && store.list(|_| {}).unwrap()[0].summary.is_analysis);
    let saved = SavedGame::load(&path).unwrap();
    assert_eq!(saved.reading.study, study);
    study.tree.add_comment(Tree::ROOT, "more");
    assert_eq!(Autosave::new(saved.origin).save(&store, Document::Analysis(study)).unwrap(), path);
}

#[test]
fn an_export_replaces_a_file_only_if_allowed_and_its_source_never() {
    let folder = TempDir::new().unwrap();
    let (name, path) = (folder.path().join("mine"), folder.path().join("mine.sgf"));
    let export = |name: &std::path::Path, moves, may_replace, sources: &[_]| {
        export(name.to_str().unwrap(), record(moves).into(), may_replace, sources)
    };
    let moves = || SavedGame::load(&path).unwrap().reading.record.game.moves().len();
    assert_eq!(export(&name, "a1", false, &[]), Ok(Some(path.clone())));
    assert_eq!((export(&path, "a1 b1", false, &[]), moves()), (Ok(None), 1));
    let source = folder.path().join(".").join("mine.sgf");
    assert!(export(&name, "a1 b1", true, &[source]).is_err() && moves() == 1);
    assert!(export(&name, "a1 b1", true, &[]).is_ok() && moves() == 2);
    for bad in [folder.path().into(), folder.path().join("absent/game")] {
        assert!(export(&bad, "a1", true, &[]).is_err());
    }
}

#[test]
fn every_preset_is_remembered_after_every_other() {
    let home = TempDir::new().unwrap();
    let store = Store::within(home.path(), home.path());
    for rules in Rules::PRESETS.into_iter().chain(Rules::PRESETS.into_iter().rev()) {
        store.remember(Setting::Rules(rules)).unwrap();
        assert_eq!(store.settings(Settings::default()).unwrap().rules, rules);
    }
}

const EVERY_SETTING: [&str; 1] = [r#"version = 1
size = "15x15"
win = 5
rule = "renju"
opening = "swap2"
level = 7
time = 1000
first = "alternate"
clock = "5+3"
names = "Ada, Bo"
look = "stones"
animate = true
lang = "tr"
"#];

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn mangled_settings_are_left_alone_or_change_in_one_value(text in mangled(&EVERY_SETTING)) {
        let (store, folder, _home) = store();
        fs::create_dir(&folder)?;
        fs::write(folder.join("settings.toml"), &text)?;
        let before = store.settings(Settings::default());
        if store.remember(Setting::Look(Look::Ascii)).is_ok() {
            let expected = before.map(|settings| Settings { look: Look::Ascii, ..settings });
            prop_assert_eq!(store.settings(Settings::default()), expected);
        } else {
            prop_assert_eq!(fs::read_to_string(folder.join("settings.toml"))?, text);
        }
    }
}
