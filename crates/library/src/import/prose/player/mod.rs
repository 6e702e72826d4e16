//! Text that is addressed to "you": that of spells, features and magic items.

mod aim;
mod benefits;
mod choices;
mod grants;
mod growth;
mod limit;
mod paragraph;
mod price;
mod standing;
mod triggers;
mod using;

use std::sync::Arc;

use rollwright_rules::content::{
    Action, Clause, Cost, Effect, EffectRef, Guarded, Moment, Node, Spell, Step, Steps, Targets,
};
use rollwright_rules::words::{Name, Span};

pub(in crate::import) use self::benefits::{Source, read as benefits};
use self::paragraph::paragraphs;
pub(in crate::import) use self::paragraph::title;
use self::using::Setting;
use super::sentence::{Sentence, note};
use crate::import::pattern::{build, pattern};

/// Fills in what a spell does, from its description. `occasion` is what its casting time says
/// after its cost, such as `which you take when you are hit`.
pub(in crate::import) fn spell(spell: &mut Spell, occasion: &str) {
    let (mut body, mut growths, mut options) = (Vec::new(), Vec::new(), Vec::new());
    for paragraph in paragraphs(&spell.description) {
        let is_growth = pattern!("higher.level|upgrade").is_match(&paragraph.title.to_lowercase());
        let is_option = !(is_growth || (paragraph.title.is_empty() && options.is_empty()));
        if is_option {
            options.push(note(&paragraph.written()));
            continue;
        }
        for sentence in paragraph.sentences {
            let list = if is_growth || growth::is_growth(&sentence.lower) {
                &mut growths
            } else {
                &mut body
            };
            list.push(sentence);
        }
    }
    let lower = occasion.to_lowercase();
    let is_smite = lower.contains("after hitting");
    let setting = Setting { lasts: spell.duration != Span::Instant, has_dc: true };
    let mut action = choices::read(&body, |body| {
        let mut action = is_smite
            .then(|| triggers::smite(&spell.name, &lower, body))
            .flatten()
            .unwrap_or_else(|| using::read(&spell.name, body, setting));
        for sentence in &growths {
            if growth::apply(&sentence.lower, spell.level, &mut action).is_none() {
                action.steps.push(sentence.note());
            }
        }
        action
    });
    if action.steps.is_empty() && options.is_empty() {
        action.steps = body.iter().map(Sentence::note).collect();
    }
    if !occasion.is_empty() && action.on.is_empty() && !triggers::answer(&lower, &mut action) {
        action.steps.insert(0, note(&format!("Casting time: {}, {occasion}.", spell.time)));
    }
    action.steps.extend(options);
    follow_duration(&mut action.steps, spell.duration);
    let is_manual = only_notes(&action.steps);
    if is_manual {
        let is_own = spell.range.eq_ignore_ascii_case("self");
        action.targets = Some(if is_own && setting.lasts { Targets::Own } else { Targets::Any });
        // A chip on the caster keeps the time.
        let mark = Step::Apply(Effect::default().into());
        let mark = setting.lasts.then(|| Step::ToSelf(vec![mark.into()]).into());
        action.steps.splice(0..0, mark);
    }
    if action.area == aim::ANY_AREA {
        action.area = aim::area(&spell.range.to_lowercase()).unwrap_or(action.area);
    }
    spell.remains = spell.concentration && has(&action.steps, |it| matches!(it, Step::Note(_)));
    spell.sight = !is_manual
        && action.area.is_empty()
        && action.targets != Some(Targets::Own)
        && body.iter().take(2).any(|it| pattern!("(?:creature|target|<being>)s? (?:of your choice )?(?:that )?you can see(?: with|$|,)").is_match(&it.lower));
    let Action { on, when, targets, area, affects, choices, steps, .. } = action;
    (spell.on, spell.when, spell.targets, spell.area) = (on, when, targets, area);
    (spell.affects, spell.choices, spell.steps) = (affects, choices, steps);
}

/// What a potion does to whoever drinks it.
pub(in crate::import) fn draught(name: &Name, text: &str) -> Action {
    let drinking = pattern!(
        r"^(?:when|if) you drink (?:it|this \w+),? | when you drink (?:it|this \w+)| after (?:drinking|you drink) (?:it|this \w+)"
    );
    let sentences = paragraphs(text).into_iter().flat_map(|it| it.with_title());
    let sentences: Vec<_> =
        sentences.map(|it| it.reading(&drinking.replace(&it.lower, ""))).collect();
    let mut action = using::read(name, &sentences, Setting::default());
    if action.steps.is_empty() {
        action.steps = sentences.iter().map(Sentence::note).collect();
    }
    action.targets.take_if(|it| *it == Targets::Own);
    action
}

/// An effect that leaves its whole text to the GM.
pub(in crate::import) fn manual(name: &Name, text: &str) -> Effect {
    build!(Effect { actions: vec![noting(name.clone(), vec![note(&text.replace('\n', " "))])] })
}

/// A chip with no end of its own, or with the spell's, ends with the spell and its concentration.
fn follow_duration(steps: &mut Steps, duration: Span) {
    growth::each_step(steps, &mut |step| {
        if let Step::Apply(EffectRef::Inline(chip)) = step
            && duration != Span::Instant
            && chip.ends_on.is_disjoint(Moment::LongRest | Moment::ShortRest)
        {
            Arc::make_mut(chip).lasts.take_if(|it| [Span::UntilEnded, duration].contains(it));
        }
    });
}

/// Whether any of the steps, however deep, is like this.
fn has(steps: &Steps, fits: impl Fn(&Step) -> bool) -> bool {
    let mut found = false;
    for step in steps {
        Node::Step(step).walk(&mut |node| {
            found |= matches!(node, Node::Step(it) if fits(&it.what));
        });
    }
    found
}

fn only_notes(steps: &Steps) -> bool {
    !has(steps, |it| !matches!(it, Step::Note(_)))
}

/// Steps that run only for one of an action's choices.
fn when_chosen(choice: &str, steps: Steps) -> Guarded<Step> {
    Guarded { what: Step::Steps(steps), when: Clause::Choice(choice.into()).into() }
}

/// An action that does nothing but show notes.
fn noting(name: Name, steps: Steps) -> Action {
    let cost = Some(Cost::Free);
    build!(Action { name, cost, targets: Some(Targets::Own), steps })
}
