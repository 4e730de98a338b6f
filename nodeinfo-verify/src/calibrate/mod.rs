//! Fits costs to measurements, by robust regression with the declared costs as a prior.
//!
//! # The problem
//!
//! A *sample* is some nodes and one measurement of them. Its *total* is the sum of their costs,
//! which is linear in the *coefficients*: the base of each class, and the rate of each of its
//! quantities. The fit looks for the coefficients, the slope and the offset under which
//! `measured = slope × total + offset` is most probable. The offset is never negative.
//!
//! The error of a sample is `ln(measured / predicted)`, so small and large samples count alike. It
//! is taken to follow Student's t, whose heavy tails keep a few wild samples from moving the fit.
//! Its scale is estimated from the errors themselves.
//!
//! The prior is Student's t too, on the logarithm of each coefficient's change. Most coefficients
//! therefore stay put, and one that the samples refute may move any distance. With a `unit` the
//! declared costs are placeholders, so the prior is centred on what the samples suggest instead.
//!
//! # The steps
//!
//! 1. `collector` reduces each sample to how much of each class it holds, and `samples` checks them
//!    and decides which classes have enough evidence to be fitted.
//! 2. `problem` writes the samples as rows over the unknown coefficients.
//! 3. `solver` finds real values for those, by Gauss-Newton with reweighting and a line search. It
//!    starts with a wide loss and narrows it by stages, so that a badly priced class is found before
//!    its samples are taken for wild ones. The samples cannot tell all costs doubled from the slope
//!    halved, so without a `unit` it picks the scale in which most coefficients are as declared.
//! 4. `rounding` turns the values into whole numbers and simple fractions. It follows Babai's
//!    nearest-plane method: the best known value is rounded first, and the rest move to make up for
//!    it. The bases are then fitted once more, since a charge rounds each term down.
//! 5. `validation` repeats the fit five times, each without a fifth of the samples, and states the
//!    error on those that were left out. Without `unit` and `cover`, a fit that predicts them no
//!    better is tried again with a narrower prior, and then given up for the declared costs.
//! 6. `review` asks how well the samples tell each coefficient. With a `unit`, a class that they do
//!    not tell gets no price, and `unfitted` says why.
//! 7. `model` lays the fitted entries over the model that was calibrated.
//!
//! With `cover`, a quantile regression follows step 3, and moves the coefficients until that share
//! of the samples is covered. Step 5 then shows by how much unseen samples go over, and every
//! prediction is raised by that margin, as in conformal prediction.

mod calibration;
mod certainty;
mod collector;
mod error;
mod fit;
mod matrix;
mod model;
mod problem;
mod report;
mod review;
mod rounding;
mod sample;
mod sampled_class;
mod samples;
mod solver;
mod statistics;
mod unfitted;
mod validation;

use std::borrow::Borrow;

use nodeinfo::__shared::UsageInternals;
use nodeinfo::{CostModel, Dimension, NodeCostProvider, NodeInfo, NodeType, Usage};

pub use self::calibration::Calibration;
use self::collector::Collector;
pub use self::error::CalibrationError;
use self::error::ErrorKind;
use self::samples::{Options, Samples};
pub use self::unfitted::Unfitted;

/// Fits the costs in one dimension to measurements: the bases and rates of formulas, and dynamic
/// costs as `a + b * declared`.
///
/// ```
/// use nodeinfo::prelude::*;
/// use nodeinfo::{DefaultNodeCostProvider, Dimension};
/// use nodeinfo_verify::Calibrator;
///
/// const GAS: Dimension = Dimension::new("gas");
///
/// #[node_info(dimensions = [GAS], GAS = 1)]
/// enum Op {
///     Add,
///     Div,
/// }
///
/// // Each benchmark repeats one opcode. An addition takes 2 ns, and a division 9 ns.
/// let benchmarks = [(&Op::Add, 2.0), (&Op::Div, 9.0)].into_iter().flat_map(|(op, nanoseconds)| {
///     (1..=8).map(move |step| f64::from(1000 * step)).map(move |count| ([(count, op)], count * nanoseconds))
/// });
///
/// let calibration = Calibrator::new(GAS).samples(&DefaultNodeCostProvider, benchmarks).unit(0.5).run()?;
/// assert_eq!(calibration.model("v2").cost_in(GAS, &Op::Div).charge(), Ok(18));
/// # Ok::<(), nodeinfo_verify::CalibrationError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a calibrator fits nothing until `run` is called"]
pub struct Calibrator {
    collector: Collector,
    options: Options,
}

impl Calibrator {
    /// A calibrator for that dimension, with no samples yet.
    pub fn new(dimension: Dimension) -> Self {
        Self { collector: Collector::new(dimension), options: Options::default() }
    }

