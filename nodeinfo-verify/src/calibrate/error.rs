//! Why some samples cannot be calibrated on.

use std::{error, fmt};

pub(super) const FEWEST_SAMPLES: usize = 10;

/// The samples are too few, or one of them is unusable.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CalibrationError(pub(super) Fault);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fault {
    TooFew { count: usize },
    NoNodes,
    Measurement { sample: usize, value: f64 },
    Frequency { sample: usize, value: f64 },
    OutOfRange { sample: usize },
}

impl CalibrationError {
    /// The position of the sample at fault, counting from 0, if one is.
    pub fn sample(&self) -> Option<usize> {
        match self.0 {
            Fault::TooFew { .. } | Fault::NoNodes => None,
            Fault::Measurement { sample, .. }
            | Fault::Frequency { sample, .. }
            | Fault::OutOfRange { sample } => Some(sample),
        }
    }
}

impl fmt::Display for CalibrationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sample) = self.sample() {
            write!(f, "sample {sample} (counting from 0) ")?;
        }
        match self.0 {
            Fault::TooFew { count } => write!(f, "calibration needs at least {FEWEST_SAMPLES} samples, and was given {count}"),
            Fault::NoNodes => f.write_str("every sample is empty, or has only nodes of frequency 0: there is nothing to fit"),
            Fault::Measurement { value, .. } => write!(f, "is measured as {value}; a measurement must be positive and finite"),
            Fault::Frequency { value, .. } => write!(f, "has a node of frequency {value}; a frequency must be finite and not negative"),
            Fault::OutOfRange { .. } => f.write_str("has a measurement or frequencies too large or small to compute with; use a nearer unit"),
        }
    }
}

impl error::Error for CalibrationError {}
