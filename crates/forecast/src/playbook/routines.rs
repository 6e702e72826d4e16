//! Putting attacks together into an Attack action or a Multiattack.

use rollwright_rules::content::{Cost, Routine};
use rollwright_rules::words::Id;
use rollwright_rules::{Combatant, Command, Move};

use super::appraiser::Appraiser;
use super::play::{Phase, Play, Worth};

impl Appraiser<'_> {
    pub(super) fn plan_routines(&mut self, kind: usize) {
        let (user, plays) = (self.example(kind), &self.books[kind].plays);
        let figures = |figure: fn(&Worth) -> f32| -> Vec<f32> {
            plays.iter().map(|it| self.on_foes(kind, it, figure)).collect()
        };
        let (values, damages) = (figures(Worth::whole), figures(|it| it.damage));
        let waits = |index: usize| plays[index].is_granted || plays[index].follows_up;
        // The best first, but a follow-up takes only a place that no other could.
        let is_free = |it: &usize| {
            plays[*it].needs.is_empty() && (values[*it] > 0.0 || plays[*it].is_plain_attack())
        };
        let mut fillers: Vec<_> = (0..plays.len())
            .filter(is_free)
            .filter_map(|index| Some((index, move_of(user, &plays[index])?)))
            .collect();
        fillers.sort_by(|(a, _), (b, _)| {
            waits(*a).cmp(&waits(*b)).then(values[*b].total_cmp(&values[*a]))
        });
        let routine = |opener: usize| {
            let mut routine = vec![opener];
            if let Some(first) = opening(user, &plays[opener]) {
                let mut user = user.clone();
                user.budget.swings.push(first.clone());
                while let Some((index, next)) = fillers.iter().find(|it| user.can_go_on_with(it.1))
                {
                    routine.push(*index);
                    user.budget.swings.push(next.id.clone());
                }
            }
            // What hinders a foe goes before what only hurts it, and what may need that goes last.
            let hurts = |it: &usize| damages[*it] / values[*it].max(f32::MIN_POSITIVE);
            let is_last = |it: &usize| *it != opener && waits(*it);
            routine.sort_by(|a, b| is_last(a).cmp(&is_last(b)).then(hurts(a).total_cmp(&hurts(b))));
            routine
        };
        let routines: Vec<_> = (0..plays.len()).map(routine).collect();
        for (index, (play, routine)) in self.books[kind].plays.iter_mut().zip(routines).enumerate()
        {
            play.rest = routine.iter().map(|it| damages[*it]).sum::<f32>() - damages[index];
            play.routine = routine;
        }
    }
}

fn move_of<'a>(user: &'a Combatant, play: &Play) -> Option<&'a Move> {
    let is_move = play.spell.is_none() && play.phase == Phase::Action && !play.is_granted;
    user.profile().moves.iter().find(|it| is_move && it.name == play.name)
}

/// What a routine knows a play by, if one can open with it. Any other action, such as a Volley,
/// takes the place of all its user's attacks.
fn opening<'a>(user: &'a Combatant, play: &'a Play) -> Option<&'a Id> {
    let parts = user.profile().multiattack.iter().flat_map(Routine::parts);
    let mut named = parts.flat_map(|(_, options)| options);
    match &play.command {
        Command::Cast { spell, .. } => named.find(|id| *id == spell && play.phase == Phase::Action),
        _ => move_of(user, play)
            .filter(|it| it.cost == Cost::Attack || named.any(|id| it.fills(id)))
            .map(|it| &it.id),
    }
}
