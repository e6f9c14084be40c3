-- Uses the server through Neovim's own client. The arguments are the current folder's project, and "--whole".

local function shown(value)
  return vim.inspect(value, { newline = " ", indent = "" }):sub(1, 300)
end

local function expect(actual, wanted)
  assert(vim.deep_equal(actual, wanted), ("got %s, wanted %s"):format(shown(actual), shown(wanted)))
end

local function await(what, condition)
  assert(vim.wait(20000, condition, 2), "waited in vain for " .. what)
end

local function client()
  return vim.lsp.get_clients({ bufnr = 0 })[1]
end

local function open(file)
  vim.cmd.edit(vim.fn.fnameescape(file))
  await("the server", client)
  return vim.api.nvim_get_current_buf()
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), "\n") .. "\n"
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "cW") > 0, pattern)
end

local function ask(method, params)
  params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, client().offset_encoding), params or {})
  local response = assert(client():request_sync("textDocument/" .. method, params, 20000, vim.fn.bufnr()))
  return response.result, response.err
end

local function diagnostics()
  ask("hover") -- They come before it.
  return vim.diagnostic.get(0)
end

local function small()
  local main = open("main.wesl")
  local original = text()
  expect(diagnostics(), {})

  go_to("falloff(")
  vim.lsp.buf.hover()
  await("the hover", function() return vim.b.lsp_floating_preview end)
  assert(text(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)):find("How much of the light arrives"))
  go_to([[light, \zsplace)]])
  expect(ask("signatureHelp").activeParameter, 1)

  vim.lsp.inlay_hint.enable()
  await("a hint", function() return #vim.lsp.inlay_hint.get({ bufnr = main }) > 0 end)
  expect(vim.lsp.inlay_hint.get({ bufnr = main })[1].inlay_hint.label, ": f32")
  go_to("falloff(")
  await("tokens", function() return #(vim.lsp.semantic_tokens.get_at_pos() or {}) > 0 end)
  local token = vim.lsp.semantic_tokens.get_at_pos()[1]
  expect({ token.type, vim.fn.getline("."):sub(token.start_col + 1, token.end_col) }, { "function", "falloff" })

  vim.cmd([[%s/falloff(light/falloff(ligth/]])
  local mistake = diagnostics()[1]
  expect(vim.fn.getline(mistake.lnum + 1):sub(mistake.col + 1, mistake.end_col), "ligth")
  vim.lsp.buf.code_action({ apply = true })
  await("the fix", function() return text() == original end)

  vim.cmd([[%s/light.color.*/light./]])
  vim.cmd("startinsert!")
  expect(vim.tbl_map(function(item) return item.label end, ask("completion").items), { "center", "color" })
  vim.cmd("stopinsert")
  local half_typed = text()
  vim.cmd("normal! gggqG")
  expect(text(), half_typed)
  vim.cmd([[%s/light\.$/light . color*strength,1.0) ;/]])
  vim.cmd("normal! gggqG")
  expect(text(), original)

  go_to("falloff(")
  vim.lsp.buf.rename("atténuation")
  await("the rename", function() return text() == original:gsub("falloff", "atténuation") end)
  go_to("atténuation(")
  vim.lsp.buf.definition()
  await("the definition", function() return vim.fn.expand("%:t") == "point.wesl" end)
  expect({ vim.fn.line("."), vim.fn.expand("<cword>") }, { 8, "atténuation" })
  expect(#ask("references", { context = { includeDeclaration = true } }), 3)
  expect(#ask("documentSymbol"), 2)
  expect(vim.diagnostic.get(), {})
  vim.cmd([[%s/color:/colour:/]])
  await("an error in the file that imports it", function() return #vim.diagnostic.get(main) == 1 end)
end

-- The errors of `woad check`, as the editor would have them. It leaves out those in other files.
local function compilers_errors(file, options)
  local command = { "woad", "check", "--diagnostics", "json", "--other-features", "false", file, unpack(options) }
  local errors = {}
  for line in vim.system(command):wait().stdout:gmatch("[^\n]+") do
    local item = vim.json.decode(line)
    if vim.fs.abspath(item.file) == vim.fs.abspath(file) then
      table.insert(errors, ("%d %s"):format(math.max(item.line, 1), item.code))
    end
  end
  return vim.fn.sort(errors)
end

local function editors_errors()
  local errors = {}
  for _, item in ipairs(diagnostics()) do
    if not item.message:find("^in `") then table.insert(errors, ("%d %s"):format(item.lnum + 1, item.code)) end
  end
  return vim.fn.sort(errors)
end

-- Renames the file's first function, which must change no diagnostic and leave no use behind, and then renames it back.
local function rename_and_back()
  vim.fn.cursor(1, 1)
  if vim.fn.search([[^fn \zs\w]], "cW") == 0 then return 0 end
  local name, before, errors = vim.fn.expand("<cword>"), text(), editors_errors()
  local function rename(new_name)
    local edit, refusal = ask("rename", { newName = new_name })
    expect(refusal, nil)
    vim.lsp.util.apply_workspace_edit(edit, client().offset_encoding)
    for uri in pairs(edit.changes) do
      -- Neovim holds back the changes to a buffer for a moment, unless a request is about it.
      vim.api.nvim_buf_call(vim.uri_to_bufnr(uri), function()
        await("the server", client)
        ask("hover")
      end)
    end
    return #ask("references", { context = { includeDeclaration = true } })
  end
  local uses = rename("a_new_name")
  expect(editors_errors(), errors)
  expect(rename(name), uses)
  expect(text(), before)
  return uses
end

local function real(settings, options, step)
  vim.lsp.config("woad", { settings = { woad = settings } })
  local files = vim.fn.glob("**/*.wesl", true, true)
  local count, clean, uses, failures = 0, 0, 0, {}
  local function try(file)
    open(file)
    expect(editors_errors(), compilers_errors(file, options))
    count, clean = count + 1, clean + (#diagnostics() == 0 and 1 or 0)
    local original, formatter = text(), vim.system({ "woad", "fmt", "-" }, { stdin = vim.fn.readblob(file) }):wait()
    local is_parsed = formatter.code == 0
    if is_parsed then uses = uses + rename_and_back() end
    vim.lsp.buf.format({ timeout_ms = 20000 })
    expect(text(), is_parsed and formatter.stdout or original)
  end
  for i = 1, #files, arg[2] == "--whole" and 1 or step do
    local is_fine, failure = pcall(try, files[i])
    if not is_fine then table.insert(failures, files[i] .. ": " .. failure) end
    vim.cmd("silent %bwipeout!")
  end
  print(("%d files agree with the compiler, %d without a diagnostic; %d places renamed\n"):format(count, clean, uses))
  assert(#failures == 0 and clean > 0 and uses > 0, table.concat(failures, "\n"))
end

local function bevy()
  local settings = { packages = {}, constants = { MATERIAL_BIND_GROUP = "3" } }
  local options = { "--constant", "MATERIAL_BIND_GROUP=3", "--feature", "SHADOWS" }
  for name in vim.fs.dir("crates") do
    settings.packages[name] = ("crates/%s/src"):format(name)
    vim.list_extend(options, { "--package", name .. "=" .. settings.packages[name] })
  end
  real(settings, options, 25)
end

local function vello()
  real(vim.empty_dict(), { "--root", "." }, 4)
end

({ small = small, vello = vello, bevy = bevy })[arg[1]]()
