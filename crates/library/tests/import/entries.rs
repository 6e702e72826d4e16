//! Spells, feats, features and magic items, pasted as text.

use rollwright_library::import::{self, Format};
use rollwright_rules::content::Kind;
use serde_json::{Value, json};

use crate::game::{store, table_with};
use crate::{TEXT, assert_has, assert_reports, entry, read};

const BODY: &str = "Each creature in a 15-foot cone must make a Dexterity saving throw, taking 2d6 acid damage on a failed save, or half as much damage on a successful one.";

fn spell_with(duration: &str, text: &str) -> Value {
    let head = "Test\n2nd-level evocation\nCasting Time: 1 action\nRange: 60 feet\nComponents: V";
    entry(&read(format!("{head}\nDuration: {duration}\n{text}")), "Test")
}

fn spell(text: &str) -> Value {
    spell_with("Instantaneous", text)
}

fn feature(text: &str) -> Value {
    entry(&read(format!("Test\nOrigin Feat\n{text}")), "Test")
}

fn item(kind: &str, text: &str) -> Value {
    entry(&read(format!("Test\n{kind}, rare\n{text}")), "Test")
}

#[test]
fn every_layout_of_a_spell_gives_the_same_rules() {
    let layouts = [
        "SOUR MIST\n2nd-level conjuration (ritual)\nCasting Time: 1 action\nRange: Self (15-foot\ncone)\nComponents: V, S, M (a drop of\nvinegar)\nDuration: Instantaneous\n@\nClasses: Wizard",
        "Sour Mist\nLevel 2 Conjuration (Wizard)\nCasting Time: Action or Ritual Range: Self Components: V, S, M (vinegar) Duration: Instantaneous\n@",
        "Sour Mist\nSource: Cellar Notes\n\n2nd-level conjuration (ritual)\n\nCasting Time: 1 action\nRange: Self\nComponents: V, S, M\nDuration: Instantaneous\n\n@\n\nSpell Lists. Wizard",
        "#### Sour Mist\n*2nd-level conjuration (ritual)*\n___\n- **Casting Time:** 1 action\n- **Range:** Self\n- **Components:** V, S, M\n- **Duration:** Instantaneous\n- **Classes:** Wizard\n\n@",
        "Sour Mist\nLevel\n2nd\nCasting Time\n1 Action Ritual\nRange/Area\nSelf (15 ft. )\nComponents\nV, S, M *\nDuration\nInstantaneous\nSchool\nConjuration\nAttack/Save\nDEX Save\nDamage/Effect\nAcid\n@\nSpell Tags:\nDamage\nAvailable For:\nWizard",
    ];
    for layout in layouts {
        let import = read(layout.replace('@', BODY));
        assert_eq!((import.format, import.entries.len()), (Format::Entries, 1), "{layout}");
        let wanted = json!({
            "level": 2, "school": "conjuration", "ritual": true, "classes": ["wizard"],
            "components": ["v", "s", "m"], "area": "15-foot cone", "description": BODY,
            "steps": [{ "save": { "ability": "dex", "damage": "2d6 acid", "half": true } }],
        });
        assert_has(&entry(&import, "Sour Mist"), wanted);
    }
}

#[test]
fn a_paste_can_mix_spells_items_and_stat_blocks() {
    let head = "Sour Mist\nConjuration cantrip\nCasting Time: 1 action\nRange: Self\nComponents: V\nDuration: Instantaneous";
    let import = read(format!(
        "{head}\n{BODY}\n\n{TEXT}\n\nTin Ring\nRing, common\nYou gain a +1 bonus to AC while wearing this ring."
    ));
    assert_eq!(entry(&import, "Sour Mist")["description"], BODY);
    assert_eq!(entry(&import, "Fen Witch"), entry(&read(TEXT), "Fen Witch"));
    assert_eq!(entry(&import, "Tin Ring")["effect"]["modifiers"], json!([{ "ac": "1" }]));
}

