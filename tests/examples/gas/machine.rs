//! A small stack machine that charges gas for each instruction before it runs it.

use nodeinfo::prelude::*;
use nodeinfo::{ChargeError, Dimension, Prices, Usage};

pub const GAS: Dimension = Dimension::new("gas");

const MEMORY_BYTES: usize = 1 << 16;

/// The instruction set. Its attributes are the newest version of the protocol.
#[node_info(context = Machine, dimensions = [GAS])]
#[derive(Clone, Copy, Debug)]
pub enum Op {
    #[node_info(GAS = 2)]
    Push(u64),
    #[node_info(GAS = 2)]
    Dup,
    #[node_info(GAS = 2)]
    Swap,
    #[node_info(GAS = 3)]
    Add,
    #[node_info(GAS = 3)]
    Sub,
    #[node_info(GAS = 5)]
    Div,
    /// Pops a value, and jumps to that position unless it is 0.
    #[node_info(GAS = 10)]
    JumpIf(usize),
    /// Pushes a hash of the first bytes of memory. It is priced by its operand.
    #[node_info(GAS = 30 + 6 * words, quantity(words = bytes.div_ceil(32)))]
    Hash { bytes: u16 },
    /// Pops a length, and sets that many bytes of memory. It is priced by the machine's state.
    #[node_info(GAS = 3 + bytes / 8, quantity(bytes = |machine| machine.stack.last()))]
    Fill(u8),
}

/// Why a program stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    OutOfGas,
    NotInThisVersion,
    EmptyStack,
    OutOfBounds,
    BrokenSchedule,
}

impl From<ChargeError> for Trap {
    fn from(error: ChargeError) -> Self {
        match error {
            ChargeError::NoPrice => Self::NotInThisVersion,
            // The only quantity that can be missing here is the length on top of the stack.
            ChargeError::MissingQuantity => Self::EmptyStack,
            ChargeError::Overflow => Self::OutOfGas,
            // Gas has no sign, so no schedule that loads can make a cost `Negative`.
            _ => Self::BrokenSchedule,
        }
    }
}

#[derive(Clone)]
pub struct Machine {
    pub stack: Vec<u64>,
    pub position: usize,
    memory: Vec<u8>,
}

impl Machine {
    pub fn new(stack: Vec<u64>) -> Self {
        Self { stack, position: 0, memory: vec![0; MEMORY_BYTES] }
    }

    /// Runs the program to its end, and gives the gas that it used.
    pub fn run(&mut self, program: &[Op], prices: &Prices<Op>, limit: u64) -> Result<u64, Trap> {
        let mut gas_left = limit;
        while let Some(op) = program.get(self.position) {
            let charge = prices.cost_with(self, op).charge()?;
            gas_left = gas_left.checked_sub(charge).ok_or(Trap::OutOfGas)?;
            self.step(*op)?;
        }
        Ok(limit - gas_left)
    }

    /// Runs the program to its end for free, and gives what it used.
    pub fn profile(&mut self, program: &[Op]) -> Result<Usage<Op>, Trap> {
        let mut usage = Usage::new();
        while let Some(op) = program.get(self.position) {
            usage.record_with(self, op);
            self.step(*op)?;
        }
        Ok(usage)
    }

    /// Runs one instruction, for free.
    pub fn step(&mut self, op: Op) -> Result<(), Trap> {
        self.position += 1;
        match op {
            Op::Push(value) => self.stack.push(value),
            Op::Dup => {
                let top = self.pop()?;
                self.stack.extend([top, top]);
            }
            Op::Swap => {
                let swapped = [self.pop()?, self.pop()?];
                self.stack.extend(swapped);
            }
            Op::Add => self.combine(u64::wrapping_add)?,
            Op::Sub => self.combine(u64::wrapping_sub)?,
            Op::Div => self.combine(|left, right| left.checked_div(right).unwrap_or(0))?,
            Op::JumpIf(target) => {
                if self.pop()? != 0 {
                    self.position = target;
                }
            }
            Op::Hash { bytes } => {
                let mix = |hash: u64, byte: &u8| hash.wrapping_mul(31) ^ u64::from(*byte);
                self.stack.push(self.memory[..usize::from(bytes)].iter().fold(0, mix));
            }
            Op::Fill(byte) => {
                let length = usize::try_from(self.pop()?).or(Err(Trap::OutOfBounds))?;
                self.memory.get_mut(..length).ok_or(Trap::OutOfBounds)?.fill(byte);
            }
        }
        Ok(())
    }

    fn pop(&mut self) -> Result<u64, Trap> {
        self.stack.pop().ok_or(Trap::EmptyStack)
    }

    fn combine(&mut self, operation: impl Fn(u64, u64) -> u64) -> Result<(), Trap> {
        let (right, left) = (self.pop()?, self.pop()?);
        self.stack.push(operation(left, right));
        Ok(())
    }
}
