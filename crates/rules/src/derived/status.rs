//! A combatant's conditions and rules, which a table computes again whenever it changes.

use super::{Concern, Scale, Situation, Viewpoint};
use crate::combatant::{Chip, Combatant};
use crate::content::{Effect, Guarded, Modifier, Moment, Rule};
use crate::limits;
use crate::words::{Condition, Id, Name, Scores, Set, Size, Word};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Status {
    pub(crate) conditions: Set<Condition>,
    pub(crate) immune_to: Set<Condition>,
    /// Those immunities that suspend a chip, and do not end it.
    pub(crate) suspends: Set<Condition>,
    /// By how many sizes it has grown.
    pub(crate) growth: i8,
    pub(crate) rules: Set<Rule>,
    pub(crate) scores: Scores,
    pub(crate) max_hp_scale: Scale,
    /// What any of its effects bears on.
    pub(crate) concerns: Set<Concern>,
    /// What its conditions, exhaustion and chips bear on.
    pub(crate) passing: Set<Concern>,
    /// The moments at which it may have something to do.
    pub(crate) moments: Set<Moment>,
}

impl Combatant {
    pub(crate) fn refresh(&mut self) {
        self.compute_status(Scale::default());
        let scale = self.derived.status.max_hp_scale;
        if self.has_guarded_status() && scale != Scale::default() {
            // Guards such as `bloodied` have read a maximum that turns out to be scaled.
            self.compute_status(scale);
        }
    }

    /// Reads the stored fields and the profile, and nothing of the last status.
    fn compute_status(&mut self, max_hp_scale: Scale) {
        let profile = self.profile();
        let mut status = Status {
            scores: profile.scores,
            moments: profile.moments,
            max_hp_scale,
            ..Status::default()
        };
        let mut imposed = profile.conditions;
        for Chip { effect, until, suspended, .. } in &self.chips {
            if until.is_some() {
                status.moments |= Moment::TurnStart | Moment::TurnEnd;
            }
            status.passing |= Concern::of(effect);
            status.moments |= effect
                .triggers
                .iter()
                .fold(effect.repeat_save | effect.ends_on, |all, it| all | it.on);
            imposed.extend(effect.conditions.iter().copied().filter(|_| !suspended));
        }
        if self.exhaustion > 0 {
            imposed.extend(
                self.parts_of(Condition::Exhaustion).flat_map(|it| it.conditions.iter().copied()),
            );
        }
        if status.passing.contains(Concern::Score) {
            let chips = self.chips.iter().filter(|chip| self.counts(chip));
            status.scores = changed_scores(status.scores, chips.map(|chip| &*chip.effect));
        }
        status.concerns = profile.concerns | status.passing;

        // Each stage reads the guards of the next against what is known so far.
        self.derived.status = status;
        self.fold(Concern::Immunity, &Situation::default(), None, |_, modifier| match modifier {
            Modifier::ImmuneTo(conditions) => status.immune_to |= *conditions,
            Modifier::Suspends(conditions) => status.suspends |= *conditions,
            _ => {}
        });
        status.suspends -= status.immune_to;
        status.immune_to |= status.suspends;
        imposed -= status.immune_to;
        if !self.life.is_up() && self.death_saves {
            imposed |= Condition::Unconscious;
        }
        status.conditions = self.profile().condition_rules.with_brought(imposed);
        self.derived.status.conditions = status.conditions;
        let (concerns, moments) = self.condition_concerns();
        if concerns.contains(Concern::Score) {
            status.scores =
                changed_scores(status.scores, self.condition_effects().map(|(.., it)| &**it));
        }
        if concerns.contains(Concern::Immunity) {
            self.each_condition(Concern::Immunity, |held, chip| {
                let viewpoint = Viewpoint::of(self, None, held.power, chip);
                for Guarded { what, when } in &held.effect.modifiers {
                    if let Modifier::ImmuneTo(conditions) = what
                        && viewpoint.holds(when, &Situation::default())
                    {
                        status.immune_to |= *conditions;
                    }
                }
            });
        }
        status.passing |= concerns;
        status.moments |= moments;
        status.concerns |= status.passing;
        self.derived.status = status;
        self.fold(Concern::Size, &Situation::default(), None, |_, modifier| {
            if let Modifier::Size(sizes) = modifier {
                status.growth = status.growth.saturating_add(*sizes);
            }
        });
        self.derived.status.growth = status.growth;
        self.fold(Concern::Rule, &Situation::default(), None, |_, modifier| {
            if let Modifier::Rule(rules) = modifier {
                status.rules |= *rules;
            }
        });
        self.fold(Concern::MaxHpPercent, &Situation::default(), None, |_, modifier| {
            if let Modifier::MaxHpPercent(percent) = modifier {
                status.max_hp_scale.include(*percent);
            }
        });
        self.derived.status = status;
    }

