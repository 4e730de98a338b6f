//! Dimensions, formulas, parts and mirrors raise no lint either.

use nodeinfo::prelude::*;
use nodeinfo::{Dimension, InputsExt};

use crate::costs;

const GAS: Dimension = Dimension::new("gas");
const WORD: usize = 32;

#[test]
fn integer_constants_of_any_type_are_costs() {
    #[node_info(cycles = WORD, size = (u8::MAX - 5), GAS = i64::BITS * 2)]
    struct Node;
    #[node_info(cycles = 1 << 4, size = 2 * 3 + 1, GAS = 1 << 40)]
    struct Literals;

    assert_eq!((costs(&Node), Node.estimated_in(GAS).charge().unwrap()), ((32, 250), 128));
    assert_eq!(
        (costs(&Literals), Literals.estimated_in(GAS).charge().unwrap()),
        ((16, 7), 1 << 40)
    );
}

#[test]
fn formulas_and_quantities() {
    #[node_info(dimensions = [GAS, cycles, size,], strict, dynamic_size = (1 + 1), cycles = 1)]
    enum Op {
        #[node_info(GAS = WORD + (WORD / 8) * words, quantity(words = (bytes / 2),),)]
        Hash { bytes: u8 },
        #[node_info(GAS = 1 * first + 0 * r#in, quantity(first = r#in.checked_sub(1)? + r#in))]
        #[cfg_attr(test, node_info(rationale(GAS = "why")))]
        Load { r#in: u8 },
    }
    let ops = [Op::Hash { bytes: 4 }, Op::Load { r#in: 2 }];
    assert_eq!(ops.map(|op| op.estimated_in(GAS).charge().unwrap()), [40, 3]);
}

#[test]
fn parts_and_mirrors() {
    #[node_info(part, inputs = u32)]
    enum Operand {
        Empty,
        List(Vec<(u8, Option<Box<Self>>, [u32; 1])>),
    }
    #[node_info(inputs = u32)]
    struct Inst((Operand, ()), #[cfg(any())] Unknown);
    #[node_info(from = Option<u8>, cycles = 1)]
    enum Mirror {
        None,
        #[node_info(from = Some(byte @ (1 | 2)), size = 1 * byte)]
        Small {
            byte: u8,
        },
        #[node_info(from = other @ _ if other.is_none_or(|number| number > 9), size = 9)]
        Large,
        Some,
    }

    let list = Operand::List(vec![(0, Some(Box::new(Operand::Empty)), [7])]);
    assert_eq!(Inst((list, ())).replace_input(&7, &8), 1);
    assert_eq!([2, 10].map(|number| costs(&Mirror::from(&Some(number)))), [(1, 2), (1, 9)]);
}
