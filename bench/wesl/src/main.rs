//! The `wesl` crate's half of the benchmark of linking. bench/cpu/linking.py describes the input.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hint::black_box;
use std::io::{self, BufRead};
use std::path::Path;
use std::time::{Duration, Instant};

use wesl::error::ResolveError;
use wesl::syntax::{ModulePath, PathOrigin};
use wesl::{CompileOptions, Resolver};

const LEAST_SAMPLES: usize = 3;
const LEAST_TIME: Duration = Duration::from_millis(2);

fn module_path(package: &str, segments: Vec<String>) -> ModulePath {
    ModulePath::new(PathOrigin::Package(package.to_string()), segments)
}

fn parse_path(text: &str) -> ModulePath {
    let mut parts = text.split("::");
    let package = parts.next().unwrap_or_default();
    module_path(package, parts.map(str::to_string).collect())
}

/// In memory, so that no time goes to the disk.
struct Sources(HashMap<ModulePath, String>);

impl Sources {
    fn read(folder: &Path) -> io::Result<Self> {
        let mut sources = HashMap::new();
        for entry in folder.read_dir()? {
            let entry = entry?;
            let path = parse_path(&entry.file_name().to_string_lossy());
            sources.insert(path, std::fs::read_to_string(entry.path())?);
        }
        Ok(Self(sources))
    }
}

impl Resolver for Sources {
    fn resolve_source<'a>(&'a self, path: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        let source = self.0.get(&self.canonical_path(path));
        let missing = || ResolveError::ModuleNotFound(path.clone(), String::new());
        source.map(Cow::from).ok_or_else(missing)
    }

    /// The crate calls a package by the chain of its users, as in `bevy_pbr/bevy_render`.
    fn canonical_path(&self, path: &ModulePath) -> ModulePath {
        match &path.origin {
            PathOrigin::Package(chain) => {
                let package = chain.rsplit('/').next().unwrap_or_default();
                module_path(package, path.components.clone())
            }
            _ => path.clone(),
        }
    }
}

/// The crate's fastest way to the same result: the root's declarations, and what they use.
fn options(features: &[&str]) -> CompileOptions {
    let mut options = CompileOptions {
        keep_main: true,
        sourcemap: false,
        validate: false,
        visibility: false,
        ..Default::default()
    };
    for feature in features {
        options.features.set(feature, true);
    }
    options
}

fn best_nanoseconds<T>(job: impl Fn() -> T) -> u128 {
    let (begin, mut best, mut samples) = (Instant::now(), Duration::MAX, 0);
    while samples < LEAST_SAMPLES || begin.elapsed() < LEAST_TIME {
        let start = Instant::now();
        black_box(job());
        best = best.min(start.elapsed());
        samples += 1;
    }
    best.as_nanos()
}

fn main() -> io::Result<()> {
    for line in io::stdin().lock().lines() {
        let line = line?;
        let [_, _, folder, root, ref features @ ..] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            return Err(io::ErrorKind::InvalidInput.into());
        };
        let sources = Sources::read(Path::new(folder))?;
        let (root, options) = (parse_path(root), options(features));
        let job = || wesl::compile(&root, &options, &sources).map(|made| made.to_string().len());
        match job() {
            Ok(size) => println!("{size} {}", best_nanoseconds(job)),
            Err(error) => {
                eprintln!("wesl: {root}: {error}");
                println!();
            }
        }
    }
    Ok(())
}
