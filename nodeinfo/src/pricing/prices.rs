//! `Prices`: one dimension of one enum, resolved once into a table for an interpreter's loop.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::{fmt, ptr};

use super::in_force::InForce;
use super::model::CostModel;
use super::provider::{DefaultNodeCostProvider, NodeCostProvider};
use crate::class::NodeClass;
use crate::class::declaration::flag;
use crate::class::held::{Held, Holding};
use crate::class::hierarchy::Hierarchy;
use crate::class::names::DistinctNames;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::quantity::QuantityName;
use crate::node::summary::out_of_line;
use crate::node::{NodeType, layer};

/// The costs of every variant of `N` in one dimension, as a table.
///
/// Build it once, when the machine starts. That fails if any class has no cost, so a forgotten
/// opcode cannot first show in a running program. A query allocates nothing, and for a flat cost is
/// one table lookup. The table owns its data, and is `Send` and `Sync`.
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
/// assert_eq!(prices.cost(&Op::Add).charge(), 5);
/// assert_eq!(prices.cost(&Op::Hash { words: 2 }).charge(), 42);
/// # Ok::<(), nodeinfo::PricesError>(())
/// ```
#[must_use]
pub struct Prices<N: ?Sized> {
    table: Table,
    node: PhantomData<fn(&N)>,
}

/// All of `Prices` that does not depend on its type, and so is compiled once.
#[derive(Clone)]
struct Table {
    dimension: Dimension,
    /// By position: the cost where it is flat and 0 or more, and otherwise a negative number.
    flat: Box<[i64]>,
    /// No position has a negative number. A loop tests this once, and then only reads `flat`.
    is_all_flat: bool,
    /// By position: the formula, if it needs nothing but the node's quantities.
    rows: Box<[Option<Formula>]>,
    /// What each class of the hierarchy declares, by its address.
    declared: BTreeMap<usize, Formula>,
    /// The formula `declared`.
    left_to_node: Formula,
    model: CostModel,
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
        let (table, position) = (&self.table, node.__position());
        let flat = table.flat[..N::__POSITIONS][position];
        if table.is_all_flat {
            // The mask changes nothing, but shows the optimizer that `charge` has nothing to test.
            return Cost::new(flat & i64::MAX);
        }
        if flat >= 0 {
            return Cost::new(flat);
        }
        match &table.rows[position] {
            Some(formula) => {
                formula.evaluate(|name| layer::quantity(node, QuantityName::new(name).key))
            }
            None => out_of_line(|| self.cost_with(&DefaultNodeCostProvider, node)),
        }
    }

    /// The node's cost where quantities need a context, as `model.over(context)` gives it.
    #[inline]
    pub fn cost_with(&self, context: &(impl NodeCostProvider<N> + ?Sized), node: &N) -> Cost {
        self.table.model.cost_over(context, self.table.dimension, node)
    }

    /// The formula that prices the node, for a compiler that emits the charge as code.
    ///
    /// Where there is none to give, it is the formula `declared`: for a dynamic cost, and for a
    /// class behind `dyn` or a type parameter that no entry reaches.
    pub fn formula(&self, node: &N) -> &Formula {
        let Table { dimension, model, declared, left_to_node, .. } = &self.table;
        match InForce::for_node(|class| model.entry_for(*dimension, class), *dimension, node) {
            InForce::Entry((_, formula)) => formula,
            InForce::Dynamic => left_to_node,
            InForce::Attribute(class, _) => declared.get(&address(class)).unwrap_or(left_to_node),
        }
    }
}

impl Table {
    fn new(
        root: &'static NodeClass,
        dimension: Dimension,
        model: &CostModel,
    ) -> Result<Self, PricesError> {
        let hierarchy = Hierarchy::of([root]);
        let is_missing = |class: &&'static NodeClass| {
            !class.is_abstract() && model.formula_in(dimension, class).base() == Cost::UNSET
        };
        let classes: Vec<_> = hierarchy.classes().filter(is_missing).collect();
        if !classes.is_empty() {
            return Err(PricesError { dimension, classes });
        }
        let plain_formula = |class: Option<&'static NodeClass>| {
            let formula = model.formula_in(dimension, class?);
            // Cycles and size saturate, which is left to the model.
            let is_plain = formula.live_terms().all(|term| !term.is_declared())
                && (dimension.built_in().is_none() || formula.flat().is_some());
            is_plain.then_some(formula)
        };
        let formulas: Vec<_> = classes_by_position(root).into_iter().map(plain_formula).collect();
        let figure = |formula: &Option<Formula>| formula.as_ref()?.flat()?.number();
        let flat: Box<[i64]> = formulas.iter().map(|it| figure(it).unwrap_or(-1)).collect();
        let declared =
            hierarchy.classes().map(|class| (address(class), class.formula_in(dimension)));
        Ok(Self {
            dimension,
            is_all_flat: flat.iter().all(|cost| *cost >= 0),
            flat,
            rows: formulas.into(),
            declared: declared.collect(),
            left_to_node: Formula::declared(),
            model: model.clone(),
        })
    }
}

/// The class of every node at each position, where there is just one and no wrapper has a say.
fn classes_by_position(root: &'static NodeClass) -> Vec<Option<&'static NodeClass>> {
    let is_dynamic = |class: &NodeClass| class.has(flag::DYNAMIC_CYCLES | flag::DYNAMIC_SIZE);
    let held = |holding: &Holding| match holding.held {
        Held::Type { class, .. } if !holding.wrapper.is_some_and(is_dynamic) => {
            (holding.position, class.filter(|class| !class.is_wrapper()))
        }
        _ => (holding.position, None),
    };
    let held: Vec<_> = root.holdings().iter().map(held).collect();
    let own = if root.has(flag::ENUM) { root.variants().len() } else { 1 };
    let mut classes = alloc::vec![None; own + held.len()];
    root.fill_positions(&mut classes, &held);
    classes
}

fn address(class: &NodeClass) -> usize {
    ptr::from_ref(class).addr()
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

/// Some classes have no cost in the dimension of a [`Prices`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PricesError {
    dimension: Dimension,
    classes: Vec<&'static NodeClass>,
}

impl PricesError {
    /// Every class that has none, sorted by path.
    pub fn classes(&self) -> &[&'static NodeClass] {
        &self.classes
    }
}

impl fmt::Display for PricesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "these classes have no {}; declare it, or give them entries:", self.dimension)?;
        let names = DistinctNames::among(self.classes.iter().copied());
        let mut line =
            |class: &&NodeClass| write!(f, "\n  {} at {}", names.of(class), class.location());
        self.classes.iter().try_for_each(&mut line)
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for PricesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for PricesError {}
