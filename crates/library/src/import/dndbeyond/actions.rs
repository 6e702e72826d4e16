//! An action that the library lacks. Its text is read, and then its own fields have the last word.

use rollwright_rules::Combatant;
use rollwright_rules::content::{
    Action, AttackKind, AttackStep, Cost, Effect, Formula, Recovery, SaveStep, Spend, Step, Tag,
    Targets,
};
use rollwright_rules::words::{Ability, DamageType, Id, Word};

use super::text::plain;
use super::{ability, numbered};
use crate::import::feature::FeatureText;
use crate::import::fields::join;
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{build, clip};
use crate::import::prose::typed;

/// By the file's numbers.
const DAMAGE_TYPES: [DamageType; 13] = {
    use DamageType::*;
    [
        Bludgeoning,
        Piercing,
        Slashing,
        Necrotic,
        Acid,
        Cold,
        Fire,
        Lightning,
        Thunder,
        Poison,
        Psychic,
        Radiant,
        Force,
    ]
};
const SHAPES: [&str; 5] = ["cone", "cube", "cylinder", "line", "sphere"];

/// How often something can be used. It is empty if there is no limit.
pub(super) fn uses(limit: Json<'_>) -> Formula {
    let most = limit.at("maxUses").within(0, 1000).unwrap_or(0);
    let stats = [
        (ability(limit.at("statModifierUsesId")).map(Word::key), "operator"),
        (limit.at("useProficiencyBonus").is_true().then_some("prof"), "proficiencyBonusOperator"),
    ];
    let text = stats.into_iter().fold(most.to_string(), |sum, (stat, operator)| match stat {
        None => sum,
        Some(stat) if sum == "0" => format!("{stat} min 1"),
        Some(stat) if limit.at(operator).whole() == Some(2) => format!("{sum} * {stat} min 1"),
        Some(stat) => format!("{sum} + {stat}"),
    });
    text.parse().ok().filter(|_| text != "0").unwrap_or_default()
}

/// Dawn counts as a long rest.
pub(super) fn recovery(limit: Json<'_>) -> Recovery {
    match limit.at("resetType").lower().replace(' ', "").as_str() {
        "1" | "shortrest" => Recovery::ShortRest,
        "4" | "other" | "consumable" => Recovery::Never,
        _ => Recovery::LongRest,
    }
}

pub(super) fn cost(record: Json<'_>) -> Option<Cost> {
    let activation = record.at("activation").or(record);
    let count = activation.at("activationTime").within(1, 1000).unwrap_or(1);
    match activation.at("activationType").whole()? {
        1 => Some(Cost::Action),
        3 => Some(Cost::Bonus),
        4 => Some(Cost::Reaction),
        6 => format!("{count} minutes").parse().ok(),
        7 => format!("{count} hours").parse().ok(),
        _ => None,
    }
}

/// Whether its fields give it anything to count or to roll.
pub(super) fn has_numbers(record: Json<'_>) -> bool {
    !uses(record.at("limitedUse")).is_empty() || record.has("saveStatId") || kind(record).is_some()
}

fn kind(record: Json<'_>) -> Option<AttackKind> {
    numbered(
        &[AttackKind::Melee, AttackKind::Ranged],
        record.at("attackTypeRange").or(record.at("rangeId")),
    )
}

/// `feature` has the action's name and text. `it` is the character, as the library alone gives it.
pub(super) fn read(
    record: Json<'_>,
    mut feature: FeatureText,
    it: &Combatant,
    imported: &mut Imported<'_>,
) -> Effect {
    let limit = record.at("limitedUse");
    feature.ability =
        ability(record.at("abilityModifierStatId").or(record.at("statId"))).or(feature.ability);
    (feature.cost, feature.uses, feature.recovers) = (cost(record), uses(limit), recovery(limit));
    let mut effect = feature.read(imported);
    let roll = roll(record, feature.ability, it);
    if record.has("saveStatId") && kind(record).is_some() {
        imported.repair(
            &feature.name,
            "it has both an attack roll and a save, and only the save is rolled",
        );
    }
    let is_used = feature.cost.is_some() || !feature.uses.is_empty() || roll.is_some();
    if is_used && effect.actions.is_empty() && effect.triggers.is_empty() {
        let note = Some(feature.text.clone()).filter(|it| !it.is_empty());
        let steps =
            vec![Step::Note(note.unwrap_or("Its effect is the GM's to apply.".into())).into()];
        let cost = Some(feature.cost.unwrap_or(Cost::Free));
        effect.actions.push(build!(Action { cost, targets: Some(Targets::Any), steps }));
    }
    if let Some((action, roll)) = effect.actions.first_mut().zip(roll) {
        overrule(action, roll, record, &feature.text);
    } else if let Some(dice) =
        dice(record).filter(|it| !feature.text.replace(' ', "").contains(&it.replace(' ', "")))
    {
        effect.summary = join([effect.summary, format!("It rolls {dice}.")], " ");
    }
    // `Channel Divinity: Turn the Tide` draws on the pool that it is named after.
    let pool = feature
        .name
        .split_once(':')
        .map(|it| Id::new(it.0))
        .filter(|id| it.profile().pool(id).is_some());
    let is_limited = !effect.pools.is_empty();
    if let Some(first) = effect.actions.iter_mut().chain(&mut effect.triggers).next() {
        if !feature.uses.is_empty() && !is_limited {
            (first.uses, first.recovers) = (feature.uses.clone(), feature.recovers);
        } else if pool.is_some() && first.spend.is_none() {
            first.spend = Some(build!(Spend { pool }));
        }
    }
    effect.ability = feature.ability.or(effect.ability);
    effect
}

