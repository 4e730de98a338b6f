//! All the samples as a fit sees them: checked, and with their classes in groups.

use std::ops::RangeInclusive;

use nodeinfo::__shared::Hierarchy;
use nodeinfo::{CostModel, Dimension, NodeClass};

use super::collector::{Collector, Nodes};
use super::error::{CalibrationError, ErrorKind, FEWEST_SAMPLES, MOST_TOGETHER};
use super::matrix::Partition;
use super::sample::Sample;
use super::sampled_class::{SampledClass, Treatment};
use super::statistics::median;
use super::unfitted::Reason;

/// Measurements and weights in here can be divided and squared without overflow.
pub(super) const SAFE: RangeInclusive<f64> = 1e-30..=1e30;

/// Fewer samples will do for a class if they are its benchmarks: it makes up most of their nodes.
const FEWEST_BENCHMARKS: usize = 3;

pub(super) struct Samples {
    pub(super) dimension: Dimension,
    pub(super) options: Options,
    pub(super) classes: Vec<SampledClass>,
    /// The classes' indices, with those that share samples next to each other.
    pub(super) order: Vec<usize>,
    pub(super) all: Vec<Sample>,
    /// How many more there are, which have only ignored classes.
    pub(super) left_out: usize,
    /// With a unit, the concrete classes of the sampled enums that are in no sample.
    pub(super) unsampled: Vec<&'static NodeClass>,
    /// The model that was calibrated, or an empty one.
    pub(super) model: CostModel,
}

impl Samples {
    pub(super) fn new(collector: &Collector, options: Options) -> Result<Self, ErrorKind> {
        check(collector, options)?;
        let mut classes: Vec<_> = collector.classes.iter().map(SampledClass::new).collect();
        let sample = |(position, (nodes, measured)): (usize, &(Vec<Nodes>, f64))| {
            Sample::new(position, nodes, *measured, options.unit.unwrap_or_default(), &mut classes)
        };
        let mut all: Vec<Sample> = collector.samples.iter().enumerate().map(sample).collect();
        // Even through the folds or the noise, an ignored class must move no other price.
        let is_ignored = |class: usize| classes[class].left_alone == Some(Reason::Ignored);
        let is_useful =
            |sample: &Sample| sample.groups.is_empty() || !sample.classes().all(is_ignored);
        if all.iter().filter(|sample| is_useful(sample)).count() >= FEWEST_SAMPLES {
            all.retain(is_useful);
        }
        let left_out = collector.samples.len() - all.len();
        // Where each class has just one benchmark, one is all that there is to go by.
        let usual = median(classes.iter().map(|class| class.holders as f64)).unwrap_or_default();
        let most_needed = if options.unit.is_some() { 1 } else { FEWEST_BENCHMARKS };
        for class in &mut classes {
            let has_benchmarks = class.benchmarks as f64 >= usual.clamp(1.0, most_needed as f64);
            class.settle(has_benchmarks || options.cover.is_some(), options.unit.is_some());
        }
        let order = together(&classes, &all)?;
        let is_unsampled = |class: &&NodeClass| !class.is_abstract() && !collector.has(class);
        let types = collector.types.iter().copied().filter(|_| options.unit.is_some());
        let unsampled = Hierarchy::of(types).classes().filter(is_unsampled).collect();
        Ok(Self {
            dimension: collector.dimension,
            options,
            classes,
            order,
            all,
            left_out,
            unsampled,
            model: collector.model.clone().unwrap_or_else(|| CostModel::new("")),
        })
    }
}

fn check(collector: &Collector, options: Options) -> Result<(), ErrorKind> {
    for (sample, (nodes, measured)) in collector.samples.iter().enumerate() {
        let weight: f64 = nodes.iter().map(|nodes| nodes.weight).sum();
        // Only a unit can say how near to nothing a prediction must be.
        let is_nothing = *measured == 0.0 && options.unit.is_some();
        match collector.error {
            _ if !(is_nothing || *measured > 0.0 && measured.is_finite()) => {
                return Err(ErrorKind::Measurement { sample, value: *measured });
            }
            Some(error) if CalibrationError(error).sample() == Some(sample) => {
                return Err(error);
            }
            _ if (is_nothing || SAFE.contains(measured))
                && (nodes.is_empty() || SAFE.contains(&weight)) => {}
            _ => return Err(ErrorKind::OutOfRange { sample }),
        }
    }
    match collector.samples.len() {
        count @ ..FEWEST_SAMPLES => Err(ErrorKind::TooFew { count }),
        _ if collector.classes.is_empty() => Err(ErrorKind::NoNodes),
        _ => Ok(()),
    }
}

/// Groups the classes whose coefficients must be fitted together, and lists them group by group.
fn together(classes: &[SampledClass], samples: &[Sample]) -> Result<Vec<usize>, ErrorKind> {
    let mut partition = Partition::new(classes.len());
    let is_fitted = |class: &usize| classes[*class].treatment != Treatment::Fixed;
    for sample in samples {
        let mut fitted = sample.classes().filter(is_fitted);
        let Some(first) = fitted.next() else { continue };
        fitted.for_each(|other| partition.join(first, other));
    }
    let groups = partition.into_groups();
    let coefficients =
        |group: &Vec<usize>| group.iter().map(|class| 1 + classes[*class].quantities.len()).sum();
    match groups.iter().map(coefficients).max() {
        Some(count) if count > MOST_TOGETHER => Err(ErrorKind::TooManyTogether { count }),
        _ => Ok(groups.concat()),
    }
}

/// What the user has asked of a fit. Each is set by the method of `Calibrator` that has its name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Options {
    pub(super) unit: Option<f64>,
    pub(super) cover: Option<f64>,
    pub(super) denominator: Option<u64>,
}
