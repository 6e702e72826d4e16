//! Sharing the table, and the seats that the GM gives out.

use axum::extract::{Path, Query};
use axum::routing::{get, post};
use axum::{Form, Router};
use icondata_lu as lu;
use maud::{Markup, html};
use qrcode::{Color, EcLevel, QrCode};
use rollwright_rules::words::{Side, Word};
use rollwright_rules::{Combatant, CombatantId, Command, TableRule};

use super::Visit;
use super::fields::{Fields, field, is_filled, values};
use super::kit::{self, icon};
use super::reply::FormReply;
use super::shell::{self, Tab};
use crate::app::{App, Gm, Role, SeatId, SeatInfo};

/// Light modules that a scanner needs around a QR code.
const QUIET_ZONE: usize = 4;
/// The field that turns the table rule on with the first seat.
const KEEPING: &str = "keeping";
const KEEPS: &str = "Players keep their own sheets: hit points, conditions, slots, coins and loot. Your log shows each change.";

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/players", get(page).post(add))
        .route("/players/sharing", post(share))
        .route("/players/sharing/remember", post(remember))
        .route("/players/everyone", post(seat_everyone))
        .route("/players/{seat}/assign", post(assign))
        .route("/players/{seat}/reissue", post(reissue))
        .route("/players/{seat}/revoke", post(revoke))
}

async fn page(visit: Visit, gm: Gm, Query(query): Query<Fields>) -> Markup {
    let (visit, seats, origins) = (&visit, visit.app.seats(&gm), visit.app.origins());
    let origin = origins.iter().find(|it| *it == field(&query, "at")).unwrap_or(&origins[0]);
    let main = html! {
        header.lead-in {
            h1 { "Players" }
            p { "Each player scans a code and is on their own sheet. They need no account, app or internet." }
        }
        (sharing(visit, &origins, origin))
        (offers(visit, &seats))
        div.seats { @for seat in &seats { (card(visit, seat, origin)) } }
    };
    shell::page(visit, Tab::Players, "Players", main)
}

/// Whether a link can be opened on another device.
fn is_reachable(app: &App) -> bool {
    let network = app.network();
    network.public_url.is_some() || (app.is_shared() && !network.lan_addresses().is_empty())
}

fn sharing(visit: &Visit, origins: &[String], origin: &str) -> Markup {
    let (on, is_reachable) = (visit.app.is_shared(), is_reachable(&visit.app));
    html! {
        section #sharing.panel.on[on] {
            (icon(if on { lu::LuWifi } else { lu::LuWifiOff }))
            div.grow {
                h2 { "Sharing is " @if on { "on" } @else { "off" } }
                p.muted {
                    @if is_reachable {
                        "Phones reach the table at " b { (origin) } ". "
                        @if on { "This is plain HTTP, so share only on a network that you trust." }
                    } @else if on {
                        "This computer is on no network. Join the players' Wi-Fi, or start a hotspot."
                    } @else {
                        "Only this computer can reach the table. Join the same Wi-Fi as your players, then turn sharing on."
                    }
                }
                @if on {
                    form #remembering method="post" action=(visit.url("/players/sharing/remember", &[])) data-auto {
                        label.check {
                            input type="checkbox" name="remember" checked[visit.app.remembers_sharing()];
                            "Keep it on after a restart, on whatever network this computer is then"
                        }
                    }
                }
            }
            @if origins.len() > 1 {
                form data-auto {
                    label.field {
                        span { "If a code does not open, try" }
                        select name="at" { @for it in origins { option value=(it) selected[it == origin] { (it) } } }
                    }
                }
            }
            form method="post" action=(visit.url("/players/sharing", &[])) {
                button.primary[!on] name="on" value=(!on) { "Turn sharing " @if on { "off" } @else { "on" } }
            }
        }
    }
}

/// The party's characters that no seat plays.
fn unseated<'a>(visit: &'a Visit, seats: &[SeatInfo]) -> Vec<&'a Combatant> {
    let is_seated = |id| seats.iter().any(|it| it.seat.characters().contains(&id));
    visit.party().filter(|it| !is_seated(it.id)).collect()
}

