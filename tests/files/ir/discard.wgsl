// woad compile --format ir
// `count` is guarded only where a `discard` may have come before it.
@group(0) @binding(0) var<storage, read_write> hits: atomic<u32>;
fn count() -> u32 { return atomicAdd(&hits, 1); }
@fragment fn shade() -> @location(0) u32 {
  discard;
  return count();
}
@compute @workgroup_size(1) fn tally() { count(); }
//= @result.0: ptr<output, u32> = var location(0)
//= @is_discarded.1: ptr<private, bool> = var false
//= @hits.2: ptr<storage, atomic<u32>, read_write> = var group(0) binding(0)
//= fragment @shade.0
//= compute @tally.1 1u 1u 1u
//=
//= fn @shade.0 -> void
//=   store @is_discarded.1, true
//=   %1: u32 = call @count.2
//=   %2: bool = load @is_discarded.1
//=   if %2
//=     kill
//=   end_if
//=   store @result.0, %1
//=   return
//=
//= fn @tally.1 -> void
//=   %0: u32 = call @count.3
//=   return
//=
//= fn @count.2 -> u32
//=   %0: bool = load @is_discarded.1
//=   if %0
//=   else
//=     %3: u32 = atomicAdd @hits.2, 1u
//=   end_if
//=   %5: u32 = phi 0u, %3
//=   return %5
//=
//= fn @count.3 -> u32
//=   %0: u32 = atomicAdd @hits.2, 1u
//=   return %0
