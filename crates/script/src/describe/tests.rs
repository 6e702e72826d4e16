use rollwright_library::{builtin, text};
use rollwright_rules::words::{Edition, Word};

use super::phrase::UNKNOWN;
use super::*;

fn read(file: &str) -> Entry {
    text::read(file).unwrap().remove(0)
}

/// The lines of a feature with these keys.
fn lines(keys: &str) -> Vec<String> {
    let Entry::Feature(feature) = read(&format!("[[feature]]\n{keys}")) else { unreachable!() };
    effect(&feature, builtin().shelves())
}

fn spell_text(keys: &str) -> String {
    let card = entry(&read(&format!("[[spell]]\n{keys}")), builtin().shelves());
    card.sections[0].paragraphs[0].text.clone()
}

fn built_in_entries() -> impl Iterator<Item = (&'static Entry, Shelves<'static>)> {
    Edition::ALL.iter().flat_map(|edition| {
        let shelves = builtin().shelves().in_campaign(*edition);
        builtin().of_edition(*edition).entries().map(move |entry| (entry, shelves))
    })
}

#[test]
fn every_built_in_entry_reads_as_english() {
    for (built_in, shelves) in built_in_entries() {
        let text = entry(built_in, shelves).to_string();
        assert!(text.starts_with(built_in.name().as_str()), "{text}");
        for flaw in [UNKNOWN, "{", "Some(", "()", "..", " ,", ": .", ";;", " * ", "upcast"] {
            assert!(!text.contains(flaw), "{flaw:?} in {text}");
        }
        assert_eq!(text.matches('(').count(), text.matches(')').count(), "{text}");
    }
}

#[test]
fn no_note_is_dropped() {
    for (built_in, shelves) in built_in_entries() {
        let card = entry(built_in, shelves);
        let paragraphs = card.sections.iter().flat_map(|section| &section.paragraphs);
        let text: String = paragraphs.map(|it| it.text.to_lowercase()).collect();
        for note in shelves.notes(built_in) {
            assert!(card.notes.iter().any(|it| it.text == note), "{card}");
            assert!(text.contains(note.to_lowercase().trim_end_matches('.')), "{card}");
        }
    }
}

#[test]
fn an_amount_says_how_it_grows() {
    let save = r#"save = { ability = "dex", damage = "8d6 + 1d6 * upcast fire", half = true }"#;
    assert_eq!(
        spell_text(&format!("level = 3\nsteps = [{{ {save} }}]")),
        "DEX save: 8d6 fire (+1d6 per slot level above 3rd), half on a success."
    );
    assert_eq!(
        spell_text(r#"steps = [{ attack = { kind = "ranged", damage = "1d10 * tier fire" } }]"#),
        "Ranged spell attack. Hit: 1d10 fire (2d10 from level 5, 3d10 from level 11, 4d10 from level 17)."
    );
}

#[test]
fn a_guard_narrows_its_modifier() {
    let modifiers = r#"modifiers = [
        { advantage = ["save"], when = { ability = ["wis"], against = ["charmed"] } },
        { resist = ["slashing"], when = { is = ["attack"], is-not = ["magical", "silvered"] } },
        { bonus = { to = ["attack"], amount = "-1d4" }, when = { is = ["melee"], other = { has = ["prone"] } } },
    ]"#;
    assert_eq!(
        lines(modifiers),
        [
            "Advantage on WIS saves against being charmed.",
            "Resistance to slashing damage from attacks, unless magical or silvered.",
            "-1d4 to melee attack rolls if the target is Prone.",
        ]
    );
}

#[test]
fn a_chip_says_what_sets_it_off_and_how_it_ends() {
    let chip = r#"summary = "Wreathed in flame."
        lasts = "1 minute"
        repeat-save = ["turn-end"]
        triggers = [{ on = ["struck"], when = { is = ["melee"] }, steps = [{ to-other = [{ damage = "1d6 fire" }] }] }]"#;
    assert_eq!(
        lines(chip),
        [
            "Wreathed in flame.",
            "After it is hit by a melee attack: the attacker takes 1d6 fire.",
            "Lasts 1 minute.",
            "Repeats the save at the end of its turn.",
        ]
    );
}

#[test]
fn conditions_that_apply_each_other_are_spelled_out_once() {
    let echo = r#"[[condition]]
        name = "Echo"
        triggers = [{ on = ["ends"], steps = [{ apply = "echo" }] }]"#;
    let homebrew = [read(echo)].into_iter().collect();
    let card = entry(&read(echo), Shelves::new(builtin(), &homebrew));
    assert_eq!(
        card.sections[0].paragraphs[0].text,
        "When this ends: it gains Echo (when this ends: it gains Echo)."
    );
}
