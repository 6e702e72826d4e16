//! What a pattern will do, in sentences that quote its blanks.

use super::blanks::{Blank, Form, Input};

impl Form<'_> {
    /// Adds a sentence, in which `{key}` stands for what that blank holds.
    pub(super) fn say(&mut self, sentence: &str) {
        let mut pieces = sentence.split('{');
        let mut said = pieces.next().unwrap_or_default().to_owned();
        for (key, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            let key =
                if key == "attacks" && self.blank("weapons").is_some() { "weapons" } else { key };
            said.extend([self.blank(key).map(Blank::quoted).unwrap_or_default().as_str(), rest]);
        }
        self.automatic.push(said.split_whitespace().collect::<Vec<_>>().join(" "));
    }

    /// As [`say`](Self::say), if something holds.
    pub(super) fn say_if(&mut self, holds: bool, sentence: &str) {
        if holds {
            self.say(sentence);
        }
    }
}

impl Blank {
    /// Its value as it reads inside a sentence.
    fn quoted(&self) -> String {
        let Input::Select(options) = &self.input else {
            let grows = self.value.contains(" from ") || self.value.contains(" at ");
            return match self.value.split_once(',').filter(|_| grows) {
                Some((first, later)) => format!("{first} ({})", later.trim()),
                None => self.value.clone(),
            };
        };
        let picked = options.iter().find(|(key, _)| *key == self.value && !key.is_empty());
        let label = picked.map_or("", |(_, label)| label.trim_end_matches('…'));
        match label.split_at_checked(1) {
            Some((first, rest)) if !rest.starts_with(char::is_uppercase) => {
                first.to_lowercase() + rest
            }
            _ => label.to_owned(),
        }
    }
}
