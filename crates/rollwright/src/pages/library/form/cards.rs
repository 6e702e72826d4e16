//! What comes first on the card of an action, a step, a modifier or a feature, and what the
//! buttons of their lists add.

use rollwright_library::rule_text;
use rollwright_rules::content::{
    Action, Casting, Effect, Kind, Modifier, Pool, Roll, Rule, Step, Tag,
};
use rollwright_rules::shape::{Key, Shape};
use rollwright_rules::words::{Condition, Id, Word};
use serde_json::{Value, json};

use super::control::Control;
use super::layout::Layout;
use super::parts::Width;
use super::spot::{Spot, label, named, start};

/// The keys of an effect that only a chip has a use for.
const OF_A_CHIP: &str = "lasts until repeat-save dc ends-on escape once held stacks while aura room \
                         moves on-the-dead tallies while-equipped counts-as";

impl Layout<'_> {
    /// What one element of a list is called, and the usual ones to add.
    pub fn menu(&self, element: Spot) -> (String, Vec<(String, Value)>) {
        let (noun, menu) = match element.key.name {
            _ if element.is::<Step>() => (
                "a step",
                json!({
                    "Attack roll": { "attack": {} }, "Saving throw": { "save": { "ability": "dex" } },
                    "Darts": { "darts": { "count": "3" } }, "Damage": { "damage": "" },
                    "Healing": { "heal": "" }, "Temporary hit points": { "temp-hp": "" },
                    "Condition": { "apply": "prone" }, "Chip with modifiers": { "apply": {} },
                    "End conditions": { "remove": [] }, "Summon": { "summon": { "count": "1" } },
                    "Dispel, kill or another deed": { "do": "dispel" }, "Note for the GM": { "note": "" },
                }),
            ),
            _ if element.is::<Modifier>() => (
                "a modifier",
                json!({
                    "AC bonus": { "ac": "1" }, "AC without armor": { "base-ac": "13 + dex" },
                    "Speed": { "speed": "10" }, "Hit point maximum": { "max-hp": "5" },
                    "Ability score": { "score": { "ability": "str" } }, "Proficiencies": { "training": {} },
                    "Bonus or penalty to rolls": { "bonus": { "to": ["attack"], "amount": "1d4" } },
                    "Advantage": { "advantage": ["attack"] }, "Disadvantage": { "disadvantage": ["attack"] },
                    "Extra damage dealt": { "damage": "1d6" }, "Extra damage taken": { "damage-taken": "1d6" },
                    "Extra attacks": { "swings": "2" }, "Critical range": { "crit-on": 19 },
                    "Speed, as a percentage": { "speed-percent": 50 },
                    "Resistance": { "resist": [] }, "Immunity": { "immune": [] },
                    "Vulnerability": { "vulnerable": [] }, "Condition immunity": { "immune-to": [] },
                    "Special rule": { "rule": [] },
                }),
            ),
            "triggers" => ("a trigger", json!({ "Trigger": { "on": ["turn-start"] } })),
            "actions" if self.spot.is::<Effect>() => ("an action", json!({ "Action": {} })),
            "actions" => (
                "an action",
                json!({
                    "Attack": { "steps": [{ "attack": {} }] },
                    "Saving throw": { "steps": [{ "save": { "ability": "dex" } }] },
                    "Reaction": { "cost": "reaction", "on": ["hit"] }, "Other action": {},
                }),
            ),
            "traits" => ("a trait", json!({ "Trait of the library": "", "Trait of its own": {} })),
            "features" => {
                // A new feature starts at the level of the one before it.
                let last =
                    self.get("features").as_array().and_then(|all| all.last()?["level"].as_u64());
                let first = if self.spot.key.name == Kind::Subclass.key() { 3 } else { 1 };
                ("a feature", json!({ "Feature": { "level": last.unwrap_or(first) } }))
            }
            "pools" => ("a counter", json!({ "Counter": { "uses": "1" } })),
            "levels" => ("a level", json!({ "Level": {} })),
            "innate" => ("a free spell", json!({ "Innate spell": {} })),
            "casting" => ("spellcasting", json!({ "Spellcasting": { "ability": "int" } })),
            key => ("one", json!({ label(key): start(element.shape) })),
        };
        let Value::Object(menu) = menu else { return Default::default() };
        (noun.to_owned(), menu.into_iter().collect())
    }

    /// One element of a list. Gives its title.
    pub fn element(&mut self) -> String {
        let (key, value) = (self.spot.key.name, self.get(""));
        let mut unnamed = label(key);
        match key {
            _ if matches!(self.spot.shape, Shape::Guarded(_)) => return self.guarded(),
            _ if value.is_string() => {
                self.field("", "Name").example("Pack Tactics").width(Width::Row);
                return "Trait of the library".to_owned();
            }
            _ if self.spot.is::<Action>() => unnamed = self.action().into(),
            _ if self.spot.is::<Pool>() => {
                self.field("uses", "Uses").example("3, or prof").width(Width::Double);
                self.field("recovers", "Come back on");
                self.field("name", "Counter's name").unset("the feature's");
                return "Counter".to_owned();
            }
            "levels" => {
                self.field("summary", "In a few words");
                self.standing();
                return format!("Level {}", self.ordinal());
            }
            "features" | "traits" => {
                self.field("name", "Name").width(Width::Double);
                if key == "features" {
                    self.field("level", "From level");
                }
                self.field("summary", "Text").unset("What it does, in your words");
                self.workings();
                self.omit("group level");
                unnamed = label(key.trim_end_matches('s'));
            }
            _ if self.spot.is::<Casting>() => {
                self.keys("ability level dc attack");
                self.field("slots", "Slots, first level first").example("4, 3, 2");
                self.field("spells", "Cantrips and spells").example("Fire Bolt, Shield");
                self.list("innate", "");
            }
            _ => self.first_keys(),
        }
        let name = value["name"].as_str().unwrap_or(&unnamed);
        match value["level"].as_u64().filter(|_| key == "features") {
            Some(level) => format!("Level {level}: {name}"),
            None => name.to_owned(),
        }
    }

    /// What a trait, a feature or an item gives for as long as it is had.
    pub fn workings(&mut self) {
        self.field("spells", "Spells that are always prepared").example("Bless, Misty Step");
        ["pools", "innate", "modifiers", "triggers", "actions"]
            .into_iter()
            .for_each(|it| self.list(it, ""));
        self.omit(OF_A_CHIP);
        self.omit("levels fatal-level hit miss");
    }

    /// What a standard condition does to whoever has it.
    pub fn standing(&mut self) {
        self.list("modifiers", "");
        self.list("triggers", "");
        self.spot.shape.keys().iter().for_each(|key| self.omit(key.name));
    }

    /// What a chip does.
    pub fn lasting(&mut self) {
        ["modifiers", "triggers", "actions"].into_iter().for_each(|it| self.list(it, ""));
        self.omit("levels fatal-level hit miss level weapons choices");
    }

    pub fn endings(&mut self) {
        self.field("lasts", "Lasts").example("1 minute");
        self.field("until", "Or until").unset("No turn");
        self.field("escape/dc", "Escape DC");
        self.field("repeat-save", "Repeats the save");
        self.field("ability", "Save's ability");
        self.field("dc", "Save's DC");
        self.field("ends-on", "Ends");
        self.field("once", "Ends after one roll");
        self.field("stacks", "Stacks with itself");
    }

    /// Gives what it is called if it has no name.
    fn action(&mut self) -> &'static str {
        let is_trigger = !self.get("on").is_null();
        self.keys("name");
        self.field("cost", "Takes")
            .example("bonus action, reaction, legendary 2")
            .width(Width::Double);
        if is_trigger {
            self.field("on", "Happens").blank = json!([]);
        }
        self.fold("Uses, targets and summary", |it| {
            it.field("uses", "Uses").unset("no limit");
            it.field("recovers", "Recovers on")
                .example("short rest, recharge 5")
                .width(Width::Double);
            it.field("spend/pool", "Or spends the counter").width(Width::Double);
            it.targeting();
            it.keys("magical summary");
        });
        self.list("steps", "What it does");
        if is_trigger { "Trigger" } else { "Action" }
    }

    pub fn targeting(&mut self) {
        self.field("targets", "Targets").example("3, self, any");
        self.field("area", "Area").example("15-foot cone");
    }

    /// A step or a modifier. Gives the title that its menu has for it.
    fn guarded(&mut self) -> String {
        let Some(key) = self.variant() else { return String::new() };
        let (value, name) =
            (self.get(key.name), if key.name == "revive" { "heal" } else { key.name });
        let is_like =
            |it: &Value| it.get(name).is_some_and(|it| it.is_object() == value.is_object());
        let title = self.menu(self.spot).1.into_iter().find(|it| is_like(&it.1));
        if title.is_none() {
            self.hint(key.doc);
        }
        if self.spot.is::<Step>() {
            self.step(key)
        } else {
            self.modifier(key)
        }
        title.map_or_else(|| label(key.name), |it| it.0)
    }

    fn value_of(&mut self, key: Key) {
        match self.spot.below(key.name).shape {
            Shape::Table(_) => self.within(key.name, Self::first_keys),
            Shape::Formula | Shape::Number(..) if !key.name.contains("damage") => {
                self.show(key.name, "Amount")
            }
            _ => self.keys(key.name),
        }
    }

    fn step(&mut self, key: Key) {
        match key.name {
            "attack" => self.within(key.name, |it| {
                it.keys("kind");
                it.field("bonus", "To hit").unset("its own");
                it.field("reach", "Reach (ft)").unset("5");
                it.field("range", "Range (ft)").example("80/320");
                it.keys("damage");
                it.list("hit", "Also on a hit");
            }),
            "save" => self.within(key.name, |it| {
                it.keys("ability");
                it.field("dc", "DC").unset("its own");
                it.keys("damage");
                it.field("half", "Half damage on a success");
                it.list("fail", "On a failure");
                it.list("success", "On a success");
            }),
            "heal" | "revive" if !self.get(key.name).is_object() => {
                self.skip(key.name);
                self.input("", "Hit points", Control::Healing).example("1d8 + 1d8 * upcast");
            }
            "apply" if self.get(key.name).is_string() => {
                let all = self.shelves.entries(Kind::Condition);
                // A spell's private chip is listed only where it is already chosen.
                let chosen = Id::new(self.get(key.name).as_str().unwrap_or_default());
                let all = all.filter(|it| {
                    it.id() == chosen || !rule_text::is_private_chip(it, self.shelves)
                });
                let chips = all.filter(|it| it.standard_condition() != Some(Condition::Exhaustion));
                self.input(
                    key.name,
                    "Condition",
                    Control::Select(named(chips, self.get(key.name))),
                );
                self.field("when/other/size-at-most", "Largest target").unset("Any size");
            }
            "apply" => self.within(key.name, |it| {
                it.field("name", "Chip name")
                    .unset("that of its condition, spell or action")
                    .width(Width::Double);
                it.keys("conditions");
                it.lasting();
                it.fold("How it ends", Self::endings);
            }),
            "summon" => self.keys("summon/creatures summon/count"),
            _ => self.value_of(key),
        }
    }

    fn modifier(&mut self, key: Key) {
        match key.name {
            "rule" => {
                let rules: Vec<_> =
                    Rule::ALL.iter().copied().filter(|it| it.longhand().is_none()).collect();
                self.some(key.name, "Its holder", &rules);
            }
            "critical" => self.some(key.name, "On", &[Roll::Attack, Roll::Attacked]),
            _ => self.value_of(key),
        }
        match key.name {
            "resist" | "immune" | "vulnerable" => self.fold("Only when", |it| {
                it.some(
                    "when/is-not",
                    "Unless the damage is",
                    &[Tag::Magical, Tag::Silvered, Tag::Adamantine],
                );
                it.some("when/is", "Only from", &[Tag::Attack, Tag::Weapon, Tag::Spell]);
            }),
            "bonus" | "advantage" | "disadvantage" => self.fold("Only when", |it| {
                it.field("when/ability", "The roll uses");
                it.field("when/skill", "The skill is");
                it.field("when/against", "The save is against being");
                it.field("when/other/type", "The other creature is");
            }),
            _ => {}
        }
    }
}
