//! What a feature or an item gives for as long as it is held.

use rollwright_rules::content::{Choice, ChoiceKind, Clause, Effect, Modifier, Traits};
use rollwright_rules::words::{Ability, ArmorKind, Set};

use crate::import::pattern::{build, capture, count, number, pattern, word, word_set};
use crate::import::prose::consequence::{Consequence, Subject};
use crate::import::prose::save_wording::dc_sum;
use crate::import::prose::sentence::is_flavor;

/// The modifiers and choices of a sentence, and whether it says no more.
pub(super) fn read(lower: &str) -> Option<(Effect, bool)> {
    if let Some(choice) = choice(lower) {
        return Some((build!(Effect { choices: vec![choice] }), true));
    }
    let armored = pattern!(
        r"^(?:while|if|as long as) you(?:'re| are)?(n't| not)? wearing (no |any )?((?:light|medium|heavy|,|or| )*)armor( (?:and (?:using no|not wielding a)|or (?:wielding|using) a) shield)?, "
        r"| (?:while|if|as long as) you(?:'re| are)?(n't| not)? wearing (no |any )?((?:light|medium|heavy|,|or| )*)armor( (?:and (?:using no|not wielding a)|or (?:wielding|using) a) shield)?$"
    );
    let wears = armored.captures(lower).map(|found| {
        let group = |at: usize| found.get(at).or(found.get(at + 4)).map_or("", |it| it.as_str());
        let named: Set<ArmorKind> = word_set(group(3));
        let mut kinds = if named.is_empty() { !Set::only(ArmorKind::Shield) } else { named };
        kinds.extend((!group(4).is_empty()).then_some(ArmorKind::Shield));
        match group(1).is_empty() && group(2) != "no " {
            true => build!(Traits { wears: kinds }),
            false => build!(Traits { wears_no: kinds }),
        }
    });
    let plain = armored.replace(lower, "");
    let plain = pattern!("^(?:in addition|additionally|also|finally), ").replace(&plain, "");
    // What is seen may come first: "Your blood runs cold, and you have resistance ...".
    let starts = pattern!(", (?:and |so )?").find_iter(&plain).map(|it| it.end()).take(4);
    let said = |start: usize| {
        let text = &plain[start..];
        let mut held = Consequence::of(Subject::Holder);
        let is_whole =
            pattern!("^(?:your? |increase your |attack rolls )").is_match(text) && held.read(text);
        held.has_chip().then_some((held.chip, is_whole))
    };
    let (mut effect, is_whole) =
        [0].into_iter().chain(starts).filter(|at| is_flavor(&plain[..*at])).find_map(said)?;
    if let Some(wears) = wears {
        let takes_guard = |it: &Modifier| {
            !matches!(it, Modifier::Score(_) | Modifier::Training(_) | Modifier::Toughness(_))
        };
        for modifier in &mut effect.modifiers {
            takes_guard(&modifier.what).then_some(())?;
            modifier.when.0.push(Clause::Own(Box::new(wears.clone())));
        }
    }
    Some((effect, is_whole))
}

/// A score or skills of the player's choice.
fn choice(lower: &str) -> Option<Choice> {
    let score = pattern!(
        r"^increase (?:your (<ability>(?:,? (?:or )?<ability>)+)(?: score)?|one ability score of your choice) by 1, to a maximum of (\d+)$"
    );
    if let Some(found) = score.captures(lower) {
        return Some(build!(Choice {
            pick: ChoiceKind::Scores,
            count: 1.into(),
            abilities: word_set(found.get(1).map_or("", |it| it.as_str())),
            up_to: number(&found[2]).filter(|most| *most != 20),
        }));
    }
    let found = pattern!("^you gain proficiency (?:in|with) (<count>) skills? of your choice$")
        .captures(lower)?;
    Some(build!(Choice { pick: ChoiceKind::Skills, count: i32::from(count(&found[1])?).into() }))
}

/// The ability that a sentence names for the entry's spells or DC, if it says no more.
pub(super) fn stated_ability(lower: &str) -> Option<Ability> {
    let casting = pattern!(
        r"^(?:(<ability>) is your spellcasting ability for [a-z' ]+|your spellcasting ability for [a-z' ]+ is (<ability>))$"
    );
    if let Some(ability) = capture(casting, lower) {
        return word(ability);
    }
    let mut rest = capture(
        pattern!(
            r"^the (?:<save> )?dc (?:for (?:this|the) <save> )?(?:equals|is|is equal to) (.*)"
        ),
        lower,
    )?;
    let sum = dc_sum(&mut rest).filter(|_| rest.is_empty())?.to_string();
    word(capture(pattern!(r"^8 \+ (?:prof \+ (\w+)|(\w+) \+ prof)$"), &sum)?)
}
