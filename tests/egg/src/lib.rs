//! The guide, whose code runs as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/egg.md")]
mod guide {}
