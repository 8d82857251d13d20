package site

// BaseURL is where the project says that its site is hosted, or empty.
func (p *Project) BaseURL() string { return p.newReader().config().BaseURL }
