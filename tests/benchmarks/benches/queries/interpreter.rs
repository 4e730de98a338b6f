//! Whole interpreters that charge before each instruction, as the metering guide teaches, beside
//! the same ones with a hand-written schedule that is also read at run time.

use std::hint::black_box;

use nodeinfo::prelude::*;
use nodeinfo::{ChargeError, Dimension, Prices, Usage};

use crate::NODES;

/// A program is a loop, whose branches a processor learns.
const PERIOD: usize = 40;

const GAS: Dimension = Dimension::new("gas");
const MEMORY: Dimension = Dimension::new("memory");

struct Machine {
    slots: [u64; 4],
}

#[node_info(context = Machine, dimensions = [GAS, MEMORY], MEMORY = 0)]
#[derive(Clone, Copy)]
enum Op {
    #[node_info(GAS = 1)]
    Const(u8, u16),
    #[node_info(GAS = 2)]
    Add(u8, u8),
    #[node_info(GAS = 2)]
    Rotate(u8, u8),
    #[node_info(GAS = 4)]
    Mul(u8, u8),
    #[node_info(GAS = 40 + 9 * words, quantity(words = |machine| machine.length(*_0)))]
    Digest(u8),
    #[node_info(GAS = 10 + 3 * bytes / 32, MEMORY = 8 + bytes)]
    #[node_info(quantity(bytes = |machine| machine.length(*_0)))]
    Grow(u8),
    #[node_info(GAS = 200 + 50 * keys + 2 * bytes, MEMORY = 24 + 2 * bytes)]
    #[node_info(quantity(bytes = |machine| machine.length(*slot)))]
    Emit { keys: u8, slot: u8 },
}

/// The same instructions, as the one group of a larger set.
#[node_info(context = Machine, dimensions = [GAS])]
#[derive(Clone, Copy)]
enum Grouped {
    #[node_info(GAS = 1)]
    Nop,
    Core(#[node_info(transparent)] Op),
}

impl Machine {
    fn length(&self, slot: u8) -> u64 {
        self.slots[usize::from(slot % 4)] % 1024
    }

    #[inline]
    fn step(&mut self, op: Op) {
        let at = |slot: u8| usize::from(slot % 4);
        match op {
            Op::Const(x, value) => self.slots[at(x)] = value.into(),
            Op::Add(x, y) => self.slots[at(x)] = self.slots[at(x)].wrapping_add(self.slots[at(y)]),
            Op::Rotate(x, by) => self.slots[at(x)] = self.slots[at(x)].rotate_left(by.into()),
            Op::Mul(x, y) => self.slots[at(x)] = self.slots[at(x)].wrapping_mul(self.slots[at(y)]),
            Op::Digest(x) => self.slots[at(x)] = self.slots[at(x)].swap_bytes() ^ 0x5a5a,
            Op::Grow(x) => self.slots[at(x)] = !self.slots[at(x)],
            Op::Emit { keys, slot } => self.slots[at(slot)] ^= u64::from(keys),
        }
    }
}

fn flat(random: usize) -> Op {
    let [kind, x, y, ..] = random.to_le_bytes();
    [Op::Const(x, y.into()), Op::Add(x, y), Op::Rotate(x, y), Op::Mul(x, y)][usize::from(kind % 4)]
}

fn with_formula(random: usize) -> Op {
    let slot = random.to_le_bytes()[1];
    [Op::Digest(slot), Op::Grow(slot), Op::Emit { keys: 2, slot }][random % 3]
}

fn one_formula_in_seven(random: usize) -> Op {
    if random.is_multiple_of(7) { with_formula(random / 7) } else { flat(random / 7) }
}

fn grouped(random: usize) -> Grouped {
    if random.is_multiple_of(10) {
        Grouped::Nop
    } else {
        Grouped::Core(one_formula_in_seven(random / 10))
    }
}

/// Gives all that was used, in both dimensions.
#[inline]
fn run<N: Copy>(
    program: &[N],
    step: impl Fn(&mut Machine, N),
    mut charge: impl FnMut(&Machine, &N) -> Result<[u64; 2], ChargeError>,
) -> u64 {
    const LIMIT: u64 = 1 << 50;

    let (mut machine, mut gas, mut memory) = (Machine { slots: [1, 2, 3, 4] }, LIMIT, LIMIT);
    for op in program {
        let Ok([in_gas, in_memory]) = charge(&machine, op) else { return u64::MAX };
        let Some(left) = gas.checked_sub(in_gas).zip(memory.checked_sub(in_memory)) else {
            return u64::MAX;
        };
        (gas, memory) = left;
        step(&mut machine, *op);
    }
    black_box(machine.slots);
    2 * LIMIT - gas - memory
}

fn step_grouped(machine: &mut Machine, op: Grouped) {
    if let Grouped::Core(op) = op {
        machine.step(op);
    }
}

struct Schedule {
    flat: [u64; 5],
    digest: [u64; 2],
    grow: [u64; 4],
    emit: [u64; 5],
}

impl Schedule {
    fn read() -> Self {
        let (grow, emit) = ([10, 3, 8, 1], [200, 50, 2, 24, 2]);
        black_box(Self { flat: [1, 2, 2, 4, 1], digest: [40, 9], grow, emit })
    }

