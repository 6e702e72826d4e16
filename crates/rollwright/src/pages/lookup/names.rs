//! The names that open a card where the log, a stat block or a chip has them, and what each means there.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use axum::Json;
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;
use maud::{Markup, html};
use rollwright_library::rule_text;
use rollwright_rules::content::{Creature, Entry, Kind, Shelves};
use rollwright_rules::words::Id;
use rollwright_rules::{Chip, Combatant, Sheet};
use rollwright_script::describe;
use serde_json::{Value, json};

use super::topic::{Topic, is_open, topics};
use super::{choices, every_edition};
use crate::pages::fields::{Fields, field};
use crate::pages::{Visit, stat_block};

const MARKED: [Kind; 4] = [Kind::Condition, Kind::Spell, Kind::Feature, Kind::Item];

/// What a chip can be named for.
const OF_CHIPS: [Kind; 3] = [Kind::Condition, Kind::Spell, Kind::Feature];

/// Words of the log and of stat blocks that say what kind of name comes next.
#[rustfmt::skip]
const CUES: [(&[&str], &[Kind]); 4] = [
    (
        &["cast", "casts", "spell", "spells", "spellcasting", "cantrips", "slot", "slots", "concentrates",
            "concentrating", "learns", "forgets"],
        &[Kind::Spell],
    ),
    (&["equips", "puts", "×", "attuned", "drinks", "attacks", "masters", "armor", "ac", "gear"], &[Kind::Item]),
    (&["uses", "takes", "mastery"], &[Kind::Feature, Kind::Spell]),
    (&["gains"], &OF_CHIPS),
];

/// Labels in a stat block after which a name is a sense or a property of a weapon, and no spell.
const RULES: [(&str, &str); 2] =
    [("senses", "Light and Vision"), ("properties", "Weapon Properties")];

/// Where the library's names are. It changes when they do, so a browser can keep them.
pub(super) fn address(visit: &Visit) -> String {
    let mut stamp = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), visit.table().edition()).hash(&mut stamp);
    for entry in visit.table().homebrew().entries() {
        (entry.name(), is_open(visit, entry)).hash(&mut stamp);
        let features = match entry {
            Entry::Class(it) => &it.features,
            Entry::Subclass(it) => &it.features,
            Entry::Race(it) => &it.features,
            _ => continue,
        };
        features.iter().for_each(|it| it.name.hash(&mut stamp));
    }
    visit.url("/lookup/names", &[("stamp", &format!("{:x}", stamp.finish()))])
}

/// A name that is `plain` opens nothing, and nor does a shorter one inside it. No rule's text is read for this.
pub(super) async fn of_library(visit: Visit) -> impl IntoResponse {
    let all = topics(&visit, visit.shelves(), &MARKED);
    let cards: BTreeSet<_> = all.iter().map(|topic| topic.names().name).collect();
    let traits = visit.shelves().entries(Kind::Feature).map(|it| it.name().as_str());
    let plain: Vec<_> = traits.filter(|name| !cards.contains(name)).collect();
    ([(CACHE_CONTROL, "private, max-age=86400")], Json(json!({ "cards": cards, "plain": plain })))
}

/// The same for the table: its chips, the spells and things of another edition, and its combatants.
pub(super) fn at_table(visit: &Visit) -> Value {
    let mut cards: BTreeSet<_> = chips(visit).map(|(_, chip)| chip.name.as_str()).collect();
    for it in
        visit.combatants().filter(|it| visit.knows(it) && it.edition() != visit.table().edition())
    {
        cards.extend(it.profile().spells.iter().map(|known| known.spell.name.as_str()));
        cards.extend(it.inventory.stacks.iter().map(|stack| stack.name.as_str()));
    }
    let plain: BTreeSet<_> = visit.combatants().map(Combatant::kind_name).collect();
    json!({ "cards": cards, "plain": plain })
}

/// The chips whose rules the seat knows, with their holders.
fn chips(visit: &Visit) -> impl Iterator<Item = (&Combatant, &Chip)> {
    let all = visit.combatants().flat_map(|it| it.chips.iter().map(move |chip| (it, chip)));
    all.filter(|(_, chip)| visit.view.viewer.knows_chip(visit.table(), chip))
}

