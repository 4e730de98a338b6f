//! Ordinary code that must compile with no warning.
//!
//! It uses `nodeinfo` alone, because `configurations.rs` builds it again under each edition, with and
//! without `registry`.

#![deny(warnings, missing_docs, unused_results, trivial_casts)]
#![deny(rust_2018_idioms, single_use_lifetimes, unused_lifetimes, let_underscore_drop)]
#![forbid(unsafe_code, unused_variables, unused_parens, unused_braces, unused_imports)]
#![forbid(unreachable_patterns, unreachable_code, irrefutable_let_patterns, non_snake_case)]

mod attributes;
mod fragments;
mod macros;
mod metering;
mod names;
pub mod shapes;
pub mod spellings;

use nodeinfo::{Inputs, NodeExt, NodeInfo, Verbosity};

/// The node's cycles and size.
fn costs(node: &dyn NodeInfo) -> (u32, u32) {
    (node.estimated_cycles().value(), node.estimated_size().value())
}

fn label(node: &dyn Inputs<u32>) -> String {
    node.node_label(&0, Verbosity::All).to_string()
}

fn input_names(node: &dyn Inputs<u32>) -> Vec<&'static str> {
    let mut names = Vec::new();
    node.for_each_input(|_, field| names.push(field.name()));
    names
}
