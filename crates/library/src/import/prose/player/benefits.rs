//! The paragraphs of a feature or of a magic item, as one effect.

use std::ops::Range;

use rollwright_rules::content::{
    Action, Clause, Cost, Effect, Formula, Guarded, Modifier, Moment, Pool, Recovery, Spell, Spend,
    Step, Steps, Targets,
};
use rollwright_rules::words::{Ability, Id, Name};

use super::grants::{self, Casts};
use super::limit::{self, Limit};
use super::paragraph::{Paragraph, paragraphs};
use super::price::{Charges, Price};
use super::using::{self, Setting};
use super::{choices, growth, noting, only_notes, standing, triggers};
use crate::import::imported::Imported;
use crate::import::pattern::{self, build, capture, count, pattern};
use crate::import::prose::sentence::{Sentence, defers, is_flavor, note};

/// What is known of an entry apart from its text.
#[derive(Default)]
pub(in crate::import) struct Source {
    pub name: Name,
    pub ability: Option<Ability>,
    pub is_item: bool,
    /// Whether it is a weapon, which its text can then call "this sword".
    pub is_weapon: bool,
    /// Whether what it gives for good is applied already.
    pub is_applied: bool,
    pub cost: Option<Cost>,
    pub uses: Option<(Formula, Recovery)>,
    /// Rules from its header that nothing plays.
    pub notes: Vec<String>,
}

/// What a limit on uses would be for.
enum Latest {
    Action(usize),
    Trigger(usize),
    Spells(Range<usize>),
}

struct Reader<'a, 'i> {
    source: &'a Source,
    imported: &'a Imported<'i>,
    effect: Effect,
    charges: Pool,
    /// The name of the benefit that is being read.
    name: Name,
    latest: Option<Latest>,
    /// The limit so far, and the sentences that gave it.
    limit: (Limit, Steps),
    /// What this benefit gives for good, each with its sentence.
    standing: Vec<(Effect, Guarded<Step>)>,
    /// This benefit's notes.
    noted: Steps,
    /// Those of the earlier ones.
    notes: Steps,
    /// Whether the paragraphs that follow are the items of a list that was not understood.
    is_listed: bool,
}

pub(in crate::import) fn read(text: &str, source: &Source, imported: &Imported<'_>) -> Effect {
    let mut reader = Reader {
        source,
        imported,
        effect: build!(Effect { ability: source.ability }),
        charges: build!(Pool { name: source.name.clone(), recovers: Recovery::Never }),
        name: source.name.clone(),
        latest: None,
        limit: Default::default(),
        standing: Vec::new(),
        noted: Vec::new(),
        notes: source.notes.iter().map(|it| note(it)).collect(),
        is_listed: false,
    };
    let mut all = paragraphs(text);
    reader.take_general(&mut all);
    for benefit in all.chunk_by(|_, next| next.title.is_empty()) {
        if reader.is_listed {
            reader.notes.extend(benefit.iter().map(|it| note(&it.written())));
            continue;
        }
        reader.name = Some(&benefit[0].title)
            .filter(|it| !it.is_empty())
            .map_or(source.name.clone(), |it| pattern::name(it));
        let sentences: Vec<_> =
            benefit.iter().flat_map(|it| it.sentences.iter().cloned()).collect();
        reader.benefit(&sentences);
    }
    reader.finish(text)
}

