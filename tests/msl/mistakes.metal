// A right shader. Each `// old => new` is a mistake to plant in its line, which the checks must then find.
#include <metal_stdlib>

constant metal::array<float2, 2> table = {float2(1.0f), float2(0.0f, 2.0f)};  // constant metal => metal
constant float4 origin = float4(0.0f);  // float4 origin = float4 => metal::float2x2 origin = metal::float2x2

struct Data {
  packed_float3 position;
  metal::atomic_uint count;  // atomic_uint => atomic_int
  metal::float3x3 turn;      // metal::float3x3 => float3x3
  half scale;                // half => double
  uint vertex_count;         // vertex_count => vertex
  uint other;                // other => NAN
  int4 tail[1];
};
static_assert(sizeof(Data) == 96, "");  // 96 => 92

struct Sizes {
  uint data;
};

struct Group {
  device Data* data [[id(0)]];                                   // device Data => Data
  metal::array<metal::texture2d<float>, 2> textures [[id(1)]];  // , 2> => , 3>
  metal::sampler smooth [[id(3)]];                               // id(3) => id(0)
};

float scaled(const device Data& data, thread float& sum) {  // const device => constant
  sum += 1.0f;                                               // sum += => data.scale +=
  return float(data.scale);                                  // float(data.scale) => data.position
}
void clear(threadgroup Sizes& sizes) { sizes = Sizes{}; }  // threadgroup => device
void bump(thread uint& n) { n++; }                          // thread uint => uint

void vectors(float3 f, int3 i, uint3 u, bool3 b, half3 h) {
  f = float3(i);                        // float3(i) => i
  f = float3(h);                        // float3(h) => h
  u = u + uint3(i);                     // uint3(i) => i
  i = i + 1;                            // + 1 => + 1.5f
  f = metal::fmod(f, f);                // metal::fmod(f, f) => f % f
  u = u & u;                            // u = u & u => f = f & f
  b = !b;                               // b = !b => f = !f
  b = f < f;                            // b = f < f => i = f < f
  f = metal::select(f, f, b);           // metal::select(f, f, b) => b ? f : f
  if (metal::all(b)) return;            // metal::all(b) => b
  f.x = f.zy.y;                         // .zy.y => .zy.z
  f.y = f.xz.x;                         // .xz => .xw
  f = float4(f.xy, f.zz).xyz;           // f.zz => f.z
  f = float3(f.xy, 1.0f);               // f.xy => i.xy
  f = float3(1.0f, 2.0f, 3.0f);         // , 3.0f => /**/
  u = as_type<uint3>(f);                // (f) => (h)
  u.x = as_type<uint>(h.xy);            // h.xy => h.x
  i.x = metal::max(i.x, 0);             // , 0) => , 0u)
  f.x = metal::min(f.x, float(h.x));    // float(h.x) => h.x
  f.x = metal::abs(f.x);                // metal::abs => metal::length
  f.x = metal::dot(f, f);               // (f, f) => (i, i)
  f = metal::sign(f);                   // f = metal::sign(f) => i = metal::sign(i)
  f = metal::rsqrt(f);                  // rsqrt => inversesqrt
  f.x = metal::floor(f.x);              // metal::floor => floor
  f = metal::frexp(f, i);               // , i) => , u)
  f = metal::ldexp(f, i);               // , i) => , f)
  u = metal::popcount(u);               // (u) => (f)
  u.x = metal::pack_float_to_unorm2x16(f.xy);  // f.xy => f
  u.x = uint(i.x);                      // uint(i.x) => i.x
  h.x = 1.5h;                           // 1.5h => f.x
  b.x = (u.x & 1u) == 0u;               // (u.x & 1u) => u.x & 1u
  const Sizes sizes = {u.x};            // {u.x} => {.data = u.x}
  if (sizes.data > 0u) return;          // if ( => if (uint n = 0; n +
}

void matrices(metal::float2x3 m, metal::half2x3 h, float2 v) {
  float3 column = m * v;              // m * v => v * m
  m = metal::float2x3(h);             // metal::float2x3(h) => h
  m = metal::float2x3(column, column);  // column, column => column, column, column
  m = m * 2.0f;                       // m * 2.0f => m * m
  m = m - m;                          // m - m => m / m
  v.x = metal::determinant(metal::transpose(m) * m);  // metal::transpose(m) * m => m
}

