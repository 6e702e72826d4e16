//! What is due at this point of a fight, so that nobody has to remember it.

use serde::{Deserialize, Serialize};

use crate::combatant::{Combatant, CombatantId};
use crate::command::{Command, Options};
use crate::content::{Cost, Due, Library, Recovery};
use crate::play::preview;
use crate::profile::Move;
use crate::refusal::Refusal;
use crate::table::{Place, Table};
use crate::words::{Id, Name};

/// Something that is due now. It is gone from [`prompts`] once it is done or the turn has passed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc says what its fields are")]
pub enum Prompt {
    /// `who` is dying on their own turn, and has not rolled.
    #[non_exhaustive]
    DeathSave { who: CombatantId },
    /// `who` rolled `face` for `action` as this turn began, and `needs` that much to have it back.
    #[non_exhaustive]
    Recharge { who: CombatantId, action: Name, face: u16, needs: u8 },
    /// `who` may now take a legendary or lair action, or has an aura or a zone to apply. A zone is
    /// `on` the one whose turn it is. A legendary `action` may be one of its spells.
    #[non_exhaustive]
    Action { who: CombatantId, action: Id, on: Option<CombatantId> },
}

impl Prompt {
    /// Who is prompted.
    pub fn who(&self) -> CombatantId {
        match self {
            Self::DeathSave { who } | Self::Recharge { who, .. } | Self::Action { who, .. } => *who,
        }
    }
}

/// Everything that is due, by combatant. Outside a fight nothing is.
pub fn prompts(library: &Library, table: &Table) -> Vec<Prompt> {
    let Some(place) = table.active_place() else { return Vec::new() };
    let mut prompts = Vec::new();
    for it in table.combatants().iter().filter(|it| !it.away) {
        prompts.extend(table.death_save_due(it));
        if place.who == it.id && !place.lair {
            prompts.extend(recharges(it));
        }
        let mut seen = Vec::new();
        let own = it.profile().moves.iter().filter(|action| is_prompted(action)).cloned();
        for action in it.granted_moves().filter(is_prompted).chain(own) {
            if !seen.contains(&action.id) {
                prompts.extend(due(library, table, place, it, &action));
                seen.push(action.id);
            }
        }
        let spells = it.profile().spells.iter();
        for known in spells.filter(|known| matches!(known.spell.time, Cost::Legendary(_))) {
            if !seen.contains(&known.id) {
                prompts.extend(due_spell(library, table, it, &known.id));
                seen.push(known.id.clone());
            }
        }
    }
    prompts
}

impl Table {
    /// The prompt for a combatant's death save, if one is due.
    pub fn death_save_due(&self, it: &Combatant) -> Option<Prompt> {
        (self.is_active(it.id) && it.life.is_dying() && !it.budget.death_save)
            .then_some(Prompt::DeathSave { who: it.id })
    }
}

fn is_prompted(action: &Move) -> bool {
    action.action().due.is_some() || matches!(action.cost, Cost::Legendary(_) | Cost::Lair)
}

/// One that came back and has been used again is no longer news.
fn recharges(it: &Combatant) -> impl Iterator<Item = Prompt> {
    it.budget.recharges.iter().filter_map(|(id, face)| {
        let pool = it.profile().pool(id)?;
        let Recovery::Recharge(needs) = pool.recovers else { return None };
        ((*face >= needs.into()) == (it.uses(id).left > 0)).then(|| Prompt::Recharge {
            who: it.id,
            action: pool.name.clone(),
            face: *face,
            needs,
        })
    })
}

/// A spell that is cast as a legendary action is due whenever it is allowed.
fn due_spell(library: &Library, table: &Table, it: &Combatant, spell: &Id) -> Option<Prompt> {
    let (who, targets, options) = (it.id, Vec::new(), Options::default());
    let cast = Command::Cast { who, spell: spell.clone(), targets, options };
    let is_due = it.life.is_up() && preview(library, table, &cast).is_ok();
    is_due.then(|| Prompt::Action { who, action: spell.clone(), on: None })
}

fn due(
    library: &Library,
    table: &Table,
    place: &Place,
    it: &Combatant,
    action: &Move,
) -> Option<Prompt> {
    let is_own_place = |lair| place.who == it.id && place.lair == lair;
    let foe = table.active().filter(|foe| !place.lair && foe.side != it.side && foe.life.is_up());
    let ally =
        table.active().filter(|ally| !place.lair && ally.side == it.side && !ally.life.is_dead());
    let (is_due, on) = match action.action().due {
        _ if it.budget.once.contains(&action.id) => (false, None),
        Some(Due::Death) => (it.life.is_dead(), None),
        _ if !it.life.is_up() => (false, None),
        Some(Due::OwnTurn) => (is_own_place(false), None),
        Some(Due::OtherTurn) => (foe.is_some(), foe.map(|foe| foe.id)),
        Some(Due::AllyTurn) => (ally.is_some(), ally.map(|ally| ally.id)),
        None if action.cost == Cost::Lair => (is_own_place(true), None),
        None => (place.who != it.id, None),
    };
    let (who, action) = (it.id, action.id.clone());
    let is_allowed = || {
        let (action, targets, options) = (action.clone(), Vec::new(), Options::default());
        let tried = preview(library, table, &Command::Use { who, action, targets, options });
        matches!(tried, Ok(_) | Err(Refusal::NoSlot { higher: Some(_), .. }))
    };
    (is_due && is_allowed()).then_some(Prompt::Action { who, action, on })
}
