//! The passes. None names a node that a back end adds, and all work on those too.

use std::collections::{BTreeMap, BTreeSet};

use nodeinfo::prelude::*;
use nodeinfo::{ContractViolation, CostModel, SizeContract, graph_size};

use crate::graph::{Graph, Id};
use crate::nodes::{FixedWithNextNode, FloatingNode, LoopBeginNode, PhiNode, ProfileNode};

/// Keeps one of each set of floating nodes that are alike in class, data and inputs.
pub fn number_values(graph: &mut Graph) {
    let find_twins = |graph: &Graph| {
        // The derived `Debug` shows all three, which saves this example an `Eq` for `dyn Node`.
        let mut seen = BTreeMap::new();
        let mut floating = graph.nodes.iter().filter(|(_, node)| node.is_a::<FloatingNode>());
        floating.find_map(|(id, node)| Some((*id, seen.insert(format!("{node:?}"), *id)?)))
    };
    while let Some((later, first)) = find_twins(graph) {
        graph.replace(later, first);
    }
}

/// Removes each node that no side effect needs.
pub fn eliminate_dead_code(graph: &mut Graph) {
    let effects = graph.nodes.iter().filter(|(_, node)| node.has_side_effect());
    let (mut pending, mut live): (Vec<Id>, _) =
        (effects.map(|(id, _)| *id).collect(), BTreeSet::new());
    while let Some(id) = pending.pop() {
        if live.insert(id) {
            graph.nodes[&id].for_each_input(|input, _| pending.push(*input));
        }
    }
    let dead: Vec<Id> = graph.nodes.keys().copied().filter(|id| !live.contains(id)).collect();
    for id in dead {
        if graph.nodes[&id].is_a::<FixedWithNextNode>() {
            graph.unlink(id);
        } else {
            graph.nodes.remove(&id);
        }
    }
}

/// Joins the counters outside loops that count the same thing.
pub fn merge_profiles(graph: &mut Graph) {
    let mut kept = BTreeMap::new();
    for id in graph.chain(Graph::START) {
        let node = &graph.nodes[&id];
        let Some(&ProfileNode { method, step, .. }) = node.as_node() else { continue };
        let first = *kept.entry((node.node_class(), method)).or_insert(id);
        if first != id {
            graph.node_mut(first).as_node_mut::<ProfileNode>().expect("it is one").step += step;
            graph.unlink(id);
        }
    }
}

/// Unrolls each outermost loop whose copies are known to fit the budget.
///
/// # Errors
///
/// If the graph has grown by more than the pass may.
pub fn unroll_loops(
    graph: &mut Graph,
    target: &CostModel,
    budget: u64,
) -> Result<(), ContractViolation> {
    let before = graph_size(target, graph.nodes.values());
    for id in graph.chain(Graph::START) {
        let Some(begin) = graph.nodes[&id].as_node::<LoopBeginNode>().cloned() else { continue };
        let mut body = graph.chain(begin.body);
        let end = body.pop().expect("a body has an end");
        let copied = copied_nodes(graph, id, &body);
        let size =
            graph_size(target, copied.iter().map(|id| &graph.nodes[id])) * u64::from(begin.trips);
        let has_inner_loop = body.iter().any(|id| graph.nodes[id].is_a::<LoopBeginNode>());
        if !has_inner_loop && size.known().is_some_and(|size| size <= budget) {
            unroll(graph, id, begin.trips, &body, &copied);
            graph.nodes.retain(|id, _| *id != end && !body.contains(id));
        }
    }
    eliminate_dead_code(graph);
    SizeContract::new("unrolling", 4.0)
        .minimum_size(0)
        .check(before, graph_size(target, graph.nodes.values()))
}

/// The body, and the floating nodes that it or the loop's phis use.
fn copied_nodes(graph: &Graph, begin: Id, body: &[Id]) -> BTreeSet<Id> {
    let nexts = graph.phis(begin).into_iter().map(|(_, phi)| phi.next);
    let (mut pending, mut copied): (Vec<Id>, _) =
        (nexts.chain(body.iter().copied()).collect(), BTreeSet::new());
    while let Some(id) = pending.pop() {
        let node = &graph.nodes[&id];
        let is_copied =
            body.contains(&id) || node.is_a::<FloatingNode>() && !node.is_a::<PhiNode>();
        if is_copied && copied.insert(id) {
            node.for_each_input(|input, _| pending.push(*input));
        }
    }
    copied
}

fn unroll(graph: &mut Graph, begin: Id, trips: u32, body: &[Id], copied: &BTreeSet<Id>) {
    let (phis, exit) = (graph.phis(begin), graph.chain(begin)[1]);
    let mut values: BTreeMap<Id, Id> = phis.iter().map(|(id, phi)| (*id, phi.first)).collect();
    let mut last = begin;
    for _ in 0..trips {
        values.extend(copied.iter().map(|id| (*id, graph.add(graph.nodes[id].duplicate()))));
        let current = |id: Id| values.get(&id).copied().unwrap_or(id);
        for id in copied {
            graph.node_mut(values[id]).for_each_input_mut(|input, _| *input = current(*input));
        }
        for id in body {
            graph.node_mut(last).set_successor(0, values[id]);
            last = values[id];
        }
        values = phis.iter().map(|(id, phi)| (*id, current(phi.next))).collect();
    }
    graph.node_mut(last).set_successor(0, exit);
    for (phi, value) in values {
        graph.replace(phi, value);
    }
    graph.unlink(begin);
}
