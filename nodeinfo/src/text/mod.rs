//! Plain text: in `const fn`s, in columns, and in advice.

#[cfg(feature = "alloc")]
pub(crate) mod columns;
pub(crate) mod const_text;
#[cfg(feature = "alloc")]
pub(crate) mod suggest;
