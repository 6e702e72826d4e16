//! Reading what kind of thing an action is from its steps.

use rollwright_rules::content::{
    AttackKind, Deed, Effect, EffectRef, Formula, Guarded, Modifier, Moment, Node, Stat, Step,
};
use rollwright_rules::words::{Check, Condition, Id, Skill};

/// What the steps of a play are like.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    /// Whether it leaves something that the odds do not show.
    pub(super) lingers: bool,
    pub(crate) harms: bool,
    pub(super) heals: bool,
    pub(super) melee: bool,
    pub(super) surges: bool,
    /// Whether it sends several projectiles, which are best aimed at one target.
    pub(super) volleys: bool,
    pub(super) summons: bool,
    pub(super) transforms: bool,
    /// Whether it gives temporary hit points, which do not add up.
    pub(crate) shields: bool,
    /// Whether it leaves a chip that waits for its user's next spell.
    pub(super) awaits_spell: bool,
    /// Whether it rests on a Stealth check, which needs cover that the forecast knows nothing of.
    pub(super) hides: bool,
    pub(super) charms: bool,
    pub(super) incapacitates: bool,
    /// Whether it leaves something to the GM.
    pub(crate) has_note: bool,
    /// The mean hit points that it covers, as Sleep does.
    pub(super) budget: Option<i32>,
    /// Whether it has a requirement, or a hold can keep it from other targets.
    pub(super) guarded: bool,
}

impl Shape {
    pub(crate) fn of(steps: &[Guarded<Step>], upcast: u8) -> Self {
        let mut shape = Self::default();
        for step in steps {
            shape.harms |= step.what.is_harmful();
            match &step.what {
                Step::Attack(attack) => {
                    shape.melee |= attack.kind != AttackKind::Ranged;
                    shape.volleys |= !attack.count.is_empty();
                }
                Step::Check(check) => shape.hides |= check.with == [Check::Skill(Skill::Stealth)],
                Step::Darts(_) => shape.volleys = true,
                Step::Apply(EffectRef::Inline(effect)) => shape.harms |= is_mark(effect),
                Step::HpBudget(budget) => shape.budget = Some(mean(&budget.roll, upcast)),
                _ => {}
            }
            shape.read_outcomes(&step.what);
            Node::Step(step).walk(&mut |node| {
                let Node::Step(step) = node else { return };
                match step.what {
                    Step::Apply(_) | Step::TempHp(_) | Step::Do(Deed::Kill | Deed::Fell) => {
                        shape.lingers = true;
                    }
                    Step::Heal(_) => shape.heals = true,
                    Step::Do(Deed::ExtraAction) => shape.surges = true,
                    _ => {}
                }
            });
        }
        shape
    }

    /// Whether it gives a hold on the target's will, of which the GM makes more than the rules say.
    pub(crate) fn sways(self) -> bool {
        self.charms || (self.incapacitates && self.has_note)
    }

    /// What a step does now, and not what its chips may do later.
    fn read_outcomes(&mut self, step: &Step) {
        match step {
            Step::Summon(_) => self.summons = true,
            Step::Transform(_) => self.transforms = true,
            Step::TempHp(_) => self.shields = true,
            Step::Note(_) => self.has_note = true,
            Step::Apply(EffectRef::Inline(effect)) => {
                self.awaits_spell |= effect.ends_on == Moment::Casts;
                self.charms |= effect.conditions == [Condition::Charmed];
                self.incapacitates |= effect.conditions == [Condition::Incapacitated]
                    && !effect.so_long_as.is_empty();
            }
            _ => step.branches().flatten().for_each(|inner| self.read_outcomes(&inner.what)),
        }
    }
}

/// Whether some steps leave more behind than damage.
pub(crate) fn lingers(steps: &[Guarded<Step>]) -> bool {
    let shape = Shape::of(steps, 0);
    shape.lingers || shape.summons || shape.transforms
}

/// Whether a chip singles out one creature at a time, and does that creature no good.
fn is_mark(effect: &Effect) -> bool {
    effect.moves
        && effect.actions.is_empty()
        && effect.modifiers.iter().all(|it| matches!(it.what, Modifier::Disadvantage(_)))
}

/// The chips that some steps end, if that is all that they do.
pub(super) fn cures(steps: &[Guarded<Step>]) -> Vec<Id> {
    let (shape, mut ids) = (Shape::of(steps, 0), Vec::new());
    for step in steps.iter().filter(|_| !(shape.harms || shape.heals)) {
        if let Step::Remove(ended) | Step::Cure(ended) = &step.what {
            ids.extend_from_slice(ended);
        }
    }
    ids
}

pub(super) fn mean(formula: &Formula, upcast: u8) -> i32 {
    let stat = |stat| if stat == Stat::Upcast { upcast.into() } else { 0 };
    let twice = |sides| if sides == 0 { 2 } else { i32::from(sides) + 1 };
    formula.terms(1).iter().map(|term| term.scaled(stat) * twice(term.sides)).sum::<i32>() / 2
}
