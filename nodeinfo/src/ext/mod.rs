//! The extension traits, which every node or iterator of nodes gets without asking.

pub(crate) mod filter;
pub(crate) mod inputs;
pub(crate) mod node;
