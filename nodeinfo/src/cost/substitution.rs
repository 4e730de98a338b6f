//! Working out `declared`: one formula that gives what a formula over another does.

use alloc::vec::Vec;

use super::amount::Cost;
use super::formula::{Formula, OwnedTerm};
use super::term::{Rate, Term};

/// Why no one formula gives the same costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoWholeFormula {
    /// The class has no cost.
    NoCost,
    /// Its cost is an expression.
    Dynamic,
    /// A fraction of a sum is rounded once, and terms are each rounded on their own.
    FractionOfTerms,
    /// Twice a rounded term is not that term at twice the rate.
    MultipleOfFraction,
    /// A figure would not fit, or there would be too many terms.
    TooLarge,
}

impl Formula {
    /// This formula, with `own` in place of `declared`.
    pub(crate) fn substitute(&self, own: &Self) -> Result<Self, NoWholeFormula> {
        if self.is_just_declared() {
            return Ok(own.clone());
        }
        let (mut base, mut terms) = (i128::from(self.base.known().unwrap_or(0)), Vec::new());
        for (term, owned) in self.terms().zip(&self.terms) {
            if !term.is_declared() {
                terms.push(owned.clone());
            } else if term.is_live() {
                let Some(own_base) = own.base.known() else { return Ok(Cost::UNKNOWN.into()) };
                let scaled = term.rate.times(own_base.into());
                base = base.checked_add(scaled).ok_or(NoWholeFormula::TooLarge)?;
                for (_, inner) in own.terms().zip(&own.terms).filter(|(it, _)| it.is_live()) {
                    terms.push(inner.scaled_by(term)?);
                }
            }
        }
        let base = match (self.base.number(), Cost::from_wide(base)) {
            (None, _) => self.base,
            (_, base) if base == Cost::UNKNOWN => return Err(NoWholeFormula::TooLarge),
            (_, base) => base,
        };
        Self { base, terms }.within_limit().or(Err(NoWholeFormula::TooLarge))
    }
}

impl OwnedTerm {
    fn scaled_by(&self, outer: Term<'_>) -> Result<Self, NoWholeFormula> {
        let factor = outer.rate.whole().ok_or(NoWholeFormula::FractionOfTerms)?;
        if factor.unsigned_abs() != 1 && self.rate.whole().is_none() {
            return Err(NoWholeFormula::MultipleOfFraction);
        }
        let numerator = self.rate.numerator.checked_mul(factor).ok_or(NoWholeFormula::TooLarge)?;
        let mut scaled = self.clone();
        scaled.rate = Rate::new(numerator, self.rate.denominator);
        Ok(scaled)
    }
}
