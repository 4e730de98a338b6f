//! `NodeCycles` and `NodeSize`.

use nodeinfo::prelude::*;
use proptest::prelude::*;

const LEVELS: [u32; 12] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024];

fn number() -> impl Strategy<Value = u32> {
    prop_oneof![0..40u32, 0..2100u32, any::<u32>()]
}

proptest! {
    #![proptest_config(nodeinfo_tests::seeded())]

    #[test]
    fn compute_is_the_smallest_level_that_is_enough(raw in number()) {
        let level = LEVELS.into_iter().find(|level| *level >= raw).unwrap_or(1024);
        prop_assert_eq!(NodeCycles::compute(raw), NodeCycles::exact(level));
        prop_assert_eq!(NodeSize::compute(raw), NodeSize::exact(level));
    }

    #[test]
    fn scaled_is_the_largest_level_within_the_product(base in number(), count in number()) {
        let product = u64::from(NodeSize::exact(base).value()) * u64::from(count);
        let level = LEVELS.into_iter().rfind(|level| u64::from(*level) <= product).unwrap();
        prop_assert_eq!(NodeSize::exact(base).scaled(count), NodeSize::exact(level));
    }

    #[test]
    fn numbers_saturate_order_and_survive_printing(a in number(), b in number()) {
        let [x, y] = [a, b].map(NodeCycles::exact);
        prop_assert_eq!(x.known(), Some(a.min((1 << 30) - 1)));
        prop_assert_eq!(x.partial_cmp(&y), Some(x.value().cmp(&y.value())));
        prop_assert_eq!(x.to_string().parse(), Ok(x));
    }

    #[test]
    fn only_a_name_or_a_number_parses(text in "(SIZE_|CYCLES_|-| )?[0-9]{0,11}\\PC{0,2}") {
        if let Ok(size) = text.parse::<NodeSize>() {
            prop_assert!(size.to_string() == text || text.parse() == Ok(size.value()));
        }
    }
}

#[test]
fn the_three_special_costs_are_worth_nothing() {
    let special = [CYCLES_UNSET, CYCLES_UNKNOWN, CYCLES_IGNORED];
    assert_eq!(special.map(NodeCycles::value), [0; 3]);
    assert_eq!(special.map(NodeCycles::known), [None, None, Some(0)]);
    assert_eq!(special.map(|cost| cost.scaled(3)), special);
    assert_eq!(special.map(|cost| cost.scaled(0)), [CYCLES_0; 3]);
    assert_eq!(special.map(|cost| cost.to_string().parse::<NodeCycles>().unwrap()), special);
    assert_eq!(NodeSize::default(), SIZE_UNSET);
}

#[test]
fn an_unknown_cost_is_above_every_limit() {
    let ascending = [SIZE_IGNORED, SIZE_0, SIZE_1, NodeSize::MAX, SIZE_UNKNOWN, SIZE_UNSET];
    assert!(ascending.is_sorted_by(|a, b| a < b));
    assert_eq!([CYCLES_4, CYCLES_UNKNOWN, CYCLES_0].into_iter().max(), Some(CYCLES_UNKNOWN));
}

#[test]
fn levels_are_patterns_and_methods_are_const() {
    const TWELVE: NodeCycles = NodeCycles::compute(3).scaled(3);
    assert!(matches!(TWELVE, NodeCycles::CYCLES_8));
    assert!(matches!(NodeCycles::exact(8), CYCLES_8));
    assert_eq!(
        [NodeCycles::IGNORE_CYCLES_CONTRACT_FACTOR, NodeSize::IGNORE_SIZE_CONTRACT_FACTOR],
        [0xFFFF; 2]
    );
}

#[test]
fn costs_print_by_name_where_they_have_one() {
    assert_eq!(
        format!("{CYCLES_8} {SIZE_UNKNOWN:?} {:?}", NodeSize::exact(3)),
        "CYCLES_8 SIZE_UNKNOWN 3"
    );
    assert_eq!(format!("{SIZE_1:>8}|{:<3}|", NodeSize::exact(3)), "  SIZE_1|3  |");
}

#[test]
fn rubbish_is_an_error_that_says_what_would_parse() {
    for text in
        ["", "CYCLES_3", "SIZE_1", "cycles_1", "-1", "1.0", " 1", "1073741824", "99999999999"]
    {
        let error = text.parse::<NodeCycles>().unwrap_err().to_string();
        assert_eq!(
            error,
            "expected a name such as `CYCLES_8`, or a whole number of at most 1073741823"
        );
    }
    assert_eq!("1073741823".parse(), Ok(NodeCycles::MAX));
}
