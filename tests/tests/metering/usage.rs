//! What a run used, and what it would cost under another model.

use std::hash::{BuildHasher, RandomState};

use nodeinfo::__shared::formula_for;
use nodeinfo::prelude::*;
use nodeinfo::{Cost, CostModel, Dimension, Formula, Total, Usage};
use nodeinfo_tests::seeded;
use nodeinfo_verify::Comparison;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::ir::{self, Alu, DIMENSIONS, GAS, Log, Machine, Op, SCORE, class};

/// By how much a formula's total may differ for each execution, where `declared` may by `inner`.
fn slack(formula: &Formula, inner: f64) -> f64 {
    let of_term = |term: nodeinfo::Term<'_>| {
        let rate = term.rate().0 as f64 / term.rate().1 as f64;
        f64::from(rate.fract() != 0.0)
            + if term.quantity() == "declared" { rate.abs() * inner } else { 0.0 }
    };
    formula.terms().map(of_term).sum()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_run_costs_the_sum_of_its_steps(model in ir::model(), steps in vec((0..9_usize, 0..100_000_u64), 0..30), skipped in 0..512_u32) {
        let steps = steps.into_iter().filter(|(which, _)| skipped >> which & 1 == 0);
        let run: Vec<_> = steps.map(|(which, bytes)| (Machine { top: Some(bytes) }, ir::ops(bytes)[which].clone())).collect();
        let mut usage = Usage::new();
        for (machine, op) in &run {
            usage.record_with(machine, op);
        }
        for dimension in DIMENSIONS {
            let exact: Total<i64> = run.iter().map(|(machine, op)| model.over(machine).cost_in(dimension, op)).sum();
            let formulas = |op| (formula_for(&model, dimension, op), formula_for(&CostModel::new(""), dimension, op));
            let names_declared = |formula: &Formula| formula.terms().any(|term| term.quantity() == "declared" && term.rate().0 != 0);
            let is_dynamic = run.iter().map(|(_, op)| formulas(op)).any(|(entry, own)| names_declared(&entry) && names_declared(&own));
            let bound: f64 = run.iter().map(|(_, op)| formulas(op)).map(|(entry, own)| slack(&entry, slack(&own, 0.0))).sum();
            let total = usage.cost(dimension, &model);
            prop_assert_eq!(total.known().is_some(), exact.known().is_some() && !is_dynamic, "{}", dimension);
            if total.known().is_some() {
                let off = total.known_part().abs_diff(exact.known_part());
                prop_assert!(off == 0 || (off as f64) < bound, "{} is {}, not {}", dimension, total, exact);
            }
        }
    }
}

fn run() -> Usage<Op> {
    let mut usage = Usage::default();
    for (bytes, op) in [(80, Op::Fill), (16, Op::Fill), (0, Op::Add), (0, Op::Alu(Alu::Div))] {
        usage.record_with(&Machine { top: Some(bytes) }, &op);
    }
    usage
}

#[test]
fn a_class_is_counted_once_however_it_is_held_or_recorded() {
    let (mut recorded, mut counted, log) =
        (Usage::new(), Usage::<Op>::new(), Log { bytes: 5, topics: 1 });
    recorded.record(&Op::Log(log.clone()));
    recorded.record(&Op::Boxed(Box::new(log)));
    counted.record_many(Log::TYPE, 2, |name| Some(if name == "bytes" { 10 } else { 2 }));
    counted.record_many(class("Hash"), 0, |_| None);
    let hasher = RandomState::new();
    assert!(counted == recorded && hasher.hash_one(&counted) == hasher.hash_one(&recorded));
    assert!(counted != run() && hasher.hash_one(&counted) != hasher.hash_one(run()));
    counted += &recorded;
    recorded += &counted;
    assert_eq!((recorded.count(Log::TYPE), recorded.quantity(Log::TYPE, "bytes")), (6, Some(30)));
    assert_eq!(
        [recorded.quantity(class("Hash"), "words"), recorded.quantity(class("Add"), "words")],
        [Some(0), None]
    );
    assert!(format!("{recorded:?}").contains("count: 6"));
}

