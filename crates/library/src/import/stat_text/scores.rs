//! The table of ability scores, in rows or in columns, with or without modifiers and saves.

use rollwright_rules::words::Ability;

use crate::import::pattern::{number, pattern, word};
use crate::import::stat_block::{Label, StatBlock};

#[derive(Clone, Copy)]
struct Number {
    value: i64,
    /// With a sign, or in brackets, it is no score.
    is_bonus: bool,
}

/// A score, its modifier and its save.
type Column = [Option<i64>; 3];

/// The text is runs of names, each followed by its numbers. A run that cannot be dealt out to its
/// names is left unread, since a wrong score would go unseen.
pub(super) fn read(text: &str, block: &mut StatBlock) {
    let mut runs: Vec<(Vec<Ability>, Vec<Number>)> = Vec::new();
    for token in
        pattern!(r"\b<ability>\b|\(? ?[-+]? ?\d+").find_iter(text).map(|it| it.as_str().trim())
    {
        if let Some(ability) = word(token) {
            match runs.last_mut().filter(|(_, numbers)| numbers.is_empty()) {
                Some((names, _)) => names.extend((!names.contains(&ability)).then_some(ability)),
                None => runs.push((vec![ability], Vec::new())),
            }
        } else if let Some(((_, numbers), value)) = runs.last_mut().zip(number(token)) {
            numbers.push(Number {
                value,
                is_bonus: !token.starts_with(|it: char| it.is_ascii_digit()),
            });
        }
    }
    let mut saves = Vec::new();
    for (names, numbers) in &runs {
        for (ability, [score, modifier, save]) in names.iter().zip(columns(names.len(), numbers)) {
            (block.scores[*ability as usize], block.modifiers[*ability as usize]) =
                (score, modifier);
            saves.extend(
                save.filter(|it| Some(*it) != modifier).map(|save| format!("{ability} {save:+}")),
            );
        }
    }
    if !saves.is_empty() {
        block.lines.entry(Label::Saves).or_insert(saves.join(", "));
    }
}

fn columns(count: usize, numbers: &[Number]) -> Vec<Column> {
    if count == 1 {
        return vec![column(numbers)];
    }
    let depth = numbers.len() / count;
    let is_even = depth <= 3 && depth * count == numbers.len();
    let deal = |place: &dyn Fn(usize, usize) -> usize| -> Vec<Column> {
        let own = |at| (0..depth).map(|row| numbers[place(at, row)]).collect::<Vec<_>>();
        (0..count).map(|at| column(&own(at))).collect()
    };
    let agreeing = |all: &Vec<Column>| {
        all.iter()
            .filter(|[score, modifier, _]| {
                score.is_some_and(|it| Some(it.div_euclid(2) - 5) == *modifier)
            })
            .count()
    };
    if is_even {
        let layouts = [deal(&|at, row| at * depth + row), deal(&|at, row| row * count + at)];
        let best = layouts
            .into_iter()
            .max_by_key(agreeing)
            .filter(|it| depth == 1 || agreeing(it) * 2 >= count);
        if let Some(best) = best {
            return best;
        }
    }
    // Each score starts a column of its own, if there is one for each name.
    let uneven: Vec<_> =
        numbers.chunk_by(|_, next| next.is_bonus || next.value == 0).map(column).collect();
    if uneven.len() == count && uneven.iter().all(|it| it[0].is_some()) {
        uneven
    } else {
        Vec::new()
    }
}

fn column(numbers: &[Number]) -> Column {
    let (score, bonuses) = match numbers {
        [first, rest @ ..] if !first.is_bonus => (Some(first.value), rest),
        _ => (None, numbers),
    };
    let modifier = bonuses.first().map(|it| it.value);
    // A save that has lost its minus is its modifier.
    let save = bonuses.get(1).filter(|it| it.is_bonus || Some(-it.value) != modifier);
    [score, modifier, save.map(|it| it.value)]
}
