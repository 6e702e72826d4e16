//! What could come next in a half-typed line.

use rollwright_rules::content::{Kind, Shelves};
use rollwright_rules::words::{Ability, Condition, DamageType, Id, Side, Skill, Word};
use rollwright_rules::{Combatant, TableRule};

use crate::parse::STASH;
use crate::search::{Names, search};
use crate::{Context, VERBS, Verb, Words, plural};

/// How many completions are offered at once.
const MOST: usize = 12;

/// One way to finish the last word of a line.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Completion {
    /// The whole line with the word finished.
    pub line: String,
    /// The word.
    pub word: String,
    /// What it is, for a command. Otherwise empty.
    pub hint: String,
}

/// The ways to finish the last word of a line: those that start as it does, then those that hold it.
/// If none does, what a search finds.
pub fn complete(line: &str, context: &Context<'_>) -> Vec<Completion> {
    let (before, typed) = line.split_at(after_last(line, &[' ', ',']));
    let typed = match typed.strip_prefix(['"', '“', '„']) {
        Some(name) => Id::new(name).to_string(),
        None => typed.to_lowercase(),
    };
    let finished = &before[..after_last(before, &[' '])];
    let Ok(mut words) = finished.parse::<Words>() else { return Vec::new() };
    let mut said: Vec<String> =
        std::iter::from_fn(|| words.take().map(|word| word.text())).collect();
    if said.first().is_some_and(|verb| verb.eq_ignore_ascii_case("odds")) {
        said.remove(0);
    }
    let mut offers: Vec<(String, String)> = match said.split_first() {
        None => VERBS
            .iter()
            .map(|it| (it.name.to_owned(), format!("{} · {}", it.usage, it.summary)))
            .collect(),
        Some((verb, said)) => {
            let words = match typed.split_once('=') {
                Some((key, _)) => Verb::named(verb).map(|verb| values(verb, key, context)),
                None => Verb::named(verb).map(|verb| next_words(verb, said, context)),
            };
            words.into_iter().flatten().map(|word| (word, String::new())).collect()
        }
    };
    if offers.iter().any(|(word, _)| word.contains(&typed)) {
        offers.retain(|(word, _)| word.contains(&typed));
        offers.sort_by_key(|(word, _)| !word.starts_with(&typed));
    } else {
        let is_word = |it: &&(String, String)| {
            !Id::new(&typed).is_empty() && !typed.contains('=') && !it.0.ends_with('=')
        };
        let found = search(&typed, offers.iter().filter(is_word), |it| Names {
            name: &it.0,
            aliases: &[],
            text: "",
        });
        offers = found.into_iter().cloned().collect();
    }
    let completion = |(word, hint): (String, String)| {
        let line = format!("{before}{word}{}", if word.ends_with(['=', ':']) { "" } else { " " });
        Completion { line, word, hint: hint.trim_start_matches([' ', '·']).to_owned() }
    };
    offers.into_iter().take(MOST).map(completion).collect()
}

/// The place after the last of these letters that is outside double quotes.
fn after_last(line: &str, letters: &[char]) -> usize {
    let mut in_quotes = false;
    let outside = line.char_indices().filter(|(_, letter)| {
        in_quotes ^= matches!(letter, '"' | '“' | '”' | '„');
        !in_quotes && letters.contains(letter)
    });
    outside.last().map_or(0, |(at, _)| at + 1)
}

/// A combatant as a word. One called Yes needs quotes where the answer can stand.
fn word_for(combatant: &Combatant, verb: &Verb) -> String {
    let id = Id::new(&combatant.name);
    let mut own_words = verb.usage.split([' ', '|']);
    if own_words.any(|word| word == id.as_str()) { format!("\"{id}\"") } else { id.to_string() }
}

