//! The walk over every handle of an IR.

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::rc::Rc;

use nodeinfo::Field;
use nodeinfo::Role::{Input, Other, Output, Successor};
use nodeinfo::prelude::*;
use nodeinfo_tests::{inputs, successors};
use nodeinfo_verify::Sweep;
use smallvec::{SmallVec, smallvec};

type Value = u32;
type Block = char;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Type(u8);

fn all<H: Clone>(node: &impl Handles<H>) -> Vec<(H, Role)> {
    let mut found = Vec::new();
    node.for_each_handle(|handle, role| found.push((handle.clone(), role)));
    found
}

/// The handles, once both walks have given the same.
#[track_caller]
fn both<H: Clone + PartialEq + std::fmt::Debug>(node: &mut impl HandlesMut<H>) -> Vec<(H, Role)> {
    let mut found = Vec::new();
    node.for_each_handle_mut(|handle, role| found.push((handle.clone(), role)));
    assert_eq!(found, all(node));
    found
}

#[node_info(part, inputs = Value, successors = Block)]
#[derive(Clone, Debug, PartialEq)]
struct Target(Block, Vec<Value>);

#[node_info(part, inputs = Value, successors = Block, data = [Type, Vec<(Type, u8)>, Path])]
struct Case {
    ty: Option<Box<Type>>,
    more: Vec<(Type, u8)>,
    file: Box<Path>,
    target: Target,
}

