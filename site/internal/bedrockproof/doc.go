// Package bedrockproof has only tests. They hold the bundled Bedrock Edition
// definitions against bedrock-protocol's reading of what the codec writes, and
// pin the bytes on which that library is no witness.
// content/manual/bedrock-definitions.md explains them.
package bedrockproof
