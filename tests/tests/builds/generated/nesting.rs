//! Random nestings of parts, nodes, containers and tuples, with a value that holds numbered handles.

use std::fmt::Write;

use fastrand::Rng;

#[derive(Clone)]
enum Type {
    Value,
    Block,
    /// Data, or under `handles` a third kind of handle.
    Opaque,
    Data(&'static str, &'static str),
    /// The part or node at that index.
    Declared(usize),
    Optional(Box<Type>),
    Boxed(Box<Type>),
    Vector(Box<Type>),
    BoxedSlice(Box<Type>),
    Array(Box<Type>, usize),
    Tuple(Vec<Type>),
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    None,
    Skip,
    /// The field is a `VecDeque` of its type.
    Each,
    /// It keeps the field's inputs out of their role.
    Successor,
    Output,
}

/// A mistake in the keys of a type.
#[derive(Clone, Copy, PartialEq)]
enum Slip {
    None,
    /// A node has none of the keys for edges.
    NoKeys,
    /// `data` lists the part or node at that index.
    Lists(usize),
}

struct Declaration {
    is_part: bool,
    is_enum: bool,
    slip: Slip,
    has_handles: bool,
    /// The fields of each variant, or of the one struct.
    cases: Vec<Vec<(Mark, Type)>>,
}

const DECLARATIONS: usize = 40;

const PRELUDE: &str = r#"#![allow(dead_code, unused_parens)]
use nodeinfo::prelude::*;
use nodeinfo::{HandlesMut, InputsMut, SuccessorsMut};
use std::collections::VecDeque;

pub struct Value(usize);
pub struct Block(usize);
pub struct Opaque(usize);

fn handles<N: HandlesMut<H>, H>(node: &mut N, number: fn(&H) -> usize) {
    let (mut written, mut seen) = (Vec::new(), Vec::new());
    node.for_each_handle_mut(|handle, role| written.push((number(handle), format!("{role:?}"))));
    node.for_each_handle(|handle, role| seen.push((number(handle), format!("{role:?}"))));
    assert_eq!(written, seen);
    print!("{seen:?} ");
}

fn every_handle<N: HandlesMut<Value> + HandlesMut<Block> + HandlesMut<Opaque>>(mut node: N) -> N {
    handles::<N, Value>(&mut node, |it| it.0);
    handles::<N, Block>(&mut node, |it| it.0);
    handles::<N, Opaque>(&mut node, |it| it.0);
    node
}

fn sweep<N: NodeType>(node: N) -> N {
    let report = nodeinfo_verify::Sweep::of([N::TYPE]).run();
    if report.findings().iter().any(|it| it.rule() == nodeinfo_verify::Rule::HiddenEdges) {
        print!("warned ");
    }
    node
}

fn print(mut node: impl InputsMut<Value> + SuccessorsMut<Block>) {
    let (mut inputs, mut successors) = (Vec::new(), Vec::new());
    node.for_each_input_mut(|value, _| { inputs.push(value.0); value.0 += 1 });
    node.for_each_successor_mut(|block, _| { successors.push(block.0); block.0 += 1 });
    print!("{inputs:?} {successors:?} ");
    (inputs, successors) = (Vec::new(), Vec::new());
    node.for_each_input(|value, _| inputs.push(value.0 - 1));
    node.for_each_successor(|block, _| successors.push(block.0 - 1));
    println!("{inputs:?} {successors:?}");
}
"#;

/// A program, and all that it must print.
pub fn program(seed: u64) -> (String, String) {
    let mut rng = Rng::with_seed(seed);
    let declarations: Vec<_> = (0..DECLARATIONS).map(|it| declaration(&mut rng, it)).collect();
    write(&mut rng, &declarations, |_| true)
}

/// A program with mistakes in it, and what it would print without them.
pub fn program_with_slips(seed: u64) -> (String, String) {
    let mut rng = Rng::with_seed(seed);
    let mut declarations: Vec<_> = (0..DECLARATIONS).map(|it| declaration(&mut rng, it)).collect();
    for declaration in &mut declarations {
        match rng.u8(..5) {
            0 | 1 if !declaration.is_part => {
                declaration.slip = Slip::NoKeys;
                declaration
                    .cases
                    .iter_mut()
                    .for_each(|it| it.retain(|(mark, _)| *mark != Mark::Each));
            }
            2 => declaration.slip = Slip::Lists(rng.usize(..DECLARATIONS)),
            3 => {
                let ty = Type::Tuple(vec![Type::Block, Type::random(&mut rng, 0, 2)]);
                declaration.cases[0].push((Mark::Successor, ty));
            }
            _ => {}
        }
    }
    // Only a node can be swept, and only one with `data` promises anything.
    write(&mut rng, &declarations, |it| !it.is_part && it.slip != Slip::NoKeys)
}

