//! The forms that make, change and delete a day.

use axum::extract::Path;
use axum::routing::post;
use axum::{Form, Router};
use rollwright_rules::content::{Day, DayFight};
use rollwright_rules::words::Id;
use serde::Deserialize;

use super::{order, url};
use crate::app::{App, Gm};
use crate::pages::Visit;
use crate::pages::encounters::saving::{EditLock, delete, edit, save, submit};
use crate::pages::fields::{Fields, field};
use crate::pages::reply::FormReply;

/// What can be done to one fight.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum FightEdit {
    Earlier,
    Later,
    Remove,
    Rest,
    NoRest,
}

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/days", post(create))
        .route("/days/{id}/name", post(rename))
        .route("/days/{id}/delete", post(delete::<Day>))
        .route("/days/{id}/fights", post(add))
        .route("/days/{id}/fights/{place}/{edit}", post(edit_fight))
        .layer(EditLock::default())
}

async fn create(visit: Visit, _: Gm, lock: EditLock, Form(fields): Form<Fields>) -> FormReply {
    let (_held, view) = (lock.lock().await, visit.view_now());
    let is_free = |name: &String| view.shelves().get::<Day>(&Id::new(name)).is_none();
    let name = match field(&fields, "name").trim() {
        "" => (1..).map(|number| format!("Day {number}")).find(is_free).unwrap_or_default(),
        name => name.to_owned(),
    };
    if !is_free(&name) {
        return FormReply::error(format!("there is already a day called {name}"));
    }
    let mut day = Day::default();
    day.name = name.into();
    let page = url(&visit, &day, "");
    submit(&visit, "New day", vec![save(day)]).await.then(page)
}

async fn rename(
    visit: Visit,
    _: Gm,
    lock: EditLock,
    Path(id): Path<String>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let name = field(&fields, "name").trim();
    let change = |day: &mut Day| {
        day.name = name.into();
        Some("Rename a day")
    };
    edit(&visit, lock, &id, change).await.then(visit.url(&format!("/days/{}", Id::new(name)), &[]))
}

async fn add(
    visit: Visit,
    _: Gm,
    lock: EditLock,
    Path(id): Path<String>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let change = |day: &mut Day| {
        day.fights.push(DayFight::new(Id::new(field(&fields, "encounter"))));
        Some("Add to a day")
    };
    edit(&visit, lock, &id, change).await
}

async fn edit_fight(
    visit: Visit,
    _: Gm,
    lock: EditLock,
    Path((id, place, what)): Path<(String, usize, FightEdit)>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let change = |day: &mut Day| {
        if order(day) != field(&fields, "seen") || place >= day.fights.len() {
            return None;
        }
        let fights = &mut day.fights;
        match what {
            FightEdit::Earlier => trade_places(fights, place.checked_sub(1)?)?,
            FightEdit::Later => trade_places(fights, place)?,
            FightEdit::Remove => {
                // Its rest is kept for the fight that follows.
                let rests = fights.remove(place).rest_before;
                fights.iter_mut().skip(place).take(1).for_each(|next| next.rest_before |= rests);
            }
            FightEdit::Rest => fights[place].rest_before = true,
            FightEdit::NoRest => fights[place].rest_before = false,
        }
        Some("Edit a day")
    };
    edit(&visit, lock, &id, change).await
}

/// Swaps a fight with the next. The rests stay where they are.
fn trade_places(fights: &mut [DayFight], first: usize) -> Option<()> {
    let [one, other] = fights.get_disjoint_mut([first, first + 1]).ok()?;
    std::mem::swap(&mut one.encounter, &mut other.encounter);
    Some(())
}
