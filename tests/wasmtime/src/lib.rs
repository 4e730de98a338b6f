//! The guide, whose code runs as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/other-crates.md")]
mod guide {}
