//! What the instructions of `ir` cost under a model, by plain arithmetic in 128 bits.

use nodeinfo::prelude::*;
use nodeinfo::{Cost, CostModel, Dimension, Formula};

use crate::ir::{Log, Op};

pub fn quantity(op: &Op, top: Option<u64>, name: &str) -> Option<u64> {
    let of_log = |log: &Log| if name == "bytes" { log.bytes } else { log.topics.into() };
    match op {
        Op::Hash { bytes } => Some(bytes.div_ceil(32)),
        Op::Fill => top,
        Op::Call { args } => Some((*args).into()),
        Op::Log(log) => Some(of_log(log)),
        Op::Boxed(log) => Some(of_log(log)),
        _ => None,
    }
}

/// `top` is the machine's, if there is one.
pub fn cost(model: &CostModel, dimension: Dimension, op: &Op, top: Option<u64>) -> Cost {
    let count = |name: &str| quantity(op, top, name);
    let declared = match op {
        Op::Call { args } if dimension == Dimension::SIZE => Cost::new(2 + i64::from(*args)),
        _ => sum(&op.node_class().formula_in(dimension), Cost::UNSET, &count),
    };
    over(model, dimension, op, declared, &count)
}

/// The op's cost under the model, where it is `declared` without.
pub fn over(
    model: &CostModel,
    dimension: Dimension,
    op: &Op,
    declared: Cost,
    count: &dyn Fn(&str) -> Option<u64>,
) -> Cost {
    match model.entry_for(dimension, op.node_class()) {
        Some((_, entry)) if *entry != "declared".parse().unwrap() => sum(entry, declared, count),
        _ => declared,
    }
}

fn sum(formula: &Formula, declared: Cost, count: &dyn Fn(&str) -> Option<u64>) -> Cost {
    if let Some(flat) = formula.flat() {
        return flat;
    }
    let mut sum = i128::from(formula.base().known().unwrap_or(0));
    for term in formula.terms().filter(|term| term.rate().0 != 0) {
        let units = match term.quantity() {
            "declared" => declared.known().map(i128::from),
            name => count(name).map(i128::from),
        };
        let Some(units) = units else { return Cost::UNKNOWN };
        sum += units * i128::from(term.rate().0) / i128::from(term.rate().1);
    }
    sum.try_into().map_or(Cost::UNKNOWN, Cost::new)
}
