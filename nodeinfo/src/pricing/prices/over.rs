//! A table of prices as a provider.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::Prices;
use crate::class::NodeClass;
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::cost::term::Count;
use crate::cost::units::{Clamped, NodeCycles, NodeSize};
use crate::node::{NodeType, row};
use crate::pricing::model::{CostModel, Entry};
use crate::pricing::provider::{CostIn, NodeCostProvider};
use crate::pricing::sums::AnyProvider;

/// [`Prices`] over another provider; see [`Prices::over`].
#[must_use]
pub struct PricesOver<'a, N: ?Sized, P> {
    prices: &'a Prices<N>,
    /// For cycles and for size, the table's links and costs if it has them all. They are copied
    /// here so that the optimizer sees that a loop cannot change them.
    flat: [Option<(&'a [usize], &'a [i64])>; 2],
    provider: P,
}

impl<N: ?Sized> Prices<N> {
    /// A provider with the answers of [`model.over(provider)`](crate::CostModel::over), which in
    /// this table's dimension come from the table.
    ///
    /// ```
    /// use nodeinfo::prelude::*;
    /// use nodeinfo::{CostModel, DefaultNodeCostProvider, Dimension, Prices, graph_size};
    ///
    /// #[node_info(cycles = 1, size = 1)]
    /// enum Op {
    ///     Add,
    ///     Div,
    /// }
    ///
    /// let target = CostModel::new("target").with_size(Op::TYPE.variant("Div"), SIZE_4);
    /// let sizes = Prices::<Op>::new(Dimension::SIZE, &target)?;
    /// assert_eq!(graph_size(&sizes.over(DefaultNodeCostProvider), &[Op::Add, Op::Div]).known(), Some(5));
    /// # Ok::<(), nodeinfo::PricesError>(())
    /// ```
    #[inline]
    pub fn over<P>(&self, provider: P) -> PricesOver<'_, N, P> {
        let table = &self.table;
        let flat = [Dimension::CYCLES, Dimension::SIZE].map(|dimension| {
            let is_flat = table.is_all_flat && table.dimension == dimension;
            is_flat.then_some((&*table.links, &*table.flat))
        });
        PricesOver { prices: self, flat, provider }
    }
}

impl<N: NodeType + ?Sized, P: NodeCostProvider<N>> PricesOver<'_, N, P> {
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the table fits")]
    fn clamped(&self, which: BuiltIn, node: &N) -> Clamped {
        match self.flat[which as usize].filter(|_| self.provider.__follows_attributes()) {
            Some((links, costs)) => {
                Clamped::within_max(*row::at::<N, _>(costs, row::index(node, links)) as u32)
            }
            None => Clamped::of(self.custom_cost(which.dimension(), node)),
        }
    }
}

impl<N: NodeType + ?Sized, P: NodeCostProvider<N>> NodeCostProvider<N> for PricesOver<'_, N, P> {
    #[inline(always)]
    fn cycles(&self, node: &N) -> NodeCycles {
        NodeCycles(self.clamped(BuiltIn::Cycles, node))
    }

    #[inline(always)]
    fn size(&self, node: &N) -> NodeSize {
        NodeSize(self.clamped(BuiltIn::Size, node))
    }

    #[inline(always)]
    fn custom_cost(&self, dimension: Dimension, node: &N) -> Cost {
        let (prices, own) = (self.prices, self.prices.dimension());
        match &prices.table.model {
            // A sum's sign is judged by the dimension that is asked for.
            Some(model) if dimension != own || dimension.is_signed() != own.is_signed() => {
                model.over(&self.provider).cost_in(dimension, node)
            }
            None if dimension != own => self.provider.cost_in(dimension, node),
            _ => prices.cost_with(&self.provider, node),
        }
    }

    #[inline]
    fn node_quantity(&self, name: &str, node: &N) -> Option<u64> {
        self.provider.node_quantity(name, node)
    }

    #[inline]
    fn __count(&self, name: &str, node: &N) -> Count {
        self.provider.__count(name, node)
    }

    #[inline(always)]
    fn __cost(&self, dimension: Dimension, node: &N) -> Cost {
        self.custom_cost(dimension, node)
    }

    fn __for_nested(&self, ask: &mut dyn FnMut(&dyn AnyProvider)) {
        // Prices with no model are for variants with no fields, in which nothing is nested.
        if let Some(model) = &self.prices.table.model {
            self.provider.__for_nested(&mut |inner| ask(&model.over(inner)));
        }
    }

    fn __model(&self) -> Option<&CostModel> {
        self.prices.table.model.as_deref()
    }

    fn __entry(&self, dimension: Dimension, class: &'static NodeClass) -> Option<Entry<'_>> {
        let own = self.prices.table.entry(dimension, class);
        own.or_else(|| self.provider.__entry(dimension, class))
    }
}

impl<N: ?Sized, P: Clone> Clone for PricesOver<'_, N, P> {
    fn clone(&self) -> Self {
        Self { prices: self.prices, flat: self.flat, provider: self.provider.clone() }
    }
}

impl<N: ?Sized, P: Copy> Copy for PricesOver<'_, N, P> {}

impl<N: ?Sized, P: PartialEq> PartialEq for PricesOver<'_, N, P> {
    fn eq(&self, other: &Self) -> bool {
        (self.prices, &self.provider) == (other.prices, &other.provider)
    }
}

impl<N: ?Sized, P: Eq> Eq for PricesOver<'_, N, P> {}

impl<N: ?Sized, P: Hash> Hash for PricesOver<'_, N, P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.prices, &self.provider).hash(state);
    }
}

impl<N: ?Sized, P: fmt::Debug> fmt::Debug for PricesOver<'_, N, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { prices, provider, .. } = self;
        f.debug_struct("PricesOver").field("prices", prices).field("provider", provider).finish()
    }
}
