//! The words that call for a saving throw, and those that say who must make it.

use rollwright_rules::content::{Clause, Formula, SaveStep, Traits, When};
use rollwright_rules::words::{CreatureType, Id};

use super::amount::worth;
use super::sentence::take;
use crate::import::pattern::{build, number, pattern, word, word_set};

/// The call for a saving throw in a sentence.
pub(super) struct SaveWording<'t> {
    pub before: &'t str,
    pub save: SaveStep,
    /// Whether something in brackets after it was not read.
    pub has_remark: bool,
    pub after: &'t str,
}

impl<'t> SaveWording<'t> {
    /// A call that gives its DC.
    pub fn find(sentence: &'t str) -> Option<Self> {
        Self::find_with(sentence, false)
    }

    /// With `has_dc`, whoever acts has a DC of its own, so the call need not give one.
    pub fn find_with(sentence: &'t str, has_dc: bool) -> Option<Self> {
        let call = pattern!(
            r"(?:(?:must|has to|have to) (?:then |each |also |immediately )?(?:succeed|make|pass|roll)(?: on| at| in)?|makes?|fails) (?:an? )?"
            r"(?:successful )?(?:dc ?(\d+) )?(<ability>)(?: or (?:an? )?(<ability>))? <save>s?\b"
            r"|^(<ability>) saving throw: ?dc ?(\d+)|^dc ?(\d+) (<ability>) <save>"
        );
        let found = call.is_match(sentence).then(|| call.captures(sentence))??;
        let all = found.get(0)?;
        let group =
            |groups: &[usize]| groups.iter().find_map(|at| found.get(*at)).map(|it| it.as_str());
        let mut after = sentence[all.end()..].trim_start();
        let dc = group(&[1, 5, 6])
            .and_then(number::<i32>)
            .map(Formula::from)
            .or_else(|| stated_dc(&mut after));
        let is_own = take(
            &mut after,
            pattern!(r"^\(?(?:against|using|with a dc equal to) your (?:\w+ )?spell save dc\)?"),
        )
        .is_some();
        let dc = dc.or((has_dc || is_own).then(Formula::default))?;
        take(&mut after, pattern!(r"^\((?:the )?(?:target's|creature's|its|their) choice\)"));
        let has_remark = take(&mut after, pattern!(r"^\([^)]*\)")).is_some();
        take(&mut after, pattern!(r"^against (?:this |the |being )?(?:magically )?\w+"));
        let (ability, or) = (word(group(&[2, 4, 7])?)?, group(&[3]).and_then(word));
        let before = sentence[..all.start()].trim().trim_end_matches(" that");
        let before = before.strip_prefix("if ").filter(|it| !it.contains(',')).unwrap_or(before);
        // "The kraken must succeed" is the creature's own save, and "can make" is an offer.
        let subject = before.rsplit(", ").next().unwrap_or_default().trim_start_matches("and ");
        let own = pattern!(r"^the \w+(?: \w+)?$").is_match(subject)
            && !pattern!("^(?:<victim>|the (?:targets|creatures|<being>))(?: then| also)?$")
                .is_match(subject);
        (!own && !pattern!(r"\b(?:can|may|to)$").is_match(before)).then(|| Self {
            before,
            save: build!(SaveStep { ability, or, dc }),
            has_remark,
            after: after.trim_start_matches([',', ' ']),
        })
    }
}

/// Takes `(DC 13)`, or `(DC 8 + your proficiency bonus + your Wisdom modifier)`.
fn stated_dc(rest: &mut &str) -> Option<Formula> {
    let mut after = *rest;
    take(
        &mut after,
        pattern!(r"^(?:\(|, )?(?:with a |against a )?(?:save )?dc ?(?:=|equals?(?: to)?|of)?"),
    )?;
    let dc = dc_sum(&mut after)?;
    *rest = after.trim_start_matches([')', ' ']);
    Some(dc)
}

/// Takes the sum of a DC, whose last term the newer books join with a bare "and".
pub(super) fn dc_sum(rest: &mut &str) -> Option<Formula> {
    let sum = worth(rest).filter(|it| !it.has_dice())?;
    let last = take(rest, pattern!("^(?:and|plus) (?:your )?proficiency bonus"));
    last.map_or(Some(sum.clone()), |_| format!("{sum} + prof").parse().ok())
}

/// Takes `If the target is a Large or smaller creature other than an undead,` off the front.
pub(super) fn guard(rest: &mut &str) -> Option<When> {
    let like = pattern!(
        r"^if (?:the target|it) is (?:an? )?(?:(<size>) or smaller ?)?(creature|prone|<being>(?: or (?:an? )?<being>)?)?"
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
