//! `EggCost` on random e-graphs with cycles, free nodes and unknown costs.

use std::collections::BTreeSet;

use egg::{CostFunction, EGraph, Extractor, Id, Language, RecExpr, define_language};
use nodeinfo::prelude::*;
use nodeinfo::{DefaultNodeCostProvider as Declared, Dimension, EggCost, graph_cost};
use nodeinfo_tests::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

const GAS: Dimension = Dimension::new("gas");

define_language! {
    #[node_info(variant(Leaf, GAS = gas, quantity(gas = _0)), variant(Free | Both, GAS = 0))]
    #[node_info(variant(Shift, GAS = 1), variant(Add, GAS = 2), variant(Div, GAS = 20))]
    #[node_info(variant(Call, GAS = UNKNOWN))]
    enum Lang {
        Leaf(i32),
        "free" = Free(Id),
        "call" = Call(Id),
        "both" = Both([Id; 2]),
        "<<" = Shift([Id; 2]),
        "+" = Add([Id; 2]),
        "/" = Div([Id; 2]),
    }
}

/// A negative leaf has an unknown cost.
fn egraph(most_nodes: usize) -> impl Strategy<Value = EGraph<Lang, ()>> {
    let nodes = vec((0..8, -1..30, any::<[Index; 2]>()), 0..most_nodes);
    (nodes, vec(any::<[Index; 2]>(), 0..most_nodes / 2)).prop_map(|(nodes, unions)| {
        let mut egraph = EGraph::default();
        let mut ids = vec![egraph.add(Lang::Leaf(9))];
        for (kind, gas, children) in nodes {
            let pair = children.map(|child| *child.get(&ids));
            ids.push(egraph.add(match kind {
                0 => Lang::Free(pair[0]),
                1 => Lang::Call(pair[0]),
                2 => Lang::Both(pair),
                3 => Lang::Add(pair),
                4 => Lang::Div(pair),
                _ => Lang::Leaf(gas),
            }));
        }
        for [one, other] in unions {
            egraph.union(*one.get(&ids), *other.get(&ids));
        }
        egraph.rebuild();
        egraph
    })
}

/// The unknown nodes and the gas of every term of the class that does not pass through it again.
fn every_term(
    egraph: &EGraph<Lang, ()>,
    class: Id,
    above: &[Id],
    is_path: bool,
) -> BTreeSet<(usize, u64)> {
    if above.contains(&class) {
        return BTreeSet::new();
    }
    let (above, mut costs) = ([above, &[class]].concat(), BTreeSet::new());
    for node in &egraph[class].nodes {
        let below = node.fold(BTreeSet::from([(0, 0)]), |so_far, child| {
            let terms = every_term(egraph, child, &above, is_path);
            let pairs = so_far.iter().flat_map(|a| terms.iter().map(move |b| (*a, *b)));
            pairs.map(|(a, b)| if is_path { a.max(b) } else { (a.0 + b.0, a.1 + b.1) }).collect()
        });
        let own = node.estimated_in(GAS);
        let (unknown, gas) =
            (usize::from(own.known().is_none()), own.known().unwrap_or(0).unsigned_abs());
        costs.extend(below.into_iter().map(|child| (child.0 + unknown, child.1 + gas)));
    }
    costs
}

fn functions() -> [(EggCost<Declared>, bool); 2] {
    [(EggCost::new(GAS, Declared), false), (EggCost::new(GAS, Declared).critical_path(), true)]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_node_costs_more_than_each_of_its_children(egraph in egraph(60)) {
        for (mut function, _) in functions() {
            let extractor = Extractor::new(&egraph, function);
            for class in egraph.classes() {
                for node in &class.nodes {
                    let cost = function.cost(node, |child| extractor.find_best_cost(child));
                    prop_assert!(node.all(|child| extractor.find_best_cost(child) < cost));
                }
                let (cost, best) = extractor.find_best(class.id);
                prop_assert_eq!(function.cost_rec(&best).total(), cost.total());
            }
        }
    }

    #[test]
    fn the_extracted_cost_is_the_least_of_every_term(egraph in egraph(9)) {
        for (function, is_path) in functions() {
            let extractor = Extractor::new(&egraph, function);
            for class in egraph.classes() {
                let total = extractor.find_best_cost(class.id).total();
                let least = every_term(&egraph, class.id, &[], is_path).pop_first();
                prop_assert_eq!(Some((total.unestimated(), total.known_part())), least);
            }
        }
    }
}

#[test]
fn a_shift_still_beats_a_division_where_every_sum_has_saturated() {
    for leaf in [1, -1] {
        let mut egraph = EGraph::<Lang, ()>::default();
        let mut top = egraph.add(Lang::Leaf(leaf));
        for level in 0..150 {
            let mut choices = [Lang::Div([top; 2]), Lang::Shift([top; 2])];
            choices.rotate_left(level % 2);
            let [one, other] = choices.map(|node| egraph.add(node));
            egraph.union(one, other);
            top = one;
        }
        egraph.rebuild();
        let (cost, best) = Extractor::new(&egraph, EggCost::new(GAS, Declared)).find_best(top);
        assert_eq!(cost.total().known_part(), u64::MAX);
        assert_eq!(
            graph_cost(&Declared, GAS, best.iter()).known_part(),
            150 + i64::from(leaf.max(0))
        );
    }
}

#[test]
fn a_free_node_costs_more_than_its_child_where_the_count_of_nodes_has_saturated() {
    let mut expression = RecExpr::default();
    let leaf = expression.add(Lang::Leaf(0));
    let top = (0..70).fold(leaf, |child, _| expression.add(Lang::Both([child; 2])));
    let child = EggCost::new(GAS, Declared).cost_rec(&expression);
    assert!(EggCost::new(GAS, Declared).cost(&Lang::Free(top), |_| child) > child);
}

#[test]
#[should_panic = "signed"]
fn a_signed_dimension_is_refused() {
    _ = EggCost::new(GAS.signed(), Declared);
}
