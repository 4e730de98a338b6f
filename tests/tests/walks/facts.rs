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
