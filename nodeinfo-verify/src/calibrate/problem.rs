//! Some samples as a regression: which figures are unknown, and how much of each a sample has.

use std::ops::Range;

use super::matrix::Shape;
use super::price::{Price, largest};
use super::sample::{Group, Sample};
use super::sampled_class::{SampledClass, Treatment};
use super::samples::Samples;
use super::statistics::{median, quantile};

/// The prior's scale: a declared figure is likely to be right within a factor of two or three.
pub(super) const NARROW_PRIOR: f64 = 1.0;

/// That for a figure which nothing declares: the offset, and with a unit every other.
const WIDE_PRIOR: f64 = 2.0;

/// Which of the classes' figures a regression fits.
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
    /// Of a class that keeps its declared cost all the same.
    SetAside,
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
    pub(super) prior_scale: f64,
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
    /// That of a matrix over the unknowns and then the slope.
    pub(super) shape: Shape,
    /// The least prediction.
    pub(super) floor: f64,
}

impl Problem {
    /// The figures that are not free are taken from `prices`.
    pub(super) fn new(
        samples: &Samples,
        seen: &[&Sample],
        prices: &[Price],
        free: Free,
        has_offset: bool,
    ) -> Self {
        let (unknowns, places) = unknowns(samples, free);
        let (offset, largest) = (unknowns.len() - 1, largest(samples.dimension));
        let row = |sample: &&Sample| {
            let mut row = Row {
                measured: sample.measured + sample.slack,
                fixed: samples.options.unit.map_or(0.0, |unit| sample.slack / unit),
                trust: f64::from(!sample.is_mostly_unknown),
                weights: Vec::new(),
            };
            for groups in sample.groups.chunk_by(|a, b| a.class == b.class) {
                row.add(groups, &prices[groups[0].class], places[groups[0].class].clone(), largest);
            }
            row.weights.extend(has_offset.then_some((offset, 1.0)));
            row
        };
        let rows: Vec<Row> = seen.iter().map(row).collect();
        let span = |row: &Row| {
            let of_classes = &row.weights[..row.weights.len() - usize::from(has_offset)];
            Some((of_classes.first()?.0, of_classes.last()?.0))
        };
        let shape = Shape::new(offset, offset + 2, rows.iter().filter_map(span));
        let floor = 1e-9 * rows.iter().map(|row| row.measured).fold(f64::MAX, f64::min);
        let mut problem = Self { unknowns, rows, shape, floor };
        problem.fill_columns();
        if let Some(unit) = samples.options.unit {
            problem.expect_equal_shares(unit);
        } else {
            problem.set_knees_of_rates();
            problem.trust_larger_samples(samples, seen);
        }
        problem.set_knee_of_offset();
        problem
    }

    /// With a unit the declared figures are only a guess, which must not bear on the answer. So each
    /// figure is expected to account for an equal share of its cheaper samples.
    fn expect_equal_shares(&mut self, unit: f64) {
        for unknown in self.unknowns.iter_mut().filter(|it| it.figure != Figure::Offset) {
            let share = |&(row, weight): &(usize, f64)| {
                let Row { measured, weights, .. } = &self.rows[row];
                measured / unit / weight / weights.len() as f64
            };
            unknown.expected =
                quantile(unknown.column.iter().map(share), 0.25).unwrap_or(unknown.declared);
            unknown.knee = (0.1 * unknown.expected.abs()).max(1e-12);
            unknown.prior_scale = WIDE_PRIOR;
        }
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
            row.trust *= trust;
        }
    }

    fn fill_columns(&mut self) {
        for (index, row) in self.rows.iter().enumerate() {
            for &(unknown, weight) in &row.weights {
                self.unknowns[unknown].column.push((index, weight));
            }
        }
    }

    /// Puts each where the rate matters as much as a usual base.
    fn set_knees_of_rates(&mut self) {
        for (index, unknown) in self.unknowns.iter_mut().enumerate() {
            let Figure::Rate(_, term) = unknown.figure else { continue };
            let count = |&(row, weight): &(usize, f64)| {
                weight.abs() / self.rows[row].weight_of(index - 1 - term)
            };
            let usual_count = median(unknown.column.iter().map(count)).unwrap_or(1.0);
            unknown.knee = (unknown.knee / usual_count).min(unknown.declared.abs());
        }
    }

    /// Puts it where the offset matters to the small samples.
    fn set_knee_of_offset(&mut self) {
        let expected: Vec<f64> = self.unknowns.iter().map(|unknown| unknown.expected).collect();
        let small_total = quantile(self.rows.iter().map(|row| row.total(&expected).abs()), 0.1);
        let offset = &mut self.unknowns[expected.len() - 1];
        offset.knee = offset.knee.max(0.1 * small_total.unwrap_or_default());
    }
}

