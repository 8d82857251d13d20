// Package javaproof has only tests. They hold the bundled Java Edition
// definitions against three outside witnesses: other projects' packet IDs,
// captures of real servers, and node-minecraft-protocol's reading of what the
// codec writes. content/manual/java-definitions.md explains them.
package javaproof
