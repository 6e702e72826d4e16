//! Faults that cannot be brought about from outside the program.

use rollwright_rules::{Command, Input, Viewer};
use tempfile::TempDir;

use super::{App, Denial, Gm, Network, Occasion, Role, Seat};
use crate::store::{self, Folder, StoreError};

const GM: Gm = Gm(Seat::GM);

async fn example() -> (TempDir, App) {
    let dir = TempDir::new().unwrap();
    let app = App::open(Folder::open(dir.path()).unwrap(), Network::default(), Some(1)).unwrap();
    app.submit(&Seat::GM, rollwright_library::example(), None).await.unwrap();
    (dir, app)
}

async fn say(app: &App, line: &str) -> Result<(), Denial> {
    app.run_line(&Seat::GM, line.into(), Some(line.into())).await.map(drop)
}

async fn fill_disk(app: &App, full: bool) {
    let fill = move |writer: &mut super::Writer| {
        writer.campaign.journal().fill_disk(full);
        Ok(())
    };
    app.write(fill).await.unwrap();
}

#[tokio::test]
async fn a_full_disk_refuses_the_command_and_memory_agrees_with_the_file() {
    let (dir, app) = example().await;
    let before = app.snapshot();
    fill_disk(&app, true).await;
    let denial = say(&app, "add mage count=50").await.unwrap_err();
    assert!(matches!(denial, Denial::Store(StoreError::Full)), "{denial}");
    assert_eq!(denial.to_string(), "nothing was changed: the disk is full");
    assert!(std::sync::Arc::ptr_eq(&app.snapshot(), &before));
    assert_eq!(store::peek(dir.path(), None).unwrap(), *before.table);

    fill_disk(&app, false).await;
    say(&app, "add mage count=50").await.unwrap();
    assert_eq!(app.snapshot().table.combatants().len(), 54, "the refused id is still free");
    assert_eq!(store::peek(dir.path(), None).unwrap(), *app.snapshot().table);
}

#[tokio::test]
async fn a_panic_in_one_command_leaves_the_table_running() {
    let (dir, app) = example().await;
    let fault = app.write::<()>(|writer| {
        writer.campaign.submit(Command::Wait(10), &mut |_| None).unwrap();
        let roll = Command::Roll { who: None, dice: "1d6".parse().unwrap() };
        writer.campaign.submit(roll, &mut |_| panic!("a fault in the engine")).unwrap();
        Ok(())
    });
    assert!(matches!(fault.await, Err(Denial::Fault)));
    assert_eq!(app.snapshot().table.clock(), 10, "what was saved before the fault is shown");
    say(&app, "damage Rook 5").await.unwrap();
    assert_eq!(store::peek(dir.path(), None).unwrap(), *app.snapshot().table);
}

#[tokio::test]
async fn a_forms_command_needs_the_same_authority_as_a_line() {
    let (_dir, app) = example().await;
    let rook = app.snapshot().table.combatants()[0].id;
    let player = app.add_seat(&GM, Role::Player(vec![rook])).await.unwrap().seat;
    let own = Command::Check {
        who: vec![rook],
        check: "athletics".parse().unwrap(),
        dc: None,
        options: Default::default(),
    };
    let batch = Command::Batch { label: "Sneaky".into(), commands: vec![own.clone()] };
    let heal = Command::Heal { who: vec![rook], amount: "5".parse().unwrap() };
    let commands = [batch, heal, Command::LongRest, Command::Import(Vec::new())];
    for input in commands.map(Input::Command).into_iter().chain([Input::Undo, Input::Redo]) {
        let result = app.submit(&player, input.clone(), None).await;
        assert!(matches!(result, Err(Denial::Forbidden(_))), "{input:?}");
    }
    app.submit(&player, own.clone(), None).await.unwrap();
    app.assign(&GM, player.id, Role::Spectator).await.unwrap();
    assert!(matches!(app.submit(&player, own, None).await, Err(Denial::Forbidden(_))));
}

