//! How often a feature or an item can be used: its uses, its rests and its charges.

use rollwright_rules::content::{Effect, Formula, Pool, Recovery};
use rollwright_rules::words::{Id, Name};

use super::noting;
use crate::import::pattern::{build, capture, count, number, pattern};
use crate::import::prose::amount;
use crate::import::prose::amount::worth;
use crate::import::prose::sentence::take;

#[derive(Clone, Default)]
pub(super) struct Limit {
    pub uses: Option<Formula>,
    pub recovers: Option<Recovery>,
    /// Whether each of several spells has these uses.
    pub is_each: bool,
}

impl Limit {
    /// What a sentence says, if it says nothing else.
    pub fn read(lower: &str) -> Option<Self> {
        let lower = pattern!(r"(?:(?:you )?(?:finish|complete)(?:ing)? an? (<rest>)|the next dawn|(?:daily|each day) at dawn)")
            .replace_all(lower, |found: &regex::Captures<'_>| if found[0].contains("short") { "@short" } else { "@long" });
        let thing = pattern!(
            r"(?:either|each|any|one) of these spells|(?:this|that|the) (?:special )?(?:[a-z]+'s )?[a-z]+(?: of the [a-z]+)?|your [a-z]+(?: weapon)?|\bit\b"
        );
        let manner = pattern!(" (?:in )?(?:this|that) way| with this [a-z]+");
        let is_each = pattern!("of these spells").is_match(&lower);
        let (head, sum) = lower.split_once(" equal to ").unwrap_or((&lower, ""));
        let (mut tail, plain) =
            (sum, |text: &str| thing.replace_all(&manner.replace_all(text, ""), "it").into_owned());
        let sum =
            if sum.is_empty() { None } else { Some(worth(&mut tail).filter(|it| !it.has_dice())?) };
        let text = format!("{}{}", plain(head), plain(tail));
        let recovery =
            |mark: &str| if mark == "short" { Recovery::ShortRest } else { Recovery::LongRest };

        let once = pattern!(
            r"^(?:(?:(?:once|after) (?:you(?:'ve| have)? (?:used?|cast|do|done) (?:it|so)|(?:it (?:is|has been) )?used), )?"
            r"(?:you can(?:'t|not) (?:use it|cast it|do so)|it can(?:'t|not) be used) again until @(\w+)"
            r"|(?:(?:once|after) you (?:use it|do so), )?you must (?:then )?@(\w+) (?:before you can|to) (?:use it|do so) again)$"
        );
        if let Some(rest) = capture(once, &text) {
            return Some(Self { uses: Some(1.into()), recovers: Some(recovery(rest)), is_each });
        }
        let mut rest = text.as_str();
        let mut limit = Self { is_each, ..Self::default() };
        let times = pattern!(
            r"^(?:you can (?:use it|do so|do it|cast it)|it can be used) (?:a number of times|(once|twice)|(<count>) times)(?: per (day|long rest|short rest))?"
        );
        if let Some(found) = take(&mut rest, times) {
            let times = found.get(1).or(found.get(2)).and_then(|it| count(it.as_str()));
            limit.uses = Some(times.map(|it| i32::from(it).into()).or(sum)?);
            limit.recovers = found.get(3).map(|it| recovery(&it.as_str()[..it.len().min(5)]));
        }
        let back = pattern!(
            r"^,? ?(?:and )?(?:you )?regain(?:ing)? (?:(one (?:of its )?expended uses? when @short, and you regain )?(?:all|any)(?: of)?(?: your| its)? expended uses"
            r"|it to do so) (?:when|after) @(\w+)$"
        );
        if let Some(found) = take(&mut rest, back) {
            limit.recovers =
                Some(found.get(1).map_or(recovery(&found[2]), |_| Recovery::OnePerShortRest));
        }
        (rest.is_empty() && !text.is_empty()).then_some(limit)
    }

    pub fn include(&mut self, more: Self) {
        self.uses = more.uses.or(self.uses.take());
        self.recovers = more.recovers.or(self.recovers);
        self.is_each |= more.is_each;
    }
}

/// Takes a sentence on how many charges an item has, or on how they come back.
pub(super) fn charges(lower: &str, pool: &mut Pool) -> Option<()> {
    let mut rest = lower;
    let mut read = pool.clone();
    take(&mut rest, pattern!("^(?:it|they|th(?:is|ese|e) [a-z]+) (?:also )?"))?;
    let whole = pattern!(
        r"^(?:[a-z]+ )?(?:has|have|holds|starts with) (<count>) charges(?: for the following properties)?(?:,? and (?:it |they )?)?"
    );
    if let Some(found) = take(&mut rest, whole) {
        read.uses = number::<i32>(&found[1]).or(count(&found[1]).map(i32::from))?.into();
    }
    let back = pattern!(
        r"^(?:[a-z]+ )?regains? (?:all(?: of)?(?: its)?|(<dice>|\d+)(?: of its)?) (?:expended )?charges? (?:(?:daily|each day|every day) at dawn|at dawn|each dawn|when you finish a long rest)$"
    );
    if let Some(found) = take(&mut rest, back) {
        read.recovers = Recovery::LongRest;
        read.regains = found.get(1).and_then(|it| amount(it.as_str())).unwrap_or_default();
    }
    rest.is_empty().then(|| *pool = read)
}

/// The uses that a file gives are those of the first thing that can be used.
pub(super) fn give_uses(effect: &mut Effect, name: &Name, uses: Formula, recovers: Recovery) {
    if effect.innate.iter().any(|it| it.uses > 0 || it.pool.is_some()) {
        return;
    }
    if effect.triggers.is_empty() && effect.actions.is_empty() && !effect.innate.is_empty() {
        effect.innate.iter_mut().for_each(|it| it.pool = Some(Id::new(name)));
        return effect.pools.push(build!(Pool { name: name.clone(), uses, recovers }));
    }
    if effect.triggers.is_empty() && effect.actions.is_empty() {
        effect.actions.push(noting(name.clone(), Vec::new()));
    }
    let mut all: Vec<_> = effect.triggers.iter_mut().chain(&mut effect.actions).collect();
    let at = all.iter().position(|it| it.is_limited()).unwrap_or(0);
    (all[at].uses, all[at].recovers) = (uses, recovers);
}
