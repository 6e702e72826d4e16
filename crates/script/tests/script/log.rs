//! The log's wording, for the GM and for the players.

use rollwright_rules::{Reply, Session};
use rollwright_script::{
    Audience, Context, Game, Statement, ask, describe, event_line, label, lines, parse,
};

const TABLE: &str = "character Rook fighter:1 str=16 hp=40
    character Mira cleric:3 wis=16 hp=30 subclass=life-domain spells=cure-wounds,sacred-flame
    equip Rook longsword
    creature Hag ac=17 hp=83 wis=18 resist=slashing caster=cleric:5 spells=cure-wounds,fireball,hold-person";

/// What an audience hears of the lines, after [`TABLE`] is set.
fn heard(script: &str, audience: Audience) -> String {
    let mut session: Session = Game::strict().session().clone();
    let mut log = Vec::new();
    for (index, line) in TABLE.lines().chain(script.lines()).enumerate() {
        let statement = parse(line, &Context::new(session.table(), session.shelves()));
        let Ok(Statement::Request(request)) = statement else { panic!("{line}: {statement:?}") };
        let Ok(Reply::Done(played, _)) = session.submit(request, &mut |_| None) else {
            panic!("{line} does not finish");
        };
        assert!(!label(&played).is_empty());
        if index >= TABLE.lines().count() {
            log.extend(lines(&played, audience).iter().map(ToString::to_string));
        }
    }
    log.join("\n")
}

#[track_caller]
fn check(script: &str, audience: Audience, wanted: &[&str]) {
    let heard = heard(script, audience);
    assert!(heard == wanted.join("\n"), "the log reads:\n{heard}");
}

const EXCHANGE: &str = "fight start Rook=20 Hag=12 Mira=3
    attack Rook Hag longsword d20=14 d8=6
    next
    cast Hag fireball Rook d20=15 d6=1,1,1,1,2,2,2,3
    cast Hag cure-wounds Rook free d8=1
    next
    cast Mira sacred-flame Hag d20=16
    cast Mira cure-wounds Rook free d8=1";

#[test]
fn the_gm_hears_every_number_with_its_parts() {
    check(
        EXCHANGE,
        Audience::Gm,
        &[
            "The fight starts (Rook at 20, Hag at 12, Mira at 3)",
            "Rook's turn",
            "Rook attacks Hag with Longsword: 19 against AC 17, hit (d20 14, STR +3, proficiency +2)",
            "Hag takes 4 slashing from Longsword, and has 79 HP (STR +3; 9 slashing [6 +3], resistant)",
            "Hag's turn",
            "Hag casts Fireball at level 3 on Rook",
            "Rook, DEX save against Fireball: 15 against DC 14, success (d20 15, DEX +0)",
            "Rook takes 6 fire from Fireball, and has 34 HP (13 fire [1,1,1,1,2,2,2,3], halved)",
            "Hag casts Cure Wounds at level 1 on Rook",
            "Rook regains 5 HP from Cure Wounds [1 +4], and has 39 HP (spellcasting modifier +4)",
            "Mira's turn",
            "Mira casts Sacred Flame on Hag",
            "Hag, DEX save against Sacred Flame: 16 against DC 13, success (d20 16, DEX +0)",
            "Mira casts Cure Wounds at level 1 on Rook",
            "Rook regains 1 HP from Cure Wounds [1 +3], and has 40 HP, Disciple of Life +3 (spellcasting modifier +3)",
        ],
    );
}

#[test]
fn players_hear_no_number_of_a_foe() {
    check(
        EXCHANGE,
        Audience::Players,
        &[
            "The fight starts (Rook at 20, Hag, Mira at 3)",
            "Rook's turn",
            "Rook attacks Hag with Longsword: 19, hit (d20 14, STR +3, proficiency +2)",
            "Hag is struck by 9 slashing [6 +3] from Longsword (STR +3)",
            "Hag's turn",
            "Hag casts Fireball on Rook",
            "Rook, DEX save against Fireball: 15, success (d20 15, DEX +0)",
            "Rook takes 6 fire from Fireball, and has 34 HP (13 fire, halved)",
            "Hag casts Cure Wounds on Rook",
            "Rook regains 5 HP from Cure Wounds, and has 39 HP",
            "Mira's turn",
            "Mira casts Sacred Flame on Hag",
            "Hag, DEX save against Sacred Flame: success",
            "Mira casts Cure Wounds at level 1 on Rook",
            "Rook regains 1 HP from Cure Wounds [1 +3], and has 40 HP, Disciple of Life +3 (spellcasting modifier +3)",
        ],
    );
}

#[test]
fn players_hear_only_what_a_hidden_creature_does_to_them() {
    let script = "set Hag hidden=on
        fight start Hag=20 Rook=10 Mira=3
        add ghoul hidden d20=1
        cast Hag hold-person Rook d20=2
        attack Ghoul Mira claws free d20=15,2 d4=1,1
        cast Hag cure-wounds Mira free d8=1
        damage Hag 1d4 d4=3 d20=15
        remove Ghoul
        set Hag hp=50 hidden=off";
    check(
        script,
        Audience::Players,
        &[
            "The fight starts (Rook at 10, Mira at 3)",
            "Rook, WIS save: 2, failure (d20 2, WIS +0)",
            "Rook gains Paralyzed for 1 minute",
            "Mira takes 4 slashing from something unseen, and has 26 HP",
            "Mira, CON save: 2, failure (d20 2, CON +0)",
            "Mira gains Paralyzed for 1 minute",
            "Mira regains 4 HP, and has 30 HP",
            "Hag comes into view",
        ],
    );
}

