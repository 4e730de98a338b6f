//! `context = Type`, and closure costs.

use std::collections::HashMap;
use std::rc::Rc;

use nodeinfo::NodeCostProviderExt;
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, Dimension, graph_size};

struct Function {
    wide: bool,
}

const WIDE: Function = Function { wide: true };

#[node_info(context = Function, dynamic_size = |function| 1 + u8::from(function.wide))]
enum Inst {
    #[node_info(cycles = 20, dynamic_cycles = |function| if function.wide { NodeCycles::exact(*_0) } else { CYCLES_UNSET })]
    Div(u32),
    #[node_info(cycles = 1, dynamic_size = _0)]
    Add(u32),
}

#[node_info(context = Function, size = 1, dynamic_cycles = |function| if function.wide { self.0 } else { 0 })]
struct Base(u32);

#[node_info(size = 1, dynamic_cycles = _0)]
struct Plain(u32);

#[test]
fn the_context_is_the_provider() {
    assert_eq!(WIDE.estimated_cpu_cycles(&Inst::Div(40)), 40);
    assert_eq!(Function { wide: false }.estimated_cpu_cycles(&Inst::Div(40)), 20);
    assert_eq!(graph_size(&WIDE, &[Inst::Div(0), Inst::Add(7)]).known_part(), 9);
}

#[test]
fn without_it_a_node_gives_its_class_cost() {
    assert_eq!(
        (Inst::Div(40).estimated_cycles().value(), Inst::Div(40).estimated_size()),
        (20, SIZE_UNKNOWN)
    );
    assert_eq!(Inst::Add(7).estimated_size().value(), 7);
}

#[test]
fn inner_fields_are_asked_through_the_context_if_they_name_it() {
    #[node_info(context = &Function)]
    enum Outer<N> {
        Child(#[node_info(parent)] Base),
        #[node_info(cycles = 3)]
        Priced(#[node_info(parent)] Base),
        #[node_info(transparent)]
        Pointer(Rc<Base>),
        #[node_info(transparent)]
        Parameter(N),
        #[node_info(transparent)]
        Unaware(Plain),
        #[node_info(transparent)]
        Nested(Box<Self>),
    }

    let nodes = [
        Outer::Child(Base(11)),
        Outer::Priced(Base(12)),
        Outer::Pointer(Rc::new(Base(13))),
        Outer::Parameter(Inst::Div(14)),
        Outer::Unaware(Plain(15)),
        Outer::Nested(Box::new(Outer::Child(Base(16)))),
    ];
    assert_eq!(
        nodes.each_ref().map(|node| WIDE.estimated_cpu_cycles(node)),
        [11, 3, 13, 14, 15, 16]
    );
    assert_eq!(nodes.each_ref().map(|node| node.estimated_cycles().value()), [0, 3, 0, 20, 15, 0]);
}

#[test]
fn a_context_may_be_foreign_borrow_or_be_dyn() {
    trait Target {
        fn width(&self) -> u32;
    }
    impl Target for &u32 {
        fn width(&self) -> u32 {
            **self
        }
    }

    #[node_info(context = HashMap<&str, Vec<Self>>, dynamic_size = |bodies| bodies[*callee].len())]
    struct Call<'a> {
        callee: &'a &'static str,
    }
    #[node_info(context = dyn Target + '_, dynamic_size = |target| target.width() + 1)]
    struct Word;
    #[node_info(context = [u32], dynamic_size = |table| &table[*_0])]
    struct Entry(usize);

    let call = || Call { callee: &"f" };
    assert_eq!(HashMap::from([("f", vec![call(), call()])]).estimated_code_size(&call()), 2);
    let width = 7_u32;
    assert_eq!(graph_size(&&width as &dyn Target, [&Word]).known_part(), 8);
    assert_eq!(graph_size(&[5, 6][..], [&Entry(1)]).known_part(), 6);
}

#[test]
fn a_model_over_a_context_replaces_only_what_it_reaches() {
    let model = CostModel::new("")
        .with_formula(Dimension::CYCLES, Inst::TYPE.variant("Div"), "2 + 0 * declared")
        .unwrap();
    let provider: Box<dyn NodeCostProvider<Inst>> = Box::new(model.over(&WIDE));
    assert_eq!(
        (provider.cycles(&Inst::Div(40)), provider.size(&Inst::Div(40))),
        (CYCLES_2, SIZE_2)
    );
    assert_eq!(graph_size(&provider, [&Inst::Div(40)]).known_part(), 2);
}

#[test]
fn generic_wrappers_hand_the_context_down() {
    trait Tagged<T>: NodeInfo {}
    impl<T> Tagged<T> for Plain {}

    #[node_info(context = Function, transparent)]
    struct Spanned<T>(T);
    #[node_info(dynamic_cycles = 7)]
    struct Const<T>(T);
    #[node_info(context = Function, transparent)]
    enum Outer<T> {
        Spanned(Spanned<T>),
        Unaware(Const<T>),
        Dynamic(Box<dyn Tagged<T>>),
    }

    let nodes = [
        Outer::Spanned(Spanned(Base(5))),
        Outer::Unaware(Const(Base(6))),
        Outer::Dynamic(Box::new(Plain(8))),
    ];
    assert_eq!(nodes.map(|node| WIDE.estimated_cpu_cycles(&node)), [5, 7, 8]);
}

#[test]
fn a_context_may_be_a_function() {
    #[node_info(context = fn(&u32) -> u32, dynamic_size = |width| width(_0))]
    struct Load(u32);

    let double: fn(&u32) -> u32 = |value| 2 * value;
    assert_eq!(double.estimated_code_size(&Load(4)), 8);
}

#[test]
fn a_context_may_share_the_nodes_lifetime() {
    #[node_info(context = Vec<&'a str>, dynamic_size = |names| names.iter().filter(|name| *name == _0).count())]
    struct Name<'a>(&'a str);

    assert_eq!(vec!["x", "y", "x"].estimated_code_size(&Name("x")), 2);
}

