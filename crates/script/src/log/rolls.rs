//! Sentences for dice, and for what someone does.

use rollwright_rules::dice::{Face, Rolled};
use rollwright_rules::words::{Mode, Word};
use rollwright_rules::{Amount, Breakdown, Event, Outcome, Purpose, Test, TestRoll, Who};

use super::{Line, Tone, clause, names};

pub(super) fn line(event: &Event) -> Option<Line> {
    Some(match event {
        Event::Rolled { who, rolled, .. } => free_dice(who.as_ref(), rolled),
        Event::RolledFor { who, about, amount, .. } => {
            let text = format!("{} rolls {}{} for {about}", who.name, amount.total, dice(amount));
            Line::plain(text).with([sources(amount)])
        }
        Event::Tested { who, roll, .. } => tested(who, roll),
        Event::GroupTested { succeeded, of, succeeds, .. } => {
            let (tone, does) =
                if *succeeds { (Tone::Success, "succeeds") } else { (Tone::Failure, "fails") };
            Line::new(tone, format!("With {succeeded} of {of}, the group {does}"))
        }
        Event::Cast { who, spell, level, ritual, targets, .. } => {
            let how = match (ritual, level) {
                (true, _) => " as a ritual".to_owned(),
                (_, 1..) => format!(" at level {level}"),
                _ => String::new(),
            };
            Line::plain(format!("{} casts {spell}{how}{}", who.name, aimed(who, targets)))
        }
        Event::Used { who, action, targets, .. } => {
            Line::plain(format!("{} uses {action}{}", who.name, aimed(who, targets)))
        }
        Event::Drank { who, item, to, .. } => {
            let to = if who.id == to.id { "" } else { &to.name };
            Line::plain(format!("{} uses {item}{}", who.name, clause("on", to)))
        }
        Event::Countered { who, spell, by, .. } => {
            let by = clause("by", &by.name);
            Line::new(Tone::Failure, format!("{}'s {spell} is countered{by}", who.name))
        }
        Event::Note { who, about, text, targets, .. } => {
            Line::new(Tone::Note, format!("{about}{}: {text}", aimed(who, targets)))
        }
        Event::Recharge { who, action, face, needs, .. } => {
            let does = if *face >= u16::from(*needs) { "recharges" } else { "does not recharge" };
            Line::plain(format!("{}'s {action} {does}", who.name))
                .with([format!("d6 {face}, needs {needs}")])
        }
        _ => return None,
    })
}

fn aimed(who: &Who, targets: &[Who]) -> String {
    let is_self = targets.iter().all(|it| it.id == who.id);
    if is_self { String::new() } else { clause("on", &names(targets)) }
}

fn free_dice(who: Option<&Who>, rolled: &Rolled) -> Line {
    let terms = rolled.terms.iter().enumerate().map(|(index, it)| {
        let sign = match (it.term.count < 0, index) {
            (true, _) => "- ",
            (false, 0) => "",
            (false, _) => "+ ",
        };
        let shown =
            if it.faces.is_empty() { String::new() } else { format!(" [{}]", faces(&it.faces)) };
        format!("{sign}{}{shown}", it.term)
    });
    let (name, terms) =
        (who.map_or("The GM", |who| &who.name), terms.collect::<Vec<_>>().join(" "));
    Line::plain(format!("{name} rolls {terms} = {}", rolled.total))
}

fn tested(who: &Who, roll: &TestRoll) -> Line {
    let (other, about) = (roll.other.as_ref(), &roll.about);
    let what = match roll.purpose {
        Purpose::Attack => {
            format!("{} attacks {}{}", who.name, names(other), clause("with", about))
        }
        Purpose::Check(check) => {
            format!("{}, {} check{}", who.name, check.label(), clause("for", about))
        }
        Purpose::Concentration => {
            format!("{}, concentration save{}", who.name, clause("for", about))
        }
        purpose => format!("{}, {}{}", who.name, purpose.label(), clause("against", about)),
    };
    let tone = match roll.outcome {
        Outcome::Critical => Tone::Critical,
        Outcome::Hit | Outcome::Success => Tone::Success,
        Outcome::Miss | Outcome::Failure => Tone::Failure,
        _ => Tone::Plain,
    };
    let outcome = roll.outcome.label();
    let Some(total) = roll.total else {
        let fails = roll.test.fails.iter().map(|name| format!("{name} fails it with no roll"));
        let why = roll.called.then(|| "called".to_owned()).into_iter().chain(fails).take(1);
        return Line::new(tone, format!("{what}: {outcome}")).with(why.chain(overruled(roll)));
    };
    let (dc, bar) = (roll.dc.as_ref(), if roll.purpose == Purpose::Attack { "AC" } else { "DC" });
    let against = dc.map(|dc| format!(" against {bar} {}", dc.total)).unwrap_or_default();
    let outcome = if outcome.is_empty() { String::new() } else { format!(", {outcome}") };
    let dc_parts = dc.filter(|dc| dc.parts.len() > 1).map(|dc| format!("{bar}: {}", parts(dc)));
    let details = [sum(roll), if roll.called { String::new() } else { slants(&roll.test) }]
        .into_iter()
        .chain(overruled(roll))
        .chain(dc_parts);
    Line::new(tone, format!("{what}: {total}{against}{outcome}")).with(details)
}

