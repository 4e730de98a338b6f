//! One fit to some of the samples, from the declared coefficients to whole ones and their line.

use super::certainty;
use super::error::ErrorKind;
use super::problem::{Coefficient, Free, NARROW_PRIOR, Problem, Row, Unknown};
use super::rounding::Rounder;
use super::sample::{Line, Price, Sample, largest};
use super::sampled_class::SampledClass;
use super::samples::Samples;
use super::solver::Solver;

/// An offset must make the samples this much more likely, as a logarithm, to be kept beside a unit.
const LEAST_GAIN_OF_OFFSET: f64 = 8.0;

/// By how much a cautious fit narrows the prior.
const CAUTION: f64 = 3.0;

/// A price for each class, and the line from their total to a measurement.
#[derive(Clone)]
pub(super) struct Fit {
    pub(super) prices: Vec<Price>,
    pub(super) line: Line,
    pub(super) margin: Option<Margin>,
}

/// By how much `cover` raises every prediction, and the position of the sample that asks for that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Margin {
    pub(super) factor: f64,
    pub(super) sample: usize,
}

impl Fit {
    /// What it predicts for the sample, over what was measured.
    pub(super) fn ratio(&self, samples: &Samples, sample: &Sample) -> f64 {
        sample.ratio(self.line.predict(sample.total(&self.prices, largest(samples.dimension))))
    }
}

/// Fits to the samples in `seen`.
#[derive(Clone, Copy)]
pub(super) struct Fitter<'a> {
    pub(super) samples: &'a Samples,
    pub(super) seen: &'a [&'a Sample],
    has_offset: bool,
    /// By how much the prior is narrowed.
    caution: f64,
}

/// The coefficients that cover some share of the samples, as real numbers.
pub(super) struct WorstCase {
    problem: Problem,
    values: Vec<f64>,
    slope: f64,
}

impl<'a> Fitter<'a> {
    /// No model holds the offset. So beside a unit there is none unless the samples show one, and
    /// none at all if the charges themselves must cover them.
    pub(super) fn new(samples: &'a Samples, seen: &'a [&'a Sample]) -> Self {
        let with_offset = Self { samples, seen, has_offset: true, caution: 1.0 };
        let has_offset = match (samples.options.unit, samples.options.cover) {
            (None, _) => true,
            (Some(unit), None) => with_offset.shows_offset(unit),
            (Some(_), Some(_)) => false,
        };
        Self { has_offset, ..with_offset }
    }

    /// The same way of fitting, for other samples.
    pub(super) fn seeing(self, seen: &'a [&'a Sample]) -> Self {
        Self { seen, ..self }
    }

    /// The same, but asking for more evidence before it moves a coefficient.
    pub(super) fn cautious(self) -> Self {
        Self { caution: CAUTION, ..self }
    }

    fn shows_offset(self, unit: f64) -> bool {
        let [without, with] = [false, true].map(|has_offset| {
            Self { has_offset, ..self }.problem(&self.first_prices(), Free::BasesAndRates)
        });
        if certainty::is_offset_confounded(&with) {
            return false;
        }
        let [without, with] = [&without, &with].map(|problem| {
            let mut solver = Solver::from_prior(problem, Some(unit));
            solver.search();
            solver
        });
        with.gain_over(&without.values) > LEAST_GAIN_OF_OFFSET
    }

    /// The declared costs, on the line that suits them best. Beside a unit they have no say in the
    /// line, and take that of `fitted`.
    pub(super) fn declared(self, fitted: &Fit) -> Fit {
        let prices = self.samples.classes.iter().map(|class| class.declared.clone()).collect();
        match self.samples.options.unit {
            Some(_) => Fit { prices, line: fitted.line, margin: None },
            None => self.with_line(prices),
        }
    }