    #[inline]
    fn gas(&self, machine: &Machine, op: Op) -> u64 {
        match op {
            Op::Const(..) => self.flat[0],
            Op::Add(..) => self.flat[1],
            Op::Rotate(..) => self.flat[2],
            Op::Mul(..) => self.flat[3],
            Op::Digest(slot) => linear(self.digest[0], self.digest[1], machine.length(slot)),
            Op::Grow(slot) => {
                self.grow[0].saturating_add(self.grow[1].saturating_mul(machine.length(slot)) >> 5)
            }
            Op::Emit { keys, slot } => {
                let for_keys = linear(self.emit[0], self.emit[1], keys.into());
                linear(for_keys, self.emit[2], machine.length(slot))
            }
        }
    }

    #[inline]
    fn memory(&self, machine: &Machine, op: Op) -> u64 {
        match op {
            Op::Grow(slot) => linear(self.grow[2], self.grow[3], machine.length(slot)),
            Op::Emit { slot, .. } => linear(self.emit[3], self.emit[4], machine.length(slot)),
            _ => 0,
        }
    }
}

fn linear(base: u64, rate: u64, count: u64) -> u64 {
    base.saturating_add(rate.saturating_mul(count))
}

fn prices<N: NodeType>(dimension: Dimension) -> Prices<N> {
    black_box(Prices::declared(dimension).expect("all have their costs"))
}

fn gas_by_hand() -> impl Fn(&[Op]) -> u64 {
    let schedule = Schedule::read();
    move |program| run(program, Machine::step, |machine, op| Ok([schedule.gas(machine, *op), 0]))
}

fn gas_by_table() -> impl Fn(&[Op]) -> u64 {
    let gas = prices(GAS);
    move |program| {
        run(program, Machine::step, |machine, op| Ok([gas.cost_with(machine, op).charge()?, 0]))
    }
}

group! { some_formulas, one_formula_in_seven, by_hand: gas_by_hand(), cost_with: gas_by_table() }

group! { all_formulas, with_formula, by_hand: gas_by_hand(), cost_with: gas_by_table() }

group! { two_dimensions, one_formula_in_seven,
    by_hand: {
        let schedule = Schedule::read();
        move |program| run(program, Machine::step, |machine, op| Ok([schedule.gas(machine, *op), schedule.memory(machine, *op)]))
    },
    cost_with: {
        let (gas, memory) = (prices(GAS), prices(MEMORY));
        move |program| run(program, Machine::step, |machine, op| {
            Ok([gas.cost_with(machine, op).charge()?, memory.cost_with(machine, op).charge()?])
        })
    }
}

group! { in_groups, grouped,
    by_hand: {
        let schedule = Schedule::read();
        move |program| run(program, step_grouped, |machine, op| match op {
            Grouped::Nop => Ok([schedule.flat[4], 0]),
            Grouped::Core(op) => Ok([schedule.gas(machine, *op), 0]),
        })
    },
    cost_with: {
        let gas = prices(GAS);
        move |program| run(program, step_grouped, |machine, op| Ok([gas.cost_with(machine, op).charge()?, 0]))
    }
}

/// A count for each variant, and a sum for each quantity.
#[derive(Default)]
struct Counters {
    counts: [u64; 7],
    sums: [u64; 4],
}

impl Counters {
    #[inline]
    fn record(&mut self, machine: &Machine, op: Op) {
        let mut add =
            |index: usize, more: u64| self.sums[index] = self.sums[index].saturating_add(more);
        let variant = match op {
            Op::Const(..) => 0,
            Op::Add(..) => 1,
            Op::Rotate(..) => 2,
            Op::Mul(..) => 3,
            Op::Digest(slot) => {
                add(0, machine.length(slot));
                4
            }
            Op::Grow(slot) => {
                add(1, machine.length(slot));
                5
            }
            Op::Emit { keys, slot } => {
                add(2, keys.into());
                add(3, machine.length(slot));
                6
            }
        };
        self.counts[variant] += 1;
    }
}

group! { recording, one_formula_in_seven,
    by_hand: {
        let schedule = Schedule::read();
        move |program| {
            let mut counters = Counters::default();
            let gas = run(program, Machine::step, |machine, op| {
                counters.record(machine, *op);
                Ok([schedule.gas(machine, *op), 0])
            });
            gas + black_box(counters).sums[0]
        }
    },
    usage: {
        let (prices, digest) = (prices(GAS), Op::TYPE.variant("Digest"));
        move |program| {
            let mut usage = Usage::new();
            let gas = run(program, Machine::step, |machine, op| {
                usage.record_with(machine, op);
                Ok([prices.cost_with(machine, op).charge()?, 0])
            });
            gas + black_box(usage).quantity(digest, "words").expect("none is missing")
        }
    }
}
