//! The result of a calibration: a model, a line, two errors, and what to mend.

use std::fmt;

use nodeinfo::__private::{Cost, DistinctNames, Metric, write_columns};
use nodeinfo::{CostModel, NodeClass};

use super::fit::Fit;
use super::line::Line;
use super::samples::{SampledClass, Samples};
use crate::text::{attribute, counted, figure};

/// How well some costs predict measurements, and costs that predict them better.
///
/// It prints both errors, then the ten classes that were most wrong, each with the attribute to
/// paste; `{:#}` prints all that changed.
///
/// These keep their cost: a class whose nodes differ in cost, one that is `IGNORED`, a parent whose
/// entry would reach either, and a class that fewer than five samples hold. An unknown cost is
/// fitted from 0, and a cost above 0 is never fitted to 0. The same samples give the same result.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Calibration {
    metric: Metric,
    samples: usize,
    line: Line,
    declared_error: f64,
    fitted_error: f64,
    /// Most wrong first.
    changes: Vec<Change>,
    /// Sampled classes that keep their cost, which a changed ancestor's entry must not reach.
    unchanged: Vec<(&'static NodeClass, Cost)>,
}

#[derive(Clone, Debug, PartialEq)]
struct Change {
    class: &'static NodeClass,
    declared: Cost,
    fitted: Cost,
    holders: usize,
    /// How far the change moves the predictions, summed over the samples.
    effect: f64,
}

impl Calibration {
    pub(super) fn new(
        samples: &Samples,
        fit: &Fit,
        declared_error: f64,
        fitted_error: f64,
    ) -> Self {
        let change = |(sampled, change): (&SampledClass, &f64)| {
            #[expect(
                clippy::cast_possible_truncation,
                clippy::cast_sign_loss,
                reason = "the fit keeps costs whole and in range"
            )]
            let fitted = Cost::exact((f64::from(sampled.cost.value()) + change) as u32);
            Change { class: sampled.class, declared: sampled.cost, fitted, holders: 0, effect: 0.0 }
        };
        let mut all: Vec<Change> = samples.classes.iter().zip(&fit.changes).map(change).collect();
        for sample in &samples.all {
            for &(class, weight) in &sample.weights {
                all[class].holders += 1;
                // Capped, so that one wild sample does not decide the order.
                all[class].effect +=
                    (fit.line.slope * weight * fit.changes[class].abs() / sample.measured).min(1.0);
            }
        }
        let (mut changes, kept): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|change| change.fitted.value() != change.declared.value());
        changes.sort_by(|a, b| b.effect.total_cmp(&a.effect).then_with(|| a.class.cmp(b.class)));
        let unchanged = kept.iter().map(|kept| (kept.class, kept.declared)).collect();
        Self {
            metric: samples.metric,
            samples: samples.all.len(),
            line: fit.line,
            declared_error,
            fitted_error,
            changes,
            unchanged,
        }
    }

    /// The fitted figures, as whole numbers in the declared unit, to use
    /// [over](CostModel::over) the provider that was calibrated.
    ///
    /// The model is empty if fitting did not lower the error.
    pub fn model(&self, name: impl Into<String>) -> CostModel {
        let metric = self.metric;
        let with = |model: CostModel, (class, cost)| model.__with(class, metric, cost);
        let changed = self
            .changes
            .iter()
            .map(|change| (change.class, change.fitted))
            .fold(CostModel::new(name), with);
        let reached =
            self.unchanged.iter().filter(|(class, _)| changed.__entry_for(class, metric).is_some());
        // An entry of `UNSET` would be no entry.
        reached
            .map(|&(class, cost)| (class, cost.declared().unwrap_or(Cost::UNKNOWN)))
            .fold(changed.clone(), with)
    }

    /// The measurement to expect of a graph that has this total under the [model](Self::model).
    /// It is never negative.
    pub fn predict(&self, total: f64) -> f64 {
        self.line.predict(total)
    }

    /// The median of `|predicted - measured| / measured` with the provider's costs, through a
    /// robustly fitted straight line. Each sample is predicted by a line that did not see it.
    pub fn declared_error(&self) -> f64 {
        self.declared_error
    }

    /// The same with the fitted costs, each sample predicted by a fit that did not see it. Where
    /// that is no lower, the declared costs are kept, and this is their error.
    pub fn fitted_error(&self) -> f64 {
        self.fitted_error
    }

    fn row(&self, change: &Change, names: &DistinctNames) -> Vec<String> {
        let is_dynamic = change.class.__costing(self.metric).is_dynamic;
        vec![
            names.of(change.class).into(),
            figure(change.declared),
            figure(change.fitted),
            change.holders.to_string(),
            change.class.location().to_string(),
            attribute(self.metric, change.fitted)
                + if is_dynamic { ", in place of the dynamic cost" } else { "" },
        ]
    }
}

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 10;

        let Line { slope, offset } = self.line;
        writeln!(
            f,
            "median error of {} on {} samples, each unseen by the fit that predicts it",
            self.metric.key(),
            self.samples
        )?;
        writeln!(f, "  declared costs  {:5.1}%", 100.0 * self.declared_error)?;
        writeln!(f, "  fitted costs    {:5.1}%", 100.0 * self.fitted_error)?;
        let sign = if offset < 0.0 { '-' } else { '+' };
        writeln!(f, "  measured = {} * total {sign} {}\n", rounded(slope), rounded(offset.abs()))?;
        if self.changes.is_empty() {
            return writeln!(f, "no other costs predict these samples better");
        }
        let shown = if f.alternate() {
            &self.changes
        } else {
            &self.changes[..self.changes.len().min(SHOWN)]
        };
        let names = DistinctNames::among(shown.iter().map(|change| change.class));
        let mut rows = vec![
            ["most wrong", "declared", "fitted", "samples", "at", "write"]
                .map(String::from)
                .to_vec(),
        ];
        rows.extend(shown.iter().map(|change| self.row(change, &names)));
        write_columns(f, &rows, |column| (1..=3).contains(&column))?;
        match self.changes.len() - shown.len() {
            0 => Ok(()),
            rest => writeln!(
                f,
                "and {}, which `{{:#}}` prints",
                counted(rest, "more class", "more classes")
            ),
        }
    }
}

/// A figure in the user's unit, which may be as small as seconds make it.
fn rounded(value: f64) -> String {
    if value == 0.0 || (0.1..1e6).contains(&value) {
        format!("{value:.2}")
    } else {
        format!("{value:.2e}")
    }
}
