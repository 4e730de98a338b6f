//! Random instruction sets, each as it was when a version was frozen and as it is after some edits.

use std::fmt::Write;

use fastrand::Rng;

const SETS: usize = 24;
const NAMES: [&str; 8] = ["Add", "Sub", "Load", "Sload", "SLoad", "Hash", "Copy", "Call"];
/// The value of every quantity.
const UNITS: u64 = 1000;

const PRELUDE: &str = r#"#![allow(dead_code, unused_imports)]
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, Dimension, NodeClass, Prices};
use nodeinfo_verify::{Rule, Sweep};

const GAS: Dimension = Dimension::new("gas");
const STORAGE: Dimension = Dimension::new("storage");

/// The model after a diff that changes each row, and a second that changes it back.
fn through_diffs(v1: CostModel, now: &'static NodeClass) -> CostModel {
    let (mut v2, mut v3) = (CostModel::new("v2"), CostModel::new("v3"));
    for (_, class, formula) in v1.entries() {
        let zeros: String = class.quantities().map(|name| format!(" + 0 * {name}")).collect();
        v2 = v2.with_formula(GAS, class, &format!("1{zeros}")).unwrap();
        let unnamed = class.quantities().filter(|name| formula.terms().all(|term| term.quantity() != *name));
        let zeros: String = unnamed.filter(|_| formula.base().known().is_some()).map(|name| format!(" + 0 * {name}")).collect();
        v3 = v3.with_formula(GAS, class, &format!("{formula}{zeros}")).unwrap();
    }
    let [v2, v3] = [(v2, "v1"), (v3, "v2")].map(|(model, base)| CostSheet::of(&model, [now]).based_on(base));
    assert!(v3.apply(v1.clone(), [now], [GAS]).is_err() && v2.to_model([now], [GAS]).is_err());
    v3.apply(v2.apply(v1, [now], [GAS]).unwrap(), [now], [GAS]).unwrap()
}

fn print<N: NodeType>(then: &'static NodeClass, model: CostModel, ops: &[N]) {
    let sheet = CostSheet::freeze(&model, [then], [GAS]).unwrap();
    let Ok(model) = sheet.to_model([N::TYPE], [GAS]) else { return println!("refused") };
    let findings = Sweep::of([N::TYPE]).model(&model).run();
    if findings.findings().iter().any(|finding| finding.rule() == Rule::SharedClass) {
        return println!("swept");
    }
    assert!(ops.iter().all(|op| model.cost_in(STORAGE, op).known().is_none()));
    let model = through_diffs(model, N::TYPE);
    let prices = Prices::<N>::new(GAS, &model).unwrap();
    assert!(ops.iter().all(|op| prices.cost(op) == model.cost_in(GAS, op)));
    println!("{:?}", ops.iter().map(|op| prices.cost(op).known()).collect::<Vec<_>>());
}
"#;

#[derive(Clone)]
struct Instruction {
    name: &'static str,
    /// The base and the rate, unless it inherits its group's number.
    formula: Option<(u64, u64)>,
    quantity: &'static str,
    /// What the frozen version charges for it.
    price: Option<u64>,
}

/// An enum called `Op`. The first group holds the others, each from a module of its own.
#[derive(Clone)]
struct Group {
    number: u64,
    instructions: Vec<Instruction>,
    /// A later variant of the first group holds it too.
    is_wrapped_again: bool,
    /// It has a cost in a dimension that came later.
    has_storage: bool,
}

/// A program, and for each set the line that it must print unless the file is refused.
pub fn program(seed: u64) -> (String, Vec<String>) {
    let rng = &mut Rng::with_seed(seed);
    let (mut source, mut calls, mut expected) = (PRELUDE.to_string(), String::new(), Vec::new());
    for set in 0..SETS {
        let mut groups: Vec<Group> = (0..rng.usize(1..3)).map(|_| Group::random(rng)).collect();
        source += &declarations(&format!("then{set}"), &groups);
        let model = reprice(rng, &format!("then{set}"), &mut groups);
        (0..rng.usize(1..6)).for_each(|_| edit(rng, &mut groups));
        source += &declarations(&format!("now{set}"), &groups);

        let (mut ops, mut prices) = (String::new(), Vec::new());
        for (index, group) in groups.iter().enumerate() {
            for Instruction { name, quantity, price, .. } in &group.instructions {
                let op = format!(
                    "{}::{name} {{ {quantity}: {UNITS} }}",
                    path(&format!("now{set}"), index)
                );
                let held = format!("now{set}::isa::Op::Group{index}({op})");
                ops += &(if index == 0 { op } else { held } + ",");
                prices.push(*price);
            }
        }
        writeln!(calls, "print(then{set}::isa::Op::TYPE, {model}, &[{ops}]);").unwrap();
        let is_shared = groups.iter().skip(1).any(|group| group.is_wrapped_again);
        expected.push(if is_shared { "swept".into() } else { format!("{prices:?}") });
    }
    (format!("{source}fn main() {{\n{calls}}}"), expected)
}

