//! Traits: those with numbers of their own are read, and the rest are the library's by name.

use rollwright_rules::content::{
    Action, Boundary, Clause, Deed, Due, Effect, EffectRef, Entry, Group, Guarded, Modifier,
    Moment, Rule, Shelves, Step, Tag, Targets, Traits, When,
};
use rollwright_rules::words::{DamageType, Id, Name, Set};

use super::amount::{Damage, amount, typed};
use super::follow_up::FollowUp;
use super::heading::Heading;
use super::sentence::{flat, note, sentences, take};
use super::{multiattack, save};
use crate::import::pattern::{build, capture, clip, number, pattern, word_set, words};

/// Reads one trait. `attacks` are the names of the creature's attacks.
pub(in crate::import) fn read(
    heading: &Heading,
    text: &str,
    attacks: &[Name],
    shelves: Shelves<'_>,
) -> EffectRef {
    let text = flat(text);
    let lower = text.to_ascii_lowercase();
    if let Some(mut shared) = shared(heading, &lower, shelves) {
        if !text.is_empty() {
            shared.summary = clip(&text);
        }
        return shared.into();
    }
    let mut effect = build!(Effect { name: heading.name.clone(), summary: clip(&text) });
    let limited = build!(Action {
        uses: heading.uses.map(Into::into).unwrap_or_default(),
        recovers: heading.recovers
    });
    if lower.contains("included in the attack") {
        effect.modifiers.extend(
            lower
                .contains("attacks are magical")
                .then(|| Modifier::AttackIs(Tag::Magical.into()).into()),
        );
        return effect.into();
    }
    let read = regeneration(&lower, &mut effect)
        .or_else(|| charge(&text, attacks, &mut effect))
        .or_else(|| extra_damage(heading, &lower, &mut effect))
        .or_else(|| last_stand(&lower, &limited, &mut effect))
        .or_else(|| thorns(&lower, &mut effect))
        .or_else(|| aura(&text, &lower, &limited, &mut effect));
    if read.is_none() && has_rules(&lower) {
        effect.summary.clear();
        effect.triggers.push(reminder(&text));
    }
    effect.into()
}

/// A trait that the table cannot apply, which reminds the GM of itself when a fight starts.
pub(in crate::import) fn noted(name: &str, text: &str) -> EffectRef {
    build!(Effect { name: name.into(), triggers: vec![reminder(text)] }).into()
}

fn reminder(text: &str) -> Action {
    build!(Action { on: Moment::FightStart.into(), steps: vec![note(&flat(text))] })
}

/// Whether the text rolls, changes hit points or imposes something, and is not mere description.
fn has_rules(lower: &str) -> bool {
    pattern!(
        r"\dd\d|\bdc \d|damage|advantage|hit points|saving throw|bonus action|reaction|<condition>"
    )
    .is_match(lower)
}

/// The library's trait of this name, unless the text gives it other dice, DCs or amounts.
fn shared(heading: &Heading, lower: &str, shelves: Shelves<'_>) -> Option<Effect> {
    let known =
        shelves.get::<Effect>(&Id::new(&heading.name)).filter(|it| it.group == Group::Trait)?;
    let mut own = pattern!(r"(\d+d\d+)|\bdc (\d+)|(\d+) (?:hit points|damage|<type>)")
        .captures_iter(lower)
        .peekable();
    if own.peek().is_some() {
        let written = crate::text::write([&Entry::Feature(known.clone())]);
        let has = |number: &str| {
            number == "0"
                || number == "1"
                || written.split(|it: char| !it.is_alphanumeric()).any(|it| it == number)
        };
        if !own.all(|found| found.iter().skip(1).flatten().all(|it| has(it.as_str()))) {
            return None;
        }
    }
    let mut effect = Effect::clone(known);
    if let Some(uses) = heading.uses {
        let limited =
            effect.triggers.iter_mut().chain(&mut effect.actions).filter(|it| it.is_limited());
        limited.for_each(|action| (action.uses, action.recovers) = (uses.into(), heading.recovers));
    }
    Some(effect)
}

/// "The troll regains 10 hit points at the start of its turn. If it takes acid damage, ..."
fn regeneration(lower: &str, effect: &mut Effect) -> Option<()> {
    let healed = amount(capture(
        pattern!("regains (<amount>) hit points at the start of (?:each of )?(?:its|his|her) turn"),
        lower,
    )?)?;
    let stopped_by: Set<DamageType> =
        word_set(capture(pattern!(r"takes ([a-z, ]+) damage"), lower).unwrap_or_default());
    let mut able = build!(Traits { hurt: Some(true), down: Some(false) });
    if lower.contains("dies only if") {
        able.down = None;
        effect.modifiers.push(Modifier::Rule(Rule::Lingers.into()).into());
    }
    if !stopped_by.is_empty() {
        let name = Name::from("Not Regenerating");
        able.lacks = vec![Id::new(&name)];
        let until = Some(Boundary::TurnEnd);
        let steps = vec![Step::Apply(build!(Effect { name, until }).into()).into()];
        effect.triggers.push(build!(Action {
            on: Moment::Damaged.into(),
            when: Clause::Damage(stopped_by).into(),
            steps
        }));
    }
    let when = Clause::Own(Box::new(able)).into();
    effect.triggers.push(build!(Action {
        on: Moment::TurnStart.into(),
        when,
        steps: vec![Step::Heal(healed).into()]
    }));
    Some(())
}

