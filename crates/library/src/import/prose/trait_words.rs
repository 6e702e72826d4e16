//! The words by which a stat block's trait is known to be the library's trait of that name.

use rollwright_rules::words::Id;

use super::sentence::{Sentence, is_flavor};
use crate::import::pattern::pattern;

/// A trait's name, or its start or end; the stems that its text must have, with `|` between
/// alternatives; and the other rule words that it may have.
const WORDS: [(&str, &str, &str); 24] = [
    ("absorption", "regain|heal", "immun,acid,fire,lightning"),
    ("aggressive", "bonus,move", ""),
    ("blood-frenzy", "advantage,melee,all |max|full|missing|wounded|injured|hurt", "attack"),
    ("brave", "advantage,frightened|fear", "sav"),
    ("camouflage", "advantage,stealth|hid", "check,dexterity"),
    ("cunning-action", "dash,disengage,hid", "bonus"),
    ("dark-devotion", "advantage,charm,frightened|fear", "sav,charmed"),
    ("evasion", "dex,no damage|none", "sav,dexterity,half"),
    ("fey-ancestry", "advantage,charm,sleep", "sav,charmed,magic,immun"),
    ("keen", "advantage,perception", "check,wisdom,sight,hearing,smell"),
    ("legendary-resistance", "fail,succe|pass", "sav"),
    ("magic-resistance", "advantage,magic", "sav,spell"),
    ("magic-weapons", "magic,weapon|'s attacks|its attacks", "attack,resistan,immun"),
    ("nimble-escape", "disengage,hid", "bonus"),
    ("pack-tactics", "advantage,attack,ally|allies|friend", "5 f"),
    ("rampage", "0 h,bonus,bite", "melee,attack,half"),
    ("reckless", "advantage,melee,against", "attack"),
    ("sunlight-sensitivity", "disadvantage,attack,check|perception", "wisdom,sight"),
    ("sure-footed", "advantage,prone,str,dex", "sav,strength,dexterity"),
    ("two-heads", TWO_HEADS, "check,wisdom,sav"),
    ("two-headed", TWO_HEADS, "check,wisdom,sav"),
    ("undead-fortitude", "con,radiant,crit,5", "sav,constitution"),
    ("incorporeal-movement", "force", ""),
    ("echolocation", "deaf", "deafened"),
];
const TWO_HEADS: &str =
    "advantage,perception,blinded,charmed,deafened,frightened,stunned,unconscious";

/// Whether the text has the key words of the library's trait, and opens with no rule word that the
/// trait lacks. `written` is that trait as JSON. A text that only describes leaves it to the name.
pub(super) fn agree(name: &Id, sentences: &[Sentence], written: &str) -> bool {
    let Some(first) = sentences.first() else { return true };
    let text = sentences.iter().map(|it| it.lower.as_str()).collect::<Vec<_>>().join(". ");
    if is_flavor(&text) {
        return true;
    }
    let opening = without_subject(&first.lower);
    let is_its = |part: &str| name.as_str().starts_with(part) || name.as_str().ends_with(part);
    let Some((_, keys, others)) = WORDS.iter().find(|it| is_its(it.0)) else {
        let weighty = pattern!(r"\b(?:(?:dis)?advantage|resistan|vulnerab|reaction|bonus action)");
        return weighty.find_iter(&opening).all(|it| written.contains(it.as_str()));
    };
    let rule_words = pattern!(
        r"\b(?:(?:dis)?advantage|attack|sav|check|melee|ranged|spell|magic|dash|disengage|hid|dodge|bonus|reaction|half"
        r"|bloodied|crit|sight|hearing|smell|perception|stealth|insight|investigation|athletics|acrobatics|initiative|resistan|immun"
        r"|strength|dexterity|constitution|intelligence|wisdom|charisma|<type>|<condition>|\d+ f|(?:two|three|four)\b"
        r"|abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation|cast by|level"
        r"|(?:by|from|against) (?:an? )?(?:<being>|<size>))"
    );
    let has = |word: &str| {
        word == "incapacitated"
            || [keys, others].iter().any(|it| it.split([',', '|']).any(|it| it == word))
    };
    // These differ between traits of one family, or between editions.
    let particular = pattern!("^(?:<type>|sight|hearing|smell|perception)$");
    let is_keen = is_its("keen");
    let fits = |word: &str| {
        has(word)
            && (!particular.is_match(word)
                || written.contains(word)
                || (word == "sight" && !is_keen))
    };
    keys.split(',').all(|key| key.split('|').any(|stem| text.contains(stem)))
        && rule_words.find_iter(&opening).all(|it| fits(it.as_str()))
}

/// The creature's own name may hold a rule word, as a fire giant's does.
fn without_subject(lower: &str) -> String {
    let subject = pattern!(
        r"\bthe (?:[a-z-]+ ){0,2}?[a-z-]+(?:'s| (?:has|have|gets|rolls|can|takes|fails|must|makes|gains|reduces|is subjected|to 0))\b"
    );
    subject.replace_all(lower, "it").into_owned()
}
