//! Walking and rewriting edges.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use nodeinfo::prelude::*;
use nodeinfo::{GraphNode, GraphNodeMut};
use nodeinfo_tests::{inputs, successors};
use smallvec::{SmallVec, smallvec};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Value(u32);

#[derive(Debug)]
struct Block(u32);

/// A branch target with an argument.
#[node_info(part, inputs = Value, successors = Block)]
struct Jump(Block, Value);

#[node_info]
struct Base {
    #[node_info(input = Guard)]
    guard: Option<u32>,
    #[node_info(successor)]
    next: u32,
}

#[node_info]
struct Everything {
    #[node_info(input)]
    one: u32,
    #[node_info(parent)]
    base: Base,
    #[node_info(input)]
    array: [u32; 2],
    #[node_info(input)]
    list: Vec<u32>,
    #[node_info(input)]
    boxed: Box<[u32]>,
    #[node_info(input = State)]
    sparse: Vec<Option<u32>>,
    #[node_info(each, input)]
    small: SmallVec<[u32; 2]>,
    #[node_info(successor, each)]
    nested: VecDeque<Option<u32>>,
}

fn everything() -> Everything {
    Everything {
        one: 2,
        base: Base { guard: Some(1), next: 10 },
        array: [3, 4],
        list: vec![5],
        boxed: Box::new([6]),
        sparse: vec![None, Some(7)],
        small: smallvec![8],
        nested: [Some(11), None].into(),
    }
}

#[test]
fn the_parent_comes_first_and_then_declaration_order() {
    assert_eq!(
        inputs(&everything()),
        "guard=1 one=2 array=3 array=4 list=5 boxed=6 sparse=7 small=8"
    );
    assert_eq!(successors(&everything()), "next=10 nested=11");
    let mut types = Vec::new();
    everything().base.for_each_input(|_: &u32, field| types.push(field.input_type()));
    everything().base.for_each_successor(|_, field| types.push(field.input_type()));
    assert_eq!(types, [Some(InputType::Guard), None]);
}

#[test]
fn edges_can_be_rewritten_through_dyn() {
    let mut node: Box<dyn GraphNodeMut<u32>> = Box::new(everything());
    node.for_each_input_mut(|id, _| *id += 20);
    node.for_each_successor_mut(|id, field| *id = if field.name() == "next" { 0 } else { *id + 1 });
    let shared: Rc<dyn GraphNode<u32>> = Rc::new(node);
    assert_eq!(
        inputs(&shared),
        "guard=21 one=22 array=23 array=24 list=25 boxed=26 sparse=27 small=28"
    );
    assert_eq!(successors(&*shared), "next=0 nested=12");
}

#[test]
fn a_handle_is_found_by_its_type() {
    #[node_info(inputs = crate::edges::Value, successors = Block)]
    enum Inst {
        Add(Value, u32, self::Value),
        Call {
            args: Vec<Value>,
            #[node_info(each)]
            extra: SmallVec<[Value; 1]>,
            #[node_info(skip)]
            result: Value,
        },
        Branch(
            #[node_info(input = Condition)] Value,
            #[node_info(input, successor)] Jump,
            Option<Block>,
        ),
        Nop,
    }

    let mut branch = Inst::Branch(Value(1), Jump(Block(2), Value(3)), Some(Block(4)));
    branch.for_each_input_mut(|value, _| value.0 *= 10);
    assert_eq!(
        (inputs(&branch), successors(&branch)),
        ("0=Value(10) 1=Value(30)".into(), "1=Block(2) 2=Block(4)".into())
    );
    assert_eq!(inputs(&Inst::Add(Value(1), 2, Value(3))), "0=Value(1) 2=Value(3)");
    let call = Inst::Call { args: vec![Value(1)], extra: smallvec![Value(2)], result: Value(3) };
    assert_eq!(inputs(&call), "args=Value(1) extra=Value(2)");
    assert_eq!(inputs(&Inst::Nop), "");
}

#[test]
fn a_view_has_the_edges_of_its_transparent_field_first() {
    #[node_info(inputs = u32)]
    struct View<'a, 'b> {
        args: &'a [u32],
        #[node_info(transparent)]
        base: &'a Base,
        more: &'b [u32],
        #[node_info(each)]
        set: BTreeSet<u32>,
    }
    #[node_info]
    struct Marked<'a, 'b>(#[node_info(input)] &'a [u32], #[node_info(input)] &'b [u32]);

    let view =
        View { args: &[2], base: &Base { guard: Some(1), next: 9 }, more: &[3], set: [4].into() };
    assert_eq!(
        (inputs(&view), successors(&view)),
        ("guard=1 args=2 more=3 set=4".into(), "next=9".into())
    );
    assert_eq!(view.node_class(), Base::TYPE);
    assert_eq!(inputs::<u32>(&Marked(&[1], &[2])), "0=1 1=2");
}

#[test]
fn a_handle_may_be_a_pointer_to_the_node_itself() {
    #[node_info(inputs = Box<Expr>)]
    #[derive(Debug)]
    enum Expr {
        Name(Box<str>),
        Neg(Box<Self>),
        #[node_info(transparent)]
        Paren(Box<Expr>),
    }
    #[node_info(inputs = &'a Arena<'a>)]
    #[derive(Debug)]
    enum Arena<'a> {
        Leaf,
        Pair([&'a Arena<'a>; 2]),
        #[node_info(transparent)]
        Alias(&'a Arena<'a>),
    }

    let mut tree = Expr::Paren(Box::new(Expr::Neg(Box::new(Expr::Name("x".into())))));
    tree.for_each_input_mut(|child, _| **child = Expr::Name("y".into()));
    assert_eq!((inputs(&tree).as_str(), tree.node_class().name()), ("0=Name(\"y\")", "Expr::Neg"));
    assert_eq!(inputs(&Arena::Alias(&Arena::Pair([&Arena::Leaf; 2]))), "0=Leaf 0=Leaf");
}

#[test]
fn the_handle_may_be_a_type_parameter() {
    #[node_info(inputs = H)]
    struct Phi<H, L>(Vec<H>, #[node_info(input)] Option<H>, #[node_info(skip)] L);

    assert_eq!(inputs(&Phi(vec!['a'], Some('b'), ())), "0='a' 1='b'");
}

#[test]
fn self_stands_for_the_type_with_its_arguments() {
    #[node_info(inputs = Box<Expr<T>>, data = [T])]
    #[derive(Debug)]
    enum Expr<T> {
        Leaf(T),
        Neg(Box<Self>),
    }

    assert_eq!(inputs(&Expr::Neg(Box::new(Expr::Leaf(1)))), "0=Leaf(1)");
}

#[test]
fn variants_may_differ_only_in_a_lifetime() {
    #[node_info(transparent)]
    enum Either<'a, 'b> {
        Left(&'a mut Base),
        Right(&'b mut Base),
    }

    let mut base = Base { guard: Some(1), next: 2 };
    let mut node = Either::Right(&mut base);
    node.for_each_input_mut(|id: &mut u32, _| *id = 7);
    assert_eq!(inputs::<u32>(&node), "guard=7");
}
