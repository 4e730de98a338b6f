//! Random nestings of parts, nodes, parents, regions, containers and tuples, with values that hold
//! numbered handles, and what every walk and every sum over those must give.

use std::fmt::Write;

use fastrand::Rng;

#[derive(Clone)]
enum Type {
    Value,
    Block,
    /// Data to a part, and a third kind of handle to a node.
    Opaque,
    Data(&'static str, &'static str),
    /// The part or node at that index.
    Declared(usize),
    Optional(Box<Type>),
    Boxed(Box<Type>),
    Vector(Box<Type>),
    BoxedSlice(Box<Type>),
    Map(Box<Type>),
    Array(Box<Type>, usize),
    Tuple(Vec<Type>),
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    None,
    Skip,
    /// The field is a `VecDeque` of its type.
    Each,
    Input,
    Successor,
    Output,
    InputOutput,
    Region,
}

/// A mistake in the keys of a type.
#[derive(Clone, Copy)]
enum Mistake {
    NoKeys,
    NoInputs,
    NoSuccessors,
    /// `data` lists that in place of the key `inputs`.
    DataForInputs,
    /// `data` lists the part or node at that index.
    Lists(usize),
    /// Its fields spell `Value` by an alias, which `data` lists.
    ListsAlias,
}

/// A struct, or a variant.
struct Case {
    /// The node in its `parent` or `transparent` field, which is written last and walked first.
    inner: Option<usize>,
    fields: Vec<(Mark, Type)>,
}

struct Declaration {
    is_part: bool,
    is_enum: bool,
    mistake: Option<Mistake>,
    cases: Vec<Case>,
}

/// Some types that may hold each other.
pub struct World {
    declarations: Vec<Declaration>,
    /// The successors' handle is a part, which holds inputs.
    block_is_part: bool,
}

pub const PRELUDE: &str = r#"#![allow(dead_code, unused)]
macro_rules! walks { () => {
use nodeinfo::prelude::*;
use nodeinfo::{InputsMut, SuccessorsMut};
use std::collections::{BTreeMap, VecDeque};

pub struct Value(usize);
pub struct Opaque(usize);
type Register = Value;

fn handles<N: HandlesMut<H>, H>(node: &mut N, number: fn(&H) -> usize) {
    let (mut written, mut seen) = (Vec::new(), Vec::new());
    node.for_each_handle_mut(|handle, role| written.push((number(handle), format!("{role:?}"))));
    node.for_each_handle(|handle, role| seen.push((number(handle), format!("{role:?}"))));
    assert_eq!(written, seen);
    print!("{seen:?} ");
}

fn every_handle<N: HandlesMut<Value> + HandlesMut<Block> + HandlesMut<Opaque>>(mut node: N) -> N {
    handles::<N, Value>(&mut node, |value| value.0);
    handles::<N, Block>(&mut node, |block| block.0);
    handles::<N, Opaque>(&mut node, |opaque| opaque.0);
    node
}

fn sum<N: NodeInfo>(node: N) -> N {
    let size = nodeinfo::graph_size(&nodeinfo::DefaultNodeCostProvider, [&node]);
    assert_eq!(size, nodeinfo::graph_size(&nodeinfo::CostModel::new(""), [&node]));
    print!("{} {} ", size.known_part(), size.unestimated());
    node
}

fn edges(mut node: impl InputsMut<Value> + SuccessorsMut<Block>) {
    let (mut inputs, mut successors) = (Vec::new(), Vec::new());
    node.for_each_input_mut(|value, _| { inputs.push(value.0); value.0 += 1 });
    node.for_each_successor_mut(|block, _| { successors.push(block.0); block.0 += 1 });
    print!("{inputs:?} {successors:?} ");
    (inputs, successors) = (Vec::new(), Vec::new());
    node.for_each_input(|value, _| inputs.push(value.0 - 1));
    node.for_each_successor(|block, _| successors.push(block.0 - 1));
    let mut visits = 0;
    let second = node.try_for_each_input(|value, _| { visits += 1; if visits < 2 { Ok(()) } else { Err(value.0 - 1) } });
    println!("{inputs:?} {successors:?} {:?} {visits}", second.err());
}
} }
"#;

impl World {
    pub fn random(rng: &mut Rng, count: usize, block_is_part: bool) -> Self {
        let mut declarations = Vec::new();
        for _ in 0..count {
            declarations.push(Declaration::random(rng, &declarations, count));
        }
        Self { declarations, block_is_part }
    }

    pub fn with_mistake(mut self, rng: &mut Rng) -> Self {
        let count = self.declarations.len();
        let mistakes = [
            Mistake::NoKeys,
            Mistake::NoInputs,
            Mistake::NoSuccessors,
            Mistake::DataForInputs,
            Mistake::Lists(rng.usize(..count)),
            Mistake::ListsAlias,
        ];
        self.declarations[rng.usize(..count)].mistake = rng.choice(mistakes);
        self
    }

