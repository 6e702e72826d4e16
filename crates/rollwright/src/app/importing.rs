//! Files that come into the table.

use axum::body::Bytes;
use futures_util::{Stream, StreamExt};
use rollwright_library::import::{self, Import, ImportError};
use rollwright_rules::Table;
use rollwright_rules::content::Library;

use super::{App, Denial, Gm};

/// Reads a file for this table or, if it is a whole campaign, for the empty one that it will fill.
pub fn read_for(bytes: &[u8], table: &Table) -> Result<Import, ImportError> {
    read_with(bytes, table, rollwright_library::builtin())
}

/// As [`read_for`], with the library that the table is played with.
pub fn read_with(bytes: &[u8], table: &Table, library: &Library) -> Result<Import, ImportError> {
    let import = import::read_with(bytes, table, library)?;
    if import.is_campaign { import::read_with(bytes, &Table::new(), library) } else { Ok(import) }
}

/// The bytes of an upload. It is refused as soon as it is larger than a file of its kind may be.
pub async fn receive<E>(upload: impl Stream<Item = Result<Bytes, E>>) -> Result<Vec<u8>, Denial> {
    let (mut upload, mut bytes) = (std::pin::pin!(upload), Vec::new());
    while let Some(chunk) = upload.next().await {
        let broken = |_| Denial::Mistake("the upload broke off; try again".into());
        bytes.extend_from_slice(&chunk.map_err(broken)?);
        let most = import::most_bytes(&bytes);
        if bytes.len() > most {
            return Err(Denial::TooLarge(most));
        }
    }
    Ok(bytes)
}

impl App {
    /// Reads a file, and changes nothing. Play goes on meanwhile.
    pub async fn read_import(&self, _: &Gm, bytes: Vec<u8>) -> Result<Import, Denial> {
        let snapshot = self.snapshot();
        let read = tokio::task::spawn_blocking(move || {
            read_with(&bytes, &snapshot.table, &snapshot.library)
        })
        .await;
        read.map_err(|_| Denial::Fault)?.map_err(|error| Denial::Mistake(error.to_string()))
    }

    /// Stores what was read, as one command. A whole campaign becomes a new one, called `name`.
    pub async fn store_import(
        &self,
        gm: &Gm,
        import: &Import,
        name: &str,
        replace: bool,
    ) -> Result<(), Denial> {
        let command = import.command(replace);
        if import.is_campaign {
            self.import_campaign(name.to_owned(), command, import).await
        } else {
            self.submit(gm.seat(), command, None).await.map(drop)
        }
    }
}
