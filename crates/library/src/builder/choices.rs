//! Reading and making the choices that a sheet has open.

use rollwright_rules::content::Shelves;
use rollwright_rules::words::{Ability, Id, Scores, Skill, Word};
use rollwright_rules::{Character, Combatant, limits};

use super::entitlements::{Entitlement, Entitlements};
use super::{BuildError, FEAT_POINTS, Pending, PickKind, Preparation};

/// The choices of a character at the table, whose gear may let it prepare more spells.
#[derive(Clone, Copy)]
pub struct Choices<'a> {
    shelves: Shelves<'a>,
    sheet: &'a Character,
    raised: Scores,
}

impl<'a> Choices<'a> {
    /// `None` for a creature.
    pub fn of(shelves: Shelves<'a>, it: &'a Combatant) -> Option<Self> {
        let sheet = it.character()?;
        let raised = if it.form.is_some() { sheet.scores } else { it.profile().scores };
        Some(Self { shelves, sheet, raised })
    }

    pub(super) fn of_sheet(shelves: Shelves<'a>, sheet: &'a Character) -> Self {
        Self { shelves, sheet, raised: sheet.scores }
    }

    fn entitlements(self) -> Entitlements<'a> {
        Entitlements::with(self.shelves, self.sheet, self.raised)
    }

    /// See [`pending`](super::pending).
    pub fn pending(self) -> Vec<Pending> {
        let entitlements = self.entitlements();
        entitlements
            .all
            .iter()
            .filter_map(|entitlement| entitlements.pending(entitlement))
            .collect()
    }

    /// See [`pick`](super::pick).
    pub fn pick(self, key: &Id, picks: &[Id]) -> Result<Character, BuildError> {
        let entitlements = self.entitlements();
        let mut open = entitlements
            .all
            .iter()
            .filter_map(|entitlement| Some((entitlement, entitlements.pending(entitlement)?)));
        let (entitlement, choice) =
            open.find(|(_, it)| it.key == *key).ok_or(BuildError::NotPending)?;
        let (mut picked, mut left) = (self.sheet.clone(), choice.count);
        for (index, id) in picks.iter().enumerate() {
            let is_fresh = match Ability::read(id.as_str()) {
                Ok(ability)
                    if entitlement.kind == PickKind::Scores && entitlement.class.is_some() =>
                {
                    picked.scores[ability] < entitlement.cap()
                }
                _ => !picks[..index].contains(id),
            };
            let offer = choice.offers.iter().find(|offer| offer.id == *id && is_fresh);
            let offer = offer.ok_or_else(|| BuildError::NotOffered(id.title()))?;
            left = left.checked_sub(offer.cost).ok_or(BuildError::TooMany(choice.count))?;
            take(&mut picked, entitlement, id);
        }
        Ok(picked)
    }

    /// The sheet with each pick taken for the first open choice of those kinds that offers it.
    pub fn pick_each(self, picks: &[(&[PickKind], Id)]) -> Result<Character, BuildError> {
        picks.iter().try_fold(self.sheet.clone(), |sheet, (kinds, id)| {
            let now = Choices { sheet: &sheet, ..self };
            let mut open = now.pending().into_iter().filter(|choice| kinds.contains(&choice.kind));
            let picked =
                open.find_map(|choice| now.pick(&choice.key, std::slice::from_ref(id)).ok());
            picked.ok_or_else(|| BuildError::NotOffered(id.title()))
        })
    }

    /// Whether a sheet is what one open choice can make of this one, or all the suggestions.
    pub fn lead_to(self, new: &Character) -> bool {
        let old = self.sheet;
        let points = |ability: &Ability| {
            let raise = new.scores[*ability].saturating_sub(old.scores[*ability]);
            std::iter::repeat_n(Id::new(ability.key()), raise.into())
        };
        let skills = (new.training.skills - old.training.skills) | (new.expertise - old.expertise);
        let subclasses = new.classes.iter().filter(|taken| !old.classes.contains(taken));
        let more = |new: &[Id], old: &[Id]| -> Vec<Id> {
            new.iter().take(limits::LIST).filter(|id| !old.contains(id)).cloned().collect()
        };
        let picks: Vec<Id> = (Ability::ALL.iter().flat_map(points))
            .chain(skills.iter().map(|skill| Id::new(skill.key())))
            .chain(subclasses.filter_map(|taken| taken.subclass.clone()))
            .chain((new.background != old.background).then(|| Id::new(&new.background)))
            .chain(more(&new.features, &old.features))
            .chain(more(&new.masteries, &old.masteries))
            .chain(more(&new.spells, &old.spells))
            .chain(more(&old.unprepared, &new.unprepared))
            .collect();
        let gives =
            |choice: &Pending| self.pick(&choice.key, &picks).is_ok_and(|sheet| sheet == *new);
        self.pending().iter().any(gives) || self.complete() == *new
    }

    /// See [`complete`](super::complete).
    pub fn complete(self) -> Character {
        self.settled(|_| true)
    }

    /// See [`preparation`](super::preparation).
    pub fn preparation(self) -> Vec<Preparation> {
        let preparing =
            self.entitlements().all.into_iter().filter(|it| it.kind == PickKind::Prepared);
        preparing
            .map(|it| Preparation { class: it.from, prepared: it.filled, most: it.count })
            .collect()
    }

    /// Takes suggestions until no choice of a wanted kind has any.
    pub(super) fn settled(self, wanted: impl Fn(PickKind) -> bool) -> Character {
        let mut sheet = self.sheet.clone();
        for _ in 0..limits::LIST {
            let before = sheet.clone();
            let entitlements = Choices { sheet: &before, ..self }.entitlements();
            let open =
                entitlements.all.iter().filter(|entitlement| wanted(entitlement.kind)).find_map(
                    |entitlement| {
                        let picks = entitlements.pending(entitlement)?.suggested;
                        (!picks.is_empty()).then_some((entitlement, picks))
                    },
                );
            let Some((entitlement, picks)) = open else { break };
            picks.iter().for_each(|id| take(&mut sheet, entitlement, id));
        }
        sheet
    }
}

