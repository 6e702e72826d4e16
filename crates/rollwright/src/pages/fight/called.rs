//! The dialog for a save or a check that the GM calls for.

use maud::{Markup, html};
use rollwright_rules::content::Tag;
use rollwright_rules::words::{Ability, Check, Id, Mode};
use rollwright_rules::{Combatant, Command, Options};

use super::target::{self, Pick, Target};
use super::target_list::TargetList;
use super::toolbar;
use crate::pages::Visit;
use crate::pages::control::Control;
use crate::pages::fields::{Fields, field, is_filled, values};
use crate::pages::focus::turn;
use crate::pages::tray;
use crate::pages::{kit, results, ticks};

/// Where a `save` of an ability, or a `check` of an ability or a skill, is called for.
pub(super) fn url(visit: &Visit, verb: &str, with: &str) -> String {
    visit.url("/", &[("turn", &turn(visit)), ("call", verb), ("with", with)])
}

/// The dialog, if the query asks for one.
pub(super) fn render(visit: &Visit, query: &Fields) -> Option<Markup> {
    let (verb, with) = (field(query, "call"), field(query, "with"));
    let save = match verb {
        "save" => Some(with.parse::<Ability>().ok()?),
        "check" => None,
        _ => return None,
    };
    let check: Check = with.parse().ok().filter(|_| visit.is_gm())?;
    let has_flag = |flag: &str| values(query, "flag").any(|it| it == flag);
    let modes = [("adv", Mode::Advantage), ("dis", Mode::Disadvantage), ("normal", Mode::Normal)];
    let (dc, mut options) = (field(query, "dc").parse().ok(), Options::default());
    options.mode = modes.into_iter().find(|(flag, _)| has_flag(flag)).map(|(_, mode)| mode);
    options.plus = field(query, "plus").trim_start_matches('+').parse().unwrap_or_default();
    let is_inspired = values(query, "tick").any(|it| it == ticks::INSPIRED);
    options.ticks.extend(is_inspired.then(|| Id::new(ticks::INSPIRED)));
    let command = |it: &Combatant| match (save, vec![it.id], options.clone()) {
        (Some(ability), who, options) => Command::Save { who, ability, dc, options },
        (None, who, options) => Command::Check { who, check, dc, options },
    };
    let living = visit.present();
    let inspiring = ticks::inspiring(living.clone(), save.map_or(Tag::Check, |_| Tag::Save));
    let mut targets: Vec<_> =
        living.map(|it| Target::new(it, visit.preview(&command(it)))).collect();
    targets.sort_by_key(|target| target.it.side);
    Some(html! {
        article.picker id={ "picker-" (verb) "-" (with) } data-reveal {
            (kit::dialog_header(html! { (check.label()) " " (verb) }, &visit.url("/", &[])))
            form #aiming.row method="get" action=(visit.url("/", &[])) data-auto {
                @for name in ["turn", "call", "with"] { (kit::hidden(name, field(query, name))) }
                input.number type="number" name="dc" value=(field(query, "dc")) aria-label="DC" placeholder="DC" data-digits;
                (tray::modes(has_flag))
                input.faces name="plus" value=(field(query, "plus")) aria-label="Bonus to each roll" placeholder="Bonus" autocomplete="off";
                @if let Some(label) = &inspiring { (results::tick("tick", ticks::INSPIRED, label, is_inspired)) }
                (results::tick("flag", "group", "As a group", has_flag("group")))
                (results::tick("flag", "secret", "Secret", has_flag("secret")))
            }
            form #targets.stack method="post" action=(visit.url("/do", &[])) data-with="aiming" {
                (kit::control(visit, save.map_or(Control::Check(check), Control::Save))) (kit::hidden("then", "/"))
                div.row {
                    @if is_filled(query, "d20") { (results::faces(Some("face-d20"), 1, 20, field(query, "d20"))) }
                    @if targets.iter().any(Target::lacks_bonus) { (target::bonus_field()) }
                }
                (kit::error_slot())
                div.spread.sticky { (toolbar::sides()) (toolbar::own_rolls()) button.primary { "Roll" } }
                (TargetList { visit, name: "who", pick: Pick::Rollers, told: None }.render(&targets))
            }
        }
    })
}
