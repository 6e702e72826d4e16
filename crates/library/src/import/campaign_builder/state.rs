//! How each combatant stands: wounds, exhaustion, what it has spent, concentration and chips.

use std::collections::BTreeMap;
use std::sync::Arc;

use rollwright_rules::content::{Boundary, Moment, Spell, Tag};
use rollwright_rules::words::{Id, Name};
use rollwright_rules::{
    Bond, Chip, Combatant, CombatantId, Concentration, Life, Power, Serial, Until, limits,
};

use super::chips;
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{self, build, number};

pub(super) fn resource<'a>(record: Json<'a>, id: &str) -> Json<'a> {
    record.at("resources").items().find(|pool| pool.at("id").lower() == id).unwrap_or(Json::MISSING)
}

/// A stored maximum includes Aid's raise and exhaustion's cut, which the table derives.
pub(super) fn base_hp(stored: i32, record: Json<'_>) -> i32 {
    let moved = |key| record.at(key).within(0, limits::AMOUNT).unwrap_or(0);
    (stored + moved("hpHalved") - moved("hpBoost")).clamp(1, limits::AMOUNT)
}

/// The casts of a file, so that the chips and summons of one cast end together.
struct Casts<'a> {
    ids: &'a BTreeMap<String, CombatantId>,
    by_caster: BTreeMap<(CombatantId, Id), (Serial, bool)>,
    issued: u64,
}

impl Casts<'_> {
    fn issue(&mut self) -> Serial {
        self.issued += 1;
        Serial(self.issued)
    }

    /// The caster and the cast that a `source` names, and whether it is concentrated on.
    fn of(&mut self, source: Json<'_>) -> Option<(CombatantId, Serial, bool)> {
        let caster = *self.ids.get(&source.at("casterId").lower())?;
        let fresh = (self.issue(), false);
        let (cast, sustained) = *self.by_caster.entry((caster, spell_id(source))).or_insert(fresh);
        Some((caster, cast, sustained))
    }
}

fn spell_id(source: Json<'_>) -> Id {
    Id::new(&source.at("spellId").or(source.at("spellName")).text())
}

fn spell_name(source: Json<'_>) -> Name {
    if source.has("spellName") {
        pattern::name(&source.at("spellName").text())
    } else {
        spell_id(source).title()
    }
}

