//! The forecast's charts. They are SVG in percentages, so they fill any width and their text keeps
//! its size.

use std::collections::BTreeSet;

use maud::{Markup, html};
use rollwright_forecast::{Estimate, Forecast};
use rollwright_script::percent;

use super::report::interval;
use crate::pages::kit::share;

/// The most columns in the chart of rounds.
const COLUMNS: usize = 12;
/// The tallest column, and where the columns stand, in pixels.
const TALLEST: f64 = 84.0;
const FLOOR: f64 = 102.0;

/// A chance as a bar, with a whisker over its confidence interval.
pub(super) fn chance(estimate: Estimate, tone: &str) -> Markup {
    let (low, high) = (share(estimate.low), share(estimate.high));
    html! {
        svg class={ "gauge " (tone) } aria-hidden="true" {
            rect.track y="3" width="100%" height="8" rx="2" {}
            rect.level y="3" width=(share(estimate.value)) height="8" rx="2" {}
            line x1=(low) x2=(high) y1="7" y2="7" {}
            @for end in [&low, &high] { line x1=(end) x2=(end) y1="1" y2="13" {} }
        }
    }
}

/// The chief chances, each with its id, its name and its tone. That someone is lost is left out
/// where it never happens.
pub(super) fn headline(all: [(&str, &str, Estimate, &str); 5]) -> Markup {
    let all = all.into_iter().filter(|(id, _, chance, _)| *id != "lost" || chance.value > 0.0);
    html! {
        dl.chances {
            @for (id, what, estimate, tone) in all {
                div id=(id) {
                    dt.caption { (what) }
                    dd { b { (percent(estimate.value)) } " " span.muted { (interval(estimate)) } (chance(estimate, tone)) }
                }
            }
        }
    }
}

/// What weakens some figures, each thing once.
pub(super) fn caveats<'a>(all: impl IntoIterator<Item = &'a String>) -> Markup {
    let mut seen = BTreeSet::new();
    let all: Vec<_> = all.into_iter().filter(|it| seen.insert(*it)).collect();
    html! {
        @if !all.is_empty() {
            ul.caveats.notice.warning aria-label="What weakens this forecast" { @for it in all { li { (it) } } }
        }
    }
}

/// The share of fights that ended in each round.
pub(super) fn rounds(forecast: &Forecast) -> Markup {
    let columns = columns(&forecast.ended_in_round);
    let most = columns.iter().map(|it| it.1).max().unwrap_or(0).max(1) as f64;
    let part = |fights: u64| percent(fights as f64 / forecast.runs.max(1) as f64);
    let told: Vec<_> =
        columns.iter().map(|(round, fights)| format!("round {round}: {}", part(*fights))).collect();
    let width = 1.0 / columns.len().max(5) as f64;
    html! {
        svg.histogram role="img" aria-label={ "Fights that end in " (told.join(", ")) } {
            @for (index, (round, fights)) in columns.iter().enumerate() {
                @let (left, height) = (index as f64 * width, (TALLEST * *fights as f64 / most).ceil());
                @let middle = share(left + width / 2.0);
                rect x=(share(left + width * 0.1)) width=(share(width * 0.8)) y=(FLOOR - height) height=(height) rx="2" {}
                @if *fights * 200 >= forecast.runs { text.figure x=(middle) y=(FLOOR - height - 5.0) { (part(*fights)) } }
                text x=(middle) y=(FLOOR + 16.0) { (round) }
            }
            line x2="100%" y1=(FLOOR) y2=(FLOOR) {}
        }
    }
}

/// Each column's label and its fights. Rounds are taken several together when fights run long.
fn columns(ended_in_round: &[u64]) -> Vec<(String, u64)> {
    let all: u64 = ended_in_round.iter().sum();
    let mut so_far = 0;
    let usual = 1 + ended_in_round
        .iter()
        .take_while(|fights| {
            so_far += *fights;
            so_far * 100 < all * 99
        })
        .count();
    let step = usual.div_ceil(COLUMNS);
    let count = usual.div_ceil(step);
    let column = |index: usize| {
        let (first, is_last) = (index * step, index + 1 == count);
        let rest = ended_in_round.iter().skip(first);
        match step {
            _ if is_last && ended_in_round.len() > first + 1 => {
                (format!("{}+", first + 1), rest.sum())
            }
            1 => ((first + 1).to_string(), rest.take(1).sum()),
            _ => (format!("≤{}", first + step), rest.take(step).sum()),
        }
    };
    (0..count).map(column).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rare_long_fights_share_the_last_column() {
        let expected = [("1", 0), ("2", 600), ("3+", 400)].map(|(label, n)| (label.to_owned(), n));
        assert_eq!(columns(&[0, 600, 395, 4, 0, 1]), expected);
    }

    #[test]
    fn every_fight_is_in_one_of_a_few_columns() {
        for longest in 1..=50 {
            let columns = columns(&vec![3; longest]);
            assert!(columns.len() <= COLUMNS);
            assert_eq!(columns.iter().map(|it| it.1).sum::<u64>(), 3 * longest as u64);
        }
    }
}
