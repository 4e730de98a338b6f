//! Calibration: planted costs come back, and what cannot be told is said.

mod options;
mod placeholders;
mod planted;
mod reports;
mod schedules;
mod short_forms;
