//! Homebrew that changes while it is in use, and homebrew that must do what it says.

use rollwright_library::{builtin, text};
use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::words::{Condition, Id};
use rollwright_rules::{Combatant, Command, Event, Input, Reply, Session, Viewer};
use rollwright_script::{Audience, Game, describe, event_line};

fn entry(file: &str) -> Entry {
    text::read(file).expect("a content file").remove(0)
}

/// A game that begins with this homebrew.
fn game(homebrew: &str, script: &str) -> Game {
    let folder = tempfile::tempdir().expect("a folder");
    std::fs::write(folder.path().join("own.toml"), homebrew).expect("a file");
    let mut game = Game::seeded(1).in_folder(folder.path());
    for line in ["import own.toml"].into_iter().chain(script.split(';')) {
        game.play(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    game
}

/// What the GM is told of a command, or why it is refused.
fn submit(session: &mut Session, command: Command) -> Result<String, String> {
    let reply = session.submit(command, &mut |_| None).map_err(|it| it.to_string())?;
    let Reply::Done(played, _) = reply else { panic!("it asks nothing") };
    let lines = played.events.iter().filter_map(|event| event_line(event, Audience::Gm));
    Ok(lines.map(|line| line.text).collect::<Vec<_>>().join("\n"))
}

fn who<'a>(session: &'a Session, name: &str) -> &'a Combatant {
    session.table().combatants().iter().find(|it| it.name == name).expect(name)
}

fn update(session: &mut Session) -> Result<String, String> {
    let who = session.table().combatants().iter().map(|it| it.id).collect();
    submit(session, Command::Update { who, entry: None })
}

fn rename(session: &mut Session, kind: Kind, from: &str, to: &str) -> String {
    let old = session.shelves().entry(kind, &from.into()).expect(from);
    let file = text::write([old]).replacen(&format!("\"{from}\""), &format!("\"{to}\""), 1);
    submit(session, Command::RenameEntry { from: from.into(), entry: entry(&file) }).expect(to)
}

const LURKER: &str = r#"[[creature]]
    name = "Lurker"
    ac = 13
    hp = 40
    actions = [{ name = "Spray", uses = 3, steps = [{ damage = "1 acid" }] }]
"#;

#[test]
fn an_update_keeps_wounds_spent_uses_and_overrides_and_can_be_undone() {
    let script = "add lurker count=2; add ogre; damage \"Lurker 1\" 15; use \"Lurker 1\" spray Ogre; set \"Lurker 2\" base-ac=20 max-hp=50";
    let mut session = game(LURKER, script).session().clone();
    let edit = |hp| entry(&LURKER.replace("40", hp).replace("13", "15").replace("= 3", "= 5"));
    submit(&mut session, Command::SaveEntry(edit("45"))).unwrap();
    let said = submit(&mut session, Command::SaveEntry(edit("60"))).unwrap();
    assert!(said.ends_with("Lurker 1 and Lurker 2 still have the old Lurker"), "{said}");
    assert_eq!(who(&session, "Lurker 1").max_hp(), 40);

    let before = session.table().clone();
    update(&mut session).unwrap();
    let (first, second) = (who(&session, "Lurker 1"), who(&session, "Lurker 2"));
    assert_eq!((first.hp(), first.max_hp(), first.armor_class().total), (45, 60, 15));
    assert_eq!(first.uses(&"spray".into()).left, 4);
    assert_eq!((second.max_hp(), second.armor_class().total), (70, 20));
    assert!(update(&mut session).unwrap_err().contains("up to date already"));
    session.submit(Input::Undo, &mut |_| None).unwrap();
    assert_eq!(session.table(), &before);
}

const NUMBING: &str = r#"[[spell]]
    name = "Numb"
    level = 1
    school = "necromancy"
    duration = "1 minute"
    concentration = true
    steps = [{ apply = { modifiers = [{ speed = -10 }] } }, { apply = "dazed" }]
    [[condition]]
    name = "Dazed"
    modifiers = [{ ac = -1 }]
"#;

#[test]
fn chips_are_updated_and_keep_their_time() {
    let script = "character Mira wizard:3 spells=numb; add ogre; cast Mira numb Ogre; condition Mira +dazed rounds=4";
    let mut session = game(NUMBING, script).session().clone();
    for new in text::read(&NUMBING.replace("-10", "-25").replace("ac = -1", "ac = -3")).unwrap() {
        assert!(submit(&mut session, Command::SaveEntry(new)).unwrap().contains("the old"));
    }
    let table = session.table();
    let shown = Viewer::player(table, &[who(&session, "Mira").id]).table(builtin(), table);
    assert!(!serde_json::to_string(shown.combatants()).unwrap().contains("outdated"));
    update(&mut session).unwrap();
    let (mira, ogre) = (who(&session, "Mira"), who(&session, "Ogre"));
    assert_eq!(
        (ogre.speed().total, ogre.armor_class().total, mira.armor_class().total),
        (15, 8, 7)
    );
    assert_eq!(mira.chips[0].rounds_left, Some(4));
    assert!(mira.concentration.is_some() && ogre.chips.iter().all(|it| it.sustained));
}

