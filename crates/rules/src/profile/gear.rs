//! Compiling gear: weapons become attacks, and what is worn becomes effects.

use std::sync::Arc;

use enumset::enum_set as set;

use super::{Arms, Grant, Move, PoolSize, Profile, Sources};
use crate::combatant::{Inventory, Sheet};
use crate::content::{
    Action, AttackKind, AttackStep, Clause, Content, Effect, Guarded, Item, ItemType, Kind,
    Modifier, Roll, Shelves, Step, Tag, Weapon, When,
};
use crate::words::{Ability, ArmorKind, Category, Id, Property, Skill, Slot};

/// Where the effects of gear say that they come from.
pub(super) const FROM: &str = "Gear";

impl Profile {
    /// Takes in `grants` together with the gear, since a ring can change the score behind a feature.
    pub(super) fn add_gear(
        &mut self,
        shelves: Shelves<'_>,
        carrier: &Sources,
        mut grants: Vec<Grant>,
    ) {
        let inventory = &carrier.inventory;
        let carried = || {
            inventory
                .stacks
                .iter()
                .filter_map(|stack| Some((stack, shelves.get::<Item>(&stack.item)?)))
        };
        self.add_training(&grants);
        let wastes_shield = shelves.campaign().procedures().shield_needs_training
            && !self.training.armor.contains(ArmorKind::Shield);
        for (stack, item) in carried() {
            let slots = inventory.slots_of(&stack.item).count();
            let works = stack.attuned || !item.attunement;
            if slots == 0 && item.kind != ItemType::Gear {
                let own = in_its_attacks(item).filter(|_| works);
                grants.extend(own.map(|it| Grant::new(Arc::new(it), FROM, self.level)));
                continue;
            }
            if item.armor.is_some() {
                self.body_armor = Some(Arc::clone(item));
            }
            self.wears.extend(item.armor.as_ref().map(|armor| armor.weight));
            self.wears.extend((item.kind == ItemType::Shield).then_some(ArmorKind::Shield));
            let mut effect = worn(item, works, slots > 0);
            if item.kind == ItemType::Shield && wastes_shield {
                effect.name = format!("{} (untrained)", item.name).into();
                effect.modifiers.retain(|it| !matches!(it.what, Modifier::Ac(_)));
                effect.modifiers.push(Modifier::Ac(0.into()).into());
            }
            let effect = Arc::new(effect);
            let grant = || Grant::new(Arc::clone(&effect), FROM, self.level);
            if !effect.modifiers.is_empty() || item.effect.is_some() {
                grants.extend((0..slots.max(1)).map(|_| grant()));
            }
        }
        self.add_grants(grants, shelves);
        carried().for_each(|(_, item)| self.add_charges(shelves, item));

        self.untrained = self.wears - self.training.armor;
        if wastes_shield {
            self.untrained -= ArmorKind::Shield;
        }
        let penalties =
            self.untrained.iter().map(|kind| Grant::new(Arc::new(untrained(kind)), "", self.level));
        self.add_grants(penalties.collect(), shelves);

        let common: Vec<&Id> = shelves.standard_actions().flat_map(|it| &it.weapons).collect();
        let granted = self.features.iter().flat_map(|feature| &feature.effect.weapons);
        let mut at_hand: Vec<&Arc<Item>> = Vec::new();
        for item in granted.chain(common.iter().copied()).filter_map(|id| shelves.get(id)) {
            at_hand.extend((!at_hand.contains(&item)).then_some(item));
        }
        let carried = carried().map(|(stack, item)| (item, stack.attuned || !item.attunement));
        for (item, works) in carried.chain(at_hand.into_iter().map(|item| (item, true))) {
            if let Some(weapon) = &item.weapon {
                let mut arms = self.arms(item, weapon, works, carrier, &common);
                self.master(shelves, &carrier.sheet, item, &mut arms);
                let effect =
                    Arc::new(weapon_attack(item, weapon, works, &arms, inventory, shelves));
                let power = self.power(None, self.level);
                self.moves.extend(Move::all(&effect, &item.name, power).map(|mut attack| {
                    attack.arms = Some(arms.clone());
                    attack
                }));
            }
        }
    }

    /// An item has its charges whether or not it is in use.
    fn add_charges(&mut self, shelves: Shelves<'_>, item: &Item) {
        if item.effect.is_none() {
            return;
        }
        let mut alone =
            Self { scores: self.scores, proficiency: self.proficiency, ..Self::default() };
        let effect = Arc::new(worn(item, true, false));
        alone.add_grants(vec![Grant::new(effect, FROM, self.level)], shelves);
        for pool in alone.pools {
            self.add_pool(PoolSize { item: Some(Id::new(&item.name)), ..pool });
        }
    }

    fn arms(
        &self,
        item: &Item,
        weapon: &Weapon,
        works: bool,
        carrier: &Sources,
        common: &[&Id],
    ) -> Arms {
        let id = Id::new(&item.name);
        let base = weapon.plain_id(item);
        let shoots = weapon.properties.contains(Property::Ammunition)
            && matches!(carrier.sheet, Sheet::Character(_));
        Arms {
            proficient: self.training.covers(item),
            properties: weapon.properties,
            bonus: if works { weapon.bonus } else { 0 },
            ammunition: weapon.ammunition.clone().filter(|_| shoots),
            equipped: carrier.inventory.slots_of(&id).next().is_some(),
            common: common.contains(&&base),
            mastery: None,
            swaps: Vec::new(),
            base,
        }
    }
}

