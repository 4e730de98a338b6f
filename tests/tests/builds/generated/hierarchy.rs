//! A random hierarchy, and what the documentation says that it means, worked out by plain recursion.

use fastrand::Rng;

/// A cost: a number, or `None` for `UNSET`.
pub type Cost = Option<u32>;

/// Stands for `UNKNOWN`.
pub const UNKNOWN: u32 = u32::MAX;

/// The index of the one dimension that is not built in.
pub const GAS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Struct,
    Enum,
    /// Of the enum at that index.
    Variant(usize),
}

/// How a shape stands to the one at that index. A field holds a value of that very shape.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    None,
    Extends(usize),
    Parent(usize),
    Transparent(usize),
}

#[derive(Clone, Copy, Default)]
pub struct Costs {
    pub fixed: Cost,
    /// What the dynamic cost gives, if there is one, and whether it is a closure. Gas has none.
    pub dynamic: Option<(Cost, bool)>,
    /// The model's entry.
    pub entry: Cost,
}

/// A struct, an enum or a variant.
#[allow(clippy::struct_excessive_bools)]
pub struct Shape {
    pub name: String,
    pub kind: Kind,
    pub link: Link,
    pub has_context: bool,
    /// Cycles, size and gas.
    pub costs: [Costs; 3],
    /// Its gas is a formula that adds the quantity `count` to the fixed number.
    pub has_formula: bool,
    /// The quantity that it gives, if any, and whether that is a closure.
    pub count: Option<(u32, bool)>,
    /// It has an input, which holds its own index.
    pub has_input: bool,
    pub allows_guard: bool,
}

pub struct World {
    pub shapes: Vec<Shape>,
}

impl World {
    pub fn random(seed: u64) -> Self {
        let (mut rng, mut world) = (Rng::with_seed(seed), Self { shapes: Vec::new() });
        while world.shapes.len() < 150 {
            let (first, has_context) = (world.shapes.len(), rng.bool());
            let kind = if rng.u8(..4) == 0 { Kind::Enum } else { Kind::Struct };
            world.add(&mut rng, kind, first, has_context);
            for _ in 0..if kind == Kind::Enum { rng.usize(1..5) } else { 0 } {
                world.add(&mut rng, Kind::Variant(first), first, has_context);
            }
        }
        world
    }

    /// Adds a shape that may link to the first `earlier` ones.
    fn add(&mut self, rng: &mut Rng, kind: Kind, earlier: usize, has_context: bool) {
        // An enum needs a variant that takes its costs, and all must take its usage types.
        let may_link = earlier > 0
            && !matches!(kind, Kind::Variant(owner) if self.shapes[owner].allows_guard || owner + 1 == self.shapes.len());
        let target = earlier.saturating_sub(rng.usize(1..12));
        let link = match (may_link.then(|| self.shapes[target].kind), rng.u8(..8)) {
            (Some(Kind::Struct | Kind::Enum), 0..3)
                if self.has_class(target) && !self.has_state(target) =>
            {
                Link::Extends(target)
            }
            (Some(Kind::Struct), 0..5) if kind != Kind::Enum && self.has_class(target) => {
                Link::Parent(target)
            }
            (Some(Kind::Struct | Kind::Variant(_)), 5..8) if kind != Kind::Enum => {
                Link::Transparent(target)
            }
            _ => Link::None,
        };
        let has_class = !matches!(link, Link::Transparent(_));
        let rarity = if kind == Kind::Enum { 8 } else { 4 };
        let mut cost = |odds: u8| {
            (rng.u8(..odds) == 0).then(|| if rng.u8(..6) == 0 { UNKNOWN } else { rng.u32(..99) })
        };
        let costs = [0, 1, GAS].map(|metric| Costs {
            fixed: cost(rarity).filter(|_| has_class),
            dynamic: cost(rarity + 1)
                .filter(|_| metric != GAS && has_class)
                .map(|coin| (cost(2), has_context && coin % 2 == 0)),
            entry: cost(6).filter(|_| has_class),
        });
        let (has_input, allows_guard) =
            (kind != Kind::Enum && rng.u8(..3) == 0, has_class && rng.u8(..8) == 0);
        let has_formula = costs[GAS].fixed.is_some_and(|gas| gas != UNKNOWN) && rng.bool();
        let mut count = (rng.u8(..4) == 0).then(|| (rng.u32(..99), has_context && rng.bool()));
        // An enum's quantity may not hide that of a node in a variant, unless the variant says so.
        if let (Kind::Variant(owner), Link::Parent(_) | Link::Transparent(_)) = (kind, link) {
            count = count.or(self.shapes[owner].count.map(|_| (rng.u32(..99), false)));
        }
        self.shapes.push(Shape {
            name: format!("N{}", self.shapes.len()),
            kind,
            link,
            has_context,
            costs,
            has_formula,
            count,
            has_input,
            allows_guard,
        });
    }

    pub fn has_class(&self, shape: usize) -> bool {
        !matches!(self.shapes[shape].link, Link::Transparent(_))
    }

    fn has_state(&self, class: usize) -> bool {
        self.chain(class).into_iter().any(|class| {
            self.shapes[class].has_input
                || self.shapes[class].count.is_some()
                || self.shapes[class].costs.iter().any(|cost| cost.dynamic.is_some())
        })
    }

