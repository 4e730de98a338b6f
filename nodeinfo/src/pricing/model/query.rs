//! A model as a provider: alone, and over another.

use super::entries::QuickLookup;
use super::{CostModel, Entry};
use crate::class::NodeClass;
use crate::cost::amount::{ChargeError, Cost};
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::cost::formula::Formula;
use crate::cost::term;
use crate::cost::term::{Count, DECLARED};
use crate::cost::units::{Clamped, NodeCycles, NodeSize};
use crate::node::NodeInfo;
use crate::node::declared::out_of_line;
use crate::pricing::provider;
use crate::pricing::provider::{CostIn, DefaultNodeCostProvider, NodeCostProvider};
use crate::pricing::sums::AnyProvider;

/// A [`CostModel`] over another provider; see [`CostModel::over`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct ModelOver<'a, P> {
    pub(super) model: &'a CostModel,
    pub(super) provider: P,
}

impl CostModel {
    /// The node's cycles or size under this model, or `None` if it leaves them to the provider.
    #[inline(always)]
    fn clamped_over<N: NodeInfo + ?Sized>(
        &self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        which: BuiltIn,
        node: &N,
    ) -> Option<Clamped> {
        match self.built_in[which as usize].quick_lookup(which.dimension(), node.node_class()) {
            QuickLookup::Flat(flat_cost) => Some(Clamped::within_max(flat_cost)),
            QuickLookup::NoEntry => None,
            QuickLookup::Unsure => out_of_line(move || {
                self.cost_over(provider, which.dimension(), node).map(Clamped::of)
            }),
        }
    }

    /// The same in any dimension, and exact.
    fn cost_over<N: NodeInfo + ?Sized>(
        &self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        dimension: Dimension,
        node: &N,
    ) -> Option<Cost> {
        let class = node.node_class();
        let (_, formula) = self.effective_entry(dimension, class)?;
        let flat = if class.is_abstract() { Some(Cost::UNKNOWN) } else { formula.flat() };
        Some(flat.unwrap_or_else(|| formula.cost_over(provider, dimension, node)))
    }
}

impl Formula {
    /// The node's cost by this formula, where the provider gives `declared` and the quantities.
    pub(crate) fn cost_over<N: NodeInfo + ?Sized>(
        &self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        dimension: Dimension,
        node: &N,
    ) -> Cost {
        if self.is_just_declared() {
            return provider.cost_in(dimension, node);
        }
        let cost = term::evaluate(1, self.base(), self.terms(), |name| match name {
            DECLARED => provider.cost_in(dimension, node).checked().map(i128::from),
            _ => provider::count(provider, name, node).required(),
        });
        // Only a provider written by hand can give a negative `declared` here.
        if cost < Cost::IGNORED && !dimension.is_signed() {
            return Cost::failed(ChargeError::Negative);
        }
        cost
    }
}

macro_rules! provider {
    ($this:ident => $model:expr, $inner:expr) => {
        #[inline(always)]
        fn cycles(&$this, node: &N) -> NodeCycles {
            match $model.clamped_over($inner, BuiltIn::Cycles, node) {
                Some(cost) => NodeCycles(cost),
                None => $inner.cycles(node),
            }
        }

        #[inline(always)]
        fn size(&$this, node: &N) -> NodeSize {
            match $model.clamped_over($inner, BuiltIn::Size, node) {
                Some(cost) => NodeSize(cost),
                None => $inner.size(node),
            }
        }

        #[inline]
        fn custom_cost(&$this, dimension: Dimension, node: &N) -> Cost {
            let cost = $model.cost_over($inner, dimension, node);
            cost.unwrap_or_else(|| $inner.cost_in(dimension, node))
        }

        #[inline]
        fn node_quantity(&$this, name: &str, node: &N) -> Option<u64> {
            $inner.node_quantity(name, node)
        }

        #[inline]
        fn __count(&$this, name: &str, node: &N) -> Count {
            $inner.__count(name, node)
        }

        #[inline]
        fn __cost(&$this, dimension: Dimension, node: &N) -> Cost {
            $this.custom_cost(dimension, node)
        }

        fn __for_nested(&$this, ask: &mut dyn FnMut(&dyn AnyProvider)) {
            NodeCostProvider::<N>::__for_nested($inner, &mut |inner| ask(&$model.over(inner)));
        }

        fn __model(&$this) -> Option<&CostModel> {
            Some($model)
        }

        fn __entry(&$this, dimension: Dimension, class: &'static NodeClass) -> Option<Entry<'_>> {
            let own = $model.effective_entry(dimension, class);
            own.or_else(|| NodeCostProvider::<N>::__entry($inner, dimension, class))
        }
    };
}

impl<N: NodeInfo + ?Sized> NodeCostProvider<N> for CostModel {
    provider!(self => self, &DefaultNodeCostProvider);
}

impl<N: NodeInfo + ?Sized, P: NodeCostProvider<N>> NodeCostProvider<N> for ModelOver<'_, P> {
    provider!(self => self.model, &self.provider);
}
