//! Classes, subclasses, races, backgrounds, features, encounters and days.

use std::collections::BTreeMap;
use std::sync::Arc;

use rollwright_library::rule_text;
use rollwright_rules::content::{
    Background, Band, Class, ClassCasting, Day, DayFight, Effect, Encounter, Kind, Node, Race,
    Subclass,
};
use rollwright_rules::words::{Ability, Id, Side, Word};

use super::description::{Description, Paragraph};
use super::phrase::{around, capital, counted, given, join, maybe};
use super::wording::Wording;

impl Wording<'_> {
    pub fn class(self, class: &Class) -> Description {
        let mut card = Description::new(&class.name, Kind::Class.label().into(), &class.summary);
        let skills = given(class.multiclass_skills > 0, counted(class.multiclass_skills, "skill"));
        let choices = join(class.choices.iter().map(|choice| self.choice(choice)), "; ");
        card.fact("Hit die", format!("d{}", class.hit_die));
        card.fact("Proficiencies", capital(&self.training(&class.training)));
        card.fact("As a first class", capital(&choices));
        card.fact(
            "As a later class",
            capital(&join([self.training(&class.multiclass), skills], ", ")),
        );
        card.fact(
            "Subclass",
            given(class.subclass_level > 0, format!("At level {}", class.subclass_level)),
        );
        let wording = self.casting_facts(class.casting.as_ref(), &mut card);
        let carried = self.counted_items(&class.kit.carried);
        let gear = self.names(Kind::Item, &class.kit.equipped).into_iter().chain(carried);
        card.fact("Starting gear", join(gear, ", "));
        wording.features(&class.features, &mut card);
        card
    }

    pub fn subclass(self, subclass: &Subclass) -> Description {
        let subtitle = format!("{} subclass", self.name(Kind::Class, &subclass.class));
        let mut card = Description::new(&subclass.name, subtitle, &subclass.summary);
        self.casting_facts(subclass.casting.as_ref(), &mut card)
            .features(&subclass.features, &mut card);
        card
    }

    /// Adds how a class casts, and gives the wording for its features.
    fn casting_facts(self, casting: Option<&ClassCasting>, card: &mut Description) -> Self {
        let wording = Self { ability: casting.map(|it| it.ability), ..self };
        if let Some(casting) = casting {
            let terms = [
                casting.progression.label(),
                casting.ability.label(),
                &given(
                    casting.rituals,
                    if casting.prepared_rituals { "prepared rituals" } else { "rituals" },
                ),
            ];
            card.fact("Spellcasting", join(terms, ", "));
            card.fact("Cantrips", wording.amount(&casting.cantrips));
            card.fact("Spells known", wording.amount(&casting.known));
            card.fact("Spells prepared", capital(&wording.amount(&casting.prepared)));
        }
        wording
    }

    pub fn race(self, race: &Race) -> Description {
        let mut card = Description::new(&race.name, Kind::Race.label().into(), &race.summary);
        let scores = race.scores.iter().map(|(ability, add)| format!("{} +{add}", ability.short()));
        card.fact("Has the traits of", maybe(race.parent.as_ref(), |id| self.name(Kind::Race, id)));
        card.fact("Size", maybe(race.size, |size| size.label().to_owned()));
        card.fact("Speed", maybe(race.speed, |feet| format!("{feet} ft.")));
        card.fact("Ability scores", join(scores, ", "));
        self.features(&race.features, &mut card);
        card
    }

    pub fn background(self, background: &Background) -> Description {
        let subtitle = Kind::Background.label().into();
        let mut card = Description::new(&background.name, subtitle, &background.summary);
        card.fact("Ability scores", join(background.abilities.iter().map(Ability::short), ", "));
        card.fact("Feat", maybe(background.feat.as_ref(), |id| self.name(Kind::Feature, id)));
        card.fact("Skills", join(background.skills.iter().map(Word::label), ", "));
        card.fact("Tool", &background.tool);
        card.fact("Starting gear", join(self.counted_items(&background.carried), ", "));
        card
    }

    fn counted_items(self, items: &BTreeMap<Id, u32>) -> impl Iterator<Item = String> {
        items.iter().map(move |(id, count)| {
            given(*count > 1, format!("{count} × ")) + &self.name(Kind::Item, id)
        })
    }

    pub fn feature(self, effect: &Effect, subtitle: String) -> Description {
        let mut card = Description::new(&effect.name, subtitle, &effect.summary);
        card.rule_text(rule_text::of_effect(effect, self.shelves));
        let lines =
            self.effect(effect).into_iter().skip(usize::from(!effect.summary.trim().is_empty()));
        card.fact("From level", given(effect.level > 1, effect.level));
        card.section("", lines.map(Paragraph::plain));
        let levels = self.levels(effect).into_iter();
        card.section("Levels", levels.map(|(level, does)| Paragraph::new(level, does)));
        card.long_text(&effect.description);
        card.notes_of("", Node::Effect(effect));
        card
    }

    pub fn encounter(self, encounter: &Encounter) -> Description {
        let subtitle = Kind::Encounter.label().into();
        let mut card = Description::new(&encounter.name, subtitle, &encounter.summary);
        card.section("Creatures", encounter.creatures.iter().map(|band| self.band(band)));
        card
    }

    pub fn day(self, day: &Day) -> Description {
        let mut card = Description::new(&day.name, Kind::Day.label().into(), &day.summary);
        let fight = |it: &DayFight| {
            let rest = if it.rest_before { ", after a short rest" } else { "" };
            Paragraph::plain(format!("{}{rest}", self.name(Kind::Encounter, &it.encounter)))
        };
        card.section("Fights", day.fights.iter().map(fight));
        card
    }

    fn band(self, band: &Band) -> Paragraph {
        let terms = [
            maybe(band.name.as_ref(), |name| format!("called {name}")),
            given(band.side == Side::Party, "with the party"),
            given(band.side == Side::Neutral, "neutral"),
            given(band.hidden, "hidden"),
            given(band.rolled_hp, "rolled hit points"),
        ];
        let name = self.name(Kind::Creature, &band.creature);
        Paragraph::plain(format!("{} × {name}{}", band.count, around(" (", join(terms, ", "), ")")))
    }

    /// A feature's rule in prose with what it leaves to the GM, or else its steps.
    fn paragraphs(self, feature: &Effect) -> Vec<Paragraph> {
        let mut own = Description::default();
        own.rule_text(rule_text::of_effect(feature, self.shelves));
        if own.text.is_empty() {
            return vec![Paragraph::new(feature.name.as_str(), self.effect(feature).join(" "))];
        }
        own.notes_of("At the table", Node::Effect(feature));
        let names = std::iter::once(feature.name.as_str()).chain(std::iter::repeat(""));
        names
            .zip(own.text)
            .map(|(name, text)| Paragraph::new(name, text))
            .chain(own.notes)
            .collect()
    }

    /// One section for each level that gives something.
    fn features(self, features: &[Arc<Effect>], card: &mut Description) {
        let mut features: Vec<_> = features.iter().collect();
        features.sort_by_key(|feature| feature.level.max(1));
        for group in features.chunk_by(|a, b| a.level.max(1) == b.level.max(1)) {
            let paragraphs = group.iter().flat_map(|it| self.paragraphs(it));
            card.section(&format!("Level {}", group[0].level.max(1)), paragraphs);
            group.iter().for_each(|feature| card.notes_of(&feature.name, Node::Effect(feature)));
        }
    }
}
