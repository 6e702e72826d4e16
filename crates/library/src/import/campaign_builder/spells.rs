//! Spells, whose `effect.kind` is `attack`, `save`, `heal`, `buff`, `summons` or `utility`.

use std::collections::BTreeSet;

use rollwright_rules::content::{
    AttackKind, AttackStep, Boundary, Creature, Darts, Deed, Effect, Forms, Formula, Moment,
    SaveStep, Spell, Stat, Step, Steps, Targets, Term,
};
use rollwright_rules::words::{Ability, Id, Name, Span};

use super::chips;
use super::damage::{damage, healing, heals};
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{self, build};
use crate::import::spell::SpellText;

/// `listed` are the creatures of the file, which are read after its spells.
pub(super) fn read(
    name: Name,
    record: Json<'_>,
    listed: &BTreeSet<Id>,
    imported: &mut Imported<'_>,
) -> Spell {
    // `{ kind: "minutes", amount: 10 }`, or the text of an older file.
    let length = |it: Json<'_>| {
        format!("{} {}", it.at("amount").text(), it.at("kind").or(it).text()).trim().to_owned()
    };
    let text = SpellText {
        name: name.to_string(),
        level: record.at("level").within(0, 9).unwrap_or(0),
        school: record.at("school").text(),
        classes: record.at("classes").items().map(Json::text).collect(),
        time: length(record.at("castingTime")),
        range: record.at("range").text(),
        components: record.at("components").joined(","),
        duration: length(record.at("duration")),
        concentration: record.at("concentration").is_true(),
        ritual: record.at("ritual").is_true(),
        description: record.at("description").text(),
    };
    let mut spell = text.heading(imported);
    let known = imported.built_in().get::<Spell>(&Id::new(&name));
    spell.steps = steps(&spell, record, listed, imported);
    if let Some(known) = known.filter(|_| spell.steps.is_empty()) {
        let mut kept = Spell::clone(known);
        kept.description = spell.description;
        return kept;
    }
    if spell.steps.is_empty() {
        spell
            .steps
            .push(Step::Note("What the spell does is in its description.".to_owned()).into());
    }
    let more = record.at("scaling.targetsPerLevel").within(0, 100).filter(|more| *more > 0);
    spell.targets = match (record.at("targetCount").within(0, 100), more) {
        _ if record.has("effect.projectiles") => None,
        (Some(0), _) => Some(Targets::Any),
        (None | Some(1), None) => None,
        (count, more) => Some(Targets::UpTo(growing(count.unwrap_or(1), more, &spell))),
    };
    // What the file has no field for is as in the built-in spell.
    if let Some(known) = known {
        (spell.aliases, spell.material, spell.affects) =
            (known.aliases.clone(), known.material.clone(), known.affects.clone());
        spell.area.clone_from(&known.area);
        if spell.time == known.time && !known.on.is_empty() {
            (spell.on, spell.when, spell.targets) =
                (known.on, known.when.clone(), known.targets.clone());
        }
    }
    spell
}

/// `base`, and `more` for each step: a slot level above the spell's, or a cantrip's tier above the first.
fn grown(base: Vec<Term>, more: &[Term], spell: &Spell) -> Formula {
    let (mut terms, mut steps) = (base, Vec::new());
    for mut step in more.iter().copied() {
        if spell.level == 0 {
            // A tier counts from 1, so one step comes off the base.
            match terms.iter_mut().find(|it| (it.sides, it.damage) == (step.sides, step.damage)) {
                Some(same) => same.count -= step.count,
                None => terms.push(Term::new(-step.count, step.sides, step.damage)),
            }
        }
        step.times = Some(if spell.level == 0 { Stat::Tier } else { Stat::Upcast });
        steps.push(step);
    }
    terms.into_iter().filter(|term| term.count != 0).chain(steps).collect()
}

fn growing(count: i32, more: Option<i32>, spell: &Spell) -> Formula {
    grown(
        vec![Term::new(count, 0, None)],
        more.map(|more| Term::new(more, 0, None)).as_slice(),
        spell,
    )
}