impl Reader<'_, '_> {
    /// Takes out what holds for the whole entry: its level, its ability and its charges.
    fn take_general(&mut self, all: &mut [Paragraph]) {
        let from = pattern!(
            r"^(?:(?:starting|beginning|also) )?(?:when you (?:choose|reach|adopt|join) [a-z ]*?)?(?:at )?(\d+)\w\w level, "
        );
        if let Some(first) = all.first_mut().and_then(|it| it.sentences.first_mut()) {
            self.effect.level = capture(from, &first.lower).and_then(count).unwrap_or(0);
            first.lower = from.replace(&first.lower, "").into_owned();
        }
        let mut pool = self.charges.clone();
        all.iter().flat_map(|it| &it.sentences).for_each(|it| {
            limit::charges(&it.lower, &mut pool);
        });
        let held = pattern!(
            r"^(?:in addition, )?while (?:you(?:'re| are)? )?(?:(?:wear|hold|carry|wield|touch|attuned to)(?:ing)? (?:or )?)+(?:it|them|th(?:is|ese|e) [a-z]+(?: [a-z]+)?), "
            r"|^while this [a-z ]+ is on your person, | while (?:you(?:'re| are)? )?(?:(?:wear|hold|carry|wield|touch|attuned to)(?:ing)? (?:or )?)+(?:it|them|th(?:is|ese|e) [a-z]+)\b"
        );
        for paragraph in all {
            paragraph.sentences.retain_mut(|sentence| {
                if self.source.is_item {
                    // Such a sentence stands by itself, whatever came before it.
                    sentence.opens |= held.is_match(&sentence.lower);
                    sentence.lower = held.replace(&sentence.lower, "").into_owned();
                }
                let ability = standing::stated_ability(&sentence.lower);
                self.effect.ability = ability.or(self.effect.ability);
                let is_charges = !pool.uses.is_empty()
                    && limit::charges(&sentence.lower, &mut pool.clone()).is_some();
                !is_charges && ability.is_none()
            });
        }
        self.charges = pool;
    }

    fn benefit(&mut self, sentences: &[Sentence]) {
        let (mut at, mut is_deferred) = (0, false);
        while let Some(sentence) = sentences.get(at) {
            let lower = sentence.lower.as_str();
            is_deferred &= self.is_listed || !sentence.opens;
            let passage = &sentences[at..at + passage_length(&sentences[at..])];
            let used = if let Some(limit) = Limit::read(lower) {
                self.limit.0.include(limit);
                self.limit.1.push(sentence.note());
                Some(1)
            } else if is_deferred {
                None
            } else {
                self.spells(&sentences[at..])
                    .or_else(|| self.trigger(passage))
                    .or_else(|| self.action(passage, None))
                    .or_else(|| self.stand(sentence))
                    .or_else(|| self.is_idle(lower, at == 0).then_some(1))
                    .or_else(|| {
                        self.action(
                            passage,
                            Some(self.source.cost.filter(|_| self.effect.actions.is_empty())?),
                        )
                    })
            };
            if used.is_none() {
                // A limit that follows is this sentence's.
                if pattern!(r"\byou can\b").is_match(lower) && !lower.contains(" again") {
                    self.apply_limit();
                }
                self.noted.push(sentence.note());
                is_deferred |= defers(lower) || lower.contains("you can ");
                self.is_listed |= opens_list(lower);
            }
            at += used.unwrap_or(1);
        }
        self.apply_limit();
        self.end_benefit();
    }

    /// Whether a sentence adds no rule.
    fn is_idle(&self, lower: &str, is_first: bool) -> bool {
        let benefits = pattern!(
            r"(?:you gain|gaining|granting you|which grants you) (?:the following|these) benefits:?$"
        );
        let moot = pattern!(
            r"^(?:it|they|the \w+) ha(?:s|ve) no effect on you if your <ability> is (?:already )?\d+ or higher(?: without (?:it|them))?$"
            r"|^this bonus is in addition to the shield's normal bonus to ac$"
            r"|^you can also cast (?:it|them|the(?:se)? spells?) using (?:any )?spell slots you have(?: of the appropriate level)?$"
        );
        let is_moot =
            moot.is_match(lower) && !(self.standing.is_empty() && self.effect.spells.is_empty());
        is_moot
            || ((is_first || benefits.is_match(lower)) && is_flavor(&benefits.replace(lower, "")))
    }

    // Each of these four gives how many sentences it took, or `None` for a sentence of another kind.

    fn stand(&mut self, sentence: &Sentence) -> Option<usize> {
        let (effect, is_whole) = standing::read(&sentence.lower)?;
        self.standing.push((effect, sentence.note()));
        self.noted.extend((!is_whole).then(|| sentence.note()));
        Some(1)
    }

