//! Campaigns and their backups. All of it is the GM's.

use std::fmt::Write;

use rollwright_library::import::Import;
use rollwright_rules::words::Edition;
use rollwright_rules::{Command, Played, Record, SessionError, limits};

use super::writer::Writer;
use super::{App, Backup, CampaignInfo, Denial, Gm, Role};
use crate::store::Folder;

impl App {
    /// Every campaign in the data folder.
    pub async fn campaigns(&self, _: &Gm) -> Result<Vec<CampaignInfo>, Denial> {
        self.write(|writer| Ok(writer.folder.campaigns()?)).await
    }

    /// Makes a campaign and opens it. It starts with the homebrew of another, if one is named.
    pub async fn new_campaign(
        &self,
        name: String,
        edition: Edition,
        homebrew_from: Option<String>,
        as_printed: bool,
    ) -> Result<(), Denial> {
        self.write(move |writer| {
            let mut entries = Vec::new();
            if let Some(other) = homebrew_from {
                let other = writer.folder.read(&writer.folder.find(&other)?)?;
                let table = other.journal().notes().written_into(other.library(), other.table());
                entries.extend(table.homebrew().entries().cloned().map(Record::Entry));
            }
            let homebrew = (!entries.is_empty()).then_some(Command::Import(entries));
            let printed = as_printed.then(|| Command::as_printed_in(edition, true));
            let first = [edition.as_stored().map(Command::Edition), homebrew, printed];
            let first = first.into_iter().flatten();
            writer.switch(&found(&writer.folder, &name, first)?)
        })
        .await
    }

    /// Makes a campaign whose first command is an import, and opens it.
    pub async fn import_campaign(
        &self,
        name: String,
        command: Command,
        import: &Import,
    ) -> Result<(), Denial> {
        let (mut pictures, journal) = (import.pictures.clone(), import.journal.clone());
        self.write(move |writer| {
            let (folder, id) = (&writer.folder, found(&writer.folder, &name, [command])?);
            let filled = folder.read(&id).and_then(|mut campaign| {
                // An empty table keeps the file's ids, but one who was skipped may yet lose theirs.
                pictures.retain(|owner, _| !owner.has_left(campaign.table()));
                campaign.journal_mut().change_pictures(&[], pictures)?;
                campaign.journal_mut().import_evenings(&journal)
            });
            filled.inspect_err(|_| folder.discard(&id))?;
            writer.switch(&id)
        })
        .await
    }

    /// Opens another campaign. Each has its own seats.
    pub async fn switch_campaign(&self, id: String) -> Result<(), Denial> {
        self.write(move |writer| writer.switch(&writer.folder.find(&id)?)).await
    }

    /// Renames the open campaign.
    pub async fn rename_campaign(&self, name: String) -> Result<(), Denial> {
        self.write(move |writer| {
            writer.campaign.journal_mut().rename(sound_name(&name)?)?;
            Ok(writer.changed()?)
        })
        .await
    }

    /// The open campaign's backups, newest first.
    pub async fn backups(&self, _: &Gm) -> Result<Vec<Backup>, Denial> {
        self.write(|writer| {
            writer.settle();
            Ok(writer.folder.list_backups()?)
        })
        .await
    }

    /// Backs up the open campaign, unless its newest backup is the same.
    pub async fn back_up(&self) -> Result<(), Denial> {
        self.write(|writer| {
            writer.start_backup()?;
            writer.finish_backup()?;
            Ok(writer.changed()?)
        })
        .await
    }

    /// Puts a backup in the place of the open campaign, which is itself backed up first.
    pub async fn restore(&self, backup: String) -> Result<(), Denial> {
        self.write(move |writer| {
            writer.settle();
            let restored = writer.folder.restore(&mut writer.campaign, &backup);
            writer.changed()?;
            restored?;
            writer.forget_absent_characters()
        })
        .await
    }

    /// Goes on with the empty campaign that stands in for a damaged one.
    pub async fn dismiss_trouble(&self) -> Result<(), Denial> {
        self.write(|writer| {
            let id = writer.folder.open_id().to_owned();
            writer.folder.change(|settings| settings.troubles.remove(&id))?;
            writer.forget_absent_characters()
        })
        .await
    }

    /// The command that an amendment this far back would change.
    pub async fn command_back(&self, _: &Gm, back: usize) -> Result<Played, Denial> {
        self.write(move |writer| {
            writer.campaign.command_back(back).map_err(|error| match error {
                SessionError::Refused(refusal) => refusal.into(),
                SessionError::Journal(error) => error.into(),
            })
        })
        .await
    }

    /// The GM's whole log, as Markdown.
    pub async fn log_markdown(&self, _: &Gm) -> Result<String, Denial> {
        self.write(|writer| {
            let ledger = writer.campaign.journal();
            let mut text = format!("# {}\n\n", escape(&ledger.name()?));
            for line in ledger.whole_log()?.iter().flat_map(|passage| passage.texts(escape)) {
                let _ = writeln!(text, "- {line}");
            }
            Ok(text)
        })
        .await
    }
}

impl Writer {
    fn switch(&mut self, id: &str) -> Result<(), Denial> {
        if id != self.folder.open_id() {
            self.start_backup()?;
            self.settle();
            self.campaign = self.folder.switch(id)?;
            self.changed()?;
            self.start_backup()?;
        }
        Ok(())
    }

    /// A campaign that has gone back in time gives out its later ids again, and a seat must not
    /// come to play whoever gets one.
    fn forget_absent_characters(&mut self) -> Result<(), Denial> {
        let (table, id) = (self.campaign.table(), self.folder.open_id().to_owned());
        self.folder.change(|settings| {
            for seat in settings.seats.iter_mut().filter(|seat| seat.campaign == id) {
                if let Role::Player(characters) = &mut seat.role {
                    characters.retain(|id| table.combatant(*id).is_some());
                }
            }
        })?;
        Ok(self.changed()?)
    }
}

/// Makes a campaign with its first commands played, or no campaign at all. Gives its id.
fn found(
    folder: &Folder,
    name: &str,
    first: impl IntoIterator<Item = Command>,
) -> Result<String, Denial> {
    let id = folder.create(sound_name(name)?)?;
    let fill = |command: Command| match folder.read(&id)?.submit(command, &mut |_| None) {
        Ok(_) => Ok(()),
        Err(rollwright_rules::SessionError::Refused(refusal)) => Err(Denial::from(refusal)),
        Err(rollwright_rules::SessionError::Journal(error)) => Err(error.into()),
    };
    first.into_iter().try_for_each(fill).inspect_err(|_| folder.discard(&id))?;
    Ok(id)
}

fn sound_name(name: &str) -> Result<&str, Denial> {
    let name = name.trim();
    if (1..=limits::NAME).contains(&name.chars().count()) && !name.contains(char::is_control) {
        Ok(name)
    } else {
        Err(Denial::Mistake(format!("a campaign needs a name of 1 to {} characters", limits::NAME)))
    }
}

/// Keeps names as text in Markdown.
pub(super) fn escape(text: &str) -> String {
    let marked = |letter| "\\`*_[]<>&#~|".contains(letter).then_some('\\');
    text.replace('\n', " ").chars().flat_map(|it| marked(it).into_iter().chain([it])).collect()
}
