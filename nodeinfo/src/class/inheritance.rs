//! What a class hands down, which is worked out once for each parent while the user's crate compiles.

use super::fact::{Fact, find_fact};
use super::input_type::InputTypes;
use super::packed::PackedCost;
use super::{Core, NodeClass, flag};

/// How many classes from the root down [`NodeClass::is_subclass_of`] finds without a walk.
pub(crate) const LINEAGE: usize = 8;

/// What a class hands down. All its children share one.
#[derive(Clone, Copy, Debug)]
pub struct Ancestry {
    pub(super) parent: Option<&'static NodeClass>,
    /// The start of the chain from the root down to the parent.
    pub(super) lineage: [Option<&'static NodeClass>; LINEAGE],
    /// How long that whole chain is.
    pub(super) depth: usize,
    pub(super) costs: [PackedCost; 2],
    pub(super) usages: InputTypes,
    pub(super) root_names_usages: bool,
    /// The flags that hold for a class and for all below it.
    pub(super) flags: u32,
    /// A child may lack a cost though it has both cycles and size, and so no check of its own.
    pub(super) checks_children: bool,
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
        let Self { depth, flags: inherited, .. } = *above;
        let (flags, bit) = (inherited | flags & INHERITED_FLAGS, parent.bloom_bit());
        Self {
            parent: Some(parent),
            lineage: parent.lineage(),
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
    /// The start of the chain from the root down to this class.
    pub(crate) const fn lineage(&'static self) -> [Option<&'static NodeClass>; LINEAGE] {
        let Ancestry { mut lineage, depth, .. } = *self.__core.ancestry;
        if depth < LINEAGE {
            lineage[depth] = Some(self);
        }
        lineage
    }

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
