//! All that generated code and `nodeinfo-verify` use. It may change in any release.

mod expression;

pub use core::option::Option::{self, None, Some};
pub use core::primitive::bool;
pub use core::{concat, module_path};

#[cfg(feature = "registry")]
pub use inventory::submit;

pub use self::expression::Property;
pub use crate::__register as register;
pub use crate::class::NodeClass;
pub use crate::class::checks::{check_child, check_extends, check_placeholder, check_strict};
pub use crate::class::declaration::{Declaration, Piece};
pub use crate::class::input_type::{InputType, InputTypes};
pub use crate::cost::estimate::{Cost, Metric};
pub use crate::cost::units::cycles::*;
pub use crate::cost::units::size::*;
pub use crate::cost::units::{InUnit, NodeCycles, NodeSize};
pub use crate::edge::access::{AsHandle, NoEdges, PlainInput, WriteOnly};
pub use crate::edge::visit::{InnerNode, VisitField};
pub use crate::edge::walk::{Reading, Walk};
pub use crate::node::summary::{Summary, VariantSummaries};
pub use crate::node::{Layer, LayerMut, NodeInfo, NodeType, PropertyVisitor};
pub use crate::pricing::context::{Ask, ContextRef, CostIn, apply, cycles_in, size_in};
pub use crate::pricing::provider::{NodeCostProvider, cost_from};
pub use crate::pricing::total::is_frequency;
#[cfg(feature = "alloc")]
pub use crate::{class::names::DistinctNames, text::columns::write_columns};

// These have bounds that a user's mistake can fail. rustc would name a re-export in its error, with
// `__private` in the path; it does not name an alias.

pub type ThroughEdges = crate::edge::access::ThroughEdges;
pub type ThroughIterator = crate::edge::access::ThroughIterator;
pub type Dynamic = self::expression::Dynamic;
pub type Extends = crate::class::checks::Extends;
pub type FixedHandle<H, How, Access> = crate::edge::visit::FixedHandle<H, How, Access>;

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
