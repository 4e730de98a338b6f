//! Finds the most probable coefficients, as real numbers.

use super::matrix::{OuterProducts, Symmetric};
use super::problem::{Coefficient, Problem, Unknown};
use super::statistics::{DEVIATIONS, Loss, median, quantile};

/// The degrees of freedom of Student's t, in the loss and in the prior. Few mean heavy tails.
const TAIL: f64 = 2.0;

/// The scale of that distribution, over the median of its absolute values.
const SCALE_PER_MEDIAN: f64 = 1.2;

/// Two coefficients that are off by factors this close are taken to be in one unit.
const AGREEMENT: f64 = 0.1;

/// No more coefficients than this are tried as the one that sets the unit.
const MOST_CANDIDATES: usize = 200;

/// Even exact measurements count as this noisy, which keeps the weights finite.
const LEAST_NOISE: f64 = 0.001;

/// A rate that comes to this share of some sample is kept, however noisy, since it may be real.
const IDLE_SHARE: f64 = 0.05;

/// How far off, as a logarithm, a sample must be to count as wild. That narrows by stages, so that
/// badly priced classes are found before their samples are given up on.
const WIDTHS: [f64; 5] = [2.0, 0.7, 0.25, 0.08, 0.025];

/// A width only has to come near its best coefficients, since the next one goes on from there.
const STEPS_PER_WIDTH: usize = 6;

/// This bounds the time of a fit whose objective goes on falling slowly.
const MOST_STEPS: usize = 20;

/// A step of the search leaves a value at least this share of itself. One that fell straight to 0
/// might not find its way back.
const LEAST_KEPT: f64 = 0.1;

/// The search goes on to the next width once a step gains less than this share of the objective.
const SEARCH_TOLERANCE: f64 = 0.02;

/// The last steps end once they gain less than this for each sample.
const SETTLE_TOLERANCE: f64 = 1e-4;

/// A step that is halved this often is a millionth of itself, and is given up.
const MOST_HALVINGS: i32 = 20;

/// One step changes the logarithm of the slope by no more, since its curvature holds only nearby.
const MOST_SLOPE_CHANGE: f64 = 2.0;

/// A change whose logarithm is smaller is left to the ordinary steps.
const LEAST_JUMP: f64 = 0.2;

/// At least this share of the samples is taken to show the noise, however many values they decide.
const LEAST_SPARE: f64 = 0.25;

/// The corner of the quantile regression's loss is smoothed over a width this many times narrower.
const WIDTHS_PER_CORNER: f64 = 50.0;

/// A sample that is predicted as free would have an endless derivative, so a prediction counts as
/// at least this share of its measurement.
const LEAST_PREDICTED: f64 = 1e-3;

/// A larger first slope comes from a total that is 0 but for rounding.
const LARGEST_SLOPE: f64 = 1e70;

/// A value that has changed by more than this factor has gone to or from 0, and says nothing of the
/// unit.
const LARGEST_CHANGE: f64 = 1e9;

/// Once the usual value is below this share of what was expected, it is about to be rounded to 0.
const VANISHING: f64 = 0.25;

/// A pivot below this share of its diagonal is only the rounding of an `f64`, and counts as 0.
pub(super) const SINGULAR: f64 = 1e-13;

