//! Types whose handles are reached by the user's own code.

use nodeinfo::prelude::*;
use nodeinfo::{Container, ContainerMut};
use nodeinfo_tests::{inputs, successors};

type Value = u8;
type Block = char;

/// It stores its handles, back to front.
#[node_info(container_mut, inputs = Value, handles = [Block])]
struct Reversed(Vec<(Value, Block)>);

macro_rules! stored {
    ($handle:ty, $index:tt) => {
        impl<'a> Container<'a, $handle> for Reversed {
            type Item = &'a $handle;

            fn visit_handles(&'a self, visit: impl FnMut(&'a $handle)) {
                self.0.iter().rev().map(|pair| &pair.$index).for_each(visit);
            }
        }

        impl<'a> ContainerMut<'a, $handle> for Reversed {
            fn rewrite_handles(&'a mut self, rewrite: impl FnMut(&'a mut $handle)) {
                self.0.iter_mut().rev().map(|pair| &mut pair.$index).for_each(rewrite);
            }
        }
    };
}

stored!(Value, 0);
stored!(Block, 1);

/// It computes its handles.
#[node_info(container, successors = Block)]
struct Letters<'a>(&'a str);

impl Container<'_, Block> for Letters<'_> {
    type Item = Block;

    fn visit_handles(&self, visit: impl FnMut(Block)) {
        self.0.chars().for_each(visit);
    }
}

#[test]
fn stored_handles_are_lent_in_the_role_of_their_field() {
    #[node_info(inputs = Value, handles = [Block])]
    struct Phi(#[node_info(output)] Option<Reversed>, Vec<Reversed>);

    let mut phi = Phi(Some(Reversed(vec![(9, 'z')])), vec![Reversed(vec![(1, 'a'), (2, 'b')])]);
    phi.for_each_handle_mut(|value: &mut Value, _| *value += 10);
    let mut blocks = Vec::new();
    phi.for_each_handle(|block: &Block, role| blocks.push((block, role)));
    assert_eq!(blocks, [(&'z', Role::Output), (&'b', Role::Other), (&'a', Role::Other)]);
    assert_eq!([inputs(&phi), inputs(&phi.1[0])], ["1=12 1=11", "Reversed=12 Reversed=11"]);
}

#[test]
fn a_walk_stops_inside_a_container() {
    let mut reversed = Reversed(vec![(1, 'a'), (2, 'b')]);
    assert_eq!(reversed.try_for_each_input(|value, _| Err(*value)), Err(2));
    assert_eq!(reversed.try_for_each_input_mut(|value, _| Err(std::mem::take(value))), Err(2));
    assert_eq!(reversed.0, [(1, 'a'), (0, 'b')]);
}

#[test]
fn computed_handles_are_edges() {
    #[node_info(inputs = Value, successors = Block)]
    struct Switch<'a>(Value, Letters<'a>);

    let switch = Switch(1, Letters("ab"));
    assert_eq!([inputs(&switch), successors(&switch)], ["0=1", "1='a' 1='b'"]);
}

#[test]
fn a_walk_rewrites_computed_handles_until_it_stops() {
    #[node_info(container_mut, inputs = Value)]
    struct Packed([u8; 3]);

    impl Container<'_, Value> for Packed {
        type Item = Value;

        fn visit_handles(&self, visit: impl FnMut(Value)) {
            self.0.into_iter().for_each(visit);
        }
    }

    impl ContainerMut<'_, Value> for Packed {
        fn rewrite_handles(&mut self, rewrite: impl FnMut(Value) -> Value) {
            self.0 = self.0.map(rewrite);
        }
    }

    let mut packed = Packed([1, 2, 3]);
    let outcome = packed.try_for_each_input_mut(|value, _| {
        *value += 10;
        if *value == 12 { Err(*value) } else { Ok(()) }
    });
    assert_eq!((outcome, packed.0), (Err(12), [11, 12, 3]));
}

#[test]
fn a_walk_goes_on_past_a_node_that_has_no_fields() {
    #[node_info]
    struct Root;

    #[node_info(inputs = Value)]
    struct Negate(#[node_info(parent)] Root, Value);

    let mut negate = Negate(Root, 1);
    negate.for_each_input_mut(|value, _| *value += 10);
    assert_eq!(inputs(&negate), "1=11");
}
