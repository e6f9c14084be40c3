//! naga's half of the benchmark. bench/cpu/meter.py describes the input and output.

use std::hint::black_box;
use std::io::BufRead;
use std::time::{Duration, Instant};

use naga::back::{glsl, hlsl, msl, pipeline_constants, spv, wgsl, PipelineConstants};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::Module;

const LEAST_SAMPLES: usize = 3;
const LEAST_TIME: Duration = Duration::from_millis(2);
const SHORTEST_SAMPLE: Duration = Duration::from_micros(20);

struct Options {
    spirv: spv::Options<'static>,
    msl: msl::Options,
    hlsl: hlsl::Options,
    glsl: glsl::Options,
}

/// Gives the size of its output.
type Writer = fn(&Module, &ModuleInfo, &Options) -> Option<usize>;

fn write_spirv(module: &Module, info: &ModuleInfo, options: &Options) -> Option<usize> {
    let words = spv::write_vec(module, info, &options.spirv, None).ok()?;
    Some(black_box(words).len())
}

fn write_msl(module: &Module, info: &ModuleInfo, options: &Options) -> Option<usize> {
    let (text, made) = msl::write_string(module, info, &options.msl, &Default::default()).ok()?;
    let is_whole = made.entry_point_names.iter().all(Result::is_ok);
    is_whole.then_some(black_box(text).len())
}

fn write_hlsl(module: &Module, info: &ModuleInfo, options: &Options) -> Option<usize> {
    let (mut text, pipeline) = (String::new(), Default::default());
    let mut writer = hlsl::Writer::new(&mut text, &options.hlsl, &pipeline);
    let made = writer.write(module, info, None).ok()?;
    let is_whole = made.entry_point_names.iter().all(Result::is_ok);
    is_whole.then_some(black_box(text).len())
}

/// A file for each entry point.
fn write_glsl(module: &Module, info: &ModuleInfo, options: &Options) -> Option<usize> {
    let write = |entry: &naga::EntryPoint| {
        let pipeline = glsl::PipelineOptions {
            shader_stage: entry.stage,
            entry_point: entry.name.clone(),
            multiview: None,
        };
        let (mut text, checks) = (String::new(), time_naga::BOUNDS_CHECKS);
        let writer = glsl::Writer::new(&mut text, module, info, &options.glsl, &pipeline, checks);
        writer.ok()?.write().ok()?;
        Some(black_box(text).len())
    };
    module.entry_points.iter().map(write).sum()
}

fn check(source: &str) -> Option<(Module, ModuleInfo)> {
    let module = naga::front::wgsl::parse_str(source).ok()?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    let info = validator.validate(&module).ok()?;
    Some((module, info))
}

fn compile(source: &str, options: &Options, write: Writer) -> Option<usize> {
    let (module, info) = check(source)?;
    let mut constants = PipelineConstants::default();
    for (_, item) in module.overrides.iter().filter(|(_, o)| o.init.is_none()) {
        constants.insert(item.id.map(|id| id.to_string()).or(item.name.clone())?, 1.0);
    }
    let (module, info) =
        pipeline_constants::process_overrides(&module, &info, None, &constants).ok()?;
    write(&module, &info, options)
}

/// naga validates what it has read, as its writer needs. It does not read its WGSL again.
fn lift(binary: &[u8]) -> Option<usize> {
    let module = naga::front::spv::parse_u8_slice(binary, &Default::default()).ok()?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    let info = validator.validate(&module).ok()?;
    let text = wgsl::write_string(&module, &info, wgsl::WriterFlags::empty()).ok()?;
    Some(black_box(text).len())
}

/// The size of the job's output, or nothing if the shader is refused.
fn run(job: &str, bytes: &[u8], source: &str, options: &Options) -> Option<usize> {
    match job {
        "read" => Some(0),
        "check" => black_box(check(source)).map(|_| 0),
        "compile" => compile(source, options, write_spirv),
        "msl" => compile(source, options, write_msl),
        "hlsl" => compile(source, options, write_hlsl),
        "glsl" => compile(source, options, write_glsl),
        "lift" => lift(bytes),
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
    let options = Options {
        spirv: time_naga::guarded_options(false),
        msl: time_naga::msl_options(),
        hlsl: time_naga::hlsl_options(),
        glsl: Default::default(),
    };
    std::panic::set_hook(Box::new(|_| {}));
    for line in std::io::stdin().lock().lines() {
        let line = line?;
        let [mode, job, path, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(std::io::ErrorKind::InvalidInput.into());
        };
        let bytes = std::fs::read(path)?;
        let source = String::from_utf8_lossy(&bytes);
        let job = || run(job, &bytes, &source, &options);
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
