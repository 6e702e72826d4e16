//! `Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage.`

use rollwright_rules::content::{
    Action, AttackKind, AttackStep, Clause, Formula, Guarded, Range, Step, Tag, Traits,
};
use rollwright_rules::words::DamageType;

use super::amount::{Damage, amount, typed};
use super::follow_up::FollowUp;
use super::sentence::{Sentence, note, rule_notes, sentences, take};
use crate::import::pattern::{build, capture, clip, number, pattern};

/// Fills in the action if the text is an attack.
pub(super) fn read(text: &str, action: &mut Action) -> bool {
    let lower = text.to_ascii_lowercase();
    let opening = pattern!(
        r"\b(melee(?: or |/)ranged|melee|ranged)?\s?(weapon|spell|magical)?\s?attack(?: roll)?\s?[:.,]?\s?([-+]\s?\d+|\d+ to hit)"
        r"|([-+]\s?\d+) to hit[,.;]"
    );
    let Some(found) = opening.captures(&lower) else { return false };
    let (start, end) = found.get(0).map_or((0, 0), |all| (all.start(), all.end()));
    let hit = pattern!(r"\bhit\s?:|[.,;] (?:on (?:a )?)?hit[.,]? ").find_at(&lower, end);
    let hit = hit.map(|it| it.range()).or_else(|| {
        pattern!(r"<damage>").find_at(&lower, end).map(|damage| damage.start()..damage.start())
    });
    let Some(hit) = hit.filter(|_| !lower[..start].contains("saving throw")) else { return false };
    let aim = &lower[end..hit.start];

    let range = pattern!(r"ranged? (\d+)(?: ?(?:ft\.?|feet))? ?(?:/ ?(\d+))?")
        .captures(aim)
        .or_else(|| pattern!(r"(\d+) ?/ ?(\d+)").captures(aim))
        .and_then(|it| {
            Some(Range::new(
                number(&it[1])?,
                it.get(2).and_then(|long| number(long.as_str())).unwrap_or(0),
            ))
        });
    let kind = match found.get(1).map(|kind| kind.as_str()) {
        Some("melee") => AttackKind::Melee,
        Some("ranged") => AttackKind::Ranged,
        None if range.is_none() => AttackKind::Melee,
        None if !aim.contains("reach") => AttackKind::Ranged,
        _ => AttackKind::Either,
    };
    let mut attack = build!(AttackStep {
        kind,
        range,
        bonus: found.get(3).or(found.get(4)).and_then(|bonus| number(bonus.as_str())),
        reach: capture(pattern!(r"reach (\d+)|^(?: to hit)?,? (\d+) ?(?:ft|')"), aim)
            .and_then(number)
            .filter(|feet| *feet != 5 && kind != AttackKind::Ranged),
    });
    if found.get(2).is_some_and(|with| with.as_str() == "spell") {
        attack.tags.insert(Tag::Spell);
    }
    // Limits such as "one prone creature" are for the GM to keep.
    let plain_aim = pattern!(
        r"^(?:[^a-z(]|(?:to hit|reach|ranged?|ft|feet|or|and|one|single|targets?|creature|object|within|weapon|spell)\b|\dft)*$"
    );
    let limits = if plain_aim.is_match(aim) {
        ""
    } else {
        text[end..hit.start].trim_start_matches(" to hit")
    };
    let mut notes = rule_notes(&sentences(&text[..start]));
    notes.extend((!limits.is_empty()).then(|| note(&text[start..hit.start])));
    action.summary =
        clip(&format!("{} {}", text[..start].trim(), limits.trim_start_matches([',', ' '])));

    let mut sentences = sentences(&text[hit.end..]);
    let mut variants = Variants::default();
    if let Some(first) = sentences.first_mut() {
        let mut rest = first.lower.as_str();
        variants = damage(&mut rest, &mut attack);
        first.lower = rest.trim_start_matches([',', ';', ' ']).to_owned();
    }
    let mut follow_up = FollowUp::after_hit(&action.name);
    for (index, sentence) in sentences.iter().enumerate() {
        if index > 0
            && pattern!(r"^(?:hit or miss|miss:|on a miss|whether|if the attack misses)")
                .is_match(&sentence.lower)
        {
            notes.extend(sentences[index..].iter().map(Sentence::note));
            break;
        }
        let noted = follow_up.sentence(sentence);
        if index == 0 && variants.unread && !noted {
            attack.hit.push(note(&sentence.written));
        }
    }
    attack.hit.extend(follow_up.finish(action));
    let when_bloodied = |bloodied, attack| Guarded {
        what: Step::Attack(Box::new(attack)),
        when: Clause::Own(Box::new(build!(Traits { bloodied: Some(bloodied) }))).into(),
    };
    action.steps = match variants.bloodied {
        None => vec![Step::Attack(Box::new(attack)).into()],
        Some(damage) => {
            let mut weaker = attack.clone();
            weaker.damage = damage;
            vec![when_bloodied(false, attack), when_bloodied(true, weaker)]
        }
    };
    action.steps.extend(notes);
    true
}

