//! One e-graph and two targets: each `CostModel` extracts another expression.

use egg::{Extractor, Id, RecExpr, Runner, Symbol, define_language, rewrite};
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, EggCost};

define_language! {
    // The macro takes no attributes on variants, so their keys go here.
    #[node_info(inputs = Id, size = SIZE_1)]
    #[node_info(variant(Num, cycles = 0), variant(Var, cycles = 0))]
    #[node_info(variant(Add, cycles = 1), variant(Shl, cycles = 1), variant(Mul, cycles = 3))]
    enum Math {
        Num(i32),
        "+" = Add([Id; 2]),
        "<<" = Shl([Id; 2]),
        "*" = Mul([Id; 2]),
        Var(Symbol),
    }
}

fn saturate(expression: &RecExpr<Math>) -> Runner<Math, ()> {
    Runner::default().with_expr(expression).run(&[
        rewrite!("commute"; "(* ?a ?b)" => "(* ?b ?a)"),
        rewrite!("times-2"; "(* ?a 2)" => "(<< ?a 1)"),
        rewrite!("times-9"; "(* ?a 9)" => "(+ (<< ?a 3) ?a)"),
    ])
}

fn targets() -> [CostModel; 2] {
    [
        CostModel::new("slow multiplier").with_cycles(Math::TYPE.variant("Mul"), CYCLES_16),
        CostModel::new("no barrel shifter").with_cycles(Math::TYPE.variant("Shl"), CYCLES_8),
    ]
}

fn fastest(runner: &Runner<Math, ()>, target: &CostModel) -> String {
    let extractor = Extractor::new(&runner.egraph, EggCost::cycles(target));
    let (cost, best) = extractor.find_best(runner.roots[0]);
    format!("{best} in {} cycles", cost.total())
}

const EXPRESSION: &str = "(+ (* x 9) (* y 2))";

fn main() {
    let runner = saturate(&EXPRESSION.parse().expect("it is well formed"));
    println!("{EXPRESSION}");
    for target in targets() {
        println!("  {}: {}", target.name(), fastest(&runner, &target));
    }
}

#[test]
fn the_targets_extract_different_expressions() {
    main();
    let runner = saturate(&EXPRESSION.parse().unwrap());
    let [shifts, products] = targets().map(|target| fastest(&runner, &target));
    assert_eq!(shifts, "(+ (+ (<< x 3) x) (<< y 1)) in 4 cycles");
    assert!(products.ends_with(" in 7 cycles") && !products.contains("<<"), "{products}");
    nodeinfo_verify::sweep!(crate).run().assert_ok();
}

#[test]
fn inputs_are_the_children_that_egg_knows() {
    let runner = saturate(&EXPRESSION.parse().unwrap());
    let nodes: Vec<&Math> = runner.egraph.classes().flat_map(|class| &class.nodes).collect();
    assert!(Math::TYPE.variants().all(|class| nodes.iter().of_class(class).count() > 0));
    for node in nodes {
        let mut inputs = Vec::new();
        node.for_each_input(|id, _| inputs.push(*id));
        assert_eq!(inputs, egg::Language::children(node));
    }
}
