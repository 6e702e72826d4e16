//! Patterns that change a weapon attack, or give one more.

use rollwright_rules::content::Formula;
use rollwright_rules::words::{Ability, DamageType};
use serde_json::{Value, json};

use super::amount::Amount;
use super::blanks::{Form, Shape};
use super::frame::{both, swing_with};

pub(super) fn power_attack(form: &mut Form<'_>) -> Value {
    let attacks = form.attacks("Works with", "heavy-melee");
    let penalty = form.amount("penalty", "Taken off the attack roll", "5", Shape::Roll);
    form.hint("Nothing, so it is always on");
    form.require_unsigned(&penalty);
    let damage = form.needed("damage", "Added to the damage", "10", Shape::Damage);
    let damage = damage.typed(form.damage_type());
    let trained = form.flag("trained", "Only if proficient with the weapon", true);
    form.say(match penalty.is_empty() {
true => "Your hits deal {damage} more {damage-type} damage. It works with {attacks}.",
false => "Tick its box to take {penalty} off an attack roll, and deal {damage} more {damage-type} damage on a hit. It works with {attacks}.",
});
    let tick = penalty.then(|_| form.id());
    let when = both(&attacks, json!({ "is": trained.then_some(["trained"]), "tick": tick }));
    json!({
        "ticks": [tick.map(|id| json!({ "name": id, "label": form.name, "assume": "when-it-pays" }))],
        "modifiers": [
            penalty.then(|it| json!({ "bonus": { "to": ["attack"], "amount": it.negated() }, "when": when })),
            { "damage": damage, "when": when },
        ],
    })
}

pub(super) fn attack_ability(form: &mut Form<'_>) -> Value {
    let ability = form.word::<Ability>("ability", "Attack and damage use", "cha", None);
    let attacks = form.attacks("Works with", "one-handed");
    let trained = form.flag("trained", "Only if proficient with the weapon", true);
    let is_bound = form.flag("bound", "Only one weapon at a time", false);
    let magical = form.flag("magical", "Those attacks are magical", false);
    let when = both(&attacks, json!({ "is": trained.then_some(["trained"]) }));
    form.say(
        "You attack and deal damage with {ability} where that is better. It works with {attacks}.",
    );
    form.say_if(is_bound, "It is on the weapon in hand, until its button binds it to one.");
    form.say_if(magical, "Those attacks are magical.");
    let binding = json!({ "targets": "self", "cost": "1 minute", "steps": [
        { "remove": [form.id()] },
        { "apply": { "weapon": {}, "lasts": "until ended" } },
    ] });
    json!({
        "ability": ability,
        "weapon": is_bound.then(|| json!({})),
        "modifiers": [{ "wield": { "ability": ability, "magical": magical }, "when": when }],
        "actions": [is_bound.then_some(binding)],
    })
}

