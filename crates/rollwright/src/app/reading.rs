//! Lines of the command language, as a seat may say them.

use rollwright_forecast::Outlook;
use rollwright_rules::words::Unknown;
use rollwright_rules::{Command, Refusal};
use rollwright_script::{Error, Statement, Verb, Words};

use super::authority::{self, PLAYERS_VERBS, WATCHES};
use super::keeping::KEEPERS_VERBS;
use super::writer::Writer;
use super::{Denial, Receipt, Role, Seat, Status, View};

const SECRET_ODDS: Denial = Denial::Forbidden("those odds would give away a foe's numbers");

impl Writer {
    pub(super) fn run_words(
        &mut self,
        seat: &Seat,
        view: &View,
        words: Words,
    ) -> Result<Receipt, Denial> {
        screen(seat, view, &words)?;
        let statement = rollwright_script::parse_words(words, &view.context()).map_err(
            |error| match error {
                Error::Refused(refusal) => authority::explain(seat, refusal),
                error => Denial::Mistake(error.to_string()),
            },
        )?;
        let read = match statement {
            Statement::Request(request) => return self.submit(seat, view, request),
            Statement::Nothing => Vec::new(),
            Statement::Show(who) => {
                let it = view.table.combatant(who).ok_or(Refusal::Gone)?;
                rollwright_script::show(it, &view.table, view.knows(it))
            }
            Statement::Odds(command) => {
                let line =
                    |outlook: &Outlook| rollwright_script::outlook_line(outlook, &view.table);
                let outlooks = odds(seat, view, command)?;
                outlooks.iter().map(line).collect()
            }
            _ => return Err(Denial::Forbidden("`import` reads no files here; upload the file")),
        };
        Ok(Receipt::saying(Status::Read, read))
    }
}

/// Turns away the GM's commands unread, so that a player is not helped to spell them.
fn screen(seat: &Seat, view: &View, words: &Words) -> Result<(), Denial> {
    let Some(first) = words.first().filter(|_| !seat.is_gm()) else { return Ok(()) };
    match Verb::named(first).map(|verb| verb.name) {
        Some("show") => Ok(()),
        _ if seat.role == Role::Spectator => Err(WATCHES),
        Some(verb) if PLAYERS_VERBS.contains(&verb) => Ok(()),
        Some(verb) if view.players_keep_sheets() && KEEPERS_VERBS.contains(&verb) => Ok(()),
        Some(_) => Err(Denial::GM_ONLY),
        None => Err(Refusal::from(Unknown::among("command", first, PLAYERS_VERBS)).into()),
    }
}

/// The odds of a command, if the seat may give it and they rest on no stand-in's numbers.
fn odds(seat: &Seat, view: &View, mut command: Command) -> Result<Vec<Outlook>, Denial> {
    if !seat.is_gm() {
        authority::permit(seat, view, &mut command)?;
    }
    if view.viewer.lacks_numbers_for(&view.table, &command) {
        return Err(SECRET_ODDS);
    }
    rollwright_forecast::outlooks(&view.library, &view.table, &command)
        .map_err(|refusal| authority::explain(seat, refusal))
}
