//! Inheritance: turns a declaration into a class, while the user's crate compiles.
//!
//! rustc interprets this for every class, at some thousands of instructions a statement. So all
//! that can be is worked out once for each parent, and only what queries read is resolved. The rest
//! is found by walking up when it is asked for.

use core::panic::Location;

use super::declaration::{Declaration, Fact, find_fact, flag};
use super::input_type::InputTypes;
use super::packed::PackedCost;
use super::{Core, NodeClass, checks};
use crate::cost::estimate::{Estimate, Kind};

/// How many classes from the root down [`NodeClass::is_subclass_of`] finds without a walk.
const LINEAGE: usize = 8;

/// What a class hands down. All its children share one.
#[derive(Clone, Copy, Debug)]
pub struct Ancestry {
    pub(super) parent: Option<&'static NodeClass>,
    /// The start of the chain from the root down to the parent.
    pub(super) lineage: [Option<&'static NodeClass>; LINEAGE],
    /// How long that whole chain is.
    pub(super) depth: usize,
    costs: [PackedCost; 2],
    pub(super) usages: InputTypes,
    pub(super) root_names_usages: bool,
    /// The flags that hold for a class and for all below it.
    pub(super) flags: u32,
    /// A child may lack a cost though it has both cycles and size, and so no check of its own.
    checks_children: bool,
}

const INHERITED_FLAGS: u32 =
    flag::STRICT | flag::BROKEN | flag::LISTS_DIMENSIONS | flag::NAMES_DIMENSIONS;

impl Ancestry {
    /// What a root starts from, so that no query need test for one.
    pub(super) const OF_NO_PARENT: Self = Self {
        parent: None,
        lineage: [None; LINEAGE],
        depth: 0,
        costs: [PackedCost(PackedCost::UNSET.0 | PackedCost::OF_CLASS); 2],
        usages: InputTypes::EMPTY,
        root_names_usages: false,
        flags: 0,
        checks_children: false,
    };

    /// What that class hands down to the types that name it as their parent.
    pub const fn of(parent: &'static NodeClass) -> Self {
        let mut ancestry = Self::of_variants(parent);
        // Holding an enum must not hide what its variants cost.
        ancestry.checks_children |= parent.has(flag::ENUM)
            && parent.has_or_inherits(flag::VARIANTS_NAME_DIMENSIONS | flag::LISTS_DIMENSIONS);
        ancestry
    }

    /// What that enum hands down to its own variants.
    pub const fn of_variants(parent: &'static NodeClass) -> Self {
        const STRICT_LIST: u32 = flag::STRICT | flag::LISTS_DIMENSIONS;

        let Core { ancestry: above, costs: [cycles, size], flags, .. } = parent.__core;
        let Self { mut lineage, depth, flags: inherited, .. } = *above;
        if depth < LINEAGE {
            lineage[depth] = Some(parent);
        }
        let (flags, bit) = (inherited | flags & INHERITED_FLAGS, parent.bloom_bit());
        Self {
            parent: Some(parent),
            lineage,
            depth: depth + 1,
            costs: [PackedCost(cycles.0 | bit), PackedCost(size.0 | bit)],
            usages: parent.allowed_usage_types(),
            root_names_usages: parent.root_names_usages(),
            flags,
            checks_children: flags & STRICT_LIST == STRICT_LIST,
        }
    }
}

impl NodeClass {
    /// The bit that stands for this class in the packed costs of those that inherit through it.
    ///
    /// Most entries of a model are for concrete classes, and most parents are abstract. So the two
    /// have separate bits, and such entries do not send a query up the parents in vain.
    pub(crate) const fn bloom_bit(&self) -> u64 {
        const CONCRETE_BITS: usize = 8;
        const ABSTRACT_BITS: usize = (u64::BITS - PackedCost::BLOOM_SHIFT) as usize - CONCRETE_BITS;

        let Core { path, location, name_length, .. } = self.__core;
        let letter = path.as_bytes()[path.len() - name_length as usize] as usize;
        let hash = location.line() as usize + 7 * path.len() + letter;
        let index = if self.is_abstract() {
            CONCRETE_BITS + hash % ABSTRACT_BITS
        } else {
            hash % CONCRETE_BITS
        };
        1 << PackedCost::BLOOM_SHIFT << index
    }

    /// Whether the topmost class has `allowed_usage_types` or `dynamic_usage_types`.
    #[inline]
    pub(super) const fn root_names_usages(&self) -> bool {
        if self.parent().is_some() {
            return self.__core.ancestry.root_names_usages;
        }
        self.has(flag::DYNAMIC_USAGES) || find_fact!(self, Fact::Usages(_) => ()).is_some()
    }
}

impl Declaration {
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