#[test]
fn a_new_name_reaches_sheets_chips_and_other_entries() {
    let more = r#"
        [[item]]
        name = "Rod"
        type = "worn"
        effect.actions = [{ name = "Zap", spend = { pool = "rod" }, steps = [{ damage = "1 fire" }] }]
        effect.innate = [{ spell = "numb", uses = 2 }]
        effect.triggers = [{ on = ["dies"], uses = 3, steps = [{ remove = ["dazed"] }] }]
        [[subclass]]
        name = "Frost"
        class = "wizard"
        features = [{ name = "Rime", level = 2, spells = ["numb"] }]
        [[race]]
        name = "Fenfolk"
        speed = 45
        [[encounter]]
        name = "Ford"
        creatures = [{ creature = "lurker", count = 1 }]"#;
    let script = "character Mira wizard:3 race=fenfolk subclass=frost spells=numb; add lurker count=2; equip Mira rod; give stash rod\
                  ; use Mira zap \"Lurker 1\"; cast Mira numb \"Lurker 2\"";
    let mut session = game(&[LURKER, NUMBING, more].concat(), script).session().clone();
    let names = [
        (Kind::Spell, "Numb", "Chill"),
        (Kind::Condition, "Dazed", "Reeling"),
        (Kind::Item, "Rod", "Baton"),
        (Kind::Subclass, "Frost", "Winter"),
        (Kind::Race, "Fenfolk", "Bogborn"),
        (Kind::Creature, "Lurker", "Skulk"),
    ];
    for (kind, from, to) in names {
        assert_eq!(
            rename(&mut session, kind, from, to),
            format!("Renamed the {kind} {from} to {to}")
        );
        let stored = serde_json::to_string(&session.table().records().collect::<Vec<_>>());
        let stored = stored.unwrap().to_lowercase();
        assert!(!stored.contains(&format!("\"{}", from.to_lowercase())), "{from} in {stored}");
    }
    let (mira, baton) = (who(&session, "Mira"), Id::new("baton"));
    assert_eq!((mira.speed().total, mira.uses(&baton).left), (45, 2));
    assert_eq!(mira.inventory.slots_of(&baton).count(), 1);
    assert_eq!(who(&session, "Skulk 2").chips.len(), 2);

    let club = Command::RenameEntry { from: baton, entry: entry("[[item]]\nname = 'Club'") };
    assert!(submit(&mut session, club).unwrap_err().contains("already in the library"));
}

#[test]
fn a_condition_put_on_by_hand_repeats_its_save_or_says_why_not() {
    let homebrew =
        "[[condition]]\nname = 'Stuck'\nrepeat-save = ['turn-end']\nability = 'str'\ndc = 15
        [[condition]]\nname = 'Vague'\nrepeat-save = ['turn-end']";
    let mut game = game(
        homebrew,
        "creature Foe; condition Foe +stuck; condition Foe +vague; fight start Foe=5",
    );
    let notes = game.play("next d20=14").unwrap().events;
    assert!(notes.iter().any(|it| matches!(it, Event::Note { about, .. } if about == "Vague")));
    assert!(who(game.session(), "Foe").has(&"stuck".into()));
    game.play("next d20=15").unwrap();
    assert!(!who(game.session(), "Foe").has(&"stuck".into()));
}

#[test]
fn two_hands_change_only_a_weapons_first_dice() {
    for two in ["1d10 slashing", "1d10 slashing + 1d6 fire"] {
        let homebrew = format!(
            "[[item]]\nname = 'Brand'\ntype = 'weapon'
            weapon = {{ damage = '1d8 slashing + 1d6 fire', two-handed = '{two}', properties = ['versatile'] }}"
        );
        let script = "character Rook fighter:1; creature Foe hp=50; equip Rook brand\
                      ; attack Rook Foe brand two-handed d20=15 d10=7 d6=4";
        assert_eq!(who(game(&homebrew, script).session(), "Foe").hp(), 39, "{two}");
    }
}

#[test]
fn a_name_that_stands_for_nothing_is_refused_wherever_it_is() {
    let weapon = |base| {
        format!(
            "[[item]]\nname = 'Brand'\ntype = 'weapon'\nweapon = {{ damage = '1 fire', base = '{base}' }}"
        )
    };
    let feature = |keys| format!("[[feature]]\nname = 'Knack'\n{keys}");
    let mut session = Game::seeded(1).session().clone();
    for (file, fault) in [
        (weapon("longswrod"), "Longsword"),
        (weapon("shield"), "Shield is no weapon"),
        (weapon("Longsword +1"), "must be the plain weapon, Longsword"),
        (feature("modifiers = [{ training = { weapons = ['rapeir'] } }]"), "Rapier"),
        (feature("choices = [{ pick = 'spells', spells = ['firebal'] }]"), "Fireball"),
    ] {
        let error = submit(&mut session, Command::SaveEntry(entry(&file))).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
    submit(&mut session, Command::SaveEntry(entry(&weapon("Longsword")))).unwrap();
}

#[test]
fn a_replaced_condition_tells_its_new_rules_and_is_restored() {
    let mut session = Game::seeded(1).session().clone();
    let poisoned = session.shelves().entry(Kind::Condition, &"poisoned".into()).unwrap().clone();
    let file = format!(
        "[[condition]]\nname = 'Poisoned'\nsummary = {:?}\nmodifiers = [{{ speed = -10 }}]",
        poisoned.summary()
    );
    submit(&mut session, Command::SaveEntry(entry(&file))).unwrap();
    let chip = rollwright_rules::content::Effect::imposing(Condition::Poisoned);
    let text = describe::effect(&chip, session.shelves()).concat();
    assert!(text.contains("10") && !text.contains("disadvantage"), "{text}");
    let said =
        submit(&mut session, Command::DeleteEntry { kind: Kind::Condition, id: poisoned.id() });
    assert_eq!(said.unwrap(), "Restored the built-in condition Poisoned");
}
