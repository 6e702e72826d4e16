//! Rolling a foe's attack ahead, so that the GM can change it before anyone hears of it.

use crate::content::{AttackStep, Tag};
use crate::derived::Test;
use crate::event::Outcome;
use crate::host::PendingAttack;
use crate::play::acting::context::ActionContext;
use crate::play::{At, Done, Play};
use crate::refusal::Halt;
use crate::table::{Table, TableRule};
use crate::words::Side;

impl Play<'_> {
    #[inline]
    pub(super) fn needs_confirming(&self, attacker: At) -> bool {
        self.listens
            && self.table.rule(TableRule::GmConfirms)
            && self[attacker].side == Side::Foes
            && self.host.confirms_attacks()
    }

    /// Rolls the attack and its damage as if nobody reacted, and changes nothing.
    #[cold]
    pub(super) fn confirm(
        &mut self,
        context: &ActionContext<'_>,
        step: &AttackStep,
        target: At,
    ) -> Done {
        self.rolling.is_rehearsing = true;
        let mut test = Test::new(true);
        let mut attack = context.plan_attack(self.table, step, target, None, &mut test);
        let dc = |table: &Table, explains| Some(context.armor_class(table, &attack, explains));
        let roll = self.roll_ahead(&context.attack_roll(self.table, &attack, &dc), &test)?;
        let mut damage = Vec::new();
        if roll.outcome.is_success() && !self.is_past_harm(target) {
            attack
                .situation
                .tags
                .extend((roll.outcome == Outcome::Critical).then_some(Tag::Critical));
            let (dice, _) = context.hit_damage(self.table, step, &attack, None, true);
            let dice = self.called_for(context.damage_for(&[target]), &dice)?.unwrap_or(dice);
            let most = context.changes.most_damage;
            damage = self.roll_groups(Some(context.credit), &dice, "damage", most)?.into_vec();
        }
        self.rolling.is_rehearsing = false;
        let attacker = &self.table.combatants[context.actor];
        self.host
            .confirm(&PendingAttack { attacker, roll: &roll, damage: &damage })
            .ok_or(Halt::Waiting)
    }
}
