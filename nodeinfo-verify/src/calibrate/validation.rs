//! Cross-validation: judges each way of pricing on samples that it did not see.

use super::calibration::{Calibration, Errors};
use super::error::ErrorKind;
use super::fit::{Fit, Fitter, Margin, WorstCase};
use super::problem::{Free, Row};
use super::sample::{Sample, largest};
use super::sampled_class::SampledClass;
use super::samples::Samples;
use super::statistics::{median, quantile};

/// The scale of the Cauchy loss by which two ways of pricing are compared.
const COMPARISON_SCALE: f64 = 0.1;

/// By how much each changed class should lower that loss, or the change may be chance.
const LEAST_GAIN: f64 = 2.0;

/// Two median errors that are this close print alike.
const SAME_ERROR: f64 = 0.0005;

/// More than rounding loses.
const HAIR: f64 = 1e-9;

pub(super) fn calibrate(samples: &Samples) -> Result<Calibration, ErrorKind> {
    let (options, folds) = (samples.options, assign_folds(samples));
    let part = |keeps: &dyn Fn(usize) -> bool| -> Vec<&Sample> {
        samples
            .all
            .iter()
            .zip(&folds)
            .filter(|(_, fold)| keeps(**fold))
            .map(|(sample, _)| sample)
            .collect()
    };
    let (all, training) = (part(&|_| true), (0..FOLDS).map(|fold| part(&|other| other != fold)));
    let training: Vec<Vec<&Sample>> = training.collect();
    let whole = Fitter::new(samples, &all);
    let validation = |whole: Fitter<'_>| -> Result<Trial, ErrorKind> {
        let fitters = training.iter().map(|seen| whole.seeing(seen)).collect();
        Validation { whole, folds: &folds, fitters }.trial()
    };

    let first = validation(whole)?;
    if options.unit.is_some() || options.cover.is_some() || first.is_better(whole) {
        return Ok(Calibration::new(whole, &first.fit, first.errors));
    }
    // Some of its changes are then real, and a cautious fit may keep only those.
    if first.is_beyond_chance(whole) {
        let second = validation(whole.cautious())?;
        if second.errors.fitted < second.errors.declared && second.changed(whole).count() > 0 {
            return Ok(Calibration::new(whole, &second.fit, second.errors));
        }
    }
    let errors = Errors { fitted: first.errors.declared, ..first.errors };
    Ok(Calibration::new(whole, &whole.declared(&first.fit), errors))
}

/// A fit to all the samples, and how well its way of fitting predicts unseen ones.
struct Trial {
    fit: Fit,
    errors: Errors,
    /// By how much the loss is less than under the declared costs.
    gain: f64,
}

impl Trial {
    /// Whether it changes a cost, and is to be preferred to the declared ones.
    fn is_better(&self, whole: Fitter<'_>) -> bool {
        let Errors { declared, fitted } = self.errors;
        match self.changed(whole).map(|class| class.holders).max() {
            None => false,
            // No fold can judge a class that has one sample, so it is judged where it was fitted.
            Some(1) => self.is_beyond_chance(whole),
            // A median is noisy, so the loss must agree with it.
            Some(_) => self.gain > 0.0 && fitted < declared + SAME_ERROR,
        }
    }

    /// Whether its changes explain more of the samples that it saw than as many would by chance.
    fn is_beyond_chance(&self, whole: Fitter<'_>) -> bool {
        let loss_of =
            |fit: &Fit| loss(whole.seen.iter().map(|sample| fit.ratio(whole.samples, sample)));
        let gain = loss_of(&whole.declared(&self.fit)) - loss_of(&self.fit);
        let changes = self.changed(whole).count();
        changes > 0 && gain >= LEAST_GAIN * changes as f64
    }

    fn changed<'a>(&self, whole: Fitter<'a>) -> impl Iterator<Item = &'a SampledClass> {
        let classes = whole.samples.classes.iter().zip(&self.fit.prices);
        classes.filter(|(class, new)| class.is_changed_by(new)).map(|(class, _)| class)
    }
}

