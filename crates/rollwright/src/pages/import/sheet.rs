//! An imported character's whole sheet, to be held against its source.

use maud::{Markup, html};
use rollwright_library::import::Import;
use rollwright_rules::content::{Group, Kind, Modifier, Shelves};
use rollwright_rules::words::{Ability, Check, Id, Skill, Word};
use rollwright_rules::{Character, Combatant, Command, Move, Options, SpellCost, Table, preview};
use rollwright_script::describe::{self, Description, Paragraph, Section};

use super::preview::IN_FULL;
use crate::pages::kit::{name_of, signed};
use crate::pages::rehearsal::{Luck, rehearse};
use crate::pages::{Visit, moves, stat_block};

/// The most entries that are stored in a rehearsal each time that the page is drawn.
const MOST_ENTRIES: usize = 300;

/// The sheets as they would be at this table, if the import has a few characters and nobody else.
pub(super) fn render(visit: &Visit, import: &Import) -> Option<Markup> {
    let (count, mut all) = (import.combatants.len(), import.combatants.iter());
    let is_few = (1..=IN_FULL).contains(&count) && import.entries.len() <= MOST_ENTRIES;
    if import.is_campaign || !is_few || all.any(|it| it.character().is_none()) {
        return None;
    }
    let mut as_new = import.clone();
    as_new.update = false;
    let table = rehearse(visit, &as_new.command(false), Luck::Worst).ok()?.table;
    let seated = table.combatants().iter().filter(|it| visit.table().combatant(it.id).is_none());
    let sheets = seated.zip(&import.combatants).filter_map(|(it, given)| {
        let mut card = describe(visit, &table, it, it.character()?);
        card.title = given.name.to_string();
        Some(card)
    });
    Some(html! { @for card in sheets { section.panel { (stat_block::render(&card)) } } })
}

fn describe(visit: &Visit, table: &Table, it: &Combatant, sheet: &Character) -> Description {
    let shelves = table.shelves(&visit.view.library).for_edition(it.edition());
    let name = |kind, id: &Id| name_of(shelves, kind, id);
    let classes = sheet.classes.iter().map(|taken| {
        let subclass = taken.subclass.iter().map(|id| format!(" ({})", name(Kind::Subclass, id)));
        format!(
            "{} {}{}",
            name(Kind::Class, &taken.class),
            taken.level,
            String::from_iter(subclass)
        )
    });
    let origin = [sheet.race.to_string(), sheet.background.to_string()];
    let ac = it.armor_class();
    let parts =
        ac.parts.iter().filter(|it| it.counts).map(|it| format!("{} {}", it.label, it.value));
    let saves = Ability::ALL
        .iter()
        .map(|of| format!("{} {}", of.short(), signed(it.save(*of).bonus.total)));
    let skills = Skill::ALL.iter().map(|skill| (skill, it.check(Check::Skill(*skill)).bonus.total));
    let skills = skills.filter(|(skill, total)| *total != it.scores().modifier(skill.ability()));
    let slots = (1..=9).map(|level| (level, it.slots(level))).filter(|(_, uses)| uses.most > 0);
    let pools = it.profile().pools.iter().filter(|pool| pool.most > 0);

    let mut card = Description::default();
    card.subtitle = list(classes.chain(origin));
    card.scores = Some(it.scores());
    card.facts = paragraphs([
        ("Armor Class", format!("{} ({})", ac.total, list(parts))),
        ("Hit Points", format!("{} of {}", it.hp(), it.max_hp())),
        ("Speed", format!("{} ft.", it.speed().total)),
        ("Initiative", signed(it.initiative().bonus.total)),
    ]);
    card.details = paragraphs([
        ("Saves", list(saves)),
        (
            "Skills",
            list(skills.map(|(skill, total)| format!("{} {}", skill.label(), signed(total)))),
        ),
        ("Passive Perception", it.passive(Skill::Perception).total.to_string()),
        (
            "Tools",
            list(it.profile().training.tools.iter().map(|id| name(Kind::Item, id).to_string())),
        ),
        ("Defenses", defenses(it, shelves)),
        ("Has", list(it.chips.iter().map(|chip| chip.name.to_string()))),
        ("Slots", list(slots.map(|(level, it)| format!("level {level}: {}/{}", it.left, it.most)))),
        (
            "Uses",
            list(
                pools.map(|pool| format!("{} {}/{}", pool.name, it.uses(&pool.id).left, pool.most)),
            ),
        ),
    ]);
    let features = it.profile().features.iter().filter(|it| !it.from.is_empty());
    let features = features
        .map(|it| (it.effect.name.as_str(), describe::effect(&it.effect, shelves).join(" ")));
    let sections = [
        ("Attacks and actions", actions(visit, table, it)),
        ("Spells", spells(it)),
        ("Features", features.map(|(name, text)| paragraph(name, text)).collect()),
        ("Gear", gear(it)),
        ("Notes", sheet.notes.lines().map(|line| paragraph("", line.to_owned())).collect()),
    ];
    for (heading, paragraphs) in sections.into_iter().filter(|(_, all)| !all.is_empty()) {
        let mut section = Section::default();
        (section.heading, section.paragraphs) = (heading.to_owned(), paragraphs);
        card.sections.push(section);
    }
    card
}

