//! A character's spells.

use rollwright_rules::content::{Class, Effect};
use rollwright_rules::words::Id;
use rollwright_rules::{Character, limits};

use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{pattern, tidy, unescaped};
use crate::import::spell::SpellText;

pub(super) fn spells(
    record: Json<'_>,
    is_revised: bool,
    sheet: &mut Character,
    imported: &mut Imported<'_>,
) {
    // The class of a list of spells, and whether it prepares them.
    let class_of = |list: Json<'_>| {
        let class = record
            .at("classes")
            .items()
            .find(|class| class.at("id").text() == list.at("characterClassId").text())?;
        let class = imported.shelves().get::<Class>(&Id::new(&class.at("definition").text()))?;
        let casting = class.casting.as_ref()?;
        // Every 2024 class prepares, but the file marks nothing for one that swaps only at a level-up.
        let is_unmarked = is_revised
            && casting.known.is_empty()
            && !list.at("spells").items().any(|it| it.at("prepared").is_true());
        Some((Id::new(&class.name), !casting.prepared.is_empty() && !is_unmarked))
    };
    let of_classes = record
        .at("classSpells")
        .items()
        .take(limits::LEVEL.into())
        .map(|list| (list.at("spells"), class_of(list)));
    let granted = record.at("spells").fields().map(|(_, list)| (list, None));
    let lists: Vec<_> = of_classes.chain(granted).collect();
    let all = lists.iter().flat_map(|(list, class)| list.items().map(move |spell| (spell, class)));
    for (taken, class) in all.take(limits::LIST) {
        let spell = taken.at("definition");
        let name = Id::new(&spell.text());
        if name.is_empty() {
            continue;
        }
        let id = imported.known_spell(&name).unwrap_or_else(|| {
            imported.repair(
                &spell.text(),
                "the library lacks this spell, so it is kept with its description",
            );
            // On its class's list, it counts among the spells that the class prepares.
            let classes = class.iter().filter(|_| is_revised).map(|it| it.0.to_string()).collect();
            SpellText { classes, ..text(spell) }.add(imported)
        });
        let is_ready = class.as_ref().is_none_or(|(_, prepares)| !prepares)
            || spell.at("level").whole() == Some(0)
            || taken.at("prepared").is_true()
            || taken.at("alwaysPrepared").is_true();
        if !sheet.spells.contains(&id) {
            sheet.spells.push(id.clone());
            sheet.unprepared.push(id.clone());
        }
        // Of two classes that have it, the one that has it ready casts it.
        if let Some((class, _)) = class.as_ref().filter(|_| sheet.unprepared.contains(&id)) {
            sheet.spell_classes.insert(id.clone(), class.clone());
        }
        let feat = super::revised::feat_behind(record, taken).map(|name| Id::new(&name));
        let feat = feat.and_then(|id| imported.shelves().get::<Effect>(&id));
        if let Some(feat) =
            feat.filter(|it| is_revised && class.is_none() && !it.choices.is_empty())
        {
            sheet.spell_classes.insert(id.clone(), Id::new(&feat.name));
        }
        sheet.unprepared.retain(|other| !is_ready || *other != id);
    }
}

/// A description without its HTML.
pub(super) fn plain(html: Json<'_>) -> String {
    let text = html.text().replace("</p>", "\n");
    tidy(&unescaped(&pattern!("<[^>]*>").replace_all(&text, "")))
}

fn text(spell: Json<'_>) -> SpellText {
    let count = spell.at("activation.activationTime").text();
    let time = match spell.at("activation.activationType").whole() {
        Some(3) => "bonus action".to_owned(),
        Some(4) => "reaction".to_owned(),
        Some(6) => format!("{count} minutes"),
        Some(7) => format!("{count} hours"),
        _ => "action".to_owned(),
    };
    let letter = |it: Json<'_>| ["V", "S", "M"].get(it.whole::<usize>()?.checked_sub(1)?).copied();
    let (lasts, range) = (spell.at("duration"), spell.at("range"));
    let length =
        format!("{} {}", lasts.at("durationInterval").text(), lasts.at("durationUnit").text());
    let description = plain(spell.at("description"));
    SpellText {
        name: spell.text(),
        level: spell.at("level").within(0, 9).unwrap_or(0),
        school: spell.at("school").text(),
        classes: Vec::new(),
        time,
        range: range
            .at("rangeValue")
            .whole::<u32>()
            .filter(|feet| *feet > 0)
            .map_or(range.at("origin").text(), |feet| format!("{feet} feet")),
        components: spell.at("components").items().filter_map(letter).collect::<Vec<_>>().join(","),
        duration: format!("{} {length}", lasts.at("durationType").text()).trim().to_owned(),
        concentration: spell.at("concentration").is_true(),
        ritual: spell.at("ritual").is_true(),
        description,
    }
}
