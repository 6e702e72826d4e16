//! A creature's stat block.

use rollwright_rules::content::{
    Action, AttackKind, AttackStep, Casting, Creature, Effect, EffectRef, Formula, Routine,
    SaveStep, Step, Term, Weapon,
};
use rollwright_rules::limits;
use rollwright_rules::words::{
    Ability, Challenge, Condition, DamageType, Id, Movement, Name, Property, Span, Word,
};

use super::character::{scores, spells, training};
use super::{items, state};
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{self, build, clip};
use crate::import::prose::note;

/// The hit points of someone who has none stored: a commoner's.
const UNSTATED_HP: i32 = 4;

/// The keys that are read here or with the creature's state, or that mean nothing at the table.
const KEYS: &str = "id name disposition maxhp currenthp stats statblock location weapon armor level tier cr \
    role notes conditions proficiencies met noticed type creaturetype defenses conditionimmunities multiattack \
    packtactics class subclass casterlevel spellbook resources concentration exhaustion bonushp bonushpfrom \
    hpboost hphalved summonedby";

pub(super) fn read(name: Name, record: Json<'_>, imported: &mut Imported<'_>) -> Creature {
    let (stats, armor, defenses) =
        (record.at("stats").or(record.at("statBlock")), record.at("armor"), record.at("defenses"));
    let scores = scores(stats, &name, imported);
    let speed =
        |way: &Movement| Some((*way, stats.at(way.key()).whole().filter(|feet| *feet > 0)?));
    let mut creature = build!(Creature {
        name: name.clone(),
        summary: clip(&record.at("role").text()),
        description: clip(&record.at("notes").text()),
        kind: record.at("creatureType").or(record.at("type")).word(),
        cr: record.at("cr").text().parse().unwrap_or_default(),
        ac: (stats.at("AC").within(0, 500).unwrap_or(10)
            + armor.at("acBonus").within(-500, 500).unwrap_or(0))
        .max(0),
        ac_from: format!("{:.100}", armor.lower()),
        wears_armor: armor.0.is_object(),
        hp: state::base_hp(
            record.at("maxHP").within(1, limits::AMOUNT).unwrap_or(UNSTATED_HP),
            record
        ),
        speed: stats.at("Speed").whole().filter(|feet| *feet != 30),
        speeds: Movement::ALL.iter().filter_map(speed).collect(),
        scores: Some(scores),
        training: training(record.at("proficiencies"), imported),
        resist: defenses.at("resist").set(),
        immune: defenses.at("immune").set(),
        vulnerable: defenses.at("vulnerable").set(),
        immune_to: record.at("conditionImmunities").set(),
        multiattack: record
            .at("multiattack")
            .whole()
            .filter(|count| *count > 1)
            .map(Routine::any)
            .into_iter()
            .collect(),
    });
    if record.at("maxHP").whole::<u32>().is_none_or(|hp| hp == 0) {
        imported.repair(
            &name,
            format!("it has no readable hit point maximum, and gets {}", creature.hp),
        );
    }
    let rating = record.at("cr");
    if rating.is_given() && rating.text().parse::<Challenge>().is_err() {
        imported.repair(&name, format!("a challenge rating of {} reads as 0", rating.quoted()));
    }
    if stats.has("AC") && stats.at("AC").number().is_none() {
        imported.repair(&name, format!("an AC of {} reads as 10", stats.at("AC").quoted()));
    }
    let types =
        ["resist", "immune", "vulnerable"].into_iter().flat_map(|key| defenses.at(key).items());
    let conditions =
        record.at("conditionImmunities").items().filter(|it| it.word::<Condition>().is_none());
    for unknown in types.filter(|it| it.word::<DamageType>().is_none()).chain(conditions).take(10) {
        imported.repair(
            &name,
            format!("its defense against {} is not known, and is left out", unknown.quoted()),
        );
    }
    if record.at("packTactics").is_true() {
        creature.traits.push(EffectRef::Named(Id::new("Pack Tactics")));
    }
    let level = record.at("level").within(1, limits::LEVEL).unwrap_or(1);
    if record.at("weapon").0.is_object() {
        let proficiency = if record.has("cr") {
            creature.cr.proficiency()
        } else {
            2 + i32::from((level - 1) / 4)
        };
        creature.actions.push(attack(record.at("weapon"), proficiency, &creature, imported));
    }
    let known = spells(record.at("spellbook"), &["cantrips", "known", "prepared"], imported);
    if !known.is_empty() {
        let class =
            Some(Id::new(&record.at("class").text())).filter(|class| imported.has_class(class));
        let mut slots: Vec<u8> = (1..=9)
            .map(|level| {
                state::resource(record, &format!("slots-{level}")).at("max").whole().unwrap_or(0)
            })
            .collect();
        slots.truncate(slots.iter().rposition(|count| *count > 0).map_or(0, |last| last + 1));
        let level = record.at("casterLevel").within(1, limits::LEVEL).unwrap_or(level);
        creature.casting.push(build!(Casting { class, level, slots, spells: known }));
    }
    let is_unread =
        |key: &&str| !KEYS.split_whitespace().any(|known| known.eq_ignore_ascii_case(key));
    let unread: Vec<_> = record
        .fields()
        .filter(|(_, value)| value.is_given())
        .map(|(key, _)| key)
        .filter(is_unread)
        .take(10)
        .collect();
    if !unread.is_empty() {
        imported.repair(
            &name,
            format!("these fields are not known, and are left out: {:.200}", unread.join(", ")),
        );
    }
    creature
}

