//! `Prices`, against a plain evaluation of the model that it is made from.

use std::hash::{BuildHasher, RandomState};

use nodeinfo::__shared::formula_for;
use nodeinfo::prelude::*;
use nodeinfo::{Cost, CostModel, DefaultNodeCostProvider, Dimension, Prices};
use nodeinfo_tests::seeded;
use proptest::prelude::*;

use crate::ir::{self, Alu, DIMENSIONS, GAS, Log, Machine, Op, SCORE, class};
use crate::oracle;

/// Has costs and quantities of its own, which no table may answer for.
struct ByHand;

impl NodeCostProvider<Op> for ByHand {
    fn cycles(&self, _: &Op) -> NodeCycles {
        NodeCycles::exact(1000)
    }

    fn size(&self, _: &Op) -> NodeSize {
        NodeSize::exact(1000)
    }

    fn custom_cost(&self, _: Dimension, _: &Op) -> Cost {
        Cost::new(1000)
    }

    fn node_quantity(&self, name: &str, _: &Op) -> Option<u64> {
        Some(name.len() as u64)
    }
}

/// The op's cost by the model, by the table, and by the table as a provider.
fn every_way(
    prices: &Prices<Op>,
    model: &CostModel,
    provider: &dyn NodeCostProvider<Op>,
    dimension: Dimension,
    op: &Op,
) -> Vec<Cost> {
    let over = prices.over(provider);
    let mut costs = vec![model.over(provider).cost_in(dimension, op), over.cost_in(dimension, op)];
    costs.extend((dimension == prices.dimension()).then(|| prices.cost_with(provider, op)));
    if let Some(exact) = costs[0].known() {
        let clamped = Some(exact.min(NodeSize::MAX.value().into()));
        assert!(dimension != Dimension::CYCLES || Cost::from(over.cycles(op)).known() == clamped);
        assert!(dimension != Dimension::SIZE || Cost::from(over.size(op)).known() == clamped);
    }
    costs.dedup();
    costs
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_way_to_ask_agrees_with_plain_arithmetic(model in ir::model(), bytes in ir::count()) {
        let machine = Machine { top: Some(bytes) };
        for prices in DIMENSIONS.map(|dimension| Prices::<Op>::new(dimension, &model).unwrap()) {
            for (op, dimension) in ir::ops(bytes).iter().flat_map(|op| DIMENSIONS.map(|dimension| (op, dimension))) {
                let ask = |provider| every_way(&prices, &model, provider, dimension, op);
                let plain = |top| oracle::cost(&model, dimension, op, top);
                prop_assert_eq!(ask(&machine), [plain(Some(bytes))], "{} {:?}", dimension, op);
                prop_assert_eq!(ask(&DefaultNodeCostProvider), [plain(None)], "{} {:?}", dimension, op);
                let by_hand = oracle::over(&model, dimension, op, Cost::new(1000), &|name| Some(name.len() as u64));
                prop_assert_eq!(ask(&ByHand), [by_hand], "{} {:?}", dimension, op);
            }
            let dimension = prices.dimension();
            for op in &ir::ops(bytes) {
                prop_assert_eq!(prices.cost(op), oracle::cost(&model, dimension, op, None));
                let whole = prices.formula(op).evaluate(|name| oracle::quantity(op, None, name));
                let (in_force, cost) = (formula_for(&prices.over(&machine), dimension, op), prices.cost(op));
                if in_force.terms().all(|term| term.quantity() != "declared" || term.rate().0 == 0) {
                    prop_assert_eq!(prices.formula(op), &in_force);
                }
                prop_assert!(whole == cost || whole == Cost::UNKNOWN || cost == Cost::UNKNOWN);
            }
            let plain = |op| oracle::cost(&model, dimension, &op, None);
            prop_assert_eq!(Prices::new(dimension, &model).unwrap().cost(&Alu::Div), plain(Op::Alu(Alu::Div)));
            let log = Log { bytes, topics: 1 };
            prop_assert_eq!(Prices::new(dimension, &model).unwrap().cost(&log), plain(Op::Log(log)));
        }
    }
}

