//! Each limit lets its last value through and refuses the next, and nothing overflows on the way.

use rollwright_rules::limits::*;
use rollwright_rules::{Command, Session};
use rollwright_script::{Game, MOST_CHARS, Statement, parse};

fn table() -> Game {
    let mut game = Game::seeded(1);
    game.play("character Rook wizard:1").expect("a character");
    game
}

fn refuses(game: &mut Game, line: &str, says: &str) {
    let before = game.session().table().clone();
    let error = game.play(line).map(drop).expect_err(line).to_string();
    assert!(error.contains(says), "{line:.60}: {error}");
    assert!(error.len() < 400, "{line:.60}: the error repeats its input");
    assert!(*game.session().table() == before);
}

#[test]
fn numbers_and_names_stop_at_their_limits() {
    let limits: [(&dyn Fn(usize) -> String, usize); 14] = [
        (&|it| format!("roll {it}d6"), DICE as usize),
        (&|it| format!("roll 1d{it}"), SIDES.into()),
        (&|it| format!("roll 1{}", "+1".repeat(it - 1)), TERMS),
        (&|it| format!("item Flail9 damage=\"{it}d6 fire\""), DICE as usize),
        (&|it| format!("damage Rook {it}"), AMOUNT as usize),
        (&|it| format!("set Rook max-hp={it}"), AMOUNT as usize),
        (&|it| format!("creature Post hp={it}"), AMOUNT as usize),
        (&|it| format!("give Rook arrows count={it}"), AMOUNT as usize),
        (&|it| format!("set Rook str={it}"), SCORE.into()),
        (&|it| format!("character Bran fighter:10,rogue:{}", it - 10), LEVEL.into()),
        (&|it| format!("creature {}", "é".repeat(it)), NAME),
        (&|it| format!("condition Rook +{}", "x".repeat(it)), NAME),
        (&|it| format!("add rat count={}", it - 1), COMBATANTS),
        (&|it| format!("wait {it}r"), WAIT as usize),
    ];
    for (line, most) in limits {
        table().play(&line(most)).unwrap_or_else(|error| panic!("{:.60}: {error}", line(most)));
        refuses(&mut table(), &line(most + 1), "");
    }
    refuses(&mut table(), "roll 600d6+600d6", "1000");
    refuses(&mut table(), "add rat count=4000000000", "at most 500");
    refuses(&mut table(), &"x".repeat(MOST_CHARS + 1), "at most 10000");
    for line in [
        "NAME",
        "heal NAME 1",
        "wait NAME",
        "roll NAME",
        "save Rook NAME",
        "condition Rook -NAME",
        "cast Rook NAME",
    ] {
        refuses(&mut table(), &line.replace("NAME", &"x".repeat(9_000)), "");
    }
}

#[test]
fn chips_and_attunements_stop_at_their_limits() {
    let mut game = table();
    (0..CHIPS).for_each(|number| {
        drop(game.play(&format!("condition Rook +mark{number}")).expect("room"))
    });
    refuses(&mut game, "condition Rook +another", "at most 200 chips");
    game.play("condition Rook +mark0 rounds=2").expect("a chip takes the place of its like");
    game.play("set Rook hp=0").expect("a fall needs no room");

    let mut game = table();
    for number in 0..=ATTUNED {
        game.play(&format!("item Band{number} from=ring-of-protection")).expect("an item");
        game.play(&format!("give Rook band{number}")).expect("a gift");
    }
    game.play("set Rook attune=band0,band1,band2").expect("three");
    refuses(&mut game, "set Rook attune=band3", "at most 3 attuned");
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let lines = "creature Hulk hp=1000000 str=30 vulnerable=fire caster=cleric:20 spells=aid,bless
        item Doom damage=\"1000d1000 fire + 1000000 fire + 1000000 cold\"
        give Hulk doom
        cast Hulk aid level=9
        cast Hulk bless
        temp Hulk 1000000
        heal Hulk 1000d1000
        save Hulk str dc=2147483647
        save Hulk str dc=-2147483648
        condition Hulk +marked rounds=4294967295
        attack Hulk Hulk doom d20=20
        xp 4294967295
        xp 4294967295
        fight start Rook=2147483647 Hulk=-2147483648
        next
        wait 36500d";
    let mut game = table();
    lines.lines().for_each(|line| drop(game.play(line).expect(line)));
    assert!(game.session().table().combatants()[1].life.is_dead());
}

/// Saves a homebrew spell with these fields, has a wizard cast it, and gives the first error.
fn cast(fields: &str, then: &str) -> Result<Session, String> {
    let text = format!("[[spell]]\nname = \"Trick\"\nlevel = 0\nduration = \"1 hour\"\n{fields}");
    let entry = rollwright_library::text::read(&text).map_err(|error| error.to_string())?.remove(0);
    let mut session = Game::strict().session().clone();
    session.submit(Command::SaveEntry(entry), &mut |_| None).map_err(|error| error.to_string())?;
    for line in ["character Wick wizard:1 hp=1000000 spells=trick", "cast Wick trick Wick", then] {
        let context = rollwright_script::Context::new(session.table(), session.shelves());
        if let Statement::Request(request) = parse(line, &context).expect(line) {
            session.submit(request, &mut |sides| Some(sides)).map_err(|error| error.to_string())?;
        }
    }
    Ok(session)
}

fn refused(fields: &str, then: &str) -> String {
    cast(fields, then).map(drop).expect_err(fields)
}

#[test]
fn homebrew_stops_at_its_limits() {
    let nested = |depth| {
        format!("steps = {}[{{ heal = 1 }}]{}", "[{ steps = ".repeat(depth), " }]".repeat(depth))
    };
    assert!(cast(&nested(NESTING - 2), "").is_ok());
    assert!(refused(&nested(NESTING + 1), "").contains("16"));
    assert!(cast(&nested(5_000), "").is_err());

    let summary = |length| format!("summary = \"{}\"", "x".repeat(length));
    assert!(cast(&summary(TEXT), "").is_ok());
    assert!(refused(&summary(TEXT + 1), "").contains("20000"));

    let steps = |count| format!("steps = [{}]", "{ heal = 1 },".repeat(count));
    assert!(cast(&steps(LIST), "").is_ok());
    assert!(refused(&steps(LIST + 1), "").contains("1000"));

    let summons =
        |count| format!("steps = [{{ summon = {{ creatures = [\"rat\"], count = {count} }} }}]");
    assert_eq!(cast(&summons(SUMMONS), "").expect("rats").table().combatants().len(), 101);
    assert!(refused(&summons(SUMMONS + 1), "").contains("at most 100"));
}

#[test]
fn homebrew_that_never_ends_is_cut_off() {
    let chip = |trigger| format!("steps = [{{ apply = {{ triggers = [{trigger}] }} }}]");
    let echo = chip("{ on = [\"damaged\"], steps = [{ damage = \"1 fire\" }] }");
    assert!(refused(&echo, "damage Wick 1").contains(&format!("at most {CHAIN} effects")));

    let rays =
        |hit: &str| format!("[{{ attack = {{ kind = \"ranged\", count = 1000, hit = {hit} }} }}]");
    for innermost in ["[{ heal = 1 }]", "[]"] {
        let storm = format!("steps = {}", rays(&rays(&rays(innermost))));
        assert!(refused(&storm, "").contains(&format!("at most {STEPS} steps")));
    }
    let hail = "{ darts = { count = 1000, damage = \"1000d2 fire\" } },".repeat(LIST);
    assert!(refused(&format!("steps = [{hail}]"), "").contains("at most"));
}
