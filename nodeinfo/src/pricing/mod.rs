//! Who gives a node its cost, and what many nodes cost together.

pub(crate) mod context;
pub(crate) mod contract;
#[cfg(feature = "alloc")]
pub(crate) mod model;
pub(crate) mod provider;
pub(crate) mod total;
