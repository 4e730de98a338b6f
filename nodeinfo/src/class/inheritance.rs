//! What a class hands down, which is worked out once for each parent while the user's crate compiles.

use super::detail::{Detail, find_detail};
use super::input_type::InputTypes;
use super::{NodeClass, flag};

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
    pub(super) has_cycles_and_size: [bool; 2],
    pub(super) usages: InputTypes,
    pub(super) root_names_usages: bool,
    /// The flags that hold for a class and for all below it.
    pub(super) flags: u32,
}

const INHERITED_FLAGS: u32 =
    flag::STRICT | flag::BROKEN | flag::LISTS_DIMENSIONS | flag::NAMES_DIMENSIONS;

impl Ancestry {
    /// What a root starts from, so that no query need test for one.
    pub(super) const OF_NO_PARENT: Self = Self {
        parent: None,
        lineage: [None; LINEAGE],
        depth: 0,
        has_cycles_and_size: [false; 2],
        usages: InputTypes::EMPTY,
        root_names_usages: false,
        flags: 0,
    };

    /// What that class hands down.
    pub const fn of(parent: &'static NodeClass) -> Self {
        let Self { mut lineage, depth, flags, .. } = *parent.0.ancestry;
        if depth < LINEAGE {
            lineage[depth] = Some(parent);
        }
        Self {
            parent: Some(parent),
            lineage,
            depth: depth + 1,
            has_cycles_and_size: parent.has_cycles_and_size(),
            usages: parent.allowed_usage_types(),
            root_names_usages: parent.root_names_usages(),
            flags: flags | parent.0.flags & INHERITED_FLAGS,
        }
    }
}

impl NodeClass {
    /// Whether the topmost class has `allowed_usage_types` or `dynamic_usage_types`.
    #[inline]
    pub(super) const fn root_names_usages(&self) -> bool {
        if self.parent().is_some() {
            return self.0.ancestry.root_names_usages;
        }
        self.has(flag::DYNAMIC_USAGES) || find_detail!(self, Detail::Usages(_) => ()).is_some()
    }
}
