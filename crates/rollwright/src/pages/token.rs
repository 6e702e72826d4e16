//! A combatant's token: its picture, or else its initials and a sign of its creature type.

use axum::Router;
use axum::extract::multipart::MultipartError;
use axum::extract::{Multipart, Path};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use icondata_core::Icon;
use icondata_lu as lu;
use maud::{Markup, html};
use rollwright_library::pictures::{MOST_BYTES, Owner, Picture, PictureError};
use rollwright_rules::content::Creature;
use rollwright_rules::words::{CreatureType, Id, Word};
use rollwright_rules::{Combatant, CombatantId};
use rollwright_script::plural;

use super::Visit;
use super::kit::{self, icon};
use super::reply::FormReply;
use crate::app::{App, Denial};

/// The largest file that the browser opens to shrink.
const MOST_PHOTO_BYTES: usize = 50 << 20;

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/pictures/{digest}", get(picture))
        .route("/tokens/{who}", post(upload))
        .route("/tokens/{who}/remove", post(remove_own))
        .route("/tokens/{who}/remove-shared", post(remove_shared))
}

/// It always stands beside its name, so a screen reader skips it.
pub(super) fn render(visit: &Visit, it: &Combatant) -> Markup {
    html! {
        @if let Some((_, picture)) = visit.view.picture_of(it) {
            span.token.(it.side.key()).faded[it.life.is_dead()] aria-hidden="true" {
                img src=(visit.url(&format!("/pictures/{}", picture.digest()), &[])) alt="";
            }
        } @else {
            span.token.(it.side.key()).faded[it.life.is_dead()] aria-hidden="true" data-initials=(initials(it.kind_name())) {
                @if let Some(sign) = creature_type(visit, it).and_then(sign) { (icon(sign)) }
            }
        }
    }
}

/// The token as a menu that changes its picture, for whoever may.
pub(super) fn editable(visit: &Visit, it: &Combatant) -> Markup {
    if !visit.controls(it) {
        return html! { div.portrait { (render(visit, it)) } };
    }
    html! {
        details.menu.portrait id={ "picture-" (it.id.0) } {
            summary title="Change the picture" {
                (render(visit, it)) (icon(lu::LuCamera)) span.unseen { "Change the picture" }
            }
            div.menu-panel { (forms(visit, it)) }
        }
    }
}

fn forms(visit: &Visit, it: &Combatant) -> Markup {
    let action = |verb: &str| visit.url(&format!("/tokens/{}{verb}", it.id.0), &[]);
    let owner = visit.view.picture_of(it).map(|(owner, _)| owner);
    let (is_own, all) = (matches!(owner, Some(Owner::Combatant(_))), plural(it.kind_name()));
    // Sharing the picture of someone hidden would put it on a namesake who is in view.
    let would_show = || {
        it.hidden
            && visit
                .combatants()
                .any(|other| !other.hidden && Owner::like(other) == Owner::like(it))
    };
    html! {
        form.stack method="post" action=(action("")) enctype="multipart/form-data" {
            @if visit.is_gm() && it.character().is_none() && !it.death_saves {
                label.check { input type="checkbox" name="shared" checked[!is_own && !would_show()]; "For all " (all) ", now and later" }
            }
            label.button.primary {
                (icon(lu::LuImagePlus)) "Choose a picture"
                input.unseen type="file" name="picture" accept="image/*" data-shrinks=(MOST_BYTES) data-opens-most=(MOST_PHOTO_BYTES);
            }
            p.muted { "A photo or drawing of up to " (MOST_PHOTO_BYTES >> 20) " MB. It is cut to a square and shrunk." }
            (kit::error_slot())
        }
        @if is_own {
            form.stack method="post" action=(action("/remove")) { button { (icon(lu::LuTrash2)) "Remove the picture" } }
        } @else if owner.is_some() && visit.is_gm() {
            form.stack method="post" action=(action("/remove-shared")) { button { (icon(lu::LuTrash2)) "Remove it from all " (all) } }
        }
    }
}

