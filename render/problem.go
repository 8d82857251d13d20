package render

import "mcpdoc/model"

// Problem is a mistake that shows only once there is a site.
type Problem struct {
	At         model.Origin
	Length     int // in characters
	Message    string
	Suggestion string
}

func startOf(file string) model.Origin { return model.Origin{File: file, Line: 1, Column: 1} }
