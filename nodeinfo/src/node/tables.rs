//! What a query reads, as constants with a row for each variant.
//!
//! A class is a `static`, whose contents other crates can only load, and it holds only what it
//! declares itself. These constants have the inherited costs. They become immediates for a struct
//! and one lookup for an enum, and rustc works them out only for a program that asks.

use crate::class::NodeClass;
use crate::class::held::HeldVariant;
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::cost::units::{Clamped, NodeSize};

/// What every node of the class costs, or `UNSET` if each must be asked.
const fn flat_cost(class: &NodeClass, dimension: Dimension) -> Cost {
    match class.flat_cost(dimension) {
        _ if class.is_abstract() => Cost::UNKNOWN,
        Some(cost) => cost,
        None => Cost::UNSET,
    }
}

/// A node's class, and what is known of its cycles and its size.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub(crate) class: &'static NodeClass,
    /// `UNSET` where the node must be asked.
    pub(super) costs: [Clamped; 2],
    pub(super) is_dynamic: [bool; 2],
    /// The optimizer cannot see that a column has no `UNSET`. This lets it drop the test for one.
    pub(super) may_ask: [bool; 2],
    /// Asking the node takes a long `match`, which would keep the whole query from being inlined.
    pub(super) asks_out_of_line: bool,
}

impl Summary {
    /// The summary of a node of that class.
    pub const fn of(class: &'static NodeClass) -> Self {
        let (cycles, size) =
            (flat_cost(class, Dimension::CYCLES), flat_cost(class, Dimension::SIZE));
        let may_ask = [cycles.is_unset(), size.is_unset()];
        Self {
            class,
            costs: [Clamped::of(cycles), Clamped::of(size)],
            is_dynamic: [
                may_ask[0] && class.is_dynamic_in(Dimension::CYCLES),
                may_ask[1] && class.is_dynamic_in(Dimension::SIZE),
            ],
            may_ask,
            asks_out_of_line: false,
        }
    }

    /// The size, if it is known without asking the node.
    #[inline(always)]
    pub(crate) fn flat_size(self) -> Option<u32> {
        NodeSize(self.costs[BuiltIn::Size as usize]).known()
    }
}

/// The class of every node at each position, where there is just one.
const fn classes_by_position<const N: usize>(
    class: &'static NodeClass,
    held: &[HeldVariant],
) -> [Option<&'static NodeClass>; N] {
    let mut classes = [None; N];
    class.fill_positions(&mut classes, held);
    classes
}

/// The summaries of an enum's `N` variants, a column for each part so that a query loads only one.
#[derive(Debug)]
pub struct VariantSummaries<const N: usize> {
    classes: [&'static NodeClass; N],
    costs: [[Clamped; N]; 2],
    is_dynamic: [[bool; 2]; N],
    /// False for a transparent variant whose class depends on the value.
    has_row: [bool; N],
    // The optimizer cannot see that a column is all alike. These let it drop the test of one.
    has_every_row: bool,
    may_ask: [bool; 2],
    has_held_variants: bool,
}

impl<const N: usize> VariantSummaries<N> {
    /// The table for the enum of that class.
    pub const fn of(class: &'static NodeClass, held: &[HeldVariant]) -> Self {
        let mut table = Self {
            classes: [class; N],
            costs: [[Clamped::UNSET; N]; 2],
            is_dynamic: [[false; 2]; N],
            has_row: [true; N],
            has_every_row: true,
            may_ask: [false; 2],
            has_held_variants: !held.is_empty(),
        };
        let (classes, mut position) = (classes_by_position::<N>(class, held), 0);
        while position < N {
            if let Some(class) = classes[position] {
                let Summary { costs: [cycles, size], is_dynamic, may_ask, .. } = Summary::of(class);
                (table.classes[position], table.is_dynamic[position]) = (class, is_dynamic);
                (table.costs[0][position], table.costs[1][position]) = (cycles, size);
                table.may_ask = [table.may_ask[0] || may_ask[0], table.may_ask[1] || may_ask[1]];
            } else {
                (table.has_row[position], table.has_every_row) = (false, false);
            }
            position += 1;
        }
        table
    }

    /// The summary of the variant at that position, or what `ask_field` gives if it has no row.
    #[inline(always)]
    pub fn get_or_else(&self, position: usize, ask_field: impl FnOnce() -> Summary) -> Summary {
        if self.has_every_row || self.has_row[position] {
            self.get(position)
        } else {
            Summary { asks_out_of_line: N > 1, ..ask_field() }
        }
    }

    /// The summary of the variant at that position.
    #[inline(always)]
    pub fn get(&self, position: usize) -> Summary {
        Summary {
            class: self.classes[position],
            costs: [self.costs[0][position], self.costs[1][position]],
            is_dynamic: self.is_dynamic[position],
            may_ask: self.may_ask,
            asks_out_of_line: N > 1 && self.has_held_variants,
        }
    }
}

/// The flat costs of a type's `N` variants, in up to `D` of the dimensions that the type names.
#[derive(Debug)]
pub struct DimensionTable<const N: usize, const D: usize> {
    columns: [Option<Column<N>>; D],
}

#[derive(Clone, Copy, Debug)]
struct Column<const N: usize> {
    dimension: Dimension,
    /// `UNSET` where the node must be asked, or has no cost.
    costs: [Cost; N],
}

impl<const N: usize, const D: usize> DimensionTable<N, D> {
    /// The table for the type of that class.
    pub const fn of(class: &'static NodeClass, held: &[HeldVariant]) -> Self {
        let (mut table, classes) = (Self { columns: [None; D] }, classes_by_position(class, held));
        let mut listed = if let Some(list) = class.listed_dimensions() { list } else { &[] };
        while let [dimension, rest @ ..] = listed {
            table.add(*dimension, &classes);
            listed = rest;
        }
        let (mut details, mut variants) = (class.own_details, class.variant_list());
        while let [.., None] = table.columns.as_slice() {
            match (details, variants) {
                ([detail, rest @ ..], _) => {
                    if let Some(dimension) = detail.priced_dimension() {
                        table.add(dimension, &classes);
                    }
                    details = rest;
                }
                ([], [variant, rest @ ..]) => (details, variants) = (variant.own_details, rest),
                ([], []) => break,
            }
        }
        table
    }

    /// Adds a column, unless there is one for that dimension, or no room.
    const fn add(&mut self, dimension: Dimension, classes: &[Option<&'static NodeClass>; N]) {
        let mut free = 0;
        while free < D {
            let Some(column) = &self.columns[free] else { break };
            if column.dimension.is(dimension) {
                return;
            }
            free += 1;
        }
        if free == D || dimension.built_in().is_some() {
            return;
        }
        let (mut costs, mut position) = ([Cost::UNSET; N], 0);
        while position < N {
            if let Some(class) = classes[position] {
                costs[position] = flat_cost(class, dimension);
            }
            position += 1;
        }
        self.columns[free] = Some(Column { dimension, costs });
    }

    /// The cost of the variant at that position, or `UNSET` if the table does not have it.
    #[inline(always)]
    pub fn get(&self, dimension: Dimension, position: usize) -> Cost {
        let mut columns = self.columns.iter().flatten();
        let column = columns.find(|column| column.dimension == dimension);
        column.map_or(Cost::UNSET, |column| column.costs[position])
    }
}
