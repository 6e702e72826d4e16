//! A pool of dice, and the riders that spend them.

use rollwright_rules::words::{Ability, Condition, Id, Word};
use serde_json::{Value, json};

use super::amount::Amount;
use super::blanks::{Form, Options, Shape};
use super::frame::{both, swing_with};

const MOST_RIDERS: usize = 12;
const USUAL_RIDERS: [&str; 3] = ["prone", "frighten", "aim"];

/// Each rider's key, its name unless it is given one, and what it does.
const RIDERS: [(&str, &str, &str); 13] = [
    ("prone", "Knock Down", "On a hit: STR save, or prone"),
    ("frighten", "Unnerve", "On a hit: WIS save, or frightened"),
    ("push", "Drive Back", "On a hit: STR save, or pushed"),
    ("disarm", "Knock Loose", "On a hit: STR save, or drops something"),
    ("taunt", "Taunt", "On a hit: WIS save, or worse at hitting others"),
    ("expose", "Expose", "On a hit: an ally's next attack has advantage"),
    ("condition", "Afflict", "On a hit: another save or condition…"),
    ("damage", "Hit Harder", "On a hit: only the damage"),
    ("aim", "Steady Hand", "On a miss: add the die to the roll"),
    ("check", "Knack", "On a failed check: add the die"),
    ("counter", "Strike Back", "When missed in melee: attack as a reaction"),
    ("deflect", "Turn Aside", "When hit in melee: take less, as a reaction"),
    ("hearten", "Hearten", "As a bonus action: temporary hit points"),
];

const ENDS: Options<'_> = &[
    ("source-turn-end", "Until the end of your next turn"),
    ("source-turn-start", "Until the start of your next turn"),
    ("turn-end", "Until the end of its next turn"),
    ("saves", "1 minute, saving again each turn"),
];

/// What every rider reads.
struct Pool {
    die: Amount,
    /// The die as damage, if a hit adds it.
    damage: Amount,
    attacks: Value,
    spend: Value,
    /// Whether a rider on a hit is picked by a box before the roll, and not by a question after it.
    is_ticked: bool,
}

/// The parts of the feature, as its riders add to them.
#[derive(Default)]
struct Parts {
    names: Vec<Id>,
    ticks: Vec<Value>,
    triggers: Vec<Value>,
    actions: Vec<Value>,
}

pub(super) fn write(form: &mut Form<'_>) -> Value {
    let die =
        form.needed("die", "The die", "1d8, 1d10 from level 10, 1d12 from level 18", Shape::Roll);
    let attacks = form.attacks("Works with", "weapon");
    let abilities = Ability::ALL.iter().map(|it| (it.key(), it.label()));
    let abilities = [("str-or-dex", "STR or DEX, the higher")].into_iter().chain(abilities);
    let ability = form.select("ability", "The DC is set by", "str-or-dex", abilities);
    let (ability, other) =
        ability.split_once("-or-").map_or((&*ability, None), |(a, b)| (a, Some(b)));
    let adds = form.flag("adds", "A hit's rider adds the die to the damage", true);
    let damage = if adds { die.typed(form.damage_type()) } else { Amount::default() };
    let picked = form.pick(
        "picked",
        "A hit's rider is picked",
        &[("asked", "After the hit, by a question"), ("ticked", "Before the roll, by a box")],
    );
    form.say("Each rider spends one die: {die}. Saves are against 8 + proficiency + {ability}.");
    form.say("One rider can join a hit, and is picked {picked}. It works with {attacks}.");
    form.say_if(adds, "A hit's rider adds the die to the damage.");
    let uses = form.uses("4, 5 from level 7, 6 from level 15", "short rest");
    let pool = Pool { die, damage, attacks, spend: uses.spend, is_ticked: picked == "ticked" };

    let key = |number: usize| format!("rider-{number}");
    let usual = |number: usize| USUAL_RIDERS.get(number - 1).copied().unwrap_or_default();
    let is_set =
        |n: &usize| !form.values.get(&key(*n)).map_or(usual(*n), String::as_str).is_empty();
    let last = (1..=MOST_RIDERS).rfind(is_set).unwrap_or(0);
    let mut parts = Parts::default();
    for number in 1..=MOST_RIDERS.min(last + 1) {
        form.section(format!("Rider {number}"));
        let options = [("", "None")].into_iter().chain(RIDERS.map(|(key, _, does)| (key, does)));
        let does = form.select(&key(number), "What it does", usual(number), options);
        form.require(last > 0, "the pool needs a rider");
        let Some((does, usual_name, words)) = RIDERS.into_iter().find(|it| it.0 == does) else {
            continue;
        };
        form.require(
            adds || does != "damage",
            "does nothing, since the die is not added to the damage",
        );
        let name = form.line(&format!("{}-name", key(number)), "Its name", usual_name);
        let name = if name.is_empty() { usual_name.to_owned() } else { name };
        form.require(!parts.names.contains(&Id::new(&name)), "is the name of another rider");
        parts.names.push(Id::new(&name));
        form.automatic.push(format!("{name}. {}.", words.trim_end_matches('…')));
        pool.add(form, &mut parts, &key(number), does, &name);
    }
    parts.triggers.extend(pool.when_empty(&parts.ticks));
    json!({
        "ability": ability,
        "or-ability": other,
        "pools": uses.pools,
        "ticks": parts.ticks,
        "triggers": parts.triggers,
        "actions": parts.actions,
    })
}