#[test]
fn a_table_of_flat_sizes_is_a_provider_too() {
    struct Large;
    impl NodeCostProvider<Alu> for Large {
        fn size(&self, _: &Alu) -> NodeSize {
            SIZE_64
        }
    }

    let model = CostModel::new("").with_size(Alu::TYPE.variant("Div"), SIZE_8);
    let sizes = Prices::<Alu>::new(Dimension::SIZE, &model).unwrap();
    let over = sizes.over(DefaultNodeCostProvider);
    assert_eq!([Alu::Add, Alu::Div].map(|op| over.size(&op)), [SIZE_1, SIZE_8]);
    assert_eq!(over.cycles(&Alu::Div), CYCLES_1);
    assert_eq!([Alu::Add, Alu::Div].map(|op| sizes.over(Large).size(&op)), [SIZE_64, SIZE_8]);
}

#[test]
fn a_table_as_a_provider_passes_on_quantities_and_inner_models() {
    let inner = CostModel::new("").with_formula(GAS, class("Fill"), "7 * bytes").unwrap();
    let (prices, machine) = (Prices::<Op>::declared(GAS).unwrap(), Machine { top: Some(2) });
    let over = prices.over(inner.over(&machine));
    assert_eq!(over.node_quantity("bytes", &Op::Fill), Some(2));
    assert_eq!(over.cost_in(GAS, &Op::Fill), Cost::new(14));
    assert_eq!(formula_for(&over, GAS, &Op::Fill).to_string(), "7 * bytes");
    let outer = CostModel::new("").with_formula(GAS, class("Fill"), "bytes + declared").unwrap();
    assert_eq!(outer.over(over).cost_in(GAS, &Op::Fill), Cost::new(16));
}

#[test]
fn a_table_as_a_provider_judges_a_sign_as_its_model_does() {
    let model = CostModel::new("").with_formula(SCORE, class("Call"), "1 - args").unwrap();
    let (prices, call) = (Prices::<Op>::new(SCORE, &model).unwrap(), Op::Call { args: 9 });
    let dimensions = [SCORE, Dimension::new("score")];
    let costs =
        dimensions.map(|dimension| prices.over(DefaultNodeCostProvider).cost_in(dimension, &call));
    assert_eq!(costs, dimensions.map(|dimension| model.cost_in(dimension, &call)));
    assert_eq!(costs, [Cost::new(-8), Cost::UNKNOWN]);
}

