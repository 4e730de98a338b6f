//! Where a formula's quantities come from, and that a charge fails closed.

use nodeinfo::prelude::*;
use nodeinfo::{Cost, CostModel, DefaultNodeCostProvider as Declared, Dimension, Total};

use crate::ir::{GAS, Log, Machine, Op, SCORE, class};

/// Stands for a charge that failed.
const REFUSED: u64 = u64::MAX;

fn gas(node: &dyn NodeInfo) -> u64 {
    node.estimated_in(GAS).charge().unwrap_or(REFUSED)
}

#[test]
fn a_quantity_is_a_field_an_expression_or_a_closure() {
    assert_eq!(gas(&Log { bytes: 10, topics: 1 }), 830);
    assert_eq!([0, 1, 32, 33].map(|bytes| gas(&Op::Hash { bytes })), [30, 36, 36, 42]);
    assert_eq!(Machine { top: Some(17) }.cost_in(GAS, &Op::Fill), Cost::new(5));
    assert_eq!(Op::Call { args: 3 }.estimated_in(SCORE), Cost::new(-5));
    assert_eq!(class("Hash").cost_in(GAS), Cost::UNKNOWN);
}

#[test]
fn each_type_of_quantity_counts_or_is_charged_everything() {
    macro_rules! assert_charges {
        ($($ty:ty: $($value:expr => $charge:expr),*;)*) => {$({
            #[node_info(GAS = 1 + 2 * count)]
            struct Node { count: $ty }
            $(assert_eq!(gas(&Node { count: $value }), $charge, stringify!($value));)*
        })*};
    }
    let total = |cost: Cost| [cost].into_iter().sum::<Total<i64>>();
    assert_charges! {
        i8: 3 => 7, -1 => REFUSED;
        u64: (1 << 62) - 1 => (1 << 63) - 1, 1 << 62 => REFUSED, u64::MAX => REFUSED;
        u128: 0 => 1, 1 << 64 => REFUSED;
        bool: false => 1, true => 3;
        Option<&'static usize>: Some(&2) => 5, None => REFUSED;
        Cost: 2.into() => 5, Cost::IGNORED => 1, Cost::UNKNOWN => REFUSED, (-1).into() => REFUSED;
        Total<i64>: total(2.into()) => 5, total(Cost::UNSET) => REFUSED;
    }
    assert_eq!(gas(&Op::Fill), REFUSED);
    assert_eq!(Machine { top: None }.cost_in(GAS, &Op::Fill), Cost::UNKNOWN);
}

#[test]
fn cycles_saturate_instead() {
    assert_eq!(Op::Hash { bytes: 64 }.estimated_cycles().value(), 4);
    assert_eq!(Op::Hash { bytes: u64::MAX }.estimated_cycles(), NodeCycles::MAX);
}

#[test]
fn the_outermost_layer_that_has_the_name_gives_it() {
    #[node_info(GAS = 10 * bytes + rounds, quantity(bytes), quantity(rounds = 1))]
    struct Parent;
    #[node_info]
    struct Child(#[node_info(parent)] Parent);
    #[node_info(quantity(bytes = _1))]
    struct Sized(#[node_info(parent)] Child, u8);
    #[node_info(quantity(rounds = 7))]
    struct Wrapper<N>(#[node_info(transparent)] N);

    assert_eq!(gas(&Child(Parent)), REFUSED);
    assert_eq!(gas(&Sized(Child(Parent), 2)), 21);
    let boxed: Box<dyn NodeInfo> = Box::new(Sized(Child(Parent), 2));
    assert_eq!(gas(&Wrapper(boxed)), 27);
}

#[test]
fn only_the_quantities_in_force_are_evaluated() {
    #[node_info(GAS = 2 + 0 * unused, quantity(unused = u8::try_from(*_0).unwrap()))]
    struct Node(u32);

    assert_eq!((gas(&Node(300)), Node::TYPE.cost_in(GAS)), (2, Cost::new(2)));
    let model = CostModel::new("").with_formula(GAS, Node::TYPE, "unused + ..").unwrap();
    assert_eq!(model.cost_in(GAS, &Node(5)), Cost::new(7));
}

#[test]
fn a_model_takes_its_quantities_from_the_provider_below_it() {
    struct HandWritten;
    impl NodeCostProvider<Op> for HandWritten {}

    let model = CostModel::new("").with_formula(GAS, class("Fill"), "bytes").unwrap();
    assert_eq!(model.over(&Machine { top: Some(9) }).cost_in(GAS, &Op::Fill), Cost::new(9));
    assert_eq!(model.over(HandWritten).cost_in(GAS, &Op::Fill), Cost::UNKNOWN);
    assert_eq!(Declared.node_quantity("words", &Op::Hash { bytes: 33 }), Some(2));
}

#[test]
fn declared_reprices_a_cost_without_erasing_it() {
    let reprice = |model: CostModel, (dimension, variant)| {
        model.with_formula(dimension, class(variant), "2 + 3 * declared / 2").unwrap()
    };
    let size = Dimension::SIZE;
    let entries = [(size, "Call"), (GAS, "Fill"), (GAS, "Host"), (SCORE, "Call")];
    let model = entries.into_iter().fold(CostModel::new(""), reprice);
    assert_eq!(model.size(&Op::Call { args: 3 }).value(), 9);
    assert_eq!(model.cost_in(SCORE, &Op::Call { args: 3 }), Cost::new(-5));
    assert_eq!(model.over(&Machine { top: Some(8) }).cost_in(GAS, &Op::Fill), Cost::new(8));
    assert_eq!(model.cost_in(GAS, &Op::Host), Cost::UNKNOWN);
}

#[test]
fn declared_alone_keeps_a_cost_that_is_no_number() {
    #[node_info(GAS = IGNORED, rationale(GAS = "never run"))]
    struct Marker;

    let cost = |formula| {
        let model = CostModel::new("").with_formula(GAS, Marker::TYPE, formula).unwrap();
        model.cost_in(GAS, &Marker)
    };
    assert_eq!(cost("declared"), Cost::IGNORED);
    assert_eq!(["2 + declared", "2 * declared"].map(cost), [2, 0].map(Cost::new));
}

#[test]
fn a_model_builds_on_the_numbers_of_a_provider_written_by_hand() {
    struct Refunding;
    impl NodeCostProvider<Op> for Refunding {
        fn size(&self, _: &Op) -> NodeSize {
            SIZE_8
        }

        fn custom_cost(&self, _: Dimension, _: &Op) -> Cost {
            Cost::new(-4)
        }
    }

    let model = CostModel::new("").with_size(class("Host"), SIZE_2);
    let model = model.with_formula(GAS, class("Add"), "2 * declared").unwrap();
    let model = model.with_formula(SCORE, class("Add"), "2 * declared").unwrap();
    let provider = model.over(Refunding);
    assert_eq!([Op::Add, Op::Host].map(|op| provider.size(&op)), [SIZE_8, SIZE_2]);
    assert_eq!(provider.cost_in(SCORE, &Op::Add), Cost::new(-8));
    assert_eq!(provider.cost_in(GAS, &Op::Add), Cost::UNKNOWN);
}
