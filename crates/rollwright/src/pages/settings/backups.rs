//! Backups, and the offer of one after a campaign's file was damaged.

use axum::routing::post;
use axum::{Form, Router};
use icondata_lu as lu;
use maud::{Markup, html};

use crate::app::{App, Backup, Gm, Occasion};
use crate::pages::Visit;
use crate::pages::fields::{Fields, field};
use crate::pages::kit::{self, icon};
use crate::pages::reply::FormReply;

/// Backups that are listed before the rest are folded away.
const SHOWN: usize = 5;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/settings/backups", post(back_up))
        .route("/settings/backups/restore", post(restore))
        .route("/settings/backups/decline", post(decline))
}

pub(super) fn trouble(visit: &Visit) -> Markup {
    html! {
        @if let Some(trouble) = &visit.view.trouble {
            form #damaged.notice.warning.stack method="post" action=(visit.url("/settings/backups/restore", &[])) {
                p { (trouble) }
                div.row {
                    @if let Some(backup) = &trouble.backup {
                        button.primary name="backup" value=(backup.id) { "Restore that backup" }
                    }
                    button formaction=(visit.url("/settings/backups/decline", &[])) { "Go on without it" }
                }
                (kit::error_slot())
            }
        }
    }
}

pub(super) async fn panel(visit: &Visit, gm: &Gm) -> Markup {
    let (backups, fault) = (visit.app.backups(gm).await, visit.app.backup_fault(gm).await);
    html! {
        section #backups.panel {
            header.spread {
                h2 { "Backups" }
                form method="post" action=(visit.url("/settings/backups", &[])) { button { (icon(lu::LuArchive)) "Back up now" } }
            }
            p.muted { "One is made every five minutes of play, after each fight and when you stop. Older ones thin out to one an hour, a day and a month." }
            @if let Some(fault) = fault { p.notice.warning { "Last time, " (fault) "." } }
            @match backups {
                Err(denial) => p.notice.warning { (denial) },
                Ok(backups) if backups.is_empty() => p { "This campaign has none yet." },
                Ok(backups) => form method="post" action=(visit.url("/settings/backups/restore", &[])) {
                    @let (newest, older) = backups.split_at(backups.len().min(SHOWN));
                    ul.settings { @for backup in newest { (row(backup)) } }
                    @if !older.is_empty() {
                        details #older-backups {
                            summary { (older.len()) " older" }
                            ul.settings { @for backup in older { (row(backup)) } }
                        }
                    }
                    (kit::error_slot())
                },
            }
        }
    }
}

fn row(backup: &Backup) -> Markup {
    let question = format!(
        "Put the campaign back as it was at {}? It is backed up first as it is now.",
        backup.made
    );
    html! {
        li.spread data-id=(backup.id) {
            div.grow {
                b { (backup.made) } " "
                @match backup.occasion {
                    Occasion::Play => {},
                    Occasion::Restore => span.tag { "Before a restore" },
                    Occasion::Upgrade => span.tag { "Before an upgrade" },
                }
                p.muted {
                    @match &backup.gist { Some(gist) => (gist), None => "It cannot be read" }
                    " · " (kit::grouped(backup.bytes.div_ceil(1024))) "\u{a0}KB"
                }
            }
            button name="backup" value=(backup.id) data-confirm=(question) aria-label={ "Restore the backup of " (backup.made) } { "Restore" }
        }
    }
}

async fn back_up(visit: Visit, _: Gm) -> FormReply {
    FormReply::of(visit.app.back_up().await)
        .saying("The newest backup holds the campaign as it is now.")
}

async fn restore(visit: Visit, _: Gm, Form(fields): Form<Fields>) -> FormReply {
    let backup = field(&fields, "backup").to_owned();
    FormReply::of(visit.app.restore(backup).await).saying("The backup is restored.")
}

async fn decline(visit: Visit, _: Gm) -> FormReply {
    FormReply::of(visit.app.dismiss_trouble().await)
}