struct Validation<'a> {
    whole: Fitter<'a>,
    /// Each sample's.
    folds: &'a [usize],
    /// For each fold, one that sees all the others.
    fitters: Vec<Fitter<'a>>,
}

impl Validation<'_> {
    fn trial(&self) -> Result<Trial, ErrorKind> {
        let (fit, of_folds) = match self.whole.samples.options.cover {
            Some(cover) if !self.is_exact() => self.covering(cover),
            _ => self.typical(),
        }?;
        let declared = self.fitters.iter().zip(&of_folds).map(|(fitter, fit)| fitter.declared(fit));
        let [declared, fitted] = [declared.collect(), of_folds].map(|fits| self.ratios(&fits));
        let errors = Errors { declared: median_error(&declared), fitted: median_error(&fitted) };
        Ok(Trial { fit, errors, gain: loss(declared) - loss(fitted) })
    }

    /// Whether whole coefficients give every measurement, as they may for counts of bytes. A margin would
    /// only round those up.
    fn is_exact(&self) -> bool {
        let Fitter { samples, seen, .. } = self.whole;
        let gives = |fit: &Fit, sample: &Sample| {
            let least = sample.least_total(&fit.prices, largest(samples.dimension));
            let ratios = [fit.ratio(samples, sample), sample.ratio(fit.line.predict(least))];
            ratios.iter().all(|ratio| (1.0..=1.0 + HAIR).contains(ratio))
        };
        let gives_all = |fit: Fit| seen.iter().all(|sample| gives(&fit, sample));
        samples.options.unit.is_some() && self.whole.typical().is_ok_and(gives_all)
    }

    /// The fit to all the samples, and that for each fold.
    fn typical(&self) -> Result<(Fit, Vec<Fit>), ErrorKind> {
        let fit = self.whole.typical()?;
        Ok((fit, self.fitters.iter().map(|fitter| fitter.typical()).collect::<Result<_, _>>()?))
    }

    /// The same with a margin, which is that of conformal prediction: a quantile of how far unseen
    /// samples go over.
    fn covering(&self, cover: f64) -> Result<(Fit, Vec<Fit>), ErrorKind> {
        let Self { whole, folds, fitters } = self;
        let worst = whole.worst_case(cover)?;
        let of_folds: Vec<_> =
            fitters.iter().map(|fitter| fitter.worst_case(cover)).collect::<Result<_, _>>()?;
        let rows = whole.problem(&whole.first_prices(), Free::BasesAndRates).rows;
        // The final fit has seen every class, so a fold that has not says nothing of it.
        let mut seen_by = vec![[false; FOLDS]; whole.samples.classes.len()];
        for (fold, fitter) in fitters.iter().enumerate() {
            fitter
                .seen
                .iter()
                .flat_map(|sample| sample.classes())
                .for_each(|class| seen_by[class][fold] = true);
        }
        let is_known =
            |sample: &Sample, fold: usize| sample.classes().all(|class| seen_by[class][fold]);
        // No price can cover a sample that has nothing to price.
        let all = rows.iter().zip(*folds).zip(whole.seen);
        let all = all.filter(|((row, _), _)| !row.weights.is_empty());
        let excess = |fit: &WorstCase, row: &Row, sample: &Sample| Margin {
            factor: row.measured / fit.predict(row),
            sample: sample.position,
        };
        let unseen: Vec<Margin> =
            (all.clone().filter(|((_, fold), sample)| is_known(sample, **fold)))
                .map(|((row, fold), sample)| excess(&of_folds[*fold], row, sample))
                .collect();
        let seen: Vec<Margin> = all.map(|((row, _), sample)| excess(&worst, row, sample)).collect();
        let at_share = |margins: &[Margin], share: f64| {
            let factor = quantile(margins.iter().map(|margin| margin.factor), share)?;
            margins.iter().copied().find(|margin| margin.factor.total_cmp(&factor).is_eq())
        };
        let share = cover * (1.0 + 1.0 / unseen.len().max(1) as f64);
        let needed = [at_share(&unseen, share), at_share(&seen, cover)].into_iter().flatten();
        let needed = needed.max_by(|a, b| a.factor.total_cmp(&b.factor));
        let least = if cover > 0.5 { 1.0 } else { 0.0 };
        // A hair more, so that a sample on the very edge is not lost to rounding.
        let margin = needed.map_or(1.0, |needed| needed.factor.max(least)) * (1.0 + HAIR);
        let fits =
            fitters.iter().zip(&of_folds).map(|(fitter, worst)| fitter.covering(worst, margin));
        Ok((Fit { margin: needed, ..whole.covering(&worst, margin) }, fits.collect()))
    }

    /// For each sample, what the fit that did not see it predicts, over what was measured.
    fn ratios(&self, of_folds: &[Fit]) -> Vec<f64> {
        let samples = self.whole.samples;
        let ratio = |(sample, fold): (&Sample, &usize)| of_folds[*fold].ratio(samples, sample);
        samples.all.iter().zip(self.folds).map(ratio).collect()
    }
}