fn overruled(roll: &TestRoll) -> Option<String> {
    roll.overruled.as_ref().map(|name| format!("turned by {name}"))
}

pub(super) fn sum(roll: &TestRoll) -> String {
    if roll.called {
        return format!("called{}", clause("and then", &parts(&roll.adjusted)));
    }
    let mut terms = vec![format!("d20 {}", faces(&roll.d20s))];
    if roll.test.set_d20.is_some() {
        terms.push("set beforehand".to_owned());
    }
    if roll.natural.is_some_and(|natural| natural < roll.test.min_roll.into()) {
        terms.push(format!("counts as {}", roll.test.min_roll));
    }
    terms.push(parts(&roll.test.bonus));
    for (rider, rolled) in roll.test.riders.iter().zip(&roll.riders) {
        let total = rolled.iter().copied().map(i32::from).sum::<i32>() * rider.count.signum();
        terms.push(format!("{} {total:+} on d{}", rider.name, rider.sides));
    }
    terms.push(parts(&roll.adjusted));
    terms.retain(|term| !term.is_empty());
    terms.join(", ")
}

/// The parts of a number, as in `STR +3, proficiency +2`. One that lost to a better one says so.
pub fn parts(breakdown: &Breakdown) -> String {
    let parts = breakdown.parts.iter().map(|part| {
        format!("{} {:+}{}", part.label, part.value, if part.counts { "" } else { " not counted" })
    });
    parts.collect::<Vec<_>>().join(", ")
}

/// The mode of a test with its reasons, those that cancel included. Empty if there are none.
pub fn slants(test: &Test) -> String {
    let reasons = |mode: Mode| {
        let names = test.slants.iter().filter(|it| it.mode == mode).map(|it| {
            if it.on_target { format!("target {}", it.name) } else { it.name.to_string() }
        });
        let names = names.collect::<Vec<_>>().join(", ");
        (!names.is_empty()).then(|| format!("{mode}: {names}"))
    };
    let reasons = match (reasons(Mode::Advantage), reasons(Mode::Disadvantage)) {
        (Some(good), Some(bad)) => format!("{good} cancels {bad}"),
        (good, bad) => good.or(bad).unwrap_or_default(),
    };
    if test.picked {
        format!("{} by choice{}", test.mode, clause("over", &reasons))
    } else {
        reasons
    }
}

/// A die that does not count is in parentheses.
fn faces(faces: &[Face]) -> String {
    let shown = faces
        .iter()
        .map(|it| if it.kept { it.value.to_string() } else { format!("({})", it.value) });
    shown.collect::<Vec<_>>().join(",")
}

/// ` [2,3 +2]`, ` [called]`, or nothing for a plain number.
pub(super) fn dice(amount: &Amount) -> String {
    match (faces(&amount.faces), amount.bonus.total) {
        (faces, _) if faces.is_empty() && amount.called => " [called]".to_owned(),
        (faces, _) if faces.is_empty() => faces,
        (faces, 0) => format!(" [{faces}]"),
        (faces, bonus) => format!(" [{faces} {bonus:+}]"),
    }
}

/// Where an amount's bonus and extra dice come from.
pub(super) fn sources(amount: &Amount) -> String {
    let named = amount
        .bonus
        .parts
        .iter()
        .filter(|part| !matches!(part.label.as_str(), "" | "bonus") && part.value != 0);
    let named = named.map(|part| format!("{} {:+}", part.label, part.value));
    let extras = amount.extras.iter().map(|name| format!("{name} dice"));
    named.chain(extras).collect::<Vec<_>>().join(", ")
}
