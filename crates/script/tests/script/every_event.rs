//! Every kind of event has a sentence. The log's matches need a wildcard, since the engine's enums
//! may grow, so the compiler cannot see to this.

use std::collections::BTreeSet;

use rollwright_rules::{Event, Spared};
use rollwright_script::{Audience, Game, event_line, spared};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Brings about each kind of event. A new kind needs a line here.
const SCRIPT: &str = "
    import guarded.toml
    edition 2024
    edition 2014
    item Charm type=worn ac=1
    rule spell-crits-count-twice on
    character Rook fighter:1 hp=40
    character Wren sorcerer:9 hp=40 spells=sleep,polymorph,counterspell,fire-bolt,shield-of-faith,light
    character Corpse fighter:1
    levelup Rook fighter
    xp 30
    coins Rook +1gp
    give stash dagger
    equip Rook longbow,ring-of-protection,ring-of-free-action,cloak-of-protection,amulet-of-health
    give Rook potion-of-healing
    give Wren wand-of-fireballs
    set Wren uses.wand-of-fireballs=1
    take Wren wand-of-fireballs
    give Rook wand-of-fireballs
    roll 1d6
    damage Corpse 99
    heal Corpse 1
    temp Rook 3
    exhaustion Rook 1
    drink Rook potion-of-healing
    add hell-hound as=Hound
    creature Hag hp=99 caster=wizard:5 spells=magic-missile
    set Wren always=counterspell
    fight start Rook=20 Hound=15 Hag=10 Wren=5
    attack Rook Hag longbow
    cast Hag magic-missile Rook free
    use Hound fire-breath Rook free
    use Hound shove Hag choice=push free d20=20,1
    condition Hag +stunned
    attack Hag,Rook Hound unarmed-strike free
    order Rook after=Hound
    next
    next
    cast Wren sleep Hag
    cast Wren polymorph Rook free
    drop Wren
    use Wren convert-slot free
    next
    fight end
    check Rook,Wren stealth dc=10 group cover=half adv d20=3
    add wight
    attack Rook Wight hit damage=4
    amend damage=6
    character Grog barbarian:6 subclass=berserker
    condition Grog +frightened
    use Grog rage
    character Odo wizard:3 spells=mirror-image
    cast Odo mirror-image
    attack Wight Odo longsword d20=20,19
    import rewritten-wight.toml
    update Wight
    remove Hound
    wait 1h
    rest long";

/// The names that an enum's variants are stored under, which serde lists when it meets another.
fn variants<T: DeserializeOwned>(stranger: Value) -> BTreeSet<String> {
    let error = serde_json::from_value::<T>(stranger).err().expect("no such variant").to_string();
    let (_, list) = error.split_once("expected one of").expect("a list of variants");
    list.split('`').skip(1).step_by(2).map(str::to_owned).collect()
}

#[test]
fn the_gm_hears_of_every_kind_of_event() {
    let mut game = Game::seeded(1).in_folder("tests/scenarios/files");
    let mut events = Vec::new();
    for line in SCRIPT.lines() {
        events.extend(game.play(line).unwrap_or_else(|error| panic!("{line}: {error}")).events);
    }
    // No line deletes an entry.
    let deleted = json!({ "event": "entry-deleted", "kind": "item", "name": "Charm" });
    events.push(serde_json::from_value(deleted).expect("an event"));

    let mut unseen = variants::<Event>(json!({ "event": "?" }));
    assert!(unseen.contains("damaged"));
    for event in events {
        assert!(event_line(&event, Audience::Gm).is_some(), "no sentence for {event:?}");
        unseen.remove(json!(event)["event"].as_str().expect("a tag"));
    }
    assert!(unseen.is_empty(), "the script brings about none of {unseen:?}");
}

#[test]
fn every_reason_for_being_spared_has_words_of_its_own() {
    let names = variants::<Spared>(json!("?"));
    let read = |name: &String| {
        serde_json::from_value(json!(name))
            .or_else(|_| serde_json::from_value(json!({ name: "Ward" })))
    };
    let words: BTreeSet<_> = names.iter().map(|name| spared(&read(name).expect(name))).collect();
    assert_eq!(words.len(), names.len(), "{names:?} come to {words:?}");
}
