//! Patterns that widen what a class gives: its wild shapes, and its spells.

use rollwright_rules::content::{Class, Entry, Kind};
use rollwright_rules::stored::ToJson;
use rollwright_rules::words::{Ability, Challenge, CreatureType, Id, Word};
use serde_json::{Map, Value, json};

use super::amount::{Amount, ladder};
use super::blanks::{Form, Input, Shape};
use super::frame::{COSTS, both};

/// The features of a subclass that its pattern writes. Any others are kept.
const LIST: &str = "Subclass Spell List";
const GRANTED: &str = "Subclass Spells";

pub(super) fn wild_shapes(form: &mut Form<'_>) -> Value {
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

pub(super) fn subclass_spells(form: &mut Form<'_>) -> Value {
    let old = match form.base {
        Some(Entry::Subclass(old)) => Some(old),
        _ => None,
    };
    let usual = old.map(|it| it.class.as_str()).filter(|it| !it.is_empty()).unwrap_or("fighter");
    let id = form.class("class", "A subclass of", usual, "Pick one").unwrap_or_default();
    let class = form.shelves.get::<Class>(&Id::new(&id));
    form.require(class.is_some(), "is needed");
    let (level, casts) = class.map_or((1, false), |it| (it.subclass_level, it.casting.is_some()));

    let (casting, list) = if casts { (Value::Null, None) } else { own_casting(form) };
    let mut spells = |key, label| {
        let found = form.names(key, label, Kind::Spell, "shield, misty step");
        found.iter().map(|it| it.id()).collect::<Vec<_>>()
    };
    let granted = spells("granted", "Always prepared, once it has slots for them");
    let added = spells("added", "Added to the spells that it can pick");
    let does_something = !casts || !granted.is_empty() || !added.is_empty();
    form.require(does_something, "this class has its own slots, so name some spells here or above");

    form.say_if(
        !granted.is_empty(),
        "Always prepared, from the level that has slots for them: {granted}.",
    );
    form.say_if(!added.is_empty(), "It can also pick: {added}.");

    let lists = list.iter().flat_map(|list| {
        ["cantrips", "spells"].map(|pick| json!({ "pick": pick, "lists": [list] }))
    });
    let more = (!added.is_empty()).then(|| json!({ "pick": "spells", "spells": added }));
    let choices: Vec<_> = lists.chain(more).collect();
    let own = json!([
        (!choices.is_empty()).then(|| json!({ "name": LIST, "level": level, "choices": choices })),
        (!granted.is_empty())
            .then(|| json!({ "name": GRANTED, "level": level, "spells": granted })),
    ]);
    let kept = old
        .iter()
        .flat_map(|it| &it.features)
        .filter(|it| ![LIST, GRANTED].contains(&it.name.as_str()));
    json!({ "class": id, "casting": casting, "features": both(&own, kept.map(|it| it.to_value()).collect()) })
}

/// Slots for a class that has none, and the class whose list they are spent on.
fn own_casting(form: &mut Form<'_>) -> (Value, Option<String>) {
    let progression = form.pick(
        "slots",
        "Slots",
        &[("third", "A third of a full caster's"), ("half", "Half of a full caster's")],
    );
    let ability = form.word::<Ability>("ability", "Spellcasting ability", "int", None);
    let list = form.class("list", "Spells come from the list of the", "wizard", "Pick one");
    form.require(list.is_some(), "is needed");
    let mut count = |key, label, default| {
        let count = form.amount(key, label, default, Shape::Number);
        form.require_portable(&count);
        count
    };
    let cantrips = count("cantrips", "Cantrips known", "2, 3 from level 10");
    let known = count(
        "known",
        "Spells known",
        "3, 4 at 4, 5 at 7, 6 at 8, 7 at 10, 8 at 11, 9 at 13, 10 at 14, 11 at 16, 12 at 19, 13 at 20",
    );
    form.say("Its slots are {slots}, and count in a multiclass. It casts with {ability}.");
    form.say(
        "The sheet asks for its picks from the {list} list. Cantrips: {cantrips}. Spells: {known}.",
    );
    form.unchecked.push("Any limit to some schools of magic.");
    (
        json!({ "progression": progression, "ability": ability, "cantrips": cantrips, "known": known }),
        list,
    )
}
