//! Guards as words that follow what they guard: `against being charmed`, `if it is Prone`.

use rollwright_rules::content::{Clause, Kind, Tag, When};
use rollwright_rules::words::{Ability, Id, Set, Word};

use super::phrase::{UNKNOWN, all, around, either, given, join, one, ordinal, words};
use super::wording::Wording;

/// How a guard attaches to the words before it.
#[derive(Clone, Copy)]
pub(super) struct GuardWords {
    /// The word before the attack or spell that the guard is about: `from`, `with`, `against`.
    pub word: &'static str,
    /// Whether it speaks of attacks in general, and not of the one at hand.
    pub plural: bool,
    /// What the other party is called.
    pub other: &'static str,
}

/// The parts of a guard, by how they read.
#[derive(Default)]
struct Parts {
    /// Phrases with a preposition of their own.
    phrases: Vec<String>,
    /// What follows `if`.
    conditions: Vec<String>,
    /// What follows `unless`.
    exceptions: Vec<String>,
    /// What follows `except`.
    exclusions: Vec<String>,
}

impl Parts {
    fn text(self) -> String {
        let conditions = around("if ", all(self.conditions), "");
        let exceptions = around("unless ", either(self.exceptions), "");
        let exclusions = around("except ", either(self.exclusions), "");
        join([join([join(self.phrases, " "), conditions], " "), exceptions, exclusions], ", ")
    }

    fn is_only_conditions(&self) -> bool {
        self.phrases.is_empty() && self.exceptions.is_empty() && self.exclusions.is_empty()
    }
}

impl Wording<'_> {
    /// The guard in words, or nothing if it always holds.
    pub fn guard(self, when: &When, link: GuardWords) -> String {
        self.parts(when, link).text()
    }

    /// The guard of a step or of a roll's advantage, whose other party is the target.
    pub fn step_guard(self, when: &When) -> String {
        self.guard(when, GuardWords { word: "with", plural: false, other: self.target })
    }

    fn parts(self, when: &When, link: GuardWords) -> Parts {
        let mut parts = Parts::default();
        let below = when.0.iter().find_map(level_below);
        let from = when.0.iter().find_map(level_from);
        for clause in &when.0 {
            match clause {
                _ if level_below(clause).is_some() && level_below(clause) == below => {
                    parts.phrases.extend(below.map(|below| match from {
                        Some(from) if below.saturating_sub(1) == from => format!("at level {from}"),
                        Some(from) => format!("at levels {from} to {}", below.saturating_sub(1)),
                        None => format!("below level {below}"),
                    }));
                }
                Clause::LevelAtLeast(level) if below.is_some() && from == Some(*level) => {}
                Clause::IsNot(tags) => parts.exceptions.extend(tags.iter().map(exception)),
                Clause::Not(when) => self.negate(when, link, &mut parts),
                Clause::Any(guards) => {
                    let each: Vec<_> = guards.iter().map(|it| self.parts(it, link)).collect();
                    let picks = |pick: fn(&Clause) -> Option<&Id>| -> Option<Vec<String>> {
                        let only =
                            |it: &When| pick(it.0.first().filter(|_| it.0.len() == 1)?).map(option);
                        guards.iter().map(|it| Some(format!("“{}”", only(it)?))).collect()
                    };
                    if let Some(ticks) = picks(tick) {
                        parts.conditions.push(format!("{} is ticked", either(ticks)));
                    } else if let Some(choices) = picks(choice) {
                        parts.phrases.push(format!("for {}", either(choices)));
                    } else if each.iter().all(Parts::is_only_conditions) {
                        parts
                            .conditions
                            .push(either(each.into_iter().map(|it| all(it.conditions))));
                    } else {
                        parts.phrases.push(join(each.into_iter().map(Parts::text), ", or "));
                    }
                }
                _ => match self.condition(clause, link) {
                    Some(condition) => parts.conditions.push(condition),
                    None => parts.phrases.push(self.phrase(clause, link)),
                },
            }
        }
        parts
    }

    fn negate(self, when: &When, link: GuardWords, parts: &mut Parts) {
        let inner = self.parts(when, link);
        if inner.is_only_conditions() {
            parts.exceptions.push(all(inner.conditions));
        } else {
            parts.exclusions.push(inner.text());
        }
    }

    /// A clause that reads as a statement.
    fn condition(self, clause: &Clause, link: GuardWords) -> Option<String> {
        Some(match clause {
            Clause::DamageAtMost(most) => format!("the damage is {most} or less"),
            Clause::SlotAtLeast(level) => {
                format!("the spell is cast at {} level or higher", ordinal(*level))
            }
            Clause::Tick(id) => format!("“{}” is ticked", words(id)),
            Clause::TableRule(rule) => format!("the table rule {rule} is on"),
            Clause::Within(amount) => format!("{} could change the outcome", self.amount(amount)),
            Clause::FailedBy(margin) => format!("it fails by {margin} or more"),
            Clause::Own(traits) => {
                let facing = if link.other == self.actor { "itself" } else { link.other };
                format!("{} {}", self.actor, self.traits(traits, facing))
            }
            Clause::Other(traits) => format!("{} {}", link.other, self.traits(traits, self.actor)),
            Clause::Anyone(traits) => format!("anyone else {}", self.traits(traits, self.actor)),
            Clause::Chosen(is) => format!("it is {}what was chosen", given(!is, "not ")),
            Clause::Joined(ids) => format!("the hit had {}", either(self.titles(ids))),
            Clause::Tally(counts) => all(counts
                .iter()
                .map(|(name, least)| format!("“{}” is {least} or more", words(name)))),
            _ => return None,
        })
    }

    /// A clause that reads as a phrase with a preposition.
    fn phrase(self, clause: &Clause, link: GuardWords) -> String {
        let word = link.word;
        match clause {
            Clause::Is(tags) => tag_phrase(*tags, link),
            Clause::IsAny(tags) => {
                let mut phrases = tags.iter().map(|tag| tag_phrase(tag.into(), link));
                let (first, lead) = (phrases.next().unwrap_or_default(), format!("{word} "));
                let shared = if first.starts_with(&lead) { lead.as_str() } else { "" };
                let rest = phrases.map(|it| it.strip_prefix(shared).unwrap_or(&it).to_owned());
                either([first.clone()].into_iter().chain(rest))
            }
            Clause::Ability(abilities) => {
                format!("using {}", either(abilities.iter().map(Ability::short)))
            }
            Clause::Skill(skills) => format!("with {}", either(skills.iter().map(Word::label))),
            Clause::Against(conditions) => format!("against being {}", either(*conditions)),
            Clause::Damage(types) => {
                format!("{} {} damage", if word == "by" { "with" } else { word }, either(*types))
            }
            Clause::Named(ids) => format!("{word} {}", either(self.titles(ids))),
            Clause::Weapon(ids) => format!("with the {}", either(self.names(Kind::Item, ids))),
            Clause::WeaponHolds(id) => format!("with the weapon that holds {}", id.title()),
            Clause::School(schools) => format!("{word} {} spells", either(*schools)),
            Clause::CastAs(ids) => format!("{word} its {} spells", either(ids.iter().map(words))),
            Clause::LevelAtLeast(level) => format!("from level {level}"),
            Clause::Choice(choice) => format!("for “{}”", option(choice)),
            _ => UNKNOWN.to_owned(),
        }
    }
}

