//! Classes, their costs, and the ways to ask for them.

#![allow(dead_code)]

mod allocation;
mod arithmetic;
mod checked_keys;
mod classes;
mod contexts;
mod dimensions;
mod downcasts;
mod dynamic;
mod early_exits;
mod holdings;
mod labels;
mod mirrors;
mod models;
mod totals;
mod units;
