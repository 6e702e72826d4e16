//! What the formats that store a stat block in fields share.

use std::collections::BTreeMap;

use rollwright_rules::words::{Size, Word};

use super::imported::Imported;
use super::stat_block::{Section, StatBlock};

/// `L` as `Large`. A size that is spelled out stays.
pub(super) fn size(code: &str) -> &str {
    let fits = |size: &&Size| size.key().get(..1).is_some_and(|it| it.eq_ignore_ascii_case(code));
    Size::ALL.iter().find(fits).map_or(code, |size| size.label())
}

/// `Small humanoid (goblinoid), neutral evil`, or nothing if no part is given.
pub(super) fn kind(size: &str, kind: &str, tags: &str, alignment: &str) -> String {
    let tags = if tags.is_empty() { String::new() } else { format!(" ({tags})") };
    Some(format!("{size} {kind}{tags}, {alignment}")).filter(|it| it != " , ").unwrap_or_default()
}

/// The texts that are not empty, with `between` them.
pub(super) fn join(texts: impl IntoIterator<Item = String>, between: &str) -> String {
    texts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(between)
}

/// Keeps a field that the table cannot apply in the creature's description, and says so.
pub(super) fn keep(block: &mut StatBlock, what: &str, text: &str, imported: &mut Imported<'_>) {
    if !text.is_empty() {
        block.passage(Section::Description, "", format!("{what}: {text}"));
        let message = format!("\"{what:.60}\" is not applied, and is kept in its description");
        imported.repair(&block.name, message);
    }
}

/// Names each kind of record that a file holds besides creatures and spells.
pub(super) fn skip_others(counts: BTreeMap<String, usize>, imported: &mut Imported<'_>) {
    for (kind, count) in counts.into_iter().take(50) {
        let message = "only creatures and spells are read from this format";
        imported.skip(&format!("{count} of the kind \"{kind:.40}\""), message);
    }
}

/// The line of senses, for a format that keeps the passive Perception apart.
pub(super) fn senses(senses: String, passive: &str) -> String {
    if passive.is_empty() || senses.to_lowercase().contains("passive") {
        return senses;
    }
    join([senses, format!("passive Perception {passive}")], ", ")
}
