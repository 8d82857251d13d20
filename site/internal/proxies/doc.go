// Package proxies holds the definitions of BungeeCord's and Velocity's channels to
// bytes that are written with the calls that those proxies make, in their order.
package proxies
