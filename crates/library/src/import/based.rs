//! A creature that a file gives as another one with changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use rollwright_rules::content::{Creature, EffectRef, Entry};
use rollwright_rules::words::{Ability, Id, Word};

use super::error::{ImportError, MOST_BYTES};
use super::imported::Imported;
use super::json::Json;
use super::prose::Heading;
use super::stat_block::{Label, StatBlock};

/// The longest chain of copies that is followed.
const DEEPEST: usize = 8;

/// The records of a file that others can name.
pub(super) struct Bases<'a> {
    records: BTreeMap<Id, Json<'a>>,
    /// Copies count toward the limit on a file's size.
    bytes_left: usize,
}

impl<'a> Bases<'a> {
    pub fn of(records: impl DoubleEndedIterator<Item = Json<'a>>) -> Self {
        let records = records.rev().map(|it| (Id::new(&it.text()), it)).collect();
        Self { records, bytes_left: MOST_BYTES }
    }

    /// The first record of this name.
    pub fn get(&mut self, name: &str) -> Result<Option<Json<'a>>, ImportError> {
        let found = self.records.get(&Id::new(name)).copied().filter(|_| !name.is_empty());
        let size = found.map_or(0, |it| it.0.to_string().len());
        self.bytes_left = self.bytes_left.checked_sub(size).ok_or(ImportError::TooLarge)?;
        Ok(found)
    }

    /// A record after those that it copies, and the name of any base that the file lacks.
    pub fn layers(
        &mut self,
        record: Json<'a>,
        base_of: fn(Json<'_>) -> String,
    ) -> Result<(Vec<Json<'a>>, String), ImportError> {
        let mut layers = vec![record];
        loop {
            let name = base_of(layers[0]);
            let is_new = |base: &Json<'_>| !layers.iter().any(|it| std::ptr::eq(it.0, base.0));
            match self.get(&name)?.filter(is_new).filter(|_| layers.len() <= DEEPEST) {
                Some(base) => layers.insert(0, base),
                None => return Ok((layers, name)),
            }
        }
    }
}

/// The creature of a block that may state only how it differs from the library's `base`, whose
/// traits and actions it keeps but for those that it names again or that are `dropped`.
pub(super) fn creature(
    mut block: StatBlock,
    base: &str,
    dropped: &[String],
    imported: &mut Imported<'_>,
) -> Option<Creature> {
    block.lines.retain(|_, line| !line.trim().is_empty());
    if base.is_empty() {
        return block.creature(imported);
    }
    let Some(known) = imported.shelves().get::<Creature>(&Id::new(base)).cloned() else {
        let name = if block.name.is_empty() { base } else { &block.name };
        let lacks = format!("it is based on {base:.60}, which the file and the library lack");
        if ![Label::ArmorClass, Label::HitPoints].iter().all(|it| block.lines.contains_key(it)) {
            imported.skip(name, lacks);
            return None;
        }
        imported.repair(name, format!("{lacks}, so it has only its own parts"));
        return block.creature(imported);
    };
    let given: Vec<Label> = block.lines.keys().copied().collect();
    fill(&mut block, &known);
    let own = block.creature(imported)?;
    let titles = block.passages.iter().map(|it| &it.heading).chain(dropped);
    let replaced: Vec<Id> = titles.map(|it| Id::new(&Heading::read(it).name)).collect();
    let mut made = over(&known, own, &given, &replaced);
    if made == *known {
        imported.skip(&made.name, "it is the library's own creature, with no change");
        return None;
    }
    let is_sound = |it: &Creature| {
        imported.shelves().problems(&Entry::Creature(Arc::new(it.clone()))).is_empty()
    };
    if !made.multiattack.is_empty() && !is_sound(&made) {
        made.multiattack.clear();
        imported
            .repair(&made.name, "its Multiattack needs an action that it lost, and is left out");
    }
    Some(made)
}

/// Takes from the base what a block cannot be read without.
fn fill(block: &mut StatBlock, base: &Creature) {
    if block.name.is_empty() {
        block.name = base.name.to_string();
    }
    let kind = format!("{} {}", base.size.key(), base.kind.map_or("", Word::key));
    let mut fill = |label, line| block.lines.entry(label).or_insert(line).clone();
    fill(Label::ArmorClass, base.ac.to_string());
    fill(Label::HitPoints, base.hp.to_string());
    fill(Label::Challenge, base.cr.to_string());
    // A size or a type that is given comes first, and so is the one that is read.
    let given = fill(Label::Kind, String::new());
    let (what, alignment) = given.rsplit_once(',').unwrap_or((&given, ""));
    let alignment = if alignment.trim().is_empty() { &base.alignment } else { alignment };
    block.lines.insert(Label::Kind, format!("{what} {kind}, {alignment}"));
    for (score, &ability) in block.scores.iter_mut().zip(Ability::ALL) {
        *score = score.or(base.scores.map(|scores| scores[ability].into()));
    }
}

fn over(base: &Creature, own: Creature, given: &[Label], replaced: &[Id]) -> Creature {
    let mut made = base.clone();
    if own.name != base.name {
        (made.name, made.aliases) = (own.name.clone(), Vec::new());
    }
    for label in given {
        match label {
            Label::ArmorClass => {
                (made.ac, made.wears_armor) = (own.ac, own.wears_armor);
                made.ac_from.clone_from(&own.ac_from);
            }
            Label::HitPoints => (made.hp, made.hit_dice) = (own.hp, own.hit_dice.clone()),
            Label::Speed => (made.speed, made.speeds) = (own.speed, own.speeds.clone()),
            Label::Initiative => made.initiative = own.initiative,
            Label::Saves => made.saves.clone_from(&own.saves),
            Label::Skills => made.skills.clone_from(&own.skills),
            Label::Vulnerable => made.vulnerable = own.vulnerable,
            Label::Resist => made.resist = own.resist,
            Label::Immune => made.immune = own.immune,
            Label::Conditions => made.immune_to = own.immune_to,
            Label::Senses => made.senses.clone_from(&own.senses),
            Label::Languages => made.languages.clone_from(&own.languages),
            Label::Challenge => (made.cr, made.xp) = (own.cr, own.xp),
            Label::Gear => made.gear.clone_from(&own.gear),
            _ => {}
        }
    }
    (made.size, made.kind, made.scores) = (own.size, own.kind, own.scores);
    made.alignment = own.alignment;
    if !own.kin.is_empty() || own.kind != base.kind {
        made.kin = own.kin;
    }
    let stays = |name: &str| !replaced.iter().any(|id| id.is_of(name));
    made.traits.retain(|it| match it {
        EffectRef::Named(id) => stays(id.as_str()),
        EffectRef::Inline(effect) => stays(&effect.name),
    });
    made.actions.retain(|it| stays(&it.name));
    if !stays("Multiattack") {
        made.multiattack = own.multiattack;
    }
    if !own.casting.is_empty() || !stays("Spellcasting") {
        made.casting = own.casting;
    }
    if !own.description.is_empty() {
        made.description = own.description;
    }
    made.traits.extend(own.traits);
    made.actions.extend(own.actions);
    made.defenses.extend(own.defenses);
    made.legendary = made.legendary.max(own.legendary);
    made
}
