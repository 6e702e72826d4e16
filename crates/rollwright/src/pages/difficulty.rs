//! The XP rating of some foes, against the present party.

use maud::{Markup, html};
use rollwright_library::difficulty::Rating;
use rollwright_rules::Combatant;

use super::Visit;
use super::kit::{grouped, share};

/// Where a rating that is far past deadly stops on the scale, in steps of one difficulty.
const FAR_END: f64 = 4.9;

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
pub(super) fn tag(visit: &Visit, rating: &Rating) -> Markup {
    let name = rating.difficulty.to_string();
    html! { @if !levels(visit).is_empty() { span class={ "tag difficulty " (name.to_lowercase()) } { (name) } } }
}

/// The difficulty on its scale, with the sum behind it.
pub(super) fn panel(visit: &Visit, rating: &Rating) -> Markup {
    let unrated = living(visit).filter(|it| it.character().is_none());
    let unrated: Vec<_> = unrated.map(|it| it.name.as_str()).collect();
    html! {
        section #rating.panel {
            header.spread { h2 { "XP rating" } (tag(visit, rating)) }
            @if let Some(party) = party(visit) {
                (scale(rating))
                p.muted {
                    b { (grouped(rating.xp)) " XP" } " × " (rating.multiplier) " for the head count is "
                    b { (grouped(rating.adjusted_xp)) } ", against " (party) "."
                }
            } @else {
                p.muted { b { (grouped(rating.xp)) " XP" } ". A difficulty needs characters with levels in the party." }
            }
            @if !unrated.is_empty() { p.muted { "Not counted, for want of a level: " (unrated.join(", ")) "." } }
        }
    }
}

fn scale(rating: &Rating) -> Markup {
    let at = share(position(rating) / 5.0);
    let told = rating.thresholds.map(|(name, from)| format!("{name} from {from}")).join(", ");
    html! {
        svg.scale role="img" aria-label=(told) {
            rect.trivial y="10" width="19.5%" height="8" rx="2" {}
            text x="0" y="33" { "Trivial" }
            @for (step, (name, from)) in (1..).zip(rating.thresholds) {
                @let left = share(f64::from(step) / 5.0);
                rect class=(name.to_string().to_lowercase()) x=(left) y="10" width="19.5%" height="8" rx="2" {}
                text x=(left) y="33" { (name) }
                text.muted x=(left) y="48" { (grouped(from)) }
            }
            circle cx=(at) cy="14" r="7" {}
        }
    }
}

/// Where the rating lies on a scale that gives each difficulty one step, from 0 to 5.
fn position(rating: &Rating) -> f64 {
    let [easy, medium, hard, deadly] = rating.thresholds.map(|(_, from)| from as f64);
    let (marks, xp) = ([0.0, easy, medium, hard, deadly, deadly * 2.0], rating.adjusted_xp as f64);
    let passed = |pair: &[f64]| ((xp - pair[0]) / (pair[1] - pair[0]).max(1.0)).clamp(0.0, 1.0);
    marks.windows(2).map(passed).sum::<f64>().min(FAR_END)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_lies_between_its_thresholds() {
        let at = |xp| position(&Rating::new([5; 4], [xp]));
        assert_eq!([0, 1000, 2500, 4400, 90_000].map(at), [0.0, 1.0, 2.5, 4.0, FAR_END]);
    }
}
