//! An action that opens with a saving throw: its area, and whom it works on.

use rollwright_rules::content::{Action, Traits};

use super::follow_up::FollowUp;
use super::save_wording::SaveWording;
use super::sentence::{sentences, written};
use crate::import::pattern::{build, capture, clip, pattern, word_set};

/// Fills in the action if the text calls for a saving throw.
pub(super) fn read(text: &str, action: &mut Action) -> bool {
    let sentences = sentences(text);
    let Some(at) =
        sentences.iter().position(|sentence| SaveWording::find(&sentence.lower).is_some())
    else {
        return false;
    };
    let lead = sentences[..=at].iter().map(|it| it.lower.as_str()).collect::<Vec<_>>().join(". ");
    // A save to spit out a swallowed creature, or against a throw, is not what the action does.
    if pattern!("swallowed|is thrown at").is_match(&lead) {
        return false;
    }
    let Some(call) = SaveWording::find(&sentences[at].lower) else { return false };
    let who = if call.before.is_empty() { call.after } else { call.before };
    action.area = area(&lead, who);
    action.magical = lead.contains("magic");
    action.affects = affected(who);
    let kept = if pattern!("^(?:<victim>(?: in (?:that|the) \\w+)?)$").is_match(who.trim()) {
        ""
    } else {
        who
    };
    let start = sentences[at].written.to_ascii_lowercase().find(kept).unwrap_or(0);
    let kept = sentences[at].written.get(start..start + kept.len()).unwrap_or_default();
    let mut kept = kept.trim_matches([',', ' ']).to_owned();
    kept.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    kept.extend((!kept.is_empty()).then_some('.'));
    action.summary = clip(&format!("{} {kept}", written(&sentences[..at])));

    let mut follow_up = FollowUp::of_save(&action.name);
    for sentence in &sentences[at..] {
        follow_up.sentence(sentence);
    }
    action.steps = follow_up.finish(action);
    true
}

/// The shape that an effect fills, or nothing if it has one target.
fn area(lead: &str, who: &str) -> String {
    let shaped = pattern!(
        r"(\d+)[- ]?(?:foot|feet|ft\.?)(?:[- ]long,? \d+[- ]foot[- ]?wide|[- ]radius(?:, \d+-foot-\w+)?)?[- ]?"
        r"(cone|line|cube|sphere|cylinder|emanation|radius)|(line) [a-z ]*that is (\d+)"
    );
    let many = pattern!(r"\b(?:each|every|any|all|creatures)\b").is_match(who);
    match (shaped.captures(lead), capture(pattern!(r"within (\d+)"), who)) {
        (Some(found), _) => {
            let group = |a, b| found.get(a).or(found.get(b)).map_or("", |it| it.as_str());
            format!("{}-foot {}", group(1, 4), group(2, 3))
        }
        (None, Some(feet)) if many => format!("{feet}-foot radius"),
        _ if many => "its area".to_owned(),
        _ => String::new(),
    }
}

/// Whom `each non-undead creature` or `one humanoid` picks out.
fn affected(who: &str) -> Option<Box<Traits>> {
    let only = capture(pattern!(r"^(?:one|each|every) ([a-z]+(?: (?:and|or) [a-z]+)?)"), who);
    let spared = capture(
        pattern!(r"\b(?:non-?|isn't an? |other than an? )([a-z]+(?: or (?:an? )?[a-z]+)?)"),
        who,
    );
    let traits = build!(Traits {
        types: word_set(only.unwrap_or_default()),
        not_type: word_set(spared.unwrap_or_default()),
    });
    (traits != Traits::default()).then(|| Box::new(traits))
}
