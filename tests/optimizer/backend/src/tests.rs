use nodeinfo::CostModel;
use nodeinfo::prelude::*;
use nodeinfo_verify::{CostTable, sweep};
use sea::graph::Graph;
use sea::machine::Machine;
use sea::nodes::{ConstantNode, LoadNode, LoopBeginNode, ProfileNode};

use crate::nodes::target;
use crate::{BUDGET, function, optimize};

fn count<T: NodeType>(graph: &Graph) -> usize {
    graph.nodes.values().of_class(T::TYPE).count()
}

fn optimized(trips: u32, target: &CostModel) -> Graph {
    let mut graph = function(trips);
    optimize(&mut graph, target, BUDGET).unwrap();
    graph
}

#[test]
fn the_passes_change_no_result() {
    for trips in 0..8 {
        let graph = optimized(trips, &target());
        for array in [0, 5, -3] {
            assert_eq!(Machine::run(&graph, &[array]), Machine::run(&function(trips), &[array]));
        }
        nodeinfo::verify_edges(graph.nodes).unwrap();
    }
}

#[test]
fn each_pass_does_its_work() {
    let graph = optimized(3, &target());
    assert_eq!([count::<LoopBeginNode>(&graph), count::<LoadNode>(&graph)], [0, 3]);
    assert_eq!([count::<ConstantNode>(&graph), count::<ProfileNode>(&graph)], [2, 2]);
}

#[test]
fn a_loop_stays_if_its_copies_are_too_large_or_of_unknown_size() {
    assert_eq!(count::<LoopBeginNode>(&optimized(7, &target())), 1);
    assert_eq!(count::<LoopBeginNode>(&optimized(2, &CostModel::new("no target"))), 1);
}

#[test]
fn a_budget_that_is_too_large_breaks_the_contract() {
    assert!(optimize(&mut function(50), &target(), u64::MAX).is_err());
}

#[test]
fn every_class_has_the_costs_that_were_reviewed() {
    let report = sweep!(crate, sea).model(&target()).run();
    report.assert_ok();
    let table = CostTable::of(report.classes().iter().copied()).model(&target()).to_markdown();
    assert_eq!(table, include_str!("../costs.md"));
}
