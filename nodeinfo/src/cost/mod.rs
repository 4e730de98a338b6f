//! Costs and their units, apart from any node.

pub(crate) mod estimate;
pub(crate) mod units;
