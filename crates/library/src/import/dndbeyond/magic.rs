//! A character's spells.

use rollwright_rules::content::{Effect, Innate, Stat};
use rollwright_rules::words::{Edition, Id, Word};
use rollwright_rules::{Character, Combatant, SpellCost, limits};

use super::parts::Standing;
use super::text::plain;
use super::{File, ability, actions, by_source, numbered};
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{build, word};
use crate::import::spell::SpellText;

/// A spell that a part gives, in a way that the library does not.
pub(super) struct Granted<'a> {
    pub source: String,
    pub part: Option<usize>,
    spell: Id,
    record: Json<'a>,
}

impl Granted<'_> {
    pub fn add_to(&self, effect: &mut Effect, it: &Combatant) {
        let (record, limit) = (self.record, self.record.at("limitedUse"));
        effect.ability = ability(record.at("spellCastingAbilityId")).or(effect.ability);
        let uses = count(limit, it);
        if uses == 0 && !is_free(record) {
            return effect.spells.push(self.spell.clone());
        }
        effect.innate.push(build!(Innate {
            spell: self.spell.clone(),
            uses,
            recovers: actions::recovery(limit),
            level: record.at("castAtLevel").within(0, 9).unwrap_or(0),
            dc: record.at("overrideSaveDc").within(1, 100),
            slot: uses > 0 && record.at("usesSpellSlot").is_true(),
            components: true,
        }));
    }
}

/// How often a spell is cast by a limit of its own, at the character's present level.
fn count(limit: Json<'_>, it: &Combatant) -> u8 {
    let stat = |stat: Stat| {
        let of = word(stat.key());
        of.map_or(it.profile().proficiency, |of| it.scores().modifier(of))
    };
    actions::uses(limit).all_terms().map(|term| term.scaled(stat)).sum::<i32>().clamp(0, 255) as u8
}

/// Whether a spell above a cantrip takes no slot. One that is only a ritual is not cast at will.
fn is_free(record: Json<'_>) -> bool {
    let is_ritual = record.at("castOnlyAsRitual").is_true() || record.has("ritualCastingType");
    record.at("usesSpellSlot").0.as_bool() == Some(false)
        && record.at("definition.level").whole() != Some(0)
        && !is_ritual
}

/// The library's spell for a record. One that it lacks comes in with its description.
pub(super) fn spell(
    taken: Json<'_>,
    class: Option<&Id>,
    imported: &mut Imported<'_>,
) -> Option<Id> {
    let spell = taken.at("definition");
    let name = Some(Id::new(&spell.text())).filter(|it| !it.is_empty())?;
    imported.known_spell(&name).or_else(|| {
        imported.repair(
            &spell.text(),
            "the library lacks this spell, so it is read from its description",
        );
        // On its class's list, it counts among the spells that the class prepares.
        let classes = class.filter(|_| imported.edition() == Edition::Of2024);
        Some(
            SpellText { classes: classes.iter().map(ToString::to_string).collect(), ..text(spell) }
                .add(imported),
        )
    })
}

/// Puts the spells of its classes and of the library's parts on the sheet, and gives back the rest.
pub(super) fn spells<'a>(
    file: &File<'a>,
    bare: &Combatant,
    sheet: &mut Character,
    imported: &mut Imported<'_>,
) -> Vec<Granted<'a>> {
    for list in file.record.at("classSpells").items().take(limits::LEVEL.into()) {
        of_class(file, list, sheet, imported);
    }
    let mut granted = Vec::new();
    for (source, record) in by_source(file.record, "spells").filter(|(source, _)| source != "item")
    {
        // A spell that hangs on a pick, such as that of its ability, belongs to the picked-for part.
        let at = file.part_of(&source, record).map(|at| match file.parts[at].parent {
            Some(parent)
                if file.parts[at].is_bookkeeping()
                    || file.parts[parent].standing == Standing::Lacking =>
            {
                parent
            }
            _ => at,
        });
        let part = at.map(|at| &file.parts[at]);
        if part.is_some_and(|it| !it.is_reached) {
            continue;
        }
        let Some(id) = spell(record, None, imported) else { continue };
        let is_own = is_free(record) || count(record.at("limitedUse"), bare) > 0;
        let is_given = bare.profile().spells.iter().any(|it| {
            id.is_of(&it.spell.name) && (it.cost != SpellCost::Slot || it.limit.is_some())
        });
        let giver = part
            .map(|it| it.parent.map_or(it, |at| &file.parts[at]))
            .and_then(|it| it.picked.as_ref());
        let giver = giver
            .and_then(|id| imported.shelves().get::<Effect>(id))
            .filter(|it| it.offers_spells());
        if let Some(giver) = giver.filter(|_| imported.edition() == Edition::Of2024) {
            sheet.spell_classes.insert(id.clone(), Id::new(&giver.name));
        } else if is_own && is_given {
            continue;
        } else if is_own || part.is_some_and(|it| it.standing == Standing::Lacking) {
            sheet.unprepared.retain(|other| is_own || *other != id);
            granted.push(Granted { source, part: at, spell: id, record });
            continue;
        }
        sheet.unprepared.retain(|other| *other != id);
        sheet.spells.extend((!sheet.spells.contains(&id)).then_some(id));
    }
    granted
}