/// What an item gives its wearer. A shield's plain bonus needs no attunement.
fn worn(item: &Item, works: bool, equipped: bool) -> Effect {
    let mut effect = item.effect.as_deref().filter(|_| works).cloned().unwrap_or_default();
    effect.name = item.name.clone();
    // A weapon's name is that of its attack.
    for action in effect.actions.iter_mut().filter(|_| item.weapon.is_some()) {
        let is_attack = action.steps.iter().any(|step| matches!(step.what, Step::Attack(_)));
        if !is_attack && (action.name.is_empty() || Id::new(&action.name).is_of(&item.name)) {
            action.name = format!("Use {}", item.name).into();
        }
    }
    let plain =
        if item.kind == ItemType::Shield { Item::SHIELD_AC.min(item.ac_bonus()) } else { 0 };
    let ac = if works { item.ac_bonus() } else { plain };
    if ac != 0 && equipped {
        effect.modifiers.push(Modifier::Ac(ac.into()).into());
    }
    if item.armor.as_ref().is_some_and(|armor| armor.noisy) {
        let when = Clause::Skill(set!(Skill::Stealth)).into();
        effect.modifiers.push(Guarded { what: Modifier::Disadvantage(set!(Roll::Check)), when });
    }
    effect
}

/// The part of a weapon's effect that is about its own attacks, which it makes undrawn too.
fn in_its_attacks(item: &Item) -> Option<Effect> {
    let is_own = |when: &When| {
        let names = |ids: &[Id]| ids.iter().any(|id| id.is_of(&item.name));
        when.0.iter().any(|clause| matches!(clause, Clause::Weapon(ids) if names(ids)))
    };
    let whole = item.effect.as_ref().filter(|_| item.weapon.is_some())?;
    let own = Effect {
        name: item.name.clone(),
        modifiers: whole.modifiers.iter().filter(|it| is_own(&it.when)).cloned().collect(),
        triggers: whole.triggers.iter().filter(|it| is_own(&it.when)).cloned().collect(),
        once_per_turn: whole.once_per_turn,
        ability: whole.ability,
        ..Effect::default()
    };
    (!own.modifiers.is_empty() || !own.triggers.is_empty()).then_some(own)
}

/// Armor that its wearer is not trained in slants everything done with STR or DEX.
fn untrained(kind: ArmorKind) -> Effect {
    let name = match kind {
        ArmorKind::Shield => "untrained with a shield".into(),
        _ => format!("untrained in {kind} armor").into(),
    };
    let bodily = Guarded {
        what: Modifier::Disadvantage(set!(Roll::Save | Roll::Check)),
        when: Clause::Ability(set!(Ability::Str | Ability::Dex)).into(),
    };
    let swings = Guarded {
        what: Modifier::Disadvantage(set!(Roll::Attack)),
        when: Clause::Is(set!(Tag::Weapon)).into(),
    };
    Effect { name, modifiers: vec![bodily, swings], ..Effect::default() }
}

/// A weapon's attack, as an effect with one action.
fn weapon_attack(
    item: &Item,
    weapon: &Weapon,
    works: bool,
    arms: &Arms,
    inventory: &Inventory,
    shelves: Shelves<'_>,
) -> Effect {
    let has = |property| weapon.properties.contains(property);
    let melee = weapon.kind != AttackKind::Ranged;
    let is_weapon = |id: &Id| shelves.get::<Item>(id).is_some_and(|item| item.weapon.is_some());
    let plain = melee
        && weapon.category == Category::Simple
        && !has(Property::Heavy)
        && !has(Property::TwoHanded);
    // Homebrew in place of a plain weapon is still that kind of weapon.
    let bases = [shelves.entry(Kind::Item, &arms.base), shelves.built_in(Kind::Item, &arms.base)];
    let bases = bases.into_iter().flatten().filter_map(|base| Item::of(base)?.weapon.as_ref());
    let based_on_tagged = |tag| bases.clone().any(|base| base.tags.contains(tag));
    let facts = [
        (Tag::RangedWeapon, !melee),
        (Tag::Finesse, has(Property::Finesse)),
        (Tag::Heavy, has(Property::Heavy)),
        (Tag::Light, has(Property::Light)),
        (Tag::Reach, has(Property::Reach)),
        (Tag::TwoHanded, has(Property::TwoHanded)),
        (Tag::Magical, item.rarity.is_some() || weapon.bonus > 0),
        (
            Tag::MonkWeapon,
            plain || based_on_tagged(Tag::MonkWeapon) || weapon.tags.contains(Tag::Unarmed),
        ),
        (
            Tag::Alone,
            !weapon.tags.contains(Tag::Unarmed)
                && !inventory.in_slot(Slot::OffHand).is_some_and(is_weapon),
        ),
    ];
    let mut attack = AttackStep {
        kind: if melee && has(Property::Thrown) { AttackKind::Either } else { weapon.kind },
        reach: has(Property::Reach).then_some(10),
        range: weapon.reach(),
        tags: facts
            .into_iter()
            .filter(|(_, holds)| *holds)
            .fold(weapon.tags, |tags, (tag, _)| tags | tag),
        damage: weapon.damage.clone(),
        two_handed: weapon.damage_in_two_hands(),
        hit: if works { weapon.hit.clone() } else { Vec::new() },
        ..AttackStep::default()
    };
    arms.add_mastery_to(&mut attack);
    let steps = vec![Step::Attack(Box::new(attack)).into()];
    let action = Action { aliases: item.aliases.clone(), steps, ..Action::default() };
    Effect { name: item.name.clone(), actions: vec![action], ..Effect::default() }
}
