//! Spell cards.

use rollwright_rules::content::{Cost, EffectRef, Guarded, Kind, Node, Spell, Step, Targets};
use rollwright_rules::words::{Span, Word};

use super::actions::choices;
use super::description::{Description, Paragraph};
use super::phrase::{around, capital, given, join, maybe, ordinal, sentence, sentences};
use super::wording::Wording;

pub(super) fn subtitle(spell: &Spell) -> String {
    let kind = match spell.level {
        _ if spell.unlevelled => "Spell of unknown level".to_owned(),
        0 if spell.is_only_named() => "Cantrip".to_owned(),
        level if spell.is_only_named() => format!("{}-level spell", ordinal(level)),
        0 => format!("{} cantrip", spell.school.label()),
        level => format!("{}-level {}", ordinal(level), spell.school),
    };
    kind + &given(spell.ritual, " (ritual)")
}

impl Wording<'_> {
    pub fn spell(self, spell: &Spell) -> Description {
        let wording = Self { spell_level: Some(spell.level), actor: "the caster", ..self };
        let (opening, wording) = wording.opening(spell.on, &spell.when);
        let wording = match spell.targets {
            Some(Targets::Own) if spell.on.is_empty() => Self { target: wording.actor, ..wording },
            _ => wording,
        };
        let time = match spell.time {
            Cost::Action | Cost::Bonus | Cost::Reaction => format!("1 {}", spell.time),
            time => time.to_string(),
        };
        let components = join(spell.components.iter().map(Word::label), ", ");
        let material = maybe(spell.material.as_ref(), |material| {
            self.name(Kind::Item, &material.item) + &given(material.consumed, ", consumed")
        });

        let mut card = Description::new(&spell.name, subtitle(spell), &spell.summary);
        // A written text says when it is cast, and the engine's terms go with the steps.
        let text = rollwright_library::rule_text::of_spell(spell, self.shelves);
        card.fact("Casting time", join([time, given(text.is_none(), &opening)], ", "));
        card.fact("Range", &spell.range);
        card.fact("Area", &spell.area);
        card.fact("Targets", capital(&wording.target_count(spell.targets.as_ref())));
        card.fact("Components", join([components, material], ": "));
        card.fact("Duration", duration(spell));
        card.fact("Classes", join(self.names(Kind::Class, &spell.classes), ", "));
        let sight = given(spell.sight, "the caster must see each target");
        let offered = given(text.is_some() && !opening.is_empty(), format!("it is cast {opening}"));
        let terms =
            [offered, sight, wording.affects(spell.affects.as_deref()), choices(&spell.choices)];
        let steps = spell.steps.iter().flat_map(|step| wording.lines(step));
        card.section("", [sentences(terms)].into_iter().chain(steps).map(Paragraph::plain));
        card.long_text(&spell.description);
        card.rule_text(text);
        spell.steps.iter().for_each(|step| card.notes_of("", Node::Step(step)));
        card
    }

    /// A step as paragraphs. A chip that is the spell itself gets one for each of its parts.
    fn lines(self, step: &Guarded<Step>) -> Vec<String> {
        let lines = match &step.what {
            _ if !step.when.is_empty() => None,
            Step::ToSelf(steps) => {
                Some(steps.iter().flat_map(|step| self.aimed_at(self.actor).lines(step)).collect())
            }
            Step::Apply(chip @ EffectRef::Inline(effect)) if !self.is_named(chip) => {
                let lines = self.effect(effect);
                let lead = given(!lines.is_empty(), format!("While it lasts, on {}:", self.target));
                Some([lead].into_iter().chain(lines).collect())
            }
            _ => None,
        };
        lines.unwrap_or_else(|| vec![sentence(self.steps(&vec![step.clone()]))])
    }
}

fn duration(spell: &Spell) -> String {
    let base = match spell.duration {
        Span::Instant => given(spell.concentration, "Concentration, ") + "Instantaneous",
        Span::Timed(..) if spell.concentration => {
            format!("Concentration, up to {}", spell.duration)
        }
        span if spell.concentration => format!("Concentration, {span}"),
        span => capital(&span.to_string()),
    };
    let longer = spell.longer.iter().map(|(level, span)| (*level, span.to_string()));
    let free = spell.concentration_below.map(|level| (level, "no concentration".to_owned()));
    let higher =
        longer.chain(free).map(|(level, what)| format!("{what} from {} level", ordinal(level)));
    base + &around(" (", join(higher, ", "), ")")
}
