//! What patterns have in common: a name and text, uses, whom they apply to, and the finished entry.

use rollwright_rules::content::{Entry, Kind, Node, Step};
use rollwright_rules::stored::ToJson;
use rollwright_rules::words::{Ability, DamageType, Id, School, Word};
use serde_json::{Map, Value, json};

use super::blanks::{Form, Input, Options, Shape};
use super::{Filled, Pattern};

/// The blanks that the entry holds under keys of its own.
const IN_ENTRY: [&str; 3] = ["name", "text", "kind"];
/// What an entry keeps of the one whose place it takes.
const KEPT: [&str; 6] = ["aliases", "description", "level", "components", "material", "ritual"];

const ATTACKS: Options<'_> = &[
    ("weapon", "Any weapon attack"),
    ("melee", "Melee weapon attacks"),
    ("ranged", "Ranged weapons"),
    ("heavy-melee", "Heavy melee weapons"),
    ("heavy", "Heavy weapons"),
    ("reach", "Reach weapons"),
    ("light", "Light weapons"),
    ("finesse", "Finesse weapons"),
    ("one-handed", "Weapons in one hand"),
    ("magical", "Magic weapons"),
    ("unarmed", "Unarmed strikes"),
    ("named", "These weapons…"),
    ("any", "Any attack, spells too"),
];

pub(super) const COSTS: Options<'_> =
    &[("bonus action", "A bonus action"), ("action", "An action"), ("free", "Nothing")];

pub(super) const DURATIONS: Options<'_> = &[
    ("1 minute", "1 minute"),
    ("10 minutes", "10 minutes"),
    ("1 hour", "1 hour"),
    ("8 hours", "8 hours"),
    ("24 hours", "24 hours"),
    ("until ended", "Until it is ended"),
];

/// The keys of a feature that keeps count of its uses, and of an action that spends one.
#[derive(Default)]
pub(super) struct Uses {
    pub(super) pools: Value,
    pub(super) spend: Value,
}

