//! What happens when a spell is cast or a feature is used: an attack, a save, or neither.

use rollwright_rules::content::{
    Action, AttackStep, Cost, Darts, Due, Effect, Guarded, Step, Steps, Tag, Targets,
};
use rollwright_rules::words::Name;

use super::aim::Aim;
use super::growth::each_step;
use super::price::Price;
use super::triggers;
use crate::import::pattern::{build, capture, number, pattern, word};
use crate::import::prose::amount::Damage;
use crate::import::prose::consequence::{Consequence, Subject};
use crate::import::prose::ending;
use crate::import::prose::follow_up::FollowUp;
use crate::import::prose::save_wording::SaveWording;
use crate::import::prose::sentence::{Sentence, defers, ends_clause, is_flavor, take};

#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    /// Whether it has a duration, for a zone or a repeat to last for.
    pub lasts: bool,
    /// Whether its user has a DC and an attack bonus for it.
    pub has_dc: bool,
}

struct Reader<'a> {
    name: &'a Name,
    setting: Setting,
    action: Action,
    aim: Aim,
    /// The subject of the sentence that first does something to a target.
    who: Option<String>,
    own: Consequence,
    target: Consequence,
    /// What the attack takes on later turns, if it is not made at once.
    later: Option<Cost>,
    /// The attack or the save, with all that follows from it.
    rolled: Steps,
    notes: Steps,
}

pub(super) fn read(name: &Name, sentences: &[Sentence], setting: Setting) -> Action {
    let mut reader = Reader {
        name,
        setting,
        action: Action::default(),
        aim: Aim::default(),
        who: None,
        later: None,
        own: Consequence::of(Subject::User),
        target: Consequence::default(),
        rolled: Vec::new(),
        notes: Vec::new(),
    };
    let (asides, sentences): (Vec<_>, Vec<_>) = sentences
        .iter()
        .filter(|it| !it.lower.is_empty() && !reader.aim.spares(&it.lower))
        .cloned()
        .partition(|it| Aside::of(&it.lower).is_some());
    reader.all(&sentences);
    reader.finish(&asides)
}

