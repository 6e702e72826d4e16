//! The file's modifiers as the table's.

use std::mem::discriminant;

use rollwright_rules::content::{
    Bonus, Clause, Effect, Formula, Guarded, Hindrance, Modifier, Roll, Rule, Tag, Tick, Traits,
    When,
};
use rollwright_rules::words::{Ability, ArmorKind, Condition, DamageType, Id, Set, Skill, Word};

use super::ability;
use super::grant::Grant;
use crate::import::pattern::{build, capture, pattern, word, word_set};
use crate::import::prose::typed;

/// Adds what `grants` do to an effect, but for what `held` gives already. Gives back the others in words.
pub(super) fn apply(
    effect: &mut Effect,
    grants: &[&Grant<'_>],
    held: &[&Guarded<Modifier>],
) -> Vec<String> {
    let mut unread = Vec::new();
    for grant in grants {
        let Some(mut modifier) = translate(grant, grants) else {
            unread.extend((!limits_dex(grant)).then(|| grant.words()));
            continue;
        };
        let restriction = restriction(grant, &modifier.what);
        let understood = against(&restriction, &modifier.what);
        let tick = (!restriction.is_empty() && understood.is_none()).then(|| {
            build!(Tick {
                name: Id::new(&format!("{restriction:.40}")),
                label: restriction.clone(),
            })
        });
        modifier.when.0.extend(
            understood
                .into_iter()
                .flatten()
                .chain(tick.iter().map(|it| Clause::Tick(it.name.clone()))),
        );
        if held.iter().any(|it| gives(it, &modifier)) {
            continue;
        }
        // Only a roll has a dialog in which the GM can tick that a restriction holds.
        if tick.as_ref().is_some_and(|it| it.name.is_empty() || !joins_a_roll(&modifier.what)) {
            unread.push(grant.words());
            continue;
        }
        effect.ticks.extend(tick.filter(|tick| effect.ticks.iter().all(|it| it.name != tick.name)));
        effect.modifiers.push(modifier);
    }
    unread
}

/// The site lists a feature's extra dice with no word on when they are dealt.
fn restriction(grant: &Grant<'_>, what: &Modifier) -> String {
    match (grant.restriction(), what) {
        (none, Modifier::Damage(dice))
            if none.is_empty() && dice.has_dice() && grant.from != "item" =>
        {
            format!("Extra {dice}")
        }
        (restriction, _) => restriction,
    }
}

fn joins_a_roll(what: &Modifier) -> bool {
    use Modifier::{Advantage, Bonus, Damage, Disadvantage};
    matches!(what, Bonus(_) | Advantage(_) | Disadvantage(_) | Damage(_))
}

/// The guard of `Against being charmed` or `Against spells`, if every word of it is known.
fn against(restriction: &str, what: &Modifier) -> Option<Vec<Clause>> {
    let text = restriction.to_lowercase();
    let known = pattern!(
        r"\b(?:<condition>|<type>|spells?|magic|magical|advantage|on|saving|throws?|against|vs|being|to"
        r"|avoid|end|the|conditions?|yourself|and|or|you|have|make|damage|other|effects?)\b|[^a-z]"
    );
    let is_save = matches!(what, Modifier::Advantage(rolls) | Modifier::Disadvantage(rolls) if *rolls == Set::only(Roll::Save));
    if is_save && pattern!("(?:maintain|keep) (?:your )?concentration").is_match(&text) {
        return Some(vec![Clause::Is(Tag::Concentration.into())]);
    }
    if !is_save || !known.replace_all(&text, "").is_empty() {
        return None;
    }
    let (mut conditions, types) = (word_set::<Condition>(&text), word_set::<DamageType>(&text));
    conditions.extend(
        (types.contains(DamageType::Poison) && !text.contains("damage"))
            .then_some(Condition::Poisoned),
    );
    let source = if text.contains("magic") { Tag::Magical } else { Tag::Spell };
    let clauses = [
        (!conditions.is_empty()).then_some(Clause::Against(conditions)),
        (!types.is_empty()).then_some(Clause::Damage(types)),
        (text.contains("magic") || text.contains("spell")).then(|| Clause::Is(source.into())),
    ];
    let any: Vec<Clause> = clauses.into_iter().flatten().collect();
    match any.len() {
        0 => None,
        1 => Some(any),
        _ => Some(vec![Clause::Any(any.into_iter().map(When::from).collect())]),
    }
}

/// Whether a modifier of the library is the one that the file lists.
fn gives(held: &Guarded<Modifier>, listed: &Guarded<Modifier>) -> bool {
    use Modifier::{Ac, Advantage, Immune, ImmuneTo, Resist, Speed};
    let narrows = |it: &Guarded<Modifier>| -> Vec<Clause> {
        let clauses =
            it.when.0.iter().filter(|it| matches!(it, Clause::Skill(_) | Clause::Ability(_)));
        clauses.cloned().collect()
    };
    let is_as_wide = held.when.is_empty() == listed.when.is_empty();
    match (&held.what, &listed.what) {
        (Resist(held_types), Resist(types)) | (Immune(held_types), Immune(types)) => {
            types.is_subset(*held_types) && (held.when.is_empty() || is_as_wide)
        }
        (ImmuneTo(held), ImmuneTo(listed)) => listed.is_subset(*held),
        (Advantage(held_rolls), Advantage(rolls)) => {
            rolls.is_subset(*held_rolls) && is_as_wide && narrows(held) == narrows(listed)
        }
        (Modifier::Bonus(held), Modifier::Bonus(listed)) => {
            listed.to.is_subset(held.to) && held.amount == listed.amount && is_as_wide
        }
        (Ac(held), Ac(listed)) => held == listed && is_as_wide,
        (Speed(_), Speed(_)) => is_as_wide,
        (Modifier::BaseAc(_) | Modifier::Toughness(_) | Modifier::Swings(_), other) => {
            discriminant(&held.what) == discriminant(other)
        }
        (held, listed) => held == listed,
    }
}

/// It is read with the AC that it is about.
fn limits_dex(grant: &Grant<'_>) -> bool {
    grant.is("ignore", "unarmored-dex-ac-bonus")
        || (grant.is("set", "ac-max-dex-modifier") && grant.value() == 0)
}

fn guarded(what: Modifier, clauses: impl IntoIterator<Item = Clause>) -> Option<Guarded<Modifier>> {
    Some(Guarded { what, when: When(clauses.into_iter().collect()) })
}

fn translate(grant: &Grant<'_>, siblings: &[&Grant<'_>]) -> Option<Guarded<Modifier>> {
    let (kind, what) = (grant.kind.as_str(), grant.what.as_str());
    let body = ArmorKind::Light | ArmorKind::Medium | ArmorKind::Heavy;
    let wears = |wears, wears_no| Clause::Own(Box::new(build!(Traits { wears, wears_no })));
    let fixed = || grant.amount().filter(|it| !it.has_dice());
    let share = |amount: &str, already: Tag| {
        let (to, clauses) = rolls(what)?;
        let bonus =
            build!(Bonus { to, amount: amount.parse().ok()?, kind: Some(Id::new("proficiency")) });
        guarded(Modifier::Bonus(bonus), clauses.into_iter().chain([Clause::IsNot(already.into())]))
    };
    let plain = match (kind, what) {
        ("bonus", "armor-class") => Modifier::Ac(fixed()?),
        ("bonus", "armored-armor-class") => {
            return guarded(Modifier::Ac(fixed()?), [wears(body, Set::empty())]);
        }
        ("bonus", "unarmored-armor-class") => {
            return guarded(Modifier::Ac(fixed()?), [wears(Set::empty(), body)]);
        }
        ("set", "unarmored-armor-class") => {
            let dex = if siblings.iter().any(|it| limits_dex(it)) { "" } else { " + dex" };
            let stat = ability(grant.record.at("statId")).map(|it| format!(" + {}", it.key()));
            Modifier::BaseAc(
                format!("{}{dex}{}", 10 + grant.value(), stat.unwrap_or_default()).parse().ok()?,
            )
        }
        ("set", "minimum-base-armor") => Modifier::BaseAc(fixed()?),
        ("bonus", "speed" | "speed-walking") => Modifier::Speed(fixed()?),
        ("bonus", "unarmored-movement") => {
            return guarded(Modifier::Speed(fixed()?), [wears(Set::empty(), Set::all())]);
        }
        ("bonus", "hit-points-per-level") => {
            let amount = format!("{} * level", grant.value()).parse().ok()?;
            if grant.from == "item" { Modifier::MaxHp(amount) } else { Modifier::Toughness(amount) }
        }
        _ if grant.raises_hit_points() && grant.from != "item" => {
            Modifier::Toughness(grant.value().into())
        }
        // Medium armor lets a DEX of +3 or more count for one more.
        ("set", "ac-max-dex-armored-modifier") if grant.value() == 3 => {
            let medium = wears(ArmorKind::Medium.into(), Set::empty());
            return guarded(Modifier::Ac("dex / 3 min 0".parse().ok()?), [medium]);
        }
        ("set", "extra-attacks") => Modifier::Swings((1 + grant.value()).into()),
        ("bonus", "spell-group-healing") => Modifier::Healing(fixed()?),
        ("bonus", _) if what.ends_with("spell-save-dc") => {
            return guarded(Modifier::SpellDc(fixed()?.as_number()?.0), cast_as(what));
        }
        ("bonus" | "advantage" | "disadvantage", _) => {
            let (to, clauses) = rolls(what)?;
            let modifier = match kind {
                "bonus" => Modifier::Bonus(build!(Bonus { to, amount: grant.amount()? })),
                "advantage" => Modifier::Advantage(to),
                _ => Modifier::Disadvantage(to),
            };
            return guarded(modifier, clauses);
        }
        ("proficiency", _) => return share("prof", Tag::Trained),
        ("expertise" | "twice-proficiency", _) => return share("prof", Tag::Expertise),
        ("half-proficiency", _) => return share("prof / 2", Tag::Trained),
        ("half-proficiency-round-up", _) => return share("prof / 2 up", Tag::Trained),
        ("damage", _) => return damage(grant.amount()?, what),
        ("resistance" | "immunity" | "vulnerability", _) => return defense(kind, what),
        ("ignore", "heavy-armor-speed-reduction") => {
            Modifier::Ignores(Hindrance::ArmorStrength.into())
        }
        ("ignore", "offhand-modifier-restrictions") => Modifier::Ignores(Hindrance::OffHand.into()),
        ("ignore", "weapon-property-loading") => Modifier::Ignores(Hindrance::Loading.into()),
        _ => return None,
    };
    Some(plain.into())
}

