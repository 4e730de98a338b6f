//! The extension traits, which every node or iterator of nodes gets without asking.

pub(crate) mod edges;
pub(crate) mod node;
