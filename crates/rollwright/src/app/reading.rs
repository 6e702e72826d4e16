//! Lines of the command language, as a seat may say them.

use rollwright_forecast::Odds;
use rollwright_rules::content::Library;
use rollwright_rules::words::Unknown;
use rollwright_rules::{CombatantId, Command, Refusal, Table};
use rollwright_script::{Error, Statement, Verb, Words};

use super::authority::{self, PLAYERS_VERBS, WATCHES};
use super::writer::Writer;
use super::{Denial, Receipt, Role, Seat, Snapshot, Status};

const SECRET_ODDS: Denial = Denial::Forbidden("those odds would give away a foe's numbers");

impl Writer {
    pub(super) fn run_words(&mut self, seat: &Seat, words: Words) -> Result<Receipt, Denial> {
        screen(seat, &words)?;
        let (library, table) = (self.campaign.library(), self.campaign.table());
        let statement = seat
            .reading(table, self.campaign.shelves(), |context| {
                rollwright_script::parse_words(words, context)
            })
            .map_err(|error| match error {
                Error::Refused(refusal) => {
                    authority::explain(seat, self.campaign.paused(), refusal)
                }
                error => Denial::Mistake(error.to_string()),
            })?;
        let read = match statement {
            Statement::Request(request) => return self.submit(seat, request),
            Statement::Nothing => Vec::new(),
            Statement::Show(who) => {
                let it = table.combatant(who).ok_or(Refusal::Gone)?;
                rollwright_script::show(it, table, seat.knows(it))
            }
            Statement::Odds(command) => {
                let line = |odds: &Odds| {
                    let (it, figures) =
                        (table.combatant(odds.target)?, rollwright_script::odds_lines(odds));
                    Some(format!("{}: {}", it.name, figures.join(", ")))
                };
                odds(seat, library, table, command)?.iter().filter_map(line).collect()
            }
            _ => return Err(Denial::Forbidden("`import` reads no files here; upload the file")),
        };
        Ok(Receipt::saying(Status::Read, read))
    }
}

impl Snapshot {
    /// The odds of a command, if this seat may give it and they rest on nothing secret from it.
    pub fn odds(&self, seat: &Seat, command: Command) -> Result<Vec<Odds>, Denial> {
        odds(seat, &self.library, &self.table, command)
    }
}

/// Turns away the GM's commands unread, because their errors name what the GM has prepared.
fn screen(seat: &Seat, words: &Words) -> Result<(), Denial> {
    let Some(first) = words.first().filter(|_| !seat.is_gm()) else { return Ok(()) };
    match Verb::named(first).map(|verb| verb.name) {
        Some("show") => Ok(()),
        _ if seat.role == Role::Spectator => Err(WATCHES),
        Some(verb) if PLAYERS_VERBS.contains(&verb) => Ok(()),
        Some(_) => Err(Denial::GM_ONLY),
        None => Err(Refusal::from(Unknown::among("command", first, PLAYERS_VERBS)).into()),
    }
}

fn odds(
    seat: &Seat,
    library: &Library,
    table: &Table,
    mut command: Command,
) -> Result<Vec<Odds>, Denial> {
    let is_known = |id: &CombatantId| table.combatant(*id).is_some_and(|it| seat.knows(it));
    if !seat.is_gm() {
        authority::permit(seat, table, &mut command)?;
        // Checked first as well as last, because a refusal can tell as much as a figure.
        if !targets(&command).iter().all(is_known) {
            return Err(SECRET_ODDS);
        }
    }
    let odds = rollwright_forecast::odds(library, table, &command)
        .map_err(|refusal| authority::explain(seat, None, refusal))?;
    if odds.iter().all(|it| is_known(&it.target)) { Ok(odds) } else { Err(SECRET_ODDS) }
}

fn targets(command: &Command) -> &[CombatantId] {
    match command {
        Command::Attack { target, .. } => std::slice::from_ref(target),
        Command::Cast { targets, .. } | Command::Use { targets, .. } => targets,
        Command::Drink { to, .. } => to.as_slice(),
        _ => &[],
    }
}
