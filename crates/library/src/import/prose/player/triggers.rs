//! What happens at a moment: on a hit, on being hurt, on a failed save.

use rollwright_rules::content::{
    Action, Clause, Deed, EffectRef, Formula, Modifier, Moment, Step, Steps, Tag, Targets, Traits,
    When,
};
use rollwright_rules::words::{Id, Name, Set};

use super::{growth, has, only_notes};
use crate::import::pattern::{build, capture, pattern, word, word_set};
use crate::import::prose::amount::{maybe_typed, worth};
use crate::import::prose::consequence::{Consequence, Subject};
use crate::import::prose::follow_up::FollowUp;
use crate::import::prose::rolls::attack_tags;
use crate::import::prose::sentence::{Sentence, is_flavor, take};
use crate::import::prose::unrolled::ac_for_one_attack;

/// "When you hit a creature with a weapon attack, it takes an extra 1d6 fire damage", with the
/// sentences that follow it. `weapon` is the item whose text it is. With "you can", it has `ask`.
pub(super) fn on_hit(
    name: &Name,
    sentences: &[Sentence],
    weapon: Option<&Id>,
    has_dc: bool,
) -> Option<Action> {
    let once = pattern!(r"^once (?:per turn|on each of your turns),? |,? once per turn$");
    let first = &sentences.first()?.lower;
    let plain = once.replace(first, "");
    let mut rest = &*plain;
    take(&mut rest, pattern!("^(?:when(?:ever)?|each time|if) you "))?;
    let mut when = hit(&mut rest, weapon)?;
    if first.contains("each of your turns") {
        when = with_tags(when, Tag::OwnTurn.into());
    }
    let mut trigger = rider(name, rest, sentences, has_dc)?;
    trigger.once_per_turn |= once.is_match(first);
    trigger.when = when;
    Some(trigger)
}

/// The trigger of a spell that waits for its caster's next hit.
pub(super) fn next_hit(name: &Name, sentences: &[Sentence], has_dc: bool) -> Option<Action> {
    let lasting = pattern!(" (?:before th(?:is|e) spell ends|during th(?:is|e) spell's duration),");
    let plain = lasting.replace(&sentences.first()?.lower, ",");
    let mut rest = &*plain;
    take(&mut rest, pattern!("^the (?:next|first) time you "))?;
    let when = hit(&mut rest, None)?;
    let mut trigger = rider(name, rest, sentences, has_dc)?;
    trigger.when = when;
    trigger.steps.push(Step::Do(Deed::End).into());
    Some(trigger)
}

/// A spell that is cast `immediately after hitting a creature with a melee weapon`.
pub(super) fn smite(name: &Name, occasion: &str, sentences: &[Sentence]) -> Option<Action> {
    let with = pattern!(
        "after hitting a (?:creature|target) with an? (melee |ranged )?weapon(?: or an unarmed strike)?$"
    );
    let found = with.captures(occasion)?;
    let first = pattern!("^as you hit the target, | hit by the strike")
        .replace(&sentences.first()?.lower, "");
    let mut trigger = rider(name, &first, sentences, true)?;
    trigger.when = match found.get(1).map(|it| it.as_str()) {
        Some("melee ") => {
            When(vec![Clause::Is(Tag::Weapon.into()), Clause::IsNot(Tag::RangedWeapon.into())])
        }
        Some(_) => Clause::Is(Tag::RangedWeapon.into()).into(),
        None => Clause::Is(Tag::Weapon.into()).into(),
    };
    Some(trigger)
}

/// Takes `hit an undead with this weapon,`.
fn hit(rest: &mut &str, weapon: Option<&Id>) -> Option<When> {
    let how = pattern!(
        r"^(?:hit(?: (?:an? |the |any )(?:creature|target|enemy|(<being>(?:,? (?:or )?(?:an? )?<being>)*)))?|(score a critical hit)(?: against a creature)?"
        r"|(roll a 20 on (?:the d20 for )?(?:an|your) attack roll(?: made)?))"
        r"(?: with an? ((?:melee |ranged )?(?:weapon attack|spell attack|weapon|attack roll|attack)|unarmed strike))?"
        r"( (?:made )?(?:with|using) (?:it|(?:this|the) (?:magic )?[a-z]+))?(?: and deal damage(?: to it)?)?,"
    );
    let found = take(rest, how)?;
    let mut tags = attack_tags(found.get(4).map_or("", |it| it.as_str()));
    tags.extend(found.get(2).map(|_| Tag::Critical));
    tags.extend(found.get(3).map(|_| Tag::NaturalTwenty));
    let mut when = with_tags(When::default(), tags);
    if found.get(5).is_some() {
        when.0.push(Clause::Weapon(vec![weapon?.clone()]));
    }
    let types = found.get(1).map(|it| word_set(it.as_str()));
    when.0.extend(types.map(|types| Clause::Other(Box::new(build!(Traits { types })))));
    Some(when)
}

