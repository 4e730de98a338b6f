//! A hierarchy as a program that prints what nodeinfo says of it.

use super::hierarchy::{Cost, GAS, Kind, Link, UNKNOWN, World};

const METRICS: [(&str, &str); 3] =
    [("cycles", "NodeCycles"), ("size", "NodeSize"), ("GAS", "Cost")];

const PRELUDE: &str = r#"#![deny(warnings)]
use nodeinfo::prelude::*;
use nodeinfo::__shared::{formula_for};
use nodeinfo::{Cost, CostModel, DefaultNodeCostProvider, Dimension, Inputs, NodeClass, Prices};

const GAS: Dimension = Dimension::new("gas");
const DIMENSIONS: [Dimension; 3] = [Dimension::CYCLES, Dimension::SIZE, GAS];

pub struct Cx;

fn number(known: Option<u32>, is_unset: bool) -> Option<u32> { known.or((!is_unset).then_some(u32::MAX)) }
fn cycles(cost: NodeCycles) -> Option<u32> { number(cost.known(), cost == CYCLES_UNSET) }
fn size(cost: NodeSize) -> Option<u32> { number(cost.known(), cost == SIZE_UNSET) }
fn gas(cost: Cost) -> Option<u32> { number(cost.known().map(|gas| gas as u32), cost == Cost::UNSET) }

