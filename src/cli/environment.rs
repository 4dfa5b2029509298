//! What the environment says about the user and the terminal.

use crate::{
    i18n::Language,
    settings::{Look, Settings},
    ui::Colours,
};

/// Reads a variable. An empty one counts as unset.
pub type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// The settings for someone who has chosen none.
pub fn defaults(variable: Variables) -> Settings {
    // The first that is set overrides the rest, as POSIX has it.
    let locale = |category| ["LC_ALL", category, "LANG"].into_iter().find_map(variable);
    if locale("LC_CTYPE").is_some_and(|locale| names_another_charset(&locale)) {
        // We write UTF-8, of which such a terminal shows only the ASCII.
        return Settings { look: Look::Ascii, ..Settings::default() };
    }
    let preferred = variable("LANGUAGE").unwrap_or_default();
    let system = match locale("LC_MESSAGES") {
        Some(locale) => vec![locale],
        None => sys_locale::get_locales().collect(),
    };
    let mut locales = preferred.split(':').chain(system.iter().map(String::as_str));
    let language = locales.find_map(Language::of_locale).unwrap_or_default();
    Settings { language, ..Settings::default() }
}

/// As `zh_CN.GBK` or `tr_TR.ISO-8859-9@euro` does.
fn names_another_charset(locale: &str) -> bool {
    let name = locale.split('@').next().unwrap_or_default();
    name.split_once('.')
        .is_some_and(|(_, charset)| !charset.replace('-', "").eq_ignore_ascii_case("utf8"))
}

pub fn colours(variable: Variables) -> Colours {
    let says_so =
        |value: String| ["truecolor", "24bit"].contains(&value.to_ascii_lowercase().as_str());
    if variable("NO_COLOR").is_some() {
        Colours::None
    } else if variable("COLORTERM").is_some_and(says_so)
        || variable("TERM").is_some_and(|term| term.ends_with("-direct"))
        || variable("WT_SESSION").is_some()
    {
        Colours::True
    } else {
        Colours::Indexed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with<T>(assignments: &str, read: fn(Variables) -> T) -> T {
        read(&|name| {
            let value =
                |assignment: &str| Some(assignment.strip_prefix(name)?.strip_prefix('=')?.into());
            assignments.split(' ').find_map(value)
        })
    }

    #[test]
    fn the_locale_chooses_the_language_and_the_look() {
        for (assignments, language, look) in [
            ("LANGUAGE=ku:tr:en LANG=de_DE.UTF-8", Language::Turkish, Look::Classic),
            ("LANGUAGE=ku LANG=zh_CN.utf8", Language::Chinese, Look::Classic),
            ("LC_ALL=de_DE.UTF-8 LANG=tr_TR.UTF-8", Language::English, Look::Classic),
            ("LANG=zh_CN.GBK", Language::English, Look::Ascii),
            ("LC_CTYPE=tr_TR.ISO-8859-9@euro LANG=tr_TR.UTF-8", Language::English, Look::Ascii),
            ("LC_ALL=tr_TR LANG=zh_CN.GBK", Language::Turkish, Look::Classic),
        ] {
            let settings = with(assignments, defaults);
            assert_eq!((settings.language, settings.look), (language, look), "{assignments}");
        }
    }

    #[test]
    fn true_colour_is_used_only_where_it_is_announced() {
        let colours = ["TERM=xterm", "COLORTERM=truecolor", "COLORTERM=24bit NO_COLOR=1"]
            .map(|assignments| with(assignments, colours));
        assert_eq!(colours, [Colours::Indexed, Colours::True, Colours::None]);
    }
}
