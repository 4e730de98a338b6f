//! Tools that take a whole graph: to check it, draw it, break its cost down, or extract from it.

#[cfg(feature = "alloc")]
pub(crate) mod breakdown;
#[cfg(feature = "alloc")]
pub(crate) mod dot;
#[cfg(feature = "egg-0_11")]
pub(crate) mod egg_cost;
#[cfg(feature = "alloc")]
mod indexed;
#[cfg(feature = "alloc")]
pub(crate) mod verify;
