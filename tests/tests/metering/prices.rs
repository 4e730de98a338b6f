//! `Prices`, against the model that it is made from.

use std::hash::{BuildHasher, RandomState};

use nodeinfo::prelude::*;
use nodeinfo::{Cost, CostModel, Dimension, Prices};
use nodeinfo_tests::seeded;
use proptest::prelude::*;

use crate::ir::{self, Alu, DIMENSIONS, GAS, Log, Machine, Op, SCORE, class};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn prices_agree_with_their_model(model in ir::model(), bytes in ir::count()) {
        let machine = Machine { top: Some(bytes) };
        for dimension in DIMENSIONS {
            let prices = Prices::<Op>::new(dimension, &model).unwrap();
            for op in &ir::ops(bytes) {
                prop_assert_eq!(prices.cost(op), model.cost_in(dimension, op), "{} {:?}", dimension, op);
                prop_assert_eq!(prices.cost_with(&machine, op), model.over(&machine).cost_in(dimension, op));
            }
            let prices = Prices::<Alu>::new(dimension, &model).unwrap();
            prop_assert_eq!(prices.cost(&Alu::Div), model.cost_in(dimension, &Alu::Div));
            let log = Log { bytes, topics: 1 };
            prop_assert_eq!(Prices::new(dimension, &model).unwrap().cost(&log), model.cost_in(dimension, &log));
        }
    }
}

#[test]
fn a_wrapper_with_a_dynamic_cost_is_asked_for_it() {
    #[node_info]
    enum Wrapping {
        Plain(#[node_info(transparent)] Log),
        #[node_info(dynamic_cycles = 9)]
        Slow(#[node_info(transparent)] Log),
        #[node_info(dynamic_size = 7)]
        Large(#[node_info(transparent)] Log),
    }

    let nodes = [Wrapping::Plain, Wrapping::Slow, Wrapping::Large]
        .map(|wrap| wrap(Log { bytes: 0, topics: 0 }));
    let charges = |dimension| {
        let prices = Prices::<Wrapping>::declared(dimension).unwrap();
        nodes.each_ref().map(|node| prices.cost(node).charge())
    };
    assert_eq!([Dimension::CYCLES, Dimension::SIZE].map(charges), [[1, 9, 1], [1, 1, 7]]);

    let formula = |node| nodeinfo::formula_for(&CostModel::new(""), Dimension::CYCLES, node);
    assert_eq!(nodes.each_ref().map(|node| formula(node).to_string()), ["1", "declared", "1"]);
}

#[test]
fn the_error_names_every_class_with_no_cost() {
    #[node_info]
    struct Held;
    #[node_info]
    enum Forgetful {
        Second,
        #[node_info(GAS = UNKNOWN)]
        Unknown,
        Wrapped(#[node_info(transparent)] Held),
        Dynamic(#[node_info(transparent)] Box<dyn NodeInfo>),
    }

    let second = Forgetful::TYPE.variant("Second");
    let error = Prices::<Forgetful>::declared(GAS).unwrap_err();
    assert_eq!(error.classes(), [second, Held::TYPE]);
    let text = format!("{error:?}");
    assert!(text.contains("no gas") && text.contains("Forgetful::Second at tests/"), "{text}");

    let model = CostModel::new("").with(GAS, second, 0).with(GAS, Held::TYPE, 2);
    let prices = Prices::<Forgetful>::new(GAS, &model).unwrap();
    let nodes =
        [Forgetful::Second, Forgetful::Wrapped(Held), Forgetful::Dynamic(Box::new(Alu::Div))];
    assert_eq!(nodes.each_ref().map(|node| prices.cost(node).charge()), [0, 2, 5]);
    assert_eq!(nodes.map(|node| prices.formula(&node).to_string()), ["0", "2", "declared"]);
    assert_eq!(prices.cost(&Forgetful::Unknown), Cost::UNKNOWN);
}

#[test]
fn the_formula_is_the_one_in_force() {
    let model = CostModel::new("").with_formula(GAS, class("Hash"), "60 + ..").unwrap();
    let formulas = |dimension| {
        let prices = Prices::<Op>::new(dimension, &model).unwrap();
        ir::ops(0).map(|op| prices.formula(&op).to_string()).join(", ")
    };
    let log = "375 + 8 * bytes + 375 * topics";
    assert_eq!(
        formulas(GAS),
        format!("3, 60 + 6 * words, 3 + bytes / 8, 3, unknown, 3, 5, {log}, {log}")
    );
    assert_eq!(formulas(Dimension::SIZE), "1, 1, 1, declared, 1, 1, 1, 1, 1");
    assert_eq!(formulas(Dimension::CYCLES), "1, 2 + words, 1, 1, 1, 1, 1, 1, declared");
}

#[test]
fn prices_have_the_usual_traits_whatever_their_node_has() {
    fn shared<T: Send + Sync + Clone + 'static>(value: &T) -> T {
        value.clone()
    }
    #[node_info(GAS = 1, SCORE = 1)]
    struct Local(std::rc::Rc<u8>);

    let prices = Prices::<Local>::declared(GAS).unwrap();
    let dearer = Prices::new(GAS, &CostModel::new("").with(GAS, Local::TYPE, 2)).unwrap();
    let (others, state) =
        ([shared(&prices), dearer, Prices::declared(SCORE).unwrap()], RandomState::new());
    let is_like = |other| (other == prices, state.hash_one(&other) == state.hash_one(&prices));
    assert_eq!(others.map(is_like), [(true, true), (false, false), (false, false)]);
    assert!(format!("{prices:?}").contains("gas"));
}