fn next_words(verb: &Verb, said: &[String], context: &Context<'_>) -> Vec<String> {
    let first_of = |names: &String| {
        let all = names.parse::<Words>().and_then(|mut words| context.many(&mut words));
        context.named(names).ok().or_else(|| context.table.combatant(*all.ok()?.first()?))
    };
    let actor = said.first().and_then(first_of).filter(|it| context.knows(it));
    let own = |ids: &dyn Fn(&Combatant) -> Vec<&Id>| {
        actor.iter().flat_map(|it| ids(it)).map(Id::to_string).collect()
    };
    let moves = |attacks| {
        own(&|it| {
            it.profile()
                .moves
                .iter()
                .filter(|it| it.is_attack() == attacks)
                .map(|it| &it.id)
                .collect()
        })
    };
    let shelved = |kind| if context.is_gm() { entries(context.shelves, kind) } else { Vec::new() };
    let place = verb.usage.split_whitespace().nth(said.len()).unwrap_or_default();
    let has_stash = matches!(verb.name, "give" | "take" | "pass" | "coins");
    let mut words: Vec<String> = match place.trim_matches(['[', ']']) {
        "WHO" if has_stash => [names(verb, context), vec![STASH.to_owned()]].concat(),
        "ITEM" if has_stash && actor.is_none() && said[0].eq_ignore_ascii_case(STASH) => {
            context.table.stash().stacks.iter().map(|stack| stack.item.to_string()).collect()
        }
        "WHO" | "TARGET" if verb.name != "attack" || !said.is_empty() => names(verb, context),
        "WHO" | "TARGETS" => [names(verb, context), mobs(context)].concat(),
        "WEAPON" => moves(true),
        "FEATURE" => moves(false),
        "SPELL" => own(&|it| it.profile().spells.iter().map(|it| &it.id).collect()),
        "ITEM" => own(&|it| it.inventory.stacks.iter().map(|it| &it.item).collect()),
        "GEAR" => shelved(Kind::Item),
        "CREATURE" => shelved(Kind::Creature),
        "ENCOUNTER" => shelved(Kind::Encounter),
        "CLASS" => shelved(Kind::Class),
        "CLASS:LEVEL" => shelved(Kind::Class).into_iter().map(|class| class + ":").collect(),
        "ABILITY" => keys::<Ability>(),
        "SKILL" => [keys::<Skill>(), keys::<Ability>()].concat(),
        "TYPE" => keys::<DamageType>(),
        "RULE" => [vec![crate::parse::AS_PRINTED.to_owned()], keys::<TableRule>()].concat(),
        "+NAME" => {
            let held = actor
                .iter()
                .flat_map(|it| &it.chips)
                .map(|chip| format!("-{}", Id::new(&chip.name)));
            held.chain(keys::<Condition>().iter().map(|name| format!("+{name}"))).collect()
        }
        choices if choices.contains('|') => choices.split('|').map(str::to_owned).collect(),
        _ => Vec::new(),
    };
    if place.is_empty() || place.starts_with('[') {
        let option = |option: &str| match context.exactly(option) {
            Some(_) if !option.ends_with('=') => format!("--{option}"),
            _ => option.to_owned(),
        };
        words.extend(verb.options.split_whitespace().map(option));
    }
    words
}

/// An option with each value that it could take.
fn values(verb: &Verb, key: &str, context: &Context<'_>) -> Vec<String> {
    let values = match key {
        "after" | "before" => [names(verb, context), mobs(context)].concat(),
        "side" => keys::<Side>(),
        _ => Vec::new(),
    };
    values.into_iter().map(|value| format!("{key}={value}")).collect()
}

fn names(verb: &Verb, context: &Context<'_>) -> Vec<String> {
    context.seen().map(|it| word_for(it, verb)).collect()
}

/// The plural of each kind of creature of which several stand.
fn mobs(context: &Context<'_>) -> Vec<String> {
    let standing = context.seen().filter(|it| it.character().is_none() && it.life.is_up());
    let mut kinds: Vec<&str> = standing.map(Combatant::kind_name).collect();
    kinds.sort_unstable();
    let several = kinds.chunk_by(|a, b| a == b).filter(|alike| alike.len() > 1);
    several.map(|alike| Id::new(&plural(alike[0])).to_string()).collect()
}

fn keys<T: Word>() -> Vec<String> {
    T::ALL.iter().map(|word| word.key().to_owned()).collect()
}

fn entries(shelves: Shelves<'_>, kind: Kind) -> Vec<String> {
    shelves.entries(kind).map(|entry| entry.id().to_string()).collect()
}
