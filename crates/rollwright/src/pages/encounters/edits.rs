//! The forms that make, change and delete an encounter. Each is saved at once, as one undo step.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::Path;
use axum::routing::post;
use axum::{Extension, Form, Router};
use rollwright_rules::content::{Band, Creature, Encounter, Entry, Kind};
use rollwright_rules::words::{Edition, Id, Name};
use rollwright_rules::{Command, limits};
use serde::Deserialize;
use tokio::sync::Mutex;

use super::adjust::shelved;
use super::parts::{likeness, url};
use super::search::{counted, find};
use crate::app::{App, Gm};
use crate::pages::Visit;
use crate::pages::fields::{Fields, field};
use crate::pages::reply::FormReply;

/// Held from reading an encounter to saving it, so that quick taps all count.
pub(super) type EditLock = Extension<Arc<Mutex<()>>>;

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
        .route("/encounters/{id}/delete", post(delete))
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

pub(super) fn save(encounter: Encounter) -> Command {
    Command::SaveEntry(Entry::Encounter(encounter.into()))
}

/// Plays a command under a label for undo.
pub(super) async fn submit(visit: &Visit, label: &str, command: Command) -> FormReply {
    visit.submit(Command::Batch { label: label.into(), commands: vec![command] }).await.quietly()
}

pub(super) fn is_taken(visit: &Visit, name: &str) -> bool {
    visit.view_now().shelves().without_others().get::<Encounter>(&Id::new(name)).is_some()
}

fn taken(name: &str) -> FormReply {
    FormReply::error(format!("there is already an encounter called {name}"))
}

pub(super) fn gone() -> FormReply {
    FormReply::error("this encounter has changed, or is gone; look again")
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
    visit
        .submit(Command::Batch { label: "New encounter".into(), commands })
        .await
        .quietly()
        .then(page)
}

/// Saves what `change` makes of the encounter as it is now, with a label for undo. `None` says
/// that the form was for something that is no longer there.
pub(super) async fn edit(
    visit: &Visit,
    lock: EditLock,
    id: &str,
    change: impl FnOnce(&mut Encounter) -> Option<&'static str>,
) -> FormReply {
    let (_held, view, id) = (lock.lock().await, visit.view_now(), Id::new(id));
    let Some(before) = view.shelves().get::<Encounter>(&id) else { return gone() };
    let mut encounter = Encounter::clone(before);
    let Some(label) = change(&mut encounter) else { return gone() };
    if encounter == **before {
        return FormReply::default();
    }
    let command = match id.is_of(&encounter.name) {
        true => save(encounter),
        false if is_taken(visit, &encounter.name) => return taken(&encounter.name),
        false => Command::RenameEntry { from: id, entry: encounter.into() },
    };
    submit(visit, label, command).await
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

async fn delete(visit: Visit, _: Gm, Path(id): Path<String>) -> FormReply {
    let command = Command::DeleteEntry { kind: Kind::Encounter, id: Id::new(&id) };
    let outcome = visit.submit(command).await;
    outcome
        .saying("The encounter is deleted. Undo brings it back.")
        .then(visit.url("/encounters", &[]))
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
    let is_on = |flag| !field(fields, flag).is_empty();
    band.name = Some(field(fields, "name").trim()).filter(|it| !it.is_empty()).map(Name::from);
    band.side = field(fields, "side").parse().unwrap_or(band.side);
    (band.hidden, band.rolled_hp) = (is_on("hidden"), is_on("rolled-hp"));
}
