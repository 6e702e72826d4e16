//! Effects in words: traits, features, and the chips that steps apply.

use rollwright_rules::content::{
    Action, Assumption, Choice, ChoiceKind, Cost, Effect, EffectRef, Escape, Innate, Kind,
    OnWeapon, Pool, Recovery, Targets, Tick,
};
use rollwright_rules::words::{Condition, Span, Word};

use super::guards::GuardWords;
use super::phrase::{
    all, around, clause, counted, either, given, join, maybe, or, ordinal, sentence, sentences,
    title, words,
};
use super::rolls::checks;
use super::wording::Wording;

impl Wording<'_> {
    /// Everything about an effect, one sentence or action to a line.
    pub fn effect(self, effect: &Effect) -> Vec<String> {
        let conditions = effect.conditions.iter().map(|condition| {
            format!("{}: {}", condition.label(), clause(&self.condition_rules(*condition)))
        });
        let parts = [effect.summary.clone()].into_iter().chain(conditions);
        let parts =
            parts.chain(self.workings(effect)).chain([around("lasts ", self.time(effect, ""), "")]);
        parts.chain(self.endings(effect)).map(sentence).filter(|line| !line.is_empty()).collect()
    }

    /// What a standard condition does: its summary, or its workings if it has none.
    pub fn condition_rules(self, condition: Condition) -> String {
        let rules = self.shelves.rules_of(condition);
        let brought = around("is also ", conditions_of(rules), "");
        or(rules.summary.clone(), &run_on([brought].into_iter().chain(self.workings(rules))))
    }

    /// What each level of a ladder adds, under its name.
    pub fn levels(self, ladder: &Effect) -> Vec<(String, String)> {
        let listed = (1..).zip(&ladder.levels).map(|(level, effect): (u8, _)| {
            let brought = around("is ", conditions_of(effect), "");
            let does = run_on([brought].into_iter().chain(self.workings(effect)));
            (level, or(does, &effect.summary))
        });
        let levels = listed.chain(ladder.fatal_level.map(|level| (level, "death".to_owned())));
        levels.map(|(level, does)| (format!("Level {level}"), sentence(does))).collect()
    }

    /// Whether a chip is called by a name or a condition, and not only by what it does.
    pub fn is_named(self, chip: &EffectRef) -> bool {
        match chip {
            EffectRef::Named(_) => true,
            EffectRef::Inline(effect) => !(effect.name.is_empty() && effect.conditions.is_empty()),
        }
    }

    /// A chip as a step applies it: `Poisoned for 1 minute (repeats the save …)`.
    pub fn chip(mut self, chip: &EffectRef) -> String {
        self.in_chip |= !self.is_on_itself();
        match chip {
            EffectRef::Inline(effect) if self.is_named(chip) => self.named_chip(effect),
            EffectRef::Inline(effect) => self.nameless_chip(effect),
            EffectRef::Named(id) => match self.shelves.condition(id) {
                Some(effect) if self.expands || effect.name.is_empty() => {
                    Self { expands: false, ..self }.named_chip(effect)
                }
                _ => self.state("gains", self.name(Kind::Condition, id)),
            },
        }
    }

    fn named_chip(self, effect: &Effect) -> String {
        let conditions = conditions_of(effect);
        let name = given(effect.name != conditions, &effect.name);
        let details = [given(!name.is_empty(), &conditions), clause(&effect.summary)];
        let details = details.into_iter().chain(self.workings(effect)).chain(self.endings(effect));
        let head =
            if name.is_empty() { self.state("is", conditions) } else { self.state("gains", name) };
        join([head, self.time(effect, "for "), around("(", run_on(details), ")")], " ")
    }

    fn nameless_chip(self, effect: &Effect) -> String {
        let time = self.time(effect, "for ");
        let whom = given(self.names_target && self.target != "it", format!("on {}", self.target));
        let endings = join(self.endings(effect), "; ");
        let details = [clause(&effect.summary)].into_iter().chain(self.workings(effect));
        let details: Vec<_> = details.filter(|it| !it.is_empty()).collect();
        match &details[..] {
            [] if time.is_empty() && endings.is_empty() => String::new(),
            [] => join([around("lasts ", self.time(effect, ""), ""), endings], "; "),
            [only] if whom.is_empty() && effect.modifiers.len() == 1 => {
                join([only, &time, &around("(", endings, ")")], " ")
            }
            _ => {
                let details = run_on(details.into_iter().chain([endings]));
                match join([whom, time], " ") {
                    lead if self.nested && details.contains(". ") => {
                        format!("{} ({details})", join(["an effect", &lead], " "))
                    }
                    lead => join([lead, details], ": "),
                }
            }
        }
    }

    fn state(self, verb: &str, name: String) -> String {
        if self.names_target { self.does(verb, name) } else { name }
    }

    /// Modifiers, triggers and grants.
    fn workings(self, effect: &Effect) -> Vec<String> {
        let wording = Self {
            spell_level: self.spell_level,
            expands: self.expands,
            adjusted: self.adjusted,
            in_chip: self.in_chip,
            ability: effect.ability.or(self.ability),
            ..Self::new(self.shelves)
        };
        let modifiers = effect.modifiers.iter().map(|modifier| wording.modifier(modifier));
        let limits = [
            maybe(effect.or_ability.zip(effect.ability), |(other, usual)| {
                format!("uses {} in place of {} if it is higher", other.short(), usual.short())
            }),
            maybe(effect.class.as_ref(), |class| format!("grows with {} levels", words(class))),
            given(effect.rolls.has_dice(), format!("its count is a roll of {}", effect.rolls)),
            given(effect.once_per_turn, "the extra damage counts once per turn"),
            around("on a hit: ", wording.inside().steps(&effect.hit), ""),
            around("on a miss: ", wording.inside().steps(&effect.miss), ""),
            around(
                "can use ",
                either(wording.names(Kind::Feature, &effect.masteries)),
                " in place of a weapon's mastery",
            ),
        ];
        let actions = effect.triggers.iter().chain(&effect.actions);
        let spells = all(wording.names(Kind::Spell, &effect.spells));
        let innate = effect.innate.iter().map(|it| {
            join(
                [
                    it.name.to_string(),
                    format!("casts {} {}", wording.innate_spell(it), wording.innate_uses(it)),
                ],
                ": ",
            )
        });
        let weapon = maybe(effect.weapon.as_deref(), |it| wording.on_weapon(it));
        ([weapon].into_iter().chain(modifiers).chain(limits))
            .chain(effect.pools.iter().map(|pool| wording.pool(pool)))
            .chain(actions.map(|action| wording.granted(action, effect)))
            .chain([around("always has ", spells, " prepared")])
            .chain([around(
                "always has ",
                all(wording.names(Kind::Item, &effect.weapons)),
                " at hand",
            )])
            .chain(effect.ticks.iter().map(tick))
            .chain(innate)
            .chain(effect.choices.iter().map(|choice| wording.choice(choice)))
            .collect()
    }

    /// `is on one nonmagical melee weapon`.
    fn on_weapon(self, wanted: &OnWeapon) -> String {
        let kinds = [given(wanted.nonmagical, "nonmagical"), given(wanted.melee, "melee")];
        let base = or(either(self.names(Kind::Item, &wanted.base)), "weapon");
        let held = given(wanted.in_hand, "until it is put away");
        format!("is on one {}", join([join(kinds, " "), either(wanted.damage), base, held], " "))
    }

    fn granted(self, action: &Action, effect: &Effect) -> String {
        let name = given(action.name != effect.name, &action.name);
        let usage =
            join([given(action.cost() == Cost::Action, "action"), self.usage(action, false)], ", ");
        if action.on.is_empty() && action.due.is_none() {
            let head = if name.is_empty() { usage } else { name + &around(" (", usage, ")") };
            join([head, clause(&self.action(action))], ": ")
        } else {
            join([name, clause(&self.action_with(action, &usage))], ": ")
        }
    }

    fn pool(self, pool: &Pool) -> String {
        if pool.regains.is_empty() {
            return format!("{}: {}", pool.name, self.uses(&pool.uses, pool.recovers));
        }
        let [most, regains] = [&pool.uses, &pool.regains].map(|it| self.amount(it));
        format!("{}: {most} charges, of which a {} brings back {regains}", pool.name, pool.recovers)
    }

    /// An innate spell with the level that it is cast at.
    pub fn innate_spell(self, innate: &Innate) -> String {
        let level = given(innate.level > 0, format!(" ({} level)", ordinal(innate.level)));
        let limits = [
            maybe(innate.time.filter(|_| innate.name.is_empty()), |time| time.to_string()),
            given(innate.targets == Some(Targets::Own), "self only"),
            self.target_count(innate.targets.as_ref()),
            self.affects(innate.affects.as_deref()),
            around("", either(self.names(Kind::Creature, &innate.creatures)), " only"),
        ];
        self.name(Kind::Spell, &innate.spell) + &level + &around(" (", join(limits, ", "), ")")
    }

    /// `at will`, `3 per long rest` or `for 2 Charges`.
    pub fn innate_uses(self, innate: &Innate) -> String {
        let uses = match (&innate.pool, innate.uses, innate.recovers) {
            (Some(pool), ..) => {
                format!("for {} {}", or(self.amount(&innate.amount), "1"), title(pool))
            }
            (None, 0, _) => "at will".to_owned(),
            (None, 1, Recovery::LongRest | Recovery::ShortRest) => {
                format!("once per {}", innate.recovers)
            }
            (None, uses, recovers) => self.uses(&i32::from(uses).into(), recovers),
        };
        let higher = format!("or one more for each level up to {}", ordinal(innate.up_to));
        let dc = maybe(innate.dc, |dc| format!("at DC {}", self.dc(dc)));
        join(
            [uses, given(innate.up_to > 0, higher), given(innate.slot, "with a spell slot"), dc],
            ", ",
        )
    }

    pub fn choice(self, choice: &Choice) -> String {
        let spells = self.names(Kind::Spell, &choice.spells);
        if choice.count.is_empty() {
            let lead = if choice.pick == ChoiceKind::Cantrips {
                "the cantrips of the "
            } else {
                "the spells of the "
            };
            let lists = around(lead, all(choice.lists.iter().map(words)), "");
            return around("adds ", all(spells.into_iter().chain([lists])), " to its spell list");
        }
        let count = self.parts_of(&choice.count);
        let what = match choice.pick {
            ChoiceKind::Skills => count.of("skill"),
            ChoiceKind::Expertise => format!("{} for expertise", count.of("skill")),
            ChoiceKind::Scores => count.of("ability score point"),
            ChoiceKind::Cantrips => count.of("cantrip"),
            ChoiceKind::Spells if choice.level > 0 => {
                count.of(&format!("{}-level spell", ordinal(choice.level)))
            }
            ChoiceKind::Spells => count.of("spell"),
            ChoiceKind::Masteries => format!(
                "{} to master",
                count.of(if choice.melee { "melee weapon" } else { "weapon" })
            ),
            _ => count.of("option"),
        };
        let skills = choice.skills.iter().map(|skill| skill.label().to_owned());
        let groups =
            choice.groups.iter().map(|group| format!("any {}", group.label().to_lowercase()));
        let lists = choice.lists.iter().map(|list| format!("the {} list", words(list)));
        let scores = choice.abilities.iter().map(|ability| ability.short().to_owned());
        let options = skills.chain(self.names(Kind::Feature, &choice.features)).chain(spells);
        let options = options.chain(groups).chain(lists).chain(scores);
        let most = maybe(choice.up_to, |most| format!(", up to {most}"));
        let free = given(
            choice.free > 0,
            format!(", cast with no slot {} per long rest", counted(choice.free, "time")),
        );
        let any_list = given(choice.any_list, " from any class's list");
        format!("picks {what}{any_list}{}{most}{free}", around(" from ", all(options), ""))
    }

    /// How long a chip lasts, if it says. `lead` goes before a counted time.
    fn time(self, effect: &Effect, lead: &str) -> String {
        let lasts = maybe(effect.lasts, |span| match span {
            Span::Timed(..) => format!("{lead}{span}"),
            Span::Instant => "for an instant".to_owned(),
            _ => span.to_string(),
        });
        let until = maybe(effect.until, |edge| format!("until {}", edge.label()));
        either([lasts, until.replace("its source", self.source())])
    }

    /// The other ways in which a chip ends.
    fn endings(self, effect: &Effect) -> [String; 11] {
        let source = GuardWords { word: "with", plural: false, other: self.source() };
        let repeats = match effect.ability.zip(effect.dc.map(|dc| self.dc(dc))) {
            Some((ability, dc)) => format!("repeats a DC {dc} {} save ", ability.short()),
            None => "repeats the save ".to_owned(),
        };
        [
            around(&repeats, self.moments(effect.repeat_save), ""),
            around("ends ", self.moments(effect.ends_on), ""),
            maybe(effect.escape.as_deref(), |it| escape(self, it)),
            given(effect.once, "ends after one roll"),
            given(effect.held && !effect.aura, format!("ends if {} cannot act", self.source())),
            around("holds only ", self.guard(&effect.so_long_as, source), "").replacen(
                "only if",
                "only while",
                1,
            ),
            given(
                effect.aura,
                format!(
                    "works only while {} {}",
                    self.source(),
                    if effect.held { "can act" } else { "is conscious" }
                ),
            ),
            match (effect.room, effect.moves) {
                (0, moves) => given(moves, "ends when it is moved to another"),
                (room, true) => format!("on at most {room} at once, and the oldest ends"),
                (room, false) => format!("on at most {room} at once"),
            },
            around(
                "starts with ",
                all(effect.tallies.iter().map(|(name, count)| format!("{count} {}", words(name)))),
                "",
            ),
            maybe(effect.while_equipped.as_ref(), |item| {
                format!("ends if the {} is put away", self.name(Kind::Item, item))
            }),
            given(effect.stacks, "stacks"),
        ]
    }
}

