//! What the macro writes down about one class, and how that becomes the class.
//!
//! rustc interprets `build` for every class, at some thousands of instructions a statement. So it
//! resolves only what queries read. The rest is found by walking up when it is asked for.

use core::panic::Location;

use super::fact::FieldDeclaration;
use super::inheritance::Ancestry;
use super::packed::PackedCost;
use super::{Core, NodeClass, checks, flag};
use crate::cost::estimate::{Estimate, Kind};
use crate::cost::units::{NodeCycles, NodeSize};

// `build` moves the two flags of each cost into its packed word with one shift.
const _: () = {
    let [dynamic, formula] = [PackedCost::DYNAMIC, PackedCost::FORMULA];
    assert!((flag::DYNAMIC_CYCLES as u64) << PackedCost::ASK_SHIFT == dynamic);
    assert!((flag::FORMULA_CYCLES as u64) << PackedCost::ASK_SHIFT == formula);
    assert!(flag::DYNAMIC_SIZE == flag::DYNAMIC_CYCLES << 2);
    assert!(flag::FORMULA_SIZE == flag::FORMULA_CYCLES << 2);
};

/// What every class has. The macro sets what differs from [`Declaration::EMPTY`].
///
/// Anything rarer is a [`Fact`](super::fact::Fact), so that only the classes which have it pay for it.
#[derive(Debug)]
#[expect(missing_docs, reason = "a field with no comment holds the key or getter of its name")]
pub struct Declaration {
    pub path: &'static str,
    /// The name is the end of the path.
    pub name_length: u32,
    /// Any of those in `flag`.
    pub flags: u32,
    /// What the parent hands down.
    pub ancestry: &'static Ancestry,
    pub fields: &'static [FieldDeclaration],
    pub cycles: NodeCycles,
    pub size: NodeSize,
    /// Never set, so that clippy does not call `..EMPTY` needless in the user's crate.
    pub rest: (),
}

impl Declaration {
    /// A class with no keys.
    pub const EMPTY: Self = Self {
        path: "",
        name_length: 0,
        flags: 0,
        ancestry: &Ancestry::OF_NO_PARENT,
        fields: &[],
        cycles: NodeCycles::CYCLES_UNSET,
        size: NodeSize::SIZE_UNSET,
        rest: (),
    };

    /// The class, with no facts. `this` is the `static` being initialized, which may be pointed to
    /// but not read.
    #[track_caller]
    pub const fn build(self, this: &'static NodeClass) -> NodeClass {
        let Self { path, name_length, flags, ancestry, fields, .. } = self;
        macro_rules! resolve {
            ($cost:ident, $index:literal) => {
                match (self.$cost.0, (flags >> (2 * $index)) & 3) {
                    (Estimate { kind: Kind::Unset, .. }, 0) => ancestry.costs[$index],
                    (Estimate { value, kind }, asks) => PackedCost(
                        value as u64
                            | (kind as u64) << PackedCost::KIND_SHIFT
                            | (asks as u64) << PackedCost::ASK_SHIFT
                            | PackedCost::OF_CLASS,
                    ),
                }
            };
        }
        let (costs, location) = ([resolve!(cycles, 0), resolve!(size, 1)], Location::caller());
        let class = NodeClass {
            __core: Core { path, name_length, flags, this, location, ancestry, fields, costs },
            __facts: &[],
        };
        if ancestry.checks_children
            && flags & flag::NAMES_DIMENSIONS == 0
            && costs[0].is_set()
            && costs[1].is_set()
        {
            checks::check_costs(&class);
        }
        class
    }
}
