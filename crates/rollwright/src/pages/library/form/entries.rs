//! What comes first in the form of each kind of entry.

use rollwright_rules::content::{AttackKind, Entry, Group, Kind, Tag};
use rollwright_rules::words::{ArmorKind, Condition, Id, Word};
use serde_json::json;

use super::control::Control;
use super::draft::TYPED_KEYS;
use super::layout::Layout;
use super::parts::Width;
use super::spot::named;

impl Layout<'_> {
    pub fn entry(&mut self, kind: Kind) {
        match kind {
            Kind::Creature => self.creature(),
            Kind::Spell => self.spell(),
            Kind::Item => self.item(),
            Kind::Feature => self.feature(),
            Kind::Condition => self.condition(),
            Kind::Background => self.opening(|it| {
                it.field("abilities", "Scores that it raises");
                it.keys("skills");
                it.field("feat", "Origin feat").example("Alert").width(Width::Double);
                it.field("tool", "Tool").example("thieves' tools").width(Width::Double);
                it.field("carried", "Gear, one kind to a line").example("Torch: 5");
            }),
            Kind::Race => self.with_features(|it| {
                it.field("parent", "Is a kind of").example("Elf");
                it.field("size", "Size").unset("As usual");
                it.field("speed", "Speed (ft)").unset("as usual");
                it.show("scores", "Ability score increases");
            }),
            Kind::Subclass => self.with_features(|it| it.keys("class")),
            _ => {
                self.with_features(|it| it.keys("hit-die subclass-level training choices casting"))
            }
        }
        self.fold("Other names and long text", |it| {
            it.field("aliases", "Other names, one to a line");
            it.spot.shape.key("description").inspect(|key| it.keys(key.name));
        });
    }

    /// The first group: the name, the summary, and then these.
    fn opening(&mut self, lay: impl FnOnce(&mut Self)) {
        self.group("", |it| {
            it.field("name", "Name").width(Width::Row);
            it.field("summary", "Summary").unset("One line on what it is");
            lay(it);
        });
    }

    fn with_features(&mut self, opening: impl FnOnce(&mut Self)) {
        self.opening(opening);
        self.group("Features", |it| {
            it.hint("A name and a text are enough. A later feature of the same name takes an earlier one's place.");
            it.list("features", "");
        });
    }

    fn feature(&mut self) {
        self.opening(|it| {
            it.field("group", "Picked as");
            it.field("level", "From level");
        });
        if self.get("group") == Group::Mastery.key() {
            self.group("With a mastered weapon", |it| {
                it.list("hit", "On a hit");
                it.list("miss", "On a miss");
            });
        }
        self.group("What it does", Self::workings);
    }

    fn condition(&mut self) {
        self.opening(|it| _ = it.field("conditions", "Standard conditions that it brings"));
        match Condition::with_id(&Id::new(self.get("name").as_str().unwrap_or_default())) {
            Some(Condition::Exhaustion) => {
                self.group("At every level", |it| {
                    it.hint("An amount can grow with the level, as in -2 * level.");
                    it.standing();
                });
                self.group("What each level adds", |it| {
                    it.list("levels", "");
                    it.field("fatal-level", "Kills at level").unset("none");
                });
            }
            Some(_) => self.group("What it does", |it| {
                it.standing();
                it.field("held", "Ends when its source cannot act");
            }),
            None => {
                self.group("What it does", Self::lasting);
                self.group("How it ends", Self::endings);
            }
        }
    }

    fn item(&mut self) {
        self.opening(|it| {
            it.keys("type");
            it.field("rarity", "Rarity").unset("Not magical");
            it.field("price", "Price").example("15 gp");
            it.field("weight", "Weight").example("3 lb.");
            it.field("ac", "AC bonus");
            it.field("attunement", "Needs attunement");
        });
        match self.get("type").as_str() {
            Some("weapon") => self.group("Weapon", |it| it.within("weapon", Self::weapon)),
            Some("armor") => self.group("Armor", |it| {
                it.some(
                    "armor/weight",
                    "Weight class",
                    &[ArmorKind::Light, ArmorKind::Medium, ArmorKind::Heavy],
                );
                it.field("armor/base", "Base AC");
                it.field("armor/strength", "Strength needed").unset("none");
                it.field("armor/noisy", "Disadvantage on Stealth");
            }),
            Some("consumable") => self.group("When used", |it| {
                it.field("heals", "Heal dice").example("2d4+2");
                it.list("consumed/steps", "What else it does");
            }),
            _ => {}
        }
        for (key, kind) in TYPED_KEYS {
            if self.get("type") != kind {
                self.skip(key);
            }
        }
        self.group("While equipped or carried", |it| {
            it.within("effect", |it| {
                it.workings();
                it.omit("name aliases group level choices");
            });
        });
    }

    fn weapon(&mut self) {
        self.some("kind", "Kind", &[AttackKind::Melee, AttackKind::Ranged]);
        self.keys("category");
        self.field("bonus", "Magic bonus");
        self.field("range", "Range (ft)").example("80/320");
        self.keys("damage");
        self.field("two-handed", "Versatile damage");
        self.keys("properties");
        let is_mastery =
            |it: &&Entry| matches!(it, Entry::Feature(it) if it.group == Group::Mastery);
        let masteries =
            named(self.shelves.entries(Kind::Feature).filter(is_mastery), self.get("mastery"));
        if !masteries.is_empty() {
            let control = self.spot.below("mastery").select(masteries, self.get("mastery"));
            self.input("mastery", "Mastery", control).unset("Its base's, or none");
        }
        self.some(
            "tags",
            "Its hits count as",
            &[Tag::Magical, Tag::Silvered, Tag::Adamantine, Tag::MonkWeapon],
        );
        self.field("base", "Proficiency of").example("Longsword");
        self.field("ammunition", "Ammunition").example("Arrows");
        self.list("hit", "Also on a hit");
    }

    fn spell(&mut self) {
        self.opening(|it| {
            it.field("level", "Level (cantrip: 0)");
            it.keys("school");
            it.field("time", "Casting time");
            it.field("range", "Range").example("60 feet");
            it.targeting();
            it.keys("duration concentration ritual components classes");
        });
        self.group("What it does", |it| {
            it.hint("Amounts can grow: 1d6 * upcast is a d6 for each slot level above the spell's, and 1d10 * tier is a cantrip's dice.");
            let stabilize = json!({ "do": "stabilize" });
            it.list_but("steps", "", &stabilize);
            it.input("steps", "Stabilizes the dying", Control::Member(stabilize));
        });
        self.fold("Costly component and limits", |it| {
            it.field("material/item", "Costly component");
            it.field("material/consumed", "The spell uses it up");
            it.field("affects/type", "Works only on");
            it.field("affects/not-type", "Has no effect on");
        });
    }

    fn creature(&mut self) {
        self.opening(|it| {
            it.keys("size type alignment");
            it.field("cr", "Challenge");
            it.field("ac", "Armor class");
            it.field("ac-from", "AC from").example("natural armor");
            it.field("hp", "Hit points");
            it.field("hit-dice", "Hit dice").example("2d8+2");
            it.field("speed", "Speed (ft)").unset("30");
            it.field("initiative", "Initiative bonus").unset("by DEX");
            it.field("edition", "Edition").unset("The campaign's");
            it.field("wears-armor", "Wears body armor");
            it.field("scores", "Ability scores");
        });
        self.fold("Senses, languages, gear and other speeds", |it| {
            ["Senses", "Languages", "Gear"]
                .into_iter()
                .for_each(|name| _ = it.field(&name.to_lowercase(), name).width(Width::Row));
            it.show("speeds", "Other speeds (ft)");
            it.field("xp", "XP").unset("by challenge");
            it.field("kin", "Tags").example("goblinoid, shapechanger");
        });
        self.show("saves", "Saving throw bonuses");
        self.show("skills", "Skill bonuses");
        self.fold("Defenses", |it| {
            it.keys("resist immune vulnerable immune-to");
            it.list("defenses", "Defenses with an exception");
        });
        self.group("Traits", |it| it.list("traits", ""));
        self.group("Actions", |it| {
            it.list("actions", "");
            it.field("multiattack", "Multiattack, one routine to a line")
                .example("bite, 2 claw")
                .width(Width::Double);
            it.field("legendary", "Legendary actions");
        });
        self.fold("In its lair", |it| {
            it.field("lair/legendary", "Legendary actions there").unset("the same");
            it.field("lair/xp", "XP there").unset("the same");
        });
        self.fold("Tougher or weaker", |it| {
            it.field("adjusted/to-hit", "Added to hit");
            it.field("adjusted/dc", "Added to DCs");
            it.field("adjusted/damage", "Added to damage, in %");
            it.field("adjusted/ac", "Share of the AC");
            it.field("adjusted/hp", "Share of the HP");
        });
        self.fold("Spellcasting", |it| it.list("casting", ""));
    }
}
