//! What the names in a line stand for.

use std::sync::Arc;

use rollwright_rules::content::{Content, Entry, Kind, Shelves};
use rollwright_rules::words::{Edition, Id, Side, Unknown};
use rollwright_rules::{Combatant, CombatantId, Refusal, Sheet, Table, Viewer};

use crate::plural::is_plural_of;
use crate::words::List;
use crate::{Error, Words, search};

/// The table and the library that a line is read against.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) table: &'a Table,
    pub(crate) shelves: Shelves<'a>,
    sees: &'a dyn Fn(&Combatant) -> bool,
    viewer: &'a Viewer,
}

impl<'a> Context<'a> {
    /// Every combatant at the table can be named.
    pub fn new(table: &'a Table, shelves: Shelves<'a>) -> Self {
        Self { table, shelves, sees: &|_| true, viewer: const { &Viewer::GM } }
    }

    /// Only these combatants exist: no other fits a prefix or is suggested.
    #[must_use]
    pub fn seeing(self, sees: &'a dyn Fn(&Combatant) -> bool) -> Self {
        Self { sees, ..self }
    }

    /// Keeps what is in the foes' stat blocks and the GM's library out of errors and completions.
    #[must_use]
    pub fn for_players(self) -> Self {
        self.for_viewer(const { &Viewer::SPECTATOR })
    }

    /// Keeps what this viewer does not know out of errors and completions. For a player, the table
    /// should be [that viewer's](Viewer::table).
    #[must_use]
    pub fn for_viewer(self, viewer: &'a Viewer) -> Self {
        Self { viewer, ..self }
    }

    /// The same, with names looked up in an edition first.
    #[must_use]
    pub fn for_edition(self, edition: Edition) -> Self {
        Self { shelves: self.shelves.for_edition(edition), ..self }
    }

    pub(crate) fn is_gm(&self) -> bool {
        self.viewer.is_gm()
    }

    pub(crate) fn knows(&self, combatant: &Combatant) -> bool {
        self.viewer.knows(combatant)
    }

    pub(crate) fn seen(&self) -> impl Iterator<Item = &'a Combatant> + Clone + use<'a> {
        let sees = self.sees;
        self.table.combatants().iter().filter(move |it| sees(it))
    }