fn of_class(file: &File<'_>, list: Json<'_>, sheet: &mut Character, imported: &mut Imported<'_>) {
    let at =
        file.classes.iter().position(|it| it.at("id").text() == list.at("characterClassId").text());
    let taken = at.and_then(|at| Some((file.classes[at], sheet.classes.get(at)?.clone())));
    let has_marks = list.at("spells").items().any(|it| it.at("prepared").is_true());
    // The class, and whether it prepares its spells.
    let class = taken.and_then(|(record, taken)| {
        let casting = taken.casting(imported.shelves())?;
        // Every 2024 class prepares, but the file marks nothing for one that swaps only at a level-up.
        let is_unmarked =
            imported.edition() == Edition::Of2024 && casting.known.is_empty() && !has_marks;
        let prepares = !casting.prepared.is_empty()
            || (record.has("definition.spellPrepareType") && has_marks);
        Some((taken.class, prepares && !is_unmarked))
    });
    for taken in list.at("spells").items().take(limits::LIST.saturating_sub(sheet.spells.len())) {
        let Some(id) = spell(taken, class.as_ref().map(|it| &it.0), imported) else { continue };
        let is_ready = class.as_ref().is_none_or(|(_, prepares)| !prepares)
            || taken.at("definition.level").whole() == Some(0)
            || taken.at("prepared").is_true()
            || taken.at("alwaysPrepared").is_true();
        if !sheet.spells.contains(&id) {
            sheet.spells.push(id.clone());
            sheet.unprepared.push(id.clone());
        }
        // Of two classes that have it, the one that has it ready casts it.
        if let Some((class, _)) = class.as_ref().filter(|_| sheet.unprepared.contains(&id)) {
            sheet.spell_classes.insert(id.clone(), class.clone());
        }
        sheet.unprepared.retain(|other| !is_ready || *other != id);
    }
}

/// Says so if the file's own table gives a character of one class other slots than it has here.
pub(super) fn compare_slots(file: &File<'_>, it: &Combatant, imported: &mut Imported<'_>) {
    let [class] = file.classes[..] else { return };
    let casts = ["definition", "subclassDefinition"]
        .iter()
        .any(|key| class.at(key).at("canCastSpells").is_true());
    let table = class.at("subclassDefinition.spellRules").or(class.at("definition.spellRules"));
    let Some(row) =
        table.at("levelSpellSlots").items().nth(it.profile().level.into()).filter(|_| casts)
    else {
        return;
    };
    if (1..=9).zip(row.items()).any(|(level, count)| count.whole() != Some(it.slots(level).most)) {
        let message = format!(
            "the file's spell slots, {:.40} from the first level up, differ from those that it has here",
            row.joined(", ")
        );
        imported.repair(&file.name, message);
    }
}

fn text(spell: Json<'_>) -> SpellText {
    let count = spell.at("activation.activationTime").text();
    let time = match spell.at("activation.activationType").whole() {
        Some(3) => "bonus action".to_owned(),
        Some(4) => "reaction".to_owned(),
        Some(6) => format!("{count} minutes"),
        Some(7) => format!("{count} hours"),
        _ => "action".to_owned(),
    };
    let letter = |it: Json<'_>| numbered(&["V", "S", "M"], it);
    let (lasts, range) = (spell.at("duration"), spell.at("range"));
    let length =
        format!("{} {}", lasts.at("durationInterval").text(), lasts.at("durationUnit").text());
    let description = plain(spell.at("description"));
    SpellText {
        name: spell.text(),
        level: spell.at("level").within(0, 9).unwrap_or(0),
        school: spell.at("school").text(),
        classes: Vec::new(),
        time,
        range: range
            .at("rangeValue")
            .whole::<u32>()
            .filter(|feet| *feet > 0)
            .map_or(range.at("origin").text(), |feet| format!("{feet} feet")),
        components: spell.at("components").items().filter_map(letter).collect::<Vec<_>>().join(","),
        duration: if lasts.at("durationUnit").text().is_empty() {
            lasts.at("durationType").text()
        } else {
            length
        },
        concentration: spell.at("concentration").is_true(),
        ritual: spell.at("ritual").is_true(),
        description,
    }
}
