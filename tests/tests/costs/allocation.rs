//! Queries, prices, filters, totals, edge walks and labels allocate nothing.

use std::hint::black_box;
use std::io::Write;

use nodeinfo::prelude::*;
use nodeinfo::{
    CostModel, Dimension, GraphNodeMut, InputsExt, Prices, Verbosity, graph_cost, graph_cycles,
    graph_size,
};

#[node_info(cycles = 1, dynamic_size = args.len(), dynamic_usage_types = Guard)]
struct Base {
    #[node_info(input)]
    args: Vec<u32>,
}

#[node_info(name_template = "{i#args} {p#1}")]
struct Child(#[node_info(parent)] Base, #[node_info(successor)] u32);

#[test]
fn nothing_on_the_query_path_allocates() {
    let mut nodes: Vec<Box<dyn GraphNodeMut<u32>>> =
        vec![Box::new(Child(Base { args: vec![1, 2] }, 3)), Box::new(Base { args: vec![] })];
    let model = CostModel::new("target").with_cycles(Base::TYPE, CYCLES_2);
    let counted = allocation_counter::measure(|| {
        assert_eq!(graph_size(&model, &nodes).known_part(), 2);
        assert!(graph_cycles(&model, nodes.iter().map(|node| (1.0, node))).known_part() > 3.0);
        assert_eq!(
            (nodes.iter().of_class(Child::TYPE).count(), nodes.iter().of_type::<Base>().count()),
            (1, 2)
        );
        for node in &mut nodes {
            node.for_each_input_mut(|id, _| *id += 1);
            node.for_each_successor(|id, field| _ = black_box((id, field.name())));
            assert!(node.allows_usage(InputType::Guard) && node.as_node_mut::<Base>().is_some());
            assert!(node.node_class().fields().count() > 0);
            write!(&mut [0; 64][..], "{}", node.node_label(&0, Verbosity::All)).unwrap();
        }
    });
    assert_eq!(counted.count_total, 0);
    assert_eq!(allocation_counter::measure(|| _ = black_box(Box::new(0))).count_total, 1);
}

const GAS: Dimension = Dimension::new("gas");

struct Machine(u64);

#[node_info(part, inputs = u32)]
struct Target(Vec<(u8, u32)>);

#[node_info(context = Machine, inputs = u32, GAS = 3, cycles = 1, size = 1)]
enum Op {
    Jump(Option<Target>),
    #[node_info(GAS = 1 + words, size = 2 * words)]
    Hash {
        words: u8,
    },
    #[node_info(GAS = bytes / 8, quantity(bytes = |machine| machine.0))]
    Fill,
    Held(#[node_info(transparent)] Base),
}

#[test]
fn nor_in_any_dimension_through_prices_or_parts() {
    let jump = Op::Jump(Some(Target(vec![(0, 1)])));
    let mut ops = [jump, Op::Hash { words: 2 }, Op::Fill, Op::Held(Base { args: vec![1] })];
    for dimension in [GAS, Dimension::CYCLES, Dimension::SIZE] {
        let model = CostModel::new("").with(GAS, Base::TYPE, 1);
        let model = model.with_formula(dimension, Op::TYPE, "2 * declared").unwrap();
        let prices = Prices::<Op>::new(dimension, &model).unwrap();
        let counted = allocation_counter::measure(|| {
            assert!(graph_cost(&model.over(&Machine(80)), dimension, &ops).known() > Some(4));
            for op in &mut ops {
                black_box([
                    op.estimated_in(dimension),
                    prices.cost(op),
                    prices.cost_with(&Machine(8), op),
                ]);
                black_box(prices.formula(op).evaluate(|_| Some(1)));
                black_box((op.replace_input(&1, &1), op.input_at(0), op.input_count()));
            }
        });
        assert_eq!(counted.count_total, 0);
    }
}

#[test]
fn prices_from_a_ledger_allocate_three_times_and_their_clone_once() {
    #[node_info(quantity(input))]
    enum Work {
        Copy,
        Hash,
    }

    let counted = allocation_counter::measure(|| {
        let prices = Prices::<Work>::from_fn(GAS, |_| Some(nodeinfo::Price::new(1, 2, 3))).unwrap();
        assert_eq!(black_box(prices.clone()).total(&Work::Hash, 1, 9).charge(), Ok(7));
    });
    assert_eq!(counted.count_total, 3 + 1);
}
