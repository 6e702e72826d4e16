//! An attack, a spell, a feature or a consumable that is being aimed, as the page's query holds it.

use rollwright_rules::content::{Action, EffectRef, Item, OnWeapon, Step};
use rollwright_rules::words::Id;
use rollwright_rules::{
    Arms, Combatant, CombatantId, Command, KnownSpell, Move, Options, Override, Preview, Prospect,
    Refusal, SpellCost,
};

use crate::pages::control::{Form, Verb, is_die};
use crate::pages::fields::{Fields, field, is_filled};
use crate::pages::{Visit, moves};

/// The fields of the query that say what is aimed, and at whom. The others are its options.
pub(super) const SUBJECT: [&str; 5] = ["who", "turn", "do", "with", "picks"];

pub(super) enum Source<'a> {
    Attack(Move),
    Use(Move),
    Cast(&'a KnownSpell),
    Drink(&'a Item),
}

pub(super) struct Picked<'a> {
    pub(super) verb: Verb,
    pub(super) who: &'a Combatant,
    pub(super) source: Source<'a>,
    /// Whether the attack is only the first of a whole Multiattack.
    pub(super) is_multiattack: bool,
    pub(super) query: Fields,
    /// Why it would be refused as it stands.
    pub(super) refusal: Option<Refusal>,
    /// The command with every override that it needs, so that its odds can be shown.
    command: Command,
    /// How many it can target and what it can summon.
    pub(super) scope: Preview,
}

impl Source<'_> {
    /// A spell opens on the lowest slot that is left, or as a ritual if it must be one.
    fn with_defaults(&self, who: &Combatant, mut query: Fields) -> Fields {
        let Self::Cast(known) = self else { return query };
        let lowest =
            who.open_slots(known.spell.level).next().filter(|_| known.cost == SpellCost::Slot);
        if query.iter().any(|(_, value)| value == "ritual") {
            query.retain(|(name, _)| name != "level");
        } else if !known.prepared && !who.calls {
            query.push(("flag".into(), "ritual".into()));
        } else if let (Some(level), "") = (lowest, field(&query, "level")) {
            query.push(("level".into(), level.to_string()));
        }
        query
    }
}

impl<'a> Picked<'a> {
    /// `unlisted` stands in for a spell that is not on the sheet of one who calls.
    pub(super) fn read(
        visit: &'a Visit,
        who: &'a Combatant,
        unlisted: Option<&'a KnownSpell>,
        query: &Fields,
    ) -> Option<Self> {
        let named = |verb: &Verb| verb.label().eq_ignore_ascii_case(field(query, "do"));
        let (verb, id) = (Verb::ALL.into_iter().find(named)?, Id::new(field(query, "with")));
        let action = || moves::all(who).into_iter().find(|it| it.id == id);
        let is_multiattack = id.as_str() == moves::MULTIATTACK;
        let source = match verb {
            Verb::Attack if is_multiattack => {
                let mut swings = moves::multiattack_swings(who);
                let choice = field(query, "choice");
                Source::Attack(
                    swings.find(|it| choice.is_empty() || it.id.as_str() == choice)?.clone(),
                )
            }
            Verb::Attack => Source::Attack(action()?),
            Verb::Use => Source::Use(action()?),
            Verb::Cast => {
                let has_level = is_filled(query, "level");
                Source::Cast(moves::Ways::of(who, &id).taken(has_level).or(unlisted)?)
            }
            Verb::Drink => {
                Source::Drink(visit.shelves_of(who).get::<Item>(&who.inventory.stack(&id)?.item)?)
            }
        };
        let query = source.with_defaults(who, query.clone());
        let options: Fields = query
            .iter()
            .filter(|(name, value)| {
                !SUBJECT.contains(&name.as_str()) && !is_die(name) && value != "secret"
            })
            .cloned()
            .collect();
        let (id, options) = match &source {
            Source::Attack(first) if is_multiattack => {
                (&first.id, options.into_iter().filter(|(name, _)| name != "choice").collect())
            }
            _ => (&id, options),
        };
        // A bonus that is half typed is left out of the odds.
        let read = |options| visit.reading(|context| Form::new(options).options(context)).ok();
        let settled =
            options.iter().filter(|(name, _)| !["plus", "extra", "dc"].contains(&name.as_str()));
        let options = read(options.clone()).or_else(|| read(settled.cloned().collect()))?;
        let command = verb.command(who.id, id, Vec::new(), options);
        let mut picked = Self {
            verb,
            who,
            source,
            is_multiattack,
            query,
            refusal: None,
            command,
            scope: Preview::default(),
        };
        picked.look_past_refusals(visit);
        Some(picked)
    }

