//! What a player may change at a table where players keep their sheets.

use std::sync::Arc;

use rollwright_library::builder::{Choices, PickKind};
use rollwright_rules::content::{Entry, Kind};
use rollwright_rules::words::{Condition, Id, Side, Word};
use rollwright_rules::{Combatant, CombatantId, Command, Edit, Holder, Refusal, Table, TableRule};

use super::authority::NOT_YOURS;
use super::{Denial, View};

/// The first words of the lines that [`permit`] may let through, and `undo`.
pub(super) const KEEPERS_VERBS: [&str; 10] =
    ["damage", "heal", "temp", "condition", "counter", "coins", "give", "take", "pass", "undo"];

const NOT_OFFERED: Denial =
    Denial::Forbidden("only the GM can change that, until a level offers it");

impl View {
    /// Whether players keep their sheets.
    pub fn players_keep_sheets(&self) -> bool {
        self.table.rule(TableRule::PlayersKeepSheets)
    }

    /// Whether it may change a combatant's hit points, conditions, uses and things.
    pub fn keeps(&self, who: CombatantId) -> bool {
        self.viewer.is_gm() || (self.players_keep_sheets() && self.viewer.controls(who))
    }

    fn own(&self, who: CombatantId) -> Result<&Combatant, Denial> {
        self.table.combatant(who).filter(|_| self.keeps(who)).ok_or(NOT_YOURS)
    }
}

/// Checks a command that is otherwise the GM's, and holds it to what the player can see.
pub(super) fn permit(view: &View, command: &mut Command) -> Result<(), Denial> {
    if !view.players_keep_sheets() {
        return Err(Denial::GM_ONLY);
    }
    let Command::Batch { commands, .. } = command else { return permit_one(view, command, &[]) };
    let mut new = Vec::new();
    for command in commands {
        match command {
            Command::SaveEntry(loot @ Entry::Item(_))
                if loot.is_only_named()
                    && view.shelves().entry(Kind::Item, &loot.id()).is_none() =>
            {
                new.push(loot.id());
            }
            _ => permit_one(view, command, &new)?,
        }
    }
    Ok(())
}

/// `new` are the items that the command has made by name.
fn permit_one(view: &View, command: &mut Command, new: &[Id]) -> Result<(), Denial> {
    let own = |who: &CombatantId| view.own(*who).map(drop);
    match command {
        Command::AddChip { name, .. } | Command::AddChipUntil { name, .. }
            if view
                .shelves()
                .entry(Kind::Condition, &Id::new(name))
                .and_then(Entry::standard_condition)
                == Some(Condition::Exhaustion) =>
        {
            Err(Denial::GM_ONLY)
        }
        Command::Damage { who, .. }
        | Command::HalfDamage { who, .. }
        | Command::Heal { who, .. }
        | Command::TempHp { who, .. }
        | Command::AddChip { who, .. } => who.iter().try_for_each(own),
        Command::AddChipUntil { who, lasts, .. } => {
            who.iter().try_for_each(own)?;
            let is_seen = lasts.turn_of().is_none_or(|id| view.table.combatant(id).is_some());
            if is_seen { Ok(()) } else { Err(Refusal::Gone.into()) }
        }
        Command::RemoveChip { who, name, chip } => {
            let (id, mut seen) = (Id::new(name), Vec::new());
            for &who in &*who {
                let chips = view.own(who)?.chips.iter();
                let meant =
                    chips.filter(|it| chip.map_or(it.answers_to(&id), |chip| chip == it.id));
                seen.extend(meant.map(|it| Command::RemoveChip {
                    who: vec![who],
                    name: it.name.clone(),
                    chip: Some(it.id),
                }));
            }
            // A secret chip of the same name stays.
            *command = match seen.len() {
                0 => return Err(Denial::Barred(format!("there is no chip {name:.100} to remove"))),
                1 => seen.remove(0),
                _ => Command::batch(&format!("End {name}"), seen),
            };
            Ok(())
        }
        Command::Give { who, item, .. } => {
            let it = view.own(*who)?;
            let shelves = view.shelves().for_edition(it.edition());
            let is_known = it.inventory.count(item) > 0
                || new.contains(item)
                || shelves.entry(Kind::Item, item).is_some();
            if is_known {
                Ok(())
            } else {
                Err(Refusal::from(shelves.unknown(Kind::Item, item)).into())
            }
        }
        Command::Take { who, .. } | Command::Coins { holder: Holder::Combatant(who), .. } => {
            own(who)
        }
        Command::Pass { from, to, .. } | Command::PassCoins { from, to, .. } => {
            match (*from, *to) {
                (Holder::Stash, Holder::Combatant(who))
                | (Holder::Combatant(who), Holder::Stash) => own(&who),
                (Holder::Combatant(who), Holder::Combatant(other)) => {
                    own(&who)?;
                    let other = view.table.combatant(other).ok_or(Refusal::Gone)?;
                    let is_ally = other.side == Side::Party && view.knows(other);
                    is_ally.then_some(()).ok_or(Denial::Forbidden(
                        "only the GM can hand things to those outside the party",
                    ))
                }
                (Holder::Stash, Holder::Stash) => Err(NOT_YOURS),
            }
        }
        Command::Set { who, edits } => permit_edits(view, view.own(*who)?, edits),
        _ => Err(Denial::GM_ONLY),
    }
}

