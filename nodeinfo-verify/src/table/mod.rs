//! All costs at a glance, as a tree or as Markdown.

use std::collections::{HashMap, HashSet};
use std::fmt;

use nodeinfo::__private::{DistinctNames, Metric, write_columns};
use nodeinfo::{CostModel, NodeClass};

use crate::classes::with_variants;
use crate::target::source;
use crate::text::figure;

/// The costs of some classes, each below its parent. It prints as a tree.
///
/// An inherited figure is in parentheses, and a dynamic one is marked `~`. The table is in a stable
/// order and holds no line numbers, so it can be kept as a snapshot and its changes reviewed.
///
/// ```
/// use nodeinfo::prelude::*;
///
/// #[node_info(size = SIZE_1)]
/// enum Op {
///     #[node_info(cycles = CYCLES_32, cycles_rationale = "microcoded")]
///     Div,
///     #[node_info(dynamic_cycles = 5 + _0.len())]
///     Call(Vec<u32>),
/// }
///
/// assert_eq!(nodeinfo_verify::CostTable::of([Op::TYPE]).to_string(), "\
/// class            cycles  size  rationale
/// Op (abstract)         -     1
/// ├─ Op::Call    ~unknown   (1)
/// └─ Op::Div           32   (1)  cycles: microcoded
/// ");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct CostTable {
    classes: Vec<&'static NodeClass>,
    models: Vec<CostModel>,
}

impl CostTable {
    /// The table of those classes, such as `nodeinfo::registry::classes()`. An enum brings its variants.
    pub fn of(classes: impl IntoIterator<Item = &'static NodeClass>) -> Self {
        Self { classes: with_variants(classes), models: Vec::new() }
    }

    /// Adds two columns, with the costs on that target.
    pub fn model(mut self, model: &CostModel) -> Self {
        self.models.push(model.clone());
        self
    }

    /// The table in GitHub's Markdown, with a column for the parent in place of the tree.
    #[must_use]
    pub fn to_markdown(&self) -> String {
        let parents = self.classes.iter().filter_map(|class| class.parent());
        let names = DistinctNames::among(
            parents.chain(self.classes.iter().copied()).collect::<HashSet<_>>(),
        );
        let line = |mut cells: Vec<String>, parent: &str| {
            cells.insert(1, parent.into());
            format!(
                "| {} |\n",
                cells.iter().map(|cell| escape_markdown(cell)).collect::<Vec<_>>().join(" | ")
            )
        };
        let mut markdown = line(self.headings(), "parent");
        markdown.extend(["|---|---|", &"--:|".repeat(self.columns().count()), "---|\n"]);
        for (class, _) in self.tree() {
            markdown += &line(
                self.cells(class, names.of(class)),
                class.parent().map_or("", |parent| names.of(parent)),
            );
        }
        markdown
    }

    fn columns(&self) -> impl Iterator<Item = (Option<&CostModel>, Metric)> {
        let targets = [None].into_iter().chain(self.models.iter().map(Some));
        targets.flat_map(|model| Metric::BOTH.map(|metric| (model, metric)))
    }

    fn headings(&self) -> Vec<String> {
        let costs = self.columns().map(|(model, metric)| match model {
            Some(model) => format!("{} {}", one_line(model.name()), metric.key()),
            None => metric.key().into(),
        });
        ["class".into()].into_iter().chain(costs).chain(["rationale".into()]).collect()
    }

    fn cells(&self, class: &'static NodeClass, name: &str) -> Vec<String> {
        let name = format!("{name}{}", if class.is_abstract() { " (abstract)" } else { "" });
        let costs = self.columns().map(|(model, metric)| cost_cell(class, metric, model));
        [name].into_iter().chain(costs).chain([rationale_cell(class)]).collect()
    }

    /// Each class, after its nearest ancestor in the table, with the branches to draw before it.
    fn tree(&self) -> Vec<(&'static NodeClass, String)> {
        let listed: HashSet<&NodeClass> = self.classes.iter().copied().collect();
        let mut children = HashMap::<Option<&NodeClass>, Vec<&'static NodeClass>>::new();
        for class in &self.classes {
            let above = class.ancestors().find(|ancestor| listed.contains(ancestor));
            children.entry(above).or_default().push(class);
        }
        let roots = children.remove(&None).unwrap_or_default();
        let mut pending: Vec<_> =
            roots.into_iter().rev().map(|root| (root, String::new(), ("", ""))).collect();
        let mut rows = Vec::new();
        while let Some((class, indent, (branch, below))) = pending.pop() {
            rows.push((class, format!("{indent}{branch}")));
            for (from_end, child) in
                children.remove(&Some(class)).unwrap_or_default().into_iter().rev().enumerate()
            {
                let lines = if from_end == 0 { ("└─ ", "   ") } else { ("├─ ", "│  ") };
                pending.push((child, format!("{indent}{below}"), lines));
            }
        }
        rows
    }
}

impl fmt::Display for CostTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = DistinctNames::among(self.classes.iter().copied());
        let mut rows = vec![self.headings()];
        rows.extend(
            self.tree()
                .into_iter()
                .map(|(class, branches)| self.cells(class, &(branches + names.of(class)))),
        );
        let costs = 1..=self.columns().count();
        write_columns(f, &rows, |column| costs.contains(&column))
    }
}

fn cost_cell(class: &'static NodeClass, metric: Metric, model: Option<&CostModel>) -> String {
    let Some(found) = source(class, metric, model) else {
        return if class.is_abstract() { "-" } else { "MISSING" }.into();
    };
    let mark = if class.__costing(metric).is_dynamic && !found.is_entry { "~" } else { "" };
    let text = format!("{mark}{}", figure(found.cost));
    if found.origin == class { text } else { format!("({text})") }
}

/// The rationales, but for those that only repeat the origin's.
fn rationale_cell(class: &'static NodeClass) -> String {
    let own = Metric::BOTH.into_iter().filter_map(|metric| {
        let text = class.__rationale(metric);
        let origin = class.__costing(metric).origin.filter(|origin| *origin != class);
        let is_own =
            !text.is_empty() && origin.is_none_or(|origin| origin.__rationale(metric) != text);
        is_own.then(|| format!("{}: {}", metric.key(), one_line(text)))
    });
    own.collect::<Vec<_>>().join("; ")
}

fn one_line(text: &str) -> String {
    let words = text.split(|character: char| character.is_whitespace() || character.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '|' | '`' | '*' | '_' | '~' | '[' | ']' | '$' => {
                escaped.extend(['\\', character]);
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
