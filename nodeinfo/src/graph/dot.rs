//! A graph as Graphviz input.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use core::fmt::{Debug, Display, Write};

use super::indexed::IndexedGraph;
use crate::class::field::{Field, InputType};
use crate::ext::node::NodeExt;
use crate::label::Verbosity;
use crate::pricing::provider::NodeCostProvider;
use crate::walk::traits::{GraphNode, Inputs};

/// Draws a graph, given as `(id, &node)` pairs, in Graphviz's DOT language.
///
/// Render it with `dot -Tsvg`. Everything flows downward: control along thick red edges, and each
/// input from its target to its user. Values are thin blue edges, and other input types are dashed
/// and named. A node is darker the more cycles it takes, and grey if they are not known. It shows
/// its label, and its costs unless both are 0 or 1. An edge to a node that is not there ends at a
/// red, dashed placeholder.
///
/// Graphviz refuses a node that is too wide or too tall. So a line of a label is wrapped after
/// 1,000 characters, and a label is cut after 1,000 lines, with a last line that says so.
pub fn to_dot<'a, H: Ord + Debug, N: GraphNode<H> + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    nodes: impl IntoIterator<Item = (H, &'a N)>,
) -> Dot {
    draw(provider, &IndexedGraph::new(nodes), |node, visit| node.for_each_successor(visit))
}

/// [`to_dot`] for inputs alone, where successors are of another type.
pub fn inputs_to_dot<'a, H: Ord + Debug, N: Inputs<H> + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    nodes: impl IntoIterator<Item = (H, &'a N)>,
) -> Dot {
    draw(provider, &IndexedGraph::new(nodes), |_, _| {})
}

/// The result of [`to_dot`], to print.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Dot {
    statements: String,
}

impl Display for Dot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph {{\n{DEFAULTS}{}}}", self.statements)
    }
}

const DEFAULTS: &str = r##"  graph [nodesep=0.3, ranksep=0.3];
  node [shape=box, style="rounded,filled", color="#777777", fontname="Helvetica", fontsize=12, height=0.3, margin="0.1,0.04"];
  edge [arrowsize=0.6, fontname="Helvetica", fontsize=9];
"##;

fn draw<H: Ord + Debug, N: Inputs<H> + ?Sized>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    graph: &IndexedGraph<H, &N>,
    for_each_successor: impl Fn(&N, &mut dyn FnMut(&H, Field)),
) -> Dot {
    let mut dot = Dot { statements: String::new() };
    for (position, node) in graph.nodes.iter().enumerate() {
        let label = node.node_label(graph.id(position), Verbosity::Short);
        dot.node(position, &label, provider.cycles(node).known(), provider.size(node).known());
    }
    let mut missing = BTreeMap::new();
    let mut position_of = |id: &H| {
        let next = graph.nodes.len() + missing.len();
        graph.position(id).unwrap_or_else(|| *missing.entry(format!("{id:?}")).or_insert(next))
    };
    for (position, node) in graph.nodes.iter().enumerate() {
        node.for_each_input(|from: &H, field| dot.input(position_of(from), position, field));
        let mut successors = 0;
        for_each_successor(node, &mut |_, _| successors += 1);
        for_each_successor(node, &mut |to, field| {
            dot.successor(position, position_of(to), (successors > 1).then_some(field));
        });
    }
    for (id, position) in missing {
        let label = Quoted(&format!("{id} (missing)")).to_string();
        dot.push(format_args!(
            "n{position} [label={label}, style=dashed, color=red, fontcolor=red]"
        ));
    }
    dot
}

