//! Names from books that the library lacks: kept as entries with a text, and counted by hand.

use maud::{Markup, html};
use rollwright_rules::content::{Entry, Kind, Pool, Recovery, Shelves};
use rollwright_rules::words::Id;
use rollwright_rules::{Command, Edit};
use rollwright_script::search;

use super::reply::{FormReply, Read, mistake};

/// The field which says that a name is no slip for a like one.
pub(super) const NEW: &str = "new";

/// The id of an entry, and the entry itself if it has to be made.
pub(super) fn find_or_make(
    shelves: Shelves<'_>,
    kind: Kind,
    name: &str,
    text: &str,
    is_meant: bool,
) -> Read<(Id, Option<Entry>)> {
    let (id, text) = (Id::new(name), text.trim().replace("\r\n", "\n"));
    match shelves.entry(kind, &id) {
        _ if id.is_empty() => Err(mistake("type a name first")),
        Some(known) if text.is_empty() || known.summary() == text => Ok((known.id(), None)),
        Some(known) => {
            let why = format!(
                "the library has {} with a text of its own; clear yours, or use another name",
                known.name()
            );
            Err(mistake(why))
        }
        None => match search::unknown(shelves, kind, &id).nearest.first() {
            Some(like) if !is_meant && text.is_empty() => {
                let why = format!("the library has no {name:.100}. Did you mean {like}?");
                Err(FormReply::error(why).unless("No, keep it by name", NEW).into())
            }
            _ => Ok((id, Entry::only_named(kind, name.trim(), &text))),
        },
    }
}

/// A command under a label, after the entry that it needs, if there is one.
pub(super) fn batch(label: &str, new: Option<Entry>, command: Command) -> Command {
    let commands = new.map(Command::SaveEntry).into_iter().chain([command]).collect();
    Command::batch(label, commands)
}

/// One that holds nothing is taken away.
pub(super) fn counter(name: &str, most: u16, recovers: Recovery) -> Edit {
    let mut pool = Pool::default();
    (pool.name, pool.uses, pool.recovers) = (name.trim().into(), i32::from(most).into(), recovers);
    if most == 0 { Edit::NoCounter(Id::new(name)) } else { Edit::Counter(pool) }
}

/// The fields `max` and `recovers`.
pub(super) fn counter_fields(held: Option<&Pool>) -> Markup {
    let rests = [
        (Recovery::LongRest, "A long rest"),
        (Recovery::ShortRest, "A short rest"),
        (Recovery::Never, "Never"),
    ];
    let other = held.map(|it| it.recovers).filter(|it| rests.iter().all(|rest| rest.0 != *it));
    html! {
        label.field { span { "Uses" } input.number name="max" inputmode="numeric" autocomplete="off" value=[held.map(|it| it.uses.to_string())]; }
        label.field {
            span { "Back after" }
            select name="recovers" {
                @for (rest, label) in rests { option value=(rest) selected[held.is_some_and(|it| it.recovers == rest)] { (label) } }
                @if let Some(other) = other { option selected { (other) } }
            }
        }
    }
}

/// The field `text`, folded away.
pub(super) fn text_field(more: Markup) -> Markup {
    html! {
        details.fold.own-text {
            summary { "From another book? Add its text" }
            label.field { span { "What it does, in anyone's words" } textarea name="text" rows="3" {} }
            (more)
        }
    }
}
