//! The controls with which a sheet and the stash are kept.

use rollwright_rules::content::{Item, Kind};
use rollwright_rules::words::{Check, Coins, Id};
use rollwright_rules::{CombatantId, Command, Edit, Holder, Options};

use super::form::Form;
use crate::pages::reply::{Read, mistake};
use crate::pages::{Visit, own_entries};

pub(super) fn give(visit: &Visit, to: Holder, form: &mut Form) -> Read<Command> {
    let carrier = to.combatant().and_then(|id| visit.table().combatant(id));
    let shelves = carrier.map_or(visit.shelves(), |it| visit.shelves_of(it));
    let (name, count): (String, _) =
        (form.needed("item", "an item")?, form.number("count")?.unwrap_or(1));
    let (text, is_meant) =
        (form.take("text").unwrap_or_default(), form.is_ticked(own_entries::NEW));
    if carrier.map_or(visit.table().stash(), |it| &it.inventory).count(&Id::new(&name)) > 0
        && text.is_empty()
    {
        return Ok(Command::give(to, Id::new(&name), count));
    }
    let (id, new) = own_entries::find_or_make(shelves, Kind::Item, &name, &text, is_meant)?;
    let label = format!("Give {name} to {}", carrier.map_or("the stash", |it| &it.name));
    Ok(own_entries::batch(&label, new, Command::give(to, id, count)))
}

pub(super) fn receiver(form: &mut Form) -> Read<Holder> {
    match form.take("to") {
        Some(to) if to == "stash" => Ok(Holder::Stash),
        to => to
            .and_then(|to| super::form::combatant(&to))
            .map(Holder::Combatant)
            .ok_or_else(|| mistake("pick who gets it")),
    }
}

/// The button says which way they go.
pub(super) fn coins(form: &mut Form) -> Read<Coins> {
    let text: String = form.needed("coins", "the coins")?;
    match Coins::read_change(&text).map_err(mistake)? {
        [coins, paid] if paid.is_empty() => Ok(coins),
        _ => Err(mistake("leave out the minus, and use Pay")),
    }
}

pub(super) fn counter(form: &mut Form) -> Read<Edit> {
    let name: String = form.needed("name", "a name")?;
    let most = form.number("max")?.ok_or_else(|| mistake("type how many it holds"))?;
    Ok(own_entries::counter(&name, most, form.value("recovers")?.unwrap_or_default()))
}

pub(super) fn text(form: &mut Form) -> String {
    form.take("text").unwrap_or_default().replace("\r\n", "\n")
}

pub(super) fn tool_check(visit: &Visit, who: CombatantId, form: &mut Form) -> Read<Command> {
    let shelves = visit.table().combatant(who).map_or(visit.shelves(), |it| visit.shelves_of(it));
    let tool =
        shelves.find::<Item>(&form.needed::<String>("tool", "a tool")?.into()).map_err(mistake)?;
    let ability = form.value("ability")?.or(tool.tool).ok_or_else(|| mistake("pick an ability"))?;
    let mut options = Options::default();
    options.tool = Some(tool.name.clone());
    Ok(Command::Check { who: vec![who], check: Check::Ability(ability), dc: None, options })
}
