//! No name is taken for syntax or for another name.

use rollwright_library::{export, import, text};
use rollwright_rules::words::Id;
use rollwright_rules::{CombatantId, Command, Input, Request, Table};
use rollwright_script::{Game, Statement, VERBS, complete, parse};

/// Every word of the language, and names that hold its punctuation.
fn awkward_names() -> Vec<String> {
    let own = VERBS.iter().flat_map(|verb| [verb.name, verb.usage, verb.options]);
    let words = own.flat_map(|text| text.split([' ', '|'])).map(|word| word.trim_end_matches('='));
    let words = words.filter(|word| word.starts_with(char::is_lowercase));
    let others = "party;foes;none;d20;table;log;@1;7;2 Heads;Dark Secret;The Hidden;AC=20;#1 Fan;\
                  Bo, the Bold;'Tis;The \"Boss\";ป่า;Imp 🔴;🔴 Imp;Clone -1;A+";
    let mut names: Vec<_> = words.chain(others.split(';')).map(str::to_owned).collect();
    names.sort();
    names.dedup();
    names
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn played(lines: &str) -> Game {
    let mut game = Game::seeded(1);
    lines.lines().for_each(|line| drop(game.play(line).expect(line)));
    game
}

fn request(game: &Game, line: &str) -> Request {
    match parse(line, &game.context()) {
        Ok(Statement::Request(request)) => request,
        other => panic!("{line}: {other:?}"),
    }
}

fn said(game: &mut Game, line: &str) -> String {
    game.play(line).expect(line).lines.iter().map(|line| line.text.clone()).collect()
}

fn import_into(game: &mut Game, text: &str) -> String {
    let file = tempfile::NamedTempFile::new().expect("a file");
    std::fs::write(&file, text).expect("room for it");
    said(game, &format!("import {} replace", quoted(&file.path().to_string_lossy())))
}

/// The word that completion gives for a name whose quote is still open.
fn completed(game: &Game, start: &str, name: &str) -> String {
    let line = format!("{start} \"{}", name.replace('"', ""));
    let id = Id::new(name);
    let mut words = complete(&line, &game.context()).into_iter().map(|offer| offer.word);
    words.find(|word| id.is_of(word)).unwrap_or_else(|| panic!("nothing completes {line}"))
}

#[test]
fn a_combatant_of_any_name_reads_as_its_number_does() {
    let lines = [
        ("cast Mira bless", ""),
        ("cast Mira bless", "secret"),
        ("cast Mira bless", "--free"),
        ("use Mira help", ""),
        ("attack Mira", "mace adv"),
        ("damage", "3 fire crit"),
        ("save", "dex secret"),
        ("answer", "no"),
        ("answer", "d20=4"),
        ("remove", ""),
    ];
    for name in awkward_names() {
        let game = played(&format!("character Mira cleric:1\ncreature {}", quoted(&name)));
        let CombatantId(number) = game.session().table().combatants()[1].id;
        assert_eq!(game.session().table().combatants()[1].name, name);
        for (start, end) in lines {
            let wanted = request(&game, &format!("{start} @{number} {end}"));
            for word in [quoted(&name), completed(&game, start, &name)] {
                let line = format!("{start} {word} {end}");
                assert_eq!(request(&game, &line), wanted, "{line}");
            }
        }
        let line = format!("fight start {}=9", completed(&game, "show", &name));
        assert_eq!(request(&game, &line), request(&game, &format!("fight start @{number}=9")));
    }
}

#[test]
fn a_chip_and_an_item_of_any_name_come_and_go() {
    // Exhaustion is a command, but also a condition that has levels in place of a chip.
    for name in awkward_names().into_iter().filter(|name| name != "exhaustion") {
        let (word, mut game) = (quoted(&name), played("character Mira cleric:1"));
        let mut play = |line: String| {
            assert!(!request(&game, &line).secret, "{line}");
            game.play(&line).expect(&line);
            let mira = &game.session().table().combatants()[0];
            let chips = mira.chips.iter().map(|chip| Id::new(&chip.name));
            chips
                .chain(mira.inventory.stacks.iter().map(|stack| stack.item.clone()))
                .collect::<Vec<_>>()
        };
        assert_eq!(play(format!("condition Mira {word}")), [Id::new(&name)]);
        assert!(play(format!("condition Mira -{word}")).is_empty(), "{name}");
        play(format!("item {word}"));
        assert_eq!(play(format!("give Mira {word}")), [Id::new(&name)]);
        assert!(play(format!("take Mira {word}")).is_empty(), "{name}");
    }
}

#[test]
fn an_entry_of_any_name_is_written_read_again_and_seated() {
    for name in awkward_names() {
        let toml = format!(
            "[[creature]]\nname = {text}\nac = 10\nhp = 5\n\
             [[encounter]]\nname = {text}\ncreatures = [{{ creature = {text}, count = 1 }}]",
            text = serde_json::json!(name),
        );
        let entries = text::read(&toml).expect(&toml);
        assert_eq!(text::read(&text::write(&entries)).as_ref(), Ok(&entries));
        let file = export::library(&entries.iter().cloned().collect());
        let read = import::read(file.as_bytes(), &Table::new()).expect(&file);
        assert_eq!((&read.skipped[..], &read.entries), (&[][..], &entries));

        let mut game = Game::seeded(1);
        import_into(&mut game, &file);
        for line in ["add", "add 1", "encounter"].map(|verb| format!("{verb} {}", quoted(&name))) {
            let mut game = game.clone();
            game.play(&line).expect(&line);
            let [seated] = game.session().table().combatants() else { panic!("{line}") };
            assert_eq!((seated.name.as_str(), seated.hidden), (&name[..], false));
        }
    }
}

#[test]
fn the_last_word_of_a_known_name_is_no_flag() {
    let mut game = played("character Mira cleric:1\nitem \"Dark Secret\"");
    import_into(&mut game, "[[creature]]\nname = 'The Hidden'\nac = 9\nhp = 9");
    game.play("condition Mira \"Top Secret\"").expect("a chip");
    for (bare, plain) in [
        ("give Mira Dark Secret", "give Mira dark-secret"),
        ("give Mira Dark Secret secret", "give Mira dark-secret --secret"),
        ("condition Mira -Top Secret", "condition Mira \"-Top Secret\""),
        ("add 2 The Hidden hidden", "add the-hidden count=2 --hidden"),
    ] {
        assert_eq!(request(&game, bare), request(&game, plain), "{bare}");
    }
}

#[test]
fn a_multiattack_can_name_an_action_called_ranged() {
    let mut game = played("creature Post hp=10");
    let file = "[[creature]]\nname = 'Whipper'\nac = 9\nhp = 9\nmultiattack = ['2 ranged']\n\
                actions = [{ name = 'Ranged', steps = [{ attack = { damage = '2 slashing' } }] }]";
    import_into(&mut game, file);
    said(&mut game, "add Whipper");
    said(&mut game, "attack Whipper Post multiattack d20=15,15");
    assert_eq!(game.session().table().combatants()[0].hp(), 6);
}

#[test]
fn a_side_can_be_named_whoever_is_at_the_table() {
    let targets = |game: &Game, list: &str| match request(game, &format!("remove {list}")).input {
        Input::Command(Command::Remove(ids)) => ids.iter().map(|id| id.0).collect::<Vec<_>>(),
        other => panic!("{other:?}"),
    };
    let mut game = played("character Mira cleric:1\ncreature Partygoer");
    assert_eq!(targets(&game, "party"), [1]);
    assert_eq!(targets(&game, "\"party\",party"), [2, 1]);
    game.play("creature Party").expect("a name");
    assert_eq!([targets(&game, "party"), targets(&game, "@party")], [[3], [1]]);
}

#[test]
fn a_cursed_copy_leaves_the_original_in_its_wielders_hand() {
    let mut game =
        played("character Vex fighter:1\nequip Vex \"Longsword +1\"\ncreature Post hp=50");
    let saved = said(&mut game, "item \"Longsword -1\" from=longsword damage=\"1d4 slashing\"");
    assert_eq!(saved, "Saved the item Longsword -1");
    game.play("attack Vex Post \"Longsword +1\" d20=15 d8=8").expect("a hit");
    assert_eq!(game.session().table().combatants()[1].hp(), 41);
}

#[test]
fn an_entry_that_replaces_another_says_so() {
    let mut game = Game::seeded(1);
    let saved = said(&mut game, "item \"longsword 1\" from=dagger");
    assert_eq!(saved, "Saved the item longsword 1, which replaces the built-in Longsword +1");
    let saved = said(&mut game, "item \"Longsword (1)\" from=club");
    assert_eq!(saved, "Saved the item Longsword (1), which replaces your earlier longsword 1");

    let file = "[[item]]\nname = 'Longsword +1'\n[[creature]]\nname = 'WOLF'\nac = 9\nhp = 9";
    let report = import_into(&mut game, file);
    assert!(report.contains("Replaced your own item Longsword (1)."), "{report}");
    assert!(report.contains("Replaced the built-in creature in this campaign: Wolf."), "{report}");
}
