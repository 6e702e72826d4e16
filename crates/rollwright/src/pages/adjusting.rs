//! The form that makes a creature tougher or weaker, and shows what that will change. The fight
//! and the encounter builder both have it.

use maud::{Markup, html};
use rollwright_rules::content::{Adjustment, Creature};
use rollwright_rules::words::{Name, whole_number};
use rollwright_rules::{Combatant, Command, Options, Table, preview};
use rollwright_script::adjusting::{PRESETS, own_block};

use super::fields::{Fields, field};
use super::kit::{self, grouped};
use super::{Visit, moves};

/// The name and the label of each number's field.
const NUMBERS: [(&str, &str); 5] = [
    ("ac", "AC ±"),
    ("hp", "HP ±"),
    ("to-hit", "To hit ±"),
    ("dc", "DCs ±"),
    ("damage", "Damage ± %"),
];

fn numbers(by: Adjustment) -> [i32; 5] {
    [by.ac, by.hp, by.to_hit, by.dc, by.damage]
}

/// What a query or a form asks for: a `preset`, or the numbers, or else what the block has now.
pub(super) fn asked(fields: &Fields, block: &Creature) -> Result<Adjustment, String> {
    if let Some(preset) = PRESETS.iter().find(|it| it.key == field(fields, "preset")) {
        return Ok(preset.of(block));
    }
    let mut by = block.adjusted;
    let places = [&mut by.ac, &mut by.hp, &mut by.to_hit, &mut by.dc, &mut by.damage];
    for ((name, label), place) in NUMBERS.into_iter().zip(places) {
        let Some((_, text)) = fields.iter().find(|(key, _)| key == name) else { continue };
        let number = if text.trim().is_empty() { Some(0) } else { whole_number(text) };
        *place = number
            .and_then(|it| it.try_into().ok())
            .ok_or(format!("{label} needs a whole number"))?;
    }
    Ok(by)
}

/// The name that was typed, if any.
pub(super) fn name(fields: &Fields) -> Option<&str> {
    Some(field(fields, "name").trim()).filter(|it| !it.is_empty())
}

/// The ways into the form, which is on the page at `path` with the query `subject`.
pub(super) fn links(visit: &Visit, path: &str, subject: &[(&str, &str)]) -> Markup {
    html! {
        div.row {
            @for (preset, label) in [("weaker", "Weaker…"), ("tougher", "Tougher…"), ("", "Adjust…")] {
                a.button href=(visit.url(path, &[subject, &[("preset", preset)]].concat())) data-replace { (label) }
            }
        }
    }
}

/// What differs between the places that have the form.
pub(super) struct Form<'a> {
    /// The page that it is on, and the fields of the query that say what it is for.
    pub(super) page: (&'a str, &'a [(&'a str, &'a str)]),
    /// Where it is posted.
    pub(super) action: String,
    pub(super) block: &'a Creature,
    /// What the players call the creature.
    pub(super) called: &'a str,
    /// More fields.
    pub(super) options: Markup,
    /// What it will change, or why it cannot be done.
    pub(super) outcome: Result<Vec<Difference>, String>,
}

pub(super) fn render(visit: &Visit, form: &Form<'_>, query: &Fields) -> Markup {
    let (by, (path, subject)) = (asked(query, form.block).ok(), form.page);
    // A preset starts the numbers afresh, whatever has been typed in them.
    let round = field(query, "round").parse::<u16>().unwrap_or(0);
    let next = round.wrapping_add(1).to_string();
    let kept = ["name", "all", "keep"].map(|name| (name, field(query, name)));
    let preset_url =
        |key| visit.url(path, &[subject, &kept, &[("preset", key), ("round", &next)]].concat());
    html! {
        div.presets role="group" aria-label="Presets" {
            @for it in PRESETS {
                a.button href=(preset_url(it.key)) data-replace aria-current=[(Some(it.of(form.block)) == by).then_some("true")] { (it.label) }
            }
        }
        form #adjusting.stack action=(visit.url(path, &[])) data-auto data-keep {
            @for (name, value) in subject { (kit::hidden(name, value)) }
            (kit::hidden("round", &round.to_string()))
            div.numbers data-id=(round) {
                @for ((name, label), number) in NUMBERS.into_iter().zip(numbers(by.unwrap_or_default())) {
                    label.field { span { (label) } input type="number" name=(name) value=(number); }
                }
            }
            div.row.bottom {
                label.field.grow { span { "New name, which the players see" } input name="name" value=(field(query, "name")) placeholder=(form.called) autocomplete="off"; }
                button.primary formmethod="post" formaction=(form.action) { "Apply" }
            }
            div.row { (form.options) }
            (kit::error_slot())
        }
        @match &form.outcome {
            Ok(differences) if differences.is_empty() => p.muted { "Pick a preset, or type how far each number is from the printed one." },
            Ok(differences) => (table(differences)),
            Err(why) => p.notice.warning role="status" { (why) },
        }
    }
}

