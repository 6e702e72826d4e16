//! The patterns and small conversions that every reader of text shares.

use enumset::EnumSetType;
use regex::Regex;
use rollwright_rules::limits;
use rollwright_rules::words::{Name, Set, Word};

/// Short names for what stat blocks say again and again. Each can use those below it.
const PARTS: [(&str, &str); 16] = [
    ("<actor>", "(?:the )?[a-z'-]+(?: [a-z'-]+){0,2}?"),
    (
        "<whose>",
        "(?:its|their|his or her|(?:the|that|each|a) (?:[a-z]+ed )?(?:target|creature|victim|attacker)'?s)",
    ),
    ("<rest>", "(?:short(?: rest)? or (?:a )?long|long or short|short|long) rest"),
    ("<types>", "<type>(?: damage)?(?:(?:,? and|,? or|,) (?:to )?<type>(?: damage)?)*"),
    ("<conditions>", "<condition>(?:(?:,? and|,? or|,) <condition>)*"),
    (
        "<being>",
        "(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit(?:y|ie)|ooze|plant|undead)s?",
    ),
    ("<damage>", r"<amount> (?:points? of )?<type>(?: damage)?"),
    ("<amount>", r"(?:\d+ ?\( ?(?:<dice>|\d+) ?\)|<dice>(?: ?\(\d+\))?|\(<dice>\)|\d+)"),
    ("<dice>", r"\d* ?d ?\d+(?: ?[-+] ?\d+(?:d\d+)?)*"),
    (
        "<ability>",
        "(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)",
    ),
    (
        "<type>",
        "(?:acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder)",
    ),
    (
        "<condition>",
        "(?:blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paraly[sz]ed|petrified|poisoned|prone|restrained|stunned|unconscious)",
    ),
    ("<size>", "(?:tiny|small|medium|large|huge|gargantuan)"),
    ("<count>", r"(?:one|two|three|four|five|six|seven|eight|nine|ten|\d+)"),
    ("<save>", "(?:saving throw|save)"),
    (
        "<victim>",
        r"(?:it|they|(?:the|a|that|each) (?:[a-z]+ed )?(?:target|creature|victim|attacker))",
    ),
];

/// Patterns are written for lower-case text, and their classes are ASCII.
pub(super) fn compile(pattern: &str) -> Regex {
    Regex::new(&expanded(pattern)).expect("the patterns are part of the program")
}

/// A pattern with its short names written out.
pub(super) fn expanded(pattern: &str) -> String {
    let classes = [(r"\b", r"(?-u:\b)"), (r"\d", "[0-9]"), (r"\w", "[a-z0-9]")];
    let expand = |pattern: String, (name, part): (&str, &str)| pattern.replace(name, part);
    PARTS.into_iter().chain(classes).fold(pattern.to_owned(), expand)
}

/// A pattern that is compiled on first use.
macro_rules! pattern {
    ($($part:literal)+) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::import::pattern::compile(concat!($($part),+)));
        &*PATTERN
    }};
}
pub(super) use pattern;

/// A value of a non-exhaustive struct, with its defaults for the fields that are not named.
macro_rules! build {
    ($type:ident { $($field:ident $(: $value:expr)?),* $(,)? }) => {{
        let mut built = $type::default();
        $(built.$field = $crate::import::pattern::build!(@value $field $($value)?);)*
        built
    }};
    (@value $field:ident) => { $field };
    (@value $field:ident $value:expr) => { $value };
}
pub(super) use build;

/// The first group that `pattern` captures in `text`.
pub(super) fn capture<'t>(pattern: &Regex, text: &'t str) -> Option<&'t str> {
    pattern.captures(text)?.iter().skip(1).flatten().next().map(|group| group.as_str())
}

/// The first whole number in the text, with its sign and without its thousands commas.
pub(super) fn number<T: TryFrom<i64>>(text: &str) -> Option<T> {
    let found = pattern!(r"(?:- ?)?\d+(?:,\d\d\d\b)*").find(text)?;
    found.as_str().replace([' ', ','], "").parse::<i64>().ok()?.try_into().ok()
}

/// A small number in digits or in words.
pub(super) fn count(word: &str) -> Option<u8> {
    const WORDS: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    match word {
        "once" => Some(1),
        "twice" => Some(2),
        _ => (1..).zip(WORDS).find(|(_, it)| *it == word).map(|it| it.0).or(word.parse().ok()),
    }
}

/// A word of a closed list, by its key or its label.
pub(super) fn word<W: Word>(text: &str) -> Option<W> {
    let text = text
        .trim()
        .trim_end_matches('.')
        .replace(['_', '-'], " ")
        .to_lowercase()
        .replace("paralys", "paralyz");
    let fits = |known: &str| known.replace('-', " ").eq_ignore_ascii_case(&text);
    W::ALL.iter().copied().find(|known| fits(known.key()) || fits(known.label()))
}

