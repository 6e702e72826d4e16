//! A form's fields, taken one by one as typed values until none is left.

use std::str::FromStr;

use rollwright_rules::dice::Faces;
use rollwright_rules::{CombatantId, Options};
use rollwright_script::{Context, Words};

use crate::pages::fields::Fields;
use crate::pages::outcome::Outcome;

/// Starts the name of a field that says how many dice of a size are rolled together.
pub(in crate::pages) const COUNT: &str = "count-";
/// Starts the name of a field that says how many darts or rays a combatant gets.
pub(in crate::pages) const SHARE: &str = "share-";

pub(super) type Read<T> = Result<T, Box<Outcome>>;

pub(super) fn mistake(message: impl ToString) -> Box<Outcome> {
    Outcome::error(message).into()
}

/// The fields that are filled in and not yet taken.
pub(in crate::pages) struct Form(Fields);

impl Form {
    pub(in crate::pages) fn new(fields: Fields) -> Self {
        let trimmed = fields.into_iter().map(|(name, value)| (name, value.trim().to_owned()));
        Self(trimmed.filter(|(_, value)| !value.is_empty()).collect())
    }

    pub(super) fn all(&mut self, name: &str) -> Vec<String> {
        self.0.extract_if(.., |(key, _)| key == name).map(|(_, value)| value).collect()
    }

    /// The last value, since an override's field is added at the end.
    pub(super) fn take(&mut self, name: &str) -> Option<String> {
        self.all(name).pop()
    }

    pub(super) fn is_ticked(&mut self, name: &str) -> bool {
        self.take(name).is_some()
    }

    pub(super) fn flag(&mut self, flag: &str) -> bool {
        self.0.extract_if(.., |(key, value)| key == "flag" && value == flag).count() > 0
    }

    pub(super) fn value<T: FromStr<Err: ToString>>(&mut self, name: &str) -> Read<Option<T>> {
        self.take(name).map(|text| text.parse().map_err(mistake)).transpose()
    }

    /// `what` names the field to someone who left it empty.
    pub(super) fn needed<T: FromStr<Err: ToString>>(&mut self, name: &str, what: &str) -> Read<T> {
        self.value(name)?.ok_or_else(|| mistake(format!("type {what} first")))
    }

    pub(super) fn number<T: TryFrom<i64>>(&mut self, name: &str) -> Read<Option<T>> {
        self.take(name).map(|text| number(&text)).transpose()
    }

    pub(super) fn combatants(&mut self, name: &str) -> Read<Vec<CombatantId>> {
        let read = |text: &String| combatant(text).ok_or_else(|| mistake("pick a combatant"));
        self.all(name).iter().map(read).collect()
    }

    /// The numbers in the fields that are named `prefix` and a combatant.
    pub(super) fn by_combatant<T: TryFrom<i64>>(
        &mut self,
        prefix: &str,
    ) -> Read<Vec<(CombatantId, T)>> {
        let whose = |name: &str| combatant(name.strip_prefix(prefix)?);
        let fields = self.0.extract_if(.., |(name, _)| whose(name).is_some());
        fields
            .filter_map(|(name, text)| Some((whose(&name)?, text)))
            .map(|(who, text)| Ok((who, number(&text)?)))
            .collect()
    }

    pub(super) fn faces(&mut self) -> Read<Faces> {
        let mut faces = Faces::default();
        let typed: Fields = self.0.extract_if(.., |(name, _)| is_die(name)).collect();
        for (die, text) in typed {
            let count = self.number(&format!("{COUNT}{die}"))?.unwrap_or(1);
            for face in dealt(&text, count)? {
                faces.push(number(&die[1..])?, face).map_err(mistake)?;
            }
        }
        self.0.retain(|(name, _)| !name.starts_with(COUNT));
        Ok(faces)
    }

    /// All that is left, as the options of a roll. A field that is no option is an error.
    pub(in crate::pages) fn options(self, context: &Context<'_>) -> Read<Options> {
        rollwright_script::parse_options(self.rest_onto(Words::default()), context).map_err(mistake)
    }

    /// Adds each `flag` as a word, and any other field as an option.
    pub(super) fn rest_onto(mut self, mut words: Words) -> Words {
        self.all("flag").into_iter().for_each(|flag| words.push(vec![flag]));
        self.all("tick").into_iter().for_each(|tick| words.set("tick", vec![tick]));
        while let Some((name, _)) = self.0.first().cloned() {
            words.set(&name, self.take(&name).into_iter().collect());
        }
        words
    }
}

fn combatant(text: &str) -> Option<CombatantId> {
    text.strip_prefix('@')?.parse().ok().map(CombatantId)
}

fn number<T: TryFrom<i64>>(text: &str) -> Read<T> {
    let whole = text.replace('−', "-").parse::<i64>();
    let whole = whole.map_err(|_| mistake(format!("\"{text:.40}\" is not a whole number")))?;
    T::try_from(whole).map_err(|_| mistake(format!("{whole} is out of range")))
}

/// People call out the total of several dice, so one number that is at least `count` is dealt out
/// evenly among them.
fn dealt(typed: &str, count: u16) -> Read<Vec<u16>> {
    match typed.parse::<u16>() {
        Ok(total) if (2..=total).contains(&count) => {
            Ok((0..count).map(|index| total / count + u16::from(index < total % count)).collect())
        }
        // A phone's number pad has no space, and may have no comma.
        _ => typed.split([',', ' ', '.']).filter(|face| !face.is_empty()).map(number).collect(),
    }
}

/// Whether a field holds the faces of a die, as `d20` does.
pub(in crate::pages) fn is_die(name: &str) -> bool {
    name.strip_prefix('d').is_some_and(|sides| sides.parse::<u16>().is_ok())
}
