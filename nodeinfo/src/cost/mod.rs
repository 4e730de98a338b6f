//! Costs, their dimensions, formulas and sums, apart from any node.

pub(crate) mod amount;
pub(crate) mod dimension;
#[cfg(feature = "alloc")]
pub(crate) mod formula;
#[cfg(feature = "alloc")]
pub(crate) mod notation;
#[cfg(feature = "alloc")]
pub(crate) mod substitution;
pub(crate) mod term;
pub(crate) mod total;
pub(crate) mod units;
