//! Actions and triggers in words, with their costs and uses.

use rollwright_rules::content::{
    Action, Clause, Cost, Formula, Moment, Recovery, Spend, Targets, Traits, When,
};
use rollwright_rules::words::{Id, Set, Span, Word};

use super::guards::{GuardWords, option};
use super::phrase::{around, counted, either, given, join, maybe, sentences, title};
use super::wording::Wording;

impl Wording<'_> {
    /// What an action does, without its name, cost and uses.
    pub fn action(self, action: &Action) -> String {
        self.action_with(action, "")
    }

    /// What an action does, with `usage` after the moment that sets it off.
    pub fn action_with(self, action: &Action, usage: &str) -> String {
        let is_own = action.on.is_empty() && action.targets == Some(Targets::Own);
        let wording = if is_own { self.aimed_at(self.actor) } else { self };
        let (opening, wording) = wording.opening(action.on, &action.when);
        let wording = match action.targets {
            Some(Targets::Own) => wording.aimed_at(wording.actor),
            _ => wording,
        };
        let aim = [action.area.clone(), self.target_count(action.targets.as_ref())];
        let body = [
            match action.needs.as_str() {
                "" => given(action.on.is_empty(), &opening),
                needs => format!("needs {needs}"),
            },
            given(
                action.holds > 0,
                format!("while it holds {}, it has no other target", action.holds),
            ),
            join(aim, ", "),
            self.affects(action.affects.as_deref()),
            choices(&action.choices),
            wording.steps(&action.steps),
            lasts(action.duration, action.concentration),
        ];
        let moment = [
            maybe(action.due, |due| due.label().to_owned()),
            given(!action.on.is_empty(), opening),
        ];
        let moment = join([join(moment, ", "), around("(", usage, ")")], " ");
        let mut body = body.into_iter().filter(|part| !part.is_empty());
        let first = join([moment, body.next().unwrap_or_default()], ": ");
        sentences([action.summary.clone(), first].into_iter().chain(body))
    }

    /// When a trigger runs or an action can be used, and the wording of its steps.
    pub fn opening(self, on: Set<Moment>, when: &When) -> (String, Self) {
        let Some(first) = on.iter().next() else {
            let guard = self.step_guard(when);
            let lead = given(!guard.starts_with("unless") && !guard.starts_with("except"), "only ");
            return (around(&lead, guard, ""), self);
        };
        let (_, word, other) = moment(first);
        let guard = self.guard(when, GuardWords { word, plural: false, other });
        let pause = given(guard.starts_with("if ") || guard.starts_with("unless "), ",");
        let is_of_type = matches!(when.0.first(), Some(Clause::Damage(_)));
        let text = self.moments(on) + &around(&(pause + " "), guard, "");
        let text = if is_of_type { text.replacen("damage from ", "", 1) } else { text };
        let text =
            text.replace("fail a roll on ", "fail ").replace("fail a roll with an ", "fail an ");
        (text, Self { other, ..self.aimed_at(self.actor) })
    }

    /// `at the end of its turn or after it takes damage`.
    pub fn moments(self, moments: Set<Moment>) -> String {
        let rests = Moment::ShortRest | Moment::LongRest;
        let both = moments.is_superset(rests);
        let each = (if both { moments - rests } else { moments }).iter().map(|it| moment(it).0);
        either(each.chain(both.then_some("after any rest"))).replace("its source", self.source())
    }

    /// The cost and the limits. Under a heading that says the cost, only the limits are given.
    pub fn usage(self, action: &Action, under_heading: bool) -> String {
        let cost = match action.cost() {
            Cost::Legendary(count @ 2..) if under_heading => format!("costs {count} actions"),
            Cost::Long(span) => format!("takes {span}"),
            Cost::Free if action.on.is_empty() && action.due.is_none() => "no action".to_owned(),
            Cost::Action | Cost::Attack | Cost::Free => String::new(),
            _ if under_heading => String::new(),
            Cost::Legendary(count) => counted(count, "legendary action"),
            Cost::Lair => "lair action".to_owned(),
            cost => cost.to_string(),
        };
        let parts = [
            cost,
            self.uses(&action.uses, action.recovers),
            maybe(action.spend.as_ref(), spend),
            given(action.once_per_turn, "once per turn"),
            given(action.exclusive, "one of these at a time"),
            given(action.ask, "optional"),
            given(action.refunds, "spent only if it works"),
            given(action.magical, "magical"),
        ];
        join(parts, ", ")
    }

    /// `3 per long rest`, or `recharge 5–6`.
    pub fn uses(self, uses: &Formula, recovers: Recovery) -> String {
        let count = self.amount(uses);
        let count = given(
            !count.is_empty(),
            match count.starts_with(char::is_alphabetic) {
                true => format!("uses equal to {count}"),
                false => count,
            },
        );
        match recovers {
            Recovery::Recharge(face) => {
                let faces = format!("recharge {face}{}", given(face < 6, "–6"));
                join([given(count != "1", around("", count, " uses")), faces], ", ")
            }
            Recovery::Never => given(!uses.is_empty(), self.parts_of(uses).of("use")),
            Recovery::OnePerShortRest => {
                around("", count, " per long rest, and a short rest gives one back")
            }
            Recovery::Turn => around("", count, " until its next turn"),
            Recovery::ShortRestFrom(level) => {
                around("", count, &format!(" per long rest, or per short rest from level {level}"))
            }
            _ => around("", count, &format!(" per {recovers}")),
        }
    }

    /// How many can be targeted, if that is not one or whoever acts.
    pub fn target_count(self, targets: Option<&Targets>) -> String {
        match targets {
            Some(Targets::Any) => "any number of targets".to_owned(),
            Some(Targets::UpTo(count)) => {
                let count = self.parts_of(count);
                format!("{}{}", given(count.base != "1", "up to "), count.of("target"))
            }
            _ => String::new(),
        }
    }

    pub fn affects(self, traits: Option<&Traits>) -> String {
        maybe(traits, |it| around("only affects a target that ", self.traits(it, self.actor), ""))
    }
}

