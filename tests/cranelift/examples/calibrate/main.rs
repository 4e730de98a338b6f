//! Fits the sizes of the `cranelift` example's opcodes to the bytes that Cranelift really emits.

mod generate;
#[path = "../cranelift/view.rs"]
mod view;

use std::error::Error;

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::Function;
use cranelift_codegen::{Context, isa, settings};
use nodeinfo::DefaultNodeCostProvider;
use nodeinfo::prelude::*;
use nodeinfo_verify::{Calibration, CostTable, calibrate_size};

use view::{Op, views};

const TARGETS: [&str; 2] = ["x86_64", "aarch64"];

fn functions() -> Vec<Function> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..300).map(|_| generate::function(&mut rng)).collect()
}

fn calibrate(target: &str, functions: &[Function]) -> Result<Calibration, Box<dyn Error>> {
    let isa = isa::lookup_by_name(target)?.finish(settings::Flags::new(settings::builder()))?;
    let mut samples = Vec::new();
    for function in functions {
        let mut context = Context::for_function(function.clone());
        let code =
            context.compile(&*isa, &mut ControlPlane::default()).map_err(|error| error.inner)?;
        samples.push((views(function), code.code_buffer().len() as f64));
    }
    // No size here needs the data-flow graph, so one provider serves every function.
    Ok(calibrate_size(
        &DefaultNodeCostProvider,
        samples.iter().map(|(views, bytes)| (views, *bytes)),
    )?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let functions = functions();
    let mut table = CostTable::of([Op::TYPE]);
    for target in TARGETS {
        let calibration = calibrate(target, &functions)?;
        println!("{target}: {calibration}");
        table = table.model(&calibration.model(target));
    }
    print!("{table}");
    Ok(())
}

#[test]
fn fitted_sizes_predict_the_code_better_and_differ_by_target() {
    let functions = functions();
    let [x86, arm] = TARGETS.map(|target| calibrate(target, &functions).unwrap());
    for calibration in [&x86, &arm] {
        assert!(calibration.fitted_error() < 0.5 * calibration.declared_error(), "{calibration}");
    }
    // Without the `popcnt` extension, x86-64 counts bits with a long run of shifts and masks.
    let popcount = |calibration: &Calibration| calibration.model("").size(&Op::Popcount).value();
    assert!(popcount(&x86) > 2 * popcount(&arm), "{x86}{arm}");
}