/// The other amounts of a hit that an attack step has no field for.
#[derive(Default)]
struct Variants {
    /// The damage of a swarm at half its hit points.
    bloodied: Option<Formula>,
    /// Whether one is left to the GM.
    unread: bool,
}

/// Takes the damage of a hit with its variants.
fn damage(rest: &mut &str, attack: &mut AttackStep) -> Variants {
    take(rest, pattern!("^<victim> takes "));
    let Some(mut usual) = Damage::take(rest) else {
        let untyped = take(rest, pattern!(r"^(<amount>)(?: damage\b|$)"));
        if let Some(amount) = untyped.and_then(|found| amount(&found[1])) {
            attack.damage = typed(&amount, DamageType::Slashing).collect();
            attack.hit.push(note("The stat block gives no damage type, so it counts as slashing."));
        }
        return Variants::default();
    };
    let mut whole = !usual.has_choice;
    let (mut two_handed, mut thrown, mut bloodied) = (None, None, None);
    take(rest, pattern!("^in melee"));
    loop {
        let mut after = *rest;
        take(&mut after, pattern!(r"^[,(—]? ?(?:or )?"));
        let variant = pattern!("^<amount> ").is_match(after).then(|| Damage::take(&mut after));
        let Some(variant) = variant.flatten() else { break };
        let hands = pattern!(
            r"^(?:if|when) (?:used|wielded|held) (?:with|in) (?:two|both) hands(?: to make a melee attack| in melee)?\)?"
        );
        let halved = pattern!(
            r"^if the \w+ (?:has half (?:of )?its (?:hit points|hp) or (?:fewer|less)|is bloodied)"
        );
        if take(&mut after, hands).is_some() {
            two_handed = Some(variant);
        } else if take(&mut after, pattern!(r"^(?:at range|(?:if|when) thrown)\)?")).is_some() {
            thrown = Some(variant);
        } else if take(&mut after, halved).is_some() {
            bloodied = Some(variant);
        } else {
            take(&mut after, pattern!("^[^,—]*—?"));
            whole = false;
        }
        *rest = after;
    }
    let mut after = rest.trim_start_matches(['—', ' ']);
    let extra = Damage::take(&mut after).filter(|_| pattern!("^(?:$|,|and )").is_match(after));
    let extra = extra.inspect(|_| *rest = after).unwrap_or_default();
    let sum = |damage: Option<Damage>| -> Formula {
        damage.into_iter().flat_map(|it| it.terms.into_iter().chain(extra.terms.clone())).collect()
    };
    (attack.two_handed, attack.thrown) = (sum(two_handed), sum(thrown));
    usual.terms.extend(&extra.terms);
    attack.damage = usual.formula();
    let bloodied = bloodied.map(|damage| sum(Some(damage)));
    Variants { bloodied, unread: !whole || extra.has_choice }
}
