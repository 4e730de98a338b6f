//! What a cost query reads, in a form that the optimizer can fold into the caller.
//!
//! A class is a `static`, whose contents other crates can only load. The same figures in a `const`
//! become immediates for a struct, and one table lookup for an enum.

use crate::class::NodeClass;
use crate::cost::estimate::{Cost, Metric};

/// A node's class and that class's costs.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub(crate) class: &'static NodeClass,
    costs: [Cost; 2],
    dynamic: [bool; 2],
    /// Whether a transparent wrapper has a dynamic cost, which the class does not know of.
    dynamic_wrapper: [bool; 2],
    /// Asking the node takes a long `match`, which would keep the whole query from being inlined.
    asks_out_of_line: bool,
}

impl Summary {
    #[inline]
    pub(crate) const fn of(class: &'static NodeClass) -> Self {
        let (cycles, size) = (class.__costing(Metric::Cycles), class.__costing(Metric::Size));
        Self {
            class,
            costs: [cycles.cost, size.cost],
            dynamic: [cycles.is_dynamic, size.is_dynamic],
            dynamic_wrapper: [false; 2],
            asks_out_of_line: false,
        }
    }

    /// The summary of a transparent wrapper that has those dynamic costs of its own.
    #[inline]
    #[must_use]
    pub const fn with_dynamic_wrapper(mut self, dynamic: [bool; 2]) -> Self {
        self.dynamic_wrapper =
            [self.dynamic_wrapper[0] | dynamic[0], self.dynamic_wrapper[1] | dynamic[1]];
        self
    }

    /// The same summary, with the costs loaded from the class.
    ///
    /// A `match` over many transparent variants then only picks a class, which is a table lookup.
    /// With the costs in its arms it would be a jump, and often a mispredicted one.
    #[inline]
    #[must_use]
    pub const fn read_from_class(self) -> Self {
        Self {
            dynamic_wrapper: self.dynamic_wrapper,
            asks_out_of_line: true,
            ..Self::of(self.class)
        }
    }

    /// The node's cost: what `ask` gives if the cost is dynamic and that is set, else the class's.
    #[inline(always)]
    pub(crate) fn cost(self, metric: Metric, ask: impl FnOnce() -> Option<Cost>) -> Cost {
        #[cold]
        #[inline(never)]
        fn out_of_line(answer: impl FnOnce() -> Cost) -> Cost {
            answer()
        }

        let fixed = self.costs[metric as usize];
        let answer = move || ask().and_then(Cost::declared).unwrap_or(fixed);
        match self.dynamic[metric as usize] | self.dynamic_wrapper[metric as usize] {
            false => fixed,
            true if self.asks_out_of_line => out_of_line(answer),
            true => answer(),
        }
    }
}

/// The summaries of an enum's `N` variants, a column for each part so that a query loads only one.
#[derive(Debug)]
pub struct VariantSummaries<const N: usize> {
    classes: [&'static NodeClass; N],
    costs: [[Cost; N]; 2],
    dynamic: [[bool; N]; 2],
    /// Lets the optimizer drop the test of `dynamic`, which it cannot see is all false.
    any_dynamic: [bool; 2],
}

impl<const N: usize> VariantSummaries<N> {
    /// The table for the enum of that class.
    pub const fn of(class: &'static NodeClass) -> Self {
        let mut table = Self {
            classes: [class; N],
            costs: [[Cost::UNSET; N]; 2],
            dynamic: [[false; N]; 2],
            any_dynamic: [false; 2],
        };
        let mut cell = 0;
        while cell < 2 * N {
            let (variant, metric) = (cell / 2, cell % 2);
            let summary = Summary::of(class.declared.variants[variant]);
            table.classes[variant] = summary.class;
            table.costs[metric][variant] = summary.costs[metric];
            table.dynamic[metric][variant] = summary.dynamic[metric];
            table.any_dynamic[metric] |= summary.dynamic[metric];
            cell += 1;
        }
        table
    }

    /// The summary of the variant at that index.
    #[inline(always)]
    pub fn get(&self, variant: usize) -> Summary {
        let dynamic = |metric: usize| self.any_dynamic[metric] && self.dynamic[metric][variant];
        Summary {
            class: self.classes[variant],
            costs: [self.costs[0][variant], self.costs[1][variant]],
            dynamic: [dynamic(0), dynamic(1)],
            dynamic_wrapper: [false; 2],
            asks_out_of_line: false,
        }
    }
}