/// The unknowns, and for each class which of them are its own: none, its base, or its rates too.
fn unknowns(samples: &Samples, free: Free) -> (Vec<Unknown>, Vec<Range<usize>>) {
    let declares =
        |class: &&SampledClass| class.declared.base != 0 && samples.options.unit.is_none();
    let figures =
        samples.classes.iter().filter(declares).map(|it| it.declared.base.unsigned_abs() as f64);
    // With no declared cost to give the unit, a usual node is made to cost about this much.
    let (typical, declares_unit) = median(figures).map_or((4.0, false), |it| (it, true));
    let unknown = |figure, declared, expected| Unknown {
        figure,
        declared,
        expected,
        knee: typical / 2.0,
        prior_scale: NARROW_PRIOR,
        least: if samples.dimension.is_signed() { f64::MIN } else { 0.0 },
        column: Vec::new(),
    };
    let (mut unknowns, mut places) = (Vec::new(), vec![0..0; samples.classes.len()]);
    for &index in &samples.order {
        let (class, first) = (&samples.classes[index], unknowns.len());
        let rates = class.declared.rates.iter().map(|rate| rate.value()).enumerate();
        match class.treatment {
            Treatment::Fitted if free != Free::Nothing => {
                // A sample that measures 0 shows that the base may be nothing.
                let base = if class.zeros > 0 { 0.0 } else { class.declared.base as f64 };
                let has_no_figure = class.formula.base().known().is_none()
                    || !declares_unit && class.quantities.is_empty();
                unknowns.push(unknown(
                    Figure::Base(index),
                    base,
                    if has_no_figure { typical } else { base },
                ));
                let rates = rates.filter(|_| free == Free::BasesAndRates);
                unknowns.extend(
                    rates.map(|(term, rate)| unknown(Figure::Rate(index, term), rate, rate)),
                );
            }
            Treatment::SetAside => {
                unknowns.extend((0..=rates.len()).map(|_| unknown(Figure::SetAside, 0.0, 0.0)));
            }
            Treatment::Fitted | Treatment::Fixed => {}
        }
        places[index] = first..unknowns.len();
    }
    unknowns.push(Unknown {
        least: 0.0,
        prior_scale: WIDE_PRIOR,
        ..unknown(Figure::Offset, 0.0, 0.0)
    });
    (unknowns, places)
}

impl Row {
    /// Adds the nodes of one class, which has those unknowns and otherwise that price.
    fn add(&mut self, groups: &[Group], price: &Price, mut unknowns: Range<usize>, largest: f64) {
        let sum = |each: &dyn Fn(&Group) -> f64| {
            groups.iter().map(|it| it.weight * each(it)).sum::<f64>()
        };
        let Some(base) = unknowns.next() else {
            return self.fixed += sum(&|group| group.cost(price).min(largest));
        };
        self.weights.push((base, sum(&|_| 1.0)));
        if unknowns.is_empty() {
            self.fixed += sum(&|group| group.cost(price) - price.base as f64);
        }
        let rates =
            unknowns.enumerate().map(|(term, unknown)| (unknown, sum(&|it| it.counts[term])));
        self.weights.extend(rates.filter(|(_, weight)| *weight != 0.0));
    }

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
