//! Finds the figures that the samples cannot tell apart, because they only ever come together.

use super::algebra::OuterProducts;
use super::problem::{Figure, Problem};

/// A figure is confounded if the others explain all but this share of how it varies over the
/// samples.
const UNEXPLAINED: f64 = 1e-4;

/// The least part that another figure must have in that, to be named.
const LEAST_PART: f64 = 0.02;

/// Groups of figures, of each of which only some sum is known.
pub(super) fn groups(problem: &Problem, predictions: &[f64]) -> Vec<Vec<Figure>> {
    let mut products = OuterProducts::new(problem.unknowns.len());
    for (row, predicted) in problem.rows.iter().zip(predictions) {
        products.add(row.measured.max(*predicted).powi(-2), &row.weights);
    }
    let products = products.sum();
    let lengths: Vec<f64> =
        products.rows.iter().enumerate().map(|(index, row)| row[index].sqrt()).collect();
    let factored = products.factor(UNEXPLAINED);
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for dependent in (0..lengths.len()).filter(|index| factored.pivots[*index] == 0.0) {
        // A change to the figures that no sample would notice.
        let unseen =
            factored.backward(|index, implied| if index == dependent { 1.0 } else { implied });
        let takes_part = |index: &usize| {
            unseen[*index].abs() * lengths[*index] > LEAST_PART * lengths[dependent]
                || *index == dependent
        };
        let mut group: Vec<usize> = (0..lengths.len()).filter(takes_part).collect();
        let overlapping: Vec<_>;
        (overlapping, groups) =
            groups.into_iter().partition(|other| other.iter().any(|it| group.contains(it)));
        group.extend(overlapping.into_iter().flatten());
        group.sort_unstable();
        group.dedup();
        groups.push(group);
    }
    groups.sort();
    groups
        .iter()
        .map(|group| group.iter().map(|index| problem.unknowns[*index].figure).collect())
        .collect()
}
