//! Where the files can be fetched, and what they must hash to.

use std::collections::BTreeMap;

use rollwright_rules::words::{Edition, Word};
use serde::Deserialize;

use super::File;

/// One edition's files at one commit.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// The address that a file's name is added to.
    pub from: String,
    /// Each file's hash in hexadecimal, by its name.
    pub sha256: BTreeMap<String, String>,
}

impl Source {
    /// The machine that serves the files.
    pub fn host(&self) -> &str {
        self.from.split('/').nth(2).unwrap_or_default()
    }

    /// Whether these are the very bytes of a file.
    pub fn pins(&self, name: &str, bytes: &[u8]) -> bool {
        let hash: String =
            hmac_sha256::Hash::hash(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        self.sha256.get(name).is_some_and(|pinned| pinned.eq_ignore_ascii_case(&hash))
    }

    /// Whether this is a file's text, which has lost any byte-order mark.
    pub fn pins_text(&self, name: &str, text: &str) -> bool {
        self.pins(name, text.as_bytes()) || self.pins(name, format!("\u{feff}{text}").as_bytes())
    }

    fn check(&self, edition: Edition) -> Result<(), String> {
        // The address goes into a Content-Security-Policy, where a space or a `;` means something.
        if !pattern!(r"^https?://[-\w.:~%/&&[:ascii:]]+/$").is_match(&self.from) {
            return Err(format!("{:?} is not a web address that ends in /", self.from));
        }
        self.sha256.iter().try_for_each(|(name, hash)| {
            if File::of(edition).all(|file| file.name != name) {
                Err(format!("{name} is not a file of the {}", edition.label()))
            } else if !pattern!("^[[:xdigit:]]{64}$").is_match(hash) {
                Err(format!("the hash of {name} is not 64 hexadecimal digits"))
            } else {
                Ok(())
            }
        })
    }
}

/// The source of each edition that has one.
pub struct Sources(BTreeMap<Edition, Source>);

impl Sources {
    /// The public repositories, at the commits that this release was tested with.
    pub fn pinned() -> Self {
        Self::read(include_str!("sources.toml")).expect("the built-in sources are sound")
    }

    /// Reads a list in the form of the built-in one.
    pub fn read(text: &str) -> Result<Self, String> {
        let all: BTreeMap<Edition, Source> =
            toml::from_str(text).map_err(|error| error.message().to_owned())?;
        all.iter().try_for_each(|(edition, source)| source.check(*edition))?;
        Ok(Self(all))
    }

    /// An edition's source.
    pub fn of(&self, edition: Edition) -> Option<&Source> {
        self.0.get(&edition)
    }

    /// Every source.
    pub fn all(&self) -> impl Iterator<Item = &Source> {
        self.0.values()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_pinned() {
        let sources = Sources::pinned();
        for &edition in Edition::ALL {
            let pinned = sources.of(edition).map(|source| source.sha256.len());
            assert_eq!(pinned, Some(File::of(edition).count()));
        }
    }
}
