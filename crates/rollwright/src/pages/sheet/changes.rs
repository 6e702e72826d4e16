//! The GM's small changes to a sheet that no line says: spells, features, picks and expertise.

use std::sync::Arc;

use axum::Form;
use axum::extract::Path;
use rollwright_library::builder;
use rollwright_rules::content::{Kind, Shelves};
use rollwright_rules::words::Id;
use rollwright_rules::{Character, Combatant, Command, Edit, Key, Refusal, limits};

use super::draft::ticked;
use super::find;
use crate::app::{Denial, Gm, MadeFor};
use crate::pages::Visit;
use crate::pages::fields::{Fields, field};
use crate::pages::reply::FormReply;

pub(super) async fn change(
    _: Gm,
    visit: Visit,
    Path((id, change)): Path<(String, String)>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let Some((it, sheet)) = find(&visit, &id).and_then(|it| Some((it, it.character()?))) else {
        return Denial::from(Refusal::Gone).into();
    };
    match changed(visit.shelves_of(it), sheet.clone(), &change, &fields) {
        Ok((does, edit)) => submit(&visit, it, &does, vec![edit], version(&visit, it)).await,
        Err(denial) => denial.into(),
    }
}

/// A whole sheet is written back, so it must not have changed since it was read.
pub(super) fn version(visit: &Visit, it: &Combatant) -> String {
    visit.version_of(&Key::Combatant(it.id))
}

/// Makes edits to one `version` of a sheet as one command, which undo names by what they do.
pub(super) async fn submit(
    visit: &Visit,
    it: &Combatant,
    does: &str,
    edits: Vec<Edit>,
    version: String,
) -> FormReply {
    let label = format!("{}: {does}", it.name).chars().take(limits::NAME).collect();
    let command = Command::Batch { label, commands: vec![Command::Set { who: it.id, edits }] };
    visit.submit_for(command, MadeFor::version(Key::Combatant(it.id), version)).await
}

/// What a change does, and its edit.
fn changed(
    shelves: Shelves<'_>,
    mut sheet: Character,
    change: &str,
    fields: &Fields,
) -> Result<(String, Edit), Denial> {
    let entry = Id::new(field(fields, "entry"));
    let add = |kind, list: &mut Vec<Id>| {
        let found = shelves.entry(kind, &entry);
        let found = found.ok_or_else(|| Refusal::from(shelves.unknown(kind, &entry)))?;
        if list.contains(&found.id()) {
            return Err(Denial::Mistake(format!("{} is already on the sheet", found.name())));
        }
        list.push(found.id());
        Ok(found.name())
    };
    let remove = |kind, list: &mut Vec<Id>| {
        list.retain(|id| *id != entry);
        shelves.entry(kind, &entry).map_or_else(|| entry.title(), |found| found.name().clone())
    };
    let does = match change {
        "learn" => format!("learn {}", add(Kind::Spell, &mut sheet.spells)?),
        "forget" => {
            remove(Kind::Spell, &mut sheet.unprepared);
            sheet.spell_classes.remove(&entry);
            format!("forget {}", remove(Kind::Spell, &mut sheet.spells))
        }
        "grant" => format!("add {}", add(Kind::Feature, &mut sheet.features)?),
        "revoke" => {
            sheet.traded.retain(|id| *id != entry);
            forget_spells_of(&mut sheet, &entry);
            format!("remove {}", remove(Kind::Feature, &mut sheet.features))
        }
        "expertise" => return Ok(("expertise".into(), Edit::Expertise(ticked(fields, "skills")))),
        "complete" => {
            sheet = builder::complete(shelves, &sheet);
            "suggested choices".into()
        }
        "pick" => {
            let (key, picks) = (Id::new(field(fields, "choice")), picks(fields));
            if picks.is_empty() {
                return Err(Denial::Mistake("pick at least one".into()));
            }
            sheet = builder::pick(shelves, &sheet, &key, &picks)
                .map_err(|error| Denial::Mistake(error.to_string()))?;
            format!("pick {}", picks.iter().map(Id::title).collect::<Vec<_>>().join(", "))
        }
        _ => return Err(Denial::NotFound),
    };
    Ok((does, Edit::Sheet(Arc::new(sheet))))
}

/// The spells that were picked for a feat go with it.
pub(super) fn forget_spells_of(sheet: &mut Character, feat: &Id) {
    for (spell, _) in sheet.spell_classes.extract_if(.., |_, giver| giver == feat) {
        sheet.spells.retain(|id| *id != spell);
        sheet.unprepared.retain(|id| *id != spell);
    }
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
