//! Structs with a parent. The runtime crate walks most of them from a description of their fields, and
//! must find what a generated walk finds.

use nodeinfo::prelude::*;
use nodeinfo::{GraphNodeMut, InputType};
use nodeinfo_tests::{inputs, successors};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Value(u32);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Block(u32);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Type(u32);

#[node_info(part, inputs = Value, successors = Block)]
struct Target(Block, Value);

#[node_info(inputs = Value)]
struct Base {
    guard: Value,
}

/// Declares a struct twice. A dynamic cost makes the macro write the second one's walk.
macro_rules! both_ways {
    ($described:ident, $generated:ident, ($($keys:tt)*) $fields:tt) => {
        #[node_info($($keys)*)]
        struct $described $fields

        #[node_info(dynamic_size = 1, $($keys)*)]
        struct $generated $fields
    };
}

#[test]
fn each_edge_is_visited_under_the_name_of_its_field() {
    both_ways!(Described, Generated, (inputs = Value, successors = Block, data = [Type]) {
        #[node_info(property)]
        width: u8,
        ty: Type,
        #[node_info(input = Memory)]
        memory: Option<Value>,
        #[node_info(parent)]
        base: Base,
        count: u32,
        #[node_info(skip, property)]
        hint: Option<u8>,
        cases: Vec<(Block, Box<Value>)>,
    });

    macro_rules! seen {
        ($node:ident) => {{
            let mut node = $node {
                width: 8,
                ty: Type(7),
                memory: Some(Value(2)),
                base: Base { guard: Value(1) },
                count: 0,
                hint: None,
                cases: vec![(Block(5), Box::new(Value(3)))],
            };
            let mut seen = Vec::new();
            node.for_each_input_mut(|value, field| {
                value.0 += 10;
                seen.push((field.name(), field.input_type()));
            });
            node.for_each_successor(|_, field| seen.push((field.name(), None)));
            (seen, inputs(&node))
        }};
    }

    let (value, memory) = (Some(InputType::Value), Some(InputType::Memory));
    let names = vec![("guard", value), ("memory", memory), ("cases", value), ("cases", None)];
    assert_eq!(
        seen!(Described),
        (names, "guard=Value(11) memory=Value(12) cases=Value(13)".into())
    );
    assert_eq!(seen!(Generated), seen!(Described));
}

#[test]
fn a_handle_that_is_a_part_is_visited_whole_and_then_entered() {
    #[node_info(inputs = Value, successors = Target, handles = [Block])]
    struct Jump(#[node_info(parent)] Base, Target);

    let mut jump = Jump(Base { guard: Value(1) }, Target(Block(5), Value(2)));
    let mut blocks = Vec::new();
    jump.for_each_handle_mut(|block: &mut Block, _| block.0 += 1);
    jump.for_each_successor(|target, _| blocks.push(target.0));
    assert_eq!((inputs(&jump), blocks), ("guard=Value(1) 1=Value(2)".into(), vec![Block(6)]));
}

#[test]
fn a_rewrite_may_keep_the_handles_of_the_parent_and_of_the_child_at_once() {
    #[node_info(inputs = Value)]
    struct Add(#[node_info(parent)] Base, Value);

    let (mut add, mut kept) = (Add(Base { guard: Value(1) }, Value(2)), Vec::new());
    add.for_each_handle_mut(|value: &mut Value, _| kept.push(value));
    let [guard, operand] = &mut kept[..] else { panic!("{kept:?}") };
    std::mem::swap(*guard, *operand);
    assert_eq!(inputs(&add), "guard=Value(2) 1=Value(1)");
}

#[test]
fn a_walk_stops_in_the_parent_and_between_fields() {
    #[node_info(inputs = Value)]
    struct Add(#[node_info(parent)] Base, Value, Value);

    let mut add = Add(Base { guard: Value(1) }, Value(2), Value(3));
    for last in 1..=3 {
        let mut seen = [0, 0];
        let until = |value: Value| if value.0 == last { Err(()) } else { Ok(()) };
        let read = add.try_for_each_input(|value, _| {
            seen[0] += 1;
            until(*value)
        });
        let written = add.try_for_each_input_mut(|value, _| {
            seen[1] += 1;
            until(*value)
        });
        assert_eq!((read, written, seen), (Err(()), Err(()), [last, last]));
    }
}

#[test]
fn numbers_are_handles_by_their_type_too() {
    #[node_info(inputs = u32)]
    struct Root(u32);

    #[node_info(inputs = u32)]
    struct Constant(#[node_info(parent)] Root, i64);

    #[node_info]
    struct Branch(#[node_info(parent)] Constant, #[node_info(successor)] Option<u32>);

    let (branch, mut seen) = (Branch(Constant(Root(1), 0), Some(2)), Vec::new());
    branch.for_each_handle(|id: &u32, role| seen.push((*id, role)));
    branch.0.for_each_handle(|id: &u32, role| seen.push((*id, role)));
    assert_eq!(seen, [(1, Role::Input), (2, Role::Successor), (1, Role::Input)]);
}

#[test]
fn a_struct_may_have_more_fields_than_a_tuple() {
    type V = Value;

    #[node_info(inputs = V)]
    struct Wide(#[node_info(parent)] Base, V, V, V, V, V, V, V, V, V, V, V, V, V);

    let v = Value(2);
    let wide = Wide(Base { guard: Value(1) }, v, v, v, v, v, v, v, v, v, v, v, v, Value(3));
    assert_eq!((wide.input_count(), wide.input_at(13)), (14, Some(Value(3))));
}

#[test]
fn a_public_struct_may_have_a_private_parent_and_private_handles() {
    mod ir {
        use nodeinfo::prelude::*;

        struct Site(u8);

        #[node_info(size = 3)]
        struct Hidden(#[node_info(input)] u32);

        #[node_info(successors = u32, handles = [Site])]
        pub struct Exit(#[node_info(parent)] Hidden, u32, Site);

        pub fn exit() -> Exit {
            Exit(Hidden(1), 2, Site(0))
        }
    }

    let exit: Box<dyn GraphNodeMut<u32>> = Box::new(ir::exit());
    assert_eq!((inputs(&exit), successors(&exit)), ("0=1".into(), "1=2".into()));
    assert_eq!(exit.estimated_size().known(), Some(3));
}

#[test]
fn a_holder_visits_the_handles_that_a_child_takes_for_data() {
    #[node_info(inputs = Value, data = [Type])]
    struct Cast(#[node_info(parent)] Base, Type, Value);

    #[node_info(inputs = Value, handles = [Type])]
    struct Typed(#[node_info(parent)] Cast, Type);

    let mut node = Typed(Cast(Base { guard: Value(1) }, Type(2), Value(3)), Type(4));
    let mut types = Vec::new();
    node.for_each_handle_mut(|ty: &mut Type, _| ty.0 += 10);
    node.for_each_handle(|ty: &Type, _| types.push(ty.0));
    assert_eq!(types, [12, 14]);
}
