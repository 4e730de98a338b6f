//! What a reviewer is shown of a new version.

use nodeinfo::prelude::*;
use nodeinfo::{Cost, CostModel, Dimension, Usage};
use nodeinfo_verify::Comparison;

use crate::ir::{Alu, GAS, Log, Op, SCORE, class};

fn is_change(dimension: Dimension, variant: &str, texts: [&str; 2]) -> bool {
    let [before, after] =
        texts.map(|text| CostModel::new("").with_formula(dimension, class(variant), text).unwrap());
    !Comparison::of([Op::TYPE], &before, &after).changes().is_empty()
}

#[test]
fn formulas_that_give_the_same_are_no_change() {
    for texts in [
        ["2 * declared", "12 * words + 60"],
        ["1 + 16 * words / 128", "words / 8 + 1"],
        ["3 * words / 2", "words / 2 + words"],
        ["5 + 0 * words", "5 + 0 * declared"],
        ["unset", "30 + 6 * words"],
        ["declared / 2", "2 * declared / 4"],
    ] {
        assert!(!is_change(GAS, "Hash", texts), "{texts:?}");
    }
    for texts in [
        ["words / 2 + words / 2", "words"],
        ["0 * words", "ignored"],
        ["declared / 2", "15 + 3 * words"],
    ] {
        assert!(is_change(GAS, "Hash", texts), "{texts:?}");
    }
    assert!(is_change(SCORE, "Call", ["args / 2", "-args / 2"]));
    assert!(is_change(Dimension::SIZE, "Call", ["declared", "2 * declared"]));
}

#[test]
fn it_prints_what_differs_with_names_as_text() {
    let before = CostModel::new("v1");
    let after = CostModel::new("<v|2>\n# x")
        .with(GAS, class("Host"), 9)
        .with(GAS, class("Add"), Cost::UNKNOWN)
        .with_formula(GAS, class("Hash"), "2 * declared")
        .unwrap();
    let comparison = Comparison::of([Op::TYPE], &before, &after);
    assert_eq!(
        comparison.to_markdown(),
        r"From v1 to &lt;v\|2&gt; # x: 3 changes.

| class | dimension | v1 | &lt;v\|2&gt; # x |  |
|---|---|---|---|---|
| Op::Add | gas | 3 | unknown | removed |
| Op::Hash | gas | 30 + 6 \* words | 60 + 12 \* words |  |
| Op::Host | gas | unknown | 9 | added |
"
    );
    assert_eq!(
        Comparison::of([Op::TYPE], &before, &before).to_string(),
        "From v1 to v1: 0 changes.\n"
    );
}

#[test]
fn an_entry_for_a_class_behind_dyn_is_compared() {
    #[node_info(dimensions = [GAS], GAS = 1)]
    enum Host {
        Nop,
        Plugin(#[node_info(transparent)] Box<dyn NodeInfo>),
    }

    let before = CostModel::new("v1").with(GAS, Alu::TYPE, 4);
    let after = crate::ir::flat(CostModel::new("v2"), GAS, Log::TYPE, 999);
    let comparison = Comparison::of([Host::TYPE], &before, &after);
    let changed: Vec<_> = comparison.changes().iter().map(|change| change.class().name()).collect();
    assert_eq!(changed, ["Alu::Add", "Log"]);
    assert!(comparison.to_string().contains("that Host holds behind dyn"), "{comparison}");

    // Where every class can be listed, only those are compared.
    let comparison = Comparison::of([Log::TYPE], &before, &after);
    assert_eq!(comparison.changes().len(), 1);
    assert!(!comparison.to_string().contains("behind dyn"), "{comparison}");
}

#[test]
fn a_missing_quantity_is_told_from_a_missing_price() {
    let mut usage = Usage::new();
    for op in [Op::Fill, Op::Host] {
        usage.record(&op);
    }
    let [before, after] = ["v1", "v2"].map(CostModel::new);
    let text = Comparison::of([Op::TYPE], &before, &after).with_usage("a", &usage).to_string();
    let expected = "It uses Op::Host, which v1 cannot price. It uses Op::Fill, whose cost in v1 \
                    overflows or needs a missing quantity.";
    assert!(text.contains(expected), "{text}");
}
