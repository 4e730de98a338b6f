//! Each variant answers each fact.

use nodeinfo::prelude::*;

#[node_info(dimensions = [], facts(const traps: bool = false, name: &str))]
#[node_info(variant(Add | Sub, name = "sum"))]
enum Arithmetic {
    Add,
    Sub,
    #[node_info(traps, name = _0)]
    Named(&'static str),
}

#[node_info(dimensions = [], facts(const traps: bool = false), facts(name: &str = "other"))]
enum Inst<T> {
    Plain(#[node_info(transparent)] Arithmetic),
    #[node_info(traps = false)]
    Guarded(#[node_info(transparent)] Arithmetic),
    #[node_info(traps = *is_volatile)]
    Load {
        is_volatile: bool,
    },
    Constant(T),
}

#[test]
fn a_variant_gives_its_value_or_asks_its_node_or_takes_the_default() {
    let all = [
        Inst::Plain(Arithmetic::Add),
        Inst::Plain(Arithmetic::Named("div")),
        Inst::Guarded(Arithmetic::Named("rem")),
        Inst::Load { is_volatile: true },
        Inst::Constant(1),
    ];
    assert_eq!(all.each_ref().map(Inst::traps), [false, true, false, true, false]);
    assert_eq!(all.each_ref().map(Inst::name), ["sum", "div", "rem", "other", "other"]);
    assert!(const { !Arithmetic::Sub.traps() });
}

#[test]
fn a_fact_sees_fields_through_a_macro() {
    macro_rules! instructions {
        ($($name:ident { $field:ident } => $arity:expr,)*) => {
            #[node_info(dimensions = [], facts(arity: usize))]
            enum Op { $(#[node_info(arity = 2 * $arity)] $name { $field: usize },)* }
        };
    }
    instructions! { Call { arguments } => (1 + arguments), }
    assert_eq!(Op::Call { arguments: 3 }.arity(), 8);
}

#[test]
fn a_fact_behind_a_pointer_is_not_taken_for_a_traits_method() {
    #[node_info(dimensions = [], inputs = u32, facts(const input_count: usize, max: u8))]
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Arith {
        #[node_info(input_count = 2, max = 7)]
        Add,
    }

    #[node_info(transparent, facts(input_count: usize, max: u8))]
    enum Op {
        Plain(Arith),
        Boxed(Box<Arith>),
        Shared(&'static std::rc::Rc<Arith>),
    }

    let shared = Box::leak(Box::new(Arith::Add.into()));
    for op in [Op::Plain(Arith::Add), Op::Boxed(Box::new(Arith::Add)), Op::Shared(shared)] {
        assert_eq!((op.input_count(), op.max()), (2, 7));
    }
}

#[test]
fn a_fact_that_is_configured_out_needs_no_values() {
    #[node_info(dimensions = [], facts(#[cfg(not(test))] gone: u8, #[cfg(test)] kept: u8))]
    enum Op {
        #[cfg_attr(not(test), node_info(gone = 1))]
        #[cfg_attr(test, node_info(kept = 2))]
        Add,
    }

    assert_eq!(Op::Add.kept(), 2);
}
