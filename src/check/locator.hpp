// From an instruction back to the source that it was made from, for the messages of the analyses.
#pragma once

#include "ir/module.hpp"
#include "syntax/tree.hpp"

namespace woad::check {

class Locator {
 public:
  explicit Locator(const syntax::Tree& tree) : tree_(tree) {}
  // As `analysis::Context::locate`.
  Span locate(const ir::Inst& inst, uint32_t argument);

 private:
  // What has a token for its position.
  struct Owner {
    syntax::ExprId expr = syntax::ExprId::kNone;
    syntax::StmtId stmt = syntax::StmtId::kNone;
  };
  void index();

  const syntax::Tree& tree_;
  IdVector<syntax::TokenId, Owner> owners_;  // Made on first use.
};

}  // namespace woad::check
