//! How much of the built-in library is automatic, and the counts that the manual gives.

use rollwright_library::builtin;
use rollwright_rules::content::{Automation, Kind};

/// How many entries of a kind are full, partial and manual.
fn automated(kind: Kind) -> [usize; 3] {
    let shelves = builtin().shelves();
    [Automation::Full, Automation::Partial, Automation::Manual]
        .map(|level| shelves.entries(kind).filter(|it| shelves.automation(it) == level).count())
}

#[test]
fn most_creatures_and_spells_play_by_themselves() {
    let ([creatures, ..], [full, partial, _]) = (automated(Kind::Creature), automated(Kind::Spell));
    assert!(creatures >= 240 && full >= 140 && full + partial >= 200);
}

#[test]
fn the_manual_has_the_true_counts() {
    let manual = std::fs::read_to_string("../../docs/library.md").expect("the manual");
    for (label, kind) in [("Creatures", Kind::Creature), ("Spells", Kind::Spell)] {
        let [full, partial, manual_only] = automated(kind);
        let all = full + partial + manual_only;
        let row = format!("| {label} | {all} | {full} | {partial} | {manual_only} |");
        assert!(manual.contains(&row), "docs/library.md should have {row}");
    }
    for (label, kind) in [("Items", Kind::Item), ("Classes", Kind::Class), ("Races", Kind::Race)] {
        let row = format!("| {label} | {} |", builtin().shelves().entries(kind).count());
        assert!(manual.contains(&row), "docs/library.md should have {row}");
    }
}
