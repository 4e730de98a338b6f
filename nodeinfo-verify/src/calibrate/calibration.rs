//! The result of a calibration: a model, a line, two errors, and what could not be fitted.

use std::collections::BTreeMap;

use nodeinfo::__shared::ModelInternals;
use nodeinfo::{Cost, CostModel, Dimension, Formula, NodeClass};

use super::fit::{Fit, Fitter};
use super::model;
use super::review::Review;
use super::sample::{Line, Price};
use super::sampled_class::SampledClass;
use super::samples::Samples;
use super::unfitted::{Reason, Unfitted};

/// How well some costs predict measurements, and costs that predict them better.
///
/// It prints both errors and the class that is predicted worst, then the ten classes that were most
/// wrong, each with what to paste; `{:#}` prints all that changed. Notes follow on what the samples could not tell.
///
/// A class of unknown cost is given one. A cost above 0 is never fitted to 0, in a dimension that
/// is not signed, unless one of its samples measures 0. [`unfitted`](Self::unfitted) lists the classes that are not fitted.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Calibration {
    pub(super) dimension: Dimension,
    pub(super) samples: usize,
    pub(super) cover: Option<f64>,
    pub(super) line: Line,
    errors: Errors,
    /// Most wrong first.
    pub(super) changes: Vec<Entry>,
    /// The sampled classes that keep their cost, and which a changed ancestor would take with it.
    pub(super) pins: Vec<Entry>,
    unfitted: Vec<Unfitted>,
    model: CostModel,
    pub(super) review: Review,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Errors {
    pub(super) declared: f64,
    pub(super) fitted: f64,
}

/// An entry of the model.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) class: &'static NodeClass,
    pub(super) declared: Formula,
    pub(super) fitted: Formula,
    pub(super) is_dynamic: bool,
    pub(super) holders: usize,
}

impl Entry {
    fn new(class: &SampledClass, fitted: Formula) -> Self {
        let SampledClass { is_dynamic, holders, .. } = *class;
        Self { class: class.class, declared: class.formula.clone(), fitted, is_dynamic, holders }
    }
}

impl Calibration {
    pub(super) fn new(fitter: Fitter<'_>, fit: &Fit, errors: Errors) -> Self {
        let (samples, review) = (fitter.samples, Review::new(fitter, fit, errors.fitted));
        let (has_unit, changes) = (samples.options.unit.is_some(), changes(samples, fit, &review));
        let unsampled = samples.unsampled.iter();
        let mut unfitted: Vec<_> =
            unsampled.map(|class| Unfitted { class, reason: Reason::Unsampled }).collect();
        let mut entries: BTreeMap<_, _> =
            changes.iter().map(|entry| (entry.class, entry.fitted.clone())).collect();
        let changed = model::with_entries(samples, entries.clone());
        let mut pins = Vec::new();
        for (sampled, doubt) in samples.classes.iter().zip(&review.doubts) {
            let class = sampled.class;
            if entries.contains_key(class) {
                continue;
            }
            // With a unit, a coefficient that the samples bear out was measured like any other.
            let is_known = sampled.formula.base().known().is_some();
            let reason = sampled.left_alone.or(*doubt);
            let reason = reason.or((!has_unit || !is_known).then_some(Reason::NoBetterFit));
            unfitted.extend(reason.map(|reason| Unfitted { class, reason }));
            // An entry of `UNSET` would be no entry.
            let is_unset = sampled.formula.base() == Cost::UNSET;
            let kept = if is_unset { Cost::UNKNOWN.into() } else { sampled.formula.clone() };
            let has_moved = changed.entry_for(samples.dimension, class)
                != samples.model.entry_for(samples.dimension, class);
            let is_placeholder = has_unit && reason.is_some();
            if has_moved && !is_placeholder {
                pins.push(Entry::new(sampled, kept.clone()));
            }
            if (has_moved || has_unit) && !is_placeholder {
                entries.insert(class, kept);
            }
        }
        unfitted.sort_by_key(|unfitted| unfitted.class);
        let build = if has_unit { model::without_placeholders } else { model::with_entries };
        Self {
            dimension: samples.dimension,
            samples: samples.all.len(),
            cover: samples.options.cover,
            line: fit.line,
            errors,
            changes,
            pins,
            unfitted,
            model: build(samples, entries),
            review,
        }
    }

    /// The model that was calibrated, with the fitted entries in it. If the provider had no model,
    /// it has the fitted entries alone. Lay it [over](CostModel::over) any context that they need.
    ///
    /// With a `unit`, a class that is [not fitted](Self::unfitted) has no price, unless it is
    /// `IGNORED` or the calibrated model had an entry for it. The result is then closed, unless a
    /// dynamic cost was fitted.
    ///
    /// Without `unit` and `cover`, nothing is changed if fitting did not predict unseen samples
    /// better. Where each changed class has just one sample, which then cannot be left out, it is
    /// judged on the samples that it saw.
    pub fn model(&self, name: impl Into<String>) -> CostModel {
        let mut model = self.model.clone();
        model.rename(name.into());
        model
    }

    /// The measurement to expect of a graph that has this total under the [model](Self::model).
    /// It is always positive.
    pub fn predict(&self, total: f64) -> f64 {
        self.line.predict(total)
    }

    /// The median of `|predicted - measured| / measured` with the provider's costs, through a
    /// robustly fitted straight line. Each sample is predicted by a line that did not see it. With a
    /// `unit`, that is the line's slope.
    pub fn declared_error(&self) -> f64 {
        self.errors.declared
    }

    /// The same with the fitted costs, each sample predicted by a fit that did not see it. Where
    /// the declared costs are kept, this is their error. With `cover`, it includes the margin.
    pub fn fitted_error(&self) -> f64 {
        self.errors.fitted
    }

    /// Each sampled class that is not fitted, sorted by path. With a `unit`, it also has each
    /// concrete class of a sampled enum that is in no sample.
    pub fn unfitted(&self) -> &[Unfitted] {
        &self.unfitted
    }

    /// The positions, in order, of the samples that the result predicts far worse than its stated
    /// error: by eight times that, and by at least a tenth.
    pub fn outliers(&self) -> &[usize] {
        &self.review.outliers
    }
}

/// The classes whose price has changed, by how far that moves the predictions.
fn changes(samples: &Samples, fit: &Fit, review: &Review) -> Vec<Entry> {
    let mut effects = vec![0.0; samples.classes.len()];
    for sample in &samples.all {
        for group in &sample.groups {
            let change = group.cost(&fit.prices[group.class])
                - group.cost(&samples.classes[group.class].declared);
            // Capped, so that one wild sample does not decide the order.
            effects[group.class] += (fit.line.slope * group.weight * change.abs()
                / (sample.measured + sample.slack))
                .min(1.0);
        }
    }
    let all = samples.classes.iter().zip(&fit.prices).zip(effects);
    let all =
        all.zip(&review.doubts).filter_map(|(priced, doubt)| doubt.is_none().then_some(priced));
    let mut changed: Vec<_> =
        all.filter(|((class, price), _)| class.is_changed_by(price)).collect();
    changed.sort_by(|((a, _), a_effect), ((b, _), b_effect)| {
        b_effect.total_cmp(a_effect).then_with(|| a.class.cmp(b.class))
    });
    let entry = |((class, price), _): ((&SampledClass, &Price), f64)| {
        Entry::new(class, price.formula(&class.quantities))
    };
    changed.into_iter().map(entry).collect()
}
