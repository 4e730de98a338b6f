//! Edges: the fields that hold them, the walk over them, and the traits that name their handles.

pub(crate) mod lists;
pub(crate) mod traits;
pub(crate) mod walk;
