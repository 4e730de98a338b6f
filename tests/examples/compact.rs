//! Compacts a small IR with typed arenas: traces what is used, drops the rest and renumbers.
//!
//! Nothing here matches on an instruction, so a new one needs no more code.

use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;

use nodeinfo::prelude::*;
use nodeinfo::{Handles, HandlesMut};

/// An index into the arena of `T`.
struct Id<T>(usize, PhantomData<T>);

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

fn id<T>(index: usize) -> Id<T> {
    Id(index, PhantomData)
}

#[node_info(part, handles = [Id<Type>])]
#[derive(Debug)]
#[expect(dead_code, reason = "the numbers are only printed")]
enum Type {
    Int(u8),
    Array(Id<Type>, u32),
}

#[node_info(part, handles = [Id<Type>])]
#[derive(Debug)]
struct Global(String, Id<Type>);

#[node_info(dimensions = [], inputs = Id<Expr>, handles = [Id<Type>, Id<Global>])]
#[derive(Debug)]
#[expect(dead_code, reason = "the number is only printed")]
enum Expr {
    Const(i64, Id<Type>),
    Load(Id<Global>),
    Index { array: Id<Expr>, at: Id<Expr> },
}

/// In each arena an item refers only to earlier ones.
#[derive(Debug)]
struct Module {
    types: Vec<Type>,
    globals: Vec<Global>,
    exprs: Vec<Expr>,
}

/// The items of one arena that are used.
struct Used<T>(BTreeSet<usize>, PhantomData<T>);

impl<T> Used<T> {
    fn new() -> Self {
        Self(BTreeSet::new(), PhantomData)
    }

    fn add_from(&mut self, item: &impl Handles<Id<T>>) {
        item.for_each_handle(|used, _| _ = self.0.insert(used.0));
    }

    /// Adds what the used items use in their own arena, and drops the others.
    fn trace(&mut self, arena: &mut Vec<T>)
    where
        T: HandlesMut<Id<T>>,
    {
        for (index, item) in arena.iter().enumerate().rev() {
            if self.0.contains(&index) {
                self.add_from(item);
            }
        }
        self.drop_unused(arena);
        self.renumber(arena);
    }

    fn drop_unused(&self, arena: &mut Vec<T>) {
        let mut indices = 0..;
        arena.retain(|_| indices.next().is_some_and(|index| self.0.contains(&index)));
    }

    fn renumber(&self, items: &mut [impl HandlesMut<Id<T>>]) {
        for item in items {
            item.for_each_handle_mut(|used, _| used.0 = self.0.range(..used.0).count());
        }
    }
}

impl Module {
    /// Keeps the last expression, and all that it needs.
    fn compact(&mut self) {
        let (mut exprs, mut globals, mut types) = (Used::new(), Used::new(), Used::new());
        exprs.0.extend(self.exprs.len().checked_sub(1));
        exprs.trace(&mut self.exprs);

        self.exprs.iter().for_each(|expr| globals.add_from(expr));
        globals.drop_unused(&mut self.globals);
        globals.renumber(&mut self.exprs);

        self.exprs.iter().for_each(|expr| types.add_from(expr));
        self.globals.iter().for_each(|global| types.add_from(global));
        types.trace(&mut self.types);
        types.renumber(&mut self.exprs);
        types.renumber(&mut self.globals);
    }

    /// Fails on the first handle of a type that is past the end of its arena.
    fn check_types(&self) -> Result<(), String> {
        let check = |ty: &Id<Type>, _| {
            if ty.0 < self.types.len() { Ok(()) } else { Err(format!("no type {ty:?}")) }
        };
        self.exprs.iter().try_for_each(|expr| expr.try_for_each_handle(check))
    }
}

fn module() -> Module {
    Module {
        types: vec![Type::Int(8), Type::Int(32), Type::Array(id(0), 4), Type::Array(id(1), 16)],
        globals: vec![Global("unused".into(), id(2)), Global("table".into(), id(3))],
        exprs: vec![
            Expr::Load(id(0)),
            Expr::Load(id(1)),
            Expr::Const(5, id(1)),
            Expr::Index { array: id(1), at: id(2) },
        ],
    }
}

fn main() -> Result<(), String> {
    let mut module = module();
    println!("before: {module:?}");
    module.compact();
    println!("after:  {module:?}");
    module.check_types()
}

#[test]
fn only_what_is_used_is_kept() {
    let mut module = module();
    module.compact();
    assert_eq!(
        format!("{module:?}"),
        "Module { types: [Int(32), Array(#0, 16)], globals: [Global(\"table\", #1)], \
         exprs: [Load(#0), Const(5, #0), Index { array: #0, at: #1 }] }"
    );
    module.types.clear();
    assert_eq!(module.check_types(), Err("no type #0".into()));
    nodeinfo_verify::sweep!(crate).run().assert_ok();
}