impl Reader<'_> {
    fn all(&mut self, sentences: &[Sentence]) {
        // After an unread "if" or "you can", the paragraph is about that. After a list's
        // opening, the whole text is.
        let (mut is_deferred, mut is_listed) = (false, false);
        for (at, sentence) in sentences.iter().enumerate() {
            let lower = sentence.lower.as_str();
            is_deferred &= is_listed || !sentence.opens;
            if !is_deferred {
                if self.who.is_none() {
                    self.aim.read(lower);
                }
                let rest = &sentences[at..];
                if self
                    .attack(rest)
                    .or_else(|| self.save(rest))
                    .or_else(|| self.next_hit(rest))
                    .is_some()
                {
                    return;
                }
                if self.darts(lower).or_else(|| self.direct(sentence, &sentences[..at])).is_some() {
                    continue;
                }
                if self.who.is_none() && self.own.is_empty() && self.is_lead(lower) {
                    continue;
                }
            }
            self.notes.push(sentence.note());
            is_deferred |= defers(lower)
                || pattern!(r"\b(?:you|<victim>) (?:can|may) ")
                    .is_match(&lower.replace("can see", ""));
            is_listed |= pattern!(r"\bfollowing\b|\bbelow\b|:$").is_match(lower);
        }
    }

    /// Whether the words say no more than what is seen, who is aimed at, and that it lasts.
    fn is_lead(&self, lower: &str) -> bool {
        let lasting = pattern!("(?:for the duration|until the spell ends)");
        is_flavor(&if self.setting.lasts { lasting.replace(lower, "") } else { lower.into() })
    }

    fn attack(&mut self, sentences: &[Sentence]) -> Option<()> {
        let (first, others) = sentences.split_first()?;
        let call = pattern!(
            r"^(.*?)(?:you (?:can )?(?:then |immediately )?)?make (?:a|one) (melee|ranged) spell attack(?: roll)?(.*?)(?:\. (on a hit, .*))?$"
        );
        let price = Price::of(&first.lower);
        let later = price.cost.filter(|_| self.setting.lasts);
        let lower = if later.is_some() { &price.rest } else { &first.lower };
        let found = call.captures(lower).filter(|it| !defers(&it[1]) && !defers(&it[3]))?;
        let mut attack = build!(AttackStep { kind: word(&found[2])?, tags: Tag::Spell.into() });
        let bonus =
            pattern!(r" \(([-+]\d+) to hit\)| with an? (?:attack bonus of )?([-+]\d+)(?: bonus)?");
        attack.bonus = capture(bonus, &found[3]).and_then(number);
        if attack.bonus.is_none() && !self.setting.has_dc {
            return None;
        }
        self.later = later;
        let aimed = bonus.replace(&found[3], "");
        let is_rays =
            pattern!(r"for each (?:ray|beam|dart|bolt|missile|shard|orb)").is_match(&aimed);
        if let Some(rays) = self.aim.rays.filter(|_| is_rays) {
            (attack.count, self.action.targets) = (rays.into(), Some(Targets::UpTo(rays.into())));
        }
        let is_plain = self.is_lead(&found[1])
            && is_flavor(&aimed)
            && (aimed.contains("for each") != attack.count.is_empty());
        self.notes.extend((!is_plain).then(|| first.note()));
        self.who = Some(if is_rays { String::new() } else { aimed.into_owned() });

        let joined = found.get(4).map(|hit| first.reading(hit.as_str()));
        let hit = pattern!(
            "^(?:on a (?:successful )?hit,|hit:|if (?:it|the attack|you) hits?,) (.*)|(.*) on a hit$"
        );
        let miss = pattern!(
            r"^on a miss, (?:the [a-z ]* for |<victim> takes )half (?:as much|the)(?: of the initial)? damage(?: only| and no damage at the end of its next turn)?$"
        );
        let mut follow_up = FollowUp::after_hit(self.name).with_dc(self.setting.has_dc);
        let (mut has_hit, mut is_over) = (false, false);
        for sentence in joined.iter().chain(others) {
            let mut rest = sentence.lower.as_str();
            if let Some(said) = capture(hit, rest).filter(|_| !has_hit && !is_over) {
                (rest, has_hit) = (said, true);
                let mut after = rest;
                let damage = take(&mut after, pattern!("^(?:<victim> takes|you deal|it deals) "))
                    .and_then(|_| Damage::take(&mut after));
                take(&mut after, pattern!("^(?:immediately|to (?:it|the target))"));
                if let Some(damage) = damage.filter(|it| !it.has_choice && ends_clause(after)) {
                    attack.damage = damage.formula();
                    let more = pattern!(r"^,? ?and (?:<victim> )?").replace(after, "");
                    let has_subject = pattern!("^(?:<whose>|you|the|until|if) ").is_match(&more)
                        || more.is_empty();
                    follow_up.sentence(&sentence.reading(&if has_subject {
                        more.into()
                    } else {
                        format!("it {more}")
                    }));
                } else {
                    follow_up.sentence(&sentence.reading(rest));
                }
            } else if miss.is_match(rest) && !attack.damage.is_empty() {
                attack.half = true;
            } else if has_hit
                && !is_over
                && !pattern!("hit or miss|hits or misses|^on a miss").is_match(rest)
            {
                follow_up.sentence(sentence);
            } else {
                is_over |= has_hit || pattern!(r"\b(?:action|reaction)\b").is_match(rest);
                self.notes.push(sentence.note());
            }
        }
        self.notes.append(&mut follow_up.notes);
        attack.hit = follow_up.finish(&mut self.action);
        self.rolled = vec![Step::Attack(Box::new(attack)).into()];
        Some(())
    }

    fn save(&mut self, sentences: &[Sentence]) -> Option<()> {
        let first = sentences.first()?;
        let who = SaveWording::find_with(&first.lower, self.setting.has_dc)?.before;
        let zone = pattern!(r"\b(?:enters|(?:starts|ends) its turn)\b").is_match(who);
        let is_asked =
            pattern!("^if (?:the target|it) (?:can|is|has) [^,]*, <victim>$").is_match(who);
        let is_own = pattern!(r"(?:^|(?:^|, |and )you|, then|, and)$").is_match(who);
        if is_own || if zone { !self.setting.lasts } else { defers(who) && !is_asked } {
            return None;
        }
        let mut follow_up = FollowUp::of_save(self.name).with_dc(self.setting.has_dc);
        let is_noted = follow_up.sentence(first);
        // What the target takes before its save is the follow-up's to read.
        let subject = pattern!(r" takes \d.*").replace(who, "");
        let is_plain = zone || is_asked || self.is_lead(&subject);
        self.notes.extend((!is_plain && !is_noted).then(|| first.note()));
        for sentence in &sentences[1..] {
            follow_up.sentence(sentence);
        }
        self.rolled = follow_up.finish(&mut self.action);
        if zone {
            self.action.due = Some(Due::OtherTurn);
            self.action.summary = first.written.clone();
        }
        self.who = Some(subject.into_owned());
        Some(())
    }

    /// "The next time you hit a creature with a weapon attack before this spell ends, ..."
    fn next_hit(&mut self, sentences: &[Sentence]) -> Option<()> {
        let trigger = triggers::next_hit(self.name, sentences, self.setting.has_dc)
            .filter(|_| self.setting.lasts)?;
        self.own.chip.triggers.push(trigger);
        Some(())
    }

    fn darts(&mut self, lower: &str) -> Option<()> {
        let mut rest = capture(
            pattern!("^(?:a|each) (?:dart|missile|bolt|shard|orb) deals (.*?)(?: to its target)?$"),
            lower,
        )?;
        let damage =
            Damage::take(&mut rest).filter(|it| rest.is_empty() && !it.has_choice)?.formula();
        let count = self.aim.rays.filter(|_| self.who.is_none())?;
        self.action.targets = Some(Targets::UpTo(count.into()));
        self.target.steps.push(Step::Darts(build!(Darts { count: count.into(), damage })).into());
        self.who = Some(String::new());
        Some(())
    }

    /// A sentence that heals, hurts or changes its user or its targets with no roll.
    fn direct(&mut self, sentence: &Sentence, above: &[Sentence]) -> Option<()> {
        let mut rest = sentence.lower.as_str();
        let mut after = rest;
        let end = ending::read(&mut after).and_then(|_| take(&mut after, pattern!("^,")));
        let end = end.map_or("", |_| &rest[..rest.len() - after.len()]);
        rest = &rest[end.len()..];
        let subject = pattern!(
            r"^(?:(?:the|an?|one|each|that|up to <count>) (?:willing |other )?(?:creatures?|targets?|ally|allies|<being>)"
            r"(?: of your choice| (?:that )?you (?:can see|touch|choose)| (?:with)?in range| within \d+ feet(?: of (?:you|it|that point))?"
            r"| in (?:the|that) (?:area|cone|line|cube|sphere)| in a \d+-foot[a-z -]*?(?:cone|line|cube|sphere|radius))*) "
        );
        // What is seen may come first: "Light gathers, and the target regains ...".
        let starts = pattern!(", (?:and )?| and ").find_iter(rest).map(|it| it.end()).take(6);
        for start in [0].into_iter().chain(starts).filter(|at| is_flavor(&rest[..*at])) {
            let mut said = &rest[start..];
            let is_own = pattern!("^(?:your? |attack rolls against you)").is_match(said);
            let who = take(&mut said, subject).map(|it| it[0].to_owned());
            // "It" may be a wall or a cloud.
            let named = format!("{} {}", above.last().map_or("", |it| &it.lower), &rest[..start]);
            let is_of_target = pattern!("^(?:it|its|they|their|attack rolls against (?:it|them)) ")
                .is_match(said)
                && pattern!(r"\b(?:creature|target|ally|allies|<being>)s?\b").is_match(&named)
                || pattern!("^(?:(?:the|each) target's|attack rolls against the) ").is_match(said);
            if !(is_own || is_of_target || who.is_some()) {
                continue;
            }
            let outcome = if is_own { &mut self.own } else { &mut self.target };
            let mut tried = outcome.clone();
            let is_whole = tried.read(&format!("{end}{said}"));
            if tried == *outcome {
                continue;
            }
            *outcome = tried;
            self.notes.extend((!is_whole).then(|| sentence.note()));
            if !is_own {
                self.who.get_or_insert(
                    who.unwrap_or_else(|| said.split(' ').next().unwrap_or_default().to_owned()),
                );
            }
            return Some(());
        }
        None
    }

    fn finish(self, asides: &[Sentence]) -> Action {
        let Self {
            mut action,
            aim,
            who,
            own,
            target,
            mut rolled,
            mut notes,
            setting,
            later: cost,
            ..
        } = self;
        let mut later = Vec::new();
        for sentence in asides {
            let is_used = match Aside::of(&sentence.lower) {
                Some(Aside::Rays) => !rolled.is_empty() || !target.is_empty(),
                Some(Aside::NoCover) => ignore_cover(&mut rolled),
                _ if rolled.is_empty() || !setting.lasts || action.due.is_some() => false,
                Some(aside) => {
                    later.push((aside, sentence));
                    true
                }
                None => false,
            };
            notes.extend((!is_used).then(|| sentence.note()));
        }
        aim.finish(who.as_deref().unwrap_or_default(), &mut action);
        let again = |(aside, sentence): (Aside, &Sentence)| {
            let mut again =
                build!(Action { summary: sentence.written.clone(), steps: rolled.clone() });
            (again.area, again.affects) = (action.area.clone(), action.affects.clone());
            match aside {
                Aside::Again(cost) => again.cost = Some(cost),
                _ => (again.due, again.targets) = (Some(Due::OtherTurn), Some(Targets::Any)),
            }
            again
        };
        let mut actions: Vec<_> = later.into_iter().map(again).collect();
        if action.due.is_some() || cost.is_some() {
            action.cost = cost;
            let area = action.area.clone();
            actions.push(std::mem::replace(&mut action, build!(Action { area })));
            actions.last_mut().into_iter().for_each(|it| it.steps = std::mem::take(&mut rolled));
        }
        let mut own = own.into_steps();
        own.extend(
            (!actions.is_empty()).then(|| Step::Apply(build!(Effect { actions }).into()).into()),
        );
        action.steps = [target.into_steps(), rolled].concat();
        if action.steps.is_empty() && !own.is_empty() {
            (action.targets, action.affects, action.steps) = (Some(Targets::Own), None, own);
        } else if !own.is_empty() {
            action.steps.push(Guarded::from(Step::ToSelf(own)));
        }
        action.steps.extend(notes);
        action
    }
}

