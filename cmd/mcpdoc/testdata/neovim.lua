-- An author's session, with Neovim's own commands. Any failure ends it with an error.

local function await(what, done)
  assert(vim.wait(30000, done, 10), "waited in vain for " .. what .. ": " .. vim.inspect(vim.diagnostic.get()))
end

local function edit(file)
  vim.cmd.edit(file)
  await("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
end

local function await_mistakes(count)
  await(count .. " mistakes", function() return #vim.diagnostic.get() == count end)
end

local function ask(method, extra)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.tbl_extend("error", vim.lsp.util.make_position_params(0, client.offset_encoding), extra or {})
  return assert(client:request_sync(method, params, 30000, 0).result, method)
end

edit("definitions/mod/protocol.toml")
vim.fn.setline(2, "titel = 'Mod'")
await_mistakes(1)
vim.fn.setline(2, "title = 'Mod'")
await_mistakes(0)

edit("definitions/mod/packets.nmp")
vim.fn.setline(4, "  from :Pont")
await_mistakes(1)
local mistake = vim.diagnostic.get(0)[1]
assert(mistake.lnum == 3 and mistake.col == 8 and mistake.end_col == 12, vim.inspect(mistake))

vim.fn.cursor(4, 10)
assert(ask("textDocument/completion")[1].label == "Point")
assert(ask("textDocument/documentSymbol")[1].children[2].name == "from")
vim.lsp.buf.code_action({ apply = true })
await_mistakes(0)
vim.lsp.buf.format({ timeout_ms = 30000 })
assert(vim.fn.getline(4) == "  from: Point", vim.fn.getline(4))

vim.fn.cursor(1, #"## 😀 Goes to a [P")
assert(ask("textDocument/hover").contents.value:find("A place%..*4 bytes"))
assert(#ask("textDocument/references", { context = { includeDeclaration = false } }) == 4)
vim.lsp.buf.definition()
await("the jump", function() return vim.fn.getline(".") == "Point -> Struct:" end)

await("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
vim.lsp.buf.rename("Spot")
await("the rename", function() return vim.fn.getline(".") == "Spot -> Struct:" end)
vim.cmd.wall()
assert(#vim.lsp.get_clients() == 1, "one server serves all files")
