//! Picks a type by whether a path leads to the module that it is written in.

#![expect(missing_debug_implementations, reason = "type-level questions")]

use crate::text::const_text;

/// Whether a module's path ends in those segments, which start with `::`. Where they are its whole
/// path below the crate, `from_root` is set.
pub const fn is_module(path: &str, segments: &str, from_root: bool) -> bool {
    let Some(start) = path.len().checked_sub(segments.len()) else { return false };
    let (mut head, tail) = path.as_bytes().split_at(start);
    while let [letter, rest @ ..] = head {
        if *letter == b':' && from_root {
            return false;
        }
        head = rest;
    }
    const_text::equal_bytes(tail, segments.as_bytes())
}

/// `Yes` if the condition holds, and otherwise `No`.
pub type If<const CONDITION: bool, Yes, No> = <Condition<CONDITION> as Choose<Yes, No>>::Chosen;

/// A `bool` as a type.
pub struct Condition<const HOLDS: bool>;

/// Picks one of two types.
pub trait Choose<Yes: ?Sized, No> {
    /// The one that is picked.
    type Chosen: ?Sized;
}

impl<Yes: ?Sized, No> Choose<Yes, No> for Condition<true> {
    type Chosen = Yes;
}

impl<Yes: ?Sized, No> Choose<Yes, No> for Condition<false> {
    type Chosen = No;
}
