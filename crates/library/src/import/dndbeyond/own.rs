//! What the library does not play becomes features of the sheet's own.

use std::sync::Arc;

use rollwright_rules::content::{Action, Cost, Effect, Entry, Step, Targets};
use rollwright_rules::words::{Id, Name};
use rollwright_rules::{Character, Combatant, OwnFeature};

use super::grant::Grant;
use super::magic::Granted;
use super::parts::{Part, Sort, Standing, has_move};
use super::text::{Blanks, plain};
use super::{File, actions, by_source, modifiers, proficiencies};
use crate::import::feature::FeatureText;
use crate::import::fields::join;
use crate::import::imported::Imported;
use crate::import::json::Json;
use crate::import::pattern::{self, build, clip};

/// The most features of its own that a sheet gets.
const MOST: usize = 300;

/// A part, or everything of one source that names no part.
struct Group<'f, 'a> {
    name: Name,
    from: Name,
    source: &'f str,
    at: Option<usize>,
    part: Option<&'f Part<'a>>,
}

struct Maker<'f, 'a> {
    file: &'f File<'a>,
    /// The character as the library alone gives it.
    bare: &'f Combatant,
    actions: Vec<(String, Option<usize>, Json<'a>)>,
    granted: &'f [Granted<'a>],
}

pub(super) fn features<'a>(
    file: &File<'a>,
    granted: &[Granted<'a>],
    bare: &Combatant,
    sheet: &mut Character,
    imported: &mut Imported<'_>,
) {
    let actions = by_source(file.record, "actions").map(|(source, it)| {
        let part = file.part_of(&source, it);
        (source, part, it)
    });
    let maker = Maker { file, bare, actions: actions.collect(), granted };
    let parts =
        file.parts.iter().enumerate().filter(|(_, it)| it.is_reached).map(|(at, part)| Group {
            name: part.name.clone(),
            from: part.owner.clone(),
            source: &part.source,
            at: Some(at),
            part: Some(part),
        });
    let loose = ["race", "class", "background", "feat", "item"].map(|source| {
        let name = pattern::name(&format!("other {source} features"));
        Group { name, from: "D&D Beyond".into(), source, at: None, part: None }
    });
    for group in parts.chain(loose) {
        let class = group.part.and_then(|it| sheet.classes.get(it.class?)).cloned();
        let level = class.as_ref().map_or(sheet.level(), |it| it.level);
        for effect in maker.effects(&group, level, sheet, imported) {
            add(
                file,
                &group.from,
                class.as_ref().map(|it| it.class.clone()),
                effect,
                bare,
                sheet,
                imported,
            );
        }
    }
    let blanks = Blanks { of: bare, level: sheet.level(), scale: Json::MISSING };
    for custom in file.record.at("customActions").items().take(MOST) {
        let effect = actions::read(
            custom,
            text_of(&custom.text(), blanks.text(custom), false),
            bare,
            imported,
        );
        add(file, "Custom action", None, effect, bare, sheet, imported);
    }
    let background = file.record.at("background.definition");
    if !background.at("featureIsFeat").is_true() && !background.at("featureName").text().is_empty()
    {
        let text = text_of(
            &background.at("featureName").text(),
            plain(background.at("featureDescription")),
            true,
        );
        add(file, "Background", None, text.read(imported), bare, sheet, imported);
    }
    let names = join(sheet.own_features.iter().map(|it| it.effect.name.to_string()), "; ");
    if !names.is_empty() {
        let message = format!(
            "the library lacks these features, so its sheet keeps them, with their text and uses: {names:.1000}"
        );
        imported.repair(&file.name, message);
    }
}

fn text_of(name: &str, text: String, applied: bool) -> FeatureText {
    FeatureText { name: pattern::name(name).to_string(), text, applied, ..FeatureText::default() }
}

