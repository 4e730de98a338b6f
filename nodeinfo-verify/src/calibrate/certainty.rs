//! How well the samples tell each coefficient: not at all where some only ever come together, and only
//! roughly where one is lost in the noise of the others.

use super::matrix::{Factored, OuterProducts, Partition};
use super::problem::{Coefficient, Problem};

/// A coefficient is confounded if the others explain all but this share of how it varies over the
/// samples.
const UNEXPLAINED: f64 = 1e-4;

/// The least part that another coefficient must have in that, to be named.
const LEAST_PART: f64 = 0.02;

pub(super) struct Certainty<'a> {
    problem: &'a Problem,
    /// For each unknown, how much of the samples it weighs on.
    lengths: Vec<f64>,
    factored: Factored,
}

impl<'a> Certainty<'a> {
    /// `ratios` has each row's prediction over its measurement.
    pub(super) fn new(problem: &'a Problem, ratios: impl IntoIterator<Item = f64>) -> Self {
        let mut products = OuterProducts::new(&problem.shape);
        for (row, ratio) in problem.rows.iter().zip(ratios) {
            products.add((row.measured * ratio.max(1.0)).powi(-2), &row.weights);
        }
        let products = products.sum();
        let lengths = products.diagonal().into_iter().map(f64::sqrt).collect();
        Self { problem, lengths, factored: products.factor(UNEXPLAINED) }
    }

    /// Groups of coefficients, of each of which only some sum is known.
    pub(super) fn confounded(&self) -> Vec<Vec<Coefficient>> {
        let Self { problem: Problem { unknowns, .. }, lengths, factored } = self;
        let is_dependent = |index: &usize| {
            let is_absent =
                unknowns[*index].coefficient == Coefficient::Offset && lengths[*index] == 0.0;
            factored.pivots[*index] == 0.0 && !is_absent
        };
        let mut partition = Partition::new(unknowns.len());
        for dependent in (0..unknowns.len()).filter(is_dependent) {
            for (index, change) in factored.compensation(dependent) {
                if change.abs() * lengths[index] > LEAST_PART * lengths[dependent] {
                    partition.join(index, dependent);
                }
            }
        }
        let groups =
            partition.into_groups().into_iter().filter(|group| group.iter().any(is_dependent));
        groups
            .map(|group| group.iter().map(|index| unknowns[*index].coefficient).collect())
            .collect()
    }

    /// Each coefficient's standard error, in units of measurement, if every sample is off by about that
    /// share of itself.
    pub(super) fn deviations(&self, noise: f64) -> impl Iterator<Item = (Coefficient, f64)> {
        let unknowns = self.problem.unknowns.iter().zip(self.factored.variances());
        unknowns.map(move |(unknown, variance)| (unknown.coefficient, noise * variance.sqrt()))
    }
}

/// Whether the bases can do all that an offset could.
pub(super) fn is_offset_confounded(problem: &Problem) -> bool {
    Certainty::new(problem, std::iter::repeat(1.0)).factored.pivots[problem.unknowns.len() - 1]
        == 0.0
}
