//! One instruction set with every kind of cost, and random models of it.

use nodeinfo::__shared::Hierarchy;
use nodeinfo::prelude::*;
use nodeinfo::{Cost, CostModel, Dimension, NodeClass};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

pub const GAS: Dimension = Dimension::new("gas");
pub const SCORE: Dimension = Dimension::new("score").signed();
pub const DIMENSIONS: [Dimension; 4] = [Dimension::CYCLES, Dimension::SIZE, GAS, SCORE];

pub struct Machine {
    pub top: Option<u64>,
}

#[node_info(abstract, dimensions = [cycles, size, GAS, SCORE])]
#[node_info(cycles = 1, size = 1, GAS = 3, SCORE = 5)]
pub struct Base;

#[node_info(extends = Base, context = Machine)]
#[derive(Clone, Debug)]
pub enum Op {
    Add,
    #[node_info(GAS = 30 + 6 * words, cycles = 2 + words, quantity(words = bytes.div_ceil(32)))]
    Hash {
        bytes: u64,
    },
    #[node_info(GAS = 3 + bytes / 8, quantity(bytes = |machine| machine.top))]
    Fill,
    #[node_info(dynamic_size = 2 + u32::from(*args), SCORE = 25 - 10 * args)]
    Call {
        args: u8,
    },
    #[node_info(GAS = UNKNOWN, rationale(GAS = "the host decides"))]
    Host,
    Alu(#[node_info(transparent)] Alu),
    Log(#[node_info(transparent)] Log),
    Boxed(#[node_info(transparent)] Box<Log>),
}

#[node_info(extends = Base)]
#[derive(Clone, Debug)]
pub enum Alu {
    Add,
    #[node_info(GAS = 5)]
    Div,
}

#[node_info(extends = Base, GAS = 375 + 8 * bytes + 375 * topics)]
#[derive(Clone, Debug)]
pub struct Log {
    pub bytes: u64,
    pub topics: u8,
}

pub fn class(variant: &str) -> &'static NodeClass {
    Op::TYPE.variant(variant)
}

/// A node of each shape.
pub fn ops(bytes: u64) -> [Op; 9] {
    let log = Log { bytes, topics: 2 };
    [
        Op::Add,
        Op::Hash { bytes },
        Op::Fill,
        Op::Call { args: bytes.to_le_bytes()[0] },
        Op::Host,
        Op::Alu(Alu::Add),
        Op::Alu(Alu::Div),
        Op::Log(log.clone()),
        Op::Boxed(Box::new(log)),
    ]
}

pub fn count() -> impl Strategy<Value = u64> {
    (any::<u64>(), 0..64).prop_map(|(count, shift)| count >> shift)
}

pub fn model() -> impl Strategy<Value = CostModel> {
    let term = (any::<Index>(), -3..9_i64, 1..4_u64);
    let entry = (select(&DIMENSIONS[..]), any::<Index>(), 0..12_usize, -9..99_i64, vec(term, 0..3));
    vec(entry, 0..8).prop_map(|entries| {
        let classes: Vec<_> = Hierarchy::of([Op::TYPE, Base::TYPE]).classes().collect();
        let mut model = CostModel::new("random");
        for (dimension, class, kind, base, terms) in entries {
            let class = *class.get(&classes);
            let names: Vec<&str> = class.quantities().chain(["declared"]).collect();
            let held = |number: i64| if dimension.is_signed() { number } else { number.abs() };
            let mut addends = vec![held(base).to_string()];
            addends.extend(terms.iter().map(|(name, numerator, denominator)| {
                format!("{} * {} / {denominator}", held(*numerator), name.get(&names))
            }));
            // An entry must name each quantity that it drops.
            addends.extend(names.iter().filter(|_| kind >= 6).map(|name| format!("0 * {name}")));
            addends.extend((kind < 6).then(|| "..".into()));
            model = match [Cost::UNSET, Cost::UNKNOWN, Cost::IGNORED].get(kind) {
                Some(cost) => model.with(dimension, class, *cost),
                None => model.with_formula(dimension, class, &addends.join(" + ")).unwrap(),
            };
        }
        model
    })
}

/// Sets a flat entry that says it is meant to drop whatever it replaces.
pub fn flat(
    model: CostModel,
    dimension: Dimension,
    class: &'static NodeClass,
    cost: i64,
) -> CostModel {
    let own = class.formula_in(dimension);
    let dropped = own.terms().fold(String::new(), |text, term| text + " + 0 * " + term.quantity());
    model.with_formula(dimension, class, &format!("{cost}{dropped}")).unwrap()
}
