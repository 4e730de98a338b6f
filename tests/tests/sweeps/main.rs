//! Sweeps and tables of costs.

#![allow(dead_code)]

mod held_classes;
mod quantities;
mod rules;
mod tables;
