//! The GM's notes and journal.

use std::fmt::Write;

use rollwright_library::export;
use rollwright_rules::content::Encounter;
use rollwright_rules::{Table, limits};

use super::campaigns::escape;
use super::writer::Writer;
use super::{App, Denial, Gm};
use crate::store::{Evenings, Note, Notes};

/// Bytes in a note's key, which holds at most an encounter's id.
const KEY: usize = 8 * limits::NAME;

/// What came of saving a note.
#[derive(Clone, Debug)]
pub enum Saved {
    /// It is stored, at this revision.
    Stored(i64),
    /// Nothing is stored, because the note is no longer what the text was typed over.
    Behind(Note),
}

impl App {
    /// Stores a note's whole text in place of `seen`. It is no command: the log and undo have no
    /// part in it, and an open question does not hold it up.
    pub async fn save_note(
        &self,
        _: &Gm,
        key: String,
        seen: String,
        text: String,
    ) -> Result<Saved, Denial> {
        let most = if key.starts_with("title/") { limits::NAME } else { limits::TEXT };
        let [seen, text] = [seen, text].map(|it| it.replace("\r\n", "\n"));
        if let over @ 1.. = text.chars().count().saturating_sub(most) {
            let why = format!("this holds {most} characters; take out {over}");
            return Err(Denial::Mistake(why));
        }
        self.write_beside(move |writer| {
            let note = writer.notes().find(&key, writer.campaign.table());
            let note = note.filter(|_| key.len() <= KEY).ok_or(Denial::NotFound)?;
            Ok(match &*note.text {
                stored if stored == text => Saved::Stored(note.revision),
                stored if stored != seen => Saved::Behind(note),
                _ => Saved::Stored(writer.campaign.journal_mut().write_note(&key, &text)?),
            })
        })
        .await
    }

    /// The open campaign's journal.
    pub async fn journal(&self, _: &Gm) -> Result<Evenings, Denial> {
        self.write(|writer| writer.journal()).await
    }

    /// Starts an entry of the journal, and gives its id.
    pub async fn start_evening(&self, _: &Gm) -> Result<i64, Denial> {
        self.write_beside(|writer| Ok(writer.campaign.journal_mut().start_evening()?)).await
    }

    /// The open campaign as a file that can be imported, with its pictures, notes and journal.
    pub async fn export_campaign(&self, _: &Gm) -> Result<String, Denial> {
        self.write(|writer| {
            let (pictures, journal) = (writer.campaign.journal().pictures(), writer.journal()?);
            let name = writer.campaign.journal().name()?;
            Ok(export::whole_campaign(&name, &writer.noted_table(), pictures, &journal.exported()))
        })
        .await
    }

    /// The journal and every note, as Markdown. The GM's own text is left as it was typed.
    pub async fn journal_markdown(&self, _: &Gm) -> Result<String, Denial> {
        self.write(|writer| {
            let mut page = format!("# {}\n", escape(&writer.campaign.journal().name()?));
            for entry in writer.journal()?.entries {
                let gap = if entry.title.text.is_empty() { "" } else { ": " };
                let title = escape(&format!("{}{gap}{}", entry.date, entry.title.text));
                let recap = entry.recap.iter().map(|line| format!("- {}\n", escape(line)));
                section(
                    &mut page,
                    &format!("## {title}"),
                    &[&recap.collect::<String>(), &entry.text.text],
                );
            }
            let table = writer.noted_table();
            let combatants = table.combatants().iter().map(|it| (&it.name, &it.note));
            let encounters = table.homebrew().shelves().all::<Encounter>();
            let encounters = encounters.map(|it| (&it.name, &it.summary));
            for (heading, mut notes) in [
                ("## Notes on combatants", Vec::from_iter(combatants)),
                ("## Notes on encounters", Vec::from_iter(encounters)),
            ] {
                notes.retain(|(_, text)| !text.trim().is_empty());
                if !notes.is_empty() {
                    section(&mut page, heading, &[]);
                }
                for (name, text) in notes {
                    section(&mut page, &format!("### {}", escape(name)), &[text]);
                }
            }
            Ok(page)
        })
        .await
    }

    /// Runs a job that changes the campaign's file without a command, and shows the result.
    async fn write_beside<T>(
        &self,
        job: impl FnOnce(&mut Writer) -> Result<T, Denial>,
    ) -> Result<T, Denial> {
        self.write(|writer| job(writer).inspect(|_| writer.news = true)).await
    }
}

impl Writer {
    fn notes(&self) -> Notes {
        self.campaign.journal().notes()
    }

    fn journal(&self) -> Result<Evenings, Denial> {
        Ok(self.campaign.journal().evenings(self.campaign.table())?)
    }

    fn noted_table(&self) -> Table {
        self.notes().written_into(self.campaign.library(), self.campaign.table())
    }
}

fn section(page: &mut String, heading: &str, parts: &[&str]) {
    for part in [heading].iter().chain(parts).map(|it| it.trim_end()).filter(|it| !it.is_empty()) {
        let _ = write!(page, "\n{part}\n");
    }
}
