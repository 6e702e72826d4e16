//! Stat blocks.

use rollwright_rules::content::{
    Casting, Cost, Creature, Effect, EffectRef, Innate, Kind, Modifier, Node, Routine, Spell,
};
use rollwright_rules::words::{Ability, Id, Skill, Word};

use super::description::{Description, Paragraph};
use super::modifiers::damage_types;
use super::phrase::{
    all, around, counted, either, given, join, maybe, or, ordinal, sentence, sentences, words,
};
use super::wording::Wording;

pub(super) fn subtitle(creature: &Creature) -> String {
    let kin = around(" (", join(creature.kin.iter().map(words), ", "), ")");
    let kind = creature.kind.map_or("creature", Word::key);
    format!("{} {kind}{kin}{}", creature.size.label(), around(", ", &creature.alignment, ""))
}

impl Wording<'_> {
    pub fn creature(self, creature: &Creature) -> Description {
        let edition = creature.edition.unwrap_or(self.shelves.edition());
        let (shelves, adjusted) = (self.shelves.for_edition(edition), creature.adjusted);
        Self { shelves, adjusted, ..self }.stat_block(creature)
    }

    fn stat_block(self, creature: &Creature) -> Description {
        let mut block = Description::new(&creature.name, subtitle(creature), &creature.summary);
        let dice = maybe(creature.hit_dice.as_ref(), |dice| match self.adjusted.hp {
            0 => format!(" ({dice})"),
            by => format!(" ({dice}, {by:+})"),
        });
        let speeds = creature.speeds.iter().map(|(way, feet)| format!(", {way} {feet} ft."));
        block.fact(
            "Armor class",
            format!("{}{}", creature.ac, around(" (", &creature.ac_from, ")")),
        );
        block.fact("Initiative", maybe(creature.initiative, |bonus| format!("{bonus:+}")));
        block.fact("Hit points", format!("{}{dice}", creature.hp));
        block.fact("Speed", format!("{} ft.{}", creature.speed.unwrap_or(30), join(speeds, "")));
        block.fact("Adjusted", super::adjusted::how(creature));
        block.scores = creature.scores;
        self.numbers(creature, &mut block);

        let traits = creature.traits.iter().map(|shared| {
            let effect = match shared {
                EffectRef::Named(id) => match self.shelves.get::<Effect>(id) {
                    Some(effect) => effect,
                    None => return Paragraph::new(id.title(), ""),
                },
                EffectRef::Inline(effect) => effect,
            };
            block.notes_of(&effect.name, Node::Effect(effect));
            Paragraph::new(effect.name.as_str(), self.effect(effect).join(" "))
        });
        let traits: Vec<_> = traits.collect();
        let casting = creature.casting.iter().flat_map(|casting| self.casting(casting));
        block.section("", traits.into_iter().chain(casting));

        for heading in HEADINGS {
            let lead = match heading {
                ACTIONS => multiattack(creature),
                LEGENDARY => Paragraph::plain(given(
                    creature.legendary > 0,
                    format!(
                        "{} a round{}, each at the end of another creature's turn.",
                        counted(creature.legendary, "legendary action"),
                        maybe(creature.lair.and_then(|lair| lair.legendary), |count| format!(
                            " ({count} in its lair)"
                        ))
                    ),
                )),
                _ => Paragraph::plain(""),
            };
            let actions =
                creature.actions.iter().filter(|action| heading_of(action.cost()) == heading);
            let actions = actions.map(|action| {
                let usage = around(" (", self.usage(action, true), ")");
                Paragraph::new(format!("{}{usage}", action.name), self.action(action))
            });
            let casts =
                creature.casting.iter().flat_map(|it| &it.innate).filter(|it| !it.name.is_empty());
            let casts = casts.filter(|it| heading_of(self.cost_of(it)) == heading).map(|it| {
                let uses = Some(self.innate_uses(it)).filter(|_| it.uses > 0 || it.pool.is_some());
                Paragraph::new(
                    format!("{}{}", it.name, maybe(uses, |uses| format!(" ({uses})"))),
                    format!("Casts {}.", self.innate_spell(it)),
                )
            });
            block.section(heading, [lead].into_iter().chain(actions).chain(casts));
        }
        block.long_text(&creature.description);
        creature.actions.iter().for_each(|it| block.notes_of(&it.name, Node::Action(it)));
        block
    }

    fn cost_of(self, innate: &Innate) -> Cost {
        let own = || Some(self.shelves.get::<Spell>(&innate.spell)?.time);
        innate.time.or_else(own).unwrap_or_default()
    }

    /// Saves, skills, defenses, senses and the rating.
    fn numbers(self, creature: &Creature, block: &mut Description) {
        let (scores, training) = (creature.scores.unwrap_or_default(), &creature.training);
        let trained = |ability| scores.modifier(ability) + creature.cr.proficiency();
        let save = |of: Ability| {
            creature.saves.get(&of).copied().or(training.saves.contains(of).then(|| trained(of)))
        };
        let skill = |of: Skill| {
            let derived = training.skills.contains(of).then(|| trained(of.ability()));
            creature.skills.get(&of).copied().or(derived)
        };
        let saves =
            Ability::ALL.iter().map(|of| maybe(save(*of), |it| format!("{} {it:+}", of.short())));
        let skills =
            Skill::ALL.iter().map(|of| maybe(skill(*of), |it| format!("{} {it:+}", of.label())));
        block.detail("Saving throws", join(saves, ", "));
        block.detail("Skills", join(skills, ", "));

        let mut rows = [
            ("Vulnerabilities", vec![join(creature.vulnerable, ", ")]),
            ("Resistances", vec![join(creature.resist, ", ")]),
            ("Immunities", vec![join(creature.immune, ", ")]),
            ("Condition immunities", vec![join(creature.immune_to, ", ")]),
            ("Defenses", Vec::new()),
        ];
        for defense in &creature.defenses {
            let (row, text) = match &defense.what {
                Modifier::Vulnerable(types) => (0, self.defense(damage_types(*types), defense)),
                Modifier::Resist(types) => (1, self.defense(damage_types(*types), defense)),
                Modifier::Immune(types) => (2, self.defense(damage_types(*types), defense)),
                Modifier::ImmuneTo(conditions) => (3, self.defense(all(*conditions), defense)),
                _ => (4, self.modifier(defense)),
            };
            rows[row].1.push(text);
        }
        rows.into_iter().for_each(|(label, texts)| block.detail(label, join(texts, "; ")));

        let perception = skill(Skill::Perception).unwrap_or(scores.modifier(Ability::Wis));
        let passive = format!("passive Perception {}", perception.saturating_add(10));
        block.detail("Gear", &creature.gear);
        block.detail("Senses", join([&creature.senses, &passive], ", "));
        block.detail("Languages", &creature.languages);
        let in_lair = maybe(creature.lair.and_then(|lair| lair.xp), |xp| {
            format!(", or {} in its lair", creature.scaled_xp(xp))
        });
        block.detail("Challenge", format!("{} ({} XP{in_lair})", creature.cr, creature.xp()));
    }

    /// A heading paragraph, then one for each spell level and each number of innate uses.
    fn casting(self, casting: &Casting) -> Vec<Paragraph> {
        let class = maybe(casting.class.as_ref(), |id| self.name(Kind::Class, id).to_lowercase());
        let class = or(class, "caster");
        let terms = [
            given(casting.level > 0, format!("level {} {class}", casting.level)),
            maybe(casting.ability, |ability| ability.label().to_owned()),
            maybe(casting.dc, |dc| format!("save DC {}", self.dc(dc))),
            maybe(casting.attack, |bonus| format!("{:+} to hit", self.to_hit(bonus))),
        ];
        let name = if casting.spells.is_empty() { "Innate Spellcasting" } else { "Spellcasting" };
        let mut paragraphs = vec![Paragraph::new(name, sentence(join(terms, ", ")))];
        let level_of = |id: &&Id| self.shelves.get::<Spell>(id).map_or(0, |spell| spell.level);
        for level in 0..=9 {
            let spells = casting.spells.iter().filter(|id| level_of(id) == level);
            let spells = join(spells.map(|id| self.name(Kind::Spell, id)), ", ");
            let slots = usize::from(level).checked_sub(1).and_then(|at| casting.slots.get(at));
            let slots =
                maybe(slots.filter(|it| **it > 0), |it| format!(" ({})", counted(it, "slot")));
            let label = if level == 0 {
                "Cantrips".to_owned()
            } else {
                format!("{} level{slots}", ordinal(level))
            };
            if !(spells.is_empty() && slots.is_empty()) {
                paragraphs.push(Paragraph::plain(sentence(join([label, spells], ": "))));
            }
        }
        let mut groups: Vec<(String, Vec<String>)> = Vec::new();
        for innate in casting.innate.iter().filter(|it| it.name.is_empty()) {
            let (uses, spell) = (self.innate_uses(innate), self.innate_spell(innate));
            match groups.iter_mut().find(|(same, _)| *same == uses) {
                Some((_, spells)) => spells.push(spell),
                None => groups.push((uses, vec![spell])),
            }
        }
        paragraphs.extend(groups.into_iter().map(|(uses, spells)| {
            let each = given(spells.len() > 1 && uses != "at will", " each");
            Paragraph::plain(sentence(format!("{uses}{each}: {}", spells.join(", "))))
        }));
        paragraphs
    }
}

