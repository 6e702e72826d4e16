//! The words that call for a saving throw, and those that say who must make it.

use rollwright_rules::content::{Clause, SaveStep, Traits, When};
use rollwright_rules::words::{CreatureType, Id};

use super::sentence::take;
use crate::import::pattern::{build, number, pattern, word, word_set};

/// The call for a saving throw in a sentence.
pub(super) struct SaveWording<'t> {
    pub before: &'t str,
    pub save: SaveStep,
    /// Whether the target may pick another ability than the one that is rolled.
    pub has_choice: bool,
    pub after: &'t str,
}

impl<'t> SaveWording<'t> {
    pub fn find(sentence: &'t str) -> Option<Self> {
        let call = pattern!(
            r"(?:(?:must|has to) (?:then |each )?(?:succeed|make|pass|roll)(?: on| at)?|makes?|fails) an? "
            r"(?:successful )?(?:dc ?(\d+) (<ability>)( or <ability>)? <save>|(<ability>) <save> \(?dc ?(\d+)\)?)"
            r"(?: \([^)]*\))?(?: against (?:this |being )?(?:magically )?\w+)?"
            r"|^(<ability>) saving throw: ?dc ?(\d+)|^dc ?(\d+) (<ability>) <save>"
        );
        let found = call.is_match(sentence).then(|| call.captures(sentence))??;
        let all = found.get(0)?;
        let group = |groups: [usize; 4]| {
            groups.into_iter().find_map(|at| found.get(at)).map(|it| it.as_str())
        };
        let dc: i32 = number(group([1, 5, 7, 8])?)?;
        let save = build!(SaveStep { ability: word(group([2, 4, 6, 9])?)?, dc: dc.into() });
        let before = sentence[..all.start()].trim().trim_end_matches(" that");
        let before = before.strip_prefix("if ").filter(|it| !it.contains(',')).unwrap_or(before);
        // "The kraken must succeed" is the creature's own save, and "can make" is an offer.
        let subject = before.rsplit(", ").next().unwrap_or_default().trim_start_matches("and ");
        let own = pattern!(r"^the \w+(?: \w+)?$").is_match(subject)
            && !pattern!("^<victim>$").is_match(subject);
        let after = sentence[all.end()..].trim_start_matches([',', ' ']);
        (!own && !before.ends_with(" can")).then_some(Self {
            before,
            save,
            has_choice: found.get(3).is_some(),
            after,
        })
    }
}

/// Takes `If the target is a Large or smaller creature other than an undead,` off the front.
pub(super) fn guard(rest: &mut &str) -> Option<When> {
    let like = pattern!(
        r"^if (?:the target|it) is (?:an? )?(?:(<size>) or smaller ?)?(creature|humanoid|prone)?"
        r"(?: other than ([a-z ]+)| that isn't ([a-z ]+))?,"
    );
    let found = take(rest, like)?;
    let group = |at| found.get(at).map_or("", |it| it.as_str());
    let spared = format!("{} {}", group(3), group(4));
    let is_kin =
        |it: &&str| !["a", "an", "or", "and"].contains(it) && word::<CreatureType>(it).is_none();
    let traits = build!(Traits {
        size_at_most: word(group(1)),
        types: word_set(group(2)),
        has: (group(2) == "prone").then(|| Id::new("prone")).into_iter().collect(),
        not_type: word_set(&spared),
        not_kin: spared.split_whitespace().filter(is_kin).map(Id::new).collect(),
    });
    Some(if traits == Traits::default() {
        When::default()
    } else {
        Clause::Other(Box::new(traits)).into()
    })
}
