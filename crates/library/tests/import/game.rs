//! A table for imported things to play at.

use rollwright_library::{builtin, export, import};
use rollwright_rules::content::{Band, Content, Cost, Creature};
use rollwright_rules::words::{Edition, Id};
use rollwright_rules::{
    Combatant, Command, Event, FightStart, Halt, Host, Options, Table, Throw, execute,
};

/// Every d20 shows this, and every other die shows 1. Every offer is declined.
struct Dice(u16, Vec<Event>);

impl Host for Dice {
    fn roll(&mut self, throw: &Throw<'_>, faces: &mut [u16]) -> Option<()> {
        faces.fill(if throw.sides == 20 { self.0 } else { 1 });
        Some(())
    }

    fn report(&mut self, event: Event) {
        self.1.push(event);
    }
}

pub fn run(table: &mut Table, command: Command, d20: u16) -> Result<Vec<Event>, Halt> {
    let (mut copy, mut dice) = (table.clone(), Dice(d20, Vec::new()));
    execute(builtin(), &mut copy, &command, &mut dice)?;
    *table = copy;
    Ok(dice.1)
}

/// An empty table with a file stored in it.
#[track_caller]
pub fn table_with(file: impl AsRef<[u8]>) -> Table {
    let mut table = Table::new();
    store(&mut table, file);
    table
}

/// An empty campaign of an edition.
pub fn table_of(edition: Edition) -> Table {
    let mut table = Table::new();
    run(&mut table, Command::Edition(edition), 10).expect("the edition is set");
    table
}

#[track_caller]
pub fn store(table: &mut Table, file: impl AsRef<[u8]>) -> import::Import {
    let import = import::read_with(file.as_ref(), table, builtin()).expect("the file is read");
    run(table, import.command(false), 10).expect("the import is stored");
    import
}

#[track_caller]
pub fn who<'a>(table: &'a Table, name: &str) -> &'a Combatant {
    let found = table.combatants().iter().find(|it| it.name == name);
    found.unwrap_or_else(|| panic!("{name} is not at the table"))
}

#[track_caller]
pub fn assert_reads_back(table: &Table) {
    let file = export::campaign(table);
    let back = table_with(&file);
    assert_eq!(export::campaign(&back), file);
    assert_eq!(back.combatants(), table.combatants());
    assert_eq!((back.fight(), back.homebrew()), (table.fight(), table.homebrew()));
}

/// Each imported creature uses each of its actions on an ogre, on a low and on a high d20, and a
/// round passes. Gives how many actions were played.
pub fn play_every_action(library: &Table) -> usize {
    let mut played = 0;
    for creature in library.homebrew().entries().filter_map(Creature::of) {
        let mut ready = library.clone();
        for name in [creature.name.as_str(), "ogre"] {
            run(&mut ready, Command::Add(Band::new(name, 1)), 10).expect("it is seated");
        }
        let [.., actor, ogre] = ready.combatants() else { panic!("two were seated") };
        let (who, target) = (actor.id, ogre.id);
        if ready.fight().is_none() {
            run(&mut ready, Command::StartFight(FightStart::default()), 10).expect("a fight");
        }
        let by_choice = creature.actions.iter().filter(|it| it.on.is_empty());
        for (action, d20) in by_choice.flat_map(|action| [(action, 2), (action, 19)]) {
            let (mut table, mut options) = (ready.clone(), Options::default());
            options.free = true;
            let own = action.targets.as_ref().is_some_and(|it| it.to_string() == "self");
            let (id, targets) = (Id::new(&action.name), if own { vec![] } else { vec![target] });
            let command = match action.cost() {
                Cost::Attack => Command::Attack { who, target, weapon: id, options },
                _ => Command::Use { who, action: id, targets, options },
            };
            let label = format!("{}'s {}", creature.name, action.name);
            let events =
                run(&mut table, command, d20).unwrap_or_else(|it| panic!("{label}: {it:?}"));
            assert!(!events.is_empty(), "{label} did nothing");
            for _ in 0..2 {
                run(&mut table, Command::Next, d20).unwrap_or_else(|it| panic!("{label}: {it:?}"));
            }
            played += usize::from(d20 == 2);
        }
    }
    played
}
