//! A paused command, as far as a viewer may know of it.

use super::Viewer;
use super::veils::Veils;
use crate::content::Moment;
use crate::event::Who;
use crate::session::{AskedRoll, Asking, Paused, Question};
use crate::words::Name;

impl Viewer {
    /// The open questions that this viewer may answer, without their secrets.
    pub fn questions(&self, paused: &Paused) -> Vec<Question> {
        if self.is_gm {
            return self.known_questions(paused).cloned().collect();
        }
        let open = self.known_questions(paused).filter(|it| !it.is_for_gm());
        open.filter_map(|question| self.question(question.clone())).collect()
    }

    /// Who is being waited for. The GM stands for everyone whom this viewer does not know.
    pub fn awaited(&self, paused: &Paused) -> Vec<Name> {
        let mut names = Vec::new();
        for question in self.known_questions(paused) {
            let is_named = |who: &&Who| self.is_gm || (self.knows(*who) && !question.is_for_gm());
            let who = question.who.as_ref().filter(is_named);
            let name = who.map_or(Name::new_static("the GM"), |who| who.name.clone());
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    fn known_questions<'a>(
        &self,
        paused: &'a Paused,
    ) -> impl Iterator<Item = &'a Question> + use<'a> {
        let is_gm = self.is_gm;
        paused.all().filter(move |it| is_gm || !it.played.secret).flat_map(|it| &it.questions)
    }

    /// The patterns name every field, so that a new one has to be decided on.
    fn question(
        &self,
        Question { who, mut about, mut asking, mut roll }: Question,
    ) -> Option<Question> {
        let who = who.filter(|who| self.controls(who.id))?;
        let own = Veils::of(self, &who);
        match &mut asking {
            Asking::Choice { moment, other, cause, total, critical: _, levels: _, uses: _ } => {
                own.action(&mut about);
                // The total of a foe's roll gives away its bonus.
                let is_theirs = matches!(moment, Some(Moment::Hit | Moment::SeesSuccess));
                total.take_if(|_| is_theirs && other.as_ref().is_some_and(|it| !self.knows(it)));
                self.veil_cause(&own, cause, other);
            }
            Asking::Dice { count: _, sides: _ } | Asking::Total => own.label(&mut about),
            Asking::Target { dropped, others, attacks: _ } => {
                *dropped = self.seen(dropped)?;
                self.keep_seen(others);
            }
            Asking::Ruling(_) | Asking::SaveBonus(_) | Asking::Confirm { .. } | Asking::Amend => {
                return None;
            }
        }
        if let Some(AskedRoll {
            kind: _,
            cause,
            other,
            dice: _,
            bonus: _,
            takes_outcome: _,
            dc,
            reroll: _,
        }) = &mut roll
        {
            *dc = None;
            self.veil_cause(&own, cause, other);
        }
        Some(Question { who: self.seen(&who), about, asking, roll })
    }

    fn veil_cause(&self, own: &Veils, cause: &mut Name, other: &mut Option<Who>) {
        let is_veiled = |it: &Who| !self.sees(it) || Veils::of(self, it).covers(cause);
        if own.covers(cause) || other.as_ref().is_some_and(is_veiled) {
            *cause = Name::default();
        }
        self.keep_if_seen(other);
    }
}
