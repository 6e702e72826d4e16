//! A text that offers a choice of damage types or conditions is read once for each.

use rollwright_rules::content::Action;
use rollwright_rules::words::Id;

use super::{only_notes, when_chosen};
use crate::import::pattern::{capture, pattern};
use crate::import::prose::sentence::Sentence;

pub(super) fn read(sentences: &[Sentence], reader: impl Fn(&[Sentence]) -> Action) -> Action {
    let offer = pattern!(
        r"(?:choose|of your choice:|you choose:) (<type>(?:,? (?:or )?<type>)+)|(<type>(?:,? (?:or )?<type>)+) damage \(your choice\)"
        r"|(<condition> or <condition>)(?: condition)? \(your choice\)"
    );
    let Some(list) = sentences.iter().find_map(|it| capture(offer, &it.lower)) else {
        return reader(sentences);
    };
    let options: Vec<_> =
        list.split([',', ' ']).filter(|it| !["", "or"].contains(it)).take(13).collect();
    let mut each = options.iter().map(|option| {
        let chosen: Vec<_> =
            sentences.iter().map(|it| it.reading(&choose(&it.lower, list, option))).collect();
        (option, reader(&chosen))
    });
    let Some((first, mut action)) = each.next().filter(|(_, it)| !only_notes(&it.steps)) else {
        return reader(sentences);
    };
    let others: Vec<_> = each.collect();
    if others.iter().all(|(_, other)| other.steps == action.steps) {
        return reader(sentences);
    }
    action.steps = vec![when_chosen(first, std::mem::take(&mut action.steps))];
    action.steps.extend(others.into_iter().map(|(option, it)| when_chosen(option, it.steps)));
    action.choices = options.into_iter().map(Id::new).collect();
    action
}

/// The sentence as it would be with one option and no choice.
fn choose(lower: &str, list: &str, option: &str) -> String {
    let blank = pattern!(
        r"(?:one damage type of your choice|damage of a type you choose): @|damage of (?:the chosen type|that type|the type you ch\w+)|@ damage \(your choice\)"
    );
    let asked =
        pattern!(r"(?:, and )?choose @(?: damage)?(?: for the [a-z ]*)?(?:,? and then |,? then )?");
    let lower = lower.replace(list, "@");
    let lower = blank.replace_all(&lower, format!("{option} damage"));
    asked.replace(&lower, "").replace(" (your choice)", "").replace('@', option)
}
