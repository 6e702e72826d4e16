//! A spell as other programs store it: a few fields, and prose for what it does.

use rollwright_rules::content::{
    AttackKind, AttackStep, Automation, Component, Entry, Formula, Kind, SaveStep, Spell, Stat,
    Step, Targets, Term,
};
use rollwright_rules::words::{Id, Span};

use super::imported::{Imported, is_only_named};
use super::pattern::{self, build, capture, clip, pattern, word};
use super::prose::{amount, typed};

/// The texts of a spell's fields.
#[derive(Default)]
pub(super) struct SpellText {
    pub name: String,
    pub level: u8,
    pub school: String,
    pub classes: Vec<String>,
    pub time: String,
    pub range: String,
    /// The letters, as in `V, S, M (a feather)`.
    pub components: String,
    pub duration: String,
    pub concentration: bool,
    pub ritual: bool,
    pub description: String,
}

impl SpellText {
    /// Everything but the steps.
    pub fn heading(&self, imported: &Imported<'_>) -> Spell {
        let (time, duration) =
            (self.time.to_lowercase().replace(['_', '-'], " "), self.duration.to_lowercase());
        let length = |text: &str| {
            capture(pattern!(r"(\d+ ?(?:round|minute|hour|day))"), text)
                .and_then(|it| it.parse::<Span>().ok())
        };
        let cost = capture(pattern!(r"^(?:1 )?(bonus|reaction|action)"), &time).map(str::to_owned);
        let concentration = self.concentration || duration.contains("concentration");
        let is_instant = (duration.is_empty() || duration.starts_with("instant")) && !concentration;
        let letters = self.components.split('(').next().unwrap_or_default();
        build!(Spell {
            name: pattern::name(&self.name),
            description: clip(&self.description),
            level: self.level,
            school: word(&self.school).unwrap_or_default(),
            classes: self
                .classes
                .iter()
                .map(|class| Id::new(class))
                .filter(|class| imported.has_class(class))
                .collect(),
            time: cost
                .or(length(&time).map(|span| span.to_string()))
                .and_then(|it| it.parse().ok())
                .unwrap_or_default(),
            range: format!("{:.100}", self.range),
            components: letters.split([',', ' ']).filter_map(word::<Component>).collect(),
            duration: length(&duration).unwrap_or(if is_instant {
                Span::Instant
            } else {
                Span::UntilEnded
            }),
            concentration,
            ritual: self.ritual,
        })
    }

    /// Imports the spell. If the library plays one of this name, that one stays and gets the description.
    pub fn add(&self, imported: &mut Imported<'_>) -> Id {
        let mut spell = self.heading(imported);
        (spell.area, spell.steps) =
            (String::new(), first_roll(&spell).into_iter().map(Into::into).collect());
        let lower = spell.description.to_lowercase();
        if let Some(found) =
            pattern!(r"(\d+)[- ]foot[- ](?:radius )?(cone|cube|sphere|line|cylinder|radius)")
                .captures(&lower)
        {
            spell.area = format!("{}-foot {}", &found[1], &found[2]);
        } else if spell.steps.is_empty() || lower.contains("each creature") {
            spell.targets = Some(Targets::Any);
        }
        let shelves = imported.built_in();
        let known =
            shelves.entry(Kind::Spell, &Id::new(&spell.name)).filter(|it| !is_only_named(it));
        if let Some(entry @ Entry::Spell(known)) = known
            && (spell.steps.is_empty() || shelves.automation(entry) != Automation::Manual)
        {
            if known.level != spell.level {
                imported.repair(
                    &spell.name,
                    format!(
                        "the built-in rules are kept, so its level is {} and not {}",
                        known.level, spell.level
                    ),
                );
            }
            let mut known = Spell::clone(known);
            known.description = spell.description;
            return imported.add(known);
        }
        let rest = if spell.steps.is_empty() {
            "What the spell does is"
        } else {
            "Whatever else the spell does is"
        };
        spell.steps.push(Step::Note(format!("{rest} in its description.")).into());
        imported.add(spell)
    }
}

/// The attack, save or healing that the description comes to first, with how it grows.
fn first_roll(spell: &Spell) -> Option<Step> {
    let text = spell.description.to_lowercase();
    let growth = capture(
        pattern!(r"increases by (\d+d\d+) for (?:each|every) (?:spell )?slot level"),
        &text,
    )
    .and_then(amount);
    let grown = |base: Formula| -> Formula {
        let times = |stat| {
            move |mut term: Term| {
                term.times = (term.sides > 0).then_some(stat);
                term
            }
        };
        if spell.level == 0 && text.contains("5th level") {
            return base.all_terms().copied().map(times(Stat::Tier)).collect();
        }
        base.all_terms()
            .copied()
            .chain(growth.iter().flat_map(Formula::all_terms).copied().map(times(Stat::Upcast)))
            .collect()
    };
    let damage = pattern!(r"(<dice>) (<type>) damage").captures(&text);
    let damage = damage.and_then(|found| {
        Some(typed(&grown(amount(&found[1])?), word(&found[2])?).collect::<Formula>())
    });
    let roll = pattern!(r"makes? an? (melee|ranged) spell attack|must (?:make|succeed on) an? (<ability>) saving throw").captures(&text);
    let Some(roll) = roll else {
        let heals = pattern!(
            r"regains? (?:a number of )?hit points equal to (<dice>)( \+ your spellcasting)?"
        )
        .captures(&text)?;
        let modifier = if heals.get(2).is_some() { " + mod" } else { "" };
        return format!("{}{modifier}", grown(amount(&heals[1])?)).parse().ok().map(Step::Heal);
    };
    let damage = damage.unwrap_or_default();
    Some(match roll.get(1).and_then(|kind| word::<AttackKind>(kind.as_str())) {
        Some(kind) => Step::Attack(Box::new(build!(AttackStep { kind, damage }))),
        None => {
            let half = !damage.is_empty() && text.contains("half as much");
            Step::Save(Box::new(build!(SaveStep {
                ability: word(roll.get(2)?.as_str())?,
                damage,
                half
            })))
        }
    })
}
