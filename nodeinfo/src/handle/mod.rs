//! The walk over every handle of a type that has `handles`.
//!
//! Such a type gets one generated walk, [`Lend`](lend::Lend), which offers each value in its fields
//! to a *borrower*. The borrower takes those of the one type that it is after, by a comparison of
//! `TypeId`s that the optimizer folds away. So a part need not know what its holder lists, and the
//! walks over inputs and successors are two more borrowers.

#![expect(missing_debug_implementations, reason = "type-level markers, and closures")]

pub(crate) mod borrower;
pub(crate) mod edges;
pub(crate) mod inside;
pub(crate) mod items;
pub(crate) mod lend;
pub(crate) mod role;
pub(crate) mod traits;
