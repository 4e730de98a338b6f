//! Guesses which name a misspelt one was meant to be.

use strsim::osa_distance;

/// The candidate nearest to `word`, if any is near. Case and underscores do not count, so Java's
/// `cyclesRationale` finds `cycles_rationale`.
pub fn nearest<T: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let letters = |text: &str| text.to_lowercase().replace('_', "");
    let word = letters(word);
    let scored =
        candidates.into_iter().map(|name| (osa_distance(&word, &letters(name.as_ref())), name));
    let (edits, name) = scored.min_by_key(|(edits, _)| *edits)?;
    (edits <= word.chars().count() / 3).then_some(name)
}

/// `; did you mean ..?`, or else `otherwise`, to end a message with.
pub fn or_else<T: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = T>,
    otherwise: &str,
) -> String {
    let guess = nearest(word, candidates);
    guess.map_or(format!("; {otherwise}"), |name| format!("; did you mean `{}`?", name.as_ref()))
}
