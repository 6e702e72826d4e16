//! Where a name and a word of the language can both stand, the name wins.
//!
//! A required word needs no such care, since it is taken before any flag.

use rollwright_rules::content::Kind;
use rollwright_rules::words::Id;
use rollwright_rules::{Combatant, Move};

use super::context::Context;
use crate::words::List;
use crate::{Verb, Words};

/// Words that give way even to the start of a name, so that `hit` can stand for Hitomi.
const YIELDING: [&str; 7] = ["hit", "crit", "miss", "saved", "failed", "magical", "group"];

/// Marks the names in a line, before any flag or option is taken from it.
pub(super) fn keep(verb: &Verb, words: &mut Words, context: &Context<'_>) {
    let is_entry = |kind, name: &str| context.shelves.entry(kind, &Id::new(name)).is_some();
    let starts_name = |word: &List| {
        let text = word.text();
        YIELDING.iter().any(|it| it.eq_ignore_ascii_case(&text)) && context.named(&text).is_ok()
    };
    match verb.name {
        "attack" => words.keep_name(2, |word| {
            let id = Id::new(&word.text());
            let has = |one: &Combatant| {
                let fits = |it: &Move| it.is_attack() && it.answers_to(&id);
                one.profile().moves.iter().any(fits) || one.granted_moves().any(|it| fits(&it))
            };
            context.seen().any(has) || is_entry(Kind::Item, &word.text())
        }),
        "cast" | "use" => {
            words.keep_name(2, |word| context.is_combatant(word) || starts_name(word))
        }
        "answer" => {
            // Alone and unquoted, `yes` is the answer, even if someone is called Yes.
            let has_more = words.plain_count() > 1;
            let is_answered =
                has_more || words.has_option(|key| !key.eq_ignore_ascii_case("damage"));
            words.keep_name(0, |word| {
                ((has_more || word.is_quoted()) && context.is_combatant(word))
                    || (is_answered && starts_name(word))
            });
        }
        "add" => words.keep_long_name(0, |said| {
            let counted = said.split_once(' ').filter(|(count, _)| count.parse::<u32>().is_ok());
            is_entry(Kind::Creature, said)
                || counted.is_some_and(|(_, name)| is_entry(Kind::Creature, name))
        }),
        "encounter" => words.keep_long_name(0, |name| is_entry(Kind::Encounter, name)),
        "give" | "take" | "pass" | "unequip" => words.keep_long_name(1, |name| {
            let id = Id::new(name);
            context.table.stash().count(&id) > 0
                || is_entry(Kind::Item, name)
                || context.seen().any(|one| one.inventory.count(&id) > 0)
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
