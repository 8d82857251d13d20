// Package vscodeproof holds the extension for VS Code to the real tools: its
// grammar to VS Code's tokenizer, which must see in each bundled definition what
// the parser sees, and its package to the program that packs extensions.
package vscodeproof