#[tokio::test]
async fn after_undo_and_redo_the_log_in_memory_is_the_one_on_disk() {
    let (_dir, app) = example().await;
    say(&app, "set Rook hidden=on").await.unwrap();
    for number in 0..330 {
        let how = ["secret", "", "by=Rook", "by=Rook", "", "by=Rook"][number % 6];
        say(&app, &format!("roll 1d6+{number} {how}")).await.unwrap();
    }
    let rook = app.snapshot().table.combatants().iter().find(|it| it.hidden).unwrap().id;
    for (input, times) in [(Input::Undo, 5), (Input::Undo, 70), (Input::Redo, 72), (Input::Undo, 1)]
    {
        for _ in 0..times {
            app.submit(&Seat::GM, input.clone(), None).await.unwrap();
        }
        let read =
            app.write(|writer| Ok(writer.folder.read(writer.folder.open_id())?)).await.unwrap();
        for viewer in [Viewer::GM, Viewer::SPECTATOR, Viewer::acting_for(rook)] {
            let entries = app.snapshot().recent.told_to(&viewer).into_owned();
            assert!(entries.len() > 70 && entries == *read.journal().recent().told_to(&viewer));
        }
    }
}

#[tokio::test]
async fn a_backup_is_restored_and_the_restore_can_be_taken_back() {
    let (_dir, app) = example().await;
    app.back_up().await.unwrap();
    let earlier = app.snapshot();
    say(&app, "character Late wizard:1").await.unwrap();
    let later = app.snapshot();
    let late = later.table.combatants()[4].id;
    let seat = app.add_seat(&GM, Role::Player(vec![late])).await.unwrap();

    app.restore(app.backups(&GM).await.unwrap()[0].id.clone()).await.unwrap();
    assert_eq!((&app.snapshot().table, &app.snapshot().undo), (&earlier.table, &earlier.undo));
    let left_behind = app.backups(&GM).await.unwrap().remove(0);
    assert_eq!(left_behind.occasion, Occasion::Restore);
    say(&app, "character Other wizard:1").await.unwrap();
    assert!(app.snapshot().table.combatant(late).is_none(), "the seat plays no newcomer");

    app.restore(left_behind.id).await.unwrap();
    assert_eq!(app.snapshot().table, later.table);
    assert_eq!(app.snapshot().seat_for(&seat.key).unwrap().characters(), [late]);
    assert!(matches!(app.restore("../lock".into()).await, Err(Denial::Mistake(_))));
}

#[tokio::test]
async fn a_damaged_campaign_comes_back_from_its_last_good_backup() {
    let (dir, app) = example().await;
    app.back_up().await.unwrap();
    let good = app.snapshot();
    say(&app, "damage Rook 5").await.unwrap();
    app.back_up().await.unwrap();
    let newest = app.backups(&GM).await.unwrap().remove(0).id;
    drop(app);
    for file in ["campaigns/1-my-campaign".into(), format!("backups/1-my-campaign/{newest}")] {
        std::fs::write(dir.path().join(file + ".sqlite"), "not a database").unwrap();
    }
    let app = App::open(Folder::open(dir.path()).unwrap(), Network::default(), None).unwrap();
    let offered = app.snapshot().trouble.clone().unwrap().backup.unwrap();
    app.restore(offered.id).await.unwrap();
    assert_eq!((&app.snapshot().table, &app.snapshot().trouble), (&good.table, &None));
}

#[tokio::test]
async fn none_is_backed_up_twice_and_a_restore_deletes_none() {
    let (_dir, app) = example().await;
    for round in 1..=10 {
        say(&app, &format!("wait {round}r")).await.unwrap();
        app.back_up().await.unwrap();
        app.back_up().await.unwrap();
        assert_eq!(app.backups(&GM).await.unwrap().len(), round);
    }
    let all = app.backups(&GM).await.unwrap();
    for backup in &all {
        app.restore(backup.id.clone()).await.unwrap();
    }
    assert!(app.backups(&GM).await.unwrap().ends_with(&all));
}

