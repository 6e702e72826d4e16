//! An entry laid out for reading.

use std::fmt;

use rollwright_rules::content::{Node, Step};
use rollwright_rules::words::{Ability, Scores, Word};
use serde::Serialize;

/// An entry laid out as a stat block or a card. `Display` prints it as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Description {
    /// The name.
    pub title: String,
    /// What it is, such as `Small humanoid (goblinoid), neutral evil`.
    pub subtitle: String,
    /// The entry's own line about itself. It can be empty.
    pub summary: String,
    /// Labelled facts, such as the armor class or the range. They come before the scores.
    pub facts: Vec<Paragraph>,
    /// A creature's ability scores.
    pub scores: Option<Scores>,
    /// Labelled facts that come after the scores, such as senses.
    pub details: Vec<Paragraph>,
    /// The rule in prose, for a built-in entry that has it: a paragraph each, and `- ` before an item
    /// of a list. The `sections` then only say how the table plays it.
    pub text: Vec<String>,
    /// What it does. None is empty.
    pub sections: Vec<Section>,
    /// What the table does not apply by itself, named by the trait or action. The sections say
    /// each of these in its place too.
    pub notes: Vec<Paragraph>,
}

/// Paragraphs under a heading.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// The heading, such as `Actions`. It can be empty.
    pub heading: String,
    /// The paragraphs.
    pub paragraphs: Vec<Paragraph>,
}

/// A text with a name in front.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Paragraph {
    /// The name or label. It can be empty.
    pub name: String,
    /// The text.
    pub text: String,
}

impl Paragraph {
    pub(super) fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    pub(super) fn plain(text: impl Into<String>) -> Self {
        Self::new("", text)
    }
}

impl Description {
    pub(super) fn new(title: &str, subtitle: String, summary: &str) -> Self {
        Self { title: title.to_owned(), subtitle, summary: summary.to_owned(), ..Self::default() }
    }

    /// Adds a fact, unless its text is empty.
    pub(super) fn fact(&mut self, label: &str, text: impl Into<String>) {
        self.facts.extend(Some(Paragraph::new(label, text)).filter(|it| !it.text.is_empty()));
    }

    /// Adds a detail, unless its text is empty.
    pub(super) fn detail(&mut self, label: &str, text: impl Into<String>) {
        self.details.extend(Some(Paragraph::new(label, text)).filter(|it| !it.text.is_empty()));
    }

    /// Adds a section, unless it has nothing to say.
    pub(super) fn section(&mut self, heading: &str, parts: impl IntoIterator<Item = Paragraph>) {
        let paragraphs: Vec<_> =
            parts.into_iter().filter(|it| !(it.name.is_empty() && it.text.is_empty())).collect();
        if !paragraphs.is_empty() {
            self.sections.push(Section { heading: heading.to_owned(), paragraphs });
        }
    }

    pub(super) fn rule_text(&mut self, text: Option<&str>) {
        self.text =
            text.into_iter().flat_map(str::lines).map(|line| line.trim().to_owned()).collect();
    }

    /// Adds the long text of an import, one paragraph for each of its lines.
    pub(super) fn long_text(&mut self, text: &str) {
        self.section("Description", text.lines().map(|line| Paragraph::plain(line.trim())));
    }

    /// Lists the notes inside `node` under `name`.
    pub(super) fn notes_of(&mut self, name: &str, node: Node<'_>) {
        node.walk(&mut |node| {
            if let Node::Step(step) = node
                && let Step::Note(note) = &step.what
                && !self.notes.iter().any(|it| it.name == name && it.text == *note)
            {
                self.notes.push(Paragraph::new(name, note));
            }
        });
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = |f: &mut fmt::Formatter<'_>, paragraphs: &[Paragraph], mark: &str| {
            paragraphs.iter().try_for_each(|it| match (it.name.as_str(), it.text.as_str()) {
                (text, "") | ("", text) => writeln!(f, "{text}"),
                (name, text) => writeln!(f, "{name}{mark} {text}"),
            })
        };
        for line in [&self.title, &self.subtitle, &self.summary] {
            if !line.is_empty() {
                writeln!(f, "{line}")?;
            }
        }
        lines(f, &self.facts, ":")?;
        if let Some(scores) = self.scores {
            let score = |of: &Ability| {
                format!("{} {} ({:+})", of.short(), scores[*of], scores.modifier(*of))
            };
            writeln!(f, "{}", Ability::ALL.iter().map(score).collect::<Vec<_>>().join("  "))?;
        }
        lines(f, &self.details, ":")?;
        if !self.text.is_empty() {
            writeln!(f, "\n{}", self.text.join("\n"))?;
        }
        if !self.text.is_empty() && !self.sections.is_empty() {
            write!(f, "\nHow the table plays it")?;
        }
        for section in &self.sections {
            writeln!(f)?;
            if !section.heading.is_empty() {
                writeln!(f, "{}", section.heading)?;
            }
            lines(f, &section.paragraphs, ".")?;
        }
        if !self.notes.is_empty() {
            writeln!(f, "\nLeft to the GM")?;
        }
        lines(f, &self.notes, ".")
    }
}
