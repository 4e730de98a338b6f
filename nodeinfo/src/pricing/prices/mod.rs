//! `Prices`: one dimension of one enum, resolved once into a table for an interpreter's loop.

pub(crate) mod error;
mod fixed_point;
pub(crate) mod ledger;
pub(crate) mod over;
mod table;
#[cfg(test)]
mod tests;

use alloc::string::String;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use self::error::PricesError;
use self::table::{NO_FORMULA, Table};
use super::model::{CostModel, whole_formula};
use super::provider::{CostIn, DefaultNodeCostProvider, NodeCostProvider};
use crate::cost::amount::{ChargeError, Cost};
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::substitution::NoWholeFormula;
use crate::node::declared::out_of_line;
use crate::node::{NodeType, row};

/// The costs of every variant of `N` in one dimension, as a table.
///
/// Build it once, when the machine starts. That fails if any class has no cost, so a forgotten
/// opcode cannot first show in a running program. A query allocates nothing, and for a flat cost is
/// one table lookup. The table also covers the classes that transparent variants hold, but for those
/// behind `dyn`, which are looked up in the model. It owns its data, is cheap to clone, and is `Send`
/// and `Sync`.
///
/// ```
/// use nodeinfo::prelude::*;
/// use nodeinfo::{CostModel, Dimension, Prices};
///
/// const GAS: Dimension = Dimension::new("gas");
///
/// #[node_info(dimensions = [GAS])]
/// enum Op {
///     #[node_info(GAS = 3)]
///     Add,
///     #[node_info(GAS = 30 + 6 * words)]
///     Hash { words: u32 },
/// }
///
/// let prices = Prices::<Op>::new(GAS, &CostModel::new("v2").with(GAS, Op::TYPE.variant("Add"), 5))?;
/// assert_eq!(prices.cost(&Op::Add).charge(), Ok(5));
/// assert_eq!(prices.cost(&Op::Hash { words: 2 }).charge(), Ok(42));
/// # Ok::<(), nodeinfo::PricesError>(())
/// ```
#[must_use]
pub struct Prices<N: ?Sized> {
    table: Table,
    node: PhantomData<fn(&N)>,
}

impl<N: NodeType + ?Sized> Prices<N> {
    /// The prices in that dimension under that model.
    ///
    /// # Errors
    ///
    /// If a variant, or a class that a transparent variant holds, has no cost. A declared `UNKNOWN`
    /// is a cost. Also if a transparent variant holds an abstract class, or if the model is closed
    /// and knows nothing of the dimension. Classes behind `dyn` are not
    /// checked.
    pub fn new(dimension: Dimension, model: &CostModel) -> Result<Self, PricesError> {
        Ok(Self { table: Table::new(row::root::<N>(), dimension, model)?, node: PhantomData })
    }

