//! The arena, and what the passes ask of each node in it.

use std::collections::BTreeMap;
use std::fmt::Debug;

use nodeinfo::GraphNodeMut;
use nodeinfo::prelude::*;

use crate::machine::Machine;
use crate::nodes::PhiNode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(pub u32);

/// No method has a default, so a new node cannot leave out its side effect.
pub trait Node: GraphNodeMut<Id> + Debug {
    fn has_side_effect(&self) -> bool;

    /// The node's value, given those of its inputs.
    fn compute(&self, inputs: &[i64], machine: &mut Machine) -> i64;

    fn duplicate(&self) -> Box<dyn Node>;
}

/// Implements [`Node`](crate::graph::Node) for each type.
#[macro_export]
macro_rules! implement_nodes {
    ($($ty:ty { has_side_effect: $effect:expr, compute: $compute:expr $(,)? })*) => {$(
        impl $crate::graph::Node for $ty {
            fn has_side_effect(&self) -> bool {
                $effect
            }

            fn compute(&self, inputs: &[i64], machine: &mut $crate::machine::Machine) -> i64 {
                let compute: fn(&Self, &[i64], &mut $crate::machine::Machine) -> i64 = $compute;
                compute(self, inputs, machine)
            }

            fn duplicate(&self) -> Box<dyn $crate::graph::Node> {
                Box::new(self.clone())
            }
        }
    )*};
}

#[derive(Default)]
pub struct Graph {
    pub nodes: BTreeMap<Id, Box<dyn Node>>,
}

impl Graph {
    pub const START: Id = Id(0);

    pub fn add(&mut self, node: Box<dyn Node>) -> Id {
        let id = self.nodes.last_key_value().map_or(Self::START, |(last, _)| Id(last.0 + 1));
        self.nodes.insert(id, node);
        id
    }

    pub fn node_mut(&mut self, id: Id) -> &mut Box<dyn Node> {
        self.nodes.get_mut(&id).expect("an edge leads to a node")
    }

    /// The nodes that run from that one on, up to the end of a loop's body or of the function.
    pub fn chain(&self, first: Id) -> Vec<Id> {
        std::iter::successors(Some(first), |id| self.nodes[id].successor_at(0)).collect()
    }

    pub fn phis(&self, begin: Id) -> Vec<(Id, PhiNode)> {
        let phis = self
            .nodes
            .iter()
            .filter_map(|(id, node)| Some((*id, node.as_node::<PhiNode>()?.clone())));
        phis.filter(|(_, phi)| phi.begin == begin).collect()
    }

    /// Takes a node out, and turns every edge that led to it to another.
    pub fn replace(&mut self, old: Id, new: Id) {
        self.nodes.remove(&old);
        for node in self.nodes.values_mut() {
            node.replace_input(&old, &new);
            node.replace_successor(&old, &new);
        }
    }

    /// Takes a node out of the control flow.
    pub fn unlink(&mut self, id: Id) {
        self.replace(id, self.nodes[&id].successor_at(0).expect("a node follows it"));
    }
}
