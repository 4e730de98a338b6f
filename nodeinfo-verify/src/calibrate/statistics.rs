//! Medians, quantiles, and how much a deviation counts against a fit.

/// Chance puts a coefficient this many standard errors off about once in 400 times.
pub(super) const DEVIATIONS: f64 = 3.0;

/// The value at that share of the way through the sorted values, rounded up to one of them.
pub(super) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is an index")]
    let index = ((share * values.len() as f64).ceil() as usize).clamp(1, values.len().max(1)) - 1;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(index, f64::total_cmp).1)
}

pub(super) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let last = values.len().checked_sub(1)?;
    let mut nth = |index| *values.select_nth_unstable_by(index, f64::total_cmp).1;
    Some(f64::midpoint(nth(last / 2), nth(last.div_ceil(2))))
}

/// A negative log-likelihood, of a residual or of a coefficient's change.
#[derive(Clone, Copy)]
pub(super) enum Loss {
    /// Student's t, with those degrees of freedom.
    Student { tail: f64, scale: f64 },
    /// The loss of quantile regression, with its corner smoothed over `width`.
    Pinball { share: f64, scale: f64, width: f64 },
}

impl Loss {
    pub(super) fn value(self, deviation: f64) -> f64 {
        match self {
            Self::Student { tail, scale } => {
                f64::midpoint(tail, 1.0) * (deviation * deviation / (tail * scale * scale)).ln_1p()
            }
            Self::Pinball { share, scale, width } => {
                (deviation.hypot(width) / 2.0 + (share - 0.5) * deviation) / scale
            }
        }
    }

    /// The derivative, and the curvature that a step is to take it to have.
    pub(super) fn slope_and_weight(self, deviation: f64) -> (f64, f64) {
        match self {
            Self::Student { tail, scale } => {
                let weight = (tail + 1.0) / (tail * scale * scale + deviation * deviation);
                (weight * deviation, weight)
            }
            Self::Pinball { share, scale, width } => {
                let length = deviation.hypot(width);
                let slope = (deviation / length / 2.0 + share - 0.5) / scale;
                // Far from the corner there is no curvature, and a step should end near that
                // corner.
                (slope, (width * width / (2.0 * length.powi(3) * scale)).max(slope.abs() / length))
            }
        }
    }
}
