//! What a viewer is shown of a table that has secrets.

use rollwright_rules::content::Kind;
use rollwright_rules::words::Id;
use rollwright_rules::{
    Combatant, Health, Played, Reply, Request, Session, SessionError, Table, Viewer,
};
use rollwright_script::{Context, Game, Statement, ask, lines_by_event, parse};

const PARTY: &str = "character Ann fighter:5 str=16 hp=60
    character Bob wizard:5 int=16 hp=40 spells=shield,conjure-animals
    equip Ann longsword";

/// A table with [`PARTY`] at it, whose dice all show 1 unless a line gives them.
struct Evening {
    session: Session,
    played: Vec<Played>,
}

impl Evening {
    fn after(script: &str) -> Self {
        let mut evening = Self { session: Game::strict().session().clone(), played: Vec::new() };
        evening.play(PARTY);
        evening.play(script);
        evening
    }

    fn request(&self, line: &str) -> Request {
        match parse(line, &Context::new(self.session.table(), self.session.shelves())) {
            Ok(Statement::Request(request)) => request,
            other => panic!("{line}: {other:?}"),
        }
    }

    /// Forgets the earlier log.
    fn play(&mut self, script: &str) {
        self.played.clear();
        for line in script.lines() {
            match self.session.submit(self.request(line), &mut |_| Some(1)) {
                Ok(Reply::Done(played, _)) => self.played.push(played),
                Ok(_) => {}
                Err(refusal) => panic!("{line}: {refusal}"),
            }
        }
    }

    fn player(&self, name: &str) -> Viewer {
        Viewer::player(self.session.table(), &[named(self.session.table(), name).id])
    }

    fn shown(&self, viewer: &Viewer) -> Table {
        viewer.table(self.session.library(), self.session.table())
    }

    fn log(&self, viewer: &Viewer) -> Vec<String> {
        let lines = self.played.iter().flat_map(|played| lines_by_event(played, viewer));
        lines.flatten().map(|line| line.to_string()).collect()
    }

    fn chips(&self, viewer: &Viewer, name: &str) -> Vec<String> {
        named(&self.shown(viewer), name).chips.iter().map(|chip| chip.name.to_string()).collect()
    }

    fn names(&self) -> Vec<&str> {
        self.session.table().combatants().iter().skip(2).map(|it| it.name.as_str()).collect()
    }

    /// Everything that a viewer is given, with every field.
    fn everything(&self, viewer: &Viewer) -> String {
        let events: Vec<_> = self.played.iter().map(|played| viewer.witness(played)).collect();
        let questions = self.session.paused().map(|paused| viewer.questions(paused));
        serde_json::json!([Vec::from_iter(self.shown(viewer).records()), events, questions])
            .to_string()
    }

    fn refusal(&mut self, viewer: &Viewer, line: &str) -> String {
        let request = self.request(line);
        let reply = self.session.submit(request.clone(), &mut |_| Some(1));
        assert!(matches!(reply, Err(SessionError::Refused(_))), "{line} goes through");
        let (library, paused) = (self.session.library(), self.session.paused());
        viewer.refusal(library, &self.shown(viewer), paused, &request).to_string()
    }
}

fn named<'a>(table: &'a Table, name: &str) -> &'a Combatant {
    table.combatants().iter().find(|it| it.name == name).expect(name)
}

const STIRGE: &str = "add stirge hidden
    fight start Stirge=20 Ann=10 Bob=5
    attack Stirge Ann blood-drain d20=19
    next\nnext\nnext\nnext";

#[test]
fn a_hidden_stirges_victim_learns_neither_its_name_nor_its_actions() {
    let evening = Evening::after(STIRGE);
    let ann = evening.player("Ann");
    assert_eq!(evening.chips(&ann, "Ann"), ["Unseen effect"]);
    let all = evening.everything(&ann).to_lowercase();
    for secret in ["stirge", "blood", "pull off"] {
        assert!(!all.contains(secret), "{secret} is in {all}");
    }
    let hurt = "Ann takes 4 damage from something unseen, and has 52 HP";
    assert!(evening.log(&ann).iter().any(|line| line == hurt), "{:?}", evening.log(&ann));
}

#[test]
fn a_veiled_chips_action_is_used_by_the_name_that_is_shown_and_by_no_other() {
    let mut evening = Evening::after(STIRGE);
    let ann = evening.player("Ann");
    let command = |line: &str| {
        let rollwright_rules::Input::Command(command) = evening.request(line).input else {
            panic!("{line} is a command")
        };
        ann.command(evening.session.table(), &evening.shown(&ann), &command)
    };
    assert_eq!([command("use Ann pull-off"), command("use Ann pull-offs")], [None, None]);
    let freeing = command("use Ann break-free").expect("it is known");
    let Ok(Reply::Done(played, _)) = evening.session.submit(freeing, &mut |_| None) else {
        panic!("she pulls it off")
    };
    evening.played = vec![played];
    assert_eq!(evening.log(&ann), ["Ann uses Break Free", "Unseen effect ends on Ann (broken)"]);
}

#[test]
fn a_chip_is_named_once_its_source_is_revealed_and_stays_named() {
    let mut evening = Evening::after(STIRGE);
    for line in ["set Stirge hidden=off", "set Stirge hidden=on"] {
        evening.play(line);
        assert_eq!(evening.chips(&Viewer::SPECTATOR, "Ann"), ["Stirge Attached"]);
    }
}

