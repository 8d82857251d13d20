package follow

import (
	"crypto/aes"
	"crypto/cipher"
	"fmt"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/connection"
	"mcpdoc/model/connection/paste"
)

// SecretSize is the bytes of the key that a client chooses.
const SecretSize = aes.BlockSize

// ParseSecret reads a secret in any spelling of bytes.
func ParseSecret(text string) ([]byte, error) {
	secret, err := paste.Parse(text)
	if err == nil && len(secret) != SecretSize {
		err = fmt.Errorf("a shared secret has %d bytes, but this has %d", SecretSize, len(secret))
	}
	return secret, err
}

// decrypter undoes AES in the mode CFB8, which the standard library lacks. Each byte
// is masked by the first byte of the encryption of the sixteen cipher bytes before it.
type decrypter struct {
	block  cipher.Block
	window []byte // starts with those sixteen
	mask   [aes.BlockSize]byte
}

func newDecrypter(secret []byte) *decrypter {
	block, err := aes.NewCipher(secret)
	if err != nil {
		panic(err) // see Options.Secrets
	}
	return &decrypter{block: block, window: slices.Clone(secret)}
}

// decrypt works in place, and returns data.
func (d *decrypter) decrypt(data []byte) []byte {
	for part := range slices.Chunk(data, 4<<10) {
		d.window = append(d.window, part...)
		for i := range part {
			d.block.Encrypt(d.mask[:], d.window[i:])
			part[i] ^= d.mask[0]
		}
		d.window = append(d.window[:0], d.window[len(part):]...)
	}
	return data
}

// lock notes that all unread bytes are encrypted.
func (c *Connection) lock() {
	if len(c.follower.options.Secrets) == 0 {
		c.notify(NeedsSecret, "%s; the rest cannot be read without the secret", c.whereEncrypted())
		c.end()
		return
	}
	c.phase, c.secrets = locked, slices.Clone(c.follower.options.Secrets)
}

func (c *Connection) whereEncrypted() string {
	return fmt.Sprintf("encryption begins at byte %d to the server and byte %d to the client",
		c.sides[model.Serverbound].offset, c.sides[model.Clientbound].offset)
}

// trySecrets looks for the secret that makes a packet of the first encrypted frame.
// With any other, all that follows would be reported as thousands of bad packets.
func (c *Connection) trySecrets(to model.Direction) {
	s := &c.sides[to]
	plain := func(secret []byte, size int) []byte {
		return newDecrypter(secret).decrypt(slices.Clone(s.unread()[:min(size, len(s.unread()))]))
	}
	var undecided [][]byte
	for _, secret := range c.secrets {
		size, err := connection.FrameSize(plain(secret, aes.BlockSize))
		if err != nil {
			continue
		}
		if size == 0 || size > len(s.unread()) {
			undecided = append(undecided, secret)
			continue
		}
		data := plain(secret, len(s.unread()))
		if p := c.unframe(to, s.mode, data[:size]); c.reads(&p) || p.Def != nil && connection.AreFrames(data) {
			c.unlock(secret)
			return
		}
	}
	c.secrets = undecided
	if len(undecided) == 0 {
		c.endLocked()
	}
}

func (c *Connection) unlock(secret []byte) {
	c.notify(Progress, "%s", c.whereEncrypted())
	c.phase, c.secrets = framed, nil
	for i := range c.sides {
		s := &c.sides[i]
		s.cipher = newDecrypter(secret)
		s.cipher.decrypt(s.unread())
	}
}

func (c *Connection) endLocked() {
	if len(c.sides[model.Clientbound].unread())+len(c.sides[model.Serverbound].unread()) > 0 {
		c.notify(Fault, "%s, and the secret does not fit: it gives no packet there", c.whereEncrypted())
	}
	c.end()
}