#[tokio::test]
async fn the_first_change_after_a_while_is_backed_up() {
    let (_dir, app) = example().await;
    assert_eq!(app.backups(&GM).await.unwrap(), []);
    super::lock(&app.shared.writer).rota.due = std::time::Instant::now();
    say(&app, "damage Rook 1").await.unwrap();
    say(&app, "damage Rook 2").await.unwrap();
    let [only] = &app.backups(&GM).await.unwrap()[..] else { panic!("one backup is expected") };
    assert!(only.gist.as_ref().unwrap().to_string().contains("Up to command 2"));
}

#[tokio::test]
async fn a_campaign_is_not_there_until_it_is_filled() {
    let (dir, app) = example().await;
    let cut_short = app.write(|writer| {
        writer.folder.found("Half", |new| {
            new.submit(Command::Wait(1), &mut |_| None)?;
            assert_eq!(writer.folder.campaigns()?.len(), 1, "a crash here would leave none");
            Err(Denial::Barred("cut short".into()))
        })
    });
    assert!(matches!(cut_short.await, Err(Denial::Barred(_))));
    drop(app);
    assert_eq!(std::fs::read_dir(dir.path().join("campaigns")).unwrap().count(), 1);
}

#[tokio::test]
async fn no_one_bad_byte_in_the_header_or_the_schema_stops_the_program() {
    let (dir, app) = example().await;
    drop(app);
    let sound = std::fs::read(dir.path().join("campaigns/1-my-campaign.sqlite")).unwrap();
    let found = |word: &str| sound.windows(word.len()).position(|it| it == word.as_bytes());
    let words = ["TABLE tickets", "ticket TEXT", "paused TEXT", "events  TEXT", "revision INT"];
    // The last two bytes of the format's number can only say that the file is newer.
    for at in (0..62).chain(64..100).chain(words.map(|word| found(word).unwrap() + 2)) {
        let (dir, mut bytes) = (TempDir::new().unwrap(), sound.clone());
        bytes[at] ^= 0x11;
        std::fs::create_dir(dir.path().join("campaigns")).unwrap();
        std::fs::write(dir.path().join("campaigns/1.sqlite"), &bytes).unwrap();
        let opened = App::open(Folder::open(dir.path()).unwrap(), Network::default(), None);
        let app = opened.unwrap_or_else(|error| panic!("byte {at}: {error}"));
        say(&app, "wait 1r").await.unwrap_or_else(|denial| panic!("byte {at}: {denial}"));
        match &app.snapshot().trouble {
            Some(it) => assert!(std::fs::read(it.set_aside.as_ref().unwrap()).unwrap() == bytes),
            None => assert_eq!(app.snapshot().table.combatants().len(), 4, "byte {at}"),
        }
    }
}

#[tokio::test]
async fn each_campaign_has_its_own_table_and_seats() {
    let (_dir, app) = example().await;
    let (first, screen) = (app.snapshot(), app.add_seat(&GM, Role::Spectator).await.unwrap());
    app.new_campaign(
        "../Second: CON".into(),
        Default::default(),
        Some("My campaign".into()),
        false,
    )
    .await
    .unwrap();
    let second = app.snapshot();
    assert_eq!(
        (second.table.combatants().len(), second.table.homebrew()),
        (0, first.table.homebrew())
    );
    assert_eq!(second.seat_for(&screen.key), None);
    let ids: Vec<_> = app.campaigns(&GM).await.unwrap().into_iter().map(|it| it.id).collect();
    assert_eq!(ids, ["1-my-campaign", "1-second-con"]);

    app.switch_campaign("my campaign".into()).await.unwrap();
    assert_eq!(app.snapshot().table, first.table);
    assert_eq!(app.snapshot().seat_for(&screen.key), Some(screen.seat));
}
