//! Which weapons a character may master.

use rollwright_library::builder::{self, Offer, PickKind};
use rollwright_rules::Combatant;
use rollwright_rules::words::Id;

use super::View;

/// What a character's classes and feats allow.
#[derive(Default)]
pub struct MasteryChoice {
    /// How many kinds of weapon.
    pub most: usize,
    /// The kinds to pick from.
    pub offers: Vec<Offer>,
}

impl View {
    /// The choice that a character would have with nothing mastered.
    pub fn mastery_choice(&self, it: &Combatant) -> MasteryChoice {
        let mut all = MasteryChoice::default();
        let Some(mut sheet) = it.character().cloned() else { return all };
        sheet.masteries.clear();
        let open = builder::pending(self.shelves(), &sheet).into_iter();
        for choice in open.filter(|choice| choice.kind == PickKind::Masteries) {
            all.most += usize::from(choice.count);
            all.offers.extend(choice.offers);
        }
        all.offers.sort_by(|one, next| one.id.cmp(&next.id));
        all.offers.dedup_by(|one, next| one.id == next.id);
        all
    }

    /// Why a player cannot give their character these masteries. What the GM added can be kept.
    pub(super) fn objection_to(&self, it: &Combatant, weapons: &[Id]) -> Option<String> {
        let held = it.character().map_or(&[][..], |sheet| &sheet.masteries);
        let choice = self.mastery_choice(it);
        let most = choice.most.max(held.len());
        let is_open = |id: &&Id| held.contains(id) || choice.offers.iter().any(|it| it.id == **id);
        if self.table.fight().is_some() {
            Some("only the GM can change masteries during a fight".to_owned())
        } else if let Some(id) = weapons.iter().find(|id| !is_open(id)) {
            Some(format!("{} cannot master the {}", it.name, id.title()))
        } else {
            (weapons.len() > most).then(|| format!("that is too many: {most} can be picked"))
        }
    }
}
