//! A dynamic cost that leaves early, or may have no number, never takes another class's.

use nodeinfo::prelude::*;
use nodeinfo::{DefaultNodeCostProvider as Declared, graph_size};

#[node_info(abstract, dynamic_cycles = 99, dynamic_size = 99)]
struct Parent;

fn costs(node: &impl NodeInfo) -> (Option<u32>, Option<u32>) {
    (node.estimated_cycles().known(), node.estimated_size().known())
}

#[test]
fn a_question_mark_gives_the_classs_own_cost() {
    #[node_info(dynamic_cycles = 1 + _1.first()?, dynamic_size = _1.first()? * 2, size = 7)]
    struct Node(#[node_info(parent)] Parent, Vec<u32>);

    assert_eq!(costs(&Node(Parent, vec![4])), (Some(5), Some(8)));
    assert_eq!(costs(&Node(Parent, vec![])), (None, Some(7)));
}

#[test]
fn return_gives_the_cost_also_from_a_macro() {
    macro_rules! bail_if {
        ($condition:expr) => {
            if $condition {
                return None;
            }
        };
    }
    #[node_info(dynamic_cycles = { if *_1 == 0 { return CYCLES_2; } [1, 2].map(|factor| { if factor > 1 { return factor * _1; } 0 })[1] })]
    #[node_info(dynamic_size = { bail_if!(*_1 == 0); Some(3) })]
    struct Node(#[node_info(parent)] Parent, u32);

    assert_eq!(
        [0, 5].map(|count| costs(&Node(Parent, count))),
        [(Some(2), None), (Some(10), Some(3))]
    );
}

#[test]
fn a_closure_may_leave_early_too() {
    struct Widths(Vec<u32>);
    #[node_info(context = Widths, cycles = 20, dynamic_cycles = |widths| widths.0.get(*_0)? / 2)]
    struct Div(usize);

    assert_eq!([0, 1].map(|index| Widths(vec![64]).cycles(&Div(index)).value()), [32, 20]);
}

#[test]
fn a_total_that_is_not_known_is_unknown_whatever_stands_beside_it() {
    #[node_info(size = 1)]
    enum Inst {
        Add,
        #[node_info(size = SIZE_UNKNOWN)]
        Asm,
        #[node_info(size = 5, dynamic_size = graph_size(&Declared, _0))]
        Inline(#[node_info(skip)] Vec<Inst>),
    }

    let inline = |inner| Inst::Inline(vec![Inst::Add, Inst::Inline(vec![Inst::Add, inner])]);
    let sizes = [Inst::Add, Inst::Asm].map(|inner| inline(inner).estimated_size().known());
    assert_eq!(sizes, [Some(3), None]);
}