    fn look_past_refusals(&mut self, visit: &Visit) {
        // An action can lack its turn, its armor training and its component, and no more.
        for _ in 0..4 {
            let refusal = match visit.preview(&self.command) {
                Ok(scope) => return self.scope = scope,
                Err(refusal) => refusal,
            };
            let by = refusal.overridden_by();
            self.refusal.get_or_insert(refusal);
            if let Command::Cast { options, .. }
            | Command::Use { options, .. }
            | Command::Drink { options, .. } = &mut self.command
            {
                match by {
                    Some(Override::Free) => options.free = true,
                    Some(Override::Anyway) => options.anyway = true,
                    Some(Override::IgnoreArmor) => options.ignore_armor = true,
                    Some(Override::IgnoreComponents) => options.ignore_components = true,
                    _ => return,
                }
            }
        }
    }

    /// What it would do to one target.
    pub(super) fn on(&self, visit: &Visit, one: CombatantId) -> Result<Preview, Refusal> {
        visit.preview(&self.aimed(vec![one]))
    }

    /// The command for some targets. Of a Multiattack, it is the first attack.
    pub(super) fn aimed(&self, at: Vec<CombatantId>) -> Command {
        let mut command = self.command.clone();
        match &mut command {
            Command::Cast { targets, .. } | Command::Use { targets, .. } => *targets = at,
            Command::Drink { to, .. } => *to = at.first().copied(),
            _ => {}
        }
        command
    }

    /// The options of the whole of it, with the attack that is chosen for a Multiattack.
    pub(super) fn options(&self) -> Options {
        let mut options = self.command.clone().options_mut().cloned().unwrap_or_default();
        if self.is_multiattack {
            options.choice =
                Some(Id::new(field(&self.query, "choice"))).filter(|it| !it.is_empty());
        }
        options
    }

    /// The attacks of a Multiattack, in their order. Anything else has none.
    pub(super) fn swings(&self) -> Vec<Id> {
        let choice = self.options().choice;
        let swings = self.is_multiattack.then(|| self.who.multiattack(choice.as_ref()).ok());
        swings.flatten().unwrap_or_default()
    }

    /// The dice of one of those attacks. Its user stands in for a target.
    pub(super) fn swing(&self, visit: &Visit, id: &Id) -> Vec<Prospect> {
        let options = self.command.clone().options_mut().cloned().unwrap_or_default();
        let command = Verb::Use.command(self.who.id, id, vec![self.who.id], options);
        visit.preview(&command).unwrap_or_default().prospects
    }

    pub(super) fn name(&self) -> &str {
        match &self.source {
            _ if self.is_multiattack => "Multiattack",
            Source::Attack(it) | Source::Use(it) => &it.name,
            Source::Cast(known) => &known.name,
            Source::Drink(item) => &item.name,
        }
    }

    pub(super) fn action(&self) -> Option<&Action> {
        match &self.source {
            Source::Attack(it) | Source::Use(it) => Some(it.action()),
            Source::Drink(item) => item.consumed.as_deref(),
            Source::Cast(_) => None,
        }
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        let steps = match self.source {
            Source::Cast(known) => &known.spell.steps[..],
            _ => self.action().map_or(&[][..], |action| &action.steps),
        };
        steps.iter().map(|step| &step.what)
    }

    /// The weapons that its chip can be bound to, if it needs one.
    pub(super) fn on_weapon(&self) -> Option<&OnWeapon> {
        self.steps().find_map(|step| match step {
            Step::Apply(EffectRef::Inline(effect)) => effect.weapon.as_deref(),
            _ => None,
        })
    }

    /// Whether any of its steps fits, however deep.
    pub(super) fn has_step(&self, fits: fn(&Step) -> bool) -> bool {
        fn has(step: &Step, fits: fn(&Step) -> bool) -> bool {
            fits(step) || step.branches().flatten().any(|inner| has(&inner.what, fits))
        }
        self.steps().any(|step| has(step, fits))
    }

    /// Whether a d20 is rolled anywhere in it.
    pub(super) fn has_test(&self) -> bool {
        self.has_step(|step| {
            matches!(step, Step::Attack(_) | Step::Save(_) | Step::Check(_) | Step::Use(_))
        })
    }

    pub(super) fn has_attack(&self) -> bool {
        self.has_step(|step| matches!(step, Step::Attack(_) | Step::Use(_)))
    }

    pub(super) fn has_save(&self) -> bool {
        self.has_step(|step| matches!(step, Step::Save(_)))
    }

    pub(super) fn summons(&self) -> bool {
        !self.scope.forms.is_empty() && self.steps().any(|step| matches!(step, Step::Summon(_)))
    }

    /// How many it can target, if that is limited.
    pub(super) fn most_targets(&self) -> Option<u16> {
        if matches!(self.source, Source::Attack(_) | Source::Drink(_)) {
            Some(1)
        } else {
            self.scope.most_targets
        }
    }

    /// The weapon that it is an attack with.
    pub(super) fn arms(&self) -> Option<&Arms> {
        match &self.source {
            Source::Attack(it) => it.arms.as_ref(),
            _ => None,
        }
    }

    pub(super) fn has_flag(&self, flag: &str) -> bool {
        self.query.iter().any(|(name, value)| (name == "flag" || name == "tick") && value == flag)
    }
}
