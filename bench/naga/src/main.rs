//! naga's half of the benchmark. bench/run.py describes the input and output.

use std::hint::black_box;
use std::io::BufRead;
use std::time::{Duration, Instant};

use naga::back::{pipeline_constants, spv, PipelineConstants};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

const LEAST_RUNS: usize = 3;
const LEAST_TIME: Duration = Duration::from_millis(2);

fn check(source: &str) -> Option<(naga::Module, ModuleInfo)> {
    let module = naga::front::wgsl::parse_str(source).ok()?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    let info = validator.validate(&module).ok()?;
    Some((module, info))
}

fn compile(source: &str, options: &spv::Options) -> Option<Vec<u32>> {
    let (module, info) = check(source)?;
    let mut constants = PipelineConstants::default();
    for (_, item) in module.overrides.iter().filter(|(_, o)| o.init.is_none()) {
        constants.insert(item.id.map(|id| id.to_string()).or(item.name.clone())?, 1.0);
    }
    let (module, info) =
        pipeline_constants::process_overrides(&module, &info, None, &constants).ok()?;
    spv::write_vec(&module, &info, options, None).ok()
}

fn best_nanoseconds<T>(work: impl Fn() -> T) -> u128 {
    let (begin, mut best, mut runs) = (Instant::now(), Duration::MAX, 0);
    while runs < LEAST_RUNS || begin.elapsed() < LEAST_TIME {
        let start = Instant::now();
        drop(black_box(work()));
        best = best.min(start.elapsed());
        runs += 1;
    }
    best.as_nanos()
}

fn main() -> std::io::Result<()> {
    let options = time_naga::guarded_options(false);
    std::panic::set_hook(Box::new(|_| {}));
    for line in std::io::stdin().lock().lines() {
        let source = std::fs::read(line?.split('\t').next().unwrap_or_default())?;
        let source = String::from_utf8_lossy(&source);
        match std::panic::catch_unwind(|| compile(&source, &options)) {
            Ok(Some(words)) => println!(
                "{} {} {}",
                best_nanoseconds(|| check(&source)),
                best_nanoseconds(|| compile(&source, &options)),
                words.len()
            ),
            _ => println!(),
        }
    }
    Ok(())
}
