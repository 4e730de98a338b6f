//! What a cost query reads, in a form that the optimizer can fold into the caller.
//!
//! A class is a `static`, whose contents other crates can only load. The same figures in a `const`
//! become immediates for a struct, and one table lookup for an enum.

use crate::class::NodeClass;
use crate::class::packed::PackedCost;
use crate::cost::dimension::BuiltIn;
use crate::cost::estimate::Estimate;
use crate::cost::quantity::QuantityName;

/// A node's class, and that class's cycles and size.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub(crate) class: &'static NodeClass,
    pub(crate) costs: [PackedCost; 2],
    /// Asking the node takes a long `match`, which would keep the whole query from being inlined.
    pub(super) asks_out_of_line: bool,
}

impl Summary {
    /// The summary of a node of that class.
    #[inline]
    pub const fn of(class: &'static NodeClass) -> Self {
        Self { class, costs: class.__core.costs, asks_out_of_line: false }
    }

    /// The summary of a transparent wrapper that has dynamic cycles, a dynamic size, or both.
    #[inline]
    #[must_use]
    pub fn with_dynamic_wrapper(mut self, is_dynamic: [bool; 2]) -> Self {
        for (cost, is_dynamic) in self.costs.iter_mut().zip(is_dynamic) {
            cost.0 |= if is_dynamic { PackedCost::DYNAMIC_WRAPPER } else { 0 };
        }
        self
    }

    /// Whether the node's class, or a wrapper around it, has a dynamic cost.
    #[inline]
    pub(crate) const fn is_dynamic(self, which: BuiltIn) -> bool {
        self.costs[which as usize].has(PackedCost::DYNAMIC | PackedCost::DYNAMIC_WRAPPER)
    }

    /// The node's cost. `dynamic` evaluates its dynamic cost, and `count` gives its quantities.
    #[inline(always)]
    pub(crate) fn estimate(
        self,
        which: BuiltIn,
        dynamic: impl FnOnce() -> Estimate,
        mut count: impl FnMut(QuantityName<'_>) -> Option<u64>,
    ) -> Estimate {
        let (class, cost) = (self.class, self.costs[which as usize]);
        if !cost.has(PackedCost::ASKS) {
            return cost.written();
        }
        let ask = move || {
            let is_dynamic = cost.has(PackedCost::DYNAMIC | PackedCost::DYNAMIC_WRAPPER);
            match is_dynamic.then(dynamic).and_then(Estimate::declared) {
                Some(own) => own,
                None if cost.has(PackedCost::FORMULA) => evaluate(class, which, &mut count),
                None => cost.fallback(),
            }
        };
        if self.asks_out_of_line { out_of_line(ask) } else { ask() }
    }
}

/// Keeps a rare path from bloating the query that it is part of.
#[cold]
#[inline(never)]
pub(crate) fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

fn evaluate(
    class: &NodeClass,
    which: BuiltIn,
    count: &mut dyn FnMut(QuantityName<'_>) -> Option<u64>,
) -> Estimate {
    Estimate::from_cost(class.formula(which.dimension()).evaluate(which.dimension(), count))
}
