//! The clauses that change a number or a rule for a time: `has resistance to fire damage`.

use rollwright_rules::content::{
    Activity, Bonus, Clause, Formula, Guarded, Modifier, Roll, Rule, ScoreChange, Tag, Term,
    Training, Traits, When,
};
use rollwright_rules::words::{Condition, DamageType, Set, Skill};

use super::amount::{maybe_typed, worth};
use super::rolls::{self, Number, Rolled, attack_tags};
use super::sentence::take;
use crate::import::pattern::{build, count, number, pattern, word, word_set};

type Modifiers = Vec<Guarded<Modifier>>;
type Reader = fn(&mut &str) -> Option<Modifiers>;

/// Takes one clause, from after its subject. With `is_held` it is of a feature or an item, which
/// can give more than a chip.
pub(super) fn read(rest: &mut &str, is_held: bool) -> Option<Modifiers> {
    let passing: &[Reader] = &[slant, bonus, defense, speed, rule, extra_damage, mark, number_set];
    let held: &[Reader] = if is_held { &[training, growth] } else { &[] };
    passing.iter().chain(held).find_map(|reader| {
        let mut after = *rest;
        take(&mut after, pattern!("^(?:has|have|gains?|gets?|takes?|suffers?|receives?) "));
        reader(&mut after).inspect(|_| *rest = after)
    })
}

fn only(modifier: Modifier) -> Option<Modifiers> {
    Some(vec![modifier.into()])
}

fn slant(rest: &mut &str) -> Option<Modifiers> {
    let slanted = |word: &str, roll: Roll| match word {
        "advantage" => Modifier::Advantage(roll.into()),
        _ => Modifier::Disadvantage(roll.into()),
    };
    let against = pattern!(
        "^(?:all )?attack rolls (?:made )?against (?:<victim>|you|them) have (advantage|disadvantage)"
    );
    if let Some(found) = take(rest, against) {
        return only(slanted(&found[1], Roll::Attacked));
    }
    if let Some(found) =
        take(rest, pattern!("^spell attack(?:s| rolls) have (advantage|disadvantage) against you"))
    {
        return Some(vec![Guarded {
            what: slanted(&found[1], Roll::Attacked),
            when: Clause::Is(Tag::Spell.into()).into(),
        }]);
    }
    let found = take(rest, pattern!("^(advantage|disadvantage) on "))?;
    let each = |rolled: &Rolled| match rolled.number {
        Number::Test(roll) => Some(Guarded { what: slanted(&found[1], roll), when: rolled.when() }),
        _ => None,
    };
    rolls::read(rest)?.iter().map(each).collect()
}

fn bonus(rest: &mut &str) -> Option<Modifiers> {
    let (amount, rolled): (Formula, _) = if let Some(found) =
        take(rest, pattern!(r"^(?:an? )?([-+] ?\d+) (?:bonus |penalty )?(?:to|on) "))
    {
        (number::<i32>(&found[1])?.into(), rolls::read(rest)?)
    } else if let Some(found) =
        take(rest, pattern!(r"^(?:ac|armor class) (increases|decreases|is reduced) by (\d+)\b"))
    {
        let by = number::<i32>(&found[2])?;
        return only(Modifier::Ac(if &found[1] == "increases" { by } else { -by }.into()));
    } else if take(rest, pattern!("^a bonus to ")).is_some() {
        let rolled = rolls::read(rest)?;
        take(rest, pattern!("^equal to "))?;
        (worth(rest)?, rolled)
    } else {
        let found = take(rest, pattern!("^(?:can |must )?(add|subtract)s? "))?;
        let sign = if &found[1] == "add" { 1 } else { -1 };
        let signed = |mut term: Term| {
            term.count *= sign;
            term
        };
        let amount = worth(rest)?.all_terms().copied().map(signed).collect();
        take(rest, pattern!("^(?:to|from) "))?;
        (amount, rolls::read(rest)?)
    };
    let each = |rolled: &Rolled| {
        let what = match rolled.number {
            Number::Test(roll) => {
                Modifier::Bonus(build!(Bonus { to: roll.into(), amount: amount.clone() }))
            }
            Number::Damage => Modifier::Damage(amount.clone()),
            Number::Ac => Modifier::Ac(Some(amount.clone()).filter(|it| !it.has_dice())?),
            Number::SpellDc => Modifier::SpellDc(amount.as_number()?.0),
        };
        Some(Guarded { what, when: rolled.when() })
    };
    rolled.iter().map(each).collect()
}

