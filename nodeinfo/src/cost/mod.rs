//! Costs, their dimensions, formulas and sums, apart from any node.

pub(crate) mod amount;
pub(crate) mod declared;
pub(crate) mod dimension;
pub(crate) mod estimate;
#[cfg(feature = "alloc")]
pub(crate) mod formula;
#[cfg(feature = "alloc")]
pub(crate) mod formula_error;
#[cfg(feature = "alloc")]
pub(crate) mod notation;
pub(crate) mod quantity;
#[cfg(feature = "alloc")]
pub(crate) mod substitution;
pub(crate) mod sum;
pub(crate) mod term;
pub(crate) mod total;
pub(crate) mod units;