/// The class of `wizard-spell-attacks`.
fn cast_as(what: &str) -> Option<Clause> {
    let class = capture(pattern!("^([a-z]+)-spell-(?:attacks|save-dc)$"), what);
    class.filter(|it| !["melee", "ranged"].contains(it)).map(|it| Clause::CastAs(vec![Id::new(it)]))
}

/// The rolls that `dexterity-saving-throws`, `stealth` or `ranged-weapon-attacks` stands for.
fn rolls(what: &str) -> Option<(Set<Roll>, Vec<Clause>)> {
    let is = |tag: Tag| vec![Clause::Is(tag.into())];
    let with =
        |ending| Some(vec![Clause::Ability(word::<Ability>(what.strip_suffix(ending)?)?.into())]);
    let (roll, clauses) = match what {
        "saving-throws" => (Roll::Save, Vec::new()),
        "death-saving-throws" => (Roll::Save, is(Tag::DeathSave)),
        "ability-checks" => (Roll::Check, Vec::new()),
        "initiative" => (Roll::Check, is(Tag::Initiative)),
        _ if what.ends_with("-saving-throws") => (Roll::Save, with("-saving-throws")?),
        _ if what.ends_with("-ability-checks") => (Roll::Check, with("-ability-checks")?),
        _ if what.ends_with("-attacks") => {
            (Roll::Attack, with("-attacks").or_else(|| attacks(what))?)
        }
        _ => (Roll::Check, vec![Clause::Skill(word::<Skill>(what)?.into())]),
    };
    Some((roll.into(), clauses))
}