impl Form<'_> {
    pub(super) fn open(&mut self, pattern: &Pattern) {
        let base = self.base;
        let name = self.ask("name", "Name", base.map_or("", |it| it.name()), Input::Line);
        self.name = if name.is_empty() { pattern.title.to_owned() } else { name };
        self.kind = match (base, pattern.kinds) {
            (Some(base), _) => base.kind(),
            (_, [only]) => *only,
            (_, kinds) => {
                let options = kinds.iter().map(|it| (it.key(), it.label()));
                Kind::read(&self.select("kind", "It is a", "feature", options))
                    .unwrap_or(Kind::Feature)
            }
        };
        self.ask("text", "Its text", &base.map(text_of).unwrap_or_default(), Input::Text);
        self.hint("Shown on the sheet. No rule reads it.");
        self.section("What it does");
    }

    pub(super) fn close(mut self, pattern: &Pattern, mut keys: Value) -> Filled {
        let old = self.base.map_or(Value::Null, |it| it.to_value()[it.kind().key()].take());
        match self.kind {
            Kind::Feature => self.frame_feature(&mut keys, &old),
            Kind::Spell => self.frame_spell(&mut keys, &old),
            _ => {}
        }
        let value = |key: &str| self.blank(key).map(|it| &it.value);
        let own = self.blanks.iter().filter(|it| !IN_ENTRY.contains(&it.key.as_str()));
        let blanks: Map<_, _> = own.map(|it| (it.key.clone(), json!(it.value))).collect();
        keys["name"] = json!(value("name"));
        keys["summary"] = json!(value("text").map(|it| it.replace("\r\n", "\n")));
        keys["made-from"] = json!({ "pattern": pattern.key, "blanks": blanks });
        for key in KEPT {
            if keys[key].is_null() {
                keys[key] = old[key].clone();
            }
        }
        prune(&mut keys);
        let is_sound = self.blanks.iter().all(|it| it.fault.is_none());
        let entry = is_sound.then(|| crate::text::read_fields(self.kind, keys));
        let entry = entry.and_then(|read| self.sound(read));
        Filled { blanks: self.blanks, entry, automatic: self.automatic, unchecked: self.unchecked }
    }

    fn frame_feature(&mut self, keys: &mut Value, old: &Value) {
        self.section("On the sheet");
        if self.reads_modifier && keys["ability"].is_null() {
            let ability = self.word::<Ability>("ability", "“mod” is that of", "", Some("Pick one"));
            self.require(ability.is_some(), "is needed, since an amount has \"mod\" in it");
            keys["ability"] = json!(ability);
        }
        let usual = keys["class"].as_str().unwrap_or_default().to_owned();
        keys["class"] =
            json!(self.class("class", "Levels count in", &usual, "All classes together"));
        let groups = [
            ("pick", "A feature"),
            ("feat", "A feat"),
            ("origin", "An origin feat"),
            ("style", "A fighting style"),
            ("invocation", "An invocation"),
        ];
        let usual = old["group"].as_str().filter(|old| groups.iter().any(|it| it.0 == *old));
        keys["group"] = json!(self.select("group", "Listed as", usual.unwrap_or("pick"), groups));
    }

    fn frame_spell(&mut self, keys: &mut Value, old: &Value) {
        self.section("As a spell");
        let known = old["level"].as_u64().filter(|_| old["unlevelled"].is_null());
        let usual = known.or(keys["level"].as_u64()).unwrap_or(1);
        let named =
            |level| if level == 0 { "Cantrip".to_owned() } else { format!("Level {level}") };
        let level =
            self.select("level", "Level", &usual.to_string(), (0..=9).map(|it| (it, named(it))));
        keys["level"] = json!(level.parse::<u8>().ok());
        let usual = old["school"].as_str().unwrap_or("evocation");
        keys["school"] = json!(self.word::<School>("school", "School", usual, None));
        let usual = old["range"].as_str().or(keys["range"].as_str()).unwrap_or_default().to_owned();
        keys["range"] = json!(self.ask("range", "Range", &usual, Input::Line));
        let listed = old["classes"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let typed = self.ask(
            "classes",
            "On the lists of",
            &listed.collect::<Vec<_>>().join(", "),
            Input::Line,
        );
        self.hint("warlock, wizard");
        keys["classes"] =
            self.look_up(Kind::Class, &typed).iter().map(|it| json!(it.id())).collect();
    }

    /// The guard for the attacks that it works with.
    pub(super) fn attacks(&mut self, label: &'static str, default: &str) -> Value {
        match self.select("attacks", label, default, ATTACKS.iter().copied()).as_str() {
            "any" => json!({}),
            "named" => {
                let items = self.names("weapons", "Which weapons", Kind::Item, "glaive, halberd");
                self.require(!items.is_empty(), "is needed");
                for item in &items {
                    let is_weapon = matches!(item, Entry::Item(it) if it.weapon.is_some());
                    self.require(is_weapon, format!("{} is no weapon", item.name()));
                }
                json!({ "weapon": items.iter().map(|it| it.id()).collect::<Vec<_>>() })
            }
            "ranged" => json!({ "is": ["ranged-weapon"] }),
            "heavy-melee" => json!({ "is": ["heavy", "melee"] }),
            "one-handed" => json!({ "is": ["weapon"], "is-not": ["two-handed", "unarmed"] }),
            tag @ ("melee" | "magical") => json!({ "is": [tag, "weapon"] }),
            tag => json!({ "is": [tag] }),
        }
    }

    pub(super) fn damage_type(&mut self) -> Option<DamageType> {
        self.word("damage-type", "Damage type", "", Some("That of the attack"))
    }

    /// How often a feature can be used. A spell takes a slot instead.
    pub(super) fn uses(&mut self, default: &str, rest: &str) -> Uses {
        if self.is_spell() {
            return Uses::default();
        }
        self.section("Uses");
        let count = self.amount("uses", "How many", default, Shape::Number);
        self.hint("No limit");
        let rests = [
            ("long rest", "A long rest"),
            ("short rest", "A short or long rest"),
            ("one per short rest", "A long rest, and one after a short"),
            ("turn", "The start of each turn"),
        ];
        let recovers = self.select("rest", "Back after", rest, rests);
        let shared =
            self.line("pool", "Shared under the name", "Its own, or Ki, Channel Divinity…");
        if count.is_empty() && shared.is_empty() {
            return Uses::default();
        }
        self.require(
            !count.is_empty() || self.has_pool(&Id::new(&shared)),
            "no feature has uses of that name; say how many there are",
        );
        self.say_if(!count.is_empty(), "Uses: {uses}, back after {rest}.");
        self.say_if(!shared.is_empty(), "It draws on {pool}, with whatever else does.");
        let name = if shared.is_empty() { &self.name } else { &shared };
        Uses {
            pools: json!(
                count.then(|it| json!([{ "name": name, "uses": it, "recovers": recovers }]))
            ),
            spend: json!({ "pool": name }),
        }
    }

    fn has_pool(&self, id: &Id) -> bool {
        let kinds = [Kind::Class, Kind::Subclass, Kind::Race, Kind::Feature, Kind::Item];
        let others = kinds.into_iter().flat_map(|kind| self.shelves.entries(kind));
        let mut found = false;
        for entry in others.filter(|it| Some(*it) != self.base) {
            entry.walk(&mut |node| {
                let Node::Effect(effect) = node else { return };
                let limited =
                    effect.actions.iter().chain(&effect.triggers).filter(|it| it.is_limited());
                let names =
                    limited.map(|it| if it.name.is_empty() { &effect.name } else { &it.name });
                found |= names.chain(effect.pools.iter().map(|it| &it.name)).any(|it| id.is_of(it));
            });
        }
        found
    }
}

