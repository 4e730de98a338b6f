//! What every node, iterator of nodes and pointer to a node gets without asking.

pub(crate) mod filter;
pub(crate) mod inputs;
pub(crate) mod label;
pub(crate) mod node;
mod pointers;
