//! What is known while an action's steps are followed for one target.

use std::sync::Arc;

use crate::combatant::{Chip, CombatantId, Serial};
use crate::content::{Clause, Effect, Formula, Guarded, Library, Stat, Step, Traits, When};
use crate::play::acting::context::ActionContext;
use crate::play::{At, Blow, LeftOut, Prospect};
use crate::table::Table;
use crate::words::Name;

const AFTER_DAMAGE: &str = "what depends on the damage dealt";

/// Follows an action's steps for one target.
pub(super) struct Previewer<'a> {
    pub(super) library: &'a Library,
    pub(super) table: &'a Table,
    pub(super) at: At,
    pub(super) prospect: &'a mut Prospect,
    /// How many `use` steps led here.
    pub(super) depth: u32,
    /// Whether these steps hang on a roll.
    pub(super) is_branch: bool,
    /// The one-shot chips that the attack rolls so far have used up.
    pub(super) spent: Vec<(CombatantId, Serial)>,
    /// What earlier steps may have done. The table shows none of it.
    earlier: Changes,
    /// What the step at hand may do, in any of its branches.
    pub(super) under_way: Changes,
}

/// What may have happened to the target.
#[derive(Clone, Default)]
pub(super) struct Changes {
    pub(super) is_hurt: bool,
    pub(super) is_healed: bool,
    /// Those that it gained or lost.
    pub(super) chips: Vec<Chip>,
}

impl Changes {
    fn include(&mut self, other: Self) {
        self.is_hurt |= other.is_hurt;
        self.is_healed |= other.is_healed;
        for chip in other.chips {
            if self.chips.iter().all(|known| known.name != chip.name) {
                self.chips.push(chip);
            }
        }
    }
}

impl<'a> Previewer<'a> {
    pub(super) fn new(
        library: &'a Library,
        table: &'a Table,
        at: At,
        prospect: &'a mut Prospect,
    ) -> Self {
        let (spent, earlier, under_way) = Default::default();
        Self { library, table, at, prospect, depth: 0, is_branch: false, spent, earlier, under_way }
    }

    /// Follows something from this point on, with a table, a target and a prospect of its own.
    /// What it leaves out or changes counts here too, if it is about the same target.
    pub(super) fn aside<T>(
        &mut self,
        table: &Table,
        at: At,
        follow: impl FnOnce(&mut Previewer<'_>) -> T,
    ) -> T {
        let mut prospect = Prospect::new(table.combatants[at].id);
        let mut inner = Previewer {
            depth: self.depth,
            is_branch: true,
            earlier: self.earlier.clone(),
            ..Previewer::new(self.library, table, at, &mut prospect)
        };
        let result = follow(&mut inner);
        inner.finish_step();
        if at == self.at {
            self.under_way.include(inner.earlier);
            self.prospect.leave_out(prospect.left_out);
        }
        result
    }

    /// Follows something while whoever acts holds a chip.
    pub(super) fn with_lent<'c>(
        &mut self,
        context: &mut ActionContext<'c>,
        effect: &Arc<Effect>,
        follow: impl FnOnce(&mut Previewer<'_>, &mut ActionContext<'c>),
    ) {
        let mut table = self.table.clone();
        let chip = Chip {
            origin: context.origin.clone(),
            source: Some(table.combatants[context.credit].id),
            power: context.power,
            choice: context.choice.cloned(),
            ..Chip::new(table.issue(), context.name.clone(), Arc::clone(effect))
        };
        table.change(self.library, context.actor).chips.push(chip);
        let mut lent = Previewer {
            depth: self.depth,
            is_branch: self.is_branch,
            spent: std::mem::take(&mut self.spent),
            earlier: self.earlier.clone(),
            ..Previewer::new(self.library, &table, self.at, &mut *self.prospect)
        };
        follow(&mut lent, context);
        (self.spent, self.earlier) = (lent.spent, lent.earlier);
    }

    /// The steps of one outcome of a roll. `hurts` says whether that outcome deals damage first.
    pub(super) fn branch(
        &mut self,
        context: &mut ActionContext<'_>,
        steps: &[Guarded<Step>],
        hurts: bool,
    ) -> Blow {
        self.aside(self.table, self.at, |inner| {
            inner.earlier.is_hurt |= hurts;
            inner.steps(context, steps, &[inner.at]);
            let Prospect { trials, effects, .. } = &mut *inner.prospect;
            Blow {
                then: std::mem::take(trials),
                effects: std::mem::take(effects),
                ..Blow::default()
            }
        })
    }

