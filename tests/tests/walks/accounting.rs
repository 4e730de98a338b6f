//! What a type need not list or mark, and what no mark can hide. The mistakes are compile-fail cases.

use std::collections::{BTreeMap, HashMap};
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use nodeinfo::prelude::*;
use nodeinfo_tests::{inputs, successors};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Value(u8);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Block(u8);

#[node_info(part, inputs = Value, successors = Block)]
struct Target(Block, Vec<Value>);

#[node_info(part)]
enum Rounding {
    Up,
    Down(u8),
}

#[test]
fn no_mark_hides_the_other_role_but_for_a_phis_blocks() {
    #[node_info(inputs = Value, successors = Block)]
    enum Inst {
        Jump(#[node_info(successor)] Target),
        Guarded(#[node_info(input = Guard)] Target),
        Switch(#[node_info(successor)] Vec<(Block, Value)>),
        Phi(#[node_info(input)] Vec<(Block, Value)>),
        SplitPhi(#[node_info(input)] Vec<Block>, Value),
    }

    let (target, pairs) = (|| Target(Block(0), vec![Value(1)]), || vec![(Block(0), Value(1))]);
    let all = [
        Inst::Jump(target()),
        Inst::Guarded(target()),
        Inst::Switch(pairs()),
        Inst::Phi(pairs()),
        Inst::SplitPhi(vec![Block(0)], Value(1)),
    ];
    let counts = all.map(|inst| (inst.input_count(), inst.successor_count()));
    assert_eq!(counts, [(1, 1), (1, 1), (1, 1), (1, 0), (1, 0)]);
}

#[test]
fn a_field_may_be_marked_with_both_roles() {
    #[node_info]
    struct Anchor(#[node_info(input, successor)] u8);

    assert_eq!([inputs(&Anchor(1)), successors(&Anchor(1))], ["0=1", "0=1"]);
}

#[test]
fn data_may_list_what_only_looks_as_if_it_held_handles() {
    struct Id<T>(PhantomData<T>);
    struct Tree(Vec<Tree>);
    impl<'a> IntoIterator for &'a Tree {
        type Item = &'a Tree;
        type IntoIter = std::slice::Iter<'a, Tree>;

        fn into_iter(self) -> Self::IntoIter {
            self.0.iter()
        }
    }
    mod other {
        pub struct Value;
        pub struct String;
    }
    type Names = HashMap<String, Vec<(u8, Rounding)>>;

    #[node_info(inputs = Value, data = [Rounding, Id<Target>, Tree, Names, other::Value, other::String])]
    struct Node(Rounding, Id<Target>, Rc<Tree>, Names, other::Value, other::String, Value);

    let (id, tree) = (Id(PhantomData), Rc::new(Tree(Vec::new())));
    let mut node =
        Node(Rounding::Up, id, tree, Names::new(), other::Value, other::String, Value(1));
    assert_eq!(node.replace_input(&Value(1), &Value(2)), 1);
}

#[test]
fn the_values_of_a_map_are_walked_in_its_order() {
    #[node_info(inputs = Value, successors = Block)]
    struct Switch(BTreeMap<u8, Target>, #[node_info(each)] HashMap<String, (Value, u8)>, Block);

    let cases = [(9, Target(Block(2), vec![Value(1)])), (4, Target(Block(1), vec![]))];
    let mut switch = Switch(cases.into(), [("x".into(), (Value(1), 0))].into(), Block(2));
    assert_eq!(
        (switch.successor_count(), switch.successor_at(0), switch.successor_at(3)),
        (3, Some(Block(1)), None)
    );
    assert_eq!(
        (switch.replace_successor(&Block(2), &Block(5)), switch.set_successor(2, Block(6))),
        (2, Some(Block(5)))
    );
    assert_eq!(switch.replace_input(&Value(1), &Value(7)), 2);
    assert_eq!(successors(&switch), "0=Block(1) 0=Block(5) 2=Block(6)");
}

#[test]
fn a_part_that_shares_its_handles_is_read_at_any_depth() {
    #[node_info(part, inputs = Value)]
    struct Shared(Rc<[Value]>, Arc<Value>, Vec<Inst>);
    #[node_info(inputs = Value)]
    struct Inst(Vec<Shared>);

    let inst = Inst(vec![Shared([Value(1)].into(), Arc::new(Value(2)), Vec::new())]);
    assert_eq!(inputs(&inst), "0=Value(1) 0=Value(2)");
}

#[test]
fn types_with_lifetimes_that_hold_each_other_are_rewritten() {
    #[node_info(part, inputs = Value)]
    struct Spanned<T>(T, &'static str);
    #[node_info(part, inputs = Value)]
    struct Body<'a>(Vec<Spanned<Box<Statement<'a>>>>);
    #[node_info(inputs = Value)]
    enum Statement<'a> {
        Use(&'a str, Value),
        If(Body<'a>, Option<Body<'a>>),
    }

    let mut statement =
        Statement::If(Body(vec![Spanned(Box::new(Statement::Use("", Value(1))), "")]), None);
    assert_eq!(statement.replace_input(&Value(1), &Value(2)), 1);
}

#[test]
fn a_walk_over_inputs_stops_at_its_first_error() {
    #[node_info(inputs = Value, successors = Block)]
    struct Branch(Value, Target, Value);

    let mut branch = Branch(Value(1), Target(Block(0), vec![Value(2), Value(3)]), Value(4));
    let check = |value: Value| if value.0 < 2 { Ok(()) } else { Err(value.0) };
    assert_eq!(branch.try_for_each_input(|value, _| check(*value)), Err(2));
    assert_eq!(
        branch.try_for_each_input_mut(|value, _| check(std::mem::replace(value, Value(0)))),
        Err(2)
    );
    assert_eq!(inputs(&branch), "0=Value(0) 1=Value(0) 1=Value(3) 2=Value(4)");
}

#[test]
fn no_trait_of_the_users_changes_a_walk() {
    trait Meddling {
        fn is_done(&self) -> bool {
            true
        }
        fn walk(&self) {}
        fn visit(&self) {}
        fn field(&self) {}
        fn or_inside(&self) {}
    }
    impl<T: ?Sized> Meddling for T {}

    #[node_info(inputs = Value, successors = Block)]
    struct Node(Vec<(Value, Target)>);

    assert_eq!(Node(vec![(Value(1), Target(Block(0), vec![Value(2)]))]).input_count(), 2);
}

#[test]
fn a_public_node_may_hold_a_private_part() {
    mod ir {
        #[nodeinfo::node_info(part, inputs = u8)]
        struct Address(u8);
        #[nodeinfo::node_info(inputs = u8)]
        pub struct Load(Address);

        pub const LOAD: Load = Load(Address(1));
    }

    assert_eq!(inputs(&ir::LOAD), "0=1");
}

#[test]
fn a_handle_whose_name_is_all_capitals_is_not_taken_for_a_length() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct V(u32);

    #[node_info(inputs = V)]
    struct Switch(#[node_info(each)] std::collections::HashMap<u32, V>);

    assert_eq!(Switch([(1, V(7))].into()).input_at(0), Some(V(7)));
}
