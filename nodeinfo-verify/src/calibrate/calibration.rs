//! The result of a calibration: a model, a line, two errors, and what could not be fitted.

use nodeinfo::{Cost, CostModel, Dimension, Formula, NodeClass};

use super::fit::{Fit, Fitter};
use super::price::{Line, Price};
use super::review::Review;
use super::sampled_class::SampledClass;
use super::samples::Samples;
use super::unfitted::{Reason, Unfitted};

/// How well some costs predict measurements, and costs that predict them better.
///
/// It prints both errors and the class that is predicted worst, then the ten classes that were most
/// wrong, each with what to paste; `{:#}` prints all that changed. Notes follow on what the samples could not tell.
///
/// A class of unknown cost is given one. A cost above 0 is never fitted to 0, in a dimension that
/// is not signed, unless one of its samples measures 0. [`unfitted`](Self::unfitted) lists the classes that keep their cost.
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
        let samples = fitter.samples;
        let unsampled = samples.unsampled.iter();
        let mut calibration = Self {
            dimension: samples.dimension,
            samples: samples.all.len(),
            cover: samples.options.cover,
            line: fit.line,
            errors,
            changes: changes(samples, fit),
            pins: Vec::new(),
            unfitted: unsampled
                .map(|class| Unfitted { class, reason: Reason::Unsampled })
                .collect(),
            review: Review::new(fitter, fit, errors.fitted),
        };
        calibration.keep_the_rest(samples, &fit.prices);
        calibration
    }

    fn keep_the_rest(&mut self, samples: &Samples, prices: &[Price]) {
        let changed = self.model("");
        for (class, _) in
            samples.classes.iter().zip(prices).filter(|(class, price)| !class.is_changed_by(price))
        {
            self.unfitted.push(Unfitted {
                class: class.class,
                reason: class.left_alone.unwrap_or(Reason::NoBetterFigure),
            });
            if changed.entry_for(self.dimension, class.class).is_some() {
                // An entry of `UNSET` would be no entry.
                let is_unset = class.formula.base() == Cost::UNSET;
                self.pins.push(Entry::new(
                    class,
                    if is_unset { Cost::UNKNOWN.into() } else { class.formula.clone() },
                ));
            }
        }
        self.unfitted.sort_by_key(|unfitted| unfitted.class);
    }

    /// The fitted figures, to use [over](CostModel::over) the provider that was calibrated.
    ///
    /// As a sheet it can also be applied over the model that was calibrated, with the same prices,
    /// unless that model scales a dynamic cost.
    ///
    /// Without `unit` and `cover`, the model is empty if fitting did not predict unseen samples
    /// better. Where each changed class has just one sample, which then cannot be left out, it is
    /// judged on the samples that it saw.
    #[expect(
        clippy::missing_panics_doc,
        reason = "the formulas are over the classes' own quantities"
    )]
    pub fn model(&self, name: impl Into<String>) -> CostModel {
        self.changes.iter().chain(&self.pins).fold(CostModel::new(name), |model, entry| {
            let text = entry.fitted.to_string();
            model
                .with_formula(self.dimension, entry.class, &text)
                .expect("a fitted formula is valid")
        })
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

    /// Each sampled class that kept its cost, sorted by path. With a `unit`, it also has each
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
fn changes(samples: &Samples, fit: &Fit) -> Vec<Entry> {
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
    let mut changed: Vec<_> =
        all.filter(|((class, price), _)| class.is_changed_by(price)).collect();
    changed.sort_by(|((a, _), a_effect), ((b, _), b_effect)| {
        b_effect.total_cmp(a_effect).then_with(|| a.class.cmp(b.class))
    });
    let entry = |((class, price), _): ((&SampledClass, &Price), f64)| {
        Entry::new(
            class,
            price.text(&class.quantities).parse().expect("a price prints as a formula"),
        )
    };
    changed.into_iter().map(entry).collect()
}
