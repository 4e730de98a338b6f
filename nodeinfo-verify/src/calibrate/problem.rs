//! Some samples as a regression: which figures are unknown, and how much of each a sample has.

use super::algebra::{median, quantile};
use super::price::{Price, largest};
use super::samples::{Group, Sample, Samples};

/// Which figures a regression fits. The offset is always fitted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Free {
    Nothing,
    Bases,
    BasesAndRates,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Figure {
    /// Of the class at that index.
    Base(usize),
    /// Of that class, and at that index among its rates.
    Rate(usize, usize),
    /// The line's, in units of cost.
    Offset,
}

#[derive(Clone)]
pub(super) struct Unknown {
    pub(super) figure: Figure,
    pub(super) declared: f64,
    /// Where the prior has its centre.
    pub(super) expected: f64,
    /// The prior is on `asinh(value / knee)`: on the logarithm above this, and on the value itself
    /// below it, so that a figure can move to or from 0.
    pub(super) knee: f64,
    pub(super) least: f64,
    /// Each row that has it, and its weight there.
    pub(super) column: Vec<(usize, f64)>,
}

pub(super) struct Row {
    pub(super) measured: f64,
    /// What the figures that are not fitted come to.
    pub(super) fixed: f64,
    /// By what its loss is multiplied.
    pub(super) trust: f64,
    /// Each unknown that the sample has, in order, and by what its value is multiplied.
    pub(super) weights: Vec<(usize, f64)>,
}

pub(super) struct Problem {
    /// The offset is the last.
    pub(super) unknowns: Vec<Unknown>,
    pub(super) rows: Vec<Row>,
    /// The least prediction.
    pub(super) floor: f64,
}

impl Problem {
    /// The figures that are not free are taken from `prices`.
    pub(super) fn new(samples: &Samples, seen: &[&Sample], prices: &[Price], free: Free) -> Self {
        let figures = samples.classes.iter().map(|class| class.declared.base.unsigned_abs() as f64);
        // With no declared cost to give the unit, a usual node is made to cost about this much.
        let (typical, has_unit) =
            median(figures.filter(|cost| *cost > 0.0)).map_or((4.0, false), |it| (it, true));
        let least = if samples.dimension.is_signed() { f64::MIN } else { 0.0 };
        let unknown = |figure, declared, expected| Unknown {
            figure,
            declared,
            expected,
            knee: typical / 2.0,
            least,
            column: Vec::new(),
        };

        let (mut unknowns, mut first_unknowns) = (Vec::new(), Vec::new());
        for (index, class) in samples.classes.iter().enumerate() {
            let is_free = free != Free::Nothing && class.left_alone.is_none();
            first_unknowns.push(is_free.then_some(unknowns.len()));
            let (base, rates) =
                (class.declared.base as f64, class.declared.rates.iter().enumerate());
            let has_no_figure =
                class.formula.base().known().is_none() || !has_unit && class.quantities.is_empty();
            unknowns.extend(is_free.then(|| {
                unknown(Figure::Base(index), base, if has_no_figure { typical } else { base })
            }));
            for (term, rate) in rates.filter(|_| is_free && free == Free::BasesAndRates) {
                unknowns.push(unknown(Figure::Rate(index, term), rate.value(), rate.value()));
            }
        }
        unknowns.push(Unknown { least: 0.0, ..unknown(Figure::Offset, 0.0, 0.0) });

        let (offset, largest) = (unknowns.len() - 1, largest(samples.dimension));
        let row = |sample: &&Sample| {
            let mut row =
                Row { measured: sample.measured, fixed: 0.0, trust: 1.0, weights: Vec::new() };
            for groups in sample.groups.chunk_by(|a, b| a.class == b.class) {
                let sum = |each: &dyn Fn(&Group) -> f64| {
                    groups.iter().map(|it| it.weight * each(it)).sum::<f64>()
                };
                let price = &prices[groups[0].class];
                let Some(first) = first_unknowns[groups[0].class] else {
                    row.fixed += sum(&|group| group.cost(price).min(largest));
                    continue;
                };
                row.weights.push((first, sum(&|_| 1.0)));
                if free == Free::Bases {
                    row.fixed += sum(&|group| group.cost(price) - price.base as f64);
                    continue;
                }
                let rates = (0..price.rates.len())
                    .map(|term| (first + 1 + term, sum(&|group| group.counts[term])));
                row.weights.extend(rates.filter(|(_, weight)| *weight != 0.0));
            }
            row.weights.push((offset, 1.0));
            row
        };
        let least_measured = seen.iter().map(|sample| sample.measured).fold(f64::MAX, f64::min);
        let mut problem =
            Self { unknowns, rows: seen.iter().map(row).collect(), floor: 1e-9 * least_measured };
        problem.fill_columns();
        problem.trust_larger_samples(samples, seen);
        problem
    }

    /// In a larger sample more of the nodes' errors cancel, so it counts for somewhat more.
    fn trust_larger_samples(&mut self, samples: &Samples, seen: &[&Sample]) {
        let size = |sample: &&Sample| -> f64 {
            let cost =
                |group: &Group| group.cost(&samples.classes[group.class].declared).abs().max(1.0);
            sample.groups.iter().map(|group| group.weight * cost(group)).sum()
        };
        let usual = median(seen.iter().map(size).filter(|size| *size > 0.0)).unwrap_or(1.0);
        for (row, sample) in self.rows.iter_mut().zip(seen) {
            let trust = (size(sample) / usual).powf(0.25).clamp(0.25, 4.0);
            row.trust = if sample.is_mostly_unknown { 0.0 } else { trust };
        }
    }

    /// Also sets the knees of the rates and the offset, to where they matter as much as a usual
    /// base.
    fn fill_columns(&mut self) {
        for (index, row) in self.rows.iter().enumerate() {
            row.weights
                .iter()
                .for_each(|&(unknown, weight)| self.unknowns[unknown].column.push((index, weight)));
        }
        let expected: Vec<f64> = self.unknowns.iter().map(|unknown| unknown.expected).collect();
        let small_total = quantile(self.rows.iter().map(|row| row.total(&expected).abs()), 0.1)
            .unwrap_or_default();
        for (index, unknown) in self.unknowns.iter_mut().enumerate() {
            match unknown.figure {
                Figure::Base(_) => {}
                Figure::Rate(_, term) => {
                    let count = |&(row, weight): &(usize, f64)| {
                        weight.abs() / self.rows[row].weight_of(index - 1 - term)
                    };
                    let usual_count = median(unknown.column.iter().map(count)).unwrap_or(1.0);
                    unknown.knee = (unknown.knee / usual_count).min(unknown.declared.abs());
                }
                Figure::Offset => unknown.knee = unknown.knee.max(small_total * 0.1),
            }
        }
    }
}

impl Row {
    /// In units of cost, with the offset.
    pub(super) fn total(&self, values: &[f64]) -> f64 {
        self.fixed
            + self.weights.iter().map(|&(unknown, weight)| weight * values[unknown]).sum::<f64>()
    }

    fn weight_of(&self, unknown: usize) -> f64 {
        self.weights
            .binary_search_by_key(&unknown, |(index, _)| *index)
            .map_or(1.0, |found| self.weights[found].1)
    }
}
