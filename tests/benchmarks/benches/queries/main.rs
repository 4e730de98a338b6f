//! Each query beside the code that a user would write without nodeinfo.

use std::hint::black_box;

use divan::Bencher;
use divan::counter::ItemsCount;

/// Few enough to stay in the cache, which then hides none of a query's cost.
const NODES: usize = 20_000;

const PERIOD: usize = NODES;

/// A group of benchmarks on one graph, the first of which is the baseline. `$node` makes a node from
/// a random number, and the caller's `NODES` and `PERIOD` are as for `graph`.
macro_rules! group {
    ($group:ident, $node:expr, $baseline:ident: $by_hand:expr, $($name:ident: $work:expr),*) => {
        #[divan::bench_group(min_time = 1)]
        mod $group {
            use super::*;

            #[divan::bench]
            fn $baseline(bencher: divan::Bencher) {
                crate::compare(bencher, &crate::graph(NODES, PERIOD, $node), $by_hand, $by_hand);
            }

            $(
                #[divan::bench]
                fn $name(bencher: divan::Bencher) {
                    crate::compare(bencher, &crate::graph(NODES, PERIOD, $node), $work, $by_hand);
                }
            )*
        }
    };
}

mod built_in;
mod handles;
mod interpreter;
mod ledger;
mod metering;
mod parts;
mod structure;

/// The nodes are random, and repeat after `period` of them.
fn graph<N>(count: usize, period: usize, node: fn(usize) -> N) -> Vec<N> {
    let mut rng = fastrand::Rng::with_seed(1);
    let numbers: Vec<usize> = (0..period).map(|_| rng.usize(..)).collect();
    numbers.into_iter().cycle().take(count).map(node).collect()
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

/// The sum of some charges, which stops at the first that fails, as a machine does.
#[inline]
fn charged(costs: impl Iterator<Item = nodeinfo::Cost>) -> u64 {
    costs.map(nodeinfo::Cost::charge).sum::<Result<u64, _>>().expect("each has a price")
}

fn main() {
    divan::main();
}
