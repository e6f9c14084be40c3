// Pointers into parts of variables pass through calls, in every address space.
struct Row { head: i32, items: array<i32, 3> }
alias Table = array<Row, 2>;

// uniform 0: 1 2 3 4  5 6 7 8
@group(0) @binding(0) var<uniform> fixed: Table;
// storage 1: 1 2 3 4  5 6 7 8
@group(0) @binding(1) var<storage> readable: array<Row>;
// storage 2: 1 2 3 4  5 6 7 8
// -> 101 2 3 4  5 6 107 8
@group(0) @binding(2) var<storage, read_write> writable: Table;

// storage 3:
@group(0) @binding(3) var<storage, read_write> out: array<i32>;
var<private> count: u32;
fn put(value: i32) { out[count] = value; count++; }

var<private> own: Table;
var<private> other: i32;
var<workgroup> common_table: Table;
var<workgroup> counters: array<atomic<i32>, 2>;

fn bump_function(p: ptr<function, i32>) { *p += 100; }
fn bump_private(p: ptr<private, i32>) { *p += 100; }
fn bump_workgroup(p: ptr<workgroup, i32>) { *p += 100; }
fn bump_storage(p: ptr<storage, i32, read_write>) { *p += 100; }
fn bump_atomic(p: ptr<workgroup, atomic<i32>>) -> i32 { return atomicAdd(p, 100); }
fn bump_item(row: ptr<function, Row>, i: i32) { bump_function(&row.items[i]); }
fn item(row: ptr<uniform, Row>, i: i32) -> i32 { return row.items[i]; }
fn last_row(rows: ptr<storage, array<Row>>) -> Row { return rows[arrayLength(rows) - 1]; }
fn difference(a: ptr<storage, i32>, b: ptr<storage, i32>) -> i32 { return *a - *b; }

fn swap(a: ptr<function, i32>, b: ptr<private, i32>) {
  let old = *a;
  *a = *b;
  *b = old;
}

@compute @workgroup_size(1)
fn main() {
  let one = fixed[0].head;
  put(item(&fixed[one], one + 1));                                // -> 8
  put(last_row(&readable).items[0]);                              // -> 6
  put(difference(&readable[one].items[one], &readable[0].head));  // -> 6

  bump_storage(&writable[one].items[one]);
  bump_storage(&writable[one - 1].head);

  var local = fixed;
  bump_item(&local[one], one + 1);
  put(local[1].items[2]);  // -> 108

  own = fixed;
  bump_private(&own[one].head);
  bump_private(&other);
  swap(&local[0].items[one], &own[one].head);
  put(local[0].items[1]);  // -> 105
  put(own[1].head);        // -> 3
  put(other);              // -> 100

  common_table = fixed;
  bump_workgroup(&common_table[0].items[one]);
  put(common_table[0].items[1]);     // -> 103
  put(bump_atomic(&counters[one]));  // -> 0
  put(bump_atomic(&counters[1]));    // -> 100

  // A pointer keeps the index that it was formed with.
  var i = one;
  let p = &local[i].head;
  i = 0;
  bump_function(p);
  put(local[0].head);  // -> 1
  put(local[1].head);  // -> 105
}
