//! The forecast's host: it rolls from a seed, answers at once, and keeps nothing unless asked.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rollwright_rules::content::{Deed, Moment, Step};
use rollwright_rules::words::{Name, Side};
use rollwright_rules::{Combatant, CombatantId, Decision, Event, Host, Offer, Table, Throw};

use crate::playbook::lingers;
use crate::tactics::Tactics;

/// The hit points of a foe that is not worth a smite or a stun.
const NEARLY_DOWN: i32 = 10;

/// The highest slot that is spent to make a Counterspell sure.
const SPARE_SLOT: u8 = 5;

pub(crate) struct Tactician {
    rng: Xoshiro256PlusPlus,
    party: Tactics,
    foes: Tactics,
    /// The events of a fight that is to be read.
    pub(crate) log: Option<Vec<Event>>,
    /// The reactions and optional features that were taken in any fight so far.
    pub(crate) taken: Vec<(CombatantId, Name)>,
}

impl Default for Tactician {
    fn default() -> Self {
        Self::new(Tactics::default(), Tactics::default())
    }
}

impl Tactician {
    pub(crate) fn new(party: Tactics, foes: Tactics) -> Self {
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            party,
            foes,
            log: None,
            taken: Vec::new(),
        }
    }

    /// Each fight has dice of its own, so that it is the same on whichever thread plays it.
    pub(crate) fn seed(&mut self, seed: u64, run: u64) {
        let stream = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        self.rng = Xoshiro256PlusPlus::seed_from_u64(stream ^ run);
    }

    #[inline]
    pub(crate) fn tactics(&self, side: Side) -> Tactics {
        if side == Side::Party { self.party } else { self.foes }
    }

    /// A whole number from 0 up to `limit`, which it never reaches unless that is 0.
    #[inline]
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.rng.next_u64()) * limit as u128) >> 64) as usize
    }

    /// A number from 0 to 1.
    #[inline]
    pub(crate) fn chance(&mut self) -> f32 {
        (self.rng.next_u32() >> 8) as f32 / (1 << 24) as f32
    }
}

impl Host for Tactician {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        for face in faces {
            *face = 1 + self.below(throw.sides.into()) as u16;
        }
        Some(())
    }

    fn decide(&mut self, _: &Table, offer: &Offer<'_>) -> Option<Decision> {
        let does =
            |deed| offer.steps.iter().any(|it| matches!(it.what, Step::Do(it) if it == deed));
        let is_needless = |foe: &Combatant| offer.moment == Some(Moment::HasHit) && !foe.can_act();
        let decision = match (self.tactics(offer.who.side), offer.moment) {
            _ if offer.question.is_some() => Decision::No,
            _ if does(Deed::Succeed) && is_bearable(offer) => Decision::No,
            // Nobody is so careless as to pass up a sure save or a last hit point.
            _ if does(Deed::Succeed) || does(Deed::Survive) => Decision::Yes,
            (Tactics::Careless, _) => Decision::No,
            (tactics, Some(Moment::SeesCast)) => {
                let worth_it =
                    offer.cause_level >= if tactics == Tactics::Ruthless { 1 } else { 2 };
                let sure =
                    offer.levels.iter().find(|it| (offer.cause_level..=SPARE_SLOT).contains(it));
                if worth_it {
                    sure.map_or(Decision::Yes, |level| Decision::WithSlot(*level))
                } else {
                    Decision::No
                }
            }
            (Tactics::Sensible, Some(Moment::Hitting | Moment::HasHit))
                if offer.other.is_some_and(|it| it.hp() <= NEARLY_DOWN || is_needless(it)) =>
            {
                Decision::No
            }
            _ => Decision::Yes,
        };
        let is_new =
            || !self.taken.iter().any(|(who, name)| *who == offer.who.id && name == offer.about);
        if decision != Decision::No && is_new() {
            self.taken.push((offer.who.id, offer.about.clone()));
        }
        Some(decision)
    }

    fn listens(&self) -> bool {
        self.log.is_some()
    }

    fn report(&mut self, event: Event) {
        self.log.iter_mut().for_each(|log| log.push(event.clone()));
    }
}

/// Whether a failed save is not worth a Legendary Resistance: it is against a cantrip, or against
/// plain damage while there are hit points to spare.
fn is_bearable(offer: &Offer<'_>) -> bool {
    let mut spells = offer.other.iter().flat_map(|caster| &caster.profile().spells);
    spells.find(|known| known.spell.name == offer.cause).is_some_and(|known| {
        known.spell.level == 0 || !(lingers(&known.spell.steps) || offer.who.is_bloodied())
    })
}
