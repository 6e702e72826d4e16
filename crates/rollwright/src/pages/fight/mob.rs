//! A mob's attack: the buttons that start one, and its dialog.

use maud::{Markup, html};
use rollwright_rules::content::Cost;
use rollwright_rules::words::Id;
use rollwright_rules::{Combatant, Options, Refusal};

use super::picked::{Picked, SUBJECT};
use super::rows::{self, Row};
use super::target::{Pick, Target};
use super::target_list::TargetList;
use super::{picker, sharing, toolbar, turns};
use crate::pages::control::{Control, Verb};
use crate::pages::fields::{Fields, field, is_filled};
use crate::pages::focus::{aim_url, show_url};
use crate::pages::kit::{self, at};
use crate::pages::{Visit, moves, results, tray};

/// The field of the query that makes an attack that of the whole row.
const TOGETHER: &str = "together";

/// A combatant's row, without those who are down or whom the seat does not act for.
fn mob_of<'a>(visit: &'a Visit, it: &Combatant) -> Option<Row<'a>> {
    let mut row = rows::of(visit, it)?;
    row.members.retain(|it| it.life.is_up() && visit.controls(it));
    row.is_mob().then_some(row)
}

/// Why a member could not make an attack with a fresh action of its own.
fn refusal(visit: &Visit, it: &Combatant, with: &Id, options: &Options) -> Option<Refusal> {
    let is_whole = with.as_str() == moves::MULTIATTACK;
    let first = moves::multiattack_swings(it).next().filter(|_| is_whole).map(|swing| &swing.id);
    let command = Verb::Use.command(it.id, first.unwrap_or(with), Vec::new(), options.clone());
    let has_begun = is_whole && !options.free && visit.table().budget(it).actions_left() == 0;
    let begun = || Refusal::Spent { who: it.name.clone(), cost: Cost::Action };
    visit.preview(&command).err().or_else(|| has_begun.then(begun))
}

/// What the mob that `it` is one of can do together.
pub(super) fn offers(visit: &Visit, it: &Combatant) -> Markup {
    let Some(mob) = mob_of(visit, it) else { return html! {} };
    let offers = moves::attacks(visit, mob.first());
    html! {
        div #together.prompt.ready {
            strong { (mob.members.len()) " " (mob.name()) " together" }
            @for offer in offers {
                @let is_ready = |it: &&&Combatant| refusal(visit, it, &offer.id, &Options::default()).is_none();
                @let ready: Vec<_> = mob.members.iter().filter(is_ready).collect();
                @let url = aim_url(visit, ready.first().map_or(mob.first(), |it| it), Verb::Attack, &offer.id);
                a.button.move.barred[ready.is_empty()] href={ (url) "&" (TOGETHER) "=on" } data-dice {
                    span.name { (offer.name) } " " span.cost { "×" (ready.len()) }
                }
            }
            (turns::next_group(visit, it))
        }
    }
}

/// The dialog, if the query asks for one.
pub(super) fn dialog(visit: &Visit, who: &Combatant, query: &Fields) -> Option<Markup> {
    let mob = mob_of(visit, who).filter(|_| is_filled(query, TOGETHER))?;
    let query: Fields = query.iter().filter(|(name, _)| name != TOGETHER).cloned().collect();
    let picked = Picked::read(visit, who, None, &query).filter(|it| it.verb == Verb::Attack)?;
    let with = Id::new(field(&query, "with"));
    let open = visit.present().filter(|it| !mob.holds(it));
    let mut targets: Vec<_> = open.map(|it| Target::new(it, picked.on(visit, it.id))).collect();
    targets.sort_by_key(|target| (target.it.side == who.side, target.it.side));
    sharing::mob(visit, &picked, &mut targets);
    let mut options = Options::default();
    (options.free, options.reaction) = (picked.has_flag("free"), picked.has_flag("reaction"));
    let members = mob.members.iter().map(|it| (*it, refusal(visit, it, &with, &options)));
    let members: Vec<_> = members.collect();
    let ready = members.iter().filter(|(_, refusal)| refusal.is_none()).count();
    let each =
        picked.swings().len().max(1) * targets.iter().filter_map(Target::d20s).min().unwrap_or(1);
    Some(html! {
        article.picker id={ "picker-mob-" (mob.first().id.0) "-" (with) } data-reveal {
            header.spread {
                div.grow {
                    h2 { (picked.name()) " " span.muted { "by the " (mob.name()) } }
                    p.muted { "Their attacks are dealt to the ticked targets in turn. A ticked row has the odds of them all, and any other those of one attack by " (who.name) "." }
                }
                (kit::back_link(&show_url(visit, who)))
            }
            form #aiming.stack method="get" action=(visit.url("/", &[])) data-auto novalidate {
                @for name in SUBJECT { (kit::hidden(name, field(&query, name))) }
                (kit::hidden(TOGETHER, "on"))
                (picker::warnings(visit, &picked))
                div.row { (tray::modes(|flag| picked.has_flag(flag))) }
                (picker::circumstances(visit, &picked))
                (picker::rulings(&picked))
            }
            form #targets.stack method="post" action=(visit.url("/do", &[])) data-with="aiming" data-deselect data-picks {
                (kit::control(visit, Control::MobAttack(with.clone())))
                (kit::hidden("then", show_url(visit, who).trim_start_matches(&visit.seat.base())))
                (attackers(&mob, &picked, &members))
                div.row.bottom {
                    label.field.result.wide {
                        span { (results::faces_label(each * ready, 20)) ", " (each) " for each attacker" }
                        input #face-d20 name="d20" value=(field(&query, "d20")) placeholder="15, 3, 9" autocomplete="off" inputmode="decimal" data-digits;
                    }
                    (results::outcome(results::OF_ATTACKS)) (results::damage("Damage of each hit"))
                }
                (kit::error_slot())
                div.spread.sticky { (toolbar::sides()) button.primary { "Attack together" } }
                (TargetList { visit, name: "target", pick: Pick::Several, told: picked.refusal.as_ref() }.render(&targets))
            }
        }
    })
}

/// A box for each member, ticked for those who can attack. The others say why they cannot.
fn attackers(
    mob: &Row<'_>,
    picked: &Picked<'_>,
    members: &[(&Combatant, Option<Refusal>)],
) -> Markup {
    let reasons = members.iter().filter(|(it, _)| it.id != picked.who.id).flat_map(|(_, why)| why);
    html! {
        div #attackers.row role="group" aria-label="Who attacks" {
            span.caption { "Who attacks" }
            @for (it, refusal) in members {
                label.check {
                    input type="checkbox" name="who" value=(at(it)) checked[refusal.is_none()] aria-label=(it.name);
                    (mob.mark(it))
                }
            }
        }
        @if picked.refusal.is_none() {
            p.muted.left-out { @for refusal in reasons { (refusal.reason()) ". " } }
        }
    }
}
