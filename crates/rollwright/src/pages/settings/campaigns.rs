//! Making, renaming, opening and deleting campaigns.

use axum::routing::post;
use axum::{Form, Router};
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_rules::limits;
use rollwright_rules::words::Edition;

use crate::app::{App, CampaignInfo, Denial, Gm};
use crate::pages::fields::{Fields, field};
use crate::pages::kit::{self, icon};
use crate::pages::reply::FormReply;
use crate::pages::{Visit, edition};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/settings/campaigns", post(create))
        .route("/settings/campaigns/open", post(open))
        .route("/settings/campaigns/rename", post(rename))
        .route("/settings/campaigns/delete", post(delete))
        .route("/settings/campaigns/bring-back", post(bring_back))
}

pub(super) async fn panel(visit: &Visit, gm: &Gm) -> Markup {
    let (campaigns, deleted) =
        (visit.app.campaigns(gm).await, visit.app.deleted_campaigns(gm).await);
    let all = campaigns.as_deref().unwrap_or_default();
    html! {
        section #campaigns.panel {
            header.spread {
                h2 { "Campaigns" }
                (kit::menu("founding", html! { (icon(lu::LuPlus)) "New campaign…" }, new_form(visit, all)))
            }
            @if let Err(denial) = &campaigns { p.notice.warning { (denial) } }
            ul.settings { @for campaign in all { (row(visit, campaign)) } }
            @match deleted {
                Err(denial) => p.notice.warning { (denial) },
                Ok(deleted) if deleted.is_empty() => {},
                Ok(deleted) => details #deleted-campaigns {
                    summary { (deleted.len()) " deleted" }
                    ul.settings { @for campaign in &deleted { (deleted_row(visit, campaign)) } }
                },
            }
        }
    }
}

fn new_form(visit: &Visit, all: &[CampaignInfo]) -> Markup {
    html! {
        form.stack method="post" action=(visit.url("/settings/campaigns", &[])) {
            label.field { span { "Name" } input name="name" required maxlength=(limits::NAME) autocomplete="off"; }
            label.field { span { "Which rules" } (edition::select(visit, visit.table().edition())) }
            label.field {
                span { "Start with the homebrew of" }
                select name="homebrew" {
                    option value="" { "No other campaign" }
                    @for it in all { option value=(it.id) {
                        (it.name)
                        @if let Some(saved) = it.saved.as_ref().filter(|_| all.iter().any(|other| other.name == it.name && other.id != it.id)) { ", saved " (saved) }
                    } }
                }
            }
            label.field {
                span { "Table rules" }
                select name="rules" {
                    option value="" { "The defaults" }
                    option value="as-printed" { "As printed" }
                }
            }
            p.muted { "The open campaign is kept as it is, with its seats." }
            button.primary { "Make and open it" }
            (kit::error_slot())
        }
    }
}

fn told_apart(campaign: &CampaignInfo) -> Markup {
    html! {
        div.grow {
            span.name { (campaign.name) } @if campaign.open { " " span.tag { "Being played" } }
            p.muted { @match &campaign.gist { Some(gist) => (gist), None => "It cannot be read." } }
            @if let Some(saved) = campaign.saved.as_ref().filter(|_| !campaign.open) { p.muted { "Saved " (saved) } }
        }
    }
}

fn row(visit: &Visit, campaign: &CampaignInfo) -> Markup {
    let question = format!("Delete {}? It can be brought back from here.", campaign.name);
    html! {
        li.spread data-id=(campaign.id) {
            (told_apart(campaign))
            @if campaign.open {
                (kit::renaming(&visit.url("/settings/campaigns/rename", &[]), &campaign.name))
            } @else {
                form.row method="post" action=(visit.url("/settings/campaigns/open", &[])) {
                    button name="campaign" value=(campaign.id) aria-label={ "Open " (campaign.name) } { "Open" }
                    button name="campaign" value=(campaign.id) formaction=(visit.url("/settings/campaigns/delete", &[]))
                        data-confirm=(question) title="Delete" aria-label={ "Delete " (campaign.name) } { (icon(lu::LuTrash2)) }
                }
            }
        }
    }
}

fn deleted_row(visit: &Visit, campaign: &CampaignInfo) -> Markup {
    html! {
        li.spread data-id=(campaign.id) {
            (told_apart(campaign))
            form method="post" action=(visit.url("/settings/campaigns/bring-back", &[])) {
                button name="campaign" value=(campaign.id) aria-label={ "Bring back " (campaign.name) } { "Bring back" }
            }
        }
    }
}

fn opened(visit: &Visit, result: Result<(), Denial>) -> FormReply {
    FormReply::of(result).saying(format!("{} is open.", visit.view_now().campaign))
}

async fn create(visit: Visit, _: Gm, Form(fields): Form<Fields>) -> FormReply {
    let homebrew = Some(field(&fields, "homebrew").to_owned()).filter(|id| !id.is_empty());
    let as_printed = field(&fields, "rules") == "as-printed";
    let (name, edition) = (field(&fields, "name").to_owned(), field(&fields, "edition"));
    let edition = match edition.parse() {
        Ok(edition) => edition,
        Err(_) if edition.is_empty() => Edition::default(),
        Err(unknown) => return FormReply::error(unknown),
    };
    let result = visit.app.new_campaign(name, edition, homebrew, as_printed).await;
    opened(&visit, result).then(visit.url("/", &[]))
}

async fn open(visit: Visit, _: Gm, Form(fields): Form<Fields>) -> FormReply {
    opened(&visit, visit.app.switch_campaign(field(&fields, "campaign").to_owned()).await)
}

async fn rename(visit: Visit, _: Gm, Form(fields): Form<Fields>) -> FormReply {
    FormReply::of(visit.app.rename_campaign(field(&fields, "name").to_owned()).await)
}

async fn delete(visit: Visit, gm: Gm, Form(fields): Form<Fields>) -> FormReply {
    FormReply::of(visit.app.delete_campaign(&gm, field(&fields, "campaign").to_owned()).await)
        .saying("The campaign is among the deleted ones.")
}

async fn bring_back(visit: Visit, gm: Gm, Form(fields): Form<Fields>) -> FormReply {
    FormReply::of(visit.app.bring_back_campaign(&gm, field(&fields, "campaign").to_owned()).await)
        .saying("The campaign is back.")
}
