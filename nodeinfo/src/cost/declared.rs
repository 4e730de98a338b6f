//! A formula as a class holds it, which needs no allocation.

use super::amount::Cost;
use super::dimension::Dimension;
use super::quantity::QuantityName;
use super::sum::{Sum, required};
use super::term::Term;

/// A formula as an attribute declares it. A plain figure is one with no terms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeclaredFormula {
    pub(crate) base: Cost,
    pub(crate) terms: &'static [Term<'static>],
}

impl DeclaredFormula {
    /// The cost, if it is the same for every node.
    #[inline]
    pub(crate) const fn flat(self) -> Option<Cost> {
        let mut terms = self.terms;
        while let [term, rest @ ..] = terms {
            if term.is_live() {
                return None;
            }
            terms = rest;
        }
        Some(self.base)
    }

    #[inline]
    pub(crate) fn evaluate(
        self,
        dimension: Dimension,
        mut count: impl FnMut(QuantityName<'_>) -> Option<u64>,
    ) -> Cost {
        Sum::of(1, self.base, self.terms.iter().copied(), |name| required(count(name)))
            .to_cost_in(dimension)
    }
}