fn tick(clause: &Clause) -> Option<&Id> {
    if let Clause::Tick(id) = clause { Some(id) } else { None }
}

fn choice(clause: &Clause) -> Option<&Id> {
    if let Clause::Choice(id) = clause { Some(id) } else { None }
}

/// One of an action's choices.
pub(super) fn option(choice: &Id) -> String {
    let ability = Ability::ALL.iter().find(|ability| ability.key() == choice.as_str());
    ability.map_or_else(|| words(choice), |ability| ability.short().to_owned())
}

/// The tags that can stand before a noun, in the order in which they do.
pub(super) const ADJECTIVES: [Tag; 8] = [
    Tag::Magical,
    Tag::Silvered,
    Tag::Adamantine,
    Tag::Melee,
    Tag::Ranged,
    Tag::Unarmed,
    Tag::Weapon,
    Tag::Spell,
];

/// The tags that name a roll or an effect, the most exact first.
const NOUNS: [(Tag, &str); 9] = [
    (Tag::DeathSave, "death save"),
    (Tag::Concentration, "concentration save"),
    (Tag::Initiative, "initiative roll"),
    (Tag::Critical, "critical hit"),
    (Tag::Cantrip, "cantrip"),
    (Tag::Area, "area effect"),
    (Tag::Attack, "attack"),
    (Tag::Save, "saving throw"),
    (Tag::Check, "ability check"),
];

/// `with a melee weapon attack within 5 feet`.
fn tag_phrase(tags: Set<Tag>, link: GuardWords) -> String {
    let adjectives: Vec<Tag> = ADJECTIVES.into_iter().filter(|tag| tags.contains(*tag)).collect();
    let named = NOUNS.iter().find(|(tag, _)| tags.contains(*tag));
    let noun = match (named, adjectives.last()) {
        (Some((_, noun)), _) => noun,
        (None, Some(Tag::Magical)) => "effect",
        (None, None | Some(Tag::Spell)) => "",
        _ => "attack",
    };
    let thing = join([join(&adjectives, " ").as_str(), noun], " ");
    let thing = match (thing.as_str(), link.plural) {
        ("", _) => thing,
        ("magical effect", _) => "magic".to_owned(),
        (_, true) => thing + "s",
        (_, false) => one(&thing),
    };
    let is_noun = |tag| NOUNS.iter().any(|(noun, _)| *noun == tag);
    let rest =
        tags.iter().filter(|tag| !adjectives.contains(tag) && !is_noun(*tag)).map(
            |tag| match tag {
                Tag::Trained => "that add proficiency",
                Tag::Dice => "when rolled",
                _ => tag.label(),
            },
        );
    let is_roll =
        named.is_some_and(|(tag, _)| !matches!(tag, Tag::Attack | Tag::Cantrip | Tag::Area));
    let word = if is_roll && link.word != "from" { "on" } else { link.word };
    join([given(!thing.is_empty(), format!("{word} {thing}")), join(rest, " ")], " ")
}

fn level_from(clause: &Clause) -> Option<u8> {
    if let Clause::LevelAtLeast(level) = clause { Some(*level) } else { None }
}

fn level_below(clause: &Clause) -> Option<u8> {
    let Clause::Not(When(inner)) = clause else { return None };
    if let [only] = &inner[..] { level_from(only) } else { None }
}

/// Whether a guard asks for nothing but a range of levels.
pub(super) fn is_by_level(when: &When) -> bool {
    !when.is_empty() && when.0.iter().all(|it| level_from(it).or(level_below(it)).is_some())
}

/// A tag as it follows `unless`.
fn exception(tag: Tag) -> String {
    match tag.label() {
        label if label.starts_with("a ") || label.starts_with("an ") => format!("it is {label}"),
        label if label.starts_with("with ") => format!("made {label}"),
        label => label.to_owned(),
    }
}
