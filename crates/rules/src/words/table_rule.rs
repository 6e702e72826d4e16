//! The rules that a table can turn on or off.

use super::{Edition, Word, words};

words! {
    /// A rule that a table can turn on or off.
    TableRule: "table rule" {
        /// On by default: any return from 0 hit points removes a level of exhaustion. Off, only a
        /// return from death does.
        WakingEasesExhaustion = "waking-eases-exhaustion" "Waking from 0 HP eases exhaustion",
        /// Off by default: a spell's critical hit at 0 hit points is two failures, as a weapon's is.
        SpellCritsCountTwice = "spell-crits-count-twice" "A spell's critical hit at 0 HP is two failures",
        /// Off by default: a foe's attack waits for the GM, before a player is asked or shown anything.
        GmConfirms = "gm-confirms" "The GM confirms each attack by a foe",
        /// Off by default: a duration that begins in a fight counts its rounds as the turn in which
        /// it began comes up again, and not as the round wraps.
        DurationsRunFromTheTurn = "durations-run-from-the-turn" "Durations run from the turn of the casting",
        /// Off by default: concentration ends once its spell has no chip and no summons left.
        EmptyConcentrationEnds = "empty-concentration-ends" "Concentration ends when nothing is left of the spell",
        /// Off by default. Only content reads it, for extra healing on a spell that rolls no dice.
        DiscipleBoostsEveryHeal = "disciple-boosts-every-heal" "Disciple of Life adds to every healing spell",
        /// Off by default. Only content reads it, to ask before a one-roll die is spent.
        GuidanceAsksFirst = "guidance-asks-first" "The holder of Guidance or Resistance chooses the roll",
        /// Off by default: whoever is stable regains 1 hit point after 1d4 hours.
        StableCharactersWake = "stable-characters-wake" "The stable wake after 1d4 hours",
        /// Off by default. Only a program with seats reads it, to let players change their own sheets.
        PlayersKeepSheets = "players-keep-sheets" "Players keep their own sheets",
    }
}

impl TableRule {
    /// Whether it is on in a new campaign on the 2014 rules.
    pub fn is_on_by_default(self) -> bool {
        self == Self::WakingEasesExhaustion
    }

    /// Whether it is on in a new campaign of an edition.
    pub fn is_on_in(self, edition: Edition) -> bool {
        self.is_on_by_default() != edition.procedures().printed_rules.contains(self)
    }

    /// Whether it is on in the printed rules, if they say.
    pub fn printed(self) -> Option<bool> {
        (!matches!(self, Self::GmConfirms | Self::PlayersKeepSheets))
            .then_some(!self.is_on_by_default())
    }

    /// Each rule that has a printed value, with that value.
    pub(crate) fn all_printed() -> impl Iterator<Item = (Self, bool)> {
        Self::ALL.iter().filter_map(|rule| Some((*rule, rule.printed()?)))
    }
}
