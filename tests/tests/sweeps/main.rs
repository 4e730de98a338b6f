//! Sweeps and tables of costs.

#![allow(dead_code)]

mod lost_costs;
mod lost_quantities;
mod rules;
mod tables;
