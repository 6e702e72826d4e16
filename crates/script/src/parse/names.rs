//! Where a name and a word of the language can both stand, the name wins.
//!
//! A required word needs no such care, since it is taken before any flag.

use rollwright_rules::content::Kind;
use rollwright_rules::words::Id;

use super::context::Context;
use crate::{Verb, Words};

/// Marks the names in a line, before any flag or option is taken from it.
pub(super) fn keep(verb: &Verb, words: &mut Words, context: &Context<'_>) {
    let is_entry = |kind, name: &str| context.shelves.entry(kind, &Id::new(name)).is_some();
    match verb.name {
        "cast" | "use" => words.keep_name(2, |word| context.is_combatant(word)),
        "answer" => {
            // Alone and unquoted, `yes` is the answer, even if someone is called Yes.
            let has_more = words.plain_count() > 1;
            words.keep_name(0, |word| (has_more || word.is_quoted()) && context.is_combatant(word));
        }
        "add" => words.keep_long_name(0, |said| {
            let counted = said.split_once(' ').filter(|(count, _)| count.parse::<u32>().is_ok());
            is_entry(Kind::Creature, said)
                || counted.is_some_and(|(_, name)| is_entry(Kind::Creature, name))
        }),
        "encounter" => words.keep_long_name(0, |name| is_entry(Kind::Encounter, name)),
        "give" | "take" | "unequip" => words.keep_long_name(1, |name| {
            let id = Id::new(name);
            is_entry(Kind::Item, name) || context.seen().any(|one| one.inventory.count(&id) > 0)
        }),
        "condition" => words.keep_long_name(1, |said| {
            let id = Id::new(said.strip_prefix(['-', '−', '–']).unwrap_or(said));
            let mut chips = context.seen().flat_map(|holder| &holder.chips);
            context.shelves.condition(&id).is_some() || chips.any(|chip| id.is_of(&chip.name))
        }),
        // `WHO=NUMBER` becomes `@ID=NUMBER`, so that Surprised and D20 are not read as options.
        "fight" | "rest" => words.rekey_numbers(|key| {
            let who = context.exactly(key).filter(|_| !key.starts_with('@'))?;
            Some(format!("@{}", who.id.0))
        }),
        _ => {}
    }
}
