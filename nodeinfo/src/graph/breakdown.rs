//! Where a graph's cost comes from, class by class.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::{fmt, ptr, slice};

use crate::class::NodeClass;
use crate::class::names::DistinctNames;
use crate::node::NodeInfo;
use crate::pricing::provider::NodeCostProvider;
use crate::pricing::total::Total;
use crate::text::columns::write_columns;

/// Sums count, size and cycles for each class. `weighted` is as for [`graph_cycles`](crate::graph_cycles).
///
/// ```
/// use nodeinfo::prelude::*;
///
/// #[node_info(size = SIZE_1)]
/// enum Op {
///     #[node_info(cycles = CYCLES_1)]
///     Add,
///     #[node_info(cycles = CYCLES_32)]
///     Div,
/// }
///
/// let weighted = [(10.0, &Op::Add), (10.0, &Op::Add), (1.0, &Op::Div)];
/// let table = nodeinfo::breakdown(&nodeinfo::DefaultNodeCostProvider, weighted);
/// assert_eq!(table.to_string(), "\
/// class    count  size  cycles
/// Op::Div      1     1    32.0
/// Op::Add      2     2    20.0
/// total        3     3    52.0
/// ");
/// ```
pub fn breakdown<'a, N: NodeInfo + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    weighted: impl IntoIterator<Item = (f64, &'a N)>,
) -> Breakdown {
    let mut by_class = BTreeMap::new();
    for (frequency, node) in weighted {
        let class = node.node_class();
        let empty =
            BreakdownRow { class, count: 0, size: Total::default(), cycles: Total::default() };
        let row = by_class.entry(ptr::from_ref(class)).or_insert(empty);
        row.count += 1;
        row.size += Total::of(provider.size(node).0);
        row.cycles += Total::weighted(frequency, provider.cycles(node).0);
    }
    let mut rows: Vec<BreakdownRow> = by_class.into_values().collect();
    rows.sort_by(|a, b| {
        let by_cycles = b.cycles.value().total_cmp(&a.cycles.value());
        by_cycles.then(b.size.value().cmp(&a.size.value())).then_with(|| a.class.cmp(b.class))
    });
    Breakdown { rows }
}

/// The result of [`breakdown`]. It prints as a table.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Breakdown {
    rows: Vec<BreakdownRow>,
}

impl Breakdown {
    /// A row for each class, costliest first: by cycles, then by size.
    pub fn iter(&self) -> slice::Iter<'_, BreakdownRow> {
        self.rows.iter()
    }
}

impl<'a> IntoIterator for &'a Breakdown {
    type Item = &'a BreakdownRow;
    type IntoIter = slice::Iter<'a, BreakdownRow>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = |name: &str, count: usize, size: Total<u64>, cycles: Total<f64>| {
            let unestimated = match (size.unestimated(), cycles.unestimated()) {
                (0, 0) => String::new(),
                (size, 0) => format!("({size} with no size)"),
                (0, cycles) => format!("({cycles} with no cycles)"),
                (size, cycles) => format!("({size} with no size, {cycles} with no cycles)"),
            };
            let (size, cycles) = (size.value(), cycles.value());
            let cycles =
                if cycles < 1e15 { format!("{cycles:.1}") } else { format!("{cycles:.3e}") };
            vec![name.to_string(), count.to_string(), size.to_string(), cycles, unestimated]
        };
        let names = DistinctNames::among(self.iter().map(BreakdownRow::class));
        let mut table =
            vec![["class", "count", "size", "cycles"].map(ToString::to_string).to_vec()];
        table.extend(
            self.iter().map(|row| cells(names.of(row.class), row.count, row.size, row.cycles)),
        );
        table.push(cells(
            "total",
            self.iter().map(BreakdownRow::count).sum(),
            self.iter().map(BreakdownRow::size).sum(),
            self.iter().map(BreakdownRow::cycles).sum(),
        ));
        write_columns(f, &table, |column| (1..=3).contains(&column))
    }
}

/// One class's part in a [`Breakdown`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BreakdownRow {
    class: &'static NodeClass,
    count: usize,
    size: Total<u64>,
    cycles: Total<f64>,
}

impl BreakdownRow {
    /// The class. Its subclasses have rows of their own.
    pub const fn class(&self) -> &'static NodeClass {
        self.class
    }

    /// How many nodes were of that class.
    pub const fn count(&self) -> usize {
        self.count
    }

    /// Their size.
    pub const fn size(&self) -> Total<u64> {
        self.size
    }

    /// Their cycles, each times its frequency.
    pub const fn cycles(&self) -> Total<f64> {
        self.cycles
    }
}
