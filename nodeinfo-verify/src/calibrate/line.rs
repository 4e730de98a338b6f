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
    pub(super) fn refitted(self, moments: &Moments) -> Self {
        let Moments { total, one } = moments;
        let slope = moments
            .spread()
            .map(|spread| (total.by_target - moments.mean() * one.by_target) / spread);
        let slope = slope.filter(|slope| *slope > 0.0).unwrap_or(self.slope);
        Self { slope, offset: one.by_target / one.by_one - slope * moments.mean() }
    }
}

/// The weighted sums, over the points, of some quantity times each of three others.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_field_names)]
pub(super) struct Products {
    by_total: f64,
    by_one: f64,
    /// The target of every point is 1.
    by_target: f64,
}

impl Products {
    pub(super) fn add(&mut self, quantity: f64, point: &Point) {
        let weighted = point.weight * quantity;
        self.by_total += weighted * point.total;
        self.by_one += weighted * point.one;
        self.by_target += weighted;
    }

    /// The sum of the quantity times the line's error.
    pub(super) fn by_error(self, line: Line) -> f64 {
        line.slope * self.by_total + line.offset * self.by_one - self.by_target
    }
}

/// All that fitting a line needs to know of the points.
#[derive(Default)]
pub(super) struct Moments {
    total: Products,
    one: Products,
}

impl Moments {
    pub(super) fn of(points: &[Point]) -> Self {
        let mut moments = Self::default();
        for point in points {
            moments.total.add(point.total, point);
            moments.one.add(point.one, point);
        }
        moments
    }

    /// Follows the totals as they grow by `step` times a quantity with those products and squares.
    pub(super) fn shift(&mut self, step: f64, quantity: Products, squares: f64) {
        self.total.by_total += step * (2.0 * quantity.by_total + step * squares);
        self.total.by_one += step * quantity.by_one;
        self.total.by_target += step * quantity.by_target;
    }

    /// How much of a quantity's squares a change of line could stand in for.
    pub(super) fn explained(&self, quantity: Products) -> f64 {
        let along_totals =
            |spread| (quantity.by_total - self.mean() * quantity.by_one).powi(2) / spread;
        quantity.by_one / self.one.by_one * quantity.by_one
            + self.spread().map_or(0.0, along_totals)
    }

    fn mean(&self) -> f64 {
        self.total.by_one / self.one.by_one
    }

    /// `None` if the totals are all alike.
    fn spread(&self) -> Option<f64> {
        let squares = self.total.by_total;
        Some(squares - self.mean() * self.total.by_one).filter(|spread| *spread > 1e-9 * squares)
    }
}
