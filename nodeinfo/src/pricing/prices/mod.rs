//! `Prices`: one dimension of one enum, resolved once into a table for an interpreter's loop.

pub(crate) mod error;
pub(crate) mod over;
mod quick;
mod table;
#[cfg(test)]
mod tests;

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use self::error::PricesError;
use self::table::Table;
use super::model::CostModel;
use super::provider::{DefaultNodeCostProvider, NodeCostProvider};
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::node::NodeType;

/// The costs of every variant of `N` in one dimension, as a table.
///
/// Build it once, when the machine starts. That fails if any class has no cost, so a forgotten
/// opcode cannot first show in a running program. A query allocates nothing, and for a flat cost is
/// one table lookup. The table also covers the classes that transparent variants hold, but for those
/// behind `dyn` or a type parameter, which are looked up in the model. It owns its data, and is
/// `Send` and `Sync`.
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
    /// is a cost. Classes behind `dyn` or a type parameter are not checked.
    pub fn new(dimension: Dimension, model: &CostModel) -> Result<Self, PricesError> {
        Ok(Self { table: Table::new(N::TYPE, dimension, model)?, node: PhantomData })
    }

    /// The prices that the attributes declare.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn declared(dimension: Dimension) -> Result<Self, PricesError> {
        Self::new(dimension, &CostModel::new(""))
    }

    /// The node's cost, as the model's [`cost_in`](NodeCostProvider::cost_in) gives it.
    #[inline(always)]
    pub fn cost(&self, node: &N) -> Cost {
        self.cost_with(&DefaultNodeCostProvider, node)
    }

    /// The node's cost where quantities need a context, as `model.over(context)` gives it.
    ///
    /// A provider that is written by hand is asked for every cost that the model leaves to it.
    #[inline(always)]
    pub fn cost_with(&self, context: &(impl NodeCostProvider<N> + ?Sized), node: &N) -> Cost {
        match self.table.quick_cost(context, node) {
            Some(cost) => Cost::new(cost),
            None => self.table.general_cost(context, node),
        }
    }

    /// The formula that prices the node, to charge for many nodes at once or to emit the charge as
    /// code.
    ///
    /// Where there is none to give, it is the formula `declared`: for a dynamic cost, and for a
    /// class behind `dyn` or a type parameter that no entry reaches. An entry may name `declared`
    /// too. That term is no part of the [base](Formula::base), so do not charge the base alone.
    #[inline(always)]
    pub fn formula(&self, node: &N) -> &Formula {
        self.table.formula(node)
    }

    /// Whether the node has a price, which it has not if its formula is `UNKNOWN` or scales a
    /// `declared` that is.
    ///
    /// This needs no quantity, so it can validate a program before it runs.
    pub fn has_price(&self, node: &N) -> bool {
        self.table.has_price(node)
    }
}

impl<N: ?Sized> Prices<N> {
    /// The dimension that these prices are in.
    pub const fn dimension(&self) -> Dimension {
        self.table.dimension
    }
}

impl<N: ?Sized> Clone for Prices<N> {
    fn clone(&self) -> Self {
        Self { table: self.table.clone(), node: PhantomData }
    }
}

/// Prices are equal if they come from equal dimensions and models.
impl<N: ?Sized> PartialEq for Prices<N> {
    fn eq(&self, other: &Self) -> bool {
        self.dimension() == other.dimension() && self.table.model == other.table.model
    }
}

impl<N: ?Sized> Eq for Prices<N> {}

impl<N: ?Sized> Hash for Prices<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.dimension(), &self.table.model).hash(state);
    }
}

impl<N: ?Sized> fmt::Debug for Prices<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Table { dimension, model, .. } = &self.table;
        f.debug_struct("Prices").field("dimension", dimension).field("model", model).finish()
    }
}
