//! What the user has asked of a fit.

/// Each is set by the method of `Calibrator` that has its name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Options {
    pub(super) unit: Option<f64>,
    pub(super) cover: Option<f64>,
    pub(super) denominator: Option<u64>,
}
