//! What `nodeinfo-verify` shares with this crate, so that both price and print alike. It may change
//! in any release.

use alloc::string::String;
use alloc::vec::Vec;

use crate::class::NodeClass;
pub use crate::class::hierarchy::Hierarchy;
pub use crate::class::names::DistinctNames;
#[cfg(feature = "registry")]
pub use crate::class::source::Source;
use crate::cost::dimension::Dimension;
pub use crate::cost::substitution::{Meaning, NoWholeFormula};
use crate::pricing::model::CostModel;
pub use crate::pricing::model::validate::dropped_quantities;
pub use crate::pricing::model::whole_formula;
pub use crate::pricing::provider::formula_for;
pub use crate::pricing::sums::for_each_priced_nested;
pub use crate::text::columns::write_columns;
pub use crate::usage::Tally;
use crate::usage::Usage;

/// Declares a trait that gives out those private methods of a public type.
macro_rules! share {
    ($name:ident for $ty:ty $(where $node:ident)? {
        $(fn $method:ident($this:ident: $receiver:ty $(, $argument:ident: $kind:ty)*) $(-> $output:ty)?;)*
    }) => {
        #[doc = concat!("The private methods of `", stringify!($ty), "` that have these names.")]
        #[expect(missing_docs, reason = "each is documented where it is defined")]
        pub trait $name {
            $(fn $method($this: $receiver $(, $argument: $kind)*) $(-> $output)?;)*
        }

        impl$(<$node: ?Sized>)? $name for $ty {
            $(
                #[inline]
                fn $method($this: $receiver $(, $argument: $kind)*) $(-> $output)? {
                    Self::$method($this $(, $argument)*)
                }
            )*
        }
    };
}

share!(ClassInternals for NodeClass {
    fn has_its_costs(self: &Self) -> bool;
    fn held_parent(self: &Self) -> Option<&'static NodeClass>;
    fn is_dynamic_in(self: &Self, dimension: Dimension) -> bool;
    fn is_wrapper(self: &Self) -> bool;
    fn listed_dimensions(self: &Self) -> Option<&'static [Dimension]>;
    fn mentions_dimensions(self: &Self) -> bool;
});

share!(ModelInternals for CostModel {
    fn clear_and_close(self: &mut Self, dimension: Dimension);
    fn closed_dimensions(self: &Self) -> impl Iterator<Item = Dimension> + Clone;
    fn is_closed(self: &Self, dimension: Dimension) -> bool;
    fn predates(self: &Self, dimension: Dimension) -> bool;
    fn rename(self: &mut Self, name: String);
});

share!(UsageInternals for Usage<N> where N {
    fn tallies(self: &Self) -> Vec<Tally>;
});

/// The registered classes of the types that `is_wanted` accepts, sorted.
#[cfg(feature = "registry")]
pub fn registered_classes(is_wanted: impl Fn(&NodeClass) -> bool) -> Vec<&'static NodeClass> {
    crate::registry::classes_of(is_wanted)
}

/// The registered types that only wrap other nodes, sorted.
#[cfg(feature = "registry")]
pub fn registered_wrappers() -> impl Iterator<Item = &'static NodeClass> {
    crate::registry::wrappers().into_iter()
}
