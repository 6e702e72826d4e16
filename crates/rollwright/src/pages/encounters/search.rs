//! Finding a creature to add to an encounter.

use rollwright_rules::content::Creature;
use rollwright_rules::words::{Challenge, Id, Word};

use crate::pages::Visit;

/// The creatures that fit a search, the best fit of a name first. `None` if nothing is asked.
pub(super) fn find<'a>(
    visit: &'a Visit,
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
    let rated = visit.shelves().all::<Creature>().filter(|it| cr.is_none_or(|cr| it.cr == cr));
    let mut found: Vec<_> = rated.filter_map(|it| Some((fit(it)?, &**it))).collect();
    found.sort_by_key(|(fit, it)| (*fit, &it.name));
    Some(found.into_iter().map(|(_, it)| it).collect())
}