/// Edits that a level offers are taken as its picks, so that they count against it.
fn permit_edits(view: &View, it: &Combatant, edits: &mut Vec<Edit>) -> Result<(), Denial> {
    use PickKind as P;
    let (mut picks, mut kept): (Vec<(&[PickKind], Id)>, _) = (Vec::new(), Vec::new());
    let (choices, sheet) = (Choices::of(view.shelves(), it), it.character());
    for edit in edits.drain(..) {
        match (&edit, sheet) {
            (Edit::Slots(..) | Edit::Uses(..) | Edit::Prepared(..) | Edit::Attuned(..), _)
            | (Edit::Counter(_) | Edit::NoCounter(_) | Edit::Notes(_), _)
            | (Edit::Policy(..) | Edit::OwnDice(_), _) => kept.push(edit),
            (Edit::Sheet(new), _) if choices.is_some_and(|it| it.lead_to(new)) => kept.push(edit),
            (Edit::Subclass(id), _) => picks.push((&[P::Subclass], id.clone())),
            (Edit::Feature(id, true), _) => picks.push((&[P::Features, P::Scores], id.clone())),
            (Edit::Spell(id, true), _) => {
                picks.push((&[P::Granted, P::Cantrips, P::Spells, P::Prepared], id.clone()));
            }
            (Edit::Score(ability, score), Some(sheet)) if *score > sheet.scores[*ability] => {
                let points = usize::from(score - sheet.scores[*ability]);
                picks.extend(std::iter::repeat_n(
                    (&[P::Scores][..], Id::new(ability.key())),
                    points,
                ));
            }
            (Edit::Skills(all), Some(sheet))
                if all.is_superset(sheet.training.skills) && *all != sheet.training.skills =>
            {
                picks.extend(
                    (*all - sheet.training.skills)
                        .iter()
                        .map(|it| (&[P::Skills][..], Id::new(it.key()))),
                );
            }
            (Edit::Expertise(all), Some(sheet))
                if all.is_superset(sheet.expertise) && *all != sheet.expertise =>
            {
                picks.extend(
                    (*all - sheet.expertise)
                        .iter()
                        .map(|it| (&[P::Expertise][..], Id::new(it.key()))),
                );
            }
            _ => return Err(Denial::GM_ONLY),
        }
    }
    if !picks.is_empty() {
        let picked = choices.and_then(|it| it.pick_each(&picks).ok()).ok_or(NOT_OFFERED)?;
        edits.push(Edit::Sheet(Arc::new(picked)));
    }
    edits.append(&mut kept);
    Ok(())
}

/// Whether a player's command would use, or replace, an entry or a chip that only the `whole` table has.
pub(super) fn names_a_secret(whole: &Table, view: &View, command: &Command) -> bool {
    let is_secret = |kind, id: &Id| {
        let find = |table: &Table| table.homebrew().shelves().entry(kind, id).is_some();
        find(whole) && !find(&view.table) && view.shelves().entry(kind, id).is_none()
    };
    match command {
        Command::Batch { commands, .. } => {
            commands.iter().any(|it| names_a_secret(whole, view, it))
        }
        Command::SaveEntry(entry) => is_secret(entry.kind(), &entry.id()),
        Command::AddChip { who, name, .. } | Command::AddChipUntil { who, name, .. } => {
            let id = Id::new(name);
            let held = |table: &Table| {
                let chips =
                    who.iter().filter_map(|who| table.combatant(*who)).flat_map(|it| &it.chips);
                chips.filter(|chip| id.is_of(&chip.name)).count()
            };
            is_secret(Kind::Condition, &id) || held(whole) > held(&view.table)
        }
        _ => false,
    }
}
