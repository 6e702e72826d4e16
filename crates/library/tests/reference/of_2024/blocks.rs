//! The source's stat blocks. Their wording is fixed, so a few patterns find every number, and none
//! of them is the importers'.

use std::sync::LazyLock;

use rollwright_rules::content::{Formula, Node, Step};
use rollwright_rules::words::{Ability, Word};

use super::source::{document, field, number, plain, sections};

pub const FILES: [&str; 2] = ["monsters-A-Z", "animals"];

pub static BLOCKS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let mut blocks: Vec<Block> = Vec::new();
    for file in FILES {
        for (title, text) in sections(&document(file), 4) {
            if text.contains("**AC**") {
                let (name, header) = (title.to_owned(), text.to_owned());
                blocks.push(Block { name, header, ..Block::default() });
            } else if let Some(block) = blocks.last_mut() {
                block.read(title, text);
            }
        }
    }
    assert_eq!(blocks.len(), 330);
    blocks
});

#[derive(Default)]
pub struct Block {
    pub name: String,
    /// The Markdown from the size down to the challenge rating.
    pub header: String,
    /// What stands above the legendary actions.
    pub legendary: String,
    pub passages: Vec<Passage>,
}

/// A trait or an action, in plain text.
pub struct Passage {
    pub section: String,
    pub name: String,
    /// What stands in brackets after the name.
    pub remark: String,
    pub text: String,
}

/// The first saving throw of a passage.
#[derive(Debug, PartialEq)]
pub struct Save {
    pub ability: Ability,
    pub dc: i32,
    pub half: bool,
}

impl Block {
    fn read(&mut self, section: &str, text: &str) {
        let mut parts = pattern!(r"(?m)^\*\*_").split(text);
        self.legendary += &plain(parts.next().unwrap_or_default());
        for part in parts {
            let (heading, text) = part.split_once("_**").expect("a heading ends");
            let heading = heading.trim_end_matches(['.', ')']);
            let (name, remark) = heading.split_once(" (").unwrap_or((heading, ""));
            let [section, name, remark] = [section, name, remark].map(str::to_owned);
            self.passages.push(Passage { section, name, remark, text: plain(text.trim()) });
        }
    }

    /// A labelled line, in small letters.
    pub fn line(&self, label: &str) -> String {
        field(&self.header, label).to_lowercase()
    }
}

impl Passage {
    pub fn is_trait(&self) -> bool {
        self.section == "Traits"
    }

    /// An attack's bonus.
    pub fn bonus(&self) -> Option<i32> {
        number(pattern!(r"Attack Roll: \+(\d+)"), &self.text)
    }

    pub fn save(&self) -> Option<Save> {
        let found = pattern!(r"(\w+) Saving Throw: DC (\d+)").captures(&self.text)?;
        let half = self.text.contains("Success: Half damage");
        Some(Save { ability: Ability::read(&found[1]).ok()?, dc: found[2].parse().ok()?, half })
    }

    /// The damage that comes first after `Hit:` or `Failure:`, with any that "plus" always adds.
    pub fn damage(&self, label: &str) -> Formula {
        let rest = self.text.split_once(label).unwrap_or_default().1;
        let rest = pattern!("—or [^—]*—").replace(rest, " ");
        let amounts = pattern!(
            r"^(?: The target takes| plus)? (\d+)(?: \(([^)]+)\))? (\w+)(?: or \w+)? damage( if)?"
        );
        let (mut rest, mut terms) = (&*rest, Vec::new());
        while let Some(it) =
            amounts.captures(rest).filter(|it| terms.is_empty() || it.get(4).is_none())
        {
            let dice = it.get(2).map_or(&it[1], |dice| dice.as_str());
            terms.push(format!("{} {}", dice.replace(['−', '–'], "-"), it[3].to_lowercase()));
            rest = &rest[it[0].len()..];
        }
        if terms.is_empty() { Formula::default() } else { terms.join(" + ").parse().expect(rest) }
    }
}

/// Every step in a part of an entry, the outer ones first.
pub fn steps(part: Node<'_>) -> Vec<&Step> {
    let mut steps = Vec::new();
    part.walk(&mut |node| {
        if let Node::Step(step) = node {
            steps.push(&step.what);
        }
    });
    steps
}

/// The saving throws that some steps call for.
pub fn saves(steps: &[&Step]) -> Vec<Save> {
    let save = |step: &&Step| match step {
        Step::Save(it) => Some(Save { ability: it.ability, dc: it.dc.at_level(1), half: it.half }),
        _ => None,
    };
    steps.iter().filter_map(save).collect()
}

/// Whether the steps roll each term of the damage, with its dice and its type.
pub fn rolls(steps: &[&Step], wanted: &Formula) -> bool {
    let rolled = steps.iter().filter_map(|step| match step {
        Step::Attack(attack) => Some(&attack.damage),
        Step::Save(save) => Some(&save.damage),
        Step::Damage(damage) => Some(damage),
        _ => None,
    });
    let rolled: Vec<_> = rolled.flat_map(Formula::all_terms).collect();
    wanted.all_terms().all(|term| rolled.contains(&term))
}
