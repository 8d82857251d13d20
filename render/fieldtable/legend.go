package fieldtable

import "mcpdoc/model"

// legendOf returns the legend that explains a row's number, or nil. The value
// that comes with such a number is explained there too, and needs no second link.
func (d *drawing) legendOf(r *row) *model.Legend {
	if r.typ == nil || d.Protocol == nil {
		return nil
	}
	return d.Protocol.Legends.Find(r.typ.IDs().Registry)
}