impl Pool {
    fn add(&self, form: &mut Form<'_>, parts: &mut Parts, key: &str, does: &str, name: &str) {
        let (die, paid) = (&self.die, json!({ "name": name, "spend": self.spend }));
        let mut with_bonus = |default| {
            die.plus(&form.amount(
                &format!("{key}-{does}"),
                "Added to the die",
                default,
                Shape::Number,
            ))
        };
        let mending = |when: Value| json!({ "on": ["fails"], "ask": true, "when": both(&when, json!({ "within": die })), "steps": [{ "adjust": die }] });
        let trigger = match does {
            "aim" => mending(both(&self.attacks, json!({ "is": ["attack"] }))),
            "check" => mending(json!({ "is": ["check"] })),
            "counter" => {
                let chip = json!({ "modifiers": [self.damage.then(|it| json!({ "damage": it }))] });
                let swing = json!([{ "to-other": [{ "use": "melee-weapon" }] }]);
                let steps = swing_with(&format!("{name:.80} (attack)"), chip, swing);
                json!({ "on": ["missed"], "cost": "reaction", "when": { "is": ["melee"] }, "steps": steps })
            }
            "deflect" => json!({
                "on": ["taking-damage"],
                "cost": "reaction",
                "when": { "is": ["attack", "melee"] },
                "steps": [{ "reduce": with_bonus("dex") }],
            }),
            "hearten" => {
                let action =
                    json!({ "cost": "bonus action", "steps": [{ "temp-hp": with_bonus("cha") }] });
                return parts.actions.push(both(&paid, action));
            }
            _ => {
                let tick = self.is_ticked.then_some(name);
                let declared = |id| json!({ "name": id, "label": id, "assume": "when-it-pays" });
                parts.ticks.extend(tick.map(declared));
                json!({
                    "on": ["hitting"],
                    "ask": !self.is_ticked,
                    "exclusive": true,
                    "when": both(&self.attacks, json!({ "tick": tick })),
                    "steps": [
                        self.damage.then(|it| json!({ "extra-damage": it })),
                        on_a_hit(form, key, does, name).map(|step| json!({ "to-other": [step] })),
                    ],
                })
            }
        };
        parts.triggers.push(both(&paid, trigger));
    }

    /// A box can be ticked with no die left to pay for it, which the log then says.
    fn when_empty(&self, ticks: &[Value]) -> Option<Value> {
        let pool = self.spend.get("pool").filter(|_| !ticks.is_empty())?;
        let ticked: Vec<_> = ticks.iter().map(|it| json!({ "tick": it["name"] })).collect();
        Some(json!({
            "on": ["rolls"],
            "when": { "is": ["attack"], "any": ticked, "self": { "lacks-uses": pool } },
            "steps": [{ "note": "No die is left for the rider." }],
        }))
    }
}

/// What befalls the target, besides the damage.
fn on_a_hit(form: &mut Form<'_>, key: &str, does: &str, name: &str) -> Option<Value> {
    let save =
        |ability: &str, fail: Value| json!({ "save": { "ability": ability, "fail": [fail] } });
    let if_not_huge =
        |step| both(&step, json!({ "when": { "other": { "size-at-most": "large" } } }));
    let on_others = json!({ "other": { "source": false } });
    Some(match does {
        "prone" => if_not_huge(save("str", json!({ "apply": "prone" }))),
        "push" => if_not_huge(save("str", json!({ "note": "The target is pushed away." }))),
        "disarm" => save("str", json!({ "note": "The target drops one thing that it holds." })),
        "frighten" => save(
            "wis",
            json!({ "apply": { "conditions": ["frightened"], "until": "source-turn-end" } }),
        ),
        "taunt" => save(
            "wis",
            json!({ "apply": {
            "name": name,
            "until": "source-turn-end",
            "modifiers": [{ "disadvantage": ["attack"], "when": on_others }],
        } }),
        ),
        "expose" => json!({ "apply": {
            "name": name,
            "until": "source-turn-start",
            "once": true,
            "modifiers": [{ "advantage": ["attacked"], "when": on_others }],
        } }),
        "condition" => {
            let ability =
                form.word::<Ability>(&format!("{key}-save"), "Save", "con", Some("No save"));
            let conditions = Condition::ALL
                .iter()
                .filter(|it| ![Condition::Exhaustion, Condition::Prone].contains(it));
            let conditions = conditions.map(|it| (it.key(), it.label()));
            let condition =
                form.select(&format!("{key}-condition"), "Condition", "poisoned", conditions);
            let ends = form.pick(&format!("{key}-ends"), "It lasts", ENDS);
            form.say(&format!(
                "That condition is {{{key}-condition}}, and it lasts {{{key}-ends}}."
            ));
            form.say_if(ability.is_some(), &format!("A {{{key}-save}} save avoids it."));
            form.require(ends != "saves" || ability.is_some(), "there is no save to repeat");
            let chip = match ends.as_str() {
                "saves" => {
                    json!({ "conditions": [condition], "lasts": "1 minute", "repeat-save": ["turn-end"] })
                }
                until => json!({ "conditions": [condition], "until": until }),
            };
            let step = json!({ "apply": chip });
            match ability {
                Some(ability) => save(ability.key(), step),
                None => step,
            }
        }
        _ => return None,
    })
}
