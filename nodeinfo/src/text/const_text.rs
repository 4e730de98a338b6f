//! The string operations that `const fn`s need and the standard library does not have as `const`.

/// Whether the texts are equal.
pub(crate) const fn equal(left: &str, right: &str) -> bool {
    equal_bytes(left.as_bytes(), right.as_bytes())
}

pub(crate) const fn equal_bytes(mut left: &[u8], mut right: &[u8]) -> bool {
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
        if *a != *b {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}

/// `&text[start..]`.
pub(crate) const fn tail(text: &str, start: usize) -> &str {
    from_bytes(text.as_bytes().split_at(start).1)
}

pub(crate) const fn from_bytes(bytes: &[u8]) -> &str {
    match core::str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => panic!("text is only cut between characters"),
    }
}

/// Panics with the parts joined.
///
/// `track_caller`, here and on every caller, keeps our frames out of rustc's error.
#[track_caller]
pub(crate) const fn fail(mut parts: &[&str]) -> ! {
    let mut buffer = [0; 2048];
    let mut length = 0;
    while let [part, rest @ ..] = parts {
        // Leaving out a whole part, unlike cutting one, cannot split a character.
        let mut bytes = if length + part.len() <= buffer.len() { part.as_bytes() } else { &[] };
        while let [byte, tail @ ..] = bytes {
            (buffer[length], length, bytes) = (*byte, length + 1, tail);
        }
        parts = rest;
    }
    panic!("{}", from_bytes(buffer.split_at(length).0))
}

/// Whether the text is one of those.
pub(crate) const fn is_among(text: &str, mut others: &[&str]) -> bool {
    while let [other, rest @ ..] = others {
        if equal(text, other) {
            return true;
        }
        others = rest;
    }
    false
}
