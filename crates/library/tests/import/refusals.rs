//! Files that cannot be read name the cause and the place.

use rollwright_library::import::{self, ImportError, MOST_BYTES, MOST_ENTRIES};
use rollwright_rules::Table;

use crate::game::run;
use crate::{FIGHT_CLUB, FILES, FIVE_ETOOLS, STATBLOCKS, TEXT};

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> ImportError {
    import::read(file.as_ref(), &Table::new()).expect_err("a refusal")
}

#[test]
fn each_refusal_names_its_cause() {
    let cases: [(&[u8], &str); 11] = [
        (b" \n", "the file is empty"),
        (b"{}", "no known format: the JSON holds only {}"),
        (b"42", "no known format: the JSON holds only 42"),
        (br#"{"title": 1}"#, "an object with the keys title"),
        (b"Dear diary", "the text has no stat block"),
        (b"{\n\"name\": \"To", "line 2, column 11: the JSON ends before it is complete"),
        (b"{\"a\": 1,\n}", "line 2: the JSON is broken"),
        (b"[[creature]]\nname = \"To", "line 2: the content file is broken"),
        (b"%PDF\n\x00\xff", "line 2: this is not UTF-8 or UTF-16 text"),
        (br#"{"format": "rollwright", "version": 2}"#, "\"version\" is 2, which is newer"),
        (br#"{"version": 8, "characters": []}"#, "\"version\" is 8, which is newer"),
    ];
    for (file, wanted) in cases {
        let found = refusal(file).to_string();
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn a_truncated_stat_block_names_the_line() {
    for (end, line) in [("Senses", 14), ("Multiattack", 26), ("2) slashing", 30)] {
        let found = refusal(&TEXT[..TEXT.find(end).expect("the place")]).to_string();
        let wanted = format!("stops at line {line},");
        assert!(found.contains(&wanted) && found.ends_with("looks truncated"), "{found}");
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert_eq!(refusal(vec![b' '; MOST_BYTES + 1]), ImportError::TooLarge);
    let many = vec![r#"{"hit_points": 1}"#; MOST_ENTRIES + 1].join(",");
    assert_eq!(refusal(format!("[{many}]")), ImportError::TooMany);
}

#[test]
fn a_file_of_entries_that_name_nothing_is_refused() {
    let lost = |number| {
        format!("[[encounter]]\nname = 'Room {number}'\ncreatures = [{{ creature = 'x' }}]\n")
    };
    let found = refusal((0..501).map(lost).collect::<String>());
    assert!(
        matches!(&found, ImportError::TooBroken(first) if first.subject == "Room 0"),
        "{found}"
    );
}

#[test]
fn whatever_is_read_from_a_damaged_file_can_be_stored() {
    let mut stored = 0;
    for file in FILES.into_iter().chain([FIVE_ETOOLS, STATBLOCKS, FIGHT_CLUB]) {
        let lines: Vec<_> = file.lines().collect();
        let without = |at: usize| [&lines[..at], &lines[at + 1..]].concat().join("\n");
        for damaged in (0..lines.len()).flat_map(|at| [without(at), lines[..at].join("\n")]) {
            let Ok(import) = import::read(damaged.as_bytes(), &Table::new()) else { continue };
            let result = run(&mut Table::new(), import.command(false), 10);
            assert!(result.is_ok(), "{result:?} from:\n{damaged}");
            stored += 1;
        }
    }
    assert!(stored > 100);
}

#[test]
fn a_known_file_that_is_not_read_gets_a_way_round() {
    let actor = r#"{"name": "Rat", "type": "npc", "system": {"abilities": {}}, "items": []}"#;
    let cases = [
        (actor.to_owned(), "Foundry VTT, which is not read. Open its sheet"),
        (format!("{actor}\n{actor}"), "Foundry VTT"),
        (r#"{"name": "Rat", "hitDice": 1, "strPoints": 4}"#.to_owned(), "choose View Markdown"),
        (r#"{"success": false, "data": {"serverMessage": "No."}}"#.to_owned(), "Privacy to Public"),
    ];
    for (file, wanted) in cases {
        let found = refusal(file).to_string();
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn yaml_and_xml_that_are_broken_or_would_swell_are_refused() {
    let head = "name: Rat\nstats: [1]\n";
    let doubled =
        |at: usize| format!("a{}: &a{} [*a{at}, *a{at}, *a{at}]\n", "a".repeat(at), at + 1);
    let aliases: String = (0..30).map(doubled).collect();
    let repeated = format!("{head}b: &b {}\nc: [{}]", "x".repeat(5000), "*b, ".repeat(90));
    let cases = [
        (format!("{head}b: &a0 [1]\n{aliases}"), "nests or repeats too much"),
        (repeated, "nests or repeats too much"),
        (format!("{head}b: {}", "[".repeat(100_000)), "the YAML is"),
        (format!("Notes\n\n{head}hp: 1: 2"), "line 5: the YAML is broken"),
        ("<?xml version='1.0'?><!DOCTYPE c [<!ENTITY a 'b'>]><compendium/>".to_owned(), "DOCTYPE"),
        (format!("<compendium>{}", "<a>".repeat(100_000)), "truncated"),
        ("<compendium>\n<monster></spell></compendium>".to_owned(), "line 2: the XML is broken"),
        (format!("<compendium {}/>", "a='1' ".repeat(101)), "too many attributes"),
        ("<?xml version='1.0'?><pc/>".to_owned(), "the XML holds <pc>"),
    ];
    for (file, wanted) in cases {
        let found = refusal(file).to_string();
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn copies_count_toward_the_size_of_a_file() {
    let base = format!(r#"{{"name": "Base", "fluff": "{}"}}"#, "x".repeat(4 << 20));
    let copies = vec![r#"{"name": "Copy", "_copy": {"name": "Base"}}"#; 17].join(",");
    assert_eq!(refusal(format!(r#"{{"monster": [{base}, {copies}]}}"#)), ImportError::TooLarge);
}
