//! The user's samples, boiled down to how much of each class they hold.

use std::ops::RangeInclusive;

use nodeinfo::{Cost, Dimension, Formula, NodeClass};

use super::algebra::median;
use super::calibration::Reason;
use super::collector::{CollectedClass, Collector, Nodes};
use super::error::{CalibrationError, FEWEST_SAMPLES, Fault};
use super::price::{Price, Rate};

/// Measurements and weights in here can be divided and squared without overflow.
pub(super) const SAFE: RangeInclusive<f64> = 1e-30..=1e30;

/// A class in fewer samples keeps its cost, since they could all be wild.
pub(super) const FEWEST_HOLDERS: usize = 5;

/// Fewer will do if they are benchmarks of that class: it makes up most of their nodes.
const FEWEST_BENCHMARKS: usize = 3;

impl Collector {
    /// What is wrong with the sample at that position.
    fn fault_in(&self, sample: usize) -> Option<Fault> {
        let (nodes, measured) = &self.samples[sample];
        let weight: f64 = nodes.iter().map(|nodes| nodes.weight).sum();
        match self.bad_frequency {
            _ if !(*measured > 0.0 && measured.is_finite()) => {
                Some(Fault::Measurement { sample, value: *measured })
            }
            Some(fault @ Fault::Frequency { sample: other, .. }) if other == sample => Some(fault),
            _ if SAFE.contains(measured) && (nodes.is_empty() || SAFE.contains(&weight)) => None,
            _ => Some(Fault::OutOfRange { sample }),
        }
    }

    /// With `fits_rare_classes`, one sample is enough to change a class.
    pub(super) fn finish(&self, fits_rare_classes: bool) -> Result<Samples, CalibrationError> {
        let fault = match self.samples.len() {
            count @ ..FEWEST_SAMPLES => Some(Fault::TooFew { count }),
            _ => self.classes.is_empty().then_some(Fault::NoNodes),
        };
        if let Some(fault) = (0..self.samples.len()).find_map(|it| self.fault_in(it)).or(fault) {
            return Err(CalibrationError(fault));
        }
        let mut classes: Vec<SampledClass> = self.classes.iter().map(SampledClass::new).collect();
        let all = self
            .samples
            .iter()
            .map(|(nodes, measured)| Sample::new(nodes, *measured, &mut classes))
            .collect();
        // Where each class has just one benchmark, one is all that there is to go by.
        let usual = median(classes.iter().map(|class| class.holders as f64)).unwrap_or_default();
        for class in classes.iter_mut().filter(|class| class.left_alone.is_none()) {
            let has_benchmarks =
                class.benchmarks as f64 >= usual.clamp(1.0, FEWEST_BENCHMARKS as f64);
            if class.holders == 0 {
                class.left_alone = Some(Reason::NeverKnown);
            } else if class.holders < FEWEST_HOLDERS && !has_benchmarks && !fits_rare_classes {
                class.left_alone = Some(Reason::FewSamples(class.holders));
            }
        }
        Ok(Samples { dimension: self.dimension, classes, all })
    }
}

pub(super) struct Samples {
    pub(super) dimension: Dimension,
    pub(super) classes: Vec<SampledClass>,
    pub(super) all: Vec<Sample>,
}

pub(super) struct SampledClass {
    pub(super) class: &'static NodeClass,
    /// What the provider gives. A cost that varies, and follows no formula, is `declared`.
    pub(super) formula: Formula,
    /// The same as numbers, in which an unknown cost is 0.
    pub(super) declared: Price,
    pub(super) quantities: Vec<String>,
    pub(super) is_dynamic: bool,
    /// How many samples have a node of it whose cost can be fitted.
    pub(super) holders: usize,
    /// How many of those it makes up most of.
    pub(super) benchmarks: usize,
    /// Some of its nodes have no cost to scale, and count as free.
    pub(super) has_unknown_nodes: bool,
    pub(super) left_alone: Option<Reason>,
}

impl SampledClass {
    fn new(seen: &CollectedClass) -> Self {
        let names_declared = seen.formula.terms().any(|term| term.quantity() == "declared");
        let formula = match seen.formula.flat() {
            Some(_) if !seen.varies => seen.first_cost.into(),
            None if seen.follows_formula && !names_declared => seen.formula.clone(),
            _ => "declared".parse().expect("it is a formula"),
        };
        let terms = || formula.terms().filter(|term| term.rate().0 != 0);
        let rates =
            terms().map(|term| Rate { numerator: term.rate().0, denominator: term.rate().1 });
        Self {
            class: seen.class,
            declared: Price { base: formula.base().value(), rates: rates.collect() },
            quantities: terms().map(|term| term.quantity().into()).collect(),
            is_dynamic: terms().any(|term| term.quantity() == "declared"),
            holders: 0,
            benchmarks: 0,
            has_unknown_nodes: false,
            left_alone: (!seen.varies && seen.first_cost == Cost::IGNORED)
                .then_some(Reason::Ignored),
            formula: formula.clone(),
        }
    }
}

pub(super) struct Sample {
    pub(super) measured: f64,
    /// Sorted by class.
    pub(super) groups: Vec<Group>,
    /// Most of its nodes have a cost that cannot be worked out, so it says little of the others.
    pub(super) is_mostly_unknown: bool,
}

/// The nodes of one sample that cost alike under any price.
pub(super) struct Group {
    pub(super) class: usize,
    /// How many there are, or the sum of their frequencies.
    pub(super) weight: f64,
    /// One for each of the class's rates.
    pub(super) counts: Vec<f64>,
    /// The counts are averages, so a term is not rounded.
    is_average: bool,
}

impl Sample {
    fn new(all: &[Nodes], measured: f64, classes: &mut [SampledClass]) -> Self {
        let mut groups = Vec::new();
        for Nodes { class: index, cost, counts, is_average, weight } in all {
            let class = &mut classes[*index];
            let counts = match cost.known() {
                // No formula that is fitted will give this node a cost either.
                None if !class.quantities.is_empty() => {
                    class.has_unknown_nodes = true;
                    continue;
                }
                Some(cost) if class.is_dynamic => vec![cost as f64],
                _ => counts[..class.quantities.len()].to_vec(),
            };
            groups.push(Group { class: *index, weight: *weight, counts, is_average: *is_average });
        }
        let whole: f64 = all.iter().map(|nodes| nodes.weight).sum();
        for of_class in groups.chunk_by(|a, b| a.class == b.class) {
            let (class, weight) =
                (&mut classes[of_class[0].class], of_class.iter().map(|it| it.weight));
            class.holders += 1;
            class.benchmarks += usize::from(weight.sum::<f64>() > 0.75 * whole);
        }
        let known: f64 = groups.iter().map(|group| group.weight).sum();
        Self { measured, groups, is_mostly_unknown: known < whole / 2.0 }
    }

    /// The total at those prices, exactly as a model would give it.
    pub(super) fn total(&self, prices: &[Price], largest: f64) -> f64 {
        self.groups
            .iter()
            .map(|group| group.weight * group.cost(&prices[group.class]).min(largest))
            .sum()
    }
}

impl Group {
    pub(super) fn cost(&self, price: &Price) -> f64 {
        let term = |(rate, count): (&Rate, &f64)| {
            let exact = rate.numerator as f64 * count / rate.denominator as f64;
            if self.is_average { exact } else { exact.trunc() }
        };
        price.base as f64 + price.rates.iter().zip(&self.counts).map(term).sum::<f64>()
    }
}
