//! What the GM makes up on the spot: a trap, a hazard, or a spell from another book.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::combatant::CombatantId;
use crate::command::Options;
use crate::content::{
    Action, Boundary, Effect, EffectRef, Formula, Guarded, Moment, SaveStep, Shelves, Step, Targets,
};
use crate::notation::is_default;
use crate::words::{Ability, Condition, Id, Name, Set, Span, Word};

/// An action that is in no library: perhaps a save, then damage, a condition or both.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Ruling {
    /// What the log and its chip call it. May be empty.
    pub name: Name,
    /// Who does it. It takes nothing from their turn.
    pub by: Option<CombatantId>,
    /// Whom it is on.
    pub targets: Vec<CombatantId>,
    /// The save's ability and DC.
    pub save: Option<(Ability, i32)>,
    /// Rolled once for all.
    pub damage: Formula,
    /// Whether a save takes half the damage, and not none. With no save, everyone takes half.
    pub half: bool,
    /// The chip for those who do not save. A known condition brings its rules.
    pub condition: Option<Name>,
    /// How long that chip lasts.
    pub lasts: Option<Lasts>,
    /// Whether its holder saves again at the end of each of its turns.
    pub repeat_save: bool,
    /// Whether the chip ends with the concentration of `by`.
    pub concentration: bool,
    /// How the saves are made, and whether it is magical.
    pub options: Options,
    /// Where it is kept as an action, for another time.
    pub keep: Option<Keeping>,
}

/// How long a chip that the GM gives lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Lasts {
    /// This many rounds.
    Rounds(u32),
    /// Until the next turn starts, of this combatant or else of its holder.
    TurnStart(Option<CombatantId>),
    /// Until that turn ends.
    TurnEnd(Option<CombatantId>),
    /// Until a rest of either length.
    ShortRest,
    /// Until a long rest.
    LongRest,
}

/// Where a [`Ruling`] is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Keeping {
    /// As a feature of the campaign's library.
    Library,
    /// As an action of this combatant.
    Sheet(CombatantId),
}

const RESTS: Set<Moment> = enumset::enum_set!(Moment::ShortRest | Moment::LongRest);

impl Lasts {
    /// The one whose turn it names.
    pub fn turn_of(self) -> Option<CombatantId> {
        match self {
            Self::TurnStart(of) | Self::TurnEnd(of) => of,
            Self::Rounds(_) | Self::ShortRest | Self::LongRest => None,
        }
    }

    /// Has an effect end so, in place of its own time. Another's turn is written as its source's.
    pub(crate) fn set_on(self, effect: &mut Effect) {
        effect.lasts = None;
        effect.until = match self {
            Self::TurnStart(None) => Some(Boundary::TurnStart),
            Self::TurnEnd(None) => Some(Boundary::TurnEnd),
            Self::TurnStart(Some(_)) => Some(Boundary::SourceTurnStart),
            Self::TurnEnd(Some(_)) => Some(Boundary::SourceTurnEnd),
            Self::Rounds(_) | Self::ShortRest | Self::LongRest => None,
        };
        effect.ends_on |= match self {
            Self::ShortRest => RESTS,
            Self::LongRest => Moment::LongRest.into(),
            _ => Set::empty(),
        };
    }
}

impl Ruling {
    /// The effect of its chip.
    pub(crate) fn effect(&self, shelves: Shelves<'_>) -> Option<Effect> {
        let (name, id) = self.condition.as_ref().map(|name| (name, Id::new(name)))?;
        let unknown = || Effect { name: id.title_for(name), ..Effect::default() };
        let mut effect = shelves.condition(&id).map_or_else(unknown, |known| Effect::clone(known));
        self.lasts.inspect(|lasts| lasts.set_on(&mut effect));
        effect.repeat_save.extend(self.repeat_save.then_some(Moment::TurnEnd));
        Some(effect)
    }

    /// Whether its condition is a level of exhaustion, and no chip.
    pub(crate) fn exhausts(&self) -> bool {
        self.condition
            .as_ref()
            .is_some_and(|name| Id::new(name).as_str() == Condition::Exhaustion.key())
    }

    pub(crate) fn rounds(&self) -> Option<u32> {
        if let Some(Lasts::Rounds(rounds)) = self.lasts { Some(rounds) } else { None }
    }

    /// It as a feature with one action.
    pub(crate) fn feature(&self, shelves: Shelves<'_>) -> Effect {
        let apply = |effect| match self.exhausts() {
            true => Step::Exhaust(1).into(),
            false => Step::Apply(EffectRef::Inline(Arc::new(effect))).into(),
        };
        let applies = self.effect(shelves).map(apply);
        let (damage, applies) = (self.damage.clone(), applies.into_iter().collect());
        let steps = match self.save {
            Some((ability, dc)) => {
                let (dc, half) = (dc.into(), self.half);
                let save =
                    SaveStep { ability, dc, damage, half, fail: applies, ..SaveStep::default() };
                vec![Step::Save(Box::new(save)).into()]
            }
            None if damage.is_empty() => applies,
            None => [vec![Step::Damage(damage).into()], applies].concat(),
        };
        let action = Action {
            targets: Some(Targets::Any),
            magical: self.options.magical,
            duration: self.rounds().map_or(Span::UntilEnded, Span::of_rounds),
            concentration: self.concentration,
            steps,
            ..Action::default()
        };
        Effect { name: self.name.clone(), actions: vec![action], ..Effect::default() }
    }

    /// The ruling that a feature was kept from, on nobody, if the feature is no more than that.
    pub fn kept_as(feature: &Effect, shelves: Shelves<'_>) -> Option<Self> {
        let action = feature.actions.first()?;
        let (name, concentration) = (feature.name.clone(), action.concentration);
        let mut ruling = Self { name, concentration, ..Self::default() };
        ruling.options.magical = action.magical;
        let mut steps: Vec<&Guarded<Step>> = action.steps.iter().collect();
        while let Some(step) = steps.pop() {
            match &step.what {
                Step::Save(save) => {
                    ruling.save = Some((save.ability, save.dc.as_number()?.0));
                    (ruling.damage, ruling.half) = (save.damage.clone(), save.half);
                    steps.extend(&save.fail);
                }
                Step::Exhaust(_) => ruling.condition = Some(Condition::Exhaustion.label().into()),
                Step::Damage(damage) => ruling.damage = damage.clone(),
                Step::Apply(EffectRef::Inline(effect)) => {
                    ruling.condition = Some(effect.chip_name(&feature.name));
                    ruling.repeat_save = !effect.repeat_save.is_empty();
                    ruling.lasts = match (effect.until, action.duration.rounds()) {
                        (Some(Boundary::TurnStart), _) => Some(Lasts::TurnStart(None)),
                        (Some(Boundary::TurnEnd), _) => Some(Lasts::TurnEnd(None)),
                        _ if effect.ends_on.contains(Moment::ShortRest) => Some(Lasts::ShortRest),
                        _ if effect.ends_on.contains(Moment::LongRest) => Some(Lasts::LongRest),
                        (_, rounds) => rounds.map(Lasts::Rounds),
                    };
                }
                _ => return None,
            }
        }
        (ruling.feature(shelves) == *feature).then_some(ruling)
    }
}
