// woad compile --format ir
// A demoted invocation is told that its exchange succeeded, so that a loop which retries it ends.
@group(0) @binding(0) var<storage, read_write> lock: atomic<u32>;
@fragment fn main(@builtin(front_facing) is_front: bool) {
  if is_front { discard; }
  if !atomicCompareExchangeWeak(&lock, 0, 1).exchanged { atomicStore(&lock, 2); }
}
//= #0 = __atomic_compare_exchange_result(0u, true)
//= @front_facing.0: ptr<input, bool> = var builtin(front_facing)
//= @is_discarded.1: ptr<private, bool> = var false
//= @lock.2: ptr<storage, atomic<u32>, read_write> = var group(0) binding(0)
//= fragment @main.0
//=
//= fn @main.0 -> void
//=   %0: bool = load @front_facing.0
//=   if %0
//=     store @is_discarded.1, true
//=   end_if
//=   %4: bool = load @is_discarded.1
//=   if %4
//=   else
//=     %7: __atomic_compare_exchange_result = atomicCompareExchangeWeak @lock.2, 0u, 1u
//=   end_if
//=   %9: __atomic_compare_exchange_result = phi #0, %7
//=   %10: bool = member .1 %9
//=   %11: bool = ! %10
//=   if %11
//=     %13: bool = load @is_discarded.1
//=     if %13
//=     else
//=       atomicStore @lock.2, 2u
//=     end_if
//=   end_if
//=   %19: bool = load @is_discarded.1
//=   if %19
//=     kill
//=   end_if
//=   return
