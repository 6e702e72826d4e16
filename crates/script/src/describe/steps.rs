//! Steps in words: `1d6 fire; Prone if the target is Large or smaller`.

use rollwright_rules::content::{
    Deed, Forms, Formula, Guarded, Kind, Restore, RollTable, Stat, Step, Steps, Term,
};
use rollwright_rules::words::{Challenge, Word};

use super::guards::is_by_level;
use super::phrase::{
    UNKNOWN, all, around, clause, counted, either, given, join, one, or, sentences, title, words,
};
use super::traits::types;
use super::wording::Wording;

impl Wording<'_> {
    /// Steps in order: sentences without the last full stop, or clauses inside a sentence.
    pub fn steps(self, steps: &Steps) -> String {
        let mut variant = String::new();
        let mut once = |step: &Guarded<Step>| {
            let text = self.guarded(step);
            let by_level = given(is_by_level(&step.when), &text);
            let earlier = std::mem::replace(&mut variant, by_level);
            if variant.is_empty() { text } else { shortened(text, &earlier) }
        };
        let each = steps.chunk_by(|a, b| a == b).map(|same| match once(&same[0]) {
            text if same.len() == 1 || text.is_empty() => text,
            text if same.len() == 2 => format!("{text}, twice"),
            text => format!("{text}, {} times", same.len()),
        });
        if self.nested {
            return join(each, "; ");
        }
        let mut each = each.filter(|text| !text.is_empty());
        let first = each.next().unwrap_or_default();
        first + around(". ", sentences(each), "").trim_end_matches('.')
    }

    fn guarded(self, step: &Guarded<Step>) -> String {
        let guard = self.step_guard(&step.when);
        if guard.is_empty() {
            return self.step(&step.what);
        }
        // A guard covers one sentence, so whatever is under it has to fit in one.
        let is_roll = matches!(step.what, Step::Attack(_) | Step::Save(_) | Step::Check(_));
        let text = Self { nested: self.nested || !is_roll, ..self }.step(&step.what);
        if text.is_empty() {
            return text;
        }
        match self.nested && text.contains("; ") && !text.ends_with(')') {
            true => format!("{guard} ({text})"),
            false => format!("{guard}, {text}"),
        }
    }

    fn step(self, step: &Step) -> String {
        match step {
            Step::Attack(attack) => self.attack(attack),
            Step::Save(save) => self.save(save),
            Step::Check(check) => self.check(check),
            Step::Damage(amount) if self.names_target => self.does("takes", self.damage(amount)),
            Step::Damage(amount) => self.damage(amount),
            Step::Darts(darts) => format!(
                "{} that always hit, each for {}",
                self.parts_of(&darts.count).of("dart"),
                self.dealt(&darts.damage)
            ),
            Step::Heal(amount) => self.does("regains", self.points(amount, "hit point")),
            Step::HealToHalf(amount) => format!(
                "shares {} among the targets, raising none above half its maximum",
                self.points(amount, "hit point")
            ),
            Step::Revive(amount) => {
                self.does("comes back to life with", self.points(amount, "hit point"))
            }
            Step::TempHp(amount) => self.does("gains", self.points(amount, "temporary hit point")),
            Step::Exhaust(levels) => self.does(
                if *levels < 0 { "loses" } else { "gains" },
                format!("{} of exhaustion", counted(levels.unsigned_abs(), "level")),
            ),
            Step::Apply(chip) => self.chip(chip),
            Step::Remove(ids) => format!("ends {}{}", all(self.titles(ids)), self.on_target()),
            Step::RemoveMine(ids) => {
                format!("ends its own {}{}", all(self.titles(ids)), self.on_target())
            }
            Step::Cure(ids) => {
                format!(
                    "ends one effect that leaves {} {}",
                    self.target,
                    either(ids.iter().map(words))
                )
            }
            Step::Tally(tally) => {
                let (name, add) = (words(&tally.name), self.amount(&tally.add));
                match (tally.set, add.strip_prefix('-')) {
                    (Some(count), _) => {
                        format!("sets “{name}” to {count}{}", around(" plus ", add, ""))
                    }
                    (None, Some(loss)) => format!("takes {loss} from “{name}”"),
                    (None, None) => format!("adds {add} to “{name}”"),
                }
            }
            Step::Decoy(ac) => format!("the attack goes at a decoy with AC {}", self.amount(ac)),
            Step::ToAll(steps) => {
                format!("for everyone at the table, {}", self.aimed_at("the target").steps(steps))
            }
            Step::Summon(forms) => self.summon(forms),
            Step::Transform(forms) => self.transform(forms),
            Step::Give(item) => self.does("gets", one(&self.name(Kind::Item, item))),
            Step::Destroy(item) => format!("the {} is lost", self.name(Kind::Item, item)),
            Step::Restore(restore) => {
                self.does(if restore.creates { "gains" } else { "regains" }, self.restored(restore))
            }
            Step::Use(id) if id.as_str() == "ranged-weapon" => {
                format!("one ranged weapon attack{}", self.on_target())
            }
            Step::Use(id) if matches!(id.as_str(), "weapon" | "melee-weapon") => {
                format!("one {} attack{}", words(id), self.on_target())
            }
            Step::Use(id) => format!("uses {}{}", title(id), self.on_target()),
            Step::HpBudget(budget) => format!(
                "covers {} of creatures, the weakest first: {}",
                self.points(&budget.roll, "hit point"),
                self.inside().steps(&budget.steps)
            ),
            Step::Table(table) => self.table(table),
            Step::Ask(ask) => {
                let nested = Self { nested: true, ..self };
                let answers = [("yes", nested.steps(&ask.yes)), ("no", nested.steps(&ask.no))];
                self.outcomes(clause(&ask.question), answers)
            }
            Step::Steps(steps) => self.steps(steps),
            Step::Each(steps) => format!("for each target in turn, {}", self.steps(steps)),
            Step::ToSelf(steps) => self.aimed_at(self.actor).steps(steps),
            Step::ToOther(steps) => self.aimed_at(self.other).steps(steps),
            Step::ToSource(steps) => self.aimed_at(self.source()).steps(steps),
            Step::Adjust(amount) => match self.amount(amount).strip_prefix('-') {
                Some(loss) => format!("takes {loss} off the roll"),
                None => format!("adds {} to the roll", self.amount(amount)),
            },
            Step::ExtraDamage(amount) => format!("adds {} to the damage", self.amount(amount)),
            Step::Reduce(amount) => format!("reduces the damage by {}", self.amount(amount)),
            Step::Survive(amount) => format!("it is left at {}", self.points(amount, "hit point")),
            Step::Do(deed) => self.deed(*deed),
            Step::Note(note) => clause(note),
            _ => UNKNOWN.to_owned(),
        }
    }

    /// A verb and its object, after the target if that needs naming.
    pub fn does(self, verb: &str, object: String) -> String {
        join([given(self.names_target, self.target), verb.to_owned(), object], " ")
    }

    /// What whoever gave a chip is called.
    pub fn source(self) -> &'static str {
        if self.spell_level.is_some() { "the caster" } else { "the source" }
    }

    fn on_target(self) -> String {
        given(self.names_target && self.target != "it", format!(" on {}", self.target))
    }

    fn damage(self, amount: &Formula) -> String {
        let text = self.dealt(amount);
        match amount.all_terms().next() {
            Some(term) if term.sides == 0 && term.times.is_some() => {
                format!("damage equal to {text}")
            }
            Some(term) if term.damage.is_none() => format!("{text} damage"),
            _ => text,
        }
    }

    /// `2d4+2 hit points`, or `hit points equal to the damage dealt`.
    fn points(self, amount: &Formula, noun: &str) -> String {
        match amount.all_terms().collect::<Vec<_>>()[..] {
            [Term { times: Some(Stat::Maximum), count: 1, divisor: 1, sides: 0, .. }] => {
                format!("all its {noun}s")
            }
            _ if amount.all_terms().any(|it| it.times.is_some_and(|stat| stat != Stat::Upcast)) => {
                format!("{noun}s equal to {}", self.amount(amount))
            }
            _ => self.parts_of(amount).of(noun),
        }
    }

    fn deed(self, deed: Deed) -> String {
        match deed {
            Deed::Kill => self.does("dies", String::new()),
            Deed::Fell => self.does("drops to 0 hit points", String::new()),
            Deed::Stabilize => self.does("becomes stable if dying", String::new()),
            Deed::End => "this effect ends".to_owned(),
            Deed::EndSpell => "the spell ends".to_owned(),
            Deed::Cancel => "it has no effect".to_owned(),
            Deed::Survive => "it is left at 1 hit point".to_owned(),
            Deed::BreakConcentration => self.does("loses concentration", String::new()),
            Deed::RegainPactSlots => self.does("regains its pact magic slots", String::new()),
            _ => deed.label().replace("the target", self.target),
        }
    }

    fn restored(self, restore: &Restore) -> String {
        let amount = self.amount(&restore.amount);
        match &restore.pool {
            None if restore.pact && restore.amount.is_empty() => "its pact magic slots".to_owned(),
            None if restore.pact => format!("{amount} of its pact magic slots"),
            Some(pool) if restore.up_to => format!("{} until it has {amount}", title(pool)),
            Some(pool) if amount.starts_with(char::is_alphabetic) => {
                format!("{} equal to {amount}", title(pool))
            }
            Some(pool) => format!("{amount} {}", title(pool)),
            None if amount.starts_with(char::is_alphabetic) => {
                format!("a spell slot whose level is {amount}")
            }
            None => format!("a spell slot of level {amount}"),
        }
    }

    fn table(self, table: &RollTable) -> String {
        let mut from = table.roll.terms(u8::MAX).iter().map(|term| term.count).sum::<i32>();
        let rows = table.rows.iter().map(|row| {
            let span = join([given(from < row.up_to, from), row.up_to.to_string()], "–");
            from = row.up_to.saturating_add(1);
            (span, or(Self { nested: true, ..self }.steps(&row.steps), "nothing"))
        });
        self.outcomes(format!("roll {}", self.amount(&table.roll)), rows)
    }

    fn summon(self, forms: &Forms) -> String {
        let times = self.parts_of(&forms.times);
        let how_many = match &forms.count {
            count if count.is_empty() && !forms.eighths.is_empty() => format!(
                ", or several that add up to that rating{}",
                given(!times.is_one(), around(", multiplied by ", self.amount(&forms.times), ""))
            ),
            count if self.parts_of(count).is_one() => String::new(),
            count => around(", ", self.amount(count), " in all"),
        };
        format!(
            "summons {}{how_many}{}",
            self.forms(forms),
            given(forms.follows, ", to act right after it")
        )
    }

    fn transform(self, forms: &Forms) -> String {
        let own_limit = forms.creatures.is_empty() && forms.eighths.is_empty();
        let keeps = [
            given(forms.keeps_mind, "mind"),
            given(forms.keeps_spells, "spells"),
            given(forms.keeps_type, "creature type"),
            given(forms.keeps_hp || forms.lends_hp, "hit points"),
        ];
        let form = [
            self.forms(forms) + &given(own_limit, " of its own challenge or level at most"),
            around("keeping its ", all(keeps), ""),
            around("but not its ", all(forms.loses.iter().map(|it| it.label().to_owned())), ""),
            given(forms.lends_hp, "with the form's as temporary hit points"),
            given(forms.lends_hp && !forms.keeps_hp, "until those run out"),
            around("for hours equal to ", self.amount(&forms.hours), ""),
        ];
        self.does("becomes", join(form, ", "))
    }

    fn forms(self, forms: &Forms) -> String {
        let named = either(self.names(Kind::Creature, &forms.creatures));
        let what = or(named, &or(types(forms.types), "a creature"));
        let limit = around(
            " of challenge up to ",
            Self { number: rating, ..self }.amount(&forms.eighths),
            "",
        );
        format!("{what}{limit}{}", around(" that cannot ", either(forms.without), ""))
    }
}

/// A step at higher levels, without an ending that it shares with the same step at lower ones.
fn shortened(text: String, earlier: &str) -> String {
    const SAME: &str = "otherwise the same";
    let [parts, earlier] = [&text, earlier].map(|it| it.split(", ").collect::<Vec<_>>());
    // The first two parts are the levels and what is done.
    let endings = parts.iter().skip(2).rev().zip(earlier.iter().rev());
    let shared = endings.take_while(|(own, other)| own == other).count();
    let short = format!("{}, {SAME}", parts[..parts.len() - shared].join(", "));
    let is_whole = short.matches('(').count() == short.matches(')').count();
    if parts.len() == earlier.len() && short.len() < text.len() && is_whole { short } else { text }
}

/// A number of eighths as a challenge rating.
fn rating(eighths: u32) -> String {
    let exact = Challenge::all().find(|rating| u32::from(rating.eighths()) == eighths);
    exact.map_or_else(|| (f64::from(eighths) / 8.0).to_string(), |rating| rating.to_string())
}
