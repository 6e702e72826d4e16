//! Item cards.

use rollwright_rules::content::{Armor, AttackKind, Effect, Item, Kind, Node, Weapon};
use rollwright_rules::words::{ArmorKind, Word};

use super::description::{Description, Paragraph};
use super::phrase::{around, capital, given, join, maybe, sentence};
use super::rolls::{feet, tags};
use super::wording::Wording;

pub(super) fn subtitle(item: &Item) -> String {
    let kind = match (&item.weapon, &item.armor) {
        (Some(weapon), _) => {
            let kind = if weapon.kind == AttackKind::Ranged { "ranged" } else { "melee" };
            format!("{} {kind} weapon", weapon.category.label())
        }
        (_, Some(armor)) => format!("{} armor", armor.weight.label()),
        _ => item.kind.label().to_owned(),
    };
    let rarity = maybe(item.rarity, |rarity| format!(", {}", rarity.label().to_lowercase()));
    format!("{kind}{rarity}{}", given(item.attunement, " (requires attunement)"))
}

impl Wording<'_> {
    pub fn item(self, item: &Item) -> Description {
        let mut card = Description::new(&item.name, subtitle(item), &item.summary);
        item.weapon.iter().for_each(|weapon| self.weapon(weapon, &mut card));
        let mastery = item.weapon.iter().find_map(|weapon| {
            let base = || {
                self.shelves.get::<Item>(weapon.base.as_ref()?)?.weapon.as_ref()?.mastery.as_ref()
            };
            self.shelves.get::<Effect>(weapon.mastery.as_ref().or_else(base)?)
        });
        card.fact("Mastery", maybe(mastery, |it| format!("{}. {}", it.name, it.summary)));
        item.armor.iter().for_each(|worn| armor(worn, &mut card));
        card.fact("AC bonus", given(item.ac_bonus() != 0, format!("{:+}", item.ac_bonus())));
        card.fact("Heals", self.amount(&item.heals));
        card.fact("Price", &item.price);
        card.fact("Weight", &item.weight);

        let hit = maybe(item.weapon.as_ref(), |weapon| sentence(self.steps(&weapon.hit)));
        let used = maybe(item.consumed.as_deref(), |action| self.action(action));
        let named = [("On a hit", hit), ("When used", used)].into_iter();
        let named = named.filter(|(_, text)| !text.is_empty());
        let lines = item.effect.iter().flat_map(|effect| self.effect(effect)).map(Paragraph::plain);
        card.section("", named.map(|(name, text)| Paragraph::new(name, text)).chain(lines));
        card.long_text(&item.description);

        let hit = item.weapon.iter().flat_map(|weapon| &weapon.hit).map(Node::Step);
        let effect = item.effect.as_deref().map(Node::Effect);
        for node in hit.chain(effect).chain(item.consumed.as_deref().map(Node::Action)) {
            card.notes_of("", node);
        }
        card
    }

    fn weapon(self, weapon: &Weapon, card: &mut Description) {
        let two_handed = around("", self.amount(&weapon.damage_in_two_hands()), " with two hands");
        card.fact("Damage", join([self.amount(&weapon.damage), two_handed], ", or "));
        card.fact(
            "Bonus",
            given(weapon.bonus != 0, format!("{:+} to hit and damage", weapon.bonus)),
        );
        card.fact("Ability", weapon.ability_label());
        card.fact("Range", maybe(weapon.reach(), feet));
        card.fact(
            "Properties",
            capital(&join([join(weapon.properties, ", "), tags(weapon.tags)], ", ")),
        );
        card.fact("Ammunition", maybe(weapon.ammunition.as_ref(), |id| self.name(Kind::Item, id)));
        card.fact("Counts as", maybe(weapon.base.as_ref(), |id| self.name(Kind::Item, id)));
    }
}

fn armor(armor: &Armor, card: &mut Description) {
    let dex = match armor.weight {
        ArmorKind::Light => " + DEX modifier",
        ArmorKind::Medium => " + DEX modifier (at most 2)",
        _ => "",
    };
    card.fact("Armor class", format!("{}{dex}", armor.base));
    card.fact(
        "Strength",
        given(armor.strength > 0, format!("{}, or 10 ft slower", armor.strength)),
    );
    card.fact("Stealth", given(armor.noisy, "Disadvantage"));
}