    fn spells(&mut self, sentences: &[Sentence]) -> Option<usize> {
        let first = sentences.first()?;
        if let Some(known) = grants::known(&first.lower, self.imported) {
            self.effect.spells.extend(known);
            return Some(1);
        }
        let price = Price::of(&first.lower);
        let mut casts = grants::cast(&price.rest, &self.effect.spells, self.imported)?;
        let mut used = 1;
        if casts.is_table {
            used += sentences[1..].iter().position(|it| it.opens)?;
            casts.table(&sentences[used].lower, self.imported)?;
            let between = sentences[1..used]
                .iter()
                .filter(|it| !it.lower.starts_with("the table indicates how many charges"));
            self.noted.extend(
                between.chain(casts.lacks_one.then(|| &sentences[used])).map(Sentence::note),
            );
            used += 1;
        } else if casts.lacks_one {
            self.noted.push(first.note());
        }
        let is_priced =
            price.charges.is_some() || casts.spells.iter().any(|it| !it.amount.is_empty());
        if is_priced && self.charges.uses.is_empty() {
            return None;
        }
        let higher = pattern!(
            r"^(?:for 1 charge, you cast the (?:\d\w\w-level|level \d) version of the spell"
            r"|you can increase the spell(?: slot|'s) level by (?:one|1) for each additional charge you expend)$"
        );
        let more = sentences[used..].iter().take_while(|it| higher.is_match(&it.lower)).count();
        let Casts { spells, limit, dc, .. } = casts;
        self.apply_limit();
        let start = self.effect.innate.len();
        for mut innate in spells {
            let spell = self.imported.shelves().get::<Spell>(&innate.spell)?;
            let is_free = innate.amount.as_number().is_some_and(|it| it.0 == 0);
            innate.pool = (is_priced && !is_free).then(|| Id::new(&self.source.name));
            if let Some(Charges::Exactly(charges)) = price.charges {
                innate.amount = i32::from(charges).into();
            }
            if more == 2 {
                innate.level = capture(pattern!(r"the \D*(\d)"), &sentences[used].lower)
                    .and_then(count)
                    .unwrap_or(0);
                let most =
                    if let Some(Charges::UpTo(Some(most))) = price.charges { most } else { 9 };
                innate.up_to =
                    innate.level.max(spell.level).saturating_add(most.saturating_sub(1)).min(9);
            }
            (innate.dc, innate.time) = (dc, price.cost.filter(|cost| *cost != spell.time));
            innate.level = if innate.level > spell.level { innate.level } else { 0 };
            self.effect.innate.push(innate);
        }
        self.latest = Some(Latest::Spells(start..self.effect.innate.len()));
        self.limit.0.include(limit);
        Some(used + if more == 2 { 2 } else { 0 })
    }

    fn trigger(&mut self, passage: &[Sentence]) -> Option<usize> {
        let first = passage.first()?;
        if pattern!("^if you expend the (?:[a-z]+'s )?last charge").is_match(&first.lower)
            && !self.charges.uses.is_empty()
        {
            let when = Clause::Named(vec![Id::new(&self.source.name)]).into();
            let steps = passage.iter().map(Sentence::note).collect();
            self.effect.triggers.push(build!(Action { on: Moment::Empties.into(), when, steps }));
            return Some(passage.len());
        }
        let price = Price::of(&first.lower);
        let sentences = [&[first.reading(&price.rest)], &passage[1..]].concat();
        let weapon = self.source.is_weapon.then(|| Id::new(&self.source.name));
        let (mut trigger, used) = match triggers::on_hit(
            &self.name,
            &sentences,
            weapon.as_ref(),
            self.effect.ability.is_some(),
        ) {
            Some(trigger) => (trigger, passage.len()),
            None => (triggers::at_moment(&price.rest)?, 1),
        };
        if matches!(price.charges, Some(Charges::UpTo(_))) {
            return None;
        }
        // Damage that always joins a hit is a modifier, which the odds can count.
        if let [Guarded { what: Step::ExtraDamage(damage), .. }] = &trigger.steps[..]
            && !(trigger.ask
                || trigger.once_per_turn
                || price.cost.is_some()
                || price.charges.is_some())
        {
            let modifiers =
                vec![Guarded { what: Modifier::Damage(damage.clone()), when: trigger.when }];
            self.standing.push((build!(Effect { modifiers }), first.note()));
            return Some(used);
        }
        (trigger.cost, trigger.spend) = (price.cost, self.spend(&price)?);
        trigger.name = self.begin();
        self.latest = Some(Latest::Trigger(self.effect.triggers.len()));
        self.effect.triggers.push(trigger);
        Some(used)
    }

