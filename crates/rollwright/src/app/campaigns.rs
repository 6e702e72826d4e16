//! Campaigns and their logs. All of it is the GM's.

use std::fmt::Write;

use rollwright_library::import::Import;
use rollwright_rules::words::Edition;
use rollwright_rules::{Command, Played, Record, SessionError, limits};

use super::writer::Writer;
use super::{App, CampaignInfo, Denial, Gm};
use crate::store::{Campaign, StoreError};

impl App {
    /// Every campaign in the data folder.
    pub async fn campaigns(&self, _: &Gm) -> Result<Vec<CampaignInfo>, Denial> {
        self.write(|writer| Ok(writer.folder.campaigns()?)).await
    }

    /// The campaigns that can be brought back.
    pub async fn deleted_campaigns(&self, _: &Gm) -> Result<Vec<CampaignInfo>, Denial> {
        self.write(|writer| Ok(writer.folder.deleted()?)).await
    }

    /// Puts a campaign among the deleted ones.
    pub async fn delete_campaign(&self, _: &Gm, id: String) -> Result<(), Denial> {
        self.write(move |writer| Ok(writer.folder.delete(&id).map(|()| writer.news = true)?)).await
    }

    /// Takes that back.
    pub async fn bring_back_campaign(&self, _: &Gm, id: String) -> Result<(), Denial> {
        self.write(move |writer| Ok(writer.folder.bring_back(&id).map(|()| writer.news = true)?))
            .await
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
            writer.found(&name, |new| first.into_iter().flatten().try_for_each(|it| play(new, it)))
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
            writer.found(&name, |new| {
                play(new, command)?;
                // An empty table keeps the file's ids, but one who was skipped may yet lose theirs.
                pictures.retain(|owner, _| !owner.has_left(new.table()));
                new.journal_mut().change_pictures(&[], pictures)?;
                Ok(new.journal_mut().import_evenings(&journal)?)
            })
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

    /// The command that an amendment this far back would change.
    pub async fn command_back(&self, _: &Gm, back: usize) -> Result<Played, Denial> {
        self.write(move |writer| Ok(writer.campaign.command_back(back)?)).await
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
            self.put_away();
            self.campaign = self.folder.switch(id)?;
            self.changed()?;
            self.start_backup();
        }
        Ok(())
    }

    /// Makes a campaign and opens it.
    fn found(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut Campaign) -> Result<(), Denial>,
    ) -> Result<(), Denial> {
        self.switch(&self.folder.found(sound_name(name)?, fill)?)
    }
}

fn play(campaign: &mut Campaign, command: Command) -> Result<(), Denial> {
    Ok(campaign.submit(command, &mut |_| None).map(drop)?)
}

/// As the GM hears it.
impl From<SessionError<StoreError>> for Denial {
    fn from(error: SessionError<StoreError>) -> Self {
        match error {
            SessionError::Refused(refusal) => refusal.into(),
            SessionError::Journal(error) => error.into(),
        }
    }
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
