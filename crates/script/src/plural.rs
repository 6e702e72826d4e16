//! The plural of a creature's name.

use rollwright_rules::words::Id;

/// Names whose last word ends so are their own plural.
const UNCHANGED: [&str; 10] =
    ["folk", "deer", "drow", "duergar", "sahuagin", "spawn", "sheep", "fish", "undead", "kin"];

/// Endings and their plurals. The first that fits counts.
#[rustfmt::skip]
const ENDINGS: [(&str, &str); 19] = [
    ("human", "humans"), ("shaman", "shamans"), ("man", "men"), ("ouse", "ice"), ("goose", "geese"),
    ("lf", "lves"), ("warf", "warves"), ("ief", "ieves"), ("cubus", "cubi"), ("culus", "culi"),
    ("clops", "clopes"), ("inyes", "inyes"), ("lich", "liches"), ("arch", "archs"), ("ch", "ches"),
    ("sh", "shes"), ("s", "ses"), ("x", "xes"), ("z", "zes"),
];

/// Several of a creature: `Wolves`, `Harpies`, `Swarms of Rats`, `Vampires (Bat Form)`.
pub fn plural(name: &str) -> String {
    let head_ends = [" of ", " ("].iter().filter_map(|gap| name.find(gap)).min();
    let (head, tail) = name.split_at(head_ends.unwrap_or(name.len()));
    let lower = head.to_ascii_lowercase();
    let follows_consonant =
        |stem: &str| stem.ends_with(|it: char| it.is_alphabetic() && !"aeiou".contains(it));
    let (ending, several) = match ENDINGS.iter().find(|(ending, _)| lower.ends_with(ending)) {
        _ if UNCHANGED.iter().any(|ending| lower.ends_with(ending)) => ("", ""),
        Some(found) => *found,
        None if lower.strip_suffix('y').is_some_and(follows_consonant) => ("y", "ies"),
        None => ("", "s"),
    };
    // What the two endings share keeps its letter case.
    let shared = ending.bytes().zip(several.bytes()).take_while(|(a, b)| a == b).count();
    format!("{}{}{tail}", &head[..head.len() - ending.len() + shared], &several[shared..])
}

/// Also takes a plain `s` or `es` where the language has another form.
pub(crate) fn is_plural_of(word: &Id, name: &str) -> bool {
    [plural(name), format!("{name}s"), format!("{name}es")].iter().any(|it| word.is_of(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_follow_the_language() {
        let cases = "Goblin:Goblins|Dire Wolf:Dire Wolves|Zombie:Zombies|Harpy:Harpies|\
                     Monkey:Monkeys|Lich:Liches|Gynosphinx:Gynosphinxes|Succubus:Succubi|\
                     Lizardfolk:Lizardfolk|Watchman:Watchmen|Human:Humans|Mouse:Mice|\
                     Mastiff:Mastiffs|Swarm of Rats:Swarms of Rats|Ogré:Ogrés|\
                     Werewolf (Wolf Form):Werewolves (Wolf Form)";
        for (one, several) in cases.split('|').filter_map(|case| case.split_once(':')) {
            assert_eq!(plural(one), several);
        }
    }
}
