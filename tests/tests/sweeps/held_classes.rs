//! The sweep finds the classes behind wrappers.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, Dimension, NodeClass, Prices};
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
fn a_held_abstract_class_fails_the_sweep_and_a_table() {
    #[node_info(abstract, cycles = 1, size = 1)]
    struct Binary;
    #[node_info]
    struct Rem(#[node_info(parent)] Binary);
    #[node_info(transparent)]
    enum Node {
        Binary(Binary),
        Rem(Rem),
    }

    assert_eq!(rules(Node::TYPE, &CostModel::new("")), [Rule::HeldAbstract]);
    let error = Prices::<Node>::declared(Dimension::SIZE).unwrap_err();
    assert!(error.classes() == [Binary::TYPE] && error.to_string().contains("abstract"));
    assert_eq!(rules(Rem::TYPE, &CostModel::new("")), []);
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
