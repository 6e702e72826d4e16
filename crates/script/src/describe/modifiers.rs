//! Modifiers in words: `advantage on DEX saves against traps`.

use rollwright_rules::content::{
    Clause, Guarded, Kind, Modifier, Roll, SaveDamage, ScoreChange, SpellChange, Tag, Training,
    Way, When, Wield,
};
use rollwright_rules::words::{Ability, ArmorKind, DamageType, Set, Word};

use super::guards::{ADJECTIVES, GuardWords};
use super::phrase::{UNKNOWN, all, around, counted, either, given, join, maybe, title, words};
use super::wording::Wording;

impl Wording<'_> {
    /// A modifier with its guard.
    pub fn modifier(self, modifier: &Guarded<Modifier>) -> String {
        let mut when = modifier.when.clone();
        let text = self.change(&modifier.what, &mut when);
        join([text, self.guard(&when, link(&modifier.what))], " ")
    }

    /// The damage types or conditions of a defense, with its guard and no verb.
    pub fn defense(self, what: String, defense: &Guarded<Modifier>) -> String {
        join([what, self.guard(&defense.when, link(&defense.what))], " ")
    }

    /// What the modifier changes. The clauses that this already says are taken out of `when`.
    fn change(self, modifier: &Modifier, when: &mut When) -> String {
        match modifier {
            Modifier::Ac(amount) => format!("{} to AC", self.signed(amount)),
            Modifier::BaseAc(amount) => format!("AC {} without armor", self.amount(amount)),
            Modifier::MinAc(ac) => format!("AC of at least {ac}"),
            Modifier::Speed(amount) => {
                let feet = self.parts_of(amount).with_unit("ft");
                format!("speed {}{feet}", given(!feet.starts_with('-'), "+"))
            }
            Modifier::MaxHp(amount) | Modifier::Toughness(amount) => {
                match self.amount(amount).strip_prefix('-') {
                    Some(loss) => format!("hit point maximum falls by {loss}"),
                    None => format!("hit point maximum rises by {}", self.amount(amount)),
                }
            }
            Modifier::Score(change) => score(change),
            Modifier::Training(training) => format!("proficient with {}", self.training(training)),
            Modifier::Bonus(bonus) => {
                let signed = self.signed(&bonus.amount);
                let named =
                    signed.strip_prefix('+').filter(|it| it.starts_with(char::is_alphabetic));
                let amount = named.map(|it| format!("adds {it}")).unwrap_or(signed);
                format!("{amount} to {}", rolls(bonus.to, when))
            }
            Modifier::SpellDc(bonus) => format!("{bonus:+} to its spell save DC"),
            Modifier::Advantage(on) => format!("advantage on {}", rolls(*on, when)),
            Modifier::Disadvantage(on) => format!("disadvantage on {}", rolls(*on, when)),
            Modifier::Fail(on) => format!("fails {}", rolls(*on, when)),
            Modifier::MinRoll(least) => format!("a d20 below {least} counts as {least}"),
            Modifier::SetD20(face) => {
                format!("its d20 is not rolled, and shows {}", self.amount(face))
            }
            Modifier::CritOn(roll) => format!("a critical hit on a natural {roll} or more"),
            Modifier::CritDice(count) => {
                let count = self.parts_of(count);
                let dice = if count.base == "1" { "extra weapon die" } else { "extra weapon dice" };
                format!("{} on a critical hit", count.with_unit(dice))
            }
            Modifier::Damage(amount) => format!("{} damage on a hit", self.signed(amount)),
            Modifier::DamageTaken(amount) => {
                format!("takes {} damage when hit", self.signed(amount))
            }
            Modifier::SpellDamage(amount) => {
                format!("{} to one damage roll of its spells", self.signed(amount))
            }
            Modifier::RerollDamage(most) => {
                format!("rerolls weapon damage dice of {most} or less once")
            }
            Modifier::Wield(wield) => self.wield(wield),
            Modifier::AttackIs(tags) => {
                format!("its attacks are {}", all(tags.iter().map(Word::label)))
            }
            Modifier::Swings(count) => {
                format!("makes {} with the Attack action", self.parts_of(count).of("attack"))
            }
            Modifier::Healing(amount) => {
                format!("its healing spells heal {} more", self.amount(amount))
            }
            Modifier::Resist(types) => format!("resistance to {} damage", damage_types(*types)),
            Modifier::Immune(types) => format!("immune to {} damage", damage_types(*types)),
            Modifier::Vulnerable(types) => format!("vulnerable to {} damage", damage_types(*types)),
            Modifier::ImmuneTo(conditions) => format!("immune to being {}", all(*conditions)),
            Modifier::Blocks(spells) if spells.is_empty() => "untouched by spells".to_owned(),
            Modifier::Blocks(spells) => {
                format!("untouched by {}", all(self.names(Kind::Spell, spells)))
            }
            Modifier::Suspends(conditions) => {
                format!("cannot become {}, and is free of that for the time", either(*conditions))
            }
            Modifier::ProofAgainst(names) => {
                format!("cannot be {}", either(names.iter().map(words)))
            }
            Modifier::OnlyActions(ids) if ids.is_empty() => "can take no other action".to_owned(),
            Modifier::OnlyActions(ids) => {
                format!("can spend its action only on {}", either(ids.iter().map(title)))
            }
            Modifier::Apart(place) => place.label().to_owned(),
            Modifier::Size(sizes) => {
                let way = if *sizes < 0 { "smaller" } else { "larger" };
                format!("is {} {way}", counted(sizes.unsigned_abs(), "size"))
            }
            Modifier::Casting(change) => self.spell_change(change),
            Modifier::SpeedPercent(percent) => format!("has {} speed", share_of(*percent)),
            Modifier::MaxHpPercent(percent) => {
                format!("has {} its hit point maximum", share_of(*percent))
            }
            Modifier::Critical(on) => all(on.iter().map(|roll| match roll {
                Roll::Attacked => "any hit on it is critical",
                _ => "its hits are critical",
            })),
            Modifier::RerollD20(1) => "rerolls a natural 1 on a d20".to_owned(),
            Modifier::RerollD20(most) => format!("rerolls a d20 of {most} or less once"),
            Modifier::HalfDamage(ways) => {
                by_way(*ways, "deals half damage on a hit", "takes half damage from a hit")
            }
            Modifier::BestHealing(ways) => by_way(
                *ways,
                "heals for the most that its dice allow",
                "is healed for the most that the dice allow",
            ),
            Modifier::SaveDamage(shares) => save_damage(*shares, when),
            Modifier::Ignores(hindrances) => {
                format!("ignores {}", all(hindrances.iter().map(Word::label)))
            }
            Modifier::MinDie(face) => format!("a damage die below {face} counts as {face}"),
            Modifier::BestDamage(true) => {
                "rolls a weapon's damage dice twice, and keeps the better".to_owned()
            }
            Modifier::BestDamage(false) => String::new(),
            Modifier::MissDamage(share) => format!("a miss deals {}", share.label()),
            Modifier::NoAdvantage(on) => format!("no advantage on {}", rolls(*on, when)),
            Modifier::FewerDice(fewer) => {
                let dice = if fewer.count == 1 { "die" } else { "dice" };
                format!("gives up {} {dice} of {}", fewer.count, title(&fewer.of))
            }
            Modifier::MinTotal(score) => {
                format!("a save or check totals at least its {} score", score.short())
            }
            Modifier::Succeed(on) => format!("succeeds on {}", rolls(*on, when)),
            Modifier::RisesOn(face) => format!("a death save of {face} or more counts as a 20"),
            Modifier::Cannot(activities) => {
                format!("cannot {}", either(activities.iter().map(Word::label)))
            }
            Modifier::AllDamage(amount) => {
                format!("{} to each of its damage rolls", self.signed(amount))
            }
            Modifier::Rule(rules) => all(rules.iter().map(Word::label)),
            _ => UNKNOWN.to_owned(),
        }
    }

    /// `light armor, simple weapons and Stealth`.
    pub fn training(self, training: &Training) -> String {
        let others = [
            around("", all(training.saves.iter().map(Ability::short)), " saves"),
            around("", all(training.armor - ArmorKind::Shield), " armor"),
            given(training.armor.contains(ArmorKind::Shield), "shields"),
            around("", all(training.categories), " weapons"),
            around("martial weapons that are ", either(training.martial_with), ""),
        ];
        let skills = training.skills.iter().map(|skill| skill.label().to_owned());
        let weapons = self.names(Kind::Item, &training.weapons);
        join(
            others
                .into_iter()
                .chain(weapons)
                .chain(self.names(Kind::Item, &training.tools))
                .chain(skills),
            ", ",
        )
    }

    fn spell_change(self, change: &SpellChange) -> String {
        let price =
            maybe(change.paid_from.as_ref(), |pool| format!(", for its level in {}", title(pool)));
        let changes = [
            maybe(change.time, |time| format!("takes a {time} in place of an action")),
            given(
                change.targets > 1,
                format!("has {} targets in place of one{price}", change.targets),
            ),
            given(
                change.duration_times > 1,
                format!("lasts {} times as long, up to a day", change.duration_times),
            ),
            given(change.unseen, "is cast unnoticed"),
            given(change.most_damage, "deals the most damage that its dice allow"),
            around("rerolls low damage dice, up to ", self.amount(&change.rerolls), ""),
        ];
        format!("its spell {}", all(changes))
    }

    fn wield(self, wield: &Wield) -> String {
        let ability = wield.ability.or(self.ability);
        let ability = ability.map_or("its spellcasting ability", Ability::short);
        let die = around("a damage die of ", self.amount(&wield.die), "");
        let verb = if wield.forced { "uses" } else { "can use" };
        let has_ability = !wield.keeps_ability
            && (wield.ability.or(self.ability).is_some() || wield.kind.is_none() || wield.forced);
        let uses = around(&format!("{verb} "), all([given(has_ability, ability), die]), "");
        let deals = maybe(wield.kind, |kind| format!("its weapon deals {kind} damage"));
        all([uses, deals]) + &given(wield.magical, " (magical)")
    }
}

