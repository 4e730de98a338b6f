//! A machine whose 88 prices come from a ledger as numbers, and a compiler's table of as many sizes.

use std::hint::black_box;

use divan::Bencher;
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, DefaultNodeCostProvider, Dimension, Price, Prices, graph_size};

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

/// A base, a rate and a divisor for each kind of work.
type Ledger = [[u64; 3]; 88];

/// One row in `every` has a rate.
fn ledger(every: usize, per: u64) -> Ledger {
    let rate = |row: usize| if row.is_multiple_of(every) { 7 * row as u64 } else { 0 };
    black_box(std::array::from_fn(|row| [50 + row as u64, rate(row), per]))
}

fn load(ledger: &Ledger) -> Prices<Work> {
    let price = |[base, rate, per]: [u64; 3]| Price::new(base, rate, per);
    Prices::from_fn(CPU, |work: &Work| Some(price(ledger[*work as usize]))).expect("all are prices")
}

#[divan::bench_group(min_time = 1)]
mod loading {
    use super::{Bencher, black_box, ledger, load};

    #[divan::bench]
    fn checked_copy(bencher: Bencher) {
        let ledger = ledger(3, 128);
        let check = |&[base, rate, per]: &[u64; 3]| {
            Some((i64::try_from(base).ok()?, i64::try_from(rate).ok()?, per))
        };
        bencher
            .bench_local(|| drop(black_box(ledger.iter().map(check).collect::<Option<Vec<_>>>())));
    }

    #[divan::bench]
    fn clone(bencher: Bencher) {
        let prices = load(&ledger(3, 128));
        bencher.bench_local(|| drop(black_box(prices.clone())));
    }

    #[divan::bench]
    fn from_fn(bencher: Bencher) {
        let ledger = ledger(3, 128);
        bencher.bench_local(|| drop(black_box(load(&ledger))));
    }
}

fn work(random: usize) -> Work {
    ALL[random % ALL.len()]
}

/// Takes each charge from two budgets, as a machine does, and gives what is left of both.
fn spend(works: &[(Work, u64)], charge: impl Fn(usize, Work, u64) -> Option<u64>) -> u64 {
    let mut budgets = [1_u64 << 60; 2];
    for &(work, input) in works {
        for (dimension, budget) in budgets.iter_mut().enumerate() {
            let left = charge(dimension, work, input).and_then(|cost| budget.checked_sub(cost));
            *budget = left.expect("the budget is enough");
        }
    }
    budgets.iter().sum()
}

group! { two_dimensions_with_few_rates, |random| (work(random), random as u64 >> 52),
    arrays: {
        let ledgers = [ledger(3, 128), ledger(5, 128)];
        move |works: &[(Work, u64)]| spend(works, |dimension, work, input| {
            let [base, rate, _] = ledgers[dimension][work as usize];
            Some(base.saturating_add(rate.saturating_mul(input) >> 7))
        })
    },
    total: {
        let prices = [load(&ledger(3, 128)), load(&ledger(5, 128))];
        move |works: &[(Work, u64)]| {
            spend(works, |dimension, work, input| prices[dimension].total(&work, 1, input).charge().ok())
        }
    }
}

group! { divisor_of_2000, |random| (work(random), random as u64 >> 52),
    array: {
        let ledger = ledger(1, 2000);
        move |works: &[(Work, u64)]| works.iter().map(|&(work, input)| {
            let [base, rate, per] = ledger[work as usize];
            base.saturating_add(rate.saturating_mul(input) / per)
        }).sum()
    },
    total: {
        let prices = load(&ledger(1, 2000));
        move |works: &[(Work, u64)]| crate::charged(works.iter().map(|(work, input)| prices.total(work, 1, *input)))
    }
}

/// Every base is too large for a price in fixed point, as where gas is counted in trillions.
fn large_ledger() -> Ledger {
    ledger(3, 1).map(|[base, rate, per]| [base << 32, rate, per])
}

group! { large_charges, |random| (work(random), random as u64 >> 52),
    array: {
        let ledger = large_ledger();
        move |works: &[(Work, u64)]| spend(works, |_, work, input| {
            let [base, rate, _] = ledger[work as usize];
            base.checked_add(rate.checked_mul(input)?)
        })
    },
    total: {
        let prices = [load(&large_ledger()), load(&large_ledger())];
        move |works: &[(Work, u64)]| {
            spend(works, |dimension, work, input| prices[dimension].total(&work, 1, input).charge().ok())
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
