//! Feats, backgrounds and species.

use rollwright_rules::content::{Background, Effect, Group, Race};
use rollwright_rules::words::{Ability, Id, Word};

use super::faults::Faults;
use super::shelves;
use super::source::{document, field, number, numbers, sections};

/// Compares each section of a file that has `mark`, of which there are `count`.
fn compare(file: &str, mark: &str, count: usize, each: impl Fn(&str, &str, &mut Faults)) {
    let (source, mut faults) = (document(file), Faults::default());
    let mut printed = sections(&source, 4);
    printed.retain(|(_, text)| {
        text.starts_with(['_', '*']) && text.lines().next().is_some_and(|it| it.contains(mark))
    });
    assert_eq!(printed.len(), count);
    printed.into_iter().for_each(|(name, text)| each(name, text, &mut faults));
    faults.assert_only(&[]);
}

#[test]
fn every_feat_is_in_its_group() {
    compare("feats", " Feat", 17, |name, text, faults| {
        let Some(ours) = faults.turn_to(name, shelves().get::<Effect>(&Id::new(name))) else {
            return;
        };
        let group = match text.split(' ').next() {
            Some("_Origin") => Group::Origin,
            Some("_Fighting") => Group::Style,
            Some("_Epic") => Group::Boon,
            _ => Group::Feat,
        };
        faults.same("group", ours.group, group);
        let level = number(pattern!(r"Prerequisite: Level (\d+)"), text).unwrap_or(1);
        faults.same("level", i32::from(ours.level).max(1), level);
    });
}

#[test]
fn every_background_has_its_scores_feat_skills_and_tool() {
    compare("character-origins", "**Ability Scores:**", 4, |name, text, faults| {
        let Some(ours) = faults.turn_to(name, shelves().get::<Background>(&Id::new(name))) else {
            return;
        };
        let abilities = field(text, "Ability Scores");
        faults.same(
            "abilities",
            ours.abilities,
            abilities
                .split(", ")
                .filter_map(|it| Word::read(it).ok())
                .collect::<Vec<Ability>>()
                .into_iter()
                .collect(),
        );
        let skills: Vec<_> = ours.skills.iter().map(Word::label).collect();
        faults.same(
            "skills",
            Id::new(&skills.join(" and ")),
            Id::new(&field(text, "Skill Proficiencies")),
        );
        faults.same(
            "feat",
            ours.feat.clone(),
            field(text, "Feat").split(" (see").next().map(Id::new),
        );
        let tool = ours.tool.rsplit(' ').next().unwrap_or_default().to_lowercase();
        faults.same(
            "tool",
            !tool.is_empty() && field(text, "Tool Proficiency").to_lowercase().contains(&tool),
            true,
        );
    });
}

#[test]
fn every_species_has_its_size_speed_and_traits() {
    compare("character-origins", "**Creature Type:**", 9, |name, text, faults| {
        let Some(ours) = faults.turn_to(name, shelves().get::<Race>(&Id::new(name))) else {
            return;
        };
        faults.same(
            "size",
            Some(ours.size.unwrap_or_default().label()),
            field(text, "Size").split(' ').next(),
        );
        faults.same(
            "speed",
            i32::from(ours.speed.unwrap_or(30)),
            numbers(&field(text, "Speed"))[0],
        );
        faults.same("scores", ours.scores.len(), 0);
        // A trait can be on its lineages, or among the ancestries that it picks from.
        let lineages = shelves().all::<Race>().filter(|it| it.parent == Some(Id::new(name)));
        let features: Vec<_> = lineages.chain([ours]).flat_map(|it| &it.features).collect();
        let picks = features.iter().flat_map(|it| &it.choices).flat_map(|it| &it.features);
        let picks: Vec<_> = picks.filter_map(|id| shelves().get::<Effect>(id)).collect();
        let all = serde_json::json!([features, picks]).to_string();
        for printed in pattern!(r"(?m)^_([A-Z][^._]*)\._").captures_iter(text) {
            let is_ancestral = &printed[1] == "Damage Resistance"
                && picks.iter().all(|it| serde_json::json!(it).to_string().contains("resist"));
            faults.same(
                &printed[1],
                is_ancestral || all.contains(&format!("\"name\":\"{}\"", &printed[1])),
                true,
            );
        }
    });
}
