//! Getting a fight going and ending it: the first page, adding creatures, and initiative.

use axum::Json;
use axum::extract::Query;
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::content::{Encounter, Entry, Kind};
use rollwright_rules::words::{Edition, Id, Side};
use rollwright_rules::{Command, FightStart};
use rollwright_script::search;

use super::turns;
use crate::app::Gm;
use crate::pages::control::{Control, Stamped};
use crate::pages::fields::{Fields, field};
use crate::pages::kit::{self, at, button, icon};
use crate::pages::{Visit, difficulty, edition};

pub(super) fn welcome(visit: &Visit) -> Markup {
    html! {
        div.welcome {
            img src="/assets/icon.svg" alt="";
            h2 { "The table is set" }
            p { "Bring a party to it, add some monsters, and roll initiative. Everything can be undone." }
            div #which-rules {
                h3 { "Which rules do you play?" }
                (edition::switch(visit))
                p.muted { (edition::gist(visit.table().edition())) " A table can mix the two." }
            }
            div.ways {
                div.panel {
                    h3 { "Try it out" }
                    p { "A fighter, a rogue, a cleric and a wizard of level 5, with four encounters." }
                    (button(visit, Control::Example, "Load the example").class("primary"))
                }
                div.panel {
                    h3 { "Make your party" }
                    p { "Pick a class, a level and a " (edition::race(visit.table().edition()).to_lowercase()) ", or type a few numbers from a paper sheet." }
                    a.button href=(visit.url("/party", &[])) { "Add a character" }
                }
                div.panel {
                    h3 { "Bring what you have" }
                    p { "Characters, stat blocks and campaigns from other tools, or pasted text." }
                    a.button href=(visit.url("/import", &[])) { "Import" }
                }
            }
        }
    }
}

/// The round with its buttons, above the turn order.
pub(super) fn heading(visit: &Visit) -> Markup {
    html! {
        header.spread {
            h2 {
                @match visit.table().fight() {
                    Some(fight) => {
                        "Round " (fight.round)
                        @if let Some(active) = visit.table().active().filter(|_| !visit.is_gm()) { span.muted { " · " (active.name) } }
                    }
                    None => "The table",
                }
            }
            @if visit.is_gm() {
                (adding(visit))
                a.button.symbol href=(visit.url("/forecast", &[])) title="Forecast this fight" aria-label="Forecast this fight" {
                    (icon(lu::LuChartColumn))
                }
                @if visit.table().fight().is_some() {
                    (kit::menu("ending", html! { span title="End the fight" { (icon(lu::LuFlag)) } span.unseen { "End the fight" } }, ending(visit)))
                    (turns::next(visit, html! { "Next" (icon(lu::LuChevronRight)) }).class("primary").label("Next turn"))
                } @else {
                    div.split {
                        (button(visit, Command::StartFight(grouped()), "Start fight").class("primary"))
                        button.primary type="button" data-opens="starting" aria-label="Start with typed initiative or surprise" title="Typed initiative and surprise" {
                            (icon(lu::LuChevronDown))
                        }
                    }
                    (kit::dialog("starting", "Start the fight", starting(visit)))
                }
            }
        }
    }
}

/// Like creatures share a roll, and so a row.
fn grouped() -> FightStart {
    let mut start = FightStart::default();
    start.grouped = true;
    start
}

fn adding(visit: &Visit) -> Markup {
    html! {
        form #adding method="post" action=(visit.url("/do", &[])) {
            (kit::control(visit, Control::Add))
            input name="creature" list="suggested" required autocomplete="off" data-key="a" data-suggest=(visit.url("/creatures", &[]))
                aria-label="Add creatures" placeholder="Add: 4 goblins";
            button.symbol type="button" data-opens="more" aria-label="More ways to add" title="More ways to add" { (icon(lu::LuPlus)) }
        }
        (kit::dialog("more", "Add to the table", more(visit)))
    }
}

fn more(visit: &Visit) -> Markup {
    let side = || html! { label.field { span { "Side" } (kit::sides(Side::Foes)) } };
    let flag = |flag: &str, label: &str| html! { label.check { input type="checkbox" name=(flag); (label) } };
    html! {
        h3 { "From the library" }
        (kit::form(visit, "row bottom", Control::Add, html! {
            label.field.grow { span { "Creature" } input name="creature" list="suggested" required autocomplete="off" data-suggest=(visit.url("/creatures", &[])); }
            label.field { span { "How many" } input.number name="count" type="number" min="1" placeholder="1"; }
            label.field { span { "Called" } input name="name" size="10" autocomplete="off"; }
            label.field { span { "Stat block" } (edition::select(visit, visit.table().edition())) }
            (side()) (flag("hidden", "Hidden from the players")) (flag("rolled-hp", "Roll HP"))
            button.primary { "Add" }
        }))
        h3 { "Just a name and two numbers" }
        (kit::form(visit, "row bottom", Control::Creature, html! {
            label.field.grow { span { "Name" } input name="name" required autocomplete="off"; }
            label.field { span { "HP" } input.number name="hp" type="number" min="1" required; }
            label.field { span { "AC" } input.number name="ac" type="number" min="0" required; }
            (side())
            button { "Add" }
        }))
        @if has_encounters(visit) {
            h3 { "A saved encounter" }
            form method="post" action=(visit.url("/do", &[])) { (encounters(visit, None)) (kit::error_slot()) }
        }
    }
}

