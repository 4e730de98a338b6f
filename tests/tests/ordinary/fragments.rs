//! A fragment of `macro_rules!` keeps its meaning wherever we print it again.

#![allow(dead_code)]

use nodeinfo::prelude::*;

use crate::{costs, input_names};

#[test]
fn in_a_discriminant() {
    macro_rules! opcodes {
        ($page:expr) => {
            #[node_info(cycles = 1)]
            #[node_info(size = 1)]
            enum Op {
                #[cfg_attr(test, doc = "Adds.")]
                Add = $page * 16,
                #[cfg_attr(test, nodeinfo::node_info(dynamic_cycles = $page * 3))]
                Sub = $page * 17,
                #[cfg_attr(test, node_info(dynamic_size = $page * 4))]
                Mul,
            }

            #[node_info(dynamic_cycles = $page * 5)]
            #[cfg_attr(test, node_info(size = $page * 6))]
            struct Div;
        };
    }
    opcodes!(1 + 1);
    assert_eq!((Op::Add as u8, Op::Sub as u8, costs(&Op::Sub)), (32, 34, (6, 1)));
    assert_eq!([costs(&Op::Mul), costs(&Div)], [(1, 8), (10, 12)]);
}

#[test]
fn in_a_conditional_attribute() {
    macro_rules! opcodes {
        ($page:expr) => {
            #[node_info(cycles = 1, size = 1)]
            enum Op {
                Add = $page * 16,
                #[cfg_attr(test, node_info(size = $page * 4))]
                Mul,
            }

            #[node_info(cycles = 1)]
            #[cfg_attr(test, node_info(size = $page * 6))]
            struct Div(#[cfg_attr(test, node_info(skip))] [u8; $page * 2]);
        };
    }
    opcodes!(1 + 1);
    assert_eq!(
        (Op::Add as u8, size_of::<Div>(), costs(&Op::Mul).1, costs(&Div([0; 4])).1),
        (32, 4, 8, 12)
    );
}

#[test]
fn in_a_type() {
    struct Width<const N: usize>([u8; N]);

    macro_rules! node {
        ($n:expr, $t:ty) => {
            #[node_info(inputs = u32, data = [Width<{ $n * 2 }>])]
            struct Node<'a> {
                #[nodeinfo::node_info(transparent)]
                inner: &'a $t,
                x: [u32; $n * 2],
                width: Width<{ $n * 2 }>,
            }
        };
    }
    node!(1 + 1, dyn nodeinfo::GraphNode<u32> + Send);

    #[node_info(cycles = 3, size = 1)]
    struct Inner;
    let node = Node { inner: &Inner, x: [0; 4], width: Width([0; 4]) };
    assert_eq!((costs(&node), input_names(&node).len()), ((3, 1), 4));
}

#[test]
fn in_an_expression() {
    macro_rules! node {
        ($t:ty, $list:ty, $sum:expr, $negative:expr) => {
            #[node_info(dynamic_cycles = if self.x as $t < 3 { <$list>::new().len() + 1 } else { 2 })]
            #[node_info(dynamic_size = 2 * $sum + $negative.pow(2))]
            struct Node {
                x: i64,
            }
        };
    }
    node!(i128, Vec<u8>, 1 + 2, -2_i32);
    assert_eq!(costs(&Node { x: 1 }), (1, 10));
}