    /// `cost` is the file's, for a text that names none.
    fn action(&mut self, passage: &[Sentence], cost: Option<Cost>) -> Option<usize> {
        let first = passage.first()?;
        let price = Price::of(&first.lower);
        let cost = price.cost.or(cost).or(price.charges.map(|_| Cost::Free))?;
        let spend = self.spend(&price)?;
        // When it may be used is the player's to keep to.
        let occasion = pattern!(
            r"^(?:when|whenever|if|while|after|immediately after|at \d+\w\w level|starting)\b[^,]*, "
        );
        let said = occasion.replace(&price.rest, "");
        let is_implied =
            cost == Cost::Attack && price.rest.starts_with("when you take the attack action");
        let (growths, others): (Vec<_>, Vec<_>) =
            passage[1..].iter().cloned().partition(|it| growth::is_growth(&it.lower));
        let sentences =
            [vec![first.reading(&said.replacen("you can ", "you ", 1))], others].concat();
        let setting = Setting { lasts: false, has_dc: self.effect.ability.is_some() };
        let mut action = choices::read(&sentences, |sentences| {
            let mut action = using::read(&self.name, sentences, setting);
            growth::of_feature(&growths, &mut action.steps);
            action
        });
        let is_manual = only_notes(&action.steps);
        if (is_manual || (said != price.rest && !is_implied))
            && !action.steps.contains(&first.note())
        {
            action.steps.insert(0, first.note());
        }
        if is_manual {
            (action.targets, action.affects) = (Some(Targets::Any), None);
        }
        self.is_listed |= passage.iter().any(|it| opens_list(&it.lower));
        (action.name, action.cost, action.spend) = (self.begin(), Some(cost), spend);
        self.latest = Some(Latest::Action(self.effect.actions.len()));
        self.effect.actions.push(action);
        Some(passage.len())
    }

    /// What a price draws from the charges, or `None` if there are none to draw from.
    fn spend(&self, price: &Price) -> Option<Option<Spend>> {
        let Some(charges) = price.charges else { return Some(None) };
        let mut spend = build!(Spend { pool: Some(Id::new(&self.source.name)) });
        match charges {
            Charges::Exactly(amount) => spend.amount = (amount != 1).then_some(amount.into()),
            Charges::UpTo(most) => (spend.any, spend.at_most) = (true, most.map(u16::from)),
        }
        (!self.charges.uses.is_empty()).then_some(Some(spend))
    }

    /// Closes what came before, and gives a name that no other action has.
    fn begin(&mut self) -> Name {
        self.apply_limit();
        self.free_name(&self.name)
    }

