//! A model's entries in one dimension: a hash table from class to formula, shaped for queries.
//!
//! A query for cycles or size reads one slot, the class's *home*, and takes either that slot's cost
//! or the class's own without a branch. One test then says whether that may be wrong: the cost
//! depends on the node, an ancestor may have an entry, or some entry is not at home.

use alloc::vec;
use alloc::vec::Vec;
use core::ptr;

use crate::class::NodeClass;
use crate::class::flag;
use crate::class::packed::PackedCost;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::estimate::Estimate;
use crate::cost::formula::Formula;

const FEWEST_SLOTS_PER_ENTRY: usize = 4;

/// The table grows this far to give each entry its home.
const MOST_SLOTS_PER_ENTRY: usize = 64;

/// Open-addressed. A removed entry keeps its slot, with the cost `UNSET`.
#[derive(Clone)]
pub(crate) struct Entries {
    pub(super) dimension: Dimension,
    /// A class with no entry of its own has no price.
    pub(super) is_closed: bool,
    formulas: Vec<(&'static NodeClass, Formula)>,
    /// A power of two of them.
    slots: Vec<Slot>,
    /// For each full slot, its index in `formulas`.
    indices: Vec<usize>,
    /// The bits of a packed cost that call for a full search. Among them is a Bloom filter of the
    /// entries that may be a class's ancestors.
    needs_search: u64,
}

#[derive(Clone, Copy)]
struct Slot {
    class: Option<&'static NodeClass>,
    /// For cycles and size. It has the bit of a formula unless it is a figure to be taken as it is.
    cost: PackedCost,
}

impl Entries {
    pub(super) fn new(dimension: Dimension) -> Self {
        Self::with_slots(dimension, false, 1)
    }

    pub(super) fn closed(dimension: Dimension) -> Self {
        Self::with_slots(dimension, true, 1)
    }

    fn with_slots(dimension: Dimension, is_closed: bool, count: usize) -> Self {
        Self {
            dimension,
            is_closed,
            formulas: Vec::new(),
            slots: vec![Slot { class: None, cost: PackedCost::UNSET }; count],
            indices: vec![0; count],
            needs_search: PackedCost::ASKS | if is_closed { PackedCost::OF_CLASS } else { 0 },
        }
    }

    /// The cycles or size of a class that declares `declared`, if one slot tells.
    #[inline(always)]
    pub(super) fn in_home_slot(&self, class: &NodeClass, declared: PackedCost) -> Option<SlotCost> {
        let slot = self.slots.get(self.home(class))?;
        let is_entry = slot.class == Some(class);
        // Classes come in no order, so a branch here would often be mispredicted.
        let cost = select(is_entry, slot.cost, declared);
        (!cost.has(self.needs_search)).then_some(SlotCost { cost: cost.written(), is_entry })
    }

    /// Whether that cost of a class is sure to have no entry, with no search.
    #[inline]
    pub(super) fn surely_lacks(&self, class: &NodeClass, declared: PackedCost) -> bool {
        !declared.has(self.needs_search & !PackedCost::ASKS)
            && self.slots[self.home(class)].class != Some(class)
    }

    /// The entry that reaches the class, and whose it is: the class's own, or in an open dimension
    /// an ancestor's, up to the one that declares the cost.
    #[inline]
    pub(crate) fn reaching(
        &self,
        mut class: &'static NodeClass,
    ) -> Option<(&'static NodeClass, &Formula)> {
        if self.formulas.is_empty() {
            return None;
        }
        loop {
            let position = self.position(class);
            if self.slots[position].class.is_some() {
                let (_, formula) = &self.formulas[self.indices[position]];
                if formula.base() != Cost::UNSET {
                    return Some((class, formula));
                }
            }
            if self.is_closed || class.declares(self.dimension) {
                return None;
            }
            class = class.parent()?;
        }
    }

    pub(super) fn insert(&mut self, class: &'static NodeClass, formula: Formula) {
        while self.should_grow_for(class) {
            let mut grown = Self::with_slots(self.dimension, self.is_closed, 2 * self.slots.len());
            self.formulas.drain(..).for_each(|(class, formula)| grown.place(class, formula));
            *self = grown;
        }
        self.place(class, formula);
    }

    /// In no order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&'static NodeClass, &Formula)> {
        let entries = self.formulas.iter().map(|(class, formula)| (*class, formula));
        entries.filter(|(_, formula)| formula.base() != Cost::UNSET)
    }

    fn should_grow_for(&self, class: &NodeClass) -> bool {
        let per_entry = self.slots.len() / (self.formulas.len() + 1);
        let is_crowded = || {
            !self.is_closed && self.needs_search & PackedCost::OF_CLASS != 0
                || self.position(class) != self.home(class)
        };
        per_entry < FEWEST_SLOTS_PER_ENTRY
            || (self.dimension.built_in().is_some()
                && 2 * per_entry <= MOST_SLOTS_PER_ENTRY
                && is_crowded())
    }

    fn place(&mut self, class: &'static NodeClass, formula: Formula) {
        let position = self.position(class);
        let cost = match formula.flat().filter(|cost| !cost.is_unset()) {
            None => PackedCost(PackedCost::FORMULA),
            Some(cost) => PackedCost::of(Estimate::from_cost(cost)),
        };
        if self.slots[position].class.is_some() {
            self.formulas[self.indices[position]].1 = formula;
        } else {
            self.indices[position] = self.formulas.len();
            self.formulas.push((class, formula));
        }
        self.slots[position] = Slot { class: Some(class), cost };
        if position != self.home(class) {
            self.needs_search |= PackedCost::OF_CLASS;
        }
        if !class.has(flag::VARIANT) {
            self.needs_search |= class.bloom_bit();
        }
    }

    /// Classes are at least this far apart, and those of one crate lie close together. So their
    /// addresses, as they are, seldom collide in a table that is large enough.
    #[inline(always)]
    fn home(&self, class: &NodeClass) -> usize {
        const SPACING: u32 = size_of::<NodeClass>().ilog2();

        (ptr::from_ref(class).addr() >> SPACING) & self.slots.len().wrapping_sub(1)
    }

    /// The class's slot, else the empty one that it would take.
    #[inline]
    fn position(&self, class: &NodeClass) -> usize {
        // Neighbours have neighbouring homes, so a search must stride out of their run.
        let stride = (ptr::from_ref(class).addr().wrapping_mul(0x9E37) >> 8) | 1;
        let mut position = self.home(class);
        while self.slots[position].class.is_some_and(|other| other != class) {
            position = position.wrapping_add(stride) & (self.slots.len() - 1);
        }
        position
    }
}

/// A flat cost, and whether it is the model's or the class's.
pub(super) struct SlotCost {
    pub(super) cost: Estimate,
    pub(super) is_entry: bool,
}

/// Chooses with no branch, from Rust 1.88 on: the glob then hides the plain function of that name.
#[inline(always)]
#[allow(dead_code, unused_imports, clippy::incompatible_msrv, clippy::wildcard_imports)]
fn select(condition: bool, yes: PackedCost, no: PackedCost) -> PackedCost {
    fn select_unpredictable<T>(condition: bool, yes: T, no: T) -> T {
        if condition { yes } else { no }
    }

    {
        use core::hint::*;
        select_unpredictable(condition, yes, no)
    }
}
