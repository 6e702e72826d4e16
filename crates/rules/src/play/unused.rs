//! Naming the options that a command took and had no use for.

use enumset::EnumSetType;

use super::Play;
use crate::command::{Command, Options};
use crate::content::{Spell, Tag};
use crate::event::{Event, Unused};
use crate::words::{Id, Set, Word};

/// A field of [`Options`].
#[derive(Debug, EnumSetType)]
pub(super) enum Setting {
    Mode,
    TwoHanded,
    OffHand,
    Thrown,
    Long,
    Near,
    Cover,
    Reaction,
    Free,
    Level,
    Ritual,
    IgnoreArmor,
    IgnoreComponents,
    Summon,
    Choice,
    Weapon,
    Amount,
    Bonus,
    Dc,
    Plus,
    Extra,
    Magical,
    Group,
    Cleave,
    Tool,
}

impl Options {
    /// Each setting that is given, with its name.
    fn given(&self) -> impl Iterator<Item = (Setting, &'static str)> {
        let Self {
            mode,
            ticks: _,
            two_handed,
            off_hand,
            thrown,
            long,
            near,
            cover,
            reaction,
            free,
            anyway,
            level,
            ritual,
            ignore_armor,
            ignore_components,
            summon,
            choice,
            weapon,
            amount,
            bonus,
            dc,
            plus,
            extra,
            magical,
            group,
            cleave,
            tool,
        } = self;
        let all = [
            (Setting::Mode, mode.map(Word::key)),
            (Setting::TwoHanded, two_handed.then_some("two-handed")),
            (Setting::OffHand, off_hand.then_some("off-hand")),
            (Setting::Thrown, thrown.then_some("thrown")),
            (Setting::Long, long.then_some("long range")),
            (Setting::Near, near.map(|near| if near { "near" } else { "far" })),
            (Setting::Cover, cover.map(|_| "cover")),
            (Setting::Reaction, reaction.then_some("reaction")),
            (Setting::Free, free.then_some("free")),
            (Setting::Free, anyway.then_some("anyway")),
            (Setting::Level, level.map(|_| "slot level")),
            (Setting::Ritual, ritual.then_some("ritual")),
            (Setting::IgnoreArmor, ignore_armor.then_some("ignore-armor")),
            (Setting::IgnoreComponents, ignore_components.then_some("ignore-components")),
            (Setting::Summon, summon.as_ref().map(|_| "summon")),
            (Setting::Choice, choice.as_ref().map(|_| "choice")),
            (Setting::Weapon, weapon.as_ref().map(|_| "weapon")),
            (Setting::Amount, amount.map(|_| "amount")),
            (Setting::Bonus, bonus.map(|_| "save bonus")),
            (Setting::Dc, dc.map(|_| "DC")),
            (Setting::Plus, (!plus.is_empty()).then_some("plus")),
            (Setting::Extra, (!extra.is_empty()).then_some("extra damage")),
            (Setting::Magical, magical.then_some("magical")),
            (Setting::Group, group.then_some("group")),
            (Setting::Tool, tool.is_some().then_some("tool")),
            (Setting::Cleave, cleave.then_some("cleave")),
        ];
        all.into_iter().filter_map(|(setting, name)| Some((setting, name?)))
    }
}

impl Play<'_> {
    /// Notes that some of the command's options have had their say.
    #[inline]
    pub(super) fn heed(&mut self, settings: impl Into<Set<Setting>>) {
        if self.listens && !self.rolling.is_reacting {
            self.heeded |= settings.into();
        }
    }

    /// Plays a command, and reports the options that it did not use.
    #[cold]
    pub(super) fn naming_unused(&mut self, command: &Command) -> super::Done {
        let options = command.clone().options_mut().map(std::mem::take).unwrap_or_default();
        let idle_ticks: Vec<_> =
            options.ticks.iter().filter(|tick| !self.reads(command, tick)).collect();
        let who = command.actor().and_then(|id| self.table.index_of(id)).map(|at| self.who(at));
        self.heeded.clear();
        self.play_command(command)?;
        let idle = options.given().filter(|(setting, _)| !self.heeded.contains(*setting));
        let names = idle.map(|(_, name)| name).chain(idle_ticks.into_iter().map(Id::as_str));
        let what: Vec<_> = names.map(|name| Unused::Option(name.into())).collect();
        if !what.is_empty() {
            self.host.report(Event::Unused { who, what });
        }
        Ok(())
    }

    /// Whether the spell, or anyone whom the command names, has a rule that reads a tick.
    fn reads(&self, command: &Command, tick: &Id) -> bool {
        let mut is_read = false;
        if let Command::Cast { who, spell, .. } = command
            && let Ok(at) = self.at(*who)
        {
            let spell = self.shelves_of(at).get::<Spell>(spell);
            is_read = spell.is_some_and(|it| it.ticks().contains(tick))
                || self[at].ticks(Tag::Spell).contains(tick);
        }
        let named = command.combatants();
        let mut named = named.iter().filter_map(|id| self.table.combatant(*id));
        is_read
            || named.any(|it| {
                [Tag::Attack, Tag::Save, Tag::Check]
                    .iter()
                    .any(|kind| it.ticks(*kind).contains(tick))
            })
    }
}
