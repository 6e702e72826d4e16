//! What an attack sets off once it has hit or missed.

use crate::combatant::Serial;
use crate::content::{Moment, Tag};
use crate::derived::Situation;
use crate::play::acting::attack_plan::{AttackPlan, SpentOnHit};
use crate::play::acting::context::ActionContext;
use crate::play::effects::Cue;
use crate::play::{At, Done, Play};
use crate::words::{DamageType, Id, Name, Set};

/// An attack that has been rolled, as those who answer it see it.
pub(in crate::play::acting) struct MadeAttack<'a> {
    pub(in crate::play::acting) attacker: At,
    pub(in crate::play::acting) target: At,
    pub(in crate::play::acting) name: &'a Name,
    pub(in crate::play::acting) situation: &'a Situation<'a>,
    /// A chip that this very attack gave, or whose action this is, does not answer it.
    pub(in crate::play::acting) cast: Option<Serial>,
}

impl<'a> MadeAttack<'a> {
    #[inline]
    pub(super) fn of(context: &ActionContext<'a>, attack: &'a AttackPlan<'a>) -> Self {
        let (attacker, target, situation) = (context.actor, attack.target, &attack.situation);
        Self { attacker, target, name: context.name, situation, cast: context.cast }
    }
}

/// The facts that a hit adds to those of its attack.
#[inline]
pub(in crate::play::acting) fn tags_of_hit(is_critical: bool, is_twenty: bool) -> Set<Tag> {
    let mut tags = Set::only(Tag::Landed);
    tags.extend(is_critical.then_some(Tag::Critical));
    tags.extend(is_twenty.then_some(Tag::NaturalTwenty));
    tags
}

impl Play<'_> {
    /// Notes what has had its one use of the turn in a hit's damage.
    #[inline]
    pub(in crate::play::acting) fn mark_as_used(&mut self, attacker: At, spent: &SpentOnHit) {
        if !spent.marks.is_empty() && self.table.fight().is_some() {
            self.change_budget(attacker, |budget| budget.once.extend_from_slice(&spent.marks));
        }
    }

    /// `joined` names the features whose once-a-turn damage was in it.
    #[inline]
    pub(in crate::play::acting) fn after_hit(
        &mut self,
        made: &MadeAttack<'_>,
        dealt: &[(Option<DamageType>, i32)],
        joined: &[Id],
    ) -> Done {
        if !self[made.target].life.is_dead() {
            self.answer_attack(made, made.attacker, Moment::HasHit, dealt, joined)?;
        }
        self.answer_attack(made, made.target, Moment::Struck, dealt, &[])
    }

    #[inline]
    pub(in crate::play::acting) fn after_miss(&mut self, made: &MadeAttack<'_>) -> Done {
        self.answer_attack(made, made.attacker, Moment::Misses, &[], &[])?;
        self.answer_attack(made, made.target, Moment::Missed, &[], &[])
    }

    /// The last of any attack, hit or miss.
    #[inline]
    pub(in crate::play::acting) fn after_attack(&mut self, made: &MadeAttack<'_>) -> Done {
        self.answer_attack(made, made.attacker, Moment::Attacks, &[], &[])?;
        self.settle()
    }

    #[inline]
    pub(super) fn answer_attack(
        &mut self,
        made: &MadeAttack<'_>,
        holder: At,
        moment: Moment,
        dealt: &[(Option<DamageType>, i32)],
        joined: &[Id],
    ) -> Done {
        if self.awaits(holder, moment) {
            self.fire_on_attack(made, holder, moment, dealt, joined)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn fire_on_attack(
        &mut self,
        made: &MadeAttack<'_>,
        holder: At,
        moment: Moment,
        dealt: &[(Option<DamageType>, i32)],
        joined: &[Id],
    ) -> Done {
        let damage = dealt.iter().filter_map(|(kind, _)| *kind).collect();
        let other = if holder == made.attacker { made.target } else { made.attacker };
        let cue = Cue::new(moment, Some(other), Situation { joined, damage, ..*made.situation });
        self.fire(holder, &Cue { cause: made.name, dealt, cast: made.cast, ..cue }).map(drop)
    }
}
