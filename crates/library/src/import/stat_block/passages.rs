//! The traits and actions of a stat block, each handed to the reader of its kind of prose.

use rollwright_rules::content::{Action, Cost, Creature, Effect, Spell, Spend, Step};
use rollwright_rules::words::{Id, Name};

use super::action_text::{ActionText, MOST};
use super::options;
use super::parts::{Passage, Section};
use crate::import::imported::Imported;
use crate::import::pattern::{build, capture, clip, count, free_name, pattern};
use crate::import::prose::{self, Heading, casting, multiattack, traits};

pub(super) fn read(passages: &[Passage], creature: &mut Creature, imported: &mut Imported<'_>) {
    if passages.len() > MOST {
        imported.repair(
            &creature.name,
            format!("only the first {MOST} of its traits and actions are read"),
        );
    }
    let (mut texts, mut others, mut description) = (Vec::new(), Vec::new(), Vec::new());
    for Passage { section, heading: title, text } in passages.iter().take(MOST) {
        let (mut section, mut heading, text) = (
            *section,
            Heading::read(title),
            clip(&pattern!(r"(?i)(?:<br ?/?>)+").replace_all(text, "\n")),
        );
        // Some programs have no list for these, and store each as one action.
        match Id::new(&heading.name).as_str() {
            "lair-actions" => (section, heading) = (Section::Lair, Heading::default()),
            "regional-effects" => section = Section::Description,
            _ => {}
        }
        let lower = text.to_lowercase().replace('\n', " ");
        let budget =
            capture(pattern!(r"(?:take|has) (<count>) legendary action|uses: (\d+)"), &lower)
                .and_then(count);
        let unnamed = Id::new(&heading.name).is_empty();
        if section == Section::Legendary
            && (unnamed || heading.name.to_lowercase().starts_with("legendary action"))
        {
            creature.legendary =
                budget.or(lower.split(' ').next().and_then(count)).unwrap_or(creature.legendary);
            if let Some(in_lair) = capture(pattern!(r"\((\d+) in lair\)"), &lower).and_then(count) {
                creature.lair.get_or_insert_default().legendary = Some(in_lair);
            }
            let is_usual =
                budget.is_some() && !pattern!(r"\b(?:if|while|unless)\b|mythic").is_match(&lower);
            if !is_usual && lower.contains(' ') && prose::has_rules(&text) {
                creature.traits.push(traits::noted("Legendary Actions", &text));
            }
        } else if section == Section::Lair && unnamed {
            let options = text.split(['•']).flat_map(|it| it.split("\n- ")).skip(1).zip(1..10);
            let mut options: Vec<_> =
                options.map(|(text, number)| (format!("Lair Action {number}"), text)).collect();
            if options.is_empty() {
                options.push(("Lair Action".to_owned(), &text));
            }
            texts.extend(options.into_iter().map(|(name, text)| ActionText {
                section,
                heading: Heading::read(&name),
                text: text.to_owned(),
                pool: None,
            }));
        } else if section == Section::Description || unnamed {
            if section != Section::Description && prose::has_rules(&text) {
                creature.traits.push(traits::noted("Text with No Name", &text));
            }
            description.push(format!("{title} {text}").trim().to_owned());
        } else if let Some((mut casting, unread)) = casting::read(&heading, &text, imported) {
            // "Using the same spellcasting ability."
            if let Some(first) = creature.casting.first().filter(|_| casting.ability.is_none()) {
                (casting.ability, casting.dc) = (first.ability, casting.dc.or(first.dc));
            }
            let cost = match section {
                Section::Bonus => Some(Cost::Bonus),
                Section::Reactions => Some(Cost::Reaction),
                Section::Legendary => Some(Cost::Legendary(heading.costs.unwrap_or(1))),
                _ => None,
            };
            for innate in &mut casting.innate {
                let own = imported.shelves().get::<Spell>(&innate.spell).map(|it| it.time);
                innate.time = cost.filter(|_| cost != own);
            }
            let pools = casting::pools(&mut casting);
            creature.casting.push(casting);
            let title = format!("{:.60} Notes", heading.name);
            creature
                .traits
                .extend((!unread.is_empty()).then(|| traits::noted(&title, &unread.join(" "))));
            creature
                .traits
                .push(build!(Effect { name: heading.name, summary: text, pools }).into());
        } else if Id::new(&heading.name).as_str().replace('-', "") == "multiattack" {
            heading.name = "Multiattack".into();
            others.push((heading, text));
        } else if section == Section::Traits && !prose::is_attack(&lower) {
            others.push((heading, text));
        } else {
            texts.push(ActionText { section, heading, text, pool: None });
        }
    }
    creature.description = clip(&description.join("\n"));
    let texts = options::split(texts, creature);
    actions(&texts, creature);

    let usable =
        || creature.actions.iter().filter(|it| matches!(it.cost(), Cost::Action | Cost::Attack));
    let names: Vec<Name> = usable().map(|it| it.name.clone()).collect();
    let is_attack =
        |it: &&Action| matches!(it.steps.first().map(|step| &step.what), Some(Step::Attack(_)));
    let attacks: Vec<Name> = usable().filter(is_attack).map(|it| it.name.clone()).collect();
    for (heading, text) in others {
        if heading.name != "Multiattack" {
            creature.traits.push(traits::read(&heading, &text, &attacks, imported.shelves()));
            continue;
        }
        let (routines, whole) = multiattack::read(&text, &names, &attacks);
        let whole = whole && heading.remark.is_empty();
        let text =
            if heading.remark.is_empty() { text } else { format!("({}) {text}", heading.remark) };
        creature.multiattack.extend(routines);
        creature
            .traits
            .extend((!whole && !text.is_empty()).then(|| traits::noted("Multiattack", &text)));
    }
}

fn actions(texts: &[ActionText], creature: &mut Creature) {
    let usable: Vec<Name> = texts
        .iter()
        .filter(|it| it.section == Section::Actions)
        .map(|it| it.heading.name.clone())
        .collect();
    for ActionText { section, heading, text, pool } in texts {
        let mut heading = heading.clone();
        let is_taken = |name: &str| creature.actions.iter().any(|it| Id::new(name).is_of(&it.name));
        let told_by = if *section == Section::Legendary { "Legendary" } else { &heading.remark };
        heading.name = free_name(&heading.name, told_by, is_taken);
        let mut action = prose::action(&heading, text, &usable);
        action.spend = pool.clone().map(|pool| build!(Spend { pool: Some(pool) }));
        action.cost = match section {
            Section::Reactions => Some(Cost::Reaction),
            Section::Legendary => Some(Cost::Legendary(heading.costs.unwrap_or(1))),
            Section::Lair => Some(Cost::Lair),
            _ if *section == Section::Bonus || heading.is_bonus_action => Some(Cost::Bonus),
            _ => action.cost,
        };
        creature.actions.push(action);
    }
    if creature.legendary == 0 && texts.iter().any(|it| it.section == Section::Legendary) {
        creature.legendary = 3;
    }
}