/// `half`, `double` or `75% of`.
fn share_of(percent: u16) -> String {
    match percent {
        50 => "half".to_owned(),
        200 => "double".to_owned(),
        _ => format!("{percent}% of"),
    }
}

fn by_way(ways: Set<Way>, given: &str, taken: &str) -> String {
    all(ways.iter().map(|way| if way == Way::Given { given } else { taken }))
}

fn save_damage(shares: SaveDamage, when: &mut When) -> String {
    let outcomes = [(shares.success, "success"), (shares.fail, "failure")].into_iter();
    let outcomes =
        all(outcomes.filter_map(|(share, on)| Some(format!("{} on a {on}", share?.label()))));
    match shares.way {
        Way::Given => format!("deals {outcomes} when it forces {}", rolls(Roll::Save.into(), when)),
        _ => format!("takes {outcomes} of {} for half", rolls(Roll::Save.into(), when)),
    }
}

fn link(modifier: &Modifier) -> GuardWords {
    let on = match modifier {
        Modifier::Advantage(on) | Modifier::Disadvantage(on) | Modifier::Fail(on) => *on,
        Modifier::Critical(on) | Modifier::NoAdvantage(on) | Modifier::Succeed(on) => *on,
        Modifier::Bonus(bonus) => bonus.to,
        _ => Set::empty(),
    };
    let (word, other) = match modifier {
        Modifier::Resist(_) | Modifier::Immune(_) | Modifier::Vulnerable(_) => {
            ("from", "the attacker")
        }
        Modifier::DamageTaken(_) => ("by", "the attacker"),
        Modifier::Ac(_) => ("against", "the attacker"),
        Modifier::Cannot(_) => ("such as", "the other creature"),
        Modifier::Blocks(_) => ("such as", "the caster"),
        Modifier::ImmuneTo(_) | Modifier::Suspends(_) | Modifier::ProofAgainst(_) => {
            ("by", "the other creature")
        }
        _ if on == Roll::Save => ("against", "the other creature"),
        _ if on == Roll::Attacked => ("with", "the attacker"),
        _ if on == Roll::Check => ("for", "the other creature"),
        _ => ("with", "the target"),
    };
    GuardWords { word, plural: true, other }
}

