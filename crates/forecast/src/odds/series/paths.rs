//! Each way for one attack's rolls to fall, down to the saves that follow it.

use rollwright_rules::words::Name;
use rollwright_rules::{Blow, Outcome, Prospect, Purpose, Trial};

use crate::odds::chances::{chances, outcomes};

/// The most ways for one attack to fall.
const MOST_PATHS: usize = 1_000;

#[derive(Clone)]
pub(super) struct Path<'a> {
    pub(super) chance: f64,
    /// How each d20 test comes out, in order.
    pub(super) outcomes: Vec<(Purpose, Outcome)>,
    pub(super) blows: Vec<&'a Blow>,
    pub(super) effects: Vec<Name>,
    /// Whether a hit has used up the damage that only the first gets.
    has_hit: bool,
}

/// `None` if there are too many.
pub(super) fn of(prospect: &Prospect) -> Option<Vec<Path<'_>>> {
    let (outcomes, blows, effects) = (Vec::new(), Vec::new(), prospect.effects.clone());
    through(Path { chance: 1.0, outcomes, blows, effects, has_hit: false }, &prospect.trials)
}

/// Whether dice other than a d20 test decide anything.
pub(super) fn has_draw(trials: &[Trial]) -> bool {
    let follows = |trial| outcomes(trial).iter().any(|(blow, _)| has_draw(&blow.then));
    trials.iter().any(|trial| trial.draw.is_some() || follows(trial))
}

fn through<'a>(start: Path<'a>, trials: &'a [Trial]) -> Option<Vec<Path<'a>>> {
    let mut paths = vec![start];
    for trial in trials {
        for path in std::mem::take(&mut paths) {
            let late = trial.first_hit.as_ref().filter(|_| path.has_hit);
            for (blow, chance, outcome) in ends(late.map_or(trial, |first| &first.too_late)) {
                let mut longer = path.clone();
                longer.chance *= chance;
                longer.outcomes.extend(outcome);
                longer.blows.push(blow);
                longer.effects.extend(blow.effects.iter().cloned());
                longer.has_hit |=
                    trial.first_hit.is_some() && outcome.is_some_and(|(_, it)| it.is_success());
                paths.extend(through(longer, &blow.then)?);
            }
            if paths.len() > MOST_PATHS {
                return None;
            }
        }
    }
    Some(paths)
}

/// What a trial can come to, with its chance and the outcome of its test.
type End<'a> = (&'a Blow, f64, Option<(Purpose, Outcome)>);

fn ends(trial: &Trial) -> Vec<End<'_>> {
    let Some((purpose, _)) = trial.test else {
        return outcomes(trial).into_iter().map(|(blow, chance)| (blow, chance, None)).collect();
    };
    let named = match purpose {
        Purpose::Attack => [Outcome::Hit, Outcome::Critical, Outcome::Miss],
        _ => [Outcome::Failure, Outcome::Failure, Outcome::Success],
    };
    let all = [&trial.lands, &trial.critical, &trial.avoided].into_iter().zip(chances(trial));
    let all = all.zip(named).map(|((blow, chance), it)| (blow, chance, Some((purpose, it))));
    all.filter(|(_, chance, _)| *chance > 0.0).collect()
}
