// At the start.   


/* A block /* that nests */ */
  /**
   * It moves with its first line.
   */
struct Light { // after a brace
  position: vec3f, // aligned
  range: f32,
  color: vec4f,          // with the first
  /* @offset(32) */ kind: u32, // one that goes on
                               // on the next line

  on: u32 /* last */
  // before the brace
}

fn empty() { /* nothing */ }
fn emptier(/* none */) {
  // nothing

}
@vertex // after an attribute
fn f(a: f32, // first
     b: f32 /* second */) // before the body
{

  let x = g(/* scale */ 2.0, a /* angle */ * b /* end */); // a long line's comment does not make the code wrap
  let y = 1; // nor does it
  let zz = 2; // draw these along
  let sum = a // one
    + b; // two
  let product = a * // one
    b * // two
    c;
  let below = // why
    a;
  if a < b { // then
    return;
  }
  // otherwise
  else {
    g(a,
      // about b
      b
      // and no more
    );
  } // end
    /* It stays, since
  this line is further left. */
  let /* here */ z // and here
    : f32 = 1;
}
// At the end, with no line break.