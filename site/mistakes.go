package site

import (
	"errors"
	"io/fs"

	"mcpdoc/model/source"
)

// mistakes gathers what is wrong with a project's files and folders.
type mistakes struct{ problems []source.Diagnostic }

// wholeFile is a mistake in a file or folder as a whole.
func wholeFile(name, message, advice string) source.Diagnostic {
	return (&source.File{Name: name}).Errorf(source.Span{}, "%s", message).Suggest(advice)
}

func (m *mistakes) refuse(name, message, advice string) {
	m.problems = append(m.problems, wholeFile(name, message, advice))
}

// tolerate reports a mistake that leaves the project usable.
func (m *mistakes) tolerate(mistake source.Diagnostic) {
	mistake.Tolerable = true
	m.problems = append(m.problems, mistake)
}

func (m *mistakes) ignoreNamesake(name, read string) {
	m.tolerate(wholeFile(name, "this is not read, because "+read+" has the same name apart from letter case", "merge the two, or rename this one"))
}

func (m *mistakes) cannotRead(name string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	m.refuse(name, "cannot read this: "+err.Error(), "")
}