#[test]
fn players_hear_nothing_of_a_secret_roll_or_of_a_foes_upkeep() {
    let script = "check Rook insight secret d20=4
        check Hag stealth d20=4
        set Hag max-hp=90 base-ac=12
        temp Hag 7
        give Hag dagger
        exhaustion Hag 2";
    check(script, Audience::Players, &[]);
    assert_eq!(heard(script, Audience::Gm).lines().count(), 7);
}

#[test]
fn players_hear_damage_halved_by_a_save_and_not_by_resistance() {
    let script = "character Wren wizard:5 spells=fireball
        creature Imp hp=90 resist=fire
        cast Wren fireball Imp d20=20 d6=5,5,5,5,5,5,5,4";
    let heard = heard(script, Audience::Players);
    let wanted = "Imp is struck by 19 fire from Fireball (39 fire [5,5,5,5,5,5,5,4], halved)";
    assert!(heard.ends_with(wanted), "{heard}");
}

#[test]
fn players_hear_a_deadly_blow_whose_dice_are_secret() {
    let wanted = ["Hag is hurt", "Hag takes a deadly blow", "Hag is defeated"];
    check("damage Hag 3\ndamage Hag 80", Audience::Players, &wanted);
}

#[test]
fn players_hear_no_note_about_a_hidden_target() {
    let script = "character Wren wizard:1 spells=thunderwave
        cast Wren thunderwave Hag d20=1 d8=1,1";
    let hidden = format!("set Hag hidden=on\n{script}");
    assert!(heard(script, Audience::Players).contains("Thunderwave on Hag:"));
    assert!(heard(&hidden, Audience::Players).ends_with("Wren casts Thunderwave at level 1"));
}

/// What the GM is told of the last line of a script that may pause, and the open questions.
fn last_told(script: &str) -> String {
    let mut game = Game::strict();
    let told = script.lines().map(|line| game.play(line).expect(line)).last().expect("a line");
    let lines = told.events.iter().filter_map(|it| event_line(it, Audience::Gm));
    let all: Vec<_> = lines.map(|it| it.to_string()).chain(game.questions().map(ask)).collect();
    all.join("\n")
}

#[track_caller]
fn tells(script: &str, line: &str) {
    let told = last_told(script);
    assert!(told.lines().any(|it| it == line), "the log reads:\n{told}");
}

#[test]
fn a_choice_on_a_hit_says_whether_it_is_critical() {
    for (face, hits) in [(19, "hits"), (20, "scores a critical hit on")] {
        let script = "character Pell paladin:2\nequip Pell mace\nadd ogre\nattack Pell Ogre mace";
        let question = format!("Pell {hits} Ogre with Mace. Does Pell use Divine Smite?");
        tells(&format!("{script} d20={face}"), &question);
    }
}

#[test]
fn a_chip_that_ends_with_a_turn_says_so() {
    let script = "character Ana cleric:5 spells=spirit-guardians
        add ogre
        fight start Ana=20 Ogre=1
        cast Ana spirit-guardians Ogre d20=1 d8=1,1,1";
    tells(script, "Ogre gains Hindered from Spirit Guardians until the end of this turn");
}

#[test]
fn a_chip_names_all_of_its_conditions() {
    let script = "character Rook fighter:5 hp=40
        add crocodile
        attack Crocodile Rook bite d20=19 d10=1";
    tells(script, "Rook gains Grappled and Restrained from Bite");
    let freed = format!("{script}\ncondition Rook -grappled");
    tells(&freed, "Grappled and Restrained ends on Rook (removed)");
}

#[test]
fn a_trigger_that_only_helps_its_holder_is_used_on_nobody() {
    let script = "character Ana cleric:1 spells=sacred-flame
        add adult-red-dragon as=Smolder
        cast Ana sacred-flame Smolder d20=1
        answer yes";
    tells(script, "Smolder uses Legendary Resistance");
}

#[test]
fn damage_that_ends_a_form_tells_the_hit_points_behind_it() {
    let script = "character Fen druid:2 hp=46\nuse Fen wild-shape summon=wolf\ndamage Fen 25";
    tells(script, "Fen takes 25 damage, and has 32 HP in its own form (14 carried over)");
}

#[test]
fn a_step_that_grows_with_the_level_is_described_by_what_changes() {
    let mut game = Game::strict();
    game.play("character Fen druid:2").unwrap();
    let moves = &game.session().table().combatants()[0].profile().moves;
    let shape = moves.iter().find(|it| it.name == "Wild Shape").unwrap();
    let text = describe::action(shape.action(), game.session().shelves());
    assert!(text.contains("Below level 4, "), "{text}");
    assert!(
        text.contains("At levels 4 to 7, ") && text.contains("fly, otherwise the same."),
        "{text}"
    );
    assert!(text.contains("keeping its mind and spells"), "{text}");
    let leave = moves.iter().find(|it| it.name == "Leave Wild Shape").unwrap();
    let text = describe::action(leave.action(), game.session().shelves());
    assert_eq!(text, "Needs a beast's shape. Ends Wild Shape.");
}
