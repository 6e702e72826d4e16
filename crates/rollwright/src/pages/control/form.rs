//! A form's fields, taken one by one as typed values until none is left.

use std::str::FromStr;

use rollwright_rules::dice::Faces;
use rollwright_rules::{Called, CombatantId, Lasts, Options, Outcome};
use rollwright_script::{Context, Words};

use crate::pages::fields::Fields;
use crate::pages::reply::{Read, mistake};
use rollwright_rules::content::{Formula, Term};
use rollwright_rules::words::{DamageType, whole_number};

/// Starts the name of a field that says how many faces another takes.
pub(in crate::pages) const COUNT: &str = "count-";
/// Starts the name of a field that says how many darts or rays a combatant gets.
pub(in crate::pages) const SHARE: &str = "share-";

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
        self.texts_by_combatant(prefix)
            .into_iter()
            .map(|(who, text)| Ok((who, number(&text)?)))
            .collect()
    }

    fn texts_by_combatant(&mut self, prefix: &str) -> Vec<(CombatantId, String)> {
        let whose = |name: &str| combatant(name.strip_prefix(prefix)?);
        let fields = self.0.extract_if(.., |(name, _)| whose(name).is_some());
        fields.filter_map(|(name, text)| Some((whose(&name)?, text))).collect()
    }

    /// Faces for whoever rolls. A field may say how many it takes at the most.
    pub(super) fn faces(&mut self) -> Read<Faces> {
        let mut faces = Faces::default();
        let typed: Fields = self.0.extract_if(.., |(name, _)| is_die(name)).collect();
        for (die, text) in typed {
            let most = self.number(&format!("{COUNT}{die}"))?;
            faces = faces.chain(faces_of(&die, &text, most)?);
        }
        Ok(faces)
    }

    /// The faces in fields such as `d20-@3`, which are one roller's.
    pub(super) fn faces_by_roller(&mut self) -> Read<Vec<(CombatantId, Faces)>> {
        let mut all = Vec::new();
        for (who, text) in self.texts_by_combatant("d20-") {
            let most = self.number(&format!("{COUNT}d20-@{}", who.0))?;
            all.push((who, faces_of("d20", &text, most)?));
        }
        self.0.retain(|(name, _)| !name.starts_with(COUNT));
        Ok(all)
    }

    /// `damage`, where what has no type takes that of `kind`.
    pub(super) fn damage(&mut self) -> Read<Option<Formula>> {
        let (text, kind) = (self.take("damage"), self.value::<DamageType>("kind")?);
        let Some(text) = text else { return Ok(None) };
        let typed = |term: &Term| Term::new(term.count, term.sides, term.damage.or(kind));
        Ok(Some(
            rollwright_script::parse_damage(&text)
                .map_err(mistake)?
                .all_terms()
                .map(typed)
                .collect(),
        ))
    }

    /// `total`, `outcome`, `damage` and `healing`, and one roller's as `total-@3` and `outcome-@3`.
    pub(super) fn called(&mut self) -> Read<Called> {
        let mut called = Called::default();
        called.totals = numbers(&self.take("total").unwrap_or_default())?;
        called.totals_of = self.by_combatant("total-")?;
        (called.outcome, called.damage) = (self.value("outcome")?, self.damage()?);
        called.healing = self.number::<u16>("healing")?.map(i32::from);
        for (who, outcome) in self.texts_by_combatant("outcome-") {
            let is_saved = outcome.parse::<Outcome>().map_err(mistake)?.is_success();
            if is_saved { &mut called.saved } else { &mut called.failed }.push(who);
        }
        Ok(called)
    }

    /// `rounds`, or `until` with `of`.
    pub(super) fn lasts(&mut self) -> Read<Option<Lasts>> {
        let (rounds, of) = (self.number("rounds")?, self.combatants("of")?.pop());
        Ok(match (rounds, self.take("until").as_deref()) {
            (Some(_), Some(_)) => return Err(mistake("give it rounds or an end, and not both")),
            (_, Some("turn-start")) => Some(Lasts::TurnStart(of)),
            (_, Some("turn-end")) => Some(Lasts::TurnEnd(of)),
            _ if of.is_some() => return Err(mistake("pick the start or the end of that turn")),
            (_, Some("short-rest")) => Some(Lasts::ShortRest),
            (_, Some(_)) => Some(Lasts::LongRest),
            (rounds, None) => rounds.map(Lasts::Rounds),
        })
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

pub(super) fn combatant(text: &str) -> Option<CombatantId> {
    text.strip_prefix('@')?.parse().ok().map(CombatantId)
}

fn number<T: TryFrom<i64>>(text: &str) -> Read<T> {
    let whole = whole_number(text)
        .ok_or_else(|| mistake(format!("\"{text:.40}\" is not a whole number")))?;
    T::try_from(whole).map_err(|_| mistake(format!("{whole} is out of range")))
}

/// A phone's number pad has no space, and may have no comma.
fn numbers<T: TryFrom<i64>>(typed: &str) -> Read<Vec<T>> {
    typed.split([',', ' ', '.']).filter(|it| !it.is_empty()).map(number).collect()
}

fn faces_of(die: &str, typed: &str, most: Option<usize>) -> Read<Faces> {
    let (mut faces, typed) = (Faces::default(), numbers(typed)?);
    if let Some(most) = most.filter(|most| typed.len() > *most) {
        return Err(mistake(format!("that is {} faces, and the roll is {most}{die}", typed.len())));
    }
    for face in typed {
        let is_total = |why| mistake(format!("{why}; a sum goes in the field for the total"));
        faces.push(number(&die[1..])?, face).map_err(is_total)?;
    }
    Ok(faces)
}

/// Whether a field holds the faces of a die, as `d20` does.
pub(in crate::pages) fn is_die(name: &str) -> bool {
    name.strip_prefix('d').is_some_and(|sides| sides.parse::<u16>().is_ok())
}
