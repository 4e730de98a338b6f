//! Sums count the nodes in a region, and walks stop at them.

use std::collections::VecDeque;

use nodeinfo::prelude::*;
use nodeinfo::{
    CostModel, DefaultNodeCostProvider, Dimension, Prices, breakdown, graph_cost, graph_cycles,
    graph_size,
};
use nodeinfo_verify::{Rule, Sweep};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Value(u32);

#[node_info(part, inputs = Value)]
struct Case {
    when: Value,
    body: Vec<Node>,
}

#[node_info(cycles = 1, size = 1)]
struct Directive;

#[node_info(cycles = 1, size = 1, inputs = Value)]
enum Stmt {
    Div(#[node_info(output)] Value, Value),
    Loop(#[node_info(region)] Option<Box<Node>>),
    Switch(#[node_info(region)] Vec<Case>, #[node_info(output)] Value),
    Asm(#[node_info(region)] Vec<Directive>),
}

#[node_info(transparent, inputs = Value)]
struct Node(Stmt);

fn switch() -> Node {
    let div = || Node(Stmt::Div(Value(4), Value(3)));
    let body = vec![div(), Node(Stmt::Loop(Some(Box::new(div()))))];
    Node(Stmt::Switch(vec![Case { when: Value(2), body }], Value(5)))
}

#[test]
fn sums_count_nested_nodes_under_the_same_prices() {
    let (node, soft) =
        (switch(), CostModel::new("").with(Dimension::SIZE, Stmt::TYPE.variant("Div"), 30));
    assert_eq!(node.estimated_size(), SIZE_1);
    assert_eq!(graph_size(&DefaultNodeCostProvider, [&node]).known(), Some(4));
    assert_eq!(graph_size(&soft, [&node]).known(), Some(62));
    assert_eq!(graph_size(&soft, [&node as &dyn NodeInfo]).known(), Some(62));
    assert_eq!(graph_cost(&soft, Dimension::SIZE, [&Box::new(switch())]).known(), Some(62));
    assert_eq!(graph_cycles(&soft, [(2.5, &node)]).known(), Some(10.0));
    let rows = breakdown(&soft, [(1.0, &node)]);
    let counts: Vec<_> = rows.iter().map(|row| (row.class().name(), row.count())).collect();
    assert_eq!(counts, [("Stmt::Div", 2), ("Stmt::Loop", 1), ("Stmt::Switch", 1)]);
}

#[test]
fn a_table_of_prices_reaches_nested_nodes() {
    #[node_info(cycles = 1, size = 1)]
    enum Tree {
        Leaf,
        Pair(#[node_info(region)] Box<(Tree, Tree)>),
    }
    let model = CostModel::new("").with(Dimension::SIZE, Tree::TYPE.variant("Leaf"), 7);
    let prices = Prices::<Tree>::new(Dimension::SIZE, &model).unwrap();
    let pair = Tree::Pair(Box::new((Tree::Leaf, Tree::Leaf)));
    assert_eq!(graph_size(&prices.over(DefaultNodeCostProvider), [&pair]).known(), Some(15));
}

#[test]
fn a_nested_node_that_cannot_be_priced_is_never_free() {
    struct ByHand;
    impl NodeCostProvider<Node> for ByHand {}

    let asm = Node(Stmt::Asm(vec![Directive, Directive]));
    assert_eq!(graph_size(&DefaultNodeCostProvider, [&asm]).unestimated(), 2);
    assert_eq!(graph_size(&ByHand, [&switch()]).unestimated(), 3);
}

#[test]
fn a_context_reaches_nested_nodes() {
    const GAS: Dimension = Dimension::new("gas");

    #[node_info(cycles = 1, size = 1, GAS = 1, context = [u32])]
    enum Tree {
        Loop(#[node_info(region)] Vec<Tree>),
        #[node_info(dynamic_size = |sizes| sizes[*_0])]
        #[node_info(GAS = 2 * words, quantity(words = |sizes| sizes[*_0]))]
        Call(usize),
        Asm(#[node_info(region)] Directive),
    }

    let sizes: &[u32] = &[40, 500];
    let tree = Tree::Loop(vec![Tree::Call(0), Tree::Loop(vec![Tree::Call(1)])]);
    assert_eq!(graph_size(sizes, [&tree]).known(), Some(542));
    assert_eq!(graph_cost(sizes, GAS, [&tree]).known(), Some(1082));

    let model = CostModel::new("").with_formula(GAS, Tree::TYPE.variant("Call"), "3 * words");
    assert_eq!(graph_cost(&model.unwrap().over(sizes), GAS, [&tree]).known(), Some(1622));
    assert_eq!(graph_size(sizes, [&Tree::Asm(Directive)]).unestimated(), 1);
}

#[test]
fn a_nested_node_that_borrows_is_unestimated_where_it_needs_the_context() {
    #[node_info(cycles = 1, size = 1, context = u32)]
    enum Tree<'a> {
        Loop(#[node_info(region)] &'a [Tree<'a>]),
        #[node_info(dynamic_size = |size| *size)]
        Call,
    }

    let size = graph_size(&40, [&Tree::Loop(&[Tree::Call, Tree::Loop(&[])])]);
    assert_eq!((size.known_part(), size.unestimated()), (2, 1));
}

#[test]
fn a_struct_has_nested_nodes_whichever_field_is_last() {
    struct Span;
    #[node_info(cycles = 1, size = 1, data = [Span])]
    struct Scope(#[node_info(region)] Vec<Scope>, Span);

    #[node_info(cycles = 1, size = 1)]
    struct Queue(#[node_info(region, each)] VecDeque<Queue>);

    let mut count = 0;
    Scope(vec![Scope(Vec::new(), Span)], Span).for_each_nested(|_| count += 1);
    Queue([Queue(VecDeque::new())].into()).for_each_nested(|_| count += 1);
    assert_eq!(count, 2);
}

#[test]
fn a_region_may_hold_dyn_nodes() {
    #[node_info(cycles = 1, size = 1, inputs = Value)]
    struct Loop(Value, #[node_info(region)] Vec<Box<dyn NodeInfo>>);

    let inner = Loop(Value(2), vec![Box::new(Directive), Box::new(switch())]);
    let mut outer = Loop(Value(1), vec![Box::new(inner), Box::new(Directive)]);
    assert_eq!(graph_size(&DefaultNodeCostProvider, [&outer as &dyn NodeInfo]).known(), Some(8));
    let of_loops = graph_size(&DefaultNodeCostProvider, [&outer]);
    assert_eq!((of_loops.known_part(), of_loops.unestimated()), (2, 6));

    let mut inputs = Vec::new();
    outer.for_each_nested_mut(|inner| inner.for_each_input_mut(|value, _| value.0 += 10));
    outer.for_each_input(|value, _| inputs.push(value.0));
    outer.for_each_nested(|inner| inner.for_each_input(|value, _| inputs.push(value.0)));
    assert_eq!(inputs, [1, 12]);
}

#[test]
fn a_childs_sum_counts_the_region_of_its_parent() {
    #[node_info(abstract)]
    struct Scope(#[node_info(region)] Vec<Block>);
    #[node_info(cycles = 1, size = 2)]
    struct Block(#[node_info(parent)] Scope);

    let block = Block(Scope(vec![Block(Scope(Vec::new()))]));
    assert_eq!(graph_size(&DefaultNodeCostProvider, [&block]).known(), Some(4));
}

#[test]
fn a_walk_has_the_handles_of_parts_and_none_of_nested_nodes() {
    fn renumber(node: &mut Node) {
        node.for_each_handle_mut(|value: &mut Value, _| value.0 += 10);
        node.for_each_nested_mut(renumber);
    }
    let (mut node, mut own, mut nested) = (switch(), Vec::new(), Vec::new());
    renumber(&mut node);
    node.for_each_handle(|value: &Value, role| own.push((value.0, role)));
    node.for_each_nested(|node| nested.push((node.node_class().name(), node.input_at(0))));
    assert_eq!(own, [(12, Role::Input), (15, Role::Output)]);
    assert_eq!(nested, [("Stmt::Div", Some(Value(13))), ("Stmt::Loop", None)]);
}

#[test]
fn the_sweep_finds_a_body_that_is_reached_through_an_unmarked_field() {
    #[node_info(part, inputs = Value)]
    struct Arm(Value, Vec<Any>);

    #[node_info(cycles = 1, size = 1, inputs = Value)]
    enum Branch {
        Match { arms: Vec<Arm> },
        Marked(#[node_info(region)] Vec<Arm>),
        Annotated(Directive),
    }

    #[node_info(transparent)]
    struct Any(Branch);

    #[node_info(part, inputs = Value)]
    struct Operands(Vec<Expr>);

    #[node_info(dimensions = [], inputs = Value)]
    struct Expr(Operands);

    let report = Sweep::of([Branch::TYPE, Expr::TYPE, Stmt::TYPE]).run();
    let [finding] = report.findings() else { panic!("{report}") };
    assert_eq!((finding.rule(), finding.class()), (Rule::UnmarkedRegion, Some(Branch::TYPE)));
    assert!(finding.to_string().contains("`Match.arms`"), "{finding}");
}

#[test]
fn the_sweep_finds_a_body_behind_a_node_that_is_not_marked() {
    #[node_info(cycles = 1, size = 1)]
    struct Block(#[expect(dead_code)] Vec<Unwalked>);

    #[node_info(cycles = 1, size = 1)]
    #[expect(dead_code)]
    enum Unwalked {
        Loop(Block),
        Callee(#[node_info(skip)] Block),
        Named(std::path::PathBuf),
    }

    #[node_info(cycles = 1, size = 1, inputs = Value)]
    struct Bundle(Stmt);

    let report = Sweep::of([Unwalked::TYPE, Bundle::TYPE]).run();
    let [bundle, unwalked] = report.findings() else { panic!("{report}") };
    assert!(bundle.to_string().contains("`Bundle.0` leads to a region"), "{bundle}");
    assert!(unwalked.to_string().contains("`Loop.0` leads to another"), "{unwalked}");
}

#[test]
fn a_nested_node_that_must_be_asked_is_counted_once_with_all_below_it() {
    #[node_info(cycles = 1, size = 1)]
    enum Tree {
        Flat(#[node_info(region)] Vec<Tree>),
        #[node_info(dynamic_size = *_0)]
        Asked(u32, #[node_info(region)] Vec<Tree>),
    }

    let leaf = || Tree::Flat(Vec::new());
    let tree = Tree::Flat(vec![leaf(), Tree::Asked(100, vec![Tree::Flat(vec![leaf()])]), leaf()]);
    assert_eq!(graph_size(&DefaultNodeCostProvider, [&tree]).known(), Some(105));
}
