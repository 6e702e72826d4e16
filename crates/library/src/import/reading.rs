//! What the table will play of an imported text, and what it leaves to the GM.

use std::fmt;

use rollwright_rules::content::{
    Action, Clause, Effect, Entry, Modifier, Node, Shelves, Step, When,
};
use rollwright_rules::stored::ToJson;
use rollwright_rules::words::{Id, Word};
use serde::Serialize;

/// What was made of the rules text of one entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The entry.
    pub subject: String,
    /// What the table applies by itself, in a few words each. A creature's is not listed.
    pub automatic: Vec<String>,
    /// The sentences that are kept as notes.
    pub notes: Vec<String>,
}

/// One line, with the opening words of each note.
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.subject)?;
        if !self.automatic.is_empty() {
            write!(f, " automatic: {}.", self.automatic.join(", "))?;
        }
        let quote = |note: &String| match note.chars().nth(100) {
            Some(_) => format!("\"{note:.100}…\""),
            None => format!("\"{note}\""),
        };
        match self.notes.iter().map(quote).collect::<Vec<_>>().join(" ") {
            notes if notes.is_empty() => write!(f, " Nothing is left to the GM."),
            notes => write!(f, " Kept as notes for the GM: {notes}"),
        }
    }
}

impl Reading {
    /// Nothing for an entry that has no text, or that plays as the built-in one does.
    pub(super) fn of(entry: &Entry, shelves: Shelves<'_>) -> Option<Self> {
        let known = shelves.built_in(entry.kind(), &entry.id());
        let has_text = match (entry, known) {
            (Entry::Spell(it), Some(Entry::Spell(known))) if it.steps == known.steps => {
                return None;
            }
            (Entry::Item(it), Some(Entry::Item(known)))
                if (&it.effect, &it.weapon, &it.consumed)
                    == (&known.effect, &known.weapon, &known.consumed) =>
            {
                return None;
            }
            (Entry::Creature(it), Some(Entry::Creature(known)))
                if (&it.actions, &it.traits) == (&known.actions, &known.traits) =>
            {
                return None;
            }
            (Entry::Spell(it), _) => !it.description.is_empty(),
            (Entry::Item(it), _) => !it.description.is_empty(),
            (Entry::Feature(it), _) => !it.description.is_empty(),
            (Entry::Creature(_), _) => false,
            _ => return None,
        };
        let (mut automatic, mut notes) = (Vec::new(), Vec::new());
        if let (Entry::Item(item), true) = (entry, has_text) {
            let bonus = item.weapon.iter().filter(|it| it.bonus != 0);
            automatic.extend(bonus.map(|it| format!("{:+} to hit and damage", it.bonus)));
            automatic
                .extend((!item.heals.is_empty()).then(|| format!("healing of {}", item.heals)));
        }
        entry.walk(&mut |node| {
            let (list, found) = match node {
                Node::Step(step) => match &step.what {
                    Step::Note(note) => (&mut notes, vec![note.clone()]),
                    step => (&mut automatic, step_label(step).into_iter().collect()),
                },
                Node::Modifier(modifier) => (
                    &mut automatic,
                    vec![modifier_label(&modifier.what) + &guard_label(&modifier.when)],
                ),
                Node::Effect(effect) => (&mut automatic, effect_labels(effect)),
                Node::Action(action) => (&mut automatic, uses_label(action).into_iter().collect()),
                _ => return,
            };
            for label in found {
                list.extend((!list.contains(&label)).then_some(label));
            }
        });
        automatic.retain(|_| has_text);
        let subject = entry.name().to_string();
        (has_text && !automatic.is_empty() || !notes.is_empty()).then_some(Self {
            subject,
            automatic,
            notes,
        })
    }
}

