//! Dice that are rolled at a rest, and take the place of a d20.

use serde_json::{Value, json};

use super::amount::ladder;
use super::blanks::{Form, Input};

const MOST_FORETOLD: u8 = 6;

/// Each die is a chip that is named for its face, and whose action puts it on someone.
pub(super) fn write(form: &mut Form<'_>) -> Value {
    let typed = form.ask("dice", "How many d20s", "2, 3 from level 14", Input::Line);
    let counts: Vec<(u8, u8)> = form
        .sound(
            ladder(&typed)
                .map_err(|_| "takes numbers with their levels, as in \"2, 3 from level 14\""),
        )
        .unwrap_or_default();
    let fits = counts.iter().all(|(_, count)| (1..=MOST_FORETOLD).contains(count));
    let grows = counts.is_sorted_by_key(|(_, count)| *count);
    form.require(
        fits && grows && !counts.is_empty(),
        format!("is from 1 to {MOST_FORETOLD}, and never falls"),
    );
    let rest = form.pick(
        "rest",
        "Rolled anew after",
        &[("long-rest", "A long rest"), ("short-rest", "A short or long rest")],
    );
    let whose = form.pick(
        "whose",
        "They stand in for a roll of",
        &[("seen", "You, or anyone you can see"), ("anyone", "Anyone"), ("own", "You alone")],
    );
    form.unchecked.push("Giving a die out before the roll, and no more than one in a turn.");

    form.say("After {rest}, you roll d20s: {dice}. They replace any that are left.");
    form.say("Each is a button with its number. Tap it on any turn, and the target's next attack, save or check shows that number in place of a roll.");
    form.say("The target is {whose}.");

    let of_kind = |kind: &str| json!({ "choice": kind, "is": [kind] });
    let armed = json!({
        "name": "Foretold",
        "rolls": "tally",
        "once": true,
        "stacks": true,
        "ends-on": [rest],
        "modifiers": [{ "set-d20": "tally", "when": { "any": [{ "choice": "next-roll" }, of_kind("attack"), of_kind("save"), of_kind("check")] } }],
    });
    let is_seen =
        json!({ "any": [{ "other": { "source": true } }, { "other": { "seen": true } }] });
    let giving = json!({
        "summary": "The target's next d20 of the kind that you pick shows this number.",
        "cost": "free",
        "choices": ["next-roll", "attack", "save", "check"],
        "targets": (whose == "own").then_some("self"),
        "when": (whose == "seen").then_some(is_seen),
        "needs": (whose == "seen").then_some("a target in sight"),
        "steps": [{ "apply": armed }, { "do": "end" }],
    });
    let die = json!({ "name": form.name, "rolls": "1d20", "stacks": true, "ends-on": [rest], "actions": [giving] });
    let from_level = |nth| counts.iter().find(|(_, count)| *count >= nth).map(|(level, _)| *level);
    let dice = (1..=MOST_FORETOLD).filter_map(from_level).map(|level| {
        json!({ "apply": die, "when": (level > 1).then(|| json!({ "level-at-least": level })) })
    });
    json!({
        "actions": [{
            "summary": "Each rest rolls these by itself. Use it once to have dice before the first.",
            "cost": "free",
            "targets": "self",
            "uses": 1,
            "recovers": "never",
            "steps": dice.collect::<Vec<_>>(),
        }],
        "triggers": [{ "on": [rest], "steps": [{ "restore": { "pool": form.name, "amount": 1 } }, { "use": form.name }] }],
    })
}