fn offers(visit: &Visit, seats: &[SeatInfo]) -> Markup {
    let (waiting, action) = (unseated(visit, seats), visit.url("/players", &[]));
    html! {
        section.stack {
            div.spread.wrap {
                h2 { "Seats" }
                div.row {
                    form.row #seating method="post" action=(action) {
                        @if waiting.len() > 1 {
                            button.primary formaction=(visit.url("/players/everyone", &[])) { "Seat everyone" }
                        }
                        @for it in &waiting {
                            button name="who" value=(it.id.0) { (icon(lu::LuPlus)) span.unseen { "Seat " } (it.name) }
                        }
                        button { (icon(lu::LuTv)) "Spectator or TV" }
                    }
                    @if visit.party().nth(1).is_some() {
                        (kit::menu("several", "Several characters…", characters_form(visit, &action, &[], "Add the seat")))
                    }
                }
            }
            @if seats.iter().all(|it| it.seat.characters().is_empty()) && !visit.view.players_keep_sheets() {
                label.check #keeping { input type="checkbox" name=(KEEPING) form="seating" checked; (KEEPS) }
            } @else {
                @let on = visit.view.players_keep_sheets();
                p.row #keeping {
                    (kit::button(visit, Command::Rule { rule: TableRule::PlayersKeepSheets, on: !on }, if on { "On" } else { "Off" })
                        .class("small").pressed(on).label(format!("{}: {}", if on { "On" } else { "Off" }, TableRule::PlayersKeepSheets.label())))
                    (KEEPS)
                }
            }
            @if seats.is_empty() {
                div.empty.dashed {
                    (icon(lu::LuQrCode))
                    @if waiting.is_empty() {
                        p { "A seat belongs to a character, and the party has none yet." }
                        a.button.primary href=(visit.url("/party", &[])) { "Add a character" }
                    } @else {
                        p { "Choose “Seat everyone” or a name above, and a code appears here for each player to scan." }
                    }
                }
            }
        }
    }
}

/// A form that picks whom a seat plays.
fn characters_form(visit: &Visit, action: &str, chosen: &[CombatantId], label: &str) -> Markup {
    let is_offered =
        |it: &&Combatant| (it.side == Side::Party && it.bond.is_none()) || chosen.contains(&it.id);
    html! {
        form.stack method="post" action=(action) {
            fieldset.bare {
                legend.caption { "This seat plays" }
                @for it in visit.combatants().filter(is_offered) {
                    label.check { input type="checkbox" name="who" value=(it.id.0) checked[chosen.contains(&it.id)]; (it.name) }
                }
            }
            p.muted { "With nobody ticked, it only watches." }
            button.primary { (label) }
            (kit::error_slot())
        }
    }
}

fn card(visit: &Visit, info: &SeatInfo, origin: &str) -> Markup {
    let seat = &info.seat;
    let played = seat.characters().iter().filter_map(|id| visit.table().combatant(*id));
    let name = match played.map(|it| it.name.as_str()).collect::<Vec<_>>() {
        _ if *seat.role() == Role::Spectator => "Spectator".to_owned(),
        names if names.is_empty() => "Someone who is not at the table".to_owned(),
        names => names.join(", "),
    };
    let local = format!("{}?key={}", seat.url("/"), info.key);
    let link = format!("{origin}{local}");
    let action = |verb: &str| visit.url(&format!("/players/{}/{verb}", seat.id()), &[]);
    let (zoom, is_here) = (format!("code-{}", seat.id()), info.connections > 0);
    let options = html! { (icon(lu::LuEllipsis)) span.unseen { "Change the seat of " (name) } };
    let change = html! {
        (characters_form(visit, &action("assign"), seat.characters(), "Save"))
        form.row.ruled method="post" action=(action("reissue")) {
            button data-confirm={ "Make a new link for " (name) "? The old one stops working." } { (icon(lu::LuRefreshCw)) "New link" }
            button formaction=(action("revoke")) data-confirm={ "Revoke the seat of " (name) "? Its link stops working." } { (icon(lu::LuTrash2)) "Revoke" }
        }
    };
    html! {
        article.panel.seat id={ "seat-" (seat.id()) } {
            header.spread {
                div.grow {
                    h3 { (name) }
                    p.presence.here[is_here] { @if is_here { "Connected" } @else { "Not connected" } }
                }
                (kit::menu(&format!("change-{}", seat.id()), options, change))
            }
            @if is_reachable(&visit.app) {
                button.code type="button" data-opens=(zoom) title="Enlarge" aria-label={ "Enlarge the code for " (name) } { (qr_code(&link, &name)) }
                (kit::dialog(&zoom, &name, html! { (qr_code(&link, &name)) p.link { (link) } }))
            } @else {
                p.code.blank { (icon(lu::LuQrCode)) "Turn sharing on to show the code." }
            }
            div.row {
                button.grow type="button" data-copy=(link) { (icon(lu::LuCopy)) "Copy link" }
                a.button href=(local) target="_blank" rel="noopener" aria-label={ "Open the seat of " (name) " in a new window" } {
                    (icon(lu::LuExternalLink)) "Open"
                }
            }
        }
    }
}

