//! Every scenario file, played straight and then again with a pause at every die.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rollwright_rules::dice::Faces;
use rollwright_rules::{Answer, Asking, Command, Input, Record, Request, Session, Table};
use rollwright_script::scenario::{self, Scenario};
use rollwright_script::{Context, Game, Statement, parse};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths =
        std::fs::read_dir(folder).expect("a folder").map(|entry| entry.expect("an entry").path());
    let mut files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect();
    files.retain(|path| path.extension().is_some_and(|it| it == "rw"));
    files.sort();
    files
}

fn for_each_scenario(check: impl Fn(&Scenario<'_>, &Path) -> Vec<String>) {
    let (mut count, mut failures) = (0, Vec::new());
    for file in files_in(Path::new("tests/scenarios")) {
        let text = std::fs::read_to_string(&file).expect("a readable file");
        for scenario in scenario::read(&text) {
            let found = check(&scenario, file.parent().expect("a folder"));
            failures.extend(
                found.iter().map(|it| format!("{}:{it} [{}]", file.display(), scenario.title)),
            );
            count += 1;
        }
    }
    assert!(count > 100, "only {count} scenarios were found");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_scenario_passes() {
    for_each_scenario(|scenario, folder| {
        scenario.check(folder).iter().map(ToString::to_string).collect()
    });
}

#[test]
fn pausing_at_every_die_and_restarting_changes_nothing() {
    for_each_scenario(|scenario, folder| {
        let mut game = Game::strict().in_folder(folder);
        let mut twin = Twin { session: game.session().clone(), faces: Faces::default() };
        for (number, line) in &scenario.lines {
            let statement =
                parse(line, &Context::new(twin.session.table(), twin.session.shelves()));
            match (game.play(line), statement) {
                (Ok(_), Ok(Statement::Request(request))) => twin.submit(request),
                (Ok(_), Ok(Statement::Import { .. } | Statement::Reimport { .. })) => {
                    twin.session = game.session().clone()
                }
                _ => continue,
            }
            twin.restart();
            if twin.session.table() != game.session().table() {
                return vec![format!("{number}: the tables differ")];
            }
        }
        Vec::new()
    });
}

/// A table that is given its faces one at a time, and is saved and loaded after each.
struct Twin {
    session: Session,
    faces: Faces,
}

impl Twin {
    fn submit(&mut self, mut request: Request) {
        // Faces that a named player answers with are that player's alone, and an amendment's may
        // be the change itself.
        let is_own = matches!(
            request.input,
            Input::Answer { who: Some(_), answer: Answer::Faces }
                | Input::Command(Command::Amend(_))
        );
        let typed = if is_own { Faces::default() } else { std::mem::take(&mut request.faces) };
        let kept = if self.session.paused().is_some() {
            std::mem::take(&mut self.faces)
        } else {
            Faces::default()
        };
        self.faces = kept.chain(typed);
        if let (Input::Answer { who, answer }, Some(paused)) =
            (&mut request.input, self.session.paused())
        {
            let choice =
                paused.questions.iter().find(|it| !matches!(it.asking, Asking::Dice { .. }));
            *who = who.or(choice.and_then(|it| Some(it.who.as_ref()?.id)));
            if *answer == Answer::Faces && !is_own {
                return self.give_faces();
            }
        }
        self.session.submit(request, &mut |_| None).expect("the twin accepts the same commands");
        self.give_faces();
    }

    fn give_faces(&mut self) {
        while let Some(answer) = self.next_face() {
            self.restart();
            self.session.submit(answer, &mut |_| None).expect("the twin accepts a face");
        }
    }

    fn next_face(&mut self) -> Option<Request> {
        self.session.paused()?.questions.iter().find_map(|question| {
            let sides = match question.asking {
                Asking::Dice { sides, .. } => sides,
                Asking::Total => question.roll.as_ref()?.dice.first()?.1,
                _ => return None,
            };
            let who = question.who.as_ref().map(|who| who.id);
            let mut answer = Request::from(Input::Answer { who, answer: Answer::Faces });
            answer.faces.push(sides, self.faces.take(sides)?).ok()?;
            Some(answer)
        })
    }

    fn restart(&mut self) {
        let records: Vec<Record> = self.session.table().records().collect();
        let saved =
            serde_json::to_string(&(records, self.session.paused())).expect("it serializes");
        let (records, paused): (Vec<Record>, _) =
            serde_json::from_str(&saved).expect("it reads back");
        let library = Arc::clone(self.session.library());
        let table = Table::from_records(&library, records);
        self.session = Session::resume(library, table, paused, self.session.journal().clone());
    }
}

#[test]
fn an_export_reads_back_after_every_line() {
    use rollwright_library::{export, import};
    for_each_scenario(|scenario, folder| {
        let mut game = Game::strict().in_folder(folder);
        for (number, line) in &scenario.lines {
            if line.starts_with("expect") || game.play(line).is_err() {
                continue;
            }
            let file = export::campaign(game.session().table());
            let mut back = Session::new(Arc::clone(game.session().library()));
            let import = import::read(file.as_bytes(), back.table()).expect("an export");
            back.submit(import.command(false), &mut |_| None).expect("it is stored");
            if export::campaign(back.table()) != file {
                return vec![format!("{number}: the export differs")];
            }
        }
        Vec::new()
    });
}