    /// The combatant whose whole name this is.
    pub(crate) fn exactly(&self, name: &str) -> Option<&'a Combatant> {
        let id = Id::new(name);
        self.seen().find(|it| id.is_of(&it.name))
    }

    /// Whether a word that could be one of the language's own is a combatant: by its whole name
    /// or, in quotes, by the start of it.
    pub(crate) fn is_combatant(&self, word: &List) -> bool {
        let name = word.text();
        self.exactly(&name).is_some() || (word.is_quoted() && self.named(&name).is_ok())
    }

    /// The combatant with this name, a prefix that fits only it, or `@` and its id.
    pub(crate) fn named(&self, name: &str) -> Result<&'a Combatant, Error> {
        let id = Id::new(name);
        if let Some(number) = name.strip_prefix('@').and_then(|number| number.parse().ok()) {
            let found = self.seen().find(|it| it.id == CombatantId(number));
            return found.ok_or(Refusal::Gone.into());
        }
        if let Some(exact) = self.exactly(name) {
            return Ok(exact);
        }
        // Nobody has to type the emoji that a name opens with.
        let fits = |combatant: &&Combatant| {
            let whole = Id::new(&combatant.name);
            let typable =
                whole.as_str().trim_start_matches(|letter: char| !letter.is_alphanumeric());
            !id.is_empty()
                && [whole.as_str(), typable].iter().any(|name| name.starts_with(id.as_str()))
        };
        match self.seen().filter(fits).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => {
                Err(Unknown::among("combatant", name, self.seen().map(|it| it.name.as_str()))
                    .into())
            }
            ref several => {
                let names: Vec<_> = several.iter().take(8).map(|it| it.name.as_str()).collect();
                Err(Error::new(format!("\"{name}\" could be {}", names.join(" or "))))
            }
        }
    }

    pub(crate) fn one(&self, words: &mut Words) -> Result<&'a Combatant, Error> {
        self.single(&words.list("a combatant")?)
    }

    pub(crate) fn single(&self, word: &List) -> Result<&'a Combatant, Error> {
        self.written(&word.text(), word.is_quoted())
    }

    /// Takes `key=WHO`.
    pub(crate) fn option(
        &self,
        words: &mut Words,
        key: &str,
    ) -> Result<Option<CombatantId>, Error> {
        words.option(key)?.map(|name| Ok(self.single(&name)?.id)).transpose()
    }

    /// In quotes, a name such as `"@7"` comes before the id.
    fn written(&self, name: &str, quoted: bool) -> Result<&'a Combatant, Error> {
        let spelled = self.seen().find(|it| quoted && it.name == name);
        spelled.map_or_else(|| self.named(name), Ok)
    }

    /// `@party`, `@foes` and `@neutral` stand for the living on that side. So do the bare words,
    /// unless they name someone, and a plural stands for its kind. None takes in anyone who is away.
    pub(crate) fn several(&self, list: &List) -> Result<Vec<CombatantId>, Error> {
        let mut ids = Vec::new();
        for (name, quoted) in list.items_with_quoting() {
            let is_someone = || match quoted {
                true => self.written(name, true).is_ok(),
                false if name.eq_ignore_ascii_case("neutral") => self.named(name).is_ok(),
                false => !name.starts_with('@') && self.exactly(name).is_some(),
            };
            match name.parse::<Side>() {
                Ok(side) if !is_someone() => {
                    let living = self.seen().filter(|it| it.side == side && !it.life.is_dead());
                    ids.extend(living.filter(|it| !it.away).map(|it| it.id));
                }
                _ => match self.written(name, quoted) {
                    Ok(one) => ids.push(one.id),
                    Err(error) => ids.extend(self.mob(name).unwrap_or(Err(error))?),
                },
            }
        }
        Ok(ids)
    }

    /// Those who stand of the kind that a word is the plural of, if it is one. It is not while it
    /// also starts the name of someone else.
    fn mob(&self, word: &str) -> Option<Result<Vec<CombatantId>, Error>> {
        let id = Id::new(word);
        let is_member = |it: &Combatant| self.kinds(it).any(|kind| is_plural_of(&id, kind));
        let starts_name = |it: &Combatant| Id::new(&it.name).as_str().starts_with(id.as_str());
        let (members, others): (Vec<_>, Vec<_>) = self.seen().partition(|it| is_member(it));
        if members.is_empty() || others.into_iter().any(starts_name) {
            return None;
        }
        let standing = members.into_iter().filter(|it| it.life.is_up() && !it.away);
        let standing: Vec<_> = standing.map(|it| it.id).collect();
        Some(if standing.is_empty() {
            Err(Refusal::Rule { subject: id.title(), rule: "are all down or away" }.into())
        } else {
            Ok(standing)
        })
    }

    /// What a creature is one of: its name without the number, and its stat block if that is known.
    fn kinds<'c>(&self, it: &'c Combatant) -> impl Iterator<Item = &'c str> {
        let Sheet::Creature(block) = &it.sheet else { return None.into_iter().chain(None) };
        Some(it.kind_name()).into_iter().chain(self.knows(it).then_some(block.name.as_str()))
    }

    pub(crate) fn many(&self, words: &mut Words) -> Result<Vec<CombatantId>, Error> {
        self.several(&words.list("a combatant")?)
    }

    pub(crate) fn find<T: Content>(&self, name: &str) -> Result<&'a Arc<T>, Error> {
        let id = Id::new(name);
        Ok(self.shelves.get(&id).ok_or_else(|| search::unknown(self.shelves, T::KIND, &id))?)
    }

    /// The entry's own id, for any of its names.
    pub(crate) fn id(&self, kind: Kind, name: &str) -> Result<Id, Error> {
        let id = Id::new(name);
        Ok(self
            .shelves
            .entry(kind, &id)
            .map(Entry::id)
            .ok_or_else(|| search::unknown(self.shelves, kind, &id))?)
    }

    pub(crate) fn ids(&self, kind: Kind, list: Option<List>) -> Result<Vec<Id>, Error> {
        list.unwrap_or_default().items().map(|name| self.id(kind, name)).collect()
    }
}
