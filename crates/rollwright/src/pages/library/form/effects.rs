//! The layout of chips, traits and their modifiers.

use rollwright_rules::content::{Boundary, Hindrance, Moment, Roll, Rule, Share, Tag, Way};
use rollwright_rules::words::{Ability, Condition, CreatureType, DamageType, Span, Word};
use serde_json::{Value, json};

use super::control::{Control, some};
use super::layout::Layout;

/// The modifiers that a form can add.
fn menu() -> Vec<(&'static str, Value)> {
    vec![
        ("AC bonus", json!({ "ac": "1" })),
        ("AC without armor", json!({ "base-ac": "13 + dex" })),
        ("Least AC", json!({ "min-ac": 16 })),
        ("Speed", json!({ "speed": "10" })),
        ("Hit point maximum", json!({ "max-hp": "5" })),
        ("Speed, as a percentage", json!({ "speed-percent": 50 })),
        ("Hit point maximum, as a percentage", json!({ "max-hp-percent": 50 })),
        ("Ability score", json!({ "score": { "ability": "str" } })),
        ("Bonus or penalty to rolls", json!({ "bonus": { "to": ["attack"], "amount": "1d4" } })),
        ("Advantage", json!({ "advantage": ["attack"] })),
        ("Disadvantage", json!({ "disadvantage": ["attack"] })),
        ("Extra damage dealt", json!({ "damage": "1d6" })),
        ("Extra damage taken", json!({ "damage-taken": "1d6" })),
        ("Hits are critical", json!({ "critical": ["attacked"] })),
        ("Rerolls a low d20", json!({ "reroll-d20": 1 })),
        ("Attacks count as", json!({ "attack-is": ["magical"] })),
        ("Half damage on hits", json!({ "half-damage": ["given"] })),
        ("Highest healing", json!({ "best-healing": ["taken"] })),
        ("Damage after a save", json!({ "save-damage": { "success": "none" } })),
        ("Ignores a hindrance", json!({ "ignores": [] })),
        ("Resistance", json!({ "resist": [] })),
        ("Immunity", json!({ "immune": [] })),
        ("Vulnerability", json!({ "vulnerable": [] })),
        ("Condition immunity", json!({ "immune-to": [] })),
        ("Stops spells", json!({ "blocks": ["magic-missile"] })),
        ("Special rule", json!({ "rule": [] })),
    ]
}

