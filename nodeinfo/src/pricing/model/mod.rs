//! A target's costs, laid over those that the classes declare.

mod entries;

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt;
use core::hash::{Hash, Hasher};

use self::entries::Entries;
use crate::class::NodeClass;
use crate::cost::estimate::{Cost, Metric};
use crate::cost::units::{InUnit, NodeCycles, NodeSize};
use crate::node::{NodeInfo, dynamic_cost};
use crate::pricing::provider::NodeCostProvider;

/// A target's costs: a provider, for every node type, that replaces some classes' figures.
///
/// An entry acts as if its class had declared it. It replaces the class's own cost, dynamic or
/// not, and reaches the subclasses that declare none. It also replaces a context's closure, and the
/// dynamic cost of a transparent wrapper around the class.
///
/// ```
/// use nodeinfo::CostModel;
/// use nodeinfo::prelude::*;
///
/// #[node_info(cycles = CYCLES_8, size = SIZE_1)]
/// struct DivNode;
///
/// let aarch64 = CostModel::new("aarch64").with_cycles(DivNode::TYPE, CYCLES_16);
/// assert_eq!(aarch64.cycles(&DivNode), CYCLES_16);
/// assert_eq!(aarch64.size(&DivNode), SIZE_1);
/// ```
#[derive(Clone)]
#[must_use]
pub struct CostModel {
    name: String,
    entries: [Entries; 2],
}

impl CostModel {
    /// A model with no entries. Reports and tables call it by that name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), entries: Default::default() }
    }

    /// The name given to [`new`](Self::new).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets the class's cycles, replacing any earlier entry. `CYCLES_UNSET` removes the entry.
    pub fn with_cycles(self, class: &'static NodeClass, cycles: NodeCycles) -> Self {
        self.__with(class, Metric::Cycles, cycles.0)
    }

    /// Sets the class's size, replacing any earlier entry. `SIZE_UNSET` removes the entry.
    pub fn with_size(self, class: &'static NodeClass, size: NodeSize) -> Self {
        self.__with(class, Metric::Size, size.0)
    }

    /// A provider that gives this model's entries where they reach, and asks `provider` elsewhere.
    #[inline]
    pub const fn over<P>(&self, provider: P) -> ModelOver<'_, P> {
        ModelOver { model: self, provider }
    }

    #[doc(hidden)]
    pub fn __with(mut self, class: &'static NodeClass, metric: Metric, cost: Cost) -> Self {
        self.entries[metric as usize].insert(class, cost);
        self
    }

    #[doc(hidden)]
    pub fn __entries(&self, metric: Metric) -> BTreeMap<&'static NodeClass, Cost> {
        self.entries[metric as usize].iter().collect()
    }

    /// The entry that reaches the class: its own, or an ancestor's up to the one that declares the cost.
    #[doc(hidden)]
    #[inline]
    pub fn __entry_for(
        &self,
        mut class: &'static NodeClass,
        metric: Metric,
    ) -> Option<(&'static NodeClass, Cost)> {
        let (entries, costing) = (&self.entries[metric as usize], class.__costing(metric));
        if !entries.may_hold(costing.reach) {
            return None;
        }
        loop {
            match entries.get(class) {
                Some(cost) => return Some((class, cost)),
                None if costing.origin == Some(class) => return None,
                None => class = class.parent()?,
            }
        }
    }

    /// As over the default provider, but it finds the node's summary only once.
    #[inline(always)]
    fn cost<N: NodeInfo + ?Sized>(&self, node: &N, metric: Metric) -> Cost {
        let summary = node.__summary();
        match self.__entry_for(summary.class, metric) {
            Some((_, cost)) => cost,
            None => summary.cost(metric, || dynamic_cost(node, metric)),
        }
    }

    fn contents(&self) -> (&str, [BTreeMap<&'static NodeClass, Cost>; 2]) {
        (&self.name, Metric::BOTH.map(|metric| self.__entries(metric)))
    }
}

impl<N: NodeInfo + ?Sized> NodeCostProvider<N> for CostModel {
    #[inline(always)]
    fn cycles(&self, node: &N) -> NodeCycles {
        NodeCycles(self.cost(node, Metric::Cycles))
    }

    #[inline(always)]
    fn size(&self, node: &N) -> NodeSize {
        NodeSize(self.cost(node, Metric::Size))
    }
}

impl PartialEq for CostModel {
    fn eq(&self, other: &Self) -> bool {
        self.contents() == other.contents()
    }
}

impl Eq for CostModel {}

impl Hash for CostModel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.contents().hash(state);
    }
}

impl fmt::Debug for CostModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, entries) = self.contents();
        let mut fields = f.debug_struct("CostModel");
        fields.field("name", &name);
        for (metric, entries) in Metric::BOTH.into_iter().zip(entries) {
            let entries = entries.into_iter().map(|(class, cost)| (class, InUnit(metric, cost)));
            fields.field(metric.key(), &entries.collect::<BTreeMap<_, _>>());
        }
        fields.finish()
    }
}

/// A [`CostModel`] over another provider; see [`CostModel::over`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct ModelOver<'a, P> {
    model: &'a CostModel,
    provider: P,
}

impl<N: NodeInfo + ?Sized, P: NodeCostProvider<N>> NodeCostProvider<N> for ModelOver<'_, P> {
    #[inline(always)]
    fn cycles(&self, node: &N) -> NodeCycles {
        match self.model.__entry_for(node.node_class(), Metric::Cycles) {
            Some((_, cost)) => NodeCycles(cost),
            None => self.provider.cycles(node),
        }
    }

    #[inline(always)]
    fn size(&self, node: &N) -> NodeSize {
        match self.model.__entry_for(node.node_class(), Metric::Size) {
            Some((_, cost)) => NodeSize(cost),
            None => self.provider.size(node),
        }
    }
}
