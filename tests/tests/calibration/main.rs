//! Calibration: planted costs come back, and what cannot be told is said.

mod options;
mod planted;
mod short_forms;