fn defense(rest: &mut &str) -> Option<Modifiers> {
    let conditions = pattern!(
        "^(?:immun(?:e|ity) to (?:being |the )?|can(?:'t|not) be )(<conditions>)(?: conditions?)?"
    );
    if let Some(found) = take(rest, conditions) {
        return only(Modifier::ImmuneTo(word_set::<Condition>(&found[1])));
    }
    let damage = pattern!(
        r"^(resistan|immun|vulnerab)\w+ (?:to|against) (?:(nonmagical )?(<types>)\b|all damage(?: except (<types>))?)"
        r"( from nonmagical (?:attacks|weapons))?(?: and (?:to )?the (<conditions>) conditions?)?"
    );
    let found = take(rest, damage)?;
    let group = |at| found.get(at).map_or("", |it| it.as_str());
    // "Acid or fire" is a choice.
    if group(3).contains(" or ") || (!group(6).is_empty() && group(1) != "immun") {
        return None;
    }
    let types: Set<DamageType> =
        if group(3).is_empty() { !word_set(group(4)) } else { word_set(group(3)) };
    let what = match group(1) {
        "resistan" => Modifier::Resist(types),
        "immun" => Modifier::Immune(types),
        _ => Modifier::Vulnerable(types),
    };
    let attack = (!group(5).is_empty()).then(|| Clause::Is(Tag::Attack.into()));
    let plain =
        (attack.is_some() || !group(2).is_empty()).then(|| Clause::IsNot(Tag::Magical.into()));
    let when = When(attack.into_iter().chain(plain).collect());
    let conditions = found.get(6).map(|it| Modifier::ImmuneTo(word_set(it.as_str())).into());
    Some([Guarded { what, when }].into_iter().chain(conditions).collect())
}

fn speed(rest: &mut &str) -> Option<Modifiers> {
    let change = pattern!(
        r"^(?:walking |movement )?speed (?:(?:is )?(halved|doubled)|(?:is reduced to|reduced to|drops to|becomes|is) 0\b(?: f(?:ee)?t\.?)?"
        r"|(?:is )?(increase|reduce|decrease)[sd] by (\d{1,3}) f(?:ee)?t\.?)"
    );
    let found = take(rest, change)?;
    let feet = found.get(3).and_then(|it| number::<i32>(it.as_str())).unwrap_or(0);
    only(match found.get(1).or(found.get(2)).map(|it| it.as_str()) {
        Some("halved") => Modifier::SpeedPercent(50),
        Some("doubled") => Modifier::SpeedPercent(200),
        Some("increase") => Modifier::Speed(feet.into()),
        Some(_) => Modifier::Speed((-feet).into()),
        None => Modifier::Rule(Rule::SpeedZero.into()),
    })
}

fn rule(rest: &mut &str) -> Option<Modifiers> {
    let either = pattern!(
        "^can (?:take|use) either an action or a bonus action(?: on its turn)?,? (?:but )?not both"
    );
    if take(rest, either).is_some() {
        return only(Modifier::Cannot(Activity::BothActions.into()));
    }
    let cannot = pattern!(
        "^(?:can(?:'t|not)|unable to) (regain hit points|(?:take|use) reactions|(?:make|take) opportunity attacks|(?:take|use) bonus actions"
        "|cast spells|be surprised|benefit from (?:the invisible condition|being invisible))"
    );
    let found = take(rest, cannot)?;
    only(match found[1].rsplit(' ').next()? {
        "points" => Modifier::Rule(Rule::NoHealing.into()),
        "reactions" => Modifier::Rule(Rule::NoReactions.into()),
        "attacks" => Modifier::Cannot(Activity::OpportunityAttack.into()),
        "actions" => Modifier::Cannot(Activity::BonusAction.into()),
        "spells" => Modifier::Cannot(Activity::Cast.into()),
        "surprised" => Modifier::Rule(Rule::NeverSurprised.into()),
        _ => Modifier::Rule(Rule::Revealed.into()),
    })
}

/// `weapon attacks deal an extra 1d4 radiant damage on a hit`, and a wider range for criticals.
fn extra_damage(rest: &mut &str) -> Option<Modifiers> {
    let attacks = pattern!(
        "^((?:(?:melee|ranged|weapon|spell) )*attacks(?: with weapons)?|unarmed strikes|attack rolls) "
    );
    let tags = attack_tags(&take(rest, attacks)?[1]);
    let when = if tags.is_empty() { When::default() } else { Clause::Is(tags).into() };
    let critical = pattern!(
        "^(?:can )?score a critical hit on a roll of (1[5-9])(?: or |-| to )20(?: on the d20)?"
    );
    if let Some(found) = take(rest, critical) {
        return Some(vec![Guarded { what: Modifier::CritOn(number(&found[1])?), when }]);
    }
    take(rest, pattern!("^deal an (?:extra|additional) "))?;
    let amount = worth(rest)?;
    let found = take(rest, pattern!("^(?:(<type>) )?damage(?: on a hit)?"))?;
    let amount = maybe_typed(amount, found.get(1).and_then(|it| word(it.as_str())));
    Some(vec![Guarded { what: Modifier::Damage(amount), when }])
}

