//! `settings.toml`. A change replaces the bytes of one value, and no others.

use std::{fs::File, io::ErrorKind, path::Path, str::FromStr, time::Duration};

use strum::VariantArray;
use toml::de::{DeTable, DeValue};

use super::{Cause, Store, StoreError, file};
use crate::{
    game::{Level, Rule, Rules},
    record::{self, Given, RecordError},
    settings::{Setting, Settings},
    text::{decode, excerpt},
};

const FILE: &str = "settings.toml";
const FORMAT: u32 = 1;

impl Store {
    /// The stored settings, with `defaults` for any that are not stored.
    pub fn settings(&self, defaults: Settings) -> Result<Settings, StoreError> {
        let path = self.config.clone()?.join(FILE);
        let settings = read(&path).and_then(|bytes| parse(&bytes, defaults));
        settings.map_err(|cause| StoreError::at(&path, cause))
    }

    pub fn remember(&self, setting: Setting) -> Result<(), StoreError> {
        let path = self.config.clone()?.join(FILE);
        let bytes = read(&path).and_then(|bytes| changed(bytes, setting));
        bytes
            .and_then(|bytes| file::replace(&path, &bytes))
            .map_err(|cause| StoreError::at(&path, cause))
    }
}

/// The file's bytes, or those that a new one starts with.
fn read(path: &Path) -> Result<Vec<u8>, Cause> {
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Ok(format!("version = {FORMAT}\n").into_bytes())
        }
        file => Ok(record::read_bytes(file?)?),
    }
}

fn parse(bytes: &[u8], mut settings: Settings) -> Result<Settings, Cause> {
    let text = decode(bytes);
    let table = DeTable::parse(&text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        Cause::NotToml(before.filter(|&byte| byte == b'\n').count() + 1)
    })?;
    let table = table.get_ref();
    let version = table.get("version").and_then(|version| plain(version.get_ref()).parse().ok());
    if let Some(version) = version.filter(|&version| version > FORMAT) {
        return Err(RecordError::Newer(version).into());
    }
    let mut board = Given::default();
    for (key, value) in table {
        let (key, text) = (key.get_ref().as_ref(), &plain(value.get_ref()));
        let bad = |values: &str| Cause::BadSetting(key.into(), values.into());
        match key {
            "version" if version.is_some() => {}
            "size" => board.size = Some(text.parse().map_err(RecordError::Rules)?),
            "win" => board.win = Some(text.parse().unwrap_or(0)),
            "rule" => board.rule = Some(choice(key, text)?),
            "opening" => board.opening = Some(choice(key, text)?),
            "level" => settings.level = text.parse().map_err(|_| bad(Level::CHOICES))?,
            "first" => settings.first = choice(key, text)?,
            "look" => settings.look = choice(key, text)?,
            "lang" => settings.language = choice(key, text)?,
            "animate" => settings.animate = text.parse().map_err(|_| bad("true, false"))?,
            "clock" => settings.clock = text.parse().map_err(|_| bad("off, 5+3, 0.5+0, ..."))?,
            "names" if matches!(value.get_ref(), DeValue::String(_)) => {
                settings.names = text.parse().map_err(|_| Cause::BadNames)?;
            }
            "names" => return Err(Cause::BadNames),
            "time" => match text.parse() {
                Ok(time @ ..=Settings::LONGEST_TIME) => settings.time = Duration::from_millis(time),
                _ => return Err(bad(&format!("0-{}", Settings::LONGEST_TIME))),
            },
            _ => return Err(Cause::UnknownSetting(excerpt(key))),
        }
    }
    if board.rule.unwrap_or_default() == Rule::Freestyle {
        board.size.get_or_insert(settings.rules.size());
    }
    settings.rules = board.rules(Given::default())?;
    Ok(settings)
}

/// A value as its flag would be given, with or without quotes in the file.
fn plain(value: &DeValue) -> String {
    match value {
        DeValue::String(text) => text.trim().into(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| String::new(), |number| number.to_string()),
        DeValue::Float(number) => number.as_str().into(),
        DeValue::Boolean(truth) => truth.to_string(),
        _ => String::new(),
    }
}

fn choice<T: FromStr + VariantArray + ToString>(key: &str, text: &str) -> Result<T, Cause> {
    text.parse().map_err(|_| {
        let names: Vec<_> = T::VARIANTS.iter().map(T::to_string).collect();
        Cause::BadSetting(key.into(), names.join(", "))
    })
}

fn changed(mut bytes: Vec<u8>, setting: Setting) -> Result<Vec<u8>, Cause> {
    let stored = parse(&bytes, Settings::default())?;
    let values = match setting {
        Setting::Rules(rules) => changed_rules(stored.rules, rules),
        Setting::Level(level) => vec![("level", format!("\"{level}\""))],
        Setting::Time(time) => vec![("time", time.as_millis().to_string())],
        Setting::First(first) => vec![("first", format!("\"{first}\""))],
        Setting::Look(look) => vec![("look", format!("\"{look}\""))],
        Setting::Animate(animate) => vec![("animate", animate.to_string())],
        Setting::Clock(clock) => vec![("clock", format!("\"{clock}\""))],
        // TOML's escapes are JSON's.
        Setting::Names(names) => {
            vec![("names", serde_json::Value::from(names.to_string()).to_string())]
        }
        Setting::Language(language) => vec![("lang", format!("\"{language}\""))],
    };
    for (key, value) in values {
        set(&mut bytes, key, &value)?;
    }
    Ok(bytes)
}

/// K always, since its default follows the size; and the size if its default may follow the rule.
fn changed_rules(old: Rules, new: Rules) -> Vec<(&'static str, String)> {
    let has_new_rule = new.rule() != old.rule();
    let values = [
        ("size", format!("\"{}\"", new.size()), new.size() != old.size() || has_new_rule),
        ("win", new.win().to_string(), true),
        ("rule", format!("\"{}\"", new.rule()), has_new_rule),
        ("opening", format!("\"{}\"", new.opening()), new.opening() != old.opening()),
    ];
    values
        .into_iter()
        .filter(|&(.., differs)| differs)
        .map(|(key, value, _)| (key, value))
        .collect()
}

/// Replaces a key's value, or adds a line for it that ends as the file's lines do.
fn set(bytes: &mut Vec<u8>, key: &str, value: &str) -> Result<(), Cause> {
    // A blank for each byte outside ASCII keeps every offset, whatever charset the comments have.
    let stand_in: String =
        bytes.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { ' ' }).collect();
    let table = DeTable::parse(&stand_in).map_err(|_| Cause::NotUtf8)?;
    if let Some(old) = table.get_ref().get(key) {
        bytes.splice(old.span(), value.bytes());
        return Ok(());
    }
    let line_end = if stand_in.contains("\r\n") { "\r\n" } else { "\n" };
    if !stand_in.trim().is_empty() && !stand_in.ends_with('\n') {
        bytes.extend(line_end.bytes());
    }
    bytes.extend(format!("{key} = {value}{line_end}").bytes());
    Ok(())
}
