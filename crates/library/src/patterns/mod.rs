//! What books keep repeating, as patterns with a few blanks that compile to ordinary entries.
//!
//! ```
//! use rollwright_library::{builtin, patterns};
//!
//! let shelves = builtin().shelves();
//! let pattern = patterns::find("power-attack").expect("a pattern");
//! let typed = [("name".into(), "Wild Swing".into()), ("penalty".into(), "prof".into())].into();
//! let entry = pattern.fill(shelves, None, &typed).entry.expect("no blank is at fault");
//!
//! let opened = patterns::reopen(shelves, &entry).expect("it keeps its blanks");
//! assert_eq!((opened.values["penalty"].as_str(), opened.is_edited), ("prof", false));
//! ```

mod amount;
mod attacks;
mod blanks;
mod curse;
mod dice_pool;
mod foretold_dice;
mod frame;
mod reaction;
mod sentences;
mod subclass_spells;
mod temp_hp_aura;
mod wild_shapes;

use std::collections::BTreeMap;

use rollwright_rules::content::{Entry, Kind, Node, Shelves, Step};
use serde_json::Value;

use blanks::Form;
pub use blanks::{Blank, Input};

/// What is typed into blanks, by key. A blank that is left out has its default.
pub type Values = BTreeMap<String, String>;

/// A kind of feature, spell or subclass that is made by filling in blanks.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    /// What entries and addresses call it.
    pub key: &'static str,
    /// What it does, as a heading.
    pub title: &'static str,
    /// A line on what it covers.
    pub about: &'static str,
    /// What it can make, the usual kind first.
    pub kinds: &'static [Kind],
    /// Asks for its blanks, and gives the entry's keys as a content file would have them.
    write: fn(&mut Form<'_>) -> Value,
}

const FEATURE: &[Kind] = &[Kind::Feature];
const EITHER: &[Kind] = &[Kind::Feature, Kind::Spell];

/// Every pattern.
pub const ALL: &[Pattern] = &[
    Pattern {
        key: "power-attack",
        title: "Trade to-hit for damage",
        about: "A box on the attack takes something off the roll, and adds to the damage.",
        kinds: FEATURE,
        write: attacks::power_attack,
    },
    Pattern {
        key: "dice-pool",
        title: "A pool of dice with riders",
        about: "Maneuvers that share dice: trip or frighten on a hit, mend a miss, strike back.",
        kinds: FEATURE,
        write: dice_pool::write,
    },
    Pattern {
        key: "curse",
        title: "A mark or curse",
        about: "One creature takes more from your hits, for as long as it is marked.",
        kinds: EITHER,
        write: curse::write,
    },
    Pattern {
        key: "bonus-attack",
        title: "A bonus-action attack",
        about: "One more attack after the Attack action, a critical hit, a kill or a spell.",
        kinds: FEATURE,
        write: attacks::bonus_attack,
    },
    Pattern {
        key: "weapon-cantrip",
        title: "A cantrip through a weapon",
        about: "A weapon attack with extra damage, which can leap on or punish a move.",
        kinds: &[Kind::Spell],
        write: attacks::weapon_cantrip,
    },
    Pattern {
        key: "attack-ability",
        title: "Another ability for attacks",
        about: "Weapons hit and hurt with CHA, INT or any other score.",
        kinds: FEATURE,
        write: attacks::attack_ability,
    },
    Pattern {
        key: "first-round",
        title: "More in the first round",
        about: "An extra attack, extra damage, advantage or speed as a fight opens.",
        kinds: FEATURE,
        write: attacks::first_round,
    },
    Pattern {
        key: "foretold-dice",
        title: "Foretold d20s",
        about: "Dice that are rolled at a long rest, and take the place of anyone's d20.",
        kinds: FEATURE,
        write: foretold_dice::write,
    },
    Pattern {
        key: "reaction",
        title: "A reaction that halves, rerolls or adds",
        about: "It is offered when damage arrives, or when a roll could still be turned.",
        kinds: EITHER,
        write: reaction::write,
    },
    Pattern {
        key: "temp-hp-aura",
        title: "An aura of temporary hit points",
        about: "Allies nearby are shielded, once or on every turn.",
        kinds: FEATURE,
        write: temp_hp_aura::write,
    },
    Pattern {
        key: "wild-shapes",
        title: "Better wild shapes",
        about: "Stronger forms for a use of Wild Shape, and more to do in them.",
        kinds: FEATURE,
        write: wild_shapes::write,
    },
    Pattern {
        key: "subclass-spells",
        title: "Spells and slots from a subclass",
        about: "A third caster with another class's list, or spells that are always prepared.",
        kinds: &[Kind::Subclass],
        write: subclass_spells::write,
    },
];

/// The pattern with this key.
pub fn find(key: &str) -> Option<&'static Pattern> {
    ALL.iter().find(|pattern| pattern.key == key)
}

/// A pattern as far as it is filled in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Filled {
    /// The blanks to show. Which they are depends on what is picked in them.
    pub blanks: Vec<Blank>,
    /// The entry, unless a blank is at fault. It may still lack a name, and
    /// [`Shelves::problems`] has the last word on it.
    pub entry: Option<Entry>,
    /// What the table will do by itself, in a few sentences.
    pub automatic: Vec<String>,
    /// What the entry does not check, and so is for the table to mind.
    pub unchecked: Vec<&'static str>,
}

impl Pattern {
    /// Reads the blanks, and compiles them. With a `base` of one of its kinds, the entry takes that
    /// one's place, and keeps its name and text unless the blanks `name` and `text` say otherwise.
    pub fn fill(&self, shelves: Shelves<'_>, base: Option<&Entry>, values: &Values) -> Filled {
        let base = base.filter(|it| self.kinds.contains(&it.kind()));
        let mut form = Form::new(shelves, base, values);
        form.open(self);
        let keys = (self.write)(&mut form);
        form.close(self, keys)
    }
}

/// An entry's pattern, with its blanks as they were saved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reopened {
    /// The pattern.
    pub pattern: &'static Pattern,
    /// The blanks.
    pub values: Values,
    /// Whether the entry has been changed in some other way since, which filling it in again undoes.
    pub is_edited: bool,
}

/// The pattern that an entry was made from, if this version has it.
pub fn reopen(shelves: Shelves<'_>, entry: &Entry) -> Option<Reopened> {
    let made = entry.made_from()?;
    let pattern = find(made.pattern.as_str()).filter(|it| it.kinds.contains(&entry.kind()))?;
    let again = pattern.fill(shelves, Some(entry), &made.blanks).entry;
    let is_edited = again.as_ref() != Some(entry);
    Some(Reopened { pattern, values: made.blanks.clone(), is_edited })
}

/// Whether a pattern can take an entry's place with no rule lost: it is a feature or a spell with
/// only text, or a subclass, whose features are kept.
pub fn can_start_from(entry: &Entry) -> bool {
    let mut is_text = match entry {
        Entry::Subclass(it) => return it.casting.is_none(),
        Entry::Spell(_) => true,
        Entry::Feature(it) => {
            it.conditions.is_empty()
                && it.weapons.is_empty()
                && it.spells.is_empty()
                && it.innate.is_empty()
                && it.choices.is_empty()
        }
        _ => false,
    };
    entry.walk(&mut |node| match node {
        Node::Step(step) => is_text &= matches!(step.what, Step::Note(_)),
        Node::Modifier(_) => is_text = false,
        _ => {}
    });
    is_text
}
