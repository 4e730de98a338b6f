//! An interpreter, by which the tests see that a pass changes no result.

use std::collections::BTreeMap;

use nodeinfo::prelude::*;

use crate::graph::{Graph, Id};
use crate::nodes::{LoopBeginNode, PhiNode, ProfileNode};

/// All that a run can be seen to do.
#[derive(Debug, Default, PartialEq)]
pub struct Machine {
    pub arguments: Vec<i64>,
    pub result: i64,
    memory: BTreeMap<i64, i64>,
    calls: Vec<Vec<i64>>,
    counters: BTreeMap<(&'static str, &'static str), i64>,
}

/// The values of the phis, and of the fixed nodes that have run.
type Values = BTreeMap<Id, i64>;

impl Machine {
    pub fn run(graph: &Graph, arguments: &[i64]) -> Self {
        let memory = (0..64).map(|address| (address, address * address + 1)).collect();
        let mut machine = Self { arguments: arguments.into(), memory, ..Self::default() };
        machine.result = machine.run_chain(graph, Graph::START, &mut Values::new());
        machine
    }

    pub fn cell(&mut self, address: i64) -> &mut i64 {
        self.memory.get_mut(&address.rem_euclid(64)).expect("memory has 64 cells")
    }

    pub fn store(&mut self, address: i64, value: i64) -> i64 {
        std::mem::replace(self.cell(address), value)
    }

    pub fn call(&mut self, arguments: &[i64]) -> i64 {
        self.calls.push(arguments.into());
        0
    }

    pub fn count(&mut self, kind: &'static str, profile: &ProfileNode) -> i64 {
        *self.counters.entry((kind, profile.method)).or_default() += profile.step;
        0
    }

    fn run_chain(&mut self, graph: &Graph, first: Id, values: &mut Values) -> i64 {
        let mut last = 0;
        for id in graph.chain(first) {
            if let Some(begin) = graph.nodes[&id].as_node::<LoopBeginNode>() {
                self.set_phis(graph, id, values, |phi| phi.first);
                for _ in 0..begin.trips {
                    self.run_chain(graph, begin.body, values);
                    self.set_phis(graph, id, values, |phi| phi.next);
                }
            }
            last = self.compute(graph, id, values);
            values.insert(id, last);
        }
        last
    }

    /// All of a loop's phis change at once.
    fn set_phis(
        &mut self,
        graph: &Graph,
        begin: Id,
        values: &mut Values,
        input: fn(&PhiNode) -> Id,
    ) {
        let phis = graph.phis(begin).into_iter();
        let new: Values =
            phis.map(|(id, phi)| (id, self.value(graph, input(&phi), values))).collect();
        values.extend(new);
    }

    fn value(&mut self, graph: &Graph, id: Id, values: &Values) -> i64 {
        values.get(&id).copied().unwrap_or_else(|| self.compute(graph, id, values))
    }

    fn compute(&mut self, graph: &Graph, id: Id, values: &Values) -> i64 {
        let (node, mut inputs) = (&graph.nodes[&id], Vec::new());
        node.for_each_input(|input, _| inputs.push(self.value(graph, *input, values)));
        node.compute(&inputs, self)
    }
}
