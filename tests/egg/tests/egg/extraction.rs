//! `EggCost`: what extraction prefers, and that it ends.

use egg::{CostFunction, EGraph, Extractor, Id, RecExpr, define_language};
use nodeinfo::prelude::*;
use nodeinfo::{DefaultNodeCostProvider as Declared, EggCost};

define_language! {
    #[node_info(inputs = Id, context = EGraph<Self, ()>, size = SIZE_1)]
    #[node_info(variant(Free, cycles = 0), variant(Call, cycles = CYCLES_UNKNOWN), variant(Pair, cycles = NodeCycles::MAX))]
    #[node_info(variant(Num, dynamic_cycles = _0), variant(Choices, dynamic_cycles = |egraph| egraph[*_0].len()))]
    enum Lang {
        Num(u32),
        "free" = Free(Id),
        "choices" = Choices(Id),
        "pair" = Pair([Id; 2]),
        "call" = Call,
    }
}

fn one_class(expressions: &[&str]) -> (EGraph<Lang, ()>, Id) {
    let mut egraph = EGraph::default();
    let ids: Vec<Id> =
        expressions.iter().map(|text| egraph.add_expr(&text.parse().unwrap())).collect();
    for &id in &ids {
        egraph.union(ids[0], id);
    }
    egraph.rebuild();
    (egraph, ids[0])
}

#[test]
fn unknown_is_dearest_and_a_free_cycle_is_not_followed() {
    let (egraph, root) = one_class(&["call", "(free call)", "900", "(free 900)", "1000"]);
    let (cost, best) = Extractor::new(&egraph, EggCost::cycles(Declared)).find_best(root);
    assert_eq!((best.to_string().as_str(), cost.total().known()), ("900", Some(900)));
}

#[test]
fn a_node_costs_more_than_its_child() {
    let cost =
        |text: &str| EggCost::cycles(Declared).cost_rec(&text.parse::<RecExpr<Lang>>().unwrap());
    assert!(cost("(free 1)") > cost("1") && cost("2") > cost("(free 1)"));
    assert_eq!(
        EggCost::size(Declared)
            .cost_rec(&"(pair 7 call)".parse::<RecExpr<Lang>>().unwrap())
            .total()
            .known_part(),
        3
    );
}

#[test]
fn a_shared_expression_saturates() {
    let mut expression = RecExpr::default();
    let leaf = expression.add(Lang::Num(1));
    (0..100).fold(leaf, |child, _| expression.add(Lang::Pair([child; 2])));
    assert_eq!(EggCost::cycles(Declared).cost_rec(&expression).total().known_part(), u64::MAX);
}

#[test]
fn the_e_graph_can_be_the_context() {
    let (mut egraph, class) = one_class(&["0", "5", "6"]);
    let root = egraph.add(Lang::Choices(class));
    assert_eq!(
        Extractor::new(&egraph, EggCost::cycles(&egraph)).find_best_cost(root).total().known_part(),
        3
    );
}

/// The limit that the guide states: a subexpression off the critical path is still chosen for its path.
#[test]
fn the_shortest_path_may_have_a_higher_sum_than_it_need() {
    egg::define_language! {
        #[node_info(dimensions = [cycles], variant(Var, cycles = 0), variant(Pair, cycles = 2))]
        #[node_info(variant(Once, cycles = 5), variant(Slow, cycles = 50))]
        enum Paths {
            "pair" = Pair([egg::Id; 2]),
            "once" = Once(egg::Id),
            "slow" = Slow(egg::Id),
            Var(egg::Symbol),
        }
    }
    let mut egraph = egg::EGraph::<Paths, ()>::default();
    let [root, cheap, wide] =
        ["(pair (slow x) (once x))", "(once x)", "(pair (pair x x) (pair x x))"]
            .map(|text| egraph.add_expr(&text.parse().unwrap()));
    egraph.union(cheap, wide);
    egraph.rebuild();
    let by_path = EggCost::cycles(nodeinfo::DefaultNodeCostProvider).critical_path();
    let (cost, best) = egg::Extractor::new(&egraph, by_path).find_best(root);
    assert_eq!((cost.total().known(), best.to_string().contains("once")), (Some(52), false));
}
