//! An enum's classes and costs as constant tables, with a row for each variant by its position.

use super::NodeType;
use super::summary::Summary;
use crate::class::NodeClass;
use crate::class::held::HeldVariant;
use crate::class::inheritance::LINEAGE;
use crate::class::packed::PackedCost;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;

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
    costs: [[PackedCost; N]; 2],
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
            costs: [[PackedCost::UNSET; N]; 2],
            has_row: [true; N],
            has_every_row: true,
            may_ask: [false; 2],
            has_held_variants: !held.is_empty(),
        };
        let (classes, mut position) = (classes_by_position::<N>(class, held), 0);
        while position < N {
            if let Some(class) = classes[position] {
                let [cycles, size] = class.__core.costs;
                table.classes[position] = class;
                (table.costs[0][position], table.costs[1][position]) = (cycles, size);
                table.may_ask[0] |= cycles.has(PackedCost::ASKS);
                table.may_ask[1] |= size.has(PackedCost::ASKS);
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
        let cost = |which: usize| {
            let possible_bits = if self.may_ask[which] { u64::MAX } else { !PackedCost::ASKS };
            PackedCost(self.costs[which][position].0 & possible_bits)
        };
        Summary {
            class: self.classes[position],
            costs: [cost(0), cost(1)],
            asks_out_of_line: N > 1 && self.has_held_variants,
        }
    }
}

/// For each depth, the class there of each of an enum's variants: its own, or an ancestor.
///
/// `N` is their number rounded up to a power of two. A mask then stands in for the bounds check,
/// whose branch would keep a loop from being unrolled.
#[derive(Debug)]
pub struct Lineages<const N: usize>([[Option<&'static NodeClass>; N]; LINEAGE]);

impl<const N: usize> Lineages<N> {
    /// `None` if the class of some variant depends on the value.
    const fn of(class: &'static NodeClass, held: &[HeldVariant]) -> Option<Self> {
        let (classes, mut position) = (classes_by_position::<N>(class, held), 0);
        let mut columns = [[None; N]; LINEAGE];
        while position < N {
            let Some(class) = classes[position] else { return None };
            let (lineage, mut depth) = (class.lineage(), 0);
            while depth < LINEAGE {
                columns[depth][position] = lineage[depth];
                depth += 1;
            }
            position += 1;
        }
        Some(Self(columns))
    }

    /// Whether the node is of that class, which has `depth` ancestors, or is below it.
    ///
    /// The table is a generic constant, so only a program that asks this builds one.
    #[inline(always)]
    pub fn is_of<T: NodeType + ?Sized>(node: &T, class: &NodeClass, depth: usize) -> bool {
        match const { &Self::of(T::TYPE, T::__HELD_VARIANTS) } {
            Some(Self(columns)) if depth < LINEAGE => {
                columns[depth][node.__position() % N] == Some(class)
            }
            _ => node.node_class().is_at_or_below(class, depth),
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
        let (mut facts, mut variants) = (class.__facts, class.variant_list());
        while let [.., None] = table.columns.as_slice() {
            match (facts, variants) {
                ([fact, rest @ ..], _) => {
                    if let Some(dimension) = fact.priced_dimension() {
                        table.add(dimension, &classes);
                    }
                    facts = rest;
                }
                ([], [variant, rest @ ..]) => (facts, variants) = (variant.__facts, rest),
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
                if let Some(cost) = class.formula(dimension).flat() {
                    costs[position] = cost;
                }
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
