//! All that generated code uses. It may change in any release.

#![expect(missing_docs, reason = "aliases and constants that stand for what has their name")]

mod constant;
mod expression;
mod operators;
mod property;
mod questions;

pub use core::clone::Clone;
pub use core::convert::{From, identity};
pub use core::marker::{PhantomData, Sized, Unpin};
pub use core::ops::FnMut;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, str, u64, usize};
pub use core::{concat, module_path};

#[cfg(feature = "registry")]
pub use inventory::submit;

pub use self::constant::{base, key, term};
pub use self::operators::{Checked, Operation, Plain, operator};
pub use self::property::Property;
pub use self::questions::AnyNode;
pub use self::questions::MaybeSized;
pub use self::questions::{ClassOf, Same};
pub use self::questions::{If, is_module};
pub use crate::class::NodeClass;
pub use crate::class::checks::{
    AsParent, check_costs, check_distinct, check_extends, check_not_hidden, check_placeholder,
    check_quantity,
};
pub use crate::class::declaration::{
    Detail, EnteredField, FieldRoles, Piece, root_class, subclass, usages,
};
pub use crate::class::field::{InputType, InputTypes};
pub use crate::class::flag::*;
pub use crate::class::held::{
    Held, HeldVariant, Holder, Holding, Holdings, Links, TransparentField,
};
pub use crate::cost::amount::Cost;
pub use crate::cost::dimension::Dimension;
pub use crate::cost::term::Count;
pub use crate::cost::units::cycles::*;
pub use crate::cost::units::size::*;
pub use crate::cost::units::{NodeCycles, NodeSize};
pub use crate::node::layer::{Layer, LayerMut, Layered, Parent, PropertyVisitor};
pub use crate::node::tables::{DimensionTable, Summary, VariantSummaries};
pub use crate::node::{Fieldless, NodeInfo, NodeType, StandIn};
pub use crate::pointers::Transparent;
pub use crate::pricing::context::{ContextRef, CostWith, InVariant, InnerNode, apply};
pub use crate::pricing::provider::NodeCostProvider;
pub use crate::pricing::sums::{AnyProvider, nested_in_context};
pub use crate::shape::child::{Child, Edges, HasFields, NoEdges, OnlyParent, Routes};
pub use crate::shape::fields::TakesOnly;
pub use crate::shape::{Is, Shaped};
pub use crate::walk::contents::{Access, Accounted, NoEdge, NoHandle, Question, Refused};
pub use crate::walk::regions::{NestedVisitor, Regions, walk_nested};
pub use crate::walk::routes::{
    Each, INPUT, Input, InsideInput, InsideOther, InsideSuccessor, Items, Other, Pointee, Route,
    SUCCESSOR, ShowNested, Skip, Standard, Successor, Unlisted,
};
pub use crate::walk::visitors::{InputSlot, OtherSlot, SuccessorSlot, Visit, Visitor};
pub use crate::walk::{Distinctly, HasHandle, Walk};
pub use crate::walk::{FieldPath, Role};
pub use crate::{__checked as checked, __child as child, __register as register};

// These are in bounds that a user's error can fail. rustc would name a re-export in its error, with
// `__private` in the path; it does not name an alias.

pub type ByHand<Slot, H> = crate::walk::container::ByHand<Slot, H>;
pub type Enter<A, const DISTINCT: usize = 0> = crate::walk::routes::Enter<A, DISTINCT>;
pub type Probe<T, H = (), Place = ()> = crate::walk::probe::Probe<T, H, Place>;
pub type Unchecked<Input, Successor> = crate::walk::contents::Unchecked<Input, Successor>;
pub type Dynamic = self::expression::Dynamic;
pub type Constant<T> = self::constant::Constant<T>;
pub type FieldType = self::questions::FieldType;
pub type Own = crate::shape::Own;
pub type Part = crate::node::Part;
pub type Wrapper = crate::node::Wrapper;

/// What generated code imports: this module under a short name, and the traits that answer a question
/// about a type where no inherent item does.
pub mod scope {
    pub use super::questions::Otherwise as _;
    pub use crate::__private as __ni;
    pub use crate::walk::probe::Otherwise as _;
}

/// The `match` of `from = Type`. It is on that type, so that `Self::Name` finds a variant or an
/// associated constant through any alias, and can never be a binding.
pub trait Classify<'a, Mirror> {
    /// The variant of `Mirror` for this value.
    fn classify(&'a self) -> Mirror;
}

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
