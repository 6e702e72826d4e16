//! Which creatures could take another's place in a scene.

use rollwright_rules::content::{Creature, Shelves};
use rollwright_rules::words::{Id, Movement};

/// A creature, and how unlike another it is: 0 for its closest kin, and about 1 for a stranger of
/// the same type.
#[derive(Clone, Copy)]
pub(super) struct Like<'a> {
    pub(super) creature: &'a Creature,
    pub(super) distance: f64,
}

/// The rated creatures of one's type, kin, family name or alignment, the most alike first.
pub(super) fn likes<'a>(shelves: Shelves<'a>, one: &Creature) -> Vec<Like<'a>> {
    let is_related = |other: &&Creature| {
        let fights = other.xp() > 0 && !other.unrated && !other.actions.is_empty();
        let is_of_type = one.kind.is_some() && one.kind == other.kind;
        // An ogre has no weaker giant to take its place, but orcs will do.
        let keeps_company =
            one.alignment == other.alignment && one.alignment.to_lowercase().contains("evil");
        fights
            && other.name != one.name
            && is_bound_to_water(one) == is_bound_to_water(other)
            && (is_of_type
                || keeps_company
                || are_kin(one, other)
                || words(one).last() == words(other).last())
    };
    let related = shelves.all::<Creature>().map(|it| &**it).filter(is_related);
    let mut all: Vec<_> =
        related.map(|creature| Like { creature, distance: distance(one, creature) }).collect();
    all.sort_by(|a, b| {
        a.distance.total_cmp(&b.distance).then(a.creature.name.cmp(&b.creature.name))
    });
    all
}

fn distance(one: &Creature, other: &Creature) -> f64 {
    let (own, theirs) = (words(one), words(other));
    let tongues = |it: &Creature| it.languages.split(',').map(Id::new).collect::<Vec<_>>();
    let is_rare = |it: &Id| !it.is_empty() && it.as_str() != "common";
    let differences = [
        (0.25, own.last() != theirs.last()),
        (0.15, !own.iter().any(|word| theirs.contains(word))),
        (0.2, !are_kin(one, other)),
        (0.15, !tongues(one).iter().any(|it| is_rare(it) && tongues(other).contains(it))),
        (0.3, one.kind != other.kind),
        (0.15, one.alignment != other.alignment),
        (0.1, one.kin != other.kin),
        (0.1, one.immune != other.immune),
        (0.1, one.resist != other.resist),
        (0.15, !one.speeds.keys().eq(other.speeds.keys())),
        (0.1, !one.traits.iter().any(|it| other.traits.contains(it))),
        (0.05 * f64::from((one.size as u8).abs_diff(other.size as u8)), true),
        (0.04 * (f64::from(other.xp().max(10)) / f64::from(one.xp().max(10))).ln().abs(), true),
    ];
    differences.iter().filter(|(_, differs)| *differs).map(|(weight, _)| weight).sum()
}

fn words(creature: &Creature) -> Vec<Id> {
    creature.name.split_whitespace().map(Id::new).collect()
}

fn are_kin(one: &Creature, other: &Creature) -> bool {
    one.kin.iter().any(|kin| other.kin.contains(kin))
}

fn is_bound_to_water(creature: &Creature) -> bool {
    creature.speed == Some(0) && creature.speeds.contains_key(&Movement::Swim)
}