pub(super) fn bonus_attack(form: &mut Form<'_>) -> Value {
    let after = form.pick(
        "after",
        "It follows",
        &[
            ("attack", "The Attack action"),
            ("critical", "A critical hit or a kill"),
            ("cantrip", "A cantrip"),
            ("spell", "Any spell"),
            ("nothing", "Nothing: any turn will do"),
        ],
    );
    let attacks = match after.as_str() {
        "attack" | "critical" => form.attacks("Which was made with", "weapon"),
        _ => json!({}),
    };
    let weapon = form.pick(
        "with",
        "The extra attack uses",
        &[
            ("weapon", "The weapon in hand"),
            ("ranged-weapon", "The ranged weapon"),
            ("unarmed-strike", "An unarmed strike"),
        ],
    );
    let die = form.amount("die", "Its damage die", "", Shape::Roll);
    form.hint("The weapon's, or 1d4");
    let is_die = |(_, it): &(u8, Formula)| it.has_dice() && it.all_terms().count() == 1;
    form.require(die.0.iter().all(is_die), "is dice alone, such as 1d4");
    let kind = form.damage_type();
    form.say("As a bonus action, you make one attack with {with}.");
    form.say_if(after != "nothing", "Its button opens after {after}, for the rest of your turn.");
    form.say_if(after == "attack" || after == "critical", "What opens it: {attacks}.");
    form.say_if(!die.is_empty(), "It rolls {die} in place of the weapon's die.");
    form.say_if(kind.is_some(), "It deals {damage-type} damage.");
    let uses = form.uses("", "long rest");

    // What opens the attack leaves a chip for the rest of the turn.
    let ready = form.part("ready");
    let opening = |on: &str, when: Value| {
        let when = both(&when, json!({ "is": ["own-turn"], "self": { "lacks": [ready] } }));
        json!({ "on": [on], "when": when, "steps": [{ "apply": { "name": ready, "until": "this-turn" } }] })
    };
    let (triggers, needs) = match after.as_str() {
        "attack" => (
            vec![opening("attacks", both(&attacks, json!({ "self": { "attacked": true } })))],
            "an Attack action with the right weapon on this turn",
        ),
        "critical" => (
            vec![
                opening("attacks", both(&attacks, json!({ "is": ["critical"] }))),
                opening(
                    "attacks",
                    both(&attacks, json!({ "is": ["hurt"], "other": { "down": true } })),
                ),
            ],
            "a critical hit or a kill on this turn",
        ),
        "cantrip" => {
            (vec![opening("casts", json!({ "is": ["cantrip"] }))], "a cantrip on this turn")
        }
        "spell" => (vec![opening("casts", json!({}))], "a spell on this turn"),
        _ => (Vec::new(), ""),
    };
    let mut steps = json!([{ "use": weapon }]);
    if !die.is_empty() || kind.is_some() {
        let wield =
            json!({ "die": die, "type": kind, "forced": !die.is_empty(), "keeps-ability": true });
        steps =
            swing_with(&form.part("attack"), json!({ "modifiers": [{ "wield": wield }] }), steps);
    }
    let when = (!triggers.is_empty()).then(|| json!({ "self": { "has": [ready] } }));
    json!({
        "pools": uses.pools,
        "triggers": triggers,
        "actions": [{ "cost": "bonus action", "spend": uses.spend, "when": when, "needs": needs, "steps": steps }],
    })
}

pub(super) fn weapon_cantrip(form: &mut Form<'_>) -> Value {
    let weapon = form.pick(
        "with",
        "The attack uses",
        &[
            ("melee-weapon", "The melee weapon in hand"),
            ("ranged-weapon", "The ranged weapon"),
            ("weapon", "Whichever is in hand"),
        ],
    );
    let growing = "1d8 from level 5, 2d8 from level 11, 3d8 from level 17";
    let damage = form.amount("damage", "Added to the hit", growing, Shape::Damage);
    let kind = form.word::<DamageType>("damage-type", "Damage type", "thunder", None);
    let casts = form.flag("casting-ability", "Attack with the spellcasting ability", false);
    let rider = form.pick(
        "rider",
        "After a hit",
        &[
            ("moves", "The target is hurt if it moves"),
            ("leaps", "Damage leaps to a second creature"),
            ("nothing", "Nothing more"),
        ],
    );
    form.say("Casting it makes one attack with {with}.");
    form.say_if(casts, "The attack and its damage use your spellcasting ability.");
    form.say_if(!damage.is_empty(), "A hit deals more {damage-type} damage: {damage}.");
    let trigger = match rider.as_str() {
        "moves" => {
            let damage = form.needed("moves", "Damage if it moves", "1d8 * tier", Shape::Damage);
            form.require_portable(&damage);
            form.say("Until your next turn, one tap deals {moves} {damage-type} damage to a target that was hit and then moves.");
            form.unchecked.push("Whether the target moves. Its turn prompts for the damage.");
            Some(hurts_if_it_moves(form, &damage.typed(kind)))
        }
        "leaps" => {
            let growing =
                "mod, 1d8 + mod from level 5, 2d8 + mod from level 11, 3d8 + mod from level 17";
            let damage = form.needed("leaps", "Damage to the second", growing, Shape::Damage);
            form.say("After a hit, you are prompted to deal {damage-type} damage to a second creature: {leaps}.");
            form.unchecked.push("Whether the second creature is near enough.");
            Some(leaps_on(form, &damage.typed(kind)))
        }
        _ => None,
    };
    let chip = json!({
        "modifiers": [
            casts.then(|| json!({ "wield": { "forced": true } })),
            damage.then(|it| json!({ "damage": it.typed(kind), "when": { "level-at-least": it.later_start() } })),
        ],
        "triggers": [trigger],
    });
    let steps = swing_with(&form.part("attack"), chip, json!([{ "use": weapon }]));
    json!({ "level": 0, "range": "Self", "steps": steps })
}