/// `Go` for Goblin, and `AD` for Adult Red Dragon.
fn initials(name: &str) -> String {
    let words = name.split_whitespace().map(|word| word.chars().filter(|it| it.is_alphanumeric()));
    let mut words = words.filter(|word| word.clone().next().is_some());
    match (words.next(), words.next_back()) {
        (Some(first), Some(last)) => first.take(1).chain(last.take(1)).collect(),
        (Some(only), None) => only.take(2).collect(),
        _ => name.chars().take(1).collect(),
    }
}

/// A stand-in has no type, so it gets the one that its name suggests, true or not.
fn creature_type(visit: &Visit, it: &Combatant) -> Option<CreatureType> {
    if visit.knows(it) {
        return it.profile().kind;
    }
    let name = it.form.as_ref().map_or(it.kind_name(), |form| &form.creature.name);
    visit.shelves().without_others().get::<Creature>(&Id::new(name))?.kind
}

fn sign(kind: CreatureType) -> Option<Icon> {
    Some(match kind {
        CreatureType::Aberration => lu::LuEye,
        CreatureType::Beast => lu::LuPawPrint,
        CreatureType::Celestial => lu::LuSun,
        CreatureType::Construct => lu::LuCog,
        CreatureType::Dragon => lu::LuFlame,
        CreatureType::Elemental => lu::LuTornado,
        CreatureType::Fey => lu::LuSparkles,
        CreatureType::Fiend => lu::LuAngry,
        CreatureType::Giant => lu::LuMountain,
        CreatureType::Humanoid => lu::LuUser,
        CreatureType::Monstrosity => lu::LuBug,
        CreatureType::Ooze => lu::LuDroplet,
        CreatureType::Plant => lu::LuLeaf,
        CreatureType::Undead => lu::LuSkull,
        _ => return None,
    })
}

/// An address stands for the bytes, so a browser may keep them, and a mob's are fetched once.
async fn picture(visit: Visit, Path(digest): Path<u64>) -> Result<impl IntoResponse, Denial> {
    let found = visit.view.pictures.values().find(|it| it.digest() == digest);
    let picture = found.ok_or(Denial::NotFound)?;
    let headers = [
        (header::CONTENT_TYPE, picture.media_type()),
        (header::CACHE_CONTROL, "private, max-age=31536000, immutable"),
    ];
    Ok((headers, picture.bytes().to_vec()))
}

/// The file, and whether it is to be shared.
async fn receive(mut form: Multipart) -> Result<(Vec<u8>, bool), MultipartError> {
    let (mut bytes, mut shared) = (Vec::new(), false);
    while let Some(part) = form.next_field().await? {
        match part.name() {
            Some("shared") => shared = true,
            Some("picture") => bytes = part.bytes().await?.into(),
            _ => {}
        }
    }
    Ok((bytes, shared))
}

async fn upload(visit: Visit, Path(who): Path<CombatantId>, form: Multipart) -> FormReply {
    let (bytes, shared) = match receive(form).await {
        Ok(received) => received,
        Err(error) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            return FormReply::error(PictureError::TooLarge);
        }
        Err(_) => return FormReply::error("the upload broke off; try again"),
    };
    match Picture::new(&bytes) {
        Ok(picture) => {
            FormReply::of(visit.app.set_picture(&visit.seat, who, picture, shared).await)
        }
        Err(error) => FormReply::error(error),
    }
}

async fn remove_own(visit: Visit, Path(who): Path<CombatantId>) -> FormReply {
    FormReply::of(visit.app.remove_picture(&visit.seat, who, false).await)
}

async fn remove_shared(visit: Visit, Path(who): Path<CombatantId>) -> FormReply {
    FormReply::of(visit.app.remove_picture(&visit.seat, who, true).await)
}

#[cfg(test)]
mod tests {
    use super::initials;

    #[test]
    fn initials_are_two_letters_of_any_script() {
        let names = ["Goblin", "Adult Red Dragon", "\"Éa\" - (the) Ånd", "龍", "🐉"];
        assert_eq!(names.map(initials), ["Go", "AD", "ÉÅ", "龍", "🐉"]);
    }
}
