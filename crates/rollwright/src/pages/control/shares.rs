//! Sharing darts and rays among targets.

use rollwright_rules::{CombatantId, Command, preview};

use super::form::{Read, mistake};
use crate::pages::Visit;

/// A target for each dart of `command`. Those with a typed count get that many, and the others who
/// are ticked share the rest evenly.
pub(super) fn deal(
    visit: &Visit,
    command: &Command,
    mut ticked: Vec<CombatantId>,
    counts: &[(CombatantId, u8)],
) -> Read<Vec<CombatantId>> {
    if counts.is_empty() {
        return Ok(ticked);
    }
    ticked.retain(|id| counts.iter().all(|(counted, _)| counted != id));
    let typed = counts.iter().flat_map(|&(id, count)| std::iter::repeat_n(id, count.into()));
    let mut targets: Vec<_> = typed.collect();
    let placed = targets.len() + ticked.len();
    // A command that is refused says why by itself.
    let scope = preview(&visit.view.library, visit.table(), command).ok();
    let darts = scope.and_then(|scope| scope.most_targets).map_or(placed, usize::from);
    if placed > darts || placed == 0 || (placed < darts && ticked.is_empty()) {
        return Err(mistake(format!("there are {darts} to share, and that makes {placed}")));
    }
    targets.extend(ticked.iter().cycle().take(darts - targets.len()));
    Ok(targets)
}
