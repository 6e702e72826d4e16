//! Spellcasting, with slots or innate.

use rollwright_rules::content::{Casting, Innate};
use rollwright_rules::words::Id;

use super::heading::Heading;
use super::sentence::flat;
use crate::import::imported::Imported;
use crate::import::pattern::{build, capture, number, pattern, word};

/// The casting that a trait or an action describes, if it lists any spell.
pub(in crate::import) fn read(
    heading: &Heading,
    text: &str,
    imported: &mut Imported<'_>,
) -> Option<Casting> {
    if let Some(casting) = one_spell(heading, text, imported) {
        return Some(casting);
    }
    if !pattern!("spell|cantrip|casting|psionics|magic").is_match(&heading.name.to_lowercase()) {
        return None;
    }
    let text = text.to_lowercase().replace("\n* ", "\n").replace('_', "");
    let flat = flat(&text);
    let ability = pattern!(r"ability(?: score)? is (<ability>)\b|(?:using|uses) (<ability>) as");
    let class =
        capture(pattern!(r"following (\w+) spells|spells (?:prepared )?from the (\w+)"), &flat);
    let mut casting = build!(Casting {
        level: capture(pattern!(r"(\d+)\w\w[- ]*level (?:spellcaster|caster)"), &flat)
            .and_then(number)
            .unwrap_or(0)
            .min(30),
        ability: capture(ability, &flat).and_then(word),
        dc: capture(pattern!(r"dc (\d+)"), &flat).and_then(number),
        attack: capture(pattern!(r"([-+]\d+) to hit"), &flat).and_then(number),
        class: class.map(Id::new).filter(|class| imported.has_class(class)),
    });

    let label = pattern!(
        r"(cantrips?)(?:\s\([^)]*\))?\s?:|(at[\s-]will)\s?:|(\d+)\s?/\s?(day|(?:short |long )?rest)(?:\seach)?\s?:"
        r"|(?:\d\w\w\s?-\s?)?(\d)\w\w[\s-]level(?:\s?\((\d+)(?:\s(\d)\w\w-level)?(?:\sslots?)?\))?\s?:"
    );
    let labels: Vec<_> = label.captures_iter(&text).take(40).collect();
    for (index, found) in labels.iter().enumerate() {
        let start = found.get(0).map_or(0, |all| all.end());
        let end = labels
            .get(index + 1)
            .and_then(|next| next.get(0))
            .map_or(text.len(), |all| all.start());
        let group = |at| found.get(at).and_then(|it| number::<u8>(it.as_str()));
        let level = group(7).or(group(5));
        if let (Some(level @ 1..=9), Some(slots)) = (level, group(6)) {
            casting.slots.resize(casting.slots.len().max(level.into()), 0);
            casting.slots[usize::from(level) - 1] = slots;
        }
        for name in names(&text[start..end]) {
            let Some(spell) = imported.spell(&name, level.or(found.get(1).map(|_| 0))) else {
                continue;
            };
            if found.get(1).is_some() || level.is_some() {
                casting.spells.push(spell);
            } else {
                let recovers =
                    found.get(4).and_then(|it| it.as_str().parse().ok()).unwrap_or_default();
                casting.innate.push(build!(Innate {
                    spell,
                    uses: group(3).unwrap_or(0),
                    recovers
                }));
            }
        }
    }
    // "The mephit can innately cast sleep", or "can cast disguise self and invisibility at will".
    let inline = pattern!(
        r"can innately cast ([\w' /]+?)(?:,|\.| \(| at will)|can cast ([\w' ,/]+?)(?: on \w+self)? at will"
    );
    let listed = capture(inline, &flat)
        .filter(|it| !pattern!("following|spells").is_match(it))
        .unwrap_or_default();
    let whole = imported.has_spell(&Id::new(listed));
    for name in names(&if whole { listed.to_owned() } else { listed.replace(" and ", ",") }) {
        let uses = heading.uses.and_then(|uses| uses.try_into().ok()).unwrap_or(0);
        let innate = imported
            .spell(&name, None)
            .map(|spell| build!(Innate { spell, uses, recovers: heading.recovers }));
        casting.innate.extend(innate);
    }
    (!casting.spells.is_empty() || !casting.innate.is_empty()).then_some(casting)
}

/// `Misty Step (3/Day). The mage casts Misty Step.`
fn one_spell(heading: &Heading, text: &str, imported: &Imported<'_>) -> Option<Casting> {
    let uses = heading.uses?.try_into().ok()?;
    let lower = flat(text).to_lowercase();
    let named = capture(pattern!(r"^[\w' -]+ casts (?:the )?([\w' /]+?)(?: spell)?[,.]"), &lower)?;
    let spell = imported.known_spell(&Id::new(named))?;
    Some(build!(Casting {
        ability: capture(pattern!(r"using (<ability>) as"), &lower).and_then(word),
        dc: capture(pattern!(r"dc (\d+)"), &lower).and_then(number),
        innate: vec![build!(Innate { spell, uses, recovers: heading.recovers })],
    }))
}

/// The names in a list, without its footnote, marks and remarks in brackets.
fn names(list: &str) -> Vec<String> {
    let list = pattern!(r"\([^)]*\)").replace_all(list, "");
    let list = pattern!(r"\.|\n\*?(?:the|these|this) |\s\*+\s?(?:the|these|this) ")
        .split(&list)
        .next()
        .unwrap_or_default();
    let plain = |name: &str| {
        let name = name.replace('\n', " ");
        name.trim_matches(|it: char| !it.is_alphanumeric()).trim_start_matches("and ").to_owned()
    };
    list.split([',', ';']).map(plain).filter(|name| !name.is_empty()).take(60).collect()
}
