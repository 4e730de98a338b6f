//! Guesses which name a misspelt one was meant to be.

use alloc::vec::Vec;

/// The candidate nearest to `word`, if any is near. Case does not count.
pub(crate) fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (mut best, mut limit) = (None, (word.len() / 3).max(2));
    let mut row = Vec::new();
    for name in names {
        if name.len().abs_diff(word.len()) > limit {
            continue;
        }
        let edits = distance(word.as_bytes(), name.as_bytes(), &mut row);
        if edits <= limit {
            best = Some(name);
            let Some(fewer) = edits.checked_sub(1) else { break };
            limit = fewer;
        }
    }
    best
}

/// The edit distance, with a swap of neighbours as one edit. `row` is room to work in: each cell
/// holds a distance for this letter of `from`, and one for the letter before.
fn distance(from: &[u8], to: &[u8], row: &mut Vec<[usize; 2]>) -> usize {
    let same = |i: usize, j: usize| from[i].eq_ignore_ascii_case(&to[j]);
    row.clear();
    row.extend((0..=to.len()).map(|length| [length, usize::MAX - 1]));
    for i in 0..from.len() {
        // The cells of the last row that are one and two to the left.
        let (mut diagonal, mut far_diagonal) = (row[0], row[0]);
        row[0] = [i + 1, i];
        for j in 0..to.len() {
            let above = row[j + 1];
            let mut edits =
                (diagonal[0] + usize::from(!same(i, j))).min(above[0].min(row[j][0]) + 1);
            if i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j) {
                edits = edits.min(far_diagonal[1] + 1);
            }
            row[j + 1] = [edits, above[0]];
            (diagonal, far_diagonal) = (above, diagonal);
        }
    }
    row[to.len()][0]
}
