//! Which costs take the quick way. The general way gives the same numbers, so from outside only a
//! benchmark would notice that one had stopped.

use super::Prices;
use super::fixed_point::FixedPoint;
use crate::{CostModel, DefaultNodeCostProvider, Dimension, NodeType, node_info};

const GAS: Dimension = Dimension::new("gas");
const SCORE: Dimension = Dimension::new("score").signed();

#[node_info(crate = crate, cycles = 2, size = 1, GAS = 3, SCORE = 5)]
enum Op {
    Add,
    #[node_info(GAS = 30 + 6 * words, SCORE = 1 + words + keys)]
    Hash {
        words: u64,
        keys: u8,
    },
}

#[node_info(crate = crate, transparent)]
enum Grouped {
    Core(Op),
}

/// The quick cost under that entry, which must be the same for an enum that holds the node.
fn quick(dimension: Dimension, entry: &str, op: Op) -> Option<i64> {
    fn of<N: NodeType>(dimension: Dimension, model: &CostModel, node: &N) -> Option<i64> {
        let prices = Prices::<N>::new(dimension, model).unwrap();
        prices.quick_cost(&DefaultNodeCostProvider, node)?.known()
    }

    let class = crate::NodeInfo::node_class(&op);
    let model = CostModel::new("").with_formula(dimension, class, entry).unwrap();
    let cost = of(dimension, &model, &op);
    assert_eq!(of(dimension, &model, &Grouped::Core(op)), cost);
    cost
}

#[test]
fn flat_costs_and_sums_of_terms_are_quick() {
    let hash = || Op::Hash { words: 10, keys: 2 };
    assert_eq!(quick(GAS, "unset", Op::Add), Some(3));
    assert_eq!(quick(GAS, "unset", hash()), Some(90));
    assert_eq!(quick(GAS, "1 + words / 4 + 5 * keys / 3", hash()), Some(6));
    assert_eq!(quick(GAS, "1 + words + 0 * keys", hash()), Some(11));
    assert_eq!(quick(GAS, "2 * declared", hash()), Some(180));
    assert_eq!(quick(SCORE, "2 * declared", Op::Add), Some(10));
}

#[test]
fn what_is_in_doubt_is_left_to_the_general_way() {
    let hash = |words| Op::Hash { words, keys: 0 };
    assert_eq!(quick(GAS, "unset", hash(u64::MAX)), None);
    assert_eq!(quick(GAS, "declared / 2", hash(1)), None);
    assert_eq!(quick(SCORE, "9 - words + 0 * keys", hash(1)), None);
    assert_eq!(quick(SCORE, "-9 + words + keys", hash(1)), None);
}

#[test]
fn a_table_knows_that_all_its_costs_are_flat() {
    assert!(Prices::<Op>::declared(Dimension::SIZE).unwrap().table.is_all_flat);
    assert!(!Prices::<Op>::declared(GAS).unwrap().table.is_all_flat);
}

#[test]
fn a_total_is_quick_for_a_flat_cost_a_rate_of_0_and_any_divisor() {
    let total = |text: &str, times| {
        text.parse::<crate::Formula>().unwrap().narrow_total(times, 5000)?.known()
    };
    assert_eq!([total("7", 1), total("7 + 0 * n", 3)], [Some(7), Some(21)]);
    assert_eq!([total("7 + 3 * n / 2000", 1), total("7 + n / 128", 2)], [Some(14), Some(53)]);
    assert_eq!([total("2", 1 << 60), total("2", 1 << 61)], [Some(1 << 61), None]);
    assert_eq!([total("1", 1 << 62), total("n + m", 1)], [None, None]);
}

#[test]
fn fixed_point_serves_each_small_charge_up_to_its_limit() {
    let is_exact =
        |text: &str, times, amount| FixedPoint::of(&text.parse().unwrap()).is_exact(times, amount);
    let limits = [
        ("2147483647 + 0 * n", u64::MAX),
        ("n", 1 << 30),
        ("7 + 3 * n / 128", 1 << 36),
        ("7 + n / 4294967296", 1 << 62),
        ("7 + 3 * n / 2000", (1 << 32) / 2000),
    ];
    for (text, limit) in limits {
        assert!(is_exact(text, 1, limit - 1) && is_exact(text, 0, 0), "{text}");
        assert!(!is_exact(text, 1, limit) && !is_exact(text, 2, 0), "{text}");
    }
    for text in ["2147483648", "2147483648 * n", "n + m", "9 - n", "unknown"] {
        assert!(!is_exact(text, 1, 0), "{text}");
    }
}
