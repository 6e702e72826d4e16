//! A spell as other programs store it: a few fields, and prose for what it does.

use rollwright_rules::content::{
    Automation, Component, Entry, Kind, Node, Spell, Stat, Step, Targets,
};
use rollwright_rules::words::{Id, School, Span};

use super::imported::Imported;
use super::pattern::{self, build, capture, clip, pattern, word};
use super::prose::{note, player};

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
        let cost = capture(pattern!(r"^(?:1 ?)?(bonus|reaction|action)"), &time).map(str::to_owned);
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
            components: letters.split([',', ' ', '*']).filter_map(word::<Component>).collect(),
            duration: length(&duration).unwrap_or(if is_instant {
                Span::Instant
            } else {
                Span::UntilEnded
            }),
            concentration,
            ritual: self.ritual,
        })
    }

    /// Imports the spell. If the library plays one of this name with the same dice, that one stays
    /// and gets the description.
    pub fn add(&self, imported: &mut Imported<'_>) -> Id {
        let mut spell = self.read(imported);
        let shelves = imported.built_in();
        let known =
            shelves.entry(Kind::Spell, &Id::new(&spell.name)).filter(|it| !it.is_only_named());
        if let Some(entry @ Entry::Spell(known)) = known {
            let (read, built_in) = (dice(&spell.clone().into()), dice(entry));
            let is_manual = shelves.automation(entry) == Automation::Manual;
            if read.iter().all(|it| built_in.contains(it)) && (read.is_empty() || !is_manual) {
                if known.level != spell.level {
                    let levels = format!("its level is {} and not {}", known.level, spell.level);
                    imported
                        .repair(&spell.name, format!("the built-in rules are kept, so {levels}"));
                }
                let description = std::mem::take(&mut spell.description);
                spell = Spell::clone(known);
                spell.description = description;
                return imported.add(spell);
            }
        }
        if word::<School>(&self.school).is_none() {
            imported.repair(
                &spell.name,
                format!("it names no known school, so it counts as {}", spell.school),
            );
        }
        imported.add(spell)
    }

    fn read(&self, imported: &mut Imported<'_>) -> Spell {
        let mut plain = self.heading(imported);
        plain.description = imported.description(&self.name, &self.description);
        let mut spell = plain.clone();
        let occasion = capture(
            pattern!(r"(?i)(?:action|reaction),? ((?:which|when|in response|taken).*?)\.?$"),
            &self.time,
        );
        player::spell(&mut spell, occasion.unwrap_or_default());

        if pattern!(r"(?i)\d ?[gs]p\b|consume").is_match(&self.components) {
            spell.steps.push(note(&format!("Components: {}", self.components)));
        }
        let known = pattern!(
            r"(?i)^(?:$|(?:concentration,? ?)?(?:up to )?(?:instant\w*|until dispelled|permanent|\d+ ?(?:round|minute|hour|day)s?)?\.?$)"
        );
        if !known.is_match(&self.duration) {
            spell.steps.push(note(&format!("Duration: {}", self.duration)));
        }
        if !spell.steps.is_empty() && imported.is_playable(&spell.clone().into()) {
            return spell;
        }
        let text = if plain.description.is_empty() {
            "The spell has no description."
        } else {
            &plain.description
        };
        (plain.steps, plain.targets) = (vec![note(&text.replace('\n', " "))], Some(Targets::Any));
        plain
    }
}

/// The dice of an entry's attacks, saves and healing at its own level: how many, and their sides.
fn dice(entry: &Entry) -> Vec<(i32, u16)> {
    let mut all = Vec::new();
    entry.walk(&mut |node| {
        let amount = match node {
            Node::Step(step) => match &step.what {
                Step::Attack(it) => &it.damage,
                Step::Save(it) => &it.damage,
                Step::Darts(it) => &it.damage,
                Step::Damage(it) | Step::ExtraDamage(it) | Step::Heal(it) | Step::TempHp(it) => it,
                _ => return,
            },
            _ => return,
        };
        let rolled =
            amount.terms(1).iter().filter(|it| it.sides > 0 && it.times != Some(Stat::Upcast));
        all.extend(rolled.map(|it| (it.count, it.sides)));
    });
    all
}
