//! The boxes for facts that only the table can see, and for what a roller chooses to spend.

use maud::{Markup, html};
use rollwright_rules::Combatant;
use rollwright_rules::content::Tag;
use rollwright_rules::words::Id;

/// The tick that spends Inspiration, in an edition where it is spent before the roll.
pub(super) const INSPIRED: &str = "inspired";

/// What stands beside a tick's box.
pub(super) fn label(holder: &Combatant, id: &Id) -> String {
    let declared = holder.tick(id).filter(|tick| !tick.label.is_empty());
    declared.map_or_else(|| id.title().to_string(), |tick| tick.label.clone())
}

/// Whether it can spend Inspiration on a roll of this kind.
pub(super) fn can_inspire(it: &Combatant, kind: Tag) -> bool {
    it.is_inspired() && it.ticks(kind).contains(&Id::new(INSPIRED))
}

/// The label of the one box that has each of these spend Inspiration, if any of them can.
pub(super) fn inspiring<'a>(
    rollers: impl Iterator<Item = &'a Combatant>,
    kind: Tag,
) -> Option<String> {
    let names: Vec<_> = rollers.filter(|it| can_inspire(it, kind)).map(|it| &*it.name).collect();
    (!names.is_empty()).then(|| format!("Spend Inspiration ({})", names.join(", ")))
}

/// A box that belongs to the dice tray, so that the next roll takes it.
fn in_tray(holder: &Combatant, id: &Id) -> Markup {
    html! {
        label.check data-id={ "tick-" (id) } { input type="checkbox" form="tray" name="tick" value=(id); (label(holder, id)) }
    }
}

/// The box that spends Inspiration on someone's next save or check, if it can be.
pub(super) fn inspiration(it: &Combatant) -> Markup {
    html! { @if can_inspire(it, Tag::Save) { (in_tray(it, &Id::new(INSPIRED))) } }
}

/// The other ticks of someone's saves and checks, folded away.
pub(super) fn for_tests(it: &Combatant) -> Markup {
    let mut all = &it.ticks(Tag::Save) | &it.ticks(Tag::Check);
    all.remove(&Id::new(INSPIRED));
    html! {
        @if !all.is_empty() {
            details.fold #test-ticks {
                summary { "Tools and circumstances for the next roll" }
                div.row { @for id in &all { (in_tray(it, id)) } }
            }
        }
    }
}
