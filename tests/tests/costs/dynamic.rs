//! Costs and usage types that each node works out for itself.

use nodeinfo::InputTypes;
use nodeinfo::prelude::*;

#[node_info(cycles = CYCLES_2, dynamic_cycles = own, dynamic_size = self.own.value() + 1)]
struct Base {
    own: NodeCycles,
}

#[node_info(size = SIZE_8)]
struct Child(#[node_info(parent)] Base);

#[node_info(dynamic_cycles = CYCLES_UNSET)]
struct Undecided(#[node_info(parent)] Base);

#[node_info]
struct Wrapper<N>(#[node_info(transparent)] N);

#[node_info(dynamic_size = self.weight())]
enum Op {
    #[node_info(dynamic_cycles = _1)]
    Signed((), i64),
    #[node_info(dynamic_cycles = *_0, dynamic_size = if *_0 > 9 { SIZE_4.scaled(2) } else { SIZE_UNSET })]
    Huge(u128),
    #[node_info(size = SIZE_1)]
    Fixed,
}

impl Op {
    fn weight(&self) -> usize {
        if let Self::Signed(..) = self { 7 } else { 99 }
    }
}

#[test]
fn unset_falls_back_on_the_class_and_not_on_the_parent() {
    assert_eq!(Base { own: CYCLES_16 }.estimated_cycles(), CYCLES_16);
    assert_eq!(Base { own: CYCLES_UNSET }.estimated_cycles(), CYCLES_2);
    assert_eq!(Undecided(Base { own: CYCLES_16 }).estimated_cycles(), CYCLES_UNKNOWN);
}

#[test]
fn unknown_and_ignored_do_not_fall_back() {
    for own in [CYCLES_UNKNOWN, CYCLES_IGNORED] {
        assert_eq!(Base { own }.estimated_cycles(), own);
    }
}

#[test]
fn a_dynamic_cost_is_inherited_unless_a_nearer_class_declares_one() {
    let child = Child(Base { own: CYCLES_16 });
    assert_eq!((child.estimated_cycles(), child.estimated_size()), (CYCLES_16, SIZE_8));
    assert_eq!(child.0.estimated_size().value(), 17);
    let sizes =
        [Op::Signed((), 0), Op::Huge(10), Op::Huge(1), Op::Fixed].map(|op| op.estimated_size());
    assert_eq!(sizes, [NodeSize::exact(7), SIZE_8, SIZE_UNKNOWN, SIZE_1]);
}

#[test]
fn integers_saturate_and_negative_ones_are_unknown() {
    let cycles =
        [-1, i64::MIN, 0, 5, i64::MAX].map(|number| Op::Signed((), number).estimated_cycles());
    assert_eq!(
        cycles,
        [CYCLES_UNKNOWN, CYCLES_UNKNOWN, CYCLES_0, NodeCycles::exact(5), NodeCycles::MAX]
    );
    assert_eq!(Op::Huge(u128::MAX).estimated_cycles(), NodeCycles::MAX);
}

#[test]
fn a_wrapper_asks_its_field() {
    #[node_info(transparent)]
    enum Either {
        Left(Wrapper<Wrapper<Op>>),
        Right(Child),
    }

    let nested = |op| Either::Left(Wrapper(Wrapper(op)));
    assert_eq!(nested(Op::Signed((), 4)).estimated_cycles(), CYCLES_4);
    assert_eq!(nested(Op::Fixed).estimated_cycles(), CYCLES_UNSET);
    assert_eq!(nested(Op::Fixed).estimated_size(), SIZE_1);
    assert_eq!(
        Wrapper(Either::Right(Child(Base { own: CYCLES_32 }))).estimated_cycles(),
        CYCLES_32
    );
}

fn allowed(node: &dyn NodeInfo) -> String {
    let types = [InputType::Value, InputType::Memory, InputType::Guard, InputType::State];
    format!("{:?}", types.into_iter().filter(|ty| node.allows_usage(*ty)).collect::<InputTypes>())
}

#[test]
fn a_node_is_a_value_unless_its_root_speaks_of_usage() {
    #[node_info(allowed_usage_types = [Guard])]
    struct Guarding(#[node_info(parent)] Base);
    #[node_info(allowed_usage_types = [])]
    struct Nothing;

    assert_eq!(allowed(&Guarding(Base { own: CYCLES_0 })), "{Value, Guard}");
    assert_eq!(Guarding::TYPE.allowed_usage_types(), InputType::Guard.into());
    assert!(
        Nothing::TYPE.allowed_usage_types().is_empty()
            && !Guarding::TYPE.allowed_usage_types().is_empty()
    );
    assert_eq!(allowed(&Nothing), "{}");
}

#[test]
fn usage_types_add_up_over_classes_and_layers() {
    const MINE: InputType = InputType::State;

    #[node_info(dynamic_usage_types = matches!(self, Self::Checked(true)).then_some(Guard))]
    enum Root {
        #[node_info(dynamic_usage_types = [Memory, Value])]
        Checked(bool),
        #[node_info(allowed_usage_types = [MINE, InputType::Memory])]
        Plain,
    }
    #[node_info(dynamic_usage_types = _1)]
    struct Wrapped(#[node_info(transparent)] Root, InputTypes);

    assert_eq!(allowed(&Root::Checked(true)), "{Value, Memory, Guard}");
    assert_eq!(allowed(&Root::Plain), "{Memory, State}");
    assert_eq!(
        allowed(&Box::new(Wrapped(Root::Checked(false), [MINE][..].into()))),
        "{Value, Memory, State}"
    );
}
