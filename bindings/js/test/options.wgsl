// Each option changes what this compiles to.
@group(0) @binding(0) var<storage, read_write> numbers: array<u32>;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var video: texture_external;
var<workgroup> total: atomic<u32>;
override größe = 1.0;
@id(7) override flag = false;

@vertex fn place() -> @builtin(position) vec4f { return vec4(größe); }

@fragment fn shade(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
  if at.x > 1 || flag { discard; }
  return textureLoad(image, vec2u(at.xy), 0).x + textureLoad(video, vec2u(at.xy)).x;
}

@compute @workgroup_size(4) fn count() { numbers[atomicAdd(&total, 1)] = 1; }
