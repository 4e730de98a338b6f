//! The classes that a transparent field holds are found however its type is written.

#![allow(clippy::upper_case_acronyms)]

use nodeinfo::__shared::Hierarchy;
use nodeinfo::Prices;
use nodeinfo::prelude::*;

#[node_info(cycles = 1)]
enum X86 {
    #[node_info(size = 40)]
    Div,
}

#[node_info(cycles = 1, size = 7)]
struct ARM;

#[node_info]
struct Traced<T>(#[node_info(transparent)] T);

#[node_info]
struct Padded<const N: usize, Extra, T>(#[node_info(transparent)] T, Extra);

#[node_info(transparent)]
enum Either<A, B> {
    Left(A),
    Right(B),
}

#[node_info(cycles = 1, size = 2)]
struct Plain;

/// The concrete classes in the hierarchy of an enum that holds the type, and the size that a table
/// of that enum gives the value, by its cost and by its formula.
macro_rules! held {
    ($ty:ty = $value:expr) => {{
        #[node_info(transparent)]
        enum Holder {
            Held($ty),
        }
        let hierarchy = Hierarchy::of([Holder::TYPE]);
        let names: Vec<_> = hierarchy
            .classes()
            .filter(|class| !class.is_abstract())
            .map(|class| class.name())
            .collect();
        let prices = Prices::<Holder>::declared(nodeinfo::Dimension::SIZE).unwrap();
        let node = Holder::Held($value);
        assert_eq!(prices.cost(&node), node.estimated_size().into());
        format!("{} = {}", names.join(" "), prices.formula(&node))
    }};
}

#[test]
fn an_argument_may_be_in_capitals() {
    const WIDTH: usize = 4;

    assert_eq!(held!(Traced<X86> = Traced(X86::Div)), "X86::Div = 40");
    assert_eq!(held!(Box<Traced<Traced<ARM>>> = Box::new(Traced(Traced(ARM)))), "ARM = 7");
    assert_eq!(held!(Padded<WIDTH, u8, ARM> = Padded(ARM, 0)), "ARM = 7");
    assert_eq!(held!(Either<X86, Box<ARM>> = Either::Left(X86::Div)), "ARM X86::Div = 40");
    assert_eq!(held!(Traced<Either<X86, ARM>> = Traced(Either::Right(ARM))), "ARM X86::Div = 7");
    assert_eq!(held!(Either<X86, Box<dyn NodeInfo>> = Either::Left(X86::Div)), "X86::Div = 40");
    assert_eq!(held!(Traced<Box<Traced<ARM>>> = Traced(Box::new(Traced(ARM)))), "ARM = 7");
}

#[test]
fn an_alias_may_hide_or_reorder_the_arguments() {
    type Native = Box<Traced<Traced<X86>>>;
    type Swapped<A, B> = Either<B, A>;
    type Dyn = Box<dyn NodeInfo>;

    assert_eq!(held!(Native = Box::new(Traced(Traced(X86::Div)))), "X86::Div = 40");
    assert_eq!(held!(Swapped<Plain, ARM> = Either::Left(ARM)), "ARM Plain = 7");
    assert_eq!(held!(Swapped<Plain, Dyn> = Either::Left(Box::new(ARM))), "Plain = unknown");
}

#[test]
fn a_node_may_have_the_name_of_a_pointer() {
    #[node_info(cycles = 1, size = 9)]
    struct Arc<T>(T);

    assert_eq!(held!(Arc<Plain> = Arc(Plain)), "Arc = 9");
}
