//! A mark on one creature, as a feature or a spell.

use rollwright_rules::words::{Ability, Word};
use serde_json::{Value, json};

use super::blanks::{Form, Shape};
use super::frame::{COSTS, DURATIONS, both};

pub(super) fn write(form: &mut Form<'_>) -> Value {
    let damage = form.amount("damage", "Added to your hits on it", "prof", Shape::Damage);
    let damage = damage.typed(form.damage_type());
    let attacks = form.attacks("Works with", "any");
    let once = form.flag("once-per-turn", "Only one hit in a turn", false);
    let crit_on = form.pick(
        "crit-on",
        "Your hits on it are critical on",
        &[("20", "20"), ("19", "19 or 20"), ("18", "18 to 20")],
    );
    let advantage = form.flag("advantage", "You have advantage against it", false);
    let hinders = form.pick(
        "hinders",
        "It has disadvantage on",
        &[
            ("nothing", "Nothing"),
            ("checks", "Checks with an ability that you pick"),
            ("others", "Attacks on anyone but you"),
            ("you", "Attacks on you"),
        ],
    );
    let heals = form.amount("heals", "Hit points for you when it dies", "", Shape::Roll);
    form.hint("None, or level + mod");
    form.require_portable(&heals);

    form.section("Marking");
    let cost = form.pick("cost", "It takes", if form.is_spell() { &COSTS[..2] } else { COSTS });
    let duration = form.pick("duration", "It lasts", DURATIONS);
    let concentration = form.flag("concentration", "Concentration", form.is_spell());
    let moves = form.flag("moves", "A bonus action moves it once its bearer drops", false);
    form.say("You mark one creature. That takes {cost}, and lasts {duration}.");
    form.say_if(concentration, "You concentrate on it.");
    form.say_if(
        !damage.is_empty(),
        "Your hits on it deal {damage} more {damage-type} damage. It works with {attacks}.",
    );
    form.say_if(once && !damage.is_empty(), "That damage joins one hit in a turn.");
    form.say_if(crit_on != "20", "Your hits on it are critical on {crit-on}.");
    form.say_if(advantage, "You have advantage against it.");
    form.say_if(hinders != "nothing", "It has disadvantage on {hinders}.");
    form.say_if(!heals.is_empty(), "When it dies, you regain {heals} hit points.");
    form.say_if(moves, "Once it drops, a bonus action moves the mark.");
    let uses = form.uses("1", "short rest");
    form.unchecked.push("Whether the target is in range.");

    let on_marked = json!({ "other": { "has-mine": [form.name] } });
    let when = both(&attacks, on_marked);
    let modifiers = json!([
        damage.then(|it| json!({ "damage": it, "when": when })),
        crit_on
            .parse::<u8>()
            .ok()
            .filter(|it| *it < 20)
            .map(|it| json!({ "crit-on": it, "when": when })),
        advantage.then(|| json!({ "advantage": ["attack"], "when": when })),
    ]);
    let hindrance = match hinders.as_str() {
        "checks" => json!({ "disadvantage": ["check"], "when": { "chosen": true } }),
        "nothing" => Value::Null,
        whom => {
            json!({ "disadvantage": ["attack"], "when": { "other": { "source": whom == "you" } } })
        }
    };
    let mark = json!({ "apply": {
        "name": form.name,
        "stacks": true,
        "room": 1,
        "moves": true,
        "modifiers": [hindrance],
        "triggers": [heals.then(|it| json!({ "on": ["dies"], "steps": [{ "to-source": [{ "heal": it }] }] }))],
    } });
    let moving = json!({
        "name": form.part("move"),
        "cost": "bonus action",
        "when": { "not": { "anyone": { "has-mine": [form.name], "down": false } } },
        "needs": "its last bearer to have dropped",
        "steps": [mark],
    });
    // A spell has no feature to hold what its caster gains, so a chip does.
    let own_chip = (moves || form.is_spell()).then(|| {
        json!({ "to-self": [{ "apply": {
        "name": form.part("held"),
        "once-per-turn": once && form.is_spell(),
        "modifiers": form.is_spell().then_some(&modifiers),
        "actions": [moves.then_some(moving)],
    } }] })
    });
    let abilities: Vec<_> = Ability::ALL.iter().map(|it| it.key()).collect();
    let casting = json!({
        "duration": duration,
        "concentration": concentration,
        "choices": (hinders == "checks").then_some(abilities),
        "steps": [mark, own_chip],
    });
    match form.is_spell() {
        true => both(&casting, json!({ "time": cost, "range": "60 feet" })),
        false => json!({
            "pools": uses.pools,
            "once-per-turn": once,
            "modifiers": modifiers,
            "actions": [both(&casting, json!({ "cost": cost, "spend": uses.spend }))],
        }),
    }
}
