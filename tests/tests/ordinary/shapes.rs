//! Types of every shape.

use std::marker::PhantomData;

use nodeinfo::prelude::*;

use crate::{costs, input_names, label};

#[node_info(cycles = 1)]
#[derive(Default)]
struct PrivateParent;

#[derive(Default)]
struct PrivateHandle;

/// A public node with a private parent and a private handle.
#[node_info(inputs = PrivateHandle)]
#[derive(Default)]
#[non_exhaustive]
pub struct Public(#[node_info(parent)] PrivateParent, Option<PrivateHandle>);

/// An enum with no variants.
#[node_info(dynamic_size = 1, property(one = 1), dynamic_usage_types = Guard)]
pub enum Never {}

#[test]
fn private_parts_and_no_parts_are_fine() {
    assert_eq!(costs(&Public::default()), (1, 0));
    assert_eq!(Never::TYPE.variants().len(), 0);
}

#[test]
fn generics_need_no_bounds() {
    struct Opaque;

    #[node_info(cycles = 2, dynamic_size = N + text.len())]
    struct Base<'a, 'b, T = u32, const N: usize = 1>
    where
        T: ?Sized,
    {
        text: &'a &'b str,
        marker: PhantomData<T>,
        #[node_info(input)]
        args: [u32; N],
    }
    #[node_info(extends = Base<'a, 'a, u8, 0>)]
    struct Child<'a, T: Iterator, const N: usize>(
        #[node_info(parent)] Box<Base<'a, 'a, T::Item, N>>,
    );
    #[node_info]
    enum Beside<T> {
        Only(#[node_info(parent, extends = Base<'static, 'static>)] Base<'static, 'static, T>),
    }

    let child = Child::<std::iter::Empty<Opaque>, 2>(Box::new(Base {
        text: &"abc",
        marker: PhantomData,
        args: [1, 2],
    }));
    assert_eq!((costs(&child), input_names(&child)), ((2, 5), vec!["args"; 2]));
    assert_eq!(
        costs(&Beside::<Opaque>::Only(Base { text: &"", marker: PhantomData, args: [1] })),
        (2, 1)
    );
}

#[test]
fn a_struct_may_be_unsized() {
    #[node_info(dynamic_size = size_of_val(tail))]
    struct Node<T: ?Sized + 'static> {
        tail: T,
    }

    let node: &Node<[u8]> = &Node { tail: [0; 3] };
    assert_eq!(costs(&node), (0, 3));
}

#[test]
fn a_struct_with_a_parent_may_end_in_an_unsized_type_of_the_users() {
    struct Tail<T: ?Sized = [u8]>(T);

    #[node_info(size = 3)]
    struct Base;

    #[node_info]
    struct Unsized(#[node_info(parent)] Base, Tail);

    #[node_info]
    struct Fixed(#[node_info(parent)] Base, Tail<u8>);

    // Safe code cannot make a value of such a type, but it can ask one.
    let _ = |node: &mut Unsized| (node.1.0.len(), node.as_node_mut::<Base>().is_some());
    let mut fixed = Fixed(Base, Tail(0));
    assert!(fixed.as_node_mut::<Fixed>().is_some() && fixed.as_node_mut::<Base>().is_some());
    assert_eq!((Unsized::TYPE.size().known(), fixed.1.0), (Some(3), 0));
}

#[test]
fn representations_are_left_alone() {
    #[node_info(dynamic_cycles = tag, dynamic_size = self.unaligned, name_template = "{p#tag}")]
    #[node_info(data = [Option<u64>])]
    #[repr(C, packed)]
    struct Packed {
        tag: u8,
        unaligned: u32,
        data: Option<u64>,
    }
    #[node_info(cycles = 1)]
    #[repr(u8)]
    #[derive(Clone, Copy)]
    enum Opcode {
        #[node_info(cycles = 9)]
        High = 200,
        Low = 3,
    }

    let packed = Packed { tag: 1, unaligned: 2, data: None };
    assert_eq!({ packed.data }, None);
    assert_eq!(
        (costs(&packed), label(&packed).as_str(), size_of::<Packed>()),
        ((1, 2), "0|1 { tag=1 }", 21)
    );
    assert_eq!([Opcode::High, Opcode::Low].map(|op| (op as u8, costs(&op).0)), [(200, 9), (3, 1)]);
}

#[test]
fn a_held_type_may_have_a_constant_for_an_argument() {
    const WIDTH: usize = 2;

    #[node_info(cycles = 3, size = 1)]
    struct Vector<const N: usize>;
    #[node_info(transparent)]
    struct Holder(Vector<WIDTH>);

    assert_eq!(costs(&Holder(Vector)), (3, 1));
}