#[test]
fn features_need_only_a_title() {
    let names = |text: &str| {
        read(text)
            .entries
            .iter()
            .map(|it| format!("{} {}", it.kind(), it.name()))
            .collect::<Vec<_>>()
    };
    let (first, second) =
        ("You have resistance to cold damage.", "You have advantage on Stealth checks.");
    for text in [
        format!("Thick Pelt\n{first}\nSoft Paws\n{second}"),
        format!("Thick Pelt. {first}\nSoft Paws. {second}"),
        format!("## Snowfolk\n### Thick Pelt\n{first}\n### Soft Paws\n{second}"),
        format!("Level 3: Thick Pelt\n{first}\nLevel 6: Soft Paws\n{second}"),
    ] {
        assert_eq!(names(&text), ["feature Thick Pelt", "feature Soft Paws"], "{text}");
    }
    let letter = import::read(b"Dear Odo\nThank you for the pears.", &Default::default());
    assert!(matches!(letter, Err(import::ImportError::Unknown { .. })));
}

#[test]
fn growth_is_played_only_where_it_is_plain_what_grows() {
    let higher = |text: &str| {
        format!(
            "At Higher Levels. When you cast this spell using a spell slot of 3rd level or higher, {text} above 2nd."
        )
    };
    let damage = |body: &str, text| spell(&format!("{body}\n{}", higher(text)))["steps"].take();
    let slower = damage(BODY, "the damage increases by 1d6 for every two slot levels");
    assert_eq!(slower[0]["save"]["damage"], "2d6 + 1d6 * upcast / 2 acid");
    let mixed = "The target must succeed on a Wisdom saving throw or take 1d6 fire damage and 1d6 cold damage.";
    let named = damage(mixed, "the fire damage increases by 1d6 for each slot level");
    assert_eq!(named[0]["save"]["damage"], "1d6 + 1d6 * upcast fire + 1d6 cold");
    let vague = damage(mixed, "the damage increases by 1d6 for each slot level");
    assert_eq!(vague[0]["save"]["damage"], "1d6 fire + 1d6 cold");
    assert!(vague[1]["note"].is_string(), "{vague}");
    let more = format!(
        "Up to two creatures you touch regain 1d4 hit points.\n{}",
        higher("you can target one additional creature for each slot level")
    );
    assert_has(&spell(&more), json!({ "targets": "2 + upcast", "steps": [{ "heal": "1d4" }] }));
}

#[test]
fn a_choice_of_damage_is_the_casters() {
    let spell = spell(
        "Choose fire or cold, then make a ranged spell attack. On a hit, the target takes 2d8 damage of the chosen type.",
    );
    assert_eq!(spell["choices"], json!(["fire", "cold"]));
    assert_eq!(spell["steps"][1]["steps"][0]["attack"]["damage"], "2d8 cold");
}

#[test]
fn a_zone_rolls_when_someone_enters_and_not_when_it_is_cast() {
    let text = "Nettles fill a 10-foot cube. A creature that enters the area must succeed on a Constitution saving throw or take 1d6 poison damage.";
    let zone = &spell_with("1 minute", text)["steps"][0]["apply"]["actions"][0];
    assert_has(zone, json!({ "due": "other-turn", "area": "10-foot cube" }));
    assert_eq!(zone["steps"][0]["save"]["damage"], "1d6 poison");
}

#[test]
fn what_hangs_on_unread_words_is_a_note_and_does_not_play() {
    for text in [
        "The target takes 2d6 fire damage if it lies.",
        "When the bell next rings, the target must succeed on a Wisdom saving throw or be stunned.",
        "The target has advantage on Wisdom checks that rely on smell.",
    ] {
        assert_eq!(spell(text)["steps"], json!([{ "note": text }]));
    }
    for text in [
        "You have resistance to fire damage while you stand in water.",
        "You have advantage on attack rolls against a sleeping creature.",
        "While you dance, you gain the following benefits:\n• You have resistance to cold damage.",
        "As a bonus action, you can dance, and gain the following benefits:\nGrace. You gain a +2 bonus to AC.",
        "You have advantage on Wisdom saving throws. Once you use this feat, you can't use it again until you finish a long rest.",
    ] {
        let feature = feature(text);
        assert_eq!(feature["modifiers"], Value::Null, "{text}");
        assert!(feature["actions"][0]["steps"][0]["note"].is_string(), "{feature}");
        assert_eq!(feature["description"], text);
    }
}

#[test]
fn a_feature_that_is_all_notes_still_counts_its_uses() {
    let feature = feature(
        "You can ask a crow one question. You can use this feat three times, and you regain all expended uses when you finish a short or long rest.",
    );
    let wanted = json!({ "uses": "3", "recovers": "short rest", "steps": [{ "note": "You can ask a crow one question." }] });
    assert_has(&feature["actions"][0], wanted);
}