fn step_label(step: &Step) -> Option<String> {
    Some(match step {
        Step::Attack(it) if it.damage.is_empty() => "an attack".to_owned(),
        Step::Attack(it) => format!("an attack for {}", it.damage),
        Step::Save(it) => {
            let damage = if it.damage.is_empty() {
                String::new()
            } else {
                format!(" against {}", it.damage)
            };
            format!(
                "a {} save{damage}{}",
                it.ability.short(),
                if it.half { " (half on a success)" } else { "" }
            )
        }
        Step::Darts(it) => format!("darts of {}", it.damage),
        Step::Damage(it) => format!("damage of {it}"),
        Step::ExtraDamage(it) => format!("extra damage of {it}"),
        Step::Heal(it) => format!("healing of {it}"),
        Step::TempHp(it) => format!("{it} temporary hit points"),
        Step::Reduce(it) => format!("{it} less damage"),
        Step::Adjust(it) => format!("{it} on a roll"),
        Step::Exhaust(_) => "exhaustion".to_owned(),
        Step::Remove(names) => format!("an end to {}", titles(names)),
        Step::Do(deed) => deed.label().to_owned(),
        _ => return None,
    })
}

fn modifier_label(modifier: &Modifier) -> String {
    fn listed<W: Word>(all: impl IntoIterator<Item = W>) -> String {
        all.into_iter().map(|it| it.label().to_lowercase()).collect::<Vec<_>>().join(" and ")
    }
    match modifier {
        Modifier::Ac(it) => format!("{it} to AC"),
        Modifier::Speed(it) => format!("{it} feet of speed"),
        Modifier::Damage(it) | Modifier::DamageTaken(it) => format!("extra damage of {it}"),
        Modifier::Bonus(it) => format!("{} to {}", it.amount, listed(it.to)),
        Modifier::Advantage(it) => format!("advantage on {}", listed(*it)),
        Modifier::Disadvantage(it) => format!("disadvantage on {}", listed(*it)),
        Modifier::Resist(it) => format!("resistance to {}", listed(*it)),
        Modifier::Immune(it) => format!("immunity to {}", listed(*it)),
        Modifier::Vulnerable(it) => format!("vulnerability to {}", listed(*it)),
        Modifier::ImmuneTo(it) => format!("immunity to being {}", listed(*it)),
        Modifier::Score(it) => format!("the {} score", it.ability.short()),
        Modifier::Training(_) => "proficiencies".to_owned(),
        Modifier::Rule(it) => listed(*it),
        Modifier::Cannot(it) => format!("can't {}", listed(*it)),
        // The key that a content file has for it.
        other => other
            .to_value()
            .as_object()
            .into_iter()
            .flat_map(|it| it.keys())
            .map(|key| key.replace('-', " "))
            .collect(),
    }
}

/// What narrows a modifier, so that a bonus to initiative does not read as one to every check.
fn guard_label(when: &When) -> String {
    fn keys<W: Word>(all: impl IntoIterator<Item = W>) -> String {
        all.into_iter().map(|it| it.key().replace('-', " ")).collect::<Vec<_>>().join(" or ")
    }
    let label = |clause: &Clause| match clause {
        Clause::Is(tags) | Clause::IsAny(tags) => keys(*tags),
        Clause::Ability(abilities) => keys(*abilities).to_uppercase(),
        Clause::Skill(skills) => keys(*skills),
        Clause::Against(conditions) => format!("against being {}", keys(*conditions)),
        Clause::Weapon(weapons) => format!("with {}", titles(weapons)),
        _ => "in some cases".to_owned(),
    };
    let mut labels: Vec<_> = when.0.iter().map(label).collect();
    labels.dedup();
    if labels.is_empty() { String::new() } else { format!(" ({})", labels.join(", ")) }
}

fn effect_labels(effect: &Effect) -> Vec<String> {
    let conditions = effect.conditions.iter().map(|it| it.label().to_lowercase());
    let pools =
        effect.pools.iter().map(|it| format!("{} uses of {} ({})", it.uses, it.name, it.recovers));
    let spells = effect.spells.iter().chain(effect.innate.iter().map(|it| &it.spell));
    let choices =
        effect.choices.iter().map(|it| format!("a choice of {}", it.pick.label().to_lowercase()));
    let repeats = (!effect.repeat_save.is_empty()).then(|| "a repeated save".to_owned());
    conditions
        .chain(repeats)
        .chain(pools)
        .chain(spells.map(|it| format!("the spell {}", it.title())))
        .chain(choices)
        .collect()
}

fn uses_label(action: &Action) -> Option<String> {
    (!action.uses.is_empty()).then(|| format!("{} per {}", action.uses, action.recovers))
}

fn titles(names: &[Id]) -> String {
    names.iter().map(Id::as_str).collect::<Vec<_>>().join(" and ")
}
