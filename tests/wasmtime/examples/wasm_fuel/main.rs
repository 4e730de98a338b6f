//! The static fuel of each function in a WebAssembly module: that of entering it, and that of every
//! operator, taken once. Bulk operators also cost fuel for each byte, element or page, which an
//! engine must add at run time. The default prices are those of Wasmtime 49.
//!
//! The operators are `wasmparser`'s, so they are priced through an enum of ours that mirrors them.
//! Give the path of a `.wasm` or `.wat` file to price that in place of `module.wat`.

mod groups;
mod operators;

use std::env;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;

use nodeinfo::prelude::*;
use nodeinfo::{Cost, CostModel, CostSheet, Dimension, Formula, Prices, Total, breakdown_in};
use wasmparser::{Operator, Parser, ValidPayload, Validator, WasmFeatures};

use groups::Group;
use operators::Op;

const FUEL: Dimension = Dimension::new("fuel");

/// Entering a function costs this much, so that even an empty one is not free to call.
const FUNCTION_ENTRY: Cost = Cost::new(1);

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The index and the operators of each function that has a body.
fn functions(module: &[u8]) -> Fallible<Vec<(u32, Vec<Operator<'_>>)>> {
    let mut validator = Validator::new_with_features(WasmFeatures::all());
    let mut functions = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        if let ValidPayload::Func(function, body) = validator.payload(&payload?)? {
            let operators = body.get_operators_reader()?.into_iter().collect::<Result<_, _>>()?;
            functions.push((function.index, operators));
        }
    }
    Ok(functions)
}

fn load<N: NodeType>(sheet: &str) -> Fallible<CostModel> {
    Ok(toml::from_str::<CostSheet>(sheet)?.to_model([N::TYPE], [FUEL])?)
}

/// The fuel through the mirror `N`, under the default prices and then under the sheet. No sheet
/// here names `declared`, so each base is all that is known before the run.
fn report<N>(functions: &[(u32, Vec<Operator>)], sheet: &str) -> Fallible<String>
where
    N: NodeType + for<'a, 'b> From<&'a Operator<'b>>,
{
    let mut text = String::new();
    for model in [CostModel::new("default"), load::<N>(sheet)?] {
        writeln!(text, "`{}`, {}", N::TYPE, model.name())?;
        let prices = Prices::<N>::new(FUEL, &model)?;
        for (index, operators) in functions {
            let formulas: Vec<_> =
                operators.iter().map(|op| prices.formula(&N::from(op))).collect();
            let bases = formulas.iter().map(|formula| formula.base());
            let fuel: Total<i64> = bases.chain([FUNCTION_ENTRY]).sum();
            write!(text, "  function {index}: {} fuel", fuel.charge()?)?;
            for term in formulas
                .iter()
                .flat_map(|formula| formula.terms())
                .filter(|term| term.rate().0 != 0)
            {
                let (numerator, denominator) = term.rate();
                write!(
                    text,
                    " + {}",
                    Formula::new(0).with_term(term.quantity(), numerator, denominator)?
                )?;
            }
            writeln!(text)?;
        }
        let all: Vec<N> = functions.iter().flat_map(|(_, body)| body).map(N::from).collect();
        writeln!(text, "{}", breakdown_in(&model, FUEL, all.iter().map(|node| (1.0, node))))?;
    }
    Ok(text)
}

fn price(path: Option<&Path>) -> Fallible<String> {
    let module =
        path.map_or_else(|| wat::parse_str(include_str!("module.wat")), wat::parse_file)?;
    let functions = functions(&module)?;
    Ok(report::<Group>(&functions, include_str!("groups.toml"))?
        + &report::<Op>(&functions, include_str!("operators.toml"))?)
}

fn main() -> ExitCode {
    match price(env::args_os().nth(1).as_deref().map(Path::new)) {
        Ok(text) => print!("{text}"),
        Err(error) => {
            eprintln!("cannot read a WebAssembly module: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests;