    /// A module on one line, whose `run` walks some values, and all that it must print.
    pub fn module(&self, rng: &mut Rng, name: &str) -> (String, String) {
        let block = if self.block_is_part {
            "#[node_info(part, inputs = Value)] pub struct Block(usize, Vec<Value>);"
        } else {
            "pub struct Block(usize);"
        };
        let (mut source, mut output) = (format!("mod {name} {{ walks!(); {block}"), String::new());
        for (index, declaration) in self.declarations.iter().enumerate() {
            source += &declaration.text(index);
        }
        source += "pub fn run() {";
        for index in (0..3 * self.declarations.len()).map(|value| value / 3) {
            // What a type with a mistake gives of itself is up to its keys. Its holders must be right.
            let Declaration { is_part, mistake: None, .. } = self.declarations[index] else {
                continue;
            };
            let mut values = Values { world: self, rng, handles: Vec::new(), nested: Vec::new() };
            let (value, own_size) = values.declared(index, 5, Place::Outermost);
            if is_part {
                write!(source, "edges({value});").unwrap();
            } else {
                write!(source, "edges(every_handle(sum({value})));").unwrap();
                let (alike, others): (Vec<_>, Vec<_>) =
                    values.nested.iter().partition(|(nested, _)| *nested == index);
                let size = own_size + alike.iter().map(|(_, size)| size).sum::<usize>();
                write!(output, "{size} {} ", others.len()).unwrap();
            }
            for name in ["Value", "Block", "Opaque"].into_iter().filter(|_| !is_part) {
                let of_type = values.handles.iter().filter(|handle| handle.ty == name);
                write!(
                    output,
                    "{:?} ",
                    of_type.map(|handle| (handle.number, handle.role)).collect::<Vec<_>>()
                )
                .unwrap();
            }
            let [inputs, successors] = ["Input", "Successor"].map(|role| {
                let in_role = values.handles.iter().filter(|handle| handle.role.starts_with(role));
                in_role.map(|handle| handle.number).collect::<Vec<_>>()
            });
            let (second, visits) = (inputs.get(1), inputs.len().min(2));
            writeln!(
                output,
                "{inputs:?} {successors:?} {inputs:?} {successors:?} {second:?} {visits}"
            )
            .unwrap();
        }
        (source + "} }\n", output)
    }
}

impl Declaration {
    fn random(rng: &mut Rng, earlier: &[Self], count: usize) -> Self {
        const MARKS: [Mark; 6] =
            [Mark::Skip, Mark::Each, Mark::Input, Mark::Successor, Mark::Output, Mark::InputOutput];

        let (is_part, is_enum) = (rng.bool(), rng.bool());
        let field = |rng: &mut Rng| {
            let ty = Type::random(rng, earlier.len(), count, 3);
            let own = earlier.len();
            match MARKS.get(rng.usize(..2 * MARKS.len())) {
                _ if !is_part && (ty.spells(own) || rng.u8(..8) == 0) => {
                    let body = Type::Vector(Box::new(Type::Declared(own)));
                    (Mark::Region, Type::Tuple(vec![ty, body]))
                }
                // Only a type that holds handles may be marked.
                Some(mark) => (*mark, Type::Tuple(vec![ty, Type::Value])),
                None => (Mark::None, ty),
            }
        };
        // A parent is a struct, and a transparent field any node.
        let inners: Vec<usize> = (0..earlier.len())
            .filter(|index| {
                !is_part && !earlier[*index].is_part && (is_enum || !earlier[*index].is_enum)
            })
            .collect();
        let cases = (0..if is_enum { rng.usize(1..4) } else { 1 }).map(|_| {
            let inner = rng.choice(&inners).copied().filter(|_| rng.bool());
            let length = if inner.is_some() && rng.bool() { 0 } else { rng.usize(..7) };
            Case { inner, fields: (0..length).map(|_| field(rng)).collect() }
        });
        Self { is_part, is_enum, mistake: None, cases: cases.collect() }
    }

    fn has_regions(&self) -> bool {
        self.cases.iter().flat_map(|case| &case.fields).any(|(mark, _)| *mark == Mark::Region)
    }

