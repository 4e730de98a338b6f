//! The size and cycles of real Cranelift functions, seen through a view node.

mod view;

use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::Function;
use cranelift_codegen::loop_analysis::LoopAnalysis;
use nodeinfo::{breakdown, graph_cycles, graph_size};

use view::{View, views};

fn functions() -> Vec<Function> {
    cranelift_reader::parse_functions(include_str!("functions.clif")).expect("it is well formed")
}

/// Each instruction with its frequency, where a loop is taken to run ten times.
fn weighted<'a>(function: &Function, views: &'a [View<'a>]) -> Vec<(f64, &'a View<'a>)> {
    let flow = ControlFlowGraph::with_function(function);
    let mut loops = LoopAnalysis::new();
    loops.compute(function, &flow, &DominatorTree::with_function(function, &flow));
    let frequency = |view: &View| {
        let block = function.layout.inst_block(view.inst).expect("views come from the layout");
        (0..loops.loop_level(block).level()).fold(1.0, |frequency, _| frequency * 10.0)
    };
    views.iter().map(|view| (frequency(view), view)).collect()
}

fn summary(function: &Function) -> String {
    let views = views(function);
    // The data-flow graph is the context, and so the provider.
    let size = graph_size(&function.dfg, &views);
    let cycles = graph_cycles(&function.dfg, weighted(function, &views));
    format!("{}: size {size}, cycles {cycles}", function.name)
}

fn main() {
    for function in functions() {
        println!("{}", summary(&function));
        println!("{}", breakdown(&function.dfg, weighted(&function, &views(&function))));
    }
}

#[test]
fn the_context_prices_a_division_by_its_width() {
    main();
    assert_eq!(
        functions().iter().map(summary).collect::<Vec<_>>(),
        [
            "%gcd: size 6, cycles 423",
            "%mean: size 11, cycles 103",
            "%hash_and_log: size 9, cycles 7 + 1 unestimated",
            "%dispatch: size 5, cycles 6",
            "%guarded: size 8, cycles 5 + 1 unestimated",
        ]
    );
    nodeinfo_verify::sweep!(crate).run().assert_ok();
}

#[test]
fn the_edges_are_those_that_cranelift_knows() {
    use nodeinfo::NodeExt;

    for function in functions() {
        let flow = ControlFlowGraph::with_function(&function);
        for view in views(&function) {
            let (mut inputs, mut successors) = (Vec::new(), Vec::new());
            view.for_each_input(|value, _| inputs.push(*value));
            view.for_each_successor(|block, _| successors.push(*block));
            assert_eq!(inputs, function.dfg.inst_values(view.inst).collect::<Vec<_>>());
            successors.sort();
            successors.dedup();
            let is_entered = |block: &_| flow.pred_iter(*block).any(|edge| edge.inst == view.inst);
            assert_eq!(successors, function.layout.blocks().filter(is_entered).collect::<Vec<_>>());
        }
    }
}
