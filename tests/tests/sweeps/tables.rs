//! `CostTable`, as a tree and as Markdown.

use nodeinfo::CostModel;
use nodeinfo::prelude::*;
use nodeinfo_verify::CostTable;

#[node_info(abstract, size = SIZE_1, size_rationale = "a | b\n<i>*c*</i> & `d`")]
struct Root;

#[node_info(extends = Root)]
struct Unlisted;

#[node_info(extends = Unlisted)]
enum Op {
    #[node_info(cycles = 2, dynamic_cycles = 3, size_rationale = "own")]
    Call,
    Bare,
}

#[node_info(extends = Root, cycles = CYCLES_IGNORED)]
struct Probe;

fn table() -> CostTable {
    let model = CostModel::new("x|y")
        .with_cycles(Op::TYPE, CYCLES_4)
        .with_formula(nodeinfo::Dimension::CYCLES, Op::TYPE.variant("Call"), "8 + 0 * declared")
        .unwrap()
        .with_cycles(Op::TYPE.variant("Call"), CYCLES_8);
    CostTable::of([Probe::TYPE, Op::TYPE, Root::TYPE]).model(&model)
}

#[test]
fn the_tree_shows_what_is_inherited_dynamic_or_missing() {
    assert_eq!(
        table().to_string(),
        "\
class              cycles  size  x|y cycles  x|y size  rationale
Root (abstract)         -     1           -         1  size: a | b <i>*c*</i> & `d`
├─ Op (abstract)        -   (1)           4       (1)
│  ├─ Op::Bare    MISSING   (1)         (4)       (1)
│  └─ Op::Call         ~2   (1)           8       (1)  size: own
└─ Probe          ignored   (1)     ignored       (1)
"
    );
}

#[test]
fn markdown_escapes_the_users_text() {
    assert_eq!(
        table().to_markdown(),
        r"| class | parent | cycles | size | x\|y cycles | x\|y size | rationale |
|---|---|--:|--:|--:|--:|---|
| Root (abstract) |  | - | 1 | - | 1 | size: a \| b &lt;i&gt;\*c\*&lt;/i&gt; &amp; \`d\` |
| Op (abstract) | Unlisted | - | (1) | 4 | (1) |  |
| Op::Bare | Op | MISSING | (1) | (4) | (1) |  |
| Op::Call | Op | \~2 | (1) | 8 | (1) | size: own |
| Probe | Root | ignored | (1) | ignored | (1) |  |
"
    );
}

#[test]
fn an_empty_table_has_its_headings() {
    assert_eq!(CostTable::of([]).to_string(), "class  cycles  size  rationale\n");
}

#[test]
fn a_link_in_a_rationale_is_still_a_link_in_markdown() {
    #[node_info(
        cycles = 1,
        cycles_rationale = "see (https://example.org/a_b?c=1&d=~2|3), www.example.org."
    )]
    struct Linked;

    let markdown = CostTable::of([Linked::TYPE]).to_markdown();
    let links = "see (<https://example.org/a_b?c=1&d=~2%7C3>), [www.example.org](<http://www.example.org>).";
    assert!(markdown.contains(links), "{markdown}");
}

#[test]
fn a_link_after_an_exclamation_mark_is_no_image() {
    #[node_info(cycles = 1, cycles_rationale = "slow!www.example.org/x so!")]
    struct Loud;

    let markdown = CostTable::of([Loud::TYPE]).to_markdown();
    assert!(
        markdown.contains(r"slow\![www.example.org/x](") && markdown.contains(" so! |"),
        "{markdown}"
    );
}
