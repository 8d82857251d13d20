package render

import "mcpdoc/model"

// caches holds what several pages of a site share.
type caches struct {
	tables      memo[tableKey, *fragment]
	docs        memo[docKey, *doc]
	highlighted memo[[2]string, string]
	sizes       sizer
}

type tableKey struct {
	def      *model.Def
	anchored bool
}

type docKey struct {
	text model.Text
	from *model.PacketHistory
}
