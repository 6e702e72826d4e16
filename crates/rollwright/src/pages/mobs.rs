//! Like creatures in a list of targets. At a crowded table they stand together, each as a small
//! button or box with its number.

use maud::{Markup, html};
use rollwright_rules::Combatant;
use rollwright_rules::words::Word;

use super::Visit;

/// Up to this many at the table, everyone has a whole row.
const ROOMY: usize = 10;
/// The fewest that are worth folding.
const FEWEST: usize = 3;

/// Sorts items into mobs, each where its first member stood. One that is in none stands alone.
/// Namesakes are kept apart if `shown` differs for them.
pub(super) fn fold<'a, T, K: PartialEq>(
    visit: &Visit,
    items: &'a [T],
    who: impl Fn(&T) -> &Combatant,
    shown: impl Fn(&T) -> K,
) -> Vec<Vec<&'a T>> {
    if visit.present().count() <= ROOMY {
        return items.iter().map(|item| vec![item]).collect();
    }
    let mut groups: Vec<(_, Vec<&T>)> = Vec::new();
    for item in items {
        let key = (who(item).side, who(item).kind_name(), shown(item));
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, members)) => members.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    let sized = |(_, members): (_, Vec<&'a T>)| match members.len() {
        FEWEST.. => vec![members],
        _ => members.into_iter().map(|item| vec![item]).collect(),
    };
    groups.into_iter().flat_map(sized).collect()
}

/// `Goblins`, for any one of them.
pub(super) fn name(member: &Combatant) -> String {
    rollwright_script::plural(member.kind_name())
}

/// What a `.member` holds: its number, and its health.
pub(super) fn member(visit: &Visit, it: &Combatant) -> Markup {
    let number = it.name.strip_prefix(it.kind_name()).map(str::trim).filter(|it| !it.is_empty());
    html! {
        b { span.unseen { (it.kind_name()) " " } (number.unwrap_or("1")) }
        " "
        small.(it.health().key()) { @if visit.knows(it) { (it.hp()) " HP" } @else { (it.health().label()) } }
    }
}
