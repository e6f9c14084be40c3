//! Compiles a kernel of bench/gpu with naga.

use std::error::Error;

use naga::valid::{Capabilities, ValidationFlags, Validator};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (input, output, bound_loops) = match arguments.as_slice() {
        [input, o, output] if o == "-o" => (input, output, true),
        [flag, input, o, output] if flag == "--no-loop-bounding" && o == "-o" => {
            (input, output, false)
        }
        _ => return Err("usage: naga-compile [--no-loop-bounding] FILE -o OUT".into()),
    };
    let source = std::fs::read_to_string(input)?;
    let module = naga::front::wgsl::parse_str(&source)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    let options = time_naga::guarded_options(bound_loops);
    let words = naga::back::spv::write_vec(&module, &info, &options, None)?;
    let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    Ok(std::fs::write(output, bytes)?)
}
