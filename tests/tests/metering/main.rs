//! Formulas, price tables and sheets.

#![allow(dead_code)]

mod closed;
mod comparisons;
mod containers;
mod errors;
mod fixtures;
mod ir;
mod later_edits;
mod ledger;
mod notation;
mod numbers;
mod oracle;
mod prices;
mod quantities;
mod sheets;
mod usage;
