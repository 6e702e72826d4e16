//! A subclass that gives spells, and slots if its class has none.

use rollwright_rules::content::{Class, Entry, Kind};
use rollwright_rules::stored::ToJson;
use rollwright_rules::words::{Ability, Id};
use serde_json::{Value, json};

use super::blanks::{Form, Shape};
use super::frame::both;

/// The features of a subclass that its pattern writes. Any others are kept.
const LIST: &str = "Subclass Spell List";
const GRANTED: &str = "Subclass Spells";

pub(super) fn write(form: &mut Form<'_>) -> Value {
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
