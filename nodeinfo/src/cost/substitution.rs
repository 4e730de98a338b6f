//! Algebra on formulas: working out `declared`, and telling whether two formulas charge alike.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::amount::Cost;
use super::formula::{Formula, OwnedTerm};
use super::term::Rate;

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
    /// A number would not fit, or there would be too many terms.
    TooLarge,
}

impl Formula {
    /// This formula, with `own` in place of `declared`. A formula without that word is *whole*.
    pub(crate) fn substitute(&self, own: &Self) -> Result<Self, NoWholeFormula> {
        if own.scales_declared() {
            return Err(NoWholeFormula::Dynamic);
        }
        if own.base().is_unset() {
            return Err(NoWholeFormula::NoCost);
        }
        if self.is_just_declared() {
            return Ok(own.clone());
        }
        let (Some(base), Some(own_base)) = (self.base().known(), own.base().known()) else {
            return Ok(Cost::UNKNOWN.into());
        };
        let (mut base, mut terms) = (i128::from(base), Vec::new());
        for term in self.owned_terms() {
            if !term.borrow().is_declared() {
                terms.push(term.clone());
            } else if term.borrow().is_charged() {
                let scaled = term.rate.times(own_base.into());
                base = base.checked_add(scaled).ok_or(NoWholeFormula::TooLarge)?;
                for inner in own.owned_terms().filter(|inner| inner.borrow().is_charged()) {
                    terms.push(inner.scaled_by(term.rate)?);
                }
            }
        }
        let base = Some(Cost::from_wide(base)).filter(|base| base.known().is_some());
        Self::of(base.ok_or(NoWholeFormula::TooLarge)?, terms).or(Err(NoWholeFormula::TooLarge))
    }
}

impl OwnedTerm {
    fn scaled_by(&self, outer: Rate) -> Result<Self, NoWholeFormula> {
        let factor = outer.whole().ok_or(NoWholeFormula::FractionOfTerms)?;
        if factor.unsigned_abs() != 1 && self.rate.whole().is_none() {
            return Err(NoWholeFormula::MultipleOfFraction);
        }
        let numerator = self.rate.numerator.checked_mul(factor).ok_or(NoWholeFormula::TooLarge)?;
        let rate = Rate::new(numerator, self.rate.denominator);
        Ok(Self { quantity: self.quantity.clone(), rate })
    }
}

/// Two formulas have one meaning if they give the same cost for all quantities.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Meaning {
    /// `None` if there is no price.
    base: Option<Cost>,
    whole_rates: BTreeMap<String, i128>,
    /// What is left of each rate, in its lowest terms. Each is rounded on its own, so they cannot
    /// be added up.
    fractions: Vec<(String, i128, i128)>,
}

impl Meaning {
    /// The meaning of that formula.
    pub fn of(formula: &Formula) -> Self {
        let (mut whole_rates, mut fractions) = (BTreeMap::new(), Vec::new());
        for term in formula.terms() {
            let (numerator, denominator) = (i128::from(term.rate().0), i128::from(term.rate().1));
            *whole_rates.entry(term.quantity.into()).or_default() += numerator / denominator;
            let rest = numerator % denominator;
            if rest != 0 {
                let factor = common_factor(rest.abs(), denominator);
                fractions.push((term.quantity.into(), rest / factor, denominator / factor));
            }
        }
        whole_rates.retain(|_, rate| *rate != 0);
        fractions.sort_unstable();
        Self { base: formula.base().known().map(|_| formula.base()), whole_rates, fractions }
    }
}

fn common_factor(left: i128, right: i128) -> i128 {
    if left == 0 { right } else { common_factor(right % left, left) }
}
