//! What the file calls modifiers: a bonus, a proficiency or the like, and where it comes from.

use rollwright_rules::content::Formula;
use rollwright_rules::words::{Ability, Id, Word};

use super::{File, ability, by_source};
use crate::import::fields::join;
use crate::import::json::Json;
use crate::import::pattern::{capture, number, pattern, word};

pub(super) struct Grant<'a> {
    /// `race`, `class`, `background`, `feat` or `item`.
    pub from: String,
    pub kind: String,
    pub what: String,
    pub record: Json<'a>,
    /// The place of its part among the file's.
    pub part: Option<usize>,
    /// Whether its part is a switch on the sheet, such as Activate Rage.
    is_switched: bool,
}

/// Those of conditions come with the conditions' chips, and `choose-` marks a pick not yet made.
pub(super) fn of_character<'a>(file: &File<'a>) -> Vec<Grant<'a>> {
    let holds = |grant: &Grant<'_>| {
        let part = grant.part.map(|at| &file.parts[at]);
        let needs_first_class = grant.record.at("availableToMulticlass").0.as_bool() == Some(false)
            && grant.kind == "proficiency";
        !["item", "condition"].contains(&grant.from.as_str())
            && !grant.what.starts_with("choose-")
            && part.is_none_or(|it| it.is_reached && !(needs_first_class && it.class > Some(0)))
    };
    let grant = |(from, record): (String, Json<'a>)| {
        let part = file.part_of(&from, record);
        let is_switched = part.is_some_and(|at| file.parts[at].name.starts_with("Activate "));
        Grant { part, is_switched, ..Grant::new(&from, record) }
    };
    by_source(file.record, "modifiers").map(grant).filter(holds).collect()
}

impl<'a> Grant<'a> {
    pub fn new(from: &str, record: Json<'a>) -> Self {
        let (kind, what) = (record.at("type").lower(), record.at("subType").lower());
        Self { from: from.to_owned(), kind, what, record, part: None, is_switched: false }
    }

    pub fn value(&self) -> i32 {
        self.record.at("value").or(self.record.at("fixedValue")).within(-1000, 1000).unwrap_or(0)
    }

    pub fn is(&self, kind: &str, what: &str) -> bool {
        self.kind == kind && self.what == what
    }

    pub fn score(&self) -> Option<Ability> {
        word(self.what.strip_suffix("-score")?)
    }

    /// When it holds, in the file's words.
    pub fn restriction(&self) -> String {
        match self.record.at("restriction").text() {
            none if none.is_empty() && self.is_switched => "While it is active".to_owned(),
            text => format!("{:.200}", text.replace('\n', " ")),
        }
    }

    /// The score that it does not raise past, if that is all its restriction says.
    pub fn cap(&self) -> Option<u8> {
        let cap = pattern!(
            r"^\(?(?:up )?(?:to )?(?:a )?max(?:imum|\.)?(?: score)?(?: of|:)? (\d+)\)?\.?$"
        );
        capture(cap, &self.restriction().to_lowercase()).and_then(number)
    }

    /// Whether it adds a number to the maximum, and is no healing.
    pub fn raises_hit_points(&self) -> bool {
        self.is("bonus", "hit-points") && !self.record.has("dice") && self.restriction().is_empty()
    }

    /// Its dice or its number, with any ability modifier and proficiency bonus.
    pub fn amount(&self) -> Option<Formula> {
        let dice = self.record.at("dice").or(self.record.at("die")).at("diceString").text();
        let number = if self.value() == 0 { String::new() } else { self.value().to_string() };
        let stat = ability(self.record.at("statId")).map_or("", Word::key);
        let is_proficient = self.record.at("bonusTypes").items().any(|it| it.whole() == Some(1));
        let terms = [
            if dice.is_empty() { number } else { dice },
            stat.to_owned(),
            if is_proficient { "prof".to_owned() } else { String::new() },
        ];
        let sum = join(terms, " + ");
        sum.parse().ok().filter(|_| !sum.is_empty())
    }

    /// What it is about, as the site shows that.
    pub fn title(&self) -> String {
        let shown = Some(self.record.at("friendlySubtypeName").text()).filter(|it| !it.is_empty());
        format!("{:.80}", shown.unwrap_or_else(|| Id::new(&self.what).title().to_string()))
    }

    /// The whole of it in words, for a note.
    pub fn words(&self) -> String {
        let amount = self.amount().map(|it| it.to_string()).unwrap_or_default();
        let when = Some(self.restriction()).filter(|it| !it.is_empty()).map(|it| format!("({it})"));
        let kind = format!("{:.40}", self.kind.replace('-', " "));
        join([kind, self.title(), amount, when.unwrap_or_default()], " ")
    }
}
