//! What a combatant must be like: `is Large or smaller and is not Prone`.

use rollwright_rules::content::Traits;
use rollwright_rules::words::{ArmorKind, Condition, CreatureType, Id, Set, Word};

use super::phrase::{all, around, counted, either, given, maybe, one, title, words};
use super::wording::Wording;

impl Wording<'_> {
    /// What must hold, as verbs that follow a subject. `opposite` is the guard's other party.
    pub fn traits(self, traits: &Traits, opposite: &str) -> String {
        let flag = |flag: Option<bool>, yes: &str, no: &str| {
            maybe(flag, |holds| if holds { yes } else { no }.to_owned())
        };
        let kin = |kin: &[Id]| either(kin.iter().map(|id| one(&words(id))));
        let from = format!(" from {opposite}");
        let ally = format!("an ally of {opposite}");
        let ally = if opposite == "it" { "its ally" } else { &ally };
        all([
            around("is ", types(traits.types), ""),
            around("is not ", types(traits.not_type), ""),
            around("is ", kin(&traits.kin), ""),
            around("is not ", kin(&traits.not_kin), ""),
            maybe(traits.size_at_most, |size| format!("is {} or smaller", size.label())),
            maybe(traits.cr_at_most, |cr| format!("has a challenge rating of {cr} or less")),
            self.chips(&traits.has, ["is ", "has "], ""),
            self.chips(&traits.lacks, ["is not ", "does not have "], ""),
            self.chips(&traits.has_mine, ["is ", "has "], &from),
            self.chips(&traits.lacks_mine, ["is not ", "does not have "], &from),
            around("is not immune to being ", either(traits.not_immune), ""),
            maybe(traits.hp_at_most, |hp| format!("has {hp} hit points or fewer")),
            maybe(traits.int_at_least, |score| format!("has an Intelligence of {score} or more")),
            maybe(traits.lacks_uses.as_ref(), |pool| format!("has no {} left", title(pool))),
            maybe(traits.has_spent.as_ref(), |pool| {
                format!("has spent some of its {}", title(pool))
            }),
            flag(traits.hurt, "is missing hit points", "has all its hit points"),
            flag(
                traits.bloodied,
                "is at half its hit points or less",
                "is above half its hit points",
            ),
            flag(traits.down, "is at 0 hit points", "is above 0 hit points"),
            around("wears ", armor(traits.wears), ""),
            around("is not wearing ", armor(traits.wears_no), ""),
            flag(traits.source, "is the source", "is not the source"),
            flag(traits.ally, &format!("is {ally}"), &format!("is not {ally}")),
            flag(traits.has_acted, "has had a turn", "has not had a turn yet"),
            flag(traits.attacked, "has attacked this turn", "has not attacked this turn"),
            around(
                "has attacked ",
                either(traits.attacked_with.iter().map(Word::label)),
                " this turn",
            ),
            maybe(traits.larger_by_at_most, |sizes| match sizes {
                0 => format!("is no larger than {opposite}"),
                ..0 => format!(
                    "is at least {} smaller than {opposite}",
                    counted(sizes.unsigned_abs(), "size")
                ),
                _ => format!(
                    "is at most {} larger than {opposite}",
                    counted(sizes.unsigned_abs(), "size")
                ),
            }),
            flag(
                traits.seen,
                &format!("is seen by {opposite}"),
                &format!("is unseen by {opposite}"),
            ),
            flag(traits.sees, &format!("can see {opposite}"), &format!("cannot see {opposite}")),
            flag(traits.ally_of_source, "is on the source's side", "is not on the source's side"),
            flag(traits.dead, "is dead", "is alive"),
            flag(
                traits.newly_hurt,
                "has taken damage since its last turn",
                "has taken no damage since its last turn",
            ),
            flag(traits.can_move, "can move", "cannot move"),
        ])
    }

    /// One is a condition, and has any other chip.
    fn chips(self, ids: &[Id], [is, has]: [&str; 2], from: &str) -> String {
        let titles = either(self.titles(ids));
        if ids.iter().all(|id| Condition::ALL.iter().any(|it| it.key() == id.as_str())) {
            around(is, titles, &from.replacen("from", "by", 1))
        } else {
            around(has, titles, from)
        }
    }
}

/// `a fiend or undead`.
pub(super) fn types(types: Set<CreatureType>) -> String {
    either(types.iter().map(|kind| match kind {
        CreatureType::Undead | CreatureType::Fey => kind.key().to_owned(),
        _ => one(kind.key()),
    }))
}

fn armor(kinds: Set<ArmorKind>) -> String {
    let body = kinds - ArmorKind::Shield;
    let armor =
        if body.len() == 3 { "armor".to_owned() } else { around("", either(body), " armor") };
    either([armor, given(kinds.contains(ArmorKind::Shield), "a shield")])
}
