//! Shaping a spell as it is cast.

use super::actor::Actor;
use super::arena::Arena;
use super::choice::Choice;
use crate::playbook::{Boost, Change, Phase};

/// What one point of a metamagic's pool is worth, in spell levels.
const POINT: f32 = 0.6;

impl<'a> Arena<'a> {
    /// Uses the metamagic that gains the most on the chosen action, if any pays. Gives the action
    /// that is then to be taken.
    #[inline]
    pub(super) fn shape_spell(
        &mut self,
        actor: Actor<'a>,
        spell: Choice<'a>,
    ) -> Option<Choice<'a>> {
        let (mut best, mut to_beat) = (None, 0.0);
        for boost in &spell.play.boosts {
            let price = POINT * f32::from(boost.points) * self.thrift(actor);
            if let Some((gain, shaped)) = self.gain_by(actor, boost, &spell)
                && gain - price > to_beat
            {
                (best, to_beat) = (Some((boost, shaped)), gain - price);
            }
        }
        let Some((boost, shaped)) = best else { return Some(spell) };
        if !self.play(actor, &actor.book.plays[boost.option], shaped.targets.get(..1)?) {
            return Some(spell);
        }
        if boost.change == Change::Quicker && self.play(actor, shaped.play, &shaped.targets) {
            return self.best(actor, Phase::Action, |it| !it.takes_spell_turn);
        }
        Some(shaped)
    }

    /// What an option adds to a spell, and the spell as it would then be aimed.
    fn gain_by(
        &mut self,
        actor: Actor<'a>,
        boost: &Boost,
        spell: &Choice<'a>,
    ) -> Option<(f32, Choice<'a>)> {
        let user = self.table.combatant(actor.id).filter(|user| boost.needs.is_met(user))?;
        let whole = spell.gain + self.price(actor, spell.play);
        let same = Choice { targets: spell.targets.clone(), ..*spell };
        let gain_of = |choice: Option<Choice<'_>>| choice.map_or(0.0, |it| it.gain);
        match boost.change {
            Change::Stronger(share) => {
                Some((whole * share / spell.targets.len().max(1) as f32, same))
            }
            Change::Wider(most) => {
                let wider = self.choose_up_to(actor, spell.play, most);
                (wider.targets.len() > spell.targets.len()).then_some((wider.gain - whole, wider))
            }
            Change::Quicker if user.budget.bonus_action || user.budget.levelled_spell => None,
            Change::Quicker => {
                let second = gain_of(self.best(actor, Phase::Action, |it| !it.takes_spell_turn));
                Some((second - self.late_bonus(actor), same))
            }
        }
    }
}
