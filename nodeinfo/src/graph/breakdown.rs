//! Where a graph's cost comes from, class by class.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::{fmt, iter, ptr, slice};

use crate::class::NodeClass;
use crate::class::names::DistinctNames;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::total::Total;
use crate::node::NodeInfo;
use crate::pricing::provider::{CostIn, NodeCostProvider, formula_for};
use crate::pricing::sums::for_each_priced_nested;
use crate::text::columns::write_columns;

/// Sums count, size and cycles for each class. `weighted` is as for
/// [`graph_cycles`](crate::graph_cycles).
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
    Breakdown::of(provider, &[Dimension::SIZE, Dimension::CYCLES], weighted)
}

/// Sums the count, and the cost in that dimension, for each class. Each node comes after its
/// frequency, by which its cost is multiplied.
///
/// Where a formula prices a class, the table shows it.
///
/// This is for a graph, and not for a run: it asks one provider about every node, where a machine's
/// state changes from each instruction to the next. To profile a run, record a
/// [`Usage`](crate::Usage).
///
/// ```
/// use nodeinfo::prelude::*;
/// use nodeinfo::{DefaultNodeCostProvider, Dimension, breakdown_in};
///
/// const GAS: Dimension = Dimension::new("gas");
///
/// #[node_info(dimensions = [GAS], GAS = 3)]
/// enum Op {
///     Add,
///     #[node_info(GAS = 30 + 6 * words)]
///     Hash { words: u32 },
/// }
///
/// let weighted = [(10.0, &Op::Add), (1.0, &Op::Hash { words: 2 })];
/// assert_eq!(breakdown_in(&DefaultNodeCostProvider, GAS, weighted).to_string(), "\
/// class     count   gas
/// Op::Hash      1  42.0  gas = 30 + 6 * words
/// Op::Add       1  30.0
/// total         2  72.0
/// ");
/// ```
pub fn breakdown_in<'a, N: NodeInfo + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    dimension: Dimension,
    weighted: impl IntoIterator<Item = (f64, &'a N)>,
) -> Breakdown {
    Breakdown::of(provider, &[dimension], weighted)
}

/// The result of [`breakdown`], [`breakdown_in`] or [`Usage::breakdown`](crate::Usage::breakdown).
/// It prints as a table.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Breakdown {
    /// The last is weighted by frequency, and orders the rows. One before it is the size.
    columns: Vec<Dimension>,
    rows: Vec<BreakdownRow>,
    /// For each row, the formulas with terms that gave the costs of all its nodes.
    formulas: Vec<Vec<(Dimension, Formula)>>,
}

/// A breakdown while its nodes come in.
struct Tally<'a> {
    columns: &'a [Dimension],
    indices: RowIndices,
    rows: Vec<(BreakdownRow, Vec<(Dimension, Formula)>)>,
}

impl Tally<'_> {
    #[inline]
    fn add<N: NodeInfo + ?Sized>(
        &mut self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        frequency: f64,
        node: &N,
    ) {
        let Self { columns, indices, rows } = self;
        let main = columns[columns.len() - 1];
        let class = node.node_class();
        let index = indices.of(class, rows.len());
        if index == rows.len() {
            let formula = |&dimension| (dimension, formula_for(provider, dimension, node));
            let formulas =
                columns.iter().map(formula).filter(|(_, formula)| formula.flat().is_none());
            rows.push((BreakdownRow::empty(class), formulas.collect::<Vec<_>>()));
        }
        let (row, formulas) = &mut rows[index];
        let weigh = |cost: Cost| iter::once((frequency, cost)).sum::<Total<f64>>();
        let cycles = weigh(provider.cycles(node).into());
        row.count += 1;
        row.size += Total::of(Cost::from(provider.size(node)).charge());
        row.cycles += cycles;
        row.cost +=
            if main == Dimension::CYCLES { cycles } else { weigh(provider.cost_in(main, node)) };
        formulas.retain(|(dimension, formula)| {
            let by_formula = formula.evaluate(|name| provider.node_quantity(name, node));
            by_formula == provider.cost_in(*dimension, node)
                && formula.terms().all(|term| !term.is_declared())
        });
    }
}