    /// The class of a value of that shape, then its ancestors.
    fn chain(&self, shape: usize) -> Vec<usize> {
        let above = match (self.shapes[shape].link, self.shapes[shape].kind) {
            (Link::Transparent(inner), _) => return self.chain(inner),
            (Link::Extends(parent) | Link::Parent(parent), _)
            | (Link::None, Kind::Variant(parent)) => self.chain(parent),
            (Link::None, _) => Vec::new(),
        };
        [vec![shape], above].concat()
    }

    fn class_cost(&self, shape: usize, metric: usize) -> Cost {
        let declared = |costs: Costs| costs.fixed.or(costs.dynamic.map(|_| UNKNOWN));
        self.chain(shape).into_iter().find_map(|class| declared(self.shapes[class].costs[metric]))
    }

    /// Whether the nearest class that declares gas does so by a formula.
    fn has_formula(&self, shape: usize) -> bool {
        let mut chain = self.chain(shape).into_iter().map(|class| &self.shapes[class]);
        chain.find(|class| class.costs[GAS].fixed.is_some()).is_some_and(|class| class.has_formula)
    }

    /// The quantity of the outermost layer that has it. An enum gives its own to all its variants.
    fn count(&self, index: usize, in_context: bool) -> Option<u32> {
        let shape = &self.shapes[index];
        let of_enum =
            if let Kind::Variant(owner) = shape.kind { self.shapes[owner].count } else { None };
        match (shape.count.or(of_enum), shape.link) {
            (Some((count, is_closure)), _) => (in_context || !is_closure).then_some(count),
            (None, Link::Parent(inner) | Link::Transparent(inner)) => self.count(inner, in_context),
            _ => None,
        }
    }

    fn node_cost(&self, index: usize, metric: usize, in_context: bool) -> Cost {
        if metric == GAS && self.has_formula(index) {
            let base = self.class_cost(index, GAS)?;
            return Some(self.count(index, in_context).map_or(UNKNOWN, |count| base + count));
        }
        let shape = &self.shapes[index];
        let costs = shape.costs[metric];
        let own =
            costs.dynamic.and_then(|(cost, is_closure)| cost.filter(|_| in_context || !is_closure));
        own.or_else(|| match (shape.link, shape.kind) {
            (Link::Transparent(inner), _) => self.node_cost(inner, metric, in_context),
            _ if costs.fixed.is_some() || costs.dynamic.is_some() => self.class_cost(index, metric),
            (Link::Extends(parent) | Link::Parent(parent), _)
            | (Link::None, Kind::Variant(parent)) => self.node_cost(parent, metric, in_context),
            (Link::None, _) => None,
        })
    }

    fn entry(&self, shape: usize, metric: usize) -> Cost {
        let mut chain = self.chain(shape).into_iter().map(|class| self.shapes[class].costs[metric]);
        chain
            .find(|costs| {
                costs.entry.is_some() || costs.fixed.is_some() || costs.dynamic.is_some()
            })?
            .entry
    }

    /// The shapes whose values a value of this one holds, innermost first, and itself.
    fn layers(&self, shape: usize) -> Vec<usize> {
        let inner = match self.shapes[shape].link {
            Link::Parent(inner) | Link::Transparent(inner) => self.layers(inner),
            _ => Vec::new(),
        };
        [inner, vec![shape]].concat()
    }

    /// The line that the generated program must print for that shape.
    pub fn answers(&self, shape: usize) -> String {
        let chain = self.chain(shape);
        let names: Vec<&str> =
            chain.iter().map(|class| self.shapes[*class].name.as_str()).collect();
        let class_costs = [0, 1].map(|metric| self.class_cost(shape, metric));
        let gas = if self.has_formula(shape) { Some(UNKNOWN) } else { self.class_cost(shape, GAS) };
        let class = format!("{names:?} {class_costs:?} {gas:?}");
        if self.shapes[shape].kind == Kind::Enum {
            return class;
        }
        let costs = [0, 1, GAS].map(|metric| {
            let [plain, in_context] = [false, self.shapes[shape].has_context]
                .map(|in_context| self.node_cost(shape, metric, in_context));
            [
                plain,
                in_context,
                self.entry(shape, metric).or(plain),
                self.entry(shape, metric).or(in_context),
            ]
        });
        let tabled = [0, 1, GAS].map(|metric| {
            let is_missing = self.entry(shape, metric).or(self.class_cost(shape, metric)).is_none();
            [2, 3].map(|way| if is_missing { Some(1000) } else { costs[metric][way] })
        });
        let layers = self.layers(shape);
        let inputs: Vec<_> = layers.iter().filter(|layer| self.shapes[**layer].has_input).collect();
        let mut held: Vec<_> = layers
            .iter()
            .filter(|layer| self.shapes[**layer].kind == Kind::Struct && self.has_class(**layer))
            .collect();
        held.sort();
        let allows = |class: &usize| self.shapes[*class].allows_guard;
        let usages = [!chain.last().is_some_and(allows), chain.iter().any(allows)];
        format!(
            "{class} {costs:?} {inputs:?} {held:?} {usages:?} {} {tabled:?}",
            class_costs.iter().all(Option::is_some)
        )
    }
}
