use wasmtime_environ::{OperatorCost, OperatorCostStrategy};

use super::*;

fn assert_agrees<N>(model: &CostModel, wasmtime: &OperatorCostStrategy)
where
    N: NodeType + for<'a, 'b> From<&'a Operator<'b>>,
{
    let module = wat::parse_str(include_str!("module.wat")).unwrap();
    let operators: Vec<_> =
        functions(&module).unwrap().into_iter().flat_map(|function| function.1).collect();
    assert!(operators.len() > 40);
    let prices = Prices::<N>::new(FUEL, model).unwrap();
    for operator in &operators {
        let ours = prices.formula(&N::from(operator)).base().known();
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
                let class = op.node_class();
                assert_eq!(class.formula_in(FUEL).base().charge(), Ok(u64::from(fuel)), "{class}");
            }
        };
    }
    wasmparser::for_each_operator!(compare);
    nodeinfo_verify::sweep!(crate).run().assert_ok();
}

#[test]
fn each_function_has_a_line_under_each_schedule() {
    let text = price(None).unwrap();
    let of_gcd: Vec<_> =
        text.lines().filter_map(|line| line.strip_prefix("  function 1: ")).collect();
    assert_eq!(of_gcd, ["12 fuel", "12 fuel", "12 fuel", "53 fuel"]);
    assert_eq!(text.matches(" fuel + bytes\n").count(), 4, "{text}");
}

#[test]
fn what_is_no_module_is_an_error() {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
    assert!(price(Some(&manifest)).unwrap_err().to_string().contains("Cargo.toml"));
    assert!(functions(b"\0asm\x01\0\0\0\x0a\x09").is_err());
}

#[test]
fn each_bulk_operator_has_wasmtimes_rate() {
    let wasmtime = OperatorCostStrategy::Default.variable();
    // Before version 49, Wasmtime let memory grow for free.
    let major: u32 = wasmtime_environ::VERSION.split('.').next().unwrap().parse().unwrap();
    let per_page = wasmtime.memory_grow_per_page + u8::from(major < 49);
    let rates = [
        (Operator::MemoryCopy { dst_mem: 0, src_mem: 0 }, wasmtime.memory_copy_per_byte),
        (Operator::MemoryFill { mem: 0 }, wasmtime.memory_fill_per_byte),
        (Operator::MemoryInit { data_index: 0, mem: 0 }, wasmtime.memory_init_per_byte),
        (Operator::MemoryGrow { mem: 0 }, per_page),
        (Operator::TableCopy { dst_table: 0, src_table: 0 }, wasmtime.table_copy_per_element),
        (Operator::TableFill { table: 0 }, wasmtime.table_fill_per_element),
        (Operator::TableInit { elem_index: 0, table: 0 }, wasmtime.table_init_per_element),
        (Operator::TableGrow { table: 0 }, wasmtime.table_grow_per_element),
        (
            Operator::ArrayCopy { array_type_index_dst: 0, array_type_index_src: 0 },
            wasmtime.array_copy_per_element,
        ),
        (Operator::ArrayFill { array_type_index: 0 }, wasmtime.array_fill_per_element),
        (
            Operator::ArrayNewData { array_type_index: 0, array_data_index: 0 },
            wasmtime.array_new_data_per_element,
        ),
        (
            Operator::ArrayInitData { array_type_index: 0, array_data_index: 0 },
            wasmtime.array_init_data_per_element,
        ),
        (
            Operator::ArrayNewElem { array_type_index: 0, array_elem_index: 0 },
            wasmtime.array_new_elem_per_element,
        ),
        (
            Operator::ArrayInitElem { array_type_index: 0, array_elem_index: 0 },
            wasmtime.array_init_elem_per_element,
        ),
        (Operator::ArrayNewDefault { array_type_index: 0 }, wasmtime.array_new_default_per_element),
        (Operator::ArrayNew { array_type_index: 0 }, wasmtime.array_new_per_element),
    ];
    // A rate that Wasmtime adds later makes its table larger.
    assert_eq!(rates.len(), size_of_val(wasmtime));
    for (operator, rate) in &rates {
        for class in [Group::from(operator).node_class(), Op::from(operator).node_class()] {
            let fuel = class.formula_in(FUEL).evaluate(|_| Some(1000));
            assert_eq!(fuel.charge(), Ok(1 + 1000 * u64::from(*rate)), "{operator:?}");
        }
    }
}

#[test]
fn an_empty_function_and_growing_memory_are_not_free() {
    let module =
        wat::parse_str("(module (memory 1) (func) (func (drop (memory.grow (i32.const 9)))))")
            .unwrap();
    let text = report::<Group>(&functions(&module).unwrap(), include_str!("groups.toml")).unwrap();
    assert!(text.contains("function 0: 1 fuel\n  function 1: 3 fuel + pages\n"), "{text}");
}
