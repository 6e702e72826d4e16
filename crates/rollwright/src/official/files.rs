//! The public files that hold wording, and telling them by their content.

use rollwright_library::import;
use rollwright_rules::words::Edition;
use serde_json::Value;

use super::passage::{Passage, Shelf};
use super::{json, markdown};

/// One of the public files.
pub struct File {
    /// Its name in its repository.
    pub name: &'static str,
    form: Form,
}

enum Form {
    /// Records of 5e-database, whose addresses are below this folder.
    Json(&'static str),
    /// A chapter of SRD 5.2.1, with words that the same chapter of SRD 5.1 does not have.
    Markdown { title: &'static str, mark: &'static str, layout: Layout },
}

/// How a chapter is cut up.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// By its headings, for these shelves.
    Outline(&'static [Shelf]),
    /// Rules, and from this heading on a list for a shelf, with stat blocks in it.
    List(&'static str, Shelf),
    /// Only stat blocks.
    Bestiary,
}

const fn records(name: &'static str, folder: &'static str) -> File {
    File { name, form: Form::Json(folder) }
}

const fn chapter(
    name: &'static str,
    title: &'static str,
    mark: &'static str,
    layout: Layout,
) -> File {
    File { name, form: Form::Markdown { title, mark, layout } }
}

const RULES: Layout = Layout::Outline(&[Shelf::Rule]);
const FEATURES: Layout = Layout::Outline(&[Shelf::Feature]);
const GEAR: Layout = Layout::Outline(&[Shelf::Item, Shelf::Rule]);

/// Of two passages with one title, that of the earlier file is shown.
#[rustfmt::skip]
static FILES: [File; 21] = [
    records("5e-SRD-Conditions.json", "conditions"),
    records("5e-SRD-Rule-Sections.json", "rule-sections"),
    records("5e-SRD-Weapon-Properties.json", "weapon-properties"),
    records("5e-SRD-Spells.json", "spells"),
    records("5e-SRD-Feats.json", "feats"),
    records("5e-SRD-Features.json", "features"),
    records("5e-SRD-Traits.json", "traits"),
    records("5e-SRD-Magic-Items.json", "magic-items"),
    records("5e-SRD-Equipment.json", "equipment"),
    records("5e-SRD-Monsters.json", "monsters"),
    chapter("rules-glossary.md", "Rules Glossary", "D20 Test", RULES),
    chapter("playing-the-game.md", "Playing the Game", "D20 Test", RULES),
    chapter("monsters-A-Z.md", "Monsters A–Z", "**Initiative**", Layout::Bestiary),
    chapter("animals.md", "Animals", "**Initiative**", Layout::Bestiary),
    chapter("spells.md", "Spells", "Higher-Level Spell Slot", Layout::List("Spell Descriptions", Shelf::Spell)),
    chapter("feats.md", "Feats", "Origin Feat", FEATURES),
    chapter("classes.md", "Classes", "Level 1:", FEATURES),
    chapter("character-origins.md", "Character Origins", "Species", FEATURES),
    chapter("magic-items.md", "Magic Items", "Magic action", Layout::List("Magic Items A–Z", Shelf::Item)),
    chapter("equipment.md", "Equipment", "Mastery", GEAR),
    chapter("gameplay-toolbox.md", "Gameplay Toolbox", "Poison", GEAR),
];

impl File {
    /// The files of an edition.
    pub fn of(edition: Edition) -> impl Iterator<Item = &'static Self> {
        FILES.iter().filter(move |file| file.edition() == edition)
    }

    /// The edition whose wording it holds.
    pub fn edition(&self) -> Edition {
        if matches!(self.form, Form::Json(_)) { Edition::Of2014 } else { Edition::Of2024 }
    }

    pub(super) fn passages(&'static self, text: &str) -> Vec<Passage> {
        match self.form {
            Form::Json(folder) => json::passages(
                self,
                folder,
                &serde_json::from_str::<Vec<_>>(text).unwrap_or_default(),
            ),
            Form::Markdown { layout, .. } => markdown::passages(self, layout, text),
        }
    }
}

/// Why a file gives no wording. Each reads on from the file's name.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum Unusable {
    #[error("is empty")]
    Empty,
    #[error("is a ZIP archive: unpack it, and drop the files that are in it")]
    Archive,
    #[error("is a PDF, and only the JSON and the Markdown can be read")]
    Pdf,
    #[error("is not text in UTF-8 or UTF-16 (see line {0}): download it again")]
    NotText(usize),
    #[error("is a web page: on GitHub, save the file with “Download raw file”")]
    WebPage,
    #[error("is cut off or damaged ({0}): download it again")]
    BadJson(serde_json::Error),
    #[error("is JSON, but not a list of records from 5e-database")]
    OtherJson,
    #[error("is 5e-database's data for 2024, whose wording is read from the Markdown")]
    JsonOf2024,
    #[error("is a part of an SRD that no card shows")]
    Unneeded,
    #[error("is headed “{0}”, but is not that chapter of SRD 5.2.1, or not all of it")]
    OtherChapter(&'static str),
    #[error("has the start of {0}, but no entries")]
    NoEntries(&'static str),
    #[error(
        "is neither the JSON of SRD 5.1 nor a chapter of SRD 5.2.1 that opens with its # title"
    )]
    Unknown,
}