    /// The coefficients that best explain a typical sample.
    pub(super) fn typical(self) -> Result<Fit, ErrorKind> {
        let (rounder, mut prices) = (self.rounder(), self.first_prices());
        let problem = self.problem(&prices, Free::BasesAndRates);
        let mut solver = self.search(&problem)?;
        self.settle_above_zero(&mut solver, &problem, &prices);
        rounder.round(&problem, &solver, &mut prices);

        // A term is rounded down for each node, so once the rates are known the bases are fitted
        // again.
        let is_base = |unknown: &&Unknown| !matches!(unknown.coefficient, Coefficient::Rate(..));
        if problem.unknowns.iter().any(|unknown| !is_base(&unknown)) {
            let bases = self.problem(&prices, Free::Bases);
            let starts =
                problem.unknowns.iter().zip(&solver.values).filter(|(unknown, _)| is_base(unknown));
            let starts = starts.map(|(_, value)| *value).collect();
            let mut solver = solver.moved_to(&bases, starts);
            self.settle_above_zero(&mut solver, &bases, &prices);
            rounder.round(&bases, &solver, &mut prices);
        }
        Ok(self.with_line(prices))
    }

    /// For each seen sample, what the coefficients predict before they are rounded, over what was measured.
    pub(super) fn unrounded_ratios(self) -> Vec<f64> {
        let problem = self.problem(&self.first_prices(), Free::BasesAndRates);
        let mut solver = Solver::from_prior(&problem, self.samples.options.unit);
        solver.search();
        solver.residuals().map(|residual| (-residual).exp()).collect()
    }

    /// The coefficients under which that share of the samples fall, by quantile regression.
    pub(super) fn worst_case(self, cover: f64) -> Result<WorstCase, ErrorKind> {
        let mut problem = self.problem(&self.first_prices(), Free::BasesAndRates);
        let solver = self.search(&problem)?;
        let (idle, Solver { values: typical, slope, .. }) = (solver.idle_rates(), solver);
        // The typical coefficients are the prior of the worst ones, and the least that those may be.
        for (unknown, value) in problem.unknowns.iter_mut().zip(&typical) {
            (unknown.expected, unknown.prior_scale) = (*value, NARROW_PRIOR);
        }
        let mut solver = Solver::new(&problem, typical.clone(), slope, false);
        solver.cover = Some(cover.min(1.0 - 0.5 / self.seen.len() as f64));
        solver.search();
        let least =
            |typical: f64| if cover > 0.5 { typical * slope / solver.slope } else { f64::MIN };
        let values =
            solver.values.iter().zip(typical).map(|(worst, typical)| worst.max(least(typical)));
        // The margin is worked out from these values, so it makes up for a rate that is dropped.
        let has_unit = self.samples.options.unit.is_some();
        let values =
            values.zip(idle).map(|(value, is_idle)| if is_idle && has_unit { 0.0 } else { value });
        let (values, slope) = (values.collect(), solver.slope);
        Ok(WorstCase { problem, values, slope })
    }

    /// Whole coefficients that predict no seen sample below `margin` times what the real ones do.
    pub(super) fn covering(self, worst: &WorstCase, margin: f64) -> Fit {
        let WorstCase { problem, values, slope } = worst;
        let (mut prices, offset) = (self.first_prices(), margin * slope * values[values.len() - 1]);
        let mut line = Line { slope: margin * slope, offset, floor: problem.floor };
        if let Some(unit) = self.samples.options.unit {
            let scaled: Vec<f64> = values.iter().map(|value| value * line.slope / unit).collect();
            self.rounder().round_up(problem, &scaled, &mut prices);
            line.slope = unit;
            return Fit { prices, line, margin: None };
        }
        self.rounder().round_each(problem, values, &mut prices);
        // What is set aside is not priced, so the other classes must not make up for it.
        let priced = |(unknown, value): (&Unknown, &f64)| {
            if unknown.coefficient == Coefficient::SetAside { 0.0 } else { *value }
        };
        let values: Vec<f64> = problem.unknowns.iter().zip(values).map(priced).collect();
        let lost_in_rounding = self.seen.iter().zip(&problem.rows).map(|(sample, row)| {
            let whole = sample.least_total(&prices, largest(self.samples.dimension))
                + values[values.len() - 1];
            if whole > 0.0 { row.total(&values) / whole } else { 1.0 }
        });
        let growth = lost_in_rounding.fold(1.0, f64::max);
        let line = Line { slope: growth * line.slope, offset: growth * offset, ..line };
        Fit { prices, line, margin: None }
    }

