//! A walk over operands that are inside other types.

use nodeinfo::prelude::*;

/// A walk is mostly branches. A processor may learn those of a smaller graph, or not, by chance.
const NODES: usize = 200_000;
const PERIOD: usize = NODES;

#[node_info(part, inputs = u32)]
struct Target {
    args: Vec<u32>,
}

#[node_info(inputs = u32)]
enum Inst {
    Add(u32, u32),
    Jump(Target),
    Branch { condition: u32, then: Target, otherwise: Option<Target> },
}

fn instruction(random: usize) -> Inst {
    let target = || Target { args: vec![1; random % 3] };
    match random % 5 {
        0 => Inst::Jump(target()),
        1 => Inst::Branch { condition: 2, then: target(), otherwise: Some(target()) },
        _ => Inst::Add(3, 4),
    }
}

fn inputs_by_hand(inst: &Inst, mut visit: impl FnMut(&u32)) {
    match inst {
        Inst::Add(x, y) => [x, y].into_iter().for_each(visit),
        Inst::Jump(target) => target.args.iter().for_each(visit),
        Inst::Branch { condition, then, otherwise } => {
            visit(condition);
            then.args.iter().for_each(&mut visit);
            if let Some(target) = otherwise {
                target.args.iter().for_each(visit);
            }
        }
    }
}

group! { inputs, instruction,
    by_hand: |graph| {
        let mut sum = 0;
        for inst in graph {
            inputs_by_hand(inst, |id| sum += u64::from(*id));
        }
        sum
    },
    for_each_input: |graph| {
        let mut sum = 0;
        for inst in graph {
            inst.for_each_input(|id, _| sum += u64::from(*id));
        }
        sum
    }
}
