//! `EggCost`, the cost function for egg.

mod extraction;
mod random_graphs;
