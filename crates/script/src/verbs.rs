//! Every command's first word, with its usage. Help and completion read this.

/// A command of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verb {
    /// The first word.
    pub name: &'static str,
    /// What follows it. A word in capitals stands for a name or a number.
    pub usage: &'static str,
    /// What it does.
    pub summary: &'static str,
    /// Its flags, and its keys each with `=`, with spaces between them.
    pub options: &'static str,
}

const fn verb(
    name: &'static str,
    usage: &'static str,
    summary: &'static str,
    options: &'static str,
) -> Verb {
    Verb { name, usage, summary, options }
}

const ROLL: &str = "dc= adv dis normal inspired plus= total= saved= failed= group bonus= secret";

/// Every command, the most used first.
#[rustfmt::skip]
pub const VERBS: &[Verb] = &[
    verb("attack", "WHO TARGET WEAPON", "One swing with a weapon or a stat block's attack, or one by each of a mob", "adv dis normal two-handed off-hand thrown cleave no-mastery inspired long near far cover= sneak pack charge reaction free anyway plus= extra= magical total= hit crit miss damage= saved= failed="),
    verb("cast", "WHO SPELL [TARGETS]", "Casts a spell", "level= adv dis normal ignore-armor ignore-components ritual summon= choice= weapon= bonus= free anyway dc= plus= extra= total= hit crit miss damage= healing= saved= failed="),
    verb("use", "WHO FEATURE [TARGETS]", "Uses a feature, a standard action or a creature's action", "level= amount= choice= summon= weapon= bonus= adv dis normal reaction free anyway dc= plus= extra= total= hit crit miss damage= healing= saved= failed="),
    verb("drink", "WHO ITEM", "Uses one consumable", "to= weapon= free healing="),
    verb("damage", "TARGETS AMOUNT [TYPE]", "Deals damage", "half crit magical"),
    verb("improvise", "TARGETS", "A trap, a hazard, or a spell that the library lacks", "name= by= save= dc= damage= half condition= rounds= until= of= repeat-save concentration magical keep keep= from= total= saved= failed="),
    verb("heal", "TARGETS AMOUNT", "Heals", ""),
    verb("temp", "TARGETS AMOUNT", "Gives temporary hit points", ""),
    verb("condition", "TARGETS +NAME", "Adds a chip, or removes one with -NAME", "rounds= until= of="),
    verb("save", "TARGETS ABILITY", "Rolls a saving throw", ROLL),
    verb("check", "TARGETS SKILL", "Rolls a check with a skill, an ability or a tool", "dc= adv dis normal inspired plus= total= saved= failed= group bonus= secret ability="),
    verb("roll", "DICE", "Rolls free dice", "adv dis by= secret"),
    verb("next", "", "Ends the turn, or those of a whole group", "group"),
    verb("order", "TARGETS", "Moves someone in the turn order, or delays their turn", "after= before="),
    verb("turn", "WHO", "Goes to someone's turn", ""),
    verb("fight", "start|end", "Starts a fight with everyone at the table, or ends it", "surprised= sneaking= grouped award clear"),
    verb("answer", "[WHO] yes|no|roll", "Answers an open question", "level= bonus= total= saved failed hit crit miss damage= healing= target="),
    verb("amend", "[N]", "Changes the command N back, and plays the later ones again", "never with= without= target= saved= failed= hit crit miss total= damage= healing= attack= half full adv dis normal preview"),
    verb("undo", "", "Takes back the last command", ""),
    verb("redo", "", "Repeats what was taken back", ""),
    verb("odds", "COMMAND", "Gives the exact odds of an attack, save, check or cast", ""),
    verb("show", "WHO", "Prints a combatant's numbers", ""),
    verb("deathsave", "WHO", "Rolls a death save", "adv dis normal total= saved failed crit"),
    verb("stabilize", "WHO", "Stabilizes someone who is dying", ""),
    verb("concentrate", "WHO NAME", "Starts concentration on something that the app does not know", "rounds="),
    verb("drop", "WHO", "Ends concentration", ""),
    verb("exhaustion", "WHO LEVEL", "Sets the exhaustion level", ""),
    verb("rest", "short|long", "Rests everyone; WHO=DICE spends hit dice", ""),
    verb("hitdice", "WHO [COUNT]", "Spends hit dice", ""),
    verb("wait", "TIME", "Moves the clock, as in 10m", ""),
    verb("add", "CREATURE", "Seats creatures from the library", "count= as= side= edition= rolled-hp hidden"),
    verb("encounter", "ENCOUNTER", "Seats a saved encounter", ""),
    verb("adjust", "TARGETS", "Makes creatures tougher or weaker", "tougher weaker much-tougher much-weaker as-printed ac= hp= to-hit= dc= damage= name= keep"),
    verb("update", "TARGETS", "Gives stat blocks and chips the library's present rules", ""),
    verb("remove", "TARGETS", "Takes combatants off the table", ""),
    verb("character", "NAME CLASS:LEVEL", "Seats a character with only what the line names", "str= dex= con= int= wis= cha= race= species= background= masteries= edition= subclass= hp= skills= expertise= feats= style= spells= tools= ac= level= speed= saves= rolled-hp= new"),
    verb("build", "NAME CLASS:LEVEL", "Seats a ready-made character with gear and spells", "race= species= background= edition="),
    verb("creature", "NAME", "Seats a creature made on the spot", "ac= hp= str= dex= con= int= wis= cha= cr= type= saves= skills= resist= vulnerable= immune= multiattack= caster= spells= speed= side= edition= bare hidden"),
    verb("item", "NAME", "Saves a homebrew item", "from= type= damage= ac= heals= str= dex= con= int= wis= cha="),
    verb("give", "WHO GEAR", "Adds to an inventory, or to the stash", "count= new"),
    verb("take", "WHO ITEM", "Takes from an inventory", "count="),
    verb("pass", "WHO ITEM", "Hands over an item, or coins as in 10gp", "to= count="),
    verb("coins", "WHO AMOUNT", "Changes a purse, as in +25gp -3sp", ""),
    verb("split", "", "Shares the stash's coins among the party", ""),
    verb("counter", "WHO NAME", "Gives someone a pool of their own", "max= recovers="),
    verb("note", "WHO TEXT", "The GM's note on a combatant", ""),
    verb("equip", "WHO GEAR", "Wears or wields items", "slot="),
    verb("unequip", "WHO ITEM", "Stops wearing or wielding an item", ""),
    verb("set", "WHO", "Overrides numbers and settings", "max-hp= hp= temp-hp= base-ac= str= dex= con= int= wis= cha= skills= expertise= name= side= hidden= away= own-dice= calls= inspiration= masteries= death-saves= initiative= prepare= unprepare= attune= unattune= ask= always= never= feats= spells= subclass= lose= forget= tools= rolled-hp= hit-dice= notes= new"),
    verb("levelup", "WHO CLASS", "Adds a level in a class", ""),
    verb("xp", "AMOUNT", "Shares experience points among the party", ""),
    verb("rule", "RULE on|off", "Sets a table rule, or all of them with as-printed", ""),
    verb("edition", "2014|2024", "Sets the rules that the campaign plays", ""),
    verb("example", "", "Loads the example party and its encounters", ""),
    verb("import", "FILE", "Reads a file into the table or its library", "replace update"),
];

impl Verb {
    /// The command with this first word, in any letter case.
    pub fn named(word: &str) -> Option<&'static Self> {
        VERBS.iter().find(|verb| verb.name.eq_ignore_ascii_case(&word.replace('-', "")))
    }
}
