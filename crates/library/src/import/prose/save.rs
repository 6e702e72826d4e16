//! An action that opens with a saving throw: its area, and whom it works on.

use rollwright_rules::content::{Action, Step, Targets, Traits};

use super::follow_up::FollowUp;
use super::save_wording::SaveWording;
use super::sentence::{is_flavor, rule_notes, sentences, written};
use crate::import::pattern::{build, capture, clip, count, pattern, word_set};

/// Fills in the action if the text calls for a saving throw.
pub(super) fn read(text: &str, action: &mut Action) -> bool {
    let sentences = sentences(text);
    let mut calls = sentences.iter().map(|it| SaveWording::find(&it.lower)).enumerate();
    let Some((at, call)) = calls.find_map(|(at, call)| Some((at, call?))) else { return false };
    let lead = sentences[..=at].iter().map(|it| it.lower.as_str()).collect::<Vec<_>>().join(". ");
    // A save to spit out a swallowed creature, or against a throw, is not what the action does.
    if pattern!("swallowed|is thrown at").is_match(&lead) {
        return false;
    }

    let who = if call.before.is_empty() { call.after } else { call.before };
    action.area = area(&lead, who);
    let most = capture(pattern!(r"\bup to (<count>) (?:[a-z]+ )?(?:creatures|targets)\b"), &lead)
        .and_then(count);
    if let Some(most) = most {
        (action.targets, action.area) =
            (Some(Targets::UpTo(i32::from(most).into())), String::new());
    }
    action.magical = lead.contains("magic");
    action.affects = affected(who);
    let named = pattern!("^(?:<victim>(?: in (?:that|the) \\w+)?)?$").is_match(who.trim());
    let start = sentences[at].written.to_ascii_lowercase().find(who).filter(|_| !named);
    let kept = start.and_then(|start| sentences[at].written.get(start..start + who.len()));
    let mut kept = kept.unwrap_or_default().trim_matches([',', ' ']).to_owned();
    kept.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    kept.extend((!kept.is_empty()).then_some('.'));
    action.summary = clip(&format!("{} {kept}", written(&sentences[..at])));

    let mut follow_up = FollowUp::of_save(&action.name);
    let mut notes = Vec::new();
    for sentence in &sentences[..at] {
        // "The target takes 7 thunder damage. It must ..." is part of what the action does.
        let is_dealt = pattern!(
            "^(?:the target|each (?:target|creature)(?: in (?:the|that) \\w+)?) (takes <damage>)$"
        );
        match capture(is_dealt, &sentence.lower).filter(|_| notes.is_empty()) {
            Some(takes) => _ = follow_up.sentence(&sentence.reading(&format!("it {takes}"))),
            None => notes.extend(rule_notes([sentence])),
        }
    }
    let is_noted = follow_up.sentence(&sentences[at]);
    // What the follow-up and the limits above have not read of who is aimed at.
    let read = pattern!(
        r"^if [^,]*, <victim>$|\b(?:takes?|suffers?) \d.* and(?: then)?(?: <victim>)?$|(?:non-?|that isn't an? |other than an? )<being>(?: or (?:an? )?<being>)?\b"
    );
    notes.extend(
        (!is_noted && !is_flavor(&read.replace_all(who, ""))).then(|| sentences[at].note()),
    );
    for sentence in &sentences[at + 1..] {
        follow_up.sentence(sentence);
    }
    action.steps = [notes, follow_up.finish(action)].concat();
    // The rolls come first, so that an action is known by its first step.
    action.steps.sort_by_key(|step| matches!(step.what, Step::Note(_)));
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