/// A creature's weapon becomes an attack with its bonuses printed.
fn attack(
    record: Json<'_>,
    proficiency: i32,
    creature: &Creature,
    imported: &mut Imported<'_>,
) -> Action {
    let name = Some(pattern::name(&record.text()))
        .filter(|name| !Id::new(name).is_empty())
        .unwrap_or("Attack".into());
    let weapon: Weapon = items::weapon(&name, record, imported);
    let scores = creature.scores.unwrap_or_default();
    let (strength, dexterity) = (scores.modifier(Ability::Str), scores.modifier(Ability::Dex));
    let modifier = match weapon.kind {
        _ if weapon.properties.contains(Property::Finesse) => strength.max(dexterity),
        AttackKind::Ranged => dexterity,
        _ => strength,
    };
    // The modifier joins the first type of damage only.
    let with_modifier = |damage: &Formula| -> Formula {
        let mut terms: Vec<Term> = damage.all_terms().copied().collect();
        if let Some(first) = terms.first().filter(|_| modifier != 0) {
            terms.insert(1, Term::new(modifier, 0, first.damage));
        }
        terms.into_iter().collect()
    };
    let is_thrown = weapon.kind == AttackKind::Melee && weapon.reach().is_some();
    let mut attack = build!(AttackStep {
        kind: if is_thrown { AttackKind::Either } else { weapon.kind },
        bonus: Some(proficiency + modifier),
        reach: weapon.properties.contains(Property::Reach).then_some(10),
        range: weapon.reach(),
        damage: with_modifier(&weapon.damage),
        two_handed: with_modifier(&weapon.two_handed),
    });
    let rider = record.at("onHitSave");
    if let (Some(ability), Some(dc), Some(condition)) =
        (rider.at("ability").word(), rider.at("dc").within(1, 100), rider.at("condition").word())
    {
        let mut chip = Effect::imposing(condition);
        chip.lasts = Some(Span::UntilEnded);
        let save = build!(SaveStep {
            ability,
            dc: Formula::from(dc),
            fail: vec![Step::Apply(chip.into()).into()]
        });
        attack.hit.push(Step::Save(Box::new(save)).into());
    } else if rider.fields().next().is_some() {
        attack.hit.push(note(&format!("On a hit, a save that is not readable: {}", rider.0)));
    }
    build!(Action { name, steps: vec![Step::Attack(Box::new(attack)).into()] })
}