impl Layout<'_> {
    /// A chip that a step applies.
    pub fn chip(&mut self) {
        self.text("name", "Chip name").unset("that of its condition, spell or action").double();
        self.picks::<Condition>("conditions", "Conditions");
        self.modifiers("modifiers", "Modifiers");
        self.fold("Triggers and summary", |it| {
            it.triggers();
            it.field("summary", "Summary", Control::Prose);
        });
        self.fold("How it ends", Self::endings);
    }

    pub fn endings(&mut self) {
        self.typed::<Span>("lasts", "Lasts", Control::Text).example("1 minute");
        self.select::<Boundary>("until", "Or until", "No turn");
        self.number::<i32>("escape/dc", "Escape DC");
        self.picks::<Moment>("repeat-save", "Repeats the save");
        self.picks::<Moment>("ends-on", "Ends");
        self.flag("once", "Ends after one roll");
        self.flag("stacks", "Stacks with itself");
    }

    /// What a trait, an item or a condition gives for as long as it is had.
    pub fn workings(&mut self) {
        self.modifiers("modifiers", "");
        self.triggers();
        let menu = vec![("Action", json!({}))];
        self.list("actions", ["", "an action"], menu, |it| Some(it.action()));
    }

    /// What a standard condition does to whoever has it.
    pub fn standing(&mut self) {
        self.modifiers("modifiers", "");
        self.triggers();
    }

    /// The levels of exhaustion.
    pub fn ladder(&mut self) {
        self.group("At every level", |it| {
            it.hint("An amount can grow with the level, as in -2 * level.");
            it.standing();
        });
        self.group("What each level adds", |it| {
            let number = std::cell::Cell::new(0);
            it.list("levels", ["", "a level"], vec![("Level", json!({}))], |it| {
                it.text("summary", "In a few words").wide();
                it.standing();
                number.set(number.get() + 1);
                Some(format!("Level {}", number.get()))
            });
            it.number::<u8>("fatal-level", "Kills at level").unset("none");
        });
    }

    fn triggers(&mut self) {
        let menu = vec![("Trigger", json!({ "on": ["turn-start"] }))];
        self.list("triggers", ["", "a trigger"], menu, |it| Some(it.action()));
    }

    pub fn modifiers(&mut self, key: &str, label: &'static str) {
        self.list(key, [label, "a modifier"], menu(), |it| {
            let key = it.variant();
            it.modifier(key);
            let known = menu().into_iter().find(|(_, start)| start.get(key).is_some());
            Some(known.map_or("Modifier", |(title, _)| title).to_owned())
        });
    }

    fn modifier(&mut self, key: &str) {
        match key {
            "ac" | "base-ac" | "max-hp" => _ = self.formula(key, "Amount").blank(""),
            "speed" => _ = self.formula(key, "Feet").blank(""),
            "min-ac" => _ = self.number::<i32>(key, "AC").blank(0),
            "damage" | "damage-taken" => _ = self.damage(key, "Damage").blank(""),
            "score" => {
                self.select::<Ability>("score/ability", "Ability", "");
                self.number::<i8>("score/add", "Add");
                self.number::<u8>("score/up-to", "Up to");
                self.number::<u8>("score/at-least", "Or set to at least");
            }
            "bonus" => {
                self.formula("bonus/amount", "Amount").example("1d4, -2");
                self.rolls("bonus/to");
            }
            "advantage" | "disadvantage" => self.rolls(key),
            "resist" | "immune" | "vulnerable" => {
                self.picks::<DamageType>(key, "Damage types").blank(json!([]));
                let materials = some([Tag::Magical, Tag::Silvered, Tag::Adamantine]);
                self.field("when/is-not", "Unless the damage is", Control::Picks(materials));
                let sources = some([Tag::Attack, Tag::Weapon, Tag::Spell]);
                self.field("when/is", "Only from", Control::Picks(sources));
            }
            "immune-to" => _ = self.picks::<Condition>(key, "Conditions").blank(json!([])),
            "blocks" => {
                _ = self.field(key, "Spells", Control::Names).unset("every spell").blank(json!([]))
            }
            "speed-percent" | "max-hp-percent" => _ = self.number::<u16>(key, "Percent").blank(100),
            "reroll-d20" => _ = self.number::<u8>(key, "This or less").blank(1),
            "critical" => {
                let rolls = some([Roll::Attack, Roll::Attacked]);
                self.field(key, "On", Control::Picks(rolls)).blank(json!([]));
                self.only_when();
            }
            "attack-is" => {
                self.picks::<Tag>(key, "They are").blank(json!([]));
                self.only_when();
            }
            "half-damage" | "best-healing" => {
                self.picks::<Way>(key, "When it is").blank(json!([]));
                self.only_when();
            }
            "save-damage" => {
                self.select::<Way>("save-damage/way", "Damage that is", "Taken");
                self.select::<Share>("save-damage/success", "On a success", "As usual");
                self.select::<Share>("save-damage/fail", "On a failure", "As usual");
                self.only_when();
            }
            "ignores" => _ = self.picks::<Hindrance>(key, "It ignores").blank(json!([])),
            "rule" => {
                // A shorthand shows only where it is already in use.
                let used = self.get(key).as_array().cloned().unwrap_or_default();
                let shows = |rule: &Rule| rule.longhand().is_none() || used.contains(&json!(rule));
                let rules = Rule::ALL.iter().copied().filter(shows);
                let rules = rules.map(|it| (it.key().to_owned(), it.label().to_owned())).collect();
                self.field(key, "Its holder", Control::Picks(rules)).blank(json!([]));
            }
            _ => {}
        }
    }

    fn only_when(&mut self) {
        self.fold("Only when", |it| {
            let facts = [
                Tag::Melee,
                Tag::Ranged,
                Tag::Near,
                Tag::Weapon,
                Tag::Unarmed,
                Tag::Spell,
                Tag::Cantrip,
            ];
            it.field("when/is", "It is", Control::Picks(some(facts)));
            it.picks::<Ability>("when/ability", "The roll uses");
        });
    }

    fn rolls(&mut self, key: &str) {
        self.picks::<Roll>(key, "On").blank(json!([]));
        self.fold("Only when", |it| {
            it.picks::<Ability>("when/ability", "The roll uses");
            it.picks::<Condition>("when/against", "The save is against being");
            it.picks::<CreatureType>("when/other/type", "The other creature is");
        });
    }
}
