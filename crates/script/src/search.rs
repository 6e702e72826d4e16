//! Finding things by name, with plurals, word order and typos forgiven.

use rollwright_rules::content::{Entry, Kind, Shelves};
use rollwright_rules::limits;
use rollwright_rules::words::{Id, Name, Unknown};

use crate::plural::is_plural_of;

/// Words that nobody means as part of a name.
const ARTICLES: [&str; 3] = ["a", "an", "the"];

/// Words that people put around a name, as in `prone condition` and `how does cover work`.
const PADDING: [&str; 14] = [
    "action",
    "condition",
    "do",
    "does",
    "feat",
    "feature",
    "how",
    "is",
    "item",
    "rule",
    "rules",
    "spell",
    "what",
    "work",
];

/// How well something fits, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Start,
    Words,
    Inside,
    Text,
    Typo,
}

/// What a search reads of a thing.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its other names.
    pub aliases: &'a [Name],
    /// Words that find it too, after any name.
    pub text: &'a str,
}

impl<'a> From<&'a Entry> for Names<'a> {
    fn from(entry: &'a Entry) -> Self {
        Self { name: entry.name(), aliases: entry.aliases(), text: entry.summary() }
    }
}

/// Those of `all` that fit what was typed, the best first and otherwise in their order. Everything
/// fits a blank, and a typo is forgiven only if no name fits without.
///
/// ```
/// use rollwright_rules::content::Kind;
/// use rollwright_script::search::search;
///
/// let creatures = rollwright_library::builtin().shelves().entries(Kind::Creature);
/// assert_eq!(search("dire wolves", creatures, |it| (*it).into())[0].name(), "Dire Wolf");
/// ```
pub fn search<'a, T>(
    typed: &str,
    all: impl IntoIterator<Item = T>,
    names: impl Fn(&T) -> Names<'a>,
) -> Vec<T> {
    let typed = Id::new(&typed.chars().take(limits::NAME).collect::<String>());
    let mut wanted = words(&typed);
    if wanted.iter().any(|word| !ARTICLES.contains(word)) {
        wanted.retain(|word| !ARTICLES.contains(word));
    }
    let bare: Vec<_> = wanted.iter().copied().filter(|word| !PADDING.contains(word)).collect();
    let is_padded = (1..wanted.len()).contains(&bare.len());
    let best = |names: Names<'_>| {
        let unpadded = is_padded.then(|| fit(&bare, names)).flatten();
        let unpadded = unpadded.filter(|it| it.0 == Fit::Whole).map(|(fit, rest)| (fit, rest + 2));
        fit(&wanted, names).into_iter().chain(unpadded).min()
    };
    let mut found: Vec<_> =
        all.into_iter().filter_map(|it| Some((best(names(&it))?, it))).collect();
    if found.iter().any(|(fit, _)| fit.0 < Fit::Text) {
        found.retain(|(fit, _)| fit.0 != Fit::Typo);
    }
    // What a typo finds is more likely meant than a word in some text.
    found.sort_by_key(|((fit, rest), _)| {
        (if *fit == Fit::Typo { Fit::Inside } else { *fit }, *rest)
    });
    found.into_iter().map(|(_, it)| it).collect()
}

/// As [`search`], by the names and aliases of entries alone.
pub fn by_name<'a, T>(
    typed: &str,
    all: impl IntoIterator<Item = T>,
    entry: impl Fn(&T) -> &'a Entry,
) -> Vec<T> {
    search(typed, all, |it| Names { text: "", ..entry(it).into() })
}

/// The error for a name that no entry of a kind has. It suggests what a search finds or, failing that,
/// what is spelled most like it.
pub fn unknown(shelves: Shelves<'_>, kind: Kind, id: &Id) -> Unknown {
    let mut unknown = shelves.unknown(kind, id);
    let found = by_name(id.as_str(), shelves.entries(kind), |it| it);
    if !id.is_empty() && !found.is_empty() {
        unknown.nearest = found.iter().take(3).map(|it| it.name().to_string()).collect();
    }
    unknown
}

fn words(id: &Id) -> Vec<&str> {
    id.as_str().split('-').filter(|word| !word.is_empty()).collect()
}

