//! All costs at a glance, as a tree or as Markdown.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;

use nodeinfo::__shared::{ClassInternals, DistinctNames, Hierarchy, Source, write_columns};
use nodeinfo::{CostModel, Dimension, NodeClass, registry};

use crate::markdown;
use crate::target::{crate_of, is_dynamic, origin, priced_dimensions, shown_formula};
use crate::text::{is_built_in, one_line};

/// The costs of some classes, each below its parent. It prints as a tree.
///
/// There is a column for each dimension that one of the classes requires or declares.
///
/// An inherited number is in parentheses, and a dynamic one is marked `~`. The table is in a stable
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
    hierarchy: Hierarchy,
    dimensions: Vec<Dimension>,
    models: Vec<CostModel>,
    has_expressions: bool,
}

impl CostTable {
    /// The table of those classes, such as `nodeinfo::registry::classes()`. An enum brings its
    /// variants, and the classes that its transparent variants hold.
    pub fn of(classes: impl IntoIterator<Item = &'static NodeClass>) -> Self {
        let hierarchy = Hierarchy::of(classes);
        let (classes, dimensions) = (hierarchy.classes().collect(), dimensions(&hierarchy));
        Self { classes, hierarchy, dimensions, models: Vec::new(), has_expressions: false }
    }

    /// Adds a column for each dimension, with the costs on that target.
    pub fn model(mut self, model: &CostModel) -> Self {
        self.models.push(model.clone());
        self
    }

    /// Adds a column with the text of each dynamic cost and computed quantity, so that a snapshot
    /// changes when one of them does. A transparent wrapper that has any gets a row.
    ///
    /// The text is that of the expression alone, and not of the functions or constants that it
    /// names.
    pub fn with_expressions(mut self) -> Self {
        self.has_expressions = true;
        self
    }

    /// The table in GitHub's Markdown, with a column for the parent in place of the tree.
    #[must_use]
    pub fn to_markdown(&self) -> String {
        let rows = self.tree();
        let named = rows.iter().flat_map(|(class, _)| class.parent().into_iter().chain([*class]));
        let names = DistinctNames::among(named.collect::<HashSet<_>>());
        let line = |mut cells: Vec<String>, parent: &str| {
            cells.insert(1, parent.into());
            markdown::row(&cells)
        };
        let mut markdown = line(self.headings(), "parent");
        let texts = "---|".repeat(1 + usize::from(self.has_expressions));
        markdown.extend(["|---|---|", &"--:|".repeat(self.columns().count()), &texts, "\n"]);
        for (class, _) in rows {
            let parent = class.parent().map_or("", |parent| names.of(parent));
            markdown += &line(self.cells(class, names.of(class)), parent);
        }
        markdown
    }

    fn columns(&self) -> impl Iterator<Item = (Option<&CostModel>, Dimension)> {
        let targets = [None].into_iter().chain(self.models.iter().map(Some));
        targets.flat_map(|model| self.dimensions.iter().map(move |dimension| (model, *dimension)))
    }

    fn headings(&self) -> Vec<String> {
        let costs = self.columns().map(|(model, dimension)| match model {
            Some(model) => format!("{} {dimension}", one_line(model.name())),
            None => dimension.to_string(),
        });
        let texts = ["rationale"].into_iter().chain(self.has_expressions.then_some("expressions"));
        ["class".into()].into_iter().chain(costs).chain(texts.map(String::from)).collect()
    }

    fn cells(&self, class: &'static NodeClass, name: &str) -> Vec<String> {
        let kind = match (class.is_wrapper(), class.is_abstract()) {
            (true, _) => " (transparent)",
            (_, true) => " (abstract)",
            _ => "",
        };
        let required: Vec<Dimension> =
            if kind.is_empty() { self.hierarchy.dimensions(class).collect() } else { Vec::new() };
        let costs = self
            .columns()
            .map(|(model, dimension)| cost(class, dimension, model, required.contains(&dimension)));
        let mut row: Vec<String> = [format!("{name}{kind}")].into_iter().chain(costs).collect();
        row.push(rationales(class, &self.dimensions));
        row.extend(self.has_expressions.then(|| expressions(class, &self.classes)));
        row
    }