impl Group {
    fn random(rng: &mut Rng) -> Self {
        let mut group = Self {
            number: rng.u64(1..9),
            instructions: Vec::new(),
            is_wrapped_again: false,
            has_storage: false,
        };
        (0..rng.usize(1..4)).for_each(|_| group.add_instruction(rng));
        group
    }

    fn add_instruction(&mut self, rng: &mut Rng) {
        let name = NAMES[rng.usize(..NAMES.len())];
        if self.instructions.iter().all(|other| other.name != name) {
            let formula = formula(rng);
            self.instructions.push(Instruction { name, formula, quantity: "words", price: None });
        }
    }
}

fn formula(rng: &mut Rng) -> Option<(u64, u64)> {
    (rng.u8(..3) > 0).then(|| (rng.u64(..99), rng.u64(..3)))
}

fn path(module: &str, group: usize) -> String {
    if group == 0 {
        format!("{module}::isa::Op")
    } else {
        format!("{module}::isa::group{group}::Op")
    }
}

fn declarations(module: &str, groups: &[Group]) -> String {
    let declare = |group: &Group, more: &str| {
        let mut variants = String::new();
        for Instruction { name, formula, quantity, .. } in &group.instructions {
            let gas = formula.map(|(base, rate)| format!("GAS = {base} + {rate} * {quantity}"));
            let gas = gas.unwrap_or_default();
            write!(
                variants,
                "#[node_info({gas})] {name} {{ #[node_info(quantity)] {quantity}: u64 }},"
            )
            .unwrap();
        }
        let (number, storage) = (group.number, if group.has_storage { "STORAGE = 5" } else { "" });
        format!(
            "use crate::*; #[node_info(dimensions = [GAS], GAS = {number}, {storage})] pub enum Op {{ {variants} {more} }}"
        )
    };
    let (mut modules, mut holders) = (String::new(), String::new());
    for (index, group) in groups.iter().enumerate().skip(1) {
        write!(modules, "pub mod group{index} {{ {} }}", declare(group, "")).unwrap();
        write!(holders, "Group{index}(#[node_info(transparent)] group{index}::Op),").unwrap();
        if group.is_wrapped_again {
            write!(holders, "Again{index}(#[node_info(transparent)] group{index}::Op),").unwrap();
        }
    }
    format!("mod {module} {{ pub mod isa {{ {} {modules} }} }}\n", declare(&groups[0], &holders))
}

/// The code of a random model. It notes what that model charges.
fn reprice(rng: &mut Rng, module: &str, groups: &mut [Group]) -> String {
    let mut code = "CostModel::new(\"v1\")".to_string();
    for (index, group) in groups.iter_mut().enumerate() {
        let class = format!("{}::TYPE", path(module, index));
        let factor = rng.u64(1..3);
        write!(code, ".with_formula(GAS, {class}, \"{factor} * declared\").unwrap()").unwrap();
        for instruction in &mut group.instructions {
            let own = instruction.formula.map(|(base, rate)| base + rate * UNITS);
            let (text, price) = match rng.u8(..8) {
                0 => ("1 + 3 * declared", Some(1 + 3 * own.unwrap_or(group.number))),
                1 => ("7 + words / 3", Some(7 + UNITS / 3)),
                2 => ("unknown", None),
                _ => ("unset", Some(own.unwrap_or(factor * group.number))),
            };
            let name = instruction.name;
            write!(code, ".with_formula(GAS, {class}.variant({name:?}), {text:?}).unwrap()")
                .unwrap();
            instruction.price = price;
        }
    }
    code
}

fn edit(rng: &mut Rng, groups: &mut Vec<Group>) {
    let index = rng.usize(..groups.len());
    let group = &mut groups[index];
    let index = rng.usize(..group.instructions.len());
    match rng.u8(..14) {
        0 | 1 => group.number += 1,
        2..5 => group.instructions[index].formula = formula(rng),
        5 => group.instructions[index].quantity = "bytes",
        6..9 => group.add_instruction(rng),
        9 | 10 => group.is_wrapped_again = true,
        11 => group.has_storage = true,
        12 => {
            // Another instruction takes its place, under a name that differs only in case.
            let name = if group.instructions[index].name == "Load" { "LOad" } else { "SloaD" };
            if group.instructions.iter().all(|other| other.name != name) {
                let instruction = &mut group.instructions[index];
                (instruction.name, instruction.price) = (name, None);
            }
        }
        _ => groups.push(Group::random(rng)),
    }
}
