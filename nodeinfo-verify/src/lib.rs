//! Tests that every [`nodeinfo`] class has its costs, and that those costs are right.
//!
//! ```standalone_crate
//! use nodeinfo::prelude::*;
//!
//! #[node_info(size = SIZE_1)]
//! enum Op {
//!     #[node_info(cycles = CYCLES_1)]
//!     Add,
//!     Div,
//! }
//!
//! let report = nodeinfo_verify::sweep!(crate).run();
//! assert!(report.to_string().contains("`Op::Div` has no cycles"));
//! ```
//!
//! In a test, write `sweep!(crate).run().assert_ok()`. Make this crate a
//! dev-dependency: it turns on the `registry` feature of `nodeinfo`, which a shipped compiler has
//! no need of.
//!
//! | To | See |
//! |---|---|
//! | find classes with no cost | [`sweep!`], [`Sweep`], [`Rule`], [`verify_node_class`] |
//! | list all costs, for review | [`CostTable`] |
//! | see what a new version changes | [`Comparison`] |
//! | fit costs to measurements | [`Calibrator`], [`calibrate_size`], [`calibrate_cycles`] |

#![warn(missing_debug_implementations)]

mod calibrate;
mod comparison;
mod markdown;
mod sweep;
mod table;
mod target;
mod text;

pub use crate::calibrate::{
    Calibration, CalibrationError, Calibrator, Unfitted, calibrate_cycles, calibrate_size,
};
pub use crate::comparison::{Change, Comparison};
pub use crate::sweep::Sweep;
pub use crate::sweep::one_class::{VerificationError, verify_node_class};
pub use crate::sweep::report::Finding;
pub use crate::sweep::report::Report;
pub use crate::sweep::rule::{Rule, Severity};
pub use crate::table::CostTable;
