//! Names that could collide with those in generated code.

use nodeinfo::{NodeCostProviderExt, NodeType, node_info};

use crate::{costs, input_names, label};

#[allow(dead_code, non_camel_case_types, non_upper_case_globals)]
mod hostile {
    #![no_implicit_prelude]

    mod core {}
    mod std {}
    mod nodeinfo {}
    struct Option;
    struct Some;
    struct None;
    struct Result;
    struct NodeClass;
    struct NodeInfo;
    struct Sized;
    struct bool;
    struct usize;
    struct str;
    struct V;
    const CLASS: () = ();
    const visitor: () = ();
    const metric: () = ();
    pub(super) struct Value(pub(super) u32);

    #[::nodeinfo::node_info(context = Value, inputs = u32, name_template = "{i#f} {p#node}")]
    #[node_info(dynamic_cycles = |context| context.0 + Value(*visit).0, dynamic_usage_types = Guard)]
    pub(super) struct Fields {
        pub(super) f: u32,
        pub(super) node: u32,
        pub(super) visit: u32,
    }

    #[::nodeinfo::node_info]
    #[allow(clippy::upper_case_acronyms)]
    pub(super) enum Variants<'a, T> {
        #[node_info(cycles = 3, allowed_usage_types = [Value])]
        TYPE,
        None(#[node_info(parent)] &'a Fields),
        #[node_info(transparent)]
        Some(T),
    }
}

#[test]
fn the_users_names_do_not_capture_ours() {
    use hostile::{Fields, Value, Variants};

    let fields = Fields { f: 1, node: 2, visit: 3 };
    assert_eq!(
        (label(&fields).as_str(), Value(4).estimated_cpu_cycles(&fields)),
        ("0|1 2 { node=2 }", 7)
    );
    assert_eq!(costs(&Variants::<Fields>::TYPE), (3, 0));
    assert_eq!(<Variants<'_, Fields> as NodeType>::TYPE.variants().len(), 2);
}

#[test]
fn raw_identifiers_lose_their_prefix() {
    #[allow(non_camel_case_types)]
    #[node_info(variant(r#fn, dynamic_size = r#type, name_template = "{i#type} {p#r#in}", property(r#in = r#type)))]
    enum r#struct {
        r#fn {
            #[node_info(input)]
            r#type: u32,
        },
    }

    let node = r#struct::r#fn { r#type: 5 };
    assert_eq!(
        (label(&node).as_str(), input_names(&node), costs(&node)),
        ("0|5 5 { in=5 }", vec!["type"], (0, 5))
    );
    assert_eq!(
        (r#struct::TYPE.variant("fn").name(), r#struct::TYPE.short_name()),
        ("struct::fn", "struct")
    );
}

#[test]
fn two_functions_may_each_declare_a_node_of_one_name() {
    fn first() -> &'static dyn nodeinfo::NodeInfo {
        #[node_info(cycles = 1)]
        struct Local;
        &Local
    }
    fn second() -> &'static dyn nodeinfo::NodeInfo {
        #[node_info(cycles = 2)]
        struct Local;
        &Local
    }

    assert_eq!((costs(first()), costs(second())), ((1, 0), (2, 0)));
    assert_ne!(first().node_class(), second().node_class());
}

#[test]
fn the_crate_may_go_by_another_path() {
    mod facade {
        pub(super) use ::nodeinfo as inner;
    }
    #[facade::inner::node_info(size = 2)]
    #[node_info(crate = facade::inner)]
    struct Node;

    assert_eq!(costs(&Node), (0, 2));
}

#[test]
fn the_users_methods_do_not_capture_ours() {
    trait Everywhere {
        fn show(&self) -> u32 {
            1
        }
        fn cost(&self) -> u32 {
            2
        }
    }
    impl<T> Everywhere for T {}

    #[node_info(size = 4)]
    struct Base;
    #[node_info(context = u8, dynamic_cycles = list.show() + list.cost(), data = [])]
    struct Node {
        #[node_info(parent)]
        base: Base,
        #[node_info(property)]
        list: Vec<u8>,
    }

    let node = Node { base: Base, list: vec![] };
    assert_eq!((label(&node).as_str(), costs(&node)), ("0|Node { list=[] }", (3, 4)));
}
