//! No command line panics, a refused one changes nothing, and the table stays sound.
#![no_main]

use rollwright_script::{Game, Statement, complete, parse};

libfuzzer_sys::fuzz_target!(|script: &str| {
    let mut game = Game::seeded(1);
    for line in script.lines().take(40) {
        complete(line, &game.context());
        // An import would read whichever file the fuzzer spells.
        if matches!(parse(line, &game.context()), Ok(Statement::Import { .. })) {
            continue;
        }
        let before = game.session().table().clone();
        if game.play(line).is_err() {
            assert_eq!(game.session().table(), &before);
        }
    }
    for combatant in game.session().table().combatants() {
        assert_eq!(combatant.problems(game.session().shelves()), []);
    }
});
