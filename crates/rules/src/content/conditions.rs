//! The standard conditions and the exhaustion ladder, in the same effect model as all content.

use std::sync::{Arc, LazyLock};

use enumset::enum_set as set;

use super::Modifier::{Advantage, Disadvantage, Fail};
use super::{Clause, Effect, Guarded, Modifier, Roll, Rule, Tag, When};
use crate::words::{Ability, Condition, DamageType, Id, Name, Set, Word};

impl Condition {
    /// The rules of the condition. Its `conditions` are those that it brings with it.
    pub fn effect(self) -> &'static Effect {
        static EFFECTS: LazyLock<Vec<Effect>> =
            LazyLock::new(|| Condition::ALL.iter().map(|condition| rules_of(*condition)).collect());
        &EFFECTS[self as usize]
    }

    /// The effect of a chip that imposes this condition alone.
    pub(crate) fn chip(self) -> &'static Arc<Effect> {
        static CHIPS: LazyLock<Vec<Arc<Effect>>> = LazyLock::new(|| {
            Condition::ALL.iter().map(|condition| Arc::new(Effect::imposing(*condition))).collect()
        });
        &CHIPS[self as usize]
    }
}

fn when(modifier: Modifier, clause: Clause) -> Guarded<Modifier> {
    Guarded { what: modifier, when: When::from(clause) }
}

fn rules_of(condition: Condition) -> Effect {
    use Condition::*;
    use Roll::{Attack, Attacked, Check, Save};
    let rule = |rules: Set<Rule>| Guarded::from(Modifier::Rule(rules));
    let exposed = || Guarded::from(Advantage(set!(Attacked)));
    let limp = || when(Fail(set!(Save)), Clause::Ability(set!(Ability::Str | Ability::Dex)));
    let needs = |sense| when(Fail(set!(Check)), Clause::Tick(Id::new(sense)));
    let (summary, modifiers) = match condition {
        Blinded => (
            "Attacks at disadvantage, is attacked with advantage, and fails checks that need sight.",
            vec![Disadvantage(set!(Attack)).into(), exposed(), needs("sight")],
        ),
        Charmed => ("Cannot harm the charmer, who has advantage on social checks with it.", vec![]),
        Deafened => ("Fails checks that need hearing.", vec![needs("hearing")]),
        Exhaustion => ("Has six levels, each adding to those below it.", vec![]),
        Frightened => (
            "Attacks and checks at disadvantage while it sees what it fears, and cannot go nearer.",
            vec![Disadvantage(set!(Attack | Check)).into()],
        ),
        Grappled => {
            ("Has a speed of 0 while the grappler can act.", vec![rule(set!(Rule::SpeedZero))])
        }
        Incapacitated => ("Takes no actions or reactions.", vec![rule(set!(Rule::Incapacitated))]),
        Invisible => (
            "Attacks with advantage and is attacked at disadvantage.",
            vec![Advantage(set!(Attack)).into(), Disadvantage(set!(Attacked)).into()],
        ),
        Paralyzed | Unconscious => (
            "Cannot act or move, fails STR and DEX saves, is attacked with advantage, and is \
             critically hit from within 5 feet.",
            vec![rule(set!(Rule::SpeedZero | Rule::Helpless)), limp(), exposed()],
        ),
        Petrified => (
            "Is stone: cannot act or move, fails STR and DEX saves, is attacked with advantage, \
             resists all damage, and is immune to poison.",
            vec![
                rule(set!(Rule::SpeedZero)),
                limp(),
                exposed(),
                Modifier::Resist(Set::all()).into(),
                Modifier::Immune(set!(DamageType::Poison)).into(),
            ],
        ),
        Poisoned => {
            ("Attacks and checks at disadvantage.", vec![Disadvantage(set!(Attack | Check)).into()])
        }
        Prone => (
            "Attacks at disadvantage. Is attacked with advantage from within 5 feet, and at \
             disadvantage from farther.",
            vec![
                Disadvantage(set!(Attack)).into(),
                when(Advantage(set!(Attacked)), Clause::Is(set!(Tag::Near))),
                when(Disadvantage(set!(Attacked)), Clause::IsNot(set!(Tag::Near))),
            ],
        ),
        Restrained => (
            "Has a speed of 0, attacks and makes DEX saves at disadvantage, and is attacked with advantage.",
            vec![
                rule(set!(Rule::SpeedZero)),
                Disadvantage(set!(Attack)).into(),
                exposed(),
                when(Disadvantage(set!(Save)), Clause::Ability(set!(Ability::Dex))),
            ],
        ),
        Stunned => (
            "Cannot act or move, fails STR and DEX saves, and is attacked with advantage.",
            vec![rule(set!(Rule::SpeedZero)), limp(), exposed()],
        ),
    };
    let conditions = match condition {
        Paralyzed | Petrified | Stunned | Unconscious => vec![Incapacitated],
        _ => vec![],
    };
    let name = Name::new_static(condition.label());
    Effect { name, summary: summary.to_owned(), conditions, modifiers, ..Effect::default() }
}

/// The rules of an exhaustion level, with those of the levels below it.
pub(crate) fn exhaustion_effect(level: u8) -> &'static Effect {
    static LEVELS: LazyLock<Vec<Effect>> = LazyLock::new(|| {
        let ladder = [
            ("disadvantage on ability checks", Some(Disadvantage(set!(Roll::Check)))),
            ("half speed", Some(Modifier::Rule(set!(Rule::SpeedHalved)))),
            (
                "disadvantage on attacks and saves",
                Some(Disadvantage(set!(Roll::Attack | Roll::Save))),
            ),
            ("half the hit point maximum", Some(Modifier::Rule(set!(Rule::MaxHpHalved)))),
            ("a speed of 0", Some(Modifier::Rule(set!(Rule::SpeedZero)))),
            ("death", None),
        ];
        let level = |level| Effect {
            name: format!("Exhaustion {level}").into(),
            summary: ladder[..level].iter().map(|rung| rung.0).collect::<Vec<_>>().join(", "),
            modifiers: ladder[..level]
                .iter()
                .filter_map(|rung| rung.1.clone())
                .map(Guarded::from)
                .collect(),
            ..Effect::default()
        };
        (0..=ladder.len()).map(level).collect()
    });
    &LEVELS[usize::from(level).min(LEVELS.len() - 1)]
}
