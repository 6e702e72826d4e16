//! Scoring a play against the table as it stands, and picking its targets.

use rollwright_rules::content::Rule;
use rollwright_rules::words::Side;
use rollwright_rules::{Combatant, CombatantId, preview};
use smallvec::SmallVec;

use super::Arena;
use crate::playbook::{Aim, HORIZON, Phase, Play, Playbook, Worth, is_away, is_lulled};
use crate::tactics::Tactics;

pub(super) type Targets = SmallVec<[CombatantId; 4]>;

/// A play with its targets, and the hit points that it is expected to gain.
pub(super) struct Choice<'a> {
    pub(super) play: &'a Play,
    pub(super) gain: f32,
    pub(super) targets: Targets,
}

/// Whose turn is being thought through.
#[derive(Clone, Copy)]
pub(super) struct Actor<'a> {
    pub(super) id: CombatantId,
    pub(super) side: Side,
    pub(super) book: &'a Playbook,
    pub(super) tactics: Tactics,
}

/// A possible target.
struct Mark {
    id: CombatantId,
    hp: i32,
    gain: f32,
    /// How much it is preferred.
    rank: f32,
}

impl<'a> Arena<'a> {
    /// The best of a phase's plays that `fits` admits, if any gains more than it spends.
    #[inline]
    pub(super) fn best(
        &mut self,
        actor: Actor<'a>,
        phase: Phase,
        fits: impl Fn(&Play) -> bool,
    ) -> Option<Choice<'a>> {
        let (mut best, mut to_beat) = (None, 0.0);
        for play in actor.book.menu(phase) {
            if play.ceiling <= to_beat {
                break;
            }
            let price = self.price(actor, play);
            if play.ceiling - price > to_beat && fits(play) && self.can_make(actor, play) {
                let choice = self.aim(actor, play);
                if choice.gain - price > to_beat {
                    to_beat = choice.gain - price;
                    best = Some(Choice { gain: to_beat, ..choice });
                }
            }
        }
        best
    }

    /// What a play has to gain to be worth what it spends.
    pub(super) fn price(&self, actor: Actor<'_>, play: &Play) -> f32 {
        let danger = (actor.side == Side::Party).then_some(self.playbooks.danger);
        if play.price > 0.0 { play.price * actor.tactics.thrift(danger) } else { 0.0 }
    }

    /// Nobody gives up a spell that is still at work in order to concentrate on another.
    pub(super) fn can_make(&self, actor: Actor<'_>, play: &Play) -> bool {
        self.table.combatant(actor.id).is_some_and(|user| {
            let is_busy = || user.concentration.is_some() && !self.table.concentrates_in_vain(user);
            play.is_affordable(user)
                && !(play.spell.is_some() && user.follows(Rule::NoSpells))
                && !(play.concentration && is_busy())
        })
    }

    /// Any standing foe. A few blind draws mostly find one, and are quicker than a count.
    #[inline]
    pub(super) fn any_foe(&mut self, side: Side) -> Option<CombatantId> {
        let (all, is_foe) =
            (self.table.combatants(), |it: &&Combatant| (it.side != side) & it.life.is_up());
        let drawn = (0..12).filter_map(|_| all.get(self.host.below(all.len()))).find(is_foe);
        let foes = || all.iter().filter(is_foe);
        drawn.or_else(|| foes().nth(self.host.below(foes().count()))).map(|it| it.id)
    }

    /// Picks the targets of one play.
    pub(super) fn aim(&mut self, actor: Actor<'a>, play: &'a Play) -> Choice<'a> {
        let (books, table) = (self.playbooks, &self.table);
        let everyone =
            || table.combatants().iter().enumerate().map(|(at, it)| (it, books.kind(at, it)));
        let any_foe = |is: fn(&Combatant, &Playbook) -> bool| {
            everyone().any(|(it, kind)| {
                it.side != actor.side && it.life.is_up() && is(it, &books.books[kind])
            })
        };
        let is_ruthless = actor.tactics == Tactics::Ruthless;
        let front_only = play.melee
            && match play.aim {
                Aim::Foes if play.phase != Phase::Closing && is_ruthless => false,
                Aim::Foes => any_foe(|it, book| book.in_front && !is_lulled(it) && !is_away(it)),
                Aim::Allies | Aim::Own => actor.book.in_front,
            };
        let finishes = is_ruthless && any_foe(|_, book| book.heals);
        // What has already given its user a weapon or a zone gives no second one.
        let is_spent =
            play.aim == Aim::Foes && table.combatant(actor.id).is_some_and(|it| bears(it, play));
        let mut pace = None;

        let mut marks: SmallVec<[Mark; 8]> = SmallVec::new();
        for (it, kind) in everyone() {
            let is_mark = match play.aim {
                Aim::Own => it.id == actor.id,
                Aim::Allies => it.side == actor.side && !it.life.is_dead(),
                Aim::Foes => {
                    it.side != actor.side && (it.life.is_up() || (finishes && it.life.is_dying()))
                }
            };
            let (theirs, worth) = (&books.books[kind], &play.worth[kind]);
            if !is_mark
                || is_away(it)
                || (front_only && !theirs.in_front)
                || play.hp_limit.is_some_and(|most| it.hp() > most)
            {
                continue;
            }
            let mut later = 0.0;
            if worth.lasting > 0.0 && !is_spent && it.can_act() && !bears(it, play) {
                let pace =
                    pace.get_or_insert_with(|| Pace::of(actor.side, everyone(), &books.books));
                later = worth.lasting * worth.rounds.min(pace.rounds_for(it, play.aim));
            }
            let now = gain_now(play, worth, it, theirs.threat);
            if now + later <= 0.0 {
                continue;
            }
            if play.fickle {
                let command = &mut self.commands[play.number];
                play.point(command, actor.id, &[it.id]);
                let works = preview(self.library, table, command)
                    .is_ok_and(|it| it.prospects.iter().all(|it| it.spared.is_none()));
                if !works {
                    continue;
                }
            }
            let mut mark = Mark { id: it.id, hp: it.hp(), gain: now + later, rank: now + later };
            if play.aim == Aim::Foes && now > later {
                mark.rank = urgency(now, it, theirs.threat);
            }
            if play.aim == Aim::Foes && !is_ruthless {
                mark.rank *= self.host.chance();
            }
            if play.aim == Aim::Foes && is_lulled(it) {
                (mark.gain, mark.rank) = (mark.gain / 4.0, mark.rank / 100.0);
            }
            marks.push(mark);
        }
        // Banishing every foe only puts the fight off.
        let banishes = play.worth.iter().any(|worth| worth.banishes);
        let room =
            if banishes { self.foes_at_hand(actor.side).saturating_sub(1) } else { usize::MAX };
        let mut choice = pick(play, &mut marks, play.reach.min(room));
        if !choice.targets.is_empty() {
            choice.gain += play.rest + if self.is_first_round() { play.run_up } else { 0.0 };
        }
        choice
    }

    /// How many of a side's foes stand within reach.
    pub(super) fn foes_at_hand(&self, side: Side) -> usize {
        let foes = self.table.combatants().iter().filter(|it| it.side != side);
        foes.filter(|it| it.life.is_up() && !is_away(it)).count()
    }

    pub(super) fn is_first_round(&self) -> bool {
        self.table.fight().is_some_and(|fight| fight.round == 1)
    }
}

