//! The sweep finds costs that are declared and then never asked for, and classes behind wrappers.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, Dimension, NodeClass};
use nodeinfo_verify::{CostTable, Finding, Rule, Sweep, verify_node_class};

fn rules(class: &'static NodeClass, model: &CostModel) -> Vec<Rule> {
    Sweep::of([class]).model(model).run().findings().iter().map(Finding::rule).collect()
}

#[node_info(cycles = 1, size = 1)]
enum Op {
    Add,
    #[node_info(dynamic_size = _0, cycles = 1 + bytes, quantity(bytes = _0))]
    Copy(u32),
}

#[test]
fn a_flat_entry_over_a_cost_that_grows_fails_the_sweep_unless_it_says_so() {
    let with = |dimension, text| {
        let model = CostModel::new("").with_formula(dimension, Op::TYPE.variant("Copy"), text);
        rules(Op::TYPE, &model.unwrap())
    };
    for dimension in [Dimension::CYCLES, Dimension::SIZE] {
        assert_eq!(with(dimension, "4"), [Rule::ErasedDynamicCost]);
        for text in ["2 * declared", "4 + bytes", "4 + 0 * bytes"] {
            assert_eq!(with(dimension, text), [], "{text}");
        }
    }
}

#[test]
fn so_is_one_that_erases_a_wrappers_cost() {
    #[node_info(dynamic_cycles = 3)]
    enum View {
        Own,
        #[node_info(dynamic_cycles = _1)]
        Wrapped(#[node_info(transparent)] Op, u32),
    }
    let model = CostModel::new("").with_cycles(Op::TYPE.variant("Add"), CYCLES_2);
    assert!(rules(View::TYPE, &model).contains(&Rule::ErasedDynamicCost));
    assert_eq!(rules(Op::TYPE, &model), []);
}

#[test]
fn an_entry_for_a_variant_cannot_reach_the_holder_of_its_enum() {
    #[node_info(cycles = 1, size = 1)]
    enum Kind {
        Add,
        Div,
    }
    #[node_info]
    struct Node(#[node_info(parent)] Kind);

    let model = CostModel::new("").with_cycles(Kind::TYPE.variant("Div"), CYCLES_32);
    assert!(rules(Node::TYPE, &model).contains(&Rule::LostOverride));
    assert_eq!(rules(Node::TYPE, &CostModel::new("").with_cycles(Kind::TYPE, CYCLES_32)), []);
}

#[test]
fn a_context_that_is_not_passed_on_fails_the_sweep() {
    struct Target;
    #[node_info(context = Target, size = 1, cycles = 1, dynamic_cycles = |_| 40)]
    struct Inner;
    #[node_info]
    struct Silent(#[node_info(parent)] Inner);
    #[node_info(context = Target)]
    struct Above(#[node_info(parent)] Silent);
    #[node_info(context = Target)]
    struct Direct(#[node_info(parent)] Inner);

    assert_eq!(rules(Above::TYPE, &CostModel::new("")), [Rule::LostContext]);
    assert_eq!(rules(Direct::TYPE, &CostModel::new("")), []);
}

#[test]
fn each_tool_follows_transparent_fields_to_the_classes_that_they_hold() {
    #[node_info(size = 1)]
    struct Forgotten;
    #[node_info]
    struct Located<N>(#[node_info(transparent)] N, u32);
    #[node_info(transparent)]
    enum Inner {
        Generic(Located<Box<Forgotten>>),
        Again(Box<Outer>),
    }
    #[node_info(cycles = 1, size = 1)]
    enum Outer {
        Own,
        Wrapped(#[node_info(transparent)] Inner),
    }

    assert_eq!(rules(Outer::TYPE, &CostModel::new("")), [Rule::MissingCycles]);
    assert!(verify_node_class(Outer::TYPE).unwrap_err().to_string().contains("Forgotten"));
    assert!(CostTable::of([Outer::TYPE]).to_string().contains("Forgotten"));
}

#[test]
fn a_class_that_the_sweep_cannot_reach_fails_the_sweep() {
    #[node_info]
    struct Bounded<T: From<u8>>(T);
    #[node_info(cycles = 1, size = 1)]
    enum Outer<T: From<u8>> {
        Own,
        Wrapped(#[node_info(transparent)] Bounded<T>),
    }
    assert_eq!(rules(Outer::<u8>::TYPE, &CostModel::new("")), [Rule::UnsweptClass]);
}

#[test]
fn the_help_uses_the_form_that_the_enum_uses() {
    #[node_info(size = 1, variant(Priced, cycles = 1))]
    enum Made {
        Priced,
        Forgotten,
    }
    let report = Sweep::of([Made::TYPE]).run().to_string();
    assert!(report.contains("variant(Forgotten, cycles = "), "{report}");
}

#[test]
fn a_snapshot_can_show_expressions() {
    let table = CostTable::of([Op::TYPE]);
    assert!(!table.to_string().contains("_0"));
    let table = table.with_expressions();
    for text in [table.to_string(), table.to_markdown().replace('\\', "")] {
        assert!(text.contains("dynamic_size = _0") && text.contains("bytes = _0"), "{text}");
    }
}
