//! The clock, waiting, the two rests, and the effects that are running out.

mod effects;
mod rests;

use axum::Router;
use axum::extract::Query;
use axum::routing::get;
use maud::{Markup, html};
use rollwright_rules::Command;
use rollwright_rules::words::Unit;

use super::Visit;
use super::control::Control;
use super::fields::Fields;
use super::kit::{self, button};
use super::shell::{self, Tab};
use crate::app::{App, Gm};

pub(super) fn routes() -> Router<App> {
    Router::new().route("/time", get(page))
}

async fn page(_: Gm, visit: Visit, Query(query): Query<Fields>) -> Markup {
    let visit = &visit;
    let (day, time) = reading(visit.table().clock());
    let main = html! {
        h1.unseen { "Time" }
        section.panel.clock aria-label="The clock" {
            p #clock { span.caption { "Day " (day) } " " b { (time) } }
            @if visit.table().fight().is_none() { (waiting(visit)) } @else {
                p.muted { "A fight is running, and each round moves the clock by six seconds." }
            }
        }
        (rests::both(visit, &query))
        (effects::running(visit))
    };
    shell::page(visit, Tab::Time, "Time", main)
}

fn waiting(visit: &Visit) -> Markup {
    html! {
        div.row role="group" aria-label="Wait" {
            @for (count, unit, span) in [(1, Unit::Minute, "1 minute"), (10, Unit::Minute, "10 minutes"), (1, Unit::Hour, "1 hour"), (4, Unit::Hour, "4 hours"), (1, Unit::Day, "1 day")] {
                (button(visit, Command::Wait(count * unit.rounds()), format!("+{span}")).label(format!("Wait {span}")))
            }
            (kit::form(visit, "row", Control::Wait, html! {
                input.number name="span" required autocomplete="off" aria-label="How long to wait" placeholder="45m";
                button { "Wait" }
            }))
        }
    }
}

/// The day, counted from 1, and the time of day.
pub(super) fn reading(clock: u64) -> (u64, String) {
    let whole = |unit: Unit| clock / u64::from(unit.rounds());
    (whole(Unit::Day) + 1, format!("{:02}:{:02}", whole(Unit::Hour) % 24, whole(Unit::Minute) % 60))
}

#[cfg(test)]
mod tests {
    use super::reading;

    #[test]
    fn the_clock_turns_over_at_midnight() {
        assert_eq!(reading(14_399), (1, "23:59".into()));
        assert_eq!(reading(14_400), (2, "00:00".into()));
    }
}
