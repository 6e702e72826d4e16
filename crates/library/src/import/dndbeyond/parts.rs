//! The parts of a character: its traits, class features, feats and picked options.

use rollwright_rules::content::{Effect, Kind, Shelves};
use rollwright_rules::words::{Id, Name};
use rollwright_rules::{Combatant, Feature, limits};

use super::{File, by_source};
use crate::import::json::Json;
use crate::import::pattern::{self, pattern};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    /// Of a race, a class, a subclass or a background.
    Feature,
    Feat,
    /// Picked for another part.
    Option,
}

/// Whose rules play a part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// The library's.
    Played,
    /// The sheet shows it in some other way, so only what the library does not give is taken.
    Shown,
    /// The file's.
    Lacking,
}

pub(super) struct Part<'a> {
    /// The key of the lists that hold its modifiers, actions and spells.
    pub source: String,
    pub sort: Sort,
    pub name: Name,
    /// The race, class or subclass that it belongs to.
    pub owner: Name,
    /// Its class's place among the file's.
    pub class: Option<usize>,
    /// For an option, the part that it was picked for.
    pub parent: Option<usize>,
    pub record: Json<'a>,
    /// What its modifiers, actions and spells name it by.
    id: Option<u64>,
    pub is_reached: bool,
    /// For a feat or an option, the library's feature.
    pub picked: Option<Id>,
    pub standing: Standing,
}

impl<'a> Part<'a> {
    fn new(source: &str, sort: Sort, owner: &str, record: Json<'a>) -> Self {
        let name = record.at("definition").or(record).text();
        Self {
            source: source.to_owned(),
            sort,
            // A feature that is gained again has its level in front.
            name: pattern::name(&pattern!(r"^\d+: ").replace(&name, "")),
            owner: pattern::name(owner),
            class: None,
            parent: None,
            record,
            id: record.at("definition").or(record).at("id").whole(),
            is_reached: true,
            picked: None,
            standing: Standing::Lacking,
        }
    }

    pub fn definition(&self) -> Json<'a> {
        self.record.at("definition").or(self.record)
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.definition().at("categories").items().any(|it| it.at("tagName").text() == tag)
    }

    /// The file also keeps raises to scores, masteries, lists and headings as parts.
    pub fn is_bookkeeping(&self) -> bool {
        let kept = pattern!(
            "^(?:hit-points|proficiencies|equipment|age|alignment|size|speed|creature-type|spellcasting"
            "|pact-magic|cantrip|damage-resistance|epic-boon|core-.*-traits|(?:extra-)?languages?|.*-subclass|.*-options)$"
            "|^<ability>$|ability-score|weapon-mastery"
        );

        kept.is_match(Id::new(&self.name).as_str())
            || self.definition().at("hideInSheet").is_true()
            || self.has_tag("__INITIAL_ASI")
            || self.has_tag("__DISGUISE_FEAT")
    }
}

pub(super) fn all<'a>(record: Json<'a>, classes: &[Json<'a>]) -> Vec<Part<'a>> {
    let level = |class: Json<'_>| class.at("level").within(1, 20).unwrap_or(1);
    let reached = |mut part: Part<'a>, level: i32| {
        part.is_reached = part.definition().at("requiredLevel").within(0, 99).unwrap_or(0) <= level;
        part
    };
    let (race, total) = (record.at("race"), classes.iter().copied().map(level).sum());
    let owner = race.at("fullName").or(race.at("baseName")).text();
    let traits = race.at("racialTraits").items().take(100);
    let mut parts: Vec<_> =
        traits.map(|it| reached(Part::new("race", Sort::Feature, &owner, it), total)).collect();
    for (at, class) in classes.iter().enumerate() {
        let (own, subclass) = (class.at("definition"), class.at("subclassDefinition"));
        let lists = |of: Json<'_>, id: Json<'_>| {
            of.at("classFeatures").items().take(200).any(|it| is_same(it.at("id"), id))
        };
        for feature in class.at("classFeatures").items().take(200) {
            let (definition, id) = (feature.at("definition"), feature.at("definition.id"));
            let is_of_subclass = definition.at("isSubClassFeature").is_true()
                || is_same(definition.at("classId"), subclass.at("id"))
                || (lists(subclass, id) && !lists(own, id));
            let owner = if is_of_subclass { subclass.or(own) } else { own }.text();
            let part =
                Part { class: Some(at), ..Part::new("class", Sort::Feature, &owner, feature) };
            parts.push(reached(part, level(*class)));
        }
    }
    let feats = record.at("feats").items().take(100);
    parts.extend(feats.map(|it| Part::new("feat", Sort::Feat, "Feat", it)));
    parts.truncate(limits::LIST);
    for (source, option) in by_source(record, "options").take(200) {
        let parent = find(&parts, &source, option);
        let mut part = Part { parent, ..Part::new(&source, Sort::Option, "Option", option) };
        if let Some(parent) = parent.map(|at| &parts[at]) {
            (part.class, part.is_reached) = (parent.class, parent.is_reached);
            part.owner = parent.name.clone();
        }
        parts.push(part);
    }
    parts
}

fn is_same(id: Json<'_>, other: Json<'_>) -> bool {
    id.is_given() && id.text() == other.text()
}