/// Every one-word member of a closed list that the text names, in the text's order.
pub(super) fn words<W: Word>(text: &str) -> impl Iterator<Item = W> {
    text.split(|letter: char| !letter.is_alphabetic())
        .filter(|found| found.len() > 2)
        .filter_map(|found| word(found).or_else(|| word(&singular(found)?)))
}

fn singular(plural: &str) -> Option<String> {
    let stem = plural.strip_suffix('s')?;
    Some(stem.strip_suffix("itie").map_or_else(|| stem.to_owned(), |stem| format!("{stem}ity")))
}

/// Those words as a set.
pub(super) fn word_set<W: Word + EnumSetType>(text: &str) -> Set<W> {
    words::<W>(text).collect()
}

/// Text with the typography of PDFs and web pages made plain, and one space between words.
pub(super) fn tidy(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\r' if letters.peek() == Some(&'\n') => {}
            '\n' | '\r' | '\u{2028}' | '\u{2029}' => {
                plain.truncate(plain.trim_end_matches(' ').len());
                plain.push('\n');
            }
            // A soft hyphen at the end of a line has split a word.
            '\u{ad}' => while letters.next_if(|next| matches!(next, '\r' | '\n')).is_some() {},
            '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{2010}' if plain.ends_with('-') => {}
            '\u{2010}'..='\u{2013}' | '\u{2212}' => plain.push('-'),
            '‘' | '’' | 'ʼ' => plain.push('\''),
            '“' | '”' | '„' => plain.push('"'),
            'ﬀ'..='ﬄ' => {
                plain.push_str(["ff", "fi", "fl", "ffi", "ffl"][letter as usize - 'ﬀ' as usize])
            }
            _ if letter.is_whitespace() || letter.is_control() => {
                if !plain.is_empty() && !plain.ends_with([' ', '\n']) {
                    plain.push(' ');
                }
            }
            _ => plain.push(letter),
        }
    }
    plain.trim().to_owned()
}

/// Word processors and web pages change the quotes and spaces that JSON and TOML are written with.
pub(super) fn straightened(text: &str) -> Option<String> {
    let straight =
        || text.replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace('\u{a0}', " ");
    text.contains(['“', '”', '\u{a0}']).then(straight)
}

/// Text with the HTML entities that editors write turned into their letters.
pub(super) fn unescaped(text: &str) -> String {
    let letter = |found: &regex::Captures<'_>| match found[1].to_lowercase().as_str() {
        "nbsp" | "emsp" | "ensp" | "thinsp" => " ".to_owned(),
        "ndash" | "minus" => "-".to_owned(),
        "mdash" => "—".to_owned(),
        "lsquo" | "rsquo" | "apos" => "'".to_owned(),
        "ldquo" | "rdquo" | "quot" => "\"".to_owned(),
        "amp" => "&".to_owned(),
        other => number(other).and_then(char::from_u32).map_or(found[0].to_owned(), String::from),
    };
    pattern!(r"&([a-zA-Z]+|#\d+);").replace_all(text, letter).into_owned()
}

/// As much of the text as an entry can hold.
pub(super) fn clip(text: &str) -> String {
    text.trim().chars().take(limits::TEXT).collect()
}

/// A name on one line that leaves room for a number after it. One in a single letter case gets
/// capitals as a title does.
pub(super) fn name(text: &str) -> Name {
    let text: String = tidy(text).replace('\n', " ").chars().take(limits::NAME - 10).collect();
    let has_case = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
    // Small capitals are copied from a PDF as a mix of both cases.
    if has_case && !pattern!("[a-z][A-Z]{2}|^[a-z]+[A-Z]|[a-z][A-Z].*[a-z][A-Z]").is_match(&text) {
        return text.trim().into();
    }
    let capital = |(index, word): (usize, &str)| match word.find(char::is_alphanumeric) {
        Some(at) if index == 0 || !is_minor(word.trim_end()) => {
            let mut word = word.to_owned();
            word.get_mut(at..=at).into_iter().for_each(str::make_ascii_uppercase);
            word
        }
        _ => word.to_owned(),
    };
    let lower = text.trim().to_ascii_lowercase();
    lower.split_inclusive([' ', '-', '/']).enumerate().map(capital).collect::<String>().into()
}

/// The first that is not taken of `Name`, `Name (told_by)`, `Name 2`, `Name 3` and so on.
pub(super) fn free_name(name: &Name, told_by: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    if !is_taken(name) {
        return name.clone();
    }
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut others = std::iter::once(format!("{name:.60} ({told_by:.30})")).chain(numbered);
    others.find(|other| !is_taken(other)).unwrap_or_default().into()
}

/// Whether a title leaves this word in lower case.
pub(super) fn is_minor(word: &str) -> bool {
    ["a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"]
        .contains(&word)
}

pub(super) fn ends_sentence(text: &str) -> bool {
    pattern!(r#"[.!?:]["')]?$"#).is_match(text)
}
