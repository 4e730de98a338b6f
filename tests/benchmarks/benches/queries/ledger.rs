//! A machine whose 88 prices come from a ledger as numbers, and a compiler's table of as many sizes.

use std::collections::HashMap;
use std::hint::black_box;

use divan::Bencher;
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, DefaultNodeCostProvider, Dimension, Formula, Prices, graph_size};

use crate::{NODES, PERIOD};

const CPU: Dimension = Dimension::new("cpu");

seq_macro::seq!(N in 0..88 {
    #[node_info(size = 1, CPU = 1 + input, quantity(input))]
    #[derive(Clone, Copy)]
    enum Work {
        #(W~N,)*
    }

    const ALL: [Work; 88] = [#(Work::W~N,)*];
});

/// A base and a rate for each kind of work.
fn ledger() -> Vec<(i64, i64)> {
    black_box((1..=88).map(|index| (50 * index, 7 * index)).collect())
}

fn load(ledger: &[(i64, i64)]) -> Prices<Work> {
    let mut model = CostModel::new("ledger");
    for (class, &(base, rate)) in Work::TYPE.variants().zip(ledger) {
        let formula = Formula::new(base).with_term("input", rate, 128).expect("it is a term");
        model.set(CPU, class, formula).expect("the figures fit");
    }
    Prices::new(CPU, &model).expect("all have a cost")
}

#[divan::bench_group(min_time = 1)]
mod loading {
    use super::{Bencher, HashMap, NodeType, Work, ledger, load};

    #[divan::bench]
    fn hash_map(bencher: Bencher) {
        let (ledger, names): (_, Vec<_>) =
            (ledger(), Work::TYPE.variants().map(nodeinfo::NodeClass::name).collect());
        let pairs = || names.iter().zip(&ledger).map(|(name, pair)| (*name, vec![*pair]));
        bencher.bench_local(|| drop(divan::black_box(pairs().collect::<HashMap<_, _>>())));
    }

    #[divan::bench]
    fn prices(bencher: Bencher) {
        let ledger = ledger();
        bencher.bench_local(|| drop(divan::black_box(load(&ledger))));
    }
}

fn work(random: usize) -> Work {
    ALL[random % ALL.len()]
}

group! { in_bulk, |random| (work(random), random as u64 >> 52),
    array: {
        let ledger = ledger();
        move |works: &[(Work, u64)]| works.iter().map(|&(work, input)| {
            let [base, rate] = <[i64; 2]>::from(ledger[work as usize]).map(i64::unsigned_abs);
            base.saturating_mul(5).saturating_add(rate.saturating_mul(input) >> 7)
        }).sum()
    },
    formula_and_total: {
        let prices = load(&ledger());
        move |works: &[(Work, u64)]| {
            crate::charged(works.iter().map(|(work, input)| prices.formula(work).total(5, |_| Some(*input))))
        }
    }
}

/// Its entry for the enum reaches all the variants but one.
fn target() -> CostModel {
    CostModel::new("").with_size(Work::TYPE, SIZE_2).with_size(Work::TYPE.variant("W0"), SIZE_8)
}

group! { entry_on_the_enum, work,
    array: {
        let sizes: [u64; 88] = black_box(std::array::from_fn(|index| if index == 0 { 8 } else { 2 }));
        move |works: &[Work]| works.iter().map(|work| sizes[*work as usize]).sum()
    },
    model: {
        let model = target();
        move |works: &[Work]| graph_size(&model, works).known_part()
    },
    prices_over: {
        let sizes = Prices::new(Dimension::SIZE, &target()).expect("all have a size");
        move |works: &[Work]| graph_size(&sizes.over(DefaultNodeCostProvider), works).known_part()
    }
}