/// Dark on light in either theme, which is what every scanner reads.
fn qr_code(link: &str, name: &str) -> Markup {
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::M) else {
        return html! { "This address is too long for a code." };
    };
    let (width, side) = (code.width(), code.width() + 2 * QUIET_ZONE);
    let dark = code.into_colors().into_iter().enumerate().filter(|(_, it)| *it == Color::Dark);
    let path: String = dark
        .map(|(at, _)| format!("M{} {}h1v1h-1z", at % width + QUIET_ZONE, at / width + QUIET_ZONE))
        .collect();
    html! {
        svg.qr viewBox={ "0 0 " (side) " " (side) } role="img" aria-label={ "QR code for " (name) } { path d=(path) {} }
    }
}

/// A player's role for the ticked characters. With none, the table makes it a spectator's.
fn role(fields: &Fields) -> Role {
    Role::Player(values(fields, "who").filter_map(|id| id.parse().ok().map(CombatantId)).collect())
}

async fn share(visit: Visit, _: Gm, Form(fields): Form<Fields>) -> FormReply {
    FormReply::of(visit.app.share(field(&fields, "on") == "true").await)
}

async fn remember(visit: Visit, _: Gm, Form(fields): Form<Fields>) -> FormReply {
    FormReply::of(visit.app.remember_sharing(is_filled(&fields, "remember")).await)
}

async fn add(visit: Visit, gm: Gm, Form(fields): Form<Fields>) -> FormReply {
    match visit.app.add_seat(&gm, role(&fields)).await {
        Ok(_) if is_filled(&fields, "who") => let_them_keep(&visit, &fields).await,
        added => FormReply::of(added),
    }
}

async fn let_them_keep(visit: &Visit, fields: &Fields) -> FormReply {
    if !is_filled(fields, KEEPING) {
        return FormReply::default();
    }
    visit.submit(Command::Rule { rule: TableRule::PlayersKeepSheets, on: true }).await.quietly()
}

async fn seat_everyone(visit: Visit, gm: Gm, Form(fields): Form<Fields>) -> FormReply {
    for it in unseated(&visit, &visit.app.seats(&gm)) {
        if let Err(denial) = visit.app.add_seat(&gm, Role::Player(vec![it.id])).await {
            return denial.into();
        }
    }
    let_them_keep(&visit, &fields).await
}

async fn assign(
    visit: Visit,
    gm: Gm,
    Path(id): Path<SeatId>,
    Form(fields): Form<Fields>,
) -> FormReply {
    FormReply::of(visit.app.assign(&gm, id, role(&fields)).await)
}

async fn reissue(visit: Visit, gm: Gm, Path(id): Path<SeatId>) -> FormReply {
    FormReply::of(visit.app.reissue(&gm, id).await).saying("The seat has a new link.")
}

async fn revoke(visit: Visit, _: Gm, Path(id): Path<SeatId>) -> FormReply {
    FormReply::of(visit.app.revoke(id).await)
}
