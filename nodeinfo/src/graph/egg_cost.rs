//! A provider as a cost function for egg's extractor.

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use egg::{CostFunction, Id, Language};

use crate::cost::amount::ChargeError;
use crate::cost::dimension::Dimension;
use crate::cost::total::Total;
use crate::node::NodeInfo;
use crate::pricing::provider::{CostIn, NodeCostProvider};

/// An [`egg::CostFunction`] that sums a provider's costs over an expression tree.
///
/// A subexpression that is used twice counts twice. For the cost of a `RecExpr` in which it counts
/// once, pass `expr.iter()` to [`graph_cost`](crate::graph_cost).
///
/// A context of `EGraph` is right for extraction only. [`CostFunction::cost_rec`] hands over the
/// nodes of a `RecExpr`, whose ids are not e-class ids, so a closure that looks them up in the
/// e-graph gives a wrong number there. Use the cost that `find_best` returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct EggCost<P> {
    provider: P,
    dimension: Dimension,
    is_critical_path: bool,
}

impl<P> EggCost<P> {
    /// Extracts the expression that costs least in that dimension.
    ///
    /// # Panics
    ///
    /// If the dimension is signed: egg needs every node to cost more than its children.
    #[track_caller]
    pub const fn new(dimension: Dimension, provider: P) -> Self {
        assert!(
            !dimension.is_signed(),
            "`EggCost` cannot take a signed dimension: with a negative cost, extraction may never end"
        );
        Self { provider, dimension, is_critical_path: false }
    }

    /// Extracts the fastest expression.
    pub const fn cycles(provider: P) -> Self {
        Self::new(Dimension::CYCLES, provider)
    }

    /// Extracts the smallest expression.
    pub const fn size(provider: P) -> Self {
        Self::new(Dimension::SIZE, provider)
    }

    /// Prices an expression by its critical path: a node's cost plus that of its costliest child.
    /// That is its latency, where independent operations run in parallel.
    ///
    /// The sum breaks ties within one e-class only. egg keeps one winner for each, so another
    /// expression with the same path may have a lower sum, or fewer unknown nodes.
    pub const fn critical_path(mut self) -> Self {
        self.is_critical_path = true;
        self
    }
}

impl<L: Language + NodeInfo, P: NodeCostProvider<L>> CostFunction<L> for EggCost<P> {
    type Cost = EggTotal;

    fn cost<C: FnMut(Id) -> EggTotal>(&mut self, node: &L, mut costs: C) -> EggTotal {
        let own = Total::of(self.provider.cost_in(self.dimension, node).charge());
        let (mut sum, mut path, mut nodes, mut depth) = (own, Path::default(), 1_u64, 0);
        node.for_each(|child| {
            let child = costs(child).sums;
            // An overflow must not count as an unknown node, which would rank it with those.
            let value = sum.known_part().saturating_add(child.sum.known_part());
            sum = Total::new(value, sum.unestimated().saturating_add(child.sum.unestimated()));
            path = path.max(child.path);
            nodes = nodes.saturating_add(child.nodes);
            depth = child.depth.max(depth);
        });
        path.unestimated += own.unestimated();
        path.value += u128::from(own.known_part());
        let sums =
            Sums { sum, path, nodes, depth: depth + 1, is_critical_path: self.is_critical_path };
        EggTotal { sums }
    }
}

/// The costliest path from a node down to a leaf. Sharing does not multiply it, so it never
/// saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Path {
    unestimated: usize,
    value: u128,
}

/// What an expression costs under [`EggCost`].
///
/// It is ordered by unestimated nodes, then the total, then the node count. So unknown is not free,
/// and a node costs more than its children even if its own cost is 0. Under
/// [`critical_path`](EggCost::critical_path), the path comes before all of those.
///
/// Sharing doubles a tree's sum at each level, so deep graphs saturate it. Where two sums have both
/// saturated, their critical paths decide, so that a cheaper node still wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct EggTotal {
    sums: Sums,
}

/// Two are equal if their ranks are.
#[derive(Clone, Copy, Debug)]
struct Sums {
    sum: Total<u64>,
    path: Path,
    nodes: u64,
    depth: u64,
    is_critical_path: bool,
}

impl EggTotal {
    /// The sum of the expression's costs, or of those on its
    /// [critical path](EggCost::critical_path). One that has saturated is not known.
    pub const fn total(&self) -> Total<u64> {
        let Sums { sum, path, is_critical_path, .. } = self.sums;
        let (value, unestimated) = if is_critical_path {
            (path.value, path.unestimated)
        } else {
            (sum.known_part() as u128, sum.unestimated())
        };
        if value >= u64::MAX as u128 {
            return Total::new(u64::MAX, unestimated).and_unestimated(1, ChargeError::Overflow);
        }
        #[expect(clippy::cast_possible_truncation, reason = "it is checked")]
        Total::new(value as u64, unestimated)
    }
}

impl Sums {
    /// Each count that can saturate is followed by what decides once it has.
    fn rank(&self) -> impl Ord + Hash + use<> {
        let (unestimated, value) = (self.sum.unestimated(), self.sum.known_part());
        (
            self.is_critical_path.then_some(self.path),
            (unestimated, (unestimated == usize::MAX).then_some(self.path.unestimated)),
            (value, (value == u64::MAX).then_some(self.path)),
            (self.nodes, (self.nodes == u64::MAX).then_some(self.depth)),
        )
    }
}

impl Ord for EggTotal {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sums.rank().cmp(&other.sums.rank())
    }
}

impl PartialOrd for EggTotal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Sums {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl Eq for Sums {}

impl Hash for Sums {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rank().hash(state);
    }
}
