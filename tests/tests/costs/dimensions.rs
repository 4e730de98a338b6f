//! Costs in dimensions of the user's, in each tool that takes cycles and size.

use nodeinfo::prelude::*;
use nodeinfo::{
    Cost, CostModel, DefaultNodeCostProvider as Declared, Dimension, breakdown_in, graph_cost,
    graph_size,
};
use nodeinfo_verify::{CostTable, Finding, Rule, Sweep};

const GAS: Dimension = Dimension::new("gas");

mod costs {
    pub const SCORE: nodeinfo::Dimension = nodeinfo::Dimension::new("score").signed();
}

use costs::SCORE;

const STORE: u32 = 20_000;

#[node_info(abstract, dimensions = [GAS, size], size = 1, GAS = 3, rationale(GAS = "the base fee"))]
struct Base;

#[node_info(extends = Base)]
enum Op {
    Add,
    #[node_info(GAS = STORE + 5, costs::SCORE = -10)]
    Store,
    #[node_info(GAS = UNKNOWN, rationale(GAS = "the host decides"))]
    Host,
    #[node_info(GAS = IGNORED, SCORE = 4, cycles = 2)]
    Trace,
}

#[test]
fn a_cost_inherits_as_cycles_do() {
    let ops = [Op::Add, Op::Store, Op::Host, Op::Trace];
    let gas = [3.into(), 20_005.into(), Cost::UNKNOWN, Cost::IGNORED];
    assert_eq!(ops.each_ref().map(|op| op.estimated_in(GAS)), gas);
    assert_eq!(ops.each_ref().map(|op| (op as &dyn NodeInfo).estimated_in(GAS)), gas);
    assert_eq!(ops.each_ref().map(|op| op.node_class().cost_in(GAS)), gas);
    let scores = [Cost::UNSET, (-10).into(), Cost::UNSET, 4.into()];
    assert_eq!(ops.each_ref().map(|op| Declared.cost_in(SCORE, op)), scores);

    let add = Op::Add.node_class();
    assert_eq!((add.origin_in(GAS), add.rationale_in(GAS)), (Some(Base::TYPE), "the base fee"));
    assert!(add.dimensions().eq([GAS, Dimension::SIZE]));
    assert!(Op::Trace.node_class().own_dimensions().eq([Dimension::CYCLES, GAS, SCORE]));
}

#[test]
fn cycles_and_size_are_dimensions_and_a_providers_own_numbers_count() {
    struct Doubled;
    impl NodeCostProvider<Op> for Doubled {
        fn size(&self, op: &Op) -> NodeSize {
            op.estimated_size().scaled(2)
        }
    }

    assert_eq!(Op::Trace.estimated_in(Dimension::CYCLES), Cost::new(2));
    assert_eq!(Op::Add.estimated_in(Dimension::CYCLES), Cost::UNSET);
    assert_eq!(Doubled.cost_in(Dimension::SIZE, &Op::Add), Cost::new(2));
    assert_eq!(graph_cost(&Doubled, Dimension::SIZE, &[Op::Add, Op::Host]).known(), Some(4));
    assert_eq!(graph_size(&Doubled, &[Op::Add]).charge(), Ok(2));
}

#[test]
fn a_dimension_is_its_name() {
    const LONG: &str = "a_name_that_is_longer_than_any_word_";
    let named = |end: &str| Dimension::new(format!("{LONG}{end}").leak());
    assert!(named("a") == named("a") && named("a") != named("b") && named("a") < named("b"));
    assert_eq!((GAS.signed(), GAS.to_string().as_str()), (GAS, "gas"));
    assert!(SCORE.is_signed() && !GAS.is_signed());
    for name in ["", "Gas", "1gas", "gas-limit", "cycles", "size"] {
        assert!(std::panic::catch_unwind(|| Dimension::new(name)).is_err(), "{name}");
    }
}

#[test]
fn an_entry_reaches_the_classes_that_declare_nothing() {
    let store = Op::TYPE.variant("Store");
    let model = CostModel::new("v2").with(SCORE, store, -1).with(GAS, Base::TYPE, 7);
    assert_eq!(
        [Op::Add, Op::Store].map(|op| model.cost_in(GAS, &op).known().unwrap()),
        [7, 20_005]
    );
    let entries =
        model.entries().map(|(dimension, class, cost)| format!("{dimension} {class} {cost}"));
    assert!(entries.eq(["gas Base 7", "score Op::Store -1"]));
    let removed = model.with(GAS, Base::TYPE, Cost::UNSET);
    assert_eq!((removed.entries().len(), removed.cost_in(GAS, &Op::Add)), (1, Cost::new(3)));
}

#[test]
#[should_panic = "gas is not a signed dimension"]
fn a_negative_entry_needs_a_signed_dimension() {
    _ = CostModel::new("").with(GAS, Base::TYPE, -1);
}

#[test]
fn totals_and_breakdowns_count_what_is_unknown() {
    let ops = [Op::Add, Op::Store, Op::Host, Op::Trace];
    let gas = graph_cost(&Declared, GAS, &ops);
    assert_eq!(
        (gas.known_part(), gas.unestimated(), gas.charge()),
        (20_008, 1, Err(nodeinfo::ChargeError::NoPrice))
    );
    let score = graph_cost(&Declared, SCORE, [&Op::Store, &Op::Trace]);
    assert_eq!((score.known(), score.charge()), (Some(-6), Err(nodeinfo::ChargeError::Negative)));

    let table = breakdown_in(&Declared, GAS, [(2.0, &Op::Add), (1.0, &Op::Store), (1.0, &Op::Add)]);
    let rows = table.iter().map(|row| format!("{} {}", row.class(), row.cost()));
    assert!(rows.eq(["Op::Store 20005", "Op::Add 9"]), "{table}");
}

#[test]
fn the_sweep_asks_for_the_listed_dimensions_alone() {
    #[node_info(dimensions = [GAS])]
    enum Forgetful {
        #[node_info(GAS = 1)]
        Priced,
        Forgotten,
    }

    assert!(Sweep::of([Op::TYPE]).run().findings().is_empty());
    let report = Sweep::of([Forgetful::TYPE]).run();
    let [finding] = report.findings() else { panic!("{report}") };
    assert_eq!((finding.rule(), finding.dimension()), (Rule::MissingCost, Some(GAS)));
    assert!(finding.to_string().contains("`Forgetful::Forgotten` has no gas"), "{finding}");
    assert!(nodeinfo_verify::verify_node_class(Forgetful::TYPE.variant("Forgotten")).is_err());
}

#[test]
fn one_name_with_two_signs_is_an_error() {
    const SIGNED_GAS: Dimension = GAS.signed();
    #[node_info(dimensions = [SIGNED_GAS], SIGNED_GAS = -1)]
    struct Refund;

    let report = Sweep::of([Op::TYPE, Refund::TYPE]).run();
    assert!(report.findings().iter().map(Finding::rule).eq([Rule::ConflictingSigns]), "{report}");
}

#[test]
fn a_table_has_a_column_for_each_dimension_in_use() {
    let heading = |table: CostTable| table.to_markdown().lines().next().unwrap().to_string();
    assert_eq!(heading(CostTable::of([Base::TYPE])), "| class | parent | size | gas | rationale |");
    assert_eq!(heading(CostTable::of([])), "| class | parent | cycles | size | rationale |");
}