    pub(super) fn finish_step(&mut self) {
        self.earlier.include(std::mem::take(&mut self.under_way));
    }

    pub(super) fn is_healed(&self) -> bool {
        self.earlier.is_healed
    }

    pub(super) fn leave_out(&mut self, what: impl Into<Name>) {
        self.prospect.leave_out([LeftOut::step(what.into())]);
    }

    /// Says so if the dice could turn a guard, which is read on the table as it stands.
    pub(super) fn mind_guard(&mut self, context: &ActionContext<'_>, when: &When) {
        let mut unknowns = Vec::new();
        for clause in &when.0 {
            let (part, known) = (When::from(clause.clone()), unknowns.len());
            part.each_clause(&mut |clause| unknowns.extend(self.unknown_in(context, clause)));
            if unknowns.len() == known && !context.admits(self.table, &part, Some(self.at.into())) {
                return;
            }
        }
        unknowns.into_iter().for_each(|what| self.leave_out(what));
    }

    fn unknown_in(&self, context: &ActionContext<'_>, clause: &Clause) -> Option<Name> {
        match clause {
            Clause::FailedBy(_) | Clause::Within(_) => {
                self.is_branch.then(|| "what depends on how badly the save fails".into())
            }
            Clause::Damage(_) | Clause::DamageAtMost(_) => {
                self.earlier.is_hurt.then(|| AFTER_DAMAGE.into())
            }
            Clause::Other(traits) | Clause::Anyone(traits) => self.unknown_trait(traits),
            Clause::Own(traits) if context.actor == self.at => self.unknown_trait(traits),
            // The action changes none of these, and `any` and `not` are looked into.
            Clause::Own(_)
            | Clause::Is(_)
            | Clause::IsAny(_)
            | Clause::IsNot(_)
            | Clause::Ability(_)
            | Clause::Skill(_)
            | Clause::Against(_)
            | Clause::Named(_)
            | Clause::Weapon(_)
            | Clause::WeaponHolds(_)
            | Clause::School(_)
            | Clause::SlotAtLeast(_)
            | Clause::LevelAtLeast(_)
            | Clause::Choice(_)
            | Clause::Tick(_)
            | Clause::TableRule(_)
            | Clause::Tally(_)
            | Clause::CastAs(_)
            | Clause::Chosen(_)
            | Clause::Joined(_)
            | Clause::Any(_)
            | Clause::Not(_) => None,
        }
    }

    fn unknown_trait(&self, traits: &Traits) -> Option<Name> {
        let reads_hp = traits.hp_at_most.is_some()
            || traits
                .hurt
                .or(traits.bloodied)
                .or(traits.down)
                .or(traits.dead)
                .or(traits.newly_hurt)
                .is_some();
        if reads_hp && self.earlier.is_hurt {
            return Some(AFTER_DAMAGE.into());
        } else if reads_hp && self.earlier.is_healed {
            return Some("what depends on its new hit points".into());
        }
        let named = [&traits.has, &traits.lacks, &traits.has_mine, &traits.lacks_mine];
        let is_named = |chip: &&Chip| named.into_iter().flatten().any(|id| chip.answers_to(id));
        let chip = self.earlier.chips.iter().find(is_named)?;
        Some(format!("what depends on {}", chip.name).into())
    }

    /// Says so if the target's hit points, which are read now, may have changed.
    pub(super) fn mind_hp(&mut self) {
        if self.earlier.is_hurt {
            self.leave_out(AFTER_DAMAGE);
        }
    }

    /// Says so if an amount counts damage that is not rolled yet.
    pub(super) fn mind_amount(&mut self, amount: &Formula) {
        if amount.all_terms().any(|term| term.times == Some(Stat::Dealt)) {
            self.mind_hp();
        }
    }

    /// Says so if a chip from an earlier step could change the roll that comes now.
    pub(super) fn mind_chips(&mut self) {
        let acts = |chip: &&Chip| {
            let effect = &chip.effect;
            !effect.conditions.is_empty()
                || !effect.modifiers.is_empty()
                || !effect.triggers.is_empty()
        };
        let omission =
            |chip: &Chip| LeftOut::step(format!("how {} changes later rolls", chip.name).into());
        self.prospect.leave_out(self.earlier.chips.iter().filter(acts).map(omission));
    }
}
