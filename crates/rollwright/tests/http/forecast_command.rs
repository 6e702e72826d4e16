//! `rollwright forecast`.

use serde_json::Value;

use crate::common::program;

const FIGHT: &str = "character Rook fighter:3 str=16\nequip Rook longsword\nadd orc count=2\n";

/// What the program prints for a script: on success its output, and otherwise its errors.
fn forecast(script: &str, options: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("fight.rw"), script).unwrap();
    let mut command = program();
    command.current_dir(folder.path()).args(["forecast", "fight.rw"]).args(options.split(' '));
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn json_has_the_figures_and_follows_the_seed() {
    let run = |options| {
        let text = forecast(FIGHT, &format!("--runs 50 --json {options}")).unwrap();
        let mut json: Value = serde_json::from_str(&text).unwrap();
        assert!(json["seconds"].take().as_f64().unwrap() > 0.0);
        json
    };
    let json = run("--seed 5 --threads 1");
    assert_eq!((&json["runs"], &json["party_wins"]), (&50.into(), &json["wins"]["value"]));
    assert!(json["turns"].as_f64().unwrap() > 50.0 * json["mean_rounds"].as_f64().unwrap());
    assert_eq!(json["range"].as_array().unwrap().len(), 9);
    assert_eq!(json, run("--seed 5 --threads 3"));
}

#[test]
fn the_report_says_who_fought_how_and_what_was_left_out() {
    let text =
        forecast(FIGHT, "--runs 20 --tactics careless --foe-tactics ruthless --sample").unwrap();
    for words in [
        "A careless party against ruthless foes",
        "The party wins",
        "across tactics (20 runs each)",
        "Rook: Action Surge, Second Wind",
        "Assumptions",
        "Rook attacks Orc",
    ] {
        assert!(text.contains(words), "{words} in {text}");
    }
}

/// A paper sheet and an ally, against a foe that petrifies.
pub const DOUBTFUL: &str = "character Pam level=3 hp=28 ac=16\nadd guard side=party\nadd medusa";

#[test]
fn stand_ins_the_lost_and_allies_are_reported() {
    let text = forecast(DOUBTFUL, "--runs 20 --no-range").unwrap();
    let above_the_headline = text.split("The party wins").next().unwrap();
    assert!(above_the_headline.contains("Pam as a level-3 fighter (28 HP, AC 16)"), "{text}");
    for words in ["Someone is lost", "for good: Petrified.", "Allies, counted apart"] {
        assert!(text.contains(words), "{words} in {text}");
    }
}

#[test]
fn what_cannot_be_forecast_says_why() {
    for (script, options, words) in [
        ("add orc\nadd goblni", "--runs 1", "fight.rw:2"),
        ("add orc", "--runs 1", "the party has none"),
        (FIGHT, "--runs 0", "--runs"),
        (FIGHT, "--threads 1000", "at most 256 threads"),
        (FIGHT, "--tactics wise", "careless, sensible, ruthless"),
    ] {
        let error = forecast(script, options).unwrap_err();
        assert!(error.contains(words), "{words} in {error}");
    }
}
