//! Profiling nodes, after Graal's: a class two levels down inherits both costs, and a phase finds
//! its nodes by class and merges those that count the same thing.

use nodeinfo::prelude::*;

/// Instrumentation should not sway the inliner, so its costs are ignored.
#[node_info(abstract, cycles = CYCLES_IGNORED, size = SIZE_IGNORED)]
struct ProfileNode {
    #[node_info(property)]
    method: &'static str,
}

/// Adds to a counter, and tells the runtime when it grows hot.
#[node_info(abstract)]
struct CountingProfileNode {
    #[node_info(parent)]
    profile: ProfileNode,
    #[node_info(property)]
    step: u32,
}

/// Counts calls of the method.
#[node_info]
struct ProfileInvokeNode(#[node_info(parent)] CountingProfileNode);

/// Counts trips round a loop in the method.
#[node_info]
struct ProfileBranchNode(#[node_info(parent)] CountingProfileNode);

#[node_info(cycles = CYCLES_1, size = SIZE_1)]
struct AddNode;

impl ProfileInvokeNode {
    /// Takes over the other node's counting, if it too counts calls of this method.
    fn absorb(&mut self, other: &dyn NodeInfo) -> bool {
        let twin =
            other.as_node::<Self>().filter(|other| other.0.profile.method == self.0.profile.method);
        twin.map(|twin| self.0.step += twin.0.step).is_some()
    }
}

type Graph = Vec<Box<dyn NodeInfo>>;

fn merge_counters(graph: Graph) -> Graph {
    let mut kept = Graph::new();
    for node in graph {
        let mut invokes = kept.iter_mut().filter_map(NodeExt::as_node_mut::<ProfileInvokeNode>);
        if !invokes.any(|invoke| invoke.absorb(&node)) {
            kept.push(node);
        }
    }
    kept
}

/// What is left once `hash` has been inlined twice.
fn inlined_graph() -> Graph {
    let counting = |method| CountingProfileNode { profile: ProfileNode { method }, step: 1 };
    vec![
        Box::new(ProfileInvokeNode(counting("get"))),
        Box::new(ProfileInvokeNode(counting("hash"))),
        Box::new(ProfileBranchNode(counting("hash"))),
        Box::new(AddNode),
        Box::new(ProfileInvokeNode(counting("hash"))),
    ]
}

fn call_counters(graph: &Graph) -> Vec<(&'static str, u32)> {
    let invokes = graph.iter().of_type::<ProfileInvokeNode>();
    invokes.map(|invoke| (invoke.0.profile.method, invoke.0.step)).collect()
}

fn main() {
    let class = ProfileInvokeNode::TYPE;
    let origin = class.cycles_origin().expect("an ancestor declares the cycles");
    println!("{class} has {} and {}, from {origin}", class.cycles(), class.size());

    let graph = inlined_graph();
    println!("profiling nodes: {}", graph.iter().of_class(ProfileNode::TYPE).count());
    println!("call counters:   {:?}", call_counters(&graph));
    println!("once merged:     {:?}", call_counters(&merge_counters(graph)));
}

#[test]
fn only_call_counters_of_one_method_merge() {
    main();
    nodeinfo_verify::sweep!(crate).run().assert_ok();
    let merged = merge_counters(inlined_graph());
    assert_eq!(call_counters(&merged), [("get", 1), ("hash", 2)]);
    assert_eq!(merged.len(), 4);
}