/// The text of an entry. That of one which was only text includes its notes.
fn text_of(entry: &Entry) -> String {
    let mut parts = vec![entry.summary()];
    if entry.made_from().is_none() && entry.kind() != Kind::Subclass {
        entry.walk(&mut |node| match node {
            Node::Action(action) => parts.push(&action.summary),
            Node::Step(step) if let Step::Note(note) = &step.what => parts.push(note),
            _ => {}
        });
    }
    parts.retain(|it| !it.is_empty());
    parts.join("\n")
}

/// Tables merged key by key, and lists joined. Of two plain values the second wins, so two guards
/// make one that holds where both do only if they share nothing but lists of tags.
pub(super) fn both(one: &Value, other: Value) -> Value {
    match (one, other) {
        (Value::Object(one), Value::Object(other)) => {
            let mut all = one.clone();
            for (key, value) in other {
                all.insert(key.clone(), both(one.get(&key).unwrap_or(&Value::Null), value));
            }
            all.into()
        }
        (Value::Array(one), Value::Array(other)) => one.iter().cloned().chain(other).collect(),
        (one, Value::Null) => one.clone(),
        (_, other) => other,
    }
}

/// Takes out the parts that were left as `None`.
fn prune(value: &mut Value) {
    match value {
        Value::Object(keys) => {
            keys.retain(|_, it| !it.is_null());
            keys.values_mut().for_each(prune);
        }
        Value::Array(list) => {
            list.retain(|it| !it.is_null());
            list.iter_mut().for_each(prune);
        }
        _ => {}
    }
}

/// Steps that make one attack with a weapon while their user holds a chip of these keys. The odds
/// follow steps of this shape.
pub(super) fn swing_with(name: &str, mut chip: Value, swings: Value) -> Value {
    (chip["name"], chip["until"]) = (json!(name), json!("this-turn"));
    let (give, take) = (
        json!({ "to-self": [{ "apply": chip }] }),
        json!({ "to-self": [{ "remove-mine": [name] }] }),
    );
    both(&both(&json!([give]), swings), json!([take]))
}
