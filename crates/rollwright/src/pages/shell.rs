//! The frame around every page: the tabs, the command bar, undo, and open questions.

use axum::http::StatusCode;
use icondata_lu as lu;
use maud::{DOCTYPE, Markup, html};
use rollwright_rules::Input;

use super::kit::{self, button, icon};
use super::{Visit, lookup, questions, sheet};
use crate::app::Role;

/// The sections of the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tab {
    Screen,
    Fight,
    Party,
    Encounters,
    Library,
    Time,
    Journal,
    Players,
    Settings,
}

const TABS: [(Tab, &str, &str, icondata_core::Icon); 8] = [
    (Tab::Fight, "/", "Fight", lu::LuSwords),
    (Tab::Party, "/party", "Party", lu::LuUsers),
    (Tab::Encounters, "/encounters", "Encounters", lu::LuMap),
    (Tab::Library, "/library", "Library", lu::LuBookOpen),
    (Tab::Time, "/time", "Time", lu::LuHourglass),
    (Tab::Journal, "/journal", "Journal", lu::LuNotebookPen),
    (Tab::Players, "/players", "Players", lu::LuSmartphone),
    (Tab::Settings, "/settings", "Settings", lu::LuSettings),
];

/// A spectator's first page is the screen for the room, so the turn order and the log have their own.
const SPECTATORS_TABS: [(Tab, &str, &str, icondata_core::Icon); 3] = [
    (Tab::Screen, "/", "Screen", lu::LuTv),
    (Tab::Fight, "/log", "Log", lu::LuScrollText),
    (Tab::Party, "/party", "Party", lu::LuUsers),
];

/// A whole page. `main` is a padded column, unless it holds a `.wide` or a layout of its own.
pub(super) fn page(visit: &Visit, tab: Tab, title: &str, main: Markup) -> Markup {
    let role = match visit.seat.role() {
        Role::Gm => "gm",
        Role::Player(_) => "player",
        Role::Spectator => "spectator",
    };
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { (title) " · " (visit.view.campaign) " · Rollwright" }
                link rel="icon" href="/assets/icon.svg";
                link rel="stylesheet" href="/assets/app.css";
                script type="module" src="/assets/app.js" {}
            }
            body class=(role) data-base=(visit.seat.base()) data-campaign=(visit.view.campaign_stamp) {
                header #top {
                    a.brand href=(visit.url("/", &[])) aria-label="Rollwright" { img src="/assets/icon.svg" alt=""; }
                    (tabs(visit, tab))
                    @if *visit.seat.role() != Role::Spectator { (command_bar(visit)) (lookup::opener()) }
                    @if can_undo(visit) { (history(visit)) }
                }
                @if visit.view.trouble.is_some() && tab != Tab::Settings {
                    p #trouble.notice.warning {
                        "This campaign's file was damaged, and has been set aside. "
                        a href=(visit.url("/settings", &[])) { "Restore a backup" }
                    }
                }
                main #main { (main) }
                div #dock {
                    p #offline role="status" data-own {}
                    div #toasts role="status" data-own {}
                    (questions::open(visit))
                }
                @if *visit.seat.role() != Role::Spectator {
                    form #do method="post" action=(visit.url("/do", &[])) hidden {}
                    (keys(visit))
                    (lookup::dialog(visit))
                }
            }
        }
    }
}

/// What an address that leads nowhere shows.
pub(super) async fn not_found(visit: Visit) -> (StatusCode, Markup) {
    let main = html! {
        div.empty {
            h1 { "There is nothing here" }
            p { "It may have been removed, or taken back with undo." }
            a.button.primary href=(visit.url("/", &[])) { "Back to the fight" }
        }
    };
    (StatusCode::NOT_FOUND, page(&visit, Tab::Fight, "Not found", main))
}

fn tabs(visit: &Visit, open: Tab) -> Markup {
    let offered = match visit.seat.role() {
        Role::Gm => &TABS[..],
        Role::Player(_) => &TABS[..2],
        Role::Spectator => &SPECTATORS_TABS,
    };
    let own = visit.seat.characters().iter().filter_map(|id| visit.table().combatant(*id));
    html! {
        nav aria-label="Sections" {
            @for &(tab, path, name, symbol) in offered {
                @if tab == Tab::Party && own.clone().next().is_some() {
                    @for it in own.clone() {
                        a href=(sheet::url(visit, it)) aria-current=[(open == tab && own.clone().count() == 1).then_some("page")] {
                            (icon(lu::LuScrollText)) span { (it.name) }
                        }
                    }
                } @else {
                    a href=(visit.url(path, &[])) aria-current=[(tab == open).then_some("page")] {
                        (icon(symbol)) span { (name) }
                    }
                }
            }
        }
    }
}

fn command_bar(visit: &Visit) -> Markup {
    html! {
        form #command method="post" action=(visit.url("/do", &[])) data-repeat {
            input name="line" aria-label="Command" placeholder="Command: press /" data-key="/"
                autocomplete="off" autocapitalize="off" spellcheck="false"
                role="combobox" aria-expanded="false" aria-controls="completions";
            div.drop {
                (kit::error_slot())
                ul #completions role="listbox" aria-label="Completions" data-own {}
            }
        }
    }
}

fn can_undo(visit: &Visit) -> bool {
    visit.is_gm() || (visit.view.players_keep_sheets() && *visit.seat.role() != Role::Spectator)
}

fn history(visit: &Visit) -> Markup {
    let (undo, redo) = (visit.view.undo.as_deref(), visit.view.redo.as_deref());
    let named = |verb: &str, what: Option<&str>| {
        what.map_or(String::from(verb), |what| format!("{verb}: {what}"))
    };
    html! {
        div #history {
            (button(visit, Input::Undo, html! { (icon(lu::LuUndo2)) span { (named("Undo", undo)) } })
                .class("quiet undo").label(named("Undo", undo)).key("u").disabled(undo.is_none()))
            @if visit.is_gm() {
                (button(visit, Input::Redo, icon(lu::LuRedo2))
                    .class("quiet").label(named("Redo", redo)).key("U").disabled(redo.is_none()))
            }
        }
    }
}

fn keys(visit: &Visit) -> Markup {
    html! {
        button hidden type="button" data-key="?" data-opens="keys" { "Keys" }
        (kit::dialog("keys", "Keys", key_list(visit)))
    }
}

/// The keyboard shortcuts that a seat has.
pub(super) fn key_list(visit: &Visit) -> Markup {
    let is_gm = visit.is_gm();
    let all = [
        ("/", "Type a command; Tab completes, and ↑ recalls", true),
        ("l", "Look anything up", true),
        ("n", "End the turn", true),
        ("g", "End the turns of a whole mob", true),
        ("Esc", "Close a menu or the target picker, or clear the selection", true),
        (
            "0 to 9",
            "Type a physical d20 in the target picker, or an amount for the selection",
            true,
        ),
        ("f", "Select all foes", is_gm),
        ("p", "Select the party", is_gm),
        ("a", "Add creatures", is_gm),
        ("i", "Improvise", is_gm),
        ("u", "Undo", can_undo(visit)),
        ("Shift U", "Redo", is_gm),
        ("?", "This list", true),
    ];
    html! {
        dl.keys {
            @for (key, does, _) in all.iter().filter(|(.., applies)| *applies) {
                dt { kbd { (key) } } dd { (does) }
            }
        }
    }
}
