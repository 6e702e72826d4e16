//! Finding a creature to add to an encounter.

use rollwright_rules::content::{Creature, Shelves};
use rollwright_rules::words::{Challenge, Edition, Word};
use rollwright_script::search::{Names, search};

/// The creatures that fit a search, from the shelves' edition or, if none there does, from another.
/// `None` if nothing is asked.
pub(super) fn find<'a>(
    shelves: Shelves<'a>,
    text: &str,
    cr: Option<Challenge>,
) -> Option<(Edition, Vec<&'a Creature>)> {
    let text = counted(text).1;
    let own = (shelves.edition(), find_in(shelves, text, cr)?);
    let look = |edition| Some((edition, find_in(shelves.for_edition(edition), text, cr)?));
    let mut others = shelves.edition().others().filter(|_| own.1.is_empty()).filter_map(look);
    Some(others.find(|(_, found)| !found.is_empty()).unwrap_or(own))
}

/// How many are asked for, and the rest: `4 goblins`.
pub(super) fn counted(text: &str) -> (u32, &str) {
    let split = text.trim().split_once(' ');
    split.and_then(|(count, name)| Some((count.parse().ok()?, name))).unwrap_or((1, text))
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
