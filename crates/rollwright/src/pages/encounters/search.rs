//! Finding a creature to add to an encounter.

use rollwright_rules::content::{Creature, Shelves};
use rollwright_rules::words::{Challenge, Edition, Id, Word};

/// The creatures that fit a search, from the shelves' edition or, if none there does, from another.
/// `None` if nothing is asked.
pub(super) fn find<'a>(
    shelves: Shelves<'a>,
    text: &str,
    cr: Option<Challenge>,
) -> Option<(Edition, Vec<&'a Creature>)> {
    let own = (shelves.edition(), find_in(shelves, text, cr)?);
    let look = |edition| Some((edition, find_in(shelves.for_edition(edition), text, cr)?));
    let mut others = shelves.edition().others().filter(|_| own.1.is_empty()).filter_map(look);
    Some(others.find(|(_, found)| !found.is_empty()).unwrap_or(own))
}

/// The best fit of a name comes first.
fn find_in<'a>(
    shelves: Shelves<'a>,
    text: &str,
    cr: Option<Challenge>,
) -> Option<Vec<&'a Creature>> {
    let wanted = Id::new(text);
    if wanted.is_empty() && cr.is_none() {
        return None;
    }
    let fit = |it: &Creature| {
        let names = std::iter::once(&it.name).chain(&it.aliases);
        let by_name = names.filter_map(|name| Id::new(name).as_str().find(wanted.as_str())).min();
        by_name
            .or(it.kind.filter(|kind| kind.key().starts_with(wanted.as_str())).map(|_| usize::MAX))
    };
    let rated = shelves.all::<Creature>().filter(|it| cr.is_none_or(|cr| it.cr == cr));
    let mut found: Vec<_> = rated.filter_map(|it| Some((fit(it)?, &**it))).collect();
    found.sort_by_key(|(fit, it)| (*fit, &it.name));
    Some(found.into_iter().map(|(_, it)| it).collect())
}