    /// Adds samples, as `(weighted, measured)` pairs. It may be called again, with another provider
    /// or node type.
    ///
    /// `weighted` has each node after how often it runs, as for
    /// [`graph_cycles`](nodeinfo::graph_cycles). `measured` is in any unit. Give samples from one
    /// source next to each other, so that the stated error is honest.
    pub fn samples<'a, N: NodeInfo + ?Sized + 'a>(
        mut self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        samples: impl IntoIterator<Item = (impl IntoIterator<Item = (f64, &'a N)>, f64)>,
    ) -> Self {
        for (nodes, measured) in samples {
            self.collector.add(provider, nodes, measured);
        }
        self
    }

    /// Adds samples, as `(usage, measured)` pairs, with the model that has the first guess. So whole
    /// programs can be timed as they are, where quantities come from a machine's state.
    ///
    /// A usage may come by value or by reference, and only the classes that ran are kept of it.
    pub fn usages<N: NodeType + ?Sized>(
        mut self,
        model: &CostModel,
        samples: impl IntoIterator<Item = (impl Borrow<Usage<N>>, f64)>,
    ) -> Self {
        for (usage, measured) in samples {
            self.collector.types.insert(N::TYPE);
            self.collector.add_usage(model, &usage.borrow().tallies(), measured);
        }
        self
    }

    /// Says that one unit of cost is this much of the measurement. The declared numbers then have no
    /// say: only which quantities a formula names, and that a cost above 0 stays so. A measurement
    /// may then be 0, and there is no offset unless the samples show one.
    ///
    /// Without it, the result is in the declared unit: if most classes were priced rightly, they
    /// keep their numbers.
    pub fn unit(mut self, measured_per_unit: f64) -> Self {
        self.options.unit = Some(measured_per_unit);
        self
    }

    /// Prices for the worst case, so that this share of unseen samples measure no more than is
    /// predicted. No slow sample is then discarded as wild.
    ///
    /// With a [`unit`](Self::unit) the margin is in the costs, and the charges alone cover the
    /// samples. Without one it is in the slope of
    /// [`predict`](Calibration::predict), so that costs stay in the declared unit.
    pub fn cover(mut self, share: f64) -> Self {
        self.options.cover = Some(share);
        self
    }

    /// Gives every fitted rate as a multiple of one over this. 1 gives whole rates, as a JIT wants.
    ///
    /// Without it, each rate is the simplest fraction that the samples allow.
    pub fn denominator(mut self, denominator: u64) -> Self {
        self.options.denominator = Some(denominator);
        self
    }

    /// Fits the costs. The same samples give the same result.
    ///
    /// # Errors
    ///
    /// - There are fewer than ten samples, or none has a node.
    /// - A measurement or a frequency is negative or not finite, or without a unit a measurement is 0.
    /// - A sample lacks a quantity that its formula charges for.
    /// - More than 1,500 bases and rates share samples, directly or through each other.
    /// - The unit is not positive and finite, or is so fine or coarse that no cost can say what the
    ///   samples show.
    /// - The share to cover is not above 0 and at most 1, or the denominator is 0.
    pub fn run(&self) -> Result<Calibration, CalibrationError> {
        let Options { unit, cover, denominator } = self.options;
        let error = match (unit, cover) {
            (Some(unit), _) if !samples::SAFE.contains(&unit) => ErrorKind::Unit(unit),
            (_, Some(cover)) if !(cover > 0.0 && cover <= 1.0) => ErrorKind::Cover(cover),
            _ if denominator.is_some_and(|number| number == 0 || number > 1 << 32) => {
                ErrorKind::Denominator
            }
            _ => {
                let samples = Samples::new(&self.collector, self.options);
                return samples
                    .and_then(|samples| validation::calibrate(&samples))
                    .map_err(CalibrationError);
            }
        };
        Err(CalibrationError(error))
    }
}

/// Fits sizes to compiled functions, given as `(nodes, measured)` pairs. It is a short form of
/// [`Calibrator`].
///
/// `nodes` is as for [`graph_size`](nodeinfo::graph_size), and `measured` is in any unit: bytes,
/// instructions. Give functions from one source next to each other.
///
/// ```
/// use nodeinfo::DefaultNodeCostProvider;
/// use nodeinfo::prelude::*;
///
/// #[node_info(cycles = CYCLES_1, size = SIZE_1)]
/// #[derive(Clone)]
/// enum Op {
///     Add,
///     Load,
///     Div,
/// }
///
/// // Each instruction takes four bytes, but a division is really six of them.
/// let functions: Vec<(Vec<Op>, f64)> = (0..60)
///     .map(|i| {
///         let (adds, loads, divs) = (1 + i % 7, 1 + i % 11, i % 4);
///         let ops = [vec![Op::Add; adds], vec![Op::Load; loads], vec![Op::Div; divs]].concat();
///         (ops, 4.0 * (adds + loads + 6 * divs) as f64)
///     })
///     .collect();
///
/// let samples = functions.iter().map(|(ops, bytes)| (ops, *bytes));
/// let calibration = nodeinfo_verify::calibrate_size(&DefaultNodeCostProvider, samples)?;
/// assert_eq!(calibration.model("mine").size(&Op::Div).value(), 6);
/// # Ok::<(), nodeinfo_verify::CalibrationError>(())
/// ```
///
/// # Errors
///
/// If there are fewer than ten samples, none has a node, or a measurement is not positive and
/// finite.
pub fn calibrate_size<'a, N: NodeInfo + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    samples: impl IntoIterator<Item = (impl IntoIterator<Item = &'a N>, f64)>,
) -> Result<Calibration, CalibrationError> {
    let once = |node| (1.0, node);
    let samples =
        samples.into_iter().map(|(nodes, measured)| (nodes.into_iter().map(once), measured));
    Calibrator::new(Dimension::SIZE).samples(provider, samples).run()
}

/// Fits cycles to timed functions, given as `(weighted, measured)` pairs. It is a short form of
/// [`Calibrator`].
///
/// `weighted` is as for [`graph_cycles`](nodeinfo::graph_cycles), and `measured` is in any unit.
///
/// # Errors
///
/// As for [`calibrate_size`], and if a frequency is negative or not finite.
pub fn calibrate_cycles<'a, N: NodeInfo + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    samples: impl IntoIterator<Item = (impl IntoIterator<Item = (f64, &'a N)>, f64)>,
) -> Result<Calibration, CalibrationError> {
    Calibrator::new(Dimension::CYCLES).samples(provider, samples).run()
}