/// The card of a name that was tapped. If its place does not settle which of several it means, all are shown.
pub(super) fn cards(visit: &Visit, name: &str, query: &Fields) -> Markup {
    let held = chips(visit).find(|(_, chip)| chip.name == name);
    let origin =
        held.and_then(|(_, chip)| meanings(visit, &chip.origin, &[Kind::Spell, Kind::Feature]));
    let Some((shelves, mut found)) = meanings(visit, name, &MARKED).or(origin) else {
        return html! {
            @if let Some((holder, chip)) = held {
                div.topic { h2 { (chip.name) } @for line in describe::effect(&chip.effect, visit.shelves_of(holder)) { p { (line) } } }
            } @else {
                p.muted role="status" { "There is no card for that" @if !visit.is_gm() { ": ask the GM" } "." }
            }
        };
    };
    if let Some(block) = doer(visit, name, field(query, "before")) {
        return html! { div.topic tabindex="0" role="region" aria-label=(name) { (stat_block::of_creature(visit.shelves(), block)) } };
    }
    let is_meant = narrow(&mut found, shelves, query);
    let open = field(query, "open").parse::<usize>().ok();
    let is_shown = |place: usize| open.map_or(is_meant[place], |open| open == place);
    html! {
        @if found.len() > 1 { (choices(&found, true, is_shown)) }
        div.topic tabindex="0" role="region" aria-label=(name) {
            @for (_, topic) in found.iter().enumerate().filter(|(place, _)| is_shown(*place)) {
                div.meaning { (topic.card(visit, shelves)) }
            }
        }
    }
}

/// The creature that a line is about, if the name is of an action of its own: a spider's Web is not
/// the spell, and an ogre's Greatclub is not the shop's.
fn doer<'a>(visit: &'a Visit, name: &str, before: &str) -> Option<&'a Creature> {
    let opens_line = |it: &&Combatant| {
        let rest = before.strip_prefix(it.name.as_str());
        rest.is_some_and(|rest| rest.starts_with(" uses ") || rest.starts_with(" attacks "))
    };
    let Sheet::Creature(block) =
        &visit.combatants().filter(|it| visit.knows(it)).find(opens_line)?.sheet
    else {
        return None;
    };
    block.actions.iter().any(|it| it.name == name).then_some(block)
}

/// Whatever has exactly this name, in the campaign's edition or else in another.
fn meanings<'a>(
    visit: &'a Visit,
    name: &str,
    kinds: &[Kind],
) -> Option<(Shelves<'a>, Vec<Topic<'a>>)> {
    let id = Id::new(name);
    let is_known = || visit.is_gm() || chips(visit).any(|(_, chip)| chip.name == name);
    every_edition(visit).find_map(|shelves| {
        let mut found = topics(visit, shelves, kinds);
        found.retain(|topic| id.is_of(topic.names().name));
        found.retain(|it| !matches!(it, Topic::Entry(it) if rule_text::is_private_chip(it, shelves) && !is_known()));
        (!found.is_empty()).then_some((shelves, found))
    })
}

/// Which of a name's meanings its place allows, by the words around it. A rule that it stands for is added.
fn narrow(found: &mut Vec<Topic<'_>>, shelves: Shelves<'_>, query: &Fields) -> Vec<bool> {
    let (before, after) = (field(query, "before").to_lowercase(), field(query, "after"));
    let words =
        || before.split(|it: char| !it.is_alphanumeric() && it != '×').filter(|it| !it.is_empty());
    let rule = RULES.iter().find(|(label, _)| words().next() == Some(label));
    if let Some(page) = rule.and_then(|(_, name)| {
        rule_text::pages(shelves.edition()).iter().find(|it| it.name == *name)
    }) {
        found.insert(0, Topic::Rule(page));
        return (0..found.len()).map(|place| place == 0).collect();
    }
    let cued = words().rev().find_map(|word| CUES.iter().find(|(cues, _)| cues.contains(&word)));
    let bonus = after
        .strip_prefix(" +")
        .and_then(|it| it.split(|it: char| !it.is_ascii_digit()).next()?.parse::<i32>().ok());
    let kinds = match cued {
        // A part of an AC is an item's if the item adds just that.
        _ if let Some(bonus) = bonus.filter(|_| words().any(|word| word == "ac")) => {
            let adds_it = |it: &Topic<'_>| matches!(it, Topic::Entry(Entry::Item(it)) if it.ac_bonus() == bonus);
            if found.iter().any(adds_it) { &[Kind::Item] } else { &OF_CHIPS[..] }
        }
        Some((_, kinds)) => *kinds,
        None if field(query, "in") == "chip" || after.starts_with(" ends ") => &OF_CHIPS,
        None => &[],
    };
    let fits = |topic: &Topic<'_>| {
        kinds.contains(&if let Topic::Entry(it) = topic { it.kind() } else { Kind::Feature })
    };
    found.iter().map(|topic| fits(topic) || !found.iter().any(fits)).collect()
}
