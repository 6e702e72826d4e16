//! Small changes to a sheet: spells, features, a subclass, picks and expertise.

use std::sync::Arc;

use axum::Form;
use axum::extract::Path;
use rollwright_library::builder;
use rollwright_rules::content::{Entry, Kind, Shelves, Subclass};
use rollwright_rules::words::{Id, Name, whole_number};
use rollwright_rules::{Character, Combatant, Command, Edit, Key, Refusal, limits};

use super::draft::ticked;
use super::{choices_of, find_character, name_of, own_books};
use crate::app::{Denial, MadeFor};
use crate::pages::fields::{Fields, field, is_filled};
use crate::pages::reply::{FormReply, Read, mistake};
use crate::pages::{Visit, own_entries};

/// Edits that are made as one command.
pub(super) struct Change {
    /// What undo calls it.
    does: String,
    /// An entry that is saved first.
    entry: Option<Entry>,
    edits: Vec<Edit>,
}

impl Change {
    pub(super) fn new(does: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { does: does.into(), entry: None, edits }
    }

    fn to_sheet(does: impl Into<String>, sheet: Character) -> Self {
        Self::new(does, vec![Edit::Sheet(Arc::new(sheet))])
    }

    /// Makes it to one `version` of a sheet.
    pub(super) async fn submit(self, visit: &Visit, it: &Combatant, version: String) -> FormReply {
        let set = Command::Set { who: it.id, edits: self.edits };
        let command = own_entries::batch(&format!("{}: {}", it.name, self.does), self.entry, set);
        visit.submit_for(command, MadeFor::version(Key::Combatant(it.id), version)).await
    }
}

/// A player who keeps their sheet makes its picks, and the rest is the GM's.
pub(super) async fn change(
    visit: Visit,
    Path((id, change)): Path<(String, String)>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let is_pick =
        matches!(change.as_str(), "pick" | "complete") && visit.view.players_keep_sheets();
    if !visit.is_gm() && !is_pick {
        return Denial::GM_ONLY.into();
    }
    let Some((it, sheet)) = find_character(&visit, &id) else {
        return Denial::from(Refusal::Gone).into();
    };
    match read(&visit, it, sheet, &change, &fields) {
        Ok(change) => change.submit(&visit, it, version(&visit, it)).await,
        Err(reply) => *reply,
    }
}

/// A whole sheet is written back, so it must not have changed since it was read.
pub(super) fn version(visit: &Visit, it: &Combatant) -> String {
    visit.version_of(&Key::Combatant(it.id))
}

fn read(
    visit: &Visit,
    it: &Combatant,
    sheet: &Character,
    change: &str,
    fields: &Fields,
) -> Read<Change> {
    let (shelves, id) = (visit.shelves_of(it), Id::new(field(fields, "entry")));
    let choices = || choices_of(visit, it).ok_or_else(|| mistake("a creature has no choices"));
    Ok(match change {
        "learn" => learn(shelves, fields)?,
        "grant" => grant(shelves, fields)?,
        "subclass" => subclass(shelves, sheet, fields)?,
        "describe" => describe(visit, it, sheet, fields)?,
        "forget" => Change::new(
            format!("forget {}", name_of(shelves, Kind::Spell, &id)),
            vec![Edit::Spell(id, false)],
        ),
        "revoke" => {
            let counter = it
                .counters
                .iter()
                .any(|it| id.is_of(&it.name))
                .then(|| Edit::NoCounter(id.clone()));
            let does = format!("remove {}", name_of(shelves, Kind::Feature, &id));
            Change::new(does, [Edit::Feature(id, false)].into_iter().chain(counter).collect())
        }
        "expertise" => Change::new("expertise", vec![Edit::Expertise(ticked(fields, "skills"))]),
        "complete" => Change::to_sheet("suggested choices", choices()?.complete()),
        "final" => {
            let mut sheet = sheet.clone();
            builder::take_scores_as_final(shelves, &mut sheet);
            Change::to_sheet("final scores", sheet)
        }
        "pick" => {
            let (key, picks) = (Id::new(field(fields, "choice")), picks(fields));
            if picks.is_empty() {
                return Err(mistake("pick at least one"));
            }
            let does =
                format!("pick {}", picks.iter().map(Id::title).collect::<Vec<_>>().join(", "));
            Change::to_sheet(does, choices()?.pick(&key, &picks).map_err(mistake)?)
        }
        _ => return Err(FormReply::from(Denial::NotFound).into()),
    })
}

