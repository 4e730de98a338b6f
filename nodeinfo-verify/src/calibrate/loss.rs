//! How much a deviation counts against a fit.

/// A negative log-likelihood, of a residual or of a figure's change.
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
