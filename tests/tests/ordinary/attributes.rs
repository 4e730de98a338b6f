//! The attribute as people write it: split up, qualified, configured, and beside others.

use nodeinfo::prelude::*;

use crate::{costs, input_names};

#[test]
fn what_is_configured_out_has_no_class_and_no_edge() {
    #[cfg_attr(all(), node_info(size = 3))]
    #[cfg_attr(any(), node_info(size = 4))]
    #[cfg_attr(all(), nodeinfo::node_info(cycles = 2))]
    enum Op {
        #[cfg(any())]
        #[node_info(nonsense)]
        Gone(Missing),
        #[cfg_attr(all(), node_info(dynamic_cycles = _0))]
        Tuple(#[cfg(any())] Missing, #[cfg_attr(all(), nodeinfo::node_info(input))] u32),
        Named {
            #[cfg(any())]
            #[node_info(input)]
            gone: u32,
            #[cfg_attr(all(), cfg_attr(all(), doc = "nested", nodeinfo::node_info(input)))]
            kept: u32,
        },
    }

    assert_eq!(Op::TYPE.variants().len(), 2);
    assert_eq!((costs(&Op::Tuple(9)), costs(&Op::Named { kept: 1 })), ((9, 3), (2, 3)));
    assert_eq!(
        (input_names(&Op::Tuple(9)), input_names(&Op::Named { kept: 1 })),
        (vec!["0"], vec!["kept"])
    );
}

#[test]
fn every_spelling_means_the_same() {
    #[node_info(size = SIZE_2, cycles = CYCLES_1,)]
    #[derive(Clone)]
    struct Lone;
    #[derive(Clone, NodeInfo)]
    #[node_info(cycles = (1))]
    #[node_info()]
    #[node_info(size = NodeSize::SIZE_2)]
    struct Derived;
    #[derive(NodeInfo)]
    #[node_info(cycles = 1_u32)]
    #[nodeinfo::node_info(size = nodeinfo::SIZE_2)]
    struct DerivedAndQualified;
    #[::nodeinfo::node_info(cycles = 0x1)]
    #[derive(nodeinfo::NodeInfo)]
    #[node_info(size = SIZE_1.scaled(2))]
    struct QualifiedAbove;
    #[node_info]
    /// Documented in between.
    #[nodeinfo::node_info(cycles = 1, crate = "nodeinfo")]
    #[node_info(size = NodeSize::exact(u32::pow(2, 1)))]
    pub(crate) struct Spread;

    let all: [&dyn NodeInfo; 5] = [&Lone, &Derived, &DerivedAndQualified, &QualifiedAbove, &Spread];
    assert_eq!(all.map(costs), [(1, 2); 5]);
}

#[test]
fn values_may_be_constants_and_hold_commas() {
    const WHY: &str = "because";
    const CYCLES_DIV: NodeCycles = NodeCycles::exact(20);
    const fn sum<const A: u32, const B: u32>() -> NodeSize {
        NodeSize::exact(A + B)
    }

    #[node_info(cycles = CYCLES_DIV, size = sum::<1, 2>(), cycles_rationale = WHY)]
    #[node_info(size_rationale = concat!("a", "b"), short_name = Self::SIGN)]
    struct Div;
    impl Div {
        const SIGN: &'static str = "/";
    }
    #[node_info(dynamic_cycles = _0.iter().fold(0, |a, b| a | b), size = if WHY.is_empty() { SIZE_0 } else { SIZE_4 })]
    struct Sum(Vec<u32>);

    assert_eq!((costs(&Div), costs(&Sum(vec![1, 2]))), ((20, 3), (3, 4)));
    assert_eq!(
        (Div::TYPE.cycles_rationale(), Div::TYPE.size_rationale(), Div::TYPE.short_name()),
        (WHY, "ab", "/")
    );
}

#[test]
#[allow(deprecated)]
fn deprecated_items_raise_no_warning_of_ours() {
    assert_eq!(costs(&old::Child(old::Base { x: 5 })), (5, 0));
    let base = || old::Kept { x: 1 };
    assert_eq!(input_names(&old::OldChild(base())), ["x"]);
    assert_eq!(input_names(&old::OldField { base: base(), y: 2 }), ["x", "y"]);
    assert_eq!(costs(&old::Recursive(None)), (0, 0));
    assert_eq!(input_names(&old::Op::Variant { x: 1 }), ["x"]);
}

mod old {
    #[deprecated]
    #[nodeinfo::node_info(dynamic_cycles = x, property(y = x))]
    pub(super) struct Base {
        #[deprecated]
        #[node_info(input, property)]
        pub(super) x: u32,
    }

    #[nodeinfo::node_info]
    pub(super) struct Child(
        #[allow(deprecated)]
        #[node_info(parent)]
        pub(super) Base,
    );

    #[nodeinfo::node_info(inputs = u32)]
    pub(super) struct Kept {
        pub(super) x: u32,
    }

    #[deprecated]
    #[nodeinfo::node_info]
    pub(super) struct OldChild(#[node_info(parent)] pub(super) Kept);

    #[nodeinfo::node_info(inputs = u32)]
    pub(super) struct OldField {
        #[node_info(parent)]
        pub(super) base: Kept,
        #[deprecated]
        pub(super) y: u32,
    }

    #[deprecated]
    #[nodeinfo::node_info(inputs = Box<Recursive>)]
    pub(super) struct Recursive(pub(super) Option<Box<Recursive>>);

    #[nodeinfo::node_info(inputs = u32)]
    pub(super) enum Op {
        #[deprecated]
        #[node_info(dynamic_size = x)]
        Variant { x: u32 },
    }
}

const CYCLES_3: NodeCycles = NodeCycles::exact(3);

#[test]
fn a_constant_named_like_a_level_takes_a_path() {
    #[node_info(cycles = self::CYCLES_3)]
    struct Mul;

    assert_eq!(costs(&Mul), (3, 0));
}