    pub(super) fn problem(self, prices: &[Price], free: Free) -> Problem {
        let mut problem = Problem::new(self.samples, self.seen, prices, free, self.has_offset);
        let coefficients = problem
            .unknowns
            .iter_mut()
            .filter(|unknown| unknown.coefficient != Coefficient::Offset);
        coefficients.for_each(|unknown| unknown.prior_scale /= self.caution);
        problem
    }

    pub(super) fn first_prices(self) -> Vec<Price> {
        self.samples.classes.iter().map(SampledClass::start).collect()
    }

    fn rounder(self) -> Rounder {
        let Samples { dimension, options, .. } = *self.samples;
        Rounder {
            denominator: options.denominator,
            largest: largest(dimension),
            heeds_declared: options.unit.is_none(),
        }
    }

    fn search(self, problem: &Problem) -> Result<Solver<'_>, ErrorKind> {
        let mut solver = Solver::from_prior(problem, self.samples.options.unit);
        solver.search();
        let Some(unit) = self.samples.options.unit else { return Ok(solver) };
        let costs =
            problem.unknowns.iter().zip(&solver.values).filter_map(
                |(unknown, value)| match unknown.coefficient {
                    Coefficient::Base(class) => Some((&self.samples.classes[class], value.abs())),
                    Coefficient::Rate(..) | Coefficient::SetAside | Coefficient::Offset => None,
                },
            );
        let has_rates = costs.clone().any(|(class, _)| !class.quantities.is_empty());
        match costs.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((class, cost))
                if cost > largest(self.samples.dimension) || cost < 0.5 && !has_rates =>
            {
                Err(ErrorKind::UnitDoesNotFit { unit, class: class.class, cost })
            }
            _ => Ok(solver),
        }
    }

    /// Settles with no cost at 0 that was above it, since an optimizer copies free nodes without
    /// end.
    fn settle_above_zero(self, solver: &mut Solver<'_>, problem: &Problem, prices: &[Price]) {
        let stay_positive = self.bases_that_stay_positive(prices);
        for (index, unknown) in problem.unknowns.iter().enumerate() {
            if matches!(unknown.coefficient, Coefficient::Base(class) if stay_positive[class]) {
                solver.least[index] = 1.0;
            }
        }
        // Where there is a unit to keep, the bounds must not push it about.
        let was_held = solver.holds_slope;
        solver.holds_slope |= solver.has_clear_unit;
        solver.enter_bounds();
        solver.settle();
        solver.holds_slope = was_held;
    }

    /// For each class, whether only its base can keep its cheapest node from becoming free.
    fn bases_that_stay_positive(self, prices: &[Price]) -> Vec<bool> {
        let classes = &self.samples.classes;
        let mut stays: Vec<bool> = classes.iter().map(|class| class.declared.base > 0).collect();
        for group in self.seen.iter().flat_map(|sample| &sample.groups) {
            let price = &prices[group.class];
            stays[group.class] |= group.cost(price) <= price.base as f64
                && group.cost(&classes[group.class].declared) > 0.0;
        }
        let may_be_free =
            |class: &SampledClass| class.zeros > 0 || self.samples.dimension.is_signed();
        stays.iter().zip(classes).map(|(stays, class)| *stays && !may_be_free(class)).collect()
    }

    /// Those prices, with the line that suits them best.
    fn with_line(self, prices: Vec<Price>) -> Fit {
        let problem = self.problem(&prices, Free::Nothing);
        let mut solver = Solver::from_prior(&problem, self.samples.options.unit);
        solver.search();
        let line = Line {
            slope: solver.slope,
            offset: solver.slope * solver.values[solver.values.len() - 1],
            floor: problem.floor,
        };
        Fit { prices, line, margin: None }
    }
}

impl WorstCase {
    /// What the real coefficients predict for a row of the same unknowns.
    pub(super) fn predict(&self, row: &Row) -> f64 {
        (self.slope * row.total(&self.values)).max(self.problem.floor)
    }
}
