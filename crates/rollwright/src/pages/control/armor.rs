//! An armor class that the GM types in a fight.

use rollwright_rules::{Combatant, CombatantId, Edit, Sheet};

use crate::pages::Visit;
use crate::pages::reply::{Read, mistake};

/// The AC that it has without its chips, which go on top of a typed one.
pub(in crate::pages) fn lasting_ac(visit: &Visit, it: &Combatant) -> i32 {
    let mut bare = it.clone();
    bare.chips.clear();
    bare.derive(visit.shelves());
    bare.armor_class().total
}

/// A printed stat block is adjusted, so that its XP follows. A sheet gets a fixed AC.
pub(super) fn edit_for(visit: &Visit, who: CombatantId, ac: i32) -> Read<Edit> {
    let it = visit.table().combatant(who).ok_or_else(|| mistake("they have left the table"))?;
    let more = ac.saturating_sub(lasting_ac(visit, it));
    Ok(match &it.sheet {
        _ if it.form.is_some() => return Err(mistake("its AC is that of its form for now")),
        Sheet::Creature(block) if block.scores.is_some() || it.profile().body_armor.is_some() => {
            let mut by = block.adjusted;
            by.ac = by.ac.saturating_add(more);
            Edit::Adjust(by)
        }
        Sheet::Creature(block) => Edit::BaseAc(block.ac.saturating_add(more)),
        Sheet::Character(sheet) => {
            let mut sheet = (**sheet).clone();
            sheet.ac = Some(ac);
            Edit::Sheet(sheet.into())
        }
    })
}
