//! `The dragon makes three attacks: one with its bite and two with its claws.`

use rollwright_rules::content::Routine;
use rollwright_rules::words::{Id, Name};

use super::sentence::sentences;
use crate::import::pattern::{capture, count, pattern};

/// How many attacks, and the actions that can fill them.
type Part = (u8, Vec<Id>);

/// The routines that the text offers, and whether they say all that it does.
pub(in crate::import) fn read(
    text: &str,
    actions: &[Name],
    attacks: &[Name],
) -> (Vec<Routine>, bool) {
    let mut routines: Vec<Vec<Part>> = Vec::new();
    let mut whole = true;
    for sentence in sentences(text) {
        let text = pattern!(",? if (?:it is |it's )?available,?").replace_all(&sentence.lower, "");
        let text = &*text;
        let is_known = is_known_in(text, actions);
        let is_another = pattern!(r"^(?:or|alternatively|in \w+ form)\b").is_match(text);
        whole &= is_known;
        // What is half understood adds nothing to a routine. Whether an "if" holds is the GM's to
        // say, so what it allows is allowed.
        let allowed =
            capture(pattern!("^if [^,]*, (.*)"), text).is_some_and(|it| is_known_in(it, actions));
        if !(is_known || allowed || is_another || routines.is_empty()) {
            continue;
        }
        if let Some(swapped) = swap(text, actions, &mut routines) {
            whole &= swapped;
            continue;
        }
        let offered = alternatives(text, actions, attacks);
        whole &= !offered.is_empty();
        if routines.is_empty() || is_another {
            routines.extend(offered);
        } else if !offered.is_empty() {
            let joined = |first: &Vec<Part>| {
                offered
                    .iter()
                    .map(|then| [first.clone(), then.clone()].concat())
                    .collect::<Vec<_>>()
            };
            routines = routines.iter().flat_map(joined).collect();
        }
        routines.truncate(8);
    }
    let spell = |parts: &Vec<Part>| {
        let part = |(count, names): &Part| {
            format!("{count} {}", names.iter().map(Id::as_str).collect::<Vec<_>>().join(" or "))
        };
        parts.iter().map(part).collect::<Vec<_>>().join(", ").parse().ok()
    };
    let mut read: Vec<Routine> = routines.iter().filter_map(spell).collect();
    whole &= !read.is_empty() && read.len() == routines.len();
    read.dedup();
    (read, whole)
}

/// Whether a sentence has only its subject, the names of actions, and words that count or swap them.
fn is_known_in(text: &str, actions: &[Name]) -> bool {
    let subject =
        pattern!(r"(^|, )(?:the )?(?:[a-z'-]+ ){1,3}?(can|makes|uses|attacks|then|also)\b");
    let counts = pattern!(
        r"^(?:<count>|once|twice|times|an?|any|each|either|both|all|the|its?|his|her|their|s?he|they|them|th[oe]se|which|only|other|another|more|can|may|be|also|then|and|or"
        r"|of|with|in|to|first|makes?|making|uses?|using|attacks?|actions?|melee|ranged|weapons?|combination|alternatively|place|instead|replaces?)$"
    );
    let stem = |word: &str| word.trim_end_matches(['s', 'e']).to_owned();
    let names: Vec<String> = actions
        .iter()
        .flat_map(|it| Id::new(it).as_str().split('-').map(stem).collect::<Vec<_>>())
        .collect();
    let plain = Id::new(&subject.replace_all(text, "$1$2"));
    !pattern!(r"\b(?:if|when|while|unless)\b").is_match(text)
        && plain
            .as_str()
            .split('-')
            .all(|word| counts.is_match(word) || names.contains(&stem(word)))
}

/// The actions that the text names, in the singular or the plural, in the order of the stat block.
pub(super) fn mentions(text: &str, actions: &[Name]) -> Vec<Id> {
    let stem = |text: &str| {
        // A text leaves the bonus off a magic weapon's name.
        let id = Id::new(&pattern!(r"\+\d").replace_all(text, ""));
        let words: Vec<_> =
            id.as_str().split('-').map(|word| word.trim_end_matches(['s', 'e'])).collect();
        format!("-{}-", words.join("-"))
    };
    let text = stem(text);
    let found: Vec<_> = actions
        .iter()
        .map(|name| (stem(name), name))
        .filter(|(stem, _)| stem != "-attack-" && text.contains(stem))
        .collect();
    // "Tail spikes" does not also name the tail.
    let stands_alone = |short: &str| {
        !found.iter().any(|(long, _)| {
            long != short && long.contains(short) && !text.replace(long, "-").contains(short)
        })
    };
    found.iter().filter(|(stem, _)| stands_alone(stem)).map(|(_, name)| Id::new(name)).collect()
}