const ACTIONS: &str = "Actions";
const LEGENDARY: &str = "Legendary actions";
const HEADINGS: [&str; 5] = [ACTIONS, "Bonus actions", "Reactions", LEGENDARY, "Lair actions"];

fn heading_of(cost: Cost) -> &'static str {
    HEADINGS[match cost {
        Cost::Bonus => 1,
        Cost::Reaction => 2,
        Cost::Legendary(_) => 3,
        Cost::Lair => 4,
        _ => 0,
    }]
}

fn multiattack(creature: &Creature) -> Paragraph {
    let option = |id: &Id, count| match id.as_str() {
        "any" => format!("attack{}", given(count > 1, "s")),
        kind @ ("melee" | "ranged") => format!("{kind} attack{}", given(count > 1, "s")),
        _ => {
            let action = creature.actions.iter().find(|action| id.is_of(&action.name));
            action.map_or_else(|| id.title(), |action| action.name.clone()).to_string()
        }
    };
    let routine = |routine: &Routine| {
        all(routine.parts().map(|(count, options)| {
            let is_kind =
                options.iter().all(|id| matches!(id.as_str(), "any" | "melee" | "ranged"));
            let names = either(options.iter().map(|id| option(id, count)));
            match (count, is_kind, options.len()) {
                (_, true, _) => format!("{count} {names}"),
                (1, _, 1) => names,
                (1, ..) => format!("one of {names}"),
                (_, _, 1) => format!("{count} × {names}"),
                _ => format!("{count} × ({names})"),
            }
        }))
    };
    let text = sentences([join(creature.multiattack.iter().map(routine), "; or ")]);
    Paragraph::new(given(!text.is_empty(), "Multiattack"), text)
}
