//! `Prices`: one dimension of one enum, resolved once into a table for an interpreter's loop.

pub(crate) mod error;
pub(crate) mod over;
#[cfg(test)]
mod tests;

#[cfg(not(target_has_atomic = "ptr"))]
use alloc::boxed::Box as Shared;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc as Shared;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use self::error::{Fault, PricesError};
use super::model::{CostModel, whole_formula};
use super::provider::{CostIn, DefaultNodeCostProvider, NodeCostProvider};
use crate::class::NodeClass;
use crate::class::held::HeldType;
use crate::class::hierarchy::Hierarchy;
use crate::class::layout::Layout;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::meaning::Meaning;
use crate::cost::substitution::NoWholeFormula;
use crate::cost::units::Clamped;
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

/// All of `Prices` that does not depend on its type. It has the rows of a [`Layout`].
#[derive(Clone)]
struct Table {
    dimension: Dimension,
    root: HeldType,
    links: Vec<usize>,
    /// The cost where it is flat and 0 or more, and otherwise a negative number.
    flat: Shared<[i64]>,
    /// Every node has a row, and a cost in `flat` that the dimension's unit can hold. A loop tests
    /// this once.
    is_all_flat: bool,
    /// The whole formula, or `UNKNOWN`.
    formulas: Shared<[Formula]>,
    /// It answers whatever the rows leave in doubt.
    model: Shared<CostModel>,
}

static NO_FORMULA: Formula = Formula::simple(Cost::UNKNOWN, None);

impl Table {
    fn new(root: HeldType, dimension: Dimension, model: &CostModel) -> Result<Self, PricesError> {
        let (layout, mut faults) = (Layout::of(root), Vec::new());
        if root.class.holds_nodes() {
            let hierarchy = Hierarchy::of_types([root]);
            faults.extend(hierarchy.__held_abstract_classes().map(|it| (it, Fault::HeldAbstract)));
        }
        let formula = |class: Option<&'static NodeClass>| {
            let Some(class) = class.filter(|class| !class.is_abstract()) else {
                return NO_FORMULA.clone();
            };
            let in_force = model.formula_in(dimension, class);
            faults.extend(in_force.base().is_unset().then_some((class, Fault::NoCost)));
            whole_formula(in_force, dimension, class).unwrap_or_else(|_| NO_FORMULA.clone())
        };
        let formulas: Shared<[Formula]> = layout.classes.iter().copied().map(formula).collect();
        PricesError::check(dimension, faults)?;
        let flat: Shared<[i64]> = formulas.iter().map(flat_cost).collect();
        let most = if dimension.built_in().is_some() { Clamped::MAX.into() } else { i64::MAX };
        let is_flat = |(class, flat): (&Option<_>, _)| class.is_none() || (0..=most).contains(flat);
        let is_all_flat = layout.is_whole() && layout.classes.iter().zip(&*flat).all(is_flat);
        let model = Shared::new(model.clone());
        Ok(Self { dimension, root, links: layout.links, flat, is_all_flat, formulas, model })
    }

    /// What each row charges, and each entry that may reach a node which has no row.
    fn meaning(&self) -> impl Eq + Hash + use<> {
        let (layout, dimension) = (Layout::of(self.root), self.dimension);
        let of_class = |class: &'static NodeClass| {
            let in_force = self.model.formula_in(dimension, class);
            let whole = whole_formula(in_force.clone(), dimension, class);
            (class, Meaning::of(&whole.unwrap_or(in_force)))
        };
        let rows: Vec<_> = layout.classes.iter().flatten().copied().map(of_class).collect();
        let others = (!layout.is_whole()).then(|| {
            let entries = self.model.entries().filter(|(it, ..)| *it == dimension);
            let entries: Vec<_> = entries.map(|(_, class, _)| of_class(class)).collect();
            (self.model.__is_closed(dimension), entries)
        });
        (dimension, rows, others)
    }
}

#[inline]
fn flat_cost(formula: &Formula) -> i64 {
    formula.flat().and_then(Cost::number).unwrap_or(-1)
}

impl<N: NodeType + ?Sized> Prices<N> {
    /// The prices in that dimension under that model.
    ///
    /// # Errors
    ///
    /// If a variant, or a class that a transparent variant holds, has no cost. A declared `UNKNOWN`
    /// is a cost. Also if a transparent variant holds an abstract class. Classes behind `dyn` are not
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
            out_of_line(move || self.table.model.over(context).cost_in(self.table.dimension, node))
        })
    }

    /// The whole formula that prices the node, to charge for many nodes at once or to emit the
    /// charge as code.
    ///
    /// It never names `declared`, so its [base](Formula::base) is never too low. It is `UNKNOWN`
    /// where no one formula gives the node's cost: for a dynamic cost, for a fraction of a
    /// `declared` that has terms, and for a class behind `dyn` that has no whole entry.
    #[inline(always)]
    pub fn formula(&self, node: &N) -> &Formula {
        let Table { formulas, links, model, dimension, .. } = &self.table;
        row::get::<N, _>(formulas, row::index(node, links)).unwrap_or_else(|| {
            out_of_line(move || match model.entry_for(*dimension, node.node_class()) {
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
        if self.formula(node).base().known().is_some() {
            return true;
        }
        let (dimension, class) = (self.table.dimension, node.node_class());
        let in_force = self.table.model.formula_in(dimension, class);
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

#[inline(never)]
fn not_inlined<T>(work: impl FnOnce() -> T) -> T {
    work()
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
        let Table { dimension, model, .. } = &self.table;
        f.debug_struct("Prices").field("dimension", dimension).field("model", model).finish()
    }
}
