//! Programs to time: some that repeat one opcode, and some that mix them.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use nodeinfo::{Prices, Usage};

use crate::machine::{Machine, Op};

/// A program with no loop, and a machine that has enough on its stack to run it.
pub struct Benchmark {
    machine: Machine,
    program: Vec<Op>,
    pub usage: Usage<Op>,
}

pub const OPCODES: usize = 9;

impl Benchmark {
    /// A program of those opcodes, drawn at random.
    pub fn new(opcodes: &[usize], rng: &mut Rng) -> Self {
        let (length, largest) = (rng.usize(200..1000), rng.u16(1..2000));
        let mut machine = Machine::new(vec![u64::from(largest); 2 * length]);
        let (start, mut program) = (machine.clone(), Vec::new());
        while program.len() < length {
            let bytes = machine.stack[machine.stack.len() - 1];
            let ops: [Op; OPCODES] = [
                Op::Push(rng.u64(..=u64::from(largest))),
                Op::Dup,
                Op::Swap,
                Op::Add,
                Op::Sub,
                Op::Div,
                Op::JumpIf(program.len() + 1),
                Op::Hash { bytes: rng.u16(..=largest / 8) },
                Op::Fill(1),
            ];
            let op = match ops[opcodes[rng.usize(..opcodes.len())]] {
                // A length that would trap gets a small one pushed over it.
                Op::Fill(_) if bytes > 2000 => ops[0],
                op => op,
            };
            machine.step(op).expect("the stack is deep enough");
            program.push(op);
        }
        let usage = start.clone().profile(&program).expect("it has just run");
        Self { machine: start, program, usage }
    }

    /// The fastest of several runs, since other work on the computer only ever adds time.
    pub fn nanoseconds(&self, prices: &Prices<Op>) -> f64 {
        let run = |_| {
            let (mut machine, start) = (self.machine.clone(), Instant::now());
            black_box(machine.run(&self.program, prices, u64::MAX)).expect("it ran before");
            1e9 * start.elapsed().as_secs_f64()
        };
        (0..15).map(run).fold(f64::INFINITY, f64::min)
    }
}

/// Twenty programs for each opcode, grouped by opcode.
pub fn single(rng: &mut Rng) -> Vec<Benchmark> {
    (0..20 * OPCODES).map(|index| Benchmark::new(&[index / 20], rng)).collect()
}

/// Whole programs, that each mix a few opcodes.
pub fn mixed(count: usize, rng: &mut Rng) -> Vec<Benchmark> {
    let one = |_| Benchmark::new(&[(); 4].map(|()| rng.usize(..OPCODES)), rng);
    (0..count).map(one).collect()
}
