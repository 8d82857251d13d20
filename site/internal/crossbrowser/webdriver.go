package crossbrowser

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"mcpdoc/site/internal/sitetest"
)

// patience is how long a step may take. It only ends a test that would hang.
const patience = 90 * time.Second

type object = map[string]any

// Session is a running browser: the address under which its driver takes commands.
type Session string

func newSession(t *testing.T, port string, capabilities object) Session {
	driver := "http://127.0.0.1:" + port
	eventually(t, func() error { return send(http.MethodGet, driver+"/status", nil, nil) })
	var created struct{ SessionID string }
	sitetest.Must(t, send(http.MethodPost, driver+"/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &created))
	session := driver + "/session/" + created.SessionID
	t.Cleanup(func() { sitetest.Must(t, send(http.MethodDelete, session, nil, nil)) })
	return Session(session)
}

func (s Session) post(command string, parameters object, result any) error {
	return send(http.MethodPost, string(s)+command, parameters, result)
}

func (s Session) get(command string, result any) error {
	return send(http.MethodGet, string(s)+command, nil, result)
}

// find returns the prefix of the commands for the first element that a selector matches.
func (s Session) find(selector string) (string, error) {
	var found struct {
		ID string `json:"element-6066-11e4-a52e-4f735466cecf"` // the standard's name for it
	}
	err := s.post("/element", object{"using": "css selector", "value": selector}, &found)
	return "/element/" + found.ID, err
}

// send gives a driver one command, and stores the answer in result unless that is nil.
func send(method, url string, parameters object, result any) error {
	var body bytes.Buffer
	if parameters != nil {
		if err := json.NewEncoder(&body).Encode(parameters); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, url, &body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()

	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return fmt.Errorf("%s %s: %w", method, url, err)
	}
	switch {
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("%s %s %v: %s", method, url, parameters, answer.Value)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

// eventually repeats an attempt until it succeeds.
func eventually(t *testing.T, attempt func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := attempt(); err != nil; err = attempt() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting: %v", err)
		}
		time.Sleep(30 * time.Millisecond)
	}
}
