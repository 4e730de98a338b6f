//! `Usage`: what a run used, from which it can be priced under any schedule.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::AddAssign;

use crate::class::NodeClass;
use crate::class::layout::Layout;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::substitution::NoWholeFormula;
use crate::cost::term;
use crate::cost::term::{Count, DECLARED};
use crate::cost::total::Total;
use crate::graph::breakdown::{Breakdown, BreakdownRow};
use crate::node::{NodeType, row};
use crate::pricing::model::{CostModel, whole_formula};
use crate::pricing::provider::{DefaultNodeCostProvider, NodeCostProvider};

/// What a run used: for each class, how often it ran and the sum of each of its quantities.
///
/// Formulas are linear, so that is enough to price the run under any model without running it
/// again. Its size does not grow with the run, and recording an enum allocates nothing.
///
/// ```
/// use nodeinfo::prelude::*;
/// use nodeinfo::{CostModel, Dimension, Usage};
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
/// let mut usage = Usage::new();
/// [Op::Add, Op::Hash { words: 1 }, Op::Hash { words: 4 }].iter().for_each(|op| usage.record(op));
/// assert_eq!(usage.cost(GAS, &CostModel::new("v1")).charge(), Ok(93));
///
/// let v2 = CostModel::new("v2").with_formula(GAS, Op::TYPE.variant("Hash"), "words + ..")?;
/// assert_eq!(usage.cost(GAS, &v2).charge(), Ok(68));
/// # Ok::<(), nodeinfo::FormulaError>(())
/// ```
#[must_use]
pub struct Usage<N: ?Sized> {
    links: Vec<usize>,
    /// As the layout has them. One that only links stays empty.
    rows: Vec<Tally>,
    /// For the nodes that have no row, and for what is added in bulk.
    by_class: BTreeMap<&'static NodeClass, Tally>,
    node: PhantomData<fn(&N)>,
}

impl<N: NodeType + ?Sized> Usage<N> {
    /// The usage of a run that has not started.
    pub fn new() -> Self {
        let Layout { classes, links, .. } = Layout::of(row::root::<N>());
        let rows = classes.into_iter().map(|class| Tally::new(class.unwrap_or(N::TYPE))).collect();
        Self { links, rows, by_class: BTreeMap::new(), node: PhantomData }
    }

    /// Records one execution, with every quantity of the node's class, whether or not a formula
    /// names it.
    #[inline(always)]
    pub fn record(&mut self, node: &N) {
        self.record_with(&DefaultNodeCostProvider, node);
    }

    /// The same, where quantities need a context.
    #[inline(always)]
    pub fn record_with(&mut self, context: &(impl NodeCostProvider<N> + ?Sized), node: &N) {
        let index = row::index(node, &self.links);
        match row::get_mut::<N, _>(&mut self.rows, index) {
            Some(tally) => tally.add_one(|name| context.node_quantity(name, node)),
            None => self.record_by_class(context, node),
        }
    }

    #[cold]
    fn record_by_class(&mut self, context: &(impl NodeCostProvider<N> + ?Sized), node: &N) {
        self.tally_of(node.node_class()).add(1, |name| context.node_quantity(name, node));
    }
}

impl<N: ?Sized> Usage<N> {
    /// Records that many executions of a class, from a machine's own counters. `sum` gives each of
    /// the class's quantities, summed over them all.
    pub fn record_many(
        &mut self,
        class: &'static NodeClass,
        times: u64,
        mut sum: impl FnMut(&str) -> Option<u64>,
    ) {
        // With no execution, no quantity can have been missing.
        self.tally_of(class).add(times, |name| sum(name).or((times == 0).then_some(0)));
    }

    /// How often that class ran, apart from its subclasses. It saturates.
    pub fn count(&self, class: &NodeClass) -> u64 {
        self.all_of(class).fold(0, |count, tally| count.saturating_add(tally.count))
    }

    /// The sum of that quantity over the class's executions. It is `None` if the class has no such
    /// quantity, if that was ever missing, or if the sum is past `u64`.
    pub fn quantity(&self, class: &NodeClass, name: &str) -> Option<u64> {
        let none = class.quantities().any(|own| own == name).then_some(0_u64)?;
        self.all_of(class).try_fold(none, |sum, tally| sum.checked_add(tally.quantity(name)?))
    }

    /// What the run costs in that dimension under that model.
    ///
    /// With whole rates, this is the sum of what each execution costs. A term with a fractional
    /// rate is rounded once for its class, and not once for each execution, so it may be further
    /// from 0 by less than 1 for each execution. An entry such as `10 * declared` multiplies that
    /// bound by its rate.
    ///
    /// The executions of a class are unestimated, and never free, if it has no price or a dynamic
    /// cost, or if its formula needs a quantity that is not [known](Self::quantity).
    pub fn cost(&self, dimension: Dimension, model: &CostModel) -> Total<i64> {
        self.tallies().iter().map(|tally| tally.cost(dimension, model)).sum()
    }

    /// The profile of the run: its [`cost`](Self::cost), class by class. A row's `count` is its
    /// executions.
    pub fn breakdown(&self, dimension: Dimension, model: &CostModel) -> Breakdown {
        let row = |tally: Tally| {
            let [size, cycles, cost] = [Dimension::SIZE, Dimension::CYCLES, dimension]
                .map(|column| tally.cost(column, model));
            let weighted = |total: Total<i64>| total.with_value(total.known_part() as f64);
            let row = BreakdownRow {
                class: tally.class,
                count: tally.executions(),
                size: size.with_value(size.known_part().unsigned_abs()),
                cycles: weighted(cycles),
                cost: weighted(cost),
            };
            let formula =
                Some(tally.formula(dimension, model)).filter(|formula| formula.flat().is_none());
            (row, formula.map(|formula| (dimension, formula)).into_iter().collect())
        };
        Breakdown::sorted(&[dimension], self.tallies().into_iter().map(row).collect())
    }

