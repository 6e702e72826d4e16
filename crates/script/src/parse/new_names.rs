//! `new`: the names on a line that the library lacks, made as entries with nothing else.

use rollwright_rules::content::{Entry, Kind, Subclass};
use rollwright_rules::words::{Id, Name};
use rollwright_rules::{ClassLevel, Command};

use super::Context;
use crate::Error;

pub(super) struct NewNames<'a> {
    context: Context<'a>,
    /// Whether the line says `new`.
    makes: bool,
    made: Vec<Entry>,
}

impl<'a> NewNames<'a> {
    pub(super) fn new(context: &Context<'a>, makes: bool) -> Self {
        Self { context: *context, makes, made: Vec::new() }
    }

    /// The id of a feature, a spell or an item.
    pub(super) fn id(&mut self, kind: Kind, name: &str) -> Result<Id, Error> {
        self.context
            .id(kind, name)
            .or_else(|unknown| self.make(Entry::only_named(kind, spelled(name), ""), unknown))
    }

    /// A race needs no entry, but with `new` it gets one to hold its text.
    pub(super) fn race(&mut self, name: &str) -> Result<(), Error> {
        if self.makes { self.id(Kind::Race, name).map(drop) } else { Ok(()) }
    }

    /// The id of a subclass, and its class. A new one is of the class after a colon, or else of the
    /// only one of `classes` that has none.
    pub(super) fn subclass(
        &mut self,
        said: &str,
        classes: &[ClassLevel],
    ) -> Result<(Id, Id), Error> {
        let split =
            said.rsplit_once(':').filter(|(_, class)| self.context.id(Kind::Class, class).is_ok());
        let name = split.map_or(said, |(name, _)| name);
        let unknown = match self.context.find::<Subclass>(said).or_else(|_| self.context.find(name))
        {
            Ok(known) => return Ok((Id::new(&known.name), known.class.clone())),
            Err(unknown) => unknown,
        };
        let mut open =
            classes.iter().filter(|taken| classes.len() == 1 || taken.subclass.is_none());
        let class = match (split, open.next(), open.next()) {
            (Some((_, class)), ..) => self.context.id(Kind::Class, class)?,
            (None, Some(only), None) => only.class.clone(),
            _ if !self.makes => Id::default(),
            _ => {
                return Err(Error::new(format!(
                    "say which class it is of, as in subclass=\"{name:.40}\":fighter"
                )));
            }
        };
        let entry = Entry::only_named_subclass(spelled(name), class.clone(), "");
        Ok((self.make(Some(entry), unknown)?, class))
    }

    fn make(&mut self, entry: Option<Entry>, unknown: Error) -> Result<Id, Error> {
        match entry {
            Some(entry) if self.makes => {
                let id = entry.id();
                self.made.extend((!self.made.contains(&entry)).then_some(entry));
                Ok(id)
            }
            _ => Err(Error::new(format!("{unknown}; add `new` to keep it by name"))),
        }
    }

    /// The command, after any entries that it needs.
    pub(super) fn before(self, command: Command, label: String) -> Command {
        if self.made.is_empty() {
            return command;
        }
        let commands = self.made.into_iter().map(Command::SaveEntry).chain([command]).collect();
        Command::batch(&label, commands)
    }
}

/// `silver-key` is written out as a name, and anything else is kept as it was typed.
pub(super) fn spelled(name: &str) -> Name {
    let id = Id::new(name);
    if id.as_str() == name { id.title() } else { name.into() }
}
