//! Settings: campaigns, table rules, files, backups and credits.

mod backups;
mod campaigns;
mod rules;
mod wording;

use axum::Router;
use axum::routing::{get, post};
use icondata_lu as lu;
use maud::{Markup, html};

use super::kit::{external_link, icon};
use super::reply::FormReply;
use super::shell::{self, Tab};
use super::{Visit, edition};
use crate::app::{App, Gm};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/settings", get(page))
        .route("/settings/stop", post(stop))
        .merge(campaigns::routes())
        .merge(backups::routes())
        .merge(wording::routes())
}

async fn page(visit: Visit, gm: Gm) -> Markup {
    let visit = &visit;
    let (campaigns, backups) =
        (campaigns::panel(visit, &gm).await, backups::panel(visit, &gm).await);
    let main = html! {
        header.spread.wrap {
            h1 { "Settings" }
            form method="post" action=(visit.url("/settings/stop", &[])) {
                button data-confirm="Stop Rollwright, for the players too? Everything is saved." { (icon(lu::LuPower)) "Stop Rollwright" }
            }
        }
        (backups::trouble(visit))
        div.halves {
            div { (campaigns) (edition_panel(visit)) (rules::panel(visit)) (keys(visit)) }
            div { (files(visit)) (wording::panel(visit, &gm)) (backups) (about()) }
        }
    };
    shell::page(visit, Tab::Settings, "Settings", main)
}

async fn stop(visit: Visit, gm: Gm) -> FormReply {
    visit.app.stop(&gm);
    FormReply::default()
        .saying("Rollwright has stopped. This page reconnects when you start it again.")
}

fn edition_panel(visit: &Visit) -> Markup {
    html! {
        section #edition.panel {
            header.spread.wrap { h2 { "Edition" } (edition::switch(visit)) }
            p { (edition::gist(visit.table().edition())) }
            p.muted {
                @if visit.table().fight().is_some() {
                    "It can change once the fight is over."
                } @else {
                    "It decides conditions, rests and encounter ratings, and the rules of whoever is added. "
                    "Those who are at the table keep their own classes, spells and stat blocks."
                }
            }
        }
    }
}

fn files(visit: &Visit) -> Markup {
    let exports = [
        ("campaign", "Campaign", "Characters, fight, clock, homebrew, notes and journal, as JSON."),
        ("library", "Library", "Your own entries and encounters, as JSON."),
        ("journal", "Journal", "Every evening and all your notes, as Markdown."),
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
    html! {
        section #about.panel {
            h2 { "About" }
            p { b { "Rollwright " (env!("CARGO_PKG_VERSION")) } ", under the " (env!("CARGO_PKG_LICENSE")) " license." }
            p.muted {
                "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the Coast LLC and available at "
                (external_link("https://dnd.wizards.com/resources/systems-reference-document", "dnd.wizards.com/resources/systems-reference-document"))
                ". The SRD 5.1 is licensed under the "
                (external_link("https://creativecommons.org/licenses/by/4.0/legalcode", "Creative Commons Attribution 4.0 International License")) "."
            }
            p.muted {
                "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of the Coast LLC, available at "
                (external_link("https://www.dndbeyond.com/srd", "dndbeyond.com/srd"))
                ". The SRD 5.2.1 is licensed under the "
                (external_link("https://creativecommons.org/licenses/by/4.0/legalcode", "Creative Commons Attribution 4.0 International License")) "."
            }
            p.muted { "The icons are from " (external_link("https://lucide.dev/license", "Lucide")) ", under the ISC license." }
        }
    }
}
