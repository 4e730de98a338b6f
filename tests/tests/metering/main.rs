//! Formulas, price tables and sheets.

#![allow(dead_code)]

mod faults;
mod fixtures;
mod ir;
mod notation;
mod prices;
mod quantities;
mod sheets;
