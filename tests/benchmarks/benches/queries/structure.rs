//! What a structured IR asks beside costs and operands: a fact, and the size of nested bodies.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, DefaultNodeCostProvider, graph_size};

use crate::{NODES, PERIOD};

#[node_info(cycles = 1, size = 1, inputs = u32, facts(const writes_memory: bool = false))]
enum Stmt {
    Add(u32, u32),
    #[node_info(size = 4)]
    Div(u32, u32),
    #[node_info(size = 2, writes_memory = *is_volatile)]
    Load {
        address: u32,
        is_volatile: bool,
    },
    #[node_info(size = 2, writes_memory)]
    Store(u32, u32),
    #[node_info(size = 3)]
    Loop(#[node_info(region)] Vec<Stmt>),
}

/// One statement in eight is a loop of four, down to a depth of three.
fn statement(random: usize) -> Stmt {
    fn nested(rng: &mut fastrand::Rng, depth: u8) -> Stmt {
        match rng.u8(..8) {
            0 if depth < 3 => Stmt::Loop((0..4).map(|_| nested(rng, depth + 1)).collect()),
            1 => Stmt::Div(1, 2),
            2 | 3 => Stmt::Load { address: 1, is_volatile: rng.bool() },
            4 => Stmt::Store(1, 2),
            _ => Stmt::Add(1, 2),
        }
    }

    nested(&mut fastrand::Rng::with_seed(random as u64), 0)
}

fn writes_memory_by_hand(stmt: &Stmt) -> bool {
    match stmt {
        Stmt::Load { is_volatile, .. } => *is_volatile,
        Stmt::Store(..) => true,
        Stmt::Add(..) | Stmt::Div(..) | Stmt::Loop(_) => false,
    }
}

fn size_by_hand(stmt: &Stmt) -> u64 {
    match stmt {
        Stmt::Add(..) => 1,
        Stmt::Div(..) => 4,
        Stmt::Load { .. } | Stmt::Store(..) => 2,
        Stmt::Loop(body) => 3 + body.iter().map(size_by_hand).sum::<u64>(),
    }
}

group! { fact, statement,
    by_hand: |graph| graph.iter().map(|stmt| u64::from(writes_memory_by_hand(stmt))).sum(),
    generated: |graph| graph.iter().map(|stmt| u64::from(stmt.writes_memory())).sum()
}

group! { size_of_regions, statement,
    by_hand: |graph| graph.iter().map(size_by_hand).sum(),
    declared: |graph| graph_size(&DefaultNodeCostProvider, graph).known_part(),
    under_a_model: {
        let model = CostModel::new("").with_size(Stmt::TYPE.variant("Div"), SIZE_4);
        move |graph: &[Stmt]| graph_size(&model, graph).known_part()
    }
}