impl<'a> Maker<'_, 'a> {
    /// A group's own effect, and one for each of its actions that has another name.
    fn effects(
        &self,
        group: &Group<'_, 'a>,
        level: u8,
        sheet: &mut Character,
        imported: &mut Imported<'_>,
    ) -> Vec<Effect> {
        let (file, standing) = (self.file, group.part.map_or(Standing::Shown, |it| it.standing));
        let is_in_group =
            |source: &str, at: Option<usize>| source == group.source && at == group.at;
        let all: Vec<_> = file.grants.iter().filter(|it| is_in_group(&it.from, it.part)).collect();
        let is_wanted = |action: &Json<'_>| match standing {
            Standing::Played => false,
            Standing::Lacking => true,
            Standing::Shown => {
                !has_move(self.bare, &action.text())
                    && (group.part.is_none() || actions::has_numbers(*action))
            }
        };
        let listed = self.actions.iter().filter(|(source, at, _)| is_in_group(source, *at));
        let mut listed: Vec<Json<'a>> = listed.map(|it| it.2).filter(is_wanted).collect();

        let blanks = Blanks {
            of: self.bare,
            level,
            scale: group.part.map_or(Json::MISSING, |it| it.record.at("levelScale")),
        };
        let text = group
            .part
            .filter(|_| standing == Standing::Lacking)
            .map(|it| blanks.text(it.definition()));
        let text = text.unwrap_or_default();
        // The file's modifiers are its reading of the text, so those sentences are not read again.
        let is_its_option = |at: usize| group.at.is_some() && file.parts[at].parent == group.at;
        let applied =
            !all.is_empty() || file.grants.iter().any(|it| it.part.is_some_and(is_its_option));
        let has_spells = self.granted.iter().any(|it| is_in_group(&it.source, it.part));
        let has_options = (0..file.parts.len()).any(is_its_option);
        let namesake = listed.iter().position(|it| Id::new(&it.text()).is_of(&group.name));
        let mut effect = match namesake.map(|at| listed.remove(at)) {
            Some(action) => {
                let said =
                    Some(blanks.text(action)).filter(|it| !it.is_empty()).unwrap_or(text.clone());
                actions::read(action, text_of(&group.name, said, applied), self.bare, imported)
            }
            None if listed.is_empty() && !has_options && !text.is_empty() => {
                text_of(&group.name, text.clone(), applied).read(imported)
            }
            None => build!(Effect { name: group.name.clone() }),
        };
        // Its text speaks of every option, and only the picked ones hold.
        if namesake.is_none() && listed.is_empty() && has_options && !text.is_empty() {
            note(&mut effect, &text);
        }
        if !text.is_empty() {
            effect.description = text;
        }
        if has_spells {
            (effect.innate, effect.spells) = (Vec::new(), Vec::new());
        }
        self.granted
            .iter()
            .filter(|it| is_in_group(&it.source, it.part))
            .for_each(|it| it.add_to(&mut effect, self.bare));
        if standing != Standing::Played {
            self.apply(group, standing, all, &mut effect, sheet, imported);
        }
        // A pick that only sets up its feature, such as its ability, has nothing of its own.
        let is_named =
            standing == Standing::Lacking && group.part.is_some_and(|it| it.sort != Sort::Option);
        let is_empty = effect == build!(Effect { name: group.name.clone() });
        let others = listed.into_iter().map(|action| {
            actions::read(
                action,
                text_of(&action.text(), blanks.text(action), applied),
                self.bare,
                imported,
            )
        });
        (is_named || !is_empty).then_some(effect).into_iter().chain(others).collect()
    }

    fn apply(
        &self,
        group: &Group<'_, 'a>,
        standing: Standing,
        mut grants: Vec<&Grant<'_>>,
        effect: &mut Effect,
        sheet: &mut Character,
        imported: &mut Imported<'_>,
    ) {
        grants.retain(|it| !proficiencies::is_on_sheet(it));
        let is_walk =
            |it: &&Grant<'_>| it.is("set", "innate-speed-walking") && it.restriction().is_empty();
        for walk in grants.extract_if(.., |it| is_walk(it)) {
            let speed = u16::try_from(walk.value())
                .ok()
                .filter(|_| walk.value() > self.bare.profile().base_speed);
            sheet.speed = sheet.speed.max(speed);
        }
        let held = self.file.held(group.source, self.bare, imported.shelves());
        let held =
            held.iter().filter(|_| standing == Standing::Shown).flat_map(|it| &it.effect.modifiers);
        let unread = modifiers::apply(effect, &grants, &held.collect::<Vec<_>>());
        keep_unread(&self.file.name, effect, &unread, imported);
    }
}

/// Names in the report what an effect does not apply, and keeps that as a note on it.
pub(super) fn keep_unread(
    owner: &str,
    effect: &mut Effect,
    unread: &[String],
    imported: &mut Imported<'_>,
) {
    if !unread.is_empty() {
        let unread = unread.join("; ");
        imported.repair(
            owner,
            format!("not applied, and kept as a note on {}: {unread:.500}", effect.name),
        );
        note(effect, &format!("Not applied: {unread}."));
    }
}

/// A note is shown by a free action, apart from any that costs a turn or a use.
fn note(effect: &mut Effect, text: &str) {
    let name = match effect.actions.is_empty() && effect.triggers.is_empty() {
        true => Name::default(),
        false => format!("{:.80} (notes)", effect.name).into(),
    };
    let (steps, cost) = (vec![Step::Note(clip(&text.replace('\n', " "))).into()], Some(Cost::Free));
    effect.actions.push(build!(Action { name, cost, targets: Some(Targets::Own), steps }));
}

/// Puts an effect on the sheet under a name that nothing else there has. One that the rules would
/// refuse keeps only its text.
pub(super) fn add(
    file: &File<'_>,
    from: &str,
    class: Option<Id>,
    mut effect: Effect,
    bare: &Combatant,
    sheet: &mut Character,
    imported: &mut Imported<'_>,
) {
    if Id::new(&effect.name).is_empty() {
        effect.name = "Unnamed Feature".into();
    }
    if sheet.own_features.len() >= MOST {
        return imported.skip(&effect.name, format!("a sheet keeps at most {MOST} features"));
    }
    let twin = |it: &OwnFeature| it.effect.name == effect.name && *it.effect == effect;
    if sheet.own_features.iter().any(twin) {
        return;
    }
    let is_taken = |name: &str| {
        let id = Id::new(name);
        let own = sheet.own_features.iter().map(|it| &it.effect.name);
        let held = bare.profile().features.iter().map(|it| &it.effect.name);
        own.chain(held).chain(bare.profile().moves.iter().map(|it| &it.name)).any(|it| id.is_of(it))
    };
    let name = pattern::free_name(&effect.name, from, is_taken);
    let moves = effect.actions.iter_mut().chain(&mut effect.triggers);
    moves.filter(|it| it.name == effect.name).for_each(|it| it.name = Name::default());
    effect.name = name;
    let mut effect = Arc::new(effect);
    if let Some(fault) = imported.shelves().problems(&Entry::Feature(Arc::clone(&effect))).first() {
        imported.repair(
            &file.name,
            format!("{} keeps only its text: a value {}", effect.name, fault.message),
        );
        effect = Arc::new(build!(Effect {
            name: effect.name.clone(),
            description: clip(&effect.description)
        }));
    }
    let from = if Id::new(from).is_empty() { "D&D Beyond" } else { from };
    sheet.own_features.push(build!(OwnFeature { from: from.into(), class, effect }));
}
