//! The layout of each kind of entry that has a form.

use rollwright_rules::content::{
    AttackKind, Component, Cost, Effect, Group, ItemType, Kind, Multiattack, Range, Rarity, Tag,
};
use rollwright_rules::dice::Dice;
use rollwright_rules::words::{
    Ability, ArmorKind, Category, Challenge, Condition, CreatureType, DamageType, Edition, Id,
    Movement, Property, School, Size, Skill, Span, Word,
};
use serde_json::json;

use super::control::{Control, some};
use super::layout::Layout;

impl Layout<'_> {
    pub fn entry(&mut self, kind: Kind) {
        match kind {
            Kind::Creature => self.creature(),
            Kind::Spell => self.spell(),
            Kind::Item => self.item(),
            Kind::Background => self.background(),
            _ => self.effect(kind),
        }
        self.fold("Other names and long text", |it| {
            it.field("aliases", "Other names, one to a line", Control::Lines).wide();
            if matches!(kind, Kind::Creature | Kind::Spell | Kind::Item) {
                it.field("description", "Description", Control::Prose);
            }
        });
    }

    fn heading(&mut self) {
        self.text("name", "Name").wide();
        self.field("summary", "Summary", Control::Prose).unset("One line on what it is");
    }

    fn effect(&mut self, kind: Kind) {
        self.group("", |it| {
            it.heading();
            if kind == Kind::Feature {
                it.select::<Group>("group", "Picked as", "Trait");
                it.number::<u8>("level", "From level");
            }
            it.picks::<Condition>("conditions", "Standard conditions that it brings");
        });
        let id = Id::new(self.get("name").as_str().unwrap_or_default());
        match Condition::with_id(&id).filter(|_| kind == Kind::Condition) {
            Some(Condition::Exhaustion) => self.ladder(),
            Some(_) => self.group("What it does", |it| {
                it.standing();
                it.flag("held", "Ends when its source cannot act");
            }),
            None => {
                self.group("What it does", Self::workings);
                if self.get("group") == Group::Mastery.key() {
                    self.group("With a mastered weapon", |it| {
                        it.outcome("hit", "On a hit");
                        it.outcome("miss", "On a miss");
                    });
                }
                if kind == Kind::Condition {
                    self.group("How it ends", Self::endings);
                }
            }
        }
    }

    fn background(&mut self) {
        self.group("", |it| {
            it.heading();
            it.picks::<Ability>("abilities", "Scores that it raises");
            it.picks::<Skill>("skills", "Skills");
            it.field("feat", "Origin feat", Control::Name(Kind::Feature)).example("Alert").double();
            it.text("tool", "Tool").example("thieves' tools").double();
        });
    }

    fn item(&mut self) {
        self.group("", |it| {
            it.heading();
            it.select::<ItemType>("type", "Type", "Gear");
            it.select::<Rarity>("rarity", "Rarity", "Not magical");
            it.text("price", "Price").example("15 gp");
            it.text("weight", "Weight").example("3 lb.");
            it.number::<i32>("ac", "AC bonus");
            it.flag("attunement", "Needs attunement");
        });
        match self.get("type").as_str() {
            Some("weapon") => self.group("Weapon", |it| it.within("weapon", Self::weapon)),
            Some("armor") => self.group("Armor", |it| it.within("armor", Self::armor)),
            Some("consumable") => self.group("When used", |it| {
                it.formula("heals", "Heal dice").example("2d4+2");
                it.steps("consumed/steps", "What else it does");
            }),
            _ => {}
        }
        self.group("While equipped or carried", |it| it.within("effect", Self::workings));
    }

    fn weapon(&mut self) {
        self.field("kind", "Kind", Control::Select("Melee", some([AttackKind::Ranged])));
        self.select::<Category>("category", "Category", "Natural");
        self.number::<i32>("bonus", "Magic bonus").unset("0");
        self.typed::<Range>("range", "Range (ft)", Control::Text).example("80/320");
        self.damage("damage", "Damage");
        self.damage("two-handed", "Versatile damage");
        self.picks::<Property>("properties", "Properties");
        let masteries = self.shelves.all::<Effect>().filter(|it| it.group == Group::Mastery);
        let masteries: Vec<_> =
            masteries.map(|it| (Id::new(&it.name).to_string(), it.name.to_string())).collect();
        if !masteries.is_empty() {
            self.field("mastery", "Mastery", Control::Select("Its base's, or none", masteries));
        }
        let materials = some([Tag::Magical, Tag::Silvered, Tag::Adamantine, Tag::MonkWeapon]);
        self.field("tags", "Its hits count as", Control::Picks(materials));
        self.field("base", "Proficiency of", Control::Name(Kind::Item)).example("Longsword");
        self.field("ammunition", "Ammunition", Control::Name(Kind::Item)).example("Arrows");
        self.outcome("hit", "Also on a hit");
    }

    fn armor(&mut self) {
        let weights = some([ArmorKind::Light, ArmorKind::Medium, ArmorKind::Heavy]);
        self.field("weight", "Weight class", Control::Select("", weights));
        self.number::<i32>("base", "Base AC");
        self.number::<u8>("strength", "Strength needed").unset("none");
        self.flag("noisy", "Disadvantage on Stealth");
    }

    fn spell(&mut self) {
        let classes = self.shelves.entries(Kind::Class);
        let classes = classes.map(|class| (class.id().to_string(), class.name().to_string()));
        self.group("", |it| {
            it.heading();
            it.number::<u8>("level", "Level (cantrip: 0)");
            it.select::<School>("school", "School", "");
            it.typed::<Cost>("time", "Casting time", Control::Text).unset("action");
            it.text("range", "Range").example("60 feet");
            it.targeting();
            it.typed::<Span>("duration", "Duration", Control::Text).unset("instant");
            it.flag("concentration", "Concentration");
            it.flag("ritual", "Ritual");
            it.picks::<Component>("components", "Components");
            it.field("classes", "Classes", Control::Picks(classes.collect()));
        });
        self.group("What it does", |it| {
            it.hint("Amounts can grow: 1d6 * upcast is a d6 for each slot level above the spell's, and 1d10 * tier is a cantrip's dice.");
            it.spell_steps();
        });
        self.fold("Costly component and limits", |it| {
            it.field("material/item", "Costly component", Control::Name(Kind::Item));
            it.flag("material/consumed", "The spell uses it up");
            it.affects();
        });
    }

    fn creature(&mut self) {
        let ratings = Challenge::all().map(|rating| (rating.to_string(), rating.to_string()));
        self.group("", |it| {
            it.heading();
            it.select::<Size>("size", "Size", "Medium");
            it.select::<CreatureType>("type", "Type", "None");
            it.text("alignment", "Alignment");
            it.field("cr", "Challenge", Control::Select("", ratings.collect()));
            it.number::<i32>("ac", "Armor class");
            it.text("ac-from", "AC from").example("natural armor");
            it.number::<i32>("hp", "Hit points");
            it.typed::<Dice>("hit-dice", "Hit dice", Control::Text).example("2d8+2");
            it.number::<u16>("speed", "Speed (ft)").unset("30");
            it.number::<i32>("initiative", "Initiative bonus").unset("by DEX");
            it.select::<Edition>("edition", "Edition", "The campaign's");
            it.flag("wears-armor", "Wears body armor");
            it.field("scores", "Ability scores", Control::Scores);
        });
        self.creature_details();
        self.group("Traits", |it| {
            let menu = vec![("Trait of the library", json!("")), ("Trait of its own", json!({}))];
            it.list("traits", ["", "a trait"], menu, |it| Some(it.creature_trait()));
        });
        self.group("Actions", |it| {
            let menu = vec![
                ("Attack", json!({ "steps": [{ "attack": {} }] })),
                ("Saving throw", json!({ "steps": [{ "save": { "ability": "dex" } }] })),
                ("Reaction", json!({ "cost": "reaction", "on": ["hit"] })),
                ("Other action", json!({})),
            ];
            it.list("actions", ["", "an action"], menu, |it| Some(it.action()));
            it.typed::<Multiattack>(
                "multiattack",
                "Multiattack, one routine to a line",
                Control::Lines,
            )
            .example("bite, 2 claw")
            .double();
            it.number::<u8>("legendary", "Legendary actions").unset("0");
        });
        self.fold("In its lair", |it| {
            it.number::<u8>("lair/legendary", "Legendary actions there").unset("the same");
            it.number::<u32>("lair/xp", "XP there").unset("the same");
        });
        self.fold("Spellcasting", |it| {
            let menu = vec![("Spellcasting", json!({ "ability": "int" }))];
            it.list("casting", ["", "spellcasting"], menu, |it| {
                Some(it.titled("Spellcasting", "", Self::casting).into())
            });
        });
    }

    fn creature_details(&mut self) {
        self.fold("Senses, languages, gear and other speeds", |it| {
            it.text("senses", "Senses").example("darkvision 60 ft.").wide();
            it.text("languages", "Languages").wide();
            it.text("gear", "Gear").example("Leather Armor, Shortbow").wide();
            for way in Movement::ALL {
                it.number::<u16>(&format!("speeds/{way}"), &format!("{} (ft)", way.label()));
            }
            it.number::<u32>("xp", "XP").unset("by challenge");
            it.field("kin", "Tags", Control::Names).example("goblinoid, shapechanger");
        });
        self.fold("Saving throw bonuses", |it| {
            for ability in Ability::ALL {
                it.number::<i32>(&format!("saves/{ability}"), &format!("{} save", ability.short()));
            }
        });
        self.fold("Skill bonuses", |it| {
            for skill in Skill::ALL {
                it.number::<i32>(&format!("skills/{skill}"), skill.label());
            }
        });
        self.fold("Defenses", |it| {
            it.picks::<DamageType>("resist", "Resistances");
            it.picks::<DamageType>("immune", "Immunities");
            it.picks::<DamageType>("vulnerable", "Vulnerabilities");
            it.picks::<Condition>("immune-to", "Condition immunities");
            it.modifiers("defenses", "Defenses with an exception");
        });
    }

    fn creature_trait(&mut self) -> String {
        if self.get("").is_string() {
            self.field("", "Name", Control::Name(Kind::Feature))
                .example("Pack Tactics")
                .blank("")
                .wide();
            return "Trait of the library".to_owned();
        }
        self.heading();
        self.workings();
        self.get("name").as_str().unwrap_or("Trait").to_owned()
    }

    fn casting(&mut self) {
        self.select::<Ability>("ability", "Ability", "Its best");
        self.number::<u8>("level", "Caster level");
        self.number::<i32>("dc", "Save DC");
        self.number::<i32>("attack", "To hit");
        self.field("slots", "Slots, first level first", Control::Numbers).example("4, 3, 2");
        self.field("spells", "Cantrips and spells", Control::Names).example("Fire Bolt, Shield");
        self.list(
            "innate",
            ["Innate spells", "an innate spell"],
            vec![("Innate spell", json!({}))],
            |it| {
                it.field("spell", "Spell", Control::Name(Kind::Spell));
                it.number::<u8>("uses", "Uses a day").unset("at will");
                it.number::<u8>("level", "Cast at level").unset("its own");
                it.text("name", "Called").unset("as the spell");
                it.typed::<Cost>("time", "Takes", Control::Text).example("legendary");
                Some("Innate spell".to_owned())
            },
        );
    }
}
