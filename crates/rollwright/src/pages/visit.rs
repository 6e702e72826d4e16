//! A seat looking at the table.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use rollwright_rules::content::Shelves;
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, Command, Key, Preview, Refusal, Request, Table, preview};
use rollwright_script::Context;

use super::reply::FormReply;
use crate::app::{App, Denial, MadeFor, Seat, View};

/// Who asks for a page or posts a form, and the table at that moment.
pub(super) struct Visit {
    /// Changes only the campaign that the page showed.
    pub(super) app: App,
    pub(super) seat: Seat,
    pub(super) view: Arc<View>,
    /// The browser sends the same one when it retries a form.
    pub(super) request_id: Option<String>,
}

impl FromRequestParts<App> for Visit {
    type Rejection = Denial;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Denial> {
        let seat = Seat::from_request_parts(parts, app).await?;
        let header = |name| Some(parts.headers.get(name)?.to_str().ok()?.to_owned());
        let made_for = MadeFor { campaign: header("rollwright-campaign"), ..MadeFor::default() };
        let (app, view) = (app.made_for(made_for), app.view(&seat));
        Ok(Self { app, seat, view, request_id: header("idempotency-key") })
    }
}

impl Visit {
    /// The table as the seat may know it.
    pub(super) fn table(&self) -> &Table {
        &self.view.table
    }

    /// The view after any change that this visit has made.
    pub(super) fn view_now(&self) -> Arc<View> {
        self.app.view(&self.seat)
    }

    /// Whether a combatant's numbers are real, and not a stand-in's.
    pub(super) fn knows(&self, combatant: &Combatant) -> bool {
        self.view.knows(combatant)
    }

    pub(super) fn shelves(&self) -> Shelves<'_> {
        self.view.shelves()
    }

    /// The shelves that a combatant's classes, spells and items are read from.
    pub(super) fn shelves_of(&self, combatant: &Combatant) -> Shelves<'_> {
        self.shelves().for_edition(combatant.edition())
    }

    /// The shelves of the edition that a query or a form names, or else the campaign's.
    pub(super) fn shelves_named(&self, edition: &str) -> Shelves<'_> {
        self.shelves().for_edition(edition.parse().unwrap_or(self.table().edition()))
    }

    pub(super) fn is_gm(&self) -> bool {
        self.seat.is_gm()
    }

    /// Whether the seat acts for a combatant.
    pub(super) fn controls(&self, combatant: &Combatant) -> bool {
        self.view.viewer.controls(combatant.id)
    }

    /// Whether the seat may change a combatant's hit points, conditions, uses and things.
    pub(super) fn keeps(&self, combatant: &Combatant) -> bool {
        self.view.keeps(combatant.id)
    }

    /// Whether there is a fight, and the turn is outside its group: perhaps that of someone unseen.
    pub(super) fn waits_its_turn(&self, combatant: &Combatant) -> bool {
        let place = self.table().fight().and_then(|fight| fight.active());
        place.is_some_and(|place| place.who != combatant.id) && !self.table().has_turn(combatant.id)
    }

    /// Everyone who exists for this seat.
    pub(super) fn combatants(&self) -> impl Iterator<Item = &Combatant> + Clone {
        self.table().combatants().iter()
    }

    /// Those who are neither dead nor away.
    pub(super) fn present(&self) -> impl Iterator<Item = &Combatant> + Clone {
        self.combatants().filter(|it| !it.life.is_dead() && !it.away)
    }

    /// The party's characters, with those who were entered as a few numbers.
    pub(super) fn party(&self) -> impl Iterator<Item = &Combatant> + Clone {
        let is_character = |it: &Combatant| it.character().is_some() || it.death_saves;
        self.combatants().filter(move |it| it.side == Side::Party && is_character(it))
    }

    /// The living foes who are not away, without their summons.
    pub(super) fn foes(&self) -> impl Iterator<Item = &Combatant> + Clone {
        self.present().filter(|it| it.side == Side::Foes && it.bond.is_none())
    }

    /// The address of a page, with a query if any value is not empty.
    pub(super) fn url(&self, path: &str, query: &[(&str, &str)]) -> String {
        let pairs = query.iter().filter(|(_, value)| !value.is_empty());
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        self.seat.url(path) + if query.is_empty() { "" } else { "?" } + &query
    }

    /// What a command would do at the table as the seat knows it.
    pub(super) fn preview(&self, command: &Command) -> Result<Preview, Refusal> {
        preview(&self.view.library, self.table(), command)
    }

    /// Reads names as this seat may.
    pub(super) fn reading<T>(&self, read: impl FnOnce(&Context<'_>) -> T) -> T {
        read(&self.view.context())
    }

    /// The party as the seat knows it. A character who has turned on it is still the GM's to find.
    pub(super) fn companions(&self) -> impl Iterator<Item = &Combatant> {
        let belongs = |it: &&Combatant| it.side == Side::Party || it.character().is_some();
        self.combatants().filter(belongs).filter(|it| self.knows(it))
    }

    /// Does what a form asks, if the seat may.
    pub(super) async fn submit(&self, request: impl Into<Request>) -> FormReply {
        self.submit_for(request, MadeFor::default()).await
    }

    /// Like [`submit`](Self::submit), unless what the form was made for has moved on.
    pub(super) async fn submit_for(
        &self,
        request: impl Into<Request>,
        made_for: MadeFor,
    ) -> FormReply {
        let app = self.app.made_for(made_for);
        app.submit(&self.seat, request, self.request_id.clone()).await.into()
    }

    /// Has a request count only while a homebrew entry or a sheet stays as it is now.
    pub(super) fn unchanged(&self, key: Key) -> MadeFor {
        let version = self.version_of(&key);
        MadeFor::version(key, version)
    }

    /// Stands for a homebrew entry or a sheet as it is now, for [`MadeFor::version`].
    pub(super) fn version_of(&self, key: &Key) -> String {
        self.view.version_of(key)
    }
}