fn steps(
    spell: &Spell,
    record: Json<'_>,
    listed: &BTreeSet<Id>,
    imported: &mut Imported<'_>,
) -> Steps {
    let (effect, per_level, name) =
        (record.at("effect"), record.at("scaling.damagePerLevel"), spell.name.as_str());
    let mut harm = || {
        let base = damage(effect.at("damage"), name, imported);
        let more = if base.is_empty() { Vec::new() } else { damage(per_level, name, imported) };
        grown(base, &more, spell)
    };
    let step = match effect.at("kind").lower().as_str() {
        "attack" => {
            let (damage, rays, on_hit) = (harm(), effect.at("projectiles"), effect.at("onHit"));
            let count = rays.at("count").within(1, 100).map(|count| {
                growing(count, rays.at("perStep").within(0, 100).filter(|more| *more > 0), spell)
            });
            let mut hit = chip(spell, on_hit, imported);
            if let Some(ability) = on_hit.at("saveAbility").word() {
                hit = vec![Step::Save(Box::new(build!(SaveStep { ability, fail: hit }))).into()];
            }
            let is_melee =
                effect.at("melee").is_true() || spell.range.eq_ignore_ascii_case("touch");
            let kind = if is_melee { AttackKind::Melee } else { AttackKind::Ranged };
            match count {
                Some(count) if rays.at("autoHit").is_true() => {
                    Step::Darts(build!(Darts { count, damage }))
                }
                count => Step::Attack(Box::new(build!(AttackStep {
                    kind,
                    damage,
                    hit,
                    count: count.unwrap_or_default(),
                    half: effect.at("halfOnMiss").is_true()
                }))),
            }
        }
        "save" => {
            let damage = harm();
            let half = effect.at("halfOnSave").is_true() && !damage.is_empty();
            let ability = effect.at("saveAbility").word().unwrap_or_else(|| {
                imported.repair(
                    name,
                    format!("a save of {} reads as DEX", effect.at("saveAbility").quoted()),
                );
                Ability::Dex
            });
            Step::Save(Box::new(build!(SaveStep {
                ability,
                damage,
                half,
                fail: chip(spell, effect, imported)
            })))
        }
        "heal" => {
            for flag in ["addsModifier", "revives", "stabilizes"]
                .into_iter()
                .filter(|flag| effect.has(flag) && !effect.at(flag).0.is_boolean())
            {
                imported.repair(
                    name,
                    format!("{flag} is {}, and only true counts", effect.at(flag).quoted()),
                );
            }
            let mut base = healing(effect.at("healing"), name, imported);
            let mut modifier = Term::new(1, 0, None);
            modifier.times = Some(Stat::Mod);
            base.extend(effect.at("addsModifier").is_true().then_some(modifier));
            let amount = grown(base, &healing(per_level, name, imported), spell);
            match () {
                () if effect.at("stabilizes").is_true() => Step::Do(Deed::Stabilize),
                () if effect.at("revives").is_true() => Step::Revive(amount),
                () => Step::Heal(amount),
            }
        }
        "buff" => {
            let mut steps = chip(spell, effect, imported);
            let granted = effect.at("tempHP");
            let dice = heals(granted)
                .into_iter()
                .flat_map(|dice| dice.all_terms().copied().collect::<Vec<_>>());
            let flat =
                granted.at("flat").or(granted).within(1, 1000).map(|flat| Term::new(flat, 0, None));
            let temporary: Formula = dice.chain(flat).collect();
            steps.extend((!temporary.is_empty()).then(|| Step::TempHp(temporary).into()));
            // A buff with no rules is still a chip that counts its rounds, unless the library knows better.
            if steps.is_empty() && imported.built_in().get::<Spell>(&Id::new(name)).is_none() {
                steps.push(
                    Step::Apply(
                        build!(Effect { name: pattern::name(&effect.at("condition").text()) })
                            .into(),
                    )
                    .into(),
                );
            }
            return steps;
        }
        "summons" => {
            let summoned = Id::new(&effect.at("creature").text());

            if !listed.contains(&summoned)
                && imported.shelves().get::<Creature>(&summoned).is_none()
            {
                imported.repair(
                    name,
                    format!(
                        "it summons {}, which the library lacks",
                        effect.at("creature").quoted()
                    ),
                );
                return Vec::new();
            }
            let more = effect.at("countPerStep").within(0, 100).filter(|more| *more > 0);
            let count = growing(effect.at("count").within(1, 100).unwrap_or(1), more, spell);
            Step::Summon(Box::new(build!(Forms { creatures: vec![summoned], count })))
        }
        "utility" => return Vec::new(),
        _ => {
            imported.repair(
                name,
                format!("an effect of the kind {} is left to the GM", effect.at("kind").quoted()),
            );
            return Vec::new();
        }
    };
    vec![step.into()]
}

/// The chip that a buff, a failed save or a hit leaves, if there is one.
fn chip(spell: &Spell, effect: Json<'_>, imported: &Imported<'_>) -> Steps {
    let name = effect.at("condition").text();
    let named = (!name.is_empty() && effect.at("kind").lower() != "buff")
        .then(|| build!(Effect { name: pattern::name(&name) }));
    let Some(mut chip) = chips::effect(&name, effect, imported.shelves()).or(named) else {
        return Vec::new();
    };
    chip.repeat_save.extend(effect.at("saveEnds").is_true().then_some(Moment::TurnEnd));
    let until = effect.at("until").lower();
    chip.until = match (until.contains("caster"), until.contains("start")) {
        _ if until.is_empty() => None,
        (true, true) => Some(Boundary::SourceTurnStart),
        (true, false) => Some(Boundary::SourceTurnEnd),
        (false, true) => Some(Boundary::TurnStart),
        (false, false) => Some(Boundary::TurnEnd),
    };
    if spell.duration == Span::Instant && chip.until.is_none() {
        chip.lasts = Some(Span::UntilEnded);
    }
    vec![Step::Apply(chip.into()).into()]
}
