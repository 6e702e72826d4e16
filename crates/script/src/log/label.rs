//! A command in a few words, for the undo button.

use rollwright_rules::words::{Id, Name, Word};
use rollwright_rules::{CombatantId, Command, Event, Holder, Played, Who};

use super::table::edited;
use super::{clause, listed};
use crate::show::duration;

/// What a command did, in a few words for the GM.
pub fn label(played: &Played) -> String {
    let known: Vec<&Who> = played.events.iter().flat_map(named_in).flatten().collect();
    let name =
        |id: &CombatantId| known.iter().find(|who| who.id == *id).map_or("", |who| &who.name);
    let names = |ids: &[CombatantId]| match ids.len() {
        0..=2 => listed(&ids.iter().map(name).filter(|it| !it.is_empty()).collect::<Vec<_>>()),
        count => format!("{count} combatants"),
    };
    let holder = |holder: &Holder| holder.combatant().map_or("the stash", |id| name(&id));
    let by = |what: &str, who| format!("{what}{}", clause("by", name(who)));
    let on = |what: String, who: &[CombatantId]| what + &clause("on", &names(who));
    let title = |id: &Id| {
        played
            .events
            .iter()
            .find_map(title_in)
            .filter(|it| id.is_of(it))
            .cloned()
            .unwrap_or(id.title())
    };
    match &played.command {
        Command::Character { name, .. } | Command::PaperCharacter { name, .. } => {
            format!("Add {name}")
        }
        Command::Creature { creature, .. } => format!("Add {}", creature.name),
        Command::Add(band) if band.count > 1 => {
            format!("Add {} × {}", band.count, band.creature.title())
        }
        Command::Add(band) => format!("Add {}", band.name.clone().unwrap_or(band.creature.title())),
        Command::Encounter(id) => format!("Add {}", id.title()),
        Command::Remove(who) => format!("Remove {}", names(who)),
        Command::SaveEntry(entry) => format!("Save {}", entry.name()),
        Command::RenameEntry { entry, .. } => format!("Rename to {}", entry.name()),
        Command::Update { entry: Some((_, id)), .. } => format!("Update {}", id.title()),
        Command::Update { who, .. } => format!("Update {}", names(who)),
        Command::DeleteEntry { id, .. }
            if played
                .events
                .iter()
                .any(|it| matches!(it, Event::EntryDeleted { restored: true, .. })) =>
        {
            format!("Restore {}", id.title())
        }
        Command::DeleteEntry { id, .. } => format!("Delete {}", id.title()),
        Command::Import(_) | Command::Reimport(_) => "Import".to_owned(),
        Command::Batch { label, .. } => label.to_string(),
        Command::Give { who, item, .. } => {
            format!("Give {}{}", title(item), clause("to", name(who)))
        }
        Command::Take { who, item, .. } => {
            format!("Take {}{}", title(item), clause("from", name(who)))
        }
        Command::GiveToStash { item, .. } => format!("Give {} to the stash", title(item)),
        Command::TakeFromStash { item, .. } => format!("Take {} from the stash", title(item)),
        Command::Pass { to, item, .. } => format!("Pass {} to {}", title(item), holder(to)),
        Command::PassCoins { to, coins, .. } => format!("Pass {coins} to {}", holder(to)),
        Command::Coins { holder: who, gained, paid } if paid.is_empty() => {
            format!("{gained} to {}", holder(who))
        }
        Command::Coins { holder: who, paid, .. } => format!("{paid} from {}", holder(who)),
        Command::Split => "Share the coins".to_owned(),
        Command::Equip { who, .. } => format!("Equip {}", name(who)),
        Command::Unequip { item, .. } => format!("Put away {}", title(item)),
        Command::Set { who, edits } => match &edits[..] {
            [edit] => format!("{}: {}", name(who), edited(edit)),
            _ => format!("Edit {}", name(who)),
        },
        Command::LevelUp { who, .. } => format!("Level up {}", name(who)),
        Command::Rule { rule, .. } => rule.label().to_owned(),
        Command::Edition(edition) => format!("Play the {}", edition.label()),
        Command::Roll { dice, .. } => format!("Roll {dice}"),
        Command::Save { who, ability, .. } => {
            format!("{} save{}", ability.short(), clause("by", &names(who)))
        }
        Command::Check { who, check, .. } => {
            format!("{}{}", check.label(), clause("by", &names(who)))
        }
        Command::Attack { who, target, .. } => on(by("Attack", who), &[*target]),
        Command::MobAttack { who, .. } => format!("Attack{}", clause("by", &names(who))),
        Command::Cast { who, spell: id, .. }
        | Command::Use { who, action: id, .. }
        | Command::Drink { who, item: id, .. } => by(&title(id), who),
        Command::Damage { who, amount, .. } => on(format!("{amount} damage"), who),
        Command::HalfDamage { who, amount, .. } => on(format!("Half of {amount} damage"), who),
        Command::Improvise(ruling) if ruling.name.is_empty() => {
            on("Ruling".to_owned(), &ruling.targets)
        }
        Command::Improvise(ruling) => on(ruling.name.to_string(), &ruling.targets),
        Command::Amend(_) => format!(
            "Amend{}",
            played
                .replayed()
                .first()
                .map(|it| format!(" {}", label(&it.before)))
                .unwrap_or_default()
        ),
        Command::Concentrate { who, name, .. } => by(name, who),
        Command::Heal { who, amount } => on(format!("{amount} healing"), who),
        Command::TempHp { who, amount } => on(format!("{amount} temporary HP"), who),
        Command::AddChip { who, name, .. } | Command::AddChipUntil { who, name, .. } => {
            on(Id::new(name).title().into(), who)
        }
        Command::RemoveChip { who, name, .. } => on(format!("End {}", Id::new(name).title()), who),
        Command::Exhaustion { who, level } => on(format!("Exhaustion {}", level.max(&0)), &[*who]),
        Command::DeathSave { who, .. } => by("Death save", who),
        Command::Stabilize { who } => format!("Stabilize {}", name(who)),
        Command::Drop { who } => by("Drop concentration", who),
        Command::StartFight(_) => "Start the fight".to_owned(),
        Command::Next => "Next turn".to_owned(),
        Command::NextGroup => "End the group's turns".to_owned(),
        Command::Turn { who } => format!("Go to the turn{}", clause("of", name(who))),
        Command::Order { who, .. } => format!("Move {} in the order", names(who)),
        Command::EndFight { .. } => "End the fight".to_owned(),
        Command::AwardXp(xp) => format!("Award {xp} XP"),
        Command::ShortRest { .. } | Command::ShortRestAsNeeded { .. } => "Short rest".to_owned(),
        Command::LongRest => "Long rest".to_owned(),
        Command::HitDice { who, .. } => by("Hit dice", who),
        Command::Wait(rounds) => format!("Wait {}", duration(*rounds)),
        _ => "The last command".to_owned(),
    }
}

fn title_in(event: &Event) -> Option<&Name> {
    match event {
        Event::Cast { spell: name, .. }
        | Event::Used { action: name, .. }
        | Event::Drank { item: name, .. }
        | Event::Items { item: name, .. }
        | Event::Stashed { item: name, .. }
        | Event::Equipped { item: name, .. } => Some(name),
        _ => None,
    }
}

fn named_in(event: &Event) -> [Option<&Who>; 2] {
    match event {
        Event::Tested { who, roll, .. } => [Some(who), roll.other.as_ref()],
        _ => [event.who(), None],
    }
}
