// woad check
fn f() { g(); /* never /* closed */ }
//            ^^ error: this comment is never closed with `*/` [unclosed-comment]
//| note +0 `/*`: comments nest, so this one needs a `*/` of its own
fn g() {}
