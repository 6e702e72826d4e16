//! Reading what kind of thing an action is from its steps.

use rollwright_rules::content::{AttackKind, Deed, Formula, Guarded, Node, Stat, Step};

/// What the steps of a play are like.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// Whether it leaves something that the odds do not show.
    pub(super) lingers: bool,
    pub(super) harms: bool,
    pub(super) heals: bool,
    pub(super) melee: bool,
    pub(super) surges: bool,
    /// Whether it sends several projectiles, which are best aimed at one target.
    pub(super) volleys: bool,
    /// Whether it summons or transforms, which a forecast leaves alone.
    pub(super) conjures: bool,
    /// The mean hit points that it covers, as Sleep does.
    pub(super) budget: Option<i32>,
    /// Whether it has a requirement, or a hold can keep it from other targets.
    pub(super) guarded: bool,
}

impl Shape {
    pub(super) fn of(steps: &[Guarded<Step>], upcast: u8) -> Self {
        let mut shape = Self::default();
        for step in steps {
            shape.harms |= step.what.is_harmful();
            match &step.what {
                Step::Attack(attack) => {
                    shape.melee |= attack.kind != AttackKind::Ranged;
                    shape.volleys |= !attack.count.is_empty();
                }
                Step::Darts(_) => shape.volleys = true,

                Step::HpBudget(budget) => shape.budget = Some(mean(&budget.roll, upcast)),
                _ => {}
            }
            Node::Step(step).walk(&mut |node| {
                let Node::Step(step) = node else { return };
                match step.what {
                    Step::Apply(_) | Step::TempHp(_) | Step::Do(Deed::Kill | Deed::Fell) => {
                        shape.lingers = true;
                    }
                    Step::Heal(_) => shape.heals = true,
                    Step::Summon(_) | Step::Transform(_) => shape.conjures = true,
                    Step::Do(Deed::ExtraAction) => shape.surges = true,
                    _ => {}
                }
            });
        }
        shape
    }
}

/// Whether some steps leave more behind than damage.
pub(crate) fn lingers(steps: &[Guarded<Step>]) -> bool {
    let shape = Shape::of(steps, 0);
    shape.lingers || shape.conjures
}

fn mean(formula: &Formula, upcast: u8) -> i32 {
    let stat = |stat| if stat == Stat::Upcast { upcast.into() } else { 0 };
    let twice = |sides| if sides == 0 { 2 } else { i32::from(sides) + 1 };
    formula.terms(1).iter().map(|term| term.scaled(stat) * twice(term.sides)).sum::<i32>() / 2
}