fn attacks(what: &str) -> Option<Vec<Clause>> {
    if let Some(class) = cast_as(what) {
        return Some(vec![Clause::Is(Tag::Spell.into()), class]);
    }
    let tags = match what.strip_suffix("-attacks")? {
        "melee" => Tag::Melee.into(),
        "ranged" => Tag::Ranged.into(),
        "weapon" => Tag::Weapon.into(),
        "spell" => Tag::Spell.into(),
        "unarmed" => Tag::Unarmed.into(),
        "melee-weapon" => Tag::Melee | Tag::Weapon,
        "ranged-weapon" => Tag::RangedWeapon.into(),
        "melee-spell" => Tag::Melee | Tag::Spell,
        "ranged-spell" => Tag::Ranged | Tag::Spell,
        "one-handed-melee" => Tag::Melee | Tag::Alone,
        _ => return None,
    };
    Some(vec![Clause::Is(tags)])
}

fn damage(amount: Formula, what: &str) -> Option<Guarded<Modifier>> {
    match word(what) {
        Some(kind) => guarded(
            Modifier::Damage(typed(&amount, kind).collect()),
            [Clause::Is(Tag::Weapon.into())],
        ),
        None => guarded(Modifier::Damage(amount), attacks(what)?),
    }
}

/// `kind` is `resistance`, `immunity` or `vulnerability`, and `what` is the file's key.
pub(super) fn defense(kind: &str, what: &str) -> Option<Guarded<Modifier>> {
    let of = match kind {
        "resistance" => Modifier::Resist,
        "immunity" => Modifier::Immune,
        _ => Modifier::Vulnerable,
    };
    let is = |tags: Set<Tag>| [Clause::Is(tags)];
    let unmagical = pattern!(
        "^((?:<type>-|and-)+)from-non-?magical-(?:attacks|weapons)(?:-that-arent-(silvered|adamantine))?$"
    );
    if let Some(found) = unmagical.captures(what) {
        let mut tags = Set::only(Tag::Magical);
        tags.extend(found.get(2).and_then(|it| word::<Tag>(it.as_str())));
        return guarded(
            of(word_set(&found[1])),
            [Clause::Is(Tag::Attack.into()), Clause::IsNot(tags)],
        );
    }
    match (kind, what) {
        (_, "all") => guarded(of(Set::all()), []),
        (_, "damage-from-spells") => guarded(of(Set::all()), is(Tag::Spell.into())),
        (_, "ranged-attacks") => guarded(of(Set::all()), is(Tag::Attack | Tag::Ranged)),
        ("immunity", "magical-sleep") => {
            guarded(Modifier::ProofAgainst(vec![Id::new("asleep")]), is(Tag::Magical.into()))
        }
        ("immunity", "disease" | "diseased") => {
            guarded(Modifier::ProofAgainst(vec![Id::new("diseased")]), [])
        }
        ("immunity", "critical-hits") => guarded(Modifier::Rule(Rule::NoCriticals.into()), []),
        ("immunity", _) if word::<Condition>(what).is_some() => {
            guarded(Modifier::ImmuneTo(word::<Condition>(what)?.into()), [])
        }
        _ => guarded(of(word::<DamageType>(what.trim_end_matches("-damage"))?.into()), []),
    }
}
