//! The kinds of input, and how each turns a value of the draft into text and back.
//!
//! Reading never fails. Text that spells no value goes into the draft as it was typed, so that the
//! form can show it again beside its error.

use rollwright_rules::content::{Formula, Kind};
use rollwright_rules::shape::Shape;
use rollwright_rules::words::{DamageType, Id, Word};
use serde::Deserialize;
use serde_json::{Value, json};

use super::layout::MORE;

/// The keys of a closed list, each with its label.
pub type Choices = Vec<(String, String)>;

/// Every word of a vocabulary.
pub fn choices<T: Word>() -> Choices {
    T::ALL.iter().map(|word| (word.key().to_owned(), word.label().to_owned())).collect()
}

/// What stands between an amount and the level at which it starts.
const FROM_LEVEL: &str = " from level ";

/// What a ticked "Add spellcasting modifier" posts.
pub const ADDS_MODIFIER: &str = "#mod";
/// What a ticked "Raises the dead" posts.
pub const REVIVES: &str = "#revive";

/// A kind of input.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// One line.
    Text,
    /// Several lines.
    Prose,
    /// An amount, or several: `2 from level 3, 3 from level 7`.
    Formula,
    /// A whole number.
    Number { signed: bool },
    /// A box to tick.
    Flag,
    /// One of a list. A blank key leaves the value out.
    Select(Choices),
    /// Any of a list.
    Picks(Choices),
    /// The name of an entry of this kind.
    Name(Kind),
    /// Names with commas between them.
    Names,
    /// Names with how many of each, one to a line.
    Counts,
    /// Whole numbers with commas between them.
    Numbers,
    /// Texts, one to a line.
    Lines,
    /// The six ability scores.
    Scores,
    /// Damage terms: dice and a type for each, then a blank pair for one more.
    Damage,
    /// A whole `heal` or `revive` step: dice with no type, and two boxes.
    Healing,
    /// A box that says whether a list holds this element.
    Member(Value),
}

impl Control {
    /// What the inputs hold for `value`, which is what a browser posts if they are left alone.
    /// `None` means that the control cannot show it.
    pub fn show(&self, value: &Value) -> Option<Vec<String>> {
        let each = || -> Option<Vec<String>> { list(value)?.iter().map(line).collect() };
        let ticked = |holds: bool| if holds { vec!["on".to_owned()] } else { Vec::new() };
        Some(match self {
            Self::Formula if value.is_object() => vec![
                pairs(value, |level, amount| format!("{amount}{FROM_LEVEL}{level}"))?.join(", "),
            ],
            Self::Counts => {
                vec![pairs(value, |id, count| format!("{}: {count}", name(id)))?.join("\n")]
            }
            Self::Text | Self::Formula | Self::Number { .. } => vec![line(value)?],
            Self::Prose => vec![text(value)?.replace("\r\n", "\n")],
            Self::Flag => ticked(value == true),
            Self::Member(element) => ticked(list(value)?.contains(element)),
            Self::Select(choices) => {
                let key = line(value)?;
                (key.is_empty() || choices.iter().any(|it| it.0 == key)).then(|| vec![key])?
            }
            Self::Picks(choices) => {
                let picked = each()?;
                let keys = choices.iter().map(|it| it.0.clone());
                let known: Vec<_> = keys.filter(|key| picked.contains(key)).collect();
                picked.iter().all(|key| known.contains(key)).then_some(known)?
            }
            Self::Name(_) => vec![name(&line(value)?)],
            Self::Names => vec![each()?.iter().map(|it| name(it)).collect::<Vec<_>>().join(", ")],
            Self::Numbers => vec![each()?.join(", ")],
            Self::Lines => vec![each()?.join("\n")],
            Self::Scores if value.is_null() => vec![String::new(); 6],
            Self::Scores => each().filter(|scores| scores.len() == 6)?,
            Self::Damage => damage_terms(&line(value)?),
            Self::Healing => {
                let revives = value.get("revive");
                let amount = line(revives.or(value.get("heal"))?)?;
                let dice = amount.strip_suffix(" + mod").or((amount == "mod").then_some(""));
                let boxes = [dice.map(|_| ADDS_MODIFIER), revives.map(|_| REVIVES)];
                let dice = [dice.unwrap_or(&amount)].into_iter();
                dice.chain(boxes.into_iter().flatten()).map(str::to_owned).collect()
            }
        })
    }

