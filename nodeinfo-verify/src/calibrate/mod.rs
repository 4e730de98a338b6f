//! Checking declared costs against measurements: gather the samples, fit, and judge the fit on
//! samples that it did not see.

mod calibration;
mod error;
mod fit;
mod line;
mod samples;

use nodeinfo::__private::Metric;
use nodeinfo::{NodeCostProvider, NodeInfo};

pub use self::calibration::Calibration;
pub use self::error::CalibrationError;
use self::fit::Fit;
use self::line::median;
use self::samples::{Sample, Samples};

/// Into how many runs the samples are cut, for each to be predicted from the others. Runs, because
/// neighbours tend to come from one source, and a shuffle would flatter the fit.
const FOLDS: usize = 5;

/// Fits sizes to compiled functions, given as `(nodes, measured)` pairs.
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
/// If there are fewer than ten samples, none has a node, or a measurement is not positive and finite.
pub fn calibrate_size<'a, N: NodeInfo + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    samples: impl IntoIterator<Item = (impl IntoIterator<Item = &'a N>, f64)>,
) -> Result<Calibration, CalibrationError> {
    let once = |node| (1.0, node);
    let samples =
        samples.into_iter().map(|(nodes, measured)| (nodes.into_iter().map(once), measured));
    Samples::gather(provider, Metric::Size, samples).map(|samples| calibrate(&samples))
}

/// Fits cycles to timed functions, given as `(weighted, measured)` pairs.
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
    Samples::gather(provider, Metric::Cycles, samples).map(|samples| calibrate(&samples))
}

fn calibrate(samples: &Samples) -> Calibration {
    let declared = |seen: &[&Sample]| Fit::declared(&samples.classes, seen);
    let fitted = |seen: &[&Sample]| Fit::to(&samples.classes, seen);
    let (declared_error, fitted_error) =
        (unseen_error(samples, declared), unseen_error(samples, fitted));
    let all: Vec<&Sample> = samples.all.iter().collect();
    // Rounding noise is no improvement.
    if fitted_error < declared_error - 1e-9 {
        Calibration::new(samples, &fitted(&all), declared_error, fitted_error)
    } else {
        Calibration::new(samples, &declared(&all), declared_error, declared_error)
    }
}

/// The median relative error, each sample predicted by a fit that did not see it.
fn unseen_error(samples: &Samples, fit: impl Fn(&[&Sample]) -> Fit) -> f64 {
    let all = &samples.all;
    let errors = (0..FOLDS).flat_map(|fold| {
        let (start, end) = (fold * all.len() / FOLDS, (fold + 1) * all.len() / FOLDS);
        let fit = fit(&all[..start].iter().chain(&all[end..]).collect::<Vec<_>>());
        all[start..end].iter().map(move |sample| fit.error_on(sample))
    });
    median(errors).unwrap_or_default()
}
