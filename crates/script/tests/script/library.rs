//! The built-in library as a whole: that each edition stands by itself, how much of it is automatic,
//! and the counts that the manual gives.

use std::sync::{Arc, LazyLock};

use rollwright_library::{builtin, rule_text};
use rollwright_rules::Session;
use rollwright_rules::content::{Automation, Effect, Group, Kind, Library, Shelves, Spell};
use rollwright_rules::words::{Condition, Edition, Word};
use rollwright_script::{Context, Statement, describe, parse};

fn shelves(edition: Edition) -> Shelves<'static> {
    builtin().shelves().in_campaign(edition).without_others()
}

/// How many entries of a kind are full, partial and manual.
fn automated(edition: Edition, kind: Kind) -> [usize; 3] {
    let shelves = shelves(edition);
    [Automation::Full, Automation::Partial, Automation::Manual]
        .map(|level| shelves.entries(kind).filter(|it| shelves.automation(it) == level).count())
}

#[test]
fn every_entry_is_sound_with_nothing_of_another_edition() {
    for &edition in Edition::ALL {
        for entry in builtin().of_edition(edition).entries() {
            let problems = [shelves(edition).problems(entry), entry.idle_guards()].concat();
            assert_eq!(problems, [], "{} of {edition}", entry.name());
        }
    }
}

#[test]
fn most_creatures_and_spells_play_by_themselves() {
    for (edition, creatures, spells) in [(Edition::Of2014, 240, 140), (Edition::Of2024, 280, 160)] {
        let [full, partial, _] = automated(edition, Kind::Spell);
        assert!(automated(edition, Kind::Creature)[0] >= creatures, "{edition}");
        assert!(full >= spells && full + partial >= 200, "{edition}");
    }
}

#[test]
fn a_2014_evening_reads_nothing_of_2024() {
    static UNREAD: std::sync::LazyLock<Library> =
        std::sync::LazyLock::new(|| panic!("2024 was read"));
    let library = Library::clone(builtin()).with_edition(Edition::Of2024, &UNREAD);
    let mut session = rollwright_rules::Session::new(library.into());
    let lines = "example\ncharacter Pip\nencounter the-toll-bridge\nfight start Wren=30\n\
                 cast Wren fire-bolt Ogre\nnext\ndamage Ogre 5\ncondition Ogre +prone\nfight end\nrest long";
    for line in lines.lines() {
        let context = rollwright_script::Context::new(session.table(), session.shelves());
        let Ok(rollwright_script::Statement::Request(request)) =
            rollwright_script::parse(line, &context)
        else {
            panic!("{line}")
        };
        session.submit(request, &mut |_| Some(1)).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
}

#[test]
fn the_manual_has_the_true_counts() {
    let manual = std::fs::read_to_string("../../docs/library.md").expect("the manual");
    let in_each = |count: &dyn Fn(Edition) -> String| {
        Edition::ALL.iter().map(|it| count(*it)).collect::<Vec<_>>().join(" | ")
    };
    for (label, kind) in [
        ("Creatures", Kind::Creature),
        ("Spells", Kind::Spell),
        ("Items", Kind::Item),
        ("Classes", Kind::Class),
        ("Races and species", Kind::Race),
        ("Backgrounds", Kind::Background),
    ] {
        let counts = in_each(&|edition| match (kind, automated(edition, kind)) {
            (Kind::Creature | Kind::Spell, [full, partial, manual]) => format!(
                "{}: {full} full, {partial} partial, {manual} manual",
                full + partial + manual
            ),
            (_, counts) => counts.iter().sum::<usize>().to_string(),
        });
        let row = format!("| {label} | {counts} |");
        assert!(manual.contains(&row), "docs/library.md should have {row}");
    }
}

#[test]
fn every_spell_feature_and_condition_has_a_text_until_it_is_changed() {
    for &edition in Edition::ALL {
        let shelves = shelves(edition);
        let mut bare: Vec<_> = shelves
            .all::<Spell>()
            .filter(|it| rule_text::of_spell(it, shelves).is_none())
            .map(|it| &it.name)
            .collect();
        let picked = shelves.all::<Effect>().filter(|it| it.group != Group::Trait);
        let conditions = Condition::ALL.iter().map(|it| shelves.rules_of(*it));
        let effects =
            rule_text::owned_features(shelves).map(|(_, it)| it).chain(picked).chain(conditions);
        bare.extend(
            effects.filter(|it| rule_text::of_effect(it, shelves).is_none()).map(|it| &it.name),
        );
        assert!(bare.is_empty(), "{edition} has no text for {bare:?}");
        assert!(rule_text::pages(edition).iter().any(|page| page.name == "Cover"));

        let mut changed = Spell::clone(shelves.get(&"fireball".into()).expect("a spell"));
        changed.level = 2;
        assert_eq!(rule_text::of_spell(&changed, shelves), None);
    }
}

/// Reading an edition is most of a start, so a table that does not mix them reads one.
#[test]
fn a_2014_table_never_reads_the_2024_entries() {
    static UNREAD: LazyLock<Library> = LazyLock::new(|| panic!("the 2024 entries were read"));
    let library: Library = builtin().entries().cloned().collect();
    let library = Arc::new(library.with_edition(Edition::Of2024, &UNREAD));
    for entry in library.entries() {
        describe::entry(entry, library.shelves());
    }
    let mut session = Session::new(Arc::clone(&library));
    for line in [
        "example",
        "character Fern druid:5 spells=moonbeam",
        "encounter the-toll-bridge",
        "add owlbear",
        "fight start",
        "attack Owlbear Rook beak free",
        "cast Wren fireball Owlbear free",
    ] {
        let context = Context::new(session.table(), session.shelves());
        let Ok(Statement::Request(request)) = parse(line, &context) else { panic!("{line}") };
        session.submit(request, &mut |_| Some(2)).unwrap();
    }
}
