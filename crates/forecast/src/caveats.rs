//! What weakens a forecast, in sentences for the GM.

use std::collections::BTreeSet;
use std::sync::Arc;

use rollwright_rules::content::{Action, Cost, Due, Entry, Kind, Library, Rule, Shelves, Step};
use rollwright_rules::words::{Id, Name, Side};
use rollwright_rules::{Combatant, Move, Table};

use crate::playbook::{PANEL, Playbooks, gone_by};
use crate::stand_ins::is_unarmed;

/// The most names in one sentence.
const MOST_NAMED: usize = 8;

/// Every caveat but the one on stand-ins, who are already seated at this table.
pub(crate) fn caveats(library: &Library, table: &Table, playbooks: &Playbooks) -> Vec<String> {
    let shelves = table.shelves(library);
    let sentence = |opening: &str, find: &dyn Fn(&Combatant) -> Vec<String>| {
        let living = table.combatants().iter().filter(|it| !it.life.is_dead());
        let mut seen = BTreeSet::new();
        let found: Vec<_> = living.flat_map(find).filter(|it| seen.insert(it.clone())).collect();
        (!found.is_empty()).then(|| format!("{opening}: {}.", listed(&found)))
    };
    let named_if = |it: &Combatant, holds: bool| Vec::from_iter(holds.then(|| it.name.to_string()));
    let plays = |it: &Combatant| {
        playbooks.kind_of(it.id).into_iter().flat_map(|kind| &playbooks.books[kind].plays)
    };
    let all = [
        sentence("These can only punch, since the library has no stand-in for them", &|it| {
            named_if(it, is_unarmed(shelves, it))
        }),
        sentence("These have no class, and fight with only what their sheets list", &|it| {
            named_if(it, it.character().is_some_and(|sheet| sheet.classes.is_empty()))
        }),
        sentence("These have spell slots, but their sheets list no spell", &|it| {
            let is_blank = it.character().is_some_and(|sheet| sheet.spells.is_empty());
            named_if(it, is_blank && it.open_slots(1).next().is_some())
        }),
        sentence("These cannot harm a foe with what they have, unless a spell changes that", &|it| {
            let is_proof = |foe: &&Combatant| {
                let kind = playbooks.kind_of(foe.id).filter(|_| foe.side != it.side && foe.life.is_up());
                kind.is_some_and(|kind| plays(it).all(|play| play.worth[kind].damage == 0.0))
            };
            let is_armed = it.character().is_some() && plays(it).any(|play| play.is_plain_attack());
            let foes = table.combatants().iter().filter(|_| is_armed).filter(is_proof);
            foes.map(|foe| format!("{} ({})", it.name, kind_name(foe))).collect()
        }),
        sentence("These have rules that are only reminders for the GM, and those are not played", &|it| {
            let entry = it.stat_block().map(|block| Entry::Creature(Arc::clone(block)));
            let reminds = |entry: &Entry| !shelves.for_edition(it.edition()).notes(entry).is_empty();
            Vec::from_iter(entry.filter(reminds).map(|_| kind_name(it).to_string()))
        }),
        sentence("These may do more harm than shown, since their victims never change sides", &|it| {
            let own = plays(it).filter(|play| it.side == Side::Foes && play.shape.sways());
            own.map(|play| owned(it, &play.name)).collect()
        }),
        sentence("These count as out of the fight, since nothing is set to end their state", &|it| {
            Vec::from_iter(gone_by(table, it).map(|chip| format!("{} ({})", it.name, chip.name)))
        }),
        sentence("The table has no rules for these, so they are not played", &|it| {
            unknown_to_the_table(shelves, it).iter().map(|name| owned(it, name)).collect()
        }),
        sentence("These lairs do nothing, since no stat block gives their actions", &|it| {
            let acts = |it: &Move| it.cost == Cost::Lair && !is_left_to_gm(it.action());
            let is_idle = it.granted_moves().any(|it| it.cost == Cost::Lair)
                && !it.granted_moves().chain(it.profile().moves.iter().cloned()).any(|it| acts(&it));
            named_if(it, it.follows(Rule::InLair) && is_idle)
        }),
        sentence("Nobody takes the other option against these, so a careful side may do better", &|it| {
            let has_options = |it: &&Move| {
                it.action().due == Some(Due::OtherTurn) && it.action().choices.len() > 1
            };
            let describe = |zone: &Move| {
                let other = zone.action().choices[1].title().to_lowercase();
                format!("{} (\"{other}\")", owned(it, &zone.name))
            };
            it.profile().moves.iter().filter(has_options).map(describe).collect()
        }),
        sentence("These summon at once, whatever wait or limit their text leaves to the GM", &|it| {
            let hasty = plays(it).filter(|play| play.summons.is_some() && play.shape.has_note);
            hasty.filter(|play| play.spell.is_none()).map(|play| owned(it, &play.name)).collect()
        }),
        playbooks.is_sampled.then(|| {
            format!(
                "Both sides have over {PANEL} kinds of combatant, so they pick their attacks by how \
                 those do against foes of about the same hit points."
            )
        }),
    ];
    all.into_iter().flatten().collect()
}

/// Spells, features and actions that are no more than a name or a note. A built-in creature that
/// has any is named for its reminders.
fn unknown_to_the_table(shelves: Shelves<'_>, it: &Combatant) -> Vec<Name> {
    let shelves = shelves.for_edition(it.edition());
    if let Some(sheet) = it.character() {
        let unknown = |(kind, id): (Kind, &Id)| match shelves.entry(kind, id) {
            Some(entry) => Entry::is_only_named(entry)
                .then(|| entry.name().clone())
                .filter(|_| shelves.is_homebrew(kind, id)),
            None => Some(id.title()),
        };
        return sheet.references().filter_map(unknown).collect();
    }
    let Some(block) = it.stat_block() else { return Vec::new() };
    let is_built_in = |action: &Action| {
        let printed = shelves.built_in(Kind::Creature, &Id::new(&block.name));
        matches!(printed, Some(Entry::Creature(printed)) if printed.actions.contains(action))
    };
    let actions = block.actions.iter().filter(|it| is_left_to_gm(it) && !is_built_in(it));
    actions.map(|action| action.name.clone()).collect()
}

fn is_left_to_gm(action: &Action) -> bool {
    action.steps.iter().all(|step| matches!(step.what, Step::Note(_)))
}

/// `Medusa's Petrifying Gaze`, which like creatures share.
fn owned(it: &Combatant, what: &Name) -> String {
    format!("{}'s {what}", kind_name(it))
}

fn kind_name(it: &Combatant) -> &Name {
    it.stat_block().map_or(&it.name, |block| &block.name)
}

/// `a, b and c`, or the first few and how many more.
pub(crate) fn listed(all: &[String]) -> String {
    match all {
        _ if all.len() > MOST_NAMED + 1 => {
            format!("{} and {} more", all[..MOST_NAMED].join(", "), all.len() - MOST_NAMED)
        }
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => all.concat(),
    }
}
