//! A row for each class that a value of some type can be, for tables that are indexed by a node.
//!
//! Each type has a block of rows, with one for each of its positions. The row of a transparent
//! variant only links to the block of the type that it holds. So a node finds its row with one load
//! for each wrapper, and types that hold each other, or the same third one, need no more blocks.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::NodeClass;
use super::flag;
use super::held::{HeldVariant, Links};
use super::instance::Instance;
use crate::cost::dimension::{BuiltIn, Dimension};

const DYNAMIC: u32 = flag::DYNAMIC_CYCLES | flag::DYNAMIC_SIZE;

/// The nodes of one row.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) class: &'static NodeClass,
    /// The flags for the dynamic costs of the wrappers around them.
    wrappers: u32,
}

impl Place {
    pub(crate) fn has_dynamic_wrapper(self, dimension: Dimension) -> bool {
        self.wrappers & dynamic_flag(dimension) != 0
    }
}

fn dynamic_flag(dimension: Dimension) -> u32 {
    match dimension.built_in() {
        Some(BuiltIn::Cycles) => flag::DYNAMIC_CYCLES,
        Some(BuiltIn::Size) => flag::DYNAMIC_SIZE,
        None => 0,
    }
}

#[derive(Default)]
pub(crate) struct Layout {
    /// `None` for a row that only links.
    pub(crate) places: Vec<Option<Place>>,
    /// For each row, where its nodes go on: to itself, to a block, or nowhere.
    pub(crate) links: Vec<usize>,
    /// The flags for the dynamic costs of the wrappers around the nodes that have no row.
    wrappers_of_the_rest: u32,
    blocks: BTreeMap<(Instance, u32), usize>,
}

impl Layout {
    /// The layout for the type of that class, whose block comes first.
    pub(crate) fn of(root: &'static NodeClass) -> Self {
        let mut layout = Self::default();
        layout.block(&Instance::of(root), 0);
        layout
    }

    /// Whether every node has a row. One behind `dyn` or a type parameter has none.
    pub(crate) fn is_whole(&self) -> bool {
        !self.links.contains(&Links::NOWHERE)
    }

    /// Whether a wrapper with a dynamic cost holds nodes that have no row.
    #[cfg(feature = "serde")]
    pub(crate) fn has_dynamic_rest(&self, dimension: Dimension) -> bool {
        self.wrappers_of_the_rest & dynamic_flag(dimension) != 0
    }

    /// The first row of the instance, inside wrappers with those flags.
    fn block(&mut self, instance: &Instance, wrappers: u32) -> usize {
        let (class, first) = (instance.class, self.places.len());
        let start = *self.blocks.entry((instance.clone(), wrappers)).or_insert(first);
        if start != first {
            return start;
        }
        let held: Vec<HeldVariant> =
            class.holdings().iter().map(|it| (it.position, None)).collect();
        let count = if class.has(flag::ENUM) { class.variants().len() + held.len() } else { 1 };
        // An enum with no variants has a row too, so that no two blocks start at one.
        let mut classes = alloc::vec![None; count.max(1)];
        class.fill_positions(&mut classes[..count], &held);
        self.places
            .extend(classes.iter().map(|class| class.map(|class| Place { class, wrappers })));
        self.links.extend(first..self.places.len());

        for holding in class.holdings() {
            let wrapper = if class.is_wrapper() { Some(class) } else { holding.wrapper };
            let wrappers = wrappers | wrapper.map_or(0, |it| it.__core.flags & DYNAMIC);
            self.links[first + holding.position] = match instance.resolve(&holding.held) {
                Some(held) if !held.is_guess => self.block(&held, wrappers),
                _ => {
                    self.wrappers_of_the_rest |= wrappers;
                    Links::NOWHERE
                }
            };
        }
        first
    }
}