/// The fit, and what settles a tie: a name before an alias, and for a typo the fewest other words.
fn fit(wanted: &[&str], names: Names<'_>) -> Option<(Fit, usize)> {
    if wanted.is_empty() {
        return Some((Fit::Whole, 0));
    }
    let all = std::iter::once(names.name).chain(names.aliases.iter().map(Name::as_str));
    let by_name = all.enumerate().filter_map(|(index, name)| {
        let id = Id::new(name);
        let mut own = words(&id);
        own.retain(|word| !ARTICLES.contains(word) || wanted.contains(word));
        let fit = name_fit(wanted, &own)?;
        Some((fit, if fit == Fit::Typo { own.len() } else { index.min(1) }))
    });
    by_name.min().or_else(|| {
        let text = Id::new(names.text);
        wanted.iter().all(|word| text.as_str().contains(word)).then_some((Fit::Text, 0))
    })
}

fn name_fit(wanted: &[&str], own: &[&str]) -> Option<Fit> {
    let (joined, whole) = (wanted.concat(), own.concat());
    let best = |word: &&str| own.iter().filter_map(|own| word_fit(word, own)).min();
    let worst = wanted.iter().map(best).try_fold(Fit::Whole, |worst, fit| Some(worst.max(fit?)));
    match worst {
        _ if joined == whole => Some(Fit::Whole),
        Some(Fit::Whole) if wanted.len() == own.len() => Some(Fit::Whole),
        _ if whole.starts_with(&joined) => Some(Fit::Start),
        Some(fit) => Some(fit.max(Fit::Words)),
        None => word_fit(&joined, &whole).map(|fit| fit.max(Fit::Inside)),
    }
}

fn word_fit(word: &str, own: &str) -> Option<Fit> {
    let slips = match word.chars().count() {
        ..4 => 0,
        4..8 => 1,
        8 if word.len() != own.len() => 1,
        _ => 2,
    };
    // The plural of a word opens as the word does, but for a few such as mice.
    let could_be_plural = word.chars().next() == own.chars().next();
    if word == own || (could_be_plural && is_plural_of(&word.into(), own)) {
        Some(Fit::Whole)
    } else if own.starts_with(word) || (could_be_plural && is_plural_of(&own.into(), word)) {
        Some(Fit::Words)
    } else if own.contains(word) {
        Some(Fit::Inside)
    } else {
        let is_near =
            word.len().abs_diff(own.len()) <= slips && strsim::osa_distance(word, own) <= slips;
        is_near.then_some(Fit::Typo)
    }
}

#[cfg(test)]
mod tests {
    use rollwright_rules::content::Kind;

    use super::*;

    fn found(typed: &str) -> Vec<&'static str> {
        let shelves = rollwright_library::builtin().shelves();
        let all = [Kind::Creature, Kind::Spell, Kind::Item]
            .into_iter()
            .flat_map(|kind| shelves.entries(kind));
        search(typed, all, |it| (*it).into()).iter().map(|it| it.name().as_str()).collect()
    }

    #[test]
    fn plurals_order_articles_and_typos_are_forgiven() {
        for (typed, first) in [
            ("goblins", "Goblin"),
            ("WOLVES", "Wolf"),
            ("an ogre", "Ogre"),
            ("dragon red adult", "Adult Red Dragon"),
            ("healing potions", "Potion of Healing"),
            ("firebolt", "Fire Bolt"),
            ("owl bear", "Owlbear"),
            ("firebal", "Fireball"),
            ("friebal1", "Fireball"),
            ("magic missle", "Magic Missile"),
            ("fireball spell", "Fireball"),
            ("how does bless work", "Bless"),
            ("hunters mark", "Hunter's Mark"),
        ] {
            assert_eq!(found(typed).first(), Some(&first), "{typed}");
        }
        assert!(found("dragon red")[..4].iter().all(|name| name.contains("Red Dragon")));
        assert!(!found("bane").contains(&"Bone Devil"));
        assert_eq!([found("xyzzy"), found("flanking")].concat(), [""; 0]);
        let notes = ["met the wolves"];
        assert_eq!(search("wolf", notes, |it| Names { name: it, aliases: &[], text: "" }), notes);
    }
}
