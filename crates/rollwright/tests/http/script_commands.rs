//! `rollwright run`, `check`, `roll` and `library`.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::common::program;

/// The exit status, the output and the errors of a call that reads standard input.
fn call(arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut command = program();
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn the_readmes_example_prints_what_it_shows() {
    let example = include_str!("../../../../README.md").split("```console").nth(1).unwrap();
    let lines = example.split("```").next().unwrap().lines().skip(2);
    let (typed, shown): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("> "));
    let (status, output, _) = call(&["run", "-"], typed.join("\n").replace("> ", "").as_bytes());
    assert_eq!((status, shown.len()), (0, 2));
    assert!(output.trim_end().ends_with(&shown.join("\n")), "{output}");
}

#[test]
fn run_repeats_with_a_seed_and_tells_a_paused_command_once() {
    let script = b"example\nadd mage\ncast Wren fireball mage\nanswer no\n";
    let played = |seed| call(&["run", "-", "--seed", seed], script).1;
    assert_eq!(played("1"), played("1"));
    assert_ne!(played("1"), played("2"));
    assert_eq!(played("1").matches("casts Fireball at level 3").count(), 1);

    let (_, json, _) = call(&["run", "-", "--json"], b"# A title\n\nroll 1d6+1 d6=4\n");
    let told: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(told["events"][0]["rolled"]["total"], 5);
}

#[test]
fn run_stops_at_a_bad_line_and_names_it() {
    let (status, output, errors) = call(&["run", "-"], b"add goblin\ndamgae goblin 3\nadd ogre\n");
    assert_eq!((status, output.lines().count()), (1, 1));
    assert!(errors.contains("stdin:2: unknown command \"damgae\" (nearest: damage"), "{errors}");
}

#[test]
fn check_counts_scenarios_however_the_file_was_saved() {
    let file = "scenario “right”\nadd goblin\nexpect goblin hp=7\n\nscenario wrong\nadd goblin\nexpect goblin hp=8\n";
    let clean = call(&["check", "-"], file.as_bytes());
    assert_eq!(clean.0, 1);
    assert!(clean.1.starts_with("stdin:7: expected Goblin hp=8, found 7"), "{}", clean.1);
    assert!(clean.1.ends_with("1 passed, 1 failed\n"));
    let utf16 = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in
        [utf16, file.replace('\n', "\r\n").into_bytes(), file.replace('\n', "\r").into_bytes()]
    {
        assert_eq!(call(&["check", "-"], &saved), clean);
    }
    assert_eq!(call(&["check", "-"], b"# Nothing yet\n").0, 1);
}

#[test]
fn roll_prints_the_faces_and_the_total() {
    assert_eq!(call(&["roll", "1d20+5", "adv", "d20=3,17"], b"").1, "2d20kh1 [(3),17] + 5 = 22\n");
    let (status, _, errors) = call(&["roll", "9999d6"], b"");
    assert!(status == 1 && errors.contains("1000"), "{errors}");
}

#[test]
fn library_ends_with_the_manuals_counts() {
    let data = tempfile::tempdir().unwrap();
    let (_, listing, _) = call(&["library", "--data", data.path().to_str().unwrap()], b"");
    for kind in ["Creatures", "Spells"] {
        let mut manual = include_str!("../../../../docs/library.md").lines();
        let row = manual.find(|line| line.starts_with(&format!("| {kind} |"))).unwrap();
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let (all, levels) = cells[2].split_once(':').unwrap();
        let counts = format!("{all} {}:{levels}", kind.to_lowercase());
        assert!(listing.lines().any(|line| line == counts), "{counts}");
    }
}
