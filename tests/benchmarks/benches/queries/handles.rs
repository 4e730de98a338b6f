//! A walk for one of several types of handle.

use nodeinfo::prelude::*;

/// As for the walk through parts.
const NODES: usize = 200_000;
const PERIOD: usize = NODES;

struct Value(u32);
struct Type(u32);
struct Global(#[expect(dead_code, reason = "it is there to be passed over")] u32);

#[node_info(part, inputs = Value, handles = [Global], data = [Type])]
enum Address {
    Pointer(Value, Type),
    Global(Global),
}

#[node_info(inputs = Value, handles = [Type, Global])]
enum Inst {
    Add(#[node_info(output)] Value, Value, Value),
    Load(#[node_info(output)] Value, Address, Type),
    Call(Global, Vec<(Value, Type)>, Option<Type>),
}

fn instruction(random: usize) -> Inst {
    match random % 6 {
        0 => Inst::Load(Value(1), Address::Pointer(Value(2), Type(3)), Type(4)),
        1 => Inst::Load(Value(5), Address::Global(Global(6)), Type(7)),
        2 => Inst::Call(
            Global(8),
            (0..random / 6 % 3).map(|_| (Value(9), Type(1))).collect(),
            Some(Type(2)),
        ),
        _ => Inst::Add(Value(3), Value(4), Value(5)),
    }
}

fn types_by_hand(inst: &Inst, mut visit: impl FnMut(&Type)) {
    match inst {
        Inst::Add(..) => {}
        Inst::Load(_, address, ty) => {
            if let Address::Pointer(_, pointee) = address {
                visit(pointee);
            }
            visit(ty);
        }
        Inst::Call(_, args, result) => args.iter().map(|(_, ty)| ty).chain(result).for_each(visit),
    }
}

fn values_by_hand(inst: &Inst, mut visit: impl FnMut(&Value)) {
    match inst {
        Inst::Add(result, x, y) => [result, x, y].into_iter().for_each(visit),
        Inst::Load(result, address, _) => {
            visit(result);
            if let Address::Pointer(pointer, _) = address {
                visit(pointer);
            }
        }
        Inst::Call(_, args, _) => args.iter().map(|(value, _)| value).for_each(visit),
    }
}

macro_rules! sum {
    ($walk:path, $handle:ty) => {
        |graph: &[Inst]| {
            let mut sum = 0;
            for inst in graph {
                $walk(inst, |handle: &$handle| sum += u64::from(handle.0));
            }
            sum
        }
    };
}

fn generated<H: 'static>(inst: &Inst, mut visit: impl FnMut(&H))
where
    Inst: Handles<H>,
{
    inst.for_each_handle(|handle, _| visit(handle));
}

group! { types, instruction, by_hand: sum!(types_by_hand, Type), for_each_handle: sum!(generated, Type) }
group! { values, instruction, by_hand: sum!(values_by_hand, Value), for_each_handle: sum!(generated, Value) }
