//! Making a seated creature tougher or weaker.

use axum::Form;
use axum::extract::Path;
use maud::{Markup, html};
use rollwright_rules::{Combatant, CombatantId, Command};
use rollwright_script::adjusting::{self as commands, own_block};
use rollwright_script::plural;

use crate::app::Gm;
use crate::pages::adjusting::{self, Difference};
use crate::pages::fields::{Fields, is_filled};
use crate::pages::focus::{show_url, turn};
use crate::pages::rehearsal::{Luck, rehearse};
use crate::pages::reply::FormReply;
use crate::pages::{Visit, kit, results};

/// The ways into the form, for a creature's Edit menu.
pub(super) fn links(visit: &Visit, it: &Combatant) -> Markup {
    let (who, turn) = (it.id.0.to_string(), turn(visit));
    html! {
        @if own_block(it).is_some() { (adjusting::links(visit, "/", &[("who", &who), ("turn", &turn), ("call", "adjust")])) }
    }
}

/// It and the living who are like it.
fn kin<'a>(visit: &'a Visit, it: &'a Combatant) -> impl Iterator<Item = &'a Combatant> {
    visit
        .combatants()
        .filter(|other| other.id == it.id || (other.is_like(it) && !other.life.is_dead()))
}

fn command(visit: &Visit, it: &Combatant, fields: &Fields) -> Result<Command, String> {
    let block = own_block(it).ok_or("only a creature can be adjusted")?;
    let by = adjusting::asked(fields, block)?;
    let all = kin(visit, it).filter(|other| is_filled(fields, "all") || other.id == it.id);
    let all: Vec<_> = all.map(|it| (it, by)).collect();
    commands::command(
        visit.table(),
        visit.shelves(),
        &all,
        adjusting::name(fields),
        is_filled(fields, "keep"),
    )
    .map_err(|error| error.to_string())
}

fn outcome(visit: &Visit, it: &Combatant, query: &Fields) -> Result<Vec<Difference>, String> {
    let after = rehearse(visit, &command(visit, it, query)?, Luck::Worst);
    let after = after.map_err(|refusal| refusal.reason())?.table;
    let adjusted = after.combatant(it.id).unwrap_or(it);
    Ok(adjusting::differences(visit, [(visit.table(), it), (&after, adjusted)]))
}

pub(super) fn render(visit: &Visit, it: &Combatant, query: &Fields) -> Option<Markup> {
    let (who, turn, count) = (it.id.0.to_string(), turn(visit), kin(visit, it).count());
    let block = own_block(it)?;
    let tick = |name, label: &str| results::tick(name, "on", label, is_filled(query, name));
    let form = adjusting::Form {
        page: ("/", &[("who", &who), ("turn", &turn), ("call", "adjust")]),
        action: visit.url(&format!("/adjust/{who}"), &[]),
        block,
        called: &it.name,
        options: html! {
            @if count > 1 { (tick("all", &format!("All {count} {}", plural(commands::plain_name(block))))) }
            (tick("keep", "Keep a copy in the library"))
        },
        outcome: outcome(visit, it, query),
    };
    Some(html! {
        article.picker.adjusting id={ "adjust-" (who) } data-reveal {
            (kit::dialog_header(html! { "Adjust " (it.name) }, &show_url(visit, it)))
            (adjusting::render(visit, &form, query))
        }
    })
}

pub(super) async fn apply(
    visit: Visit,
    _: Gm,
    Path(who): Path<u64>,
    Form(fields): Form<Fields>,
) -> FormReply {
    let Some(it) = visit.table().combatant(CombatantId(who)) else {
        return FormReply::error("that creature has left the table");
    };
    match command(&visit, it, &fields) {
        Ok(command) => visit.submit(command).await.then(show_url(&visit, it)),
        Err(why) => FormReply::error(why),
    }
}
