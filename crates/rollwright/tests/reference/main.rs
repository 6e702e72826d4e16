//! The official wording against the real files, which are not part of the repository.
//!
//! `ROLLWRIGHT_REFERENCE` names a folder that holds the 2014 JSON files of `5e-database` in `srd/`,
//! and SRD 5.2.1 as Markdown in `srd-2024/`. Add `--nocapture` to see the counts.

#![allow(clippy::unwrap_used, reason = "a failure here is a failed test")]

use std::collections::BTreeMap;
use std::path::Path;

use rollwright::official::{File, Sources, Subject, Text, Wording, recognize};
use rollwright_library::{builtin, rule_text};
use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::words::{Edition, Word};

fn bytes(file: &File) -> Vec<u8> {
    let root = std::env::var("ROLLWRIGHT_REFERENCE").expect("ROLLWRIGHT_REFERENCE is set");
    let folder = if file.edition() == Edition::Of2014 { "srd" } else { "srd-2024" };
    std::fs::read(Path::new(&root).join(folder).join(file.name)).expect(file.name)
}

fn wording(edition: Edition) -> Wording {
    let (sources, mut texts) = (Sources::pinned(), BTreeMap::new());
    for file in File::of(edition) {
        let (source, bytes) = (sources.of(edition).unwrap(), bytes(file));
        assert!(source.pins(file.name, &bytes), "the hash of {} differs", file.name);
        let (known, text) = recognize(&bytes).unwrap();
        assert_eq!(known.name, file.name);
        assert!(source.pins_text(file.name, &text), "the text of {} differs", file.name);
        texts.insert(file.name.to_owned(), Text { text, is_pinned: true });
    }
    Wording::new(texts)
}

/// Everything built in that has a card, by its kind. A spell's private chip and its priced
/// components are no entries of an SRD.
fn subjects(edition: Edition) -> BTreeMap<&'static str, Vec<(String, Subject<'static>)>> {
    let shelves = builtin().shelves().in_campaign(edition);
    let is_ours =
        |it: &Entry| rule_text::is_private_chip(it, shelves) || it.name().ends_with("gp)");
    let mut all = BTreeMap::new();
    for kind in
        [Kind::Spell, Kind::Condition, Kind::Feature, Kind::Item, Kind::Creature, Kind::Background]
    {
        let entries = shelves.entries(kind).filter(|it| !is_ours(it));
        all.insert(
            kind.key(),
            entries.map(|it| (it.name().to_string(), Subject::Entry(it))).collect(),
        );
    }
    let owned = rule_text::owned_features(shelves).map(|(owner, it)| {
        (format!("{} > {}", owner.name(), it.name), Subject::Feature(it, owner))
    });
    all.insert(
        "feature of a class or race",
        owned.collect::<BTreeMap<_, _>>().into_iter().collect(),
    );
    let pages = rule_text::pages(edition).iter();
    all.insert(
        "rule page",
        pages.map(|it| (it.name.to_string(), Subject::Rule(&it.name))).collect(),
    );
    all
}

/// `without` is what the files do not speak of.
fn check(edition: Edition, without: &[&str]) {
    let (wording, mut lacking) = (wording(edition), Vec::new());
    assert_eq!(wording.lacking(edition), [""; 0]);
    for (kind, subjects) in subjects(edition) {
        let before = lacking.len();
        for (name, subject) in &subjects {
            let passages = wording.about(edition, *subject);
            for passage in &passages {
                assert!(
                    !passage.text.is_empty() && !passage.text.contains("<t"),
                    "{name}: {}",
                    passage.text
                );
            }
            lacking.extend(passages.is_empty().then(|| name.clone()));
        }
        println!(
            "{edition} {kind}: {} of {}",
            subjects.len() + before - lacking.len(),
            subjects.len()
        );
    }
    lacking.sort();
    assert_eq!(lacking, without);
}

#[test]
fn the_2014_entries_find_their_wording() {
    check(
        Edition::Of2014,
        &[
            "Circumstances",
            "Crossbow Expert",
            "Dwarf > Steady Stride",
            "Half-Elf > Mixed Heritage",
            "Inspiration",
            "Land Vehicles",
            "Lucky",
            "Shield +1",
            "Shield +2",
            "Shield +3",
            "The Fiend > Expanded Spell List",
            "Wake",
            "Water Vehicles",
        ],
    );
}

#[test]
fn the_2024_entries_find_their_wording() {
    check(Edition::Of2024, &["Circumstances", "Shapechange", "Wake"]);
}

/// Titles that the files have more than once, and words that tell ours from the rest.
#[test]
fn a_namesake_is_not_taken_for_the_entry() {
    use Edition::{Of2014, Of2024};
    let (older, newer) = (wording(Of2014), wording(Of2024));
    for (edition, kind, id, wanted) in [
        (Of2014, Kind::Item, "malice", "saving throw"),
        (Of2014, Kind::Spell, "darkvision", "Transmutation"),
        (Of2024, Kind::Feature, "slow", "weapon"),
        (Of2024, Kind::Spell, "slow", "Transmutation"),
        (Of2024, Kind::Item, "shield", "+2"),
        (Of2024, Kind::Spell, "shield", "Abjuration"),
        (Of2024, Kind::Spell, "find-steed", "Otherworldly Slam"),
        (Of2024, Kind::Feature, "vampire-weakness", "sunlight"),
        (Of2024, Kind::Item, "silver-raven", "Silver Raven"),
    ] {
        let entry = builtin().shelves().in_campaign(edition).entry(kind, &id.into()).unwrap();
        let wording = if edition == Of2014 { &older } else { &newer };
        let passages = wording.about(edition, Subject::Entry(entry));
        assert!(passages.iter().any(|it| it.text.contains(wanted)), "{edition} {kind} {id}");
    }
}
