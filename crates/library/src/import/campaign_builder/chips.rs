//! What a chip does: its condition, its `mods` and its `rider`.

use rollwright_rules::content::{
    Action, Bonus, Boundary, Clause, Effect, EffectRef, Formula, Guarded, Modifier, Moment, Node,
    Roll, Rule, Shelves, Spell, Step, Term, Traits, When,
};
use rollwright_rules::limits;
use rollwright_rules::words::{Condition, Id, Set};

use crate::import::json::Json;
use crate::import::pattern::{self, build, number};

/// The effect of a chip called `name`, or `None` if nothing in the record gives it rules.
pub(super) fn effect(name: &str, record: Json<'_>, shelves: Shelves<'_>) -> Option<Effect> {
    let mods = record.at("mods");
    let mut effect =
        build!(Effect { once: mods.at("once").is_true() || record.at("rider.once").is_true() });
    match pattern::word::<Condition>(name) {
        Some(condition) => effect.conditions.push(condition),
        None => effect.name = pattern::name(name),
    }
    let amount = |key| mods.at(key).within(-1000, 1000).filter(|amount| *amount != 0);
    let slant = |key, roll: Roll| match mods.at(key).lower().as_str() {
        "advantage" => Some(Modifier::Advantage(roll.into())),
        "disadvantage" => Some(Modifier::Disadvantage(roll.into())),
        _ => None,
    };
    let blocked: Vec<Id> = mods
        .at("blocks")
        .items()
        .map(|it| Id::new(&it.text()))
        .filter(|it| shelves.get::<Spell>(it).is_some())
        .collect();
    let immune: Set<Condition> = mods.at("immune").set();
    let plain = [
        amount("ac").map(|bonus: i32| Modifier::Ac(bonus.into())),
        amount("acBase")
            .and_then(|base| format!("{base} + dex").parse().ok())
            .map(Modifier::BaseAc),
        amount("acMin").map(Modifier::MinAc),
        amount("maxHP").map(|raise| Modifier::MaxHp(raise.into())),
        (!blocked.is_empty()).then_some(Modifier::Blocks(blocked)),
        (!immune.is_empty()).then_some(Modifier::ImmuneTo(immune)),
        slant("attacks", Roll::Attack),
        mods.at("extraAction").is_true().then(|| Modifier::Rule(Rule::ExtraSwing.into())),
        rider(record.at("rider")),
    ];
    effect.modifiers.extend(plain.into_iter().flatten().map(Guarded::from));

    let abilities: Set<_> = mods.at("saveAdvantage").set();
    if !abilities.is_empty() {
        effect.modifiers.push(Guarded {
            what: Modifier::Advantage(Roll::Save.into()),
            when: Clause::Ability(abilities).into(),
        });
    }
    if let Some(what) = slant("attacksAgainst", Roll::Attacked) {
        let types: Set<_> = mods.at("attackerTypes").set();
        let when = if types.is_empty() {
            When::default()
        } else {
            Clause::Other(Box::new(build!(Traits { types }))).into()
        };
        effect.modifiers.push(Guarded { what, when });
    }
    // A spell only says that there are temporary hit points, and its chip says how many.
    let each_turn = amount("tempHPEachTurn").map(Formula::from);
    let stamped_later = mods.at("tempHPEachTurn").is_true() || record.at("tempEachTurn").is_true();
    if let Some(amount) = each_turn.or_else(|| "mod".parse().ok().filter(|_| stamped_later)) {
        effect.triggers.push(build!(Action {
            on: Moment::TurnStart.into(),
            steps: vec![Step::TempHp(amount).into()]
        }));
    }
    if mods.at("extraAction").is_true() {
        effect.triggers.push(build!(Action {
            on: Moment::Ends.into(),
            steps: vec![Step::Apply(lethargy().into()).into()]
        }));
    }
    if Id::new(name).as_str() == "lethargic" {
        return Some(lethargy());
    }
    (!effect.conditions.is_empty() || !effect.modifiers.is_empty() || !effect.triggers.is_empty())
        .then_some(effect)
}

fn lethargy() -> Effect {
    let modifiers = vec![Modifier::Rule(Rule::LosesTurn.into()).into()];
    build!(Effect { name: "Lethargic".into(), until: Some(Boundary::TurnEnd), modifiers })
}

/// Dice on later rolls: `{ rolls: ["attack", "save"], dice: 1, die: "d4", flat: 0 }`.
fn rider(rider: Json<'_>) -> Option<Modifier> {
    let to: Set<Roll> = rider.at("rolls").set();
    let sides = number(&rider.at("die").or(rider.at("sides")).text())
        .filter(|sides| (1..=limits::SIDES).contains(sides));
    let dice = Term::new(
        rider.at("dice").or(rider.at("count")).within(-100, 100).unwrap_or(0),
        sides.unwrap_or(4),
        None,
    );
    let flat = Term::new(rider.at("flat").within(-100, 100).unwrap_or(0), 0, None);
    let amount: Formula = [dice, flat].into_iter().filter(|term| term.count != 0).collect();
    (!to.is_empty() && !amount.is_empty()).then(|| Modifier::Bonus(build!(Bonus { to, amount })))
}

/// The first chip that the library's spell leaves under this name.
pub(super) fn of_spell(spell: &Spell, name: &str) -> Option<Effect> {
    let mut found = None;
    let mut visit = |node: Node<'_>| {
        if let Node::Step(Guarded { what: Step::Apply(EffectRef::Inline(chip)), .. }) = node
            && Id::new(name).is_of(&chip.chip_name(&spell.name))
        {
            found.get_or_insert_with(|| Effect::clone(chip));
        }
    };
    spell.steps.iter().for_each(|step| Node::Step(step).walk(&mut visit));
    found
}