fn median_error(ratios: &[f64]) -> f64 {
    median(ratios.iter().map(|ratio| (ratio - 1.0).abs())).unwrap_or_default().min(f64::MAX)
}

/// Unlike the median error, this sees a gain on a few of the samples.
fn loss(ratios: impl IntoIterator<Item = f64>) -> f64 {
    ratios.into_iter().map(|ratio| (ratio.ln() / COMPARISON_SCALE).powi(2).ln_1p()).sum()
}

const FOLDS: usize = 5;

/// A sample of no more classes is taken for a benchmark, with an instruction or two to set it up.
const MOST_IN_A_BENCHMARK: usize = 3;

/// With more than this share of a class's benchmarks in one fold, the others have too few to fit
/// it.
const MOST_BENCHMARKS_IN_A_FOLD: f64 = 0.5;

/// The same for a class that has no benchmarks, as a share of the samples that hold it.
const MOST_HOLDERS_IN_A_FOLD: f64 = 0.9;

/// Each sample's fold.
///
/// Folds are runs of neighbours, since those tend to come from one source and a shuffle would
/// flatter the fit. But benchmarks are grouped by class, and not by source. Where a run has most of
/// a class's benchmarks, those are dealt out over all the folds, or no fit would ever see that class.
/// So are benchmarks in the order of their sizes, or a fit would be judged far outside its range.
fn assign_folds(samples: &Samples) -> Vec<usize> {
    let count = samples.all.len();
    let mut folds: Vec<usize> = (0..count).map(|index| index * FOLDS / count).collect();
    let mut benchmarks = vec![Vec::new(); samples.classes.len()];
    for (index, sample) in samples.all.iter().enumerate() {
        let is_small = sample.classes().count() <= MOST_IN_A_BENCHMARK;
        for class in
            sample.classes().filter(|class| is_small || sample.benchmark_of == Some(*class))
        {
            benchmarks[class].push(index);
        }
    }
    let mut next = 0;
    let classes = benchmarks.iter().zip(&samples.classes).enumerate();
    for (index, (own, class)) in classes.filter(|(_, (_, class))| class.left_alone.is_none()) {
        let most = if class.benchmarks > 0 {
            MOST_BENCHMARKS_IN_A_FOLD * own.len() as f64
        } else {
            MOST_HOLDERS_IN_A_FOLD * class.holders as f64
        };
        let in_fold = |fold| own.iter().filter(|index| folds[**index] == fold).count();
        if (0..FOLDS).any(|fold| in_fold(fold) as f64 > most) || is_by_size(samples, index, own) {
            for &index in own {
                (folds[index], next) = (next % FOLDS, next + 1);
            }
        }
    }
    folds
}

/// Whether one of the class's quantities only grows, or only shrinks, along those samples.
fn is_by_size(samples: &Samples, class: usize, own: &[usize]) -> bool {
    let groups = own
        .iter()
        .filter_map(|index| samples.all[*index].groups.iter().find(|group| group.class == class));
    (0..samples.classes[class].quantities.len()).any(|term| {
        let sizes = groups.clone().map(|group| group.counts[term]);
        sizes.clone().is_sorted() != sizes.rev().is_sorted()
    })
}
