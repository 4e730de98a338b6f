//! Each query beside the code that a user would write without nodeinfo.

use std::hint::black_box;

use divan::Bencher;
use divan::counter::ItemsCount;

/// Few enough to stay in the cache, which then hides none of a query's cost.
const NODES: usize = 20_000;

/// A group of benchmarks on one graph, the first of which is the baseline. `$node` makes a node from
/// a random number, and the caller's `NODES` says how many.
macro_rules! group {
    ($group:ident, $node:expr, $baseline:ident: $by_hand:expr, $($name:ident: $work:expr),*) => {
        #[divan::bench_group(min_time = 1)]
        mod $group {
            use super::*;

            #[divan::bench]
            fn $baseline(bencher: divan::Bencher) {
                crate::compare(bencher, &crate::graph(NODES, $node), $by_hand, $by_hand);
            }

            $(
                #[divan::bench]
                fn $name(bencher: divan::Bencher) {
                    crate::compare(bencher, &crate::graph(NODES, $node), $work, $by_hand);
                }
            )*
        }
    };
}

mod built_in;
mod metering;
mod parts;

fn graph<N>(count: usize, node: fn(usize) -> N) -> Vec<N> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count).map(|_| node(rng.usize(..))).collect()
}

/// Times `work`, once it has given the same answer as `baseline`, so that neither can skip any.
fn compare<N>(
    bencher: Bencher,
    graph: &[N],
    work: impl Fn(&[N]) -> u64,
    baseline: impl Fn(&[N]) -> u64,
) {
    assert_eq!(work(graph), baseline(graph));
    bencher.counter(ItemsCount::new(graph.len())).bench_local(|| work(black_box(graph)));
}

fn main() {
    divan::main();
}