/// Details with semicolons between them, or as sentences if one has parts of its own.
fn run_on(details: impl Iterator<Item = String>) -> String {
    let details: Vec<_> = details.collect();
    if details.iter().any(|detail| detail.contains(". ")) {
        clause(&sentences(details))
    } else {
        join(details, "; ")
    }
}

/// The conditions that an effect brings: `Prone and Restrained`.
fn conditions_of(effect: &Effect) -> String {
    all(effect.conditions.iter().map(|condition| condition.label()))
}

fn tick(tick: &Tick) -> String {
    let assumed = given(tick.assume != Assumption::Never, tick.assume.label().to_lowercase());
    let parts = [tick.label.clone(), around("a forecast ticks it ", assumed, "")];
    format!("the box \"{}\"{}", tick.name, around(": ", join(parts, "; "), ""))
}

fn escape(wording: Wording<'_>, escape: &Escape) -> String {
    let with = around(" with ", checks(&escape.with), "");
    let helpers = given(escape.helpers, ", by its own action or another's");
    let check = match escape.dc {
        Some(0) => "escape with no roll".to_owned(),
        _ if escape.contest => format!("escape{with} against the source's Athletics"),
        Some(dc) => format!("escape DC {}{with}", wording.dc(dc)),
        None => format!("escape{with} against the save DC"),
    };
    check + &helpers
}