    fn text(&self, index: usize) -> String {
        let field = |(mark, ty): &(Mark, Type)| match mark {
            Mark::None => ty.text(),
            Mark::Skip => format!("#[node_info(skip)] {}", ty.text()),
            Mark::Input => format!("#[node_info(input)] {}", ty.text()),
            Mark::Successor => format!("#[node_info(successor)] {}", ty.text()),
            Mark::Output => format!("#[node_info(output)] {}", ty.text()),
            Mark::InputOutput => format!("#[node_info(input, output)] {}", ty.text()),
            Mark::Region => format!("#[node_info(region)] {}", ty.text()),
            Mark::Each => format!("#[node_info(each)] VecDeque<{}>", ty.text()),
        };
        let inner_mark = if self.is_enum { "transparent" } else { "parent" };
        let cases = self.cases.iter().map(|case| {
            let inner = case.inner.map(|inner| format!("#[node_info({inner_mark})] T{inner}"));
            format!("({})", listed(case.fields.iter().map(field).chain(inner)))
        });
        let mut item = if self.is_enum {
            let variants = cases.enumerate().map(|(variant, fields)| format!("V{variant}{fields}"));
            format!("enum T{index} {{ {} }}", listed(variants))
        } else {
            format!("struct T{index}{};", cases.collect::<String>())
        };
        let size = format!("size = {},", index + 1);
        let (part, opaque) = if self.is_part {
            ("part,", "data = [Opaque]")
        } else {
            (&*size, "handles = [Opaque]")
        };
        let edges = match self.mistake {
            Some(Mistake::NoKeys) => return format!("#[node_info({part})] pub {item}"),
            None if self.cases.iter().all(|case| case.fields.is_empty()) => {
                return format!("#[node_info({part})] pub {item}");
            }
            None => "inputs = Value, successors = Block".into(),
            Some(Mistake::NoInputs) => "successors = Block".into(),
            Some(Mistake::NoSuccessors) => "inputs = Value".into(),
            Some(Mistake::DataForInputs) => "data = [Value], successors = Block".into(),
            Some(Mistake::Lists(index)) => {
                format!("inputs = Value, successors = Block, data = [T{index}]")
            }
            Some(Mistake::ListsAlias) => {
                item = item.replace("Value", "Register");
                "inputs = Value, successors = Block, data = [Register]".into()
            }
        };
        format!("#[node_info({part} {edges}, {opaque})] pub {item}")
    }
}

impl Type {
    /// It holds the first `earlier` declarations by value, and any other in a `Vec`.
    fn random(rng: &mut Rng, earlier: usize, count: usize, depth: usize) -> Self {
        let inner = |rng: &mut Rng| Box::new(Self::random(rng, earlier, count, depth - 1));
        match rng.u8(..if depth == 0 { 8 } else { 17 }) {
            0 => Self::Block,
            1 => Self::Opaque,
            2 => Self::Data("&'static str", "\"\""),
            3 if earlier > 0 => Self::Declared(rng.usize(..earlier)),
            4 => Self::Vector(Box::new(Self::Declared(rng.usize(..count)))),
            12 => Self::Optional(inner(rng)),
            8 => Self::Boxed(inner(rng)),
            9 => Self::Vector(inner(rng)),
            10 => Self::BoxedSlice(inner(rng)),
            11 => Self::Array(inner(rng), rng.usize(..3)),
            13 => Self::Map(inner(rng)),
            14.. => Self::Tuple((0..rng.u8(..4)).map(|_| *inner(rng)).collect()),
            _ => Self::Value,
        }
    }

    fn spells(&self, declaration: usize) -> bool {
        match self {
            Self::Value | Self::Block | Self::Opaque | Self::Data(..) => false,
            Self::Declared(index) => *index == declaration,
            Self::Optional(inner)
            | Self::Boxed(inner)
            | Self::Vector(inner)
            | Self::BoxedSlice(inner)
            | Self::Map(inner)
            | Self::Array(inner, _) => inner.spells(declaration),
            Self::Tuple(elements) => elements.iter().any(|element| element.spells(declaration)),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Value => "Value".into(),
            Self::Block => "Block".into(),
            Self::Opaque => "Opaque".into(),
            Self::Data(name, _) => (*name).into(),
            Self::Declared(index) => format!("T{index}"),
            Self::Optional(inner) => format!("Option<{}>", inner.text()),
            Self::Boxed(inner) => format!("Box<{}>", inner.text()),
            Self::Vector(inner) => format!("Vec<{}>", inner.text()),
            Self::BoxedSlice(inner) => format!("Box<[{}]>", inner.text()),
            Self::Map(inner) => format!("BTreeMap<u8, {}>", inner.text()),
            Self::Array(inner, length) => format!("[{}; {length}]", inner.text()),
            Self::Tuple(elements) => format!("({})", listed(elements.iter().map(Self::text))),
        }
    }
}

struct Handle {
    ty: String,
    number: usize,
    role: &'static str,
    /// It is in no part or node of the field at hand.
    is_bare: bool,
}

/// Where a value is, as a sum sees it.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// It is the node that is summed or a nested one, or the parent of such a node.
    Outermost,
    /// It is in a field of a node that has regions.
    BesideRegion,
    InRegion,
}

