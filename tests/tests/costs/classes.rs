//! What a class says of itself, and what it inherits.

use std::collections::HashSet;

use nodeinfo::prelude::*;
use nodeinfo::{Field, NodeClass};

#[node_info(abstract, size = SIZE_2, size_rationale = "two words", allowed_usage_types = [Value])]
struct BinaryNode {
    #[node_info(input)]
    x: u32,
    #[node_info(property)]
    width: u8,
    unmarked: u8,
}

const DIV_LINE: u32 = line!() + 3;
#[node_info(cycles = 20, cycles_rationale = "microcoded", allowed_usage_types = [Guard])]
#[node_info(name_template = "Div({i#x})")]
struct DivNode {
    #[node_info(successor)]
    next: u32,
    #[node_info(parent)]
    base: BinaryNode,
}

#[derive(NodeInfo)]
#[node_info(short_name = "%", size_rationale = "as division")]
struct RemNode(#[node_info(parent)] DivNode);

#[node_info(abstract, cycles = CYCLES_4)]
struct Node;

#[node_info(extends = Node, size = SIZE_1)]
enum Op {
    #[node_info(cycles = CYCLES_0)]
    ConstNode(i64),
    Load,
    #[node_info(abstract, dynamic_size = 3)]
    Call {},
}

#[node_info]
enum Mixed {
    #[node_info(transparent)]
    Wrapped(Op),
    Held(#[node_info(parent)] DivNode),
    #[node_info(extends = Node)]
    Marked,
}

fn div() -> DivNode {
    DivNode { next: 9, base: BinaryNode { x: 1, width: 32, unmarked: 0 } }
}

#[test]
fn names_and_places() {
    let names = |class: &NodeClass| (class.name(), class.path(), class.short_name());
    assert_eq!(names(DivNode::TYPE), ("DivNode", "costs::classes::DivNode", "Div"));
    assert_eq!(
        names(Op::TYPE.variant("ConstNode")),
        ("Op::ConstNode", "costs::classes::Op::ConstNode", "Const")
    );
    assert_eq!((Node::TYPE.short_name(), RemNode::TYPE.short_name()), ("Node", "%"));
    assert_eq!((DivNode::TYPE.name_template(), RemNode::TYPE.name_template()), ("Div({i#x})", ""));
    let location = DivNode::TYPE.location();
    assert_eq!((location.file(), location.line(), location.column()), (file!(), DIV_LINE, 8));
    assert_eq!(format!("{0} {0:?}", DivNode::TYPE), "DivNode NodeClass(costs::classes::DivNode)");
}

#[test]
fn each_cost_comes_from_the_nearest_class_that_declares_it() {
    const REM: &NodeClass = RemNode::TYPE;
    const RESOLVED: (NodeCycles, NodeSize) = (REM.cycles(), REM.size());
    assert_eq!(RESOLVED, (NodeCycles::exact(20), SIZE_2));
    assert_eq!((REM.own_cycles(), REM.own_size()), (CYCLES_UNSET, SIZE_UNSET));
    assert_eq!(DivNode::TYPE.own_cycles().value(), 20);
    assert_eq!(
        (REM.cycles_origin(), REM.size_origin()),
        (Some(DivNode::TYPE), Some(BinaryNode::TYPE))
    );
    assert_eq!((BinaryNode::TYPE.cycles(), BinaryNode::TYPE.cycles_origin()), (CYCLES_UNSET, None));
    assert_eq!((REM.cycles_rationale(), REM.size_rationale()), ("microcoded", "as division"));
    assert_eq!(
        (DivNode::TYPE.size_rationale(), BinaryNode::TYPE.cycles_rationale()),
        ("two words", "")
    );
    assert_eq!(
        (RemNode(div()).estimated_cycles().value(), RemNode(div()).estimated_size()),
        (20, SIZE_2)
    );
}

#[test]
fn variants_inherit_from_their_enum_or_their_own_parent() {
    const CALL: &NodeClass = Op::TYPE.variant("Call");
    assert_eq!([Op::ConstNode(1), Op::Load].map(|op| op.estimated_cycles()), [CYCLES_0, CYCLES_4]);
    assert_eq!((Op::Call {}.node_class(), CALL.own_size()), (CALL, SIZE_UNKNOWN));
    assert_eq!(CALL.ancestors().collect::<Vec<_>>(), [Op::TYPE, Node::TYPE]);
    assert_eq!(
        [Op::TYPE, CALL, Op::Load.node_class()].map(NodeClass::is_abstract),
        [true, true, false]
    );

    let parents: Vec<_> =
        Mixed::TYPE.variants().map(|class| (class.name(), class.parent().unwrap())).collect();
    assert_eq!(parents, [("Mixed::Held", DivNode::TYPE), ("Mixed::Marked", Node::TYPE)]);
    assert_eq!(Mixed::Wrapped(Op::Load).node_class(), Op::TYPE.variant("Load"));
    assert_eq!(
        (Mixed::Held(div()).estimated_size(), Mixed::Marked.estimated_cycles()),
        (SIZE_2, CYCLES_4)
    );
    assert_eq!(Mixed::Marked.node_class(), Mixed::TYPE.variant("Marked"));
    assert!(!Mixed::Wrapped(Op::Load).is_a::<Mixed>());
}

#[test]
#[should_panic = "`Op` has no variant `Cal`"]
fn asking_for_no_such_variant_panics() {
    Op::TYPE.variant("Cal");
}

#[test]
fn fields_are_listed_inherited_first() {
    let describe = |field: Field| {
        (field.name(), field.input_type(), field.is_successor(), field.is_property())
    };
    assert_eq!(
        RemNode::TYPE.fields().map(describe).collect::<Vec<_>>(),
        [
            ("x", Some(InputType::Value), false, false),
            ("width", None, false, true),
            ("next", None, true, false)
        ]
    );
    assert_eq!(format!("{:?}", RemNode::TYPE.fields().next().unwrap()), "Field(BinaryNode.x)");
}

#[test]
fn classes_are_equal_by_identity() {
    let other = {
        #[node_info(abstract, cycles = CYCLES_4)]
        struct Node;
        Node::TYPE
    };
    assert_eq!(other.path(), Node::TYPE.path());
    assert_eq!(HashSet::from([other, Node::TYPE, Node.node_class()]).len(), 2);
    assert!(DivNode::TYPE < Node::TYPE && Node::TYPE < other);
}

macro_rules! chain {
    ($parent:ident $child:ident $($rest:ident)*) => {
        #[node_info(extends = $parent)]
        struct $child;
        chain!($child $($rest)*);
    };
    ($last:ident) => {};
}

chain!(Node A B C D E F G H I J);

#[test]
fn subclass_tests_hold_at_any_depth() {
    let mut chain: Vec<_> = J::TYPE.ancestors().collect();
    chain.insert(0, J::TYPE);
    assert_eq!(chain.len(), 11);
    for (low, class) in chain.iter().enumerate() {
        for (high, other) in chain.iter().enumerate() {
            assert_eq!(class.is_subclass_of(other), low <= high, "{class} under {other}");
        }
        assert!(!class.is_subclass_of(Op::TYPE) && !DivNode::TYPE.is_subclass_of(class));
    }
}

#[test]
fn a_filter_finds_an_enums_nodes_at_any_depth() {
    #[node_info]
    enum Tabled {
        Own,
        #[node_info(extends = F)]
        BelowF,
        #[node_info(transparent)]
        A(A),
        #[node_info(transparent)]
        H(Box<H>),
        #[node_info(transparent)]
        J(J),
    }

    #[node_info]
    enum Never {}

    // The class of one variant depends on its value.
    #[node_info(transparent)]
    enum Untabled {
        A(A),
        Other(Tabled),
    }

    let nodes =
        || [Tabled::Own, Tabled::BelowF, Tabled::A(A), Tabled::H(Box::new(H)), Tabled::J(J)];
    let expected = [
        (Tabled::TYPE, 1),
        (Tabled::TYPE.variant("Own"), 1),
        (Tabled::TYPE.variant("BelowF"), 1),
        (Node::TYPE, 4),
        (A::TYPE, 4),
        (B::TYPE, 3),
        (F::TYPE, 3),
        (G::TYPE, 2),
        (H::TYPE, 2),
        (I::TYPE, 1),
        (J::TYPE, 1),
        (Op::TYPE, 0),
        (Untabled::TYPE, 0),
    ];
    for (class, count) in expected {
        assert_eq!(nodes().of_class(class).count(), count, "{class}");
        assert_eq!(nodes().map(Untabled::Other).of_class(class).count(), count, "{class}");
        let erased = nodes().map(|node| Box::new(node) as Box<dyn NodeInfo>);
        assert_eq!(erased.of_class(class).count(), count, "{class}");
    }
    assert_eq!(Vec::<Never>::new().of_class(Never::TYPE).count(), 0);
}

#[test]
fn strict_accepts_complete_and_abstract_classes() {
    #[node_info(strict, abstract, size = 1)]
    struct Root;
    #[node_info(abstract, extends = Root)]
    struct Middle;
    #[node_info(extends = Middle, dynamic_cycles = 3)]
    struct Leaf;
    assert_eq!((Leaf.estimated_cycles().value(), Leaf.estimated_size()), (3, SIZE_1));
}

#[test]
fn a_value_of_an_abstract_class_has_no_cost() {
    #[node_info(abstract, cycles = 1, dynamic_size = 1)]
    struct Binary;
    #[node_info(cycles = 32)]
    struct Rem(#[node_info(parent)] Binary);

    let rem = Rem(Binary);
    let base = rem.as_node::<Binary>().unwrap();
    assert_eq!((base.estimated_cycles(), base.estimated_size()), (CYCLES_UNKNOWN, SIZE_UNKNOWN));
    let model = nodeinfo::CostModel::new("").with_cycles(Binary::TYPE, CYCLES_2);
    assert_eq!(model.cycles(base), CYCLES_UNKNOWN);
    assert_eq!((rem.estimated_size(), Binary::TYPE.cycles()), (SIZE_1, CYCLES_1));
}

#[test]
fn a_node_type_is_no_larger_for_being_one() {
    assert_eq!([size_of::<Node>(), size_of::<DivNode>(), size_of::<Op>()], [0, 12, 16]);
}
