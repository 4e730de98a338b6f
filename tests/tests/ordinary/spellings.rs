//! Types and names that are not what they seem to a macro, which sees only how they are written.

use nodeinfo::prelude::*;

use crate::{costs, input_names};

#[test]
fn a_macros_local_does_not_hide_its_callers_field() {
    macro_rules! scaled {
        ($name:ident { $field:ident } $cost:expr) => {
            #[node_info(cycles = 0, dynamic_size = { let width = 10; width * $cost })]
            struct $name {
                $field: u32,
            }
        };
    }
    scaled!(Node { width } width + 1);
    assert_eq!(costs(&Node { width: 2 }), (0, 30));
}

#[test]
fn a_context_may_bind_its_own_lifetimes() {
    struct Hooks<F>(F);
    #[node_info(context = Hooks<for<'a> fn(&'a str, &u8) -> &'a str>)]
    #[node_info(dynamic_size = |hooks| hooks.0(" ab ", &0).len())]
    struct Node;

    let trim: for<'a> fn(&'a str, &u8) -> &'a str = |text, _| text.trim();
    assert_eq!(Hooks(trim).size(&Node), SIZE_2);
}

#[node_info(inputs = u32, cycles = 1, size = 1)]
enum Tree {
    Leaf(u32),
    Rooted(#[node_info(transparent)] Box<crate::spellings::Tree>),
    Relative(#[node_info(transparent)] Box<self::Tree>),
    Namesake(#[node_info(transparent)] other::Tree),
}

mod other {
    #[nodeinfo::node_info(cycles = 2, size = 2)]
    pub struct Tree(#[node_info(input)] pub u32);
}

#[test]
fn a_type_may_hold_itself_under_any_path() {
    let wrap = |tree| Tree::Rooted(Box::new(Tree::Relative(Box::new(tree))));
    let trees = [Tree::Leaf(0), Tree::Namesake(other::Tree(0))].map(wrap);
    assert_eq!(trees.map(|tree| (costs(&tree).0, input_names(&tree).len())), [(1, 1), (2, 1)]);
}

/// Its last field is unsized, and does not look it.
#[node_info(cycles = 1, dynamic_size = path.as_os_str().len())]
pub struct Include {
    /// The file.
    pub path: std::path::Path,
}

type Text = str;

/// The same through an alias.
#[node_info(cycles = 2, size = 1)]
pub struct Comment(pub u8, pub Text);

#[test]
fn the_last_field_may_be_unsized() {
    assert_eq!([Include::TYPE.cycles(), Comment::TYPE.cycles()], [CYCLES_1, CYCLES_2]);
}
