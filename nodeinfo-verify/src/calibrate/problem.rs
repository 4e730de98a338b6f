//! Some samples as a regression: which coefficients are unknown, and how much of each a sample has.

use std::ops::Range;

use super::matrix::Shape;
use super::sample::{Group, Price, Sample, largest};
use super::sampled_class::{SampledClass, Treatment};
use super::samples::Samples;
use super::statistics::{median, quantile};

/// The prior's scale: a declared coefficient is likely to be right within a factor of two or three.
pub(super) const NARROW_PRIOR: f64 = 1.0;

/// That for a coefficient which nothing declares: the offset, and with a unit every other.
const WIDE_PRIOR: f64 = 2.0;

/// No prediction is less than this share of the least measurement, so each has a logarithm.
const FLOOR: f64 = 1e-9;

/// The quantile of a class's samples that gives its first guess. The dearer ones may be dear on
/// account of other classes.
const CHEAP_SAMPLES: f64 = 0.25;

/// A value below this share of what is expected counts as near 0.
const KNEE_SHARE: f64 = 0.1;

/// The prior divides by the knee.
const LEAST_KNEE: f64 = 1e-12;

/// Trust grows with this power of the size. It would be 1 if the errors of nodes were independent,
/// which in one function they are not.
const TRUST_EXPONENT: f64 = 0.25;

/// No sample counts for more than this many usual ones, or for less than the inverse.
const MOST_TRUST: f64 = 4.0;

/// The quantile of the totals that stands for a small sample.
const SMALL_SAMPLES: f64 = 0.1;

/// Where no declared cost gives the unit, a usual node is made to cost about this much. That leaves
/// room for cheaper ones.
const TYPICAL_COST: f64 = 4.0;

/// Which of the classes' coefficients a regression fits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Free {
    Nothing,
    Bases,
    BasesAndRates,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coefficient {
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
    pub(super) coefficient: Coefficient,
    pub(super) declared: f64,
    /// Where the prior has its centre.
    pub(super) expected: f64,
    /// The prior is on `asinh(value / knee)`: on the logarithm above this, and on the value itself
    /// below it, so that a coefficient can move to or from 0.
    pub(super) knee: f64,
    pub(super) prior_scale: f64,
    pub(super) least: f64,
    /// Each row that has it, and its weight there.
    pub(super) column: Vec<(usize, f64)>,
}

pub(super) struct Row {
    pub(super) measured: f64,
    /// What the coefficients that are not fitted come to.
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
    /// The coefficients that are not free are taken from `prices`.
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
        let floor = FLOOR * rows.iter().map(|row| row.measured).fold(f64::MAX, f64::min);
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

    /// With a unit the declared coefficients are only a guess, which must not bear on the answer. So each
    /// coefficient is expected to account for an equal share of its cheaper samples.
    fn expect_equal_shares(&mut self, unit: f64) {
        for unknown in
            self.unknowns.iter_mut().filter(|unknown| unknown.coefficient != Coefficient::Offset)
        {
            let share = |&(row, weight): &(usize, f64)| {
                let Row { measured, weights, .. } = &self.rows[row];
                measured / unit / weight / weights.len() as f64
            };
            unknown.expected = quantile(unknown.column.iter().map(share), CHEAP_SAMPLES)
                .unwrap_or(unknown.declared);
            unknown.knee = (KNEE_SHARE * unknown.expected.abs()).max(LEAST_KNEE);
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
            let trust =
                (size(sample) / usual).powf(TRUST_EXPONENT).clamp(MOST_TRUST.recip(), MOST_TRUST);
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
            let Coefficient::Rate(_, term) = unknown.coefficient else { continue };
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
        let small_total =
            quantile(self.rows.iter().map(|row| row.total(&expected).abs()), SMALL_SAMPLES);
        let offset = &mut self.unknowns[expected.len() - 1];
        offset.knee = offset.knee.max(KNEE_SHARE * small_total.unwrap_or_default());
    }
}

/// The unknowns, and for each class which of them are its own: none, its base, or its rates too.
fn unknowns(samples: &Samples, free: Free) -> (Vec<Unknown>, Vec<Range<usize>>) {
    let declares =
        |class: &&SampledClass| class.declared.base != 0 && samples.options.unit.is_none();
    let coefficients = samples
        .classes
        .iter()
        .filter(declares)
        .map(|class| class.declared.base.unsigned_abs() as f64);
    let (typical, declares_unit) =
        median(coefficients).map_or((TYPICAL_COST, false), |median| (median, true));
    let unknown = |coefficient, declared, expected| Unknown {
        coefficient,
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
                let has_no_coefficient = class.formula.base().known().is_none()
                    || !declares_unit && class.quantities.is_empty();
                unknowns.push(unknown(
                    Coefficient::Base(index),
                    base,
                    if has_no_coefficient { typical } else { base },
                ));
                let rates = rates.filter(|_| free == Free::BasesAndRates);
                unknowns.extend(
                    rates.map(|(term, rate)| unknown(Coefficient::Rate(index, term), rate, rate)),
                );
            }
            Treatment::SetAside => {
                unknowns
                    .extend((0..=rates.len()).map(|_| unknown(Coefficient::SetAside, 0.0, 0.0)));
            }
            Treatment::Fitted | Treatment::Fixed => {}
        }
        places[index] = first..unknowns.len();
    }
    unknowns.push(Unknown {
        least: 0.0,
        prior_scale: WIDE_PRIOR,
        ..unknown(Coefficient::Offset, 0.0, 0.0)
    });
    (unknowns, places)
}

impl Row {
    /// Adds the nodes of one class, which has those unknowns and otherwise that price.
    fn add(&mut self, groups: &[Group], price: &Price, mut unknowns: Range<usize>, largest: f64) {
        let sum = |each: &dyn Fn(&Group) -> f64| {
            groups.iter().map(|group| group.weight * each(group)).sum::<f64>()
        };
        let Some(base) = unknowns.next() else {
            return self.fixed += sum(&|group| group.cost(price).min(largest));
        };
        self.weights.push((base, sum(&|_| 1.0)));
        if unknowns.is_empty() {
            self.fixed += sum(&|group| group.cost(price) - price.base as f64);
        }
        let rates =
            unknowns.enumerate().map(|(term, unknown)| (unknown, sum(&|group| group.counts[term])));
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
