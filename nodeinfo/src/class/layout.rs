//! A row for each class that a value of some type can be, for tables that are indexed by a node.
//!
//! Each type has a block of rows, with one for each of its positions. The row of a transparent
//! variant only links to the block of the type that it holds. So a node finds its row with one load
//! for each wrapper, and types that hold each other, or the same third one, need no more blocks.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::NodeClass;
use super::held::{Held, HeldType, HeldVariant, Holding, Links, TransparentField};

#[derive(Default)]
pub(crate) struct Layout {
    /// The class of each row, or `None` for one that only links.
    pub(crate) classes: Vec<Option<&'static NodeClass>>,
    /// For each row, where its nodes go on: to itself, to a block, or nowhere.
    pub(crate) links: Vec<usize>,
    /// Where the block of each type starts, by the type's identity.
    blocks: BTreeMap<[usize; 2], usize>,
    finder: Finder,
}

impl Layout {
    /// The layout for that type, whose block comes first.
    pub(crate) fn of(root: HeldType) -> Self {
        let mut layout = Self::default();
        layout.block(root);
        layout
    }

    /// Whether every node has a row. One behind `dyn` or a type parameter has none.
    pub(crate) fn is_whole(&self) -> bool {
        !self.links.contains(&Links::NOWHERE)
    }

    /// The first row of that type.
    fn block(&mut self, ty: HeldType) -> usize {
        let (class, first) = (ty.class, self.classes.len());
        let start = *self.blocks.entry(ty.identity()).or_insert(first);
        if start != first {
            return start;
        }
        let fields = self.finder.fields(ty);
        let held: Vec<HeldVariant> = fields.iter().map(|field| (field.position, None)).collect();
        let count = if class.is_enum() { class.variants().len() + held.len() } else { 1 };
        // An enum with no variants has a row too, so that no two blocks start at one.
        self.classes.resize(first + count.max(1), None);
        class.fill_positions(&mut self.classes[first..][..count], &held);
        self.links.extend(first..self.classes.len());
        for field in fields {
            self.links[first + field.position] = match field.held {
                Held::Type(held) => self.block(held),
                _ => Links::NOWHERE,
            };
        }
        first
    }
}

/// Lists the transparent fields of one type after another, outermost first.
#[derive(Default)]
pub(super) struct Finder {
    /// The type arguments that were written on the way, by their names.
    arguments: BTreeMap<&'static str, Held>,
}

impl Finder {
    pub(super) fn fields(&mut self, ty: HeldType) -> Vec<TransparentField> {
        let mut fields = Vec::new();
        (ty.holdings)(&mut |holding| match holding {
            Holding::Field(field) => fields.push(field),
            Holding::Argument(name, held @ Held::Type(_)) => {
                self.arguments.insert(name, held);
            }
            Holding::Argument(..) => {}
        });
        for field in &mut fields {
            if let Held::Behind(name) = field.held {
                field.held = self.arguments.get(name).copied().unwrap_or(Held::Any);
            }
        }
        fields
    }
}
