//! The encounters that tuning offers: each is taken in place of the one at hand, or saved as a copy.

use axum::extract::Path;
use axum::routing::post;
use axum::{Form, Router};
use maud::{Markup, html};
use rollwright_rules::content::{Band, Encounter, Kind};
use rollwright_rules::limits;
use rollwright_rules::words::Id;

use super::list::roll_call;
use super::parts::{band_entry, url};
use super::saving::{EditLock, edit, gone, is_taken, save, submit};
use crate::app::{App, Gm};
use crate::pages::fields::{Fields, field};
use crate::pages::forecast::{self, Forecasts};
use crate::pages::reply::FormReply;
use crate::pages::{Visit, difficulty, kit};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/encounters/{id}/tune/take", post(take))
        .route("/encounters/{id}/tune/copy", post(copy))
}

pub(super) fn panel(
    visit: &Visit,
    forecasts: &Forecasts,
    encounter: &Encounter,
    query: &Fields,
) -> Markup {
    let offer = |bands: &[Band], figures| offer(visit, encounter, bands, figures);
    forecast::tuning(visit, forecasts, &Id::new(&encounter.name), query, offer)
}

fn offer(visit: &Visit, encounter: &Encounter, bands: &[Band], figures: Markup) -> Markup {
    let (mut tuned, written) = (encounter.clone(), written(bands));
    tuned.creatures = bands.to_vec();
    // A band that has a name of its own keeps it, which would hide a change of creature.
    let is_new = |band: &&Band| encounter.creatures.iter().all(|it| it.creature != band.creature);
    let recast =
        bands.iter().filter(is_new).filter_map(|it| it.name.as_ref().zip(band_entry(visit, it)));
    html! {
        li data-id=(written) {
            div.spread { (roll_call(visit, bands)) (difficulty::tag(visit, &difficulty::of_encounter(visit, &tuned))) }
            @for (name, (creature, _)) in recast { p.muted { (name) " becomes: " (creature.name()) } }
            (figures)
            form.row method="post" action=(url(visit, encounter, "/tune/take")) {
                (kit::hidden("creatures", &written)) (kit::hidden("seen", &self::written(&encounter.creatures)))
                @if encounter.creatures == bands { button disabled { "Taken" } } @else { button.primary { "Take it" } }
                button formaction=(url(visit, encounter, "/tune/copy")) { "Save as a copy" }
            }
        }
    }
}

fn written(bands: &[Band]) -> String {
    serde_json::to_string(bands).unwrap_or_default()
}

fn posted(fields: &Fields) -> Option<Vec<Band>> {
    serde_json::from_str(field(fields, "creatures")).ok()
}

async fn take(
    visit: Visit,
    _: Gm,
    lock: EditLock,
    Path(id): Path<String>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let change = |it: &mut Encounter| {
        it.creatures =
            posted(&fields).filter(|_| written(&it.creatures) == field(&fields, "seen"))?;
        Some("Tune an encounter")
    };
    edit(&visit, lock, &id, change).await
}

async fn copy(
    visit: Visit,
    _: Gm,
    lock: EditLock,
    Path(id): Path<String>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let _held = lock.lock().await;
    let (Some(original), Some(bands)) =
        (visit.shelves().get::<Encounter>(&Id::new(&id)), posted(&fields))
    else {
        return gone(Kind::Encounter);
    };
    let mut copy = Encounter::clone(original);
    let stem: String = original.name.chars().take(limits::NAME - 12).collect();
    let mut names = (2..).map(|number| format!("{} {number}", stem.trim_end()));
    (copy.name, copy.creatures) =
        (names.find(|name| !is_taken(&visit, name)).unwrap_or_default().into(), bands);
    let said = format!("Saved as {}.", copy.name);
    submit(&visit, "Copy an encounter", vec![save(copy)]).await.saying(said)
}
