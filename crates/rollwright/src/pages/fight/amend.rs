//! The dialog that corrects an earlier command. It offers only what fits that command, and each
//! change waits for the GM to see what will differ.

use maud::{Markup, html};
use rollwright_rules::words::{Mode, Word};
use rollwright_rules::{
    Amendment, Combatant, CombatantId, Command, Event, Outcome, Played, Purpose, TestRoll, Who,
};

use crate::app::Gm;
use crate::pages::control::Control;
use crate::pages::kit::{self, at};
use crate::pages::results::{self, OF_ATTACKS};
use crate::pages::{Visit, card, log};

/// The dialog for the command that was first played at `step`, if it can be amended.
pub(super) async fn render(visit: &Visit, gm: &Gm, step: i64) -> Option<Markup> {
    let mut passages = visit.view.log.iter().flatten();
    let (passage, back) =
        passages.find_map(|it| Some((it, it.amendable.filter(|it| it.0 == step)?.1)))?;
    let played = visit.app.command_back(gm, back).await.ok()?;
    let dialog = Dialog { visit, back, played: &played };
    Some(html! {
        article.picker.amending id={ "amend-" (step) } data-reveal {
            (kit::dialog_header(html! { "Amend " span.muted { (rollwright_script::label(&played)) } }, &visit.url("/", &[])))
            @if played.replay.is_none() {
                p.notice.warning { "An earlier release stored this command, and kept no dice for it. Undo it, or correct it by hand." }
            } @else {
                (dialog.attacks()) (dialog.saves()) (dialog.amounts()) (dialog.targets())
                div.row { (dialog.change("It never happened", |it| it.never = true)) }
            }
            details.fold #amended-lines { summary { "What the log says" } div.entry { (log::lines(&passage.lines)) } }
        }
    })
}

struct Dialog<'a> {
    visit: &'a Visit,
    back: usize,
    played: &'a Played,
}

