//! The options of an open entitlement, and which of them to suggest.

use std::cmp::Reverse;
use std::sync::Arc;

use rollwright_rules::content::{Background, Class, Effect, Group, Item, Kit, Spell, Subclass};
use rollwright_rules::words::{Ability, Id, Name, Set, Skill, Word};
use rollwright_rules::{Combatant, CombatantId, Sheet};

use super::entitlements::{Entitlement, Entitlements, SheetClass};
use super::{FEAT_POINTS, Offer, Pending, PickKind};

/// The six abilities, those that the class values most first.
pub(super) fn abilities(class: Option<&Class>) -> Vec<Ability> {
    let valued = class.map_or(&[][..], |class| &class.kit.abilities);
    let mut abilities = Ability::ALL.to_vec();
    abilities.sort_by_key(|ability| rank(valued, ability));
    abilities
}

/// The place of `thing` in a list of preferences, with the unlisted last.
fn rank<T: PartialEq>(preferred: &[T], thing: &T) -> usize {
    preferred.iter().position(|it| it == thing).unwrap_or(usize::MAX)
}

impl Offer {
    fn entry(name: &Name, summary: &str) -> Self {
        let (id, summary) = (Id::new(name), summary.to_owned());
        Self { id, name: name.clone(), summary, spell_level: None, cost: 1 }
    }

    fn word(word: impl Word) -> Self {
        Self { id: word.key().into(), ..Self::entry(&word.label().into(), "") }
    }
}

