//! Operands inside parts, containers, tuples and other nodes.

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::slice;

use nodeinfo::InputsMut;
use nodeinfo::prelude::*;
use nodeinfo_tests::{inputs, successors};
use smallvec::{SmallVec, smallvec};

type Value = u32;
type Block = char;

struct Type;

#[node_info(part, inputs = Value, successors = Block)]
struct Target {
    block: Block,
    args: Vec<Value>,
}

#[node_info(part, inputs = Value, successors = Block, data = [Type])]
enum Operand {
    Value(Value),
    Const(i64, Type),
    Pair(Box<[Operand; 2]>),
    Nested(#[node_info(input)] Box<Inst>),
}

#[node_info(inputs = Value, successors = Block, data = [Type], cycles = 1, size = 1)]
enum Inst {
    Branch {
        #[node_info(input = Condition)]
        condition: Operand,
        then: Target,
        otherwise: Option<Target>,
    },
    Phi(#[node_info(input)] Vec<(Block, Value)>),
    Switch(#[node_info(each)] SmallVec<[(u64, Target); 2]>, #[node_info(each)] VecDeque<Value>),
    Cast(Value, Option<(Type, String, PhantomData<Value>)>, #[node_info(skip)] Block),
}

fn target(block: Block, args: &[Value]) -> Target {
    Target { block, args: args.into() }
}

fn branch() -> Inst {
    let nested = Operand::Nested(Box::new(Inst::Cast(2, None, 'z')));
    let condition = Operand::Pair(Box::new([Operand::Value(1), nested]));
    Inst::Branch { condition, then: target('a', &[3, 1]), otherwise: Some(target('b', &[4])) }
}

#[test]
fn the_walk_is_depth_first_and_names_the_nodes_own_field() {
    assert_eq!(inputs(&branch()), "condition=1 condition=2 then=3 then=1 otherwise=4");
    assert_eq!(successors(&branch()), "then='a' otherwise='b'");
    let mut types = Vec::new();
    branch().for_each_input(|_, field| types.push(field.input_type().unwrap()));
    assert_eq!(types[1..3], [InputType::Condition, InputType::Value]);
}

#[test]
fn a_mark_narrows_a_field_and_each_iterates_it() {
    let phi = Inst::Phi(vec![('a', 1), ('b', 2)]);
    assert_eq!([inputs(&phi), successors(&phi)], ["0=1 0=2", ""]);
    let mut switch = Inst::Switch(smallvec![(7, target('a', &[1]))], [2].into());
    switch.for_each_input_mut(|value, _| *value += 10);
    switch.for_each_successor_mut(|block, _| *block = 'c');
    assert_eq!([inputs(&switch), successors(&switch)], ["0=11 1=12", "0='c'"]);
}

#[test]
fn a_mark_overrules_the_role_that_the_fields_type_suggests() {
    #[node_info(inputs = Value)]
    struct Node(Value, #[node_info(successor)] Value);

    assert_eq!([inputs(&Node(1, 2)), successors::<Value>(&Node(1, 2))], ["0=1", "1=2"]);
}

#[test]
fn a_part_can_be_walked_alone() {
    let mut alone = target('a', &[1, 2]);
    alone.for_each_input_mut(|value, _| *value *= 3);
    assert_eq!([inputs(&alone), successors(&alone)], ["args=3 args=6", "block='a'"]);
}

#[test]
fn what_is_behind_a_shared_reference_is_read() {
    #[node_info(inputs = Value, successors = Block)]
    struct View<'a>(&'a [Target], Option<&'a (Value, &'a str)>);

    assert_eq!(inputs(&View(&[target('a', &[1])], Some(&(2, "")))), "0=1 1=2");
}

#[test]
fn what_is_behind_a_unique_reference_is_rewritten() {
    #[node_info(inputs = Value, successors = Block)]
    struct View<'a>(&'a mut [Target], &'a mut Value);

    let (mut targets, mut value) = ([target('a', &[1])], 2);
    View(&mut targets, &mut value).for_each_input_mut(|value, _| *value += 10);
    assert_eq!((targets[0].args[0], value), (11, 12));
}

/// The inputs, after ten is added to each.
fn rewritten(mut node: impl InputsMut<Value>) -> String {
    node.for_each_input_mut(|value, _| *value += 10);
    inputs(&node)
}

#[test]
fn each_reaches_collections_inside_a_list_but_not_generic_parts() {
    #[node_info(part, inputs = Value)]
    struct Tagged<T>(Value, #[node_info(skip)] T);

    #[node_info(inputs = Value, successors = Block, data = [Type])]
    struct Node(
        #[node_info(each)] Vec<VecDeque<Option<Value>>>,
        #[node_info(each)] [VecDeque<Operand>; 1],
        #[node_info(each)] Vec<Tagged<u8>>,
        #[node_info(each)] [Tagged<u8>; 1],
        Tagged<u8>,
    );

    let (values, operands) = ([None, Some(1)].into(), [Operand::Value(2)].into());
    let node = Node(vec![values], [operands], vec![Tagged(3, 0)], [Tagged(4, 0)], Tagged(5, 0));
    assert_eq!(rewritten(node), "0=11 1=12 2=13 3=14 4=15");
}

#[test]
fn the_items_of_a_collection_are_told_from_its_other_arguments() {
    struct Pool<A, T, const N: usize>([T; N], PhantomData<A>);
    impl<'a, A, T, const N: usize> IntoIterator for &'a Pool<A, T, N> {
        type Item = &'a T;
        type IntoIter = slice::Iter<'a, T>;

        fn into_iter(self) -> Self::IntoIter {
            self.0.iter()
        }
    }
    struct Arena;
    const LENGTH: usize = 1;

    #[node_info(part, inputs = Value)]
    struct OP(Value);

    #[node_info(inputs = Value, successors = Block, data = [Type])]
    struct Node(
        #[node_info(each)] Pool<Arena, (u8, Value), 1>,
        #[node_info(each)] Pool<Type, Operand, LENGTH>,
        #[node_info(each)] VecDeque<OP>,
    );

    let pairs = Pool([(0, 1)], PhantomData);
    let node = Node(pairs, Pool([Operand::Value(2)], PhantomData), [OP(3)].into());
    assert_eq!(inputs(&node), "0=1 1=2 2=3");
}

#[test]
fn a_handle_by_another_path_is_rewritten() {
    #[node_info(inputs = Value)]
    struct Node(Option<crate::operands::Value>);

    assert_eq!(rewritten(Node(Some(1))), "0=11");
}

#[test]
fn a_part_needs_no_mark_where_both_roles_have_one_handle_type() {
    #[node_info(part, inputs = Value, successors = Value)]
    struct Jump(#[node_info(input)] Value, #[node_info(successor)] Value);

    #[node_info(inputs = Value, successors = Value)]
    struct Node(Vec<Jump>);

    let node = Node(vec![Jump(1, 2)]);
    assert_eq!([inputs(&node), successors(&node)], ["0=1", "0=2"]);
}

#[test]
fn inputs_are_counted_read_set_and_replaced_in_the_order_of_the_walk() {
    let mut inst = branch();
    assert_eq!((inst.input_count(), inst.input_at(2), inst.input_at(5)), (5, Some(3), None));
    assert_eq!((inst.set_input(4, 9), inst.set_input(5, 8)), (Some(4), None));
    assert_eq!((inst.replace_input(&1, &7), inst.replace_input(&1, &0)), (2, 0));
    assert_eq!(inputs(&inst), "condition=7 condition=2 then=3 then=7 otherwise=9");
}

#[test]
fn two_spellings_of_one_projection_are_one_handle() {
    trait Ir {
        type Value;
    }
    impl Ir for u8 {
        type Value = u8;
    }
    #[node_info(inputs = A::Value, data = [B::Value])]
    struct Node<A: Ir, B: Ir>(<A as Ir>::Value, Vec<A::Value>, <B as Ir>::Value);

    assert_eq!(inputs(&Node::<u8, u8>(1, vec![2], 3)), "0=1 1=2");
}