/// Those that always hold. The others are among its features.
fn defenses(it: &Combatant, shelves: Shelves<'_>) -> String {
    use Modifier::{Immune, ImmuneTo, Resist, Vulnerable};
    let held = it.profile().features.iter().flat_map(|feature| &feature.effect.modifiers);
    let held =
        held.filter(|it| matches!(it.what, Resist(_) | Immune(_) | Vulnerable(_) | ImmuneTo(_)));
    let mut all = rollwright_rules::content::Effect::default();
    for defense in held.filter(|it| it.when.is_empty()) {
        all.modifiers.extend((!all.modifiers.contains(defense)).then(|| defense.clone()));
    }
    describe::effect(&all, shelves).join(" ")
}

fn actions(visit: &Visit, table: &Table, it: &Combatant) -> Vec<Paragraph> {
    let gist = |action: &Move| {
        let mut options = Options::default();
        options.free = true;
        let command =
            Command::Use { who: it.id, action: action.id.clone(), targets: vec![it.id], options };
        moves::gist(&preview(&visit.view.library, table, &command).unwrap_or_default())
    };
    let own = it.profile().moves.iter().filter(|it| it.effect.group != Group::Standard);
    let (rolled, others): (Vec<_>, Vec<_>) =
        own.map(|action| (&action.name, gist(action))).partition(|(_, gist)| !gist.is_empty());
    let others = ("Others", list(others.into_iter().map(|(name, _)| name.to_string())));
    paragraphs(rolled.into_iter().map(|(name, gist)| (name.as_str(), gist)).chain([others]))
}

fn spells(it: &Combatant) -> Vec<Paragraph> {
    let of_level = |level: Option<u8>| {
        let known = it
            .profile()
            .spells
            .iter()
            .filter(|it| (!it.spell.unlevelled).then_some(it.spell.level) == level);
        list(known.map(|known| match known.cost {
            SpellCost::Pool(..) => format!("{} (no slot)", known.name),
            _ if !known.prepared => format!("{} (not prepared)", known.name),
            _ => known.name.to_string(),
        }))
    };
    let label = |level| match level {
        Some(0) => "Cantrips".to_owned(),
        Some(level) => format!("Level {level}"),
        None => "Level not known".to_owned(),
    };
    let levels =
        (0..=9).map(Some).chain([None]).map(|level| paragraph(&label(level), of_level(level)));
    levels.filter(|it| !it.text.is_empty()).collect()
}

fn gear(it: &Combatant) -> Vec<Paragraph> {
    let stacks = |equipped: bool| {
        let stacks = it.inventory.stacks.iter();
        let stacks =
            stacks.filter(|stack| it.inventory.slots_of(&stack.item).next().is_some() == equipped);
        list(stacks.map(|stack| {
            let count =
                if stack.count > 1 { format!("{} × ", stack.count) } else { String::new() };
            format!("{count}{}{}", stack.name, if stack.attuned { " (attuned)" } else { "" })
        }))
    };
    paragraphs([
        ("Equipped", stacks(true)),
        ("Carried", stacks(false)),
        ("Coins", list(it.inventory.coins.iter().map(|(coin, count)| format!("{count} {coin}")))),
    ])
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
}

fn paragraph(name: &str, text: String) -> Paragraph {
    let mut paragraph = Paragraph::default();
    (paragraph.name, paragraph.text) = (name.to_owned(), text);
    paragraph
}

fn paragraphs<'a>(all: impl IntoIterator<Item = (&'a str, String)>) -> Vec<Paragraph> {
    let said = all.into_iter().filter(|(_, text)| !text.is_empty());
    said.map(|(name, text)| paragraph(name, text)).collect()
}
