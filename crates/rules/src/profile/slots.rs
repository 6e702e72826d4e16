//! The spell slot tables.

use super::Profile;
use crate::content::Progression;

/// Slots of each spell level for caster levels 1 to 20.
const SLOTS: [[u8; 9]; 20] = [
    [2, 0, 0, 0, 0, 0, 0, 0, 0],
    [3, 0, 0, 0, 0, 0, 0, 0, 0],
    [4, 2, 0, 0, 0, 0, 0, 0, 0],
    [4, 3, 0, 0, 0, 0, 0, 0, 0],
    [4, 3, 2, 0, 0, 0, 0, 0, 0],
    [4, 3, 3, 0, 0, 0, 0, 0, 0],
    [4, 3, 3, 1, 0, 0, 0, 0, 0],
    [4, 3, 3, 2, 0, 0, 0, 0, 0],
    [4, 3, 3, 3, 1, 0, 0, 0, 0],
    [4, 3, 3, 3, 2, 0, 0, 0, 0],
    [4, 3, 3, 3, 2, 1, 0, 0, 0],
    [4, 3, 3, 3, 2, 1, 0, 0, 0],
    [4, 3, 3, 3, 2, 1, 1, 0, 0],
    [4, 3, 3, 3, 2, 1, 1, 0, 0],
    [4, 3, 3, 3, 2, 1, 1, 1, 0],
    [4, 3, 3, 3, 2, 1, 1, 1, 0],
    [4, 3, 3, 3, 2, 1, 1, 1, 1],
    [4, 3, 3, 3, 3, 1, 1, 1, 1],
    [4, 3, 3, 3, 3, 2, 1, 1, 1],
    [4, 3, 3, 3, 3, 2, 2, 1, 1],
];

impl Progression {
    /// The highest level of spell that this many levels in one class can learn.
    pub fn highest_spell(self, level: u8) -> u8 {
        let mut profile = Profile::default();
        profile.add_slots(&[(self, level)]);
        (1..)
            .zip(profile.slots)
            .filter(|(_, slots)| *slots > 0)
            .map(|(level, _)| level)
            .fold(profile.pact.1, u8::max)
    }
}

impl Profile {
    /// A lone half or third caster rounds its caster level up; in a multiclass it rounds down, unless
    /// its progression says otherwise.
    pub(super) fn add_slots(&mut self, classes: &[(Progression, u8)]) {
        let mut casters = Vec::new();
        for &(progression, level) in classes {
            let share = match progression {
                Progression::Full => 1,
                Progression::Half => 2,
                Progression::HalfUp => {
                    casters.push((usize::from(level.div_ceil(2)), 1));
                    continue;
                }
                Progression::Third => 3,
                Progression::Pact => {
                    let count = [1, 2, 11, 17].iter().map(|from| u8::from(level >= *from)).sum();
                    self.pact = (count, level.div_ceil(2).min(5));
                    continue;
                }
            };
            if level >= share {
                casters.push((usize::from(level), usize::from(share)));
            }
        }
        let caster_level: usize = match casters[..] {
            [(level, share)] => level.div_ceil(share),
            _ => casters.iter().map(|(level, share)| level / share).sum(),
        };
        if let Some(row) = caster_level.min(SLOTS.len()).checked_sub(1) {
            self.slots = SLOTS[row];
        }
    }
}