fn hurts_if_it_moves(form: &Form<'_>, damage: &Amount) -> Value {
    let moved = json!({
        "name": form.part("it moves"),
        "due": "own-turn",
        "targets": "self",
        "steps": [{ "damage": damage }, { "do": "end" }],
    });
    let chip = json!({ "name": form.name, "until": "source-turn-start", "actions": [moved] });
    json!({ "name": form.part("if it moves"), "on": ["has-hit"], "steps": [{ "to-other": [{ "apply": chip }] }] })
}

/// It answers `hitting`, since the leap follows a killing blow too.
fn leaps_on(form: &Form<'_>, damage: &Amount) -> Value {
    let name = form.part("leap");
    let leap = json!({ "name": name, "cost": "free", "due": "own-turn", "steps": [{ "damage": damage }, { "do": "end" }] });
    let chip = json!({ "name": name, "until": "this-turn", "actions": [leap] });
    json!({ "name": name, "on": ["hitting"], "steps": [{ "apply": chip }] })
}

pub(super) fn first_round(form: &mut Form<'_>) -> Value {
    let swings = form.flag("extra-attack", "One more attack with the Attack action", true);
    let damage = form.amount("damage", "Extra damage", "1d8", Shape::Damage);
    let damage = damage.typed(form.damage_type());
    let on = form.pick(
        "damage-on",
        "That damage joins",
        &[
            ("extra", "The extra attack"),
            ("once", "One hit in the turn"),
            ("every", "Every hit"),
            ("unready", "One hit on a foe that has not acted"),
        ],
    );
    let is_on_extra = on == "extra" && !damage.is_empty();
    form.require(swings || !is_on_extra, "there is no extra attack for it to join");
    let advantage = form.flag("advantage", "Advantage on foes that have not acted", false);
    let critical = form.flag("critical", "Hits on the surprised are critical", false);
    if critical {
        form.unchecked.push("Who is surprised under the 2024 rules, where it leaves no chip. Tick the box on the attack.");
    }
    let speed = form.amount("speed", "Extra feet on the first turn", "", Shape::Number);
    let initiative = form.amount("initiative", "Added to initiative", "", Shape::Roll);

    form.say_if(
        swings,
        "After the Attack action in the first round, a button makes one more attack.",
    );
    form.say_if(
        !damage.is_empty(),
        "In the first round, {damage} {damage-type} damage joins {damage-on}.",
    );
    form.say_if(advantage, "You have advantage on foes that have not had a turn.");
    form.say_if(critical, "Your hits on the surprised are critical.");
    form.say_if(!speed.is_empty(), "You are {speed} feet faster on your first turn.");
    form.say_if(!initiative.is_empty(), "You add {initiative} to initiative.");
    form.require(!form.automatic.is_empty(), "nothing here is switched on");

    let (first, unready) =
        (json!({ "is": ["first-round"] }), json!({ "other": { "has-acted": false } }));
    let joins = if on == "unready" { both(&first, unready.clone()) } else { first.clone() };
    let surprised =
        json!({ "any": [{ "other": { "has": ["surprised"] } }, { "tick": "surprise" }] });
    let mut steps = json!([
        { "use": "weapon", "when": { "choice": "main-hand" } },
        { "use": "ranged-weapon", "when": { "choice": "ranged" } },
    ]);
    if is_on_extra {
        steps =
            swing_with(&form.part("attack"), json!({ "modifiers": [{ "damage": damage }] }), steps);
    }
    let extra_attack = json!({
        "cost": "free",
        "once-per-turn": true,
        "when": { "is": ["first-round", "own-turn"], "self": { "attacked": true } },
        "needs": "the Attack action, in the first round",
        "choices": ["main-hand", "ranged"],
        "steps": steps,
    });
    json!({
        "once-per-turn": on == "once" || on == "unready",
        "ticks": [critical.then(|| json!({ "name": "surprise", "label": "The target is surprised" }))],
        "modifiers": [
            damage.then(|it| json!({ "damage": it, "when": joins })).filter(|_| !is_on_extra),
            advantage.then(|| json!({ "advantage": ["attack"], "when": both(&first, unready) })),
            critical.then(|| json!({ "critical": ["attack"], "when": surprised })),
            initiative.then(|it| json!({ "bonus": { "to": ["check"], "amount": it }, "when": { "is": ["initiative"] } })),
        ],
        "triggers": [speed.then(|it| json!({ "on": ["fight-start"], "steps": [
            { "apply": { "name": form.part("speed"), "until": "turn-end", "modifiers": [{ "speed": it }] } },
        ] }))],
        "actions": [swings.then_some(extra_attack)],
    })
}
