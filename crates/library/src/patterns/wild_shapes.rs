//! Stronger forms for a use of Wild Shape.

use rollwright_rules::words::{Challenge, CreatureType, Word};
use serde_json::{Map, Value, json};

use super::amount::{Amount, ladder};
use super::blanks::{Form, Input, Shape};
use super::frame::{COSTS, both};

pub(super) fn write(form: &mut Form<'_>) -> Value {
    let ratings =
        "1, 2 from level 6, 3 from level 9, 4 from level 12, 5 from level 15, 6 from level 18";
    let typed = form.ask("challenge", "Highest challenge rating", ratings, Input::Line);
    let ratings: Vec<(u8, Challenge)> = form.sound(ladder(&typed)).unwrap_or_default();
    form.require(!ratings.is_empty(), "is needed");
    let eighths: Map<_, _> =
        ratings.iter().map(|(level, it)| (level.to_string(), json!(it.eighths()))).collect();
    let kind = form.word::<CreatureType>("type", "Type of creature", "beast", None);
    let cost = form.pick("cost", "It takes", &COSTS[..2]);
    let spends = form.pick("spends", "Uses of Wild Shape", &[("1", "One"), ("2", "Two")]);
    let rules =
        [("2014", "2014: the form's hit points"), ("2024", "2024: your own, and temporary ones")];
    let is_revised =
        form.select("rules", "Hit points", form.shelves.edition().key(), rules) == "2024";
    let temp_hp = match is_revised {
        true => form.amount("temp-hp", "Temporary hit points", "3 * level", Shape::Roll),
        false => Amount::default(),
    };
    let moves_freely = form.flag("any-speed", "Forms can swim and fly at any level", false);

    form.section("In a form");
    let ac = form.amount("ac", "AC, if that is higher", "", Shape::Number);
    form.hint("The form's, or 13 + wis");
    let damage = form.amount("damage", "Added to each hit", "", Shape::Damage);
    let levels = (1..=20).map(|level| (level.to_string(), format!("From level {level}")));
    let never = [(String::new(), "Never".to_owned())].into_iter();
    let magical =
        form.select("magical", "Attacks are magical", "", never.chain(levels)).parse::<u8>().ok();
    let heals = form.amount("heals", "Healing for each level of a slot", "", Shape::Roll);
    form.hint("None, or 1d8");
    form.require(heals.stats().next().is_none(), "takes only dice and numbers");
    form.say("A second button turns you into a creature of the {type} type, up to challenge {challenge}. It takes {cost}, and spends {spends} of your uses of Wild Shape.");
    form.say_if(!moves_freely, "Swimming and flying open at the class's own levels.");
    form.say_if(!temp_hp.is_empty(), "You gain {temp-hp} temporary hit points.");
    form.say_if(!ac.is_empty(), "Your AC in the form is {ac}, if that is higher.");
    form.say_if(!damage.is_empty(), "Its hits deal {damage} more damage.");
    form.say_if(magical.is_some(), "Its attacks are magical {magical}.");
    form.say_if(
        !heals.is_empty(),
        "As a bonus action, a slot heals you {heals} for each of its levels.",
    );
    form.unchecked.push("Which creatures the druid has seen or learned.");

    let chip = json!({
        "aliases": ["Wild Shape", "Beast Form"],
        "while": { "self": { "lacks": [if is_revised { "incapacitated" } else { "unconscious" }] } },
        "modifiers": [
            ac.then(|it| json!({ "base-ac": it })),
            damage.then(|it| json!({ "damage": it })),
            magical.map(|level| json!({ "attack-is": ["magical"], "when": { "level-at-least": level } })),
        ],
        "actions": [heals.then(|it| json!({
            "name": form.part("heal"),
            "cost": "bonus action",
            "spend": {},
            "targets": "self",
            "steps": [{ "heal": it.per_slot() }],
        }))],
    });
    // The levels between which the class's own limits hold.
    let stages: &[(u8, u8, &[&str])] = match (moves_freely, is_revised) {
        (true, _) => &[(1, 18, &[]), (18, 21, &[])],
        (_, true) => &[(1, 8, &["fly"]), (8, 18, &[]), (18, 21, &[])],
        _ => &[(1, 4, &["fly", "swim"]), (4, 8, &["fly"]), (8, 18, &[]), (18, 21, &[])],
    };
    let transforms = stages.iter().map(|&(from, below, without)| json!({
        "when": { "level-at-least": (from > 1).then_some(from), "not": (below <= 20).then(|| json!({ "level-at-least": below })) },
        "transform": {
            "type": [kind],
            "eighths": eighths,
            "without": without,
            "hours": "level / 2",
            "keeps-mind": true,
            "keeps-spells": from >= 18,
            "keeps-hp": is_revised,
            "keeps-type": is_revised,
        },
    }));
    // The temporary hit points come before the chip, so that they do not end with it.
    let opening = json!([temp_hp.then(|it| json!({ "temp-hp": it })), { "apply": chip }]);
    // The class's own uses, for a paper sheet and for the 2014 druid whose uses have no limit.
    let pool = match is_revised {
        true => json!({ "uses": 2, "recovers": "one per short rest" }),
        false => json!({ "uses": { "1": 2, "20": 99 }, "recovers": "short rest" }),
    };
    json!({
        "class": "druid",
        "pools": [both(&pool, json!({ "name": "Wild Shape" }))],
        "actions": [{
            "summary": "Takes a stronger form, for Wild Shape.",
            "cost": cost,
            "spend": { "pool": "wild-shape", "amount": spends.parse::<u8>().ok() },
            "targets": "self",
            "magical": true,
            "steps": both(&opening, transforms.collect()),
        }],
    })
}
