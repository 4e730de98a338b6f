//! Graph totals, breakdowns and size contracts.

use std::iter;

use nodeinfo::prelude::*;
use nodeinfo::{
    DefaultNodeCostProvider as Declared, SizeContract, Total, breakdown, graph_cycles, graph_size,
};

#[node_info]
enum Op {
    #[node_info(cycles = 2, size = 3)]
    Add,
    #[node_info(cycles = CYCLES_UNKNOWN, size = 4)]
    Call,
    #[node_info(cycles = CYCLES_IGNORED, size = SIZE_IGNORED)]
    Probe,
    #[node_info(cycles = NodeCycles::MAX, size = NodeSize::MAX)]
    Largest,
    Forgotten,
}

#[test]
fn unknown_is_counted_and_not_taken_for_free() {
    let graph = [Op::Add, Op::Call, Op::Probe, Op::Forgotten];
    let (size, cycles) =
        (graph_size(&Declared, &graph), graph_cycles(&Declared, iter::repeat(1.5).zip(&graph)));
    assert_eq!((size.known_part(), size.unestimated(), size.known()), (7, 1, None));
    assert_eq!((cycles.known_part(), cycles.unestimated(), cycles.known()), (3.0, 2, None));
    assert_eq!(graph_size(&Declared, &graph[..3]).known(), Some(7));
    assert_eq!(
        format!("{size}; {cycles:.1}; {}", graph_size(&Declared, &graph[..1])),
        "7 + 1 unestimated; 3.0 + 2 unestimated; 3"
    );
    // An iterator of no stated length takes the other way of adding.
    let mut rest = graph.iter();
    assert_eq!(graph_size(&Declared, iter::from_fn(|| rest.next())), size);
}

#[test]
fn an_empty_graph_costs_nothing() {
    assert_eq!(graph_size(&Declared, &[] as &[Op]), Total::default());
    assert_eq!(graph_cycles(&Declared, iter::empty::<(f64, &Op)>()).known(), Some(0.0));
    assert_eq!(
        breakdown(&Declared, iter::empty::<(f64, &Op)>()).to_string(),
        "class  count  size  cycles\ntotal      0     0     0.0\n"
    );
}

#[test]
fn a_bad_frequency_makes_its_node_unestimated() {
    let frequencies = [f64::NAN, -1.0, f64::INFINITY, f64::NEG_INFINITY, 0.0, -0.0, 4.0];
    let total = graph_cycles(&Declared, frequencies.map(|frequency| (frequency, &Op::Add)));
    assert_eq!((total.known_part(), total.unestimated()), (8.0, 4));
}

#[test]
fn sums_saturate() {
    let mut size =
        graph_size(&Declared, iter::repeat_n(&Op::Largest, 1_000_000).chain([&Op::Forgotten]));
    assert_eq!(size.known_part(), 1_000_000 * u64::from(NodeSize::MAX.value()));
    for _ in 0..70 {
        size += size;
    }
    assert_eq!((size.known_part(), size.unestimated()), (u64::MAX, usize::MAX));
    let cycles = graph_cycles(&Declared, [(f64::MAX, &Op::Largest); 2]);
    assert_eq!([cycles, cycles].into_iter().sum::<Total<f64>>().known(), Some(f64::MAX));
    assert!(breakdown(&Declared, [(f64::MAX, &Op::Largest)]).to_string().contains(" 1.798e308\n"));
}

#[test]
fn a_breakdown_lists_the_costliest_first_and_tells_namesakes_apart() {
    mod other {
        #[nodeinfo::node_info(cycles = 0)]
        pub enum Op {
            Call,
        }
    }
    let graph: [(f64, &dyn NodeInfo); 5] = [
        (1.0, &Op::Forgotten),
        (1.0, &other::Op::Call),
        (1.0, &Op::Call),
        (2.0, &Op::Add),
        (0.25, &Op::Add),
    ];
    let table = breakdown(&Declared, graph);
    assert_eq!(
        table.to_string(),
        "\
class                           count  size  cycles
Op::Add                             2     6     4.5
costs::totals::Op::Call             1     4     0.0  (1 with no cycles)
Op::Forgotten                       1     0     0.0  (1 with no size, 1 with no cycles)
costs::totals::other::Op::Call      1     0     0.0  (1 with no size)
total                               5    10     4.5  (2 with no size, 2 with no cycles)
"
    );
    let first = (&table).into_iter().next().unwrap();
    assert_eq!(
        (first.class(), first.count(), first.size().known_part(), first.cycles().known_part()),
        (Op::Add.node_class(), 2, 6, 4.5)
    );
}

#[test]
fn a_contract_has_a_minimum_size_and_a_little_slack() {
    let contract = SizeContract::new("unroll", 2);
    let kept = [(1000, 9000), (1001, 9000), (2000, 4002), (2000, 4003), (u64::MAX, u64::MAX)];
    assert_eq!(
        kept.map(|(before, after)| contract.check(before, after).is_ok()),
        [true, false, true, false, true]
    );
    assert!(contract.minimum_size(5).check(6, 13).is_err());
    assert!(
        SizeContract::new("", NodeSize::IGNORE_SIZE_CONTRACT_FACTOR).check(2000, 2_000_000).is_ok()
    );
    for percent in 0..300u32 {
        let (contract, limit) =
            (SizeContract::new("", f64::from(percent) / 100.0), u64::from(percent) * 100 + 10);
        assert!(
            contract.check(10_000, limit).is_ok() && contract.check(10_000, limit + 1).is_err(),
            "{percent}"
        );
    }
}

#[test]
fn a_violation_says_what_happened() {
    let violation = SizeContract::new("unroll", 1.5).check(2000, 5000).unwrap_err();
    assert_eq!((violation.phase(), violation.before(), violation.after()), ("unroll", 2000, 5000));
    assert_eq!(
        violation.to_string(),
        "`unroll` took a graph from size 2000 to 5000, a factor of 2.500; its contract allows 1.5"
    );
}

#[test]
fn a_factor_must_be_finite_and_not_negative() {
    for factor in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(std::panic::catch_unwind(|| SizeContract::new("", factor)).is_err());
    }
}

#[test]
fn a_weighted_total_prices_a_call() {
    #[node_info(cycles = 8 + callee)]
    struct Call {
        callee: Total<f64>,
    }
    let (body, unknown) =
        (graph_cycles(&Declared, [(0.25, &Op::Add)]), graph_cycles(&Declared, [(1.0, &Op::Call)]));
    let cycles = |callee| Call { callee }.estimated_cycles().known();
    assert_eq!([body * 0.0, body * 4.0, body * 4.1].map(cycles), [Some(8), Some(10), Some(11)]);
    let unknowable =
        [unknown * 0.0, body * f64::NAN, body * -1.0, body * 1e300, Total::default() - body];
    assert_eq!(unknowable.map(cycles), [None; 5]);
}

#[test]
fn a_contract_counts_each_unestimated_node() {
    let (before, opaque) = (Total::from(2000), graph_size(&Declared, &[Op::Forgotten]));
    let contract = SizeContract::new("unroll", 2);
    assert!(contract.check(before, before + opaque * 2000).is_ok());
    assert_eq!(contract.check(before, before + opaque * 5000).unwrap_err().after(), 7000);
}
