//! Finds the whole-number costs, and the line, that best explain some samples.
//!
//! It seeks the likeliest costs given the samples and a belief that each declared cost is about
//! right. The belief is heavy-tailed like the errors, so a cost that the samples clearly refute may
//! move far, while the rest stay put and so fix the unit. How hard it pulls follows from the noise
//! that is left. The search is coordinate descent, one class at a time, so each round takes time in
//! proportion to the samples.

use nodeinfo::__private::Cost;

use super::line::{Line, Moments, Point, Products, median, robust_weight};
use super::samples::{Sample, SampledClass};

/// A class in fewer samples keeps its cost: they could all be wild.
const FEWEST_HOLDERS: usize = 5;

const LINE_ROUNDS: usize = 20;
const FREE_ROUNDS: u32 = 40;
/// After each batch of costs is rounded, so that those still free can make up for it.
const SETTLING_ROUNDS: usize = 3;

pub(super) struct Fit {
    /// For each class, the fitted cost less the declared one.
    pub(super) changes: Vec<f64>,
    pub(super) line: Line,
}

impl Fit {
    /// The declared costs, and the line that suits them best.
    pub(super) fn declared(classes: &[SampledClass], samples: &[&Sample]) -> Self {
        Search::new(samples).into_fit(classes)
    }

    pub(super) fn to(classes: &[SampledClass], samples: &[&Sample]) -> Self {
        let mut search = Search::new(samples);
        search.unknowns = Unknown::all(classes, samples);
        for unknown in &mut search.unknowns {
            unknown.move_to(unknown.expected, &mut search.points);
        }
        search.line = search.line.refitted(&Moments::of(&search.points));
        for round in 1..=FREE_ROUNDS {
            // At first every sample counts, or those that hold a badly priced class would pass for wild.
            search.round(if round <= FREE_ROUNDS / 2 { 0.5 / f64::from(round) } else { 0.0 });
            search.rescale();
        }
        // The costs whose rounding matters most go first, and one at a time.
        search.unknowns.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
        let mut whole = 0;
        while whole < search.unknowns.len() {
            whole += 1 + whole / 4;
            search.unknowns.iter_mut().take(whole).for_each(|unknown| unknown.is_whole = true);
            (0..SETTLING_ROUNDS).for_each(|_| search.round(0.0));
        }
        search.into_fit(classes)
    }

    pub(super) fn error_on(&self, sample: &Sample) -> f64 {
        let change: f64 =
            sample.weights.iter().map(|&(class, weight)| weight * self.changes[class]).sum();
        (self.line.predict(sample.declared_total + change) - sample.measured).abs()
            / sample.measured
    }
}

/// The cost of one class.
struct Unknown {
    class: usize,
    declared: f64,
    /// What the cost is believed to be before the samples are seen.
    expected: f64,
    /// How far off that is likely to be.
    doubt: f64,
    cost: f64,
    is_whole: bool,
    /// How sharply the samples determined the cost in the last round.
    evidence: f64,
    /// Each sample that holds the class, and its weight there over the measurement.
    shares: Vec<(usize, f64)>,
}

impl Unknown {
    fn all(classes: &[SampledClass], samples: &[&Sample]) -> Vec<Self> {
        let mut shares = vec![Vec::new(); classes.len()];
        for (index, sample) in samples.iter().enumerate() {
            for &(class, weight) in &sample.weights {
                shares[class].push((index, weight / sample.measured));
            }
        }
        let figures = classes.iter().map(|sampled| f64::from(sampled.cost.value()));
        let typical = median(figures.filter(|cost| *cost > 0.0));
        // With no declared cost to give the unit, a usual node is made to cost about this much.
        let (typical, least_expected) = typical.map_or((4.0, 4.0), |typical| (typical, 0.0));
        let unknown = |(class, (sampled, shares)): (usize, (&SampledClass, Vec<_>))| {
            let declared = f64::from(sampled.cost.value());
            let range =
                if sampled.cost.known().is_some() { declared + typical } else { 4.0 * typical };
            // The fewer samples hold a class, the nearer it stays to its declared cost.
            let holders = shares.len() as f64;
            let doubt = 2.0 * range * holders / (holders + 10.0);
            let is_free = !sampled.is_left_alone && shares.len() >= FEWEST_HOLDERS;
            is_free.then_some(Self {
                class,
                declared,
                expected: declared.max(least_expected),
                doubt,
                cost: declared,
                is_whole: false,
                evidence: 0.0,
                shares,
            })
        };
        classes.iter().zip(shares).enumerate().filter_map(unknown).collect()
    }