/// The same with `handles`, where each part takes `Opaque` for data and each node lists it.
pub fn program_with_handles(seed: u64) -> (String, String) {
    let mut rng = Rng::with_seed(seed);
    let mut declarations: Vec<_> = (0..DECLARATIONS).map(|it| declaration(&mut rng, it)).collect();
    for (index, declaration) in declarations.iter_mut().enumerate() {
        declaration.has_handles = true;
        let ty = Type::Tuple(vec![Type::Block, Type::random(&mut rng, index, 2)]);
        let mark = rng.choice([Mark::Successor, Mark::Output, Mark::None]).unwrap();
        declaration.cases[0].push((mark, ty));
    }
    write(&mut rng, &declarations, |it| !it.is_part)
}

fn write(
    rng: &mut Rng,
    declarations: &[Declaration],
    is_walked: fn(&Declaration) -> bool,
) -> (String, String) {
    let (mut source, mut output) = (PRELUDE.to_string(), String::new());
    for (index, declaration) in declarations.iter().enumerate() {
        source += &declaration.text(index);
    }
    source += "fn main() {\n";
    for index in (0..3 * DECLARATIONS).map(|it| it / 3).filter(|it| is_walked(&declarations[*it])) {
        let mut values = Values { declarations, rng, handles: Vec::new() };
        let Declaration { is_part, has_handles, .. } = declarations[index];
        let first = match (has_handles, is_part) {
            (true, _) => "every_handle",
            (_, true) => "",
            _ => "sweep",
        };
        writeln!(source, "print({first}({}));", values.of(&Type::Declared(index), 8)).unwrap();
        for name in ["Value", "Block", "Opaque"].into_iter().filter(|_| has_handles) {
            let of_type = values.handles.iter().filter(|it| it.ty == name);
            write!(output, "{:?} ", of_type.map(|it| (it.number, it.role)).collect::<Vec<_>>())
                .unwrap();
        }
        let [inputs, successors] = ["Input", "Successor"].map(|role| {
            values
                .handles
                .iter()
                .filter(|it| it.role == role)
                .map(|it| it.number)
                .collect::<Vec<_>>()
        });
        writeln!(output, "{inputs:?} {successors:?} {inputs:?} {successors:?}").unwrap();
    }
    (source + "}", output)
}

fn declaration(rng: &mut Rng, index: usize) -> Declaration {
    let (is_part, is_enum) = (rng.bool(), rng.bool());
    let (count, mut field) = (if is_enum { rng.usize(1..4) } else { 1 }, rng.fork());
    let mut field = |_| {
        let mark =
            *field.choice(&[Mark::Skip, Mark::Each, Mark::None, Mark::None, Mark::None]).unwrap();
        // Only a type that holds edges may be marked `each`.
        let ty = Type::random(&mut field, index, 3);
        (mark, if mark == Mark::Each { Type::Tuple(vec![ty, Type::Value]) } else { ty })
    };
    let cases = (0..count).map(|_| (0..rng.usize(..7)).map(&mut field).collect()).collect();
    Declaration { is_part, is_enum, slip: Slip::None, has_handles: false, cases }
}

impl Declaration {
    fn text(&self, index: usize) -> String {
        let field = |(mark, ty): &(Mark, Type)| match mark {
            Mark::None => ty.text(),
            Mark::Skip => format!("#[node_info(skip)] {}", ty.text()),
            Mark::Successor => format!("#[node_info(successor)] {}", ty.text()),
            Mark::Output => format!("#[node_info(output)] {}", ty.text()),
            Mark::Each => format!("#[node_info(each)] VecDeque<{}>", ty.text()),
        };
        let cases =
            self.cases.iter().map(|fields| format!("({})", listed(fields.iter().map(field))));
        let item = if self.is_enum {
            let variants = cases.enumerate().map(|(variant, fields)| format!("V{variant}{fields}"));
            format!("enum T{index} {{ {} }}", listed(variants))
        } else {
            format!("struct T{index}{};", cases.collect::<String>())
        };
        let part = if self.is_part { "part," } else { "" };
        let lists = match self.slip {
            Slip::None if self.has_handles && self.is_part => {
                "handles = [], data = [Opaque]".into()
            }
            Slip::None if self.has_handles => "handles = [Opaque]".into(),
            Slip::None => "data = [Opaque]".into(),
            Slip::NoKeys => return format!("#[node_info] pub {item}\n"),
            Slip::Lists(index) => format!("data = [Opaque, T{index}]"),
        };
        format!("#[node_info({part} inputs = Value, successors = Block, {lists})] pub {item}\n")
    }
}

