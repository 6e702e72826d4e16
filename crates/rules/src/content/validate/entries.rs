//! What each kind of entry must be like.

use super::Validator;
use crate::content::{
    AttackKind, Class, Cost, Creature, EffectRef, Entry, Item, ItemType, Kind, Node, Spell, Step,
    Targets, each_step,
};
use crate::limits;
use crate::words::{ArmorKind, Id, Property};

impl Validator<'_> {
    pub(crate) fn entry(&mut self, entry: &Entry) {
        self.name("name", entry.name());
        entry.aliases().iter().for_each(|alias| self.name("aliases", alias));
        self.text("summary", entry.summary(), limits::TEXT);
        match entry {
            Entry::Creature(creature) => {
                let own =
                    self.shelves.for_edition(creature.edition.unwrap_or(self.shelves.edition()));
                let shelves = std::mem::replace(&mut self.shelves, own);
                self.creature(creature);
                self.shelves = shelves;
            }
            Entry::Spell(spell) => self.spell(spell),
            Entry::Item(item) => self.item(item),
            Entry::Class(class) => self.class(class),
            Entry::Subclass(subclass) => {
                self.refers("class", Kind::Class, [&subclass.class]);
                let class = self.shelves.get::<Class>(&subclass.class);
                let is_idle =
                    subclass.casting.is_some() && class.is_some_and(|it| it.casting.is_some());
                self.require(
                    !is_idle,
                    "casting",
                    "is only for a class that casts no spells itself",
                );
            }
            Entry::Race(race) => self.refers("parent", Kind::Race, &race.parent),
            Entry::Background(background) => {
                self.text("tool", &background.tool, limits::TEXT);
                self.refers("feat", Kind::Feature, &background.feat);
                self.refers("carried", Kind::Item, background.carried.keys());
            }
            Entry::Feature(it) => self.require(it.dc.is_none(), "dc", "is only for a chip"),
            Entry::Condition(effect) => {
                self.chip(effect);
                entry.standard_condition().inspect(|it| self.standard_condition(*it, effect));
            }
            Entry::Day(day) => {
                let why = format!("can be at most {}", limits::DAY_FIGHTS);
                self.require(day.fights.len() <= limits::DAY_FIGHTS, "fights", &why);
                self.refers("fights", Kind::Encounter, day.fights.iter().map(|it| &it.encounter));
            }
            Entry::Encounter(encounter) => {
                self.list("creatures", encounter.creatures.len());
                for band in &encounter.creatures {
                    self.refers("creatures", Kind::Creature, [&band.creature]);
                    self.within("creatures.count", band.count, 1..=limits::COMBATANTS as i32);
                    band.name.iter().for_each(|name| self.name("creatures.name", name));
                }
            }
        }
        for (blank, text) in entry.made_from().iter().flat_map(|it| &it.blanks) {
            self.text("made-from", blank, limits::NAME);
            self.text("made-from", text, limits::TEXT);
        }
        self.ladders(entry);
        let nodes = entry.nodes();
        self.list("", nodes.len());
        for (key, node) in nodes {
            if let (Node::Effect(effect), "traits" | "features") = (node, key) {
                self.inside(key, |this| this.name("name", &effect.name));
            }
            self.inside(key, |this| this.node(node, 0));
        }
    }

    fn creature(&mut self, creature: &Creature) {
        self.text("description", &creature.description, limits::TEXT);
        self.within("ac", creature.ac, 0..=1000);
        self.text("gear", &creature.gear, limits::TEXT);
        self.small("initiative", creature.initiative);
        self.within("hp", creature.hp, 1..=limits::AMOUNT);
        creature.adjusted.check(creature, self);
        for score in creature.scores.iter().flat_map(|scores| scores.0) {
            self.within("scores", score, 1..=limits::SCORE.into());
        }
        creature.saves.values().for_each(|bonus| self.small("saves", Some(*bonus)));
        creature.skills.values().for_each(|bonus| self.small("skills", Some(*bonus)));
        for shared in &creature.traits {
            if let EffectRef::Named(id) = shared {
                self.refers("traits", Kind::Feature, [id]);
            }
        }
        for casting in &creature.casting {
            self.refers("casting.class", Kind::Class, &casting.class);
            self.refers("casting.spells", Kind::Spell, &casting.spells);
            self.refers(
                "casting.innate",
                Kind::Spell,
                casting.innate.iter().map(|innate| &innate.spell),
            );
            self.within("casting.level", casting.level, 0..=30);
            self.require(casting.slots.len() <= 9, "casting.slots", "has at most nine levels");
            self.small("casting.dc", casting.dc);
            self.small("casting.attack", casting.attack);
        }
        creature.actions.iter().for_each(|action| self.name("actions.name", &action.name));
        let has = |id: &Id| creature.actions.iter().any(|action| Id::new(&action.name) == *id);
        let casts = |id: &Id| {
            creature.casting.iter().any(|it| {
                it.spells.contains(id)
                    || it.innate.iter().any(|it| it.spell == *id || id.is_of(&it.name))
            })
        };
        let lacks = |id: &Id| format!("names \"{id}\", which is not one of its actions");
        for id in
            creature.multiattack.iter().flat_map(|routine| routine.parts()).flat_map(|part| part.1)
        {
            if !has(id) && !casts(id) && !["any", "melee", "ranged"].contains(&id.as_str()) {
                self.require(false, "multiattack", &lacks(id));
            }
        }
        for action in &creature.actions {
            each_step(&action.steps, |step| {
                if let Step::Use(id) = &step.what
                    && !has(id)
                    && !matches!(id.as_str(), "weapon" | "melee-weapon" | "ranged-weapon")
                    && !self.shelves.standard_actions().any(|it| id.is_of(&it.name))
                {
                    self.require(false, "actions", &lacks(id));
                }
            });
        }
    }

    fn spell(&mut self, spell: &Spell) {
        self.text("description", &spell.description, limits::TEXT);
        self.within("level", spell.level, 0..=9);
        self.refers("material", Kind::Item, spell.material.iter().map(|material| &material.item));
        self.refers("classes", Kind::Class, &spell.classes);
        self.require(
            spell.on.is_empty() || matches!(spell.time, Cost::Reaction | Cost::Bonus),
            "on",
            "is only for a reaction or a bonus action",
        );
        let lasts = spell.duration != crate::words::Span::Instant;
        self.require(
            lasts || !spell.concentration,
            "duration",
            "cannot be instant with concentration",
        );
        if let Some(Targets::UpTo(count)) = &spell.targets {
            self.fixed("targets", count);
        }
        self.when(&spell.when);
    }

    fn item(&mut self, item: &Item) {
        self.text("description", &item.description, limits::TEXT);
        self.small("ac", item.ac);
        self.untyped("heals", &item.heals);
        let is = |kind| item.kind == kind;
        self.require(
            !is(ItemType::Shield) || item.ac_bonus() >= 1,
            "ac",
            "must be at least 1 for a shield",
        );
        self.require(
            is(ItemType::Consumable) || item.heals.is_empty(),
            "heals",
            "is only for a consumable",
        );
        self.require(
            is(ItemType::Consumable) || item.consumed.is_none(),
            "consumed",
            "is only for a consumable",
        );
        self.require(
            is(ItemType::Weapon) || item.weapon.is_none(),
            "weapon",
            "is only for a weapon",
        );
        self.require(
            !is(ItemType::Weapon) || item.weapon.is_some(),
            "weapon.damage",
            "is needed for a weapon",
        );
        self.require(
            is(ItemType::Armor) || item.armor.is_none(),
            "armor",
            "is only for body armor",
        );
        if let Some(weapon) = &item.weapon {
            self.damage("weapon.damage", &weapon.damage);
            self.damage("weapon.two-handed", &weapon.two_handed);
            let has_effect = !weapon.damage.is_empty() || !weapon.hit.is_empty();
            self.require(has_effect, "weapon.damage", "is needed for a weapon");
            let versatile = weapon.properties.contains(Property::Versatile);
            self.require(
                versatile || weapon.two_handed.is_empty(),
                "weapon.two-handed",
                "needs the versatile property",
            );
            self.require(weapon.kind != AttackKind::Either, "weapon.kind", "is melee or ranged");
            self.small("weapon.bonus", Some(weapon.bonus));
            self.refers("weapon.ammunition", Kind::Item, &weapon.ammunition);
            self.refers("weapon.mastery", Kind::Feature, &weapon.mastery);
        }
        if let Some(armor) = &item.armor {
            self.within("armor.base", armor.base, 1..=100);
            self.within("armor.strength", armor.strength, 0..=limits::SCORE.into());
            self.require(
                armor.weight != ArmorKind::Shield,
                "armor.weight",
                "is light, medium or heavy",
            );
        }
    }

    fn class(&mut self, class: &Class) {
        self.within("hit-die", class.hit_die, 2..=100);
        self.refers(
            "training.weapons",
            Kind::Item,
            class.training.weapons.iter().chain(&class.multiclass.weapons),
        );
        self.refers("kit.equipped", Kind::Item, &class.kit.equipped);
        self.refers("kit.carried", Kind::Item, class.kit.carried.keys());
        self.refers("kit.features", Kind::Feature, &class.kit.features);
        self.refers("kit.spells", Kind::Spell, &class.kit.spells);
        self.refers("kit.masteries", Kind::Item, &class.kit.masteries);
        self.refers("kit.background", Kind::Background, &class.kit.background);
    }
}