/// "If the boar moves at least 20 feet straight toward a target and then hits it with a tusk attack ..."
fn charge(text: &str, attacks: &[Name], effect: &mut Effect) -> Option<()> {
    let mut sentences = sentences(text);
    let first = sentences.first_mut()?;
    let found = pattern!(r"^if .* moves at least \d+ .* hits it with ([^,]*),(.*)")
        .captures(&first.lower)?;
    let named = multiattack::mentions(&found[1], attacks);
    let mut when = When::from(Clause::Tick(Id::new("charge")));
    when.0.push(if named.is_empty() {
        Clause::Is(Tag::Melee.into())
    } else {
        Clause::Named(named)
    });
    let mut rest = found.get(2)?.as_str().trim();
    let mut after = rest;
    take(&mut after, pattern!("^(?:<victim> takes|the attack deals) "));
    if let Some(damage) = Damage::take(&mut after) {
        effect
            .modifiers
            .push(Guarded { what: Modifier::Damage(damage.formula()), when: when.clone() });
        rest = after;
    }
    first.lower = rest.to_owned();
    let mut follow_up = FollowUp::after_hit(&effect.name);
    for sentence in &sentences {
        follow_up.sentence(sentence);
    }
    let steps = follow_up.finish(&mut Action::default());
    if !steps.is_empty() {
        effect.triggers.push(build!(Action {
            on: Moment::HasHit.into(),
            when,
            steps: vec![Step::ToOther(steps).into()]
        }));
    }
    Some(())
}

/// Sneak Attack, Surprise Attack and the like: extra damage when the GM ticks the trait.
fn extra_damage(heading: &Heading, lower: &str, effect: &mut Effect) -> Option<()> {
    let extra =
        pattern!("(?:deals?|takes) an extra (<amount>) (?:(<type>) )?damage").captures(lower)?;
    let mut damage = amount(&extra[1]).filter(|_| lower.contains("hit"))?;
    if let Some(kind) = extra.get(2).and_then(|it| words(it.as_str()).next()) {
        damage = typed(&damage, kind).collect();
    }
    let when = if lower.contains("has advantage on the attack roll") {
        Clause::Any(vec![
            Clause::Is(Tag::Advantage.into()).into(),
            Clause::Tick(Id::new("sneak")).into(),
        ])
    } else {
        Clause::Tick(Id::new(&heading.name))
    };
    effect.once_per_turn = heading.once_per_turn || lower.contains("once per turn");
    effect.modifiers.push(Guarded { what: Modifier::Damage(damage), when: when.into() });
    Some(())
}

/// "If the boar takes 7 damage or less that would reduce it to 0 hit points, it is reduced to 1 instead."
fn last_stand(lower: &str, limited: &Action, effect: &mut Effect) -> Option<()> {
    let most = number(capture(
        pattern!(r"takes (\d+) damage or less that would reduce \w+ to 0"),
        lower,
    )?)?;
    let mut trigger = limited.clone();
    (trigger.on, trigger.when) = (Moment::Drops.into(), Clause::DamageAtMost(most).into());
    trigger.steps = vec![Step::Do(Deed::Survive).into()];
    effect.triggers.push(trigger);
    Some(())
}

/// "A creature that touches the azer or hits it with a melee attack while within 5 feet of it takes ..."
fn thorns(lower: &str, effect: &mut Effect) -> Option<()> {
    let mut rest = capture(
        pattern!(
            r"creature that [^,]*?hits [\w ]+ with a melee attack (?:while within \d+ f\w*\.? of \w+ )?takes (.*)"
        ),
        lower,
    )?;
    let steps =
        vec![Step::ToOther(vec![Step::Damage(Damage::take(&mut rest)?.formula()).into()]).into()];
    let when = Clause::Is([Tag::Melee, Tag::Near].into_iter().collect()).into();
    effect.triggers.push(build!(Action { on: Moment::Struck.into(), when, steps }));
    Some(())
}

/// A save or damage for whoever is near, which the page prompts for: a stench, or a death burst.
fn aura(text: &str, lower: &str, limited: &Action, effect: &mut Effect) -> Option<()> {
    let mut action = limited.clone();
    action.name = effect.name.clone();
    action.due = Some(match lower {
        _ if pattern!(r"^when [\w' -]+ dies").is_match(lower) => Due::Death,
        _ if pattern!("(?:starts|ends) its turn (?:with)?in").is_match(lower) => Due::OtherTurn,
        _ if pattern!(r"at the (?:start|end) of (?:each of )?the [\w' -]+ turn")
            .is_match(lower) =>
        {
            Due::OwnTurn
        }
        _ => return None,
    });
    if !save::read(text, &mut action) {
        let mut rest =
            capture(pattern!(r"(?:each|any) creature [^,]*?within \d+ [^,]*?takes (.*)"), lower)?;
        action.steps = vec![Step::Damage(Damage::take(&mut rest)?.formula()).into()];
        action.steps.extend((rest.len() > 1).then(|| note(text)));
    }
    action.targets = Some(Targets::Any);
    action.summary.clear();
    effect.actions.push(action);
    Some(())
}