fn dice(record: Json<'_>) -> Option<String> {
    let [count, sides] = ["diceCount", "diceType"].map(|key| record.at(key).whole::<u16>());
    let custom = count.zip(sides).map(|(count, sides)| format!("{count}d{sides}"));
    let fixed = record.at("fixedValue").or(record.at("value")).text();
    let listed = Some(record.at("dice.diceString").text()).filter(|it| !it.is_empty());
    let sum = listed.unwrap_or_else(|| join([custom.unwrap_or_default(), fixed], " + "));
    Some(format!("{sum:.60}")).filter(|it| !it.is_empty())
}

/// The save or the attack that its fields describe. With both, it is the save.
fn roll(record: Json<'_>, with: Option<Ability>, it: &Combatant) -> Option<Step> {
    let is_spell = record.at("actionType").whole() == Some(2);
    let damage = |adds: Option<Ability>| {
        let terms =
            [dice(record)?, adds.map_or("", Word::key).to_owned(), record.at("damageBonus").text()];
        let amount: Formula = join(terms, " + ").replace("+ -", "- ").parse().ok()?;
        Some(
            typed(&amount, numbered(&DAMAGE_TYPES, record.at("damageTypeId"))?)
                .collect::<Formula>(),
        )
    };
    if let Some(ability) = ability(record.at("saveStatId")) {
        let dc = record.at("fixedSaveDc").within(1, 100).map(Formula::from).unwrap_or_default();
        return Some(Step::Save(Box::new(build!(SaveStep {
            ability,
            dc,
            damage: damage(None).unwrap_or_default()
        }))));
    }
    let extra = record.at("toHitBonus").within(-100, 100).unwrap_or(0);
    let untrained = if record.at("isProficient").is_true() { 0 } else { it.profile().proficiency };
    let usual = it.profile().proficiency + with.map_or(0, |with| it.scores().modifier(with));
    let bonus = (extra != untrained).then_some(usual + extra - untrained);
    let mut attack = build!(AttackStep {
        kind: kind(record)?,
        bonus: record.at("fixedToHit").within(-100, 100).or(bonus),
        damage: damage(with.filter(|_| !is_spell)).unwrap_or_default(),
    });
    attack.tags.extend(is_spell.then_some(Tag::Spell));
    attack.tags.extend(record.at("isSilvered").is_true().then_some(Tag::Silvered));
    attack.tags.extend((record.at("attackSubtype").whole() == Some(3)).then_some(Tag::Unarmed));
    Some(Step::Attack(Box::new(attack)))
}

/// The fields hold the numbers for the character's level, and the text holds what else happens.
fn overrule(action: &mut Action, mut roll: Step, record: Json<'_>, text: &str) {
    let or = |given: &Formula, read: &Formula| if given.is_empty() { read } else { given }.clone();
    let read = action
        .steps
        .iter_mut()
        .map(|it| &mut it.what)
        .find(|it| matches!(it, Step::Attack(_) | Step::Save(_)));
    match (read, &mut roll) {
        (Some(Step::Save(read)), Step::Save(given)) => {
            (read.ability, read.dc) = (given.ability, or(&given.dc, &read.dc));
            read.damage = or(&given.damage, &read.damage);
        }
        (Some(Step::Attack(read)), Step::Attack(given)) => {
            (read.bonus, read.damage) = (given.bonus, or(&given.damage, &read.damage));
        }
        (Some(_), _) => {}
        (None, _) => {
            let outcomes = ["saveFailDescription", "saveSuccessDescription", "onMissDescription"]
                .map(|key| plain(record.at(key)));
            if let Step::Save(save) = &mut roll {
                let says_half = |text: &str| text.to_lowercase().contains("half");
                save.half = !save.damage.is_empty() && (says_half(&outcomes[1]) || says_half(text));
            }
            let untyped = dice(record)
                .filter(|_| !record.has("damageTypeId"))
                .map(|it| format!("It rolls {it}."));
            let said = join([text.to_owned()].into_iter().chain(outcomes).chain(untyped), " ");
            let note = (!said.is_empty()).then(|| Step::Note(clip(&said)));
            // An attack with a weapon is one of those of the Attack action.
            let is_swing = matches!(&roll, Step::Attack(it) if !it.tags.contains(Tag::Spell));
            action.cost =
                action.cost.filter(|cost| !is_swing || !matches!(cost, Cost::Action | Cost::Free));
            action.steps = [roll].into_iter().chain(note).map(Into::into).collect();
            action.targets = None;
        }
    }
    let field = |key| record.at("range").at(key).or(record.at(key));
    if field("aoeType").is_given() && action.area.is_empty() {
        let size = field("aoeSize").whole::<u16>().map(|feet| format!("{feet}-foot"));
        let shape = numbered(&SHAPES, field("aoeType")).unwrap_or("area");
        action.area = join([size.unwrap_or_default(), shape.to_owned()], " ");
    }
}