impl Entitlements<'_> {
    /// The choice that an entitlement leaves open, if it has picks left and anything to pick.
    pub(super) fn pending(&self, entitlement: &Entitlement<'_>) -> Option<Pending> {
        let left = entitlement.count.checked_sub(entitlement.filled).filter(|left| *left > 0)?;
        let offers = self.offers(entitlement, left);
        let repeats = entitlement.kind == PickKind::Scores;
        let count = if repeats { left } else { left.min(offers.len()) };
        (!offers.is_empty()).then(|| Pending {
            key: Id::new(&format!(
                "{} {} {:?}",
                entitlement.from, entitlement.title, entitlement.kind
            )),
            kind: entitlement.kind,
            title: entitlement.title.clone(),
            from: entitlement.from.clone(),
            count: u8::try_from(count).unwrap_or(u8::MAX),
            suggested: self.suggest(entitlement, &offers, count.min(u8::MAX.into())),
            offers,
        })
    }

    fn offers(&self, entitlement: &Entitlement<'_>, left: usize) -> Vec<Offer> {
        let (shelves, sheet) = (self.shelves, self.sheet);
        let origin =
            shelves.get::<Background>(&Id::new(&sheet.background)).and_then(|it| it.feat.as_ref());
        // A feat asks for a character level, and an option of a class for a level in that class.
        let level_for = |feature: &Effect| {
            self.level(
                entitlement.class.filter(|_| !matches!(feature.group, Group::Feat | Group::Boon)),
            )
        };
        let features = |fits: &dyn Fn(&Effect) -> bool| {
            let open = shelves.all::<Effect>().filter(|it| {
                it.level <= level_for(it) && fits(it) && origin.is_none_or(|id| !id.is_of(&it.name))
            });
            let offers = open.map(|feature| Offer::entry(&feature.name, &feature.summary));
            offers.filter(|offer| !sheet.features.contains(&offer.id)).collect::<Vec<_>>()
        };
        match entitlement.kind {
            PickKind::Subclass => (shelves.all::<Subclass>())
                .filter(|subclass| {
                    entitlement.class.is_some_and(|class| subclass.class == *class.id)
                })
                .map(|subclass| Offer::entry(&subclass.name, &subclass.summary))
                .collect(),
            PickKind::Scores => {
                let allows_feat = entitlement.class.is_some() && left >= FEAT_POINTS.into();
                let feats = features(&|feature| {
                    allows_feat
                        && matches!(feature.group, Group::Feat | Group::Origin | Group::Boon)
                });
                let feats = feats.into_iter().map(|feat| Offer { cost: FEAT_POINTS, ..feat });
                self.raisable(entitlement).iter().map(Offer::word).chain(feats).collect()
            }
            PickKind::Skills => (Set::<Skill>::all() - self.trained)
                .iter()
                .filter(|skill| entitlement.offers_skill(*skill))
                .map(Offer::word)
                .collect(),
            PickKind::Expertise => {
                (self.trained - sheet.expertise).iter().map(Offer::word).collect()
            }
            PickKind::Features => {
                features(&|it| self.offers_feature(entitlement, &Id::new(&it.name)))
            }
            PickKind::Masteries => self.mastery_offers(entitlement),
            PickKind::Background => {
                shelves.all::<Background>().map(|it| Offer::entry(&it.name, &it.summary)).collect()
            }
            PickKind::Granted | PickKind::Cantrips | PickKind::Spells | PickKind::Prepared => {
                self.spell_offers(entitlement)
            }
        }
    }

    /// A race's free points go to scores that it does not raise by itself.
    fn raisable(&self, entitlement: &Entitlement<'_>) -> Set<Ability> {
        let races = || self.shelves.lineage(&self.sheet.race);
        let is_racial = races().any(|race| race.name == entitlement.from);
        let is_raised = |ability| is_racial && races().any(|it| it.scores.contains_key(&ability));
        let listed = entitlement.choice.map(|choice| choice.abilities).filter(|it| !it.is_empty());
        let all = listed.unwrap_or(Set::all()).into_iter();
        all.filter(|it| self.sheet.scores[*it] < entitlement.cap() && !is_raised(*it)).collect()
    }

    /// The plain weapons that the character is trained in and has not mastered.
    fn mastery_offers(&self, entitlement: &Entitlement<'_>) -> Vec<Offer> {
        let sheet = Sheet::Character(Arc::new(self.sheet.clone()));
        let character = Combatant::new(self.shelves, CombatantId::default(), "", sheet);
        let offer = |item: &Arc<Item>| {
            let mastery = self
                .shelves
                .mastery_of(item)
                .filter(|_| item.weapon.iter().all(|it| it.base.is_none()))?;
            let is_open =
                entitlement.offers_mastery(item) && character.profile().training.covers(item);
            let offer = Offer::entry(&item.name, &format!("{}: {}", mastery.name, mastery.summary));
            (is_open && !self.sheet.masteries.contains(&offer.id)).then_some(offer)
        };
        self.shelves.all::<Item>().filter(|item| item.weapon.is_some()).filter_map(offer).collect()
    }

    fn spell_offers(&self, entitlement: &Entitlement<'_>) -> Vec<Offer> {
        let is_open = |id: &Id| {
            let is_known = self.sheet.spells.contains(id);
            match entitlement.kind {
                PickKind::Prepared if is_known => self.sheet.unprepared.contains(id),
                PickKind::Prepared => !entitlement.class.is_some_and(SheetClass::has_book),
                _ => !is_known,
            }
        };
        let mut offers: Vec<_> = (self.shelves.all::<Spell>())
            .filter(|spell| self.offers_spell(entitlement, spell))
            .map(|it| Offer { spell_level: Some(it.level), ..Offer::entry(&it.name, &it.summary) })
            .filter(|offer| is_open(&offer.id))
            .collect();
        offers.sort_by_key(|offer| offer.spell_level);
        offers
    }

    /// Follows the kit of the entitlement's class, or else of the sheet's first.
    fn suggest(&self, entitlement: &Entitlement<'_>, offers: &[Offer], count: usize) -> Vec<Id> {
        let first = || Some(&**self.shelves.get::<Class>(&self.sheet.classes.first()?.class)?);
        let class = entitlement.class.map(|taken| taken.class).or_else(first);
        let kit = class.map_or_else(Kit::default, |class| class.kit.clone());
        let preferred = match entitlement.kind {
            PickKind::Scores => return self.suggest_scores(entitlement, &abilities(class), count),
            PickKind::Spells | PickKind::Prepared => {
                return self.suggest_spells(&kit.spells, offers, count);
            }
            PickKind::Skills | PickKind::Expertise => {
                kit.skills.iter().map(|skill| skill.key().into()).collect()
            }
            PickKind::Masteries => kit.masteries,
            PickKind::Background => kit.background.into_iter().collect(),
            _ => [kit.features, kit.spells, entitlement.listed().to_vec()].concat(),
        };
        let mut ids: Vec<_> = offers.iter().map(|offer| offer.id.clone()).collect();
        ids.sort_by_key(|id| rank(&preferred, id));
        ids.truncate(count);
        ids
    }

    /// Raises the most valued score first. A last point evens out an odd score where it can.
    fn suggest_scores(
        &self,
        entitlement: &Entitlement<'_>,
        valued: &[Ability],
        points: usize,
    ) -> Vec<Id> {
        let (mut scores, mut open) = (self.sheet.scores, self.raisable(entitlement));
        let mut picks = Vec::new();
        for left in (1..=points).rev() {
            let best = || valued.iter().copied().filter(|ability| open.contains(*ability));
            let odd = best().take(3).find(|ability| left == 1 && scores[*ability] % 2 == 1);
            let Some(ability) = odd.or_else(|| best().next()) else { break };
            scores[ability] += 1;
            if scores[ability] == entitlement.cap() || entitlement.class.is_none() {
                open.remove(ability);
            }
            picks.push(ability.key().into());
        }
        picks
    }

    /// Takes the kit's spells first, each time from the level that has the fewest so far.
    fn suggest_spells(&self, preferred: &[Id], offers: &[Offer], count: usize) -> Vec<Id> {
        let is_offered = |id: &&Id| offers.iter().any(|offer| offer.id == **id);
        let held = self.sheet.spells.iter().filter(|id| !is_offered(id));
        let mut levels: Vec<_> =
            held.map(|id| self.shelves.get::<Spell>(id).map(|spell| spell.level)).collect();
        let mut open: Vec<_> = offers.iter().map(|it| (rank(preferred, &it.id), it)).collect();
        let mut picks = Vec::new();
        for _ in 0..count {
            let best = open.iter().enumerate().min_by_key(|(_, (rank, offer))| {
                let like = levels.iter().filter(|level| **level == offer.spell_level).count();
                (*rank == usize::MAX, like, Reverse(offer.spell_level), *rank)
            });
            let Some((index, _)) = best else { break };
            let (_, offer) = open.remove(index);
            levels.push(offer.spell_level);
            picks.push(offer.id.clone());
        }
        picks
    }
}
