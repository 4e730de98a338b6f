//! A model as a provider: alone, and over another.

use super::CostModel;
use crate::class::NodeClass;
use crate::cost::amount::{ChargeError, Cost};
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::cost::estimate::Estimate;
use crate::cost::formula::Formula;
use crate::cost::quantity::QuantityName;
use crate::cost::sum::{Sum, required};
use crate::cost::units::{NodeCycles, NodeSize};
use crate::node::NodeInfo;
use crate::node::summary::out_of_line;
use crate::pricing::in_force::Entry;
use crate::pricing::provider::{DefaultNodeCostProvider, NodeCostProvider, cost_from};

/// A [`CostModel`] over another provider; see [`CostModel::over`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct ModelOver<'a, P> {
    pub(super) model: &'a CostModel,
    pub(super) provider: P,
}

impl CostModel {
    /// The node's cost under this model, over that provider.
    #[inline]
    pub(crate) fn cost_over<N: NodeInfo + ?Sized>(
        &self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        dimension: Dimension,
        node: &N,
    ) -> Cost {
        match self.ruling(dimension, node.node_class()) {
            Some((_, formula)) => formula.cost_over(provider, dimension, node),
            None => cost_from(provider, dimension, node),
        }
    }

    /// `is_alone` says that `provider` gives what the nodes say, so that it need not be asked for a
    /// flat cost.
    #[inline(always)]
    fn estimate<N: NodeInfo + ?Sized>(
        &self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        is_alone: bool,
        which: BuiltIn,
        node: &N,
    ) -> Estimate {
        let summary = node.__summary();
        let entries = &self.built_in[which as usize];
        let (class, declared) = (summary.class, summary.costs[which as usize]);
        let ask = move || match which {
            BuiltIn::Cycles => provider.cycles(node).0,
            BuiltIn::Size => provider.size(node).0,
        };
        match entries.in_home_slot(class, declared) {
            Some(found) if is_alone || found.is_entry => found.cost,
            Some(_) => ask(),
            None => out_of_line(move || {
                if entries.surely_lacks(class, declared) {
                    ask()
                } else {
                    Estimate::from_cost(self.cost_over(provider, which.dimension(), node))
                }
            }),
        }
    }
}

impl Formula {
    /// The node's cost by this formula, where the provider gives `declared` and the quantities.
    #[inline]
    pub(crate) fn cost_over<N: NodeInfo + ?Sized>(
        &self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        dimension: Dimension,
        node: &N,
    ) -> Cost {
        let declared = || cost_from(provider, dimension, node);
        self.flat().unwrap_or_else(|| {
            evaluate(self, dimension, &declared, &|name| provider.__quantity(name, node))
        })
    }
}

fn evaluate(
    formula: &Formula,
    dimension: Dimension,
    declared: &dyn Fn() -> Cost,
    count: &dyn Fn(QuantityName<'_>) -> Option<u64>,
) -> Cost {
    if formula.is_just_declared() {
        return declared();
    }
    let sum = Sum::of(1, formula.base(), formula.terms(), |name| {
        if name.key == QuantityName::DECLARED.key {
            declared().checked().map(i128::from)
        } else {
            required(count(name))
        }
    });
    match sum.to_cost_in(dimension) {
        // Only a provider written by hand can give a negative `declared` here.
        cost if cost < Cost::IGNORED && !dimension.is_signed() => {
            Cost::failed(ChargeError::Negative)
        }
        cost => cost,
    }
}

macro_rules! provider {
    ($this:ident => $model:expr, $inner:expr, $is_alone:literal) => {
        #[inline(always)]
        fn cycles(&$this, node: &N) -> NodeCycles {
            NodeCycles($model.estimate($inner, $is_alone, BuiltIn::Cycles, node))
        }

        #[inline(always)]
        fn size(&$this, node: &N) -> NodeSize {
            NodeSize($model.estimate($inner, $is_alone, BuiltIn::Size, node))
        }

        #[inline]
        fn cost_in(&$this, dimension: Dimension, node: &N) -> Cost {
            match dimension.built_in() {
                Some(BuiltIn::Cycles) => $this.cycles(node).into(),
                Some(BuiltIn::Size) => $this.size(node).into(),
                None => $model.cost_over($inner, dimension, node),
            }
        }

        #[inline]
        fn node_quantity(&$this, name: &str, node: &N) -> Option<u64> {
            NodeCostProvider::<N>::node_quantity($inner, name, node)
        }

        #[inline]
        fn __quantity(&$this, name: QuantityName<'_>, node: &N) -> Option<u64> {
            NodeCostProvider::<N>::__quantity($inner, name, node)
        }

        fn __entry(&$this, dimension: Dimension, class: &'static NodeClass) -> Option<Entry<'_>> {
            let own = $model.ruling(dimension, class);
            own.or_else(|| NodeCostProvider::<N>::__entry($inner, dimension, class))
        }
    };
}

impl<N: NodeInfo + ?Sized> NodeCostProvider<N> for CostModel {
    provider!(self => self, &DefaultNodeCostProvider, true);
}

impl<N: NodeInfo + ?Sized, P: NodeCostProvider<N>> NodeCostProvider<N> for ModelOver<'_, P> {
    provider!(self => self.model, &self.provider, false);
}
