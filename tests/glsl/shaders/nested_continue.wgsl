// Mesa gets a `continue` wrong that passes through more than one switch.

// storage 0: 6
@group(0) @binding(0) var<storage> six: u32;
// storage 1: 0*6
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
  for (var i = 0u; i < six; i++) {
    switch i {
      case 0: {}
      default: {
        switch i / 2 {
          case 1: {
            switch i {
              case 2: { continue; }
              default: {
                for (var k = 0u; k < six; k++) {
                  if k < 4 { continue; }
                  out[i] += 1000;
                }
              }
            }
            out[i] += 100;
          }
          default: { if i == 4 { continue; } }
        }
        out[i] += 10;
      }
    }
    out[i] += 1;  // -> 1 11 0 2111 0 11
  }
}
