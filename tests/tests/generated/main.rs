//! Writes random programs, compiles them, and compares every answer with a plain model.
//!
//! `NODEINFO_BATCHES=50 cargo test --test generated -- --ignored` runs more than CI's one batch.

mod hierarchy;
mod nesting;
mod source;

use hierarchy::World;
use nodeinfo_tests::{Scratch, VERIFY, batches};

#[test]
#[ignore = "compiles what it generates"]
fn random_hierarchies_mean_what_a_plain_model_says() {
    let scratch = Scratch::user("generated", VERIFY);
    for seed in 0..batches() {
        let world = World::random(seed);
        let output = scratch.write("src/main.rs", &source::program(&world)).cargo("run", &[]);
        assert_eq!(output.lines().count(), world.shapes.len());
        for (shape, line) in output.lines().enumerate() {
            assert_eq!(line, world.answers(shape), "seed {seed}, {}", world.shapes[shape].name);
        }
    }
}

#[test]
#[ignore = "compiles what it generates"]
fn a_walk_visits_exactly_the_handles_that_were_put_in() {
    let scratch = Scratch::user("nestings", "");
    for seed in 0..batches() {
        let (source, expected) = nesting::program(seed);
        assert!(expected.matches(',').count() > 100, "seed {seed} has too few handles");
        let output = scratch.write("src/main.rs", &source).cargo("run", &[]);
        assert_eq!(output.lines().count(), expected.lines().count());
        for (index, (found, expected)) in output.lines().zip(expected.lines()).enumerate() {
            assert_eq!(found, expected, "seed {seed}, value {index}");
        }
    }
}
