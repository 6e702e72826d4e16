//! Formulas in words: `8d6 fire (+1d6 per slot level above 3rd)`.

use rollwright_rules::content::{Formula, Stat, Term};
use rollwright_rules::words::Word;

use super::phrase::{around, given, join, maybe, or, ordinal};
use super::wording::Wording;

/// An amount, and apart from it how it grows with the slot or the level.
pub(super) struct Amount {
    pub base: String,
    growth: String,
}

impl Amount {
    /// The amount with a noun before its growth: `2 rays (+1 per slot level above 2nd)`.
    pub fn of(&self, noun: &str) -> String {
        self.with_unit(&format!("{noun}{}", given(self.base != "1", "s")))
    }

    /// The amount with a unit before its growth: `10 ft (15 from level 6)`.
    pub fn with_unit(&self, unit: &str) -> String {
        format!("{} {unit}{}", self.base, around(" (", &self.growth, ")"))
    }

    /// Whether it is always exactly 1.
    pub fn is_one(&self) -> bool {
        self.base == "1" && self.growth.is_empty()
    }
}

impl Wording<'_> {
    /// The amount with its growth. An empty formula gives an empty text.
    pub fn amount(self, formula: &Formula) -> String {
        let amount = self.parts_of(formula);
        amount.base + &around(" (", amount.growth, ")")
    }

    /// The amount with a sign in front.
    pub fn signed(self, formula: &Formula) -> String {
        let amount = self.amount(formula);
        if amount.starts_with('-') { amount } else { format!("+{amount}") }
    }

    pub fn parts_of(self, formula: &Formula) -> Amount {
        let mut rungs: Vec<_> = (0..=u8::MAX).map(|level| (level, formula.terms(level))).collect();
        rungs.dedup_by_key(|(_, terms)| *terms);
        let mut rungs = rungs.into_iter().skip_while(|(_, terms)| terms.is_empty());
        let mut amount = self.rung(rungs.next().map_or(&[], |(_, terms)| terms));
        let later = rungs.map(|(level, terms)| {
            let text = self.amount(&terms.iter().copied().collect());
            format!("{} from level {level}", or(text, "0"))
        });
        amount.growth = join([amount.growth].into_iter().chain(later), ", ");
        amount
    }

    fn rung(self, terms: &[Term]) -> Amount {
        let (upcast, base): (Vec<Term>, Vec<Term>) =
            terms.iter().partition(|term| term.times == Some(Stat::Upcast));
        if base.is_empty() {
            return Amount { base: self.sum(terms), growth: String::new() };
        }
        let one_type = terms.iter().all(|term| term.damage == base[0].damage);
        let untyped = |term: &Term| {
            let mut term = *term;
            term.damage = term.damage.filter(|_| !one_type);
            term
        };
        let at_tier = |tier| -> Vec<Term> {
            let fixed = |term: &Term| match term.times {
                Some(Stat::Tier) => Term::new(term.scaled(|_| tier), term.sides, term.damage),
                _ => *term,
            };
            base.iter().map(fixed).collect()
        };
        let per_slot = upcast
            .iter()
            .map(|term| format!("{}{}", given(term.count >= 0, "+"), self.sum(&[untyped(term)])));
        let tiers = [(2, 5), (3, 11), (4, 17)].into_iter().map(|(tier, level)| {
            let terms: Vec<_> = at_tier(tier).iter().map(untyped).collect();
            given(at_tier(1) != base, format!("{} from level {level}", self.sum(&terms)))
        });
        Amount { base: self.sum(&at_tier(1)), growth: join(per_slot.chain(tiers), ", ") }
    }

    fn sum(self, terms: &[Term]) -> String {
        let mut text = String::new();
        for (index, term) in terms.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| &terms[before]);
            let is_bonus = term.sides == 0
                && term.times.is_none()
                && before.is_some_and(|it| {
                    it.sides > 0 && it.times.is_none() && it.damage == term.damage
                });
            text += match (term.count < 0, before.is_none(), is_bonus) {
                (true, true, _) | (true, _, true) => "-",
                (true, ..) => " - ",
                (_, true, _) => "",
                (_, _, true) => "+",
                _ => " + ",
            };
            // The type stands before any modifier that trails its dice: `1d8 force + WIS modifier`.
            let is_stat = |it: &Term| it.sides == 0 && it.times.is_some();
            let mut run = terms[index + 1..].iter().take_while(|it| it.damage == term.damage);
            let trails = is_stat(term) && before.is_some_and(|it| it.damage == term.damage);
            let ends_type = !trails && run.all(is_stat);
            text +=
                &self.term(term, &maybe(term.damage.filter(|_| ends_type), |it| format!(" {it}")));
        }
        text
    }

    /// A term without its sign. `kind` is its damage type, with a space in front.
    fn term(self, term: &Term, kind: &str) -> String {
        let count = term.count.unsigned_abs();
        let size =
            if term.sides > 0 { format!("{count}d{}", term.sides) } else { (self.number)(count) };
        let Some(stat) = term.times else { return size + kind };
        let notes = [
            given(term.round_up, "rounded up"),
            maybe(term.floor, |floor| format!("at least {floor}")),
        ];
        let notes = around(" (", join(notes, ", "), ")");
        let per = |unit: &str, rest: &str| match term.divisor {
            0 | 1 => format!("{size}{kind} per {unit}{rest}{notes}"),
            divisor => format!("{size}{kind} per {divisor} {unit}s{rest}{notes}"),
        };
        match stat {
            Stat::Upcast => {
                let own = self.spell_level.map_or_else(|| "the spell's".to_owned(), ordinal);
                per("slot level", &format!(" above {own}"))
            }
            Stat::Slot if size != "1" => per("slot level", ""),
            Stat::Level if size != "1" => per("level", ""),
            Stat::Spent if size != "1" => per("point", " spent"),
            _ => {
                let share = match term.divisor {
                    0 | 1 => self.stat(stat),
                    2 => format!("half {}", self.stat(stat)),
                    divisor => format!("{} / {divisor}", self.stat(stat)),
                };
                format!("{}{share}{notes}{kind}", given(size != "1", format!("{size} × ")))
            }
        }
    }

    fn stat(self, stat: Stat) -> String {
        match (stat, self.ability) {
            (Stat::Mod, Some(ability)) => format!("{} modifier", ability.short()),
            (Stat::Str | Stat::Dex | Stat::Con | Stat::Int | Stat::Wis | Stat::Cha, _) => {
                format!("{} modifier", stat.label())
            }
            (Stat::Prof, _) => "proficiency bonus".to_owned(),
            (Stat::Hp, _) => "its current hit points".to_owned(),
            (Stat::Level | Stat::Maximum, _) => format!("its {}", stat.label()),
            (Stat::Slot | Stat::Dealt | Stat::Spent | Stat::Tally, _) => {
                format!("the {}", stat.label())
            }
            _ => stat.label().to_owned(),
        }
    }
}