fn with_tags(mut when: When, tags: Set<Tag>) -> When {
    match when.0.first_mut() {
        Some(Clause::Is(all)) => *all |= tags,
        _ if tags.is_empty() => {}
        _ => when.0.insert(0, Clause::Is(tags)),
    }
    when
}

/// What the hit does. `rest` is what is left of the first sentence.
fn rider(name: &Name, mut rest: &str, sentences: &[Sentence], has_dc: bool) -> Option<Action> {
    let (first, others) = sentences.split_first()?;
    let mut trigger = build!(Action { on: Moment::HasHit.into() });
    if let Some(seen) = pattern!(r"^[^,]*, and ").find(rest).filter(|it| is_flavor(it.as_str())) {
        rest = &rest[seen.end()..];
    }
    trigger.ask = rest.starts_with("you can ");
    let mut after = rest;
    if let Some(damage) = extra_damage(&mut after) {
        take(&mut after, pattern!("^(?:$|,? ?and )"))?;
        (trigger.on, rest) = (Moment::Hitting.into(), after);
        trigger.steps.push(Step::ExtraDamage(damage).into());
    }
    let mut follow_up = FollowUp::after_hit(name).with_dc(has_dc);
    follow_up.sentence(&first.reading(rest));
    let once = pattern!(
        r"^you can (?:deal this extra damage|use this \w+|do (?:this|so)) (?:only|no more than) once (?:per|on each|a) turn$"
    );
    let (growths, others): (Vec<_>, Vec<_>) =
        others.iter().partition(|it| growth::is_growth(&it.lower));
    for sentence in others {
        if once.is_match(&sentence.lower) {
            trigger.once_per_turn = true;
        } else {
            follow_up.sentence(sentence);
        }
    }
    let steps = follow_up.finish(&mut Action::default());
    if trigger.steps.is_empty() && only_notes(&steps) {
        return None;
    }
    trigger.steps.extend((!steps.is_empty()).then(|| Step::ToOther(steps).into()));
    growth::of_feature(growths, &mut trigger.steps);
    Some(trigger)
}

/// Takes `the target takes an extra 2d6 fire damage`.
fn extra_damage(rest: &mut &str) -> Option<Formula> {
    let deals = pattern!(
        r"^(?:you can (?:cause (?:the attack|<victim>) to )?|(?:<victim>|the <being>|the attack|the weapon|you) )(?:also )?(?:deals?|takes?) (?:an )?(?:extra|additional) "
    );
    let to = pattern!(
        "^(?:to <victim>|from the attack|of the weapon's type|of the same type dealt by the weapon)\\b"
    );
    take(rest, deals)?;
    let first = worth(rest);
    let kind =
        take(rest, pattern!(r"^(?:(<type>) )?damage\b"))?.get(1).and_then(|it| word(it.as_str()));
    while take(rest, to).is_some() {}
    let amount = first.or_else(|| take(rest, pattern!("^equal to ")).and_then(|_| worth(rest)))?;
    Some(maybe_typed(amount, kind))
}

/// "When you take fire damage, you can halve it", and others that are one sentence about their
/// holder. The words for its cost are gone from `lower`.
pub(super) fn at_moment(lower: &str) -> Option<Action> {
    let mut rest = lower;
    take(&mut rest, pattern!("^(?:when(?:ever)?|if|each time) "))?;
    let (moment, when) = moment(&mut rest)?;
    take(&mut rest, pattern!("^,"))?;
    let ask = take(&mut rest, pattern!("^you can (?:choose to )?")).is_some();
    let is_hurt = matches!(moment, Moment::Hit | Moment::TakingDamage);
    let mut trigger = build!(Action { on: moment.into(), when, ask });
    let armor = pattern!(
        r"^(?:gain a \+(\d+) bonus to (?:your )?ac|add (.*) to your ac) (?:against|for) that attack(?:, potentially causing [a-z ]* to miss(?: you)?)?$"
    );
    let whole = |mut text: &str| worth(&mut text).filter(|_| text.is_empty());
    let deed = |deed| vec![Step::Do(deed).into()];
    trigger.steps = if let Some(bonus) = capture(armor, rest).filter(|_| moment == Moment::Hit) {
        let bonus = whole(bonus).filter(|it| !it.has_dice())?;
        trigger.when.0.push(Clause::Within(bonus.clone()));
        ac_for_one_attack(bonus)
    } else if is_hurt {
        trigger.on = Moment::TakingDamage.into();
        if moment == Moment::Hit {
            trigger.when = with_tags(trigger.when, Tag::Attack.into());
        }
        match capture(pattern!("^reduce (?:the|that) damage(?: you take| taken)? by (.*)"), rest) {
            Some(amount) => vec![Step::Reduce(whole(amount)?).into()],
            None => take(
                &mut rest,
                pattern!("^halve (?:it|(?:the|that) (?:attack's )?damage(?: against you)?)$"),
            )
            .map(|_| deed(Deed::Halve))?,
        }
    } else if moment == Moment::Fails {
        let again = pattern!(
            "^reroll (?:it|the <save>|the roll)(?:,? and (?:you )?must use the new roll)?$"
        );
        match capture(pattern!("^add (.*) to the (?:roll|total|<save>)$"), rest) {
            Some(amount) => vec![Step::Adjust(whole(amount)?).into()],
            None if again.is_match(rest) => deed(Deed::Reroll),
            None => take(&mut rest, pattern!("^succeed (?:on (?:that|the) <save> )?instead$"))
                .map(|_| deed(Deed::Succeed))?,
        }
    } else if moment == Moment::Drops {
        take(&mut rest, pattern!("^(?:you )?drop to 1 hit point instead$"))
            .map(|_| deed(Deed::Survive))?
    } else {
        let mut outcome = Consequence::of(Subject::User);
        (outcome.read(rest) && !outcome.is_empty()).then(|| outcome.into_steps())?
    };
    Some(trigger)
}

