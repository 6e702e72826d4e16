//! Making some of an encounter's creatures tougher or weaker. They get a stat block of their own in
//! the library, which the rating, the forecast and an export then find as any other.

use std::sync::Arc;

use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Form, Router};
use maud::{Markup, html};
use rollwright_library::difficulty::Assessment;
use rollwright_rules::content::{Band, Content, Creature, Encounter, Kind};
use rollwright_rules::words::Id;
use rollwright_rules::{Command, Key, Table};
use rollwright_script::adjusting::{keep, plain_name, variant};

use super::parts::{band_entry, band_name, likeness, trail, url};
use super::saving::{gone, save};
use crate::app::{App, Gm};
use crate::pages::adjusting::{self, Difference};
use crate::pages::fields::{Fields, field};
use crate::pages::rehearsal::{Luck, rehearse};
use crate::pages::reply::FormReply;
use crate::pages::shell::{self, Tab};
use crate::pages::{Visit, difficulty, kit};

pub(super) fn routes() -> Router<App> {
    Router::new().route("/encounters/{id}/adjust/{place}", get(page).post(apply))
}

/// The ways into the form, for a band's menu.
pub(super) fn links(visit: &Visit, encounter: &Encounter, place: usize, band: &Band) -> Markup {
    adjusting::links(visit, &path(encounter, place), &[("band", &likeness(band))])
}

/// Says so if an encounter's rating rests on estimates.
pub(super) fn caveat(visit: &Visit, encounter: &Encounter) -> Markup {
    let entries = encounter.creatures.iter().filter_map(|band| band_entry(visit, band));
    adjusting::caveat(entries.filter_map(|(entry, _)| Some(&**Creature::of(entry)?)))
}

/// What the library has, or would have, for a seated stat block: itself, unless it has been
/// adjusted at the table.
pub(super) fn shelved(visit: &Visit, block: &Arc<Creature>) -> Arc<Creature> {
    let shelves = visit.shelves().for_edition(block.edition.unwrap_or_default());
    let held = shelves.without_others().get::<Creature>(&Id::new(&block.name));
    if held.map(|it| it.adjusted).unwrap_or_default() == block.adjusted {
        return Arc::clone(block);
    }
    let mut own = variant(&held.unwrap_or(block).adjusted_by(block.adjusted), None);
    own.edition = Some(block.edition.unwrap_or_default());
    Arc::new(own)
}

fn path(encounter: &Encounter, place: usize) -> String {
    format!("/encounters/{}/adjust/{place}", Id::new(&encounter.name))
}

/// One band of an encounter, if it is still the one that a link or a form was made for.
struct Subject<'a> {
    visit: &'a Visit,
    encounter: &'a Encounter,
    place: usize,
    band: &'a Band,
    block: Creature,
}

impl<'a> Subject<'a> {
    fn find(visit: &'a Visit, (id, place): (String, usize), fields: &Fields) -> Option<Self> {
        let encounter = visit.shelves().get::<Encounter>(&Id::new(&id))?;
        let band =
            encounter.creatures.get(place).filter(|it| likeness(it) == field(fields, "band"))?;
        let (entry, edition) = band_entry(visit, band)?;
        let mut block = Creature::clone(Creature::of(entry)?);
        block.edition = block.edition.or(Some(edition));
        Some(Self { visit, encounter, place, band, block })
    }

