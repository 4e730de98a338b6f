//! Writes random hierarchies, compiles them, and compares every answer with a plain model.
//!
//! `NODEINFO_BATCHES=50 cargo test --test generated -- --ignored` runs more than CI's one batch.

mod hierarchy;
mod source;

use hierarchy::World;
use nodeinfo_tests::{Scratch, VERIFY};

#[test]
#[ignore = "compiles what it generates"]
fn random_hierarchies_mean_what_a_plain_model_says() {
    let scratch = Scratch::user("generated", VERIFY);
    for seed in 0..std::env::var("NODEINFO_BATCHES").map_or(1, |count| count.parse().unwrap()) {
        let world = World::random(seed);
        let output = scratch.write("src/main.rs", &source::program(&world)).cargo("run", &[]);
        assert_eq!(output.lines().count(), world.shapes.len());
        for (shape, line) in output.lines().enumerate() {
            assert_eq!(line, world.answers(shape), "seed {seed}, {}", world.shapes[shape].name);
        }
    }
}
