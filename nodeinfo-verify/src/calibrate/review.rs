//! Where a finished fit is weak. A median error cannot show one wrong class, so each is looked at.

use nodeinfo::NodeClass;

use super::certainty::Certainty;
use super::fit::{Fit, Fitter, Margin};
use super::problem::{Coefficient, Free};
use super::sampled_class::SampledClass;
use super::samples::Samples;
use super::statistics::{DEVIATIONS, median};
use super::unfitted::{Reason, doubts};

/// A sample or a class is far off if it is this many times the usual error off, as logarithms.
const USUAL_ERRORS: f64 = 8.0;

/// And at least this far, so that exact data has none.
const LEAST_MISS: f64 = 0.1;

/// The standard deviation of a normal distribution, over the median of its absolute values.
const DEVIATION_PER_MEDIAN: f64 = 1.48;

/// At least this share of the samples is taken to show the noise. It is lower than in the search,
/// since to overstate the noise only withholds a price.
const LEAST_SPARE: f64 = 0.1;

/// A class, and the quantity of one of its rates. With no quantity it is the class's base.
pub(super) type ClassCoefficient = (&'static NodeClass, Option<String>);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Review {
    /// The worst class, and then the others that are far off.
    pub(super) misses: Vec<Miss>,
    /// For each class that has rates, the sizes at which it was sampled.
    pub(super) ranges: Vec<(&'static NodeClass, Vec<Range>)>,
    /// Those are the means of whole runs.
    pub(super) has_averages: bool,
    pub(super) outliers: Vec<usize>,
    /// That of `cover`, if it is more than the noise explains.
    pub(super) margin: Option<Margin>,
    /// How many samples have only ignored classes.
    pub(super) left_out: usize,
    /// How many samples measure no more than is predicted.
    pub(super) covered: usize,
    /// Groups of coefficients that cannot be told apart: each a class's, or else the offset.
    pub(super) confounded: Vec<Vec<Option<ClassCoefficient>>>,
    /// With a unit, the coefficients that may be off by that share of themselves.
    pub(super) rough: Vec<(ClassCoefficient, f64)>,
    /// For each sampled class, why a unit's samples do not tell its price, if they do not.
    pub(super) doubts: Vec<Option<Reason>>,
    /// How many fitted classes are in only one sample.
    pub(super) lone_classes: usize,
    pub(super) partly_unknown: Vec<&'static NodeClass>,
}

/// How a class's own samples are predicted, as ratios to their measurements.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Miss {
    pub(super) class: &'static NodeClass,
    pub(super) samples: usize,
    pub(super) has_benchmarks: bool,
    /// The least and the greatest over its benchmarks. If it has none, both are the median over the
    /// samples that hold it, since the worst of those may be the error of another class.
    pub(super) ratios: [f64; 2],
}

impl Miss {
    /// How far off it is at worst, as a logarithm.
    pub(super) fn size(&self) -> f64 {
        self.ratios[0].ln().abs().max(self.ratios[1].ln().abs())
    }
}

/// A quantity, and its least and greatest value.
pub(super) type Range = (String, f64, f64);

impl Review {
    pub(super) fn new(fitter: Fitter<'_>, fit: &Fit, stated_error: f64) -> Self {
        let samples = fitter.samples;
        let ratios: Vec<f64> =
            samples.all.iter().map(|sample| fit.ratio(samples, sample)).collect();
        let limit = (USUAL_ERRORS * stated_error.ln_1p()).max(LEAST_MISS);
        // About their own middle, which under `cover` is above 1.
        let (middle, spread) = middle_and_spread(&ratios);
        let explained = middle.abs().min(USUAL_ERRORS * spread);

        let problem = fitter.problem(&fit.prices, Free::BasesAndRates);
        // What rounding and a margin add is no noise.
        let unrounded =
            samples.options.unit.map_or_else(|| ratios.clone(), |_| fitter.unrounded_ratios());
        let certainty = Certainty::new(&problem, unrounded.iter().copied());
        // Each coefficient that is fitted makes the samples look less noisy than they are.
        let spare = (1.0 - problem.unknowns.len() as f64 / ratios.len() as f64).max(LEAST_SPARE);
        let noise = DEVIATION_PER_MEDIAN * middle_and_spread(&unrounded).1 / spare;
        let confounded = certainty.confounded().into_iter().filter_map(|group| {
            let named = group.into_iter().filter(|member| *member != Coefficient::SetAside);
            Some(named.map(|member| class_coefficient(samples, member)).collect::<Vec<_>>())
                .filter(|members| !members.is_empty())
        });
        let fitted = samples.classes.iter().filter(|class| class.left_alone.is_none());
        Self {
            misses: misses(
                samples,
                fit,
                &ratios,
                (explained + USUAL_ERRORS * spread).max(LEAST_MISS),
            ),
            ranges: ranges(samples),
            has_averages: samples
                .all
                .iter()
                .flat_map(|sample| &sample.groups)
                .any(|group| group.is_average),
            outliers: (samples.all.iter().zip(&ratios))
                .filter(|(_, ratio)| ratio.ln().abs() > limit)
                .map(|(sample, _)| sample.position)
                .collect(),
            margin: fit
                .margin
                .filter(|margin| margin.factor.ln() > (USUAL_ERRORS * spread).max(LEAST_MISS)),
            left_out: samples.left_out,
            covered: ratios.iter().filter(|ratio| **ratio >= 1.0).count(),
            confounded: confounded.collect(),
            rough: rough(samples, fit, certainty.deviations(noise)),
            doubts: doubts(samples, fit, &certainty, noise),
            lone_classes: fitted.filter(|class| class.holders == 1).count(),
            partly_unknown: samples
                .classes
                .iter()
                .filter(|sampled| sampled.has_unknown_nodes)
                .map(|sampled| sampled.class)
                .collect(),
        }
    }
}

