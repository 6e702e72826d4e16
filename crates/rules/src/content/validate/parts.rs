//! What effects, actions, steps and modifiers must be like, wherever they stand.

use super::Validator;
use crate::content::{
    Action, Clause, Effect, EffectRef, Group, Item, Kind, Modifier, Node, Roll, Step, Targets, Way,
    When,
};
use crate::limits;

impl Validator<'_> {
    pub(crate) fn node(&mut self, node: Node<'_>, depth: usize) {
        if depth > 2 * limits::NESTING {
            return self.require(
                false,
                "",
                &format!("is nested more than {} deep", limits::NESTING),
            );
        }
        let name = match node {
            Node::Effect(effect) if !self.path.iter().all(String::is_empty) => effect.name.as_str(),
            Node::Action(action) => action.name.as_str(),
            _ => "",
        };
        self.inside(name, |this| {
            match node {
                Node::Effect(effect) => this.effect(effect),
                Node::Action(action) => this.action(action),
                Node::Step(step) => {
                    this.when(&step.when);
                    this.step(&step.what);
                }
                Node::Modifier(modifier) => {
                    this.when(&modifier.when);
                    this.modifier(&modifier.what);
                    // A guard that read the maximum while it is being computed would never finish.
                    let loops =
                        matches!(modifier.what, Modifier::MaxHp(_)) && !modifier.when.is_empty();
                    this.require(!loops, "max-hp", "takes no `when`");
                    modifier.when.each_clause(&mut |clause| {
                        let looks_around = match clause {
                            Clause::Own(it) | Clause::Other(it) => it.ally_of_source.is_some(),
                            _ => matches!(clause, Clause::Anyone(_)),
                        };
                        this.require(
                            !looks_around,
                            "when",
                            "of a modifier takes no `anyone` or `ally-of-source`",
                        );
                    });
                }
            }
            let children = node.children();
            this.list("", children.len());
            let deeper = depth + if matches!(node, Node::Step(_)) { 2 } else { 0 };
            children.into_iter().for_each(|child| this.node(child, deeper));
        });
    }

    pub(super) fn when(&mut self, when: &When) {
        when.each_clause(&mut |clause| match clause {
            Clause::Weapon(weapons) => self.refers("when.weapon", Kind::Item, weapons),
            Clause::Within(amount) => self.untyped("when.within", amount),
            _ => {}
        });
    }

    fn effect(&mut self, effect: &Effect) {
        self.text("name", &effect.name, limits::NAME);
        self.text("summary", &effect.summary, limits::TEXT);
        self.text("description", &effect.description, limits::TEXT);
        self.when(&effect.so_long_as);
        self.list("tallies", effect.tallies.len());
        self.untyped("rolls", &effect.rolls);
        self.refers("class", Kind::Class, &effect.class);
        self.require(
            effect.triggers.iter().all(|it| !it.on.is_empty()),
            "triggers",
            "each need an `on`",
        );
        self.require(
            effect.actions.iter().all(|it| it.on.is_empty()),
            "actions",
            "with an `on` are `triggers`",
        );
        self.refers("spells", Kind::Spell, &effect.spells);
        self.refers("innate", Kind::Spell, effect.innate.iter().map(|innate| &innate.spell));
        self.refers(
            "choices",
            Kind::Feature,
            effect.choices.iter().flat_map(|choice| &choice.features),
        );
        self.within("dc", effect.dc.unwrap_or(1), 1..=100);
        self.small("escape.dc", effect.escape.as_ref().and_then(|escape| escape.dc));
        self.refers("while-equipped", Kind::Item, &effect.while_equipped);
        self.refers("weapon.base", Kind::Item, effect.weapon.iter().flat_map(|it| &it.base));
        self.text("counts-as", &effect.counts_as, limits::NAME);
        for innate in &effect.innate {
            self.small("innate.dc", innate.dc);
            self.fixed("innate.amount", &innate.amount);
            self.text("innate.name", &innate.name, limits::NAME);
            self.within("innate.up-to", innate.up_to, 0..=9);
        }
        self.refers("weapons", Kind::Item, &effect.weapons);
        self.refers("masteries", Kind::Feature, &effect.masteries);
        self.refers("choices.lists", Kind::Class, effect.choices.iter().flat_map(|it| &it.lists));
        let is_idle =
            effect.group != Group::Mastery && !(effect.hit.is_empty() && effect.miss.is_empty());
        self.require(!is_idle, "hit", "and `miss` are only for a mastery property");
        let mut items = effect.weapons.iter().filter_map(|id| self.shelves.get::<Item>(id));
        let are_weapons = items.all(|item| item.weapon.is_some());
        self.require(are_weapons, "weapons", "names an item that is no weapon");
        self.list("ticks", effect.ticks.len());
        for tick in &effect.ticks {
            self.name("ticks.name", tick.name.as_str());
            self.text("ticks.label", &tick.label, limits::NAME);
        }
        for pool in &effect.pools {
            self.name("pools.name", &pool.name);
            self.fixed("pools.uses", &pool.uses);
            self.untyped("pools.regains", &pool.regains);
        }
    }

    pub(super) fn chip(&mut self, chip: &Effect) {
        self.require(chip.weapons.is_empty(), "weapons", "cannot come from a chip");
    }

    fn action(&mut self, action: &Action) {
        self.text("name", &action.name, limits::NAME);
        self.text("summary", &action.summary, limits::TEXT);
        self.text("needs", &action.needs, limits::TEXT);
        self.fixed("uses", &action.uses);
        self.when(&action.when);
        if let Some(Targets::UpTo(count)) = &action.targets {
            self.fixed("targets", count);
        }
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::Attack(attack) => {
                self.small("attack.bonus", attack.bonus);
                self.damage("attack.damage", &attack.damage);
                self.damage("attack.two-handed", &attack.two_handed);
                self.damage("attack.thrown", &attack.thrown);
                self.fixed("attack.count", &attack.count);
            }
            Step::Save(save) => {
                self.fixed("save.dc", &save.dc);
                self.damage("save.damage", &save.damage);
            }
            Step::Check(check) => self.fixed("check.dc", &check.dc),
            Step::Damage(damage) => self.amount("damage", damage),
            Step::Darts(darts) => {
                self.fixed("darts.count", &darts.count);
                self.damage("darts.damage", &darts.damage);
            }
            Step::Heal(amount) | Step::HealToHalf(amount) => self.untyped("heal", amount),
            Step::Revive(amount) => self.untyped("revive", amount),
            Step::Survive(amount) => self.fixed("survive", amount),
            Step::TempHp(amount) => self.untyped("temp-hp", amount),
            Step::Adjust(amount) => self.untyped("adjust", amount),
            Step::Reduce(amount) => self.untyped("reduce", amount),
            Step::ExtraDamage(damage) => self.amount("extra-damage", damage),
            Step::Restore(restore) => {
                self.untyped("restore.amount", &restore.amount);
                let clashes = restore.pact && (restore.pool.is_some() || restore.creates);
                self.require(!clashes, "restore.pact", "goes with neither `pool` nor `creates`");
            }
            Step::Give(item) => self.refers("give", Kind::Item, [item]),
            Step::Destroy(item) => self.refers("destroy", Kind::Item, [item]),
            Step::HpBudget(budget) => self.untyped("hp-budget.roll", &budget.roll),
            Step::Table(table) => self.untyped("table.roll", &table.roll),
            Step::Apply(EffectRef::Named(id)) if self.shelves.condition(id).is_none() => {
                self.refers("apply", Kind::Condition, [id]);
            }
            Step::Apply(EffectRef::Named(id)) => self.note(Kind::Condition, id),
            Step::Apply(EffectRef::Inline(chip)) => self.chip(chip),
            Step::Summon(forms) | Step::Transform(forms) => {
                self.refers("creatures", Kind::Creature, &forms.creatures);
                self.fixed("eighths", &forms.eighths);
                self.untyped("count", &forms.count);
                self.fixed("times", &forms.times);
                self.fixed("hours", &forms.hours);
            }
            Step::Decoy(ac) => self.fixed("decoy", ac),
            Step::Tally(tally) => {
                self.name("tally.name", tally.name.as_str());
                self.fixed("tally.add", &tally.add);
            }
            Step::Ask(ask) => self.text("ask.question", &ask.question, limits::TEXT),
            Step::Note(note) => {
                self.require(!note.trim().is_empty(), "note", "is empty");
                self.text("note", note, limits::TEXT);
            }
            _ => {}
        }
    }

    fn modifier(&mut self, modifier: &Modifier) {
        match modifier {
            Modifier::Ac(amount) => self.fixed("ac", amount),
            Modifier::BaseAc(amount) => self.fixed("base-ac", amount),
            Modifier::Speed(amount) => self.fixed("speed", amount),
            Modifier::MaxHp(amount) => self.untyped("max-hp", amount),
            Modifier::Toughness(amount) => self.fixed("toughness", amount),
            Modifier::CritDice(amount) => self.fixed("crit-dice", amount),
            Modifier::Swings(amount) => self.fixed("swings", amount),
            Modifier::Healing(amount) => self.fixed("healing", amount),
            Modifier::SetD20(face) => self.fixed("set-d20", face),
            Modifier::MinAc(number) => self.small("min-ac", Some(*number)),
            Modifier::SpellDc(number) => self.small("spell-dc", Some(*number)),
            Modifier::Bonus(bonus) => self.untyped("bonus.amount", &bonus.amount),
            Modifier::Wield(wield) => self.untyped("wield.die", &wield.die),
            Modifier::Damage(damage)
            | Modifier::DamageTaken(damage)
            | Modifier::AllDamage(damage)
            | Modifier::SpellDamage(damage) => {
                self.amount("damage", damage);
            }
            Modifier::Casting(change) => self.fixed("casting.rerolls", &change.rerolls),
            Modifier::CritOn(face) => self.within("crit-on", *face, 2..=20),
            Modifier::MinRoll(face) => self.within("min-roll", *face, 1..=20),
            Modifier::RisesOn(face) => self.within("rises-on", *face, 2..=20),
            Modifier::SpeedPercent(percent) => self.within("speed-percent", *percent, 1..=1000),
            Modifier::MaxHpPercent(percent) => self.within("max-hp-percent", *percent, 1..=1000),
            Modifier::RerollD20(face) => self.within("reroll-d20", *face, 1..=19),
            Modifier::Critical(rolls) => {
                let fits = rolls.is_subset(Roll::Attack | Roll::Attacked);
                self.require(fits, "critical", "is for `attack` and `attacked`");
            }
            Modifier::SaveDamage(shares) => {
                let is_idle = shares.way == Way::Given && shares.fail.is_some();
                self.require(!is_idle, "save-damage.fail", "is only for damage that is taken");
            }
            Modifier::Blocks(spells) => self.refers("blocks", Kind::Spell, spells),
            _ => {}
        }
    }
}
