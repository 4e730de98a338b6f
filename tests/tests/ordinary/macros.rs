//! Nodes that `macro_rules!` makes.

use nodeinfo::prelude::*;

use crate::{costs, input_names, label};

#[test]
fn values_arrive_as_any_fragment() {
    macro_rules! node {
        ($(#[$meta:meta])* $vis:vis $name:ident, $expr:expr, $ident:ident, $path:path, $ty:ty, $text:literal, $usage:expr, $key:meta) => {
            #[node_info(cycles = $expr, size = $ident, extends = $ty, abstract)]
            $vis struct Middle;
            $(#[$meta])*
            #[node_info(extends = Middle, size = $path, name_template = $text, cycles_rationale = $text)]
            #[node_info(short_name = stringify!($name), inputs = u32, $key)]
            $vis struct $name(#[node_info(input = $usage)] u32);
        };
    }
    #[node_info]
    struct Root;
    node!(
        #[node_info(allowed_usage_types = [Guard])]
        Add,
        3,
        SIZE_1,
        NodeSize::SIZE_2,
        Root,
        "+{i#0}",
        Guard,
        unregistered
    );

    assert_eq!(
        (
            costs(&Add(1)),
            (Middle::TYPE.cycles().value(), Middle::TYPE.size().value()),
            label(&Add(1))
        ),
        ((3, 2), (3, 1), "0|+1".to_string())
    );
    assert!(Add(1).is_a::<Root>() && Root.is_a::<Root>() && Add(1).allows_usage(InputType::Guard));
}

#[test]
fn a_whole_item_may_be_passed_in() {
    macro_rules! annotate {
        ($item:item) => {
            #[node_info(cycles = 2, inputs = u32)]
            $item
        };
    }
    macro_rules! with_field {
        ($ty:ty) => {
            annotate! {
                #[nodeinfo::node_info(size = 3)]
                struct Node($ty);
            }
        };
    }
    with_field!(Vec<u32>);
    assert_eq!((costs(&Node(vec![])), input_names(&Node(vec![1]))), ((2, 3), vec!["0"]));
}

#[test]
fn an_expression_and_its_fields_may_come_from_different_layers() {
    macro_rules! fields_inside {
        ($name:ident, $($keys:tt)*) => {
            #[node_info($($keys)*)]
            struct $name {
                args: Vec<u32>,
            }
        };
    }
    macro_rules! keys_inside {
        ($name:ident, $field:ident) => {
            #[node_info(dynamic_cycles = args.len(), dynamic_size = self.$field.len())]
            struct $name {
                $field: Vec<u32>,
            }
        };
    }
    macro_rules! two_layers {
        ($cost:expr) => {
            fields_inside!(Both, dynamic_cycles = $cost * 2, dynamic_size = args.len());
        };
    }
    fields_inside!(
        Outer,
        data = [],
        dynamic_cycles = args.len(),
        dynamic_size = self.args.len(),
        property(text = (1..2).map(|n| format!("{n}{args:?}")).next().unwrap_or_default())
    );
    keys_inside!(Inner, args);
    two_layers!(1 + args.len());

    assert_eq!(
        (costs(&Outer { args: vec![7] }), costs(&Inner { args: vec![7] })),
        ((1, 1), (1, 1))
    );
    assert_eq!(label(&Outer { args: vec![7] }), "0|Outer { text=1[7] }");
    assert_eq!(costs(&Both { args: vec![7, 8] }), (6, 2));
}
