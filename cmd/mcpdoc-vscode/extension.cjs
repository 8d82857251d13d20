// Starts `mcpdoc lsp`, which does all the work.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = async () => {
  const command = vscode.workspace.getConfiguration("mcpdoc").get("path", "mcpdoc");
  client = new LanguageClient(
    "mcpdoc",
    { command, args: ["lsp"] },
    {
      documentSelector: [
        { scheme: "file", language: "nmp" },
        { scheme: "untitled", language: "nmp" },
        { scheme: "file", pattern: "**/{protocol,mcpdoc}.toml" },
        // A rename edits pages too, so the server must know their unsaved text.
        { scheme: "file", pattern: "**/content/**/*.md" },
      ],
    },
  );
  await client.start();
};

exports.deactivate = () => client?.stop();