    /// How hard the declared cost pulls.
    fn pull(&self) -> f64 {
        robust_weight(self.cost - self.expected, self.doubt)
    }

    /// A cost above 0 stays so, since an optimizer copies free nodes without end.
    fn least(&self) -> f64 {
        self.declared.min(1.0)
    }

    /// Gives the step that was taken.
    fn move_to(&mut self, cost: f64, points: &mut [Point]) -> f64 {
        let cost =
            if self.is_whole { cost.round() } else { cost }.clamp(self.least(), Cost::MAX.into());
        let step = cost - self.cost;
        self.cost = cost;
        for &(sample, share) in &self.shares {
            points[sample].total += step * share;
        }
        step
    }
}

struct Search {
    points: Vec<Point>,
    line: Line,
    unknowns: Vec<Unknown>,
}

impl Search {
    /// Starts from the declared costs and their line.
    fn new(samples: &[&Sample]) -> Self {
        let point = |sample: &&Sample| Point {
            total: sample.declared_total / sample.measured,
            one: 1.0 / sample.measured,
            weight: 0.0,
        };
        let points = samples.iter().map(point).collect();
        let slopes = samples.iter().map(|sample| sample.measured / sample.declared_total);
        let slope = median(slopes.filter(|slope| *slope < 1e60));
        let mut search = Self {
            points,
            line: Line { slope: slope.unwrap_or(1.0), offset: 0.0 },
            unknowns: Vec::new(),
        };
        (0..LINE_ROUNDS).for_each(|_| search.round(0.0));
        search
    }

    /// Reweighs the samples, and moves each cost to its best value given the others.
    fn round(&mut self, least_noise: f64) {
        let Self { points, line, unknowns } = self;
        // Each cost that the samples determine makes the errors look smaller than they are.
        let determined: f64 = unknowns
            .iter()
            .map(|unknown| unknown.evidence / (unknown.evidence + unknown.pull()))
            .sum();
        let spare = (1.0 - determined / points.len() as f64).max(0.25);
        let noise = line.noise(points) / spare.sqrt();
        line.weigh(points, noise.max(least_noise));
        let mut moments = Moments::of(points);
        *line = line.refitted(&moments);
        for unknown in unknowns {
            let (mut products, mut squares) = (Products::default(), 0.0);
            for &(sample, share) in &unknown.shares {
                products.add(share, &points[sample]);
                squares += points[sample].weight * share * share;
            }
            // The line follows each step. Were it held still, it would resist every change to a
            // class that makes up much of the total.
            unknown.evidence =
                line.slope.powi(2) * (squares - moments.explained(products)).max(0.0);
            let pull = unknown.pull();
            let gradient =
                line.slope * products.by_error(*line) + pull * (unknown.cost - unknown.expected);
            let step = unknown.move_to(unknown.cost - gradient / (unknown.evidence + pull), points);
            moments.shift(step, products, squares);
            *line = line.refitted(&moments);
        }
    }

    /// Multiplies the costs by what it divides the slope by. The samples can hardly tell, so single
    /// steps would take very long to do it; the declared costs decide.
    fn rescale(&mut self) {
        let Self { points, line, unknowns } = self;
        let movable: Vec<_> =
            unknowns.iter_mut().filter(|unknown| unknown.cost > unknown.least()).collect();
        let mut unmoved: Vec<f64> = points.iter().map(|point| point.total).collect();
        let (mut gradient, mut curvature) = (0.0, f64::MIN_POSITIVE);
        for unknown in &movable {
            gradient += unknown.pull() * unknown.cost * (unknown.cost - unknown.expected);
            curvature += unknown.pull() * unknown.cost * unknown.cost;
            unknown
                .shares
                .iter()
                .for_each(|&(sample, share)| unmoved[sample] -= unknown.cost * share);
        }
        for (point, total) in points.iter().zip(unmoved) {
            gradient -= point.weight * line.slope * total * line.error(point);
            curvature += point.weight * (line.slope * total).powi(2);
        }
        let factor = (1.0 - gradient / curvature).clamp(0.8, 1.25);
        for unknown in movable {
            unknown.move_to(unknown.cost * factor, points);
        }
        line.slope /= factor;
    }

    fn into_fit(self, classes: &[SampledClass]) -> Fit {
        let mut changes = vec![0.0; classes.len()];
        self.unknowns
            .iter()
            .for_each(|unknown| changes[unknown.class] = unknown.cost - unknown.declared);
        Fit { changes, line: self.line }
    }
}