pub(super) fn has_encounters(visit: &Visit) -> bool {
    visit.shelves().entries(Kind::Encounter).next().is_some()
}

/// A button for each saved encounter, for the form with this id or else the one around it.
pub(super) fn encounters(visit: &Visit, form: Option<&str>) -> Markup {
    html! {
        div.row {
            @for encounter in visit.shelves().all::<Encounter>().take(24) {
                button.move form=[form] name="control" value=(Stamped::new(visit, Command::Encounter(Id::new(&encounter.name)))) title=(format!("{:.300}", visit.view.notes.of(encounter).text)) {
                    span.name { (encounter.name) } " "
                    @let rated = difficulty::of_encounter(visit, encounter);
                    span.cost { (difficulty::name(visit, &rated).unwrap_or_else(|| format!("{} XP", kit::grouped(rated.xp())))) }
                }
            }
        }
    }
}

fn starting(visit: &Visit) -> Markup {
    kit::form(
        visit,
        "stack",
        Control::StartFight,
        html! {
            p.muted { "Type the totals that were rolled at the table. The app rolls the rest." }
            ul.settings {
                @for it in visit.combatants().filter(|it| !it.away) {
                    li.spread id={ "start-" (it.id.0) } {
                        span.grow { (it.name) " " (edition::mark_of(visit, it)) }
                        @if !it.rolls_from_paper() { span.muted title="Initiative bonus" { (kit::signed(it.initiative().bonus.total)) } }
                        label.check { input type="checkbox" name="surprised" value=(at(it)); "Surprised" span.unseen { ": " (it.name) } }
                        input.number type="number" name=(at(it)) placeholder="Roll" aria-label={ "Initiative of " (it.name) };
                    }
                }
            }
            label.field {
            span { "A whole side is surprised" }
            select name="surprised-side" { option value="" { "No" } option value="foes" { "The foes" } option value="party" { "The party" } }
        }
        label.field {
            span { "Stealth against passive Perception" }
                select name="sneaking" {
                    option value="" { "Nobody sneaks up" }
                    option value="party" { "The party sneaks up" }
                    option value="foes" { "The foes sneak up" }
                }
            }
            label.check { input type="checkbox" name="grouped" checked; "Like creatures share the first one's roll" }
            button.primary.pinned { "Roll initiative" }
        },
    )
}

fn ending(visit: &Visit) -> Markup {
    let end = |award, clear, label| button(visit, Command::EndFight { award, clear }, label);
    html! {
        div.stack {
            (end(true, true, "End, award XP and clear the fallen").class("primary"))
            (end(false, true, "End and clear the fallen"))
            (end(false, false, "Only end the fight"))
        }
    }
}

/// The creatures whose names fit what has been typed, after any count. Those of another edition
/// follow, as `Ogre (2024)`, if one fits better than any of the campaign's.
pub(super) async fn creatures(
    visit: Visit,
    _: Gm,
    Query(query): Query<Fields>,
) -> Json<Vec<String>> {
    let typed = field(&query, "text").trim_start();
    let name = typed.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
    let (count, shelves) = (&typed[..typed.len() - name.len()], visit.shelves());
    let own = || shelves.entries(Kind::Creature).map(|it| (it, shelves.edition()));
    let mut found = search::by_name(name, own(), |it| it.0);
    let starts = |it: &Entry| it.id().as_str().starts_with(Id::new(name).as_str());
    if !found.first().is_some_and(|it| starts(it.0)) {
        let others = shelves.edition().others().flat_map(|other| {
            shelves.for_edition(other).entries(Kind::Creature).map(move |it| (it, other))
        });
        let others = others.filter(|it| !shelves.is_homebrew(Kind::Creature, &it.0.id()));
        let is_new = |it: &(&Entry, Edition)| {
            found.is_empty()
                || (starts(it.0) && found.iter().all(|own| own.0.name() != it.0.name()))
        };
        let others: Vec<_> = others.filter(is_new).collect();
        found = search::by_name(name, own().chain(others), |it| it.0);
    }
    let offer = |(it, edition): &(&Entry, Edition)| match *edition == shelves.edition() {
        true => format!("{count}{}", it.name()),
        false => format!("{count}{} ({edition})", it.name()),
    };
    Json(found.iter().take(12).map(offer).collect())
}
