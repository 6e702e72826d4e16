//! What using a feature or an item takes: an action, and charges.

use rollwright_rules::content::Cost;

use crate::import::pattern::{count, pattern};

#[derive(Clone, Copy)]
pub(super) enum Charges {
    Exactly(u8),
    UpTo(Option<u8>),
}

/// What a sentence says that something takes, and the sentence without those words.
pub(super) struct Price {
    pub cost: Option<Cost>,
    pub charges: Option<Charges>,
    pub rest: String,
}

impl Price {
    pub fn of(lower: &str) -> Self {
        let cost = pattern!(
            r"(?:^|(, ))as an? (?:magic )?(action|bonus action|reaction)(?: on your turn)?,? |(you can )(?:also )?(?:use|take|spend) (?:an?|your) (?:magic )?(action|bonus action|reaction)(?: on your turn)? (?:to|and) "
            r"|(you can .*?) as an? (?:magic )?(action|bonus action|reaction)\b(?: on your turn)?|(you can )replace one of your (attack)s with "
        );
        let charges = pattern!(
            r"(?:expend|spend|use) (?:(1 or more|some|any number)|(?:up to|no more than|1 to) (<count>)|(an?|<count>))(?: of (?:its|the [a-z]+'s))? charges?(?: (?:to|and) )?"
        );
        let found = cost.captures(lower);
        let named =
            found.as_ref().and_then(|it| [2, 4, 6, 8].into_iter().find_map(|at| it.get(at)));
        let rest = cost.replace(lower, "$1$3$5$7");
        let spent =
            charges.captures(&rest).filter(|_| rest.contains("you can ")).map(|found| {
                match (found.get(2), found.get(3)) {
                    (_, Some(amount)) => Charges::Exactly(count(amount.as_str()).unwrap_or(1)),
                    (most, _) => Charges::UpTo(most.and_then(|it| count(it.as_str()))),
                }
            });
        Self {
            cost: named
                .filter(|_| rest.contains("you ") || lower.starts_with("as a"))
                .and_then(|it| it.as_str().parse().ok()),
            charges: spent,
            rest: if spent.is_some() {
                charges.replace(&rest, "").into_owned()
            } else {
                rest.into_owned()
            },
        }
    }
}
