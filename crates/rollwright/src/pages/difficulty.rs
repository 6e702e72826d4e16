//! The XP rating of some foes, against the present party.

use maud::{Markup, html};
use rollwright_library::difficulty::{Assessment, Budget, Grade, Rating};
use rollwright_rules::Combatant;
use rollwright_rules::content::Encounter;
use rollwright_rules::words::Id;

use super::Visit;
use super::kit::{grouped, share};

/// How far short of the scale's end a rating stops, in steps of one difficulty.
const MARGIN: f64 = 0.1;

pub(super) fn of_encounter(visit: &Visit, encounter: &Encounter) -> Assessment {
    Assessment::of_encounter(visit.shelves(), encounter, levels(visit))
}

/// The rating of the living foes at the table.
pub(super) fn of_table(visit: &Visit) -> Assessment {
    let foes = visit.foes().filter(|it| it.character().is_none()).map(Combatant::worth);
    Assessment::new(visit.table().edition(), levels(visit), foes)
}

/// The difficulty's name, if there is a party to rate it for.
pub(super) fn name(visit: &Visit, rated: &Assessment) -> Option<String> {
    (!levels(visit).is_empty()).then(|| rated.to_string())
}

/// The level of each living character who has one.
pub(super) fn levels(visit: &Visit) -> Vec<u8> {
    living(visit).filter_map(|it| Some(it.character()?.level())).collect()
}

fn living(visit: &Visit) -> impl Iterator<Item = &Combatant> {
    visit.party().filter(|it| !it.life.is_dead() && !it.away)
}

/// The party in a few words: `4 characters of level 5`.
pub(super) fn party(visit: &Visit) -> Option<String> {
    let levels = levels(visit);
    Some(match (levels.len(), levels.iter().min()?, levels.iter().max()?) {
        (1, level, _) => format!("1 character of level {level}"),
        (count, low, high) if low == high => format!("{count} characters of level {low}"),
        (count, low, high) => format!("{count} characters of levels {low} to {high}"),
    })
}

/// The difficulty as a label, if there is a party to rate it for.
pub(super) fn tag(visit: &Visit, rated: &Assessment) -> Markup {
    html! { @if let Some(name) = name(visit, rated) { span class={ "tag difficulty " (Id::new(&name)) } { (name) } } }
}

/// The difficulty on its scale, with the sum behind it.
pub(super) fn panel(visit: &Visit, rated: &Assessment) -> Markup {
    let unrated = living(visit).filter(|it| it.character().is_none());
    let unrated: Vec<_> = unrated.map(|it| it.name.as_str()).collect();
    let title = if matches!(rated, Assessment::Budget(_)) { "XP budget" } else { "XP rating" };
    html! {
        section #rating.panel {
            header.spread { h2 { (title) } (tag(visit, rated)) }
            @match (party(visit), rated) {
                (Some(party), Assessment::Rating(rating)) => (by_thresholds(rating, &party)),
                (Some(party), Assessment::Budget(budget)) => (by_budget(budget, &party)),
                _ => p.muted { b { (grouped(rated.xp())) " XP" } ". A difficulty needs characters with levels in the party." },
            }
            @if !unrated.is_empty() { p.muted { "Not counted, for want of a level: " (unrated.join(", ")) "." } }
        }
    }
}

/// One difficulty's stretch of the scale.
struct Stretch {
    name: String,
    /// The XP at which it ends.
    end: u64,
    /// What is written under its name.
    figure: String,
}

fn by_thresholds(rating: &Rating, party: &str) -> Markup {
    let told = rating.thresholds.map(|(name, from)| format!("{name} from {from}")).join(", ");
    html! {
        (scale(&thresholds(rating), rating.adjusted_xp, &told))
        p.muted {
            b { (grouped(rating.xp)) " XP" } " × " (rating.multiplier) " for the head count is "
            b { (grouped(rating.adjusted_xp)) } ", against " (party) "."
        }
    }
}

fn thresholds(rating: &Rating) -> Vec<Stretch> {
    let [.., (_, deadly)] = rating.thresholds;
    let ends = rating.thresholds.iter().map(|(_, from)| *from).chain([deadly * 2]);
    let named = rating.thresholds.map(|(name, from)| (name.to_string(), grouped(from)));
    let named = [("Trivial".to_owned(), String::new())].into_iter().chain(named);
    named.zip(ends).map(|((name, figure), end)| Stretch { name, end, figure }).collect()
}

fn by_budget(budget: &Budget, party: &str) -> Markup {
    let told = budget.limits.map(|(name, most)| format!("{name} up to {most}")).join(", ");
    let [.., (_, high)] = budget.limits;
    let within = budget.limits.map(|(name, end)| Stretch {
        name: name.to_string(),
        end,
        figure: format!("to {}", grouped(end)),
    });
    let above =
        Stretch { name: Grade::AboveHigh.to_string(), end: high * 2, figure: String::new() };
    let stretches: Vec<_> = within.into_iter().chain([above]).collect();
    html! {
        (scale(&stretches, budget.xp, &told))
        p.muted {
            b { (grouped(budget.xp)) " XP" } " against " (party) " "
            @match budget.left() {
                Some(left) => { "leaves " b { (grouped(left)) } " of the " (budget.grade.to_string().to_lowercase()) " budget." }
                None => { "is " b { (grouped(budget.xp - high)) } " over the high budget." }
            }
        }
    }
}

fn scale(stretches: &[Stretch], xp: u64, told: &str) -> Markup {
    let steps = stretches.len() as f64;
    html! {
        svg.scale role="img" aria-label=(told) {
            @for (step, it) in (0..).zip(stretches) {
                @let left = share(f64::from(step) / steps);
                rect class=(Id::new(&it.name)) x=(left) y="10" width=(share(1.0 / steps - 0.005)) height="8" rx="2" {}
                text x=(left) y="33" { (it.name) }
                @if !it.figure.is_empty() { text.muted x=(left) y="48" { (it.figure) } }
            }
            circle cx=(share(position(stretches, xp) / steps)) cy="14" r="7" {}
        }
    }
}

/// Where some XP lies on a scale that gives each difficulty one step.
fn position(stretches: &[Stretch], xp: u64) -> f64 {
    let marks: Vec<_> = [0.0].into_iter().chain(stretches.iter().map(|it| it.end as f64)).collect();
    let passed = |it: &[f64]| ((xp as f64 - it[0]) / (it[1] - it[0]).max(1.0)).clamp(0.0, 1.0);
    marks.windows(2).map(passed).sum::<f64>().min(stretches.len() as f64 - MARGIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_lies_between_its_thresholds() {
        let at = |xp| position(&thresholds(&Rating::new([5; 4], [])), xp);
        assert_eq!([0, 1000, 2500, 4400, 90_000].map(at), [0.0, 1.0, 2.5, 4.0, 5.0 - MARGIN]);
    }
}
