//! One e-graph and three choices from it: the smallest, the fastest, and the one that uses least energy.

use egg::{Extractor, Id, Runner, Symbol, define_language, rewrite};
use nodeinfo::prelude::*;
use nodeinfo::{DefaultNodeCostProvider as Declared, Dimension, EggCost};

const ENERGY: Dimension = Dimension::new("energy");

define_language! {
    // The macro takes no attributes on variants, so their keys go here.
    #[node_info(inputs = Id, data = [Symbol], dimensions = [cycles, size, ENERGY])]
    #[node_info(variant(Num | Var, cycles = 0, size = 0, ENERGY = 0))]
    #[node_info(variant(Add, cycles = 1, size = 1, ENERGY = 1))]
    #[node_info(variant(Shl, cycles = 1, size = 1, ENERGY = 5))]
    #[node_info(variant(Mul, cycles = 3, size = 1, ENERGY = 20))]
    enum Math {
        Num(i32),
        "+" = Add([Id; 2]),
        "<<" = Shl([Id; 2]),
        "*" = Mul([Id; 2]),
        Var(Symbol),
    }
}

const EXPRESSION: &str = "(+ (+ (+ (* x 5) a) b) c)";

fn saturate() -> Runner<Math, ()> {
    Runner::default().with_expr(&EXPRESSION.parse().expect("it is well formed")).run(&[
        rewrite!("regroup"; "(+ (+ ?a ?b) ?c)" => "(+ ?a (+ ?b ?c))"),
        rewrite!("times-5"; "(* ?a 5)" => "(+ (<< ?a 2) ?a)"),
        rewrite!("times-4"; "(<< ?a 2)" => "(+ (+ (+ ?a ?a) ?a) ?a)"),
    ])
}

/// For each goal, the best expression and what it costs.
fn choices(runner: &Runner<Math, ()>) -> [(&'static str, String, u64); 3] {
    let goals = [
        ("size", EggCost::size(Declared)),
        ("latency", EggCost::cycles(Declared).critical_path()),
        ("energy", EggCost::new(ENERGY, Declared)),
    ];
    goals.map(|(goal, cost)| {
        let (cost, best) = Extractor::new(&runner.egraph, cost).find_best(runner.roots[0]);
        (goal, best.to_string(), cost.total().known_part())
    })
}

fn main() {
    println!("{EXPRESSION}");
    for (goal, best, cost) in choices(&saturate()) {
        println!("  least {goal} ({cost}): {best}");
    }
}

#[test]
fn each_goal_chooses_another_expression() {
    main();
    let choices = choices(&saturate());
    assert_eq!(choices.each_ref().map(|(_, _, cost)| *cost), [4, 3, 7]);
    let operators =
        choices.map(|(_, best, _)| ["*", "<<", "+"].map(|operator| best.matches(operator).count()));
    assert_eq!(operators, [[1, 0, 3], [0, 1, 4], [0, 0, 7]]);
    nodeinfo_verify::sweep!(crate).run().assert_ok();
}

#[test]
fn inputs_are_the_children_that_egg_knows() {
    let runner = saturate();
    let nodes: Vec<&Math> = runner.egraph.classes().flat_map(|class| &class.nodes).collect();
    assert!(Math::TYPE.variants().all(|class| nodes.iter().of_class(class).count() > 0));
    for node in nodes {
        let mut inputs = Vec::new();
        node.for_each_input(|id, _| inputs.push(*id));
        assert_eq!(inputs, egg::Language::children(node));
    }
}
