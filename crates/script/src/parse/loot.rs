//! Lines about what someone or the stash holds.

use rollwright_rules::content::Kind;
use rollwright_rules::words::{Coins, Id};
use rollwright_rules::{Command, Holder};

use super::Context;
use super::new_names::NewNames;
use crate::words::List;
use crate::{Error, Words};

pub(crate) const STASH: &str = "stash";

/// As for a side, a combatant called Stash comes first, and `@stash` is always the party's.
fn holder(word: &List, context: &Context<'_>) -> Result<Holder, Error> {
    let text = word.text().to_lowercase();
    if text.strip_prefix('@') == Some(STASH) || (text == STASH && !context.is_combatant(word)) {
        return Ok(Holder::Stash);
    }
    Ok(Holder::Combatant(context.single(word)?.id))
}

fn first(words: &mut Words, context: &Context<'_>) -> Result<Holder, Error> {
    holder(&words.list("a combatant")?, context)
}

fn holds(holder: Holder, name: &str, context: &Context<'_>) -> bool {
    let carrier = holder.combatant().and_then(|id| context.table.combatant(id));
    carrier.map_or(context.table.stash(), |it| &it.inventory).count(&Id::new(name)) > 0
}

pub(super) fn give(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let to = first(words, context)?;
    let carrier = to.combatant().and_then(|id| context.table.combatant(id));
    let context = &carrier.map_or(*context, |it| context.for_edition(it.edition()));
    let mut names = NewNames::new(context, words.last_flag("new", 1));
    let (name, count) = (words.rest("an item")?, words.number("count")?.unwrap_or(1));
    let item =
        if holds(to, &name, context) { Id::new(&name) } else { names.id(Kind::Item, &name)? };
    let label = format!("Give {name} to {}", carrier.map_or("the stash", |it| &it.name));
    Ok(names.before(Command::give(to, item, count), label))
}

pub(super) fn take(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let (from, item) = (first(words, context)?, words.rest("an item")?.into());
    Ok(Command::take(from, item, words.number("count")?.unwrap_or(1)))
}

pub(super) fn coins(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let holder = first(words, context)?;
    let [gained, paid] = Coins::read_change(&words.rest("an amount")?)?;
    Ok(Command::Coins { holder, gained, paid })
}

pub(super) fn pass(words: &mut Words, context: &Context<'_>) -> Result<Command, Error> {
    let (from, what) = (first(words, context)?, words.rest("an item or coins")?);
    let to = holder(&words.option("to")?.ok_or(Error::new("to= is missing"))?, context)?;
    let count = words.number("count")?.unwrap_or(1);
    Ok(match Coins::read_change(&what).ok().filter(|_| !holds(from, &what, context)) {
        Some([each, paid]) if paid.is_empty() => {
            let mut coins = each;
            for (coin, one) in each.iter() {
                let all = one.checked_mul(count).filter(|all| *all > 0);
                coins[coin] = all.ok_or(Error::new("count is out of range"))?;
            }
            Command::PassCoins { from, to, coins }
        }
        Some(_) => return Err(Error::new("coins are passed with no minus")),
        None => Command::Pass { from, to, item: what.into(), count },
    })
}
