//! `cold, fire; bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered`.

use rollwright_rules::content::{Clause, Guarded, Modifier, Tag, When};
use rollwright_rules::words::{DamageType, Set};

use crate::import::pattern::{pattern, word_set};

/// One line of resistances, immunities or vulnerabilities.
#[derive(Default)]
pub(in crate::import) struct Defenses {
    pub plain: Set<DamageType>,
    pub qualified: Vec<Guarded<Modifier>>,
    /// The parts whose qualifier only the GM can judge.
    pub unread: Vec<String>,
}

pub(in crate::import) fn read(line: &str, modifier: fn(Set<DamageType>) -> Modifier) -> Defenses {
    let physical: Set<_> =
        [DamageType::Bludgeoning, DamageType::Piercing, DamageType::Slashing].into_iter().collect();
    let mut defenses = Defenses::default();
    let line = line.to_lowercase();
    // Lists that were split at commas have lost their semicolons.
    let line =
        pattern!(r"(attacks|weapons|silvered|adamantine|spells|\)),").replace_all(&line, "$1;");
    for part in line.split(';').map(str::trim).take(30) {
        let mut types: Set<DamageType> = word_set(part);
        let filler = pattern!(r"\b(?:<type>|<condition>|exhaustion|and|or|damage|none)\b|[^a-z]");
        if filler.replace_all(part, "").is_empty() {
            defenses.plain.insert_all(types);
            continue;
        }
        // "Cold, fire, bludgeoning, piercing and slashing from ..." qualifies only the last three.
        if !types.is_disjoint(physical) {
            defenses.plain.insert_all(types.difference(physical));
            types = types.intersection(physical);
        }
        let when = if pattern!("non-? ?magic|(?:not|aren't|isn't) magic").is_match(part)
            && !types.is_empty()
        {
            let mut tags = Set::only(Tag::Magical);
            tags.extend(part.contains("silver").then_some(Tag::Silvered));
            tags.extend(part.contains("adamant").then_some(Tag::Adamantine));
            When(vec![Clause::Is(Tag::Attack.into()), Clause::IsNot(tags)])
        } else if part.ends_with("from spells") {
            types = if types.is_empty() { Set::all() } else { types };
            Clause::Is(Tag::Spell.into()).into()
        } else {
            defenses.unread.push(part.to_owned());
            continue;
        };
        if pattern!(r"\(|\b(?:while|when|if)\b").is_match(part) {
            defenses.unread.push(part.to_owned());
        }
        defenses.qualified.push(Guarded { what: modifier(types), when });
    }
    defenses
}
