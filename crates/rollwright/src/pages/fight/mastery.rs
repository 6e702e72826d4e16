//! The picker's part for a mastered weapon: which property the attack uses, and what that does.

use maud::{Markup, html};
use rollwright_rules::content::{Effect, Tag};
use rollwright_rules::words::Id;

use super::picked::Picked;

pub(super) fn render(picked: &Picked<'_>) -> Markup {
    let Some((arms, own)) = picked.arms().and_then(|it| Some((it, it.mastery.as_deref()?))) else {
        return html! {};
    };
    let swap = |tick: &Id| arms.swaps.iter().find(|it| tick.is_of(&it.name)).map(|it| &**it);
    let mut others: Vec<(Id, Option<&Effect>)> =
        arms.mastery_ticks().map(|tick| (tick.clone(), swap(&tick))).collect();
    others.retain(|(_, swap)| swap.is_none_or(|it| it.name != own.name));
    others.sort_by_key(|(_, swap)| swap.is_none());
    let ticked = others.iter().find(|(tick, _)| picked.has_flag(tick.as_str()));
    let used = ticked.map_or(Some(own), |(_, swap)| *swap);
    html! {
        div #mastery.row {
            span.segments role="radiogroup" aria-label="Weapon mastery" {
                label { input type="radio" name="tick" value="" checked[ticked.is_none()]; (own.name) }
                @for (tick, swap) in &others {
                    label {
                        input type="radio" name="tick" value=(tick) checked[ticked.is_some_and(|it| it.0 == *tick)];
                        (swap.map_or("No mastery", |it| &it.name))
                    }
                }
            }
            p.muted { (used.map_or("The weapon's mastery is left unused.", |it| &it.summary)) }
        }
    }
}

/// Whether the property that the attack uses gives it a tag.
pub(super) fn gives(picked: &Picked<'_>, tag: Tag) -> bool {
    picked.arms().is_some_and(|arms| {
        let ticked = arms.mastery_ticks().filter(|tick| picked.has_flag(tick.as_str()));
        arms.mastery_tags(&ticked.collect::<Vec<_>>()).contains(tag)
    })
}
