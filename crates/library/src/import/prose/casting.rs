//! Spellcasting, with slots or innate.

use rollwright_rules::content::{Casting, Innate, Pool, Targets};
use rollwright_rules::words::Id;

use super::heading::Heading;
use super::sentence::{Sentence, flat, is_flavor, sentences};
use crate::import::imported::Imported;
use crate::import::pattern::{self, build, capture, number, pattern, word};

/// The casting that a trait or an action describes, if it lists any spell, and what its text says
/// besides.
pub(in crate::import) fn read(
    heading: &Heading,
    text: &str,
    imported: &mut Imported<'_>,
) -> Option<(Casting, Vec<String>)> {
    if let Some(casting) = one_spell(heading, text, imported) {
        return Some(casting);
    }
    if !pattern!("spell|cantrip|casting|psionics|magic").is_match(&heading.name.to_lowercase()) {
        return None;
    }
    let written = text;
    let text = text.to_lowercase().replace("\n* ", "\n").replace('_', "");
    let flat = flat(&text);
    let ability = pattern!(
        r"ability(?: score)? is (<ability>)\b|(?:using|uses) (<ability>) as|^(<ability>) \(dc"
    );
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
        r"(cantrips?)(?:\s\([^)]*\))?\s?:|(at[\s-]will)\s?:|(\d+)\s?/\s?(day|(?:short |long )?rest)(?:\s(?:each|ea|in all))?\s?:"
        r"|(?:\d\w\w\s?-\s?)?(\d)\w\w[\s-]level(?:\s?\((\d+)(?:\s(\d)\w\w-level)?(?:\sslots?)?\))?\s?:"
    );
    let labels: Vec<_> = label.captures_iter(&text).take(40).collect();
    let opening = written
        .get(..labels.first().and_then(|it| it.get(0)).map_or(written.len(), |it| it.start()));
    let usual = pattern!(
        r"level (?:spell)?caster|ability|following|innately cast|at will|\bdc \d|prepared"
    );
    let is_unread = |it: &Sentence| {
        !usual.is_match(&it.lower)
            || pattern!(r"\b(?:if|while|when|unless|only|except|slots?)\b")
                .is_match(&it.lower.replace("only verbal", ""))
    };
    let mut unread: Vec<String> = sentences(opening.unwrap_or(written))
        .into_iter()
        .filter(|it| is_unread(it) && !is_flavor(&it.lower))
        .map(|it| it.written)
        .collect();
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
        let (listed, footnote) = names(&text[start..end], imported);
        unread.extend(footnote);
        for (name, remark) in listed {
            let Some(spell) = imported.spell(&name, level.or(found.get(1).map(|_| 0))) else {
                continue;
            };
            let mut innate = build!(Innate { spell: spell.clone(), uses: group(3).unwrap_or(0) });
            let has_slots = found.get(1).is_some() || level.is_some();
            if !remark.is_empty() && (has_slots || !narrow(&mut innate, &remark)) {
                unread.push(format!("{} ({remark}).", pattern::name(&name)));
            }
            if has_slots {
                casting.spells.push(spell);
            } else {
                innate.recovers =
                    found.get(4).and_then(|it| it.as_str().parse().ok()).unwrap_or_default();
                innate.pool = found[0].contains("in all").then(|| {
                    Id::new(&format!("{:.40} {} per {}", heading.name, innate.uses, &found[4]))
                });
                casting.innate.push(innate);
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
    for (name, _) in
        names(&if whole { listed.to_owned() } else { listed.replace(" and ", ",") }, imported).0
    {
        let uses = heading.uses.and_then(|uses| uses.try_into().ok()).unwrap_or(0);
        let innate = imported
            .spell(&name, None)
            .map(|spell| build!(Innate { spell, uses, recovers: heading.recovers }));
        casting.innate.extend(innate);
    }
    (!casting.spells.is_empty() || !casting.innate.is_empty()).then_some((casting, unread))
}

/// Moves the uses that several spells share into pools, for the trait to hold.
pub(in crate::import) fn pools(casting: &mut Casting) -> Vec<Pool> {
    let mut pools: Vec<Pool> = Vec::new();
    for innate in &mut casting.innate {
        let Some(name) = innate.pool.as_ref().map(Id::title) else { continue };
        let uses = i32::from(std::mem::take(&mut innate.uses)).into();
        let recovers = std::mem::take(&mut innate.recovers);
        if pools.iter().all(|it| it.name != name) {
            pools.push(build!(Pool { name, uses, recovers }));
        }
    }
    pools
}

/// Takes what stands in brackets after a spell, if it is a level or "self only".
fn narrow(innate: &mut Innate, remark: &str) -> bool {
    let level = pattern!(
        r"^(?:(?:cast )?(?:as an? |at )?(\d)\w\w[- ]level(?: spell| version)?|level (\d) version)$"
    );
    innate.level = capture(level, remark).and_then(number).unwrap_or(0);
    innate.targets = (remark == "self only").then_some(Targets::Own);
    innate.level > 0 || innate.targets.is_some()
}

/// `Misty Step (3/Day). The mage casts Misty Step.`
fn one_spell(
    heading: &Heading,
    text: &str,
    imported: &Imported<'_>,
) -> Option<(Casting, Vec<String>)> {
    let uses = heading.uses?.try_into().ok()?;
    let lower = flat(text).to_lowercase();
    let found =
        pattern!(r"^<actor> casts (?:the )?([\w' /]+?)(?: spell)?([,.].*)").captures(&lower)?;
    let spell = imported.known_spell(&Id::new(&found[1]))?;
    let usual = pattern!(
        r"^(?:,? (?:and )?(?:requiring no \w+ components|using (?:the same (?:spellcasting )?ability(?: as spellcasting)?|<ability> as (?:the|its) spellcasting ability))"
        r"| \(spell save dc \d+\))*\.?$"
    );
    let casting = build!(Casting {
        ability: capture(pattern!(r"using (<ability>) as"), &lower).and_then(word),
        dc: capture(pattern!(r"dc (\d+)"), &lower).and_then(number),
        innate: vec![build!(Innate { spell, uses, recovers: heading.recovers })],
    });
    Some((casting, (!usual.is_match(&found[2])).then(|| text.to_owned()).into_iter().collect()))
}

/// The names in a list, each with what stands in brackets after it, and the list's footnote.
fn names(list: &str, imported: &Imported<'_>) -> (Vec<(String, String)>, Option<String>) {
    let masked = pattern!(r"\([^)]*\)")
        .replace_all(list, |it: &regex::Captures<'_>| "_".repeat(it[0].len()));
    let end = pattern!(r"\.|\n\*?(?:the|these|this) |\s\*+\s?(?:the|these|this) ")
        .find(&masked)
        .map_or(list.len(), |it| it.start());
    let footnote = flat(list[end..].trim_start_matches('.'));
    let mut names = Vec::new();
    for found in pattern!(r"([^,;(]+)(?:\(([^)]*)\)?)?").captures_iter(&list[..end]).take(60) {
        let name = found[1].replace('\n', " ");
        let name = name.trim_matches(|it: char| !it.is_alphanumeric()).trim_start_matches("and ");
        let mut apart =
            if list.contains(',') { vec![name.to_owned()] } else { apart(name, imported) };
        let remark = flat(found.get(2).map_or("", |it| it.as_str()));
        let last = apart.pop().filter(|it| !it.is_empty()).map(|name| (name, remark));
        names.extend(apart.into_iter().map(|name| (name, String::new())).chain(last));
    }
    (names, (!is_flavor(&footnote)).then_some(footnote))
}

/// A list that has lost its commas, as the library's spells. Any other name stays whole.
fn apart(name: &str, imported: &Imported<'_>) -> Vec<String> {
    let words: Vec<_> = name.split(' ').take(40).collect();
    let (mut names, mut rest) = (Vec::new(), &words[..]);
    while !rest.is_empty() {
        let Some(length) = (1..=rest.len().min(6))
            .rev()
            .find(|length| imported.has_spell(&Id::new(&rest[..*length].join(" "))))
        else {
            return vec![name.to_owned()];
        };
        names.push(rest[..length].join(" "));
        rest = &rest[length..];
    }
    names
}
