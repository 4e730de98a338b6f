//! Declare what a compiler's IR nodes or a virtual machine's instructions cost on the types
//! themselves.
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
//! assert_eq!(graph[2].estimated_cycles().known(), Some(7));
//! assert_eq!(graph_size(&DefaultNodeCostProvider, &graph).known(), Some(6));
//! ```
//!
//! The attribute gives each struct, enum and variant a *class*, which holds its costs. A *provider*
//! is whatever is asked for a node's cost; the default one answers with what the attributes say.
//! The `nodeinfo-verify` crate adds a test that fails when a class has no cost.
//!
//! There is no graph container: keep your own, and pass iterators.
//!
//! # What everyone needs
//!
//! [`#[node_info]`](macro@node_info) lists every key. After that, read only the row for your job.
//!
//! | Job | Start with | Later |
//! |---|---|---|
//! | a compiler's costs | [`NodeInfo::estimated_cycles`], [`NodeInfo::estimated_size`], [`graph_cycles`], [`graph_size`] | [`CostModel`] and [`NodeCostProvider`], for targets; [`breakdown`] |
//! | a machine's metering | [`Dimension`], [`Prices`], [`Cost::charge`] | [`Price`], for a ledger; [`CostModel`], [`Formula`] and `CostSheet`, for versions; [`Usage`], for profiles |
//! | an IR's walkers | [`NodeExt::for_each_input`], [`Handles`], [`HandlesMut`] | [`InputsExt`], [`SuccessorsExt`]; [`Container`], for storage of your own |
//!
//! # What comes from Graal
//!
//! These keep the names and the behaviour of the Graal compiler, for those who port from it.
//!
//! | For | See |
//! |---|---|
//! | hierarchies of structs | [`NodeExt::is_a`], [`NodeExt::as_node`], [`NodeIteratorExt`] |
//! | kinds of input | [`InputType`], [`verify_edges`] |
//! | labels | [`NodeExt::node_label`], [`Verbosity`] |
//! | a phase's limit on growth | [`SizeContract`] |
//! | costs as bare numbers, with 0 for unknown | [`NodeCostProviderExt`] |
//!
//! # What is for authors of tools
//!
//! | To | See |
//! |---|---|
//! | read what the attributes say, with no node | [`NodeClass`], [`Field`], `registry` |
//! | take a price apart | [`CostModel::formula_in`], [`Term`] |
//! | write code that is generic over nodes | [`NodeType`], [`GraphNode`], [`Inputs`], [`Successors`] |
//! | draw a graph | [`to_dot`] |
//!
//! # Features
//!
//! The crate is `no_std`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` (default) | `CostModel`, `Formula`, `Prices`, `Usage`, `breakdown`, the verifiers, DOT, and the impls for `Vec`, `Box`, `Rc` and `Arc` |
//! | `serde` | `CostSheet`, a model that can be kept in a file; implies `alloc` |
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
mod ext;
mod graph;
mod label;
mod node;
mod pointers;
mod pricing;
mod shape;
mod text;
#[cfg(feature = "alloc")]
mod usage;
mod walk;

// An error that quotes a path in this module then reads as being about the attribute.
mod attribute;

#[doc(hidden)]
pub mod __private {
    pub use crate::attribute::*;
}

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod __shared;

pub mod prelude;
#[cfg(feature = "registry")]
pub mod registry;

pub use nodeinfo_derive::NodeInfo;
pub use nodeinfo_derive::node_info;

pub use crate::class::NodeClass;
pub use crate::class::field::Field;
pub use crate::class::field::{InputType, InputTypes};
pub use crate::cost::amount::{ChargeError, Cost};
pub use crate::cost::dimension::Dimension;
pub use crate::cost::total::Total;
pub use crate::cost::units::{NodeCycles, NodeSize, ParseCostError, cycles::*, size::*};
pub use crate::ext::edges::{InputsExt, SuccessorsExt};
pub use crate::ext::node::NodeExt;
pub use crate::ext::node::NodeIteratorExt;
#[cfg(feature = "egg-0_11")]
pub use crate::graph::egg_cost::{EggCost, EggTotal};
pub use crate::label::Verbosity;
pub use crate::node::{Fieldless, NodeInfo, NodeType};
// An error names this trait by its shortest path, which should not be one through `__private`.
#[doc(hidden)]
pub use crate::pointers::Transparent;
pub use crate::pricing::contract::{ContractViolation, SizeContract};
pub use crate::pricing::provider::{
    CostIn, DefaultNodeCostProvider, NodeCostProvider, NodeCostProviderExt,
};
#[cfg(feature = "serde")]
pub use crate::pricing::sheet::{CostSheet, errors::SheetError, errors::SheetErrors};
pub use crate::pricing::sums::{graph_cost, graph_cycles, graph_size};
pub use crate::walk::Role;
pub use crate::walk::container::{Container, ContainerMut};
pub use crate::walk::regions::Regions;
pub use crate::walk::traits::{
    GraphNode, GraphNodeMut, Handles, HandlesMut, Inputs, InputsMut, Successors, SuccessorsMut,
};
#[cfg(feature = "alloc")]
pub use crate::{
    cost::{
        formula::{Formula, FormulaError},
        term::Term,
    },
    graph::breakdown::{Breakdown, BreakdownRow, breakdown, breakdown_in},
    graph::dot::{Dot, inputs_to_dot, to_dot},
    graph::verify::{EdgeError, EdgeErrors, verify_edges, verify_inputs},
    pricing::model::{CostModel, query::ModelOver},
    pricing::prices::{Prices, error::PricesError, ledger::Price, over::PricesOver},
    usage::Usage,
};