impl Type {
    /// It holds the first `earlier` declarations by value, and any other in a `Vec`.
    fn random(rng: &mut Rng, earlier: usize, depth: usize) -> Self {
        let inner = |rng: &mut Rng| Box::new(Self::random(rng, earlier, depth - 1));
        match rng.u8(..if depth == 0 { 8 } else { 16 }) {
            0 => Self::Block,
            1 => Self::Opaque,
            2 => Self::Data("&'static str", "\"\""),
            3 if earlier > 0 => Self::Declared(rng.usize(..earlier)),
            4 => Self::Vector(Box::new(Self::Declared(rng.usize(..DECLARATIONS)))),
            12 => Self::Optional(inner(rng)),
            8 => Self::Boxed(inner(rng)),
            9 => Self::Vector(inner(rng)),
            10 => Self::BoxedSlice(inner(rng)),
            11 => Self::Array(inner(rng), rng.usize(..3)),
            13.. => Self::Tuple((0..rng.u8(..4)).map(|_| *inner(rng)).collect()),
            _ => Self::Value,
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
            Self::Array(inner, length) => format!("[{}; {length}]", inner.text()),
            Self::Tuple(elements) => format!("({})", listed(elements.iter().map(Self::text))),
        }
    }
}

struct Handle {
    ty: String,
    number: usize,
    role: &'static str,
}

/// Writes values, and notes the handles that it puts in.
struct Values<'a> {
    declarations: &'a [Declaration],
    rng: &'a mut Rng,
    handles: Vec<Handle>,
}

impl Values<'_> {
    /// Once `depth` runs out, every list is empty.
    fn of(&mut self, ty: &Type, depth: usize) -> String {
        match ty {
            Type::Value | Type::Block | Type::Opaque => {
                let number = self.rng.usize(..1_000_000);
                let role = match ty {
                    Type::Value => "Input",
                    Type::Block => "Successor",
                    _ => "Other",
                };
                self.handles.push(Handle { ty: ty.text(), number, role });
                format!("{}({number})", ty.text())
            }
            Type::Data(_, value) => (*value).into(),
            Type::Declared(index) => self.declared(*index, depth.saturating_sub(3)),
            Type::Optional(_) if self.rng.u8(..4) == 0 => "None".into(),
            Type::Optional(inner) => format!("Some({})", self.of(inner, depth)),
            Type::Boxed(inner) => format!("Box::new({})", self.of(inner, depth)),
            Type::Vector(inner) => self.vector(inner, depth),
            Type::BoxedSlice(inner) => self.vector(inner, depth) + ".into_boxed_slice()",
            Type::Array(inner, length) => {
                format!("[{}]", listed((0..*length).map(|_| self.of(inner, depth))))
            }
            Type::Tuple(elements) => {
                format!("({})", listed(elements.iter().map(|it| self.of(it, depth))))
            }
        }
    }

    fn vector(&mut self, item: &Type, depth: usize) -> String {
        let length = self.rng.usize(..=depth.min(2));
        format!("vec![{}]", listed((0..length).map(|_| self.of(item, depth))))
    }

    fn declared(&mut self, index: usize, depth: usize) -> String {
        let Declaration { is_enum, cases, has_handles, .. } = &self.declarations[index];
        let variant = self.rng.usize(..cases.len());
        let fields = listed(cases[variant].iter().map(|(mark, ty)| {
            let before = self.handles.len();
            let value = if *mark == Mark::Each {
                self.vector(ty, depth) + ".into()"
            } else {
                self.of(ty, depth)
            };
            if *mark == Mark::Skip {
                self.handles.truncate(before);
            }
            // Without `handles`, the mark is a slip, and those inputs should have been visited.
            for handle in self.handles[before..].iter_mut().filter(|_| *has_handles) {
                match mark {
                    Mark::Output => handle.role = "Output",
                    Mark::Successor if handle.role == "Input" => handle.role = "Other",
                    _ => {}
                }
            }
            value
        }));
        if *is_enum {
            format!("T{index}::V{variant}({fields})")
        } else {
            format!("T{index}({fields})")
        }
    }
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.map(|item| item + ", ").collect()
}
