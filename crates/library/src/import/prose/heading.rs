//! The name of an action or a trait, and the limits in brackets after it.

use rollwright_rules::content::Recovery;
use rollwright_rules::words::Name;

use crate::import::pattern::{capture, name, number, pattern};

/// What `Fire Breath (Recharge 5-6)` says.
#[derive(Clone, Debug, Default)]
pub(in crate::import) struct Heading {
    pub name: Name,
    pub uses: Option<i32>,
    pub recovers: Recovery,
    /// How many legendary actions it costs.
    pub costs: Option<u8>,
    pub once_per_turn: bool,
    pub is_bonus_action: bool,
    /// Whatever else stood in brackets, such as `Bear Form Only`.
    pub remark: String,
}

impl Heading {
    pub fn read(text: &str) -> Self {
        let text = text.trim_matches(|letter| matches!(letter, '.' | ':' | '*' | '_' | ' '));
        let (title, brackets) = text.split_once('(').unwrap_or((text, ""));
        let mut heading =
            Self { name: name(title.trim_end_matches([' ', '.'])), ..Self::default() };
        let parts = brackets.split(['(', ')', ';', ',']).map(str::trim).filter(|it| !it.is_empty());
        let remarks: Vec<_> = parts.filter(|part| !heading.limit(&part.to_lowercase())).collect();
        heading.remark = remarks.join(", ");
        heading
    }

    fn limit(&mut self, part: &str) -> bool {
        let uses = capture(
            pattern!(r"^(\d{1,3}) ?(?:/|per |x/) ?(?:day|(?:short|long)[a-z ]*)(?: each)?$"),
            part,
        );
        if let Some(face) = capture(pattern!(r"^recharges?:? (?:on (?:a )?)?([1-6])\b"), part) {
            self.recovers = Recovery::Recharge(number(face).unwrap_or(6));
        } else if uses.is_some()
            || pattern!("^recharges?:? (?:after|on|short|long).* rest").is_match(part)
        {
            self.uses = uses.and_then(number).or(Some(1));
            self.recovers =
                if part.contains("short") { Recovery::ShortRest } else { Recovery::LongRest };
        } else if let Some(costs) =
            capture(pattern!(r"^(?:costs )?(\d+) (?:legendary )?actions?$"), part)
        {
            self.costs = number(costs);
        } else if part == "1/turn" {
            self.once_per_turn = true;
        } else if part == "bonus action" {
            self.is_bonus_action = true;
        } else {
            return false;
        }
        true
    }
}