#[test]
fn only_a_formula_that_needs_a_lost_sum_is_unknown() {
    let flat = ir::flat(CostModel::new(""), GAS, class("Fill"), 1);
    let (mut missing, mut overflowing) = (run(), run());
    missing.record(&Op::Fill);
    overflowing.record_many(class("Fill"), 1, |_| Some(u64::MAX));
    for usage in [missing, overflowing] {
        assert_eq!(usage.quantity(class("Fill"), "bytes"), None);
        assert_eq!(usage.cost(GAS, &CostModel::new("")).to_string(), "8 + 3 unestimated");
        assert_eq!(usage.cost(GAS, &flat).charge(), Ok(11));
    }
    let mut endless = run();
    endless.record_many(class("Add"), u64::MAX, |_| None);
    assert_eq!(
        (endless.count(class("Add")), endless.cost(GAS, &flat).charge()),
        (u64::MAX, Err(nodeinfo::ChargeError::Overflow))
    );
    assert_eq!(run().cost(GAS, &CostModel::closed("", [GAS])).unestimated(), 4);

    let mut terms_alone = Usage::<Op>::new();
    terms_alone.record_many(class("Hash"), 0, |_| Some(2));
    assert_eq!(terms_alone.cost(GAS, &flat).charge(), Ok(12));
    assert_eq!(terms_alone.cost(GAS, &CostModel::closed("", [GAS])).known(), None);
}

#[test]
fn nodes_behind_dyn_are_never_left_out() {
    #[node_info(transparent)]
    enum Any {
        Plugin(Box<dyn NodeInfo>),
    }
    let (mut usage, model) = (Usage::new(), CostModel::new(""));
    usage.record(&Any::Plugin(Box::new(Op::Log(Log { bytes: 1, topics: 0 }))));
    assert_eq!(
        [GAS, Dimension::CYCLES].map(|dimension| usage.cost(dimension, &model).known()),
        [Some(383), Some(1)]
    );
    usage.record(&Any::Plugin(Box::new(Op::Boxed(Box::new(Log { bytes: 1, topics: 0 })))));
    usage.record(&Any::Plugin(Box::new(Log { bytes: 1, topics: 0 })));
    assert_eq!(
        [GAS, Dimension::CYCLES].map(|dimension| usage.cost(dimension, &model).known()),
        [Some(1149), Some(3)]
    );
}

#[test]
fn recording_allocates_nothing() {
    let (mut usage, ops, machine) = (Usage::new(), ir::ops(64), Machine { top: Some(1) });
    let counted =
        allocation_counter::measure(|| ops.iter().for_each(|op| usage.record_with(&machine, op)));
    assert_eq!((counted.count_total, usage.count(Log::TYPE)), (0, 2));
}

#[test]
fn the_profile_has_a_row_for_each_class_that_ran() {
    let profile = run().breakdown(GAS, &CostModel::new(""));
    assert_eq!(
        profile.to_string(),
        "\
class     count   gas
Op::Fill      2  18.0  gas = 3 + bytes / 8
Alu::Div      1   5.0
Op::Add       1   3.0
total         4  26.0
"
    );
    let first = profile.iter().next().unwrap();
    assert_eq!((first.size().known(), first.cycles().known()), (Some(2), Some(2.0)));
}

#[test]
fn a_comparison_says_what_moves_a_run_and_what_cannot_be_priced() {
    let before = CostModel::new("v1");
    let after = ir::flat(CostModel::new("v2").with(GAS, class("Add"), 1), GAS, class("Fill"), 20);
    let after = after.with(SCORE, class("Add"), Cost::UNKNOWN);
    let comparison = Comparison::of([Op::TYPE], &before, &after).with_usage("*a*", &run());
    let text = comparison.to_string();
    let expected = "\
In the run *a*, gas goes from 26 to 46 (+76.9%).

class     count  v1  v2  change  of the total
Op::Fill      2  18  40     +22        +84.6%
Op::Add       1   3   1      -2         -7.7%

In the run *a*, score goes from 15 to 15 (+0.0%), for the classes that both price. It uses Op::Add, which v2 cannot price.
";
    assert!(text.contains(expected), "{text}");
    assert!(
        comparison.with_usage("b", &Usage::<Op>::new()).to_markdown().contains(r"run \*a\*, gas")
    );
}