impl Dialog<'_> {
    /// A form for one change. Its fields may say the rest.
    fn form(&self, change: impl FnOnce(&mut Amendment), fields: Markup) -> Markup {
        let mut amendment = Amendment::default();
        (amendment.back, amendment.preview) = (self.back, true);
        change(&mut amendment);
        let fields = html! { (kit::hidden("then", "/")) (fields) };
        kit::form(self.visit, "row bottom", Control::Amend(Box::new(amendment)), fields)
    }

    fn change(&self, label: &str, change: impl FnOnce(&mut Amendment)) -> Markup {
        self.form(change, html! { button { (label) } })
    }

    fn tests(&self) -> impl Iterator<Item = (&Who, &TestRoll)> {
        self.played.events.iter().filter_map(|event| match event {
            Event::Tested { who, roll, .. } => Some((who, &**roll)),
            _ => None,
        })
    }

    fn attacks(&self) -> Markup {
        let attacks: Vec<_> =
            self.tests().filter(|(_, roll)| roll.purpose == Purpose::Attack).collect();
        let modes = [
            (Mode::Advantage, "With advantage"),
            (Mode::Disadvantage, "With disadvantage"),
            (Mode::Normal, "With neither"),
        ];
        let mode = attacks.iter().find(|(_, roll)| !roll.called).map(|(_, roll)| roll.test.mode);
        html! {
            @for (index, (who, roll)) in attacks.iter().enumerate() {
                h3.caption { (who.name) " on " (roll.other.as_ref().map_or("", |it| &it.name)) " with " (roll.about) ": " (roll.outcome.label()) }
                (self.form(|it| it.attack = Some(index + 1), html! {
                    (results::total("total", "Attack total")) (results::damage("Damage total")) button { "Change" }
                    (results::outcome_buttons(OF_ATTACKS, Some(roll.outcome)))
                }))
            }
            @if let Some(mode) = mode.filter(|_| self.played.command.clone().options_mut().is_some()) {
                div.row { @for (other, label) in modes.into_iter().filter(|it| it.0 != mode) { (self.change(label, |it| it.options.mode = Some(other))) } }
            }
        }
    }

    /// Each roller's first save, or their check against a DC.
    fn saves(&self) -> Markup {
        let is_check = matches!(self.played.command, Command::Check { .. });
        let mut saves: Vec<(&Who, &TestRoll)> = Vec::new();
        for (who, roll) in self
            .tests()
            .filter(|(_, roll)| matches!(roll.outcome, Outcome::Success | Outcome::Failure))
        {
            if is_check == matches!(roll.purpose, Purpose::Check(_))
                && saves.iter().all(|it| it.0.id != who.id)
            {
                saves.push((who, roll));
            }
        }
        html! {
            @if !saves.is_empty() {
                h3.caption { "Another outcome" }
                div.row {
                    @for (who, roll) in saves {
                        @if roll.outcome.is_success() {
                            (self.change(&format!("{} failed", who.name), |it| it.called.failed.push(who.id)))
                        } @else {
                            (self.change(&format!("{} {}", who.name, if is_check { "passed" } else { "saved" }), |it| it.called.saved.push(who.id)))
                        }
                    }
                }
            }
        }
    }

    fn amounts(&self) -> Markup {
        let has = |fits: fn(&Event) -> bool| self.played.events.iter().any(fits);
        let is_attack = self.tests().any(|(_, roll)| roll.purpose == Purpose::Attack);
        let command = &self.played.command;
        let is_typed = matches!(command, Command::Heal { .. } | Command::TempHp { .. });
        let acts = command.targets().is_some();
        let typed = |field| self.form(|_| (), html! { (field) button { "Change" } });
        html! {
            div.row.bottom {
                @if acts && !is_attack && has(|it| matches!(it, Event::Damaged { .. })) { (typed(results::damage("Another damage total"))) }
                @if is_typed || (acts && has(|it| matches!(it, Event::Healed { .. }))) { (typed(results::total("healing", "Another amount"))) }
                @match command {
                    Command::Damage { .. } => (self.change("Half", |it| it.half = Some(true))),
                    Command::HalfDamage { .. } => (self.change("Not halved", |it| it.half = Some(false))),
                    Command::AddChip { .. } | Command::AddChipUntil { .. } => (typed(card::lasts_fields(self.visit, None))),
                    _ => {}
                }
                @if let Command::Damage { magical: false, .. } | Command::HalfDamage { magical: false, .. } | Command::Attack { .. } = command {
                    (self.change("Magical", |it| it.options.magical = true))
                }
            }
        }
    }

    fn takes_more_than(&self, count: usize) -> bool {
        let mut command = self.played.command.clone();
        command.options_mut().into_iter().for_each(|options| options.free = true);
        let scope = self.visit.preview(&command).ok();
        let most = scope.and_then(|scope| scope.most_targets);
        command.takes_several_targets() && most.is_none_or(|most| usize::from(most) > count)
    }

    fn targets(&self) -> Markup {
        let command = &self.played.command;
        let Some(mut targets) = command.targets().filter(|targets| !targets.is_empty()) else {
            return html! {};
        };
        targets.sort();
        targets.dedup();
        let table = self.visit.table();
        let others: Vec<&Combatant> =
            self.visit.combatants().filter(|it| !targets.contains(&it.id) && !it.away).collect();
        let pick = |name: &str, label: &str, button: &str| {
            let options = [(String::new(), "…")]
                .into_iter()
                .chain(others.iter().map(|it| (at(it), &*it.name)));
            self.form(
                |_| (),
                html! { (results::select(name, label, options, "")) button { (button) } },
            )
        };
        let without = |id: &CombatantId| {
            let label = format!("Without {}", table.combatant(*id)?.name);
            Some(self.change(&label, |it| it.without.push(*id)))
        };
        html! {
            h3.caption { "Other targets" }
            @if targets.len() > 1 { div.row { @for button in targets.iter().filter_map(without) { (button) } } }
            @if !others.is_empty() {
                div.row.bottom {
                    @if targets.len() == 1 { (pick("target", "Another target", "Change")) }
                    @if self.takes_more_than(targets.len()) { (pick("with", "One more", "Add")) }
                }
            }
        }
    }
}
