//! Asking for blanks. A pattern asks as it compiles, so its form and its entry cannot disagree.

use rollwright_rules::content::{Entry, Kind, Shelves, Stat};
use rollwright_rules::words::{Id, Word};

use super::Values;
use super::amount::{Amount, ladder};

/// One thing that a pattern asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blank {
    /// Its key among the [`Values`].
    pub key: String,
    /// The heading that it stands under.
    pub section: String,
    /// What it asks.
    pub label: &'static str,
    /// How it is answered.
    pub input: Input,
    /// What it holds.
    pub value: String,
    /// What it means while it is empty, or an example.
    pub hint: &'static str,
    /// What is wrong with the value.
    pub fault: Option<String>,
}

/// How a [`Blank`] is answered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A line of text.
    Line,
    /// Any length of text.
    Text,
    /// `yes` or `no`.
    Flag,
    /// One of these values, each with its label.
    Select(Vec<(String, String)>),
}

/// What an amount can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// No dice, and no damage type.
    Number,
    /// No damage type.
    Roll,
    Damage,
}

/// Values with their labels, the default first.
pub(super) type Options<'o> = &'o [(&'static str, &'static str)];

/// A pattern while it is read.
pub(super) struct Form<'a> {
    pub(super) shelves: Shelves<'a>,
    /// The entry whose place it takes.
    pub(super) base: Option<&'a Entry>,
    pub(super) values: &'a Values,
    pub(super) blanks: Vec<Blank>,
    pub(super) automatic: Vec<String>,
    pub(super) unchecked: Vec<&'static str>,
    pub(super) name: String,
    pub(super) kind: Kind,
    /// Whether an amount reads `mod`, which a feature has only with an ability.
    pub(super) reads_modifier: bool,
    section: String,
}

impl<'a> Form<'a> {
    pub(super) fn new(shelves: Shelves<'a>, base: Option<&'a Entry>, values: &'a Values) -> Self {
        let (blanks, automatic, unchecked, name, section) = Default::default();
        let (kind, reads_modifier) = (Kind::Feature, false);
        Self {
            shelves,
            base,
            values,
            blanks,
            automatic,
            unchecked,
            name,
            kind,
            reads_modifier,
            section,
        }
    }

    pub(super) fn id(&self) -> Id {
        Id::new(&self.name)
    }

    pub(super) fn blank(&self, key: &str) -> Option<&Blank> {
        self.blanks.iter().find(|it| it.key == key)
    }

    /// The name of one of its parts.
    pub(super) fn part(&self, part: &str) -> String {
        format!("{:.80} ({part})", self.name)
    }

    pub(super) fn is_spell(&self) -> bool {
        self.kind == Kind::Spell
    }

    /// Puts the blanks that follow under a heading.
    pub(super) fn section(&mut self, heading: impl Into<String>) {
        self.section = heading.into();
    }

    /// Finds fault with the last blank, unless something `holds`.
    pub(super) fn require(&mut self, holds: bool, fault: impl ToString) {
        if let Some(blank) = self.blanks.last_mut().filter(|_| !holds) {
            blank.fault.get_or_insert_with(|| fault.to_string());
        }
    }

    /// What was read from the last blank, or else nothing and a fault.
    pub(super) fn sound<T>(&mut self, read: Result<T, impl ToString>) -> Option<T> {
        read.map_err(|fault| self.require(false, fault)).ok()
    }

    pub(super) fn ask(
        &mut self,
        key: &str,
        label: &'static str,
        default: &str,
        input: Input,
    ) -> String {
        let value = self.values.get(key).map_or(default, |it| it.trim()).to_owned();
        let (key, section) = (key.to_owned(), self.section.clone());
        self.blanks.push(Blank {
            key,
            section,
            label,
            input,
            value: value.clone(),
            hint: "",
            fault: None,
        });
        value
    }

    pub(super) fn hint(&mut self, hint: &'static str) {
        self.blanks.last_mut().into_iter().for_each(|blank| blank.hint = hint);
    }

    pub(super) fn line(&mut self, key: &str, label: &'static str, hint: &'static str) -> String {
        let value = self.ask(key, label, "", Input::Line);
        self.hint(hint);
        value
    }

    pub(super) fn flag(&mut self, key: &str, label: &'static str, default: bool) -> bool {
        let value = self.ask(key, label, if default { "yes" } else { "no" }, Input::Flag);
        self.require(["yes", "no"].contains(&value.as_str()), "is yes or no");
        value == "yes"
    }

