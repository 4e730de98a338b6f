//! `CostModel`, against a plain walk up the chain.

use std::collections::{HashMap, HashSet};

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, Dimension, NodeClass};
use proptest::prelude::*;

macro_rules! nodes {
    ($($name:ident($($keys:tt)*))*) => {
        $(#[node_info($($keys)*)] struct $name;)*
        const NODES: &[&dyn NodeInfo] = &[$(&$name),*];
    };
}

nodes! {
    Root(cycles = 1)
    A(extends = Root, size = 2)
    B(extends = A)
    C(extends = B, cycles = 3)
    D(extends = C)
    E(extends = D, size = SIZE_UNKNOWN)
    F(extends = Root)
    G(extends = F)
    Lone()
}

fn walk(class: &'static NodeClass, entries: &HashMap<&NodeClass, NodeSize>) -> NodeSize {
    let own = |class: &NodeClass| {
        entries.get(class).copied().filter(|size| *size != SIZE_UNSET).unwrap_or(class.own_size())
    };
    [class]
        .into_iter()
        .chain(class.ancestors())
        .map(own)
        .find(|size| *size != SIZE_UNSET)
        .unwrap_or(SIZE_UNSET)
}

proptest! {
    #![proptest_config(nodeinfo_tests::seeded())]

    #[test]
    fn an_entry_acts_as_if_its_class_had_declared_it(
        entries in prop::collection::vec(
            (0..NODES.len(), prop_oneof![Just(SIZE_UNSET), Just(SIZE_UNKNOWN), (0..99u32).prop_map(NodeSize::exact)]),
            0..14,
        )
    ) {
        let entries = entries.into_iter().map(|(index, size)| (NODES[index].node_class(), size));
        let model = entries.clone().fold(CostModel::new(""), |model, (class, size)| model.with_size(class, size));
        let entries = entries.collect();
        for &node in NODES {
            prop_assert_eq!(model.size(node), walk(node.node_class(), &entries));
            prop_assert_eq!(model.cycles(node), node.estimated_cycles());
        }
    }
}

#[test]
fn an_entry_replaces_a_dynamic_cost_only_if_it_says_so() {
    #[node_info(dynamic_cycles = 5)]
    struct Dynamic;

    let with = |text| CostModel::new("").with_formula(Dimension::CYCLES, Dynamic::TYPE, text);
    assert!(with("1").unwrap_err().to_string().contains("`+ 0 * declared`"));
    let model = with("1 + 0 * declared").unwrap();
    assert_eq!(model.cycles(&Dynamic), CYCLES_1);
    assert_eq!(model.with_cycles(Dynamic::TYPE, CYCLES_UNSET).cycles(&Dynamic).value(), 5);
    let flat = || CostModel::new("").with_cycles(Dynamic::TYPE, CYCLES_1);
    assert!(std::panic::catch_unwind(flat).is_err());
}

#[test]
fn a_variant_follows_its_enums_entry_as_that_changes() {
    #[node_info(extends = A)]
    enum Op {
        Add,
        Sub,
    }

    let (add, mut model) = (Op::TYPE.variant("Add"), CostModel::new(""));
    for (class, size, expected) in [
        (Op::TYPE, SIZE_4, [4, 4]),
        (add, SIZE_8, [8, 4]),
        (Op::TYPE, SIZE_16, [8, 16]),
        (add, SIZE_UNSET, [16, 16]),
        (A::TYPE, SIZE_32, [16, 16]),
        (Op::TYPE, SIZE_UNSET, [32, 32]),
    ] {
        model = model.with_size(class, size);
        assert_eq!([Op::Add, Op::Sub].map(|op| model.size(&op).value()), expected);
    }
}

#[test]
fn models_are_equal_by_name_and_entries() {
    let model = |name| CostModel::new(name).with_size(A::TYPE, SIZE_4);
    let undone = model("m").with_cycles(B::TYPE, CYCLES_1).with_cycles(B::TYPE, CYCLES_UNSET);
    let models = [model("m"), undone, model("other"), model("m").with_size(A::TYPE, SIZE_1)];
    assert!(models[0] == models[1] && models[0] != models[2] && models[0] != models[3]);
    assert_eq!(models.iter().collect::<HashSet<_>>().len(), 3);
    assert_eq!(
        format!("{:?}", models[1]),
        r#"CostModel { name: "m", cycles: {}, size: {NodeClass(costs::models::A): SIZE_4} }"#
    );
}

#[test]
fn threads_can_share_a_model() {
    let model = std::sync::Arc::new(CostModel::new("").with_size(A::TYPE, SIZE_4));
    assert_eq!(std::thread::spawn(move || model.size(&B)).join().unwrap(), SIZE_4);
}

#[test]
fn entries_that_collide_are_all_found() {
    seq_macro::seq!(N in 0..200 {
        #[node_info(size = 1)]
        enum Op {
            #(V~N,)*
        }
        let ops = [#(Op::V~N,)*];
    });

    // A model of two entries has fewer slots than there are classes, so some of these pairs collide.
    for (index, first) in ops.iter().enumerate() {
        for (other, second) in ops[..index].iter().enumerate() {
            let model = CostModel::new("").with_size(first.node_class(), SIZE_2);
            let model = model.with_size(second.node_class(), SIZE_4);
            assert_eq!([first, second].map(|op| model.size(op)), [SIZE_2, SIZE_4]);
            assert!(other == 0 || model.size(&ops[0]) == SIZE_1);
        }
    }
}
