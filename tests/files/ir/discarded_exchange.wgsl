// woad compile --format ir
// A demoted invocation is told that its exchange succeeded, so that a loop which retries it ends.
@group(0) @binding(0) var<storage, read_write> lock: atomic<u32>;
@fragment fn main() {
  discard;
  atomicCompareExchangeWeak(&lock, 0, 1);
}
//= @is_discarded.0: ptr<private, bool> = var false
//= @lock.1: ptr<storage, atomic<u32>, read_write> = var group(0) binding(0)
//= fragment @main.0
//=
//= fn @main.0 -> void
//=   store @is_discarded.0, true
//=   if true
//=   else
//=     %3: __atomic_compare_exchange_result = atomicCompareExchangeWeak @lock.1, 0u, 1u
//=   end_if
//=   %5: bool = load @is_discarded.0
//=   if %5
//=     kill
//=   end_if
//=   return
