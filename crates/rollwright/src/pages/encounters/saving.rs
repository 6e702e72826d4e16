//! Saving and deleting an encounter or a day. Each change is saved at once, as one undo step.

use std::sync::Arc;

use axum::Extension;
use axum::extract::Path;
use rollwright_rules::Command;
use rollwright_rules::content::{Content, Encounter, Entry, Kind};
use rollwright_rules::words::Id;
use tokio::sync::Mutex;

use crate::app::Gm;
use crate::pages::Visit;
use crate::pages::reply::FormReply;

/// Held from reading an entry to saving it, so that quick taps all count.
pub(super) type EditLock = Extension<Arc<Mutex<()>>>;

/// Plays commands under a label for undo.
pub(super) async fn submit(visit: &Visit, label: &str, commands: Vec<Command>) -> FormReply {
    visit.submit(Command::batch(label, commands)).await.quietly()
}

pub(super) fn save(entry: impl Into<Entry>) -> Command {
    Command::SaveEntry(entry.into())
}

/// Whether an encounter has this name.
pub(super) fn is_taken(visit: &Visit, name: &str) -> bool {
    visit.view_now().shelves().without_others().get::<Encounter>(&Id::new(name)).is_some()
}

pub(super) fn taken(name: &str) -> FormReply {
    FormReply::error(format!("there is already an encounter called {name}"))
}

pub(super) fn gone(kind: Kind) -> FormReply {
    FormReply::error(format!("this {kind} has changed, or is gone; look again"))
}

/// Saves what `change` makes of the entry as it is now, with a label for undo. `None` says that
/// the form was for something that is no longer there.
pub(super) async fn edit<T: Content + Clone + PartialEq + Into<Entry>>(
    visit: &Visit,
    lock: EditLock,
    id: &str,
    change: impl FnOnce(&mut T) -> Option<&'static str>,
) -> FormReply {
    let (_held, view, from) = (lock.lock().await, visit.view_now(), Id::new(id));
    let Some(before) = view.shelves().get::<T>(&from) else { return gone(T::KIND) };
    let mut after = T::clone(before);
    let Some(label) = change(&mut after) else { return gone(T::KIND) };
    if after == **before {
        return FormReply::default();
    }
    let entry: Entry = after.into();
    let command = match entry.name() {
        name if from.is_of(name) => save(entry),
        name if T::KIND == Kind::Encounter && is_taken(visit, name) => return taken(name),
        _ => Command::RenameEntry { from, entry },
    };
    submit(visit, label, vec![command]).await
}

pub(super) async fn delete<T: Content>(visit: Visit, _: Gm, Path(id): Path<String>) -> FormReply {
    let outcome = visit.submit(Command::DeleteEntry { kind: T::KIND, id: Id::new(&id) }).await;
    let said = format!("The {} is deleted. Undo brings it back.", T::KIND);
    outcome.saying(said).then(visit.url("/encounters", &[]))
}
