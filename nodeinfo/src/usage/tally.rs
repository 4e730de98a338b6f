//! What the nodes of one class used, and what that costs.

use alloc::vec::Vec;

use crate::class::NodeClass;
use crate::cost::amount::Cost;
use crate::cost::count::{Count, DECLARED};
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::substitution::NoWholeFormula;
use crate::cost::term;
use crate::cost::total::Total;
use crate::pricing::model::{CostModel, whole_formula};

/// How often one class ran, and the sum of each of its quantities.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    /// The class.
    pub class: &'static NodeClass,
    /// Its executions. At `u64::MAX` it has saturated.
    pub count: u64,
    /// A sum is `None` once the quantity has been missing, or has overflowed.
    sums: Vec<(&'static str, Option<u64>)>,
}

impl Tally {
    pub(super) fn new(class: &'static NodeClass) -> Self {
        let mut names: Vec<&str> = class.quantities().collect();
        names.sort_unstable();
        names.dedup();
        let sums = names.into_iter().map(|name| (name, Some(0))).collect();
        Self { class, count: 0, sums }
    }

    /// Adds so many executions, where `sum` gives each quantity over them all.
    pub(super) fn add(&mut self, times: u64, sum: impl FnMut(&'static str) -> Option<u64>) {
        self.count = self.count.saturating_add(times);
        self.add_sums(sum);
    }

    /// For a tally that grows only in this way, and so would take centuries to overflow.
    #[inline(always)]
    pub(super) fn add_one(&mut self, count: impl FnMut(&'static str) -> Option<u64>) {
        self.count = self.count.wrapping_add(1);
        self.add_sums(count);
    }

    #[inline(always)]
    fn add_sums(&mut self, mut sum: impl FnMut(&'static str) -> Option<u64>) {
        for (name, so_far) in &mut self.sums {
            match (sum(name), &mut *so_far) {
                (Some(more), Some(total)) if total.checked_add(more).is_some() => *total += more,
                _ => lose(so_far),
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.add(other.count, |name| other.quantity(name));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0 && self.sums.iter().all(|(_, sum)| *sum == Some(0))
    }

    /// The sum of that quantity, if the class has it and it is known.
    pub fn quantity(&self, name: &str) -> Option<u64> {
        self.sums.iter().find(|(own, _)| *own == name)?.1
    }

    /// The formula that prices the class, which has `declared` only where no whole one will do.
    pub fn formula(&self, dimension: Dimension, model: &CostModel) -> Formula {
        match whole_formula(model.formula_in(dimension, self.class), dimension, self.class) {
            _ if self.class.is_abstract() => Cost::UNKNOWN.into(),
            Ok(formula) => formula,
            Err(NoWholeFormula::NoCost | NoWholeFormula::Dynamic) => Cost::UNKNOWN.into(),
            Err(_) => model.formula_in(dimension, self.class),
        }
    }

    /// What all its executions cost. If that cannot be worked out, each is unestimated.
    pub fn cost(&self, dimension: Dimension, model: &CostModel) -> Total<i64> {
        let declared =
            || self.class.formula_in(dimension).total(self.count, |it| self.quantity(it));
        let formula = self.formula(dimension, model);
        let sum = term::evaluate(self.count, formula.base(), formula.terms(), |name| match name {
            DECLARED => declared().checked().map(i128::from),
            _ => Count::from(self.quantity(name)).required(),
        });
        match sum.checked() {
            Ok(value) => Total::new(value, 0),
            Err(reason) => Total::default().and_unestimated(self.executions().max(1), reason),
        }
    }

    pub(super) fn executions(&self) -> usize {
        self.count.try_into().unwrap_or(usize::MAX)
    }
}

#[cold]
#[inline(always)]
fn lose(sum: &mut Option<u64>) {
    *sum = None;
}
