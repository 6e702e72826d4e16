//! The patterns: what they compile to, and how that plays in both editions.

use rollwright_library::patterns::{self, Input, Pattern, Values};
use rollwright_library::{builder, builtin, text};
use rollwright_rules::content::{Entry, Shelves, Spell};
use rollwright_rules::words::{Edition, Word};
use rollwright_rules::{Character, ClassLevel};
use rollwright_script::{describe, scenario};

fn shelves(edition: Edition) -> Shelves<'static> {
    builtin().shelves().in_campaign(edition)
}

fn values<'a>(pairs: impl IntoIterator<Item = &'a str>) -> Values {
    let pairs = pairs.into_iter().map(|pair| pair.split_once('=').expect(pair));
    pairs.map(|(key, value)| (key.trim().to_owned(), value.to_owned())).collect()
}

fn fill(shelves: Shelves<'_>, base: Option<&Entry>, line: &str) -> patterns::Filled {
    let (key, blanks) = line.split_once(" | ").expect(line);
    patterns::find(key).expect(key).fill(shelves, base, &values(blanks.split(" | ")))
}

/// A scenario whose title starts with an edition is only for that one.
#[test]
fn each_pattern_plays_as_worked_out() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/script/patterns.rw");
    let file = std::fs::read_to_string(path).expect(path);
    let made: Vec<_> = file.lines().filter_map(|line| line.strip_prefix("#: ")).collect();
    assert!(patterns::ALL.iter().all(|it| made.iter().any(|line| line.starts_with(it.key))));
    let mut failures = Vec::new();
    for &edition in Edition::ALL {
        let entry = |line: &&str| {
            let filled = fill(shelves(edition), None, line);
            let faults: Vec<_> = filled.blanks.iter().filter(|it| it.fault.is_some()).collect();
            filled.entry.clone().unwrap_or_else(|| panic!("{line}: {faults:?}"))
        };
        let (entries, folder): (Vec<_>, _) =
            (made.iter().map(entry).collect(), tempfile::tempdir().expect("a folder"));
        std::fs::write(folder.path().join("made.toml"), text::write(&entries)).expect("a file");
        let setting = format!("edition {}", edition.key());
        for mut scenario in scenario::read(&file) {
            if edition.others().all(|other| !scenario.title.starts_with(other.key())) {
                scenario.lines.splice(..0, [(0, setting.as_str()), (0, "import made.toml")]);
                let found = scenario.check(folder.path()).into_iter();
                failures
                    .extend(found.map(|it| format!("{setting}, line {}: {}", it.line, it.message)));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Tries each answer to each blank that has not been `seen`, and then to those that it brings up.
fn explore(
    shelves: Shelves<'_>,
    pattern: &Pattern,
    values: &Values,
    seen: &[String],
    sound: &mut usize,
) {
    let filled = pattern.fill(shelves, None, values);
    if let Some(entry) = &filled.entry {
        let case = format!("{}: {values:?}", pattern.key);
        assert_eq!([shelves.problems(entry), shelves.idle_parts(entry)].concat(), [], "{case}");
        let read = text::read(&text::write([entry])).expect(&case).remove(0);
        assert!(patterns::reopen(shelves, &read).is_some_and(|it| !it.is_edited), "{case}");
        let described = describe::entry(entry, shelves);
        assert!(!described.sections.is_empty() && !filled.automatic.is_empty(), "{case}");
        *sound += 1;
    } else {
        let mut faults = filled.blanks.iter().filter_map(|it| it.fault.as_ref());
        assert!(faults.all(|it| !it.contains("field") && !it.contains("invalid")), "{filled:?}");
    }
    let keys: Vec<_> =
        seen.iter().cloned().chain(filled.blanks.iter().map(|it| it.key.clone())).collect();
    let is_new = |key: &String| {
        !seen.contains(key) && (!key.starts_with("rider-") || key.starts_with("rider-1"))
    };
    for blank in filled.blanks.iter().filter(|it| is_new(&it.key) && it.key != "name") {
        let answers: Vec<_> = match &blank.input {
            Input::Select(options) => options.iter().map(|(key, _)| key.as_str()).collect(),
            Input::Flag => vec!["yes", "no"],
            _ => vec!["", "2", "1d4", "2, 3 at 5", "1d6 fire", "mod", "glaive", "shield"],
        };
        for answer in answers.into_iter().filter(|it| *it != blank.value) {
            let mut values = values.clone();
            values.insert(blank.key.clone(), answer.to_owned());
            explore(shelves, pattern, &values, &keys, sound);
        }
    }
}

#[test]
fn every_answer_gives_a_fault_or_a_sound_entry_that_opens_again() {
    for (&edition, pattern) in
        Edition::ALL.iter().flat_map(|it| patterns::ALL.iter().map(move |pattern| (it, pattern)))
    {
        let (named, mut sound) = (values(["name=Knack of Mine"]), 0);
        assert!(pattern.fill(shelves(edition), None, &named).entry.is_some(), "{}", pattern.key);
        explore(shelves(edition), pattern, &named, &[], &mut sound);
        assert!(sound > 10, "{}", pattern.key);
    }
}

#[test]
fn a_fault_stands_beside_its_blank() {
    for (line, key, says) in [
        ("power-attack | damage=", "damage", "is needed"),
        ("power-attack | penalty=-5", "penalty", "no minus sign"),
        ("power-attack | damage=mod", "ability", "is needed"),
        ("power-attack | attacks=named | weapons=glave", "weapons", "Glaive"),
        ("dice-pool | die=1d8, 1d10", "die", "needs a higher level"),
        ("dice-pool | uses=1d4", "uses", "takes no dice"),
        ("dice-pool | uses= | pool=Kee", "pool", "no feature has uses"),
        ("dice-pool | rider-2=prone", "rider-2-name", "another rider"),
        ("curse | heals=level + cha", "heals", "not \"cha\""),
        ("foretold-dice | dice=2 from level 30", "dice", "with their levels"),
        ("subclass-spells | class=cleric", "added", "its own slots"),
    ] {
        let filled = fill(builtin().shelves(), None, line);
        let fault = filled.blanks.iter().find(|it| it.key == key).and_then(|it| it.fault.as_ref());
        assert!(
            fault.is_some_and(|it| it.contains(says)) && filled.entry.is_none(),
            "{line}: {fault:?}"
        );
    }
}

#[test]
fn a_name_and_a_text_are_kept_and_a_later_edit_is_noticed() {
    let shelves = builtin().shelves();
    let read = |file: &str| text::read(file).expect(file).remove(0);
    let named =
        read("[[feature]]\nname = 'Big Swing'\nsummary = 'From the blue book.'\ngroup = 'feat'");
    assert!(patterns::can_start_from(&named));
    let filled = fill(shelves, Some(&named), "power-attack | penalty=3");
    assert!(filled.automatic[0].contains("take 3 off an attack roll, and deal 10 more damage"));
    let entry = filled.entry.expect("an entry");
    assert_eq!((entry.name().as_str(), entry.summary()), ("Big Swing", "From the blue book."));
    assert_eq!(
        (describe::subtitle(&entry).as_str(), patterns::can_start_from(&entry)),
        ("Feat", false)
    );

    let is_edited = |from, to| {
        let edited = read(&text::write([&entry]).replace(from, to));
        assert_ne!(edited, entry);
        patterns::reopen(shelves, &edited).expect("its blanks").is_edited
    };
    assert!(is_edited("\"-3\"", "\"-4\""));
    assert!(!is_edited("blue", "red"));
}

#[test]
fn a_subclass_caster_picks_from_its_list() {
    let made = fill(builtin().shelves(), None, "subclass-spells | name=Rune Knight").entry;
    let homebrew = made.into_iter().collect();
    let shelves = builtin().shelves().with_homebrew(&homebrew);
    let mut sheet = Character::default();
    sheet.classes.push_mut(ClassLevel::new("fighter", 7)).subclass = Some("rune-knight".into());
    let sheet = builder::complete(shelves, &sheet);
    let spells: Vec<_> = sheet.spells.iter().filter_map(|id| shelves.get::<Spell>(id)).collect();
    let cantrips = spells.iter().filter(|it| it.level == 0).count();
    assert_eq!((cantrips, spells.len()), (2, 7));
    assert!(spells.iter().all(|it| it.level <= 2 && it.classes.contains(&"wizard".into())));
}