/// `records` are those of the imported combatants, in the same order.
pub(super) fn read(
    records: &[Json<'_>],
    ids: &BTreeMap<String, CombatantId>,
    imported: &mut Imported<'_>,
) {
    let mut combatants = std::mem::take(&mut imported.combatants);
    let mut casts = Casts { ids, by_caster: BTreeMap::new(), issued: combatants.len() as u64 };
    for (combatant, record) in combatants.iter_mut().zip(records) {
        let held = record.at("concentration");
        if !spell_id(held).is_empty() {
            let cast = casts.issue();
            casts.by_caster.insert((combatant.id, spell_id(held)), (cast, true));
            let (level, rounds_left) = (
                held.at("slotLevel").within(0, 9).unwrap_or(0),
                held.at("remaining").within(1, limits::WAIT),
            );
            combatant.concentration =
                Some(build!(Concentration { cast, spell: spell_name(held), level, rounds_left }));
        }
    }
    for (combatant, &record) in combatants.iter_mut().zip(records) {
        exhaustion(combatant, record, imported);
        let is_down = stored_hp(record).is_some_and(|hp| hp == 0)
            || record.at("deathSaves.failures").whole::<u8>() >= Some(3);
        for stored in record.at("conditions").items().take(limits::CHIPS) {
            let name = pattern::name(&stored.text());
            // These only show a state, which the table derives.
            let id = Id::new(&name);
            if !(["", "exhaustion", "concentrating"].contains(&id.as_str())
                || (id.as_str() == "unconscious" && is_down))
            {
                combatant.chips.push(chip(name, stored, combatant.id, &mut casts, imported));
            }
        }
        combatant.temp_hp.amount = record.at("bonusHP").within(0, limits::AMOUNT).unwrap_or(0);
        let granted_by = Id::new(&record.at("bonusHPFrom").text());
        combatant.temp_hp.cast =
            combatant.chips.iter().find(|chip| granted_by.is_of(&chip.name)).map(|chip| chip.cast);
        let summoning = casts.of(record.at("summonedBy"));
        combatant.bond = summoning.map(|(summoner, cast, sustained)| {
            build!(Bond { summoner, sustained_by: sustained.then_some(cast) })
        });
        combatant.derive(imported.shelves());
        life(combatant, record);
        spent(combatant, record, imported);
    }
    imported.combatants = combatants;
}

/// A chip with no stored level reads as level 1, and a stored level wins. The chip comes off.
fn exhaustion(combatant: &mut Combatant, record: Json<'_>, imported: &mut Imported<'_>) {
    let stored = record.at("exhaustion");
    let has_chip = record.at("conditions").items().any(|chip| chip.lower() == "exhaustion");
    combatant.exhaustion = stored.within(0, 6).unwrap_or(has_chip.into());
    if has_chip {
        imported.repair(
            &combatant.name,
            format!(
                "its Exhaustion chip comes off, and its exhaustion level is {}",
                combatant.exhaustion
            ),
        );
    } else if stored.is_given() && stored.whole() != Some(combatant.exhaustion) {
        imported.repair(
            &combatant.name,
            format!("an exhaustion level of {} reads as {}", stored.quoted(), combatant.exhaustion),
        );
    }
}

fn chip(
    name: Name,
    stored: Json<'_>,
    holder: CombatantId,
    casts: &mut Casts<'_>,
    imported: &Imported<'_>,
) -> Chip {
    let (source, shelves) = (stored.at("source"), imported.shelves());
    let spell = [spell_id(source), Id::new(&name)]
        .into_iter()
        .find_map(|id| shelves.get::<Spell>(&id))
        .filter(|_| source.is_given());
    let mut effect = chips::effect(&name, stored, shelves)
        .or_else(|| chips::of_spell(spell?, &name))
        .or_else(|| shelves.condition(&Id::new(&name)).map(|effect| (**effect).clone()))
        .unwrap_or_default();
    let save = source.at("saveAbility").word().zip(source.at("saveDC").within(0, 100));
    effect
        .repeat_save
        .extend(save.filter(|_| source.at("saveEnds").is_true()).map(|_| Moment::TurnEnd));
    let boundary = effect.until;
    let mut chip = Chip::new(casts.issue(), name, Arc::new(effect));
    (chip.origin, chip.save) = (spell_name(source), save);
    chip.power = build!(Power {
        dc: save.map_or(0, |(_, dc)| dc),
        slot: spell.map_or(0, |spell| spell.level)
    });
    if spell.is_some() {
        chip.tags.extend([Tag::Spell, Tag::Magical]);
    }
    if let Some((caster, cast, sustained)) = casts.of(source) {
        (chip.source, chip.cast, chip.sustained) = (Some(caster), cast, sustained);
    }
    chip.rounds_left = stored.at("rounds").within(1, limits::WAIT).filter(|_| !chip.sustained);
    let expires = stored.at("expires");
    let stored_end = casts
        .ids
        .get(&expires.at("who").lower())
        .map(|who| (*who, expires.at("at").lower() == "end"));
    let end = stored_end.or(boundary.map(|boundary| match boundary {
        Boundary::SourceTurnStart | Boundary::SourceTurnEnd => {
            (chip.source.unwrap_or(holder), boundary == Boundary::SourceTurnEnd)
        }
        _ => (holder, boundary != Boundary::TurnStart),
    }));
    chip.until = end.map(|(turn_of, at_end)| build!(Until { turn_of, at_end }));
    chip
}

fn stored_hp(record: Json<'_>) -> Option<i32> {
    resource(record, "hp").at("current").or(record.at("currentHP")).within(0, limits::AMOUNT)
}

fn life(combatant: &mut Combatant, record: Json<'_>) {
    let hp = stored_hp(record).unwrap_or(combatant.max_hp());
    let pips = |key| record.at("deathSaves").at(key).within(0, 3).unwrap_or(0);
    let (successes, failures) = (pips("successes"), pips("failures"));
    combatant.life = match hp {
        _ if failures == 3 || combatant.exhaustion == 6 => {
            Life::Dead { hp: hp.unsigned_abs(), since: 0, successes: 0 }
        }
        1.. => Life::with_hp(hp),
        _ if !combatant.death_saves => Life::Dead { hp: 0, since: 0, successes: 0 },
        _ if successes == 3 || record.at("deathSaves.stable").is_true() => Life::Stable,
        _ => Life::Dying { successes, failures },
    };
}

/// Slots, hit dice and the uses of features. Only what is spent is kept.
fn spent(combatant: &mut Combatant, record: Json<'_>, imported: &mut Imported<'_>) {
    for pool in record.at("resources").items().take(100) {
        let id = Id::new(&pool.at("id").text());
        let most = pool.at("max").within(0, u16::MAX).unwrap_or(0);
        let spent = most.saturating_sub(pool.at("current").within(0, u16::MAX).unwrap_or(most));
        let few = u8::try_from(spent).unwrap_or(u8::MAX);
        let after = |prefix| id.as_str().strip_prefix(prefix).and_then(number::<u16>);
        let feature = [id.clone(), Id::new(&pool.text())]
            .into_iter()
            .find(|id| combatant.profile().pool(id).is_some());
        if let Some(slots) = after("slots-")
            .and_then(|level| combatant.spent.slots.get_mut(usize::from(level).wrapping_sub(1)))
        {
            *slots = few;
        } else if id.as_str().starts_with("pact") {
            combatant.spent.pact = few;
        } else if id.as_str().starts_with("hit-dice") {
            let sides = after("hit-dice-d").or(combatant.hit_dice().next().map(|(sides, _)| sides));
            combatant.spent.hit_dice.extend(sides.filter(|_| few > 0).map(|sides| (sides, few)));
        } else if let Some(feature) = feature {
            combatant.spent.pools.extend((spent > 0).then_some((feature, spent)));
        } else if id.as_str() != "hp" {
            imported.skip(
                &format!("{}'s {}", combatant.name, pool.text()),
                format!("no feature has this pool, which stood at {} of {most}", most - spent),
            );
        }
    }
}