/// The rolls that a modifier applies to, narrowed by the clauses that fit in front of them.
fn rolls(rolls: Set<Roll>, when: &mut When) -> String {
    let (mut before, mut noun) = (Vec::new(), None);
    let attacks = rolls.is_subset(Roll::Attack | Roll::Attacked);
    when.0.retain_mut(|clause| match clause {
        Clause::Ability(abilities) => {
            before.push(all(abilities.iter().map(Ability::short)));
            false
        }
        Clause::Skill(skills) if rolls == Roll::Check => {
            before.push(all(skills.iter().map(Word::label)));
            false
        }
        Clause::Is(tags) => {
            let exact = [
                (Tag::Initiative, "initiative"),
                (Tag::DeathSave, "death saves"),
                (Tag::Concentration, "concentration saves"),
            ];
            noun = exact.into_iter().find(|(tag, _)| rolls.len() == 1 && tags.remove(*tag));
            let adjectives = ADJECTIVES.into_iter().filter(|tag| attacks && tags.remove(*tag));
            before.extend(adjectives.map(|tag| tag.key().to_owned()));
            !tags.is_empty()
        }
        _ => true,
    });
    let each = rolls.iter().map(|roll| match (noun, roll) {
        (Some((_, noun)), _) => noun,
        (_, Roll::Save) => "saves",
        (_, Roll::Check) if !before.is_empty() => "checks",
        _ => roll.label(),
    });
    let each = all(each);
    join([join(before, " "), each], " ")
}

/// `fire and cold`, `all`, or `all but psychic`.
pub(super) fn damage_types(types: Set<DamageType>) -> String {
    match types.complement() {
        rest if rest.len() <= 2 => format!("all{}", around(" but ", all(rest), "")),
        _ => all(types),
    }
}

fn score(change: &ScoreChange) -> String {
    let limit = maybe(change.up_to, |most| format!(" (up to {most})"));
    let parts = [
        given(change.add != 0, format!("{:+}{limit}", change.add)),
        given(change.at_least > 0, format!("at least {}", change.at_least)),
    ];
    format!("{} {}", change.ability.label(), all(parts))
}
