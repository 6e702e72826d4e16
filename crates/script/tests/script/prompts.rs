//! What the engine says is due, and when it stops saying so.

use rollwright_rules::{Prompt, prompts};
use rollwright_script::Game;

/// Plays lines, and names what is due after them.
fn due_after(game: &mut Game, script: &str) -> Vec<String> {
    for line in script.lines() {
        game.play(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    let name = |prompt: &Prompt| match prompt {
        Prompt::DeathSave { .. } => "death save".to_owned(),
        Prompt::Recharge { action, face, .. } => format!("{action} {face}"),
        Prompt::Action { action, .. } => action.to_string(),
        other => panic!("{other:?}"),
    };
    prompts(game.session().library(), game.session().table()).iter().map(name).collect()
}

#[test]
fn a_death_save_is_due_once_on_the_turn_of_the_dying() {
    let game = &mut Game::strict();
    let table =
        "character Rook fighter:1 \n add ogre \n fight start Ogre=20 Rook=5 \n set Rook hp=0";
    assert!(due_after(game, table).is_empty());
    assert_eq!(due_after(game, "next"), ["death save"]);
    assert!(due_after(game, "deathsave Rook d20=12").is_empty());
    assert_eq!(due_after(game, "next \n next"), ["death save"]);
}

#[test]
fn a_zone_is_due_once_on_the_turn_of_each_foe() {
    let game = &mut Game::seeded(1);
    let table = "character Mira cleric:5 spells=spirit-guardians \n add ogre count=2
        fight start Mira=20 Ogre-1=10 Ogre-2=5 \n cast Mira spirit-guardians";
    assert!(due_after(game, table).is_empty());
    let due = due_after(game, "next");
    assert_eq!(due.len(), 1);
    assert_eq!(due_after(game, &format!("use Mira {} Ogre-2", due[0])), due);
    assert!(due_after(game, &format!("use Mira {} Ogre-1", due[0])).is_empty());
    assert_eq!(due_after(game, "next"), due);
}

#[test]
fn a_recharge_is_shown_for_the_turn_that_it_began() {
    let game = &mut Game::seeded(1);
    let table =
        "character Rook fighter:8 hp=200 \n add hell-hound \n fight start Hell-Hound=20 Rook=5
        use Hell-Hound fire-breath Rook \n next \n next d6=2";
    assert_eq!(due_after(game, table), ["Fire Breath 2"]);
    assert!(due_after(game, "next").is_empty());
    assert_eq!(due_after(game, "next d6=6"), ["Fire Breath 6"]);
    assert!(due_after(game, "use Hell-Hound fire-breath Rook d20=20").is_empty());
}
