//! All that generated code and `nodeinfo-verify` use. It may change in any release.

pub use core::option::Option::{self, None, Some};
pub use core::primitive::bool;
pub use core::{concat, module_path};

#[cfg(feature = "registry")]
pub use inventory::submit;

pub use crate::__register as register;
pub use crate::class::NodeClass;
pub use crate::class::checks::{check_child, check_extends, check_placeholder, check_strict};
pub use crate::class::declaration::{Declaration, Piece};
pub use crate::context::{Ask, ContextRef, CostIn, apply, cycles_in, size_in};
pub use crate::cost::{Cost, Metric};
pub use crate::expression::Property;
pub use crate::head::{Head, VariantHeads};
pub use crate::input_type::{InputType, InputTypes};
pub use crate::node::{Layer, LayerMut, NodeInfo, NodeType, PropertyVisitor};
pub use crate::provider::{NodeCostProvider, cost_from};
pub use crate::total::is_frequency;
pub use crate::units::cycles::*;
pub use crate::units::size::*;
pub use crate::units::{InUnit, NodeCycles, NodeSize};
pub use crate::walk::{Absent, Exactly, Input, Reading, Slot, TaggedWalk, Walk, WriteOnly};
#[cfg(feature = "alloc")]
pub use crate::{columns::write_columns, names::DistinctNames};

// These have bounds that a user's mistake can fail. rustc would name a re-export in its error, with
// `__private` in the path; it does not name an alias.

pub type Direct = crate::walk::Direct;
pub type Each = crate::walk::Each;
pub type Dynamic = crate::expression::Dynamic;
pub type Extends = crate::class::checks::Extends;
pub type FixedHandle<H, Mark, Way> = crate::walk::FixedHandle<H, Mark, Way>;

macro_rules! input_types {
    ($($name:ident)*) => {$(
        /// A constant, since the variant would also hide a user's type of this name.
        #[expect(non_upper_case_globals)]
        pub const $name: InputType = InputType::$name;
    )*};
}

input_types!(Value Memory Condition State Guard Anchor Association Extension Unchecked);

/// Registers a class. It is defined here, twice, because a `cfg` in generated code would be read
/// against the user's features.
#[cfg(feature = "registry")]
#[doc(hidden)]
#[macro_export]
macro_rules! __register {
    ($class:ident) => {
        $crate::__private::submit! { $crate::registry::Registration(&$class) }
    };
}

#[cfg(not(feature = "registry"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __register {
    ($class:ident) => {};
}
