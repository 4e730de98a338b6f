//! The straight line from a total to a measurement, and the robust weights that it is fitted with.
//!
//! Errors are relative, so that large functions do not drown small ones. They are taken to follow
//! Student's t: a sample far from the rest gets almost no weight.

/// The degrees of freedom of Student's t. Few mean heavy tails.
const TAIL: f64 = 2.0;

/// The scale of that distribution, over the median of its absolute values.
const SCALE_PER_MEDIAN: f64 = 1.22;

/// Even exact measurements count as this noisy, which keeps the weights finite.
const LEAST_NOISE: f64 = 0.005;

/// The weight of a deviation, where those of about `scale` are usual.
pub(super) fn robust_weight(deviation: f64, scale: f64) -> f64 {
    (TAIL + 1.0) / (TAIL * scale * scale + deviation * deviation)
}

pub(super) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let last = values.len().checked_sub(1)?;
    let mut nth = |index| *values.select_nth_unstable_by(index, f64::total_cmp).1;
    Some(f64::midpoint(nth(last / 2), nth(last.div_ceil(2))))
}

/// A sample, divided by its measurement.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) total: f64,
    pub(super) one: f64,
    pub(super) weight: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Line {
    /// Above 0.
    pub(super) slope: f64,
    pub(super) offset: f64,
}

impl Line {
    pub(super) fn predict(self, total: f64) -> f64 {
        (self.slope * total + self.offset).clamp(0.0, f64::MAX)
    }

    /// The signed relative error.
    pub(super) fn error(self, point: &Point) -> f64 {
        self.slope * point.total + self.offset * point.one - 1.0
    }

    /// The usual size of the errors.
    pub(super) fn noise(self, points: &[Point]) -> f64 {
        let usual = median(points.iter().map(|point| self.error(point).abs())).unwrap_or_default();
        (SCALE_PER_MEDIAN * usual).max(LEAST_NOISE)
    }

    pub(super) fn weigh(self, points: &mut [Point], noise: f64) {
        for point in points {
            point.weight = robust_weight(self.error(point), noise);
        }
    }

    /// The line of least weighted squares. It keeps this one's slope where the points do not give a
    /// rising one, as when all their totals are alike.
    pub(super) fn refitted(self, points: &[Point]) -> Self {
        let sum = |term: fn(&Point) -> f64| {
            points.iter().map(|point| point.weight * term(point)).sum::<f64>()
        };
        let (tt, to, oo) =
            (sum(|p| p.total * p.total), sum(|p| p.total * p.one), sum(|p| p.one * p.one));
        let (t, o) = (sum(|p| p.total), sum(|p| p.one));
        let spread = tt - to / oo * to;
        let slope = (t - to / oo * o) / spread;
        let slope = if spread > 1e-9 * tt && slope > 0.0 { slope } else { self.slope };
        Self { slope, offset: (o - slope * to) / oo }
    }
}
