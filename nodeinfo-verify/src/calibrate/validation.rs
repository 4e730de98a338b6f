//! Cross-validation: judges each way of pricing on samples that it did not see.

use super::Options;
use super::algebra::{median, quantile};
use super::calibration::{Calibration, Errors};
use super::error::{CalibrationError, Fault};
use super::fit::{Fit, Fitter};
use super::problem::Free;
use super::samples::{Sample, Samples};

const FOLDS: usize = 5;

/// The scale of the Cauchy loss by which two ways of pricing are compared.
const COMPARISON_SCALE: f64 = 0.1;

/// By how much each changed class should lower that loss, or the change may be chance.
const LEAST_GAIN: f64 = 2.0;

pub(super) fn calibrate(
    samples: &Samples,
    options: Options,
) -> Result<Calibration, CalibrationError> {
    let folds = folds(samples);
    let part = |keeps: &dyn Fn(usize) -> bool| -> Vec<&Sample> {
        samples
            .all
            .iter()
            .zip(&folds)
            .filter(|(_, fold)| keeps(**fold))
            .map(|(sample, _)| sample)
            .collect()
    };
    let (all, training) = (part(&|_| true), (0..FOLDS).map(|fold| part(&|it| it != fold)));
    let training: Vec<Vec<&Sample>> = training.collect();
    let whole = Fitter { samples, seen: &all, options };
    let validation = Validation {
        whole,
        folds: &folds,
        fitters: training.iter().map(|seen| Fitter { seen, ..whole }).collect(),
    };

    let declared =
        validation.ratios(&validation.fitters.iter().map(|it| it.declared()).collect::<Vec<_>>());
    let (fit, of_folds) = match options.cover {
        Some(cover) => validation.covering(cover),
        None => validation.typical(),
    }
    .map_err(CalibrationError)?;
    let fitted = validation.ratios(&of_folds);

    // Folds are noisy, and cannot judge a class that has one sample. So changes are given up only
    // if they explain little of the samples that they were fitted to, too.
    let as_declared = whole.declared();
    let in_sample = |fit: &Fit| loss(&validation.ratios(&vec![fit.clone(); FOLDS]));
    let changes =
        fit.prices.iter().zip(&as_declared.prices).filter(|(new, old)| new != old).count();
    let is_chance = loss(&fitted) >= loss(&declared)
        && in_sample(&as_declared) - in_sample(&fit) < LEAST_GAIN * changes as f64;
    let keeps_unit = options.unit.is_none() && options.cover.is_none();
    let declared = median_error(&declared);
    Ok(if keeps_unit && (is_chance || changes == 0) {
        Calibration::new(whole, &as_declared, Errors { declared, fitted: declared })
    } else {
        Calibration::new(whole, &fit, Errors { declared, fitted: median_error(&fitted) })
    })
}

struct Validation<'a> {
    whole: Fitter<'a>,
    /// Each sample's.
    folds: &'a [usize],
    /// For each fold, one that sees all the others.
    fitters: Vec<Fitter<'a>>,
}

impl Validation<'_> {
    /// The fit to all the samples, and that for each fold.
    fn typical(&self) -> Result<(Fit, Vec<Fit>), Fault> {
        let fit = self.whole.typical()?;
        Ok((fit, self.fitters.iter().map(|fitter| fitter.typical()).collect::<Result<_, _>>()?))
    }

    /// The same with a margin, which is that of conformal prediction: a quantile of how far unseen
    /// samples go over.
    fn covering(&self, cover: f64) -> Result<(Fit, Vec<Fit>), Fault> {
        let Self { whole, folds, fitters } = self;
        let worst = whole.worst_case(cover)?;
        let of_folds: Vec<_> =
            fitters.iter().map(|it| it.worst_case(cover)).collect::<Result<_, _>>()?;
        let rows = whole.problem(&whole.declared_prices(), Free::BasesAndRates).rows;
        // The final fit has seen every class, so a fold that has not says nothing of it.
        let is_known = |sample: &Sample| {
            sample.groups.iter().all(|it| whole.samples.classes[it.class].holders > 1)
        };
        let unseen = rows.iter().zip(*folds).zip(whole.seen).filter(|(_, sample)| is_known(sample));
        let unseen: Vec<f64> =
            unseen.map(|((row, fold), _)| row.measured / of_folds[*fold].predict(row)).collect();
        let share = cover * (1.0 + 1.0 / unseen.len().max(1) as f64);
        let seen = quantile(rows.iter().map(|row| row.measured / worst.predict(row)), cover);
        let least = if cover > 0.5 { 1.0 } else { 0.0 };
        // A hair more, so that a sample on the very edge is not lost to rounding.
        let margin =
            quantile(unseen, share).into_iter().chain(seen).fold(least, f64::max) * (1.0 + 1e-9);
        let fits =
            fitters.iter().zip(&of_folds).map(|(fitter, worst)| fitter.covering(worst, margin));
        Ok((whole.covering(&worst, margin), fits.collect()))
    }

    /// For each sample, what the fit that did not see it predicts, over what was measured.
    fn ratios(&self, of_folds: &[Fit]) -> Vec<f64> {
        let samples = self.whole.samples;
        let ratio = |(sample, fold): (&Sample, &usize)| {
            of_folds[*fold].predict(samples, sample) / sample.measured
        };
        samples.all.iter().zip(self.folds).map(ratio).collect()
    }
}

/// Each sample's fold.
///
/// Folds are runs of neighbours, since those tend to come from one source and a shuffle would
/// flatter the fit. But where a run has nearly all of a class's samples, as when benchmarks are
/// grouped by opcode, those samples are dealt out over all the folds, or no fit would ever see that
/// class.
fn folds(samples: &Samples) -> Vec<usize> {
    let count = samples.all.len();
    let mut folds: Vec<usize> = (0..count).map(|index| index * FOLDS / count).collect();
    let mut holders = vec![Vec::new(); samples.classes.len()];
    for (index, sample) in samples.all.iter().enumerate() {
        sample
            .groups
            .chunk_by(|a, b| a.class == b.class)
            .for_each(|it| holders[it[0].class].push(index));
    }
    let mut next = 0;
    for (holders, class) in
        holders.iter().zip(&samples.classes).filter(|(_, class)| class.left_alone.is_none())
    {
        let most = if class.benchmarks > 0 { 0.5 } else { 0.9 };
        let in_fold = |fold| holders.iter().filter(|index| folds[**index] == fold).count();
        if (0..FOLDS).any(|fold| in_fold(fold) as f64 > most * holders.len() as f64) {
            for &index in holders {
                (folds[index], next) = (next % FOLDS, next + 1);
            }
        }
    }
    folds
}

fn median_error(ratios: &[f64]) -> f64 {
    median(ratios.iter().map(|ratio| (ratio - 1.0).abs())).unwrap_or_default().min(f64::MAX)
}

/// Unlike the median error, this sees a gain on a few of the samples.
fn loss(ratios: &[f64]) -> f64 {
    ratios.iter().map(|ratio| (ratio.ln() / COMPARISON_SCALE).powi(2).ln_1p()).sum()
}
