//! Name templates, properties and labels.

use nodeinfo::Verbosity;
use nodeinfo::prelude::*;

#[derive(Debug)]
enum Sign {
    Signed,
}

#[node_info(name_template = "not inherited", data = [Sign])]
struct BaseNode {
    #[node_info(input)]
    args: Vec<u32>,
    #[node_info(property)]
    sign: Sign,
    #[node_info(property)]
    name: String,
}

#[node_info(name_template = "{{{p#name/s}}}({i#args/l}) {p#sign} {p#count}é", property(count = base.args.len()), data = [])]
struct CallNode {
    #[node_info(parent)]
    base: BaseNode,
    name: &'static str,
}

#[node_info]
struct TailNode(#[node_info(parent)] BaseNode);

fn base() -> BaseNode {
    BaseNode { args: vec![1, 2], sign: Sign::Signed, name: "far".into() }
}

fn label(node: &impl nodeinfo::Inputs<u32>, verbosity: Verbosity) -> String {
    node.node_label(&7, verbosity).to_string()
}

#[test]
fn each_verbosity_adds_to_the_last() {
    let call = CallNode { base: base(), name: "near" };
    assert_eq!(
        [Verbosity::Id, Verbosity::Name, Verbosity::Short, Verbosity::All]
            .map(|verbosity| label(&call, verbosity)),
        [
            "7",
            "{near}(1, 2) Signed 2é",
            "7|{near}(1, 2) Signed 2é",
            "7|{near}(1, 2) Signed 2é { sign=Signed, name=far, name=near, count=2 }",
        ]
    );
    assert_eq!(label(&TailNode(base()), Verbosity::Name), "Tail");
}

#[test]
fn variants_see_their_enums_properties_and_wrappers_add_their_own() {
    #[node_info(inputs = u32, property(is_leaf = matches!(self, Self::Const(_))))]
    enum Op {
        #[node_info(name_template = "{p#0} {p#is_leaf}")]
        Const(i64),
        #[node_info(name_template = "-{i#_0}", property(text = format!("<{_0:?}>"), twice = 2))]
        Neg(Option<u32>),
    }
    #[node_info(property(next = line + 1), data = [T])]
    struct Located<T: std::fmt::Debug> {
        #[node_info(property)]
        note: T,
        #[node_info(transparent)]
        op: Box<Op>,
        line: u32,
    }
    #[node_info]
    struct Bare;

    assert_eq!(label(&Op::Const(5), Verbosity::Name), "5 true");
    let located = Located { note: "n", op: Box::new(Op::Neg(None)), line: 3 };
    assert_eq!(
        label(&located, Verbosity::All),
        "7|- { is_leaf=false, text=<None>, twice=2, note=\"n\", next=4 }"
    );
    assert_eq!(label(&Bare, Verbosity::All), "7|Bare");
}
