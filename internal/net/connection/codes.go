package connection

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"strings"
	"unicode"

	"hotwash/internal/base/text"
)

// A code authenticates each end to the other, so no certificate needs to be handed out. The server's key for a user is
// derived from that user's code, and the client accepts no other key. Anyone can see the public key and try guesses
// offline, so a code has 80 bits.
const (
	codeLetters = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	codeLength  = 16
)

// NewCode returns a fresh code, in groups of four.
func NewCode() string {
	code := make([]byte, codeLength)
	_, _ = rand.Read(code) // it never fails
	for i, b := range code {
		code[i] = codeLetters[int(b)%len(codeLetters)]
	}
	return Tidy(string(code))
}

// Tidy puts a typed code into the form that NewCode gives. It ignores letter case and grouping, and reads O as 0, and I
// and L as 1.
func Tidy(code string) string {
	const groupAndDash = 5
	lookalikes := strings.NewReplacer("O", "0", "I", "1", "L", "1", "-", "")
	var tidy []rune
	for _, r := range lookalikes.Replace(strings.ToUpper(text.Key(code))) {
		if len(tidy)%groupAndDash == groupAndDash-1 {
			tidy = append(tidy, '-')
		}
		tidy = append(tidy, r)
	}
	return string(tidy)
}

// CheckCode returns an error if a code is too short to be safe.
func CheckCode(code string) error {
	if len(strings.ReplaceAll(Tidy(code), "-", "")) < codeLength {
		return fmt.Errorf("a code needs at least %d letters and digits, like %s", codeLength, NewCode())
	}
	return nil
}

// KeyOf returns the key by which a server proves that it knows a code.
func KeyOf(code string) ed25519.PrivateKey {
	seed := sha256.Sum256([]byte("hotwash exchange key " + code))
	return ed25519.NewKeyFromSeed(seed[:])
}

// ServerName returns the TLS server name by which a client asks for the key of a given user.
func ServerName(user string) string {
	return fmt.Sprintf("%.12x.hotwash", sha256.Sum256([]byte(user)))
}

// trusting returns a TLS configuration that accepts only a server with the key that is derived from a code.
func trusting(user, code string) *tls.Config {
	return &tls.Config{
		MinVersion: tls.VersionTLS13,
		ServerName: ServerName(user),
		// VerifyConnection checks the server's key, in place of the usual check of a certificate chain.
		InsecureSkipVerify: true,
		VerifyConnection: func(s tls.ConnectionState) error {
			if !KeyOf(code).Public().(ed25519.PublicKey).Equal(s.PeerCertificates[0].PublicKey) {
				return ErrRefused
			}
			return nil
		},
	}
}

// Token turns a name into one token of a NATS subject. Names that differ only in letter case or spacing give the same
// token.
func Token(name string) string {
	var token strings.Builder
	for _, r := range text.Key(name) {
		isPlain := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-'
		if isPlain && r < unicode.MaxASCII {
			token.WriteRune(r)
		} else {
			fmt.Fprintf(&token, "_%x_", r)
		}
	}
	return token.String()
}