fn take(sheet: &mut Character, entitlement: &Entitlement<'_>, id: &Id) {
    match entitlement.kind {
        PickKind::Subclass => {
            if let Some(class) = entitlement.class {
                sheet.classes[class.index].subclass = Some(id.clone());
            }
        }
        PickKind::Scores => {
            let points = if let Ok(ability) = Ability::read(id.as_str()) {
                sheet.scores[ability] += 1;
                1
            } else {
                sheet.features.push(id.clone());
                sheet.traded.push(id.clone());
                FEAT_POINTS
            };
            match &entitlement.giver {
                Some(feat) => sheet.raised_by.push(feat.clone()),
                None => sheet.improvements = sheet.improvements.saturating_add(points),
            }
        }
        PickKind::Skills => sheet.training.skills.extend(Skill::read(id.as_str()).ok()),
        PickKind::Expertise => sheet.expertise.extend(Skill::read(id.as_str()).ok()),
        PickKind::Features => sheet.features.push(id.clone()),
        PickKind::Masteries => sheet.masteries.push(id.clone()),
        PickKind::Background => sheet.background = id.title(),
        PickKind::Granted | PickKind::Cantrips | PickKind::Spells | PickKind::Prepared => {
            sheet.unprepared.retain(|spell| spell != id);
            if !sheet.spells.contains(id) {
                sheet.spells.push(id.clone());
                let caster = entitlement.class.filter(|it| it.casting.is_some());
                let giver = entitlement.giver.as_ref().or(caster.map(|it| it.id));
                sheet.spell_classes.extend(giver.map(|giver| (id.clone(), giver.clone())));
            }
            if entitlement.kind == PickKind::Spells
                && entitlement.giver.is_none()
                && entitlement.class.is_some_and(|class| class.has_book())
            {
                sheet.unprepared.push(id.clone());
            }
        }
    }
}
