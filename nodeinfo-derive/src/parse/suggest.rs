//! Guesses which name a misspelt one was meant to be.

/// The candidate nearest to `word`, if any is near. Case and underscores do not count, so Java's
/// `cyclesRationale` finds `cycles_rationale`.
pub fn nearest<T: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let letters =
        |text: &str| -> Vec<char> { text.to_lowercase().replace('_', "").chars().collect() };
    let word = letters(word);
    let scored =
        candidates.into_iter().map(|name| (distance(&word, &letters(name.as_ref())), name));
    let (edits, name) = scored.min_by_key(|(edits, _)| *edits)?;
    (edits <= word.len() / 3).then_some(name)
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

/// How many insertions, deletions, replacements and swaps of neighbours turn one into the other.
pub fn distance<T: PartialEq>(from: &[T], to: &[T]) -> usize {
    let mut rows: Vec<Vec<usize>> = vec![(0..=to.len()).collect()];
    for (i, a) in from.iter().enumerate() {
        let mut row = vec![i + 1];
        for (j, b) in to.iter().enumerate() {
            let mut edits =
                (rows[i][j] + usize::from(a != b)).min(rows[i][j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && *a == to[j - 1] && *b == from[i - 1] {
                edits = edits.min(rows[i - 1][j - 1] + 1);
            }
            row.push(edits);
        }
        rows.push(row);
    }
    rows[from.len()][to.len()]
}
