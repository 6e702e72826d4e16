//! An action with named options, such as a dragon's two breaths, becomes an action for each.

use rollwright_rules::content::{Creature, Effect, Pool, Recovery};
use rollwright_rules::words::Id;

use super::action_text::{ActionText, MOST};
use crate::import::pattern::{build, capture, count, pattern};
use crate::import::prose::{self, Heading, traits};

/// The options share the action's uses as a pool. An action that uses several is a Multiattack.
pub(super) fn split(texts: Vec<ActionText>, creature: &mut Creature) -> Vec<ActionText> {
    let mut split = Vec::new();
    let mut texts = texts.into_iter().peekable();
    while let Some(action) = texts.next() {
        let lower = action.text.to_lowercase().replace('\n', " ");
        let offer = pattern!(r"(<count>) of the following|as detailed below").captures(&lower);
        let Some(offer) = offer else {
            split.push(action);
            continue;
        };
        let (opening, mut options) = listed(&action);
        // In pasted text the options follow as passages, and share a word with the action's name.
        let stem = |word: &str| word.to_lowercase().trim_end_matches('s').to_owned();
        let is_option = |next: &ActionText| {
            let last = next.heading.name.rsplit(' ').next().map(stem);
            next.section == action.section
                && action.heading.name.split(' ').any(|word| Some(stem(word)) == last)
        };
        if options.is_empty() {
            options.extend(std::iter::from_fn(|| texts.next_if(is_option)));
        }
        if options.is_empty() {
            split.push(action);
            continue;
        }
        let Heading { name, uses, recovers, costs, .. } = action.heading;
        if let Some(times @ 2..) = offer.get(1).and_then(|times| count(times.as_str())) {
            let ids: Vec<_> =
                options.iter().map(|it| Id::new(&it.heading.name).to_string()).collect();
            creature.multiattack.extend(format!("{times} {}", ids.join(" or ")).parse());
        }
        let pool = (uses.is_some() || recovers != Recovery::default()).then(|| Id::new(&name));
        if pool.is_some() {
            let uses = uses.unwrap_or(1).into();
            let pools = vec![build!(Pool { name: name.clone(), uses, recovers })];
            let more = opening.split_once(". ").filter(|(_, more)| prose::has_rules(more));
            creature
                .traits
                .extend(more.map(|(_, more)| traits::noted(&format!("{name:.60} Notes"), more)));
            creature.traits.push(build!(Effect { name, summary: opening, pools }).into());
        } else {
            creature.traits.push(traits::noted(&name, &opening));
        }
        split.extend(options.into_iter().map(|it| ActionText {
            pool: pool.clone(),
            heading: Heading { costs, ..it.heading },
            ..it
        }));
    }
    split.truncate(MOST);
    split
}

/// The opening words of an action's text, and the options on the lines below them.
fn listed(action: &ActionText) -> (String, Vec<ActionText>) {
    let named = pattern!(r"^[-• ]*(?:\d+[.:] )?((?:[A-Za-z'-]+ ?){1,4})[.:] ");
    let (mut opening, mut options) = (Vec::new(), Vec::<ActionText>::new());
    for (at, line) in action.text.replace(['*', '_'], "").lines().take(MOST).enumerate() {
        let name = capture(named, line).filter(|_| at > 0);
        match (name.zip(named.find(line)), options.last_mut()) {
            (Some((name, found)), _) => options.push(ActionText {
                section: action.section,
                heading: Heading::read(name),
                text: line[found.end()..].to_owned(),
                pool: None,
            }),
            (None, Some(last)) => last.text = format!("{} {line}", last.text),
            (None, None) => opening.push(line.to_owned()),
        }
    }
    (opening.join(" ").trim().to_owned(), options)
}
