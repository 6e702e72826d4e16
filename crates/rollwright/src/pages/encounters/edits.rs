//! The forms that make, change and delete an encounter.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::Path;
use axum::routing::post;
use axum::{Form, Router};
use rollwright_rules::content::{Band, Creature, Encounter, Entry, Kind};
use rollwright_rules::words::{Edition, Id, Name};
use rollwright_rules::{Command, limits};
use serde::Deserialize;

use super::adjust::shelved;
use super::parts::{likeness, url};
use super::saving::{EditLock, delete, edit, is_taken, save, submit, taken};
use super::search::{counted, find};
use crate::app::{App, Gm};
use crate::pages::Visit;
use crate::pages::fields::{Fields, field, is_filled};
use crate::pages::reply::FormReply;

/// What can be done to some creatures of one kind.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum BandEdit {
    More,
    Fewer,
    Remove,
    Options,
}

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/encounters", post(create))
        .route("/encounters/{id}/name", post(rename))
        .route("/encounters/{id}/delete", post(delete::<Encounter>))
        .route("/encounters/{id}/creatures", post(add))
        .route("/encounters/{id}/creatures/{place}/{edit}", post(edit_band))
        .merge(super::offers::routes())
        .layer(EditLock::default())
}

/// The foes at the table, with like ones counted together.
pub(super) fn bands_at_the_table(visit: &Visit) -> Vec<Band> {
    let mut bands = Vec::new();
    for (it, block) in visit.foes().filter_map(|it| Some((it, shelved(visit, it.stat_block()?)))) {
        let numbered = it.name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
        let called = numbered.filter(|_| it.name != block.name).map_or(&*it.name, |it| it.0);
        let mut band = Band::new(Id::new(&block.name), 1);
        (band.name, band.hidden) = ((called != block.name).then(|| called.into()), it.hidden);
        band.edition = block_edition(visit, &block);
        join(&mut bands, band);
    }
    bands
}

/// The edition that a seated stat block is looked for in, if not the campaign's.
fn block_edition(visit: &Visit, block: &Creature) -> Option<Edition> {
    Some(block.edition.unwrap_or_default()).filter(|it| *it != visit.table().edition())
}

/// Adds creatures to those that are just like them, or else as a band of their own.
fn join(bands: &mut Vec<Band>, band: Band) {
    match bands.iter_mut().find(|it| likeness(it) == likeness(&band)) {
        Some(like) => like.count = like.count.saturating_add(band.count),
        None => bands.push(band),
    }
}

async fn create(visit: Visit, _: Gm, lock: EditLock, Form(fields): Form<Fields>) -> FormReply {
    let _held = lock.lock().await;
    let mut encounter = Encounter::default();
    encounter.name = match field(&fields, "name").trim() {
        "" => (1..)
            .map(|number| format!("Encounter {number}"))
            .find(|name| !is_taken(&visit, name))
            .unwrap_or_default()
            .into(),
        name if is_taken(&visit, name) => return taken(name),
        name => name.into(),
    };
    let mut commands = Vec::new();
    if field(&fields, "from") == "table" {
        encounter.creatures = bands_at_the_table(&visit);
        // A foe that was made on the spot needs a place in the library to be brought back from.
        let blocks = visit.foes().filter_map(|it| it.stat_block()).map(|it| shelved(&visit, it));
        let blocks = blocks.map(|it| (Id::new(&it.name), it));
        let is_new = |(id, block): &(Id, Arc<Creature>)| {
            let shelves = visit.shelves().for_edition(block.edition.unwrap_or_default());
            shelves.without_others().get::<Creature>(id).is_none()
        };
        let new: BTreeMap<_, _> = blocks.filter(is_new).collect();
        commands.extend(new.into_values().map(Entry::Creature).map(Command::SaveEntry));
    }
    let page = url(&visit, &encounter, "");
    commands.push(save(encounter));
    submit(&visit, "New encounter", commands).await.then(page)
}

async fn rename(
    visit: Visit,
    _: Gm,
    lock: EditLock,
    Path(id): Path<String>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let name = field(&fields, "name").trim();
    let change = |it: &mut Encounter| {
        it.name = name.into();
        Some("Rename an encounter")
    };
    edit(&visit, lock, &id, change)
        .await
        .then(visit.url(&format!("/encounters/{}", Id::new(name)), &[]))
}

/// Adds the creature that was picked, or else the best match of a search.
async fn add(
    visit: Visit,
    _: Gm,
    lock: EditLock,
    Path(id): Path<String>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let shelves = visit.shelves_named(field(&fields, "edition"));
    let (edition, creature) = match field(&fields, "creature") {
        "" => {
            let found = find(shelves, field(&fields, "find"), field(&fields, "cr").parse().ok());
            match found.and_then(|(edition, found)| Some((edition, *found.first()?))) {
                Some((edition, best)) => (edition, Id::new(&best.name)),
                None => return FormReply::error("no creature fits that search"),
            }
        }
        picked => (shelves.edition(), Id::new(picked)),
    };
    let mut band = Band::new(creature, counted(shelves, field(&fields, "find")).0);
    let is_homebrew = shelves.is_homebrew(Kind::Creature, &band.creature);
    band.edition = (edition != shelves.campaign() && !is_homebrew).then_some(edition);
    let change = |it: &mut Encounter| {
        join(&mut it.creatures, band);
        Some("Add to an encounter")
    };
    edit(&visit, lock, &id, change).await
}

async fn edit_band(
    visit: Visit,
    _: Gm,
    lock: EditLock,
    Path((id, place, what)): Path<(String, usize, BandEdit)>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let count = field(&fields, "count").trim().parse().unwrap_or(0);
    if matches!(what, BandEdit::Options) && !(1..=limits::COMBATANTS).contains(&(count as usize)) {
        let why = format!("give a number from 1 to {}", limits::COMBATANTS);
        return FormReply::invalid(vec![("count".to_owned(), why)]);
    }
    let change = |it: &mut Encounter| {
        let band =
            it.creatures.get_mut(place).filter(|it| likeness(it) == field(&fields, "band"))?;
        let (count, label) = match what {
            BandEdit::More => (band.count + 1, "Add to an encounter"),
            BandEdit::Fewer => (band.count.saturating_sub(1), "Take from an encounter"),
            BandEdit::Remove => (0, "Take from an encounter"),
            BandEdit::Options => {
                set_options(band, &fields);
                (count, "Edit an encounter")
            }
        };
        band.count = count;
        it.creatures.retain(|band| band.count > 0);
        Some(label)
    };
    edit(&visit, lock, &id, change).await
}

fn set_options(band: &mut Band, fields: &Fields) {
    band.name = Some(field(fields, "name").trim()).filter(|it| !it.is_empty()).map(Name::from);
    band.side = field(fields, "side").parse().unwrap_or(band.side);
    (band.hidden, band.rolled_hp) = (is_filled(fields, "hidden"), is_filled(fields, "rolled-hp"));
}
