//! Adding, reading and removing the official wording. It is no part of a campaign, so it has no undo.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use rollwright_rules::words::{Edition, Word};

use super::{App, Denial, Gm, lock};
use crate::official::{self, File, Sources, Text, Unusable, Wording};
use crate::store::{StoreError, WordingStore};

/// A file's name as it was sent, and its bytes.
pub type Sent = (String, Vec<u8>);

type Texts = BTreeMap<String, Text>;

/// The wording on disk and, once someone has asked for it, in memory.
pub(super) struct Kept {
    store: WordingStore,
    read: Mutex<Option<Result<Arc<Wording>, String>>>,
}

impl Kept {
    pub(super) fn new(store: WordingStore) -> Self {
        Self { store, read: Mutex::default() }
    }

    /// Changes the texts on disk and then in memory, or in neither. A damaged file is written over.
    fn change(&self, edit: impl FnOnce(&mut Texts)) -> Result<(), Denial> {
        let mut read = lock(&self.read);
        let mut texts = match self.store.read() {
            Err(StoreError::Damaged(_)) => Texts::new(),
            texts => texts?,
        };
        edit(&mut texts);
        self.store.write(&texts)?;
        *read = Some(Ok(Arc::new(Wording::new(texts))));
        Ok(())
    }

    fn add_dropped(&self, files: Vec<Sent>) -> Result<Vec<String>, Denial> {
        let (mut texts, mut remarks, mut unneeded) = (Texts::new(), Vec::new(), Vec::new());
        let sources = self.store.sources().unwrap_or_else(|_| Sources::pinned());
        for (sent_as, bytes) in files {
            match official::recognize(&bytes) {
                Ok((file, _)) if texts.contains_key(file.name) => {
                    remarks.push(format!(
                        "{sent_as:.80} was not added: it is a second copy of {}.",
                        file.name
                    ));
                }
                Ok((file, text)) => {
                    let source = sources.of(file.edition());
                    let is_pinned = source.is_some_and(|it| it.pins_text(file.name, &text));
                    texts.insert(file.name.to_owned(), Text { text, is_pinned });
                }
                Err(Unusable::Unneeded) => unneeded.push(format!("{sent_as:.80}")),
                Err(why) => remarks.push(format!("{sent_as:.80} was not added: it {why}.")),
            }
        }
        if !unneeded.is_empty() {
            remarks.push(format!("No card shows anything from {}.", unneeded.join(", ")));
        }
        if texts.is_empty() {
            return Err(Denial::Mistake(remarks.join(" ")));
        }
        let names: Vec<_> = texts.keys().map(String::as_str).collect();
        let added = match names.len() {
            ..4 => format!("Added {}.", names.join(", ")),
            count => format!("Added {count} files."),
        };
        self.change(|held| held.extend(texts))?;
        Ok([added].into_iter().chain(remarks).collect())
    }

    fn add_fetched(&self, edition: Edition, files: &[Sent]) -> Result<(), Denial> {
        let refuse = |why: String| Denial::Mistake(format!("nothing was added: {why}"));
        let sources = self.store.sources().map_err(refuse)?;
        let no_source = || refuse(format!("the {} have no source", edition.label()));
        let (source, mut texts) = (sources.of(edition).ok_or_else(no_source)?, Texts::new());
        for name in source.sha256.keys() {
            let sent = files.iter().find(|(sent_as, _)| sent_as == name);
            let (_, bytes) = sent.ok_or_else(|| refuse(format!("{name} did not arrive")))?;
            if !source.pins(name, bytes) {
                return Err(refuse(format!("{name} is not the pinned file, for its hash differs")));
            }
            let (file, text) =
                official::recognize(bytes).map_err(|why| refuse(format!("{name} {why}")))?;
            texts.insert(file.name.to_owned(), Text { text, is_pinned: true });
        }
        self.change(|held| held.extend(texts))
    }
}

impl App {
    /// The wording that has been added, or why it cannot be read.
    pub fn wording(&self) -> Result<Arc<Wording>, String> {
        let kept = &self.shared.wording;
        let read = || kept.store.read().map(|texts| Arc::new(Wording::new(texts)));
        lock(&kept.read).get_or_insert_with(|| read().map_err(|error| error.to_string())).clone()
    }

    /// Where the GM's browser can fetch it.
    pub fn wording_sources(&self, _: &Gm) -> Result<Sources, String> {
        self.shared.wording.store.sources()
    }

    /// Adds those of some files that hold wording, and says what became of each. It fails if none does.
    pub async fn add_wording(&self, _: &Gm, files: Vec<Sent>) -> Result<Vec<String>, Denial> {
        self.keep_wording(|kept| kept.add_dropped(files)).await
    }

    /// Adds an edition's files if every one is there and has its pinned hash.
    pub async fn add_fetched_wording(
        &self,
        _: &Gm,
        edition: Edition,
        files: Vec<Sent>,
    ) -> Result<(), Denial> {
        self.keep_wording(move |kept| kept.add_fetched(edition, &files)).await
    }

    /// Takes away an edition's files.
    pub async fn remove_wording(&self, _: &Gm, edition: Edition) -> Result<(), Denial> {
        let stays = move |name: &str| File::of(edition).all(|file| file.name != name);
        self.keep_wording(move |kept| kept.change(|held| held.retain(|name, _| stays(name)))).await
    }

    /// Play goes on meanwhile.
    async fn keep_wording<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Kept) -> Result<T, Denial> + Send + 'static,
    ) -> Result<T, Denial> {
        let app = self.clone();
        let work = move || job(&app.shared.wording).inspect(|_| app.announce());
        tokio::task::spawn_blocking(work).await.unwrap_or(Err(Denial::Fault))
    }
}