fn alternatives(text: &str, actions: &[Name], attacks: &[Name]) -> Vec<Vec<Part>> {
    let only_one = pattern!(r"makes (<count>) attacks, only one of which can be (.*)");
    if let Some(found) = only_one.captures(text) {
        let limited = mentions(&found[2], actions);
        let others: Vec<Id> =
            attacks.iter().map(|it| Id::new(it)).filter(|it| !limited.contains(it)).collect();
        let rest = count(&found[1]).unwrap_or(1).saturating_sub(1);
        let parts = [(1, vec![Id::new("any")]), (rest, others)];
        return vec![
            parts.into_iter().filter(|(times, names)| *times > 0 && !names.is_empty()).collect(),
        ];
    }
    // The total before a colon only sums up what follows it.
    let total = pattern!(r"(?:either )?<count> (?:\w+ )?attacks ?(?::|--|—)");
    let text = total
        .replace_all(text, " ")
        .replace(", either", " either")
        .replace("--", " ")
        .replace('—', " ");
    let text = pattern!(r"^(?:if|when|while|in)\b[^,]*,|, if it can,").replace_all(&text, " ");
    let text = pattern!(r"\bor ((?:it )?(?:makes?|uses?|<count>)\b)").replace_all(&text, "|$1");
    let routine = |text: &str| -> Vec<Part> {
        pattern!(r",|\band\b|\bthen\b")
            .split(text)
            .filter_map(|clause| part(clause, actions))
            .collect()
    };
    text.split('|').take(8).map(routine).filter(|parts| !parts.is_empty()).collect()
}

fn part(clause: &str, actions: &[Name]) -> Option<Part> {
    // The creature's own name may hold that of an attack.
    let clause = pattern!(r"^.*?\b(?:makes?|uses?)\b")
        .find(clause)
        .map_or(clause, |verb| &clause[verb.end()..]);
    let times = capture(pattern!(r"\b(<count>|once|twice)\b"), clause).and_then(count);
    let mut names = mentions(clause, actions);
    if names.is_empty()
        && times.is_some()
        && pattern!(r"\battacks?\b|\bwith (?:its|his|her)\b").is_match(clause)
    {
        let kind = capture(pattern!(r"<count> (melee|ranged) (?:weapon )?attack"), clause);
        names.push(Id::new(kind.unwrap_or("any")));
    }
    (!names.is_empty()).then_some((times.unwrap_or(1), names))
}

/// "It can use its Life Drain in place of one longsword attack." Gives `None` for a sentence of
/// another kind, and otherwise whether the swap was understood.
fn swap(text: &str, actions: &[Name], routines: &mut Vec<Vec<Part>>) -> Option<bool> {
    let in_place = pattern!("^(.*) (?:in place|instead) of (.*)$")
        .captures(text)
        .map(|it| (it.get(1), it.get(2)));
    let replace =
        || pattern!("replace (.*?) ?with (.*)$").captures(text).map(|it| (it.get(2), it.get(1)));
    let fronted = || {
        pattern!("^(?:in place|instead) of ([^,]*), (.*)$")
            .captures(text)
            .map(|it| (it.get(2), it.get(1)))
    };
    let (new, old) = in_place.or_else(fronted).or_else(replace)?;
    let (offered, old) = (new?.as_str().rsplit(" can ").next()?, old?.as_str());
    let new = mentions(offered, actions);
    if routines.is_empty() {
        let first = text.split(',').next().and_then(|clause| part(clause, actions));
        routines.extend(first.map(|part| vec![part]));
    }
    let replaced = mentions(old, actions);
    let taken = capture(pattern!(r"\b(<count>)\b"), old).and_then(count).unwrap_or(1);
    let given = capture(pattern!(r"\b(<count>|twice)\b"), offered).and_then(count).unwrap_or(1);
    let every = old.is_empty() || pattern!(r"\b(?:any|each)\b").is_match(old);
    // "Both claw attacks" and "its claws" are all that the routine has of them.
    let is_all = !every
        && pattern!(r"\b(?:both|all|attacks)\b|s$").is_match(old)
        && !pattern!(r"\b(?:<count>|an?|either)\b").is_match(old);
    if is_all && replaced.is_empty() && pattern!("melee|ranged").is_match(old) {
        return Some(false);
    }
    let is_one_for_one = pattern!(r"\battacks\b").is_match(offered) && given == 1;
    let mut added = Vec::new();
    for routine in routines.iter_mut().filter(|_| !new.is_empty()) {
        if is_all {
            let (gone, mut kept): (Vec<Part>, Vec<Part>) =
                routine.iter().cloned().partition(|(_, names)| {
                    replaced.is_empty() || names.iter().any(|name| replaced.contains(name))
                });
            let times = gone.iter().map(|it| it.0).fold(0, u8::saturating_add);
            kept.push((if is_one_for_one { times } else { given }, new.clone()));
            added.extend((times > 0).then_some(kept));
            continue;
        }
        for at in 0..routine.len() {
            let (times, names) = &mut routine[at];
            if !replaced.is_empty() && !names.iter().any(|name| replaced.contains(name)) {
                continue;
            }
            if every {
                names.extend(new.iter().cloned());
            } else if *times >= taken {
                let mut swapped = routine.clone();
                swapped[at].0 -= taken;
                swapped.retain(|(times, _)| *times > 0);
                swapped.push((given, new.clone()));
                added.push(swapped);
            }
        }
    }
    let understood = !new.is_empty() && (every || !added.is_empty());
    routines.extend(added);
    routines.truncate(8);
    Some(understood)
}
