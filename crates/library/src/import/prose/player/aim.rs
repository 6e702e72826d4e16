//! Whom a spell or a feature is aimed at: how many, where, and of what type.

use rollwright_rules::content::{Action, Targets, Traits};

use crate::import::pattern::{capture, count, pattern, word_set};

/// An area whose shape the text does not give.
pub(super) const ANY_AREA: &str = "its area";

/// What the sentences down to the first that does something have said.
#[derive(Default)]
pub(super) struct Aim {
    area: Option<String>,
    targets: Option<Targets>,
    affects: Traits,
    /// How many rays or darts there are.
    pub rays: Option<i32>,
}

impl Aim {
    pub fn read(&mut self, lower: &str) {
        self.area = area(lower).or(self.area.take());
        let many = pattern!(
            r"\b(<count>) (other |more |additional )?(?:[a-z]+ )?(?:creatures|targets|allies|<being>)\b"
        );
        if let Some(found) = many.captures_iter(lower).last() {
            self.targets = match count(&found[1]).filter(|_| found.get(2).is_none()) {
                Some(1) => None,
                Some(most) => Some(Targets::UpTo(i32::from(most).into())),
                None => Some(Targets::Any),
            };
        } else if pattern!(r"any number of|\b(?:creatures|allies) of your choice").is_match(lower) {
            self.targets = Some(Targets::Any);
        }
        let only = pattern!(
            r"(?:^|choose |touch |at |target )(?:an?|one|each|up to <count>) (?:willing )?(<being>(?: or (?:an? )?<being>)?)(?: creatures?)?"
            r"(?:$| (?:that|you|within|in|of your|must|makes))"
        );
        self.affects.types |= word_set(capture(only, lower).unwrap_or_default());
        let rays = pattern!(
            r"\b(<count>) (?:[a-z]+ ){0,2}(?:rays|beams|darts|bolts|missiles|shards|orbs)\b"
        );
        self.rays = capture(rays, lower).and_then(count).map(i32::from).or(self.rays);
    }

    /// Takes `This spell has no effect on undead or constructs`.
    pub fn spares(&mut self, lower: &str) -> bool {
        let spared = pattern!(
            r"^(?:th(?:is|e) \w+ has no effect on (<being>(?:(?:,? or|,? and|,) <being>)*)"
            r"|(<being>(?:(?:,? and|,) <being>)*) (?:are immune to|aren't affected by|are unaffected by) this \w+)$"
        );
        let types = capture(spared, lower);
        self.affects.not_type |= word_set(types.unwrap_or_default());
        types.is_some()
    }

    /// `who` is the subject of the sentence that does something.
    pub fn finish(self, who: &str, action: &mut Action) {
        let is_many = pattern!(r"\b(?:each|every|all|any|creatures|targets)\b").is_match(who);
        let is_counted = matches!(self.targets, Some(Targets::UpTo(_)));
        let radius =
            capture(pattern!(r"within (\d+) f"), who).map(|feet| format!("{feet}-foot radius"));
        let is_inside =
            pattern!(r"\b(?:in|inside|within) (?:the|that|this|its|an?) ").is_match(who) && is_many;
        if action.due.is_some() || (is_many && !is_counted) {
            let area = radius
                .or(self.area)
                .or((is_inside || action.due.is_some()).then(|| ANY_AREA.to_owned()));
            action.area = area.unwrap_or_default();
        }
        if action.targets.is_none() {
            action.targets = self.targets.filter(|_| action.area.is_empty());
        }
        if action.targets.is_none() && is_many && action.area.is_empty() {
            action.targets = Some(Targets::Any);
        }
        action.affects = (self.affects != Traits::default()).then(|| Box::new(self.affects));
    }
}

/// The first shape that the text gives a size for.
pub(super) fn area(lower: &str) -> Option<String> {
    let shaped = pattern!(
        r"(\d+)[- ](?:foot|feet|ft\.?)(?:[- ]long(?:,? \d+[- ]foot[- ]wide)?|[- ]radius(?:,? \d+[- ]foot[- ](?:high|tall))?)?[- ]"
        r"(cone|line|cube|square|sphere|cylinder|emanation|radius)|(line) [a-z ]*?(\d+) feet long"
    );
    let found = shaped.captures(lower)?;
    let group = |a, b| found.get(a).or(found.get(b)).map_or("", |it| it.as_str());
    Some(format!("{}-foot {}", group(1, 4), group(2, 3)))
}