    /// Whether its status can rest on more than its profile, chips, exhaustion and being up.
    #[inline]
    pub(crate) fn has_guarded_status(&self) -> bool {
        self.derived.status.concerns.contains(Concern::GuardedStatus)
    }

    /// The ability scores, with items and chips counted.
    pub fn scores(&self) -> Scores {
        self.derived.status.scores
    }

    /// Its standard conditions: those of its chips, those that they bring with them, and
    /// Unconscious at 0 hit points.
    pub fn conditions(&self) -> Set<Condition> {
        self.derived.status.conditions
    }

    /// Its size, with any growth counted.
    pub fn size(&self) -> Size {
        let size =
            (self.profile().size as usize).saturating_add_signed(self.derived.status.growth.into());
        Size::ALL.get(size).copied().unwrap_or(Size::Gargantuan)
    }

    /// The conditions that it cannot have.
    pub fn immunities(&self) -> Set<Condition> {
        self.derived.status.immune_to
    }

    /// Whether a rule is on for it.
    #[inline]
    pub fn follows(&self, rule: Rule) -> bool {
        self.derived.status.rules.contains(rule)
            || (Rule::SHORTHANDS.contains(rule) && self.longhand_for(rule).is_some())
    }

    /// Whether it is up and not incapacitated.
    #[inline]
    pub fn can_act(&self) -> bool {
        self.life.is_up() && !self.follows(Rule::Incapacitated)
    }

    /// Whether it has a chip or a condition of this name, `concentrating` included.
    pub fn has(&self, id: &Id) -> bool {
        self.chips.iter().any(|chip| !chip.suspended && chip.answers_to(id))
            || self.conditions().iter().any(|condition| condition.key() == id.as_str())
            || (self.concentration.is_some() && id.as_str() == "concentrating")
    }

    /// The name of the first effect that turns a rule on.
    pub fn reason_for(&self, rule: Rule) -> Option<Name> {
        if rule == Rule::Incapacitated {
            let brings =
                |it: &Condition| self.rules_of(*it).conditions.contains(&Condition::Incapacitated);
            if let Some(condition) = self.conditions().iter().find(brings) {
                return Some(condition.label().into());
            }
        }
        let sets = |it: &Modifier| matches!(it, Modifier::Rule(rules) if rules.contains(rule));
        let reason = self.first_with(Concern::Rule, &Situation::default(), None, sets);
        reason.cloned().or_else(|| self.longhand_for(rule))
    }

    /// The name of the first effect that has just the modifier that a rule is short for.
    #[cold]
    fn longhand_for(&self, rule: Rule) -> Option<Name> {
        let (longhand, mut reason) = (rule.longhand()?, None);
        let is_meant = |it: &Guarded<Modifier>| {
            it.when == longhand.when
                && match (&it.what, &longhand.what) {
                    (Modifier::Ignores(all), Modifier::Ignores(one)) => all.is_superset(*one),
                    (own, meant) => own == meant,
                }
        };
        self.each_effect(
            Concern::of_modifier(&longhand.what).iter().next()?,
            &Situation::default(),
            |held, _| {
                if held.effect.modifiers.iter().any(is_meant) {
                    reason.get_or_insert_with(|| held.name.clone());
                }
            },
        );
        reason
    }
}

/// Additions come first, so that a score that an item sets is not raised further.
pub(crate) fn changed_scores<'a>(
    mut scores: Scores,
    effects: impl Iterator<Item = &'a Effect> + Clone,
) -> Scores {
    let changes =
        effects.flat_map(|effect| &effect.modifiers).filter_map(|modifier| match &modifier.what {
            Modifier::Score(change) => Some(change),
            _ => None,
        });
    for change in changes.clone() {
        let score = &mut scores[change.ability];
        let most = change.up_to.unwrap_or(limits::SCORE).max(*score).max(1);
        *score = score.saturating_add_signed(change.add).clamp(1, most);
    }
    for change in changes {
        scores[change.ability] = scores[change.ability].max(change.at_least).min(limits::SCORE);
    }
    scores
}
