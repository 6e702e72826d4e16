//! Homebrew in place of the standard conditions, as each part of the program sees it.

use std::sync::Arc;

use rollwright_forecast::outlooks;
use rollwright_library::{builtin, text};
use rollwright_rules::content::{Kind, Library};
use rollwright_rules::words::{Condition, Word};
use rollwright_rules::{Command, Input, Record, Session, Table, Viewer};
use rollwright_script::{Game, Statement, describe, parse};

fn game(script: &str) -> Game {
    let mut game = Game::seeded(1).in_folder("tests/scenarios/files");
    for line in script.split(';') {
        game.play(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    game
}

const POISONED: &str = "character Rook fighter:1 hp=30; creature Foe ac=12 hp=50
    ;condition Rook,Foe +poisoned; import house-conditions.toml";

#[test]
fn even_an_empty_library_lists_and_plays_them() {
    let library = Library::new();
    assert_eq!(library.shelves().entries(Kind::Condition).count(), Condition::ALL.len());
    let played = game("creature Foe; exhaustion Foe 2");
    let table = Table::from_records(&library, played.session().table().records());
    assert_eq!(table.combatants()[0].speed().total, 15);
}

#[test]
fn deleting_the_homebrew_brings_the_built_in_rules_back() {
    let mut session: Session = game(POISONED).session().clone();
    let speed = |session: &Session| session.table().combatants()[0].speed().total;
    let delete = Command::DeleteEntry { kind: Kind::Condition, id: "poisoned".into() };
    assert_eq!(speed(&session), 20);
    session.submit(delete.clone(), &mut |_| None).expect("homebrew can be deleted");
    assert_eq!(speed(&session), 30);
    assert!(session.submit(delete, &mut |_| None).is_err());
}

#[test]
fn the_odds_and_a_chips_text_follow() {
    let game = game(POISONED);
    let (table, shelves) = (game.session().table(), game.session().shelves());
    let Ok(Statement::Request(request)) = parse("attack Rook Foe unarmed-strike", &game.context())
    else {
        panic!("an attack")
    };
    let Input::Command(command) = request.input else { panic!("a command") };
    let outlook = &outlooks(builtin(), table, &command).expect("odds")[0];
    assert!((outlook.odds.damage - 0.45).abs() < 1e-9, "{outlook:?}");
    let text = describe::effect(&table.combatants()[0].chips[0].effect, shelves).concat();
    assert!(text.contains("-2 to attack rolls") && !text.contains("disadvantage"), "{text}");
}

#[test]
fn a_player_sees_a_foe_under_the_same_rules_and_with_its_true_health() {
    let game = game(&format!("{POISONED}; damage Foe 1"));
    let table = game.session().table();
    let shown = Viewer::player(table, &[table.combatants()[0].id]).table(builtin(), table);
    for (seen, real) in shown.combatants().iter().zip(table.combatants()) {
        assert_eq!((seen.speed().total, seen.health()), (20, real.health()));
    }
    let rules = shown.shelves(builtin()).rules_of(Condition::Poisoned);
    assert_eq!(rules, table.shelves(builtin()).rules_of(Condition::Poisoned));
}

#[test]
fn what_a_standard_condition_cannot_use_is_refused() {
    let faults = [
        ("name = 'Poisoned'\nlasts = '1 minute'", "lasts"),
        ("name = 'Prone'\nmodifiers = [{ max-hp = '1d4' }]", "max-hp"),
        ("name = 'Exhaustion'", "fatal-level"),
        ("name = 'Exhaustion'\nfatal-level = 1\nlevels = [{}, {}]", "levels"),
        ("name = 'Exhaustion'\nlevels = [{ fatal-level = 2 }]", "levels"),
        ("name = 'Dazed'\nlevels = [{}]", "levels"),
    ];
    for (entry, field) in faults {
        let entries = text::read(&format!("[[condition]]\n{entry}")).expect("an entry");
        let problems = builtin().shelves().problems(&entries[0]);
        assert!(matches!(&problems[..], [only] if only.field == field), "{entry}: {problems:?}");
    }
}

#[test]
fn stored_homebrew_that_is_named_like_a_condition_opens() {
    let file = "[[condition]]\nname = 'Venom'\naliases = ['Poisoned']\nmodifiers = [{ ac = 5 }]
        [[feature]]\nname = 'Prone'\n[[condition]]\nname = 'Exhaustion'";
    let entries = text::read(file).expect("entries").into_iter().map(Record::Entry);
    let played = game("creature Foe ac=10; condition Foe +poisoned; exhaustion Foe 3");
    let table = Table::from_records(builtin(), played.session().table().records().chain(entries));
    assert_eq!(table.combatants()[0].armor_class().total, 10);
    let poisoned = Arc::clone(table.shelves(builtin()).rules_of(Condition::Poisoned));
    assert_eq!(*poisoned, *Condition::Poisoned.effect());
}
