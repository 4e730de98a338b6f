//! A small IR in which one class has been forgotten, and the sweep that catches it.

use nodeinfo::prelude::*;
use nodeinfo::{DefaultNodeCostProvider, graph_cycles, graph_size};
use nodeinfo_verify::{CostTable, sweep};

type NodeId = u32;

#[node_info(cycles = CYCLES_0, size = SIZE_0)]
struct ParameterNode;

/// Every binary operation is one instruction unless it says otherwise, but their latencies differ.
#[node_info(abstract, size = SIZE_1)]
struct BinaryNode {
    #[node_info(input)]
    x: NodeId,
    #[node_info(input)]
    y: NodeId,
}

#[node_info(cycles = CYCLES_1)]
struct AddNode(#[node_info(parent)] BinaryNode);

#[node_info(cycles = CYCLES_32, size = SIZE_4, cycles_rationale = "microcoded")]
struct DivNode(#[node_info(parent)] BinaryNode);

/// Added last week, in a hurry.
#[node_info]
struct RotateNode(#[node_info(parent)] BinaryNode);

#[node_info(cycles = CYCLES_UNKNOWN, cycles_rationale = "depends on the callee")]
#[node_info(dynamic_size = 2 + arguments.len())]
struct CallNode {
    #[node_info(input)]
    arguments: Vec<NodeId>,
}

fn main() {
    println!("{}", CostTable::of(nodeinfo::registry::classes()));

    // Each node, and how often it runs.
    let graph: [(f64, &dyn NodeInfo); 6] = [
        (1.0, &ParameterNode),
        (1.0, &ParameterNode),
        (10.0, &AddNode(BinaryNode { x: 0, y: 1 })),
        (10.0, &RotateNode(BinaryNode { x: 2, y: 1 })),
        (1.0, &DivNode(BinaryNode { x: 3, y: 0 })),
        (0.5, &CallNode { arguments: vec![3, 4] }),
    ];
    let nodes = graph.map(|(_, node)| node);
    println!("graph size:   {}", graph_size(&DefaultNodeCostProvider, nodes));
    println!("graph cycles: {}\n", graph_cycles(&DefaultNodeCostProvider, graph));

    // In a test, this would be `sweep!(crate).run().assert_ok()`.
    print!("{}", sweep!(crate).run());
}

#[test]
fn the_sweep_catches_the_forgotten_class_alone() {
    main();
    let report = sweep!(crate).run();
    let found: Vec<_> =
        report.findings().iter().map(|found| (found.rule(), found.class())).collect();
    assert_eq!(found, [(nodeinfo_verify::Rule::MissingCycles, Some(RotateNode::TYPE))]);
}
