//! The rolls that a bonus or an advantage is for: `AC and Dexterity saving throws against spells`.

use rollwright_rules::content::{Clause, Roll, Tag, Traits, When};
use rollwright_rules::words::{Ability, Condition, DamageType, Id, Set, Skill, Word};

use super::sentence::take;
use crate::import::pattern::{build, pattern, word_set};

/// A number that a modifier can change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    Test(Roll),
    Damage,
    Ac,
    SpellDc,
}

/// One such number, in the cases that the text names.
#[derive(Clone)]
pub(super) struct Rolled {
    pub number: Number,
    tags: Set<Tag>,
    clauses: Vec<Clause>,
}

impl Rolled {
    fn new(number: Number, tags: impl Into<Set<Tag>>) -> Self {
        Self { number, tags: tags.into(), clauses: Vec::new() }
    }

    pub fn when(&self) -> When {
        let tags = (!self.tags.is_empty()).then_some(Clause::Is(self.tags));
        When(tags.into_iter().chain(self.clauses.iter().cloned()).collect())
    }
}

/// Takes a list of rolls.
pub(super) fn read(rest: &mut &str) -> Option<Vec<Rolled>> {
    let mut all = Vec::new();
    while all.len() < 12 {
        let mut after = *rest;
        let joint = take(&mut after, pattern!("^(?:,? ?and |, )(?:to |on )?"));
        take(&mut after, pattern!("^(?:(?:all|any|your|its) )*"));
        let found = (joint.is_some() != all.is_empty()).then(|| one(&mut after, all.last()));
        let Some(found) = found.flatten() else { break };
        all.extend(found);
        narrow(&mut after, &mut all);
        *rest = after;
    }
    (!all.is_empty()).then_some(all)
}

fn one(rest: &mut &str, last: Option<&Rolled>) -> Option<Vec<Rolled>> {
    let plain = |number| Rolled::new(number, Set::empty());
    let named = pattern!(
        r"^(?:(ac\b|armor class)|(spell save dc)|(initiative(?: rolls?| checks?)?)|(d20 tests)|death sav(?:ing throws|es))"
    );
    if let Some(found) = take(rest, named) {
        return Some(match (1..5).find(|at| found.get(*at).is_some()) {
            Some(1) => vec![plain(Number::Ac)],
            Some(2) => vec![plain(Number::SpellDc)],
            Some(3) => vec![Rolled::new(Number::Test(Roll::Check), Tag::Initiative)],
            Some(_) => [Roll::Attack, Roll::Save, Roll::Check].map(Number::Test).map(plain).into(),
            None => vec![Rolled::new(Number::Test(Roll::Save), Tag::DeathSave)],
        });
    }
    let of_attacks = pattern!(
        r"^(?:(<ability>)-based )?((?:(?:melee|ranged|weapon|spell) )*)(attack(?: rolls)? and damage rolls|attack rolls|damage rolls)"
    );
    if let Some(found) = take(rest, of_attacks) {
        let abilities: Set<Ability> = word_set(found.get(1).map_or("", |it| it.as_str()));
        let numbers = [("attack", Number::Test(Roll::Attack)), ("damage", Number::Damage)];
        let rolled = |(_, number)| Rolled {
            number,
            tags: attack_tags(&found[2]),
            clauses: (!abilities.is_empty())
                .then_some(Clause::Ability(abilities))
                .into_iter()
                .collect(),
        };
        return Some(
            numbers.into_iter().filter(|it| found[3].contains(it.0)).map(rolled).collect(),
        );
    }
    let found = take(rest, pattern!(r"^([a-z(), -]{0,120}?)(checks|saving throws|saves)\b"))?;
    let mut which = found[1].to_owned();
    let mut skills = Set::empty();
    for skill in Skill::ALL {
        let label = skill.label().to_lowercase();
        skills.extend(which.contains(&label).then_some(*skill));
        which = which.replace(&label, "");
    }
    let abilities: Set<Ability> = word_set(&which);
    let is_mixed = !skills.is_empty() && abilities.len() > which.matches('(').count();
    if is_mixed || !pattern!(r"^(?:<ability>\b|and\b|or\b|ability|based|[^a-z])*$").is_match(&which)
    {
        return None;
    }
    let mut rolled =
        plain(Number::Test(if &found[2] == "checks" { Roll::Check } else { Roll::Save }));
    if !skills.is_empty() {
        rolled.clauses.push(Clause::Skill(skills));
    } else if !abilities.is_empty() {
        rolled.clauses.push(Clause::Ability(abilities));
    } else if let Some(last) = last.filter(|_| which.is_empty()) {
        // "Strength checks and saving throws" are Strength's both.
        rolled
            .clauses
            .extend(last.clauses.iter().filter(|it| matches!(it, Clause::Ability(_))).cloned());
    }
    Some(vec![rolled])
}

/// The tags that words such as `melee weapon` stand for.
pub(super) fn attack_tags(words: &str) -> Set<Tag> {
    let tags = [
        ("melee", Tag::Melee),
        ("ranged", Tag::Ranged),
        ("weapon", Tag::Weapon),
        ("spell", Tag::Spell),
        ("unarmed", Tag::Unarmed),
    ];
    tags.into_iter().filter(|(word, _)| words.contains(word)).map(|it| it.1).collect()
}

/// Takes what a save is against, or what an attack is made with or against.
fn narrow(rest: &mut &str, all: &mut [Rolled]) {
    let Some(last) = all.last_mut() else { return };
    if last.number == Number::Test(Roll::Save) {
        let against = pattern!(
            r"^(?:(?:that )?you make |made )?(?:against (?:(spells and (?:other )?magical effects|magic\b)|(spells)|(poison\b))"
            r"|(?:against (?:being|the)|to avoid(?: or end)? (?:the|being)) (<conditions>)(?: conditions?)?(?: on yourself)?"
            r"|to maintain (?:your )?concentration(?: on a spell)?(?: when you take damage)?)"
        );
        let Some(found) = take(rest, against) else { return };
        match (1..5).find(|at| found.get(*at).is_some()) {
            Some(1) => last.tags |= Tag::Magical,
            Some(2) => last.tags |= Tag::Spell,
            Some(3) => last.clauses.push(Clause::Any(vec![
                Clause::Against(Condition::Poisoned.into()).into(),
                Clause::Damage(DamageType::Poison.into()).into(),
            ])),
            Some(_) => last.clauses.push(Clause::Against(word_set(&found[4]))),
            None => last.tags |= Tag::Concentration,
        }
        return;
    }
    let is_attack = |it: &Rolled| matches!(it.number, Number::Test(Roll::Attack) | Number::Damage);
    if !is_attack(last) {
        return;
    }
    let with = take(
        rest,
        pattern!(r"^(?:(?:that )?you make |made )?with (?:a )?(ranged|melee) weapons?\b"),
    );
    let against = pattern!(
        r"^against (?:(<being>(?:(?:,? and|,? or|,) <being>)*)\b|a creature (?:grappled by you|you are grappling))"
    );
    let other = take(rest, against).map(|found| match found.get(1) {
        Some(types) => build!(Traits { types: word_set(types.as_str()) }),
        None => build!(Traits { has_mine: vec![Id::new("grappled")] }),
    });
    for rolled in all.iter_mut().filter(|it| is_attack(it)) {
        rolled.tags |= match with.as_ref().map(|it| &it[1]) {
            Some("ranged") => Tag::RangedWeapon.into(),
            Some(_) => Tag::Melee | Tag::Weapon,
            None => Set::empty(),
        };
        rolled.clauses.extend(other.clone().map(|it| Clause::Other(Box::new(it))));
    }
}
