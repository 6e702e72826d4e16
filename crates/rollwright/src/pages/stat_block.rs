//! A stat block, or the card of a spell or an item.

use maud::{Markup, html};
use rollwright_script::describe::Description;

pub(super) fn render(description: &Description) -> Markup {
    html! { div.stat-block { @for line in description.to_string().lines() { p { (line) } } } }
}
