//! Graphviz output.

use std::io::Write;
use std::process::{Command, Stdio};

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, DefaultNodeCostProvider, inputs_to_dot, to_dot};

#[node_info(cycles = 1, size = 1)]
enum Op {
    #[node_info(name_template = "{p#0}")]
    Text(String),
    #[node_info(dynamic_cycles = _0)]
    Costly(i32),
    If {
        #[node_info(input = Condition)]
        test: u32,
        #[node_info(successor)]
        arms: [u32; 2],
    },
    Store(#[node_info(input)] u32, #[node_info(successor)] u32),
}

const AWKWARD: &str = "say \"hi\" \\N \\\n<b>&amp; {a|b} \0 \\";

fn statements(dot: &impl ToString) -> Vec<String> {
    dot.to_string()
        .lines()
        .filter_map(|line| Some(line.strip_prefix("  n")?.into()))
        .skip(1)
        .collect()
}

#[test]
fn edges_are_styled_by_type_and_missing_nodes_are_shown() {
    let graph = [(5, &Op::If { test: 6, arms: [6, 9] }), (6, &Op::Store(9, 8))];
    assert_eq!(
        statements(&to_dot(&CostModel::new("").with_size(Op::TYPE.variant("If"), SIZE_2), graph)),
        [
            r##"0 [label="5|If\n1 cycle, size 2", tooltip="1 cycle, size 2", fillcolor="#fff8dc"];"##,
            r##"1 [label="6|Store", tooltip="1 cycle, size 1", fillcolor="#fff8dc"];"##,
            r##"1 -> n0 [label=" Condition", style=dashed, color="#1b8a5a", fontcolor="#1b8a5a"];"##,
            r##"0 -> n1 [label=" arms", color="#c0392b", fontcolor="#c0392b", penwidth=2.2, weight=8];"##,
            r##"0 -> n2 [label=" arms", color="#c0392b", fontcolor="#c0392b", penwidth=2.2, weight=8];"##,
            r##"2 -> n1 [color="#3b6ea5"];"##,
            r##"1 -> n3 [label="", color="#c0392b", fontcolor="#c0392b", penwidth=2.2, weight=8];"##,
            r#"3 [label="8 (missing)", style=dashed, color=red, fontcolor=red];"#,
            r#"2 [label="9 (missing)", style=dashed, color=red, fontcolor=red];"#,
        ]
    );
    assert_eq!(inputs_to_dot(&DefaultNodeCostProvider, graph).to_string().matches("->").count(), 2);
}

#[test]
fn each_band_of_cycles_has_its_own_shade() {
    let graph = [-1, 0, 1, 2, 4, 16, 64].map(Op::Costly);
    let nodes = statements(&to_dot(&DefaultNodeCostProvider, (0..).zip(&graph)));
    let shades: std::collections::HashSet<_> =
        nodes.iter().map(|node| node.split_once("fillcolor").unwrap().1).collect();
    assert_eq!(shades.len(), graph.len());
    assert!(nodes[0].contains(r#""0|Costly\n? cycles, size 1""#), "{}", nodes[0]);
}

#[test]
fn text_is_escaped() {
    let dot = to_dot(&DefaultNodeCostProvider, [(0, &Op::Text(AWKWARD.into()))]).to_string();
    assert!(dot.contains(r#"label="0|say \"hi\" \\N \\\n<b>&amp;amp; {a|b} \\0 \\","#), "{dot}");
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_shows_the_text_as_it_is() {
    let graph = [
        Op::Text(AWKWARD.into()),
        Op::Text("é\\".repeat(20_000)),
        Op::If { test: 0, arms: [1, 9] },
        Op::Text("\u{fffe} \u{fdd0} \u{1ffff}".into()),
        Op::Text("line\n".repeat(40_000)),
        Op::If { test: 4, arms: [3, 4] },
    ];
    let mut dot = Command::new("dot")
        .arg("-Tsvg")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    write!(dot.stdin.take().unwrap(), "{}", to_dot(&DefaultNodeCostProvider, (0..).zip(&graph)))
        .unwrap();
    let output = dot.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let svg = String::from_utf8(output.stdout).unwrap();
    assert!(svg.contains(r">0|say &quot;hi&quot; \N \</text>"), "{svg}");
    assert!(svg.contains(r">&lt;b&gt;&amp;amp; {a|b} \0 \</text>"), "{svg}");
    assert_eq!(svg.matches('é').count(), 20_000);
    assert!(svg.contains(r"\u{fffe} \u{fdd0} \u{1ffff}") && svg.contains(" more bytes)"));
}