#[test]
fn a_feat_gives_spells_with_their_own_uses() {
    let feat = feature(
        "You learn the misty step spell. You can cast it once without a spell slot, and you regain the ability to do so when you finish a long rest. Wisdom is your spellcasting ability for it.",
    );
    let wanted = json!({ "ability": "wis", "spells": ["misty-step"], "innate": [{ "spell": "misty-step", "uses": 1 }], "actions": null });
    assert_has(&feat, wanted);
}

#[test]
fn charges_come_back_only_if_the_text_says_so() {
    let casts = "While holding it, you can expend 1 or more charges to cast one of the following spells: sleep (1 charge) or web (2 charges).";
    let wand = item("Wand", &format!("This wand has 5 charges. {casts}"));
    assert_eq!(
        wand["effect"]["pools"],
        json!([{ "name": "Test", "uses": "5", "recovers": "never" }])
    );
    assert_eq!(
        wand["effect"]["innate"][1],
        json!({ "spell": "web", "pool": "test", "amount": "2" })
    );
    let wand = item(
        "Wand",
        &format!(
            "This wand has 5 charges, and it regains 1d4 + 1 expended charges daily at dawn. {casts}"
        ),
    );
    assert_eq!(
        wand["effect"]["pools"],
        json!([{ "name": "Test", "uses": "5", "regains": "1d4+1" }])
    );
}

#[test]
fn an_item_of_any_kind_says_which_it_is_played_as() {
    let import = read(
        "Test\nWeapon (any axe), rare\nYou have a +2 bonus to attack and damage rolls made with this weapon.",
    );
    assert_has(&entry(&import, "Test")["weapon"], json!({ "base": "battleaxe", "bonus": 2 }));
    assert_reports(&import, "it is played as: Battleaxe");
    assert_eq!(item("Armor (chain mail)", "It never rusts.")["armor"]["base"], 16);
}

#[test]
fn the_report_says_what_is_automatic_and_what_is_a_note() {
    let head = "Sour Mist\nConjuration cantrip\nCasting Time: 1 action\nRange: Self\nComponents: V\nDuration: Instantaneous";
    let import = read(format!("{head}\n{BODY} Milk in the area curdles."));
    let wanted = "Sour Mist: automatic: a DEX save against 2d6 acid (half on a success). Kept as notes for the GM: \"Milk in the area curdles.\"";
    assert_eq!(import.report(false), ["Imported 1 spell from rules text.", wanted]);
}

#[test]
fn a_variant_of_a_built_in_spell_has_its_own_dice() {
    let head = "Fireball\n3rd-level evocation\nCasting Time: 1 action\nRange: Self\nComponents: V\nDuration: Instantaneous";
    assert_eq!(
        entry(&read(format!("{head}\n{BODY}")), "Fireball")["steps"][0]["save"]["damage"],
        "2d6 acid"
    );
}

#[test]
fn a_broken_spell_is_named_with_its_fault() {
    let error = import::read(
        b"Sour Mist\nCasting Time: 1 action\nDuration: 1 round\nIt stinks.",
        &Default::default(),
    );
    assert_eq!(
        error.unwrap_err().to_string(),
        "nothing could be imported. Sour Mist: the spell on line 2 has no readable level"
    );
}

#[test]
fn an_entry_that_is_only_a_name_gives_way_without_a_question() {
    let mut table = table_with(
        "[[feature]]\nname = \"Thick Pelt\"\ngroup = \"feat\"\nsummary = \"Warm.\"\n[[item]]\nname = \"Tin Ring\"",
    );
    let pasted = "Thick Pelt\nYou have resistance to cold damage.\nTin Ring\nRing, common\nYou gain a +1 bonus to AC while wearing it.";
    assert_eq!(store(&mut table, pasted).clashes, []);
    let stored = table.homebrew().entry(Kind::Feature, &"thick-pelt".into());
    assert_eq!(json!(stored)["feature"]["modifiers"], json!([{ "resist": ["cold"] }]));
    assert_eq!(store(&mut table, pasted.replace("cold", "fire")).clashes.len(), 1);
}

#[test]
fn a_spell_for_monstrosities_works_on_no_other() {
    let text = "Choose up to three monstrosities that you can see. Each target must succeed on a Wisdom saving throw or take 2d6 psychic damage.";
    assert_has(&spell(text), json!({ "affects": { "type": ["monstrosity"] } }));
}
