//! Why some samples cannot be calibrated on.

use std::{error, fmt};

use nodeinfo::NodeClass;

pub(super) const FEWEST_SAMPLES: usize = 10;

/// The most numbers that may have to be fitted together, which takes time by their cube.
pub(super) const MOST_TOGETHER: usize = 1500;

/// The samples are too few, one of them is unusable, or an option is impossible.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CalibrationError(pub(super) ErrorKind);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ErrorKind {
    TooFew {
        count: usize,
    },
    NoNodes,
    TooManyTogether {
        count: usize,
    },
    Measurement {
        sample: usize,
        value: f64,
    },
    Frequency {
        sample: usize,
        value: f64,
    },
    MissingQuantity {
        sample: usize,
        class: &'static NodeClass,
        quantity: &'static str,
    },
    OutOfRange {
        sample: usize,
    },
    Unit(f64),
    /// At that unit, the class would cost that much.
    UnitDoesNotFit {
        unit: f64,
        class: &'static NodeClass,
        cost: f64,
    },
    Cover(f64),
    Denominator,
}

impl CalibrationError {
    /// The position of the sample at error, counting from 0, if one is.
    pub fn sample(&self) -> Option<usize> {
        match self.0 {
            ErrorKind::TooFew { .. }
            | ErrorKind::NoNodes
            | ErrorKind::TooManyTogether { .. }
            | ErrorKind::Unit(_)
            | ErrorKind::UnitDoesNotFit { .. }
            | ErrorKind::Cover(_)
            | ErrorKind::Denominator => None,
            ErrorKind::Measurement { sample, .. }
            | ErrorKind::Frequency { sample, .. }
            | ErrorKind::MissingQuantity { sample, .. }
            | ErrorKind::OutOfRange { sample } => Some(sample),
        }
    }
}

impl fmt::Display for CalibrationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sample) = self.sample() {
            write!(f, "sample {sample} (counting from 0) ")?;
        }
        match self.0 {
            ErrorKind::TooFew { count } => write!(
                f,
                "calibration needs at least {FEWEST_SAMPLES} samples, and was given {count}"
            ),
            ErrorKind::NoNodes => f.write_str(
                "every sample is empty, or has only nodes of frequency 0: there is nothing to fit",
            ),
            ErrorKind::TooManyTogether { count } => write!(
                f,
                "the samples tie {count} bases and rates to each other, and at most {MOST_TOGETHER} \
                 can be fitted together; time classes on their own, or let some share a class"
            ),
            ErrorKind::Measurement { value, .. } => {
                write!(
                    f,
                    "is measured as {value}; a measurement must be positive and finite, or 0 if there is a `unit`"
                )
            }
            ErrorKind::Frequency { value, .. } => write!(
                f,
                "has a node of frequency {value}; a frequency must be finite and not negative"
            ),
            ErrorKind::MissingQuantity { class, quantity, .. } => write!(
                f,
                "has a `{class}` whose `{quantity}` is not known; use `record_with`, or a provider \
                 that has the context"
            ),
            ErrorKind::OutOfRange { .. } => f.write_str(
                "has a measurement or frequencies too large or small to compute with; \
                 use a nearer unit",
            ),
            ErrorKind::Unit(unit) => write!(
                f,
                "the `unit` is {unit}; it must be positive and finite, from 1e-30 to 1e30"
            ),
            ErrorKind::UnitDoesNotFit { unit, class, cost } => {
                let advice = if cost < 1.0 {
                    "and no class would cost more; use a smaller"
                } else {
                    "which is more than a cost can hold; use a larger"
                };
                write!(f, "with a `unit` of {unit}, `{class}` would cost {cost:.1e}, {advice} unit")
            }
            ErrorKind::Cover(share) => {
                write!(f, "`cover` is {share}; it is a share, above 0 and at most 1, such as 0.99")
            }
            ErrorKind::Denominator => f.write_str("the `denominator` must be from 1 to 2^32"),
        }
    }
}

impl error::Error for CalibrationError {}
