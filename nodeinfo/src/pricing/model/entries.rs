//! A model's entries in one dimension: a hash table from class to formula.
//!
//! It is written here since the crate has no `std`, and since a query must take only a few
//! instructions. It is open-addressed, and keyed by the class's address.

use alloc::vec;
use alloc::vec::Vec;
use core::ptr;

use super::Entry;
use crate::class::NodeClass;
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::units::Clamped;

/// With so many, a search seldom goes past the first slot, and its branches are predictable.
const SLOTS_PER_CLASS: usize = 4;

/// A class with no entry is looked for too, and should seldom find its slot taken.
const FEWEST_SLOTS: usize = 512;

#[derive(Clone)]
pub(super) struct Entries {
    pub(super) dimension: Dimension,
    /// A class with no entry of its own has no price.
    is_closed: bool,
    /// An entry that was removed stays here, with the cost `UNSET`.
    formulas: Vec<(&'static NodeClass, Formula)>,
    /// A power of two of them. A variant that its enum's entry reaches has a slot too.
    slots: Vec<Slot>,
    full_slots: usize,
    /// The [library](NodeClass::library) of every class here, or 0 if they are from several.
    library: usize,
}

#[derive(Clone, Copy)]
struct Slot {
    class: Option<&'static NodeClass>,
    /// The index in `formulas` of the entry for the class, or of the one for its enum.
    index: u32,
    /// That entry's cost, if it is flat and at most the `MAX` of cycles. Otherwise it is more.
    flat_cost: u32,
}

/// What a search of a few instructions can tell.
pub(super) enum QuickLookup {
    /// The entry that reaches the class is that number.
    Flat(u32),
    /// The model leaves the class to the provider.
    NoEntry,
    Unsure,
}

impl Entries {
    pub(super) fn new(dimension: Dimension, is_closed: bool) -> Self {
        let (slots, library) = (vec![Slot::EMPTY], NodeClass::own_library());
        Self { dimension, is_closed, formulas: Vec::new(), slots, full_slots: 0, library }
    }

    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub(super) fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Looks only at the first slot of each class on the way up. The caller passes the dimension so
    /// that it may be a constant.
    #[inline(always)]
    pub(super) fn quick_lookup(
        &self,
        dimension: Dimension,
        class: &'static NodeClass,
    ) -> QuickLookup {
        let mut next = class;
        while let Some(slot) = self.slots.get(self.first_position(next)) {
            if slot.class == Some(next) && slot.flat_cost <= Clamped::MAX && !class.is_abstract() {
                return QuickLookup::Flat(slot.flat_cost);
            }
            if slot.class.is_some() || self.is_closed || next.library() != self.library {
                break;
            }
            match next.parent() {
                Some(parent) if !next.declares(dimension) => next = parent,
                _ => return QuickLookup::NoEntry,
            }
        }
        QuickLookup::Unsure
    }

    /// The entry that reaches the class: its own, or in an open dimension an ancestor's, up to the
    /// one that declares the cost.
    pub(super) fn reaching(&self, mut class: &'static NodeClass) -> Option<Entry<'_>> {
        loop {
            let own = self.entry(class).filter(|(_, formula)| !formula.base().is_unset());
            if let found @ Some(_) = own.or_else(|| self.entry_of_copy(class)) {
                return found;
            }
            if self.is_closed || class.declares(self.dimension) {
                return None;
            }
            class = class.parent()?;
        }
    }

    /// The entry in the class's slot.
    fn entry(&self, class: &NodeClass) -> Option<Entry<'_>> {
        let slot = &self.slots[self.position(class)];
        let (owner, formula) = slot.class.map(|_| &self.formulas[slot.index as usize])?;
        Some((owner, formula))
    }

    /// The entry for the same class in another `cdylib`, where it has another address.
    fn entry_of_copy(&self, class: &NodeClass) -> Option<Entry<'_>> {
        if class.library() == self.library {
            return None;
        }
        self.iter().find(|(other, _)| {
            other.library() != class.library()
                && (other.location(), other.path()) == (class.location(), class.path())
        })
    }

