//! The walk over every handle of an IR.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;
use std::rc::Rc;

use nodeinfo::Role::{Input, Other, Output, Successor};
use nodeinfo::prelude::*;
use nodeinfo::{Field, Handles, HandlesMut, InputsExt, LendHandles, Role};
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

#[node_info(part, inputs = Value, successors = Block, handles = [])]
#[derive(Clone, Debug, PartialEq)]
struct Target(Block, Vec<Value>);

#[node_info(part, inputs = Value, successors = Block, handles = [], data = [Type, Vec<(Type, u8)>, Path])]
struct Case {
    ty: Option<Box<Type>>,
    more: Vec<(Type, u8)>,
    file: Box<Path>,
    target: Target,
}

#[node_info(dimensions = [], inputs = Value, successors = Block, handles = [Type, u8])]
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
    assert_eq!(both::<Type>(&mut switch()), [1, 2, 3, 4].map(|it| (Type(it), Other)));
    assert_eq!(both::<u8>(&mut switch()), [(9, Other)]);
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
    assert_eq!(both::<Value>(&mut node), [1, 2, 3, 4].map(|it| (it, Input)));
    assert_eq!(both::<Incoming>(&mut node), [(('b', 3), Other)]);
    assert_eq!(both::<Vec<Value>>(&mut node), [(vec![2], Other)]);
    assert_eq!(both::<[u8; 2]>(&mut node), [([5, 6], Other)]);
    let has_successors = Node::TYPE.fields().filter(|field| field.is_successor());
    assert_eq!(has_successors.map(Field::name).collect::<Vec<_>>(), ["cases"]);
}

#[node_info(part, inputs = Value, handles = [], data = [Type])]
struct Constraint(Value, #[node_info(each)] BTreeSet<Type>);

#[node_info(inputs = Value, handles = [Type])]
struct Constrained(Constraint);

#[test]
fn a_parts_set_of_data_is_read_for_its_holder() {
    let mut node = Constrained(Constraint(1, [Type(2)].into()));
    assert_eq!((all(&node), both(&mut node)), (vec![(Type(2), Other)], vec![(1, Input)]));
}

#[test]
#[should_panic = "cannot be rewritten here, since some are in a set"]
fn and_is_not_passed_over_by_a_walk_that_rewrites() {
    Constrained(Constraint(1, [Type(2)].into())).for_each_handle_mut(|_: &mut Type, _| {});
}

#[test]
fn results_may_be_in_a_collection_that_does_not_show_its_items() {
    type Values = VecDeque<Value>;

    #[node_info(inputs = Value, handles = [])]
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
    #[node_info(part, inputs = V, handles = [], data = [D])]
    struct Pair<V, D>(V, Option<D>);
    #[node_info(inputs = V, handles = [], data = [D])]
    enum Expression<V, D> {
        Leaf(Vec<Pair<V, D>>),
        Not(Box<Expression<V, D>>),
    }
    let mut node = Expression::Not(Box::new(Expression::Leaf(vec![Pair(1_u8, Some("x"))])));
    assert_eq!(both(&mut node), [(1, Input)]);
}

#[test]
fn types_that_are_generic_over_a_part_may_hold_each_other() {
    #[node_info(part, inputs = Value, handles = [])]
    struct Operand(Value);
    #[node_info(part, inputs = Value, handles = [])]
    struct Body<'a, X>(Vec<Statement<'a, X>>, &'a str);
    #[node_info(inputs = Value, handles = [])]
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
    #[node_info(part, inputs = Value, handles = [])]
    struct Body<T: Target>(Vec<Statement<T>>);
    #[node_info(inputs = Value, handles = [], data = [T::Immediate])]
    enum Statement<T: Target> {
        Add(Value, T::Immediate),
        Loop(Body<T>),
    }

    let mut node = Statement::<()>::Loop(Body(vec![Statement::Add(1, -1)]));
    assert_eq!((both(&mut node), node.input_count()), (vec![(1, Input)], 1));
}

#[test]
fn both_roles_may_have_one_type() {
    #[node_info(inputs = u32, successors = u32, handles = [])]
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
fn a_type_of_the_users_lends_its_own() {
    struct Map(BTreeMap<u8, (Value, Block, Type)>);

    impl LendHandles for Map {
        fn lend_handles<'a>(&'a self, lend: impl FnMut(&'a dyn Any)) {
            self.0.values().flat_map(|(a, b, c)| [a as &dyn Any, b, c]).for_each(lend);
        }

        fn lend_handles_mut<'a>(&'a mut self, lend: impl FnMut(&'a mut dyn Any)) {
            self.0.values_mut().flat_map(|(a, b, c)| [a as &mut dyn Any, b, c]).for_each(lend);
        }
    }

    #[node_info(inputs = Value, successors = Block, handles = [Type])]
    struct Node(Map, #[node_info(input)] Option<Map>);

    let map = |value| Map([(0, (value, 'a', Type(1)))].into());
    let mut node = Node(map(1), Some(map(2)));
    assert_eq!(both::<Block>(&mut node), [('a', Successor), ('a', Other)]);
    assert_eq!((both::<Type>(&mut node).len(), inputs(&node)), (2, "0=1 1=2".into()));
}

#[test]
fn a_type_with_only_data_may_hold_one_with_handles() {
    #[node_info(inputs = Value, successors = Block, data = [])]
    struct Jump(Target);

    let mut jump = Jump(Target('a', vec![1]));
    assert_eq!((jump.replace_input(&1, &2), inputs(&jump)), (1, "0=2".into()));
}
