//! What only the oldest Rust can show.

use nodeinfo_tests::Scratch;

#[test]
fn a_fragment_that_rustc_ungroups_gives_the_right_cost_or_an_error() {
    let source = r#"
        use nodeinfo::prelude::*;

        macro_rules! node {
            ($n:expr) => {
                #[derive(NodeInfo)]
                #[cfg_attr(all(), node_info(cycles = 1, size = $n * 6))]
                struct Div;
            };
        }
        node!(1 + 1);

        fn main() {
            print!("{}", Div.estimated_size().value());
        }
    "#;
    let scratch = Scratch::user("ungrouped", "");
    match &scratch.write("src/main.rs", source).errors()[..] {
        [] => assert_eq!(scratch.cargo("run", &[]), "12"),
        [error] => assert!(error.contains("write it in parentheses"), "{error}"),
        errors => panic!("{errors:#?}"),
    }
}