#[derive(Clone)]
pub(super) struct Solver<'a> {
    problem: &'a Problem,
    /// One for each unknown.
    pub(super) values: Vec<f64>,
    pub(super) least: Vec<f64>,
    pub(super) slope: f64,
    pub(super) holds_slope: bool,
    /// The share to cover, for a quantile regression.
    pub(super) cover: Option<f64>,
    /// At least half of the coefficients that the samples decide agree with their declared ones. Or
    /// nothing is declared, and a unit had to be chosen.
    pub(super) has_clear_unit: bool,
    loss: Loss,
    /// For each unknown, from 0 to 1: how far the samples decide it, and not the prior.
    informed: Vec<f64>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        values: Vec<f64>,
        slope: f64,
        holds_slope: bool,
    ) -> Self {
        let (loss, informed) = (Loss::Student { tail: 1.0, scale: 1.0 }, vec![0.0; values.len()]);
        Self {
            problem,
            values,
            least: problem.unknowns.iter().map(|unknown| unknown.least).collect(),
            slope,
            holds_slope,
            cover: None,
            has_clear_unit: false,
            loss,
            informed,
        }
    }

    /// Starts from the expected coefficients, at the unit or else the slope that suits the median sample.
    pub(super) fn from_prior(problem: &'a Problem, unit: Option<f64>) -> Self {
        let expected: Vec<f64> = problem.unknowns.iter().map(|unknown| unknown.expected).collect();
        let ratios = problem.rows.iter().map(|row| row.measured / row.total(&expected));
        let slope =
            median(ratios.filter(|ratio| *ratio > 0.0 && *ratio < LARGEST_SLOPE)).unwrap_or(1.0);
        Self::new(problem, expected, unit.unwrap_or(slope), unit.is_some())
    }

    /// The same search, gone on to another problem.
    pub(super) fn moved_to(self, problem: &Problem, values: Vec<f64>) -> Solver<'_> {
        let Self { slope, holds_slope, cover, has_clear_unit, loss, informed, .. } = self;
        Solver {
            problem,
            values,
            least: problem.unknowns.iter().map(|unknown| unknown.least).collect(),
            slope,
            holds_slope,
            cover,
            has_clear_unit,
            loss,
            informed,
        }
    }

    /// Searches widely, for a start that may be far off.
    pub(super) fn search(&mut self) {
        for width in WIDTHS {
            for _ in 0..STEPS_PER_WIDTH {
                self.estimate_noise(width);
                let before = self.objective();
                self.step(LEAST_KEPT);
                self.jump();
                let gain = before - self.objective();
                self.estimate_unit();
                if gain < SEARCH_TOLERANCE * before {
                    break;
                }
            }
        }
        self.settle();
        self.estimate_unit();
    }

    /// Raises each coefficient to its least.
    pub(super) fn enter_bounds(&mut self) {
        for (value, least) in self.values.iter_mut().zip(&self.least) {
            *value = value.max(*least);
        }
    }

    /// Steps until the objective stops falling.
    pub(super) fn settle(&mut self) {
        for _ in 0..MOST_STEPS {
            self.estimate_noise(0.0);
            let before = self.objective();
            self.step(0.0);
            if before - self.objective() < SETTLE_TOLERANCE * self.problem.rows.len() as f64 {
                break;
            }
        }
    }

    fn predictions(&self) -> impl Iterator<Item = f64> {
        self.problem.rows.iter().map(|row| self.slope * row.total(&self.values))
    }

    fn residual(&self, row: usize, predicted: f64) -> f64 {
        (self.problem.rows[row].measured / predicted.max(self.problem.floor)).ln()
    }

    pub(super) fn residuals(&self) -> impl Iterator<Item = f64> {
        self.predictions().enumerate().map(|(row, predicted)| self.residual(row, predicted))
    }

    /// How far that value is from what the prior expects, and the derivative of that.
    fn change(unknown: &Unknown, value: f64) -> (f64, f64) {
        let knee = unknown.knee;
        let change = (value / knee).asinh() - (unknown.expected / knee).asinh();
        (change, 1.0 / value.hypot(knee))
    }

    fn prior(unknown: &Unknown) -> Loss {
        Loss::Student { tail: TAIL, scale: unknown.prior_scale }
    }

    fn prior_loss(unknown: &Unknown, value: f64) -> f64 {
        Self::prior(unknown).value(Self::change(unknown, value).0)
    }

    fn objective(&self) -> f64 {
        let priors = self
            .problem
            .unknowns
            .iter()
            .zip(&self.values)
            .map(|(unknown, value)| Self::prior_loss(unknown, *value));
        self.misfit() + priors.sum::<f64>()
    }

    /// The samples' part of the objective.
    fn misfit(&self) -> f64 {
        let rows = self.residuals().zip(&self.problem.rows);
        rows.map(|(residual, row)| row.trust * self.loss.value(residual)).sum()
    }

    /// For each unknown, whether it is a rate that the samples cannot tell from 0, and that comes to
    /// little in each of them.
    pub(super) fn idle_rates(&self) -> Vec<bool> {
        let variances = self.normal_equations().0.factor(SINGULAR).variances();
        let is_idle = |((unknown, value), variance): ((&Unknown, &f64), f64)| {
            let is_little = |&(row, weight): &(usize, f64)| {
                (self.slope * value * weight).abs() < IDLE_SHARE * self.problem.rows[row].measured
            };
            matches!(unknown.coefficient, Coefficient::Rate(..))
                && value.abs() <= DEVIATIONS * variance.sqrt()
                && unknown.column.iter().all(is_little)
        };
        self.problem.unknowns.iter().zip(&self.values).zip(variances).map(is_idle).collect()
    }

    /// By how much less likely the samples are under those other values.
    pub(super) fn gain_over(&self, values: &[f64]) -> f64 {
        Self { values: values.into(), ..self.clone() }.misfit() - self.misfit()
    }

    /// Sets the loss's scale from the residuals. A residual within `width` counts in full.
    fn estimate_noise(&mut self, width: f64) {
        // Each coefficient that the samples decide makes the residuals look smaller than they are.
        let spare = (1.0 - self.informed.iter().sum::<f64>() / self.problem.rows.len() as f64)
            .max(LEAST_SPARE);
        let usual = median(self.residuals().map(f64::abs)).unwrap_or_default();
        let scale = (SCALE_PER_MEDIAN * usual / spare).max(LEAST_NOISE);
        self.loss = match self.cover {
            None => Loss::Student { tail: (width / scale).powi(2).max(TAIL), scale },
            Some(share) => {
                let loss = Loss::Pinball { share, scale: 1.0, width: 0.0 };
                let mean = self.residuals().map(|residual| loss.value(residual)).sum::<f64>()
                    / self.problem.rows.len() as f64;
                Loss::Pinball {
                    share,
                    scale: (mean / spare).max(LEAST_NOISE * (1.0 - share)),
                    width: (width / WIDTHS_PER_CORNER).max(LEAST_NOISE * (1.0 - share).sqrt()),
                }
            }
        };
    }

    /// The objective's curvature and its downhill gradient, by the unknowns and then the logarithm
    /// of the slope. The prior's share of each diagonal comes third.
    pub(super) fn normal_equations(&self) -> (Symmetric, Vec<f64>, Vec<f64>) {
        let count = self.values.len();
        let (mut products, mut downhill) =
            (OuterProducts::new(&self.problem.shape), vec![0.0; count + 1]);
        let mut derivatives = Vec::new();
        for (index, predicted) in self.predictions().enumerate() {
            let (slope, weight) = self.loss.slope_and_weight(self.residual(index, predicted));
            let (slope, weight) =
                (slope * self.problem.rows[index].trust, weight * self.problem.rows[index].trust);
            let per_cost =
                self.slope / predicted.max(LEAST_PREDICTED * self.problem.rows[index].measured);
            derivatives.clear();
            derivatives.extend(
                self.problem.rows[index]
                    .weights
                    .iter()
                    .map(|&(unknown, weight)| (unknown, weight * per_cost)),
            );
            derivatives
                .extend((!self.holds_slope).then_some((count, predicted * per_cost / self.slope)));
            products.add(weight, &derivatives);
            for &(unknown, derivative) in &derivatives {
                downhill[unknown] += slope * derivative;
            }
        }
        let (mut curvature, mut of_prior) = (products.sum(), Vec::new());
        for (index, (unknown, value)) in self.problem.unknowns.iter().zip(&self.values).enumerate()
        {
            let (change, derivative) = Self::change(unknown, *value);
            let (slope, weight) = Self::prior(unknown).slope_and_weight(change);
            of_prior.push(weight * derivative * derivative);
            curvature.add_to_diagonal(index, of_prior[index]);
            downhill[index] -= slope * derivative;
        }
        (curvature, downhill, of_prior)
    }

    /// One Gauss-Newton step, halved until it lowers the objective. An unsigned coefficient keeps at
    /// least the share `least_kept` of itself.
    fn step(&mut self, least_kept: f64) {
        let (mut curvature, mut downhill, of_prior) = self.normal_equations();
        let unknowns = &self.problem.unknowns;
        for (index, (value, least)) in self.values.iter().zip(&self.least).enumerate() {
            // One that presses on its bound is held there.
            if value <= least && downhill[index] <= 0.0 {
                curvature.clear(index);
                downhill[index] = 0.0;
            }
        }
        let factored = curvature.factor(SINGULAR);
        let informed = factored
            .variances()
            .into_iter()
            .zip(of_prior)
            .map(|(variance, prior)| 1.0 - variance * prior);
        self.informed = informed.map(|share| share.clamp(0.0, 1.0)).collect();
        let (step, start, before) = (factored.solve(downhill), self.clone(), self.objective());
        for halvings in 0..MOST_HALVINGS {
            let length = 0.5_f64.powi(halvings);
            let growth = length * step[unknowns.len()];
            let factor = growth.clamp(-MOST_SLOPE_CHANGE, MOST_SLOPE_CHANGE).exp();
            self.slope = start.slope * factor;
            // Predictions are linear in each coefficient times the slope, so it is those that take the
            // step.
            for index in 0..unknowns.len() {
                let (value, step) = (start.values[index], length * step[index]);
                let is_held = factored.pivots[index] == 0.0;
                let least = if self.least[index] == 0.0 {
                    least_kept * value / factor
                } else {
                    self.least[index]
                };
                let moved = ((value * (1.0 + growth) + step) / factor).max(least);
                self.values[index] = if is_held { value } else { moved };
            }
            if self.objective() < before {
                return;
            }
        }
        *self = start;
    }

    /// Tries each unknown at the value that its own samples ask for, however far away that is.
    fn jump(&mut self) {
        let mut predictions: Vec<f64> = self.predictions().collect();
        for (index, unknown) in self.problem.unknowns.iter().enumerate() {
            let value = self.values[index];
            let wishes = unknown.column.iter().map(|&(row, weight)| {
                (self.problem.rows[row].measured - predictions[row]) / (self.slope * weight)
            });
            let Some(wish) = quantile(wishes, self.cover.unwrap_or(0.5)) else { continue };
            let new = (value + wish).max(self.least[index]);
            if (Self::change(unknown, new).0 - Self::change(unknown, value).0).abs() < LEAST_JUMP {
                continue;
            }
            let loss = |value_tried: f64| {
                let moved = |&(row, weight): &(usize, f64)| {
                    predictions[row] + self.slope * weight * (value_tried - value)
                };
                let losses = unknown.column.iter().map(|entry| {
                    self.problem.rows[entry.0].trust
                        * self.loss.value(self.residual(entry.0, moved(entry)))
                });
                losses.sum::<f64>() + Self::prior_loss(unknown, value_tried)
            };
            if loss(new) < loss(value) {
                unknown.column.iter().for_each(|&(row, weight)| {
                    predictions[row] += self.slope * weight * (new - value);
                });
                self.values[index] = new;
            }
        }
    }

    /// The samples cannot tell all costs doubled from the slope halved. This picks the unit in
    /// which the coefficients that they decide are nearest to the declared ones, which steps would not
    /// find.
    fn estimate_unit(&mut self) {
        if self.holds_slope {
            return;
        }
        if self.problem.unknowns.iter().all(|unknown| unknown.declared == 0.0) {
            return self.keep_from_vanishing();
        }
        let is_voter = |index: &usize| {
            self.problem.unknowns[*index].declared != 0.0 && self.informed[*index] > 0.5
        };
        let voters: Vec<usize> = (0..self.values.len()).filter(is_voter).collect();
        // Sharper than the prior, so that the coefficients which agree exactly win.
        let loss = Loss::Student { tail: 1.0, scale: AGREEMENT };
        let ratio = |index: &usize| self.values[*index] / self.problem.unknowns[*index].expected;
        let mut logarithms: Vec<f64> = voters
            .iter()
            .map(ratio)
            .filter(|ratio| (LARGEST_CHANGE.recip()..LARGEST_CHANGE).contains(ratio))
            .map(f64::ln)
            .collect();
        logarithms.sort_unstable_by(f64::total_cmp);
        let disagreement =
            |unit: f64| logarithms.iter().map(|other| loss.value(other - unit)).sum::<f64>();
        let candidates = logarithms.iter().step_by(1 + logarithms.len() / MOST_CANDIDATES);
        let scored = candidates.map(|&unit| (disagreement(unit), unit));
        let Some((_, unit)) = scored.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let agreeing = logarithms.iter().filter(|other| (*other - unit).abs() < AGREEMENT).count();
        self.has_clear_unit = 2 * agreeing >= logarithms.len();
        if self.has_clear_unit {
            self.change_unit(unit.exp());
        }
    }

    /// With nothing declared, the slope could grow until every coefficient was rounded to 0.
    fn keep_from_vanishing(&mut self) {
        let coefficients = self.problem.unknowns.iter().zip(&self.values);
        let ratios = coefficients.map(|(unknown, value)| value / unknown.expected);
        let usual = median(ratios.filter(|ratio| ratio.is_normal() && *ratio > 0.0));
        if let Some(usual) = usual.filter(|usual| *usual < VANISHING) {
            self.change_unit(usual);
            self.has_clear_unit = true;
        }
    }

    /// Makes each unit of cost pay for that many times as much.
    fn change_unit(&mut self, factor: f64) {
        self.slope *= factor;
        self.values.iter_mut().for_each(|value| *value /= factor);
    }
}
