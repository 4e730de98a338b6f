//! Edges: the fields that hold them, the walk over them, and the traits that name their handles.

#![expect(missing_debug_implementations, reason = "type-level markers, and closures")]

pub(crate) mod access;
pub(crate) mod lists;
pub(crate) mod nested;
pub(crate) mod traits;
pub(crate) mod visit;
pub(crate) mod walk;
