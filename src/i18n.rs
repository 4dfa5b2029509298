//! Everything that the screen says, from the catalogues in `assets/locales/`.

use std::sync::OnceLock;

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// A language, named by its tag.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Language {
    #[default]
    #[strum(serialize = "en")]
    English,
    /// Simplified Chinese.
    #[strum(serialize = "zh")]
    Chinese,
    #[strum(serialize = "tr")]
    Turkish,
}

/// A message in a language: `say!(language, "taken", cell = cell.to_string())`. Pass numbers as
/// numbers, so that the catalogue can choose a plural.
macro_rules! say {
    ($language:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $language.message($id.as_ref(), &[$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use say;

impl Language {
    /// The language of a locale such as `tr-TR`, if we have it.
    pub fn of_locale(locale: &str) -> Option<Self> {
        locale.split(['-', '_', '.', '@']).next()?.parse().ok()
    }

    const fn catalogue(self) -> &'static str {
        match self {
            Self::English => include_str!("../assets/locales/en.ftl"),
            Self::Chinese => include_str!("../assets/locales/zh.ftl"),
            Self::Turkish => include_str!("../assets/locales/tr.ftl"),
        }
    }

    /// Only the languages in use are parsed.
    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; Language::VARIANTS.len()] =
            [const { OnceLock::new() }; _];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle =
                FluentBundle::new_concurrent(self.to_string().parse().into_iter().collect());
            // Terminals show the direction marks that would wrap each argument.
            bundle.set_use_isolating(false);
            let resource = FluentResource::try_new(self.catalogue().into());
            bundle.add_resource_overriding(resource.expect("the tests parse every catalogue"));
            bundle
        })
    }

    /// The message `id`, or its attribute for `id.attribute`. See [`say`].
    pub fn message(self, id: &str, arguments: &[(&'static str, FluentValue)]) -> String {
        let (bundle, mut errors) = (self.bundle(), Vec::new());
        let pattern = match id.split_once('.') {
            Some((id, name)) => {
                bundle.get_message(id).and_then(|found| Some(found.get_attribute(name)?.value()))
            }
            None => bundle.get_message(id).and_then(|found| found.value()),
        };
        let arguments: FluentArgs = arguments.iter().cloned().collect();
        let text =
            pattern.map(|pattern| bundle.format_pattern(pattern, Some(&arguments), &mut errors));
        debug_assert!(text.is_some() && errors.is_empty(), "{id} in {self}: {errors:?}");
        text.map_or_else(|| id.into(), String::from)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message and attribute, with the arguments that it takes.
    fn outline(language: Language) -> BTreeMap<String, BTreeSet<&'static str>> {
        let mut outline = BTreeMap::<_, BTreeSet<_>>::new();
        let (mut message, mut name) = ("", String::new());
        for line in language.catalogue().lines().filter(|line| !line.starts_with('#')) {
            match line.split_once(" =") {
                Some((id, _)) if id.starts_with(' ') => name = format!("{message}{}", id.trim()),
                Some((id, _)) => (message, name) = (id, id.into()),
                None if name.is_empty() => continue,
                None => {}
            }
            let arguments = line.split('$').skip(1).filter_map(|rest| rest.split(' ').next());
            let passed_on = line.contains("{ moves }").then_some("count");
            outline.entry(name.clone()).or_default().extend(arguments.chain(passed_on));
        }
        outline
    }

    #[test]
    fn catalogues_are_in_step_and_every_message_formats() {
        let english = outline(Language::English);
        for &language in Language::VARIANTS {
            assert_eq!(outline(language), english, "{language}");
            for (id, names) in &english {
                let arguments: Vec<_> = names.iter().map(|&name| (name, 7.into())).collect();
                let text = language.message(id, &arguments);
                assert!(!text.is_empty() && !text.contains(['{', '\n', '\u{2068}']), "{text}");
            }
        }
    }

    #[test]
    fn locales_choose_a_language() {
        assert_eq!(Language::of_locale("zh-Hans-CN"), Some(Language::Chinese));
        assert_eq!(Language::of_locale("tr_TR.UTF-8"), Some(Language::Turkish));
        assert_eq!(Language::of_locale("C"), None);
    }

    #[test]
    fn numbers_choose_their_plurals() {
        let moves = [1, 2].map(|count| say!(Language::English, "moves", count = count));
        assert_eq!(moves, ["1 move", "2 moves"]);
    }
}
