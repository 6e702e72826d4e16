//! Other ways to say a thing, put into the one wording that the readers know.

use std::sync::LazyLock;

use regex::{Regex, RegexSet};

use crate::import::pattern::{compile, expanded};

/// Each pattern with what it stands for. They are applied in this order.
const WORDINGS: &[(&str, &str)] = &[
    (
        r"^at the (start|end) of each of (<whose>) turns( until the spell ends)?, (<victim>) takes (<damage>)$",
        "$4 takes $5 at the $1 of each of $2 turns$3",
    ),
    (
        r"^(?:for the duration, )?(<victim>) makes an? (<ability>) <save> at the end of each of its turns, ending",
        "$1 makes another $2 save at the end of each of its turns, ending",
    ),
    (
        r"(?:you can |you )?\b(?:forc|caus)(?:e|es|ing) ([^,]*?) to (make|succeed on) (an? (?:dc \d+ )?<ability> <save>)",
        "$1 must $2 $3",
    ),
    (r"(?:can|must) roll (?:a |1)(d\d+) and (add|subtract) the number rolled", "${2}s 1$1"),
    (
        r"^whenever a target that fails this <save> makes (.*)",
        "on a failed save, whenever a target makes $1",
    ),
    (
        r"whenever (?:a|the) target makes an attack roll or a saving throw before the spell ends, (?:the target|it) (?:must )?(add|subtract)s? (\d+d\d+) (to|from) the attack roll or <save>$",
        "the target ${1}s $2 $3 attack rolls and saving throws",
    ),
    (r", granting (?:it|them) (an? [-+]\d|resistance|advantage)", ", and it gains $1"),
    (
        r"(spell attack[^,]*?)(?:, dealing| for) (<damage>)(?: on a hit)?$",
        "$1. on a hit, it takes $2",
    ),
    (
        r"^(th(?:is|e) (?:magic )?\w+) deals (an extra [\w +]*? damage) (?:to any creature it hits|on a hit)$",
        "when you hit with $1, the target takes $2",
    ),
    (r"^a hit deals (<damage>)", "on a hit, it takes $1"),
    (
        r"you deal an extra (<damage>|\d+d\d+ damage) to the target whenever you hit it with an? (weapon )?attack(?: roll)?$",
        "the target takes $1 more from your ${2}attacks",
    ),
];

pub(super) fn longhand(lower: &str) -> String {
    static ANY: LazyLock<RegexSet> = LazyLock::new(|| {
        RegexSet::new(WORDINGS.iter().map(|(pattern, _)| expanded(pattern)))
            .expect("the patterns are part of the program")
    });
    static EACH: LazyLock<Vec<Regex>> =
        LazyLock::new(|| WORDINGS.iter().map(|(pattern, _)| compile(pattern)).collect());
    let mut text = lower.to_owned();
    if ANY.is_match(lower) {
        for (pattern, (_, meaning)) in EACH.iter().zip(WORDINGS) {
            text = pattern.replace_all(&text, *meaning).into_owned();
        }
    }
    text
}
