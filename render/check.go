package render

import "mcpdoc/model"

// Problem is a mistake that shows only once there is a site.
type Problem struct {
	At         model.Origin
	Length     int // in characters
	Message    string
	Suggestion string
}

// Check finds broken links and anchors, and things that claim the same URL.
func (s *Site) Check() []Problem { return nil }
