//! Declare what a compiler's IR nodes cost on the nodes themselves.
//!
//! ```
//! use nodeinfo::prelude::*;
//! use nodeinfo::{DefaultNodeCostProvider, graph_size};
//!
//! #[node_info(size = SIZE_1)]
//! enum Op {
//!     #[node_info(cycles = CYCLES_0)]
//!     Const(i64),
//!     #[node_info(cycles = CYCLES_32, size = SIZE_4, cycles_rationale = "microcoded")]
//!     Div(u32, u32),
//!     #[node_info(dynamic_cycles = 5 + args.len())]
//!     Call { args: Vec<u32> },
//! }
//!
//! let graph = [Op::Const(7), Op::Div(0, 0), Op::Call { args: vec![0, 1] }];
//! assert_eq!(graph[2].estimated_cycles().value(), 7);
//! assert_eq!(graph_size(&DefaultNodeCostProvider, &graph).value(), 6);
//! ```
//!
//! The `nodeinfo-verify` crate adds a test that fails when a class has no cost.
//!
//! | To | See |
//! |---|---|
//! | declare a node | [`#[node_info]`](macro@node_info), which lists every key |
//! | ask a node or a class | [`NodeInfo`], [`NodeExt`], [`NodeIteratorExt`], [`NodeClass`] |
//! | price a graph | [`graph_size`], [`graph_cycles`], [`breakdown`], [`SizeContract`] |
//! | price for a target | [`CostModel`], [`NodeCostProvider`] |
//! | check or draw a graph | [`Edges`], [`verify_edges`], [`to_dot`] |
//!
//! There is no graph container: keep your own, and pass iterators.
//!
//! # Features
//!
//! The crate is `no_std`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` (default) | `CostModel`, `breakdown`, the verifiers, DOT, and the impls for `Vec`, `Box`, `Rc` and `Arc` |
//! | `registry` | `registry::classes()`, at the price of a start-up constructor for each type; implies `alloc` |
//! | `egg-0_11` | `EggCost`, a cost function for egg 0.11 |

#![no_std]
#![warn(missing_debug_implementations)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![expect(
    clippy::inline_always,
    reason = "a query is only as fast as a `match` once it is all inlined"
)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod class;
mod cost;
mod edge;
mod ext;
mod graph;
mod node;
mod pricing;
mod text;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;
pub mod prelude;
#[cfg(feature = "registry")]
pub mod registry;

pub use nodeinfo_derive::NodeInfo;
pub use nodeinfo_derive::node_info;

pub use crate::class::NodeClass;
pub use crate::class::field::Field;
pub use crate::class::input_type::{InputType, InputTypes};
pub use crate::cost::estimate::ParseCostError;
pub use crate::cost::units::{NodeCycles, NodeSize, cycles::*, size::*};
pub use crate::edge::lists::{Edges, EdgesMut};
pub use crate::edge::traits::{
    GraphNode, GraphNodeMut, Inputs, InputsMut, Successors, SuccessorsMut,
};
pub use crate::ext::filter::NodeIteratorExt;
pub use crate::ext::label::Verbosity;
pub use crate::ext::node::NodeExt;
#[cfg(feature = "egg-0_11")]
pub use crate::graph::egg_cost::{EggCost, EggTotal};
pub use crate::node::{NodeInfo, NodeType};
pub use crate::pricing::contract::{ContractViolation, SizeContract};
pub use crate::pricing::provider::{
    DefaultNodeCostProvider, NodeCostProvider, NodeCostProviderExt,
};
pub use crate::pricing::total::{Total, graph_cycles, graph_size};
#[cfg(feature = "alloc")]
pub use crate::{
    graph::breakdown::{Breakdown, BreakdownRow, breakdown},
    graph::dot::{Dot, inputs_to_dot, to_dot},
    graph::verify::{EdgeError, EdgeErrors, verify_edges, verify_inputs},
    pricing::model::{CostModel, ModelOver},
};
