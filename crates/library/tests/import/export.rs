//! Our own exports, and imports into a campaign that is not empty.

use std::sync::Arc;

use rollwright_library::{builtin, example, export, import};
use rollwright_rules::content::{Band, Creature, Entry, Kind};
use rollwright_rules::words::Id;
use rollwright_rules::{Command, FightStart, Input, Options, Session, Table};

use crate::game::{assert_reads_back, run, table_with, who};
use crate::{CAMPAIGN, CONTENT, FILES, TEXT, assert_reports, read};

#[test]
fn what_any_file_brought_reads_back() {
    FILES.iter().for_each(|file| assert_reads_back(&table_with(file)));
}

#[test]
fn a_fight_reads_back_and_goes_on_the_same() {
    let mut table = table_with(TEXT);
    let seat = |name| Command::Add(Band::new(name, 1));
    for command in
        [example(), seat("fen-witch"), seat("mage"), Command::StartFight(FightStart::default())]
    {
        run(&mut table, command, 12).expect("the fight starts");
    }
    let (mage, witch) = (who(&table, "Mage").id, who(&table, "Fen Witch").id);
    let mut options = Options::default();
    options.free = true;
    let cast = Command::Cast { who: mage, spell: Id::new("fly"), targets: vec![witch], options };
    run(&mut table, cast, 12).expect("the mage concentrates");
    assert_reads_back(&table);

    let mut back = table_with(export::campaign(&table));
    for _ in 0..12 {
        assert_eq!(run(&mut back, Command::Next, 9), run(&mut table, Command::Next, 9));
    }
}

#[test]
fn the_whole_built_in_library_reads_back() {
    let import = read(export::library(builtin()));
    assert_eq!(import.report(false)[1..], [""; 0]);
    assert!(import.entries.iter().eq(builtin().entries()));
}

#[test]
fn a_bad_record_does_not_lose_the_rest() {
    let file = export::campaign(&table_with(CAMPAIGN)).replacen(
        r#""exhaustion": 1"#,
        r#""exhaustion": 9"#,
        1,
    );
    assert_reports(&read(&file), "Skipped Bryn: exhaustion");
    assert_eq!(table_with(&file).fight().map(|fight| fight.order.len()), Some(2));

    let import = read(format!("{CONTENT}[[item]]\nname = \"Oar\"\ncolour = 3"));
    assert_reports(&import, "Skipped Oar (line 13)");
    assert_eq!(import.entries.len(), 2);
}

#[test]
fn an_entry_of_the_gm_is_replaced_only_when_asked() {
    let (mut table, id) = (Table::new(), Id::new("Fen Witch"));
    let own = Entry::from(Creature::named("Fen Witch"));
    run(&mut table, Command::SaveEntry(own.clone()), 1).expect("saved");
    let import = import::read(TEXT.as_bytes(), &table).expect("read");
    assert_reports(&import, "Kept your own creature Fen Witch");
    for replace in [false, true] {
        run(&mut table, import.command(replace), 1).expect("stored");
        assert_eq!(table.homebrew().entry(Kind::Creature, &id) != Some(&own), replace);
    }
    assert_eq!(import::read(TEXT.as_bytes(), &table).expect("read").clashes, []);
}

#[test]
fn an_import_is_one_undo_step() {
    let (mut game, dice) = (Session::new(Arc::clone(builtin())), &mut |_| Some(1));
    game.submit(example(), dice).expect("a party");
    let before = export::campaign(game.table());
    let import = import::read(CAMPAIGN.as_bytes(), game.table()).expect("read");
    game.submit(import.command(false), dice).expect("stored");
    assert_ne!(export::campaign(game.table()), before);
    game.submit(Input::Undo, dice).expect("undone");
    assert_eq!(export::campaign(game.table()), before);
}
