-- Drives Neovim's own client on main.st, in the working directory. It prints what it is told, a line for each answer.
local client = vim.lsp.start_client({ cmd = { vim.env.TENURE, '--lsp' }, root_dir = vim.fn.getcwd() })
vim.cmd('edit main.st')
vim.lsp.buf_attach_client(0, client)

local function say(...) io.stdout:write(table.concat({ ... }, ' '), '\n') end
local function ask(method, line, byte)
  vim.api.nvim_win_set_cursor(0, { line, byte })
  return vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(), 60000)[client].result
end

vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end, 5)
local found = vim.diagnostic.get(0)[1]
say(vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1], found.message)

local target = ask('textDocument/definition', 1, vim.fn.getline(1):find('deposit:'))[1]
say(vim.fn.fnamemodify(vim.uri_to_fname(target.uri), ':t'), target.range.start.line + 1)

vim.api.nvim_buf_set_lines(0, 1, -1, true, { "'😀' size. Account new dep " })
say(ask('textDocument/completion', 2, #vim.fn.getline(2) - 1).items[1].label)
vim.cmd('quitall!')
