//! What the tests and benchmarks share.

mod scratch;

use std::fmt::Debug;

use nodeinfo::{Inputs, NodeExt, Successors};

pub use crate::scratch::{Scratch, VERIFY, repository};

/// Each input as `name=handle`, with spaces between.
pub fn inputs<H: Debug>(node: &(impl Inputs<H> + ?Sized)) -> String {
    let mut edges = Vec::new();
    node.for_each_input(|id, field| edges.push(format!("{}={id:?}", field.name())));
    edges.join(" ")
}

/// Each successor as `name=handle`, with spaces between.
pub fn successors<H: Debug>(node: &(impl Successors<H> + ?Sized)) -> String {
    let mut edges = Vec::new();
    node.for_each_successor(|id, field| edges.push(format!("{}={id:?}", field.name())));
    edges.join(" ")
}

/// A property test that is quick, and the same on every run.
pub fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}

/// How many times over a generated test is to run: once, unless `NODEINFO_BATCHES` says otherwise.
///
/// # Panics
///
/// If that is no number.
pub fn batches() -> u64 {
    std::env::var("NODEINFO_BATCHES").map_or(1, |count| count.parse().expect("it is a number"))
}

/// The README and the docs, whose code runs as doctests.
#[cfg(doctest)]
mod docs {
    macro_rules! pages {
        ($($name:ident $path:literal)*) => {$(
            #[doc = include_str!(concat!("../../", $path))]
            mod $name {}
        )*};
    }

    pages! {
        readme "README.md"
        architecture "docs/architecture.md"
        calibration "docs/calibration.md"
        facts "docs/facts.md"
        guide "docs/guide.md"
        metering "docs/metering.md"
        operands "docs/operands.md"
        optimizer "docs/optimizer.md"
        profiles "docs/profiles.md"
        recipes "docs/recipes.md"
        regions "docs/regions.md"
        registry "docs/registry.md"
        rules "docs/rules.md"
        versions "docs/versions.md"
    }
}