    /// The prices that the attributes declare.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn declared(dimension: Dimension) -> Result<Self, PricesError> {
        Self::new(dimension, &CostModel::new(""))
    }

    /// The node's cost, as the model's [`cost_in`](CostIn::cost_in) gives it.
    #[inline(always)]
    pub fn cost(&self, node: &N) -> Cost {
        self.cost_with(&DefaultNodeCostProvider, node)
    }

    /// The node's cost where quantities need a context, as `model.over(context)` gives it.
    ///
    /// A provider that is written by hand is asked for every cost that the model leaves to it.
    #[inline(always)]
    pub fn cost_with(&self, context: &(impl NodeCostProvider<N> + ?Sized), node: &N) -> Cost {
        self.quick_cost(context, node).unwrap_or_else(|| {
            out_of_line(move || match &self.table.model {
                Some(model) => model.over(context).cost_in(self.dimension(), node),
                None => self.formula(node).cost_over(context, self.dimension(), node),
            })
        })
    }

    /// The cost of `times` such nodes, whose quantity adds up to `amount` over them all.
    ///
    /// That is `times` bases, and the rate on `amount`, which is rounded once. With `times` of 0 it
    /// is the rate alone, for a machine that has charged the base already. The node is not asked for
    /// any quantity, so a formula that charges for several gives
    /// [`MissingQuantity`](ChargeError::MissingQuantity).
    #[inline(always)]
    pub fn total(&self, node: &N, times: u64, amount: u64) -> Cost {
        #[cold]
        #[inline(never)]
        fn exact(formula: &Formula, times: u64, amount: u64) -> Cost {
            let only = formula.charged_terms().next().map(|term| term.quantity);
            formula.total(times, |name| (Some(name) == only).then_some(amount))
        }

        match self.table.fixed_point.get(row::index(node, &self.table.links)) {
            Some(price) if price.is_exact(times, amount) => price.total(times, amount),
            _ => {
                cold_path();
                let formula = self.formula(node);
                formula.narrow_total(times, amount).unwrap_or_else(|| exact(formula, times, amount))
            }
        }
    }

    /// The whole formula that prices the node, to charge for many nodes at once or to emit the
    /// charge as code.
    ///
    /// It never names `declared`, so its [base](Formula::base) is never too low. It is `UNKNOWN`
    /// where no one formula gives the node's cost: for a dynamic cost, for a fraction of a
    /// `declared` that has terms, and for a class behind `dyn` that has no whole entry.
    #[inline(always)]
    pub fn formula(&self, node: &N) -> &Formula {
        let Table { formulas, links, dimension, .. } = &self.table;
        row::get::<N, _>(formulas, row::index(node, links)).unwrap_or_else(|| {
            out_of_line(move || match self.table.entry(*dimension, node.node_class()) {
                Some((_, entry))
                    if !entry.scales_declared() && !node.node_class().is_abstract() =>
                {
                    entry
                }
                _ => &NO_FORMULA,
            })
        })
    }

    /// Whether the node has a price, which it has not if its formula is `UNKNOWN` or scales a
    /// `declared` that is.
    ///
    /// This needs no quantity, so it can validate a program before it runs.
    pub fn has_price(&self, node: &N) -> bool {
        let base = self.formula(node).base();
        let Some(model) = self.table.model.as_ref().filter(|_| base.known().is_none()) else {
            return base.checked() != Err(ChargeError::NoPrice);
        };
        let (dimension, class) = (self.dimension(), node.node_class());
        let in_force = model.formula_in(dimension, class);
        !class.is_abstract()
            && match whole_formula(in_force, dimension, class) {
                Ok(formula) => formula.base().known().is_some(),
                Err(reason) => reason != NoWholeFormula::NoCost,
            }
    }

    /// The node's cost, if an interpreter's loop can work it out in a few instructions.
    ///
    /// Whatever is in doubt, such as an overflow or a missing quantity, is left to the model. So the
    /// loop has one call that it seldom makes, and keeps its registers.
    #[inline(always)]
    fn quick_cost(&self, context: &(impl NodeCostProvider<N> + ?Sized), node: &N) -> Option<Cost> {
        if !context.__follows_attributes() {
            return None;
        }
        let Table { flat, formulas, links, is_all_flat, .. } = &self.table;
        let index = row::index(node, links);
        let cost = *row::get::<N, _>(flat, index)?;
        // The second test lets a sum over flat prices drop the first. The mask changes nothing, but
        // shows the optimizer that `charge` has nothing to test.
        if cost >= 0 || *is_all_flat {
            return Some(Cost::new(cost & i64::MAX));
        }
        let formula = row::at::<N, _>(formulas, index);
        // A held node is asked through `dyn`, and those calls would take the loop's registers.
        if const { N::TYPE.holds_nodes() } {
            return not_inlined(move || narrow_cost(formula, context, node));
        }
        narrow_cost(formula, context, node)
    }
}

#[inline(always)]
fn narrow_cost<N: NodeType + ?Sized>(
    formula: &Formula,
    context: &(impl NodeCostProvider<N> + ?Sized),
    node: &N,
) -> Option<Cost> {
    formula.narrow_cost(
        #[inline(always)]
        |name| context.__count(name, node).known(),
    )
}

/// Marks a branch as the rare one. `core::hint::cold_path` is newer than our oldest Rust.
#[cold]
#[inline]
fn cold_path() {}

#[inline(never)]
fn not_inlined<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl<N: ?Sized> Prices<N> {
    /// The dimension that these prices are in.
    pub const fn dimension(&self) -> Dimension {
        self.table.dimension
    }

    /// A [closed](CostModel::closed) model with the same prices, for `Comparison`, `Usage` and
    /// `CostSheet::freeze`. A class whose [formula](Self::formula) is unknown is so in the model.
    pub fn to_model(&self, name: impl Into<String>) -> CostModel {
        self.table.to_model(name.into())
    }
}

impl<N: ?Sized> Clone for Prices<N> {
    fn clone(&self) -> Self {
        Self { table: self.table.clone(), node: PhantomData }
    }
}

/// Prices are equal if they charge alike in their dimension, whatever their models were called.
impl<N: ?Sized> PartialEq for Prices<N> {
    fn eq(&self, other: &Self) -> bool {
        self.table.meaning() == other.table.meaning()
    }
}

impl<N: ?Sized> Eq for Prices<N> {}

impl<N: ?Sized> Hash for Prices<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.table.meaning().hash(state);
    }
}

impl<N: ?Sized> fmt::Debug for Prices<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Prices");
        fields.field("dimension", &self.dimension());
        match &self.table.model {
            Some(model) => fields.field("model", model).finish(),
            None => fields.field("formulas", &self.table.formulas).finish(),
        }
    }
}