void textures(metal::texture1d<float> line, metal::texture2d_array<uint> layers, metal::depthcube<float> cube,
              metal::depth2d_ms<float> samples,  // <float> => <uint>
              metal::texture2d<float, metal::access::write> target,  // access::write => access::read
              metal::texture3d<int, metal::access::read_write> volume,  // access::read_write => access::read
              metal::sampler s, uint n, float3 f) {
  float4 color = line.read(n);          // read(n) => read(n, n)
  n = line.get_width();                 // width() => width(n)
  n = layers.get_array_size();          // layers. => line.
  n = layers.read(uint2(n), n, n).x;    // uint2(n) => int2(0)
  n = layers.gather(s, f.xy, n, int2(0), metal::component::y).x;  // int2(0), => /**/
  color = line.sample(s, f.x);          // f.x) => f.x, metal::level(0.0f))
  f.x = cube.sample_compare(s, f, 0.5f, metal::level(0.0f));  // metal::level(0.0f) => int2(1)
  f.x = cube.sample(s, f, metal::gradientcube(f, f));  // gradientcube => gradient3d
  f.x = cube.sample(s, f);              // (s, f) => (s, f).x
  f.x = samples.read(uint2(n), n);      // uint2(n), n => uint2(n)
  n = samples.get_num_samples();        // samples() => mip_levels()
  target.write(color, uint2(n));        // color, uint2(n) => uint2(n), color
  n = target.get_height();              // get_height() => read(uint2(n)).x
  volume.fence();                       // volume => target
  volume.write(int4(1), uint3(n));      // int4(1) => color
}

void simdgroups(device float* numbers, uint n) {
  n = metal::simd_xor(n);                    // (n) => (1.0f)
  n = metal::simd_shuffle(n, ushort(n));     // (n, ushort(n)) => (n > 0u, ushort(n))
  n = uint(ulong(metal::simd_ballot(true)));  // uint(ulong(metal::simd_ballot(true))) => metal::simd_ballot(true)
  metal::simdgroup_float8x8 m;               // float8x8 => half8x8
  metal::simdgroup_matrix<half, 8, 8> other;  // 8, 8 => 16, 16
  metal::simdgroup_load(m, numbers, n);      // numbers => &n
  metal::simdgroup_multiply(m, m, m);        // metal::simdgroup_multiply(m, m, m) => m = m + m
}

[[max_total_threads_per_threadgroup(64)]]
kernel void compute(                                // compute => main
    uint3 id [[thread_position_in_grid]],           // position_in_grid => index_in_threadgroup
    uint lane [[thread_index_in_simdgroup]],        // thread_index_in_simdgroup => vertex_id
    device Data& data [[buffer(0)]],                // buffer(0) => texture(0)
    constant Sizes& sizes [[buffer(30)]],           // 30 => 31
    constant Group& group [[buffer(1)]],            // (1) => (0)
    metal::sampler s [[sampler(15)]],               // 15 => 16
    metal::texture2d<float> t [[texture(0)]],       // [[texture(0)]] => /**/
    threadgroup Sizes& shared [[threadgroup(0)]]) {  // threadgroup(0) => buffer(2)
  float sum = 0.0f;                                 // float sum => const float sum
  sum = scaled(data, sum);
  clear(shared);
  shared = sizes;                                   // shared = sizes => sizes = shared
  data.position = data.turn * float3(data.position);  // float3(data.position) => data.position
  id = as_type<uint3>(float3(data.position));       // float3(data.position) => data.position
  metal::atomic_store_explicit(&data.count, 1u, metal::memory_order_relaxed);  // relaxed => seq_cst
  lane = metal::atomic_load_explicit(&data.count, metal::memory_order_relaxed);  // &data.count => &data.other
  lane = data.vertex_count;                         // vertex_count => count
  metal::atomic_compare_exchange_weak_explicit(     // weak => strong
      &data.count, &lane, 2u, metal::memory_order_relaxed, metal::memory_order_relaxed);  // &lane => lane
  metal::threadgroup_barrier(metal::mem_flags::mem_device);  // metal::mem_flags::mem_device => /**/
}

struct Attributes {
  float4 position [[attribute(0)]];  // attribute(0) => user(locn0)
  uint2 bones [[attribute(30)]];     // uint2 => bool2
};

struct Outputs {
  float4 position [[position, invariant]];  // position, invariant => user(locn9)
  float size [[point_size]];                // float => half
  float planes [[clip_distance]] [2];       // float => float2
  uint material [[user(locn0)]];            // user(locn0) => color(0)
  float2 uv [[user(locn1)]];                // locn1 => locn0
};

vertex Outputs place(Attributes in [[stage_in]], uint index [[vertex_id]]) {  // vertex_id => sample_id
  return Outputs{};
}

struct Varyings {
  uint material [[user(locn0), flat]];                   // , flat => /**/
  float2 uv [[user(locn1), centroid_no_perspective]];  // centroid_no_perspective => centroid
};

struct Targets {
  float4 color [[color(0), index(0)]];
  float4 blend [[color(0), index(1)]];  // index(1) => index(0)
  float depth [[depth(less)]];          // depth(less) => depth
  uint mask [[sample_mask]];            // uint => int
};

fragment Targets shade(Varyings in [[stage_in]], bool is_front [[front_facing]]) {  // bool => uint
  metal::discard_fragment();  // metal::discard_fragment() => discard
  return Targets{};
}
