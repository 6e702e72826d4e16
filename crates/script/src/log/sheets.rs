//! What differs between two character sheets, by name.

use std::fmt::Display;

use rollwright_rules::Character;
use rollwright_rules::words::{Ability, Id, Skill, Word};

use super::listed;

/// Each difference, in a few words.
pub(super) fn changes(old: &Character, new: &Character) -> Vec<String> {
    let mut all = Changes(Vec::new());
    all.value("race", named(&old.race), named(&new.race));
    all.value("background", named(&old.background), named(&new.background));
    all.value("class", Some(classes(old)), Some(classes(new)));
    for &ability in Ability::ALL {
        all.value(ability.short(), Some(old.scores[ability]), Some(new.scores[ability]));
        let what = format!("typed {} save", ability.short());
        all.value(&what, old.saves.get(&ability), new.saves.get(&ability));
    }
    for skill in Skill::ALL {
        all.value(
            &format!("typed {}", skill.label()),
            old.skills.get(skill),
            new.skills.get(skill),
        );
    }
    all.value("fixed maximum HP", old.max_hp, new.max_hp);
    all.value("sum of rolled hit dice", old.rolled_hp, new.rolled_hp);
    all.value("fixed AC", old.ac, new.ac);
    all.value("unarmored AC", old.base_ac, new.base_ac);
    all.value("typed speed", old.speed, new.speed);
    all.value("XP", Some(old.xp), Some(new.xp));
    let pair = |list: fn(&Character) -> Vec<String>| [old, new].map(list);
    all.list(["gains", "loses"], pair(|it| titles(&it.features)));
    all.list(["learns", "forgets"], pair(|it| titles(&it.spells)));
    let kept = |it: &Character| {
        let is_kept = |id: &&Id| old.spells.contains(id) && new.spells.contains(id);
        titles(it.unprepared.iter().filter(is_kept))
    };
    all.list(["no longer prepares", "prepares"], [old, new].map(kept));
    all.list(["masters", "no longer masters"], pair(|it| titles(&it.masteries)));
    all.list(["trained in", "no longer trained in"], pair(training));
    let expertise = |it: &Character| [labels(it.expertise), titles(&it.tool_expertise)].concat();
    all.list(["expertise in", "no expertise in"], pair(expertise));
    all.0.extend((old.notes != new.notes).then(|| "new notes".to_owned()));
    if all.0.is_empty() {
        let is_settled = (old.improvements, &old.raised_by) != (new.improvements, &new.raised_by);
        all.0.push(
            if is_settled { "the scores include their increases" } else { "no number changes" }
                .to_owned(),
        );
    }
    all.0
}

struct Changes(Vec<String>);

impl Changes {
    fn value<T: Display + PartialEq>(&mut self, what: &str, old: Option<T>, new: Option<T>) {
        self.0.extend(match (old, new) {
            (old, new) if old == new => None,
            (Some(old), Some(new)) => Some(format!("{what} {old} to {new}")),
            (_, Some(new)) => Some(format!("{what} {new}")),
            (_, None) => Some(format!("no {what}")),
        });
    }

    fn list(&mut self, [gains, loses]: [&str; 2], [old, new]: [Vec<String>; 2]) {
        for (verb, these, those) in [(gains, &new, &old), (loses, &old, &new)] {
            let only: Vec<_> = these.iter().filter(|name| !those.contains(name)).collect();
            self.0.extend((!only.is_empty()).then(|| format!("{verb} {}", listed(&only))));
        }
    }
}

fn named(name: &str) -> Option<&str> {
    Some(name).filter(|name| !name.is_empty())
}

fn classes(sheet: &Character) -> String {
    let each = sheet.classes.iter().map(|taken| {
        let subclass = taken.subclass.as_ref().map(|id| format!(" ({})", id.title()));
        format!("{} {}{}", taken.class.title(), taken.level, subclass.unwrap_or_default())
    });
    each.reduce(|all, next| format!("{all} / {next}"))
        .unwrap_or_else(|| format!("level {} on paper", sheet.level()))
}

pub(super) fn titles<'a>(ids: impl IntoIterator<Item = &'a Id>) -> Vec<String> {
    ids.into_iter().map(|id| id.title().into()).collect()
}

fn labels<T: Word>(words: impl IntoIterator<Item = T>) -> Vec<String> {
    words.into_iter().map(|word| word.label().to_owned()).collect()
}

fn training(sheet: &Character) -> Vec<String> {
    let it = &sheet.training;
    let saves = it.saves.iter().map(|ability| format!("{} saves", ability.short())).collect();
    let armor = it.armor.iter().map(|kind| format!("armor ({kind})")).collect();
    let weapons = it.categories.iter().map(|kind| format!("{kind} weapons")).collect();
    [saves, labels(it.skills), armor, weapons, titles(it.weapons.iter().chain(&it.tools))].concat()
}