/// Sets a flat entry, which says that it is meant to drop whatever it replaces.
trait Replacing { fn replacing(self, dimension: Dimension, class: &'static NodeClass, cost: impl Into<Cost>) -> Self; }
impl Replacing for CostModel {
    fn replacing(self, dimension: Dimension, class: &'static NodeClass, cost: impl Into<Cost>) -> Self {
        let cost = cost.into();
        self.with_formula(dimension, class, &format!("{cost}{}", if cost.known().is_some() { " + 0 * declared" } else { "" })).unwrap()
    }
}

fn class(class: &'static NodeClass) -> String {
    let names: Vec<_> = [class].into_iter().chain(class.ancestors()).map(|class| class.short_name()).collect();
    format!("{names:?} {:?} {:?}", [cycles(class.cycles()), size(class.size())], gas(class.cost_in(GAS)))
}

/// Holds the node, so that it can have a table though it may have no class of its own.
macro_rules! tabled {
    ($ty:ty, $node:expr, $context:expr $(, $($keys:tt)*)?) => {{
        #[node_info(transparent $(, $($keys)*)?)]
        enum Holder { Held($ty) }
        tabled(Holder::Held($node), $context)
    }};
}

/// The costs that a table gives, in the order of those that `node` gives for the model.
fn tabled<N: NodeType>(node: N, context: &dyn NodeCostProvider<N>) -> [[Option<u32>; 2]; 3] {
    DIMENSIONS.map(|dimension| {
        // A table needs every cost. Each that is missing gets an entry of 1000.
        let mut model = model();
        for class in Prices::<N>::new(dimension, &model).err().iter().flat_map(|error| error.classes().to_vec()) {
            model = model.with(dimension, class, 1000);
        }
        let prices = Prices::<N>::new(dimension, &model).unwrap();
        let costs = [prices.cost(&node), prices.cost_with(context, &node)];
        assert_eq!(costs, [prices.over(DefaultNodeCostProvider).cost_in(dimension, &node), prices.over(context).cost_in(dimension, &node)]);
        let in_force = formula_for(&model, dimension, &node);
        assert_eq!(prices.formula(&node), &if in_force.to_string() == "declared" { Cost::UNKNOWN.into() } else { in_force });
        costs.map(gas)
    })
}

fn node<N: Inputs<usize>>(node: N, context: &dyn NodeCostProvider<N>) -> String {
    let model = model();
    let providers: [&dyn NodeCostProvider<N>; 4] = [&DefaultNodeCostProvider, context, &model, &model.over(context)];
    let costs = [providers.map(|p| cycles(p.cycles(&node))), providers.map(|p| size(p.size(&node))), providers.map(|p| gas(p.cost_in(GAS, &node)))];
    assert_eq!(DIMENSIONS.map(|dimension| providers.map(|p| gas(p.cost_in(dimension, &node)))), costs);
    let mut inputs = Vec::new();
    node.for_each_input(|id, _| inputs.push(*id));
    let usages = [InputType::Value, InputType::Guard].map(|ty| node.allows_usage(ty));
    let is_ok = nodeinfo_verify::verify_node_class(node.node_class()).is_ok();
    format!("{} {costs:?} {inputs:?} {:?} {usages:?} {is_ok}", class(node.node_class()), held(&node))
}
"#;

pub fn program(world: &World) -> String {
    let each =
        |line: &dyn Fn(usize) -> String| (0..world.shapes.len()).map(line).collect::<String>();
    let entries = each(&|shape| {
        let entry = |metric: usize| {
            Some(format!(
                ".replacing(DIMENSIONS[{metric}], {}, {})",
                class(world, shape),
                cost(Some(world.shapes[shape].costs[metric].entry?), metric)
            ))
        };
        (0..METRICS.len()).filter_map(entry).collect()
    });
    let held = each(&|shape| match world.shapes[shape].kind {
        Kind::Struct if world.has_class(shape) => {
            format!("node.as_node::<N{shape}>().map(|_| {shape}),")
        }
        _ => String::new(),
    });
    let prints = each(&|shape| {
        let context =
            if world.shapes[shape].has_context { "Cx" } else { "DefaultNodeCostProvider" };
        if world.shapes[shape].kind == Kind::Enum {
            return format!("println!(\"{{}}\", class(N{shape}::TYPE));\n");
        }
        let (ty, value) = (type_of(world, shape), value(world, shape));
        let keys = if world.shapes[shape].has_context { ", context = Cx" } else { "" };
        let tabled = format!("tabled!(N{ty}, {value}, &{context}{keys})");
        format!("println!(\"{{}} {{:?}}\", node({value}, &{context}), {tabled});\n")
    });
    format!(
        "{PRELUDE}{}
        fn model() -> CostModel {{ CostModel::new(\"\"){entries} }}
        fn held(node: &dyn NodeInfo) -> Vec<usize> {{ [{held}].into_iter().flatten().collect() }}
        fn main() {{\n{prints}}}",
        each(&|shape| declaration(world, shape))
    )
}

fn declaration(world: &World, shape: usize) -> String {
    match world.shapes[shape].kind {
        Kind::Struct => {
            format!("{} pub struct N{shape} {}\n", attribute(world, shape), fields(world, shape))
        }
        Kind::Enum => {
            let variants = (0..world.shapes.len())
                .filter(|variant| world.shapes[*variant].kind == Kind::Variant(shape));
            let variants: Vec<_> = variants
                .map(|variant| {
                    format!("{} N{variant} {}", attribute(world, variant), fields(world, variant))
                })
                .collect();
            format!(
                "{} pub enum N{shape} {{\n{}\n}}\n",
                attribute(world, shape),
                variants.join(",\n")
            )
        }
        Kind::Variant(_) => String::new(),
    }
}

fn attribute(world: &World, index: usize) -> String {
    let shape = &world.shapes[index];
    let mut keys = Vec::new();
    for (metric, costs) in shape.costs.iter().enumerate() {
        let key = METRICS[metric].0;
        keys.extend(costs.fixed.map(|fixed| match fixed {
            _ if metric != GAS => format!("{key} = {}", cost(Some(fixed), metric)),
            UNKNOWN => "GAS = UNKNOWN".into(),
            _ => format!("GAS = {fixed}{}", if shape.has_formula { " + count" } else { "" }),
        }));
        keys.extend(costs.dynamic.map(|(own, is_closure)| {
            format!("dynamic_{key} = {}{}", if is_closure { "|_| " } else { "" }, cost(own, metric))
        }));
    }
    match shape.count {
        Some((count, true)) => keys.push(format!("quantity(count = |_| {count})")),
        Some((count, false)) => keys.push(format!("quantity(count = {count})")),
        None => keys.extend(shape.has_formula.then(|| "quantity(count)".into())),
    }
    if let Link::Extends(parent) = shape.link {
        keys.push(format!("extends = N{parent}"));
    }
    keys.extend(
        (shape.has_context && !matches!(shape.kind, Kind::Variant(_)))
            .then(|| "context = Cx".into()),
    );
    keys.extend(shape.allows_guard.then(|| "allowed_usage_types = [Guard]".into()));
    format!("#[node_info({})]", keys.join(", "))
}

/// The input stands before the inner field, though its edge must come after that field's.
fn fields(world: &World, shape: usize) -> String {
    let input =
        if world.shapes[shape].has_input { "#[node_info(input)] input: usize," } else { "" };
    let inner = match world.shapes[shape].link {
        Link::Parent(inner) => format!("#[node_info(parent)] inner: N{inner}"),
        Link::Transparent(inner) => {
            format!("#[node_info(transparent)] inner: Box<N{}>", type_of(world, inner))
        }
        _ => String::new(),
    };
    format!("{{ {input} {inner} }}")
}

fn value(world: &World, shape: usize) -> String {
    let input =
        if world.shapes[shape].has_input { format!("input: {shape},") } else { String::new() };
    let inner = match world.shapes[shape].link {
        Link::Parent(inner) => format!("inner: {}", value(world, inner)),
        Link::Transparent(inner) => format!("inner: Box::new({})", value(world, inner)),
        _ => String::new(),
    };
    let owner = type_of(world, shape);
    format!(
        "{}N{shape} {{ {input} {inner} }}",
        if owner == shape { String::new() } else { format!("N{owner}::") }
    )
}

fn type_of(world: &World, shape: usize) -> usize {
    if let Kind::Variant(owner) = world.shapes[shape].kind { owner } else { shape }
}

fn class(world: &World, shape: usize) -> String {
    let owner = type_of(world, shape);
    if owner == shape {
        format!("N{shape}::TYPE")
    } else {
        format!("N{owner}::TYPE.variant(\"N{shape}\")")
    }
}

fn cost(cost: Cost, metric: usize) -> String {
    let (key, unit) = METRICS[metric];
    match cost {
        Some(UNKNOWN) if metric == GAS => "Cost::UNKNOWN".into(),
        Some(number) if metric == GAS => number.to_string(),
        None => format!("{}_UNSET", key.to_uppercase()),
        Some(UNKNOWN) => format!("{}_UNKNOWN", key.to_uppercase()),
        Some(number) => format!("{unit}::exact({number})"),
    }
}