/// The median of the ratios' logarithms, and their median distance from it.
fn middle_and_spread(ratios: &[f64]) -> (f64, f64) {
    let middle = median(ratios.iter().map(|ratio| ratio.ln())).unwrap_or_default();
    (middle, median(ratios.iter().map(|ratio| (ratio.ln() - middle).abs())).unwrap_or_default())
}

fn class_coefficient(samples: &Samples, coefficient: Coefficient) -> Option<ClassCoefficient> {
    match coefficient {
        Coefficient::Base(class) => Some((samples.classes[class].class, None)),
        Coefficient::Rate(class, term) => {
            let class = &samples.classes[class];
            Some((class.class, Some(class.quantities[term].clone())))
        }
        Coefficient::SetAside | Coefficient::Offset => None,
    }
}

fn misses(samples: &Samples, fit: &Fit, ratios: &[f64], limit: f64) -> Vec<Miss> {
    // For each class, the ratios of its benchmarks, and those of all the samples that hold it.
    let mut of_classes = vec![(Vec::new(), Vec::new()); samples.classes.len()];
    for (sample, ratio) in samples.all.iter().zip(ratios) {
        // An instruction or two may set a benchmark up, and are not to be blamed for it.
        let dearest = samples.options.unit.and_then(|_| sample.mostly_paid_by(&fit.prices));
        if let Some(class) = dearest.or(sample.benchmark_of) {
            of_classes[class].0.push(*ratio);
        }
        sample.classes().for_each(|class| of_classes[class].1.push(*ratio));
    }
    let mut misses = Vec::new();
    let fitted =
        samples.classes.iter().zip(of_classes).filter(|(class, _)| class.left_alone.is_none());
    for (&SampledClass { class, benchmarks, .. }, (own, all)) in fitted {
        let on_own = (!own.is_empty()).then(|| {
            let widen = |[least, most]: [f64; 2], ratio: &f64| [ratio.min(least), ratio.max(most)];
            let ratios = own.iter().fold([f64::MAX, 0.0], widen);
            Miss { class, samples: own.len(), has_benchmarks: true, ratios }
        });
        let on_all = (benchmarks == 0 || own.is_empty()).then(|| {
            let (samples, ratios) = (all.len(), [median(all).unwrap_or(1.0); 2]);
            Miss { class, samples, has_benchmarks: false, ratios }
        });
        misses
            .extend(on_all.into_iter().chain(on_own).max_by(|a, b| a.size().total_cmp(&b.size())));
    }
    misses.sort_by(|a, b| b.size().total_cmp(&a.size()).then_with(|| a.class.cmp(b.class)));
    misses.truncate(misses.iter().take_while(|miss| miss.size() > limit).count().max(1));
    misses
}

/// For each sampled class, the range of each of its quantities.
pub(super) fn ranges_by_index(samples: &Samples) -> Vec<Vec<Range>> {
    let empty = |name: &String| (name.clone(), f64::MAX, f64::MIN);
    let mut ranges: Vec<Vec<Range>> =
        samples.classes.iter().map(|class| class.quantities.iter().map(empty).collect()).collect();
    for group in samples.all.iter().flat_map(|sample| &sample.groups) {
        for ((_, least, most), count) in ranges[group.class].iter_mut().zip(&group.counts) {
            (*least, *most) = (least.min(*count), most.max(*count));
        }
    }
    ranges
}

fn ranges(samples: &Samples) -> Vec<(&'static NodeClass, Vec<Range>)> {
    let all = samples.classes.iter().zip(ranges_by_index(samples));
    let with_rates =
        all.filter(|(class, ranges)| class.holders > 0 && !class.is_dynamic && !ranges.is_empty());
    with_rates.map(|(class, ranges)| (class.class, ranges)).collect()
}

/// Without a unit the declared coefficients stand where the samples say little, so none is named.
fn rough(
    samples: &Samples,
    fit: &Fit,
    deviations: impl Iterator<Item = (Coefficient, f64)>,
) -> Vec<(ClassCoefficient, f64)> {
    let share = |(coefficient, deviation): (Coefficient, f64)| {
        let value = match coefficient {
            Coefficient::Base(class) => (fit.prices[class].base as f64).abs().max(1.0),
            Coefficient::Rate(class, term) => fit.prices[class].rates[term].value().abs(),
            Coefficient::SetAside | Coefficient::Offset => return None,
        };
        let share = DEVIATIONS * deviation / samples.options.unit? / value;
        Some((class_coefficient(samples, coefficient)?, share))
            .filter(|_| share > LEAST_MISS && value > 0.0)
    };
    let mut rough: Vec<_> = deviations.filter_map(share).collect();
    rough.sort_by(|a, b| b.1.total_cmp(&a.1));
    rough
}
