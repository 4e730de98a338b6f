//! Plain text: in `const fn`s, and in columns.

#[cfg(feature = "alloc")]
pub(crate) mod columns;
pub(crate) mod const_text;
