//! A picker's targets. Like creatures that face the same roll share a row.

use maud::{Markup, html};
use rollwright_rules::Refusal;
use rollwright_rules::words::Word;

use super::rows::listed;
use super::target::{self, Pick, Target};
use crate::pages::control::SHARE;
use crate::pages::kit::at;
use crate::pages::{Visit, card, mobs};

/// How the targets of one picker are drawn.
pub(super) struct TargetList<'a> {
    pub(super) visit: &'a Visit,
    /// The field that a target is sent as.
    pub(super) name: &'a str,
    pub(super) pick: Pick,
    /// A refusal that the dialog shows already.
    pub(super) told: Option<&'a Refusal>,
}

impl TargetList<'_> {
    pub(super) fn render(&self, targets: &[Target<'_>]) -> Markup {
        let facts = |target: &Target<'_>| target.likeness(self.visit, self.told);
        html! {
            ul.targets {
                @for group in mobs::fold(self.visit, targets, |target| target.it, facts) {
                    li.(group[0].it.side.key()).folded[group.len() > 1] id={ "target-" (group[0].it.id.0) } {
                        @if let [only] = group[..] { (self.one(only)) } @else { (self.mob(&group)) }
                    }
                }
            }
        }
    }

    fn one(&self, target: &Target<'_>) -> Markup {
        let content = html! {
            span.who { span.name { (target.it.name) } (target.facts(self.visit, self.told)) }
            (card::health(self.visit, target.it))
            (target::odds(self.visit, &[target]))
        };
        html! { (self.control("target", target, content)) @if self.pick == Pick::Rollers { (target.own_roll(false)) } }
    }

    fn mob(&self, members: &[&Target<'_>]) -> Markup {
        let name = mobs::name(members[0].it);
        let shown = members.iter().find(|it| it.share.is_some()).unwrap_or(&members[0]);
        let heading = html! {
            span.who { span.name { (name) } (shown.facts(self.visit, self.told)) }
            (target::odds(self.visit, members))
        };
        html! {
            @if self.pick == Pick::One {
                div.target { (heading) }
            } @else {
                label.target { input type="checkbox" data-several=(listed(members.iter().map(|target| target.it))); (heading) }
            }
            div.mob-of {
                @for target in members { span { (self.control("member", target, mobs::member(self.visit, target.it))) } }
            }
            @if self.pick == Pick::Rollers { @for target in members { (target.own_roll(true)) } }
        }
    }

    /// The button or the box that picks one target.
    fn control(&self, class: &str, target: &Target<'_>, content: Markup) -> Markup {
        let it = target.it;
        html! {
            @if self.pick == Pick::One {
                button class=(class) name=(self.name) value=(at(it)) data-marks=(at(it)) { (content) }
            } @else {
                label class=(class) {
                    input type="checkbox" name=(self.name) value=(at(it)) data-select=(if it.life.is_dead() { "" } else { it.side.key() });
                    (content)
                }
            }
            @if self.pick == Pick::Shares {
                input.share type="number" min="0" max="99" name={ (SHARE) (at(it)) } placeholder="×" aria-label={ "How many on " (it.name) };
            }
        }
    }
}