#[test]
fn groups_may_nest_hold_each_other_and_hold_anything() {
    #[node_info(GAS = 1)]
    enum Outer {
        Nop,
        Middle(#[node_info(transparent)] Box<Middle>),
        Any(#[node_info(transparent)] Box<dyn NodeInfo>),
        Never(#[node_info(transparent)] Never),
        #[node_info(GAS = 2)]
        Last,
    }
    #[node_info(transparent)]
    enum Never {}
    #[node_info(transparent)]
    struct Shared(std::rc::Rc<Alu>);
    #[node_info]
    enum Middle {
        Shared(#[node_info(transparent)] Shared),
        #[node_info(GAS = 10 + 3 * n / 7)]
        Counted {
            n: u32,
        },
        Back(#[node_info(transparent)] Box<Middle>),
    }

    let middle = |middle| Outer::Middle(Box::new(middle));
    let nodes = [
        Outer::Nop,
        Outer::Last,
        middle(Middle::Shared(Shared(Alu::Div.into()))),
        middle(Middle::Back(Box::new(Middle::Back(Box::new(Middle::Counted { n: 70 }))))),
        Outer::Any(Box::new(Middle::Back(Box::new(Middle::Counted { n: 7 })))),
        Outer::Any(Box::new(Outer::Last)),
    ];
    let model = CostModel::new("").with(GAS, Outer::TYPE.variant("Last"), 4);
    let prices = Prices::<Outer>::new(GAS, &model).unwrap();
    assert_eq!(
        nodes.each_ref().map(|node| prices.cost(node).charge()),
        [1, 4, 5, 40, 13, 4].map(Ok)
    );
    let formulas = nodes.each_ref().map(|node| prices.formula(node).to_string());
    assert_eq!(formulas, ["1", "4", "5", "10 + 3 * n / 7", "unknown", "4"]);
}

#[test]
fn a_price_is_missing_only_where_no_quantity_could_give_one() {
    let doubled = |name| CostModel::new("").with_formula(GAS, class(name), "2 * declared").unwrap();
    let off = CostModel::new("").with(GAS, class("Add"), Cost::UNKNOWN);
    let has_price = |model: &CostModel, op| Prices::<Op>::new(GAS, model).unwrap().has_price(&op);
    assert!(!has_price(&off, Op::Add) && !has_price(&off, Op::Host));
    assert!(!has_price(&doubled("Host"), Op::Host));
    assert!(has_price(&off, Op::Fill) && has_price(&doubled("Fill"), Op::Fill));
    assert!(has_price(&CostModel::new("").with(GAS, class("Host"), Cost::IGNORED), Op::Host));
    let sizes = Prices::<Op>::declared(Dimension::SIZE).unwrap();
    assert!(sizes.has_price(&Op::Call { args: 1 }));
}

#[test]
fn a_formula_is_whole_behind_a_type_parameter_too() {
    #[node_info(GAS = 3)]
    enum Extended<E> {
        Add,
        Extension(#[node_info(transparent)] E),
    }

    let add = Extended::<Log>::TYPE.variant("Add");
    let doubled = CostModel::new("").with_formula(GAS, add, "2 * declared").unwrap();
    let prices = Prices::<Extended<Log>>::new(GAS, &doubled).unwrap();
    let nodes = [Extended::Add, Extended::Extension(Log { bytes: 0, topics: 0 })];
    assert_eq!(nodes.map(|node| prices.formula(&node).base().known()), [Some(6), Some(375)]);
}

#[test]
fn prices_are_equal_if_they_charge_alike() {
    let prices = |name, text| {
        Prices::<Op>::new(
            GAS,
            &CostModel::new(name).with_formula(GAS, class("Hash"), text).unwrap(),
        )
    };
    assert_eq!(prices("a", "2 * declared"), prices("b", "24 * words / 2 + 60"));
    assert_eq!(prices("a", "declared"), Prices::declared(GAS));
    assert_ne!(prices("a", "declared / 2"), prices("a", "declared / 3"));
}

#[test]
fn a_bonus_does_not_bring_back_a_declared_cost_that_overflowed() {
    const SCORE: Dimension = Dimension::new("score").signed();
    #[node_info(dimensions = [SCORE], SCORE = 10 + 2 * count)]
    struct Call {
        count: i64,
    }

    let model = CostModel::new("").with_formula(SCORE, Call::TYPE, "declared - 10").unwrap();
    let prices = Prices::<Call>::new(SCORE, &model).unwrap();
    let charges = [3, i64::MAX / 2].map(|count| prices.cost(&Call { count }).charge());
    assert_eq!(charges, [Ok(6), Err(nodeinfo::ChargeError::Overflow)]);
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
    assert_eq!(nodes.each_ref().map(|node| prices.cost(node).charge()), [0, 2, 5].map(Ok));
    assert_eq!(nodes.map(|node| prices.formula(&node).to_string()), ["0", "2", "unknown"]);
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
    assert_eq!(formulas(Dimension::SIZE), "1, 1, 1, unknown, 1, 1, 1, 1, 1");
    assert_eq!(formulas(Dimension::CYCLES), "1, 2 + words, 1, 1, 1, 1, 1, 1, 1");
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

    let overs = [prices.over(1), prices.over(2)];
    let is_like = |other| (other == overs[0], state.hash_one(other) == state.hash_one(overs[0]));
    assert_eq!(overs.map(is_like), [(true, true), (false, false)]);
    assert!(format!("{:?}", overs[1]).ends_with("provider: 2 }"));
}