pub(super) fn choices(choices: &[Id]) -> String {
    around("choose ", either(choices.iter().map(option)), "")
}

fn lasts(duration: Span, concentration: bool) -> String {
    let lasts = given(duration != Span::Instant, format!("lasts {duration}"));
    join([lasts, given(concentration, "needs concentration")], " and ")
}

fn spend(spend: &Spend) -> String {
    let Some(pool) = &spend.pool else { return "spends a spell slot".to_owned() };
    let amount = match (spend.any, spend.at_most) {
        (true, Some(most)) => format!("up to {most}"),
        (true, None) => "any amount of".to_owned(),
        (false, _) => spend.amount.unwrap_or(1).to_string(),
    };
    format!("spends {amount} {}", title(pool))
}

/// A moment in words, the word that joins its guard on, and what its other party is called.
fn moment(moment: Moment) -> (&'static str, &'static str, &'static str) {
    let label = moment.label();
    match moment {
        Moment::Hit => ("when it would be hit", "by", "the attacker"),
        Moment::Struck => ("after it is hit", "by", "the attacker"),
        Moment::Targeted => (label, "by", "the attacker"),
        Moment::TakingDamage | Moment::Damaged | Moment::Drops => (label, "from", "the attacker"),
        Moment::Misses
        | Moment::ForcesSave
        | Moment::Hitting
        | Moment::HasHit
        | Moment::Attacks
        | Moment::Fells
        | Moment::Heals => (label, "with", "the target"),
        Moment::SeesCast | Moment::SeesAttack | Moment::SeesSuccess => (label, "with", "the foe"),
        Moment::Healed | Moment::Slain => (label, "by", "the other creature"),
        Moment::Missed => ("after it is missed", "by", "the attacker"),
        Moment::AllyFails => (label, "with", "the ally"),
        Moment::Ends => ("when this ends", "with", "the other creature"),
        _ => (label, "with", "the other creature"),
    }
}