/// Parts of different types can have one number.
fn find(parts: &[Part<'_>], source: &str, given: Json<'_>) -> Option<usize> {
    let (id, kind) = (given.at("componentId").whole::<u64>()?, given.at("componentTypeId"));
    parts.iter().position(|part| {
        let fits = |own: Json<'_>| !kind.is_given() || !own.is_given() || is_same(kind, own);
        part.id == Some(id) && part.source == source && fits(part.definition().at("entityTypeId"))
    })
}

impl File<'_> {
    /// The part that gave a modifier, an action or a spell.
    pub(super) fn part_of(&self, source: &str, given: Json<'_>) -> Option<usize> {
        find(&self.parts, source, given)
    }

    /// The library's features that a character has from one kind of source.
    pub(super) fn held<'c>(
        &self,
        source: &str,
        it: &'c Combatant,
        shelves: Shelves<'_>,
    ) -> Vec<&'c Feature> {
        let classes = it.character().into_iter().flat_map(|sheet| &sheet.classes);
        let classes = classes.flat_map(|it| {
            [(Kind::Class, &it.class)]
                .into_iter()
                .chain(it.subclass.iter().map(|id| (Kind::Subclass, id)))
        });
        let mut owners: Vec<Id> = match source {
            "race" => it.profile().kin.clone(),
            "class" => {
                classes.filter_map(|(kind, id)| Some(shelves.entry(kind, id)?.id())).collect()
            }
            _ => Vec::new(),
        };
        let parts = self.parts.iter().filter(|part| part.source == source);
        let picked: Vec<&Id> = parts.filter_map(|part| part.picked.as_ref()).collect();
        owners.retain(|id| !id.is_empty());
        let is_held = |feature: &&Feature| {
            picked.contains(&&feature.id) || owners.iter().any(|id| id.is_of(&feature.from))
        };
        it.profile().features.iter().filter(is_held).collect()
    }
}

/// A name without what follows it in brackets.
pub(super) fn bare(name: &str) -> &str {
    name.split(" (").next().unwrap_or_default()
}

/// The pool or the action that a name of the file stands for, as in `Font of Magic: Sorcery Points`.
pub(super) fn spellings(name: &str) -> Vec<Id> {
    let after = name.rsplit(':').next().unwrap_or_default();
    [name, bare(name), after, bare(after), after.trim_end_matches(" Points")].map(Id::new).into()
}

/// Whether the library gives a character an action, a trigger or a pool of this name.
pub(super) fn has_move(it: &Combatant, name: &str) -> bool {
    let profile = it.profile();
    let mut moves = profile.moves.iter().chain(&profile.triggers);
    let ids = spellings(name);
    ids.iter().any(|id| profile.pool(id).is_some())
        || moves.any(|it| ids.iter().any(|id| it.answers_to(id)))
}

fn has_rules(it: &Effect) -> bool {
    let lists = [it.modifiers.len(), it.actions.len(), it.triggers.len(), it.pools.len()];
    lists.into_iter().chain([it.innate.len(), it.spells.len(), it.choices.len()]).any(|it| it > 0)
}

/// Decides each part's standing, for a character that has only what the library gives.
pub(super) fn judge(file: &mut File<'_>, it: &Combatant, shelves: Shelves<'_>) {
    let [race, class, feat] =
        ["race", "class", "feat"].map(|source| file.held(source, it, shelves));
    let mut namesakes: Vec<Option<&Feature>> = Vec::new();
    for at in 0..file.parts.len() {
        let part = &file.parts[at];
        let held = match part.source.as_str() {
            "race" => &race,
            "class" => &class,
            _ => &feat,
        };
        let ids = spellings(&part.name);
        let is_namesake = |feature: &&&Feature| {
            let mut names = [&feature.effect.name].into_iter().chain(&feature.effect.aliases);
            match &part.picked {
                Some(picked) => feature.id == *picked,
                None => {
                    part.sort == Sort::Feature
                        && names.any(|name| ids.iter().any(|id| id.is_of(bare(name))))
                }
            }
        };
        let namesake = held.iter().find(is_namesake).copied();
        let is_known_owner = held.iter().any(|feature| Id::new(&part.owner).is_of(&feature.from))
            || (part.source == "race"
                && !race.is_empty()
                && shelves.built_in(Kind::Race, &Id::new(&part.owner)).is_some());
        let has_pick = |other: &Part<'_>| other.parent == Some(at) && other.picked.is_some();
        let is_heading =
            file.grants.iter().any(|it| it.part == Some(at) && it.is("set", "subclass"))
                || file.parts.iter().any(has_pick);
        let is_list = pattern!("(?i) spells?$|spell list$").is_match(&part.name);
        // An option that the library's feature does not offer as one is a setting of that feature.
        let is_setting = part.parent.and_then(|at| namesakes[at]).is_some_and(|parent| {
            has_rules(&parent.effect)
                && parent
                    .effect
                    .choices
                    .iter()
                    .all(|it| it.features.is_empty() && it.groups.is_empty())
        });
        let parent = part.parent.map(|at| &file.parts[at]);
        let is_detail = parent.is_some_and(|it| {
            it.standing == Standing::Shown && !it.name.ends_with(" Options") && it.is_bookkeeping()
        });
        let standing = match namesake {
            Some(feature) if has_rules(&feature.effect) => Standing::Played,
            Some(_) => Standing::Shown,
            None if is_setting || part.picked.is_some() => Standing::Played,
            None if part.is_bookkeeping() || is_heading || is_detail => Standing::Shown,
            None if is_known_owner && (is_list || has_move(it, &part.name)) => Standing::Shown,
            None => Standing::Lacking,
        };
        file.parts[at].standing = standing;
        namesakes.push(namesake);
    }
}