/// A number as it is, and as it will be.
pub(super) struct Difference {
    pub(super) what: Name,
    pub(super) values: [String; 2],
}

/// What differs between a creature at one table and at another.
pub(super) fn differences(visit: &Visit, sides: [(&Table, &Combatant); 2]) -> Vec<Difference> {
    let [before, after] = sides.map(|(table, it)| figures(visit, table, it));
    let pairs = before.into_iter().zip(after).filter(|(old, new)| old.1 != new.1);
    pairs.map(|((what, old), (_, new))| Difference { what, values: [old, new] }).collect()
}

/// Its numbers, with those of each action as the engine will play it.
fn figures(visit: &Visit, table: &Table, it: &Combatant) -> Vec<(Name, String)> {
    let gist = |command: Command| {
        moves::gist(&preview(&visit.view.library, table, &command).unwrap_or_default())
    };
    let (who, targets, mut options) = (it.id, vec![it.id], Options::default());
    (options.free, options.ignore_armor, options.ignore_components) = (true, true, true);
    let hp = match it.hp() {
        hp if hp == it.max_hp() => hp.to_string(),
        hp => format!("{hp} of {}", it.max_hp()),
    };
    let mut all = vec![("AC".into(), it.armor_class().total.to_string()), ("HP".into(), hp)];
    let is_printed =
        |name: &Name| own_block(it).is_some_and(|it| it.actions.iter().any(|it| it.name == *name));
    for own in &it.profile().moves {
        if is_printed(&own.name) || own.arms.as_ref().is_some_and(|arms| !arms.common) {
            let (action, targets, options) = (own.id.clone(), targets.clone(), options.clone());
            all.push((own.name.clone(), gist(Command::Use { who, action, targets, options })));
        }
    }
    for known in &it.profile().spells {
        let (spell, targets, options) = (known.id.clone(), targets.clone(), options.clone());
        all.push((known.name.clone(), gist(Command::Cast { who, spell, targets, options })));
    }
    all.push(("XP, an estimate".into(), grouped(it.worth().into())));
    all
}

fn table(differences: &[Difference]) -> Markup {
    html! {
        table #differences.plain {
            thead { tr { th scope="col" { "What changes" } th scope="col" { "Now" } th scope="col" { "Adjusted" } } }
            tbody {
                @for Difference { what, values: [old, new] } in differences {
                    tr { th scope="row" { (what) } td { (old) } td { b { (new) } } }
                }
            }
        }
    }
}

/// The mark of a stat block that is not as printed.
pub(super) fn tag(block: &Creature) -> Markup {
    let word = match block.scaled_xp(1000) {
        ..1000 => "Weaker",
        1000 => "Adjusted",
        _ => "Tougher",
    };
    html! { @if !block.adjusted.is_empty() { span.tag title=(block.adjusted) { (word) } } }
}

/// Says that a rating rests on estimates, if any of these stat blocks is adjusted.
pub(super) fn caveat<'a>(blocks: impl IntoIterator<Item = &'a Creature>) -> Markup {
    html! {
        @if blocks.into_iter().any(|it| !it.adjusted.is_empty()) {
            p.notice { "The rating counts an estimate of each adjusted creature's XP. The forecast plays its real numbers." }
        }
    }
}