/// The entry that a form names, as its id and its name, and itself if it is new.
fn named(shelves: Shelves<'_>, kind: Kind, fields: &Fields) -> Read<(Id, Name, Option<Entry>)> {
    let is_meant = is_filled(fields, own_entries::NEW);
    let (id, new) = own_entries::find_or_make(
        shelves,
        kind,
        field(fields, "entry"),
        field(fields, "text"),
        is_meant,
    )?;
    let name = new.as_ref().map_or_else(|| name_of(shelves, kind, &id), |new| new.name().clone());
    Ok((id, name, new))
}

fn learn(shelves: Shelves<'_>, fields: &Fields) -> Read<Change> {
    let (id, name, mut entry) = named(shelves, Kind::Spell, fields)?;
    if let (Some(Entry::Spell(spell)), Ok(level)) = (&mut entry, field(fields, "level").parse()) {
        let spell = Arc::make_mut(spell);
        (spell.level, spell.unlevelled) = (level, false);
    }
    Ok(Change { does: format!("learn {name}"), entry, edits: vec![Edit::Spell(id, true)] })
}

fn grant(shelves: Shelves<'_>, fields: &Fields) -> Read<Change> {
    let most = match field(fields, "max").trim() {
        "" | "0" => None,
        text => {
            let most = whole_number(text).and_then(|most| u16::try_from(most).ok());
            Some(most.ok_or_else(|| {
                FormReply::invalid(vec![("max".into(), "must be a whole number".into())])
            })?)
        }
    };
    let (id, name, entry) = named(shelves, Kind::Feature, fields)?;
    let recovers = field(fields, "recovers").parse().unwrap_or_default();
    let counter = most.map(|most| own_entries::counter(&name, most, recovers));
    Ok(Change {
        does: format!("add {name}"),
        entry,
        edits: [Edit::Feature(id, true)].into_iter().chain(counter).collect(),
    })
}

/// What only the old subclass gave goes with it.
fn subclass(shelves: Shelves<'_>, old: &Character, fields: &Fields) -> Read<Change> {
    let ((id, _, _), class) =
        (named(shelves, Kind::Subclass, fields)?, Id::new(field(fields, "class")));
    let (known, typed) = (shelves.get::<Subclass>(&id), field(fields, "entry").trim());
    if let Some(known) = known.filter(|it| it.class != class) {
        return Err(mistake(format!("{} is a subclass of the {}", known.name, known.class)));
    }
    let mut sheet = old.clone();
    sheet
        .classes
        .iter_mut()
        .filter(|it| it.class == class)
        .for_each(|it| it.subclass = Some(id.clone()));
    builder::shed(shelves, old, &mut sheet);
    let entry = known.is_none().then(|| Entry::only_named_subclass(typed, class, ""));
    Ok(Change { entry, ..Change::to_sheet(format!("subclass {typed}"), sheet) })
}

/// Only an entry with no rules takes its text from here.
fn describe(visit: &Visit, it: &Combatant, sheet: &Character, fields: &Fields) -> Read<Change> {
    let (kind, id) =
        (field(fields, "kind").parse().map_err(mistake)?, Id::new(field(fields, "entry")));
    let text = field(fields, "text").trim().replace("\r\n", "\n");
    let entry = match visit.shelves_of(it).entry(kind, &id) {
        _ if !own_books::is_only_named(visit, it, kind, &id) => None,
        Some(entry) => Some(entry.clone().with_summary(text)),
        None if kind == Kind::Race => Entry::only_named(kind, sheet.race.clone(), &text),
        None => None,
    };
    let entry =
        entry.ok_or_else(|| mistake("it has been given rules since; edit it in the library"))?;
    Ok(Change {
        does: format!("the text of {}", entry.name()),
        entry: Some(entry),
        edits: Vec::new(),
    })
}

/// Each `pick`, and each `raise` as often as it says: `str:2` is two picks of Strength.
fn picks(fields: &Fields) -> Vec<Id> {
    let counted = fields.iter().filter_map(|(name, value)| match name.as_str() {
        "pick" => Some((value.as_str(), 1)),
        "raise" => {
            value.split_once(':').and_then(|(id, points)| Some((id, points.parse::<u8>().ok()?)))
        }
        _ => None,
    });
    let picks = counted.flat_map(|(id, count)| std::iter::repeat_n(Id::new(id), count.into()));
    picks.take(limits::LIST).collect()
}
