//! A feat, or a feature of a class or a species: a few fields, and prose for what it does.

use rollwright_rules::content::{Cost, Effect, Formula, Group, Recovery};
use rollwright_rules::words::Ability;

use super::imported::Imported;
use super::pattern::{self, clip};
use super::prose::player::{self, Source};

/// What a file says of a feature.
#[derive(Default)]
pub(super) struct FeatureText {
    pub name: String,
    pub group: Group,
    pub level: u8,
    /// The ability behind its DC, if the text need not say.
    pub ability: Option<Ability>,
    /// What using it takes, if the text need not say.
    pub cost: Option<Cost>,
    /// Empty leaves its uses to the text.
    pub uses: Formula,
    pub recovers: Recovery,
    /// Whether the scores, proficiencies and other lasting modifiers that it gives are applied already.
    pub applied: bool,
    pub prerequisite: String,
    pub text: String,
}

impl FeatureText {
    pub fn read(&self, imported: &mut Imported<'_>) -> Effect {
        let (name, description) =
            (pattern::name(&self.name), imported.description(&self.name, &self.text));
        let needs = (!self.prerequisite.is_empty())
            .then(|| clip(&format!("Prerequisite: {}", self.prerequisite)));
        let source = Source {
            name: name.clone(),
            ability: self.ability,
            is_applied: self.applied,
            cost: self.cost,
            uses: (!self.uses.is_empty()).then(|| (self.uses.clone(), self.recovers)),
            notes: needs.into_iter().collect(),
            ..Source::default()
        };
        let mut feature = player::benefits(&description, &source, imported);
        feature.name = name.clone();
        if !imported.is_playable(&feature.clone().into()) {
            feature = player::manual(&name, &description);
        }
        (feature.name, feature.description) = (name, description);
        (feature.group, feature.level) = (self.group, self.level.max(feature.level).min(20));
        feature
    }
}
