//! The costs that an interpreter's loop can work out in a few instructions.
//!
//! Whatever is in doubt here, such as an overflow or a missing quantity, is left to the general way.
//! So the loop has one call that it seldom makes, and keeps its registers.

use alloc::boxed::Box;
use core::num::NonZeroU64;

use crate::cost::formula::Formula;
use crate::cost::quantity::{QuantityKey, QuantityName};
use crate::cost::term::Term;
use crate::node::NodeType;
use crate::pricing::provider::NodeCostProvider;

/// A base of 0 or more and some terms with rates above 0, from one of its terms on.
#[derive(Clone)]
pub(super) struct QuickFormula {
    base: u64,
    quantity: QuantityKey,
    numerator: u64,
    shift: u32,
    /// Set if no shift divides by the denominator, or if the sum may pass `most`.
    divisor: Option<NonZeroU64>,
    /// The largest cost in the dimension.
    most: u64,
    rest: Option<Box<QuickFormula>>,
}

impl QuickFormula {
    /// Stands for a formula of any other kind. It asks for a quantity that no node has.
    pub(super) const NONE: Self = Self {
        base: 0,
        quantity: QuantityName::DECLARED.key,
        numerator: 0,
        shift: 0,
        divisor: None,
        most: 0,
        rest: None,
    };

    /// The formula must not depend on `declared`.
    pub(super) fn of(formula: &Formula, most: i64) -> Option<Self> {
        let base = formula.base().number()?.try_into().ok()?;
        let has_bonus = formula.terms().any(|term| term.rate.numerator < 0);
        Self::of_terms(base, &mut formula.live_terms(), most).filter(|_| !has_bonus)
    }

    fn of_terms(base: u64, terms: &mut dyn Iterator<Item = Term<'_>>, most: i64) -> Option<Self> {
        let Term { name, rate } = terms.next()?;
        let shift = rate.shift().filter(|_| most == i64::MAX);
        Some(Self {
            base,
            quantity: name.key,
            numerator: rate.numerator.unsigned_abs(),
            shift: shift.unwrap_or(0),
            divisor: NonZeroU64::new(rate.denominator).filter(|_| shift.is_none()),
            most: most.unsigned_abs(),
            rest: Self::of_terms(0, terms, most).map(Box::new),
        })
    }

    /// The cost, if every quantity is there and every step fits. The provider must follow the
    /// attributes, and so go by a quantity's key alone.
    #[inline(always)]
    pub(super) fn cost<N: NodeType + ?Sized>(
        &self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        node: &N,
    ) -> Option<i64> {
        if const { N::TYPE.holds_nodes() } {
            // A held node is asked through `dyn`, and those calls would take the loop's registers.
            return not_inlined(move || self.sum(provider, node));
        }
        self.sum(provider, node)
    }

    #[inline(always)]
    fn sum<N: NodeType + ?Sized>(
        &self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        node: &N,
    ) -> Option<i64> {
        let (mut term, mut sum) = (self, self.add_term(self.base, provider, node)?);
        while let Some(rest) = &term.rest {
            (term, sum) = (rest, rest.add_term(sum, provider, node)?);
        }
        sum.try_into().ok()
    }

    #[inline(always)]
    fn add_term<N: NodeType + ?Sized>(
        &self,
        sum: u64,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        node: &N,
    ) -> Option<u64> {
        let units = provider.__quantity(QuantityName { text: "", key: self.quantity }, node)?;
        let product = self.numerator.checked_mul(units)?;
        if let Some(divisor) = self.divisor {
            seldom();
            return sum.checked_add(product / divisor).filter(|sum| *sum <= self.most);
        }
        sum.checked_add(product.wrapping_shr(self.shift))
    }
}

#[inline(never)]
fn not_inlined<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Moves the code around a call out of the straight path.
#[cold]
#[inline(always)]
fn seldom() {}
