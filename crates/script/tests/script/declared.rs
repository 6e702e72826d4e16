//! What content declares in place of a name or a rule that the engine would have to know.

use std::sync::Arc;

use rollwright_forecast::{Forecaster, Progress, Settings, outlooks};
use rollwright_library::builder::{self, PickKind};
use rollwright_library::{builtin, import, text};
use rollwright_rules::content::{Entry, Kind, Rule};
use rollwright_rules::words::Word;
use rollwright_rules::{Command, Input, Record, Table};
use rollwright_script::{Game, Statement, parse};

fn game(script: &str) -> Game {
    let mut game = Game::seeded(1).in_folder("tests/scenarios/files");
    for line in script.split(';') {
        game.play(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    game
}

fn entry(file: &str) -> Entry {
    text::read(file).expect("an entry").remove(0)
}

#[test]
fn a_forecast_ticks_a_box_when_its_declaration_says() {
    let game = game(
        "import declared.toml; add lancer side=party; creature Wall ac=1 hp=90; equip Wall club",
    );
    let table = game.session().table();
    let gallop = table.combatants()[0].tick(&"gallop".into()).expect("a declaration");
    assert_eq!(gallop.label, "At a gallop");
    let mut settings = Settings::default();
    (settings.runs, settings.threads) = (100, 1);
    let forecaster = Forecaster::new(Arc::clone(builtin()), table).expect("two sides");
    let forecast = forecaster.run(&settings, &Progress::default()).expect("a forecast");
    assert!(forecast.wins.value > 0.8, "{forecast:?}");
}

#[test]
fn the_odds_count_a_low_d20_that_is_rolled_again() {
    let game = game(
        "import general.toml; creature Ann; creature Foe ac=13 hp=9; condition Ann +charmed-life",
    );
    let Ok(Statement::Request(request)) = parse("attack Ann Foe unarmed-strike", &game.context())
    else {
        panic!("an attack")
    };
    let Input::Command(command) = request.input else { panic!("a command") };
    let outlook = &outlooks(builtin(), game.session().table(), &command).expect("odds")[0];
    assert!((outlook.odds.damage - (0.5 + 0.25 * 0.5)).abs() < 1e-9, "{outlook:?}");
}

#[test]
fn a_rule_is_still_on_for_whoever_has_what_it_is_short_for() {
    let game = game("character Pip rogue:7 race=halfling feats=crossbow-expert; exhaustion Pip 4");
    let pip = &game.session().table().combatants()[0];
    let rules = [Rule::RerollOnes, Rule::Evasion, Rule::IgnoresLoading, Rule::MaxHpHalved];
    assert!(rules.iter().all(|rule| pip.follows(*rule)) && !pip.follows(Rule::SpeedDoubled));
    assert_eq!(pip.reason_for(Rule::SpeedHalved).as_deref(), Some("Exhaustion 4"));
}

#[test]
fn every_entry_on_the_shelves_is_sound_and_could_be_saved() {
    let shelves = builtin().shelves();
    for entry in Kind::ALL.iter().flat_map(|kind| shelves.entries(*kind)) {
        assert_eq!([shelves.problems(entry), entry.idle_guards()].concat(), [], "{}", entry.name());
    }
}

#[test]
fn a_guard_that_cannot_be_read_is_refused_when_saved_and_named_when_imported() {
    let modifiers = [
        "score = { ability = 'str', add = 2 }, when = { self = { hurt = true } }",
        "training = { skills = ['stealth'] }, when = { tick = 'dark' }",
        "rule = ['no-healing'], when = { not = { is = ['in-fight'] } }",
    ];
    for modifier in modifiers {
        let file = format!("[[feature]]\nname = 'Odd'\nmodifiers = [{{ {modifier} }}]");
        let mut session = Game::seeded(1).session().clone();
        assert!(session.submit(Command::SaveEntry(entry(&file)), &mut |_| None).is_err(), "{file}");
        let read = import::read(file.as_bytes(), session.table()).expect("an import");
        assert_eq!((read.entries.len(), read.repairs.len()), (1, 1), "{file}");
        let stored = Table::from_records(builtin(), [Record::Entry(entry(&file))]);
        assert_eq!(stored.homebrew().len(), 1);
    }
}

#[test]
fn typed_scores_hold_every_point_of_a_feat() {
    let feat = entry(
        "[[feature]]\nname = 'Hale'\ngroup = 'feat'\nchoices = [{ pick = 'scores', count = 2, up-to = 22 }]",
    );
    let homebrew = [feat].into_iter().collect();
    let shelves = builtin().shelves().with_homebrew(&homebrew);
    let game = game("character Rook fighter:1");
    let mut sheet = game.session().table().combatants()[0].character().expect("a sheet").clone();
    sheet.features.push("hale".into());
    let is_open =
        |sheet: &_| builder::pending(shelves, sheet).iter().any(|it| it.kind == PickKind::Scores);
    assert!(is_open(&sheet), "a human raises every score, and can still take the points");
    builder::take_scores_as_final(shelves, &mut sheet);
    assert!(!is_open(&sheet));
}

#[test]
fn dice_are_refused_where_only_a_number_is_read() {
    for (field, part) in [
        ("hours", "actions = [{ steps = [{ transform = { type = ['beast'], hours = '1d4' } }] }]"),
        ("innate.amount", "innate = [{ spell = 'bless', amount = '1d4' }]"),
    ] {
        let feature = entry(&format!("[[feature]]\nname = 'Odd'\n{part}"));
        let problems = builtin().shelves().problems(&feature);
        assert!(problems.iter().any(|it| it.field.ends_with(field)), "{problems:?}");
    }
}