    /// The value that `posted` stands for, in place of `old`. `Null` leaves the key out.
    pub fn read(&self, posted: &[String], old: &Value) -> Value {
        let first = posted.first().map_or("", |text| text.trim());
        let parts = |by| first.split(by).map(str::trim).filter(|part| !part.is_empty());
        match self {
            Self::Flag => json!((!posted.is_empty()).then_some(true)),
            Self::Member(element) => {
                // A gap is left, since the other fields know their steps by position.
                let others = |it: &Value| if it == element { Value::Null } else { it.clone() };
                let added = (!posted.is_empty()).then(|| element.clone());
                list(old).unwrap_or_default().iter().map(others).chain(added).collect()
            }
            Self::Healing => {
                let has = |tick: &str| posted.iter().skip(1).any(|it| it == tick);
                let modifier = has(ADDS_MODIFIER).then_some("mod");
                let terms = [first].into_iter().filter(|it| !it.is_empty()).chain(modifier);
                let mut step = old.as_object().cloned().unwrap_or_default();
                step.retain(|key, _| key == "when" || key == MORE);
                let key = if has(REVIVES) { "revive" } else { "heal" };
                step.insert(key.to_owned(), terms.collect::<Vec<_>>().join(" + ").into());
                step.into()
            }
            _ if posted.iter().all(|text| text.trim().is_empty()) => Value::Null,
            Self::Formula => {
                let rungs =
                    parts(',').map(|it| it.split_once(FROM_LEVEL).map(|it| (it.1.trim(), it.0)));
                rungs.collect::<Option<Value>>().unwrap_or(first.into())
            }
            Self::Counts => {
                let counted = |line| {
                    str::rsplit_once(line, ':').filter(|it| !it.1.contains(char::is_alphabetic))
                };
                let counts = parts('\n').map(|line| counted(line).unwrap_or((line, "1")));
                counts.map(|(name, count)| (name.trim(), number(count.trim()))).collect()
            }
            Self::Select(_) => first.parse::<bool>().map_or(first.into(), Value::from),
            Self::Text | Self::Prose | Self::Name(_) => first.into(),
            Self::Number { .. } => number(first),
            Self::Picks(_) => posted.into(),
            Self::Names => parts(',').collect(),
            Self::Numbers => parts(',').map(number).collect(),
            Self::Lines => parts('\n').collect(),
            Self::Scores => {
                let score =
                    |at| posted.get(at).map(|it: &String| it.trim()).filter(|it| !it.is_empty());
                (0..6).map(|at| number(score(at).unwrap_or("10"))).collect()
            }
            Self::Damage => damage_formula(posted).into(),
        }
    }
}

/// Why what was typed is no value of a shape.
pub fn fault(shape: Shape, value: &Value) -> Option<String> {
    match (shape, value) {
        (_, Value::Null) => None,
        (Shape::Number(..), _) if value == "" => Some("is needed".to_owned()),
        (Shape::Number(least, most), _) => match value.as_i64() {
            None => Some(format!("{value} is not a whole number")),
            Some(number) if number < least => Some(format!("{number} is too low")),
            Some(number) => (number > most).then(|| format!("{number} is too high")),
        },
        (Shape::Notation(fault), _) => fault(&text(value)?),
        (Shape::Formula, _) => Formula::deserialize(value).err().map(|it| it.to_string()),
        (Shape::Scores, Value::Array(all)) => {
            all.iter().find_map(|it| fault(Shape::Number(0, u8::MAX.into()), it))
        }
        (Shape::List(inner), Value::Array(all)) => all.iter().find_map(|it| fault(inner(), it)),
        (Shape::Map(_, inner), Value::Object(all)) => {
            all.values().find_map(|it| fault(inner(), it))
        }
        _ => None,
    }
}

/// Each key of a table with its value, as `spell` joins them.
fn pairs(value: &Value, spell: impl Fn(&str, &str) -> String) -> Option<Vec<String>> {
    value.as_object().into_iter().flatten().map(|(key, it)| Some(spell(key, &line(it)?))).collect()
}

fn list(value: &Value) -> Option<&[Value]> {
    if value.is_null() { Some(&[]) } else { value.as_array().map(Vec::as_slice) }
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// A text that an input of one line can hold.
fn line(value: &Value) -> Option<String> {
    text(value).filter(|text| !text.contains(char::is_control))
}

fn number(text: &str) -> Value {
    text.parse::<i64>().map_or_else(|_| text.into(), Value::from)
}

/// An id as a title. Anything else was typed, and stays as it is.
fn name(text: &str) -> String {
    let id = Id::new(text);
    if id.as_str() == text { id.title().into() } else { text.to_owned() }
}

/// `1d8+1 slashing + 2d6 fire` as `1d8+1`, `slashing`, `2d6`, `fire`, and a blank pair.
fn damage_terms(formula: &str) -> Vec<String> {
    let is_type = |word: &&str| DamageType::ALL.iter().any(|kind| kind.key() == *word);
    let words: Vec<&str> = formula.split_whitespace().collect();
    let terms = words.split_inclusive(is_type).flat_map(|term| {
        let (kind, dice) = term.split_last().filter(|it| is_type(it.0)).unwrap_or((&"", term));
        [dice.join(" ").trim_start_matches(['+', ' ']).to_owned(), (*kind).to_owned()]
    });
    terms.chain([String::new(), String::new()]).collect()
}

/// Another way of dealing an attack's damage, after that has gone from `old` to `new`. It keeps its
/// own dice, and follows in the rest as far as it was alike.
pub fn follow_damage(other: &str, old: &str, new: &str) -> String {
    let (mut other, old, new) = (damage_terms(other), damage_terms(old), damage_terms(new));
    if other[1] == old[1] {
        other[1].clone_from(&new[1]);
    }
    if other[2..] == old[2..] {
        other.splice(2.., new[2..].iter().cloned());
    }
    damage_formula(&other)
}

fn damage_formula(terms: &[String]) -> String {
    let mut formula = String::new();
    for term in terms.chunks(2).filter(|term| !term[0].trim().is_empty()) {
        let term = term.join(" ");
        let term = term.trim();
        if !formula.is_empty() {
            formula += if term.starts_with(['-', '+']) { " " } else { " + " };
        }
        formula += term;
    }
    formula
}
