//! `cold, fire; bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered`.

use enumset::enum_set;
use rollwright_rules::content::{Clause, Guarded, Modifier, Tag, When};
use rollwright_rules::words::{Condition, DamageType, Set};

use super::sentence::take;
use crate::import::pattern::{pattern, word, word_set};

const PHYSICAL: Set<DamageType> =
    enum_set!(DamageType::Bludgeoning | DamageType::Piercing | DamageType::Slashing);

/// One line of resistances, immunities or vulnerabilities.
#[derive(Default)]
pub(in crate::import) struct Defenses {
    pub plain: Set<DamageType>,
    pub qualified: Vec<Guarded<Modifier>>,
    pub conditions: Set<Condition>,
    /// The clauses that only the GM can judge.
    pub unread: Vec<String>,
}

/// With `takes_conditions`, the line can list conditions too.
pub(in crate::import) fn read(
    line: &str,
    modifier: fn(Set<DamageType>) -> Modifier,
    takes_conditions: bool,
) -> Defenses {
    let mut defenses = Defenses::default();
    let line = line.to_lowercase().replace("exhausted", "exhaustion");
    let line = pattern!(r"\b(non-? ?magic(?:al)? )?b/p/s\b").replace_all(
        &line,
        |found: &regex::Captures<'_>| {
            let from = if found.get(1).is_some() { " from nonmagical" } else { "" };
            format!("bludgeoning, piercing, and slashing{from}")
        },
    );
    // Lists that were split at commas have lost their semicolons.
    let line = pattern!(
        r"(attacks|weapons|silvered|adamantine|spells|\)), ?(<type>|<condition>|exhaustion)"
    )
    .replace_all(&line, "$1; $2");
    for part in line.split(';').map(|it| it.trim_matches([' ', '.', ','])).take(30) {
        defenses.clause(part, modifier, takes_conditions);
    }
    defenses
}

impl Defenses {
    /// A clause is a list, and then perhaps words that qualify its end.
    fn clause(
        &mut self,
        part: &str,
        modifier: fn(Set<DamageType>) -> Modifier,
        takes_conditions: bool,
    ) {
        if pattern!("^(?:[^a-z0-9]*|none|false|null|n/a)$").is_match(part) {
            return;
        }
        let item =
            pattern!(r"^[,/&]? ?(?:and |or )?(?:(<type>)(?: damage)?|(<condition>|exhaustion))\b");
        let (mut rest, mut types, mut conditions) = (part, Vec::new(), Vec::new());
        let mut strays = Vec::new();
        loop {
            if let Some(found) = take(&mut rest, item) {
                types.extend(found.get(1).and_then(|it| word::<DamageType>(it.as_str())));
                conditions.extend(found.get(2).and_then(|it| word::<Condition>(it.as_str())));
                continue;
            }
            // An item of the list that is no type and no condition, such as "disease".
            let mut after = rest;
            let stray = take(&mut after, pattern!("^(?:^|, ?)(?:and )?([a-z]+(?: [a-z]+)?)(,|$)"));
            let is_item = (rest.starts_with(',') || rest.len() == part.len())
                && !pattern!(r"^,? ?(?:from|while|except|if|when|but|only|non|all\b|in )")
                    .is_match(rest);
            let Some(stray) = stray.filter(|_| is_item) else { break };
            strays.push(stray[1].to_owned());
            rest = &rest[stray.get(1).map_or(rest.len(), |it| it.end())..];
        }
        self.unread.extend(strays);

        let mut all: Set<DamageType> = types.iter().copied().collect();
        if rest.is_empty() {
            self.plain |= all;
            match takes_conditions {
                true => self.conditions.extend(conditions),
                false => self.unread.extend(conditions.iter().map(ToString::to_string)),
            }
            return;
        }
        // "Cold, fire, bludgeoning, piercing and slashing from ..." qualifies only the last three,
        // and brackets qualify only what they follow.
        if types.last().is_some_and(|it| PHYSICAL.contains(*it)) {
            self.plain |= all - PHYSICAL;
            all &= PHYSICAL;
        } else if rest.starts_with('(') && conditions.pop().is_some() {
            self.plain |= std::mem::take(&mut all);
        } else if rest.starts_with('(') {
            all = types.pop().into_iter().collect();
            self.plain.extend(types);
        }
        if takes_conditions && rest.starts_with('(') {
            self.conditions.extend(std::mem::take(&mut conditions));
        }
        match qualifier(rest, &mut all) {
            Some((when, is_whole)) => {
                self.qualified.push(Guarded { what: modifier(all), when });
                self.unread.extend((!is_whole || !conditions.is_empty()).then(|| part.to_owned()));
            }
            None => self.unread.push(part.to_owned()),
        }
    }
}

/// The guard that the words stand for, and whether they say no more. A further exception, such as
/// cold iron, is nothing that the table's weapons can be, so the rest still plays.
fn qualifier(words: &str, types: &mut Set<DamageType>) -> Option<(When, bool)> {
    if pattern!("^(?:(?:all )?damage )?from spells$").is_match(words) {
        *types = if types.is_empty() { Set::all() } else { *types };
        return Some((Clause::Is(Tag::Spell.into()).into(), true));
    }
    let nonmagical = pattern!(
        r"^(?:damage )?(?:from |by )?(?:non-? ?magic(?:al)?(?:,? (?:and )?non-?(silver|adamant)\w*)?(?: (<types>))?(?: (?:weapon )?(attacks?|weapons?)| damage)*"
        r"(?: from non-?(silver|adamant)\w* weapons)?|(attacks|weapons) that (?:aren't|are not) magical)(.*)"
    );
    let found = nonmagical.captures(words)?;
    let group = |at| found.get(at).map_or("", |it| it.as_str());
    *types |= word_set(group(2));
    // "Damage from nonmagical weapons" is all that weapons deal.
    if types.is_empty() && !group(3).is_empty() {
        *types = PHYSICAL;
    }
    let exception = pattern!(
        r"^(?:,? (?:that |which )?(?:aren't|are not|isn't|is not|not)(?: made (?:with|of|from)| made w/| w/)? ?([a-z -]+))?$"
    );
    let except = exception.captures(group(6)).filter(|_| !types.is_empty())?;
    let except = except.get(1).map_or("", |it| it.as_str());
    if pattern!(r"\b(?:while|when|if|in|during)\b").is_match(except) {
        return None;
    }
    let metals = format!("{} {} {except}", group(1), group(4));
    let mut tags = Set::only(Tag::Magical);
    tags.extend(metals.contains("silver").then_some(Tag::Silvered));
    tags.extend(metals.contains("adamant").then_some(Tag::Adamantine));
    let is_whole =
        pattern!(r"^(?:silver(?:ed)?|adamantine|weapons?|n?or|and| )*$").is_match(except);
    // "Nonmagical slashing" is short for attacks, but a fire needs no attacker.

    let of_attacks = types.is_subset(PHYSICAL) || pattern!("attack|weapon").is_match(words);
    let attack = of_attacks.then(|| Clause::Is(Tag::Attack.into()));
    Some((When(attack.into_iter().chain([Clause::IsNot(tags)]).collect()), is_whole))
}
