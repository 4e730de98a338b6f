//! All of `Prices` that does not depend on its type, and so is compiled once.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::ptr;

use super::error::PricesError;
use super::quick::QuickFormula;
use crate::class::NodeClass;
use crate::class::hierarchy::Hierarchy;
use crate::class::layout::{Layout, Place};
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::cost::estimate::Estimate;
use crate::cost::formula::Formula;
use crate::node::summary::out_of_line;
use crate::node::{NodeType, row};
use crate::pricing::in_force::InForce;
use crate::pricing::model::CostModel;
use crate::pricing::provider::{NodeCostProvider, cost_from};

#[derive(Clone)]
pub(super) struct Table {
    pub(super) dimension: Dimension,
    pub(super) model: CostModel,
    links: Vec<usize>,
    /// By row: the cost where it is flat and 0 or more, and otherwise a negative number.
    flat: Vec<i64>,
    /// Every node has a row, and a cost in `flat`. A loop tests this once.
    is_all_flat: bool,
    /// By row, for the costs that are not in `flat`.
    quick: Vec<QuickFormula>,
    rows: Vec<Row>,
    /// What each class of the hierarchy declares, by its address, if some nodes have no row.
    declared: BTreeMap<usize, Formula>,
    /// The formula `declared`.
    left_to_node: Formula,
}

#[derive(Clone)]
struct Row {
    /// The formula in force.
    formula: Formula,
    is_entry: bool,
}

impl Row {
    fn of(place: Place, dimension: Dimension, model: &CostModel) -> Self {
        let in_force =
            model.__in_force(dimension, place.class, place.has_dynamic_wrapper(dimension));
        Self { formula: in_force.to_formula(), is_entry: matches!(in_force, InForce::Entry(_)) }
    }

    /// The formula with `declared` worked out, if that gives the same costs.
    fn whole_formula(&self, place: Place, dimension: Dimension) -> Option<Cow<'_, Formula>> {
        if !self.formula.scales_declared() {
            return Some(Cow::Borrowed(&self.formula));
        }
        let own = InForce::of(None, dimension, place.class, place.has_dynamic_wrapper(dimension));
        // With a sign, a sum may fit where `declared` itself does not.
        let is_exact = !dimension.is_signed() || own.to_formula().flat().is_some();
        let whole = InForce::Entry((place.class, &self.formula)).to_whole_formula(own);
        whole.ok().filter(|_| is_exact).map(Cow::Owned)
    }
}

impl Table {
    pub(super) fn new(
        root: &'static NodeClass,
        dimension: Dimension,
        model: &CostModel,
    ) -> Result<Self, PricesError> {
        let layout = Layout::of(root);
        let (mut classes, mut declared) = (Vec::new(), BTreeMap::new());
        if layout.is_whole() {
            classes.extend(layout.places.iter().flatten().map(|place| place.class));
        } else {
            classes.extend(Hierarchy::of([root]).classes());
            declared.extend(classes.iter().map(|it| (address(it), it.formula_in(dimension))));
        }
        classes.retain(|class| {
            !class.is_abstract() && model.__in_force(dimension, class, false).base() == Cost::UNSET
        });
        if !classes.is_empty() {
            classes.sort_unstable();
            classes.dedup();
            return Err(PricesError { dimension, classes });
        }

        let count = layout.places.len();
        // No node ends in the row of a transparent variant, which stays like this.
        let mut rows = vec![Row { formula: Cost::UNKNOWN.into(), is_entry: false }; count];
        let (mut flat, mut quick) = (vec![-1; count], vec![QuickFormula::NONE; count]);
        let most = if dimension.built_in().is_some() { Estimate::MAX.into() } else { i64::MAX };
        let mut is_all_flat = layout.is_whole();
        for (index, place) in layout.places.into_iter().enumerate() {
            let Some(place) = place else { continue };
            rows[index] = Row::of(place, dimension, model);
            if let Some(whole) = rows[index].whole_formula(place, dimension) {
                flat[index] = whole.flat().and_then(Cost::number).map_or(-1, |cost| cost.min(most));
                quick[index] = QuickFormula::of(&whole, most).unwrap_or(QuickFormula::NONE);
            }
            is_all_flat &= flat[index] >= 0;
        }
        Ok(Self {
            dimension,
            model: model.clone(),
            links: layout.links,
            flat,
            is_all_flat,
            quick,
            rows,
            declared,
            left_to_node: Formula::declared(),
        })
    }

    /// The node's cost, if it has a quick way and is 0 or more.
    #[inline(always)]
    pub(super) fn quick_cost<N: NodeType + ?Sized>(
        &self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        node: &N,
    ) -> Option<i64> {
        if !provider.__follows_attributes() {
            return None;
        }
        let index = row::index(node, &self.links);
        if self.is_all_flat {
            // The mask changes nothing, but shows the optimizer that `charge` has nothing to test.
            return Some(row::at::<N, _>(&self.flat, index) & i64::MAX);
        }
        match *row::get::<N, _>(&self.flat, index)? {
            flat @ 0.. => Some(flat),
            _ => row::at::<N, _>(&self.quick, index).cost(provider, node),
        }
    }

    /// The links and the cost of each row, if all are flat and in that dimension.
    #[inline(always)]
    pub(super) fn flat_in(&self, which: BuiltIn) -> Option<(&[usize], &[i64])> {
        let is_flat = self.is_all_flat && self.dimension.built_in() == Some(which);
        is_flat.then_some((&self.links, &self.flat))
    }

    /// The cost of any node under any provider.
    #[cold]
    #[inline(never)]
    pub(super) fn general_cost<N: NodeType + ?Sized>(
        &self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        node: &N,
    ) -> Cost {
        match self.rows.get(row::index(node, &self.links)) {
            Some(row) if row.is_entry || provider.__follows_attributes() => {
                row.formula.cost_over(provider, self.dimension, node)
            }
            Some(_) => cost_from(provider, self.dimension, node),
            None => self.model.cost_over(provider, self.dimension, node),
        }
    }

    #[inline(always)]
    pub(super) fn formula<N: NodeType + ?Sized>(&self, node: &N) -> &Formula {
        match row::get::<N, _>(&self.rows, row::index(node, &self.links)) {
            Some(row) => &row.formula,
            None => out_of_line(move || match self.in_force(node) {
                InForce::Entry((_, formula)) => formula,
                InForce::Dynamic => &self.left_to_node,
                InForce::Attribute(class, _) => {
                    self.declared.get(&address(class)).unwrap_or(&self.left_to_node)
                }
            }),
        }
    }

    pub(super) fn has_price<N: NodeType + ?Sized>(&self, node: &N) -> bool {
        let is_known = |in_force: InForce<'_>| in_force.base().known().is_some();
        let formula = self.formula(node);
        formula.base().known().is_some()
            && (!formula.scales_declared()
                || is_known(InForce::for_node(|_| None, self.dimension, node)))
    }

    fn in_force<N: NodeType + ?Sized>(&self, node: &N) -> InForce<'_> {
        InForce::for_node(|class| self.model.ruling(self.dimension, class), self.dimension, node)
    }
}

fn address(class: &NodeClass) -> usize {
    ptr::from_ref(class).addr()
}