    /// The band as it will be, and the command that makes it so.
    fn adjusted(&self, fields: &Fields) -> Result<(Band, Command), String> {
        let (shelves, name) = (self.visit.shelves(), adjusting::name(fields));
        let block = self.block.adjusted_by(adjusting::asked(fields, &self.block)?);
        let (plain, mut band, mut commands) = (plain_name(&block), self.band.clone(), Vec::new());
        let called = band.name.take().unwrap_or_else(|| plain.into());
        band.edition = block.edition.filter(|it| *it != shelves.campaign());
        let printed =
            shelves.for_edition(block.edition.unwrap_or_default()).get::<Creature>(&Id::new(plain));
        let new = match printed.filter(|it| it.adjusted == block.adjusted && name.is_none()) {
            Some(printed) => printed.name.clone(),
            None => {
                let variant = variant(&block, name);
                let new = variant.name.clone();
                commands.extend(keep(variant, shelves).map_err(|error| error.to_string())?);
                new
            }
        };
        // The players are not told by its name that it is tougher.
        (band.creature, band.name) =
            (Id::new(&new), (name.is_none() && called != new).then_some(called));
        let mut encounter = self.encounter.clone();
        encounter.creatures[self.place] = band.clone();
        commands.push(save(encounter));
        Ok((band, Command::Batch { label: "Adjust an encounter".into(), commands }))
    }

    /// The table with one of a band seated last.
    fn seated(&self, first: Option<Command>, band: &Band) -> Result<Table, String> {
        let mut one = band.clone();
        (one.count, one.rolled_hp) = (1, false);
        let commands = first.into_iter().chain([Command::Add(one)]).collect();
        let batch = Command::Batch { label: "Adjust".into(), commands };
        Ok(rehearse(self.visit, &batch, Luck::Worst).map_err(|refusal| refusal.reason())?.table)
    }

    fn outcome(&self, query: &Fields) -> Result<Vec<Difference>, String> {
        let (visit, (band, command)) = (self.visit, self.adjusted(query)?);
        let (before, after) = (self.seated(None, self.band)?, self.seated(Some(command), &band)?);
        let Some((old, new)) = before.combatants().last().zip(after.combatants().last()) else {
            return Ok(Vec::new());
        };
        let mut all = adjusting::differences(visit, [(&before, old), (&after, new)]);
        let (shelves, levels) = (after.shelves(&visit.view.library), difficulty::levels(visit));
        let encounter = shelves.get::<Encounter>(&Id::new(&self.encounter.name));
        if let Some(encounter) = encounter.filter(|_| !all.is_empty() && !levels.is_empty()) {
            let rated = [
                difficulty::of_encounter(visit, self.encounter),
                Assessment::of_encounter(shelves, encounter, levels),
            ];
            all.push(Difference {
                what: "The encounter".into(),
                values: rated.map(|it| it.to_string()),
            });
        }
        Ok(all)
    }
}

async fn page(
    visit: Visit,
    _: Gm,
    Path(at): Path<(String, usize)>,
    Query(query): Query<Fields>,
) -> Response {
    let Some(it) = Subject::find(&visit, at, &query) else {
        return shell::not_found(visit).await.into_response();
    };
    let (path, name) = (path(it.encounter, it.place), band_name(&visit, it.band));
    let form = adjusting::Form {
        page: (&path, &[("band", &likeness(it.band))]),
        action: visit.url(&path, &[]),
        block: &it.block,
        called: &name,
        options: html! { p.muted { "The adjusted stat block is kept in your library." } },
        outcome: it.outcome(&query),
    };
    let main = html! {
        (trail(&visit, &it.encounter.name))
        section.panel.adjusting {
            (kit::dialog_header(html! { "Adjust " (name) @if it.band.count > 1 { " × " (it.band.count) } }, &url(&visit, it.encounter, "")))
            (adjusting::render(&visit, &form, &query))
        }
    };
    shell::page(&visit, Tab::Encounters, &it.encounter.name, main).into_response()
}

async fn apply(
    visit: Visit,
    _: Gm,
    Path(at): Path<(String, usize)>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let Some(it) = Subject::find(&visit, at, &fields) else {
        return gone(Kind::Encounter);
    };
    let unchanged = visit.unchanged(Key::Entry(Kind::Encounter, Id::new(&it.encounter.name)));
    match it.adjusted(&fields) {
        Ok((_, command)) => {
            visit.submit_for(command, unchanged).await.quietly().then(url(&visit, it.encounter, ""))
        }
        Err(why) => FormReply::error(why),
    }
}