#[node_info(dimensions = [], inputs = Value, successors = Block, handles = [Type])]
#[node_info(handles = [Target, Value], data = [])]
enum Inst {
    Cast {
        #[node_info(output)]
        result: (Value, Type),
        to: Type,
        #[node_info(input = Condition)]
        x: Value,
        #[node_info(skip)]
        owner: Block,
    },
    Jump(Type, Target),
    Switch(#[node_info(each)] SmallVec<[Case; 1]>, #[node_info(each)] VecDeque<[Type; 2]>),
    Phi(#[node_info(input)] Vec<(Block, Value)>),
    Nested(Vec<Inst>),
}

fn switch() -> Inst {
    let (ty, file) = (Some(Box::new(Type(1))), Path::new("").into());
    let case = Case { ty, more: vec![(Type(2), 9)], file, target: Target('a', vec![7]) };
    Inst::Switch(smallvec![case], [[Type(3), Type(4)]].into())
}

#[test]
fn each_handle_has_its_own_role() {
    let mut cast = Inst::Cast { result: (1, Type(1)), to: Type(2), x: 2, owner: 'z' };
    assert_eq!(both::<Value>(&mut cast), [(1, Output), (2, Input)]);
    assert_eq!(both::<Type>(&mut cast), [(Type(1), Output), (Type(2), Other)]);
    assert_eq!((both::<Block>(&mut cast), inputs(&cast)), (vec![], "x=2".into()));
    let mut phi = Inst::Nested(vec![Inst::Phi(vec![('a', 1)])]);
    assert_eq!(
        (both::<Block>(&mut phi), both::<Value>(&mut phi)),
        (vec![('a', Other)], vec![(1, Input)])
    );
    assert_eq!([inputs(&phi), successors(&phi)], ["0=1", ""]);
}

#[test]
fn what_a_part_takes_for_data_is_visited_for_its_holder() {
    assert_eq!(both::<Type>(&mut switch()), [1, 2, 3, 4].map(|id| (Type(id), Other)));
}

#[test]
fn a_listed_part_is_visited_whole_and_still_entered_for_the_others() {
    let mut jump = Inst::Jump(Type(0), Target('b', vec![5]));
    assert_eq!(both::<Target>(&mut switch()), [(Target('a', vec![7]), Other)]);
    assert_eq!(both::<Block>(&mut jump), [('b', Successor)]);
    assert_eq!(
        (jump.replace_input(&5, &6), inputs(&jump), successors(&jump)),
        (1, "1=6".into(), "1='b'".into())
    );
    assert_eq!(jump.node_class().fields().map(Field::name).collect::<Vec<_>>(), ["1"]);
    Sweep::of([Inst::TYPE]).run().assert_ok();
}

#[test]
fn so_is_a_listed_list_or_tuple() {
    type Incoming = (Block, Value);

    #[node_info(inputs = Value, successors = Block)]
    #[node_info(handles = [Vec<Target>, Vec<Value>, (Block, Value), SmallVec<[Value; 1]>, [u8; 2]])]
    struct Node {
        cases: Vec<Target>,
        arguments: Option<Vec<Value>>,
        #[node_info(input)]
        incoming: Vec<(Block, Value)>,
        #[node_info(each)]
        more: SmallVec<[Value; 1]>,
        lanes: [u8; 2],
    }

    let mut node = Node {
        cases: vec![Target('a', vec![1])],
        arguments: Some(vec![2]),
        incoming: vec![('b', 3)],
        more: smallvec![4],
        lanes: [5, 6],
    };
    assert_eq!(
        [inputs(&node), successors(&node)],
        ["cases=1 arguments=2 incoming=3 more=4", "cases='a'"]
    );
    assert_eq!(both::<Value>(&mut node), [1, 2, 3, 4].map(|id| (id, Input)));
    assert_eq!(both::<Incoming>(&mut node), [(('b', 3), Other)]);
    assert_eq!(both::<Vec<Value>>(&mut node), [(vec![2], Other)]);
    assert_eq!(both::<[u8; 2]>(&mut node), [([5, 6], Other)]);
    let has_successors = Node::TYPE.fields().filter(|field| field.is_successor());
    assert_eq!(has_successors.map(Field::name).collect::<Vec<_>>(), ["cases"]);
}

#[test]
fn a_parts_set_of_handles_is_read_for_its_holder() {
    #[node_info(part, inputs = Value, handles = [Type])]
    struct Constraint(Value, #[node_info(each)] BTreeSet<Type>);
    #[node_info(inputs = Value, handles = [Type])]
    struct Constrained(Constraint);

    let node = Constrained(Constraint(1, [Type(2)].into()));
    assert_eq!((all(&node), all(&node)), (vec![(Type(2), Other)], vec![(1_u32, Input)]));
}

#[test]
fn results_may_be_in_a_collection_that_does_not_show_its_items() {
    type Values = VecDeque<Value>;

    #[node_info(inputs = Value)]
    struct Call(#[node_info(each, output)] Values);

    assert_eq!(both(&mut Call([1, 2].into())), [(1, Output), (2, Output)]);
}

#[test]
fn the_first_error_stops_the_walk() {
    let (mut inst, mut seen) = (Inst::Nested(vec![switch(), switch()]), Vec::new());
    let mut check = |ty: Type| {
        seen.push(ty.0);
        if ty.0 < 3 { Ok(()) } else { Err(ty.0) }
    };
    assert_eq!(inst.try_for_each_handle(|ty: &Type, _| check(*ty)), Err(3));
    assert_eq!(inst.try_for_each_handle_mut(|ty: &mut Type, _| check(*ty)), Err(3));
    assert_eq!(seen, [1, 2, 3, 1, 2, 3]);
}

#[test]
fn the_borrows_outlive_the_walk_and_nothing_is_allocated() {
    let (mut inst, mut types) = (switch(), Vec::with_capacity(4));
    let counted = allocation_counter::measure(|| inst.for_each_handle(|_: &Type, _| {}));
    inst.for_each_handle_mut(|ty: &mut Type, _| types.push(ty));
    types.swap_remove(0).0 = 8;
    assert_eq!((all::<Type>(&inst)[0].0, counted.count_total), (Type(8), 0));
}

#[test]
fn parents_wrappers_and_parameters_are_entered() {
    #[node_info(inputs = Value, handles = [Type])]
    struct Base(Type, Value);
    #[node_info(inputs = Value, handles = [Type])]
    struct Child(Value, #[node_info(parent)] Base);
    #[node_info(handles = [Type])]
    enum Either<T> {
        Own(Type),
        Other(#[node_info(transparent)] T),
        Again(#[node_info(transparent)] Box<Self>),
    }
    #[node_info(inputs = Value, handles = [Type])]
    struct Block<T>(Vec<Either<T>>);

    let child = Either::Other(Box::new(Child(1, Base(Type(3), 2))));
    let mut block = Block(vec![Either::Own(Type(4)), Either::Again(Box::new(child))]);
    assert_eq!(both::<Type>(&mut block), [(Type(4), Other), (Type(3), Other)]);
    assert_eq!(both::<Value>(&mut block), [(2, Input), (1, Input)]);
    assert_eq!([inputs(&block), inputs(&block.0[1])], ["0=2 0=1", "1=2 0=1"]);
}

#[test]
fn a_handle_may_be_generic() {
    #[node_info(part, inputs = V, data = [D])]
    struct Pair<V, D>(V, Option<D>);
    #[node_info(dimensions = [], inputs = V, data = [D])]
    enum Expression<V, D> {
        Leaf(Vec<Pair<V, D>>),
        Not(Box<Expression<V, D>>),
    }
    let mut node = Expression::Not(Box::new(Expression::Leaf(vec![Pair(1_u8, Some("x"))])));
    assert_eq!(both(&mut node), [(1, Input)]);
}

#[test]
fn types_that_are_generic_over_a_part_may_hold_each_other() {
    #[node_info(part, inputs = Value)]
    struct Operand(Value);
    #[node_info(part, inputs = Value)]
    struct Body<'a, X>(Vec<Statement<'a, X>>, &'a str);
    #[node_info(inputs = Value)]
    enum Statement<'a, X> {
        Plain(X),
        If(Body<'a, X>, Option<Box<Body<'a, X>>>),
    }

    let body = |value| Body(vec![Statement::Plain(Operand(value))], "");
    let mut node = Statement::If(body(1), Some(Box::new(body(2))));
    assert_eq!(both(&mut node), [(1, Input), (2, Input)]);
    assert_eq!((both(&mut body(3)), node.replace_input(&2, &4)), (vec![(3, Input)], 1));
}

#[test]
fn so_may_types_that_are_generic_over_a_family_of_data() {
    trait Target {
        type Immediate;
    }
    impl Target for () {
        type Immediate = i32;
    }
    #[node_info(part, inputs = Value)]
    struct Body<T: Target>(Vec<Statement<T>>);
    #[node_info(inputs = Value, data = [T::Immediate])]
    enum Statement<T: Target> {
        Add(Value, T::Immediate),
        Loop(Body<T>),
    }

    let mut node = Statement::<()>::Loop(Body(vec![Statement::Add(1, -1)]));
    assert_eq!((both(&mut node), node.input_count()), (vec![(1, Input)], 1));
}

#[test]
fn both_roles_may_have_one_type() {
    #[node_info(inputs = u32, successors = u32)]
    struct If(#[node_info(input)] u32, #[node_info(successor)] [u32; 2]);

    assert_eq!(both(&mut If(1, [2, 3])), [(1, Input), (2, Successor), (3, Successor)]);
}

#[test]
fn a_type_that_borrows_its_handles_is_only_read() {
    #[node_info(inputs = Value, handles = [Type])]
    struct View<'a>(&'a [Value], &'a str, Type);
    #[node_info(inputs = Value, handles = [Type])]
    struct Holder<'a>(View<'a>, #[node_info(each)] BTreeSet<Type>);
    #[node_info(handles = [Type])]
    struct Shared(#[node_info(transparent)] Rc<Inst>);
    #[node_info(handles = [Type])]
    struct Named<'a>(&'a str, &'a mut Type);

    let holder = Holder(View(&[1], "", Type(2)), [Type(3)].into());
    assert_eq!((inputs(&holder), all::<Type>(&holder).len()), ("0=1".into(), 2));
    assert_eq!(all::<Type>(&Shared(Rc::new(switch()))).len(), 4);
    assert_eq!(both::<Type>(&mut Named("", &mut Type(1))), [(Type(1), Other)]);
}

#[test]
fn a_holder_need_not_list_the_kinds_of_its_parts() {
    #[node_info(inputs = Value, successors = Block)]
    struct Jump(Inst);

    let mut jump = Jump(Inst::Jump(Type(0), Target('a', vec![1])));
    assert_eq!((jump.replace_input(&1, &2), inputs(&jump)), (1, "0=2".into()));
}

#[test]
fn an_operand_that_is_read_and_then_written_is_visited_once_and_is_an_input() {
    #[node_info(inputs = Value, successors = Block)]
    struct Asm(
        #[node_info(output, input)] Value,
        #[node_info(input, output)] Target,
        #[node_info(output)] Value,
    );

    let mut asm = Asm(1, Target('a', vec![2]), 3);
    assert_eq!(
        both::<Value>(&mut asm),
        [(1, Role::InputOutput), (2, Role::InputOutput), (3, Output)]
    );
    assert_eq!([inputs(&asm), successors(&asm)], ["0=1 1=2", "1='a'"]);
    let roles = [Input, Output, Role::InputOutput, Successor, Other];
    assert_eq!(roles.map(Role::is_input), [true, false, true, false, false]);
    assert_eq!(roles.map(Role::is_output), [false, true, true, false, false]);
}

#[test]
fn a_number_is_not_renumbered_where_the_handle_is_an_alias_of_its_type() {
    #[node_info(inputs = Value)]
    struct Extend {
        operand: Value,
        width: u32,
    }

    assert_eq!(both(&mut Extend { operand: 1, width: 64 }), [(1, Input)]);
}

#[test]
fn marks_alone_and_parents_give_every_walk() {
    #[node_info]
    struct Binary(#[node_info(input)] [u8; 2], #[node_info(output)] u8, #[node_info(output)] Type);
    #[node_info]
    struct Add(#[node_info(parent)] Binary);
    #[node_info(data = [])]
    struct Constant(u8);
    #[node_info(transparent)]
    enum Node {
        Add(Add),
        Constant(Constant),
    }

    let mut add = Node::Add(Add(Binary([1, 2], 3, Type(4))));
    assert_eq!(both::<u8>(&mut add), [(1, Input), (2, Input), (3, Output)]);
    assert_eq!(
        (both(&mut add), both::<u8>(&mut Node::Constant(Constant(1)))),
        (vec![(Type(4), Output)], vec![])
    );
}

#[test]
fn handles_that_are_or_may_be_one_type_keep_their_roles() {
    type Label = u32;

    #[node_info(inputs = Value, successors = Label)]
    struct Aliases(Value, Label);
    #[node_info(inputs = V, successors = B)]
    struct Branch<V, B>(V, B);

    assert_eq!(both::<u32>(&mut Aliases(1, 2)), [(1, Input), (2, Successor)]);
    let name = String::from("x");
    assert_eq!([inputs(&Branch(&name, 1)), successors(&Branch(&name, 1))], ["0=\"x\"", "1=1"]);
}

#[test]
fn a_part_that_is_a_handle_is_visited_whole_and_then_entered() {
    #[node_info(inputs = Value, successors = Target, handles = [Block])]
    struct Branch(Value, [Target; 1], #[node_info(input = Guard)] Target);

    let mut branch = Branch(1, [Target('a', vec![2])], Target('b', vec![3]));
    branch.for_each_input_mut(|value, _| *value += 10);
    assert_eq!(inputs(&branch), "0=11 1=12 2=13");
    assert_eq!(successors(&branch), "1=Target('a', [12]) 2=Target('b', [13])");
    assert_eq!(both::<Block>(&mut branch), [('a', Successor), ('b', Successor)]);
    let roles: Vec<_> = Branch::TYPE
        .fields()
        .map(|field| (field.input_type().is_some(), field.is_successor()))
        .collect();
    assert_eq!(roles, [(true, false), (true, true), (true, true)]);
}

#[test]
fn so_is_a_generic_part_or_a_tuple() {
    #[node_info(part, inputs = V)]
    #[derive(Debug)]
    struct Call<V>(Vec<V>);
    #[node_info(inputs = V, successors = Call<V>)]
    struct Generic<V>(Call<V>);
    #[node_info(inputs = Value, successors = (Block, Vec<Value>))]
    struct Tuple(Option<(Block, Vec<Value>)>);

    let generic = Generic(Call(vec![1]));
    assert_eq!([inputs(&generic), successors(&generic)], ["0=1", "0=Call([1])"]);
    let tuple = Tuple(Some(('a', vec![1])));
    assert_eq!([inputs(&tuple), successors(&tuple)], ["0=1", "0=('a', [1])"]);
}

#[test]
fn a_node_that_is_a_handle_is_not_entered() {
    #[node_info(inputs = Rc<Expr>, handles = [Type])]
    enum Expr {
        Null(Type),
        Cast(Rc<Expr>, Type),
    }

    let mut cast = Expr::Cast(Rc::new(Expr::Null(Type(1))), Type(2));
    assert_eq!((both(&mut cast), cast.input_count()), (vec![(Type(2), Other)], 1));
}
