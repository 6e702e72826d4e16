//! Finding a creature to add to an encounter.

use rollwright_rules::content::{Creature, Entry, Kind, Shelves};
use rollwright_rules::words::{Challenge, Edition, Id, Word};
use rollwright_script::search::{Names, search};

/// The creatures that fit a search, from the shelves' edition or, if none there does, from another.
/// `None` if nothing is asked.
pub(super) fn find<'a>(
    shelves: Shelves<'a>,
    text: &str,
    cr: Option<Challenge>,
) -> Option<(Edition, Vec<&'a Creature>)> {
    let text = counted(shelves, text).1;
    let own = (shelves.edition(), find_in(shelves, text, cr)?);
    let look = |edition| Some((edition, find_in(shelves.for_edition(edition), text, cr)?));
    let mut others = shelves.edition().others().filter(|_| own.1.is_empty()).filter_map(look);
    Some(others.find(|(_, found)| !found.is_empty()).unwrap_or(own))
}

/// How many are asked for, and the rest: `4 goblins`. A number that opens a creature's name is no count.
pub(super) fn counted<'a>(shelves: Shelves<'_>, text: &'a str) -> (u32, &'a str) {
    let typed = Id::new(text);
    let opens = |it: &Entry| it.id().as_str().starts_with(typed.as_str());
    let split = text.trim().split_once(' ');
    let counted = split.and_then(|(count, name)| Some((count.parse().ok()?, name)));
    counted.filter(|_| !shelves.entries(Kind::Creature).any(opens)).unwrap_or((1, text))
}

/// The best fit of a name comes first, and then the weakest.
fn find_in<'a>(
    shelves: Shelves<'a>,
    text: &str,
    cr: Option<Challenge>,
) -> Option<Vec<&'a Creature>> {
    if text.trim().is_empty() && cr.is_none() {
        return None;
    }
    let mut rated: Vec<_> = shelves
        .all::<Creature>()
        .filter(|it| cr.is_none_or(|cr| it.cr == cr))
        .map(|it| &**it)
        .collect();
    rated.sort_by_key(|it| (it.cr, &it.name));
    let names = |it: &&'a Creature| Names {
        name: &it.name,
        aliases: &it.aliases,
        text: it.kind.map_or("", Word::key),
    };
    Some(search(text, rated, names))
}
