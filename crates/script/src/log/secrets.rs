//! What an event gives away about a third party: whose spell or action brought it about.

use std::borrow::Cow;

use rollwright_rules::words::Name;
use rollwright_rules::{Amount, Breakdown, Event, Purpose, Who};

use super::Audience;

/// The spells and actions in a command that belong to those whose numbers are secret.
pub(super) struct Causes<'a> {
    secret: Vec<(&'a Name, &'a Who)>,
    audience: Audience,
}

impl<'a> Causes<'a> {
    pub(super) fn of(events: &'a [Event], audience: Audience) -> Self {
        let owned = |event: &'a Event| match event {
            Event::Cast { who, spell: name, .. }
            | Event::Used { who, action: name, .. }
            | Event::Drank { who, item: name, .. }
            | Event::Damaged { by: Some(who), cause: name, .. } => Some((name, who)),
            Event::Tested { who, roll, .. } if roll.purpose == Purpose::Attack => {
                Some((&roll.about, who))
            }
            Event::Tested { roll, .. } => Some((&roll.about, roll.other.as_ref()?)),
            _ => None,
        };
        let secret = events.iter().filter_map(owned).filter(|(_, who)| !audience.knows(who));
        Self { secret: secret.collect(), audience }
    }

    /// The event without the name of what a hidden creature did, and without the dice and
    /// modifiers behind a foe's healing.
    pub(super) fn veil<'e>(&self, event: &'e Event) -> Cow<'e, Event> {
        let mut event = Cow::Borrowed(event);
        if self.secret.is_empty() {
            return event;
        }
        match event.to_mut() {
            Event::ChipGained { origin: cause, .. } | Event::Unaffected { by: cause, .. } => {
                self.veil_name(cause);
            }
            Event::Healed { cause, amount, extras, .. } if self.is_secret(cause) => {
                *extras = Breakdown::default();
                veil_amount(amount);
                self.veil_name(cause);
            }
            Event::TempHp { cause, amount, .. } if self.is_secret(cause) => {
                veil_amount(amount);
                self.veil_name(cause);
            }
            _ => {}
        }
        event
    }

    fn is_secret(&self, cause: &Name) -> bool {
        self.secret.iter().any(|(name, _)| *name == cause)
    }

    fn veil_name(&self, cause: &mut Name) {
        if self.secret.iter().any(|(name, who)| *name == cause && !self.audience.sees(who)) {
            *cause = Name::default();
        }
    }
}

fn veil_amount(amount: &mut Amount) {
    (amount.faces, amount.extras, amount.bonus) = Default::default();
}