/// The best marks that a play has room for.
fn pick<'a>(play: &'a Play, marks: &mut [Mark], room: usize) -> Choice<'a> {
    match play.hp_limit {
        Some(_) if play.reach > 1 => marks.sort_by_key(|mark| mark.hp),
        _ if marks.len() > room => marks.sort_by(|a, b| b.rank.total_cmp(&a.rank)),
        _ => {}
    }
    let mut choice = Choice { play, gain: 0.0, targets: Targets::new() };
    let mut hp_left = play.hp_limit.unwrap_or(i32::MAX);
    for mark in marks.iter().take(room) {
        hp_left -= mark.hp;
        if hp_left >= 0 {
            choice.gain += mark.gain;
            choice.targets.push(mark.id);
        }
    }

    choice
}

/// How fast one side is winning.
struct Pace {
    /// Its damage in a round.
    dealt: f32,
    /// Its foes' hit points.
    left: f32,
}

impl Pace {
    fn of<'t>(
        side: Side,
        everyone: impl Iterator<Item = (&'t Combatant, usize)>,
        books: &[Playbook],
    ) -> Self {
        let mut pace = Self { dealt: 0.1, left: 0.0 };
        for (it, kind) in everyone.filter(|(it, _)| it.life.is_up()) {
            if it.side == side {
                pace.dealt += books[kind].threat;
            } else {
                pace.left += it.hp() as f32;
            }
        }
        pace
    }

    /// The rounds that an effect has before the fight ends, or before the foe that bears it falls.
    fn rounds_for(&self, target: &Combatant, aim: Aim) -> f32 {
        let share =
            if aim == Aim::Foes { self.left.min(6.0 * target.hp() as f32) } else { self.left };
        (share / self.dealt).min(HORIZON)
    }
}

fn bears(target: &Combatant, play: &Play) -> bool {
    target.chips.iter().any(|chip| chip.origin == play.name)
}

/// Damage past a target's hit points is wasted, and a kill saves a round of its threat. Waking an
/// ally wins back two rounds of its threat; other healing is for someone close to dropping.
#[inline]
fn gain_now(play: &Play, worth: &Worth, target: &Combatant, threat: f32) -> f32 {
    let hp = (target.hp() + target.temp_hp.amount) as f32;
    match (play.aim, target.life.is_up()) {
        (Aim::Foes, true) => {
            let kills = worth.damage.powi(2) / (worth.damage.powi(2) + hp.powi(2));
            worth.damage.min(hp) + worth.slays * hp + kills.max(worth.slays) * threat
        }
        (Aim::Foes, false) => worth.damage.min(threat),
        _ if worth.healing == 0.0 => 0.0,
        (_, false) => 2.0 * threat + worth.healing.min(threat) / 2.0,
        (_, true) => {
            let (hp, most) = (target.hp(), target.max_hp());
            let is_cheap = play.phase != Phase::Action && play.spell.is_none();
            let share = match () {
                () if hp > most / 2 => 0.0,
                () if hp > most / 4 && !is_cheap => 0.25,
                () => 0.75,
            };
            share * worth.healing.min((most - hp) as f32)
        }
    }
}

/// How much of a foe's threat a gain takes out of the fight.
#[inline]
fn urgency(gain: f32, target: &Combatant, threat: f32) -> f32 {
    if target.life.is_up() { gain * threat / (target.hp() as f32 + threat) } else { threat / 2.0 }
}