impl Breakdown {
    fn of<'a, N: NodeInfo + ?Sized + 'a>(
        provider: &(impl NodeCostProvider<N> + ?Sized),
        columns: &[Dimension],
        weighted: impl IntoIterator<Item = (f64, &'a N)>,
    ) -> Self {
        let mut tally = Tally { columns, indices: RowIndices::default(), rows: Vec::new() };
        for (frequency, node) in weighted {
            tally.add(provider, frequency, node);
            for_each_priced_nested(provider, node, |provider, nested| {
                tally.add(provider, frequency, nested);
            });
        }
        Self::sorted(columns, tally.rows)
    }

    pub(crate) fn sorted(
        columns: &[Dimension],
        mut rows: Vec<(BreakdownRow, Vec<(Dimension, Formula)>)>,
    ) -> Self {
        rows.sort_unstable_by(|(a, _), (b, _)| {
            let by_cost = b.cost.known_part().total_cmp(&a.cost.known_part());
            by_cost
                .then(b.size.known_part().cmp(&a.size.known_part()))
                .then_with(|| a.class.cmp(b.class))
        });
        let (rows, formulas) = rows.into_iter().unzip();
        Self { columns: columns.into(), rows, formulas }
    }

    /// A row for each class, costliest first: by [cost](BreakdownRow::cost), then by size.
    pub fn iter(&self) -> slice::Iter<'_, BreakdownRow> {
        self.rows.iter()
    }

    fn cells(&self, name: &str, rows: &[BreakdownRow]) -> Vec<String> {
        let count = rows.iter().map(BreakdownRow::count).fold(0, usize::saturating_add);
        let size: Total<u64> = rows.iter().map(BreakdownRow::size).sum();
        let cost: Total<f64> = rows.iter().map(BreakdownRow::cost).sum();
        let (value, is_huge) = (cost.known_part(), cost.known_part().abs() >= 1e15);
        let cost_text = if is_huge { format!("{value:.3e}") } else { format!("{value:.1}") };
        let numbers =
            [(size.known_part().to_string(), size.unestimated()), (cost_text, cost.unestimated())];

        let (mut cells, mut notes) = (vec![name.to_string(), count.to_string()], Vec::new());
        let shown = numbers.into_iter().skip(2 - self.columns.len());
        for (dimension, (number, unestimated)) in self.columns.iter().zip(shown) {
            cells.push(number);
            notes.extend((unestimated > 0).then(|| format!("{unestimated} with no {dimension}")));
        }
        cells.push(if notes.is_empty() {
            String::new()
        } else {
            format!("({})", notes.join(", "))
        });
        cells
    }
}

/// Which row each class has. Most lookups end in the small cache, however many classes there are.
#[derive(Default)]
struct RowIndices {
    all: BTreeMap<usize, usize>,
    /// The address and row of the class that was last seen in each bucket.
    recent: Vec<(usize, usize)>,
}

impl RowIndices {
    /// The class's row, which is `next` if it has none yet.
    #[inline]
    fn of(&mut self, class: &NodeClass, next: usize) -> usize {
        if self.recent.len() <= 4 * next {
            self.recent = vec![(0, 0); (8 * next).next_power_of_two().max(16)];
        }
        let address = ptr::from_ref(class).addr();
        let bucket = (address / size_of::<NodeClass>()) & (self.recent.len() - 1);
        if self.recent[bucket].0 != address {
            self.recent[bucket] = (address, *self.all.entry(address).or_insert(next));
        }
        self.recent[bucket].1
    }
}

impl Default for Breakdown {
    fn default() -> Breakdown {
        Self::sorted(&[Dimension::SIZE, Dimension::CYCLES], Vec::new())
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
        let names = DistinctNames::among(self.iter().map(BreakdownRow::class));
        let headings = ["class", "count"]
            .into_iter()
            .chain(self.columns.iter().map(|dimension| dimension.name()));
        let mut table: Vec<Vec<String>> = vec![headings.map(String::from).collect()];
        for (row, formulas) in self.iter().zip(&self.formulas) {
            let mut cells = self.cells(names.of(row.class), slice::from_ref(row));
            let mut notes: Vec<String> =
                cells.pop().into_iter().filter(|cell| !cell.is_empty()).collect();
            notes.extend(
                formulas.iter().map(|(dimension, formula)| format!("{dimension} = {formula}")),
            );
            cells.push(notes.join("  "));
            table.push(cells);
        }
        table.push(self.cells("total", &self.rows));
        write_columns(f, &table, |column| (1..=1 + self.columns.len()).contains(&column))
    }
}

/// One class's part in a [`Breakdown`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BreakdownRow {
    pub(crate) class: &'static NodeClass,
    pub(crate) count: usize,
    pub(crate) size: Total<u64>,
    pub(crate) cycles: Total<f64>,
    pub(crate) cost: Total<f64>,
}

impl BreakdownRow {
    fn empty(class: &'static NodeClass) -> Self {
        let nothing = Total::default();
        Self { class, count: 0, size: Total::default(), cycles: nothing, cost: nothing }
    }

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

    /// Their cost in the dimension given to [`breakdown_in`], each times its frequency. Under
    /// [`breakdown`] it is their cycles.
    pub const fn cost(&self) -> Total<f64> {
        self.cost
    }
}