    pub(super) fn insert(&mut self, class: &'static NodeClass, formula: Formula) {
        if class.library() != self.library {
            self.library = 0;
        }
        let flat_cost = formula.flat().and_then(|cost| cost.number()?.try_into().ok());
        let flat_cost = flat_cost.unwrap_or(u32::MAX);
        let index = if let Some(index) = self.own_index(class) {
            self.formulas[index as usize].1 = formula;
            index
        } else {
            let index = self.formulas.len().try_into().expect("no program has 2^32 classes");
            self.formulas.push((class, formula));
            index
        };
        self.place(Slot { class: Some(class), index, flat_cost });
        for variant in class.variants().filter(|variant| variant.is_in_its_enum()) {
            if !variant.declares(self.dimension) && self.own_index(variant).is_none() {
                self.place(Slot { class: Some(variant), index, flat_cost });
            }
        }
    }

    /// In no order.
    pub(super) fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        let entries = self.formulas.iter().map(|(class, formula)| (*class, formula));
        entries.filter(|(_, formula)| !formula.base().is_unset())
    }

    fn own_index(&self, class: &NodeClass) -> Option<u32> {
        (self.entry(class)?.0 == class).then(|| self.slots[self.position(class)].index)
    }

    fn place(&mut self, slot: Slot) {
        let Some(class) = slot.class else { return };
        if (self.full_slots + 1) * SLOTS_PER_CLASS > self.slots.len() {
            let larger = vec![Slot::EMPTY; FEWEST_SLOTS.max(4 * self.slots.len())];
            self.full_slots = 0;
            for slot in core::mem::replace(&mut self.slots, larger) {
                self.place(slot);
            }
        }
        let position = self.position(class);
        self.full_slots += usize::from(self.slots[position].class.is_none());
        self.slots[position] = slot;
    }

    /// Classes are at least this far apart, and those of one crate lie close together. So their
    /// addresses, as they are, seldom collide.
    #[inline(always)]
    fn first_position(&self, class: &NodeClass) -> usize {
        const SPACING: u32 = size_of::<NodeClass>().ilog2();

        (ptr::from_ref(class).addr() >> SPACING) & self.slots.len().wrapping_sub(1)
    }

    /// The class's slot, else the empty one that it would take.
    fn position(&self, class: &NodeClass) -> usize {
        // Neighbours have neighbouring slots, so a search must stride out of their run.
        const STRIDE: usize = 0x9E37;

        let mut position = self.first_position(class);
        while self.slots[position].class.is_some_and(|other| other != class) {
            position = position.wrapping_add(STRIDE) & (self.slots.len() - 1);
        }
        position
    }
}

impl Slot {
    const EMPTY: Self = Self { class: None, index: 0, flat_cost: u32::MAX };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::declaration::root_class;
    use crate::{CYCLES_UNSET, CostModel, NodeType, SIZE_1, node_info};

    #[node_info(crate = crate, size = 1)]
    struct Add;

    #[test]
    fn an_entry_reaches_the_copy_of_its_class_in_another_library() {
        const fn in_plugin(this: &'static NodeClass, path: &'static str) -> NodeClass {
            let mut class = root_class(this, path, 0, CYCLES_UNSET, SIZE_1);
            class.declaration.location = Add::TYPE.location();
            class.declaration.library = &COPY;
            class
        }
        static COPY: NodeClass = in_plugin(&COPY, Add::TYPE.path());
        static OTHER: NodeClass = in_plugin(&OTHER, "plugin::Add");

        let model = CostModel::new("").with(Dimension::SIZE, Add::TYPE, 7);
        let size = |class| model.formula_in(Dimension::SIZE, class).base().known();
        assert_eq!([Add::TYPE, &COPY, &OTHER].map(size), [Some(7), Some(7), Some(1)]);
    }
}