    fn free_name(&self, name: &Name) -> Name {
        let is_free = |name: &Name| {
            !self.effect.actions.iter().chain(&self.effect.triggers).any(|it| it.name == *name)
        };
        let numbered = (2..).map(|number| Name::from(format!("{name} {number}")));
        [name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    /// Gives the limit so far to the latest action, trigger or spells. With none, the limit waits.
    fn apply_limit(&mut self) {
        let Some(latest) = self.latest.take() else { return };
        let (Limit { uses, recovers, is_each }, said) = std::mem::take(&mut self.limit);
        let Some(uses) = uses else { return self.noted.extend(said) };
        let recovers = recovers.unwrap_or_default();
        let action = match latest {
            Latest::Action(at) => &mut self.effect.actions[at],
            Latest::Trigger(at) => &mut self.effect.triggers[at],
            Latest::Spells(all) => {
                let times = uses
                    .as_number()
                    .and_then(|it| u8::try_from(it.0).ok())
                    .filter(|_| is_each || all.len() == 1);
                let name = Name::from(format!("{} Spells", self.name));
                for innate in &mut self.effect.innate[all] {
                    match times {
                        _ if innate.pool.is_some() => self.noted.extend(said.iter().cloned()),
                        Some(times) => (innate.uses, innate.recovers) = (times, recovers),
                        None => innate.pool = Some(Id::new(&name)),
                    }
                }
                return self
                    .effect
                    .pools
                    .extend(times.is_none().then(|| build!(Pool { name, uses, recovers })));
            }
        };
        (action.uses, action.recovers) = (uses, recovers);
    }

    fn end_benefit(&mut self) {
        let (Limit { uses, recovers, .. }, said) = std::mem::take(&mut self.limit);
        // What has a limit is not held for good.
        let is_limited = uses.is_some() && self.noted.is_empty();
        for (given, sentence) in std::mem::take(&mut self.standing) {
            if is_limited {
                self.noted.push(sentence);
            } else if !self.source.is_applied {
                self.effect.modifiers.extend(given.modifiers);
                self.effect.choices.extend(given.choices);
            }
        }
        let mut noted = std::mem::take(&mut self.noted);
        match uses.filter(|_| !noted.is_empty()) {
            Some(uses) => {
                let mut counter = noting(self.free_name(&self.name), noted);
                (counter.uses, counter.recovers) = (uses, recovers.unwrap_or_default());
                self.effect.actions.push(counter);
            }
            None => {
                noted.extend(said);
                self.notes.extend(noted);
            }
        }
    }

    fn finish(mut self, text: &str) -> Effect {
        let is_empty = self.effect
            == build!(Effect { ability: self.effect.ability, level: self.effect.level });
        if is_empty
            && self.notes.len() == self.source.notes.len()
            && !self.source.is_applied
            && !text.trim().is_empty()
        {
            self.notes.push(note(&text.replace('\n', " ")));
        }
        let is_spent = |it: &Action| it.spend.is_some();
        let effect = &self.effect;
        let has_use = effect.actions.iter().chain(&effect.triggers).any(is_spent)
            || effect.innate.iter().any(|it| it.pool.is_some());
        if !self.notes.is_empty() {
            let name = &self.source.name;
            let name = if self.free_name(name) == *name {
                name.clone()
            } else {
                format!("{name} Notes").into()
            };
            let mut card = noting(name, std::mem::take(&mut self.notes));
            if !has_use && !self.charges.uses.is_empty() {
                card.spend =
                    Some(build!(Spend { pool: Some(Id::new(&self.source.name)), any: true }));
            }
            self.effect.actions.push(card);
        }
        let Self { mut effect, charges, source, .. } = self;
        if let Some((uses, recovers)) = source.uses.clone() {
            limit::give_uses(&mut effect, &source.name, uses, recovers);
        }
        effect.pools.extend((!charges.uses.is_empty()).then_some(charges));
        // Nobody turns down what costs nothing.
        for trigger in &mut effect.triggers {
            let is_free =
                !trigger.is_limited() && trigger.spend.is_none() && trigger.cost.is_none();
            trigger.ask &=
                trigger.cost != Some(Cost::Reaction) && !(is_free && trigger.steps.len() == 1);
        }
        effect
    }
}

/// How many sentences belong with the first: its paragraph down to a limit, and a next one that
/// goes on with its save or its targets.
fn passage_length(sentences: &[Sentence]) -> usize {
    let goes_on = |it: &&Sentence| {
        let follows = pattern!(
            "^(?:on a (?:fail|success|hit|miss)|each creature|the target|(?:the|this) damage increases)"
        );
        Limit::read(&it.lower).is_none()
            && (!it.opens || follows.is_match(&it.lower))
            && !it.lower.contains("last charge")
    };
    1 + sentences.iter().skip(1).take_while(goes_on).count()
}

fn opens_list(lower: &str) -> bool {
    pattern!(r"following (?:benefits|effects|options)|:$").is_match(lower)
}