impl Dot {
    fn node(
        &mut self,
        position: usize,
        label: &dyn Display,
        cycles: Option<u32>,
        size: Option<u32>,
    ) {
        let number = |cost: Option<u32>| cost.map_or("?".to_string(), |value| value.to_string());
        let unit = if cycles == Some(1) { "cycle" } else { "cycles" };
        let costs = format!("{} {unit}, size {}", number(cycles), number(size));
        // Most nodes are cheap, and their numbers would bury the few that matter.
        let is_cheap = [cycles, size].iter().all(|cost| matches!(cost, Some(0 | 1)));
        let mut label = Quoted(&label.to_string()).to_string();
        if !is_cheap {
            // Inside the closing quote, and after any cut that a long label has had.
            label.insert_str(label.len() - 1, &format!("\\n{costs}"));
        }
        let fill = match cycles {
            None => "#d9d9d9",
            Some(0) => "#ffffff",
            Some(1) => "#fff8dc",
            Some(2..4) => "#ffe9a8",
            Some(4..16) => "#ffcc70",
            Some(16..64) => "#ffa05c",
            Some(64..) => "#f9735b",
        };
        self.push(format_args!(
            "n{position} [label={label}, tooltip=\"{costs}\", fillcolor=\"{fill}\"]"
        ));
    }

    fn input(&mut self, from: usize, to: usize, field: Field) {
        let ty = field.input_type().unwrap_or_default();
        let color = match ty {
            InputType::Value => {
                return self.push(format_args!("n{from} -> n{to} [color=\"#3b6ea5\"]"));
            }
            InputType::Memory => "#7b3fa0",
            InputType::Condition => "#1b8a5a",
            InputType::Guard | InputType::Anchor => "#b36b00",
            InputType::State
            | InputType::Association
            | InputType::Extension
            | InputType::Unchecked => "#808080",
        };
        self.push(format_args!(
            "n{from} -> n{to} [label=\" {ty}\", style=dashed, color=\"{color}\", fontcolor=\"{color}\"]"
        ));
    }

    /// `branch` names the edge where a node has several.
    fn successor(&mut self, from: usize, to: usize, branch: Option<Field>) {
        let name = branch.map_or(String::new(), |field| format!(" {}", field.name()));
        let label = Quoted(&name);
        // The weight keeps the control flow in a straight line.
        self.push(format_args!(
            "n{from} -> n{to} [label={label}, color=\"#c0392b\", fontcolor=\"#c0392b\", penwidth=2.2, weight=8]"
        ));
    }

    fn push(&mut self, statement: fmt::Arguments<'_>) {
        writeln!(self.statements, "  {statement};").expect("a `String` takes any text");
    }
}

/// Graphviz refuses a node wider than about 9,000 letters.
const LONGEST_LINE: usize = 1000;

/// It refuses an edge longer than about 4,000 lines of text are tall.
const MOST_LINES: usize = 1000;

/// It refuses a string of over 16 KiB, and this many characters cannot come to that.
const LONGEST_STRING: usize = 1000;

pub(super) struct Quoted<'a>(pub(super) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut lines, mut width) = (1, 0);
        f.write_char('"')?;
        for (index, (offset, character)) in self.0.char_indices().enumerate() {
            if index > 0 && index % LONGEST_STRING == 0 {
                f.write_str("\" + \"")?;
            }
            if character == '\n' || width >= LONGEST_LINE {
                f.write_str("\\n")?;
                (lines, width) = (lines + 1, 0);
            }
            if lines > MOST_LINES {
                write!(f, "(and {} more bytes)", self.0.len() - offset)?;
                break;
            }
            width += write_character(f, character)?;
        }
        f.write_char('"')
    }
}

/// Gives how many letters Graphviz will show.
fn write_character(f: &mut fmt::Formatter<'_>, character: char) -> Result<usize, fmt::Error> {
    match character {
        '\n' => return Ok(0),
        '"' | '\\' => write!(f, "\\{character}")?,
        // Graphviz reads HTML entities in plain labels too.
        '&' => f.write_str("&amp;")?,
        _ if character.is_control() || is_noncharacter(character) => {
            let escape = character.escape_debug();
            write!(f, "\\{escape}")?;
            return Ok(escape.len());
        }
        _ => f.write_char(character)?,
    }
    Ok(1)
}

/// Unicode sets these aside for a program's own use, and XML or Pango refuses them.
fn is_noncharacter(character: char) -> bool {
    matches!(character, '\u{fdd0}'..='\u{fdef}') || u32::from(character) & 0xfffe == 0xfffe
}