/// Writes values, and notes the handles and the nested nodes that it puts in.
struct Values<'a> {
    world: &'a World,
    rng: &'a mut Rng,
    handles: Vec<Handle>,
    /// The declaration and the size of each.
    nested: Vec<(usize, usize)>,
}

impl Values<'_> {
    /// Once `depth` runs out, every list is empty.
    fn of(&mut self, ty: &Type, depth: usize, place: Place) -> String {
        match ty {
            Type::Value | Type::Block | Type::Opaque => {
                let number = self.rng.usize(..1_000_000);
                let role = match ty {
                    Type::Value => "Input",
                    Type::Block => "Successor",
                    _ => "Other",
                };
                self.handles.push(Handle { ty: ty.text(), number, role, is_bare: true });
                if self.world.block_is_part && matches!(ty, Type::Block) {
                    return format!("Block({number}, {})", self.vector(&Type::Value, depth, place));
                }
                format!("{}({number})", ty.text())
            }
            Type::Data(_, value) => (*value).into(),
            Type::Declared(index) => self.held(*index, depth.saturating_sub(3), place),
            Type::Optional(_) if self.rng.u8(..4) == 0 => "None".into(),
            Type::Optional(inner) => format!("Some({})", self.of(inner, depth, place)),
            Type::Boxed(inner) => format!("Box::new({})", self.of(inner, depth, place)),
            Type::Vector(inner) => self.vector(inner, depth, place),
            Type::BoxedSlice(inner) => self.vector(inner, depth, place) + ".into_boxed_slice()",
            Type::Map(inner) => {
                let entries = (0..self.rng.usize(..=depth.min(2)))
                    .map(|key| format!("({key}, {})", self.of(inner, depth, place)));
                format!("BTreeMap::from([{}])", listed(entries))
            }
            Type::Array(inner, length) => {
                format!("[{}]", listed((0..*length).map(|_| self.of(inner, depth, place))))
            }
            Type::Tuple(elements) => {
                format!(
                    "({})",
                    listed(elements.iter().map(|element| self.of(element, depth, place)))
                )
            }
        }
    }

    fn vector(&mut self, item: &Type, depth: usize, place: Place) -> String {
        let length = self.rng.usize(..=depth.min(2));
        format!("vec![{}]", listed((0..length).map(|_| self.of(item, depth, place))))
    }

    /// A part or a node in a field.
    fn held(&mut self, index: usize, depth: usize, place: Place) -> String {
        if place != Place::InRegion || self.world.declarations[index].is_part {
            return self.declared(index, depth, place).0;
        }
        let start = self.handles.len();
        let (value, size) = self.declared(index, depth, Place::Outermost);
        self.handles.truncate(start);
        self.nested.push((index, size));
        value
    }

    /// The value, and its own size.
    fn declared(&mut self, index: usize, depth: usize, place: Place) -> (String, usize) {
        let declaration @ Declaration { is_enum, cases, .. } = &self.world.declarations[index];
        let place = if declaration.has_regions() { Place::BesideRegion } else { place };
        let (variant, start) = (self.rng.usize(..cases.len()), self.handles.len());
        let (inner, inner_size) =
            cases[variant].inner.map(|inner| self.declared(inner, depth, place)).unzip();
        let fields = cases[variant].fields.iter();
        let own: Vec<_> = fields.map(|(mark, ty)| self.field(*mark, ty, depth, place)).collect();
        self.handles[start..].iter_mut().for_each(|handle| handle.is_bare = false);
        let fields = listed(own.into_iter().chain(inner));
        if *is_enum {
            (format!("T{index}::V{variant}({fields})"), inner_size.unwrap_or(index + 1))
        } else {
            (format!("T{index}({fields})"), index + 1)
        }
    }

    fn field(&mut self, mark: Mark, ty: &Type, depth: usize, place: Place) -> String {
        let (start, nested_before) = (self.handles.len(), self.nested.len());
        let place = if mark == Mark::Region { Place::InRegion } else { place };
        let value = if mark == Mark::Each {
            self.vector(ty, depth, place) + ".into()"
        } else {
            self.of(ty, depth, place)
        };
        if mark == Mark::Skip {
            self.handles.truncate(start);
        }
        if mark == Mark::Skip || place == Place::Outermost {
            self.nested.truncate(nested_before);
        }
        for handle in &mut self.handles[start..] {
            let is_phi_block = handle.is_bare && !self.world.block_is_part;
            handle.role = match (mark, handle.role) {
                (Mark::Output, _) => "Output",
                (Mark::InputOutput, "Input") => "InputOutput",
                (Mark::Input | Mark::InputOutput, "Successor") if is_phi_block => "Other",
                (_, role) => role,
            };
        }
        value
    }
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.map(|item| item + ", ").collect()
}
