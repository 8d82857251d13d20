package render

// encoderState is what the worked examples of a site share.
type encoderState struct{}

// encoderRoutes adds the workbench and the schemas that the encoder loads.
func (s *Site) encoderRoutes(routes []Route) []Route { return routes }