#[test]
fn a_chip_stays_veiled_when_its_hidden_source_leaves() {
    let evening = Evening::after(
        "creature Hag caster=cleric:5 spells=blindness-deafness hidden
        cast Hag blindness-deafness Ann
        remove Hag
        fight start Ann=20 Bob=5\nnext",
    );
    let all = evening.everything(&evening.player("Ann"));
    assert!(all.contains("Blinded") && !all.contains("Deafness") && !all.contains("Hag"), "{all}");
}

#[test]
fn a_secret_chip_is_not_shown_to_its_holder_and_its_bonus_has_no_name() {
    let mut evening = Evening::after(
        "creature Hag caster=cleric:5 spells=bane
        cast Hag bane Ann secret
        condition Ann +poisoned secret
        condition Ann +doomed secret
        attack Ann Hag longsword d20=19,19,19
        condition Ann -doomed",
    );
    let ann = evening.player("Ann");
    assert_eq!(evening.chips(&Viewer::GM, "Ann"), ["Bane", "Poisoned"]);
    assert!(evening.chips(&ann, "Ann").is_empty());
    assert!(evening.log(&ann)[1].contains("Unseen effect -1 on d4; disadvantage: Unseen effect"));
    let all = evening.everything(&ann).to_lowercase();
    for secret in ["bane", "poisoned", "doomed"] {
        assert!(!all.contains(secret), "{secret} is in {all}");
    }
    evening.play("drop Hag\ncondition Ann +poisoned");
    assert_eq!(evening.log(&ann), ["Ann gains Poisoned"]);
    assert_eq!(evening.chips(&Viewer::GM, "Ann"), ["Poisoned"], "the open one takes its place");
}

#[test]
fn falling_in_a_secret_command_is_no_secret() {
    let evening = Evening::after("damage Ann 60 secret");
    assert_eq!(evening.chips(&Viewer::SPECTATOR, "Ann"), ["Prone"]);
}

#[test]
fn a_hidden_player_hears_her_own_rolls_and_nobody_else_does() {
    let mut evening = Evening::after("set Ann hidden=on");
    evening.play("check Ann stealth d20=12");
    assert_eq!(evening.log(&evening.player("Ann")), ["Ann, Stealth check: 12 (d20 12, DEX +0)"]);
    assert!(evening.log(&evening.player("Bob")).is_empty());
}

#[test]
fn a_question_names_no_hidden_attacker_or_its_weapon() {
    let evening = Evening::after("add goblin hidden\nattack Goblin Bob scimitar d20=8");
    let questions = evening.player("Bob").questions(evening.session.paused().expect("a pause"));
    assert_eq!(ask(&questions[0]), "Someone would hit Bob. Does Bob use Shield?");
}

#[test]
fn a_foe_is_a_stand_in_with_only_its_band_of_health() {
    let shown = |foe: &str| {
        let evening = Evening::after(&format!("creature Brute {foe}\ndamage Brute 60"));
        evening.shown(&Viewer::SPECTATOR)
    };
    let weak = shown("ac=11 hp=100");
    assert_eq!(weak, shown("ac=19 hp=70 str=20 type=fiend immune=fire caster=wizard:3"));
    assert_eq!(named(&weak, "Brute").health(), Health::Bloodied);
}

#[test]
fn homebrew_is_shown_once_the_party_holds_it() {
    let mut evening = Evening::after("item Brute-Bane from=longsword");
    let is_shown = |evening: &Evening| {
        let shown = evening.shown(&Viewer::SPECTATOR);
        shown.homebrew().entry(Kind::Item, &Id::new("brute-bane")).is_some()
    };
    assert!(!is_shown(&evening));
    evening.play("give Bob brute-bane");
    assert!(is_shown(&evening));
}

#[test]
fn a_refusal_is_that_of_the_table_that_is_shown() {
    let mut evening = Evening::after("add ogre\ncondition Ann +paralyzed secret");
    let (ann, line) = (evening.player("Ann"), "attack Ann Ogre longsword");
    assert_eq!(evening.refusal(&ann, line), "that does not work; ask the GM");
    evening.play("condition Ann +stunned");
    assert_eq!(evening.refusal(&ann, line), "Ann cannot act (Stunned)");
}

#[test]
fn a_newcomer_in_view_is_named_as_if_no_hidden_one_were_there() {
    let mut evening = Evening::after("add goblin count=2 hidden\nadd goblin");
    assert_eq!(evening.names(), ["Goblin 1", "Goblin 2", "Goblin"]);
    evening.play("add goblin\nadd goblin hidden");
    assert_eq!(evening.names(), ["Goblin 1", "Goblin 3", "Goblin", "Goblin 2", "Goblin 4"]);
    assert_eq!(evening.log(&Viewer::SPECTATOR), ["Goblin 2 joins the table"]);
    assert_eq!(evening.log(&Viewer::GM)[0], "Goblin 2: named Goblin 3");

    let summoned = Evening::after("add wolf hidden\ncast Bob conjure-animals summon=wolf amount=1");
    assert_eq!(summoned.names(), ["Wolf 2", "Wolf"]);
}
