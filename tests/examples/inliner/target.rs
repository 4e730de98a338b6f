//! Prices each function of a program once, callees first.

use nodeinfo::{CostModel, Total, graph_cycles, graph_size};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::ir::{Callee, Function, Op};

/// The context: a program, the costs of the machine that it is for, and what its functions cost there.
pub struct Target<'a> {
    pub program: &'a [Function],
    pub model: CostModel,
    prices: Vec<Option<Price>>,
}

#[derive(Clone, Copy)]
pub struct Price {
    pub size: Total<u64>,
    /// Those of one call, with the callees'. It is `None` if any of them is unknown.
    pub cycles: Option<u64>,
}

impl<'a> Target<'a> {
    /// A function that reaches itself is priced before one of its callees. So its cycles are unknown,
    /// and so are those of all that call it.
    pub fn new(program: &'a [Function], model: CostModel) -> Self {
        let mut target = Self { program, model, prices: vec![None; program.len()] };
        for index in callees_first(program) {
            let function = &program[index];
            let cycles = target.cycles(function).known().map(whole);
            target.prices[index] = Some(Price { size: target.size(function), cycles });
        }
        target
    }

    pub fn price_of(&self, callee: Callee) -> Option<Price> {
        self.prices[callee.0]
    }

    pub fn size(&self, function: &Function) -> Total<u64> {
        graph_size(&self.model.over(self), function.nodes.iter().map(|(_, op)| op))
    }

    pub fn cycles(&self, function: &Function) -> Total<f64> {
        let weighted = function.nodes.iter().map(|(frequency, op)| (*frequency, op));
        graph_cycles(&self.model.over(self), weighted)
    }
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast saturates")]
fn whole(cycles: f64) -> u64 {
    cycles.round() as u64
}

fn callees_first(program: &[Function]) -> impl Iterator<Item = usize> {
    let mut calls = DiGraph::<(), ()>::new();
    let functions: Vec<NodeIndex> = program.iter().map(|_| calls.add_node(())).collect();
    for (caller, function) in functions.iter().zip(program) {
        for (_, op) in &function.nodes {
            if let Op::Call { callee, .. } = op {
                calls.add_edge(*caller, functions[callee.0], ());
            }
        }
    }
    // Unlike `tarjan_scc`, this does not recurse, so a long chain of calls cannot overflow the stack.
    kosaraju_scc(&calls).into_iter().flatten().map(NodeIndex::index)
}
