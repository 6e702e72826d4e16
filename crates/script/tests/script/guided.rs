//! The questions that a page adds, and that a typed line does not ask.

use rollwright_rules::{Answer, Asking, Input, Question, Reply, Request, Session};
use rollwright_script::{Audience, Context, Game, Statement, lines, parse};

fn table(script: &str) -> Session {
    let mut game = Game::strict();
    for line in script.lines() {
        game.play(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    game.session().clone()
}

/// Every die that the app rolls shows 2.
fn send(session: &mut Session, line: &str, guided: bool) -> Reply {
    let statement = parse(line, &Context::new(session.table(), session.shelves()));
    let Ok(Statement::Request(mut request)) = statement else { panic!("{line}: {statement:?}") };
    request.guided = guided;
    session.submit(request, &mut |_| Some(2)).expect(line)
}

fn open(session: &Session) -> &[Question] {
    session.paused().map_or(&[], |paused| &paused.questions)
}

fn hp(session: &Session, name: &str) -> i32 {
    session.table().combatants().iter().find(|it| it.name == name).expect(name).hp()
}

#[test]
fn a_roll_that_is_half_typed_is_asked_about_or_owned_up_to() {
    let mut session = table("character Rook fighter:1");
    let Reply::Done(played, _) = send(&mut session, "check Rook stealth dis d20=15", false) else {
        panic!("a line asks nothing");
    };
    let told = lines(&played, Audience::Players).pop().expect("a line").text;
    assert_eq!(told, "The app rolled d20 2 for Rook's Stealth");

    send(&mut session, "check Rook stealth dis d20=15", true);
    assert!(matches!(open(&session)[0].asking, Asking::Dice { count: 1, sides: 20, .. }));
}

#[test]
fn the_features_of_one_hit_are_offered_at_once() {
    let script = "character Kai paladin:2,monk:5 \n equip Kai quarterstaff \n add ogre";
    let (mut by_line, mut session) = (table(script), table(script));
    send(&mut by_line, "attack Kai Ogre quarterstaff d20=19", false);
    assert_eq!(open(&by_line).len(), 1);

    send(&mut session, "attack Kai Ogre quarterstaff d20=19", true);
    let offered: Vec<_> = open(&session).iter().map(|it| it.about.as_str()).collect();
    assert_eq!(offered, ["Divine Smite", "Stunning Strike"]);
    let mut request = Request::from(Input::Answer { who: None, answer: Answer::Picked });
    request.picked.push(("Stunning Strike".into(), None));
    let reply = session.submit(request, &mut |_| Some(2)).expect("an answer");
    assert!(matches!(reply, Reply::Done(..)));
    let [kai, ogre] = session.table().combatants() else { panic!("two combatants") };
    assert!(ogre.has(&"stunned".into()) && kai.slots(1).left == 2);
}

#[test]
fn a_multiattack_asks_where_to_go_on_when_its_target_drops() {
    let script = "character Ana fighter:1 hp=9 \n character Bo fighter:1 hp=30 \n add owlbear";
    let (mut by_line, mut session) = (table(script), table(script));
    send(&mut by_line, "attack Owlbear Ana multiattack hit damage=9", false);
    assert!(open(&by_line).is_empty());

    send(&mut session, "attack Owlbear Ana multiattack hit damage=9", true);
    assert!(matches!(open(&session)[0].asking, Asking::Target { attacks: 1, .. }));
    send(&mut session, "answer target=Bo", true);
    assert_eq!((hp(&session, "Ana"), hp(&session, "Bo")), (0, 21));
}

#[test]
fn a_players_calls_are_for_their_own_rolls() {
    let mut session = table("character Wren wizard:5 spells=fireball \n add ogre");
    let line = "cast Wren fireball Ogre saved=Ogre total=30 damage=20";
    let context = Context::new(session.table(), session.shelves());
    let Ok(Statement::Request(mut request)) = parse(line, &context) else { panic!("a request") };
    request.rollers = Some(vec![session.table().combatants()[0].id]);
    session.submit(request, &mut |_| Some(2)).expect("a cast");
    assert_eq!(hp(&session, "Ogre"), 39);
}
