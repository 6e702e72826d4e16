//! Ability scores, before magic items.

use rollwright_rules::limits;
use rollwright_rules::words::{Ability, Scores, Word};

use super::grant::Grant;
use super::{File, ability};
use crate::import::imported::Imported;

pub(super) fn read(file: &File<'_>, imported: &mut Imported<'_>) -> Scores {
    let mut grants: Vec<_> = file.grants.iter().filter(|it| it.score().is_some()).collect();
    let is_of_race = |it: &&Grant<'_>| it.from == "race" && it.kind == "bonus";
    if grants.iter().any(|it| is_of_background(file, it)) && grants.iter().any(is_of_race) {
        grants.retain(|it| !is_of_race(it));
        imported.repair(&file.name, "its background raises its scores, so its species does not");
    }
    for grant in grants.iter().filter(|it| !it.restriction().is_empty() && it.cap().is_none()) {
        imported.repair(&file.name, format!("this counts at all times: {}", grant.words()));
    }
    let mut scores = Scores::default();
    for &wanted in Ability::ALL {
        let stored = |key| {
            let mut stats = file.record.at(key).items();
            stats.find(|it| ability(it.at("id")) == Some(wanted))?.at("value").within(-100, 100)
        };
        let own = || grants.iter().copied().filter(|it| it.score() == Some(wanted));
        let base: i32 = stored("stats").unwrap_or(10);
        let bonuses = || own().filter(|it| it.kind == "bonus");
        // A species and a background raise a score before anything else does.
        let mut in_order: Vec<_> = bonuses().collect();
        in_order.sort_by_key(|it| {
            (it.from != "race" && !is_of_background(file, it), it.cap().is_some())
        });
        let raised = in_order.iter().fold(base, |score, it| {
            (score + it.value()).min(it.cap().map_or(i32::MAX, |cap| score.max(cap.into())))
        });
        let highest_cap = bonuses().filter_map(Grant::cap).fold(0, u8::max);
        // Only a class's capstone, an epic boon or a raised maximum lifts a score past 20.
        let has_capstone = own().any(|it| it.from == "class" && it.value() >= 4);
        let boons = bonuses().filter(|it| part_name(file, it).starts_with("Boon of"));
        let maxima = file.grants.iter().filter(|it| {
            it.is("bonus", "ability-score-maximum")
                && ability(it.record.at("statId")) == Some(wanted)
        });
        let most =
            (20 + maxima.map(Grant::value).sum::<i32>()).max(if has_capstone { 24 } else { 20 })
                + boons.map(Grant::value).sum::<i32>();
        let set = own().filter(|it| it.kind == "set").map(Grant::value);
        let score = set.fold(
            raised.min(most.max(base).max(highest_cap.into())) + stored("bonusStats").unwrap_or(0),
            i32::max,
        );
        scores[wanted] = stored("overrideStats")
            .filter(|it| *it > 0)
            .unwrap_or(score)
            .clamp(1, limits::SCORE.into()) as u8;
    }
    scores
}

fn part_name<'f>(file: &'f File<'_>, grant: &Grant<'_>) -> &'f str {
    grant.part.map_or("", |at| &file.parts[at].name)
}

/// A 2024 background's raise is stored as a feat that is named after it.
fn is_of_background(file: &File<'_>, grant: &Grant<'_>) -> bool {
    let part = grant.part.map(|at| &file.parts[file.parts[at].parent.unwrap_or(at)]);
    let is_its_feat = part.is_some_and(|feat| {
        feat.name.ends_with(" Ability Score Improvements") || feat.has_tag("__INITIAL_ASI")
    });
    grant.from == "background" || (grant.from == "feat" && is_its_feat)
}
