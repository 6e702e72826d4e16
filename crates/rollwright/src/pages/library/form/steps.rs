//! The layout of actions and their steps.

use rollwright_rules::content::{
    AttackKind, Cost, Deed, Guarded, Kind, Moment, Range, Recovery, Step, Targets,
};
use rollwright_rules::words::{Ability, Condition, CreatureType, Size};
use serde_json::{Value, json};

use super::control::Control;
use super::layout::Layout;

/// The step that the "Stabilizes the dying" box of a spell stands for.
pub fn stabilize() -> Value {
    json!({ "do": "stabilize" })
}

/// The steps that a form can add. An outcome of a roll holds no attack of its own.
fn menu(is_outcome: bool) -> Vec<(&'static str, Value)> {
    let mut menu = vec![
        ("Attack roll", json!({ "attack": {} })),
        ("Darts", json!({ "darts": { "count": "3" } })),
        ("Saving throw", json!({ "save": { "ability": "dex" } })),
        ("Damage", json!({ "damage": "" })),
        ("Healing", json!({ "heal": "" })),
        ("Temporary hit points", json!({ "temp-hp": "" })),
        ("Condition", json!({ "apply": "prone" })),
        ("Chip with modifiers", json!({ "apply": {} })),
        ("End conditions", json!({ "remove": [] })),
        ("Summon", json!({ "summon": { "count": "1" } })),
        ("Note for the GM", json!({ "note": "" })),
    ];
    menu.split_off(if is_outcome { 2 } else { 0 })
}

impl Layout<'_> {
    /// The steps of a spell, whose own box stands for the one that stabilizes.
    pub fn spell_steps(&mut self) {
        self.list("steps", ["", "a step"], menu(false), |it| {
            (*it.get("") != stabilize()).then(|| it.step())
        });
        self.field("steps", "Stabilizes the dying", Control::Member(stabilize()));
    }

    /// The steps that follow from a roll or a hit.
    pub fn outcome(&mut self, key: &str, label: &'static str) {
        self.list(key, [label, "a step"], menu(true), |it| Some(it.step()));
    }

    pub fn steps(&mut self, key: &str, label: &'static str) {
        self.list(key, [label, "a step"], menu(false), |it| Some(it.step()));
    }

    /// An action, or a trigger if it has moments. Gives its title.
    pub fn action(&mut self) -> String {
        let is_trigger = !self.get("on").is_null();
        self.text("name", "Name");
        self.typed::<Cost>("cost", "Takes", Control::Text)
            .example("bonus action, reaction, legendary 2")
            .double();
        if is_trigger {
            self.picks::<Moment>("on", "Happens").blank(json!([]));
        }
        self.fold("Uses, targets and summary", |it| {
            it.formula("uses", "Uses").unset("no limit");
            it.typed::<Recovery>("recovers", "Recovers on", Control::Text)
                .example("short rest, recharge 5")
                .double();
            it.targeting();
            it.flag("magical", "Magical");
            it.field("summary", "Summary", Control::Prose);
        });
        self.steps("steps", "What it does");
        let unnamed = if is_trigger { "Trigger" } else { "Action" };
        self.get("name").as_str().unwrap_or(unnamed).to_owned()
    }

    pub fn targeting(&mut self) {
        self.typed::<Targets>("targets", "Targets", Control::Text).example("3, self, any");
        self.text("area", "Area").example("15-foot cone");
    }

    /// One step. Gives its title.
    fn step(&mut self) -> String {
        let key = self.variant();
        let title = match key {
            "attack" => self.titled("Attack roll", key, Self::attack),
            "save" => self.titled("Saving throw", key, Self::save),
            "darts" => self.titled("Darts that always hit", key, |it| {
                it.formula("count", "Darts").example("3 + upcast");
                it.damage("damage", "Damage of each");
            }),
            "damage" => self.titled("Damage", key, |it| _ = it.damage("", "Damage").blank("")),
            "heal" | "revive" => self.titled("Healing", "", |it| {
                it.typed::<Guarded<Step>>("", "Hit points", Control::Healing)
                    .example("1d8 + 1d8 * upcast");
            }),
            "temp-hp" => self.titled("Temporary hit points", key, |it| {
                it.formula("", "Amount").example("1d4+4").blank("");
            }),
            "exhaust" => {
                self.titled("Exhaustion", key, |it| _ = it.number::<i8>("", "Levels").blank(1))
            }
            "apply" if self.get(key).is_string() => self.titled("Condition", "", Self::condition),
            "apply" => self.titled("Chip", key, Self::chip),
            "remove" => self.titled("End conditions", key, |it| {
                it.field("", "Chips that end", Control::Names)
                    .example("Poisoned, Blinded")
                    .blank(json!([]));
            }),
            "summon" => self.titled("Summon", key, |it| {
                it.field("creatures", "Creatures to pick from", Control::Names)
                    .example("Wolf, Boar");
                it.formula("count", "How many");
            }),
            "use" => {
                self.titled("Use another action", key, |it| _ = it.text("", "Action").blank(""))
            }
            "do" => self.titled("Deed", key, |it| it.select::<Deed>("", "It", "")),
            "note" => self.titled("Note for the GM", key, |it| {
                it.field("", "Note", Control::Prose).blank("");
            }),
            "steps" => self.titled("Together", "", |it| it.steps(key, "")),
            "each" => self.titled("For each target", "", |it| it.steps(key, "")),
            "to-self" => self.titled("On whoever acts", "", |it| it.steps(key, "")),
            "to-other" => self.titled("On the other creature", "", |it| it.steps(key, "")),
            "to-source" => self.titled("On the source", "", |it| it.steps(key, "")),
            _ => "Step",
        };
        title.to_owned()
    }

    /// Lays out the table under `key`, and gives `title` back.
    pub fn titled(
        &mut self,
        title: &'static str,
        key: &str,
        lay: impl FnOnce(&mut Self),
    ) -> &'static str {
        self.within(key, lay);
        title
    }

    fn attack(&mut self) {
        self.select::<AttackKind>("kind", "Kind", "Melee");
        self.number::<i32>("bonus", "To hit").unset("its own");
        self.number::<u16>("reach", "Reach (ft)").unset("5");
        self.typed::<Range>("range", "Range (ft)", Control::Text).example("80/320");
        self.damage("damage", "Damage");
        if !self.get("two-handed").is_null() {
            self.damage("two-handed", "Damage with two hands");
        }
        self.outcome("hit", "Also on a hit");
    }

    fn save(&mut self) {
        self.select::<Ability>("ability", "Ability", "");
        self.formula("dc", "DC").unset("its own");
        self.damage("damage", "Damage");
        self.flag("half", "Half damage on a success");
        self.outcome("fail", "On a failure");
        self.outcome("success", "On a success");
    }

    fn condition(&mut self) {
        let all = self.shelves.entries(Kind::Condition);
        let chips = all.filter(|it| it.standard_condition() != Some(Condition::Exhaustion));
        let conditions = chips.map(|it| (it.id().to_string(), it.name().to_string())).collect();
        self.field("apply", "Condition", Control::Select("", conditions)).blank("prone");
        self.select::<Size>("when/other/size-at-most", "Largest target", "Any size");
    }

    /// Which types of creature a spell works on.
    pub fn affects(&mut self) {
        self.picks::<CreatureType>("affects/type", "Works only on");
        self.picks::<CreatureType>("affects/not-type", "Has no effect on");
    }
}
