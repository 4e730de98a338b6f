//! A provider as a cost function for egg's extractor.

use core::cmp::Ordering;

use egg::{CostFunction, Id, Language};

use crate::cost::estimate::Metric;
use crate::node::NodeInfo;
use crate::pricing::provider::{NodeCostProvider, cost_from};
use crate::pricing::total::Total;

/// An [`egg::CostFunction`] that sums a provider's cycles or sizes over an expression tree.
///
/// A context of `EGraph` is right for extraction only. [`CostFunction::cost_rec`] hands over the
/// nodes of a `RecExpr`, whose ids are not e-class ids, so a closure that looks them up in the
/// e-graph gives a wrong figure there. Use the cost that `find_best` returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct EggCost<P> {
    provider: P,
    metric: Metric,
}

impl<P> EggCost<P> {
    /// Extracts the fastest expression.
    pub const fn cycles(provider: P) -> Self {
        Self { provider, metric: Metric::Cycles }
    }

    /// Extracts the smallest expression.
    pub const fn size(provider: P) -> Self {
        Self { provider, metric: Metric::Size }
    }
}

impl<L: Language + NodeInfo, P: NodeCostProvider<L>> CostFunction<L> for EggCost<P> {
    type Cost = EggTotal;

    fn cost<C: FnMut(Id) -> EggTotal>(&mut self, node: &L, mut costs: C) -> EggTotal {
        let own = cost_from(&self.provider, node, self.metric);
        node.fold(EggTotal { total: Total::of(own), nodes: 1 }, |sum, child| {
            let child = costs(child);
            EggTotal {
                total: sum.total + child.total,
                nodes: sum.nodes.saturating_add(child.nodes),
            }
        })
    }
}

/// What an expression costs under [`EggCost`].
///
/// It saturates, and is ordered by unestimated nodes, then the sum, then the node count. So unknown
/// is not free, and a node costs more than its children even if its own cost is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct EggTotal {
    total: Total<u64>,
    nodes: u64,
}

impl EggTotal {
    /// The sum of the expression's costs.
    pub const fn total(&self) -> Total<u64> {
        self.total
    }
}

impl Ord for EggTotal {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |cost: &Self| (cost.total.unestimated(), cost.total.value(), cost.nodes);
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for EggTotal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
