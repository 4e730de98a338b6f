//! The string operations that `const fn`s need and the standard library does not have as `const`.

/// Whether the texts are equal.
pub(crate) const fn equal(left: &str, right: &str) -> bool {
    let (mut left, mut right) = (left.as_bytes(), right.as_bytes());
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
        if *a != *b {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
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
        if let Some((room, _)) = buffer.split_at_mut(length).1.split_at_mut_checked(part.len()) {
            room.copy_from_slice(part.as_bytes());
            length += part.len();
        }
        parts = rest;
    }
    match str::from_utf8(buffer.split_at(length).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => unreachable!(),
    }
}