#[test]
fn layers_that_name_no_context_pass_it_on() {
    #[node_info]
    struct Child(#[node_info(parent)] Base);
    #[node_info]
    struct Located<N>(#[node_info(transparent)] N);
    #[node_info(transparent)]
    enum Expression<'a, 'b> {
        Child(Located<Child>),
        Plain(Located<Plain>),
        First(&'a Base),
        Second(&'b Base),
        Statement(Box<Statement<'a, 'b>>),
        Again(Box<Self>),
    }
    #[node_info(transparent)]
    struct Statement<'a, 'b>(Expression<'a, 'b>);
    #[node_info(context = Function, transparent)]
    struct Top<'a, 'b>(Expression<'a, 'b>);

    let child = || Expression::Child(Located(Child(Base(11))));
    let cycles = |expression| WIDE.cycles(&Top(expression)).known();
    let flat = [
        Expression::Plain(Located(Plain(5))),
        Expression::First(&Base(6)),
        Expression::Second(&Base(7)),
    ];
    assert_eq!(flat.map(cycles), [Some(5), Some(6), Some(7)]);
    assert_eq!(
        cycles((0..50).fold(child(), |inner, _| Expression::Again(Box::new(inner)))),
        Some(11)
    );

    // Past eight pointers between two types, the context is out of reach, and the cost unknown.
    let nested = |depth| {
        (0..depth).fold(child(), |inner, _| Expression::Statement(Box::new(Statement(inner))))
    };
    assert_eq!([0, 8, 9].map(|depth| cycles(nested(depth))), [Some(11), Some(11), None]);
}

#[test]
fn a_context_that_cannot_pass_a_wrapper_gives_no_fallback() {
    #[node_info(context = u8, cycles = 1, dynamic_cycles = |width| width)]
    struct Other;
    #[node_info(transparent)]
    enum Mixed {
        Ours(Inst),
        Other(Other),
    }
    #[node_info(context = Function, transparent)]
    enum Top {
        Mixed(Mixed),
        Other(Other),
    }

    assert_eq!(WIDE.cycles(&Top::Other(Other)), CYCLES_1);
    assert_eq!(WIDE.cycles(&Top::Mixed(Mixed::Ours(Inst::Div(40)))), CYCLES_UNKNOWN);
    assert_eq!(WIDE.cycles(&Top::Mixed(Mixed::Other(Other))), CYCLES_UNKNOWN);
}