fn moment(rest: &mut &str) -> Option<(Moment, When)> {
    let struck = pattern!(
        r"^(?:(?:an attacker|a creature|another creature)( (?:that )?you can see)? hits you with|you are hit by) an? ((?:melee |ranged )?(?:weapon )?)attack(?: roll)?"
    );
    if let Some(found) = take(rest, struck) {
        let mut when = with_tags(When::default(), attack_tags(&found[2]));
        when.0.extend(
            found.get(1).map(|_| Clause::Other(Box::new(build!(Traits { seen: Some(true) })))),
        );
        return Some((Moment::Hit, when));
    }
    if let Some(found) = take(rest, pattern!("^you take (?:damage|(<types>))")) {
        let types = found.get(1).map(|it| Clause::Damage(word_set(it.as_str())));
        return Some((Moment::TakingDamage, When(types.into_iter().collect())));
    }
    if let Some(found) =
        take(rest, pattern!("^you fail an? (?:(<ability>) )?(saving throw|ability check)"))
    {
        let tag = if &found[2] == "saving throw" { Tag::Save } else { Tag::Check };
        let ability = found.get(1).map(|it| Clause::Ability(word_set(it.as_str())));
        return Some((
            Moment::Fails,
            When([Clause::Is(tag.into())].into_iter().chain(ability).collect()),
        ));
    }
    if take(rest, pattern!("^you reduce (?:an enemy|a hostile creature) to 0 hit points")).is_some()
    {
        return Some((
            Moment::Fells,
            Clause::Other(Box::new(build!(Traits { ally: Some(false) }))).into(),
        ));
    }
    let others = [
        (pattern!("^you are reduced to 0 hit points but not killed outright"), Moment::Drops),
        (pattern!("^you roll initiative"), Moment::FightStart),
        (pattern!("^you finish a long rest"), Moment::LongRest),
    ];
    others
        .into_iter()
        .find_map(|(said, moment)| take(rest, said).map(|_| (moment, When::default())))
}

/// Has a spell offered on the occasion that its casting time names, and says whether it could.
pub(super) fn answer(occasion: &str, action: &mut Action) -> bool {
    let hurt = pattern!(
        r"^which you take (?:in response to (?:being damaged by|taking damage from)|when you take damage from) a creature"
        r"(?: (?:that )?you can see| within \d+ feet of you(?:rself)?)*$"
    );
    let raises_ac = |step: &Step| matches!(step, Step::Apply(EffectRef::Inline(chip)) if chip.modifiers.iter().any(|it| matches!(it.what, Modifier::Ac(_))));
    let is_own = action.targets == Some(Targets::Own);
    if is_own
        && has(&action.steps, raises_ac)
        && pattern!("^which you take when you are hit by an attack(?: roll)?$").is_match(occasion)
    {
        action.on = Moment::Hit.into();
    } else if action.targets.is_none()
        && action.area.is_empty()
        && hurt.is_match(occasion)
        && has(&action.steps, Step::is_harmful)
    {
        let steps: Steps = std::mem::take(&mut action.steps);
        let seen = occasion.contains("can see").then_some(true);
        action.when = Clause::Other(Box::new(build!(Traits { ally: Some(false), seen }))).into();
        (action.on, action.steps) = (Moment::Damaged.into(), vec![Step::ToOther(steps).into()]);
    }
    !action.on.is_empty()
}
