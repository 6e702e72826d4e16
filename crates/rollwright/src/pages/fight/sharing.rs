//! The odds of several attacks or darts as one command: all on a target, or shared as picked.

use rollwright_forecast::{Outlook, outlooks};
use rollwright_rules::words::Id;
use rollwright_rules::{Combatant, CombatantId, Command, Refusal};

use super::picked::Picked;
use super::target::{Share, Target};
use crate::pages::control::Picks;
use crate::pages::fields::field;
use crate::pages::{Visit, moves};

/// Gives each picked row the odds of the darts or rays that it would get.
pub(super) fn volley(visit: &Visit, picked: &Picked<'_>, rows: &mut [Target<'_>]) -> Option<()> {
    let aimed = picks(picked).volley(visit, &picked.aimed(Vec::new()))?;
    let count = picked.most_targets()?.into();
    share(visit, &picked.aimed(aimed.clone()), &aimed, count, rows)
}

/// Gives each picked row the odds of its part of a mob's attack.
pub(super) fn mob(visit: &Visit, picked: &Picked<'_>, rows: &mut [Target<'_>]) -> Option<()> {
    let (who, targets) = picks(picked).mob()?;
    let (count, weapon) = (who.len(), Id::new(field(&picked.query, "with")));
    let command =
        Command::MobAttack { who, targets: targets.clone(), weapon, options: picked.options() };
    share(visit, &command, &targets, count, rows)
}

/// Gives each row the odds of the whole Multiattack that picking it would make.
pub(super) fn multiattack(visit: &Visit, picked: &Picked<'_>, rows: &mut [Target<'_>]) {
    let (who, weapon, count) = (picked.who.id, Id::new(moves::MULTIATTACK), picked.swings().len());
    let mut last: Option<(&Combatant, Result<Outlook, Refusal>)> = None;
    for row in rows.iter_mut().filter(|row| visit.knows(row.it)) {
        let (target, weapon, options) = (row.it.id, weapon.clone(), picked.options());
        let whole = Command::Attack { who, target, weapon, options };
        // A crowd is reckoned once, but for one that the attacker has a chip from.
        let is_source =
            |it: &Combatant| picked.who.chips.iter().any(|chip| chip.source == Some(it.id));
        let is_alike = |other| !is_source(row.it) && !is_source(other) && are_twins(row.it, other);
        let outlook = last.take().filter(|(other, _)| is_alike(other)).map(|it| it.1);
        let outlook = outlook.unwrap_or_else(|| {
            outlooks(&visit.view.library, visit.table(), &whole)?.pop().ok_or(Refusal::Gone)
        });
        row.reckon_as(outlook.clone());
        last = Some((row.it, outlook));
        if let Some(split @ Command::Use { targets, .. }) = &picks(picked).split(visit, whole) {
            share(visit, split, targets, count, std::slice::from_mut(row));
            row.share.get_or_insert(Share { count: 0, of: count, outlook: None });
        }
    }
}

fn picks(picked: &Picked<'_>) -> Picks {
    Picks::new(field(&picked.query, "picks"))
}

/// `count` attacks, attackers or darts are dealt to `aimed` in turn.
fn share(
    visit: &Visit,
    command: &Command,
    aimed: &[CombatantId],
    count: usize,
    rows: &mut [Target<'_>],
) -> Option<()> {
    let is_known = !visit.view.viewer.lacks_numbers_for(visit.table(), command);
    let all = is_known.then(|| outlooks(&visit.view.library, visit.table(), command))?;
    for row in rows.iter_mut().filter(|row| aimed.contains(&row.it.id)) {
        let own = aimed.iter().cycle().take(count).filter(|id| **id == row.it.id).count();
        let outlook = all
            .as_ref()
            .map_err(Refusal::clone)
            .map(|all| all.iter().find(|it| it.odds.target == row.it.id).cloned());
        row.share = Some(Share { count: own, of: count, outlook: outlook.transpose() });
    }
    Some(())
}

fn are_twins(one: &Combatant, other: &Combatant) -> bool {
    let mut twin = other.clone();
    (twin.id, twin.name) = (one.id, one.name.clone());
    twin == *one
}
