//! Armor class, speed and the hit point maximum.

use super::scale::percent_of;
use super::{Breakdown, Concern, Scale, Situation};
use crate::combatant::Combatant;
use crate::content::{ADJUSTED, Hindrance, Modifier, Rule};
use crate::limits;
use crate::profile::NaturalAc;
use crate::words::{Ability, ArmorKind, Cover, Name, Slot, Word};

impl Combatant {
    /// The armor class, with its parts.
    pub fn armor_class(&self) -> Breakdown {
        self.armor_class_against(&Situation::default(), None, None, true)
    }

    /// The base is the best offer; bonuses and cover all add; a floor comes last.
    #[inline]
    pub(crate) fn armor_class_against(
        &self,
        situation: &Situation<'_>,
        attacker: Option<&Combatant>,
        cover: Option<Cover>,
        explains: bool,
    ) -> Breakdown {
        let mut ac = Breakdown::new(explains);
        let dex = self.scores().modifier(Ability::Dex);
        let worn =
            self.profile().body_armor.as_ref().and_then(|item| Some((item, item.armor.as_ref()?)));
        let (armored, cursed) = match (worn, self.profile().natural_ac) {
            (_, NaturalAc::Typed(typed)) => {
                ac.add("typed", typed);
                (worn.is_some(), false)
            }
            (Some((item, armor)), _) => {
                ac.add(&item.name, armor.base);
                match armor.weight {
                    ArmorKind::Heavy => ac.pass_over("DEX (heavy armor)", dex),
                    ArmorKind::Medium if dex > 2 => ac.add("DEX (at most +2)", 2),
                    _ => ac.add("DEX", dex),
                }
                (true, false)
            }
            (None, NaturalAc::Printed { ac: printed, armored }) => {
                ac.add("printed", printed);
                (armored, false)
            }
            (None, NaturalAc::Base(base)) => {
                ac.add("base", base);
                ac.add("DEX", dex);
                (false, base < 10)
            }
        };
        self.fold(Concern::Ac, situation, attacker, |held, modifier| {
            if let Modifier::BaseAc(formula) = modifier {
                let offer = self.scope(held.power).fixed(formula);
                // A feature's formula would otherwise lift a curse, or work under a tabard.
                let barred = held.chip.is_none()
                    && (cursed || self.inventory.in_slot(Slot::Chest).is_some());
                if armored || barred {
                    ac.pass_over(held.name, offer)
                } else {
                    ac.offer(held.name, offer)
                }
            }
        });
        let is_typed = self.profile().natural_ac == NaturalAc::Typed(ac.total);
        self.fold(Concern::Ac, situation, attacker, |held, modifier| {
            if let Modifier::Ac(formula) = modifier {
                let bonus = self.scope(held.power).fixed(formula);
                if is_typed && held.chip.is_none() && self.profile().in_typed_ac.contains(held.name)
                {
                    ac.pass_over(&format!("{} (in the typed AC)", held.name), bonus);
                } else {
                    ac.add(held.name, bonus);
                }
            }
        });
        if let Some(cover) = cover {
            ac.add(cover.label(), cover.bonus());
        }
        self.fold(Concern::Ac, situation, attacker, |held, modifier| match modifier {
            Modifier::MinAc(floor) if *floor > ac.total => ac.lift(held.name, *floor),
            Modifier::MinAc(floor) => ac.pass_over(held.name, *floor),
            _ => {}
        });
        ac
    }

    /// The walking speed in feet, with its parts.
    pub fn speed(&self) -> Breakdown {
        let mut speed = Breakdown::new(true);
        speed.add("base", self.profile().base_speed);
        if let Some(item) = &self.profile().body_armor
            && let Some(armor) =
                item.armor.as_ref().filter(|armor| self.scores()[Ability::Str] < armor.strength)
        {
            let label = format!("{} needs STR {}", item.name, armor.strength);
            if self.ignores(Hindrance::ArmorStrength, &Situation::default(), None).is_some() {
                speed.pass_over(&label, -10)
            } else {
                speed.add(&label, -10)
            }
        }
        let mut scale = Scale::default();
        self.fold(Concern::Speed, &Situation::default(), None, |held, modifier| match modifier {
            Modifier::Speed(feet) => speed.add(held.name, self.scope(held.power).fixed(feet)),
            Modifier::SpeedPercent(percent) => scale.include(*percent),
            _ => {}
        });
        if speed.total < 0 {
            speed.set("at least 0", 0);
        }
        for percent in scale.percents() {
            let reason = self.source_of(Concern::Speed, &Modifier::SpeedPercent(percent));
            speed.set(&reason, percent_of(speed.total, percent));
        }
        if let Some(reason) = self.reason_for(Rule::SpeedZero) {
            speed.set(&reason, 0);
        }
        speed
    }

    /// The name of the first effect by which a modifier holds.
    fn source_of(&self, concern: Concern, wanted: &Modifier) -> Name {
        let source = self.first_with(concern, &Situation::default(), None, |it| it == wanted);
        source.cloned().unwrap_or_default()
    }

    /// The hit point maximum.
    pub fn max_hp(&self) -> i32 {
        self.fold_max_hp(false).total
    }

    /// The hit point maximum, with its parts.
    pub fn max_hp_breakdown(&self) -> Breakdown {
        self.fold_max_hp(true)
    }

    /// Whether it has more hit points than its maximum, which is rarely worth working out.
    #[inline]
    pub(crate) fn is_over_max_hp(&self) -> bool {
        let is_moved =
            !self.derived.status.concerns.is_disjoint(Concern::MaxHp | Concern::MaxHpPercent);
        let base = self.profile().base_hp.min(limits::AMOUNT);
        self.hp() > 1 && (is_moved || self.hp() > base) && self.hp() > self.max_hp()
    }

    /// Whether it is at half its maximum or less.
    pub fn is_bloodied(&self) -> bool {
        self.hp() <= self.max_hp() / 2
    }

    /// The base with its raises and drains, before any percentage.
    #[inline]
    pub(crate) fn whole_max_hp(&self, explains: bool) -> Breakdown {
        let mut max = Breakdown::new(explains);
        let adjusted = if explains { self.profile().adjustment.hp } else { 0 };
        max.add("base", self.profile().base_hp.saturating_sub(adjusted));
        if adjusted != 0 {
            max.add(&ADJUSTED, adjusted);
        }
        if self.derived.status.concerns.contains(Concern::MaxHp) {
            self.with_raises(max)
        } else {
            max
        }
    }

    fn with_raises(&self, mut max: Breakdown) -> Breakdown {
        self.fold(Concern::MaxHp, &Situation::default(), None, |held, modifier| {
            if let Modifier::MaxHp(amount) = modifier {
                max.add(held.name, self.scope(held.power).with_body(None).fixed(amount));
            }
        });
        max
    }

    #[inline]
    fn fold_max_hp(&self, explains: bool) -> Breakdown {
        let mut max = self.whole_max_hp(explains);
        for percent in self.derived.status.max_hp_scale.percents() {
            // Finding the reason reads guards, and a guard may read the maximum.
            let reason = explains
                .then(|| self.source_of(Concern::MaxHpPercent, &Modifier::MaxHpPercent(percent)));
            max.set(&reason.unwrap_or_default(), percent_of(max.total, percent));
        }
        if !(1..=limits::AMOUNT).contains(&max.total) {
            max.set("limit", max.total.clamp(1, limits::AMOUNT));
        }
        max
    }
}
