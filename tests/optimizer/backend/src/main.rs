//! Optimizes one function, and draws it before and after: `cargo run -p sea-backend`.

mod nodes;
#[cfg(test)]
mod tests;

use nodeinfo::{ContractViolation, CostModel, to_dot};
use sea::graph::{Graph, Id, Node};
use sea::nodes::{
    AddNode, BinaryNode, CallNode, ConstantNode, FixedWithNextNode, LoadNode, LoopBeginNode,
    LoopEndNode, MulNode, NegateNode, ParameterNode, PhiNode, ProfileBranchNode, ProfileInvokeNode,
    ProfileNode, ReturnNode, StartNode, StoreNode, UnaryNode, XorNode,
};
use sea::passes;

use self::nodes::{LeaNode, PopcountNode, target};

const BUDGET: u64 = 64;

/// Hashes some words of an array in a loop that logs each, and then stores the hash.
fn function(trips: u32) -> Graph {
    let next = |id| FixedWithNextNode { next: Id(id) };
    let profile = |id| ProfileNode { fixed: next(id), method: "hash", step: 1 };
    let pair = |x, y| BinaryNode(Id(x), Id(y));
    let nodes: [(u32, Box<dyn Node>); 22] = [
        (0, Box::new(StartNode(next(1)))),
        (1, Box::new(ProfileInvokeNode(profile(2)))),
        (2, Box::new(LoadNode { fixed: next(3), address: Id(10) })),
        (3, Box::new(LoopBeginNode { fixed: next(8), body: Id(4), trips })),
        (4, Box::new(ProfileBranchNode(profile(5)))),
        (5, Box::new(LoadNode { fixed: next(6), address: Id(15) })),
        (6, Box::new(CallNode { fixed: next(7), arguments: vec![Id(5)] })),
        (7, Box::new(LoopEndNode)),
        (8, Box::new(StoreNode { fixed: next(9), address: Id(10), value: Id(14) })),
        (9, Box::new(ReturnNode(Id(20)))),
        (10, Box::new(ParameterNode(0))),
        (11, Box::new(ConstantNode(1))),
        (12, Box::new(ConstantNode(31))),
        (13, Box::new(PhiNode { begin: Id(3), first: Id(21), next: Id(16) })),
        (14, Box::new(PhiNode { begin: Id(3), first: Id(12), next: Id(18) })),
        (15, Box::new(LeaNode(pair(10, 13)))),
        (16, Box::new(AddNode(pair(13, 11)))),
        (17, Box::new(MulNode(pair(14, 12)))),
        (18, Box::new(XorNode(pair(17, 5)))),
        (19, Box::new(NegateNode(UnaryNode(Id(14))))),
        (20, Box::new(PopcountNode(UnaryNode(Id(19))))),
        (21, Box::new(ConstantNode(1))),
    ];
    Graph { nodes: nodes.into_iter().map(|(id, node)| (Id(id), node)).collect() }
}

fn optimize(graph: &mut Graph, target: &CostModel, budget: u64) -> Result<(), ContractViolation> {
    passes::unroll_loops(graph, target, budget)?;
    passes::number_values(graph);
    passes::merge_profiles(graph);
    passes::eliminate_dead_code(graph);
    Ok(())
}

fn main() -> Result<(), ContractViolation> {
    let (mut graph, target) = (function(3), target());
    print!("{}", to_dot(&target, graph.nodes.iter().map(|(id, node)| (*id, node))));
    optimize(&mut graph, &target, BUDGET)?;
    print!("{}", to_dot(&target, graph.nodes.iter().map(|(id, node)| (*id, node))));
    Ok(())
}
