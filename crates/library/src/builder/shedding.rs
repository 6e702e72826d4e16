//! What goes with a race, a class or a background that is given up.

use rollwright_rules::content::{Shelves, Spell};
use rollwright_rules::words::Id;
use rollwright_rules::{Character, ClassLevel};

use super::PickKind;
use super::entitlements::Entitlements;

/// Takes off a changed sheet what only the race, classes, subclasses or background of the `old` one
/// offered. A change of level takes nothing, and neither does becoming a paper sheet.
pub fn shed(shelves: Shelves<'_>, old: &Character, sheet: &mut Character) {
    let is_kept = |taken: &ClassLevel| {
        let is_same = |now: &ClassLevel| {
            now.class == taken.class && (taken.subclass.is_none() || now.subclass == taken.subclass)
        };
        sheet.classes.iter().any(is_same)
    };
    let is_same = (&old.race, &old.background) == (&sheet.race, &sheet.background);
    if sheet.classes.is_empty() || (is_same && old.classes.iter().all(is_kept)) {
        return;
    }
    let before = Entitlements::of(shelves, old);
    for id in lost(&before, sheet, &old.features, |it, id| it.has_feature(id)) {
        sheet.lose(&id);
    }
    let givers: Vec<_> = old.spell_classes.values().cloned().collect();
    let (gone, spells) = (
        lost(&before, sheet, &givers, |it, id| it.has_giver(id)),
        lost(&before, sheet, &old.spells, |it, id| it.has_spell(id)),
    );
    let changed = sheet.clone();
    let now = Entitlements::of(shelves, &changed);
    for (spell, giver) in old.spell_classes.iter().filter(|(_, giver)| gone.contains(giver)) {
        // Another class may teach what the old one did.
        let was_taught = old.classes.iter().any(|taken| taken.class == *giver);
        sheet.spell_classes.remove(spell);
        if !was_taught || !now.has_spell(spell) {
            sheet.forget(spell);
        }
    }
    spells.iter().for_each(|spell| sheet.forget(spell));
    let granted = lost(&before, &changed, &old.spells, |it, id| it.grants(id));
    granted.iter().for_each(|spell| sheet.forget(spell));
    if before.has(PickKind::Masteries) && !now.has(PickKind::Masteries) {
        sheet.masteries.clear();
    }
    if before.has(PickKind::Expertise) && !now.has(PickKind::Expertise) {
        sheet.expertise.clear();
    }
}

/// Those of `ids` that there was a right to, and is none now.
fn lost(
    before: &Entitlements<'_>,
    sheet: &Character,
    ids: &[Id],
    has: fn(&Entitlements<'_>, &Id) -> bool,
) -> Vec<Id> {
    let now = Entitlements::of(before.shelves, sheet);
    ids.iter().filter(|id| has(before, id) && !has(&now, id)).cloned().collect()
}

impl Entitlements<'_> {
    fn has(&self, kind: PickKind) -> bool {
        self.all.iter().any(|entitlement| entitlement.kind == kind)
    }

    fn has_feature(&self, id: &Id) -> bool {
        self.sheet.traded.contains(id) || self.all.iter().any(|it| self.offers_feature(it, id))
    }

    fn has_giver(&self, id: &Id) -> bool {
        self.sheet.classes.iter().any(|taken| taken.class == *id)
            || self.all.iter().any(|it| it.giver.as_ref() == Some(id))
    }

    fn grants(&self, id: &Id) -> bool {
        let mut granting = self.all.iter().filter(|it| it.kind == PickKind::Granted);
        self.shelves
            .get::<Spell>(id)
            .is_some_and(|spell| granting.any(|it| self.offers_spell(it, spell)))
    }

    fn has_spell(&self, id: &Id) -> bool {
        let spell = self.shelves.get::<Spell>(id);
        spell.is_some_and(|spell| self.all.iter().any(|it| self.offers_spell(it, spell)))
    }
}
