package site

import (
	"errors"
	"io/fs"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
)

// carrier is the bundled Java Edition cut down to its plugin messages, for the
// channels of a project that does not define them itself.
var carrier = sync.OnceValues(func() (*model.Protocol, error) {
	const dir = definitionsDir + "/java"
	bundled := Bundled()
	r := bundled.newReader()
	input := resolve.Input{Name: "java", Dir: dir, Manifest: r.text(dir + "/" + manifestFile)}
	for _, folders := range []string{"/*/", "/*/*/"} {
		names, err := fs.Glob(bundled.files, dir+folders+"plugin-message.nmp")
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			input.Files = append(input.Files, r.text(name))
		}
	}
	protocol, problems := resolve.Protocol(input)
	if len(problems) > 0 {
		return nil, errors.New("the bundled plugin messages: " + problems[0].String())
	}
	return protocol, nil
})
