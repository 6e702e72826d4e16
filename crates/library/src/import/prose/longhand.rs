//! Other ways to say a thing, put into the one wording that the readers know.

use std::sync::{LazyLock, OnceLock};

use regex::{Regex, RegexSet};

use crate::import::pattern::{compile, expanded};

/// Patterns, each with what it stands for. They are applied in their order.
type Wordings = &'static [(&'static str, &'static str)];

/// The short forms and the lost letters of some of Open5e's books.
const SHORT: Wordings = &[
    (r"\b(can|doesn|isn|aren)(?:'s)?t\b", "$1't"),
    (r"\bvs\.? ", "against "),
    (r"(\d) mins?\b", "$1 minutes"),
    (r"(\d) hrs?\b", "$1 hours"),
    (r"\bhp\b", "hit points"),
    (r"\bhit points max(?:imum)?\b", "hit point maximum"),
    (r"(\d)'", "$1 ft"),
    (r"\bmed or\b", "medium or"),
    (r"\bby (\d+)\+,?", "by $1 or more,"),
    (r"(<ability>)\. sav", "$1 sav"),
    (r"\b(until|at) (start|end) of\b", "$1 the $2 of"),
    (
        r"(^|\band |\bif |[,:] )(target|creature)(:| is | must | takes | can | fails )",
        "${1}the $2$3",
    ),
    (
        r"^(if the target is an? (?:<size> or smaller )?creature|until this grapple ends):? (it|the|target) ",
        "$1, $2 ",
    ),
    (r"\b(<condition>) (\d+ (?:round|minute|hour))", "$1 for $2"),
    (r"\bre-?save\b", "repeat the save"),
    (
        r"turns,? success ends (?:the )?effect(?: on itself)?$",
        "turns, ending the effect on a success",
    ),
    (r" if made$", " on a success"),
];

/// The ways to call for a saving throw.
const SAVES: Wordings = &[
    (r"^(if [^,:]*): (dc \d+ <ability> <save>)", "$1, it must make a $2"),
    (r"(?::| must) (dc \d+ <ability> <save>)", " must make a $1"),
    (
        r"^(.*?) (takes? .*half[a-z ]*?) (?:with|on|if (?:it|they) (?:makes?|succeeds? on)) an? (?:successful )?(dc \d+ <ability> <save>)\)?$",
        "$1 must make a $3, $2 on a success",
    ),
    (
        r"^(.*?) (takes? <damage>) on a failed (dc \d+ <ability> <save>)(.*)",
        "$1 must make a $3, $2 on a failed save$4",
    ),
    (
        r"^(.*?) (takes? <damage>) unless (?:it|they) (?:succeeds?(?: on)?|makes?) an? (dc \d+ <ability> <save>)$",
        "$1 must make a $3 or $2",
    ),
    (
        r"[,;] (?:a successful (dc \d+ <ability>) <save> halves th\w+ damage|<victim> that (?:succeeds on|makes) a (?:successful )?(dc \d+ <ability>) <save> takes (?:only )?half(?: as much| the)? damage)$",
        " ($1$2 half)",
    ),
    (r"(<save>) to avoid (?:being|becoming) ", "$1 or be "),
    (r"(<save>) to avoid taking ", "$1 or take "),
    (r"[,;.]? \(?(dc \d+ <ability>)(?: <save>)? for half(?: damage)?\)?$", " ($1 half)"),
    (
        r"(?:^also|,? (?:\+|and|plus)) (<damage>) \((dc \d+ <ability>) half(?: damage)?\)$",
        ", and the target must make a $2 save, taking $1, or half on a success",
    ),
    (
        r"^([^(]*?)(?::| takes?) (<damage>[^()]*) \((dc \d+ <ability>) half(?: damage)?(?:,? (?:and )?(?:not|isn't|is able|negates?|no) [^)]*)?\)$",
        "$1 must make a $3 save, taking $2, or half on a success",
    ),
    (
        r"(damage|<type>),? and (?:(?:the )?target )?(?:is |becomes )?((?:knocked )?<condition>[^()]*) \((dc \d+ <ability>) negates (?:the )?(?:<condition>|condition)\)$",
        "$1, and the target must make a $3 save or be $2",
    ),
    (
        r"(\) (?:bludgeoning|piercing|slashing) damage),? and (?:(?:the )?target )?(?:is |becomes )?((?:knocked )?<condition>[^()]*) \((dc \d+ <ability>) negates\)$",
        "$1, and the target must make a $3 save or be $2",
    ),
    (
        r"^([^(]*?)(?::| takes?) (<damage>[^()]*) \((dc \d+ <ability>) negates\)$",
        "$1 must make a $3 save or take $2",
    ),
    (
        r"^([^(]*?)(?::| is| are| becomes?) ((?:knocked |pushed |pulled |<condition>)[^()]*) \((dc \d+ <ability>) negates[a-z ]*\)$",
        "$1 must make a $3 save or be $2",
    ),
    (r"^, and the target must", "the target must"),
    (
        r"^(?:for the duration, )?(<victim>) makes an? (<ability>) <save> at the end of each of its turns, ending",
        "$1 makes another $2 save at the end of each of its turns, ending",
    ),
    (
        r"(?:you can |you )?\b(?:forc|caus)(?:e|es|ing) ([^,]*?) to (make|succeed on) (an? (?:dc \d+ )?<ability> <save>)",
        "$1 must $2 $3",
    ),
];

/// What spells and items say in several ways.
const MAGIC: Wordings = &[
    (
        r"^at the (start|end) of each of (<whose>) turns( until the spell ends)?, (<victim>) takes (<damage>)$",
        "$4 takes $5 at the $1 of each of $2 turns$3",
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
    (r"^a hit deals (<damage>)", "on a hit, it takes $1"),
    (
        r"^(th(?:is|e) (?:magic )?\w+) deals (an extra [\w +]*? damage) (?:to any creature it hits|on a hit)$",
        "when you hit with $1, the target takes $2",
    ),
    (
        r"you deal an extra (<damage>|\d+d\d+ damage) to the target whenever you hit it with an? (weapon )?attack(?: roll)?$",
        "the target takes $1 more from your ${2}attacks",
    ),
];

/// A list, compiled. Most sentences match none of it, which one search tells.
struct Rewriter {
    any: RegexSet,
    each: Vec<OnceLock<Regex>>,
    wordings: Wordings,
}

impl Rewriter {
    fn new(wordings: Wordings) -> Self {
        let any = RegexSet::new(wordings.iter().map(|(pattern, _)| expanded(pattern)));
        let each = wordings.iter().map(|_| OnceLock::new()).collect();
        Self { any: any.expect("the patterns are part of the program"), each, wordings }
    }

    fn apply(&self, mut text: String) -> String {
        let mut next = 0;
        while let Some(at) = self.any.matches(&text).iter().find(|at| *at >= next) {
            let (pattern, meaning) = self.wordings[at];
            text = self.each[at]
                .get_or_init(|| compile(pattern))
                .replace_all(&text, meaning)
                .into_owned();
            next = at + 1;
        }
        text
    }
}

pub(super) fn longhand(lower: &str) -> String {
    static ALL: LazyLock<[Rewriter; 3]> =
        LazyLock::new(|| [SHORT, SAVES, MAGIC].map(Rewriter::new));
    ALL.iter().fold(lower.to_owned(), |text, rewriter| rewriter.apply(text))
}
