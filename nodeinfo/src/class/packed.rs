//! A class's cycles or size in one word, so that a query is one load and one test.

use crate::cost::estimate::{Estimate, Kind};

/// From the lowest bit up: the number, its kind, the reasons to ask the node, and the bits by which
/// a model tells whether it must look further than the class's own entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedCost(pub(crate) u64);

impl PackedCost {
    pub(crate) const KIND_SHIFT: u32 = 32;
    pub(crate) const ASK_SHIFT: u32 = 34;

    /// The class has a dynamic cost.
    pub(crate) const DYNAMIC: u64 = 1 << Self::ASK_SHIFT;
    /// The cost is a formula with terms.
    pub(crate) const FORMULA: u64 = 2 << Self::ASK_SHIFT;
    /// A transparent wrapper around the node has a dynamic cost.
    pub(crate) const DYNAMIC_WRAPPER: u64 = 4 << Self::ASK_SHIFT;
    /// Any reason to ask the node.
    pub(crate) const ASKS: u64 = Self::DYNAMIC | Self::FORMULA | Self::DYNAMIC_WRAPPER;

    /// Set in a class's word, and never in that of a model's entry.
    pub(crate) const OF_CLASS: u64 = 1 << 37;

    /// The bits from here up are a Bloom filter of the ancestors that the cost came down through.
    pub(crate) const BLOOM_SHIFT: u32 = 38;

    pub(crate) const UNSET: Self = Self::of(Estimate::UNSET);

    #[inline]
    pub(crate) const fn of(estimate: Estimate) -> Self {
        Self(estimate.value as u64 | (estimate.kind as u64) << Self::KIND_SHIFT)
    }

    /// The figure as it was written, which beside a dynamic cost may be `UNSET`.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the number is the low half")]
    pub(crate) const fn written(self) -> Estimate {
        let kind = match (self.0 >> Self::KIND_SHIFT) & 3 {
            0 => Kind::Number,
            1 => Kind::Ignored,
            2 => Kind::Unknown,
            _ => Kind::Unset,
        };
        Estimate { value: self.0 as u32, kind }
    }

    /// The figure that a node falls back on.
    #[inline]
    pub(crate) const fn fallback(self) -> Estimate {
        match self.written().kind {
            Kind::Unset if self.has(Self::DYNAMIC | Self::FORMULA) => Estimate::UNKNOWN,
            _ => self.written(),
        }
    }

    #[inline]
    pub(crate) const fn has(self, any_of: u64) -> bool {
        self.0 & any_of != 0
    }

    /// Whether the class or an ancestor declares the cost.
    #[inline]
    pub(crate) const fn is_set(self) -> bool {
        !matches!(self.fallback().kind, Kind::Unset)
    }

    /// Whether the class itself declares the cost.
    #[inline]
    pub(crate) const fn is_own(self) -> bool {
        !self.came_from_an_ancestor() && self.is_set()
    }

    /// Each class that hands a cost down sets a bit of the Bloom filter, so an empty one tells.
    #[inline]
    const fn came_from_an_ancestor(self) -> bool {
        self.0 >> Self::BLOOM_SHIFT != 0
    }
}