    pub(super) fn select<K: ToString, L: ToString>(
        &mut self,
        key: &str,
        label: &'static str,
        default: &str,
        options: impl IntoIterator<Item = (K, L)>,
    ) -> String {
        let options: Vec<_> =
            options.into_iter().map(|(k, l)| (k.to_string(), l.to_string())).collect();
        let value = self.values.get(key).map_or(default, |it| it.trim());
        let is_offered = options.iter().any(|(option, _)| option == value);
        let value = self.ask(key, label, default, Input::Select(options));
        self.require(is_offered, format!("\"{value:.40}\" is not on the list"));
        value
    }

    pub(super) fn pick(&mut self, key: &str, label: &'static str, options: Options<'_>) -> String {
        self.select(key, label, options.first().map_or("", |it| it.0), options.iter().copied())
    }

    /// One of a closed list. With a label for `none`, it can be left open.
    pub(super) fn word<W: Word>(
        &mut self,
        key: &str,
        label: &'static str,
        default: &str,
        none: Option<&'static str>,
    ) -> Option<W> {
        let words = W::ALL.iter().map(|it| (it.key(), it.label()));
        W::read(&self.select(key, label, default, none.map(|it| ("", it)).into_iter().chain(words)))
            .ok()
    }

    /// A class of the library, or none.
    pub(super) fn class(
        &mut self,
        key: &str,
        label: &'static str,
        default: &str,
        none: &str,
    ) -> Option<String> {
        let classes = self
            .shelves
            .entries(Kind::Class)
            .map(|it| (it.id().to_string(), it.name().to_string()));
        let options: Vec<_> =
            [(String::new(), none.to_owned())].into_iter().chain(classes).collect();
        Some(self.select(key, label, default, options)).filter(|it| !it.is_empty())
    }

    /// Entries of the library, with commas between them.
    pub(super) fn names(
        &mut self,
        key: &str,
        label: &'static str,
        kind: Kind,
        hint: &'static str,
    ) -> Vec<&'a Entry> {
        let typed = self.line(key, label, hint);
        self.look_up(kind, &typed)
    }

    /// The entries that the last blank names.
    pub(super) fn look_up(&mut self, kind: Kind, typed: &str) -> Vec<&'a Entry> {
        let shelves = self.shelves;
        let ids = typed.split([',', ';']).map(Id::new).filter(|id| !id.is_empty());
        let found =
            ids.map(|id| shelves.entry(kind, &id).ok_or_else(|| shelves.unknown(kind, &id)));
        self.sound(found.collect::<Result<_, _>>()).unwrap_or_default()
    }

    /// An amount that can be left empty, and can grow with the level.
    pub(super) fn amount(
        &mut self,
        key: &str,
        label: &'static str,
        default: &str,
        shape: Shape,
    ) -> Amount {
        let typed = self.ask(key, label, default, Input::Line);
        self.hint("None");
        let amount = Amount(self.sound(ladder(&typed)).unwrap_or_default());
        let has_dice = amount.terms().any(|it| it.sides > 0);
        self.require(shape != Shape::Number || !has_dice, "is never rolled, so it takes no dice");
        let has_type = amount.terms().any(|it| it.damage.is_some());
        self.require(shape == Shape::Damage || !has_type, "takes no damage type");
        for stat in amount.stats() {
            let is_known = match stat {
                Stat::Slot | Stat::Upcast => self.is_spell(),
                _ => !matches!(stat, Stat::Dealt | Stat::Spent | Stat::Tally),
            };
            self.require(is_known, format!("\"{stat}\" has no value here"));
            self.reads_modifier |= stat == Stat::Mod;
        }
        amount
    }

    /// An amount that the pattern is nothing without.
    pub(super) fn needed(
        &mut self,
        key: &str,
        label: &'static str,
        default: &str,
        shape: Shape,
    ) -> Amount {
        let amount = self.amount(key, label, default, shape);
        self.hint("");
        self.require(!amount.is_empty(), "is needed");
        amount
    }

    /// Requires of the last blank that it has no minus sign, since the pattern gives it its sign.
    pub(super) fn require_unsigned(&mut self, amount: &Amount) {
        let is_unsigned = amount.terms().next().is_none_or(|it| it.count >= 0);
        self.require(is_unsigned, "is typed with no minus sign");
    }

    /// Requires of the last blank that it can be read on another's chip, where scores are that one's.
    pub(super) fn require_portable(&mut self, amount: &Amount) {
        for stat in amount.stats() {
            let is_kept =
                matches!(stat, Stat::Mod | Stat::Level | Stat::Tier | Stat::Slot | Stat::Upcast);
            self.require(
                is_kept,
                format!("takes dice, numbers, level and mod, but not \"{stat}\""),
            );
        }
    }
}
