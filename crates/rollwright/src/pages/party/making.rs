//! New characters: one that is built whole, or a paper sheet's few numbers.

use std::sync::Arc;

use axum::Form;
use maud::{Markup, html};
use rollwright_library::builder::{self, BuildError};
use rollwright_rules::content::{Background, Class, Effect, Race, Shelves};
use rollwright_rules::words::{Edition, Id, Word};
use rollwright_rules::{Character, Command, limits};

use crate::app::Gm;
use crate::pages::fields::{Fields, field};
use crate::pages::reply::FormReply;
use crate::pages::sheet::{self, Draft};
use crate::pages::{Visit, edition, kit};

/// The forms for a character of the shelves' edition.
pub(super) fn forms(visit: &Visit, shelves: Shelves<'_>) -> Markup {
    let edition = shelves.edition();
    let backgrounds: Vec<_> = shelves.all::<Background>().collect();
    let feat = |it: &Background| Some(&shelves.get::<Effect>(it.feat.as_ref()?)?.name);
    let mut classes: Vec<_> = shelves.all::<Class>().map(|it| &it.name).collect();
    // A race that has subraces is played as one of them.
    let is_parent = |race: &Race| {
        shelves.all::<Race>().any(|it| it.parent.as_ref().is_some_and(|id| id.is_of(&race.name)))
    };
    let mut races: Vec<_> = shelves.all::<Race>().map(|it| (is_parent(it), &it.name)).collect();
    classes.sort();
    races.sort();
    let party_level =
        visit.combatants().filter_map(|it| it.character()).last().map_or(1, Character::level);
    let name = html! { label.field.grow { span { "Name" } input name="name" required autocomplete="off"; } };
    let level = html! {
        label.field { span { "Level" } select name="level" { @for level in 1..=limits::LEVEL { option selected[level == party_level] { (level) } } } }
    };
    let number = |label: &str, name: &str, usual: Option<&str>| {
        html! {
            label.field { span { (label) } input name=(name) inputmode="numeric" placeholder=[usual] required[usual.is_none()] autocomplete="off"; }
        }
    };
    html! {
        nav #making-rules.row aria-label="The rules of a new character" {
            span.caption { "A new character is on the" }
            span.segments {
                @for &it in Edition::ALL {
                    a.button href=(visit.url("/party", &[("edition", edition::in_query(visit, it))])) data-replace
                        aria-current=[(it == edition).then_some("true")] { (it.label()) }
                }
            }
        }
        div #making.making {
            form.panel #build method="post" action=(visit.url("/party/build", &[])) aria-labelledby="build-title" {
                (kit::hidden("edition", edition.key()))
                h2 #build-title { "Make a character" }
                p.muted { "Ready to play, with scores, skills, gear and spells. All of it can be changed on the sheet." }
                div.row.top { (name) (level) }
                div.row.top {
                    label.field.grow { span { "Class" } select name="class" { @for class in classes { option value=(Id::new(class)) { (class) } } } }
                    label.field.grow {
                        span { (edition::race(edition)) }
                        select name="race" data-id=(edition.key()) {
                            @for (is_parent, race) in races {
                                option value=(Id::new(race)) selected[race == "Human"] { (race) @if is_parent { ", no " (edition::subrace(edition)) } }
                            }
                        }
                    }
                }
                @if !backgrounds.is_empty() {
                    label.field {
                        span { "Background and origin feat" }
                        select name="background" {
                            option value="" { "The class's usual" }
                            @for it in backgrounds { option value=(Id::new(&it.name)) { (it.name) @if let Some(feat) = feat(it) { ": " (feat) } } }
                        }
                    }
                }
                (kit::error_slot())
                div.row { button.primary { "Make the character" } a.button.quiet href=(visit.url("/import", &[])) { "Import one from a file" } }
            }
            form.panel #paper method="post" action=(visit.url("/party/paper", &[])) aria-labelledby="paper-title" data-again {
                (kit::hidden("edition", edition.key()))
                h2 #paper-title { "Add a paper sheet" }
                p.muted { "For a player who keeps their own. The table tracks hit points, conditions and turns." }
                div.row.top { (name) (level) }
                div.scores.four {
                    (number("Max HP", "max-hp", None))
                    (number("AC", "ac", None))
                    (number("DEX score", "dex", Some("10")))
                    (number("Perception bonus", "bonus-perception", Some("+0")))
                }
                (kit::error_slot())
                div.row { button { "Add to the party" } }
            }
        }
    }
}

pub(super) async fn build(_: Gm, visit: Visit, Form(fields): Form<Fields>) -> FormReply {
    let mut draft = Draft::new(&visit, &fields, Character::default());
    let name = draft.name(None);
    let level = field(&fields, "level").trim().parse().unwrap_or(0);
    let [class, race] = ["class", "race"].map(|key| Id::new(field(&fields, key)));
    let background = Some(Id::new(field(&fields, "background"))).filter(|id| !id.is_empty());
    let shelves = visit.shelves_named(field(&fields, "edition"));
    let built = builder::build_with(shelves, &class, level, &race, background.as_ref());
    if built == Err(BuildError::Level) {
        draft.fault("level", format!("must be from 1 to {}", limits::LEVEL));
    }
    let command = match (draft.finish(), built) {
        (Err(faults), _) => return FormReply::invalid(faults),
        (_, Err(error)) => return FormReply::error(error),
        (_, Ok(built)) => built.seat(name.clone()),
    };
    let outcome = visit.submit(command).await;
    match visit.view_now().table.combatants().iter().find(|it| it.name == name) {
        Some(it) => outcome.then(sheet::url(&visit, it)),
        None => outcome,
    }
}

pub(super) async fn paper(_: Gm, visit: Visit, Form(fields): Form<Fields>) -> FormReply {
    let mut draft = Draft::new(&visit, &fields, Character::default());
    let name = draft.name(None);
    draft.numbers();
    match draft.finish() {
        Ok(mut sheet) => {
            sheet.edition = visit.shelves_named(field(&fields, "edition")).stated_edition();
            sheet.xp = builder::xp_for(sheet.level()).unwrap_or(0);
            visit.submit(Command::PaperCharacter { name, sheet: Arc::new(sheet) }).await
        }
        Err(faults) => FormReply::invalid(faults),
    }
}
