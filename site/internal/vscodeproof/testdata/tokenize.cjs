// Reads a JSON list of texts, and prints for each its tokens with their innermost scopes.
// The argument is the path of the grammar.

const fs = require("node:fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

async function main() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(fs.readFileSync(process.argv[2], "utf8")),
  });
  const grammar = await registry.loadGrammar("source.nmp");
  const tokens = JSON.parse(fs.readFileSync(0, "utf8")).map((text) => {
    let state = textmate.INITIAL;
    return text.split("\n").flatMap((line, index) => {
      const result = grammar.tokenizeLine(line, state);
      state = result.ruleStack;
      return result.tokens.map((token) => ({ line: index + 1, start: token.startIndex, end: token.endIndex, scope: token.scopes.at(-1) }));
    });
  });
  process.stdout.write(JSON.stringify(tokens));
}

main();
