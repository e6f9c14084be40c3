//! naga's half of the benchmark. bench/cpu/meter.py describes the input and output.

use std::hint::black_box;
use std::io::BufRead;
use std::time::{Duration, Instant};

use naga::back::{pipeline_constants, spv, PipelineConstants};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

const LEAST_SAMPLES: usize = 3;
const LEAST_TIME: Duration = Duration::from_millis(2);
const SHORTEST_SAMPLE: Duration = Duration::from_micros(20);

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

/// The size of the job's output, or nothing if the shader is refused.
fn run(job: &str, source: &str, options: &spv::Options) -> Option<usize> {
    match job {
        "read" => Some(0),
        "check" => black_box(check(source)).map(|_| 0),
        "compile" => black_box(compile(source, options)).map(|words| words.len()),
        _ => None,
    }
}

fn best_nanoseconds<T>(job: impl Fn() -> T) -> f64 {
    let (begin, mut best, mut samples, mut runs) = (Instant::now(), f64::MAX, 0, 1);
    while samples < LEAST_SAMPLES || begin.elapsed() < LEAST_TIME {
        let start = Instant::now();
        for _ in 0..runs {
            job();
        }
        let sample = start.elapsed();
        if sample < SHORTEST_SAMPLE {
            runs *= 2;
        } else {
            best = best.min(sample.as_nanos() as f64 / f64::from(runs));
            samples += 1;
        }
    }
    best
}

fn main() -> std::io::Result<()> {
    let options = time_naga::guarded_options(false);
    std::panic::set_hook(Box::new(|_| {}));
    for line in std::io::stdin().lock().lines() {
        let line = line?;
        let [mode, job, path, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(std::io::ErrorKind::InvalidInput.into());
        };
        let source = std::fs::read(path)?;
        let source = String::from_utf8_lossy(&source);
        let job = || run(job, &source, &options);
        let start = Instant::now();
        let result = std::panic::catch_unwind(job);
        let first_run = start.elapsed().as_nanos();
        match result {
            Ok(Some(size)) if mode == "first-run" => println!("{size} {first_run}"),
            Ok(Some(size)) if mode == "time" => println!("{size} {}", best_nanoseconds(job)),
            Ok(Some(size)) => println!("{size}"),
            _ => println!(),
        }
    }
    Ok(())
}
