//! The steps that roll a d20: attacks, saves and checks.

use rollwright_rules::content::{
    AttackKind, AttackStep, CheckStep, Range, SaveStep, Step, Steps, Tag, When,
};
use rollwright_rules::words::{Ability, Check, Set, Word};

use super::phrase::{around, capital, either, given, join, maybe, sentences};
use super::wording::Wording;

impl Wording<'_> {
    pub fn attack(self, attack: &AttackStep) -> String {
        let is_spell = self.spell_level.is_some() || attack.tags.contains(Tag::Spell);
        let (kind, spell) = (attack.kind.label().to_lowercase(), given(is_spell, " spell"));
        let roll = match attack.bonus.map(|bonus| self.to_hit(bonus)) {
            Some(bonus) if is_spell => format!("{kind} spell attack, {bonus:+} to hit"),
            Some(bonus) => format!("{bonus:+} to hit"),
            None => format!("{kind}{spell} attack"),
        };
        let has_reach = attack.reach.is_some() || (attack.kind != AttackKind::Ranged && !is_spell);
        let reach = given(has_reach, format!("reach {} ft", attack.reach.unwrap_or(5)));
        let range = match attack.range {
            Some(range) => format!("range {}", feet(range)),
            None => given(attack.kind != AttackKind::Melee && attack.bonus.is_some(), "ranged"),
        };
        let count = given(!attack.count.is_empty(), self.parts_of(&attack.count).of("attack"));
        let head = [
            roll + &given(self.names_target, format!(" against {}", self.target)),
            either([reach, range]),
            tags(attack.tags - Tag::Spell),
            self.slant("advantage", attack.advantage.as_ref()),
            count,
        ];
        let damage = [
            self.dealt(&attack.damage),
            around("", self.dealt(&attack.two_handed), " with two hands"),
            around("", self.dealt(&attack.thrown), " at range"),
        ];
        let hit = self.outcome(join(damage, ", or "), &attack.hit);
        let miss = self.outcome(given(attack.half, "half damage"), &attack.miss);
        self.outcomes(join(head, ", "), [("hit", hit), ("miss", miss)])
    }

    pub fn save(self, save: &SaveStep) -> String {
        let dc = self.dc_of(&save.dc);
        let dc = match self.ability {
            Some(ability) if dc.is_empty() && self.spell_level.is_none() => {
                format!("8 + proficiency bonus + {} modifier", ability.short())
            }
            _ => dc,
        };
        let is_number = dc.parse::<i32>().is_ok();
        let terms = [
            given(!is_number, around("DC ", &dc, "")),
            given(save.unwilling, "only if unwilling"),
            around("against being ", either(save.against), ""),
            tags(save.tags),
            self.slant("advantage", save.advantage.as_ref()),
            self.slant("disadvantage", save.disadvantage.as_ref()),
            self.slant("succeeds with no roll", save.succeeds.as_ref()),
            self.slant("fails with no roll", save.fails.as_ref()),
        ];
        let head = format!(
            "{}{}{} save{}",
            given(self.names_target, format!("{} makes a ", self.target)),
            given(is_number, format!("DC {dc} ")),
            either([save.ability].into_iter().chain(save.or).map(Ability::short)),
            around(" (", join(terms, "; "), ")"),
        );
        let failure = self.outcome(self.dealt(&save.damage), &save.fail);
        let success = self.outcome(given(save.half, "half damage"), &save.success);
        let is_brief = match &save.fail[..] {
            [] => !save.damage.is_empty(),
            [only] => {
                save.damage.is_empty()
                    && only.when.is_empty()
                    && matches!(&only.what, Step::Apply(chip) if self.is_named(chip))
            }
            _ => false,
        };
        match () {
            () if is_brief && success.is_empty() && !self.names_target => {
                format!("{head} or {failure}")
            }
            () if is_brief && save.half && save.success.is_empty() => {
                format!("{head}: {failure}, half on a success")
            }
            () => self.outcomes(head, [("failure", failure), ("success", success)]),
        }
    }

    pub fn check(self, check: &CheckStep) -> String {
        let with =
            if check.with.is_empty() { "spellcasting".to_owned() } else { checks(&check.with) };
        let head = format!(
            "{}{with} check{}",
            around("DC ", self.dc_of(&check.dc), " "),
            around(&format!(" against {}'s ", self.target), checks(&check.against), ""),
        );
        let outcomes = [("success", &check.success), ("failure", &check.fail)];
        self.outcomes(head, outcomes.map(|(name, steps)| (name, self.inside().steps(steps))))
    }

    /// A roll or a question with its named outcomes: as sentences, or in brackets inside one.
    pub fn outcomes<S: AsRef<str>>(
        self,
        head: String,
        outcomes: impl IntoIterator<Item = (S, String)>,
    ) -> String {
        let outcomes = outcomes.into_iter().filter(|(_, text)| !text.is_empty());
        let outcomes = outcomes.map(|(name, text)| format!("{}: {text}", capital(name.as_ref())));
        if self.nested {
            head + &around(" (", join(outcomes, ". "), ")")
        } else {
            let outcomes = sentences(outcomes);
            let stop = if head.ends_with('?') { " " } else { ". " };
            head + &around(stop, outcomes.trim_end_matches('.'), "")
        }
    }

    fn outcome(self, damage: String, steps: &Steps) -> String {
        join([damage, self.inside().steps(steps)], "; ")
    }

    fn slant(self, name: &str, when: Option<&When>) -> String {
        maybe(when, |when| join([name, &self.step_guard(when)], " "))
    }
}

/// `Athletics or Acrobatics`.
pub(super) fn checks(checks: &[Check]) -> String {
    either(checks.iter().map(|check| check.label()))
}

/// `80/320 ft`, or `60 ft` when there is no long range.
pub(super) fn feet(range: Range) -> String {
    if range.long() == range.normal() {
        format!("{} ft", range.long())
    } else {
        format!("{range} ft")
    }
}

/// `magical, silvered`.
pub(super) fn tags(tags: Set<Tag>) -> String {
    join(tags.iter().map(Word::label), ", ")
}
