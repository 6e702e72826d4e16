//! Settings: campaigns, table rules, files, backups and credits.

mod backups;
mod campaigns;

use axum::Router;
use axum::routing::get;
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::words::Word;
use rollwright_rules::{Command, Table, TableRule};

use super::Visit;
use super::kit::{button, icon};
use super::shell::{self, Tab};
use crate::app::{App, Gm};

pub(super) fn routes() -> Router<App> {
    Router::new().route("/settings", get(page)).merge(campaigns::routes()).merge(backups::routes())
}

async fn page(visit: Visit, gm: Gm) -> Markup {
    let visit = &visit;
    let (campaigns, backups) = (visit.app.campaigns(&gm).await, visit.app.backups(&gm).await);
    let main = html! {
        h1 { "Settings" }
        (backups::trouble(visit))
        div.halves {
            div { (campaigns::panel(visit, campaigns)) (rules(visit)) (keys(visit)) }
            div { (files(visit)) (backups::panel(visit, backups)) (about()) }
        }
    };
    shell::page(visit, Tab::Settings, "Settings", main)
}

/// What a rule does when it is on, and when it is off.
fn meaning(rule: TableRule) -> [&'static str; 2] {
    match rule {
        TableRule::WakingEasesExhaustion => [
            "any return from 0 HP, by healing or a natural 20, removes a level of exhaustion.",
            "as printed, only a return from death does.",
        ],
        TableRule::SpellCritsCountTwice => [
            "as printed, it counts as a weapon's critical hit does.",
            "it is one failed death save, like any other hit.",
        ],
        _ => ["it applies.", "it does not apply."],
    }
}

fn rules(visit: &Visit) -> Markup {
    let rule = |rule: TableRule| {
        let (is_on, by_default) = (visit.table().rule(rule), Table::new().rule(rule));
        html! {
            li.spread {
                div.grow {
                    b { (rule.label()) }
                    @for ((on, word), meaning) in [(true, "On"), (false, "Off")].into_iter().zip(meaning(rule)) {
                        p.muted[on != is_on] { (word) @if on == by_default { " (the default)" } ": " (meaning) }
                    }
                }
                (button(visit, Command::Rule { rule, on: !is_on }, if is_on { "On" } else { "Off" })
                    .class(if is_on { "switch on" } else { "switch" })
                    .label(format!("{}: {}", rule.label(), if is_on { "on" } else { "off" })))
            }
        }
    };
    html! {
        section #rules.panel {
            h2 { "Table rules" }
            p.muted { "Both can change who lives. Each campaign has its own." }
            ul.settings { @for it in TableRule::ALL { (rule(*it)) } }
        }
    }
}

fn files(visit: &Visit) -> Markup {
    let exports = [
        ("campaign", "Campaign", "Characters, fight, clock and homebrew, as JSON."),
        ("library", "Library", "Your own entries and encounters, as JSON."),
        ("log", "Log", "All of it, secret rolls too, as Markdown."),
    ];
    html! {
        section #files.panel {
            header.spread {
                h2 { "Export and import" }
                a.button href=(visit.url("/import", &[])) { (icon(lu::LuUpload)) "Import…" }
            }
            ul.settings {
                @for (path, name, holds) in exports {
                    li.spread {
                        div.grow { b { (name) } p.muted { (holds) } }
                        a.button download href=(visit.url(&format!("/api/export/{path}"), &[])) aria-label={ "Export the " (path) } {
                            (icon(lu::LuDownload)) "Export"
                        }
                    }
                }
            }
        }
    }
}

fn keys(visit: &Visit) -> Markup {
    html! { section.panel { h2 { "Keys" } (shell::key_list(visit)) } }
}

fn about() -> Markup {
    let link =
        |url: &str, text: &str| html! { a href=(url) target="_blank" rel="noreferrer" { (text) } };
    html! {
        section #about.panel {
            h2 { "About" }
            p { b { "Rollwright " (env!("CARGO_PKG_VERSION")) } ", under the " (env!("CARGO_PKG_LICENSE")) " license." }
            p.muted {
                "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the Coast LLC and available at "
                (link("https://dnd.wizards.com/resources/systems-reference-document", "dnd.wizards.com/resources/systems-reference-document"))
                ". The SRD 5.1 is licensed under the "
                (link("https://creativecommons.org/licenses/by/4.0/legalcode", "Creative Commons Attribution 4.0 International License")) "."
            }
            p.muted { "The icons are from " (link("https://lucide.dev/license", "Lucide")) ", under the ISC license." }
        }
    }
}