/// `takes 1d6 fire damage more from your attacks`.
fn mark(rest: &mut &str) -> Option<Modifiers> {
    let amount = worth(rest)?;
    let found = take(rest, pattern!("^(?:(<type>) )?damage more from your (weapon )?attacks"))?;
    let amount = maybe_typed(amount, found.get(1).and_then(|it| word(it.as_str())));
    let mut when = When::from(Clause::Other(Box::new(build!(Traits { source: Some(true) }))));
    when.0.extend(found.get(2).map(|_| Clause::Is(Tag::Weapon.into())));
    Some(vec![Guarded { what: Modifier::DamageTaken(amount), when }])
}

/// A base AC, a floor under it, a score that is set, or more hit points for a time.
fn number_set(rest: &mut &str) -> Option<Modifiers> {
    let base = pattern!(
        r"^base (?:ac|armor class) (?:is|becomes|equals) (\d+) (?:\+|plus) (?:its|your|their) dexterity modifier"
    );
    let score = pattern!(r"^(<ability>)(?: score)? (?:is|becomes|changes to) (\d+)\b");
    let points = pattern!(r"^hit point maximum and current hit points increase by (\d+)\b");
    only(if let Some(found) = take(rest, base) {
        Modifier::BaseAc(format!("{} + dex", &found[1]).parse().ok()?)
    } else if let Some(found) = take(rest, pattern!(r"^ac can't be less than (\d+)\b")) {
        Modifier::MinAc(number(&found[1])?)
    } else if let Some(found) = take(rest, points) {
        Modifier::MaxHp(number::<i32>(&found[1])?.into())
    } else {
        let found = take(rest, score)?;
        // A low score is set to hinder, which a floor would not do.
        let at_least = number(&found[2]).filter(|score| (15..=30).contains(score))?;
        Modifier::Score(build!(ScoreChange { ability: word(&found[1])?, at_least }))
    })
}

fn training(rest: &mut &str) -> Option<Modifiers> {
    take(rest, pattern!("^(?:proficiency|proficient|training) (?:in|with) "))?;
    let one = pattern!(
        "^(?:,? ?and |, )?(?:the )?(?:((?:(?:light|medium|heavy)(?:,? and |, | ))+armor|shields)|((?:(?:simple|martial)(?: and | ))+weapons)"
        "|(<ability>) saving throws|(animal handling|sleight of hand|[a-z]+)(?: skills?)?)"
    );
    let mut training = Training::default();
    loop {
        let mut after = *rest;
        let Some(found) = take(&mut after, one) else { break };
        let group = |at| found.get(at).map_or("", |it| it.as_str());
        let skill = word::<Skill>(group(4));
        if !group(4).is_empty() && skill.is_none() {
            break;
        }
        training.armor |= word_set(group(1));
        training.categories |= word_set(group(2));
        training.saves |= word_set(group(3));
        training.skills.extend(skill);
        *rest = after;
    }
    (training != Training::default()).then(|| vec![Modifier::Training(Box::new(training)).into()])
}

/// A higher score, more hit points, or more attacks.
fn growth(rest: &mut &str) -> Option<Modifiers> {
    let score = pattern!(
        r"^(?:increase your (<ability>)(?: score)?|(<ability>)(?: score)? increases) by (\d)(?:,? (?:up )?to a maximum of (\d+))?"
    );
    let swings = pattern!(
        "^can attack (twice|<count>)(?: times)?,? instead of once,? whenever you take the attack action on your turn"
    );
    let tough = pattern!(
        r"^hit point maximum increases by (\d), and it increases by (\d) (?:again )?(?:every time|whenever) you gain a level"
    );
    if let Some(found) = take(rest, swings) {
        return only(Modifier::Swings(i32::from(count(&found[1])?).into()));
    }
    if let Some(found) = take(rest, tough) {
        let each = format!("{} * level", &found[1]).parse().ok().filter(|_| found[1] == found[2]);
        return only(Modifier::Toughness(each?));
    }
    let found = take(rest, score)?;
    only(Modifier::Score(build!(ScoreChange {
        ability: word(found.get(1).or(found.get(2))?.as_str())?,
        add: number(&found[3])?,
        up_to: found.get(4).and_then(|it| number(it.as_str())),
    })))
}