    /// One for each class that ran, sorted by class.
    pub(crate) fn tallies(&self) -> Vec<Tally> {
        let mut merged = BTreeMap::<_, Tally>::new();
        for tally in
            self.rows.iter().chain(self.by_class.values()).filter(|tally| !tally.is_empty())
        {
            merged
                .entry(tally.class)
                .and_modify(|sum| sum.merge(tally))
                .or_insert_with(|| tally.clone());
        }
        merged.into_values().collect()
    }

    fn all_of<'a>(&'a self, class: &'a NodeClass) -> impl Iterator<Item = &'a Tally> {
        self.rows.iter().filter(move |tally| tally.class == class).chain(self.by_class.get(class))
    }

    fn tally_of(&mut self, class: &'static NodeClass) -> &mut Tally {
        self.by_class.entry(class).or_insert_with(|| Tally::new(class))
    }
}

impl<N: ?Sized> AddAssign<&Self> for Usage<N> {
    fn add_assign(&mut self, other: &Self) {
        // Not into the rows, whose counts must stay far from their limit.
        for other in other.tallies() {
            self.tally_of(other.class).merge(&other);
        }
    }
}

impl<N: NodeType + ?Sized> Default for Usage<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N: ?Sized> Clone for Usage<N> {
    fn clone(&self) -> Self {
        let Self { links, rows, by_class, node } = self;
        Self { links: links.clone(), rows: rows.clone(), by_class: by_class.clone(), node: *node }
    }
}

/// Usages are equal if their classes have the same counts and sums, however those were recorded.
impl<N: ?Sized> PartialEq for Usage<N> {
    fn eq(&self, other: &Self) -> bool {
        self.tallies() == other.tallies()
    }
}

impl<N: ?Sized> Eq for Usage<N> {}

impl<N: ?Sized> Hash for Usage<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.tallies().hash(state);
    }
}

impl<N: ?Sized> fmt::Debug for Usage<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Usage ")?;
        f.debug_list().entries(self.tallies()).finish()
    }
}

/// How often one class ran, and the sum of each of its quantities.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    /// The class.
    pub class: &'static NodeClass,
    /// Its executions. At `u64::MAX` it has saturated.
    pub count: u64,
    /// A sum is `None` once the quantity has been missing, or has overflowed.
    sums: Vec<(&'static str, Option<u64>)>,
}

impl Tally {
    pub(super) fn new(class: &'static NodeClass) -> Self {
        let mut names: Vec<&str> = class.quantities().collect();
        names.sort_unstable();
        names.dedup();
        let sums = names.into_iter().map(|name| (name, Some(0))).collect();
        Self { class, count: 0, sums }
    }

    /// Adds so many executions, where `sum` gives each quantity over them all.
    pub(super) fn add(&mut self, times: u64, sum: impl FnMut(&'static str) -> Option<u64>) {
        self.count = self.count.saturating_add(times);
        self.add_sums(sum);
    }

    /// For a tally that grows only in this way, and so would take centuries to overflow.
    #[inline(always)]
    pub(super) fn add_one(&mut self, count: impl FnMut(&'static str) -> Option<u64>) {
        self.count = self.count.wrapping_add(1);
        self.add_sums(count);
    }

    #[inline(always)]
    fn add_sums(&mut self, mut sum: impl FnMut(&'static str) -> Option<u64>) {
        for (name, so_far) in &mut self.sums {
            match (sum(name), &mut *so_far) {
                (Some(more), Some(total)) if total.checked_add(more).is_some() => *total += more,
                _ => lose(so_far),
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.add(other.count, |name| other.quantity(name));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0 && self.sums.iter().all(|(_, sum)| *sum == Some(0))
    }

    /// The sum of that quantity, if the class has it and it is known.
    pub fn quantity(&self, name: &str) -> Option<u64> {
        self.sums.iter().find(|(own, _)| *own == name)?.1
    }

    /// The formula that prices the class, which has `declared` only where no whole one will do.
    pub fn formula(&self, dimension: Dimension, model: &CostModel) -> Formula {
        match whole_formula(model.formula_in(dimension, self.class), dimension, self.class) {
            _ if self.class.is_abstract() => Cost::UNKNOWN.into(),
            Ok(formula) => formula,
            Err(NoWholeFormula::NoCost | NoWholeFormula::Dynamic) => Cost::UNKNOWN.into(),
            Err(_) => model.formula_in(dimension, self.class),
        }
    }

    /// What all its executions cost. If that cannot be worked out, each is unestimated.
    pub fn cost(&self, dimension: Dimension, model: &CostModel) -> Total<i64> {
        let declared =
            || self.class.formula_in(dimension).total(self.count, |name| self.quantity(name));
        let formula = self.formula(dimension, model);
        let sum = term::evaluate(self.count, formula.base(), formula.terms(), |name| match name {
            DECLARED => declared().checked().map(i128::from),
            _ => Count::from(self.quantity(name)).required(),
        });
        match sum.checked() {
            Ok(value) => Total::new(value, 0),
            Err(reason) => Total::default().and_unestimated(self.executions().max(1), reason),
        }
    }

    pub(super) fn executions(&self) -> usize {
        self.count.try_into().unwrap_or(usize::MAX)
    }
}

#[cold]
#[inline(always)]
fn lose(sum: &mut Option<u64>) {
    *sum = None;
}
