//! Under `data`, an edge that the walk does not reach is named by the sweep.

use std::marker::PhantomData;

use nodeinfo::prelude::*;
use nodeinfo_verify::{Rule, Sweep};
use smallvec::SmallVec;

struct Value;
struct Block;

#[node_info(part, inputs = Value)]
struct Index(Value);

#[node_info(part, inputs = Value, successors = Block)]
struct Target(Block, Vec<Value>);

#[node_info(part, inputs = Value, data = [Offset])]
struct Address<Offset>(Value, Offset);

#[node_info(dimensions = [])]
struct Forgetful(Vec<self::Value>);

#[node_info(dimensions = [])]
struct ForgetsAPart(Option<Index>);

#[node_info(dimensions = [], inputs = Value, data = [Block])]
struct ForgetsSuccessors(Value, Block);

#[node_info(dimensions = [])]
struct Child(#[node_info(parent)] Forgetful);

#[node_info]
struct Traced<T>(#[node_info(transparent)] T);

#[node_info(part, inputs = Value, data = [Index])]
struct Careless(Index);

#[node_info(dimensions = [])]
struct Harmless(#[node_info(skip)] Value, u8);

#[node_info(dimensions = [])]
struct ForgetsAParameter<V>(V, u8);

#[node_info(dimensions = [])]
struct ForgetsTwice(Option<Forgetful>, Vec<ForgetsTwice>);

#[node_info(dimensions = [])]
struct HoldsNoValue<V>(PhantomData<(Value, V)>, fn(Value) -> V, Vec<HoldsNoValue<u8>>);

#[node_info(dimensions = [], inputs = Value, data = [Block])]
struct Phi(#[node_info(input)] Vec<(Block, Value)>);

#[node_info(part, inputs = Value, data = [Block])]
struct Arrival(Block, Value);

mod own {
    pub struct String(super::Value);

    #[nodeinfo::node_info(part, inputs = super::Value, data = [T])]
    pub struct Box<T>(super::Value, T);
}

/// The report on a node with that list in `data` and those fields, if it fails.
macro_rules! report {
    ([$($listed:ty),*] $($fields:tt)*) => {{
        #[node_info(dimensions = [], inputs = Value, successors = Block, data = [$($listed),*])]
        enum Node {
            Case($($fields)*),
        }
        let sweep = Sweep::of([Node::TYPE]).deny_warnings();
        assert!(sweep.clone().allow_for(Rule::HiddenEdges, Node::TYPE).run().is_ok());
        let report = sweep.run();
        (!report.is_ok()).then(|| report.to_string())
    }};
}

#[test]
fn each_way_to_lose_an_edge_is_named() {
    let reports = [
        (
            report!([] #[node_info(transparent)] Forgetful),
            "`Forgetful` has a field of type `Vec<self::Value>`",
        ),
        (report!([] Vec<Forgetful>), "give `Forgetful` `inputs = Value`"),
        (report!([] #[node_info(parent)] Child), "`Forgetful` has a field"),
        (report!([] Box<Traced<Forgetful>>), "`Forgetful` has a field"),
        (report!([] ForgetsAPart), "`Option<Index>`"),
        (
            report!([] #[node_info(transparent)] ForgetsAParameter<Value>),
            "give `ForgetsAParameter`",
        ),
        (report!([] ForgetsAParameter<Index>), "`ForgetsAParameter` takes an argument"),
        (report!([] ForgetsTwice), "`ForgetsTwice` has a field of type `Option<Forgetful>`"),
        (report!([] Vec<Arrival>), "give `Arrival` `successors = Block`"),
        (report!([Index] Vec<Option<Index>>), " 1 error"),
        (report!([] ForgetsSuccessors), "`successors = Block`"),
        (report!([Index] Index), "lists `Index`"),
        (report!([std::rc::Rc<(u8, Target)>] std::rc::Rc<(u8, Target)>), "`Target` has edges"),
        (report!([] Option<Careless>), "the `data` of `Careless`"),
        (report!([] Address<Value>), "`Address` takes an argument for data"),
        (report!([] Address<Vec<Index>>), "`Address` takes an argument for data"),
        (report!([] #[node_info(successor)] Target), "hides the inputs in `Target`"),
        (report!([] #[node_info(successor)] Vec<(Block, Value)>), "hides the inputs"),
        (report!([] #[node_info(input)] Target), "hides the successors in `Target`"),
        (report!([] #[node_info(each)] (SmallVec<[Value; 2]>, Address<i32>)), "`Address<i32>`"),
        (report!([] own::String), "the standard type of that name"),
        (report!([] own::Box<u8>), "`own::Box<u8>`"),
    ];
    for (index, (report, part)) in reports.into_iter().enumerate() {
        let text = report.unwrap_or_default();
        assert!(text.contains("error[HiddenEdges]") && text.contains(part), "{index}: {text}");
        assert!(text.contains(".allow_for(Rule::HiddenEdges, Node::TYPE)"), "{text}");
    }
}

#[test]
fn what_is_meant_raises_nothing() {
    let reports = [
        report!([] #[node_info(input)] Vec<(Block, Value)>),
        report!([] #[node_info(input, successor)] Target),
        report!([] #[node_info(input)] Index, Address<u8>, Harmless),
        report!([] #[node_info(skip)] Forgetful, String, Box<str>, PhantomData<Value>),
        report!([] #[node_info(each)] (SmallVec<[Value; 2]>, SmallVec<[u8; 2]>)),
        report!([own::String, Harmless] own::String, Harmless),
        report!([] #[node_info(transparent)] Phi),
        report!([] #[node_info(input)] Vec<Arrival>),
        report!([] HoldsNoValue<Value>, ForgetsAParameter<u8>),
    ];
    assert_eq!(reports, [const { None }; 9]);
}

#[test]
fn what_handles_lose_is_named_too() {
    struct Type;
    struct Global;

    #[node_info(dimensions = [], handles = [Value, Block])]
    struct Unmarked(Value, Block);
    #[node_info(dimensions = [], inputs = Value, handles = [Block])]
    struct Jump(Value, Block);
    #[node_info(dimensions = [], handles = [Value])]
    struct Constant(#[node_info(output)] Value);
    #[node_info(part, inputs = Value, handles = [Block])]
    struct Incoming(Block, Value);
    #[node_info(part, handles = [T])]
    struct Spanned<T>(T, u32);
    #[node_info(part, handles = [Type])]
    struct Signature(Vec<Type>);
    #[node_info(part, handles = [])]
    struct Callee(Signature);
    #[node_info(part, handles = [Global, Type])]
    struct Address(Global);

    macro_rules! report {
        ([$($listed:ty),*] $($fields:tt)*) => {{
            #[node_info(dimensions = [], inputs = Value, successors = Block)]
            #[node_info(handles = [Type], data = [$($listed),*])]
            enum Node {
                Case($($fields)*),
            }
            let report = Sweep::of([Node::TYPE]).run();
            (!report.is_ok()).then(|| report.to_string())
        }};
    }

    for (report, part) in [
        (report!([] #[node_info(transparent)] Unmarked), "give `Unmarked` `inputs = Value`"),
        (report!([] Box<Jump>), "give `Jump` `successors = Block`"),
        (report!([] Spanned<Value>), "`Spanned` takes an argument for data"),
        (report!([] Spanned<Incoming>), "`Spanned` takes an argument for data"),
        (report!([Callee] Callee), "lists `Callee`, which holds handles of `Type`"),
        (report!([Constant] Constant), "lists `Constant`, which holds handles of `Value`"),
    ] {
        assert!(report.as_ref().is_some_and(|text| text.contains(part)), "{part}: {report:?}");
    }
    let meant = [
        report!([] #[node_info(input)] Jump),
        report!([] Constant, Incoming, Spanned<Type>, Callee),
        report!([Address] Address),
    ];
    assert_eq!(meant, [const { None }; 3]);
}

#[test]
fn a_mark_that_tells_two_roles_of_one_type_apart_raises_nothing() {
    #[node_info(dimensions = [], inputs = u32, successors = u32, data = [])]
    struct If(#[node_info(input)] u32, #[node_info(successor)] [u32; 2]);

    Sweep::of([If::TYPE]).run().assert_ok();
}
