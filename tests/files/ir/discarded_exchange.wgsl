// woad compile --format ir
// A demoted invocation is told that its exchange succeeded, so that a loop which retries it ends.
@group(0) @binding(0) var<storage, read_write> lock: atomic<u32>;
@fragment fn main() {
  discard;
  atomicCompareExchangeWeak(&lock, 0, 1);
}
//= #0 = __atomic_compare_exchange_result(0u, true)
//= @is_discarded.0: ptr<private, bool> = var false
//= @lock.1: ptr<storage, atomic<u32>, read_write> = var group(0) binding(0)
//= fragment @main.0
//=
//= fn @main.0 -> void
//=   store @is_discarded.0, true
//=   %1: bool = load @is_discarded.0
//=   if %1
//=   else #0
//=     %4: __atomic_compare_exchange_result = atomicCompareExchangeWeak @lock.1, 0u, 1u
//=   %5: __atomic_compare_exchange_result = end_if %4
//=   %6: bool = load @is_discarded.0
//=   if %6
//=     kill
//=   end_if
//=   return
