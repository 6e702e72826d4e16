//! The dialog for a trap, a hazard, or a spell that the library lacks.

use maud::{Markup, html};
use rollwright_rules::content::{Effect, Kind};
use rollwright_rules::words::{Ability, Condition, Id, Word};
use rollwright_rules::{Refusal, Ruling};

use super::target::{Pick, Target};
use super::target_list::TargetList;
use super::toolbar;
use crate::pages::control::Control;
use crate::pages::fields::{Fields, field};
use crate::pages::focus::improvise_url;
use crate::pages::kit::{self, at};
use crate::pages::results::{self, select, tick};
use crate::pages::{Visit, card};

/// The query may name a ruling that was kept, as `from`, or give a `name` and who it is `by`.
pub(super) fn render(visit: &Visit, query: &Fields) -> Markup {
    let shelves = visit.shelves();
    let own =
        shelves.all::<Effect>().filter(|it| shelves.is_homebrew(Kind::Feature, &Id::new(&it.name)));
    let kept: Vec<_> = own.filter_map(|feature| Ruling::kept_as(feature, shelves)).collect();
    let from = kept.iter().find(|it| it.name == field(query, "from"));
    let ruling = from.cloned().unwrap_or_default();
    let (name, by) = (from.map_or(field(query, "name"), |it| &it.name), field(query, "by"));
    let (ability, dc) = ruling.save.unzip();
    let ability = ability.or(from.is_none().then_some(Ability::Dex)).map_or("", Word::key);
    let saves = Ability::ALL.iter().map(|it| (it.key(), it.short())).chain([("", "No save")]);
    let mut living: Vec<_> = visit.present().collect();
    living.sort_by_key(|it| it.side);
    let targets: Vec<_> = living.iter().map(|it| Target::new(it, Err(Refusal::Gone))).collect();
    let makers =
        [(String::new(), "Nobody")].into_iter().chain(living.iter().map(|it| (at(it), &*it.name)));
    let places = [("", "No"), ("library", "In the library"), ("sheet", "On its maker's sheet")];
    let text = |name: &str, label: &str, value: &str, list: Option<&str>| {
        html! { label.field.grow { span { (label) } input name=(name) value=(value) list=[list] autocomplete="off"; } }
    };
    html! {
        article.picker id={ "picker-improvise-" (Id::new(name)) } data-reveal {
            (kit::dialog_header(html! { "Improvise" }, &visit.url("/", &[])))
            @if !kept.is_empty() {
                div.row { @for it in &kept { a.button.small href=(improvise_url(visit, &[("from", &it.name), ("by", by)])) data-replace { (it.name) } } }
            }
            form #targets.stack method="post" action=(visit.url("/do", &[])) {
                (kit::control(visit, Control::Improvise)) (kit::hidden("then", "/"))
                div.row.bottom {
                    (select("save", "Save", saves, ability))
                    label.field { span { "DC" } input.number type="number" min="1" name="dc" value=[dc] data-digits; }
                    label.field.result.wide { span { "Damage" } input name="damage" value=(ruling.damage) placeholder="2d6 or 7" autocomplete="off"; }
                    (results::damage_type())
                    (tick("half", "on", "Half on a save", from.is_none() || ruling.half))
                }
                div.row.bottom { (text("name", "Name", name, None)) (select("by", "By", makers, by)) (select("keep", "Keep it", places, "")) }
                details.fold #ruling-condition open[ruling.condition.is_some() || !by.is_empty()] {
                    summary { "A condition, or magic" }
                    div.row.bottom {
                        (text("condition", "On a failure", ruling.condition.as_deref().unwrap_or_default(), Some("all-conditions")))
                        datalist #all-conditions { @for it in Condition::ALL { option value=(it.label()) {} } }
                        (card::lasts_fields(visit, ruling.lasts))
                        (tick("repeat-save", "on", "Saves again each turn", ruling.repeat_save))
                        (tick("concentration", "on", "Concentration", ruling.concentration))
                        (tick("flag", "magical", "Magical", ruling.options.magical))
                    }
                }
                (kit::error_slot())
                div.spread.sticky { (toolbar::sides()) (toolbar::own_rolls()) button.primary { "It happens" } }
                (TargetList { visit, name: "who", pick: Pick::Rollers, told: Some(&Refusal::Gone) }.render(&targets))
            }
        }
    }
}