    /// The wrappers with expressions that bear on the classes: those on the way to them, and those
    /// in the registry that hold one of them, or that may hold anything and are from one of their
    /// crates.
    fn wrappers(&self) -> BTreeSet<&'static NodeClass> {
        let registered = Hierarchy::of(
            nodeinfo::__shared::registered_wrappers()
                .chain(registry::classes().filter(|class| class.holds_nodes())),
        );
        let holding_any: HashSet<_> =
            registered.classes().flat_map(|class| registered.holders(class)).collect();
        let crates: HashSet<&str> = self.classes.iter().map(|class| crate_of(class)).collect();
        let open = nodeinfo::__shared::registered_wrappers()
            .filter(|class| !holding_any.contains(class) && crates.contains(crate_of(class)));
        let holders = self.classes.iter().flat_map(|class| registered.holders(class));
        let is_shown = |class: &&'static NodeClass| {
            let only_wraps = class.is_wrapper() || class.variants().len() == 0;
            only_wraps
                && Source::of(class).expressions().next().is_some()
                && self.classes.binary_search(class).is_err()
        };
        self.hierarchy.wrappers().chain(holders).chain(open).filter(is_shown).collect()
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
        if self.has_expressions {
            rows.extend(self.wrappers().into_iter().map(|wrapper| (wrapper, String::new())));
        }
        rows
    }
}

/// Cycles and size first, then the others by name.
fn dimensions(hierarchy: &Hierarchy) -> Vec<Dimension> {
    let has_concrete = hierarchy.classes().any(|class| !class.is_abstract());
    let mut all = BTreeSet::new();
    for class in hierarchy.classes() {
        // An abstract class with no list requires nothing of itself, and its children have their
        // say.
        if !class.is_abstract() || !has_concrete || class.listed_dimensions().is_some() {
            all.extend(hierarchy.dimensions(class));
        }
        all.extend(priced_dimensions(class));
    }
    if hierarchy.classes().next().is_none() {
        all.extend([Dimension::CYCLES, Dimension::SIZE]);
    }
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|dimension| !is_built_in(*dimension));
    all
}

impl fmt::Display for CostTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tree = self.tree();
        let names = DistinctNames::among(tree.iter().map(|(class, _)| *class));
        let mut rows = vec![self.headings()];
        rows.extend(
            tree.into_iter()
                .map(|(class, branches)| self.cells(class, &(branches + names.of(class)))),
        );
        let costs = 1..=self.columns().count();
        write_columns(f, &rows, |column| costs.contains(&column))
    }
}

pub(super) fn cost(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
    is_required: bool,
) -> String {
    let Some(origin) = origin(class, dimension, model).filter(|_| !class.is_wrapper()) else {
        return if is_required { "MISSING" } else { "-" }.into();
    };
    let is_dynamic = is_dynamic(class, dimension, model);
    let text =
        format!("{}{}", if is_dynamic { "~" } else { "" }, shown_formula(class, dimension, model));
    if origin == class { text } else { format!("({text})") }
}

/// The rationales, but for those that only repeat the origin's.
pub(super) fn rationales(class: &'static NodeClass, dimensions: &[Dimension]) -> String {
    let own = dimensions.iter().filter_map(|&dimension| {
        let text = class.rationale_in(dimension);
        let origin = class.origin_in(dimension).filter(|origin| *origin != class);
        let is_own =
            !text.is_empty() && origin.is_none_or(|origin| origin.rationale_in(dimension) != text);
        is_own.then(|| format!("{dimension}: {}", one_line(text)))
    });
    own.collect::<Vec<_>>().join("; ")
}

/// The class's own expressions, and those of any ancestors that have no row among `listed`.
pub(super) fn expressions(class: &'static NodeClass, listed: &[&'static NodeClass]) -> String {
    let unlisted = class.ancestors().take_while(|ancestor| listed.binary_search(ancestor).is_err());
    let mut all = Vec::new();
    for owner in [class].into_iter().chain(unlisted) {
        let prefix = if owner == class { String::new() } else { format!("{owner}: ") };
        all.extend(
            Source::of(owner)
                .expressions()
                .map(|(key, text)| format!("{prefix}{key} = {}", one_line(text))),
        );
    }
    all.join("; ")
}