/// A sentence about the attack or the save, wherever it stands.
#[derive(Clone, Copy)]
enum Aside {
    /// It says how rays are dealt out, which goes without saying.
    Rays,
    NoCover,
    /// The attack can be made again for this.
    Again(Cost),
    /// Whoever comes into the area saves too.
    Zone,
}

impl Aside {
    fn of(lower: &str) -> Option<Self> {
        let rays = pattern!(
            r"^(?:you can (?:direct|hurl) (?:them|the \w+s) at (?:one target(?: within range)? or (?:at )?several|the same target or at different ones)"
            r"|make a separate attack roll for each \w+|each dart (?:hits|strikes) a creature of your choice that you can see within range"
            r"|the darts all strike simultaneously, and you can direct them to hit one creature or several)$"
        );
        let cover = pattern!(
            "^the target gains no benefit from (?:half cover or three-quarters )?cover for this <save>$"
        );
        let again = pattern!(
            r"^(?:until the spell ends, |on your later turns, )?(?:as a bonus action on your (?:later )?turns?, )?you can (?:take a bonus action to )?"
            r"(?:make the attack again on each of your turns as an? (?:magic |bonus )?action|move the \w+ up to \d+ feet [a-z ]*?and repeat the attack)"
        );
        let zone =
            pattern!("^a creature (?:must )?also makes? (?:this|that|the) <save> (?:if|when) ");
        match () {
            () if rays.is_match(lower) => Some(Self::Rays),
            () if cover.is_match(lower) => Some(Self::NoCover),
            () if zone.is_match(lower) => Some(Self::Zone),
            () if !again.is_match(lower) => None,
            () => Some(Self::Again(if lower.contains("bonus action") {
                Cost::Bonus
            } else {
                Cost::Action
            })),
        }
    }
}

fn ignore_cover(steps: &mut Steps) -> bool {
    let mut found = false;
    each_step(steps, &mut |step| {
        if let Step::Save(save) = step {
            found |= save.tags.insert(Tag::IgnoresCover);
        }
    });
    found
}
