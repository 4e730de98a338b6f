//! A model's entries for one metric: a hash table from class to cost, shaped for the query path.

use alloc::vec;
use alloc::vec::Vec;
use core::{mem, ptr};

use crate::class::NodeClass;
use crate::cost::estimate::Cost;

/// Few slots are full, because a collision costs a mispredicted branch on every query of that class.
const SLOTS_PER_ENTRY: usize = 8;

/// Open-addressed. A removed entry keeps its slot, with the cost `UNSET`.
#[derive(Clone, Default)]
pub(super) struct Entries {
    /// A Bloom filter with one bit for each of all the classes that have a slot.
    bloom_filter: u64,
    /// None, or a power of two of them.
    slots: Vec<Slot>,
    /// Leaves as many of a hash's top bits, which are its best, as index the slots.
    shift: u32,
    full: usize,
}

#[derive(Clone, Copy)]
struct Slot {
    class: Option<&'static NodeClass>,
    cost: Cost,
}

impl Entries {
    /// False if none of the classes with those bits has an entry.
    #[inline]
    pub(super) fn may_hold(&self, bloom_bits: u64) -> bool {
        self.bloom_filter & bloom_bits != 0
    }

    /// The entry of that very class. Only for a table that [may hold](Self::may_hold) something.
    #[inline]
    pub(super) fn get(&self, class: &NodeClass) -> Option<Cost> {
        self.slots[self.position(class)].cost.declared()
    }

    pub(super) fn insert(&mut self, class: &'static NodeClass, cost: Cost) {
        if self.full * SLOTS_PER_ENTRY >= self.slots.len() {
            self.grow();
        }
        let position = self.position(class);
        let replaced = mem::replace(&mut self.slots[position], Slot { class: Some(class), cost });
        self.full += usize::from(replaced.class.is_none());
        self.bloom_filter |= class.declared.bloom_bit;
    }

    /// In no order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&'static NodeClass, Cost)> {
        self.slots.iter().filter_map(|slot| slot.class.zip(slot.cost.declared()))
    }

    /// The class's slot, else the empty one that it would take.
    #[inline]
    fn position(&self, class: &NodeClass) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

        let mask = self.slots.len() - 1;
        let hash = (ptr::from_ref(class).addr() as u64).wrapping_mul(GOLDEN_RATIO);
        #[expect(clippy::cast_possible_truncation, reason = "it is below the table's length")]
        let mut position = (hash >> self.shift) as usize;
        while self.slots[position].class != Some(class) && self.slots[position].class.is_some() {
            position = (position + 1) & mask;
        }
        position
    }

    fn grow(&mut self) {
        let length = (2 * self.slots.len()).max(SLOTS_PER_ENTRY);
        let slots = vec![Slot { class: None, cost: Cost::UNSET }; length];
        let old = mem::replace(
            self,
            Self { bloom_filter: 0, slots, shift: u64::BITS - length.ilog2(), full: 0 },
        );
        old.iter().for_each(|(class, cost)| self.insert(class, cost));
    }
}
