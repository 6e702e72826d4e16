//! A chat bot around the engine: each message is a command, and each reply is made from events.
//!
//! `cargo run -p rollwright-rules --example bot`, then type `!join Rook 12`, `!hurt Rook 2d6+6`,
//! `!deathsave Rook`, `!roll 4d6kh3` or `!undo`.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use rollwright_rules::content::Library;
use rollwright_rules::{Character, Command, Event, Input, Inventory, Options, Reply, Session};

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Session::new(Arc::new(Library::new()));
    // A real bot would use a random number crate.
    let mut roll =
        |sides: u16| Some((RandomState::new().hash_one(()) % u64::from(sides)) as u16 + 1);
    for message in std::io::stdin().lines() {
        match read(&game, &message?).and_then(|input| Ok(game.submit(input, &mut roll)?)) {
            Ok(Reply::Done(played, _)) => {
                played.events.iter().filter_map(say).for_each(|line| println!("{line}"))
            }
            Ok(Reply::Undone(_)) => println!("Taken back."),
            Ok(_) => {}
            Err(reason) => println!("No: {reason}."),
        }
    }
    Ok(())
}

fn read(game: &Session, message: &str) -> Result<Input, Box<dyn Error>> {
    let named = |name: &str| {
        let found = game.table().combatants().iter().find(|it| it.name.eq_ignore_ascii_case(name));
        found.map(|it| it.id).ok_or("nobody has that name")
    };
    Ok(Input::Command(match message.split_whitespace().collect::<Vec<_>>()[..] {
        ["!join", name, hp] => {
            let mut sheet = Character::default();
            sheet.max_hp = Some(hp.parse()?);
            Command::Character {
                name: name.into(),
                sheet: Arc::new(sheet),
                inventory: Inventory::default(),
            }
        }
        ["!hurt", name, dice] => Command::Damage {
            who: vec![named(name)?],
            amount: dice.parse()?,
            kind: None,
            critical: false,
            magical: false,
        },
        ["!deathsave", name] => {
            Command::DeathSave { who: named(name)?, options: Options::default() }
        }
        ["!roll", dice] => Command::Roll { who: None, dice: dice.parse()? },
        ["!undo"] => return Ok(Input::Undo),
        _ => return Err("I know !join, !hurt, !deathsave, !roll and !undo".into()),
    }))
}

fn say(event: &Event) -> Option<String> {
    Some(match event {
        Event::Joined { who, .. } => format!("{} joins.", who.name),
        Event::Rolled { rolled, .. } => format!("That makes {}.", rolled.total),
        Event::Damaged { who, taken, hp, .. } => {
            format!("{} takes {taken} and is at {hp} HP.", who.name)
        }
        Event::Tested { who, roll, .. } => {
            format!("{} rolls {}: {}.", who.name, roll.total?, roll.outcome)
        }
        Event::Life { who, change, .. } => format!("{}: {change:?}.", who.name),
        _ => return None,
    })
}
