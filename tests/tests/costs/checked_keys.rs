//! Arithmetic in a quantity or a dynamic cost is checked, in debug and release alike.

use std::time::Duration;

use nodeinfo::prelude::*;
use nodeinfo::{ChargeError, Cost, CostModel, DefaultNodeCostProvider, Dimension, Prices};

const GAS: Dimension = Dimension::new("gas");

macro_rules! twice {
    ($value:expr) => {
        u64::from($value) * 2
    };
}

#[node_info(context = Vec<u8>, dimensions = [GAS], GAS = n, quantity(n))]
enum Op {
    #[node_info(quantity(n = (_0 * _1).div_ceil(2)))]
    Product(u8, u8),
    #[node_info(quantity(n = 100 + _0 - _1))]
    Chain(u8, u8),
    #[node_info(quantity(n = _0 / _1 + _0 % _1))]
    Quotient(u8, u8),
    #[node_info(quantity(n = _0 << _1))]
    Shift(u8, i64),
    #[node_info(quantity(n = { let mut sum = 0; for part in _0 { sum += part; sum <<= 1; } sum }))]
    Loop([u8; 1 + 1]),
    #[node_info(quantity(n = twice!(_0 + 1)))]
    InMacro(u8),
    #[node_info(quantity(n = |stack| stack.first()? * 2 * (1 + 1)))]
    InContext,
    #[node_info(quantity(n = |stack| -> u8 { if stack.is_empty() { return 0; } stack[0] + 200 }))]
    Typed,
    #[node_info(quantity(n = (*_0 * 2).as_secs() + u64::from(_1 * 1.5 > 2.5)))]
    NoIntegers(Duration, f64),
}

#[test]
fn a_failed_operation_is_an_overflow() {
    let prices = Prices::<Op>::declared(GAS).unwrap();
    let charge = |top, op| prices.cost_with(&vec![top], &op).charge();
    for (good, expected, bad) in [
        (Op::Product(5, 3), 8, Op::Product(16, 16)),
        (Op::Chain(5, 3), 102, Op::Chain(200, 200)),
        (Op::Chain(5, 105), 0, Op::Chain(5, 106)),
        (Op::Quotient(7, 2), 4, Op::Quotient(7, 0)),
        (Op::Shift(1, 7), 128, Op::Shift(2, 7)),
        (Op::Shift(3, 0), 3, Op::Shift(1, -1)),
        (Op::Loop([1, 2]), 8, Op::Loop([100, 60])),
        (Op::InMacro(4), 10, Op::InMacro(255)),
        (Op::InContext, 12, Op::InContext),
        (Op::Typed, 203, Op::Typed),
    ] {
        assert_eq!([charge(3, good), charge(100, bad)], [Ok(expected), Err(ChargeError::Overflow)]);
    }
    assert_eq!(charge(0, Op::NoIntegers(Duration::from_secs(2), 2.0)), Ok(5));
    assert_eq!(
        prices.cost_with(&vec![], &Op::InContext).charge(),
        Err(ChargeError::MissingQuantity)
    );
}

#[test]
fn a_failed_dynamic_cost_does_not_fall_back() {
    #[node_info(size = 4, dynamic_size = (*_0)? + _1)]
    struct Table(Option<u8>, u8);

    let sizes = [Table(Some(1), 1), Table(None, 1), Table(Some(200), 57)];
    assert_eq!(sizes.map(|table| table.estimated_size()), [SIZE_2, SIZE_4, SIZE_UNKNOWN]);
}

#[test]
fn only_the_units_stop_at_their_max() {
    #[node_info(cycles = 1 + bytes, dynamic_size = *bytes)]
    struct Copy {
        bytes: u64,
    }

    let doubled =
        CostModel::new("").with_formula(Dimension::CYCLES, Copy::TYPE, "2 * declared").unwrap();
    let (large, huge) = (Copy { bytes: 1 << 40 }, Copy { bytes: u64::MAX });
    assert_eq!(large.estimated_in(Dimension::SIZE), Cost::new(1 << 40));
    assert_eq!(
        DefaultNodeCostProvider.cost_in(Dimension::CYCLES, &large),
        Cost::new(1 + (1 << 40))
    );
    assert_eq!(doubled.cost_in(Dimension::CYCLES, &large), Cost::new(2 + (1 << 41)));
    assert_eq!(huge.estimated_in(Dimension::CYCLES).charge(), Err(ChargeError::Overflow));
    for copy in [large, huge] {
        assert_eq!(
            (copy.estimated_cycles(), copy.estimated_size()),
            (NodeCycles::MAX, NodeSize::MAX)
        );
    }
}

#[test]
fn an_enums_quantity_yields_to_that_of_a_node_which_it_cannot_see() {
    #[node_info(dimensions = [GAS], GAS = 30 + 6 * words)]
    struct Hash {
        words: u64,
    }
    #[node_info(dimensions = [GAS], GAS = 2 + words, quantity(words))]
    struct Given;
    #[node_info(quantity(words = 1))]
    enum Holder {
        Any(#[node_info(transparent)] Box<dyn NodeInfo>),
        Given(#[node_info(transparent)] Given),
        #[node_info(quantity(words = 2))]
        Meant(#[node_info(transparent)] Hash),
    }

    let hash = || Hash { words: 10 };
    let nodes = [Holder::Any(Box::new(hash())), Holder::Given(Given), Holder::Meant(hash())];
    assert_eq!(nodes.map(|node| node.estimated_in(GAS).charge()), [90, 3, 42].map(Ok));
}
