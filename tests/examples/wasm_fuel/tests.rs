use wasmtime_environ::{OperatorCost, OperatorCostStrategy};

use super::*;

fn assert_agrees<N>(model: &CostModel, wasmtime: &OperatorCostStrategy)
where
    N: NodeType + for<'a, 'b> From<&'a Operator<'b>>,
{
    let module = wat::parse_str(include_str!("module.wat")).unwrap();
    let operators: Vec<_> = functions(&module).unwrap().into_iter().flat_map(|it| it.1).collect();
    assert!(operators.len() > 40);
    let prices = Prices::<N>::new(FUEL, model).unwrap();
    for operator in &operators {
        let ours = prices.cost(&N::from(operator)).known();
        assert_eq!(ours, Some(wasmtime.cost(operator)), "{operator:?}");
    }
}

#[test]
fn the_default_prices_are_wasmtimes() {
    assert_agrees::<Group>(&CostModel::new(""), &OperatorCostStrategy::Default);
    assert_agrees::<Op>(&CostModel::new(""), &OperatorCostStrategy::Default);
}

#[test]
fn a_sheet_gives_what_the_same_table_gives_in_wasmtime() {
    let by_group = OperatorCost { Call: 10, CallIndirect: 10, I32DivU: 20, ..OperatorCost::new() };
    let by_operator = OperatorCost { CallIndirect: 15, I64RemU: 40, Loop: 2, ..by_group.clone() };
    let sheet = load::<Group>(include_str!("groups.toml")).unwrap();
    assert_agrees::<Group>(&sheet, &OperatorCostStrategy::table(by_group));
    let sheet = load::<Op>(include_str!("operators.toml")).unwrap();
    assert_agrees::<Op>(&sheet, &OperatorCostStrategy::table(by_operator));
}

#[test]
fn the_mirror_prices_every_operator_as_wasmtime_does() {
    macro_rules! compare {
        ($(@$proposal:ident $name:ident $({ $($fields:tt)* })? => $visit:ident $arity:tt)*) => {
            let wasmtime = OperatorCost::new();
            for (op, fuel) in [$((Op::$name, wasmtime.$name)),*] {
                assert_eq!(op.estimated_in(FUEL).charge(), u64::from(fuel), "{}", op.node_class());
            }
        };
    }
    wasmparser::for_each_operator!(compare);
    let report = nodeinfo_verify::sweep!(crate).run();
    assert!(report.findings().is_empty(), "{report}");
}

#[test]
fn each_function_has_a_line_under_each_schedule() {
    let text = price(None).unwrap();
    let of_gcd: Vec<_> = text.lines().filter_map(|it| it.strip_prefix("  function 1: ")).collect();
    assert_eq!(of_gcd, ["11 fuel", "11 fuel", "11 fuel", "52 fuel"]);
}

#[test]
fn what_is_no_module_is_an_error() {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
    assert!(price(Some(&manifest)).unwrap_err().to_string().contains("Cargo.toml"));
    assert!(functions(b"\0asm\x01\0\0\0\x0a\x09").is_err());
}