/// Which of the files some bytes are, whatever they were called, and their text.
pub fn recognize(bytes: &[u8]) -> Result<(&'static File, String), Unusable> {
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] => return Err(Unusable::Archive),
        [b'%', b'P', b'D', b'F', ..] => return Err(Unusable::Pdf),
        _ => import::decode(bytes).map_err(|error| match error {
            import::ImportError::NotText { line } => Unusable::NotText(line),
            _ => Unusable::Unknown,
        })?,
    };
    let file = match text.trim_start().chars().next() {
        None => return Err(Unusable::Empty),
        Some('[' | '{') => of_json(&text)?,
        _ if pattern!(r"(?i)^\s*<(!doctype|html)").is_match(&text) => {
            return Err(Unusable::WebPage);
        }
        _ => of_markdown(&text)?,
    };
    if file.passages(&text).is_empty() {
        return Err(Unusable::NoEntries(file.name));
    }
    Ok((file, text.into_owned()))
}

fn of_json(text: &str) -> Result<&'static File, Unusable> {
    let records: Value = serde_json::from_str(text).map_err(Unusable::BadJson)?;
    let address = records[0]["url"].as_str().unwrap_or_default();
    // Older copies have no year in their addresses.
    let parts = pattern!(r"^/api/(?:(\d{4})/)?([-a-z]+)/").captures(address);
    let parts = parts.ok_or(Unusable::OtherJson)?;
    if parts.get(1).is_some_and(|year| year.as_str() != "2014") {
        return Err(Unusable::JsonOf2024);
    }
    let is_it = |file: &&File| matches!(file.form, Form::Json(folder) if *folder == parts[2]);
    FILES.iter().find(is_it).ok_or(Unusable::Unneeded)
}

fn of_markdown(text: &str) -> Result<&'static File, Unusable> {
    let heading = text.lines().find_map(|line| line.strip_prefix("# "));
    let heading = heading.ok_or(Unusable::Unknown)?.trim();
    let found = FILES.iter().find_map(|file| match file.form {
        Form::Markdown { title, mark, .. } if markdown::is_titled(heading, title) => {
            Some(if text.contains(mark) { Ok(file) } else { Err(Unusable::OtherChapter(title)) })
        }
        _ => None,
    });
    found.unwrap_or(match heading {
        "Monsters" | "Character Creation" => Err(Unusable::Unneeded),
        _ => Err(Unusable::Unknown),
    })
}
