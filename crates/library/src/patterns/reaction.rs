//! An answer to damage or to a roll, as a feature or a spell.

use rollwright_rules::words::DamageType;
use serde_json::{Value, json};

use super::blanks::{Form, Options, Shape};
use super::frame::both;

const ANSWERS: Options<'_> = &[
    ("halve", "Halves damage to you"),
    ("reduce", "Takes an amount off damage to you"),
    ("ac", "Adds to your AC against a hit"),
    ("add", "Adds to your failed roll"),
    ("add-ally", "Adds to an ally's failed save or check"),
    ("subtract", "Takes from a foe's attack or check"),
    ("reroll", "Rerolls your failed roll"),
    ("reroll-ally", "Rerolls an ally's failed save or check"),
    ("reroll-hit", "Has an attack that hits you rerolled"),
    ("reroll-foe", "Has a foe's attack or check rerolled"),
    ("hinder", "Gives an attack on you disadvantage"),
    ("hinder-ally", "Gives an attack on an ally disadvantage"),
];

const ROLLS: Options<'_> = &[
    ("any", "Any of them"),
    ("attack", "Attack rolls"),
    ("save", "Saving throws"),
    ("check", "Ability checks"),
];

pub(super) fn write(form: &mut Form<'_>) -> Value {
    let does = form.pick("does", "It", ANSWERS);
    let (moment, mut when) = match does.as_str() {
        "halve" | "reduce" => ("taking-damage", damage_taken(form)),
        "ac" | "reroll-hit" => ("hit", json!({})),
        "add" | "reroll" => ("fails", rolls(form, "rolls", "")),
        "add-ally" | "reroll-ally" => ("ally-fails", rolls(form, "ally-rolls", "attack")),
        "subtract" | "reroll-foe" => ("sees-success", rolls(form, "foe-rolls", "save")),
        "hinder" => ("targeted", json!({ "is": ["attack"] })),
        _ => ("sees-attack", json!({})),
    };
    let step = match does.as_str() {
        "halve" => json!({ "do": "halve" }),
        "hinder" | "hinder-ally" => json!({ "do": "hinder" }),
        "reduce" => json!({ "reduce": form.needed("amount", "By", "1d6", Shape::Roll) }),
        "ac" | "add" | "add-ally" | "subtract" => {
            let amount = form.needed("amount", "By", "1d6", Shape::Roll);
            form.require_unsigned(&amount);
            when["within"] = json!(amount);
            json!({ "adjust": if does.starts_with("add") { amount } else { amount.negated() } })
        }
        _ => json!({ "do": "reroll" }),
    };
    if ["ally-fails", "sees-success", "sees-attack"].contains(&moment) {
        form.unchecked.push("Whether the other is in range. Say no to the offer if it is not.");
    }
    if form.flag("sight", "Only if you can see the other", false) {
        when["other"] = json!({ "seen": true });
    }
    form.say(
        "It {does}. You are asked whenever it could matter, unless you set it to always or never.",
    );
    form.say_if(!when["within"].is_null() || does == "reduce", "The amount is {amount}.");
    form.say_if(moment == "taking-damage", "It answers damage from {from}.");
    form.say_if(!when["damage"].is_null(), "Only for these types: {types}.");
    form.say_if(
        ["fails", "ally-fails", "sees-success"].contains(&moment),
        "Which rolls: {rolls}{ally-rolls}{foe-rolls}.",
    );
    let answer = json!({ "on": [moment], "when": when, "steps": [step] });
    if form.is_spell() {
        return both(&answer, json!({ "time": "reaction", "range": "Self" }));
    }
    let cost = form.pick("cost", "It takes", &[("reaction", "Your reaction"), ("free", "Nothing")]);
    form.say("It takes {cost}.");
    let uses = form.uses("prof", "long rest");
    let price = json!({ "ask": cost == "free", "cost": cost, "spend": uses.spend });
    json!({ "pools": uses.pools, "triggers": [both(&answer, price)] })
}

/// The guard on which d20 tests it answers, of all `but` one kind.
fn rolls(form: &mut Form<'_>, key: &str, but: &str) -> Value {
    let kind =
        form.select(key, "Which rolls", "any", ROLLS.iter().copied().filter(|it| it.0 != but));
    json!({ "is": (kind != "any").then_some([kind]) })
}

fn damage_taken(form: &mut Form<'_>) -> Value {
    let from = form.pick(
        "from",
        "The damage is from",
        &[
            ("any", "Anything"),
            ("attack", "An attack"),
            ("melee", "A melee attack"),
            ("ranged", "A ranged attack"),
            ("spell", "A spell"),
        ],
    );
    let typed = form.line("types", "And has one of these types", "Any, or fire, cold");
    let types = typed.split([',', ' ']).filter(|it| !["", "or", "and"].contains(it));
    let types = form.sound(types.map(str::parse).collect::<Result<Vec<DamageType>, _>>());
    let types = types.filter(|it| !it.is_empty());
    if types.is_some() {
        form.unchecked
            .push("Damage of several types at once is lessened as a whole, if one of them fits.");
    }
    json!({ "is": (from != "any").then_some([from]), "damage": types })
}
