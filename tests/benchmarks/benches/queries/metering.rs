//! Charges and totals in a dimension of the user's.

use std::hint::black_box;

use crate::{NODES, PERIOD};

use nodeinfo::prelude::*;
use nodeinfo::{DefaultNodeCostProvider as Declared, Dimension, Prices, graph_cost};

const GAS: Dimension = Dimension::new("gas");

/// Another crate's opcodes, and a mirror of them.
macro_rules! opcodes {
    ($($name:ident $gas:literal)*) => {
        #[derive(Clone, Copy)]
        enum Foreign {
            $($name,)*
        }

        #[node_info(from = Foreign, dimensions = [GAS])]
        #[derive(Clone, Copy)]
        enum Op {
            $(#[node_info(GAS = $gas)] $name,)*
        }

        const ALL: [Foreign; 24] = [$(Foreign::$name),*];
        const TABLE: [u64; 24] = [$($gas),*];

        fn gas_by_hand(op: Op) -> u64 {
            match op {
                $(Op::$name => $gas,)*
            }
        }
    };
}

opcodes! {
    Add 3 Sub 3 Mul 5 Div 8 Rem 8 And 2 Or 2 Xor 2 Shl 3 Shr 3 Pop 1 Push 2 Dup 2 Swap 2 Jump 6 Branch 9
    Load 4 Store 5 Read 200 Write 5000 Call 400 Log 250 Return 3 Stop 0
}

#[node_info(dimensions = [GAS])]
enum Executed {
    #[node_info(GAS = 3)]
    Add,
    #[node_info(GAS = 1)]
    Pop,
    #[node_info(GAS = 30 + 6 * words)]
    Hash { words: u8 },
}

/// An instruction set in groups.
#[node_info(transparent)]
enum Grouped {
    Core(Op),
    Extension(Op),
}

fn grouped(random: usize) -> Grouped {
    [Grouped::Core, Grouped::Extension][random / ALL.len() % 2](mirrored(random))
}

fn foreign(random: usize) -> Foreign {
    ALL[random % ALL.len()]
}

fn mirrored(random: usize) -> Op {
    Op::from(&foreign(random))
}

fn one_hash_in_twenty(random: usize) -> Executed {
    match random % 20 {
        0 => Executed::Hash { words: random.to_le_bytes()[1] },
        1..10 => Executed::Pop,
        _ => Executed::Add,
    }
}

/// The table is opaque, as one that is read at start-up would be.
fn by_array<N>(index: impl Fn(&N) -> usize) -> impl Fn(&[N]) -> u64 {
    let table = black_box(TABLE);
    move |ops| ops.iter().map(|op| table[index(op)]).sum()
}

fn by_match() -> impl Fn(&[Executed]) -> u64 {
    let [add, pop, hash, word] = black_box([3, 1, 30, 6_u64]);
    let charge = move |op: &Executed| match op {
        Executed::Add => add,
        Executed::Pop => pop,
        Executed::Hash { words } => hash.saturating_add(word.saturating_mul(u64::from(*words))),
    };
    move |ops| ops.iter().map(charge).sum()
}

fn by_prices<N: NodeType>() -> impl Fn(&[N]) -> u64 {
    let prices = Prices::declared(GAS).expect("all have gas");
    move |ops| crate::charged(ops.iter().map(|op| prices.cost(op)))
}

group! { flat, mirrored,
    array: by_array(|op| *op as usize),
    prices: by_prices()
}

group! { foreign_enum, foreign,
    array: by_array(|op| *op as usize),
    from_and_prices: {
        let prices = Prices::declared(GAS).expect("all have gas");
        move |ops| crate::charged(ops.iter().map(|op| prices.cost(&Op::from(op))))
    }
}

group! { enum_of_enums, grouped,
    arrays: {
        let (core, extension) = black_box((TABLE, TABLE));
        move |ops: &[Grouped]| ops.iter().map(|op| match *op {
            Grouped::Core(op) => core[op as usize],
            Grouped::Extension(op) => extension[op as usize],
        }).sum()
    },
    prices: by_prices()
}

group! { some_formulas, one_hash_in_twenty,
    by_hand: by_match(),
    prices: by_prices()
}

group! { total, mirrored,
    by_hand: |ops| {
        let sum = ops.iter().try_fold(0_u64, |sum, op| sum.checked_add(gas_by_hand(*op)));
        sum.unwrap_or(u64::MAX)
    },
    declared: |ops| graph_cost(&Declared, GAS, ops).charge().expect("all have gas")
}
