//! Beginning, keeping and losing concentration.

use crate::combatant::{Bond, Chip, Concentration};
use crate::content::Rule;
use crate::event::{Ending, Event, Purpose, Veil};
use crate::play::rolls::SaveOrCheck;
use crate::play::{At, Done, Play};
use crate::refusal::Refusal;
use crate::words::{Id, Name};

impl Play<'_> {
    pub(in crate::play) fn concentrate(&mut self, at: At, spell: Concentration) -> Done {
        self.end_concentration(at, Ending::Replaced)?;
        self.tell(|play| Event::Concentrates { who: play.who(at), spell: spell.spell.clone() });
        self.start_timer(spell.cast);
        self.change(at).concentration = Some(spell);
        Ok(())
    }

    pub(in crate::play) fn gm_concentrate(
        &mut self,
        at: At,
        name: &Name,
        rounds_left: Option<u32>,
    ) -> Done {
        self.validate(|check| {
            check.name("name", name);
            check.require(rounds_left != Some(0), "rounds", "must be at least 1");
        })?;
        if !self[at].can_act() || self[at].follows(Rule::NoSpells) {
            return Err(Refusal::rule(&self[at].name, "is in no state to concentrate").into());
        }
        let (cast, spell, secret) =
            (self.table.issue(), Id::new(name).title_for(name), self.secrets.is_secret);
        self.concentrate(
            at,
            Concentration {
                cast,
                spell,
                level: 0,
                rounds_left,
                secret,
                by_hand: true,
                can_empty: false,
            },
        )
    }

    /// A spell of one round outlasts the round's end if a chip of it waits for a turn.
    pub(in crate::play) fn await_next_turn(&mut self, at: At) {
        let Some(cast) = self[at].concentration.as_ref().map(|held| held.cast) else { return };
        let mut chips = self.table.combatants.iter().flat_map(|it| &it.chips);
        if chips.any(|chip| chip.cast == cast && chip.until.is_some()) {
            self.change(at).concentration.iter_mut().for_each(|held| held.rounds_left = Some(2));
        }
    }

    pub(in crate::play) fn drop_concentration(&mut self, at: At) -> Done {
        if self[at].concentration.is_none() {
            return Err(Refusal::rule(&self[at].name, "is not concentrating").into());
        }
        self.end_concentration(at, Ending::Dropped)
    }

    /// Ends the spell with its chips. Its summons go in the settling step.
    pub(in crate::play) fn end_concentration(&mut self, at: At, why: Ending) -> Done {
        let Some(held) = self[at].concentration.clone() else { return Ok(()) };
        self.change(at).concentration = None;
        self.secrets.note(Some(self.table.combatants[at].id), Veil::of_concentration(&held));
        let Concentration { cast, spell, .. } = held;
        self.tell(|play| Event::ConcentrationEnded { who: play.who(at), spell, why });
        let why = if why == Ending::Expired { why } else { Ending::SpellEnded };
        // All are cut loose first, or one's trigger would have the rest swept up as orphans.
        let mut ending = Vec::new();
        for holder in self.everyone() {
            let is_held = |chip: &Chip| chip.sustained && chip.cast == cast;
            if self[holder].chips.iter().any(is_held) {
                for chip in self.change(holder).chips.iter_mut().filter(|chip| is_held(chip)) {
                    chip.sustained = false;
                    ending.push((holder, chip.id));
                }
            }
        }
        ending.into_iter().try_for_each(|(holder, chip)| self.end_chip(holder, chip, why))
    }

    /// Ends each spell that is on nobody any more. A spell is empty while it is being cast, so this
    /// waits for the end of a command.
    #[cold]
    pub(in crate::play) fn end_empty_concentration(&mut self) -> Done {
        for caster in self.everyone() {
            let held = self[caster].concentration.as_ref().filter(|it| it.can_empty);
            let Some(cast) = held.map(|it| it.cast) else { continue };
            let is_on = |at: At| {
                let is_its = |chip: &Chip| chip.sustained && chip.cast == cast;
                let is_bound = |bond: &Bond| bond.sustained_by == Some(cast);
                !self.is_gone(at)
                    && (self[at].chips.iter().any(is_its) || self[at].bond.iter().any(is_bound))
            };
            if !self.everyone().any(is_on) {
                self.end_concentration(caster, Ending::Empty)?;
            }
        }
        self.settle()
    }

    /// Each caster who has been hurt saves once, against 10 or half the damage.
    pub(super) fn save_concentration(&mut self) -> Done {
        if self.hurt.iter().all(|hurt| self[hurt.at].concentration.is_none()) {
            self.hurt.clear();
            return Ok(());
        }
        let hurt = std::mem::take(&mut self.hurt);
        self.together(&hurt, |play, hurt| {
            let Some(spell) = play[hurt.at].concentration.as_ref().map(|it| it.spell.clone())
            else {
                return Ok(());
            };
            let dc = (hurt.taken / 2).clamp(10, play.table.procedures().highest_concentration_dc);
            let id = Id::new(&spell);
            let mut forced = SaveOrCheck::new(play.table, Purpose::Concentration, Some(dc), &spell);
            forced.situation.named = Some(&id);
            if play.make(hurt.at, &forced)?.outcome.is_success() {
                return Ok(());
            }
            play.end_concentration(hurt.at, Ending::FailedSave)
        })
    }
}
