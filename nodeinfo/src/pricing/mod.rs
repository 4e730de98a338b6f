//! Who gives a node its cost, and what many nodes cost together.

pub(crate) mod context;
pub(crate) mod contract;
#[cfg(feature = "alloc")]
pub(crate) mod model;
#[cfg(feature = "alloc")]
pub(crate) mod prices;
pub(crate) mod provider;
#[cfg(feature = "serde")]
pub(crate) mod sheet;
pub(crate) mod sums;
