//! Sizes, filters and edges, on one IR in three shapes.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, DefaultNodeCostProvider as Declared, graph_size};

use crate::{NODES, PERIOD};

#[node_info(abstract)]
struct Binary {
    #[node_info(input)]
    x: u32,
    #[node_info(input)]
    y: Option<u32>,
}

trait ByHand: NodeInfo {
    fn size_by_hand(&self) -> u32;
}

/// One IR in three shapes: bare opcodes, boxed structs, and an enum of those structs.
macro_rules! ir {
    ($($name:ident $size:literal)*) => {
        #[node_info]
        #[derive(Clone, Copy)]
        enum Opcode {
            $(#[node_info(size = $size)] $name,)*
        }

        #[node_info(transparent)]
        enum Inline {
            $($name($name),)*
        }

        $(
            #[node_info(size = $size)]
            struct $name(#[node_info(parent)] Binary, #[node_info(input)] [u32; $size % 3]);

            impl ByHand for $name {
                fn size_by_hand(&self) -> u32 {
                    $size
                }
            }
        )*

        impl Opcode {
            const ALL: &[Self] = &[$(Self::$name),*];

            fn pick(random: usize) -> Self {
                Self::ALL[random % Self::ALL.len()]
            }

            fn size_by_hand(self) -> u32 {
                match self {
                    $(Self::$name => $size,)*
                }
            }

            fn boxed(self) -> Box<dyn ByHand> {
                match self {
                    $(Self::$name => Box::new($name(Binary { x: 1, y: Some(2) }, [3; _])),)*
                }
            }

            fn inline(self) -> Inline {
                match self {
                    $(Self::$name => Inline::$name($name(Binary { x: 1, y: Some(2) }, [3; _])),)*
                }
            }
        }

        impl Inline {
            fn size_by_hand(&self) -> u32 {
                match self {
                    $(Self::$name(_) => $size,)*
                }
            }

            fn inputs_by_hand(&self, mut visit: impl FnMut(&u32)) {
                match self {
                    $(Self::$name($name(base, rest)) => {
                        visit(&base.x);
                        base.y.iter().for_each(&mut visit);
                        rest.iter().for_each(visit);
                    })*
                }
            }
        }
    };
}

ir! {
    Add 1 Sub 1 Mul 2 Div 8 Rem 9 And 1 Or 1 Xor 1 Shl 1 Shr 2 Rotate 3 Min 3 Max 3 Compare 2 Select 2
    Load 1 Store 1 Swap 4 Call 6 Branch 2 Switch 16 Return 2 Allocate 32 Check 5
}

fn sum<N>(graph: &[N], size: impl Fn(&N) -> u32) -> u64 {
    graph.iter().map(|node| u64::from(size(node))).sum()
}

/// Totals under a model that has that many entries, which change nothing.
fn under_model(entries: usize) -> impl Fn(&[Inline]) -> u64 {
    let classes = Opcode::ALL.iter().take(entries).map(|opcode| opcode.inline().node_class());
    let model =
        classes.fold(CostModel::new("target"), |model, class| model.with_size(class, class.size()));
    move |graph| graph_size(&model, graph).known_part()
}

group! { opcodes, Opcode::pick,
    by_hand: |graph| sum(graph, |opcode| opcode.size_by_hand()),
    estimated_size: |graph| sum(graph, |opcode| opcode.estimated_size().value()),
    total: |graph| graph_size(&Declared, graph).known_part()
}

group! { boxed, |random| Opcode::pick(random).boxed(),
    by_hand: |graph| sum(graph, |node| node.size_by_hand()),
    total: |graph| graph_size(&Declared, graph).known_part()
}

group! { transparent, |random| Opcode::pick(random).inline(),
    by_hand: |graph| sum(graph, Inline::size_by_hand),
    total: |graph| graph_size(&Declared, graph).known_part(),
    total_under_2_entries: under_model(2),
    total_under_24_entries: under_model(24)
}

group! { filter, |random| Opcode::pick(random).inline(),
    by_hand: |graph| sum(graph, |node| matches!(node, Inline::Div(_)).into()),
    of_class: |graph| graph.of_class(Div::TYPE).count() as u64
}

group! { inputs, |random| Opcode::pick(random).inline(),
    by_hand: |graph| {
        let mut sum = 0;
        for node in graph {
            node.inputs_by_hand(|id| sum += u64::from(*id));
        }
        sum
    },
    for_each_input: |graph| {
        let mut sum = 0;
        for node in graph {
            node.for_each_input(|id: &u32, _| sum += u64::from(*id));
        }
        sum
    }
}
